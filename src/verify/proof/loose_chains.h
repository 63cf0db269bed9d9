#pragma once

#include "verify/plain_grid.h"

namespace fewsteps::internal::verify {

// Both give those of some open targets that have a chain of at most `length` variables.

// A left-linking candidate may repeat. Every whip is such a braid.
CandidateSet with_loose_braids(const PlainGrid& grid, const CandidateSet& targets, int length);

// What is left of a whip of a state between `start` and the grid. Its left-linking candidates need only be in the
// start, and may repeat. Its variables may be solved.
CandidateSet with_loose_whips(const PlainGrid& grid, const PlainGrid& start, const CandidateSet& targets, int length);

}  // namespace fewsteps::internal::verify
