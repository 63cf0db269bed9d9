#include "techniques/chains/braid.h"

#include <algorithm>

#include "techniques/chains/left_links.h"
#include "techniques/moves/target_moves.h"

namespace fewsteps::internal {

bool BraidSearch::refutes(const Bits& left, const Bits& variables, Candidate target, int length) {
  length_ = length;
  spine_.clear();
  Bits unlisted;
  grid_.copy(variables, unlisted);
  for (const int top : grid_.tops_of(target)) unlisted.reset(top);
  return !poll_.tick() && take(left, target, {}, unlisted);
}

// Looks for a braid that goes on with `single`, and then only with the `waiting` singles and those that are new.
bool BraidSearch::take(const Bits& before, Candidate single, std::span<const uint16_t> waiting, const Bits& unlisted) {
  spine_.push_back(single);
  Bits left;
  if (!grid_.assume(before, single, left) || extend(left, waiting, unlisted)) return true;
  spine_.pop_back();
  return false;
}

bool BraidSearch::extend(const Bits& left, std::span<const uint16_t> waiting, const Bits& inherited) {
  const int room = length_ - static_cast<int>(spine_.size());
  if (room == 0 || poll_.tick()) return false;
  Bits unlisted;
  grid_.copy(inherited, unlisted);
  SingleList singles;
  grid_.list_new_singles(left, unlisted, singles);
  for (const uint16_t id : waiting) singles.ids[singles.size++] = id;
  for (std::span<const uint16_t> rest(singles.begin(), singles.end()); !rest.empty(); rest = rest.subspan(1)) {
    if (room == 1) {
      if (!grid_.empties_a_variable(left, {rest.front()})) continue;
      spine_.push_back({rest.front()});
      return true;
    }
    // Each single passed over weakens the offer. With little room, trying is cheaper than this test.
    if (poll_.passed() || (room > 2 && !grid_.may_empty_within(room, left, rest, unlisted))) return false;
    if (take(left, {rest.front()}, rest.subspan(1), unlisted)) return true;
  }
  return false;
}

const std::vector<Candidate>& BraidSearch::needed_spine(const Bits& variables) {
  for (auto at = std::ssize(spine_) - 2; at > 0; at--) {
    const Candidate dropped = spine_[at];
    spine_.erase(spine_.begin() + at);
    if (!is_braid(variables)) spine_.insert(spine_.begin() + at, dropped);
  }
  return spine_;
}

bool BraidSearch::is_braid(const Bits& variables) {
  Bits left;
  const auto is_single = [&](Variable variable) {
    return grid_.count(left, variable) == 1 && variables.test(grid_.top_bit(variable));
  };
  bool stands = grid_.assume(grid_.all_candidates(), spine_.front(), left);
  for (size_t at = 1; at < spine_.size(); at++) {
    if (std::ranges::none_of(variables_of(spine_[at]), is_single)) return false;
    stands = grid_.assume(left, spine_[at], left);
  }
  return !stands;
}

std::optional<std::vector<Candidate>> singles_refuting(FieldGrid& grid, Candidate target, int most_truths,
                                                       const Deadline& deadline, uint64_t patience) {
  BraidSearch search(grid, deadline, patience);
  if (most_truths < 1 || !search.refutes(grid.all_candidates(), grid.all_variables(), target, most_truths))
    return std::nullopt;
  const std::vector<Candidate>& spine = search.needed_spine(grid.all_variables());
  return std::vector(spine.begin() + 1, spine.end());
}

namespace {

class BraidWriter {
 public:
  BraidWriter(FieldGrid& grid, const Deadline& deadline)
      : grid_(grid), search_(grid, deadline), undecided_(grid.undecided_variables(grid.all_candidates())) {}

  std::optional<LeftLinks> find(Candidate target, int length) {
    if (!search_.refutes(grid_.all_candidates(), undecided_, target, length)) return std::nullopt;
    LeftLinks links(grid_, ChainShape::braid, search_.needed_spine(undecided_));
    links.choose();  // A repeat is allowed, but reads less well.
    return links;
  }

 private:
  FieldGrid& grid_;
  BraidSearch search_;
  FieldGrid::Bits undecided_;  // A variable with one candidate has no left-linking one to go with it.
};

void find_braids(const Position& position, StepSink& sink) {
  if (position.targets.empty()) return;
  FieldGrid grid(position.state);
  report_chains(
      "braid", position, sink, [&] { return BraidWriter(grid, position.deadline); },
      [&](Candidate target) { return chain_of_spine(position, grid, ChainShape::braid, target); });
}

// Removing a candidate never lengthens a braid, so its steps are their own moves.
void relax_braids(const ActiveRule& rule, RelaxationBuilder& builder) {
  builder.family_for<TargetMoves>(rule).allow_braids(std::min(rule.size, rule.max_truths));
}

}  // namespace

// clang-format off
extern const Technique kBraidRow = whip_row({.name = "braid",
    .summary = "Berthier's braid on one target; N caps the length", .find = find_braids, .relax = relax_braids,
    .reach = Reach::tabling_target, .monotone = true, .effort = 250'000, .rung = Rung::never});
// clang-format on

}  // namespace fewsteps::internal
