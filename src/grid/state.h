#pragma once

#include "grid/candidate_set.h"

namespace fewsteps::internal {

// A grid of candidates. A solved cell keeps its digit as its one candidate, and none of its peers has that digit.
struct State {
  CandidateSet candidates = CandidateSet::all();
  CellSet open = CellSet::all();

  // The unsolved cells that may hold `digit`.
  CellSet places(Digit digit) const { return candidates[digit] & open; }
  CandidateSet open_candidates() const {
    CandidateSet set;
#pragma GCC unroll 9
    for (Digit digit = 0; digit < kDigits; digit++) set[digit] = places(digit);
    return set;
  }
  int remaining() const { return open_candidates().size(); }
  bool solved() const { return open.empty(); }

  void place(Candidate candidate) {
    const CellSet cell = CellSet::of(candidate.cell());
#pragma GCC unroll 9
    for (CellSet& board : candidates.boards) board -= cell;
    candidates[candidate.digit()] = (candidates[candidate.digit()] - kPeers[candidate.cell()]) | cell;
    open -= cell;
  }

  bool operator==(const State&) const = default;
};

// Places naked and hidden singles until there are none. False on a contradiction, which leaves the state unusable.
bool apply_singles(State& state);

// The same, when `state` has no singles before `eliminations` are removed. It looks only at what changed.
bool remove_and_apply_singles(State& state, const CandidateSet& eliminations);

// The open candidates that share a variable with just one other. Removing any other leaves no new single.
CandidateSet paired_candidates(const State& state);
// Those that are alone in a variable.
CandidateSet single_candidates(const State& state);
// Whether some cell, or some digit of a house, has no candidate.
bool has_empty_variable(const State& state);

}  // namespace fewsteps::internal
