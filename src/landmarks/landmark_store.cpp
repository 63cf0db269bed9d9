#include "landmarks/landmark_store.h"

#include <algorithm>

namespace fewsteps {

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
  const std::scoped_lock lock(mutex_);
  if (used_ + bytes + table_.size() * 3 * sizeof(Move) > memory_) return is_whole_ = false;
  used_ += bytes;
  if (!grounds.spent.empty()) other_grounds_[size_] = grounds;
  landmarks_.push_back(landmark.moves);
  dead_ends_.insert(dead_ends_.end(), open.begin(), open.begin() + packing_.words());
  size_++;
  return true;
}

void LandmarkStore::update(LandmarkIndex& index) const {
  if (index.size() == size_) return;
  const std::scoped_lock lock(mutex_);
  while (index.size() < landmarks_.size()) index.add(landmarks_[index.size()]);
}

std::vector<Landmark> LandmarkStore::grounds(size_t first) const {
  const std::scoped_lock lock(mutex_);
  std::vector<Landmark> all;
  all.reserve(size_ - first);
  for (size_t number = first; number < size_; number++) {
    Packed open{};
    std::copy_n(dead_ends_.begin() + static_cast<ptrdiff_t>(number * packing_.words()), packing_.words(), open.begin());
    const auto other = other_grounds_.find(number);
    all.push_back(other != other_grounds_.end() ? other->second
                                                : Landmark{.dead_end = packing_.unpack(open.data()).candidates});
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

}  // namespace fewsteps
