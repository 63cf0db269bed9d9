#include "cli/program.h"
#include "output/json.h"
#include "support/samples.h"

namespace fewsteps::internal {
namespace {

using output::Json;

class Hints : public ProgramTest {
 protected:
  Json hint_for(const std::string& puzzle, const std::string& state) const {
    write_file("game.json", Json{{"puzzle", puzzle}, {"state", state}}.dump());
    return Json::parse(shell("fewsteps steps game.json --order easiest --limit 1 --format json").out);
  }

  const std::string forum_ = kForumPuzzle;
  const std::string solution_ = "538219746962874531174356298283497615741568329695123874329645187857931462416782953";
};

TEST_F(Hints, TheLastEmptyCellIsANakedSingle) {
  const Json hint = hint_for(forum_, "." + solution_.substr(1));
  ASSERT_EQ(hint["steps"].size(), 1);
  EXPECT_EQ(hint["steps"][0]["technique"], "naked-single");
  EXPECT_EQ(hint["steps"][0]["placements"], Json::array({"n5r1c1"}));
  EXPECT_TRUE(hint_for(forum_, solution_)["steps"].empty());
}

TEST_F(Hints, ALookAheadTakesTheDeadEndsThatAnotherGave) {
  const std::string look = "fewsteps steps $FORUM --rules tabling --limit 1 --format json --lookahead";
  EXPECT_FALSE(Json::parse(shell(look).out).contains("dead_ends"));
  const Json first = Json::parse(shell(look + " --dead-ends none").out);
  const std::string one = first["dead_ends"].back();
  const Json second = Json::parse(shell(look + " --dead-ends '" + one + "'").out);
  EXPECT_EQ(second["dead_ends"].front(), one);
  EXPECT_EQ(second["steps"][0]["bound"], 5);
  EXPECT_CONTAINS(shell(look + " --dead-ends '" + one + ",12 3'").err, "number 2 of --dead-ends");
  EXPECT_CONTAINS(shell("fewsteps steps $FORUM --dead-ends none").err, "needs --lookahead");
}

TEST_F(Hints, OneWrongDigitIsOneMistake) {
  for (const std::string wrong : {"1", "3", "9"}) {
    EXPECT_EQ(hint_for(forum_, wrong + forum_.substr(1))["wrong_cells"], Json::array({"r1c1"})) << wrong;
  }
  // Here it leaves r1c2 no candidate.
  EXPECT_EQ(hint_for(forum_, "3." + solution_.substr(2))["wrong_cells"], Json::array({"r1c1"}));
}

TEST_F(Hints, AFullBoardWithAMistakeIsInvalid) {
  const std::string swapped = "35" + solution_.substr(2);
  EXPECT_EQ(hint_for(forum_, swapped)["wrong_cells"], Json::array({"r1c1", "r1c2"}));
  write_file("game.txt", "Puzzle:\n" + forum_ + "\nState:\n" + swapped + "\n");
  EXPECT_CONTAINS(shell("fewsteps steps game.txt").err, "r1c1 is not 3, r1c2 is not 5");
}

TEST_F(Hints, VerifyRefusesEveryDamageToATrace) {
  write_file("game.json", Json{{"puzzle", forum_}, {"state", "5" + forum_.substr(1)}}.dump());
  const Json result =
      Json::parse(shell("fewsteps solve game.json --free basics --strategy greedy --trace --format json").out);
  const auto complaint = [&](const auto& damage) {
    Json damaged = result;
    damage(damaged["trace"]);
    write_file("result.json", damaged.dump());
    const Outcome outcome = shell("fewsteps verify result.json");
    return outcome.status == 0 ? "" : outcome.out;
  };
  const auto first = [](Json& trace, const auto& fits) { return std::find_if(trace.begin(), trace.end(), fits); };
  const auto is_step = [](const Json& entry) { return entry["free"] == false; };
  const auto is_basic = [](const Json& entry) { return entry["free"] == true && entry["placements"].empty(); };

  EXPECT_EQ(complaint([](Json&) {}), "");
  EXPECT_CONTAINS(complaint([](Json& trace) { trace.erase(trace.size() - 1); }), "the trace ends too soon");
  EXPECT_CONTAINS(complaint([](Json& trace) { trace[0]["grid"] = Json(trace[1]["grid"]); }), "entry 1 of the trace");
  EXPECT_CONTAINS(complaint([](Json& trace) { trace[0] = Json(trace.back()); }), "is not the last candidate");
  EXPECT_CONTAINS(complaint([](Json& trace) { trace[0]["placements"][0] = "n1r1c2"; }), "'placements'");
  EXPECT_CONTAINS(complaint([&](Json& trace) { (*first(trace, is_step))["free"] = true; }), "not among the rules");
  EXPECT_CONTAINS(complaint([&](Json& trace) { trace.erase(trace.begin(), first(trace, is_step)); }), "is missing");
  EXPECT_CONTAINS(complaint([&](Json& trace) { (*first(trace, is_basic))["free"] = false; }), "path's next step");
  EXPECT_CONTAINS(complaint([&](Json& trace) { (*first(trace, is_basic))["eliminations"].push_back("n3r1c2"); }),
                  "of the trace");
}

}  // namespace
}  // namespace fewsteps::internal
