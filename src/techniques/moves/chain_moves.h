#pragma once

#include <deque>
#include <unordered_map>

#include "techniques/moves/loose_graph.h"
#include "techniques/moves/witnesses.h"

namespace fewsteps::internal {

// An open chain is a fixed move: the candidates of the start that see both its ends. A loop is a varying one, named
// by its lowest true candidate.
class ChainMoves final : public MoveFinder {
 public:
  using MoveFinder::MoveFinder;

  void allow(const ChainKinds& kinds, bool with_loops);

  std::string_view family() const override { return "loop"; }
  bool has_fixed_moves() const override { return true; }
  void list(const State& state, MoveVisitor visit) override;
  CandidateSet targets(const State& state, const CandidateSet& among) override;
  CandidateSet some_targets(const State& state, const CandidateSet& among) override;
  CandidateSet quick_targets(const State& state, const CandidateSet& among) override;
  bool applies(const State& state, const CandidateSet& removes) override;
  bool quickly_applies(const State& state, const CandidateSet& removes) override;
  void outcomes(const State& state, const MoveKey& key, OutcomeVisitor visit) override;
  bool has_witnesses() const override;
  void witnesses(const State& state, const Move& move, WitnessVisitor visit) override;

 private:
  struct Chains {
    LooseGraph& graph;
    bool with_loops = false;
    bool is_shortcut = false;  // Its chains are among those of a richer graph, and cost far less to find.
  };

  std::deque<Chains>& chains();
  void remember(const Witness& witness);
  void list_open_chains(LooseGraph& graph, MoveVisitor visit);
  const std::vector<CandidateSet>& with_wider_ends(const CandidateSet& removes);

  std::vector<std::pair<ChainKinds, bool>> allowed_;
  std::deque<Chains> chains_;       // Made on first use.
  std::optional<Witnesses> known_;  // Likewise, if it has witnesses.
  std::unordered_map<CandidateSet, std::vector<CandidateSet>, CandidateSetHash> with_wider_ends_;
};

// Is given the number of a loop's move, and an outcome.
using LoopVisitor = FunctionRef<void(int, const CandidateSet&)>;
inline constexpr int kEveryLoop = -1;

// The outcomes of one such move, or of all, in the state that the graph has looked at.
void find_loose_loops(LooseGraph& graph, const MoveSetting& setting, int number, LoopVisitor visit);
// The same as witnesses, without what follows from facts.
void find_loop_witnesses(LooseGraph& graph, const MoveSetting& setting, int number, WitnessVisitor visit);

}  // namespace fewsteps::internal
