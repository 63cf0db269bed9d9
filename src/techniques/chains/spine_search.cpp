#include "techniques/chains/spine_search.h"

#include <algorithm>
#include <cassert>
#include <cstring>
#include <deque>
#include <utility>

#include "kernel/round_block.h"
#include "kernel/running_pack.h"
#include "techniques/chains/links.h"

namespace fewsteps::internal {

// A node is the start of a spine. Nodes wait in one block for each depth, and a block is expanded as soon as it is
// full. So the search is breadth-first for as long as it takes to fill the lanes, and depth-first from then on.
//
// Invariant: if a target that is still sought has a spine, one starts with a node that waits or is being expanded.
class SpineSearch::Tree {
 public:
  explicit Tree(const State& root) : board_(root), links_(board_.size()), patience_(board_.size()) {
    for (int index = 0; index < board_.size(); index++) {
      links_[index].rivals = board_.pack(linked_to(board_.candidate(index)));
      for (const int variable : board_.variables_at(index)) set_bit(links_[index].own.data(), variable);
    }
    for (Links& links : links_) {
      board_.for_each(links.rivals.data(), [&](int rival) {
        for (const int variable : board_.variables_at(rival)) set_bit(links.near.data(), variable);
      });
    }
  }

  CandidateSet find(const State& state, const CandidateSet& targets, const Question& question, const Deadline& deadline,
                    Visitor visit) {
    question_ = question;
    deadline_ = &deadline;
    visit_ = &visit;
    is_over_ = false;
    for (Level& level : levels_) level.size = 0;  // An exception may have left some.
    solved_ = board_.pack(state.candidates - state.open_candidates());
    Node root{.alive = pack_(state.candidates)};
    root.open.fill(UINT64_MAX);
    if (is_whip()) {
      rings_.resize(board_.size());
      for (int index = 0; index < board_.size(); index++) rings_[index] = {links_[index].near};
    }
    const Packed sought = board_.pack(targets);
    board_.for_each(sought.data(), [&](int target) {
      patience_[target] = question.patience;
      add(level(0), root, target, target);
    });
    for (size_t depth = 0; depth < levels_.size(); depth++) expand(levels_[depth]);
    CandidateSet without;
    board_.for_each(sought.data(), [&](int target) {
      if (patience_[target] >= 0 && !is_over_) without.insert(board_.candidate(target));
    });
    return without;
  }

 private:
  using Index = uint16_t;  // Of a candidate on the board.
  using VariableSet = std::array<uint64_t, (kVariables + 63) / 64>;

  static constexpr size_t kStride = RoundBlock::kStride;
  static constexpr int kLanes = RoundBlock::kLanes;
  static constexpr size_t kPiece = 8;  // A spine is copied in pieces of this many.
  static constexpr int kLanesWorthARound = 12;
  static constexpr Effort kEffortOfRound = 1300;
  static constexpr Effort kEffortOfNode = 30;
  static constexpr int kNoRing = -1;
  static constexpr int kUnknownRing = -2;

  // Of one candidate.
  struct Links {
    Packed rivals{};
    VariableSet own{};
    VariableSet near{};  // Those of its rivals.
  };

  // The variables that can follow a candidate over so many bridges, and no fewer. The ring without a bridge has the
  // candidate's own number.
  struct Ring {
    VariableSet variables{};
    int next = kUnknownRing;
  };

  struct Node {
    Packed alive;
    VariableSet open;  // The variables without a single that is in the spine, or was passed over.
    const Index* spine;
  };

  struct Level {
    Level(const Board& board, int depth)
        : depth(depth), width((depth / kPiece + 1) * kPiece), block(board), spines(kLanes * width) {}

    Index* spine(int lane) { return &spines[lane * width]; }

    int depth;
    size_t width;
    int size = 0;
    RoundBlock block;
    std::vector<Index> spines;  // For each bridge, the member before it repeats.
    std::array<int, kLanes> rings{};
  };

  Level& level(int depth) { return depth < std::ssize(levels_) ? levels_[depth] : levels_.emplace_back(board_, depth); }
  bool is_whip() const { return question_.shape == ChainShape::whip; }
  // How many more singles or bridges a node may take.
  int room_at(const Level& level) const { return question_.length - 1 - level.depth; }

  [[gnu::always_inline]] void add(Level& to, const Node& parent, int single, int ring) {
    const int words = board_.words();
    const int variable_words = board_.variable_words();
    const int lane = to.size++;
    const Links& links = links_[single];
    uint64_t* alive = to.block.alive(lane);
    uint64_t* open = to.block.open(lane);
    for (int word = 0; word < words; word++) alive[word * kStride] = parent.alive[word] & ~links.rivals[word];
    for (int word = 0; word < variable_words; word++) open[word * kStride] = parent.open[word] & ~links.own[word];
    if (is_whip()) {
      uint64_t* near = to.block.near(lane);
      for (int word = 0; word < variable_words; word++) near[word * kStride] = rings_[ring].variables[word];
      to.rings[lane] = ring;
    }
    Index* spine = to.spine(lane);
    for (int at = 0; at < to.depth; at += kPiece) std::memcpy(spine + at, parent.spine + at, kPiece * sizeof(Index));
    spine[to.depth] = static_cast<Index>(single);
    if (to.size == kLanes) expand(to);
  }

