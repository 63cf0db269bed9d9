// Through the public headers alone, as a user of the library would.
#include <gtest/gtest.h>

#include <algorithm>
#include <thread>

#include "fewsteps/fewsteps.h"
#include "grid/notation.h"
#include "support/samples.h"

namespace fewsteps {
namespace {

using internal::kForumPuzzle;

const Options kTabling{{"rules", "tabling"}};

template <class Work>
std::string code_thrown_by(const Work& work) {
  try {
    work();
  } catch (const Error& error) {
    return error.code();
  }
  return "nothing";
}

std::string without_spaces(std::string text) {
  std::erase(text, ' ');
  return text;
}

TEST(Library, SolvesAndVerifies) {
  const Result result = solve(kForumPuzzle, {{"rules", "tabling"}, {"time", "10m"}});
  EXPECT_EQ(result.status, "optimal");
  EXPECT_EQ(result.length, 5);
  EXPECT_EQ(result.lower_bound, 5);
  EXPECT_EQ(result.puzzle.givens(), kForumPuzzle);
  EXPECT_EQ(result.steps.back().remaining(), 0);

  std::string json = result.render("json");
  const Verdict verdict = verify(json);
  EXPECT_TRUE(verdict.holds);
  ASSERT_EQ(verdict.findings.size(), 1);
  EXPECT_NE(verdict.findings[0].render().find("ok, 5 steps"), std::string::npos);
  EXPECT_TRUE(check_post(result.render("forum"), {{"time", "1m"}}).holds);

  const std::string removed = result.steps[0].eliminations().at(0);
  json.replace(json.find(removed), removed.size(), "n5r1c1");
  EXPECT_FALSE(verify(json).holds);
  EXPECT_FALSE(verify("").holds);
}

TEST(Library, RatesAndTradesOff) {
  const Result rated = rate(kForumPuzzle, {{"rules", "braid"}});
  EXPECT_EQ(rated.status, "optimal");
  EXPECT_EQ(rated.rating, rated.rating_bound);
  EXPECT_EQ(rated.rating, rated.hardest);

  const Tradeoff tradeoff =
      trade_off("..8..9..17.4.......5..76.......24.5..1..5...9......7..8.9.....6...2..1..2..9.....",
                {{"rules", "tabling"}, {"time", "2"}});
  ASSERT_FALSE(tradeoff.front.empty());
  EXPECT_EQ(tradeoff.front.front().hardest, tradeoff.rating.rating);
  EXPECT_TRUE(tradeoff.render("html").starts_with("<!"));
}

TEST(Library, AnInvalidPuzzleHasItsCodeEverywhere) {
  const std::string forum = kForumPuzzle;
  for (const auto& [text, code] : std::map<std::string, std::string>{{forum.substr(1), "unreadable"},
                                                                     {"4" + forum.substr(1), "repeated-digit"},
                                                                     {"1" + forum.substr(1), "no-solution"},
                                                                     {std::string(81, '.'), "many-solutions"}}) {
    const Puzzle puzzle(text);
    const Result result = solve(puzzle);
    EXPECT_EQ(result.status, "invalid");
    EXPECT_EQ(result.error_code, code);
    EXPECT_NE(result.render("json").find(R"("error_code":")" + code), std::string::npos);
    EXPECT_EQ(code_thrown_by([&] { Position{puzzle}; }), code);
  }
}

TEST(Library, AWrongCallThrowsWithACode) {
  EXPECT_EQ(code_thrown_by([] { solve(kForumPuzzle, {{"rulse", "tabling"}}); }), "usage");
  EXPECT_EQ(code_thrown_by([] { solve(kForumPuzzle, {{"threads", "0"}}); }), "usage");
  EXPECT_EQ(code_thrown_by([] { Position(kForumPuzzle, {{"limit", "1"}}); }), "usage");
  EXPECT_EQ(code_thrown_by([] { solve("no puzzle").render("csv"); }), "usage");
  EXPECT_EQ(code_thrown_by([] { Puzzle(kForumPuzzle + std::string("\n") + kForumPuzzle); }), "usage");
  EXPECT_EQ(code_thrown_by([] { read_puzzles("absent.txt"); }), "file");
}

TEST(Library, AListKeepsItsOrder) {
  internal::Random random(1);
  std::vector<Puzzle> puzzles{"no puzzle"};
  std::vector<std::string> expected{""};
  for (int count = 0; count < 12; count++) {
    expected.push_back(internal::random_puzzle(random).text.givens);
    puzzles.emplace_back(expected.back());
  }
  for (const auto each : {solve_all, rate_all}) {
    std::vector<std::string> given;
    each(puzzles, {{"rules", "tabling"}, {"threads", "3"}, {"time", "0.5"}},
         [&](const Result& result) { given.push_back(result.puzzle.givens()); }, {});
    EXPECT_EQ(given, expected);
  }
}

TEST(Library, ACancelledSearchGivesTheBestThatItHas) {
  // Number 29 of magictour's top1465, whose proof is far out of reach.
  const Puzzle hard("..1.....7...89..........6..26..3.......5...749...........1.4.5.83.............2..");
  std::atomic<bool> cancel = false;
  const Monitor monitor{&cancel, [&](const Progress& progress) { cancel = cancel || progress.best.has_value(); }};
  const Options options{{"rules", "whip:12"}, {"free", "locked"}, {"time", "10m"}, {"threads", "1"}};
  EXPECT_EQ(solve(hard, options, monitor).status, "best-found");
  EXPECT_EQ(solve(hard, options, monitor).status, "unknown");
  EXPECT_FALSE(verify(solve(kForumPuzzle, {{"strategy", "greedy"}}).render("json"), {}, monitor).holds);
}

TEST(Position, ListsWhatTheCommandLists) {
  for (const std::string rules : {"forum", "whip:8,kraken:2"}) {
    const std::vector<Step> steps = Position(kForumPuzzle, {{"rules", rules}}).steps();
    ASSERT_FALSE(steps.empty());
    std::string listed;
    for (const Step& step : steps) listed += (listed.empty() ? "" : ",") + step.json();
    const std::string response =
        run_json(R"({"call":"steps","options":{"rules":")" + rules + R"("},"inputs":[")" + kForumPuzzle + R"("]})");
    EXPECT_NE(response.find(R"("steps":[)" + listed + "]"), std::string::npos) << rules;
  }
}

TEST(Position, TakesStepsInEveryForm) {
  const Position start(kForumPuzzle, kTabling);
  const Position opened(kForumPuzzle, {{"rules", "tabling"}, {"after", "n1r8c3 n4r4c7 n7r9c1"}});
  EXPECT_EQ(start.remaining(), 216);
  EXPECT_EQ(opened.remaining(), 190);
  EXPECT_EQ(start.apply("n1r8c3").apply("r4c7<>4").apply(opened.path().at(2)).pencil_marks(), opened.pencil_marks());
  EXPECT_TRUE(opened.apply("n4r9c7 n4r6c5").solved());
  EXPECT_EQ(code_thrown_by([&] { start.apply("n5r1c1"); }), "not-a-step");
  EXPECT_EQ(code_thrown_by([&] { opened.apply(opened.path().at(0)); }), "not-a-step");
  EXPECT_EQ(code_thrown_by([&] { start.apply(opened.hints().at(0)); }), "not-a-step");
  EXPECT_EQ(code_thrown_by([&] {
              Position(kForumPuzzle, {{"rules", "fish"}}).apply(start.steps().at(0));
            }),
            "not-a-step");
}

TEST(Position, AStepOutlivesItsPositionAndSuitsAnyThread) {
  const std::vector<Step> steps = Position(kForumPuzzle, kTabling).steps();
  const auto all_costs = [&] {
    int sum = 0;
    for (const Step& step : steps) sum += step.cost();
    return sum;
  };
  int other = 0;
  std::thread thread([&] { other = all_costs(); });
  const int own = all_costs();
  thread.join();
  EXPECT_GT(own, 0);
  EXPECT_EQ(own, other);
}

TEST(Position, HintsFillTheGrid) {
  internal::Random random(2);
  for (int count = 0; count < internal::scaled_cases(9); count++) {
    const internal::Puzzle puzzle = internal::random_puzzle(random);
    Position position(puzzle.text.givens,
                      {{"rules", "forum"}, {"free", std::array{"singles", "basics", "none"}[count % 3]}});
    for (std::vector<Step> hints; !(hints = position.hints()).empty();) position = position.apply(hints[0]);
    EXPECT_TRUE(position.solved());
    EXPECT_EQ(without_spaces(position.grid()), internal::solved_cells_line(puzzle.solution));
  }
}

}  // namespace
}  // namespace fewsteps
