#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/deadline.h"
#include "landmarks/move_table.h"
#include "techniques/moves/bit_rows.h"

namespace fewsteps::internal {

// Shows that a few moves cannot hit some given landmarks. First it makes the problem small: of thousands of moves,
// nearly all are outdone by others. What is left fits in a few words a row. Not for sharing between threads.
class HittingSetSolver {
 public:
  // Starts a new problem, on moves that are numbered below `moves`.
  void reset(size_t moves);
  // Only those of its moves count whose `allowed` is 1, not 0. After some thousands, further landmarks are ignored.
  void add(std::span<const MoveId> landmark, std::span<const uint8_t> allowed);
  // True only if no moves that weigh at most `budget` hit them all. Without weights, each move weighs 1. Takes its work
  // off `effort`, and gives up when that is spent.
  bool rules_out(int budget, Effort& effort, std::span<const int> weights = {});
  // After that was false: moves that hit them all. Empty if it gave up, or had no landmark.
  const Moves& hitting_set() const { return hitting_set_; }

 private:
  using Number = uint16_t;  // Of a landmark, within one problem.

  // A move that is still of use. The landmarks that it hits are `count` numbers from `first` in `hits_`.
  struct Column {
    uint32_t first = 0;
    uint32_t count = 0;
    MoveId move = 0;
    int weight = 1;
  };

  struct Bound {
    int weight = 0;     // That every hitting set has at least.
    int tightest = -1;  // The missed landmark with the fewest open columns, if any is missed.
  };

  std::span<const Number> hits_of(const Column& column) const { return {hits_.data() + column.first, column.count}; }
  int column_words() const { return static_cast<int>(columns_.size() + 63) / 64; }

  void list_columns(std::span<const int> weights);
  void drop_outdone_moves();
  void drop_implied_landmarks();
  void fill_rows(int most_moves);
  // With `kWords` of 0 the width of a row of columns is not a constant.
  template <int kWords>
  bool cannot_hit(int left, int budget);
  template <int kWords>
  bool no_one_hits();
  template <int kWords>
  Bound pack(int left, int budget);
  int charge(const uint64_t* own, const uint64_t* open, uint64_t* taken);
  void close_dearer_than(int left, int budget, std::span<const int> weights);
  bool is_outdone(int left, size_t option);

  Moves entries_;                 // Those of each landmark, and room for more.
  std::vector<uint32_t> ends_;    // Of the first so many landmarks there.
  std::vector<uint32_t> counts_;  // By move.
  int landmarks_ = 0;
  bool has_weights_ = false;
  std::vector<Column> columns_;
  std::vector<Number> hits_;
  BitRows members_;  // By landmark: its columns.
  BitRows hit_by_;   // By column: its landmarks.
  // By the number of moves left: the landmarks that are missed, the columns that may be chosen, and those to try.
  BitRows missed_;
  BitRows open_;
  std::vector<std::vector<std::pair<int, int>>> options_;
  int64_t work_left_ = 0;
  Moves hitting_set_;

  // Scratch, kept to spare allocations.
  std::vector<int> numbers_;
  std::vector<int> weights_;    // By column.
  std::vector<int> uncharged_;  // Likewise.
  std::vector<Column> sorted_;
  std::vector<std::pair<int, int>> by_size_;
};

}  // namespace fewsteps::internal
