#include "techniques/step_finder.h"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "techniques/patterns/all_subsets.h"

namespace fewsteps::internal {
namespace {

using SinkVisitor = FunctionRef<void(const BareStep&, int, std::string_view, FunctionRef<Explanation()>)>;

// Drops what is over the cap, and gives every explanation its truths.
class VisitingSink final : public StepSink {
 public:
  VisitingSink(const ActiveRule& rule, const CostScale& scale, const Position& position, SinkVisitor visit)
      : rule_(rule), scale_(scale), position_(position), visit_(visit) {}

  void report(const CandidateSet& eliminations, int truths, std::string_view form,
              FunctionRef<Explanation()> explain) override {
    const auto counted = [&] {
      Explanation explanation = explain();
      if (explanation.truths == 0) explanation.truths = truths;
      explanation.form = form;
      return explanation;
    };
    if (truths == 0 && position_.counts_truths()) {
      const Explanation explanation = counted();
      if (explanation.grouped && explanation.truths > position_.max_grouped_truths) return;
      truths = explanation.truths;
    }
    if (rule_.max_cost < kNoMaxCost && scale_.cost(rule_.technique->name, truths, false, form) > rule_.max_cost) return;
    if (truths <= position_.max_truths) visit_({rule_.technique, eliminations}, truths, form, counted);
  }

