#pragma once

#include <span>
#include <vector>

#include "techniques/chains/marks.h"
#include "techniques/moves/loose_graph.h"

namespace fewsteps::internal {

// What is left, in one state, of the branches of every kraken above it. They are read backwards: if a set of targets
// held a true candidate, every node that sees the whole set would be off, and chains from those would rule out each
// case. Where a branch has broken, a chain from kNothing rules out its case, or one from its end reaches kNothing.
class LooseBranches {
 public:
  // A branch has at most so many strong links, and all the branches of a kraken so many truths.
  LooseBranches(const MoveSetting& setting, int most_links, int most_truths);

  // Gives each of `sets` a mark. Each has a candidate of the state.
  void follow(const State& state, std::span<const CandidateSet> sets);

  // The sets that a chain refutes with no fork at all.
  const Marks& refuted() const { return refuted_; }
  // The sets that rule out this candidate.
  const Marks& against(Candidate candidate) const { return against_.back()[candidate.id]; }
  // Those of `sets` that rule out all of `cases`, which are open, within the cap on truths.
  Marks against_all(std::span<const Candidate> cases, Marks sets) const;

 private:
  void look_at(const State& state);
  MarkRows seed(std::span<const CandidateSet> sets);
  void note_ruled_out(const MarkRows& on);

  // With both caps, only the one on links is kept to, apart from the size of a set.
  bool counts_truths() const { return graph_.kinds().most_truths <= graph_.kinds().most_links; }

  LooseGraph& graph_;
  State state_{.open = {}};
  std::vector<std::pair<int, int>> weak_links_;
  std::vector<std::pair<Candidate, int>> sightings_;  // A candidate, and a node that sees it.
  Marks refuted_;
  // By candidate: for each number of truths from 0 up if they count, and otherwise just once.
  std::vector<MarkRows> against_;
};

}  // namespace fewsteps::internal
