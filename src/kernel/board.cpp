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
  (candidates & open_).for_each([&](Candidate candidate) { set_bit(packed.data(), index(candidate)); });
  return packed;
}

CandidateSet Board::unpack(const uint64_t* packed) const {
  CandidateSet candidates;
  for_each(packed, [&](int index) { candidates.insert(candidates_[index]); });
  return candidates;
}

}  // namespace fewsteps::internal
