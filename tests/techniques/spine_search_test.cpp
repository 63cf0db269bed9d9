// The kernel's search for spines, the verifier's, and a naive one must all agree.
#include "techniques/chains/spine_search.h"

#include <gtest/gtest.h>

#include "grid/notation.h"
#include "kernel/targets.h"
#include "support/samples.h"
#include "techniques/chains/links.h"
#include "techniques/moves/spine_needs.h"
#include "verify/plain_puzzle.h"
#include "verify/proof/loose_chains.h"
#include "verify/proof/refutations.h"

namespace fewsteps::internal {
namespace {

// By the definition: a solved variable is a link like any other, and may be taken again.
bool has_loose_whip(const State& start, const State& state, CandidateSet left, CandidateSet taken, Candidate last,
                    int length) {
  left -= linked_to(last);
  if (state.open.contains(last.cell())) taken.insert(last);
  CandidateSet next;
  bool is_emptied = false;
  (linked_to(last) & start.candidates).for_each([&](Candidate link) {
    for (const Variable variable : variables_of(link)) {
      const CandidateSet rest = candidates_in(variable) & left;
      is_emptied |= rest.empty();
      if (rest.size() == 1) next |= rest - taken - CandidateSet::of(last);
    }
  });
  return is_emptied || (length > 1 && std::ranges::any_of(next.list(), [&](Candidate single) {
                          return has_loose_whip(start, state, left, taken, single, length - 1);
                        }));
}

verify::PlainGrid plain_grid_of(const State& state) {
  return verify::plain_pencil_marks(pencil_marks_line(state.candidates));
}

CandidateSet with_spines(SpineSearch& search, const State& state, const SpineSearch::Question& question) {
  CandidateSet found;
  const CandidateSet without = search.find(state, state.candidates, question, {}, [&](auto spine) {
    EXPECT_LE(std::ssize(spine), question.length);
    EXPECT_FALSE(found.contains(spine.front()));
    found.insert(spine.front());
  });
  EXPECT_EQ(without, state.open_candidates() - found);
  return found;
}

class EverySpine : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override { restrict_kernel_target(GetParam()); }
  void TearDown() override { restrict_kernel_target(kernel_target_names().front()); }

  Random random_{31};
  const Puzzle puzzle_ = make_puzzle(kForumPuzzle);
  const State start_ = thinned_state(puzzle_, kCandidates, random_);
  SpineSearch search_{start_};

  State next_state() { return thinned_state(puzzle_, 150 + static_cast<int>(random_.below(66)), random_); }
};

INSTANTIATE_TEST_SUITE_P(Kernel, EverySpine, testing::ValuesIn(kernel_target_names()),
                         [](const auto& info) { return info.param; });

TEST_P(EverySpine, OfABraidIsThatOfThePlainSearches) {
  int compared = 0;
  for (int round = 0; round < scaled_cases(24, 8); round++) {
    const State state = next_state();
    const int length = 1 + (round * 5) % 12;
    const verify::CountedGrid counted(plain_grid_of(state));
    CandidateSet plain;
    state.open_candidates().for_each([&](Candidate target) {
      if (verify::loose_braid_refutes(counted, target, length)) plain.insert(target);
    });
    EXPECT_EQ(with_spines(search_, state, {ChainShape::braid, length}), plain);
    EXPECT_EQ(verify::with_loose_braids(plain_grid_of(state), state.open_candidates(), length), plain);
    compared += plain.size();
  }
  EXPECT_GT(compared, 50);
}

TEST_P(EverySpine, OfALooseWhipIsThatOfTheDefinition) {
  int over_bridges = 0;
  for (int round = 0; round < scaled_cases(24, 12); round++) {
    const State state = next_state();
    const int length = 1 + (round * 5) % 12;
    const CandidateSet found = with_spines(search_, state, {ChainShape::whip, length});
    const verify::PlainGrid grid = plain_grid_of(state);
    EXPECT_EQ(verify::with_loose_whips(grid, plain_grid_of(start_), state.open_candidates(), length), found);
    over_bridges += (found - verify::with_loose_whips(grid, grid, state.open_candidates(), length)).size();
    if (length > 5) continue;
    state.open_candidates().for_each([&](Candidate target) {
      EXPECT_EQ(has_loose_whip(start_, state, state.candidates, {}, target, length), found.contains(target));
    });
  }
  EXPECT_GT(over_bridges, 0);
}

TEST_P(EverySpine, StandsOnceWhatItNeedsIsGone) {
  int compared = 0;
  for (int round = 0; round < scaled_cases(8); round++) {
    const State state = next_state();
    const SpineSearch::Question question{round % 2 == 0 ? ChainShape::whip : ChainShape::braid, 8};
    SpineSearch(start_).find(state, state.candidates, question, {}, [&](auto spine) {
      const CandidateSet needs = needs_of_spine(start_, state, question.shape, spine);
      ASSERT_FALSE(needs.meets(state.candidates));
      State wider = start_;
      remove_and_apply_singles(wider, needs);
      const CandidateSet target = CandidateSet::of(spine.front()) & wider.candidates;
      EXPECT_TRUE(search_.find(wider, target, question, {}, [&](auto) { compared++; }).empty());
    });
  }
  EXPECT_GT(compared, 20);
}

TEST_P(EverySpine, MayBeThereIfTheSearchGaveUp) {
  const CandidateSet with = with_spines(search_, start_, {ChainShape::braid, 14});
  const auto ignore = [](auto) {};
  const CandidateSet without = search_.find(start_, start_.candidates, {ChainShape::braid, 14, 20}, {}, ignore);
  EXPECT_TRUE(with.any() && without.any() && !without.meets(with));
  EXPECT_LT(without.size(), start_.remaining() - with.size());
  EXPECT_TRUE(search_.find(start_, start_.candidates, {ChainShape::braid, 14}, Deadline().within(0), ignore).empty());
}

}  // namespace
}  // namespace fewsteps::internal
