#include "kernel/board.h"

#include <algorithm>
#include <span>

namespace fewsteps::internal {

Board::Board(const State& root, const CandidateSet& last) : open_(root.open_candidates()), groups_(kDigits) {
  indices_.fill(-1);
  for (const CandidateSet& part : {open_ - last, open_ & last}) {
    part.for_each([&](Candidate candidate) {
      indices_[candidate.id] = static_cast<int16_t>(candidates_.size());
      candidates_.push_back(candidate);
    });
  }
  words_ = std::max(1, (size() + 63) / 64);

  for (int size = 1; size <= kDigits; size++) groups_[size - 1].size = size;
  for (const std::array<Candidate, 9>& variable : kVariableCandidates) {
    std::array<uint16_t, 9> members{};
    int size = 0;
    bool alive = false;
    for (const Candidate candidate : variable) {
      alive |= root.candidates.contains(candidate);
      if (index(candidate) >= 0) members[size++] = static_cast<uint16_t>(index(candidate));
    }
    broken_ |= !alive;
    if (size == 0) continue;
    std::vector<uint16_t>& group = groups_[size - 1].members;
    group.insert(group.end(), members.begin(), members.begin() + size);
  }

  variables_at_.resize(size());
  std::array<uint8_t, kCandidates> met{};
  for (const auto& [size, members] : groups_) {
    for (size_t at = 0; at < members.size(); at += size, variables_++) {
      for (const uint16_t member : std::span(members).subspan(at, size))
        variables_at_[member][met[member]++] = static_cast<uint16_t>(variables_);
    }
  }
}

Packed Board::pack(const CandidateSet& candidates) const {
  Packed packed{};
  // Most sets have few members, and one loop over them is quicker than one for each digit.
  std::array<uint64_t, 2 * kDigits> halves;
  unsigned used = 0;
#pragma GCC unroll 9
  for (Digit digit = 0; digit < kDigits; digit++) {
    const CellSet cells = candidates[digit] & open_[digit];
    used |= unsigned{(halves[digit] = cells.low()) != 0} << digit;
    used |= unsigned{(halves[kDigits + digit] = cells.high()) != 0} << (kDigits + digit);
  }
  while (used != 0) {
    const int half = std::countr_zero(used);
    const int is_high = half >= kDigits ? 1 : 0;
    set_bit(packed.data(),
            index(Candidate::of(half - kDigits * is_high, 64 * is_high + std::countr_zero(halves[half]))));
    used ^= unsigned{(halves[half] &= halves[half] - 1) == 0} << half;
  }
  return packed;
}

CandidateSet Board::unpack(const uint64_t* packed) const {
  CandidateSet candidates;
  for_each(packed, [&](int index) { candidates.insert(candidates_[index]); });
  return candidates;
}

}  // namespace fewsteps::internal
