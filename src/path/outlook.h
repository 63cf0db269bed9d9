#pragma once

#include <optional>
#include <vector>

#include "grid/candidate_set.h"

namespace fewsteps::internal {

// What is known of the paths from a position that start with one step. Both numbers count that step.
struct Outlook {
  std::optional<int> best;
  int bound = 1;  // Proven.

  bool is_proven() const { return best == bound; }
  bool operator==(const Outlook&) const = default;
};

inline constexpr size_t kMostDeadEnds = 500;

struct Lookahead {
  std::vector<Outlook> outlooks;  // One for each step.
  bool is_stuck = false;          // It is proven that no step leads to the solution.
  // For the look at a later position. Any state will do as a dead end, so nothing rests on where they come from.
  std::vector<CandidateSet> dead_ends;

  bool operator==(const Lookahead&) const = default;
};

}  // namespace fewsteps::internal
