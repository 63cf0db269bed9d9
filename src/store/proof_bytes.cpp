#include "store/proof_bytes.h"

#include <algorithm>
#include <bit>

#include "base/random.h"

namespace fewsteps::internal::store {
namespace {

// Writes each value that it is shown, or reads it in, so that one function states a layout for both directions.
// Bits go into bytes from the lowest up, so that a file means the same on every machine.
class Bits {
 public:
  Bits() = default;
  explicit Bits(std::string_view bytes) : bytes_(bytes), is_reading_(true) {}

  std::string take() { return std::move(bytes_); }
  bool has_ended() const { return is_reading_ && at_ == bytes_.size() * 8; }

  // These two return the value that was written or read.
  bool bit(bool value) {
    if (has_ended()) throw BadBits();
    if (at_ / 8 == bytes_.size()) bytes_ += '\0';
    char& byte = bytes_[at_ / 8];
    if (!is_reading_) byte = static_cast<char>(byte | int{value} << at_ % 8);
    return (byte >> at_++ % 8 & 1) != 0;
  }
  uint64_t bits(uint64_t value, int count) {
    uint64_t coded = 0;
    for (int at = 0; at < count; at++) coded |= uint64_t{bit((value >> at & 1) != 0)} << at;
    return coded;
  }

  // Elias's gamma code of value + 1: small numbers are short.
  template <std::integral Number>
  void number(Number& value, size_t limit = SIZE_MAX) {
    constexpr int kWidest = 30;
    const uint64_t code = static_cast<uint64_t>(value) + 1;
    int width = 0;
    while (!bit(code >> width == 1)) {
      if (++width > kWidest) throw BadBits();
    }
    const uint64_t coded = (uint64_t{1} << width | bits(code, width)) - 1;
    if (coded >= limit) throw BadBits();
    value = static_cast<Number>(coded);
  }
  void real(double& value) { value = std::bit_cast<double>(bits(std::bit_cast<uint64_t>(value), 64)); }
  void subset(CandidateSet& set, const std::vector<Candidate>& among) {
    for (const Candidate candidate : among) {
      if (bit(set.contains(candidate))) set.insert(candidate);
    }
  }
  // Of things that take at least a bit each.
  void list(auto& items, auto code_item) {
    size_t size = items.size();
    number(size, is_reading_ ? bytes_.size() * 8 - at_ + 1 : SIZE_MAX);
    for (size_t at = 0; at < size; at++) {
      if (is_reading_) items.push_back({});
      code_item(items[at]);
    }
  }

 private:
  std::string bytes_;
  bool is_reading_ = false;
  size_t at_ = 0;
};

void code_moves(Bits& bits, std::vector<ProofMove>& moves) {
  bits.list(moves, [&](ProofMove& move) {
    bits.list(move.eliminations, [&](Candidate& candidate) { bits.number(candidate.id, size_t{kCells} * kDigits); });
    bits.list(move.family, [&](char& letter) { letter = static_cast<char>(bits.bits(letter, 8)); });
    bits.number(move.number);
    bits.number(move.use);
  });
}

void code_proof(Bits& bits, SavedProof& proof) {
  bits.number(proof.pace.length);
  for (double* figure : {&proof.pace.ruled_out, &proof.pace.seconds, &proof.pace.timed_share}) bits.real(*figure);
  for (OpenBranches* branches : {&proof.own, &proof.others}) {
    code_moves(bits, branches->moves);
    const auto code_move = [&](int& move) { bits.number(move, branches->moves.size()); };
    bits.list(branches->list, [&](OpenBranch& branch) {
      bits.list(branch.chosen, code_move);
      bits.list(branch.forbidden, code_move);
      bits.real(branch.share);
    });
  }
}

// `in_some` and `in_all` are the candidates of any dead end, and of every one.
void code_landmarks(Bits& bits, std::vector<Landmark>& landmarks, CandidateSet in_some, CandidateSet in_all) {
  bits.subset(in_some, CandidateSet::all().list());
  bits.subset(in_all, in_some.list());
  const std::vector<Candidate> varying = (in_some - in_all).list();
  const auto code_dead_end = [&](CandidateSet& dead_end) {
    if (!bits.bit(dead_end.any())) return;
    dead_end |= in_all;
    bits.subset(dead_end, varying);
  };
  bits.list(landmarks, [&](Landmark& landmark) {
    landmark.by_real_steps = bits.bit(landmark.by_real_steps);
    code_dead_end(landmark.dead_end);
    bits.list(landmark.later_dead_ends, code_dead_end);
    code_moves(bits, landmark.spent);
  });
  // Parts that later releases added. Last bits that are 0 may be missing.
  const auto if_any = [&](auto has_part, auto code_part) {
    if (!bits.has_ended() && bits.bit(std::ranges::any_of(landmarks, has_part)))
      std::ranges::for_each(landmarks, code_part);
  };
  if_any([](const Landmark& one) { return one.targets.any(); },
         [&](Landmark& one) { bits.subset(one.targets, one.dead_end.list()); });
  if_any([](const Landmark& one) { return one.reasons != Reasons::real; },
         [&](Landmark& one) {
           auto rung = static_cast<int>(one.reasons);
           bits.number(rung, kReasonsNames.size());
           one.reasons = static_cast<Reasons>(rung);
         });
  if_any([](const Landmark& one) { return one.frees_basics; },
         [&](Landmark& one) { one.frees_basics = bits.bit(one.frees_basics); });
}

}  // namespace

std::string pack_landmarks(std::vector<Landmark> landmarks) {
  CandidateSet in_some;
  CandidateSet in_all = CandidateSet::all();
  const auto note = [&](const CandidateSet& dead_end) {
    in_some |= dead_end;
    if (dead_end.any()) in_all &= dead_end;
  };
  for (const Landmark& landmark : landmarks) {
    note(landmark.dead_end);
    std::ranges::for_each(landmark.later_dead_ends, note);
  }
  Bits bits;
  code_landmarks(bits, landmarks, in_some, in_all);
  return bits.take();
}

std::vector<Landmark> unpack_landmarks(std::string_view bytes) {
  Bits bits(bytes);
  std::vector<Landmark> landmarks;
  code_landmarks(bits, landmarks, {}, {});
  return landmarks;
}

std::string pack_branches(SavedProof proof) {
  Bits bits;
  code_proof(bits, proof);
  return bits.take();
}

SavedProof unpack_branches(std::string_view bytes) {
  Bits bits(bytes);
  SavedProof proof{.own = {}};
  code_proof(bits, proof);
  return proof;
}

int64_t seal_of(std::string_view subject, std::string_view bytes) {
  uint64_t seal = mix_bits(subject.size() + 1) + bytes.size();
  for (const std::string_view text : {subject, bytes}) {
    for (const char byte : text) seal = mix_bits(seal ^ static_cast<unsigned char>(byte));
  }
  return std::bit_cast<int64_t>(seal);
}

}  // namespace fewsteps::internal::store
