#pragma once

#include <span>

#include "path/outlook.h"
#include "search/options.h"

namespace fewsteps::internal {

// For each of these steps of a state, how short the rest of the solution is, within the options' budget. `on_news` is
// given all outlooks whenever some have changed, one call at a time. `dead_ends` are those of a look at an earlier
// position.
Lookahead look_ahead(const Puzzle& puzzle, const SearchOptions& options, const State& state,
                     std::span<const Step> steps, std::span<const CandidateSet> dead_ends,
                     const std::atomic<bool>* interrupted, FunctionRef<void(const Lookahead&)> on_news);

}  // namespace fewsteps::internal
