// The bit-sliced kernel. Each candidate has two vectors, `dead` and `placed`, and bit i of every vector belongs to
// lane i. Singles are then two rules for each variable, applied to all lanes at once:
//
//   a candidate is dead   if another one is placed;
//   a candidate is placed if all the others are dead.
//
// A lane in which a candidate is both has a contradiction.
//
// A vector of L words holds 64 L lanes. Lane r L + g is bit r of word g, because 64 vectors of consecutive lanes'
// words, transposed as 64 x 64 bit matrices, give that order.
#include "kernel/lanes.h"

#include <algorithm>
#include <memory>

#include "base/errors.h"
#include "base/words.h"
#include "kernel/probe_block.h"
#include "kernel/round_block.h"
#include "kernel/targets.h"

// Arrays of vectors need a size that is known when compiling. SSSE3 would only lengthen the build.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
// Otherwise Highway leaves out the portable target on aarch64, and from 1.0.7 on x86 too.
#define HWY_COMPILE_ALL_ATTAINABLE
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/lanes.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace fewsteps::internal::N_AVX2 {
void run_lanes(const Lanes::Work& work);
}

HWY_BEFORE_NAMESPACE();
namespace fewsteps::internal::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Tag = hn::CappedTag<uint64_t, 8>;
using Vector = hn::Vec<Tag>;

constexpr Tag kTag;
constexpr size_t kWords = hn::MaxLanes(kTag);
constexpr int kLanes = 64 * kWords;
// A candidate's two vectors lie side by side.
constexpr size_t kSlot = 2 * kWords;
constexpr size_t kDead = 0;
constexpr size_t kPlaced = kWords;

HWY_INLINE Vector load(const uint64_t* from) { return hn::LoadU(kTag, from); }
HWY_INLINE void store(Vector vector, uint64_t* to) { hn::StoreU(vector, kTag, to); }
HWY_INLINE Vector none() { return hn::Zero(kTag); }
HWY_INLINE Vector all() { return hn::Not(none()); }

template <int kShift, int kDistance, class Row>
HWY_INLINE void swap_blocks(Row* rows) {
  const Row mask = hn::Set(hn::DFromV<Row>(), ~uint64_t{0} / ((uint64_t{1} << kShift) + 1));
#pragma GCC unroll 8
  for (int low = 0; low < 8; low++) {
    if ((low & kDistance) != 0) continue;
    const Row moved = (hn::ShiftRight<kShift>(rows[low]) ^ rows[low + kDistance]) & mask;
    rows[low + kDistance] = rows[low + kDistance] ^ moved;
    rows[low] = rows[low] ^ hn::ShiftLeft<kShift>(moved);
  }
}

// Three of a transposition's six rounds, on eight rows held in registers.
template <class RowTag, int kSpacing, bool kInvert>
HWY_INLINE void transpose_half(const uint64_t* from, size_t from_step, uint64_t* to, size_t to_step) {
  for (int block = 0; block < 8; block++) {
    const int first = block * 8 / kSpacing;
    hn::Vec<RowTag> rows[8];
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++) rows[i] = hn::LoadU(RowTag(), from + (first + i * kSpacing) * from_step);
    swap_blocks<4 * kSpacing, 4>(rows);
    swap_blocks<2 * kSpacing, 2>(rows);
    swap_blocks<kSpacing, 1>(rows);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
      hn::StoreU(kInvert ? hn::Not(rows[i]) : rows[i], RowTag(), to + (first + i * kSpacing) * to_step);
  }
}

template <class RowTag, bool kInvert>
void transpose(const uint64_t* from, size_t from_step, uint64_t* to, size_t to_step) {
  transpose_half<RowTag, 8, false>(from, from_step, to, to_step);
  transpose_half<RowTag, 1, kInvert>(to, to_step, to, to_step);
}

// Lanes hold what is alive and slots what is dead, so each way between them inverts.
constexpr auto transpose_inverted = transpose<Tag, true>;

