#include "strategies/lookahead.h"

#include <gtest/gtest.h>

#include "strategies/search_support.h"
#include "techniques/bare_path.h"

namespace fewsteps::internal {
namespace {

TEST(Lookahead, LabelsAreThoseOfSolvingAfterEachStep) {
  Random random(22);
  std::array<int, 2> compared{};  // Steps that keep to the minimum, and others.
  for (const auto& [rules, free] : {std::pair("tabling", "singles"),
                                    {"locked,subsets,whip:4", "singles"},
                                    {"x-chain,xy-chain,xyz-wing,als-xz", "basics"}}) {
    const SearchOptions options = options_for(rules, "auto", free);
    for (int round = 0; round < 6; round++) {
      const Puzzle puzzle = small_case(random);
      StepFinder finder(puzzle, rule_set_of(options));
      const std::vector<Step> steps = finder.explained_steps(finder.start());
      const Result whole = solve(puzzle.text, options);
      const Lookahead lookahead =
          look_ahead(puzzle, options, finder.start(), steps, {}, nullptr, [](const Lookahead&) {});
      ASSERT_EQ(lookahead.outlooks.size(), steps.size());
      EXPECT_EQ(lookahead.is_stuck, whole.status == Status::stuck);
      for (size_t at = 0; at < steps.size() && whole.has_path(); at += 1 + steps.size() / 6) {
        SCOPED_TRACE(std::string(rules) + " " + pencil_marks_line(finder.start().candidates) + " step " +
                     std::to_string(at));
        const Result after = solve(puzzle.text, options, {.opening = {steps[at]}});
        EXPECT_EQ(lookahead.outlooks[at].best, after.length());
        if (after.has_path()) {
          EXPECT_EQ(lookahead.outlooks[at].bound, after.bound_after_opening);
        }
        compared[after.length() == whole.length() ? 0 : 1]++;
      }
    }
  }
  EXPECT_GE(std::ranges::min(compared), 10);
}

TEST(Lookahead, HandsItsDeadEndsToTheNextPosition) {
  const Puzzle puzzle = make_puzzle(kForumPuzzle);
  const SearchOptions options = options_for("tabling", "auto");
  StepFinder finder(puzzle, rule_set_of(options));
  const auto look = [&](const State& state, std::span<const CandidateSet> dead_ends) {
    return look_ahead(puzzle, options, state, finder.explained_steps(state), dead_ends, nullptr,
                      [](const Lookahead&) {});
  };
  const State next = finder.states_along(finder.start(), solve(puzzle.text, options).steps).at(1);
  std::vector<CandidateSet> handed = look(finder.start(), {}).dead_ends;
  std::erase_if(handed, [&](const CandidateSet& dead_end) { return !dead_end.within(next.candidates); });
  ASSERT_GT(handed.size(), 3);
  const Lookahead afresh = look(next, {});
  const Lookahead helped = look(next, handed);
  EXPECT_EQ(helped.outlooks, afresh.outlooks);
  for (const CandidateSet& dead_end : handed) EXPECT_GT(std::ranges::count(helped.dead_ends, dead_end), 0);
  // Whatever else they are, they change no label.
  const std::vector<CandidateSet> nonsense{
      {}, CandidateSet::all(), puzzle.solution.candidates, next.candidates - puzzle.solution.candidates};
  EXPECT_EQ(look(next, nonsense).outlooks, afresh.outlooks);
}

TEST(Paths, OthersReallyDiffer) {
  SearchOptions options = options_for("tabling", "auto");
  options.paths = 6;
  const Result result = solve(puzzle_text(kForumPuzzle), options);
  ASSERT_EQ(result.other_paths.size(), 5);
  std::set<std::vector<Candidate>> first_steps{result.steps.front().eliminations};
  for (const Path& path : result.other_paths) first_steps.insert(path.front().eliminations);
  // Looking ahead shows that there are no more.
  EXPECT_EQ(first_steps.size(), 3);
}

}  // namespace
}  // namespace fewsteps::internal
