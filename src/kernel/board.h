#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "grid/state.h"

namespace fewsteps::internal {

inline constexpr int kMostWords = (kCandidates + 63) / 64;

// A set of a board's candidates, a bit each, in its first Board::words() words. Long-lived copies keep only those.
using Packed = std::array<uint64_t, kMostWords>;

// Numbers the open candidates of one state, so that the states below it pack into a few words, and lists its
// unsolved variables in the form that the kernel sweeps.
class Board {
 public:
  // The variables that have `size` candidates each.
  struct Group {
    int size = 0;
    std::vector<uint16_t> members;
  };

  // The candidates of `last` get the highest numbers.
  explicit Board(const State& root, const CandidateSet& last = {});

  int size() const { return static_cast<int>(candidates_.size()); }
  int words() const { return words_; }
  Candidate candidate(int index) const { return candidates_[index]; }
  int index(Candidate candidate) const { return indices_[candidate.id]; }
  const std::vector<Group>& groups() const { return groups_; }
  // Its variables are numbered as the groups list them.
  int variables() const { return variables_; }
  int variable_words() const { return std::max(1, (variables_ + 63) / 64); }
  const std::array<uint16_t, 4>& variables_at(int index) const { return variables_at_[index]; }
  // The root has a variable with no candidate at all.
  bool broken() const { return broken_; }

  // Candidates that are not open in the root are left out.
  Packed pack(const CandidateSet& candidates) const;
  CandidateSet unpack(const uint64_t* packed) const;

  int count(const uint64_t* packed) const {
    int total = 0;
    for (int word = 0; word < words_; word++) total += std::popcount(packed[word]);
    return total;
  }

  template <class Visit>
  void for_each(const uint64_t* packed, Visit visit) const {
    for (int word = 0; word < words_; word++) {
      for (const int bit : BitsOf(packed[word])) visit(word * 64 + bit);
    }
  }

 private:
  CandidateSet open_;
  std::vector<Candidate> candidates_;
  std::array<int16_t, kCandidates> indices_{};
  std::vector<Group> groups_;
  std::vector<std::array<uint16_t, 4>> variables_at_;
  int variables_ = 0;
  int words_ = 0;
  bool broken_ = false;
};

inline bool has_bit(const uint64_t* words, int index) { return ((words[index >> 6] >> (index & 63)) & 1) != 0; }
inline void set_bit(uint64_t* words, int index) { words[index >> 6] |= uint64_t{1} << (index & 63); }
inline void clear_bit(uint64_t* words, int index) { words[index >> 6] &= ~(uint64_t{1} << (index & 63)); }

}  // namespace fewsteps::internal