// For vectors of the tag, in slots whose two halves have `kHalf` words each.
template <class SlotTag, size_t kHalf>
struct FollowSingles {
  static constexpr size_t kStride = 2 * kHalf;

  template <int kSize>
  static HWY_INLINE void apply(uint64_t* const* slots) {
    constexpr SlotTag kOwn;
    const auto nobody = hn::Zero(kOwn);
    const auto everybody = hn::Not(nobody);
    hn::Vec<SlotTag> dead[kSize];
    hn::Vec<SlotTag> placed[kSize];
    hn::Vec<SlotTag> earlier_dead[kSize];
    hn::Vec<SlotTag> earlier_placed[kSize];
#pragma GCC unroll 9
    for (int i = 0; i < kSize; i++) {
      dead[i] = hn::LoadU(kOwn, slots[i]);
      placed[i] = hn::LoadU(kOwn, slots[i] + kHalf);
      earlier_dead[i] = i == 0 ? everybody : i == 1 ? dead[0] : earlier_dead[i - 1] & dead[i - 1];
      earlier_placed[i] = i == 0 ? nobody : i == 1 ? placed[0] : earlier_placed[i - 1] | placed[i - 1];
    }
    auto later_dead = everybody;
    auto later_placed = nobody;
#pragma GCC unroll 9
    for (int i = kSize - 1; i >= 0; i--) {
      hn::StoreU(dead[i] | earlier_placed[i] | later_placed, kOwn, slots[i]);
      hn::StoreU(placed[i] | (earlier_dead[i] & later_dead), kOwn, slots[i] + kHalf);
      later_dead = later_dead & dead[i];
      later_placed = later_placed | placed[i];
    }
  }
};

// Borrows the `placed` vector for its marks.
struct MarkPairs {
  static constexpr size_t kStride = kSlot;

  template <int kSize>
  static HWY_INLINE void apply(uint64_t* const* slots) {
    Vector once = none();
    Vector twice = none();
    Vector thrice = none();
    for (int i = 0; i < kSize; i++) {
      const Vector alive = hn::Not(load(slots[i] + kDead));
      thrice = thrice | (twice & alive);
      twice = twice | (once & alive);
      once = once | alive;
    }
    const Vector pair = hn::AndNot(thrice, twice);
    for (int i = 0; i < kSize; i++) store(load(slots[i] + kPlaced) | pair, slots[i] + kPlaced);
  }
};

template <class Rule, int kSize = 1>
HWY_INLINE void sweep(const Board& board, uint64_t* slots) {
  const std::vector<uint16_t>& members = board.groups()[kSize - 1].members;
  for (const uint16_t *next = members.data(), *end = next + members.size(); next != end; next += kSize) {
    uint64_t* variable[kSize];
#pragma GCC unroll 9
    for (int i = 0; i < kSize; i++) variable[i] = slots + next[i] * Rule::kStride;
    Rule::template apply<kSize>(variable);
  }
  if constexpr (kSize < kDigits) sweep<Rule, kSize + 1>(board, slots);
}

int count_lanes(Vector lanes) {
  uint64_t words[kWords];
  store(lanes, words);
  int count = 0;
  for (const uint64_t word : words) count += std::popcount(word);
  return count;
}

// Adds the lanes with a contradiction to `ended`. Returns those that are still changing, once they are `few`.
Vector follow_singles(const Board& board, uint64_t* slots, uint64_t* decided, Vector& ended, int few) {
  const int candidates = board.size();
  // No vector is done after one sweep, so there is no point in looking.
  sweep<FollowSingles<Tag, kWords>>(board, slots);
  for (int index = 0; index < candidates; index++) {
    store(load(slots + index * kSlot + kDead) | load(slots + index * kSlot + kPlaced), decided + index * kWords);
  }
  while (true) {
    sweep<FollowSingles<Tag, kWords>>(board, slots);
    Vector changed = none();
    Vector contradicted = ended;
#pragma GCC unroll 4
    for (int index = 0; index < candidates; index++) {
      const Vector dead = load(slots + index * kSlot + kDead);
      const Vector placed = load(slots + index * kSlot + kPlaced);
      contradicted = contradicted | (dead & placed);
      changed = changed | ((dead | placed) ^ load(decided + index * kWords));
      store(dead | placed, decided + index * kWords);
    }
    ended = contradicted;
    const Vector busy = hn::AndNot(ended, changed);
    if (count_lanes(busy) <= few) return busy;
  }
}

