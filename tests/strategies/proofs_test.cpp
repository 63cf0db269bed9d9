#include <gtest/gtest.h>

#include "audit/audit.h"
#include "landmarks/landmark_search.h"
#include "strategies/search_support.h"
#include "verify/plain_puzzle.h"
#include "verify/proof/hitting_sets.h"
#include "verify/proof/refutations.h"
#include "verify/proof_check.h"

namespace fewsteps::internal {
namespace {

struct RuleSetKind {
  std::string rules;
  std::string free = "singles";
  int cases = 60;
  // Then many sets of moves solve a puzzle whose steps do not, and landmarks alone may take long to come upon a path.
  bool has_loose_moves = false;
  int max_cost = kNoMaxCost;
};

void PrintTo(const RuleSetKind& kind, std::ostream* out) {
  *out << kind.rules << " free " << kind.free << " cap " << kind.max_cost;
}

// Within `exact`, a beam that drops nothing settles most small cases before the landmarks get a turn.
// With `enough`, it goes only a little further once it has that bound.
Result by_landmarks_alone(const Puzzle& puzzle, SearchOptions options, size_t memory, int enough = kNoPath) {
  options.keep_proof = options.lists_moves = true;
  const SearchContext context;
  Search search(puzzle, options, context, find_strategy(options.strategy));
  LandmarkSearch landmarks(search, memory);
  landmarks.raise_bound(search.deadline(), enough);
  landmarks.raise_bound(search.deadline().within_effort(2 * kMillisecond));
  return search.result();
}

void expect_certified(const Result& result) {
  const audit::Audit audit = audit::audit_result(result);
  ASSERT_FALSE(audit.fault) << audit.fault->reason;
  EXPECT_EQ(audit.checked_bound(), result.lower_bound);
  EXPECT_EQ(audit.claims.at(0).claim == audit::Claimed::stuck && audit.all_checked(), result.status == Status::stuck);
}

// For a rule that hardly any random puzzle has. One that does loses candidates for as long as it keeps a step.
Puzzle case_with_rare_step(const std::string& rule, const char* givens, Random& random) {
  const Puzzle whole = make_puzzle(givens);
  StepFinder finder(whole, parse_rules(rule), parse_free_rules("singles"));
  State state = finder.start();
  std::vector<Candidate> wrong = (state.candidates - whole.solution.candidates).list();
  random.shuffle(wrong);
  wrong.resize(wrong.size() / 3 + random.below(wrong.size() / 3));
  for (const Candidate lost : wrong) {
    const State next = finder.after(state, CandidateSet::of(lost));
    if (!finder.bare_steps(next).empty()) state = next;
  }
  return make_puzzle(pencil_marks_line(state.candidates));
}

Puzzle case_with_tridagon(Random& random) {
  constexpr const char* kLoki = "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..";
  return case_with_rare_step("tridagon:1", kLoki, random);
}

class AgainstNaiveSearch : public testing::TestWithParam<RuleSetKind> {};

INSTANTIATE_TEST_SUITE_P(Proofs, AgainstNaiveSearch,
                         testing::ValuesIn(std::vector<RuleSetKind>{
                             {"tabling"},
                             {"forum"},
                             {"locked,subsets,fish,xy-wing,xyz-wing,template", "singles", 150},
                             {"locked,naked-triple,hidden-quad,swordfish,xyz-wing", "singles", 150},
                             {"coloring,locked,hidden-pair,xy-wing", "singles", 150},
                             {"whip:3", "singles", 150},
                             {"subsets,braid:3", "locked", 150},
                             {"template,whip:2", "singles", 150},
                             {"patterns,xy-chain,uniqueness", "basics", 24, true},
                             {"chains:3", "basics", 24, true},
                             {"tabling,forcing", "singles", 30},
                             {"nested-tabling:2", "singles", 10},
                             {"kraken:1", "singles", 24, true},
                             {"locked,ur-kraken:1,bug-kraken:1", "singles", 24, true},
                             {"locked,tridagon:1", "singles", 24, true},
                             {"g-whip:3", "singles", 60},
                             {"tabling", "singles", 60, false, 4},
                             {"forum", "singles", 60, false, 3},
                             {"g-whip", "locked", 40, false, 3},
                             {"patterns,chains", "basics", 24, true, 4},
                             {"kraken", "basics", 24, true, 4},
                         }));

TEST_P(AgainstNaiveSearch, EveryStrategyProvesTheTrueMinimumAndNoMore) {
  Random random(7);
  int compared = 0;
  int with_steps = 0;
  const int least = std::max(1, scaled_cases(GetParam().cases) / 4);
  for (int round = 0; round < scaled_cases(GetParam().cases) || compared < least || with_steps == 0; round++) {
    ASSERT_LT(round, 4 * scaled_cases(GetParam().cases) + 40) << "too few comparisons: " << compared;
    const Puzzle puzzle = GetParam().rules.ends_with("tridagon:1") ? case_with_tridagon(random) : small_case(random);
    SCOPED_TRACE(puzzle.text.typed);
    SearchOptions options = options_for(GetParam().rules, "exact", GetParam().free);
    options.max_cost = GetParam().max_cost;
    const NaiveSearch naive(puzzle, options, 400);
    // A puzzle that the free rules solve shows nothing.
    if (naive.gave_up || naive.shortest == 0) continue;
    compared++;
    options.keep_proof = round % 4 == 1;
    for (const char* strategy : {"exact", "best-first"}) {
      options.strategy = strategy;
      const Result result = solve(puzzle.text, options);
      ASSERT_EQ(result.status, naive.shortest ? Status::optimal : Status::stuck) << strategy;
      ASSERT_EQ(result.length(), naive.shortest) << strategy;
      if (options.keep_proof) expect_certified(result);
    }
    if (!naive.shortest) continue;
    with_steps++;
    // Every fourth time there is room for only a few landmarks, unless that would take too long.
    const bool is_cramped = round % 4 == 0 && *naive.shortest <= 3;
    const Result proven = by_landmarks_alone(puzzle, options, is_cramped ? 4096 : options.memory,
                                             GetParam().has_loose_moves ? *naive.shortest : kNoPath);
    ASSERT_EQ(proven.lower_bound, *naive.shortest);
    if (GetParam().has_loose_moves && !proven.has_path()) continue;
    ASSERT_EQ(proven.length(), naive.shortest);
    ASSERT_EQ(proven.status, Status::optimal);
    if (round % 4 == 1) expect_certified(proven);
  }
  RecordProperty("compared", compared);
  RecordProperty("with_steps", with_steps);
}

TEST(Proofs, TheBoundWithFreeBasicsHoldsWithoutThem) {
  Random random(8);
  int certified = 0;
  for (int round = 0; round < scaled_cases(60, 30); round++) {
    const Puzzle puzzle = small_case(random);
    SCOPED_TRACE(puzzle.text.typed);
    SearchOptions options = options_for(round % 2 == 0 ? "patterns,chains:3" : "als-xz,xy-chain,swordfish", "exact");
    options.keep_proof = options.lists_moves = true;
    const NaiveSearch naive(puzzle, options, 400);
    if (naive.gave_up || naive.shortest.value_or(0) == 0) continue;
    const SearchContext context;
    Search search(puzzle, options, context, find_strategy(options.strategy));
    LandmarkSearch(search, options.memory, true).raise_bound(search.deadline(), *naive.shortest + 1);
    const Result result = search.result();
    ASSERT_LE(result.lower_bound, *naive.shortest);
    if (result.lower_bound < 2) continue;
    certified++;
    EXPECT_TRUE(std::ranges::all_of(result.proof->landmarks, &Landmark::frees_basics));
    expect_certified(result);
  }
  EXPECT_GT(certified, 0);
}

// States along a shortest path of the forum puzzle are as far from the end as one likes, and have few steps.
TEST(Proofs, TheDefaultRulesAgreeWithANaiveSearchAtLengthsOfThreeAndFour) {
  Random random(3);
  const Puzzle whole = make_puzzle(kForumPuzzle);
  const SearchOptions options = options_for("forum", "exact");
  std::map<int, int> cases;
  for (int round = 0; cases[3] < scaled_cases(6) || cases[4] < scaled_cases(4) / 2; round++) {
    ASSERT_LT(round, 1000);
    const Puzzle puzzle = make_puzzle(
        pencil_marks_line(thinned_state(whole, 205 + static_cast<int>(random.below(10)), random).candidates));
    SCOPED_TRACE(puzzle.text.typed);
    const Result proven = by_landmarks_alone(puzzle, options, options.memory);
    const int length = proven.length().value();
    if (length < 3 || length > 4 || cases[length] >= scaled_cases(length == 3 ? 6 : 4) / (length - 2)) continue;
    cases[length]++;
    EXPECT_EQ(NaiveSearch(puzzle, options, 1000000).shortest, length);
    expect_certified(proven);
  }
}

TEST(Proofs, WithEveryRuleABeamOfOneEndsAtTheTrueMinimum) {
  Random random(31);
  for (const Technique& technique : techniques()) {
    const bool needs_cap = technique.least_cap != 0 && technique.most_cap == 0;
    SearchOptions options = options_for("locked," + std::string(technique.name) + (needs_cap ? ":3" : ""), "exact");
    options.width = 1;
    options.keep_proof = true;
    for (int round = 0, compared = 0; round < scaled_cases(4) || compared == 0; round++) {
      ASSERT_LT(round, scaled_cases(4) + 40) << "nothing was compared for " << technique.name;
      const Puzzle puzzle = small_case(random);
      SCOPED_TRACE(std::string(technique.name) + " " + puzzle.text.typed);
      const NaiveSearch naive(puzzle, options, 100);
      if (naive.gave_up || naive.shortest == 0) continue;
      compared++;
      const Result result = solve(puzzle.text, options);
      ASSERT_EQ(result.status, naive.shortest ? Status::optimal : Status::stuck);
      ASSERT_EQ(result.length(), naive.shortest);
      expect_certified(result);
    }
  }
}

TEST(Proofs, WithExoticPatternsAgreeWithANaiveSearch) {
  constexpr const char* kMonster = "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";
  constexpr const char* kExocet = ".2...6..9..71...3.6............73.5....5..8.1..5.....3.4..2......83...1.9.....4..";
  Random random(23);
  for (const auto& [rule, givens] :
       std::map<std::string, const char*>{{"sk-loop", kMonster}, {"msls", kMonster}, {"exocet", kExocet}}) {
    const SearchOptions options = options_for("locked," + rule, "exact");
    for (int round = 0, with_rule = 0; round < scaled_cases(4) || with_rule == 0; round++) {
      ASSERT_LT(round, scaled_cases(4) + 40) << "no path had a step of " << rule;
      const Puzzle puzzle = case_with_rare_step(rule, givens, random);
      SCOPED_TRACE(rule + " " + puzzle.text.typed);
      const NaiveSearch naive(puzzle, options, 100);
      if (naive.gave_up) continue;
      SearchOptions keeping = options;
      keeping.keep_proof = true;
      const Result result = solve(puzzle.text, keeping);
      ASSERT_EQ(result.status, naive.shortest ? Status::optimal : Status::stuck);
      ASSERT_EQ(result.length(), naive.shortest);
      expect_certified(result);
      with_rule += std::ranges::count(result.steps, rule, &Step::technique) > 0 ? 1 : 0;
    }
  }
}

// Number 6 of Peter Norvig's top95. Without moves for forcing, the landmarks of tabling alone would give too high a
// bound.
TEST(Proofs, ForcingShortensAPathOfTabling) {
  const Puzzle puzzle =
      make_puzzle("......52..8.4......3...9...5.1...6..2..7........3.....6...1..........7.4.......3.");
  const SearchOptions both = options_for("tabling,forcing", "exact");
  const Result result = by_landmarks_alone(puzzle, both, both.memory);
  EXPECT_EQ(result.length(), NaiveSearch(puzzle, both, 100000).shortest);
  EXPECT_LT(result.length(), solve(puzzle.text, options_for("tabling", "exact")).length());
  expect_certified(result);
}

// Six moves solve it, if one template is used twice.
TEST(Proofs, ASecondUseOfAMoveIsCertifiedWithoutTheFinders) {
  SearchOptions options = options_for("forum", "auto");
  options.keep_proof = true;
  Result result = solve_on(
      1, puzzle_text("....2..4..7...6....1.5.....2......8....3..7..4.9.........6..1.38...9..........5.."), options);
  ASSERT_EQ(result.length(), 7);
  EXPECT_EQ(result.proof->landmark_bound, 7);
  EXPECT_FALSE(verify::verify_proof(result));
  for (Landmark& landmark : result.proof->landmarks) landmark.later_dead_ends.clear();
  EXPECT_TRUE(verify::verify_proof(result));
}

// Some first step leads to a state with fewer candidates, from which the rest of the way is longer.
bool a_step_spoils_the_way(const Puzzle& puzzle, const SearchOptions& options, int shortest) {
  StepFinder finder(puzzle, options.rules, options.free);
  return std::ranges::any_of(finder.bare_steps(finder.start()), [&](const BareStep& step) {
    const State next = finder.after(finder.start(), step.eliminations);
    const NaiveSearch rest(make_puzzle(pencil_marks_line(next.candidates)), options, 500);
    return !rest.gave_up && rest.shortest.value_or(INT32_MAX) > shortest;
  });
}

TEST(Proofs, HoldWhereOneStepDestroysAnother) {
  Random random(11);
  const SearchOptions options = options_for("locked,naked-triple,hidden-triple,xyz-wing", "exact");
  for (int found = 0; found < 1;) {
    const Puzzle puzzle = random_puzzle(random);
    const NaiveSearch naive(puzzle, options, 500);
    if (!naive.shortest || !a_step_spoils_the_way(puzzle, options, *naive.shortest)) continue;
    found++;
    EXPECT_EQ(solve(puzzle.text, options).length(), naive.shortest);
    EXPECT_EQ(by_landmarks_alone(puzzle, options, options.memory).lower_bound, naive.shortest);
  }
}

TEST(ProofCheck, AcceptsAProofAndRefusesEachKindOfFlaw) {
  SearchOptions options = options_for("forum", "auto");
  options.keep_proof = options.lists_moves = true;
  const Result result = solve_on(1, puzzle_text(kForumPuzzle), options);
  ASSERT_EQ(result.proof->landmark_bound, 5);
  EXPECT_FALSE(verify::verify_proof(result));

  const auto complaint = [&](auto tamper) {
    Result forged = result;
    tamper(*forged.proof);
    return verify::verify_proof(forged).value_or(verify::Fault{}).reason;
  };
  const auto says = [](const std::string& reason, const char* words) {
    return reason.find(words) != std::string::npos;
  };
  EXPECT_PRED2(says, complaint([](Proof& proof) { proof.landmark_bound++; }), "fewer than 6 moves");
  EXPECT_PRED2(says, complaint([](Proof& proof) { proof.landmarks.resize(3); }), "fewer than 5 moves");
  EXPECT_PRED2(says, complaint([](Proof& proof) { proof.landmarks[0].moves.erase(proof.landmarks[0].moves.begin()); }),
               "landmark 1: it lacks");
  EXPECT_PRED2(says, complaint([](Proof& proof) { proof.landmarks[0].moves.push_back(-1); }), "names a move");
  EXPECT_PRED2(says, complaint([](Proof& proof) { proof.landmarks[0].dead_end = CandidateSet::all(); }), "start lacks");
  const CandidateSet solution = make_puzzle(kForumPuzzle).solution.candidates;
  EXPECT_PRED2(says, complaint([&](Proof& proof) { proof.landmarks[0].dead_end = solution; }), "free rules solve");
}

TEST(ProofCheck, PlainRefutationsAgreeWithTheFinders) {
  Random random(23);
  for (int round = 0; round < scaled_cases(30); round++) {
    const Puzzle puzzle = small_case(random);
    StepFinder finder(puzzle, {}, parse_free_rules("singles"));
    const State state = finder.start();
    const verify::PlainGrid grid = verify::plain_pencil_marks(pencil_marks_line(state.candidates));
    const auto expect_same = [&](const ActiveRule& rule, FunctionRef<bool(Candidate)> plainly_removes) {
      CandidateSet removed;
      finder.find(rule, state, state.candidates, [&](const BareStep& step, auto) { removed |= step.eliminations; });
      for (const Candidate target : grid.open_candidates())
        EXPECT_EQ(plainly_removes(target), removed.contains(target));
    };
    const int length = 1 + round % 6;
    const verify::CountedGrid counted(grid);
    expect_same({find_technique("braid"), length},
                [&](Candidate target) { return verify::loose_braid_refutes(counted, target, length); });
    expect_same({find_technique("whip"), length},
                [&](Candidate target) { return verify::whip_refutes(counted, target, length); });
    expect_same({find_technique("nested-braid"), length},
                [&](Candidate target) { return verify::tabling_refutes(counted, target, 2, length); });
    expect_same({find_technique("tabling")},
                [&](Candidate target) { return verify::tabling_refutes(counted, target, 1); });
  }
}

TEST(ProofCheck, HittingSetsAgreeWithTryingEverySubset) {
  Random random(17);
  constexpr int kNumbers = 10;
  for (int round = 0; round < 300; round++) {
    std::vector<std::vector<int>> sets(1 + random.below(25));
    std::vector<unsigned> masks;
    for (std::vector<int>& set : sets) {
      masks.push_back((random.next() & random.next()) % (1U << kNumbers) | 1U << random.below(kNumbers));
      for (const int number : BitsOf(masks.back())) set.push_back(number);
    }
    // Every other time, the last two numbers are later uses of the third last.
    std::vector<int> needs(kNumbers, verify::SetsToHit::kNone);
    for (int number = kNumbers - 2; number < kNumbers && round % 2 == 0; number++) needs[number] = number - 1;
    int fewest = kNumbers;
    for (unsigned chosen = 0; chosen < 1U << kNumbers; chosen++) {
      const unsigned uses = chosen >> (kNumbers - 3);
      if (round % 2 == 0 && (uses & (uses + 1)) != 0) continue;
      if (std::ranges::all_of(masks, [&](unsigned mask) { return (mask & chosen) != 0; })) {
        fewest = std::min(fewest, std::popcount(chosen));
      }
    }
    EXPECT_TRUE(verify::can_hit_all({sets, needs}, fewest));
    EXPECT_FALSE(verify::can_hit_all({sets, needs}, fewest - 1));
  }
}

}  // namespace
}  // namespace fewsteps::internal
