#include <algorithm>

#include "techniques/chains/whip_search.h"
#include "techniques/moves/target_moves.h"

namespace fewsteps::internal {
namespace {

class CandidateLinks {
 public:
  using Standing = FieldGrid::Bits;
  static constexpr int kLeastRoomToRemember = 4;

  explicit CandidateLinks(FieldGrid& grid) : grid_(grid), unused_(grid.all_variables()) {}

  const Standing& start() const { return grid_.all_candidates(); }
  bool empties_a_variable(const Standing& before, RightLink next) { return grid_.empties_a_variable(before, {next}); }

  // Takes `last`, and offers what can follow until `try_next` says no more. False if it leaves a variable empty.
  template <class TryNext>
  bool go_on(const Standing& before, RightLink last, int room, GroupGrid::Taken&, TryNext try_next) {
    Standing left;
    if (!grid_.assume(before, {last}, left)) return false;
    for (const int top : grid_.tops_of({last})) unused_.flip(top);
    const FieldGrid::Offer offer{.variables = unused_, .near = Candidate{last}};
    SingleList singles;
    // With more room the test seldom says no, and with less it is no cheaper than trying.
    if (room == 1 || room > 4 || grid_.may_empty_within(room, left, offer)) grid_.list_singles(left, offer, singles);
    for (const uint16_t id : singles) {
      if (!try_next(left, id)) break;
    }
    for (const int top : grid_.tops_of({last})) unused_.flip(top);
    return true;
  }

  LeftLinks left_links(const std::vector<RightLink>& spine) {
    spine_.resize(spine.size());
    std::ranges::transform(spine, spine_.begin(), [](RightLink link) { return Candidate{link}; });
    return {grid_, ChainShape::whip, spine_};
  }

 private:
  FieldGrid& grid_;
  FieldGrid::Bits unused_;  // The variables without a member of the spine.
  std::vector<Candidate> spine_;
};

void find_whips(const Position& position, StepSink& sink) {
  if (position.targets.empty()) return;
  FieldGrid grid(position.state);
  report_chains(
      "whip", position, sink, [&] { return WhipSearch(CandidateLinks(grid), position.deadline); },
      [&](Candidate target) { return chain_of_spine(position, grid, ChainShape::whip, target); });
}

void relax_whips(const ActiveRule& rule, RelaxationBuilder& builder) {
  constexpr int kLongestWorthWhile = 20;  // Nearly every braid has a whip as long as this.
  const int length = std::min(rule.size, rule.max_truths);
  TargetMoves& moves = builder.family_for<TargetMoves>(rule);
  length > kLongestWorthWhile ? moves.allow_braids(kNoCap) : moves.allow_whips(length);
}

}  // namespace

// clang-format off
extern const Technique kWhipRow = whip_row({.name = "whip",
    .summary = "Berthier's whip on one target; N caps the length", .find = find_whips, .relax = relax_whips,
    .reach = Reach::tabling_target, .effort = 200'000, .rung = Rung::whip, .most_advised_cap = 8});
// clang-format on

}  // namespace fewsteps::internal
