#pragma once

#include <optional>

#include "landmarks/dead_ends.h"
#include "landmarks/move_table.h"
#include "landmarks/priced_moves.h"
#include "techniques/bare_path.h"

namespace fewsteps::internal {

// A landmark's moves, with their grounds.
struct FoundLandmark {
  Landmark grounds;
  Moves moves;         // Sorted.
  bool is_new = true;  // Or it was worked out from known grounds.
};

// Puts sets of moves to the test. Not for sharing between threads. Once the finder's deadline has passed, a landmark
// may be short of moves, and must be thrown away.
class LandmarkMaker {
 public:
  // One of the three is set, unless real steps had more states to visit than they were allowed.
  struct Verdict {
    bool solves = false;  // No landmark can rule them out.
    // Then a path of no more steps than there are moves. Where costs add up it may be missing, or cost more,
    // and with `frees_basics` there is none.
    std::optional<BarePath> path;
    std::vector<int> max_costs;             // See Search::offer_path.
    std::optional<FoundLandmark> landmark;  // One that the moves miss.
    // The moves solve the puzzle but their real steps do not, and nobody asked which moves could help.
    std::optional<Landmark> excluded;
    bool has_climbed = false;  // The landmark is of a higher rung than was asked for.
    size_t real_states = 0;    // Visited in vain with real steps.
  };

  // With `frees_basics`, the finder has more free rules than the paths that its landmarks are to hold for.
  LandmarkMaker(StepFinder finder, bool frees_basics, const State& start, const Prices& prices, MoveTable& table,
                uint64_t seed)
      : moves_(std::move(finder), start), frees_basics_(frees_basics), table_(table), grower_(moves_, seed) {
    if (!prices.empty()) priced_.emplace(moves_, grower_, prices, table);
  }

  void set_position(const State& position) { moves_.set_position(position); }
  size_t top_rung() const { return priced_ ? 0 : moves_.ladder().size() - 1; }

  // With a later use of a move, `chosen` has the earlier ones.
  // It climbs the ladder from that rung, for as long as they solve the puzzle.
  Verdict judge(const Moves& chosen, size_t rung, bool wants_landmark, size_t most_real_states);
  // A small landmark that the chosen moves miss, and whose moves remove none of `spared`. Nothing if there is none.
  std::optional<FoundLandmark> small_landmark(const Moves& chosen, size_t rung, const CandidateSet& spared,
                                              const CandidateSet& cheap);
  // Works a landmark out from its grounds alone. Nothing if they do not hold.
  std::optional<FoundLandmark> from_grounds(const Landmark& grounds);
  // Then they hold.
  bool is_one_dead_end(const Landmark& grounds);

  // A move for each step, such that the moves do at least what the path does.
  Moves moves_of(const BarePath& path);

  Allowed allowing(const Moves& moves) const;

 private:
  Verdict judge_with_prices(const Moves& chosen);
  State state_with(const CandidateSet& marks);
  FoundLandmark landmark_of(const std::vector<State>& dead_ends, const Moves& spent);
  bool leaves_one_whole(const std::vector<State>& dead_ends, const State& state, const Moves& unused);

  Relaxation moves_;
  bool frees_basics_;
  MoveTable& table_;
  DeadEndGrower grower_;
  std::optional<PricedMoves> priced_;
  uint64_t sets_stuck_ = 0;
};

}  // namespace fewsteps::internal
