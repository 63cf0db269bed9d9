#pragma once

#include <bit>
#include <vector>

#include "path/rule.h"
#include "verify/plain_grid.h"

namespace fewsteps::internal::verify {

// A grid that keeps the candidates of each variable, for following assumptions.
class CountedGrid {
 public:
  explicit CountedGrid(const PlainGrid& grid);

  bool has(Candidate candidate) const {
    return (members_[Variable::of_cell(candidate.cell()).id] >> candidate.digit() & 1) != 0;
  }
  int count(Variable variable) const { return std::popcount(members_[variable.id]); }

  // Both add to `singles` the candidates that they leave alone in a variable, and return false if they leave none.
  bool remove(Candidate candidate, std::vector<Candidate>& singles);
  bool take(Candidate candidate, std::vector<Candidate>& singles);
  // Takes these, and all that follow.
  bool take_all(std::vector<Candidate> singles);

 private:
  std::array<uint16_t, kVariables> members_{};  // A bit for each of kVariableCandidates.
};

// Plain searches for a step on one candidate. A proof needs them to show that there is none.

// Depth 1 is tabling, and more is nested tabling. With a cap, the innermost refutations are braids within it.
bool tabling_refutes(CountedGrid grid, Candidate target, int depth, int length = kNoCap);

// A braid of at most `length` variables. A left-linking candidate may repeat. Every whip is one.
bool loose_braid_refutes(const CountedGrid& grid, Candidate target, int length);

// A real whip of at most `length` variables.
bool whip_refutes(const CountedGrid& grid, Candidate target, int length);

}  // namespace fewsteps::internal::verify
