#include "landmarks/landmark_maker.h"

#include <algorithm>
#include <cassert>
#include <stdexcept>

#include "landmarks/real_steps.h"
#include "landmarks/single_use.h"

namespace fewsteps::internal {

Allowed LandmarkMaker::allowing(const Moves& moves) const {
  Allowed allowed;
  for (const MoveId move : moves) allowed.moves.push_back(&table_[move].move);
  return allowed;
}

FoundLandmark LandmarkMaker::landmark_of(const std::vector<State>& dead_ends, const Moves& spent) {
  FoundLandmark landmark{.grounds = {.reasons = moves_.reasons(), .frees_basics = frees_basics_}};
  for (const MoveId move : spent) landmark.grounds.spent.push_back(table_.key_of(move));
  for (const State& dead_end : dead_ends) {
    // It would pass for a proof that the puzzle is stuck.
    if (dead_end.solved() && !moves_.finder().deadline().passed()) throw std::logic_error("a dead end is solved");
    (&dead_end == dead_ends.data() ? landmark.grounds.dead_end : landmark.grounds.later_dead_ends.emplace_back()) =
        dead_end.candidates;
    if (priced_) {
      landmark.moves = priced_->ways_out(dead_end);
      continue;
    }
    moves_.list(dead_end, [&](const Move& move, const CandidateSet& outcome) {
      if (spent.empty() && !moves_.is_quick()) landmark.grounds.targets |= outcome;
      const auto uses = std::ranges::count_if(spent, [&](MoveId other) { return table_[other].move == move; });
      landmark.moves.push_back(table_.id_of(move, static_cast<int>(uses) + 1));
    });
  }
  std::ranges::sort(landmark.moves);
  landmark.moves.erase(std::unique(landmark.moves.begin(), landmark.moves.end()), landmark.moves.end());
  return landmark;
}

// A certificate of costs has only plain dead ends, so there is just the first of the three tests below.
LandmarkMaker::Verdict LandmarkMaker::judge_with_prices(const Moves& chosen) {
  const State reached = priced_->play(moves_.position(), chosen);
  if (!reached.solved()) return {.landmark = landmark_of({priced_->dead_end(reached, chosen)}, {})};
  Verdict verdict{.solves = true};
  verdict.path = priced_->follow(chosen, verdict.max_costs);
  return verdict;
}

// Three tests, each stricter and dearer than the one before, and each with its own kind of landmark.
LandmarkMaker::Verdict LandmarkMaker::judge(const Moves& chosen, size_t rung, bool wants_landmark,
                                            size_t most_real_states) {
  if (priced_) return judge_with_prices(chosen);

  // 1. Each move as often as it applies.
  const Allowed allowed = allowing(chosen);
  for (const Reasons reasons : std::span(moves_.ladder()).subspan(rung)) {
    moves_.ask_for(reasons);
    const State reached = grower_.play(moves_.position(), allowed);
    if (reached.solved()) continue;
    // Growing it would ask the dear question again and again.
    if (reasons != moves_.ladder()[rung]) return {.landmark = landmark_of({reached}, {}), .has_climbed = true};
    // With slow rules a late dead end costs several early ones, and a mix proves more in the time than either.
    const bool is_early = !moves_.is_quick() && ++sets_stuck_ % 2 == 1;
    const State dead_end =
        is_early ? grower_.early_dead_end(reached, allowed, {}) : grower_.late_dead_end(reached, allowed);
    return {.landmark = landmark_of({dead_end}, {})};
  }

  // 2. Each move once.
  Moves varying;
  std::ranges::copy_if(chosen, std::back_inserter(varying), [&](MoveId move) { return table_[move].move.varies(); });
  SingleUse once(moves_, grower_, allowed.moves);
  const std::optional<BarePath> plan = once.plan();
  if (!plan) return {.landmark = landmark_of(once.dead_ends(), varying)};
  if (frees_basics_) return {.solves = true};
  if (std::optional<BarePath> path = follow_plan(moves_.finder(), moves_.position(), *plan))
    return {.solves = true, .path = std::move(path)};

  // 3. Real steps.
  RealSteps real(moves_, table_, chosen, most_real_states);
  if (std::optional<BarePath> path = real.find_path()) return {.solves = true, .path = std::move(path)};
  if (real.has_given_up()) return {.real_states = real.states_visited()};
  Landmark grounds{.by_real_steps = true};
  for (const MoveId move : chosen) grounds.spent.push_back(table_.key_of(move));
  if (!wants_landmark && varying.empty()) return {.excluded = grounds, .real_states = real.states_visited()};
  return {.landmark = FoundLandmark{grounds, real.further_moves()}, .real_states = real.states_visited()};
}

std::optional<FoundLandmark> LandmarkMaker::small_landmark(const Moves& chosen, size_t rung, const CandidateSet& spared,
                                                           const CandidateSet& cheap) {
  moves_.ask_for(moves_.ladder()[rung]);
  Allowed allowed = allowing(chosen);
  allowed.targets = spared;
  const State reached = grower_.play(moves_.position(), allowed);
  if (reached.solved()) return std::nullopt;
  return landmark_of({grower_.early_dead_end(reached, allowed, cheap)}, {});
}

bool LandmarkMaker::leaves_one_whole(const std::vector<State>& dead_ends, const State& state, const Moves& unused) {
  for (size_t index = 0; index < unused.size(); index++) {
    Moves rest = unused;
    rest.erase(rest.begin() + static_cast<ptrdiff_t>(index));
    for (const CandidateSet& outcome : moves_.outcomes(state, table_[unused[index]].move)) {
      const CandidateSet left = state.candidates - outcome;
      const auto is_kept = [&](const State& next) {
        return next.candidates.within(left) && leaves_one_whole(dead_ends, next, rest);
      };
      if (std::ranges::none_of(dead_ends, is_kept)) return false;
    }
  }
  return true;
}

State LandmarkMaker::state_with(const CandidateSet& marks) {
  return moves_.finder().after(moves_.start(), moves_.false_candidates() - marks);
}

bool LandmarkMaker::is_one_dead_end(const Landmark& grounds) {
  return grounds.frees_basics == frees_basics_ && grounds.spent.empty() && grounds.later_dead_ends.empty() &&
         !grounds.by_real_steps && !state_with(grounds.dead_end).solved();
}

std::optional<FoundLandmark> LandmarkMaker::from_grounds(const Landmark& grounds) {
  if (grounds.frees_basics != frees_basics_) return std::nullopt;
  moves_.ask_for(grounds.spent.empty() && !priced_ ? grounds.reasons : Reasons::real);
  Moves spent;
  for (const ProofMove& key : grounds.spent) {
    if (key.use < 1 || key.use > std::ssize(grounds.spent)) return std::nullopt;
    spent.push_back(table_.id_of(key));
  }
  if (grounds.by_real_steps) {
    RealSteps real(moves_, table_, spent);
    if (spent.empty() || real.find_path()) return std::nullopt;
    return FoundLandmark{{.spent = grounds.spent, .by_real_steps = true}, real.further_moves()};
  }
  std::vector<CandidateSet> marks{grounds.dead_end};
  marks.insert(marks.end(), grounds.later_dead_ends.begin(), grounds.later_dead_ends.end());
  std::vector<State> dead_ends;
  for (const CandidateSet& kept : marks) {
    dead_ends.push_back(state_with(kept));
    if (dead_ends.back().solved()) return std::nullopt;
  }
  if (!leaves_one_whole(dead_ends, dead_ends.front(), spent)) return std::nullopt;
  return landmark_of(dead_ends, spent);
}

Moves LandmarkMaker::moves_of(const BarePath& path) {
  moves_.ask_for(Reasons::real);
  const std::vector<State> states = moves_.finder().states_along(moves_.position(), path);
  Moves moves;
  for (size_t index = 0; index < path.size(); index++) {
    const CandidateSet& removed = path[index].eliminations;
    std::optional<Move> closest;
    if (const Move own{removed}; moves_.eliminations(states[index], own).any()) closest = own;
    const auto consider = [&](const Move& move, const CandidateSet& outcome) {
      if (removed.within(outcome) && (!closest || (closest->varies() && !move.varies()))) closest = move;
    };
    if (!closest) moves_.list(states[index], consider);
    if (!closest) continue;
    const auto uses = std::ranges::count_if(moves, [&](MoveId other) { return table_[other].move == *closest; });
    moves.push_back(table_.id_of(*closest, static_cast<int>(uses) + 1));
  }
  return moves;
}

}  // namespace fewsteps::internal
