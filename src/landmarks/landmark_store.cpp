#include "landmarks/landmark_store.h"

#include <algorithm>

namespace fewsteps::internal {

LandmarkStore::LandmarkStore(const MoveTable& table, const State& start, const State& solution, size_t memory,
                             int threads)
    : table_(table), packing_(start, solution), memory_(memory), indices_(threads) {}

bool LandmarkStore::add(const FoundLandmark& landmark) {
  const Landmark& grounds = landmark.grounds;
  const size_t list_bytes = landmark.moves.size() * sizeof(MoveId);
  // Each thread has an index, which takes up to three times its size while it grows or is sorted. The grounds are
  // copied into a claim, and from there into a result.
  const size_t index_bytes = 3 * (list_bytes + sizeof(uint32_t) + table_.size() / 8);
  const size_t grounds_bytes = 3 * (sizeof(Landmark) + grounds.later_dead_ends.size() * sizeof(CandidateSet) +
                                    grounds.spent.size() * 2 * sizeof(ProofMove));
  const size_t bytes = list_bytes + 2 * sizeof(Moves) + grounds_bytes + indices_ * index_bytes;
  const Packed open = packing_.board().pack(grounds.dead_end);
  const Packed targets = packing_.board().pack(grounds.targets);
  const std::scoped_lock lock(mutex_);
  if (used_ + bytes + table_.size() * 3 * sizeof(Move) > memory_) return is_whole_ = false;
  used_ += bytes;
  if (!grounds.spent.empty()) other_grounds_[size_] = grounds;
  landmarks_.push_back(landmark.moves);
  is_new_.push_back(landmark.is_new);
  reasons_.push_back(grounds.reasons);
  frees_basics_ = grounds.frees_basics;
  for (const Packed& set : {open, targets})
    dead_ends_.insert(dead_ends_.end(), set.begin(), set.begin() + packing_.words());
  size_++;
  return true;
}

// A dead end serves every position that still holds it. What real steps cannot do is known only of the start.
void LandmarkStore::update(LandmarkIndex& index, size_t& seen, const State& position) const {
  if (seen == size_) return;
  const bool is_start = position == packing_.start();
  const Packed held = is_start ? Packed() : packing_.board().pack(position.candidates);
  const std::scoped_lock lock(mutex_);
  for (; seen < landmarks_.size(); seen++) {
    bool serves = is_start || !other_grounds_.contains(seen) || !other_grounds_.at(seen).by_real_steps;
    for (int word = 0; word < packing_.words() && !is_start; word++)
      serves = serves && (dead_ends_[2 * seen * packing_.words() + word] & ~held[word]) == 0;
    if (serves) index.add(landmarks_[seen]);
  }
}

Landmark LandmarkStore::grounds_of(size_t number) const {
  if (const auto other = other_grounds_.find(number); other != other_grounds_.end()) return other->second;
  const auto packed = [&](size_t part) {
    Packed set{};
    std::copy_n(dead_ends_.begin() + static_cast<ptrdiff_t>((2 * number + part) * packing_.words()), packing_.words(),
                set.begin());
    return set;
  };
  return {.dead_end = packing_.unpack(packed(0).data()).candidates,
          .reasons = reasons_[number],
          .frees_basics = frees_basics_,
          .targets = packing_.board().unpack(packed(1).data())};
}

std::vector<Landmark> LandmarkStore::grounds() const {
  const std::scoped_lock lock(mutex_);
  std::vector<Landmark> all;
  all.reserve(size_);
  for (size_t number = 0; number < size_; number++) all.push_back(grounds_of(number));
  for (const Landmark* landmark : waiting_.list()) all.push_back(*landmark);
  for (Landmark& landmark : all) landmark.targets = {};
  return all;
}

std::vector<Landmark> LandmarkStore::new_grounds(size_t first, size_t end) const {
  const std::scoped_lock lock(mutex_);
  std::vector<Landmark> all;
  for (size_t number = first; number < end; number++) {
    if (is_new_[number]) all.push_back(grounds_of(number));
  }
  return all;
}

void LandmarkStore::list_moves(Proof& proof) const {
  const std::scoped_lock lock(mutex_);
  std::vector<int> numbers(table_.size(), -1);
  for (size_t number = 0; number < std::min(landmarks_.size(), proof.landmarks.size()); number++) {
    for (const MoveId move : landmarks_[number]) {
      if (numbers[move] < 0) {
        numbers[move] = static_cast<int>(proof.moves.size());
        proof.moves.push_back(table_.key_of(move));
      }
      proof.landmarks[number].moves.push_back(numbers[move]);
    }
  }
}

}  // namespace fewsteps::internal
