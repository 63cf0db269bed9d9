#pragma once

#include <vector>

#include "grid/state.h"

namespace fewsteps::internal {

// A single: `candidate` is all that is left of `variable`.
struct Implication {
  Candidate candidate;
  Variable variable;
};

// Singles, in order, that leave a variable without a candidate.
struct Refutation {
  std::vector<Implication> implications;
  Variable emptied;

  int truths() const { return static_cast<int>(implications.size()) + 1; }
};

// Those of `singles` that follow from the state and from each other, in an order that works.
std::vector<Implication> implications_of(State state, const std::vector<Candidate>& singles);
// The same for singles that reach a contradiction.
Refutation refutation_by(const State& state, const std::vector<Candidate>& singles);

// A short refutation of a state from which singles reach a contradiction. None of its singles can be left out.
Refutation short_refutation(const State& state);
// Of singles that refute the state, some that still do, and none of which can be left out.
std::vector<Candidate> needed_to_refute(const State& state, std::vector<Candidate> singles);

// Singles that remove all of `goal`, none of which can be left out. The state's singles must do so, and not clash.
std::vector<Implication> implications_removing(const State& state, const CandidateSet& goal);

}  // namespace fewsteps::internal