 private:
  const ActiveRule& rule_;
  const CostScale& scale_;
  const Position& position_;
  SinkVisitor visit_;
};

using StepKey = std::pair<const Technique*, CandidateSet>;

}  // namespace

bool is_slow_to_rule_out(const ActiveRule& rule) {
  constexpr int kTruthsQuicklyRuledOut = 10;
  const Technique& technique = *rule.technique;
  if (!technique.has_one_target() || rule.max_truths <= kTruthsQuicklyRuledOut) return false;
  return technique.takes_every_target ? rule.is_capped() : rule.size > kTruthsQuicklyRuledOut;
}

StepFinder::StepFinder(const Puzzle& puzzle, RuleSet rules, Deadline deadline)
    : puzzle_(puzzle),
      rules_(std::move(rules)),
      deadline_(deadline),
      prober_(puzzle.start),
      spines_(puzzle.start),
      start_(puzzle.start) {
  finishes_quickly_ =
      rules_.has_all_subsets_free() || std::ranges::all_of(rules_.free_patterns(), [](const ActiveRule& rule) {
        return rule.technique->reach == Reach::one_digit;
      });
  if (!rules_.has_free_singles()) return;
  apply_singles(start_);
  apply_free_patterns(start_);
  prober_ = Prober(start_, puzzle.solution.candidates);
  spines_ = SpineSearch(start_);
}

State StepFinder::after(const State& state, const CandidateSet& eliminations) {
  constexpr Effort kEffortOfSingles = 250;
  charge(kEffortOfSingles);
  State next = state;
  if (rules_.has_free_singles()) {
    remove_and_apply_singles(next, eliminations);
    apply_free_patterns(next);
  } else {
    next.candidates -= eliminations;
  }
  return next;
}

// Invariant: subsets remove nothing in a house, and other patterns nothing of a digit, that is as it was in
// `houses_done` or `digits_done`. Both start as the last state that was finished, which is often the parent.
void StepFinder::apply_free_patterns(State& state) {
  const CandidateSet& solution = puzzle_.solution.candidates;
  if (!has_free_patterns()) return;
  if (!finishes_quickly_ || !solution.within(state.candidates)) return apply_free_patterns_in_turn(state);
  CandidateSet digits_done = finished_;
  CandidateSet houses_done = finished_;
  while (!state.solved()) {
    CandidateSet changed;
    for (Digit digit = 0; digit < kDigits; digit++)
      changed[digit] = state.candidates[digit] != digits_done[digit] ? state.candidates[digit] : CellSet();
    digits_done = state.candidates;
    CandidateSet found;
    for (const ActiveRule& rule : rules_.free_patterns()) {
      if (rule.technique->reach == Reach::one_digit && found.empty())
        run(rule, state, changed, [&](const BareStep& step, auto) { found |= step.eliminations; });
    }
    // The later rules have not had their turn.
    if (found.any()) digits_done -= changed;
    if (found.empty() && rules_.has_all_subsets_free()) {
      HouseSet houses = 0;
      for (const Cell cell : ((state.candidates - houses_done) | (houses_done - state.candidates)).cells())
        houses |= kHousesAt[cell];
      houses_done = state.candidates;
      constexpr Effort kEffortOfHouse = 80;
      charge(kEffortOfHouse * std::popcount(houses));
      found = removed_by_all_subsets(state, solution, houses);
    }
    if (found.empty()) {
      finished_ = state.candidates;
      return;
    }
    remove_and_apply_singles(state, found);
  }
}

void StepFinder::apply_free_patterns_in_turn(State& state) {
  for (size_t next = 0; next < rules_.free_patterns().size() && !state.solved();) {
    CandidateSet found;
    run(rules_.free_patterns()[next], state, state.candidates,
        [&](const BareStep& step, auto) { found |= step.eliminations; });
    if (found.any()) remove_and_apply_singles(state, found);
    next = found.any() ? 0 : next + 1;
  }
}

// Leaves out targets that have no spine, which the kernel shows far sooner than a finder. Below these lengths finders
// are quick, and above them nearly every target has a step.
CandidateSet StepFinder::screened(const ActiveRule& rule, const State& state, const CandidateSet& targets,
                                  bool is_hasty, Spines& spines) {
  constexpr int kShortest = 9;
  constexpr int kLongest = 24;
  // It is worth far more patience than they are: short paths are made of chains near the cap.
  constexpr Effort kHasteForEachNode = 2;
  const Technique& technique = *rule.technique;
  const int length = technique.takes_every_target ? rule.max_truths : std::min(rule.size, rule.max_truths);
  if (technique.reach != Reach::tabling_target || length < kShortest || length > kLongest) return targets;
  const SpineSearch::Question question{.shape = technique.monotone ? ChainShape::braid : ChainShape::whip,
                                       .length = length,
                                       .patience = is_hasty ? haste_ / kHasteForEachNode : INT64_MAX};
  return targets - spines_.find(state, targets, question, deadline_,
                                [&](auto spine) { spines[spine.front()].assign(spine.begin(), spine.end()); });
}

void StepFinder::run_counting(const ActiveRule& rule, const State& state, const CandidateSet& targets,
                              bool least_truths, CountingVisitor visit) {
  if (rule.is_ruled_out()) return;
  Spines spines;
  const auto run_on = [&](const CandidateSet& tried, const Deadline& deadline) {
    const Position position{.state = state,
                            .origin = puzzle_.origin,
                            .targets = tried,
                            .size = rule.size,
                            .prober = prober_,
                            .deadline = deadline,
                            .solution = &puzzle_.solution.candidates,
                            .max_truths = rule.max_truths,
                            .max_grouped_truths = rule.max_grouped_truths,
                            .least_truths = least_truths,
                            .patience = patience_,
                            .abandon_at = abandons_explanations_ ? &deadline_ : nullptr,
                            .spines = &spines};
    VisitingSink sink(rule, rules_.scale(), position, visit);
    rule.technique->find(position, sink);
  };
  // The search for one target counts its own nodes. Technique::effort is that of a state of about 256 candidates.
  charge(rule.technique->has_one_target() ? kMicrosecond : rule.technique->effort * state.remaining() / 256);
  const bool is_hasty = haste_ != kEndlessEffort && is_slow_to_rule_out(rule);
  const CandidateSet tried = screened(rule, state, targets, is_hasty, spines);
  if (!is_hasty) return run_on(tried, deadline_);
  tried.for_each([&](Candidate target) {
    EffortMeter own = 0;
    const Deadline brief = Deadline(nullptr, &own).within_effort(deadline_.passed() ? 0 : haste_);
    if (!brief.passed()) run_on(CandidateSet::of(target), brief);
    targets_given_up_ += brief.passed() ? 1 : 0;
    charge(own);
  });
}

void StepFinder::run(const ActiveRule& rule, const State& state, const CandidateSet& targets, Visitor visit) {
  run_counting(
      rule, state, targets, false,
      [&](const BareStep& step, int, std::string_view, FunctionRef<Explanation()> explain) { visit(step, explain); });
}

CandidateSet StepFinder::targets_for(const ActiveRule& rule, const State& state, const CandidateSet& wanted) {
  // No sound rule removes a true candidate, so trying one is wasted work.
  const CandidateSet targets = (state.candidates & wanted) - puzzle_.solution.candidates;
  const bool is_probed = rule.technique->reach == Reach::tabling_target && !rule.is_ruled_out();
  return is_probed ? prober_.refuted(state, targets) : targets;
}

void StepFinder::find(const ActiveRule& rule, const State& state, const CandidateSet& wanted, Visitor visit) {
  run_counting(rule, state, targets_for(rule, state, wanted), false,
               [&](const BareStep& step, int, std::string_view, FunctionRef<Explanation()> explain) {
                 if (step.eliminations.meets(wanted)) visit(step, explain);
               });
}

void StepFinder::for_each_price_class(const ActiveRule& rule,
                                      FunctionRef<void(const ActiveRule&, bool grouped)> visit) const {
  const std::string_view name = rule.technique->name;
  if (rules_.scale().cost(name, 1) == rules_.scale().cost(name, 1, true)) return visit(rule, false);
  ActiveRule plain = rule;
  plain.max_grouped_truths = 0;
  visit(plain, false);
  if (rule.max_grouped_truths > 0) visit(rule, true);
}

bool StepFinder::is_cheaper(const Technique& technique, const Explanation& one, const Explanation& other) const {
  const auto rank = [&](const Explanation& each) {
    return std::tuple(rules_.scale().cost(technique.name, each.truths, each.grouped, each.form), each.truths,
                      each.size);
  };
  return rank(one) < rank(other);
}

void StepFinder::find(const State& state, const CandidateSet& wanted, Visitor visit) {
  for (const ActiveRule& rule : rules()) find(rule, state, wanted, visit);
}

std::vector<BareStep> StepFinder::bare_steps(const State& state, const CandidateSet& wanted) {
  std::vector<BareStep> steps;
  std::set<StepKey> seen;
  find(state, wanted, [&](const BareStep& step, auto) {
    if (seen.emplace(step.technique, step.eliminations).second) steps.push_back(step);
  });
  return steps;
}

std::vector<Step> StepFinder::explained_steps(const State& state, const CandidateSet& wanted) {
  std::vector<Step> steps;
  std::map<StepKey, size_t> seen;
  const auto keep = [&](const BareStep& step, FunctionRef<Explanation()> explain) {
    Explanation explanation = explain();
    const auto [entry, is_new] = seen.try_emplace({step.technique, step.eliminations}, steps.size());
    if (is_new) {
      steps.push_back(complete_step(state, step, std::move(explanation)));
    } else if (is_cheaper(*step.technique, explanation, steps[entry->second].explanation)) {
      steps[entry->second] = complete_step(state, step, std::move(explanation));
    }
  };
  for (const ActiveRule& rule : rules()) {
    for_each_price_class(rule, [&](const ActiveRule& part, bool) { find(part, state, wanted, keep); });
  }
  std::ranges::stable_sort(steps, {}, &Step::remaining);
  return steps;
}

std::vector<PricedStep> StepFinder::priced_steps(const State& state, const CandidateSet& wanted) {
  std::vector<PricedStep> steps;
  std::unordered_map<CandidateSet, size_t, CandidateSetHash> seen;
  for (const ActiveRule& rule : rules()) {
    if (rule.is_ruled_out()) continue;
    const auto cost_of = [&](int truths, bool grouped, std::string_view form = "") {
      return rules_.scale().cost(rule.technique->name, truths, grouped, form);
    };
    const bool is_flat = cost_of(1, false) == cost_of(rule.max_truths, false);
    const CandidateSet targets = targets_for(rule, state, wanted);
    for_each_price_class(rule, [&](const ActiveRule& part, bool grouped) {
      run_counting(part, state, targets, !is_flat, [&](const BareStep& step, int truths, std::string_view form, auto) {
        if (!step.eliminations.meets(wanted)) return;
        const PricedStep priced{step, cost_of(std::max(truths, 1), grouped, form)};
        const auto [entry, is_new] = seen.try_emplace(step.eliminations, steps.size());
        if (is_new) steps.push_back(priced);
        if (priced.cost < steps[entry->second].cost) steps[entry->second] = priced;
      });
    });
  }
  return steps;
}

std::optional<Step> StepFinder::explain(const State& state, const BareStep& step,
                                        std::optional<Deadline> shorten_until) {
  const auto rule = std::ranges::find(rules(), step.technique, &ActiveRule::technique);
  if (rule == rules().end()) return std::nullopt;
  std::optional<Explanation> simplest;
  const auto keep = [&](const BareStep& found, FunctionRef<Explanation()> explain) {
    if (found.eliminations != step.eliminations) return;
    const Deadline own = std::exchange(deadline_, shorten_until.value_or(deadline_));
    Explanation explanation = explain();
    deadline_ = own;
    if (!simplest || is_cheaper(*step.technique, explanation, *simplest)) simplest = std::move(explanation);
  };
  for_each_price_class(*rule, [&](const ActiveRule& part, bool) {
    if (!simplest) find(part, state, step.eliminations, keep);
  });
  if (!simplest) return std::nullopt;
  return complete_step(state, step, std::move(*simplest));
}

Step StepFinder::complete_step(const State& state, const BareStep& step, Explanation explanation) {
  const int remaining = after(state, step.eliminations).remaining();
  const int cost = rules_.scale().cost(step.technique->name, explanation.truths, explanation.grouped, explanation.form);
  return {.technique = std::string(step.technique->name),
          .eliminations = step.eliminations.list(),
          .follow_up = state.remaining() - step.eliminations.size() - remaining,
          .remaining = remaining,
          .explanation = std::move(explanation),
          .cost = cost};
}

}  // namespace fewsteps::internal