// The lanes of a vector from `count` on.
template <class LaneTag = Tag>
hn::Vec<LaneTag> spare_lanes(int count) {
  constexpr size_t kOwnWords = hn::MaxLanes(LaneTag());
  uint64_t words[kOwnWords];
  for (size_t word = 0; word < kOwnWords; word++) {
    const size_t used = (count + kOwnWords - 1 - word) / kOwnWords;
    words[word] = used >= 64 ? 0 : ~uint64_t{0} << used;
  }
  return hn::LoadU(LaneTag(), words);
}

void load_slots(const Lanes::Work& work, int first) {
  for (int word = 0; word < work.board.words(); word++) {
    transpose_inverted(work.rows + word * Lanes::kStride + first, kWords, work.scratch + word * kSlot * 64, kSlot);
  }
  for (int index = 0; index < work.board.size(); index++) store(none(), work.scratch + index * kSlot + kPlaced);
}

// A third vector for each candidate: the lanes that it is left out of, when they are written back.
uint64_t* left_out_vectors(const Lanes::Work& work) { return work.scratch + work.board.words() * kSlot * 64; }

void store_lanes(const Lanes::Work& work, int first) {
  uint64_t* left_out = left_out_vectors(work);
  for (int index = work.board.size(); index < work.board.words() * 64; index++) store(all(), left_out + index * kWords);
  for (int word = 0; word < work.board.words(); word++) {
    transpose_inverted(left_out + word * kWords * 64, kWords, work.rows + word * Lanes::kStride + first, kWords);
  }
}

void find_paired(const Lanes::Work& work, int first) {
  load_slots(work, first);
  sweep<MarkPairs>(work.board, work.scratch);
  for (int index = 0; index < work.board.size(); index++) {
    const uint64_t* slot = work.scratch + index * kSlot;
    store(load(slot + kDead) | hn::Not(load(slot + kPlaced)), left_out_vectors(work) + index * kWords);
  }
  store_lanes(work, first);
}

// A lane that is left unfinished is written back as far as it got, which includes its assumption.
void propagate(const Lanes::Work& work, int first, int few) {
  const size_t count = std::min(kLanes, work.size - first);
  uint64_t* slots = work.scratch;
  uint64_t* decided = left_out_vectors(work);
  load_slots(work, first);
  for (size_t lane = 0; lane < count; lane++) {
    const int assumption = work.assumptions[first + lane];
    if (assumption >= 0) slots[assumption * kSlot + kPlaced + lane % kWords] |= uint64_t{1} << (lane / kWords);
  }
  Vector ended = work.board.broken() ? all() : spare_lanes(count);
  const Vector busy = follow_singles(work.board, slots, decided, ended, few);

  uint64_t words[kWords];
  store(ended, words);
  for (size_t lane = 0; lane < count; lane++) {
    work.contradicted[first + lane] = (words[lane % kWords] >> (lane / kWords)) & 1;
  }
  const size_t unfinished_before = work.unfinished.size();
  store(busy, words);
  for (size_t word = 0; word < kWords; word++) {
    for (const int bit : BitsOf(words[word])) work.unfinished.push_back(first + bit * kWords + word);
  }
  if (work.unfinished.size() > unfinished_before) {
    for (int index = 0; index < work.board.size(); index++) {
      const uint64_t* slot = slots + index * kSlot;
      store(load(slot + kDead) | hn::AndNot(busy, load(slot + kPlaced)), decided + index * kWords);
    }
  } else if (work.job == Lanes::Job::probe) {
    return;
  }
  store_lanes(work, first);
}

