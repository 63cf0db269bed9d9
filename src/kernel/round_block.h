#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "kernel/board.h"

namespace fewsteps::internal {

// Up to 256 states of a board, for a search that places singles one at a time. The kernel lists the singles of each,
// and tells how many *rounds* empty a variable: a round places all the singles that there are, at once. So no fewer
// singles than that reach a contradiction. Its width is the same for every instruction set, so that counted effort is
// too.
class RoundBlock {
 public:
  static constexpr int kLanes = 256;
  // Off a power of two, so that the words of one lane do not compete for one cache set.
  static constexpr size_t kStride = kLanes + 8;
  static constexpr int kMostRounds = 63;

  // The board must outlive the block.
  explicit RoundBlock(const Board& board)
      : board_(&board), rows_((2 * board.words() + 2 * board.variable_words() + 1) * kStride) {}

  const Board& board() const { return *board_; }

  // The words of a lane lie kStride apart. Its candidates include the digits of solved cells.
  uint64_t* alive(int lane) { return &rows_[lane]; }
  // The variables whose singles count.
  uint64_t* open(int lane) { return alive(lane) + board_->words() * kStride; }
  // For a chain: those of them that count in the first round. Each round adds the variables that have, or had, a rival
  // of one of its singles.
  uint64_t* near(int lane) { return open(lane) + board_->variable_words() * kStride; }

  // Follows the first `lanes` for so many rounds. Blocks may share the scratch.
  void follow(int lanes, int rounds, bool is_chain, std::vector<uint64_t>& scratch);

  // After that: the singles of the first round.
  uint64_t* singles(int lane) { return near(lane) + board_->variable_words() * kStride; }
  // The fewest rounds that empty a variable, or more than were followed.
  int rounds_to_empty(int lane) { return std::countr_zero(*emptied(lane)); }
  // Bit r is set if r rounds do.
  uint64_t* emptied(int lane) { return singles(lane) + board_->words() * kStride; }

 private:
  const Board* board_;
  std::vector<uint64_t> rows_;
};

}  // namespace fewsteps::internal
