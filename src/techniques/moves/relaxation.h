#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "techniques/moves/move_finder.h"
#include "techniques/moves/witnesses.h"

namespace fewsteps::internal {

class TargetMoves;

// A quick answer may lack moves, or seldom have one too many. It serves for guesses that an exact one checks later.
enum class Care { quick, exact };

// The moves of a whole rule set, below one start. Not for sharing between threads. Once the finder's deadline has
// passed, any answer may be short of moves, so nothing may be claimed from it.
class Relaxation {
 public:
  Relaxation(StepFinder finder, const State& start) : Relaxation(std::move(finder), start, SIZE_MAX) {}
  Relaxation(const Relaxation&) = delete;

  // The memory that the tables of one would take; nothing if that is more than `most`.
  static std::optional<size_t> table_bytes(StepFinder finder, const State& start, size_t most);

  StepFinder& finder() { return finder_; }
  const State& start() const { return start_; }
  // Where paths set out from: the start, or a state below it, after the free rules. The moves are the same for all.
  const State& position() const { return position_; }
  void set_position(const State& position) { position_ = finder_.after(position, {}); }
  // The rungs of the ladder for these rules, easiest first. The last is Reasons::real, which is asked for at first.
  const std::vector<Reasons>& ladder() const { return ladder_; }
  Reasons reasons() const { return reasons_; }
  void ask_for(Reasons reasons);
  const CandidateSet& false_candidates() const { return setting_.false_candidates; }
  bool has_witnesses() const { return witnesses_.has_value(); }
  // Whether quick answers are exact.
  bool is_quick() const { return is_quick_; }

  // Every move that applies, with each of its outcomes.
  void list(const State& state, MoveVisitor visit);
  // Those of `among` that some move removes.
  CandidateSet targets(const State& state, const CandidateSet& among);
  // At least one of those, if there is any. The cheapest families are asked first.
  CandidateSet some_targets(const State& state, const CandidateSet& among, Care care = Care::exact);

  // None is within another.
  std::vector<CandidateSet> outcomes(const State& state, const Move& move, Care care = Care::exact);
  // All its outcomes together.
  CandidateSet eliminations(const State& state, const Move& move, Care care = Care::exact);
  // The steps that the move may stand for in this state, those that remove most first.
  std::vector<BareStep> real_steps(const State& state, const Move& move);

  // Removes those of `allowed` that any move removes, until there is none, or one of `enough` is gone.
  State play_targets(State state, const CandidateSet& allowed, Care care = Care::exact,
                     const CandidateSet& enough = {});

 private:
  using Family = RelaxationBuilder::Family;

  Relaxation(StepFinder finder, const State& start, size_t most_table_bytes);

  void count(const State& state);
  void visit_outcomes(const State& state, const Move& move, Care care, OutcomeVisitor visit);
  static bool owns(const Family& family, const Move& move);

  StepFinder finder_;
  State start_;
  State position_ = finder_.after(start_, {});
  MoveSetting setting_;
  std::vector<Family> families_;
  std::optional<MoveWitnesses> witnesses_;  // If a family has any.
  TargetMoves* target_moves_ = nullptr;
  std::vector<Reasons> ladder_;
  Reasons reasons_ = Reasons::real;
  bool is_quick_ = false;
  CandidateSet last_state_;
  Effort effort_of_state_ = 0;  // Of exact answers about another state than the last.
};

}  // namespace fewsteps::internal
