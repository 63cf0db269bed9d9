#pragma once

#include <atomic>
#include <deque>
#include <map>
#include <mutex>

#include "kernel/packing.h"
#include "landmarks/landmark_index.h"
#include "landmarks/landmark_maker.h"
#include "landmarks/waiting_landmarks.h"

namespace fewsteps::internal {

// The landmarks that all threads have found so far.
class LandmarkStore {
 public:
  LandmarkStore(const MoveTable& table, const State& start, const State& solution, size_t memory, int threads);

  // False if there is no room for it. The search can do without, but its certificate cannot.
  bool add(const FoundLandmark& landmark);
  // Gives a thread's own index those from number `seen` on that hold for paths from this position.
  void update(LandmarkIndex& index, size_t& seen, const State& position) const;
  size_t size() const { return size_; }
  bool is_whole() const { return is_whole_; }

  WaitingLandmarks& waiting() { return waiting_; }
  const WaitingLandmarks& waiting() const { return waiting_; }

  // Of all, also of those that wait.
  std::vector<Landmark> grounds() const;
  // With their targets, of the new ones among those numbered from `first` to before `end`.
  std::vector<Landmark> new_grounds(size_t first, size_t end) const;
  // Writes the moves of the proof's first landmarks, which must be the first ones here.
  void list_moves(Proof& proof) const;

 private:
  Landmark grounds_of(size_t number) const;

  const MoveTable& table_;
  Packing packing_;
  size_t memory_;
  size_t indices_;
  size_t used_ = 0;
  mutable std::mutex mutex_;
  std::deque<Moves> landmarks_;
  std::deque<uint64_t> dead_ends_;  // Packed, each followed by its targets.
  std::vector<bool> is_new_;
  std::vector<Reasons> reasons_;
  bool frees_basics_ = false;  // As they all do.
  WaitingLandmarks waiting_;
  std::map<size_t, Landmark> other_grounds_;  // Where one dead end is not all.
  std::atomic<size_t> size_ = 0;
  std::atomic<bool> is_whole_ = true;
};

}  // namespace fewsteps::internal
