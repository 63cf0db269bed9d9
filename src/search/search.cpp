#include "search/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "grid/notation.h"
#include "path/cap_advice.h"
#include "path/opening.h"
#include "path/short_of_memory.h"
#include "search/advice.h"
#include "search/stuck.h"
#include "verify/verify.h"

namespace fewsteps::internal {

Result verified(Result result) {
  if (const std::optional<verify::Fault> fault = verify::verify_result(result)) {
    throw std::logic_error(fmt::format("the verifier rejects step {} of a path for {}: {}", fault->step,
                                       result.puzzle.givens, fault->reason));
  }
  return result;
}

Search::Search(const Puzzle& puzzle, const SearchOptions& options, const SearchContext& context,
               const Strategy& strategy)
    : Problem(puzzle, options, context.opening),
      context_(context),
      strategy_(strategy),
      deadline_(deadline_of(options, context, strategy.default_seconds, meter_)),
      paths_(options.paths),
      ledger_(start().solved() ? 0 : valuation().lightest_step()) {
  if (start().solved()) paths_.keep({}, {}, 0);
  if (!context.opening.empty() || strategy.keeps_path) return;
  if (valuation().counts_steps()) ledger_.recall(context.known_bound, context.known_proof);
  const Path& known = context.known_path;
  if (!known.empty()) paths_.keep(without_explanations(known), known, valuation().of(known));
  ledger_.reconcile_with(best_value());
}

bool Search::finished() const {
  const bool is_past_limit = context_.length_limit && lower_bound() > *context_.length_limit;
  return lower_bound() >= best_value() || is_exhausted_ || is_past_limit || (context_.any_path_will_do && has_path()) ||
         deadline_.passed();
}

// In haste, since most tries to do without a step fail, and the slowest way to fail is to rule out a long chain.
BarePath Search::tidied(BarePath path) const {
  StepFinder finder = Problem::make_finder(overtime());
  finder.set_haste(kMillisecond / 4);
  path = drop_needless_steps(finder, start(), std::move(path), deadline_.or_grace(kMoment));
  if (std::ssize(path) > best_value() || deadline_.passed()) return path;
  return with_easiest_techniques(finder, start(), std::move(path));
}

void Search::offer_path(BarePath path, std::span<const int> max_costs) {
  if (valuation().counts_steps() && !strategy_.keeps_path && !context_.any_path_will_do) {
    path = tidied(std::move(path));
    if (std::ssize(path) > best_value()) return;
  }
  StepFinder finder = Problem::make_finder(overtime());
  const std::vector<BestPaths::Found> best = best_paths();
  std::optional<Path> explained = explain_path(finder, start(), path, deadline_.or_grace(kMoment), max_costs,
                                               best.empty() ? Path() : best.front().explained);
  if (explained) offer_explained(std::move(*explained));
}

void Search::offer_way(const std::vector<Waypoint>& way) {
  StepFinder finder = Problem::make_finder(overtime());
  BarePath path;
  std::vector<int> max_costs;
  for (size_t at = 1; at < way.size(); at++) {
    max_costs.push_back(valuation().cost_within(way[at].spent - way[at - 1].spent));
    const std::optional<BareStep> step = step_between(finder, way[at - 1].state, way[at].state, max_costs.back());
    if (overtime().passed()) return;
    path.push_back(step.value());
  }
  if (valuation().counts_steps()) max_costs.clear();
  offer_path(std::move(path), max_costs);
}

// The ledger hears of a path first, so that no snapshot has a bound above a value.
void Search::offer_explained(Path path) {
  const int value = valuation().of(path);
  if (!ledger_.reconcile_with(value))
    throw std::logic_error("a path beats the proven bound for " + puzzle().text.givens);
  BarePath bare = without_explanations(path);
  if (paths_.keep(std::move(bare), std::move(path), value)) announce();
}

void Search::enter(const Claim& claim) {
  if (claim.bound() > best_value()) throw std::logic_error("a lower bound exceeds a path for " + puzzle().text.givens);
  if (ledger_.enter(claim) && !ledger_.is_stuck()) announce();
}

void Search::suspect_stuck() {
  if (has_path() || is_suspected_.exchange(true)) return;
  const std::optional<Claim> stuck = StuckArguments::by_moves(*this, deadline_);
  if (!stuck) return;
  enter(*stuck);
  const std::scoped_lock lock(notes_mutex_);
  const CandidateSet& dead_end = stuck->grounds()->landmarks.front().dead_end;
  if (!notes_.dead_end) notes_.dead_end = make_finder().after(root(), root().candidates - dead_end);
}

void Search::offer_dead_end(const State& state) {
  std::unique_lock lock(notes_mutex_);
  if (!notes_.dead_end || state.remaining() < notes_.dead_end->remaining()) notes_.dead_end = state;
  lock.unlock();
  suspect_stuck();
}

void Search::report_exhausted(RuledOut ruled_out) {
  if (const std::optional<Claim> stuck = StuckArguments::by_exhaustion(*this, ruled_out)) enter(*stuck);
  is_exhausted_ = true;
}

void Search::report_guessed() {
  const std::scoped_lock lock(notes_mutex_);
  notes_.guessed = true;
}

void Search::report_count(const std::string& name, int64_t value) {
  const std::scoped_lock lock(notes_mutex_);
  std::erase_if(notes_.counts, [&](const Count& count) { return count.name == name; });
  notes_.counts.push_back({name, value});
}

void Search::report_short_of_memory() {
  report_count(std::string(kShortOfMemory),
               std::max<int64_t>(static_cast<int64_t>(options().memory >> halvings_ >> 20), 1));
}

bool Search::make_do_with_less() {
  constexpr size_t kLeastBytes = size_t{64} << 10;
  halvings_++;
  report_short_of_memory();
  return memory() >= kLeastBytes;
}

Search::Notes Search::notes() const {
  const std::scoped_lock lock(notes_mutex_);
  return notes_;
}

void Search::count_states(int64_t expanded) {
  states_.fetch_add(expanded, std::memory_order_relaxed);
  if (!context_.on_progress || seconds() < next_progress_) return;
  const std::unique_lock lock(caller_mutex_, std::try_to_lock);
  if (lock) show_progress();
}

void Search::show_progress() {
  constexpr double kSecondsBetweenProgress = 0.2;
  const double now = seconds();
  if (!context_.on_progress || now < next_progress_ || ledger_.is_stuck()) return;
  next_progress_ = now + kSecondsBetweenProgress;
  const int opened = valuation().of(opening());
  context_.on_progress({.best = has_path() ? std::optional(opened + best_value()) : std::nullopt,
                        .lower_bound = opened + lower_bound(),
                        .states = states_,
                        .seconds = now,
                        .ruled_out = share_ruled_out_});
}

void Search::announce() {
  const std::scoped_lock lock(caller_mutex_);
  show_progress();
  if (context_.on_improvement) context_.on_improvement(context_.is_part ? snapshot() : verified(snapshot()));
}

Result Search::snapshot() const {
  Notes noted = notes();
  Result result{.puzzle = puzzle().text,
                .rules = options().rules,
                .free = options().free,
                .scale = options().scale,
                .max_cost = options().max_cost,
                .objective = options().objective,
                .strategy = options().strategy,
                .candidates = root().remaining(),
                .solution = solved_cells_line(puzzle().solution),
                .counts = std::move(noted.counts),
                .states = states_};
  const std::vector<BestPaths::Found> best = paths_.all();
  for (const BestPaths::Found& found : best) {
    Path& path = &found == &best.front() ? result.steps : result.other_paths.emplace_back();
    path = opening();
    path.insert(path.end(), found.explained.begin(), found.explained.end());
  }
  result.status = best.empty() ? Status::unknown : Status::best_found;
  add_bound(result);
  if (noted.guessed) result.status = Status::guessed;
  if (best.empty() && !noted.guessed && noted.dead_end) result.stuck_at = pencil_marks_line(noted.dead_end->candidates);
  if (!opening().empty()) result.counts.push_back({std::string(kOpeningSteps), std::ssize(opening())});
  result.seconds = seconds();
  return result;
}

// What is proven after an opening says little of the puzzle, since another opening may do better.
void Search::add_bound(Result& result) const {
  // A rating rests on just one dead end, which is always worth keeping.
  const bool keeps_proof = options().keep_proof || options().objective == Objective::hardest;
  Ledger::Standing standing = ledger_.standing(keeps_proof);
  const int plain_bound = valuation().lightest_step();
  const bool is_stuck = standing.bound == kNoPath;
  const int bound = is_stuck || !opening().empty() ? plain_bound : standing.bound;
  result.status = status_of(objective_reached(result), bound, is_stuck);
  result.lower_bound = valuation().counts_steps() ? bound : std::min(result.candidates, 1);
  if (is_stuck || (valuation().counts_steps() && opening().empty())) {
    result.proof = std::move(standing.grounds);
  } else if (valuation().counts_steps()) {
    result.bound_after_opening = std::ssize(opening()) + standing.bound;
  } else {
    result.cost_bound = bound;
    if (!opening().empty() || bound == 0) return;
    CostProof proof = cost_proof_of(standing.grounds.value_or(Proof()));
    if (!keeps_proof && bound > std::max(proof.exhaustive_bound, plain_bound)) proof.landmark_bound = bound;
    result.cost_proof = std::make_shared<CostProof>(std::move(proof));
  }
}

Result Search::result() {
  Result result = snapshot();
  if (context_.is_part) return result;
  // Advice takes many times as long as a rating, and nobody reads that of a search with a limit on the length.
  if (!result.stuck_at.empty() && !context_.length_limit && options().objective != Objective::hardest) {
    const Deadline for_advice = deadline_.within_effort(kMostEffortForAdvice).or_grace(kMoment);
    if (!Deadline(context_.interrupted).passed()) {
      if (const std::optional<int> cap = cap_that_finishes(puzzle(), options(), start(), for_advice)) {
        result.counts.push_back({std::string(kSuggestedMaxCost), *cap});
      } else {
        result.suggested_rules = rules_that_finish(puzzle(), options(), start(), for_advice);
      }
    }
    result.seconds = seconds();
  }
  return verified(std::move(result));
}

}  // namespace fewsteps::internal
