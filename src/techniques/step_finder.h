#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "grid/puzzle.h"
#include "techniques/chains/spine_search.h"
#include "techniques/rule_set.h"

namespace fewsteps::internal {

// A step without its explanation, as a search keeps it.
struct BareStep {
  const Technique* technique = nullptr;
  CandidateSet eliminations;

  bool operator==(const BareStep&) const = default;
};

// A step, and what its cheapest argument costs.
struct PricedStep {
  BareStep step;
  int cost = 0;
};

// Whether it can take very long to show that a target has no step of this rule, though most steps are soon found.
bool is_slow_to_rule_out(const ActiveRule& rule);

// Runs the finders of a rule set on the states of one puzzle. Not for sharing between threads.
class StepFinder {
 public:
  using Visitor = FunctionRef<void(const BareStep&, FunctionRef<Explanation()>)>;
  // For Position::patience, which is otherwise 0: what a reader would wait for.
  static constexpr uint64_t kMuchPatience = 20'000;

  // The puzzle must outlive the finder. Once the deadline has passed, lists of steps may be incomplete.
  StepFinder(const Puzzle& puzzle, RuleSet rules, Deadline deadline = {});
  StepFinder(const Puzzle& puzzle, const Rules& rules, const Rules& free, Deadline deadline = {})
      : StepFinder(puzzle, RuleSet(rules, free), deadline) {}

  const Puzzle& puzzle() const { return puzzle_; }
  const RuleSet& rule_set() const { return rules_; }
  const std::vector<ActiveRule>& rules() const { return rules_.rules(); }
  const Deadline& deadline() const { return deadline_; }
  void set_deadline(Deadline deadline) {
    report_effort();
    deadline_ = deadline;
  }
  // Counts work towards the deadline. It is reported in lumps, since threads would otherwise queue for the meter.
  void charge(Effort effort) {
    if ((unreported_ += effort + prober_.take_effort()) >= 16 * kMicrosecond) report_effort();
  }
  // With a limit, a target that is slow to rule out gets only so much effort. Lists may then be incomplete, and a step
  // that was found among many may be missed alone. Not for explaining.
  void set_haste(Effort for_each_target) { haste_ = for_each_target; }
  // How many targets it has given up on so far.
  int64_t targets_given_up() const { return targets_given_up_; }
  void set_max_cost(int max_cost) {
    if (max_cost != rules_.max_cost()) rules_ = rules_.capped(max_cost);
  }
  void set_patience(uint64_t patience) { patience_ = patience; }
  // For a caller that has no use for an explanation after the deadline, and catches ExplanationAbandoned.
  void abandon_late_explanations() { abandons_explanations_ = true; }
  Prober& prober() { return prober_; }
  // Whether more than singles is free.
  bool has_free_patterns() const { return !rules_.free_patterns().empty(); }

  // The puzzle after the free rules.
  const State& start() const { return start_; }
  // What is left of a state that the free rules are done with, after these eliminations and the free rules again.
  State after(const State& state, const CandidateSet& eliminations);
  // The state before each of these steps, and then the state after the last. Takes a path, bare or explained.
  template <class Steps>
  std::vector<State> states_along(const State& from, const Steps& steps) {
    std::vector<State> states{from};
    for (const auto& step : steps) states.push_back(after(states.back(), as_set(step.eliminations)));
    return states;
  }

  // Visits every step that removes one of `wanted`, easiest technique first. Equal steps may repeat.
  void find(const State& state, const CandidateSet& wanted, Visitor visit);
  // The same for one rule.
  void find(const ActiveRule& rule, const State& state, const CandidateSet& wanted, Visitor visit);
  // Runs one finder and passes on all that it reports. The caller vouches for Position::targets.
  void run(const ActiveRule& rule, const State& state, const CandidateSet& targets, Visitor visit);

  // Every step, easiest technique first. Steps of one technique with equal eliminations appear once.
  std::vector<BareStep> bare_steps(const State& state, const CandidateSet& wanted = CandidateSet::all());
  // The same, each with its cheapest explanation, and the one that leaves the fewest candidates first.
  std::vector<Step> explained_steps(const State& state, const CandidateSet& wanted = CandidateSet::all());
  // Each set of eliminations once, by the cheapest technique that has it. See RuleSet::finds_least_costs.
  std::vector<PricedStep> priced_steps(const State& state, const CandidateSet& wanted = CandidateSet::all());
  // Nothing if these rules have no such step here. After `shorten_until` any chain will do, not only a shortest one.
  std::optional<Step> explain(const State& state, const BareStep& step, std::optional<Deadline> shorten_until = {});

 private:
  using CountingVisitor =
      FunctionRef<void(const BareStep&, int truths, std::string_view form, FunctionRef<Explanation()>)>;

  static const CandidateSet& as_set(const CandidateSet& candidates) { return candidates; }
  static CandidateSet as_set(const std::vector<Candidate>& candidates) { return CandidateSet::of(candidates); }

  void report_effort() { deadline_.spend(std::exchange(unreported_, 0)); }
  CandidateSet targets_for(const ActiveRule& rule, const State& state, const CandidateSet& wanted);
  CandidateSet screened(const ActiveRule& rule, const State& state, const CandidateSet& targets, bool is_hasty,
                        Spines& spines);
  void run_counting(const ActiveRule& rule, const State& state, const CandidateSet& targets, bool least_truths,
                    CountingVisitor visit);
  // Where groups and sets cost more, a rule is run first without them, since its finder goes by truths alone.
  void for_each_price_class(const ActiveRule& rule, FunctionRef<void(const ActiveRule&, bool grouped)> visit) const;
  bool is_cheaper(const Technique& technique, const Explanation& one, const Explanation& other) const;
  void apply_free_patterns(State& state);
  void apply_free_patterns_in_turn(State& state);
  Step complete_step(const State& state, const BareStep& step, Explanation explanation);

  const Puzzle& puzzle_;
  RuleSet rules_;
  Deadline deadline_;
  Effort unreported_ = 0;
  Effort haste_ = kEndlessEffort;
  int64_t targets_given_up_ = 0;
  uint64_t patience_ = 0;
  bool abandons_explanations_ = false;
  Prober prober_;
  SpineSearch spines_;
  bool finishes_quickly_ = false;
  CandidateSet finished_;  // The last state in which the free rules found nothing more.
  State start_;
};

}  // namespace fewsteps::internal
