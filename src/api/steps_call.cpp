#include "api/answers.h"
#include "api/job.h"
#include "api/lookahead_list.h"
#include "api/option_table.h"
#include "grid/notation.h"
#include "output/output.h"
#include "posts/opening.h"
#include "techniques/hint.h"

namespace fewsteps::internal::api {
namespace {

// "n4r8c5", "r8c5" or "n4".
CandidateSet targets_of(const Request& request) {
  if (!request.has("target")) return CandidateSet::all();
  const std::string what = request.text("target");
  CandidateSet targets;
  for (const Candidate candidate : CandidateSet::all().list()) {
    const std::string name = candidate_name(candidate);
    if (what == name || what == name.substr(0, 2) || what == name.substr(2)) targets.insert(candidate);
  }
  if (targets.any()) return targets;
  throw UsageError("--target takes a candidate, a cell or a digit, as n4r8c5, r8c5 or n4, not '" + what + "'");
}

output::StepList step_list(const Job& job, const Puzzle& puzzle, const SearchOptions& options, const Path& opening) {
  const Request& request = job.request;
  const bool easiest_first = request.text("order") == "easiest";
  StepFinder finder(puzzle, rule_set_of(options), job.until_cancelled());
  finder.set_patience(StepFinder::kMuchPatience);
  output::StepList list{puzzle.text, options.rules, options.free, puzzle.board, {}, options.scale, options.max_cost};
  // A hint is about the grid that the player has, in which the free rules may not be done.
  if (easiest_first && request.has("limit") && !request.has("after") && !request.has("lookahead"))
    list.steps = free_steps(finder, puzzle.board, request.has("target") ? kCandidates : *request.whole("limit"));
  const CandidateSet targets = targets_of(request);
  // A naked single removes nothing.
  if (request.has("target"))
    std::erase_if(list.steps, [&](const Step& step) { return !CandidateSet::of(step.eliminations).meets(targets); });
  if (list.steps.empty()) {
    list.state = finder.states_along(finder.start(), opening).back();
    list.steps = finder.explained_steps(list.state, targets);
    if (easiest_first) sort_easiest_first(list.steps);
  }
  if (request.has("lookahead")) return list;
  const size_t possible = list.steps.size();
  list.steps.resize(std::min<uint64_t>(possible, request.whole("limit").value_or(UINT64_MAX)));
  list.left_out = possible - list.steps.size();
  return list;
}

void list_steps(Job& job) {
  const SearchOptions options = rule_options_of(job.request);
  // These refuse wrong options before any puzzle is read.
  rule_set_of(options);
  targets_of(job.request);
  dead_ends_of(job.request);
  const std::vector<posts::PostedStep> posted = opening_of(job.request);
  const auto refuse = [&](const Result& result) {
    job.give(result_answer(result));
    job.fail(result.puzzle.place + ": " + result.error);
  };
  job.for_each_puzzle([&](const PuzzleText& text) {
    try {
      const Puzzle puzzle = check_puzzle(text);
      const posts::Opening opening = posts::find_opening(puzzle, options, posted);
      if (!opening.remark.empty()) job.tell(opening.remark);
      if (!opening.error.empty()) return refuse(posts::result_without_opening(puzzle, options, opening));
      output::StepList list = step_list(job, puzzle, options, opening.steps);
      if (job.cancelled()) return;  // It may lack steps.
      if (job.request.has("lookahead")) add_lookahead(job, puzzle, list);
      job.give(render_step_list(list, job.request.text("format")), true);
    } catch (const InvalidPuzzle& error) {
      refuse(invalid_result(text, options.rules, options.free, error.what()));
    }
  });
}

}  // namespace

Call steps_call() {
  const Option free =
      reworded("free", "The rules that cost nothing: singles and any of locked, subsets and fish, or none", "singles");
  return {.name = "steps",
          .summary = "List every step that applies, most effective first",
          .inputs = "INPUT...",
          .description =
              "An INPUT is a puzzle, a file of puzzles, or - for standard input. The steps are those of the "
              "state after the free rules. Steps of one technique with equal eliminations appear once, "
              "with the cheapest reasoning.\n"
              "With --order easiest and --limit it gives a hint for the grid as it stands: a single or another free "
              "step if there is one, and otherwise the cheapest steps.",
          .options =
              shared_options("rules") + OptionRows{free} + shared_options("cost max-cost after") +
              OptionRows{
                  {.name = "order",
                   .value = "ORDER",
                   .help = "First the step that leaves the fewest candidates, or the cheapest",
                   .fallback = "effective",
                   .choices = {"effective", "easiest"}},
                  {"target", "WHAT", "Only steps that remove this candidate, or one of this cell or digit"},
                  {"limit", "N", "List only the first N steps", "", 1},
                  {"lookahead", "", "Label each step with the length of the best path that starts with it, best first"},
                  {"dead-ends", "LIST",
                   "Look ahead from the dead_ends of an earlier position, between commas, or from none, and give the "
                   "new ones in JSON"},
                  format_option("text,forum,json")} +
              shared_options("time effort memory threads seed"),
          .examples = {"fewsteps steps puzzles.txt --rules tabling", "fewsteps steps data/forum.txt --target r8c3",
                       "fewsteps steps puzzles.txt --rules all --order easiest --limit 1",
                       "fewsteps steps puzzles.txt --rules patterns,chains --lookahead --format json"},
          .work = list_steps};
}

}  // namespace fewsteps::internal::api
