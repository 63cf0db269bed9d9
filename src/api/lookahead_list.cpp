#include "api/lookahead_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "api/answers.h"
#include "api/option_table.h"
#include "base/words.h"
#include "grid/notation.h"
#include "path/claim.h"
#include "strategies/lookahead.h"

namespace fewsteps::internal::api {
namespace {

output::StepList best_first(const output::StepList& list, const Lookahead& lookahead, size_t most) {
  std::vector<size_t> order(list.steps.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t at) {
    return std::pair(lookahead.outlooks[at].best.value_or(kNoPath), lookahead.outlooks[at].bound);
  });
  order.resize(std::min(order.size(), most));
  output::StepList sorted = list;
  sorted.steps.clear();
  sorted.left_out = list.steps.size() - order.size();
  sorted.lookahead.is_stuck = lookahead.is_stuck;
  sorted.lookahead.dead_ends = lookahead.dead_ends;
  for (const size_t at : order) {
    sorted.steps.push_back(list.steps[at]);
    sorted.lookahead.outlooks.push_back(lookahead.outlooks[at]);
  }
  return sorted;
}

}  // namespace

std::string render_step_list(const output::StepList& list, std::string_view format) {
  if (format == "json") return output::step_list_json(list) + "\n";
  return format == "forum" ? output::step_list_forum_post(list) : output::step_list_text(list);
}

std::vector<CandidateSet> dead_ends_of(const Request& request) {
  if (!request.has("dead-ends")) return {};
  if (!request.has("lookahead")) throw UsageError("--dead-ends needs --lookahead");
  if (request.text("dead-ends") == "none") return {};
  const std::vector<std::string> lines = split(request.text("dead-ends"), ",");
  if (lines.size() > kMostDeadEnds) throw UsageError(fmt::format("--dead-ends takes at most {}", kMostDeadEnds));
  std::vector<CandidateSet> dead_ends;
  for (const std::string& line : lines) {
    const std::optional<CandidateSet> marks = parse_pencil_marks_line(line);
    if (!marks)
      throw UsageError(fmt::format("number {} of --dead-ends is not 81 cells of pencil marks", dead_ends.size() + 1));
    dead_ends.push_back(*marks);
  }
  return dead_ends;
}

void add_lookahead(Job& job, const Puzzle& puzzle, output::StepList& list) {
  constexpr double kSecondsBetweenPreviews = 0.2;
  const size_t most = std::min<uint64_t>(job.request.whole("limit").value_or(SIZE_MAX), SIZE_MAX);
  const SearchOptions options = search_options_of(job.request);
  list.has_dead_ends = job.request.has("dead-ends");
  const Stopwatch stopwatch;
  double next_preview = 0;
  const auto preview = [&](const Lookahead& so_far) {
    const bool has_path = std::ranges::any_of(so_far.outlooks, [](const Outlook& one) { return one.best.has_value(); });
    if (!job.wants_previews() || !has_path || stopwatch.seconds() < next_preview) return;
    job.preview(answer_of(best_first(list, so_far, most), "text,forum,json", true, render_step_list));
    next_preview = stopwatch.seconds() + kSecondsBetweenPreviews;
  };
  list = best_first(
      list, look_ahead(puzzle, options, list.state, list.steps, dead_ends_of(job.request), job.cancel_flag(), preview),
      most);
}

}  // namespace fewsteps::internal::api
