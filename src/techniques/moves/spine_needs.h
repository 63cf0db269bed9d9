#pragma once

#include "techniques/chains/spine_search.h"

namespace fewsteps::internal {

// The candidates of the start that must be gone for a spine of this state to stand in another.
CandidateSet needs_of_spine(const State& start, const State& state, ChainShape shape, std::span<const Candidate> spine);

}  // namespace fewsteps::internal
