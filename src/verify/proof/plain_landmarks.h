#pragma once

#include <functional>

#include "base/deadline.h"
#include "verify/proof/plain_moves.h"

namespace fewsteps::internal::verify {

// A move, and which use of it in a path, from 1.
using PlainUse = std::pair<Move, int>;

// The eliminations of every step of one rule in a grid, by someone else's word.
using StepLister = std::function<std::vector<CandidateSet>(const std::string& rule, const CandidateSet& grid)>;

// Works landmarks out from their grounds. Its methods throw Refusal if those do not hold.
class PlainLandmarks {
 public:
  // The verifier lists whips, braids and tabling itself, and asks `lister` for the real steps of other rules.
  PlainLandmarks(const ProofSetting& setting, const StepLister& lister, const Deadline& deadline)
      : setting_(setting), lister_(lister), deadline_(deadline) {}

  // Each with all that it removes there.
  std::map<PlainUse, CandidateSet> moves_of(const Landmark& landmark) const;
  // Only checks that the real steps of these moves fail.
  void check_excluded(const Landmark& landmark) const;

 private:
  using Unused = std::multiset<Move>;
  using Visited = std::map<CandidateSet, std::pair<PlainGrid, std::set<Unused>>>;

  PlainGrid without(PlainGrid grid, const CandidateSet& removed) const;
  PlainGrid checked_dead_end(const CandidateSet& marks) const;
  void try_real_steps(const PlainGrid& grid, const Unused& unused, Visited& visited) const;
  std::set<CandidateSet> real_steps(const PlainGrid& grid, const Move& move) const;

  const ProofSetting& setting_;
  const StepLister& lister_;
  const Deadline& deadline_;
  mutable std::map<std::pair<CandidateSet, Move>, std::set<CandidateSet>> known_steps_;
};

}  // namespace fewsteps::internal::verify
