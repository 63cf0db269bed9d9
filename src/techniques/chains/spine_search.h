#pragma once

#include <memory>
#include <span>

#include "base/deadline.h"
#include "base/function_ref.h"
#include "grid/state.h"

namespace fewsteps::internal {

enum class ChainShape {
  whip,   // A left-linking candidate is linked to the right-linking one just before it.
  braid,  // It is linked to the target or to any earlier right-linking one.
};

// Looks for the *spines* of many targets at once, on the kernel: a target, and singles that end in a contradiction.
//
// A braid's singles may be any. A whip is *loose*, so that it outlasts the loss of candidates: a left-linking candidate
// need only be one of the root, and may repeat. A variable that was solved since the root is a *bridge*. It removes
// nothing, but leads on to the next one, and counts in the length. Not for sharing between threads.
class SpineSearch {
 public:
  struct Question {
    ChainShape shape = ChainShape::braid;
    int length = 0;                // The most variables, the emptied one included.
    int64_t patience = INT64_MAX;  // The most nodes for one target.
  };
  // The target comes first. For each bridge, the member before it repeats. Not every single need be of use.
  using Visitor = FunctionRef<void(std::span<const Candidate> spine)>;

  explicit SpineSearch(const State& root);
  SpineSearch(SpineSearch&&) noexcept;
  SpineSearch& operator=(SpineSearch&&) noexcept;
  ~SpineSearch();

  // Visits at most one spine for each open target, and returns those that surely have none. A state that is not
  // within the root widens it.
  CandidateSet find(const State& state, const CandidateSet& targets, const Question& question, const Deadline& deadline,
                    Visitor visit);

 private:
  class Tree;

  State root_;
  std::unique_ptr<Tree> tree_;  // Once it is needed.
};

}  // namespace fewsteps::internal
