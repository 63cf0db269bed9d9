#include "landmarks/hitting_set_solver.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "path/claim.h"

namespace fewsteps::internal {
namespace {

constexpr int kMostLandmarks = 8192;
constexpr int kDropped = -1;
constexpr int kLeftWorthComparing = 3;
constexpr int kMovesWorthReducing = 4;

}  // namespace

void HittingSetSolver::reset(size_t moves) {
  ends_.assign(1, 0);
  counts_.assign(moves, 0);
  landmarks_ = 0;
}

void HittingSetSolver::add(std::span<const MoveId> landmark, std::span<const uint8_t> allowed) {
  if (landmarks_ == kMostLandmarks) return;
  if (entries_.size() < ends_.back() + landmark.size()) entries_.resize(2 * (ends_.back() + landmark.size()));
  MoveId* end = entries_.data() + ends_.back();
  uint32_t* counts = counts_.data();
  for (const MoveId move : landmark) {
    *end = move;
    end += allowed[move];
    counts[move] += allowed[move];
  }
  ends_.push_back(static_cast<uint32_t>(end - entries_.data()));
  landmarks_++;
}

// Neither reduction changes the weight of the lightest hitting set. A word or number looked at is a unit of effort.
bool HittingSetSolver::rules_out(int budget, Effort& effort, std::span<const int> weights) {
  hitting_set_.clear();
  has_weights_ = !weights.empty();
  if (landmarks_ == 0 || (budget == 0 && !has_weights_)) return landmarks_ > 0;
  work_left_ = effort - 4 * Effort{ends_.back()};
  list_columns(weights);
  drop_outdone_moves();
  if (budget >= kMovesWorthReducing) {
    drop_implied_landmarks();
    drop_outdone_moves();
  }
  // Each move of the search hits another landmark.
  const int lightest = columns_.empty() ? 1 : columns_.front().weight;
  const int most_moves =
      std::clamp(lightest > 0 ? budget / lightest : landmarks_, 1, has_weights_ ? landmarks_ : budget);
  fill_rows(most_moves);
  const int words = column_words();
  const bool is_out = words == 1   ? cannot_hit<1>(most_moves, budget)
                      : words == 2 ? cannot_hit<2>(most_moves, budget)
                      : words == 3 ? cannot_hit<3>(most_moves, budget)
                      : words == 4 ? cannot_hit<4>(most_moves, budget)
                                   : cannot_hit<0>(most_moves, budget);
  if (work_left_ < 0) hitting_set_.clear();
  effort = work_left_;
  return is_out;
}

void HittingSetSolver::list_columns(std::span<const int> weights) {
  columns_.clear();
  hits_.resize(entries_.size());
  uint32_t first = 0;
  for (uint32_t& count : counts_) {
    const auto move = static_cast<MoveId>(&count - counts_.data());
    if (count > 0) columns_.push_back({first, count, move, has_weights_ ? weights[move] : 1});
    first += std::exchange(count, first);
  }
  for (int landmark = 0; landmark < landmarks_; landmark++) {
    for (const MoveId move : std::span(entries_.data() + ends_[landmark], entries_.data() + ends_[landmark + 1]))
      hits_[counts_[move]++] = static_cast<Number>(landmark);
  }
}

// The lightest come first, and of those the ones that hit most. So a move can be outdone only by one that is kept
// already. Fills `members_`.
void HittingSetSolver::drop_outdone_moves() {
  numbers_.assign(landmarks_ + 2, 0);
  for (const Column& column : columns_) numbers_[landmarks_ - column.count + 1]++;
  std::partial_sum(numbers_.begin(), numbers_.end(), numbers_.begin());
  sorted_.resize(columns_.size());
  for (const Column& column : columns_) sorted_[numbers_[landmarks_ - column.count]++] = column;
  if (has_weights_) std::ranges::stable_sort(sorted_, {}, &Column::weight);

  members_.reset(landmarks_, static_cast<int>(sorted_.size()));
  columns_.clear();
  for (const Column& column : sorted_) {
    const std::span<const Number> hits = hits_of(column);
    uint64_t rivals = hits.empty() ? 1 : 0;
    for (int word = 0; word < column_words() && rivals == 0; word++) {
      rivals = ~uint64_t{0};
      for (size_t at = 0; at < hits.size() && rivals != 0; at++) rivals &= members_[hits[at]][word];
      work_left_ -= 4;
    }
    work_left_ -= column.count;
    if (rivals != 0) continue;
    for (const Number landmark : hits) members_.insert(landmark, static_cast<int>(columns_.size()));
    columns_.push_back(column);
  }
}

// Whatever hits a landmark hits every one that holds it. Numbers the rest anew, smallest first, since those are the
// best to pack.
void HittingSetSolver::drop_implied_landmarks() {
  by_size_.clear();
  for (int landmark = 0; landmark < landmarks_; landmark++) {
    int size = 0;
    for (int word = 0; word < column_words(); word++) size += std::popcount(members_[landmark][word]);
    by_size_.emplace_back(size, landmark);
  }
  std::ranges::sort(by_size_);
  numbers_.assign(landmarks_, 0);
  int kept = 0;
  for (const auto& [size, small] : by_size_) {
    if (numbers_[small] == kDropped) continue;
    numbers_[small] = kept++;
    if (size == 0) continue;
    const uint64_t* own = members_[small];
    int last = column_words() - 1;
    while (own[last] == 0) last--;
    const Column& rarest = columns_[last * 64 + std::bit_width(own[last]) - 1];
    for (const Number large : hits_of(rarest)) {
      uint64_t outside = 0;
      for (int word = 0; word <= last; word++) outside |= own[word] & ~members_[large][word];
      if (outside == 0 && large != small) numbers_[large] = kDropped;
    }
    work_left_ -= int64_t{rarest.count} * (last + 1);
  }
  for (Column& column : columns_) {
    uint32_t end = column.first;
    for (const Number landmark : hits_of(column)) {
      hits_[end] = static_cast<Number>(numbers_[landmark]);
      end += numbers_[landmark] == kDropped ? 0 : 1;
    }
    work_left_ -= column.count;
    column.count = end - column.first;
  }
  landmarks_ = kept;
}

void HittingSetSolver::fill_rows(int most_moves) {
  const int columns = static_cast<int>(columns_.size());
  hit_by_.reset(columns, landmarks_);
  weights_.clear();
  for (int column = 0; column < columns; column++) {
    weights_.push_back(columns_[column].weight);
    for (const Number landmark : hits_of(columns_[column])) hit_by_.insert(column, landmark);
  }
  missed_.reset(most_moves + 1, landmarks_);
  for (int landmark = 0; landmark < landmarks_; landmark++) missed_.insert(most_moves, landmark);
  open_.reset(most_moves + 1, columns);
  std::fill_n(open_[most_moves], open_.width(), ~uint64_t{0});
  options_.resize(std::max<size_t>(options_.size(), most_moves + 1));
}

// The last move has to be in every landmark that is still missed. Most of the tree ends here, after a few of them.
template <int kWords>
bool HittingSetSolver::no_one_hits() {
  const int words = kWords != 0 ? kWords : column_words();
  uint64_t* common = open_[1];
  for (int at = 0; at < missed_.width(); at++) {
    for (const int bit : BitsOf(missed_[1][at])) {
      const uint64_t* own = members_[at * 64 + bit];
      uint64_t any = 0;
      for (int word = 0; word < words; word++) any |= common[word] &= own[word];
      work_left_ -= words + 2;
      if (any == 0) return true;
    }
  }
  for (int word = 0; word < words && hitting_set_.empty(); word++) {
    const size_t column = size_t{64} * word + std::countr_zero(common[word]);
    if (common[word] != 0 && column < columns_.size()) hitting_set_.push_back(columns_[column].move);
  }
  return false;
}

// Takes the least that is left of any of these open columns off them all, as LM-cut does. Those with nothing left are
// taken.
int HittingSetSolver::charge(const uint64_t* own, const uint64_t* open, uint64_t* taken) {
  const auto for_each_column = [&](auto visit) {
    for (int word = 0; word < column_words(); word++) {
      for (const int bit : BitsOf(own[word] & open[word])) visit(word * 64 + bit);
    }
  };
  int least = kNoPath;
  for_each_column([&](int column) { least = std::min(least, uncharged_[column]); });
  for_each_column([&](int column) {
    if ((uncharged_[column] -= least) == 0) taken[column / 64] |= uint64_t{1} << column % 64;
    work_left_ -= 2;
  });
  return least;
}

void HittingSetSolver::close_dearer_than(int left, int budget, std::span<const int> weights) {
  for (int column = 0; column < std::ssize(weights); column++) {
    if (weights[column] > budget) open_.erase(left, column);
  }
  work_left_ -= std::ssize(weights);
}

// Invariant: the weight is the sum of what some missed landmarks were charged, and no column was charged more than its
// own. So a hitting set weighs that, and what is left of each of its columns. `taken` has those with nothing left.
// Without weights, that is a packing of landmarks no two of which share an open column.
template <int kWords>
HittingSetSolver::Bound HittingSetSolver::pack(int left, int budget) {
  const int words = kWords != 0 ? kWords : column_words();
  uint64_t* open = open_[left];
  uint64_t* taken = open_[0];
  std::fill_n(taken, words, 0);
  if (has_weights_) uncharged_ = weights_;
  Bound packed;
  int fewest = INT32_MAX;
  int64_t scanned = 0;
  for (int at = 0; at < missed_.width() && packed.weight <= budget; at++) {
    for (const int bit : BitsOf(missed_[left][at])) {
      const uint64_t* own = members_[at * 64 + bit];
      int size = 0;
      uint64_t shared = 0;
      for (int word = 0; word < words; word++) {
        size += std::popcount(own[word] & open[word]);
        shared |= own[word] & taken[word];
      }
      scanned++;
      packed.tightest = size < fewest ? at * 64 + bit : packed.tightest;
      fewest = std::min(size, fewest);
      if (shared != 0) continue;
      packed.weight += has_weights_ ? charge(own, open, taken) : 1;
      if (packed.weight > budget) break;
      for (int word = 0; word < words && !has_weights_; word++) taken[word] |= own[word] & open[word];
    }
  }
  work_left_ -= scanned * (words + 2);
  if (has_weights_) {
    close_dearer_than(left, budget - packed.weight, uncharged_);
  } else if (packed.weight == budget) {
    std::copy_n(taken, words, open);
  }
  return packed;
}

// Whether one that was tried before it, and weighs no more, hits every missed landmark that it hits.
bool HittingSetSolver::is_outdone(int left, size_t option) {
  const uint64_t* missed = missed_[left];
  const int column = options_[left][option].second;
  const uint64_t* own = hit_by_[column];
  work_left_ -= 2 * static_cast<int64_t>(option);
  return std::ranges::any_of(std::span(options_[left]).first(option), [&](const std::pair<int, int>& earlier) {
    if (weights_[earlier.second] > weights_[column]) return false;
    const uint64_t* other = hit_by_[earlier.second];
    for (int at = 0; at < missed_.width(); at++) {
      if ((own[at] & missed[at] & ~other[at]) != 0) return false;
    }
    return true;
  });
}

// A hitting set has a column of the tightest landmark. Once a column's branch is done, no later one needs that column.
template <int kWords>
bool HittingSetSolver::cannot_hit(int left, int budget) {
  if (has_weights_) close_dearer_than(left, budget, weights_);
  if (left == 1) return no_one_hits<kWords>();
  if (work_left_ < 0) return false;
  const Bound packed = pack<kWords>(left, budget);
  if (packed.tightest < 0 || packed.weight > budget) return packed.tightest >= 0;

  const int words = kWords != 0 ? kWords : column_words();
  const uint64_t* missed = missed_[left];
  const bool compares = left >= kLeftWorthComparing;
  std::vector<std::pair<int, int>>& options = options_[left];
  options.clear();
  for (int word = 0; word < words; word++) {
    for (const int bit : BitsOf(members_[packed.tightest][word] & open_[left][word])) {
      int hits = 0;
      const uint64_t* own = hit_by_[word * 64 + bit];
      for (int at = 0; compares && at < missed_.width(); at++) hits += std::popcount(missed[at] & own[at]);
      if (has_weights_)
        hits = static_cast<int>(std::min<int64_t>(int64_t{hits} * budget / (1 + weights_[word * 64 + bit]), INT32_MAX));
      options.emplace_back(-hits, word * 64 + bit);
    }
  }
  if (compares) std::ranges::sort(options);
  for (size_t option = 0; option < options.size(); option++) {
    open_.erase(left, options[option].second);
    work_left_ -= missed_.width();
    if (compares && is_outdone(left, option)) continue;
    const uint64_t* own = hit_by_[options[option].second];
    std::copy_n(open_[left], words, open_[left - 1]);
    for (int at = 0; at < missed_.width(); at++) missed_[left - 1][at] = missed[at] & ~own[at];
    if (cannot_hit<kWords>(left - 1, budget - weights_[options[option].second])) continue;
    hitting_set_.push_back(columns_[options[option].second].move);
    return false;
  }
  return true;
}

}  // namespace fewsteps::internal