// One vector of a RoundBlock's lanes. Each table has a vector for every candidate, variable or round.
class Rounds {
 public:
  using Narrow = hn::CappedTag<uint64_t, RoundBlock::kLanes / 64>;
  using Mask = hn::Vec<Narrow>;
  static constexpr Narrow kNarrow{};
  static constexpr size_t kStep = hn::MaxLanes(kNarrow);

  Rounds(RoundBlock& block, int first, uint64_t* scratch)
      : block_(block), board_(block.board()), first_(first), alive_(scratch) {}

  void follow(int lanes, int rounds, bool is_chain) {
    from_lanes(block_.alive(first_), board_.words(), alive_);
    from_lanes(block_.open(first_), board_.variable_words(), open_);
    if (is_chain) from_lanes(block_.near(first_), board_.variable_words(), near_);
    if (!is_chain) near_ = open_;
    Mask emptied = find_singles() | spare_lanes<Narrow>(lanes);
    int round = 0;
    for (bool goes_on = true; goes_on && round < rounds; round++) {
      put(emptied, emptied_, round);
      emptied = emptied | place_singles();
      if (round == 0) to_lanes(placed_, board_.words(), block_.singles(first_));
      Mask changed = remove_rivals();
      if (is_chain && round + 1 < rounds) changed = changed | reach_further();
      emptied = emptied | find_singles();
      goes_on = !hn::AllTrue(kNarrow, hn::AndNot(emptied, changed) == hn::Zero(kNarrow));
    }
    for (; round < 64; round++) put(emptied, emptied_, round);
    to_lanes(emptied_, 1, block_.emptied(first_));
  }

 private:
  static HWY_INLINE Mask get(const uint64_t* table, size_t at) { return hn::LoadU(kNarrow, table + at * kStep); }
  static HWY_INLINE void put(Mask mask, uint64_t* table, size_t at) { hn::StoreU(mask, kNarrow, table + at * kStep); }

  static void from_lanes(const uint64_t* rows, int words, uint64_t* table) {
    for (int word = 0; word < words; word++)
      transpose<Narrow, false>(rows + word * RoundBlock::kStride, kStep, table + word * kStep * 64, kStep);
  }
  static void to_lanes(const uint64_t* table, int words, uint64_t* rows) {
    for (int word = 0; word < words; word++)
      transpose<Narrow, false>(table + word * kStep * 64, kStep, rows + word * RoundBlock::kStride, kStep);
  }

  // Tells `visit` in which lanes each variable has at least one, and at least two, of the table's candidates.
  template <int kSize = 1, class Visit>
  HWY_INLINE void count_members(const uint64_t* table, Visit visit, size_t variable = 0) const {
    const std::vector<uint16_t>& members = board_.groups()[kSize - 1].members;
    for (const uint16_t *next = members.data(), *end = next + members.size(); next != end; next += kSize) {
      Mask once = get(table, next[0]);
      Mask twice = hn::Zero(kNarrow);
#pragma GCC unroll 9
      for (int i = 1; i < kSize; i++) {
        const Mask member = get(table, next[i]);
        twice = twice | (once & member);
        once = once | member;
      }
      visit(variable++, once, twice);
    }
    if constexpr (kSize < kDigits) count_members<kSize + 1>(table, visit, variable);
  }

  // Tells `visit` in which lanes each candidate has a marked variable.
  template <class Visit>
  HWY_INLINE void gather_marks(Visit visit) const {
    const uint64_t* marked = marked_;
    const std::array<uint16_t, 4>* own = &board_.variables_at(0);
    for (size_t index = 0, size = board_.size(); index < size; index++, own++)
      visit(index, get(marked, (*own)[0]) | get(marked, (*own)[1]) | get(marked, (*own)[2]) | get(marked, (*own)[3]));
  }

  // Marks the open variables with at most one candidate. Returns the lanes in which one has none.
  Mask find_singles() {
    Mask whole = hn::Not(hn::Zero(kNarrow));
    count_members(alive_, [&whole, open = open_, near = near_, marked = marked_](size_t variable, Mask once, Mask twice)
                              HWY_ATTR {
                                whole = whole & once;
                                put(hn::AndNot(twice, get(open, variable) & get(near, variable)), marked, variable);
                              });
    return hn::Not(whole);
  }

