#include "techniques/moves/move_finder.h"

#include "techniques/rule_names.h"

namespace fewsteps::internal {

CandidateSet MoveFinder::targets(const State& state, const CandidateSet& among) {
  CandidateSet removed;
  list(state, [&](const Move&, const CandidateSet& eliminations) { removed |= eliminations; });
  return removed & among;
}

bool MoveFinder::applies(const State& state, const CandidateSet& removes) {
  bool found = false;
  list(state, [&](const Move& move, const CandidateSet&) { found |= move.removes == removes; });
  return found;
}

void MoveFinder::outcomes(const State& state, const MoveKey& key, OutcomeVisitor visit) {
  list(state, [&](const Move& move, const CandidateSet& eliminations) {
    if (move.key == key) visit(eliminations);
  });
}

void MoveFinder::report_fixed(const State& state, const CandidateSet& removes, MoveVisitor visit) const {
  const CandidateSet of_start = removes & setting_.false_candidates;
  if (of_start.meets(state.candidates)) visit({.removes = of_start}, of_start & state.candidates);
}

void MoveFinder::report_varying(const State& state, const MoveKey& key, const CandidateSet& removes,
                                MoveVisitor visit) const {
  const CandidateSet eliminations = removes & setting_.false_candidates & state.candidates;
  if (eliminations.any()) visit({.key = key}, eliminations);
}

bool RelaxationBuilder::has_uncapped(std::string_view name) const {
  return std::ranges::any_of(setting_.finder.rules(), [&](const ActiveRule& rule) {
    return rule.technique->name == name && !rule.is_capped() && (rule.technique->least_cap == 0 || rule.size == kNoCap);
  });
}

Basics::Basics(const MoveSetting& setting) {
  if (!setting.finder.rule_set().has_free_basics())
    finder_.emplace(setting.finder.puzzle(), RuleSet({}, parse_free_rules("basics")));
}

CandidateSet Basics::eliminations(const State& state) {
  return finder_ ? state.candidates - finder_->after(state, {}).candidates : CandidateSet();
}

}  // namespace fewsteps::internal
