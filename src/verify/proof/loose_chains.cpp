#include "verify/proof/loose_chains.h"

#include <algorithm>
#include <deque>
#include <span>

namespace fewsteps::internal::verify {
namespace {

// A proof needs millions of partial chains ruled out, so many are followed side by side, with a bit for each.
using Lanes [[gnu::vector_size(16)]] = uint64_t;
constexpr size_t kLanes = 128;

bool any(Lanes lanes) { return (lanes[0] | lanes[1]) != 0; }
void insert(Lanes& lanes, size_t lane) { lanes[lane / 64] |= uint64_t{1} << lane % 64; }

template <class Visit>
void for_each_lane(Lanes lanes, Visit visit) {
  for (const int half : {0, 1}) {
    for (const int bit : BitsOf(lanes[half])) visit(half * 64 + bit);
  }
}

// A target, and the singles that were taken after it.
struct PartialChain {
  const PartialChain* before = nullptr;
  // What a braid can do next does not depend on the order of its singles. So it never takes one that an elder sibling
  // took.
  const PartialChain* elder = nullptr;
  Candidate target;
  int last = 0;
  int room = 0;  // For more singles.
};

class LooseChains {
 public:
  LooseChains(const PlainGrid& grid, const PlainGrid& start, bool are_whips) : are_whips_(are_whips) {
    for (const Candidate candidate : start.open_candidates()) {
      numbers_[candidate.id] = static_cast<int>(at_first_.size());
      if (grid.has(candidate) && !grid.has_open(candidate)) solved_.push_back(numbers_[candidate.id]);
      at_first_.push_back(
          {.is_left = grid.has(candidate) ? ~Lanes{} : Lanes{}, .is_reached = are_whips ? Lanes{} : ~Lanes{}});
    }
    for (const auto& members : kVariableCandidates) {
      std::vector<int> variable;
      for (const Candidate member : members) {
        if (start.has_open(member)) variable.push_back(numbers_[member.id]);
      }
      if (!variable.empty()) variables_.push_back(std::move(variable));
    }
    std::ranges::sort(variables_, {}, &std::vector<int>::size);
  }

  CandidateSet refuted(const CandidateSet& targets, int length) {
    std::deque<PartialChain> chains;
    targets.for_each([&](Candidate target) {
      chains.push_back({.target = target, .last = numbers_[target.id], .room = length - 1});
    });
    if (length > 0) follow(chains);
    return refuted_;
  }

 private:
  // Of one candidate.
  struct Marks {
    Lanes is_left{};
    Lanes is_reached{};  // The next single may be one of its variables'.
    Lanes is_barred{};
    Lanes is_single{};
  };
  using Table = std::vector<Marks>;

  // Takes all that are marked as singles, and marks the next. Returns the lanes that have a contradiction.
  Lanes take_singles(Table& table) const {
    Lanes ended{};
    for (const std::vector<int>& variable : variables_) {
      Lanes taken{};
      for (const int member : variable) {
        ended |= taken & table[member].is_single;
        taken |= table[member].is_single;
      }
      for (const int member : variable) {
        table[member].is_left &= table[member].is_single | ~taken;
        table[member].is_reached |= taken;
      }
    }
    for (Marks& marks : table) marks.is_single = Lanes{};
    for (const std::vector<int>& variable : variables_) {
      Lanes once{};
      Lanes twice{};
      Lanes reached{};
      for (const int member : variable) {
        twice |= once & table[member].is_left;
        once |= table[member].is_left;
        reached |= table[member].is_reached;
      }
      ended |= ~once;
      for (const int member : variable) table[member].is_single |= reached & ~twice;
    }
    for (Marks& marks : table) marks.is_single &= marks.is_left & ~marks.is_barred;
    return ended;
  }

  void follow(const std::deque<PartialChain>& chains) {
    std::vector<const PartialChain*> some;
    for (const PartialChain& chain : chains) {
      if (!refuted_.contains(chain.target)) some.push_back(&chain);
      if (some.size() == kLanes || (&chain == &chains.back() && !some.empty()))
        follow(longer_chains(std::exchange(some, {})));
    }
  }

  std::deque<PartialChain> longer_chains(const std::vector<const PartialChain*>& chains) {
    Table table = at_first_;
    std::vector<Lanes> with_room;  // For more singles than the index.
    for (size_t lane = 0; lane < chains.size(); lane++) {
      for (const PartialChain* link = chains[lane]; link != nullptr; link = link->before) {
        if (link != chains[lane] || !are_whips_) insert(table[link->last].is_single, lane);
        for (const PartialChain* same = link; same != nullptr; same = same->elder)
          insert(table[same->last].is_barred, lane);
      }
      with_room.resize(std::max<size_t>(with_room.size(), chains[lane]->room));
      for (int room = 0; room < chains[lane]->room; room++) insert(with_room[room], lane);
    }
    if (are_whips_) {
      take_singles(table);
      for (Marks& marks : table) marks.is_single = marks.is_reached = Lanes{};
      for (size_t lane = 0; lane < chains.size(); lane++) insert(table[chains[lane]->last].is_single, lane);
    }
    const Lanes ended = take_singles(table);
    for_each_lane(ended, [&](int lane) { refuted_.insert(chains.at(lane)->target); });

    // Taking all singles of a round at once does no less than taking any one of them.
    Lanes hopeful{};
    Table ahead = table;
    for (size_t round = 0; round < with_room.size() && any(with_room[round] & ~hopeful); round++)
      hopeful |= take_singles(ahead) & with_room[round];

    std::deque<PartialChain> longer;
    std::array<const PartialChain*, kLanes> youngest{};
    for (size_t bridges = 0; bridges < with_room.size(); bridges++) {
      Lanes crosses{};
      for (size_t number = 0; number < table.size(); number++) {
        Marks& marks = table[number];
        marks.is_barred |= marks.is_single;
        if (std::ranges::binary_search(solved_, number)) {
          crosses |= marks.is_single & hopeful;
          continue;
        }
        for_each_lane(std::exchange(marks.is_single, Lanes{}) & hopeful & ~ended & with_room[bridges], [&](int lane) {
          const PartialChain& chain = *chains[lane];
          longer.push_back({&chain, are_whips_ ? nullptr : youngest[lane], chain.target, static_cast<int>(number),
                            chain.room - 1 - static_cast<int>(bridges)});
          youngest[lane] = &longer.back();
        });
      }
      if (!any(crosses)) break;
      take_singles(table);
    }
    return longer;
  }

  bool are_whips_;
  std::array<int, kCandidates> numbers_{};
  std::vector<std::vector<int>> variables_;
  std::vector<int> solved_;  // Since the start.
  Table at_first_;
  CandidateSet refuted_;
};

}  // namespace

CandidateSet with_loose_braids(const PlainGrid& grid, const CandidateSet& targets, int length) {
  return targets.empty() ? targets : LooseChains(grid, grid, false).refuted(targets, length);
}

CandidateSet with_loose_whips(const PlainGrid& grid, const PlainGrid& start, const CandidateSet& targets, int length) {
  return targets.empty() ? targets : LooseChains(grid, start, true).refuted(targets, length);
}

}  // namespace fewsteps::internal::verify