  // Marks the variables that have one of those singles. Returns the lanes in which one has two.
  Mask place_singles() {
    gather_marks([alive = alive_, placed = placed_](size_t index, Mask is_single)
                     HWY_ATTR { put(is_single & get(alive, index), placed, index); });
    Mask clash = hn::Zero(kNarrow);
    count_members(placed_, [&clash, marked = marked_](size_t variable, Mask once, Mask twice) HWY_ATTR {
      clash = clash | twice;
      put(once, marked, variable);
    });
    return clash;
  }

  // Returns the lanes that lose a candidate.
  Mask remove_rivals() {
    Mask changed = hn::Zero(kNarrow);
    gather_marks([&changed, alive = alive_, placed = placed_](size_t index, Mask is_taken) HWY_ATTR {
      const Mask before = get(alive, index);
      const Mask lost = hn::AndNot(get(placed, index), is_taken) & before;
      changed = changed | lost;
      put(before ^ lost, alive, index);
      put(is_taken, placed, index);
    });
    return changed;
  }

  // Returns the lanes that gain a variable.
  Mask reach_further() {
    Mask changed = hn::Zero(kNarrow);
    count_members(placed_, [&changed, near = near_](size_t variable, Mask once, Mask) HWY_ATTR {
      const Mask before = get(near, variable);
      changed = changed | hn::AndNot(before, once);
      put(before | once, near, variable);
    });
    return changed;
  }

  RoundBlock& block_;
  const Board& board_;
  int first_;
  uint64_t* alive_;
  uint64_t* placed_ = alive_ + board_.words() * kStep * 64;
  uint64_t* open_ = placed_ + board_.words() * kStep * 64;
  uint64_t* near_ = open_ + board_.variable_words() * kStep * 64;
  uint64_t* marked_ = near_ + board_.variable_words() * kStep * 64;
  uint64_t* emptied_ = marked_ + board_.variable_words() * kStep * 64;
};

}  // namespace

void follow_rounds(RoundBlock& block, int lanes, int rounds, bool is_chain, uint64_t* scratch) {
  for (int first = 0; first < lanes; first += 64 * Rounds::kStep)
    Rounds(block, first, scratch).follow(lanes - first, rounds, is_chain);
}

// The slowest lane of a vector needs three times the sweeps of the average one. So when there are several vectors,
// each stops once few of its lanes are busy, and those go on together.
void run_lanes(const Lanes::Work& work) {
#if HWY_ARCH_X86 && HWY_TARGET < HWY_AVX2 && (HWY_TARGETS & HWY_AVX2)
  // Half-empty vectors would cost as much as full ones, and outgrow the first-level cache. Processors from before
  // VBMI2 lower their clock for wide vectors, which costs the rest of a search more than the kernel gains.
  if (work.size <= kLanes / 2 || !__builtin_cpu_supports("avx512vbmi2")) return N_AVX2::run_lanes(work);
#endif
  const int vectors = (work.size + kLanes - 1) / kLanes;
  const int few = vectors == 1 ? 0 : kLanes / std::max(4, std::min(vectors, 8));
  for (int first = 0; first < work.size; first += kLanes) {
    if (work.job == Lanes::Job::find_paired) {
      find_paired(work, first);
    } else {
      propagate(work, first, few);
    }
  }
}

