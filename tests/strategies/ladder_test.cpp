#include <gtest/gtest.h>

#include "strategies/search_support.h"
#include "verify/plain_puzzle.h"
#include "verify/proof/nested_trials.h"
#include "verify/proof_check.h"

namespace fewsteps::internal {
namespace {

// By JPF, on the Sudoku Players' Forum in April 2007.
constexpr const char* kEasterMonster =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

int count_landmarks(const Result& result, Reasons reasons) {
  return static_cast<int>(std::ranges::count(result.proof->landmarks, reasons, &Landmark::reasons));
}

TEST(Ladder, ProvesANestedPathMostlyWithoutReasons) {
  SearchOptions options = options_for("nested-tabling:2", "auto");
  options.keep_proof = options.lists_moves = true;
  Result result = solve_on(1, puzzle_text(kEasterMonster), options);
  EXPECT_EQ(result.status, Status::optimal);
  EXPECT_EQ(result.length(), 4);
  EXPECT_GT(count_landmarks(result, Reasons::none), count_landmarks(result, Reasons::real));
  EXPECT_EQ(verify::verify_proof(result).value_or(verify::Fault()).reason, "");
  result.proof->landmark_bound++;
  EXPECT_TRUE(verify::verify_proof(result));
}

TEST(Ladder, ReachesTheBoundWithoutACapUnderOne) {
  SearchOptions options = options_for("tabling", "exact");
  options.max_cost = 20;
  options.keep_proof = options.lists_moves = true;
  Result result = solve_on(1, puzzle_text(kForumPuzzle), options, {.length_limit = 4});
  EXPECT_EQ(result.lower_bound, 5);
  EXPECT_GT(count_landmarks(result, Reasons::tabling), 0);
  EXPECT_EQ(verify::verify_proof(result).value_or(verify::Fault()).reason, "");
  // The rung is no licence: with fewer reasons a landmark has more moves than were listed.
  for (Landmark& landmark : result.proof->landmarks) landmark.reasons = Reasons::none;
  EXPECT_TRUE(verify::verify_proof(result));
}

TEST(Ladder, ReachesTheBoundWithFreeBasicsWithoutThem) {
  // Number 600 of magictour's top1465, which takes 10 steps with the basics free.
  const PuzzleText puzzle =
      puzzle_text("..6..1...8.3..91...9......7...2...5....1..4...3..468.12.9..4.3....5.....65..3..1.");
  SearchOptions options = options_for("patterns,chains", "auto");
  options.keep_proof = true;
  options.effort = 5;
  Result result = solve_on(1, puzzle, options, {.length_limit = 9});
  ASSERT_EQ(result.lower_bound, 10);
  ASSERT_TRUE(result.proof->landmarks.front().frees_basics);
  result.proof->landmark_bound = 4;
  result.proof->landmarks.resize(40);
  EXPECT_EQ(verify::verify_proof(result).value_or(verify::Fault()).reason, "");
  result.proof->landmarks.insert(result.proof->landmarks.begin(), {.by_real_steps = true});
  EXPECT_TRUE(verify::verify_proof(result).value().reason.ends_with("in a proof that frees the basics"));
}

TEST(NestedTrials, AgreeWithTryingEachTargetAfresh) {
  Random random(21);
  const Puzzle puzzle = make_puzzle(kEasterMonster);
  verify::NestedTrials trials;
  std::array<int, 2> answers{};
  for (int round = 0; round < 4; round++) {
    const State state = thinned_state(puzzle, 236 - 3 * round, random);
    const verify::CountedGrid grid(
        verify::plain_start({.givens = puzzle.text.givens, .pencil_marks = pencil_marks_line(state.candidates)}));
    for (const Candidate target : state.open_candidates().list()) {
      if (target.id % 5 != 0) continue;
      const bool is_refuted = verify::tabling_refutes(grid, target, 2);
      EXPECT_EQ(trials.refutes(grid, state.candidates, target, 2), is_refuted) << candidate_name(target);
      answers[is_refuted ? 1 : 0]++;
    }
  }
  EXPECT_GE(std::ranges::min(answers), 5);
}

}  // namespace
}  // namespace fewsteps::internal
