// A search that is stopped at any poll, in any way, claims nothing false.
#include <gtest/gtest.h>
#include <tbb/parallel_for.h>
#include <tbb/task_group.h>

#include "audit/audit.h"
#include "landmarks/brancher.h"
#include "strategies/search_support.h"

namespace fewsteps::internal {
namespace {

enum class Cut { deadline, cancellation, exception };

struct Injected {};

struct CutCase {
  std::string rules;
  std::string strategy;
  std::optional<size_t> width;
  int length = 0;  // The true minimum for the forum puzzle; 0 if it is stuck.
};

void PrintTo(const CutCase& kind, std::ostream* out) { *out << kind.rules << " by " << kind.strategy; }

// Returns every result that the search gave, and the number of its polls.
int64_t search_until(int64_t poll, Cut cut, const SearchOptions& options, int threads, std::vector<Result>& results) {
  std::atomic<int64_t> polls = 0;
  tbb::task_group_context group;
  SearchContext context{.on_improvement = [&](const Result& result) { results.push_back(result); }};
  context.is_over = [&] {
    const int64_t number = ++polls;
    if (number == poll && cut == Cut::cancellation) group.cancel_group_execution();
    if (number == poll && cut == Cut::exception) throw Injected();
    return number >= poll && cut == Cut::deadline;
  };
  const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
  try {
    // As in a run, the search is one body of an outer loop.
    tbb::task_arena(threads).execute([&] {
      tbb::parallel_for(
          0, 1, [&](int) { results.push_back(solve(puzzle_text(kForumPuzzle), options, context)); }, group);
    });
  } catch (const Injected&) {
    EXPECT_EQ(cut, Cut::exception);
  }
  return polls;
}

class CutShort : public testing::TestWithParam<CutCase> {};

INSTANTIATE_TEST_SUITE_P(Claims, CutShort,
                         testing::ValuesIn(std::vector<CutCase>{
                             {"tabling", "auto", {}, 5},
                             {"forum", "exact", 1, 5},
                             {"tabling", "beam", 3000, 5},
                             {"tabling", "best-first", {}, 5},
                             {"subsets,braid:8", "exact", 1, 0},
                             {"tabling,forcing", "exact", 1, 3},
                             {"subsets,whip:6", "auto", {}, 0},
                             {"tabling", "greedy", {}, 5},
                         }));

TEST_P(CutShort, ClaimsNothingFalse) {
  const CutCase& kind = GetParam();
  SearchOptions options = options_for(kind.rules, kind.strategy);
  options.width = kind.width;
  options.keep_proof = true;
  constexpr int64_t kMostPolls = 20000;
  std::vector<Result> results;
  const int64_t polls = std::min(kMostPolls, search_until(kMostPolls, Cut::deadline, options, 1, results));
  Random random(37);
  for (int round = 0; round < scaled_cases(18); round++) {
    // As many early as late.
    const int64_t poll = 1 + static_cast<int64_t>(random.below(1 + (polls >> random.below(8))));
    const Cut cut = static_cast<Cut>(round % 3);
    SCOPED_TRACE(testing::Message() << "cut " << round % 3 << " at poll " << poll);
    results.clear();
    search_until(poll, cut, options, 1 + round % 2, results);
    for (const Result& result : results) {
      ASSERT_TRUE(kind.length == 0 || result.status != Status::stuck);
      ASSERT_TRUE(kind.length == 0 || result.lower_bound <= kind.length);
    }
    if (results.empty() || !results.back().proof || results.back().proof->landmarks.size() > 60) continue;
    results.back().proof->exhaustive_bound = 0;
    const std::optional<verify::Fault> fault = audit::audit_result(results.back()).fault;
    ASSERT_FALSE(fault) << fault->reason;
  }
}

// Its finders may have stopped early, and a saved proof would carry it on.
TEST(Claims, NoLandmarkIsKeptOnceTheDeadlineHasPassed) {
  const Puzzle puzzle = make_puzzle(kForumPuzzle);
  const SearchOptions options = options_for("tabling", "exact");
  const std::atomic<bool> interrupted = true;
  const SearchContext context{.interrupted = &interrupted};
  Search search(puzzle, options, context, find_strategy("exact"));
  MoveTable table;
  LandmarkStore store(table, search.start(), puzzle.solution, options.memory, 1);
  const Branch full{.chosen = {table.id_of(Move{.removes = CandidateSet::of(*parse_candidate("n1r8c3"))}, 1)}};
  const Brancher::Outcome outcome =
      Brancher(search, false, search.deadline(), Prices(), table, store, 0).explore(full, 1, kSecond, Purpose::proof);
  EXPECT_EQ(store.size(), 0);
  ASSERT_EQ(outcome.unexplored.size(), 1);
  EXPECT_EQ(outcome.unexplored.front().chosen, full.chosen);
}

TEST(Checklist, ConcludesOnlyWhenAllIsTickedOffInTime) {
  Checklist work(4, 2);
  work.tick();
  work.add(1);
  work.tick();
  EXPECT_FALSE(work.conclude({}));
  work.tick();
  EXPECT_FALSE(work.conclude(Deadline().within(0)));
  EXPECT_EQ(Claim::by_exhaustion(work.conclude({}).value(), {}).bound(), 5);
}

TEST(Claims, AVerifiedPathWithdrawsARecalledBound) {
  SearchOptions options = options_for("tabling", "auto");
  options.keep_proof = true;
  const Result result = solve(puzzle_text(kForumPuzzle), options, {.known_bound = 9});
  EXPECT_EQ(result.length(), 5);
  EXPECT_EQ(result.lower_bound, 5);
  EXPECT_EQ(audit::audit_result(result).checked_bound(), 5);
}

TEST(Claims, AProofGoesOnFromWhereItWasCut) {
  SearchOptions options = options_for("forum", "exact");
  options.width = 1;
  options.keep_proof = true;
  Result result;
  OpenProof saved{.branches = {{}}};
  int calls = 0;
  for (; result.status != Status::optimal; calls++) {
    ASSERT_LT(calls, 200);
    const size_t known = saved.landmarks.size();
    std::atomic<int64_t> polls = 0;
    const SearchContext context{.known_path = result.steps,
                                .known_bound = result.lower_bound,
                                .known_proof = result.proof,
                                .is_over = [&] { return ++polls > 200 + 4 * static_cast<int64_t>(known); },
                                .open_proof = saved,
                                .on_open_proof =
                                    [&](OpenProof open) {
                                      open.landmarks.insert(open.landmarks.begin(), saved.landmarks.begin(),
                                                            saved.landmarks.end());
                                      saved = open;
                                    }};
    result = solve_on(1, puzzle_text(kForumPuzzle), options, context);
    ASSERT_LE(result.lower_bound, 5);
  }
  EXPECT_GT(calls, 1);
  EXPECT_EQ(audit::audit_result(result).checked_bound(), 5);
}

// Landmarks of slow rules wait until they seem to be needed, by targets that may be wrong.
TEST(Claims, RestOnNoSavedTargets) {
  // Tatooine Sunset, as in data/records.
  const PuzzleText puzzle =
      puzzle_text("...........12....3.4..5..6..5..6..7...38....2.....7..............23...98.6..7..5.");
  SearchOptions options = options_for("whip:4", "exact", "locked");
  options.width = 1;
  options.keep_proof = true;
  OpenProof saved;
  const auto save = [&](OpenProof open) {
    open.landmarks.insert(open.landmarks.begin(), saved.landmarks.begin(), saved.landmarks.end());
    saved = open;
  };
  solve_on(1, puzzle, options, {.length_limit = 5, .on_open_proof = save});
  ASSERT_EQ(saved.length, 6);
  ASSERT_TRUE(std::ranges::any_of(saved.landmarks, [](const Landmark& landmark) { return landmark.targets.any(); }));

  Random random(3);
  for (const int kind : {0, 1, 2}) {
    OpenProof spoilt = saved;
    for (Landmark& landmark : spoilt.landmarks) {
      if (landmark.targets.empty()) continue;
      const std::vector<Candidate> marks = landmark.dead_end.list();
      if (kind == 1) landmark.targets = CandidateSet::of(marks.at(random.below(marks.size())));
      if (kind == 2) landmark.targets = landmark.dead_end;
    }
    const Result result = solve_on(1, puzzle, options, {.known_bound = 6, .open_proof = spoilt});
    EXPECT_EQ(result.length(), 7);
    EXPECT_EQ(audit::audit_result(result).checked_bound(), 7);
  }
}

}  // namespace
}  // namespace fewsteps::internal
