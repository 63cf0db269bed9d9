#include "techniques/moves/chain_moves.h"

#include <unordered_set>

#include "techniques/chains/links.h"

namespace fewsteps::internal {
namespace {

// Only where groups may shrink, or the rule allows it, can a chain start and end on one node.
bool may_join(const LooseGraph& graph, int start, int end) {
  return start != end || graph.kinds().inside_cells || graph.kinds().groups;
}

CandidateSet open_chain_targets(LooseGraph& graph, const CandidateSet& among) {
  const BitRows& ends = graph.other_ends();
  CandidateSet unfound = among;
  for (int start = 1; start < graph.size(); start++) {
    const LooseGraph::Node& node = graph.node(start);
    if (!node.is_true) continue;
    const auto try_target = [&](Candidate target) {
      ends.for_each_common(start, graph.watchers()[target.id], [&](int end) {
        if (may_join(graph, start, end)) unfound.erase(target);
      });
    };
    for (const Cell cell : node.peers& unfound[node.digit]) try_target(Candidate::of(node.digit, cell));
    const Cell own = node.cells.first();
    for (const Digit digit : BitsOf(node.sees_own_cell ? unfound.digits_at(own) : 0))
      try_target(Candidate::of(digit, own));
  }
  return among - unfound;
}

bool has_open_chain(LooseGraph& graph, const CandidateSet& removes) {
  const std::vector<int> ends = graph.nodes_seeing(removes);
  for (const int start : ends) {
    const auto is_reached = [&](int end) { return may_join(graph, start, end) && graph.other_ends().has(start, end); };
    if (graph.node(start).is_true && std::ranges::any_of(ends, is_reached)) return true;
  }
  return false;
}

}  // namespace

void ChainMoves::allow(const ChainKinds& kinds, bool with_loops) {
  const auto includes = [](const auto& one, const auto& other) {
    return one.first.includes(other.first) && one.second >= other.second;
  };
  const std::pair added(kinds, with_loops);
  if (std::ranges::any_of(allowed_, [&](const auto& known) { return includes(known, added); })) return;
  std::erase_if(allowed_, [&](const auto& known) { return includes(added, known); });
  allowed_.push_back(added);
}

std::deque<ChainMoves::Chains>& ChainMoves::chains() {
  if (!chains_.empty()) return chains_;
  for (const auto& [kinds, with_loops] : allowed_) {
    ChainKinds without_sets = kinds;
    without_sets.sets = false;
    if (kinds.sets) chains_.push_back({.graph = LooseGraph::shared(setting_, without_sets), .is_shortcut = true});
  }
  if (has_witnesses()) known_.emplace(setting_.start, setting_.finder.puzzle().solution);
  for (const auto& [kinds, with_loops] : allowed_) chains_.push_back({LooseGraph::shared(setting_, kinds), with_loops});
  return chains_;
}

// In a wider state the ends may have had more candidates, and so fewer targets.
const std::vector<CandidateSet>& ChainMoves::with_wider_ends(const CandidateSet& removes) {
  const auto [entry, is_new] = with_wider_ends_.try_emplace(removes, 1, removes);
  std::vector<CandidateSet>& effects = entry->second;
  if (!is_new) return effects;
  setting_.start.open_candidates().for_each([&](Candidate added) {
    const CandidateSet seen = linked_to(added);
    for (size_t known = removes.meets(seen) ? effects.size() : 0; known-- > 0;) {
      const CandidateSet fewer = effects[known] & seen;
      if (fewer.any() && std::ranges::count(effects, fewer) == 0) effects.push_back(fewer);
    }
  });
  return effects;
}

void ChainMoves::list_open_chains(LooseGraph& graph, MoveVisitor visit) {
  const State& state = graph.state();
  const CandidateSet targets = open_chain_targets(graph, state.candidates & setting_.false_candidates);
  std::unordered_set<CandidateSet, CandidateSetHash> effects;
  for (int start = 1; start < graph.size(); start++) {
    if (!graph.node(start).is_true) continue;
    const CandidateSet seen = graph.seen_by(start) & setting_.false_candidates;
    (seen & targets).for_each([&](Candidate target) {
      graph.other_ends().for_each_common(start, graph.watchers()[target.id], [&](int end) {
        const CandidateSet removes = seen & graph.seen_by(end);
        if (!may_join(graph, start, end) || !effects.insert(removes).second) return;
        if (!graph.kinds().groups) return report_fixed(state, removes, visit);
        for (const CandidateSet& effect : with_wider_ends(removes)) report_fixed(state, effect, visit);
      });
    });
  }
}

void ChainMoves::list(const State& state, MoveVisitor visit) {
  for (Chains& each : chains()) {
    if (each.is_shortcut) continue;
    each.graph.look_at(state);
    list_open_chains(each.graph, visit);
    if (!each.with_loops) continue;
    find_loose_loops(each.graph, setting_, kEveryLoop, [&](int number, const CandidateSet& removed) {
      report_varying(state, {.family = "loop", .id = number}, removed, visit);
    });
  }
}

CandidateSet ChainMoves::targets(const State& state, const CandidateSet& among) {
  CandidateSet found;
  for (Chains& each : chains()) {
    if (each.is_shortcut) continue;
    each.graph.look_at(state);
    found |= open_chain_targets(each.graph, among - found);
    // Given one more link, an open chain removes any one target of a loop, but for what a squeeze takes.
    const bool loops_may_add = each.graph.kinds().is_capped() || each.graph.squeezed().meets(among - found);
    if (each.with_loops && loops_may_add)
      find_loose_loops(each.graph, setting_, kEveryLoop,
                       [&](int, const CandidateSet& removed) { found |= removed & among; });
  }
  return found;
}

// Only a graph with sets is dear enough. Without a cap it holds all the others.
bool ChainMoves::has_witnesses() const {
  return allowed_.size() == 1 && allowed_.front().first.sets && !allowed_.front().first.is_capped();
}

void ChainMoves::remember(const Witness& witness) {
  witness.removes.for_each([&](Candidate target) { known_->add_argument(target, witness.needs_gone); });
}

void ChainMoves::witnesses(const State& state, const Move& move, WitnessVisitor visit) {
  for (Chains& each : chains()) {
    if (move.varies() && each.is_shortcut) continue;
    each.graph.look_at(state);
    if (move.varies()) return find_loop_witnesses(each.graph, setting_, move.key.id, visit);
    if (const std::optional<Witness> witness = each.graph.witness_against(move.removes))
      return visit({witness->needs_gone, move.removes});
  }
}

CandidateSet ChainMoves::some_targets(const State& state, const CandidateSet& among) {
  if (!has_witnesses()) return targets(state, among);
  for (Chains& each : chains()) {
    each.graph.look_at(state);
    const CandidateSet found = open_chain_targets(each.graph, among);
    CandidateSet unexplained = found;
    found.for_each([&](Candidate target) {
      if (!unexplained.contains(target)) return;
      const Witness witness = each.graph.witness_against(CandidateSet::of(target)).value();
      remember(witness);
      unexplained -= witness.removes;
    });
    if (found.any()) return found;
  }
  const CandidateSet found = targets(state, among);
  if (found.empty()) return found;
  find_loop_witnesses(chains().back().graph, setting_, kEveryLoop, [&](const Witness& witness) {
    if (witness.removes.meets(found)) remember({witness.needs_gone, witness.removes & found});
  });
  return found;
}

CandidateSet ChainMoves::quick_targets(const State& state, const CandidateSet& among) {
  for (Chains& each : chains()) {
    if (known_) return known_->known_targets(state, among);
    if (each.graph.kinds().sets) continue;
    each.graph.look_at(state);
    if (const CandidateSet found = open_chain_targets(each.graph, among); found.any()) return found;
  }
  return {};
}

bool ChainMoves::quickly_applies(const State& state, const CandidateSet& removes) { return applies(state, removes); }

bool ChainMoves::applies(const State& state, const CandidateSet& removes) {
  return std::ranges::any_of(chains(), [&](Chains& each) {
    each.graph.look_at(state);
    return has_open_chain(each.graph, removes);
  });
}

void ChainMoves::outcomes(const State& state, const MoveKey& key, OutcomeVisitor visit) {
  for (Chains& each : chains()) {
    if (!each.with_loops) continue;
    each.graph.look_at(state);
    find_loose_loops(each.graph, setting_, key.id, [&](int, const CandidateSet& removed) { visit(removed); });
  }
}

}  // namespace fewsteps::internal
