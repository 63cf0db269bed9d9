#include "verify/proof/plain_landmarks.h"

#include <algorithm>
#include <deque>

#include "verify/check.h"
#include "verify/free_rules.h"

namespace fewsteps::internal::verify {
namespace {

std::multiset<Move> spent_moves(const Landmark& landmark) {
  std::multiset<Move> spent;
  for (const ProofMove& move : landmark.spent) spent.insert(Move::of(move));
  return spent;
}

std::multiset<Move> less_one(std::multiset<Move> moves, const Move& move) {
  moves.erase(moves.find(move));
  return moves;
}

// Whatever the unused moves do to one dead end, they leave another whole, and so on.
bool leaves_one_whole(const std::deque<PlainMoves>& dead_ends, const PlainMoves& from,
                      const std::multiset<Move>& unused) {
  return std::ranges::all_of(unused, [&](const Move& move) {
    return !from.has(move) || std::ranges::all_of(from.found().at(move), [&](const CandidateSet& outcome) {
      return std::ranges::any_of(dead_ends, [&](const PlainMoves& next) {
        return next.all.within(from.all - outcome) && leaves_one_whole(dead_ends, next, less_one(unused, move));
      });
    });
  });
}

void add_use(std::map<PlainUse, CandidateSet>& uses, const Move& move, size_t spent,
             const std::set<CandidateSet>& outcomes) {
  for (const CandidateSet& outcome : outcomes) uses[{move, static_cast<int>(spent) + 1}] |= outcome;
}

}  // namespace

PlainGrid PlainLandmarks::without(PlainGrid grid, const CandidateSet& removed) const {
  removed.for_each([&](Candidate candidate) { grid.remove(candidate); });
  require(apply_free_rules(grid, setting_.free), "it has a grid with no solution");
  return grid;
}

// Only steps can take a path past such a state: the free rules remove nothing from it, nor so from any wider one.
PlainGrid PlainLandmarks::checked_dead_end(const CandidateSet& marks) const {
  require(marks.within(setting_.open | setting_.solution), "its dead end has a candidate that the start lacks");
  require(setting_.solution.within(marks), "its dead end has no solution");
  const PlainGrid grid = without(setting_.start, setting_.open - marks);
  require(!grid.solved(), "the free rules solve its dead end");
  return grid;
}

std::set<CandidateSet> PlainLandmarks::real_steps(const PlainGrid& grid, const Move& move) const {
  std::set<CandidateSet> steps;
  const std::vector<Candidate> targets = move.removes.list();
  if (!move.varies() && std::ranges::none_of(targets, [&](Candidate target) { return grid.has(target); })) return steps;
  for (const PlainRule& rule : setting_.rules) {
    if (rule.twin->refutes != nullptr) {
      if (targets.size() == 1 && rule.twin->refutes(grid, targets.front(), std::min(rule.size, rule.most_truths)))
        steps.insert(move.removes);
      continue;
    }
    PlainMoves moves(setting_, grid);
    moves.add_moves_of(rule);
    if (rule.twin->borrows_chain_moves && !move.varies() && setting_.has_free_basics && setting_.any_aic)
      moves.add_moves_of(*setting_.any_aic);
    if (!moves.has(move)) continue;
    const std::set<CandidateSet>& outcomes = moves.found().at(move);
    for (const CandidateSet& step : rule.twin->moves_are_steps ? std::vector(outcomes.begin(), outcomes.end())
                                                               : lister_(std::string(rule.twin->name), moves.all)) {
      if (std::ranges::any_of(outcomes, [&](const CandidateSet& outcome) { return step.within(outcome); }))
        steps.insert(step);
    }
  }
  return steps;
}

void PlainLandmarks::try_real_steps(const PlainGrid& grid, const Unused& unused, Visited& visited) const {
  require(!grid.solved(), "the steps of its spent moves solve the puzzle");
  const CandidateSet marks = grid.marks();
  auto& [known, tried] = visited[marks];
  known = grid;
  if (deadline_.passed() || !tried.insert(unused).second) return;
  for (const Move& move : std::set(unused.begin(), unused.end())) {
    // Many sets of moves start alike.
    constexpr size_t kMostKnown = 100'000;
    if (known_steps_.size() > kMostKnown) known_steps_.clear();
    const auto [steps, is_new] = known_steps_.try_emplace({marks, move});
    if (is_new) steps->second = real_steps(grid, move);
    for (const CandidateSet& step : std::set(steps->second))
      try_real_steps(without(grid, step), less_one(unused, move), visited);
  }
}

void PlainLandmarks::check_excluded(const Landmark& landmark) const {
  Visited visited;
  try_real_steps(setting_.start, spent_moves(landmark), visited);
}

std::map<PlainUse, CandidateSet> PlainLandmarks::moves_of(const Landmark& landmark) const {
  const Unused spent = spent_moves(landmark);
  std::map<PlainUse, CandidateSet> uses;
  if (landmark.by_real_steps) {
    Visited visited;
    try_real_steps(setting_.start, spent, visited);
    for (const auto& [marks, visit] : visited) {
      if (deadline_.passed()) break;
      PlainMoves moves(setting_, visit.first);
      moves.add_all_moves();
      for (const auto& each : moves.found()) {
        const auto has_none_left = [&](const Unused& unused) { return !unused.contains(each.first); };
        if (std::ranges::any_of(visit.second, has_none_left))
          add_use(uses, each.first, spent.count(each.first), each.second);
      }
    }
    return uses;
  }
  std::deque<PlainGrid> grids{checked_dead_end(landmark.dead_end)};
  for (const CandidateSet& marks : landmark.later_dead_ends) grids.push_back(checked_dead_end(marks));
  std::deque<PlainMoves> dead_ends;
  for (const PlainGrid& grid : grids) {
    dead_ends.emplace_back(setting_, grid, landmark.reasons).add_all_moves();
    for (const auto& [move, outcomes] : dead_ends.back().found()) add_use(uses, move, spent.count(move), outcomes);
  }
  require(leaves_one_whole(dead_ends, dead_ends.front(), spent), "its spent moves get past all its dead ends");
  return uses;
}

}  // namespace fewsteps::internal::verify
