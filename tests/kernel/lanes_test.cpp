#include "kernel/lanes.h"

#include <gtest/gtest.h>

#include "kernel/prober.h"
#include "kernel/targets.h"
#include "support/samples.h"

namespace fewsteps::internal {
namespace {

class EveryTarget : public testing::TestWithParam<std::string> {
  void SetUp() override { restrict_kernel_target(GetParam()); }
  void TearDown() override { restrict_kernel_target(kernel_target_names().front()); }
};

INSTANTIATE_TEST_SUITE_P(Kernel, EveryTarget, testing::ValuesIn(kernel_target_names()),
                         [](const auto& info) { return info.param; });

TEST(Targets, EndWithThePortableOne) {
  const std::string last = kernel_target_names().back();
  EXPECT_TRUE(last == "SCALAR" || last == "EMU128") << last;
}

TEST_P(EveryTarget, IsTheOneInUse) { EXPECT_EQ(kernel_target_name(), GetParam()); }

TEST_P(EveryTarget, RefutesWhatThePlainTwinRefutes) {
  Random random(1);
  for (int round = 0; round < 30; round++) {
    const Puzzle puzzle = round == 0 ? make_puzzle(kForumPuzzle) : random_puzzle(random);
    Prober prober(puzzle.start);
    for (const State& state : {puzzle.start, thinned_state(puzzle, 729, random), thinned_state(puzzle, 120, random)}) {
      const CandidateSet refuted = prober.refuted(state, CandidateSet::all());
      EXPECT_EQ(refuted, refuted_one_by_one(state, CandidateSet::all()));
      EXPECT_FALSE(refuted.meets(puzzle.solution.candidates));
    }
  }
}

// A walk down and back up, as a search takes it, so that probes go on from each kind of earlier table.
TEST_P(EveryTarget, GoesOnFromWiderStatesAsIfItBeganAnew) {
  Random random(4);
  int with_refuted = 0;
  for (int round = 0; round < 6; round++) {
    const Puzzle puzzle = round == 0 ? make_puzzle(kForumPuzzle) : random_puzzle(random);
    std::vector<State> line{puzzle.start};
    Prober prober(round % 2 == 0 ? puzzle.start : thinned_state(puzzle, 120, random), puzzle.solution.candidates);
    for (int move = 0; move < 100; move++) {
      if (random.below(8) == 0) line.resize(1 + random.below(line.size()));
      State state = line.back();
      CandidateSet asked;
      state.open_candidates().for_each([&](Candidate candidate) {
        if (random.below(100) == 0) state.candidates.erase(candidate);
        if (random.below(4) != 0) asked.insert(candidate);
      });
      if (!apply_singles(state)) continue;
      line.push_back(state);
      const CandidateSet refuted = refuted_one_by_one(state, asked);
      const CandidateSet some = random.below(2) == 0 ? prober.some_refuted(state, asked) : refuted;
      ASSERT_TRUE(some.within(refuted));
      ASSERT_EQ(some.empty(), refuted.empty());
      if (random.below(2) == 0) {
        ASSERT_EQ(prober.refuted(state, asked), refuted);
      }
      with_refuted += refuted.empty() ? 0 : 1;
    }
  }
  EXPECT_GT(with_refuted, 50);
}

TEST_P(EveryTarget, ServesTheLargestBoard) {
  Random random(2);
  const State state = thinned_state(make_puzzle(kForumPuzzle), 729, random);
  EXPECT_EQ(Prober(State{}).refuted(state, CandidateSet::all()).size(), 20);
}

TEST_P(EveryTarget, ClosesEachLaneOfAFullBatchAsSinglesDo) {
  Random random(3);
  const Puzzle puzzle = make_puzzle(kForumPuzzle);
  const Board board(puzzle.start);
  Lanes lanes(board);
  std::vector<State> states;
  while (lanes.room() > 0) {
    State state = puzzle.start;
    for (size_t left = random.below(40); left > 0; left--) {
      state.candidates.erase(board.candidate(static_cast<int>(random.below(board.size()))));
    }
    states.push_back(state);
    lanes.add(board.pack(state.candidates).data());
  }
  lanes.close();
  int contradictions = 0;
  for (int lane = 0; lane < lanes.size(); lane++) {
    const bool alive = apply_singles(states[lane]);
    ASSERT_EQ(lanes.contradicted(lane), !alive);
    contradictions += alive ? 0 : 1;
    Packed open{};
    lanes.read(lane, open.data());
    if (alive) {
      ASSERT_EQ(open, board.pack(states[lane].open_candidates()));
    }
  }
  EXPECT_GT(contradictions, 0);
  EXPECT_LT(contradictions, lanes.size());
}

TEST_P(EveryTarget, PairedCandidatesAreThoseWhoseRemovalLeavesASingle) {
  Random random(4);
  const Puzzle puzzle = make_puzzle(kForumPuzzle);
  const Board board(puzzle.start);
  for (int remaining = 216; remaining > 60; remaining -= 12) {
    const State state = thinned_state(puzzle, remaining, random);
    Lanes lanes(board);
    lanes.add(board.pack(state.candidates).data());
    lanes.find_paired();
    Packed paired{};
    lanes.read(0, paired.data());
    state.open_candidates().for_each([&](Candidate candidate) {
      State next = state;
      const bool alive = remove_and_apply_singles(next, CandidateSet::of(candidate));
      EXPECT_EQ(has_bit(paired.data(), board.index(candidate)), !alive || next.open != state.open);
      EXPECT_EQ(paired_candidates(state).contains(candidate), !alive || next.open != state.open);
    });
  }
}

}  // namespace
}  // namespace fewsteps::internal
