#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "landmarks/hitting_set_solver.h"
#include "landmarks/landmark_store.h"
#include "search/search.h"

namespace fewsteps::internal {

// The paths that use all the chosen moves, and beyond those no forbidden one.
struct Branch {
  Moves chosen;
  Moves forbidden;
  double share = 1;       // An estimate of its part in the whole tree.
  bool is_begun = false;  // It is the rest of a node whose landmarks have been sought already.
};

// What a branch is explored for.
enum class Purpose {
  proof,
  every_path,  // No move is left out for being outdone by another.
  any_path,    // A set of moves whose real steps are slow to try is left unexplored.
};

// Branch and bound over the sets of moves that hit every landmark. A set that hits all those known, yet does not solve
// the puzzle, yields a new one on the spot. Not for sharing between threads.
class Brancher {
 public:
  // Its branches cover all that is not ruled out of the one explored.
  struct Outcome {
    std::optional<Moves> solving;  // Then the rest of the branch is left, and nothing is ruled out.
    std::optional<BarePath> path;  // By those moves.
    std::vector<Branch> unexplored;
    std::vector<Landmark> excluded;  // Full sets that hit every landmark, but whose real steps fail.
    size_t real_states = 0;
    size_t failed_sets = 0;
    size_t landmarks = 0;
    size_t climbs = 0;  // Those of them that needed a higher rung.
  };

  Brancher(Search& search, bool frees_basics, const Deadline& deadline, const Prices& prices, MoveTable& table,
           LandmarkStore& store, uint64_t seed);

  // Looks for moves that solve the puzzle and weigh at most `budget`, until it finds some or has spent about `effort`.
  Outcome explore(const Branch& branch, int budget, Effort effort, Purpose purpose);
  // For what is explored from now on. Paths from another position than the start are not offered to the search.
  void set_position(const State& position);
  void set_rung(size_t rung) { rung_ = std::min(rung, maker_.top_rung()); }
  int weight_of(const Moves& moves) const;
  LandmarkMaker& maker() { return maker_; }

 private:
  // What the known landmarks say of a node.
  enum class Finding { ruled_out, all_hit, has_options };

  bool has_prices() const { return !prices_.empty(); }
  int budget_left() const { return budget_ - weight_of(chosen_); }
  // With prices nothing is made of the number of moves, and all pruning is the solver's.
  int moves_left() const { return has_prices() ? INT32_MAX : budget_ - static_cast<int>(chosen_.size()); }
  bool must_stop() const { return outcome_.solving || deadline_.spent() >= stops_at_ || has_seen_deadline_; }
  bool is_too_late() { return has_seen_deadline_ = has_seen_deadline_ || deadline_.passed(); }
  int weight_of(MoveId move) const;
  // Grows whenever a branch is left with something other than landmarks against it.
  size_t loose_ends() const {
    return outcome_.unexplored.size() + outcome_.excluded.size() + (store_.is_whole() ? 0 : ++unstored_);
  }

  void visit(double share, bool is_root = false, bool is_begun = false);
  void branch_on(const Moves& options, double share, bool is_root);
  Finding consult_known_landmarks(Moves& options, bool is_begun);
  bool take_up_one_missed_by(const Moves& moves);
  bool known_landmarks_rule_out();
  Finding find_options(Moves& options);
  Finding seek_landmarks(Moves& options);
  Finding try_chosen(Moves& options, double share);
  void keep_those_that_hit_all(Moves& options) const;
  void sort_by_hits(Moves& options) const;
  bool is_outdone(MoveId move, MoveId by) const;
  void take_options(std::span<const MoveId> landmark, Moves& options);

  void choose(MoveId move);
  void price_moves();
  void learn(const FoundLandmark& landmark);
  void catch_up();
  void forbid(MoveId move);
  void allow_all_after(size_t forbidden);

  Search& search_;
  const Deadline& deadline_;
  const Prices& prices_;
  MoveTable& table_;
  LandmarkStore& store_;
  LandmarkMaker maker_;
  State position_ = search_.start();
  size_t rung_ = 0;
  LandmarkIndex index_;  // Of the landmarks that hold at the position.
  size_t landmarks_seen_ = 0;
  HittingSetSolver solver_;

  int budget_ = 0;
  Effort stops_at_ = 0;
  bool has_seen_deadline_ = false;
  Purpose purpose_ = Purpose::proof;
  Moves chosen_;
  Moves forbidden_;
  std::vector<uint8_t> allowed_;
  bool has_later_uses_ = false;
  std::vector<MoveId> later_use_;
  std::vector<int> extra_weights_;  // With prices: what it would take to choose each move at this node.
  size_t moves_seen_ = 0;
  std::deque<Moves> options_;   // A list for each depth, kept to spare allocations.
  std::vector<size_t> packed_;  // Disjoint landmarks of the node last looked at.
  std::vector<uint32_t> stamps_;
  uint32_t stamp_ = 0;
  mutable size_t unstored_ = 0;
  Outcome outcome_;
};

}  // namespace fewsteps::internal