  void expand(Level& from) {
    const int size = std::exchange(from.size, 0);
    if (size == 0 || is_over_) return;
    // A round costs the same for one lane as for all.
    const int room = room_at(from);
    const bool prunes = room <= RoundBlock::kMostRounds && size >= kLanesWorthARound * (room - 2);
    const int rounds = prunes ? room : 1;
    from.block.follow(size, rounds, is_whip(), scratch_);
    deadline_->spend((2 + rounds) * kEffortOfRound + size * kEffortOfNode);
    is_over_ = deadline_->passed();
    std::array<uint8_t, kLanes> hopeful;
    int count = 0;
    for (int lane = 0; lane < size; lane++) {
      const int needed = from.block.rounds_to_empty(lane);
      const Index* spine = from.spine(lane);
      if (--patience_[spine[0]] >= 0 && needed == 0) report({spine, spine + from.depth + 1});
      hopeful[count] = static_cast<uint8_t>(lane);
      count += !prunes || needed <= room ? 1 : 0;
    }
    if (count == 0 || room == 0) return;
    Level& to = level(from.depth + 1);
    for (const int lane : std::span(hopeful).first(count)) {
      if (!is_over_ && patience_[from.spine(lane)[0]] >= 0) add_children(from, lane, to);
    }
  }

  // A braid's singles may come in any order that works. So each is taken at once or never, and no set is met twice.
  void add_children(Level& from, int lane, Level& to) {
    const int words = board_.words();
    const int variable_words = board_.variable_words();
    Node node;
    node.spine = from.spine(lane);
    Packed singles;
    unsigned used_words = 0;
    for (int word = 0; word < words; word++) {
      node.alive[word] = from.block.alive(lane)[word * kStride];
      singles[word] = from.block.singles(lane)[word * kStride] & ~solved_[word];
      used_words |= unsigned{singles[word] != 0} << word;
    }
    for (int word = 0; word < variable_words; word++) node.open[word] = from.block.open(lane)[word * kStride];
    while (used_words != 0) {
      const int word = std::countr_zero(used_words);
      const int single = word * 64 + std::countr_zero(singles[word]);
      singles[word] &= singles[word] - 1;
      used_words ^= unsigned{singles[word] == 0} << word;
      add(to, node, single, single);
      for (int at = 0; at < variable_words && !is_whip(); at++) node.open[at] &= ~links_[single].own[at];
    }
    if (!is_whip() || room_at(to) == 0) return;
    const int ring = from.rings[lane];
    if (rings_[ring].next == kUnknownRing) add_rings(ring);
    if (rings_[ring].next != kNoRing) add(to, node, node.spine[from.depth], rings_[ring].next);
  }

  void add_rings(int ring) {
    VariableSet met = rings_[ring].variables;
    for (Packed bridges = solved_;; ring = rings_[ring].next) {
      VariableSet beyond{};
      board_.for_each(bridges.data(), [&](int bridge) {
        const auto is_met = [&](int variable) { return has_bit(met.data(), variable); };
        if (std::ranges::none_of(board_.variables_at(bridge), is_met)) return;
        clear_bit(bridges.data(), bridge);
        for (size_t word = 0; word < met.size(); word++) beyond[word] |= links_[bridge].near[word] & ~met[word];
      });
      rings_[ring].next = beyond == VariableSet() ? kNoRing : static_cast<int>(rings_.size());
      if (rings_[ring].next == kNoRing) return;
      for (size_t word = 0; word < met.size(); word++) met[word] |= beyond[word];
      rings_.push_back({beyond});
    }
  }

  void report(std::span<const Index> indices) {
    patience_[indices.front()] = -1;
    std::vector<Candidate> spine;
    for (const Index index : indices) spine.push_back(board_.candidate(index));
    (*visit_)(spine);
  }

  Board board_;
  RunningPack pack_{board_};
  std::vector<Links> links_;
  std::deque<Level> levels_;
  std::vector<uint64_t> scratch_;

  Question question_;
  const Deadline* deadline_ = nullptr;
  const Visitor* visit_ = nullptr;
  bool is_over_ = false;
  Packed solved_{};
  std::vector<Ring> rings_;
  std::vector<int64_t> patience_;  // By target: what is left of it. Negative once the target is no longer sought.
};

SpineSearch::SpineSearch(const State& root) : root_(root) {}
SpineSearch::SpineSearch(SpineSearch&&) noexcept = default;
SpineSearch& SpineSearch::operator=(SpineSearch&&) noexcept = default;
SpineSearch::~SpineSearch() = default;

CandidateSet SpineSearch::find(const State& state, const CandidateSet& targets, const Question& question,
                               const Deadline& deadline, Visitor visit) {
  const CandidateSet tried = targets & state.open_candidates();
  if (tried.empty() || question.length < 1) return tried;
  if (!state.candidates.within(root_.candidates) || !state.open.within(root_.open)) {
    root_ = {root_.candidates | state.candidates, root_.open | state.open};
    tree_.reset();
  }
  if (!tree_) tree_ = std::make_unique<Tree>(root_);
  return tree_->find(state, tried, question, deadline, visit);
}

}  // namespace fewsteps::internal
