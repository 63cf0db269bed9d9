#include <algorithm>
#include <optional>
#include <span>
#include <utility>

#include "techniques/chains/whip_search.h"
#include "techniques/moves/target_moves.h"

namespace fewsteps::internal {
namespace {

class GroupLinks {
 public:
  using Standing = GroupGrid::Standing;
  static constexpr int kLeastRoomToRemember = 3;

  explicit GroupLinks(GroupGrid& grid) : grid_(grid) {}

  const Standing& start() const { return grid_.start(); }
  bool empties_a_variable(const Standing& before, RightLink next) { return grid_.empties_a_variable(before, next); }

  // Takes `last`, and offers what can follow until `try_next` says no more. False if it leaves a variable empty.
  template <class TryNext>
  bool go_on(Standing standing, RightLink last, int room, GroupGrid::Taken& taken, TryNext try_next) {
    GroupGrid::Offers offers;
    if (!grid_.assume(standing, last, offers)) return false;
    keep_new(offers, taken);
    // With one link to go, or one offer, the test is no cheaper than trying.
    if (room > 1 && offers.size > 1 && !grid_.may_empty_within(room, standing, offers.list(), taken)) return true;
    for (const RightLink link : offers.list()) {
      if (!try_next(standing, link)) break;
    }
    return true;
  }

  LeftLinks left_links(const std::vector<RightLink>& spine) {
    LeftLinks links(Candidate{spine.front()});
    Standing standing = start();
    GroupGrid::Offers offers;
    for (size_t at = 0; at < spine.size(); at++) {
      grid_.assume(standing, spine[at], offers);
      for (const GroupGrid::Touch& touch : grid_.touches(spine[at])) {
        const unsigned right = standing[touch.variable.id];
        if (at + 1 == spine.size() ? right != 0 : GroupGrid::confined_to(touch.variable, right) != spine[at + 1])
          continue;
        for (const Candidate left : candidates_in_mask(touch.variable, touch.linked))
          links.offer({touch.variable, left, right});
      }
      links.end_link();
    }
    return links;
  }

 private:
  // Each once, and none that is in the spine.
  static void keep_new(GroupGrid::Offers& offers, GroupGrid::Taken& taken) {
    int size = 0;
    for (const RightLink link : offers.list()) {
      offers.links[size] = link;
      size += std::exchange(taken[link], true) ? 0 : 1;
    }
    offers.size = size;
    for (const RightLink link : offers.list()) taken[link] = false;
  }

  GroupGrid& grid_;
};

// A search with much room can wander far from a short chain, so the room grows by stages.
struct StagedSearch {
  GroupGrid& grid;
  WhipSearch<GroupLinks> search;

  std::optional<LeftLinks> find(Candidate target, int cap) {
    constexpr int kFirstStage = 12;
    GroupGrid::Taken taken{};
    if (!grid.may_empty_within(cap, grid.start(), {&target.id, 1}, taken)) return std::nullopt;
    for (int stage = kFirstStage; stage < cap; stage += stage / 2) {
      if (std::optional<LeftLinks> whip = search.find(target, stage)) return whip;
    }
    return search.find(target, cap);
  }
};

void find_g_whips(const Position& position, StepSink& sink) {
  if (position.targets.empty()) return;
  GroupGrid grid(position.state);
  report_chains(
      "g-whip", position, sink,
      [&] {
        return StagedSearch{grid, {GroupLinks(grid), position.deadline}};
      },
      [](Candidate) { return std::optional<LeftLinks>(); });
}

// Ruling out a longer one takes too long. So above this length only its rounds are counted, each of which takes every
// right link on offer.
constexpr int kLongestCountedGBraid = 6;

// A loose g-braid has right links in any order that works, and no left-linking candidates. Removing a candidate can
// break a g-whip, but not that.
class LooseGBraids {
 public:
  LooseGBraids(const State& state, const Deadline& deadline) : grid_(state), poll_(deadline) {
    for (uint16_t id = 0; id < kVariables; id++) {
      const RightLink link = GroupGrid::confined_to({id}, grid_.start()[id]);
      if (link != kRightLinks) pending_.push_back(link);
    }
  }

  bool refutes(Candidate target, int length) {
    GroupGrid::Standing standing = grid_.start();
    GroupGrid::Offers offers;
    if (!grid_.assume(standing, target.id, offers)) return true;
    taken_ = {};
    taken_[target.id] = true;
    offers_.clear();
    offer(pending_, standing);
    offer(offers.list(), standing);
    if (length > kLongestCountedGBraid) return grid_.may_empty_within(length - 1, standing, offers_, taken_);
    return extend(standing, 0, length - 1);
  }

 private:
  void offer(std::span<const RightLink> links, const GroupGrid::Standing& standing) {
    for (const RightLink link : links) {
      if (taken_[link] || std::ranges::count(offers_, link) > 0) continue;
      const auto removes = [&](const GroupGrid::Touch& touch) {
        return (standing[touch.variable.id] & touch.linked) != 0;
      };
      if (std::ranges::any_of(grid_.touches(link), removes)) offers_.push_back(link);
    }
  }

  // Each offer from `first` on is taken at once or never, so no set of links is met twice.
  bool extend(const GroupGrid::Standing& standing, size_t first, int room) {
    const size_t end = offers_.size();
    const auto rest_from = [&](size_t at) { return std::span(offers_).subspan(at); };
    if (room <= 1) {
      return room == 1 && std::ranges::any_of(rest_from(first),
                                              [&](RightLink link) { return grid_.empties_a_variable(standing, link); });
    }
    size_t at = first;
    for (; at < end && !poll_.tick() && grid_.may_empty_within(room, standing, rest_from(at), taken_); at++) {
      GroupGrid::Standing next = standing;
      GroupGrid::Offers more;
      taken_[offers_[at]] = true;
      if (!grid_.assume(next, offers_[at], more)) return true;
      offer(more.list(), next);
      if (extend(next, at + 1, room - 1)) return true;
      offers_.resize(end);
    }
    while (at-- > first) taken_[offers_[at]] = false;
    return false;
  }

  GroupGrid grid_;
  DeadlinePoll poll_;
  std::vector<RightLink> pending_;  // On offer in the state itself.
  std::vector<RightLink> offers_;
  GroupGrid::Taken taken_{};  // Or passed over.
};

void relax_g_whips(const ActiveRule& rule, RelaxationBuilder& builder) {
  const StepFinder& finder = builder.setting().finder;
  builder.family_for<TargetMoves>(rule).allow_test([&finder, rule](const State& state, const CandidateSet& among) {
    constexpr Effort kEffortOfTarget = 5 * kMicrosecond;
    finder.deadline().spend(kEffortOfTarget * (10 + among.size()));
    LooseGBraids braids(state, finder.deadline());
    CandidateSet found;
    among.for_each([&](Candidate target) {
      if (braids.refutes(target, std::min(rule.size, rule.max_truths))) found.insert(target);
    });
    return found;
  });
}

}  // namespace

// clang-format off
extern const Technique kGWhipRow = whip_row({.name = "g-whip",
    .summary = "A whip whose right-linking candidates may be groups; N caps the length", .find = find_g_whips,
    .relax = relax_g_whips, .reach = Reach::one_target, .effort = 900'000, .rung = Rung::never, .most_advised_cap = 8});
// clang-format on

}  // namespace fewsteps::internal
