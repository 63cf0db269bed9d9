#include "grid/state.h"

#include <algorithm>

namespace fewsteps::internal {
namespace {

// A bitboard is cut into two words of whole bands, 27 bits each, so that all houses of a kind are counted at once.
constexpr int kBand = 27;
constexpr uint64_t kRow = 0x1FF;
constexpr uint64_t kRowStartsOfBand = 1 | 1 << 9 | 1 << 18;

struct Tally {
  uint64_t once = 0;
  uint64_t twice = 0;
};

constexpr Tally add_tallies(Tally a, Tally b, Tally c) {
  return {a.once | b.once | c.once, a.twice | b.twice | c.twice | (a.once & b.once) | ((a.once | b.once) & c.once)};
}

constexpr Tally shifted(Tally tally, int bits) { return {tally.once >> bits, tally.twice >> bits}; }

struct BandScan {
  Tally columns;        // In each band's first row.
  uint64_t lone = 0;    // The rows and boxes that have one place.
  uint64_t absent = 0;  // Not zero if a row or box has none.
};

// `band_starts` has the first bit of each band that `cells` holds.
constexpr BandScan scan_bands(uint64_t cells, uint64_t band_starts) {
  const uint64_t row_starts = band_starts * kRowStartsOfBand;
  const uint64_t row_ends = row_starts << 8;
  const uint64_t below_ends = row_ends - row_starts;
  const uint64_t but_first = cells & (cells - row_starts);
  const uint64_t lone_rows = ~(((but_first & below_ends) + below_ends) | but_first) & row_ends;

  const Tally columns = add_tallies({cells}, {cells >> 9}, {cells >> 18});
  const Tally boxes = add_tallies(columns, shifted(columns, 1), shifted(columns, 2));
  const uint64_t box_starts = band_starts * 0b1001001;
  return {.columns = columns,
          .lone = (lone_rows >> 8) * kRow | (~boxes.twice & box_starts) * (0b111 * kRowStartsOfBand),
          .absent = ((cells - row_starts) & ~cells & row_ends) | (~boxes.once & box_starts)};
}

// The cells that are a digit's only place in some house. False if a house has no place.
[[gnu::always_inline]] inline bool find_lone_places(CellSet board, CellSet& lone) {
  constexpr uint64_t kTwoBandStarts = 1 | uint64_t{1} << kBand;
  constexpr int kSplit = 2 * kBand;
  const BandScan upper = scan_bands(board.low() & ((uint64_t{1} << kSplit) - 1), kTwoBandStarts);
  const BandScan lower = scan_bands(board.low() >> kSplit | board.high() << (64 - kSplit), 1);
  const Tally columns = add_tallies(upper.columns, shifted(upper.columns, kBand), lower.columns);
  const uint64_t lone_columns = (~columns.twice & kRow) * kRowStartsOfBand;
  const uint64_t upper_lone = upper.lone | lone_columns * kTwoBandStarts;
  const uint64_t lower_lone = lower.lone | lone_columns;
  lone = board & CellSet::from_halves(upper_lone | lower_lone << kSplit, lower_lone >> (64 - kSplit));
  return (upper.absent | lower.absent | (~columns.once & kRow)) == 0;
}

enum class Outcome { nothing, placed, contradiction };

Outcome place_naked_singles(State& state) {
  CellSet once;
  CellSet twice;
#pragma GCC unroll 9
  for (const CellSet board : state.candidates.boards) {
    twice |= once & board;
    once |= board;
  }
  if (once != CellSet::all()) return Outcome::contradiction;
  const CellSet singles = state.open - twice;
  if (singles.empty()) return Outcome::nothing;
  // Two singles that see each other empty a cell, which the next round notices.
  // Which digits have one is hard to predict, so no branch asks that.
  DigitSet digits = 0;
#pragma GCC unroll 9
  for (Digit digit = 0; digit < kDigits; digit++) digits |= DigitSet{state.candidates[digit].meets(singles)} << digit;
  for (const Digit digit : BitsOf(digits)) {
    CellSet& board = state.candidates[digit];
    CellSet own = board & singles;
    do {
      board -= kPeers[own.first()];
      ++own;
    } while (own.any());
  }
  state.open -= singles;
  return Outcome::placed;
}

// Turns hidden singles into naked ones. `scanned` holds each digit's board as of the last look at it.
Outcome expose_hidden_singles(State& state, CandidateSet& scanned) {
  unsigned changed = 0;
#pragma GCC unroll 9
  for (Digit digit = 0; digit < kDigits; digit++)
    changed |= unsigned{scanned[digit] != state.candidates[digit]} << digit;
  CandidateSet hidden;
  CellSet cells;
  for (const Digit digit : BitsOf(changed)) {
    scanned[digit] = state.candidates[digit];
    if (!find_lone_places(scanned[digit], hidden[digit])) return Outcome::contradiction;
    // If two digits need one cell, the second loses it and its next look fails.
    hidden[digit] &= state.open - cells;
    cells |= hidden[digit];
  }
  if (cells.empty()) return Outcome::nothing;
#pragma GCC unroll 9
  for (Digit digit = 0; digit < kDigits; digit++) state.candidates[digit] -= cells - hidden[digit];
  return Outcome::placed;
}

bool apply_singles_since(State& state, CandidateSet scanned) {
  while (true) {
    Outcome outcome = place_naked_singles(state);
    if (outcome == Outcome::nothing) outcome = expose_hidden_singles(state, scanned);
    if (outcome != Outcome::placed) return outcome == Outcome::nothing;
  }
}

template <int kSize>
CandidateSet candidates_in_variables_of(const State& state) {
  std::array<CellSet, kSize + 2> with_at_least{CellSet::all()};
  for (const CellSet board : state.candidates.boards) {
    for (int count = kSize + 1; count > 0; count--) with_at_least[count] |= with_at_least[count - 1] & board;
  }
  CandidateSet found;
  for (Digit digit = 0; digit < kDigits; digit++) {
    const CellSet places = state.places(digit);
    CellSet cells = with_at_least[kSize] - with_at_least[kSize + 1];
    for (const CellSet house : kHouseCells) {
      const uint64_t fits = -uint64_t{(places & house).size() == kSize};
      cells |= house & CellSet::from_halves(fits, fits);
    }
    found[digit] = places & cells;
  }
  return found;
}

}  // namespace

bool apply_singles(State& state) { return apply_singles_since(state, CandidateSet::all()); }

bool remove_and_apply_singles(State& state, const CandidateSet& eliminations) {
  const CandidateSet before = state.candidates;
  state.candidates -= eliminations;
  return apply_singles_since(state, before);
}

CandidateSet paired_candidates(const State& state) { return candidates_in_variables_of<2>(state); }
CandidateSet single_candidates(const State& state) { return candidates_in_variables_of<1>(state); }

bool has_empty_variable(const State& state) {
  CellSet lone;
  return state.candidates.cells() != CellSet::all() ||
         !std::ranges::all_of(state.candidates.boards, [&](CellSet board) { return find_lone_places(board, lone); });
}

}  // namespace fewsteps::internal
