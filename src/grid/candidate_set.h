#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include "grid/geometry.h"

namespace fewsteps::internal {

// Any set of candidates, as one bitboard a digit.
struct CandidateSet {
  std::array<CellSet, kDigits> boards{};

  static CandidateSet all();
  static CandidateSet of(const std::vector<Candidate>& candidates);
  static CandidateSet of(Candidate candidate) { return of(candidate.digit(), CellSet::of(candidate.cell())); }
  static CandidateSet of(Digit digit, CellSet cells) {
    CandidateSet set;
    set[digit] = cells;
    return set;
  }

  CellSet& operator[](Digit digit) { return boards[digit]; }
  CellSet operator[](Digit digit) const { return boards[digit]; }

  bool contains(Candidate candidate) const { return boards[candidate.digit()].contains(candidate.cell()); }
  void insert(Candidate candidate) { boards[candidate.digit()].insert(candidate.cell()); }
  void erase(Candidate candidate) { boards[candidate.digit()].erase(candidate.cell()); }

  CellSet cells() const {
    CellSet cells;
#pragma GCC unroll 9
    for (const CellSet board : boards) cells |= board;
    return cells;
  }
  bool empty() const { return cells().empty(); }
  bool any() const { return cells().any(); }
  bool within(const CandidateSet& other) const { return (*this - other).empty(); }
  bool meets(const CandidateSet& other) const { return (*this & other).any(); }
  int size() const {
    int total = 0;
#pragma GCC unroll 9
    for (const CellSet board : boards) total += board.size();
    return total;
  }
  DigitSet digits_at(Cell cell) const {
    const CellSet only = CellSet::of(cell);
    DigitSet digits = 0;
    for (Digit digit = 0; digit < kDigits; digit++) digits |= DigitSet{boards[digit].meets(only)} << digit;
    return digits;
  }

  // Digit by digit, without allocating.
  template <class Visit>
  void for_each(Visit visit) const {
    for (Digit digit = 0; digit < kDigits; digit++) {
      for (const Cell cell : boards[digit]) visit(Candidate::of(digit, cell));
    }
  }
  // By row, column and digit.
  std::vector<Candidate> list() const;
  size_t hash() const;

  CandidateSet& operator&=(const CandidateSet& other) {
#pragma GCC unroll 9
    for (Digit digit = 0; digit < kDigits; digit++) boards[digit] &= other[digit];
    return *this;
  }
  CandidateSet& operator|=(const CandidateSet& other) {
#pragma GCC unroll 9
    for (Digit digit = 0; digit < kDigits; digit++) boards[digit] |= other[digit];
    return *this;
  }
  CandidateSet& operator-=(const CandidateSet& other) {
#pragma GCC unroll 9
    for (Digit digit = 0; digit < kDigits; digit++) boards[digit] -= other[digit];
    return *this;
  }
  CandidateSet operator&(const CandidateSet& other) const { return CandidateSet(*this) &= other; }
  CandidateSet operator|(const CandidateSet& other) const { return CandidateSet(*this) |= other; }
  CandidateSet operator-(const CandidateSet& other) const { return CandidateSet(*this) -= other; }
  bool operator==(const CandidateSet&) const = default;
  bool operator<(const CandidateSet& other) const { return boards < other.boards; }
};

struct CandidateSetHash {
  size_t operator()(const CandidateSet& set) const { return set.hash(); }
};

}  // namespace fewsteps::internal