void sweep_probe_block(const Board& board, ProbeBlock& block) {
  using Narrow = hn::CappedTag<uint64_t, ProbeBlock::kWords>;
  constexpr Narrow kNarrow;
  constexpr size_t kHalf = ProbeBlock::kWords;
  for (size_t first = 0; first < kHalf; first += hn::MaxLanes(kNarrow)) {
    uint64_t* slots = reinterpret_cast<uint64_t*>(block.slots.data()) + first;
    uint64_t* decided = reinterpret_cast<uint64_t*>(block.decided.data()) + first;
    sweep<FollowSingles<Narrow, kHalf>>(board, slots);
    auto changed = hn::Zero(kNarrow);
    auto contradicted = changed;
#pragma GCC unroll 4
    for (size_t index = 0, size = board.size(); index < size; index++) {
      const auto dead = hn::LoadU(kNarrow, slots + 2 * kHalf * index);
      const auto placed = hn::LoadU(kNarrow, slots + 2 * kHalf * index + kHalf);
      contradicted = contradicted | (dead & placed);
      changed = changed | ((dead | placed) ^ hn::LoadU(kNarrow, decided + kHalf * index));
      hn::StoreU(dead | placed, kNarrow, decided + kHalf * index);
    }
    hn::StoreU(contradicted, kNarrow, &block.contradicted[first]);
    hn::StoreU(hn::AndNot(contradicted, changed), kNarrow, &block.unsettled[first]);
  }
}

const char* target_name() { return hwy::TargetName(HWY_TARGET); }

}  // namespace fewsteps::internal::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace fewsteps::internal {

HWY_EXPORT(run_lanes);
HWY_EXPORT(sweep_probe_block);
HWY_EXPORT(follow_rounds);
HWY_EXPORT(target_name);

namespace {

constexpr size_t kLineBytes = 64;
// Three vectors a candidate, of up to eight words each.
constexpr size_t kScratchPerWord = size_t{64} * 3 * 8;

uint64_t* aligned(std::vector<uint64_t>& scratch, size_t words) {
  scratch.resize(words + kLineBytes / sizeof(uint64_t));
  void* start = scratch.data();
  size_t bytes = scratch.size() * sizeof(uint64_t);
  return static_cast<uint64_t*>(std::align(kLineBytes, bytes - kLineBytes, start, bytes));
}

}  // namespace

Lanes::Lanes(const Board& board) : board_(board), words_(board.words()), rows_(static_cast<size_t>(words_) * kStride) {}

void Lanes::run(Job job) { run(job, aligned(scratch_, words_ * kScratchPerWord)); }

void Lanes::run(Job job, uint64_t* scratch) {
  unfinished_.clear();
  const Work work{job, board_, size_, rows_.data(), assumptions_.data(), contradicted_.data(), scratch, unfinished_};
  HWY_DYNAMIC_DISPATCH(run_lanes)(work);
  if (unfinished_.empty()) return;

  if (!stragglers_) stragglers_ = std::make_unique<Lanes>(board_);
  stragglers_->clear();
  Packed alive{};
  for (const int lane : unfinished_) {
    read(lane, alive.data());
    stragglers_->add(alive.data());
  }
  stragglers_->run(job, scratch);
  for (int straggler = 0; straggler < stragglers_->size(); straggler++) {
    const int lane = unfinished_[straggler];
    contradicted_[lane] = stragglers_->contradicted_[straggler];
    for (int word = 0; word < words_; word++) at(word, lane) = stragglers_->at(word, straggler);
  }
}

void ProbeBlock::sweep(const Board& board) { HWY_DYNAMIC_DISPATCH(sweep_probe_block)(board, *this); }

void RoundBlock::follow(int lanes, int rounds, bool is_chain, std::vector<uint64_t>& scratch) {
  const size_t tables = 2 * board_->words() + 3 * board_->variable_words() + 1;
  HWY_DYNAMIC_DISPATCH(follow_rounds)(*this, lanes, rounds, is_chain, aligned(scratch, tables * kLanes));
}

std::string kernel_target_name() { return HWY_DYNAMIC_DISPATCH(target_name)(); }

std::vector<std::string> kernel_target_names() {
  hwy::SetSupportedTargetsForTest(0);
  std::vector<std::string> names;
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) names.emplace_back(hwy::TargetName(target));
  return names;
}

void restrict_kernel_target(const std::string& name) {
  const std::vector<std::string> names = kernel_target_names();
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw UsageError("this processor cannot run '" + name + "'; it can run " + join(names, ", "));
  }
  hwy::SetSupportedTargetsForTest(hwy::SupportedAndGeneratedTargets()[found - names.begin()]);
}

}  // namespace fewsteps::internal
#endif
