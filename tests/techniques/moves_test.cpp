// What proofs need of every row's moves.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>

#include "grid/notation.h"
#include "techniques/moves/relaxation.h"
#include "techniques/rule_names.h"
#include "techniques/scales.h"
#include "techniques/step_samples.h"
#include "verify/proof/plain_moves.h"

namespace fewsteps::internal {
namespace {

struct MovesCase {
  std::string rules;
  std::string free = "singles";
  int max_cost = kNoMaxCost;
  CostScale scale;
};

void PrintTo(const MovesCase& kind, std::ostream* out) {
  *out << kind.rules << " free " << kind.free << " cap " << kind.max_cost;
}

std::vector<MovesCase> moves_cases() {
  std::vector<MovesCase> cases{{"forum"},
                               {"patterns,chains", "basics"},
                               {"patterns,chains", "basics", 5},
                               {"als-xz", "basics"},
                               {"als-xy-wing", "basics"},
                               {"als-xz,als-xy-wing,aic", "basics"},
                               {"forum", "singles", 6},
                               {"kraken", "basics", 6},
                               {"kraken:2", "singles", 6},
                               {"ur-kraken", "singles", 7},
                               {"g-whip:12"},
                               {"msls", "singles", 12},
                               {"exocet", "basics", 14},
                               {"complex-fish,coloring,template", "singles", 3},
                               {"naked-pair,naked-triple", "singles", 60, hodoku_scale()},
                               {"finned-fish,turbot-fish", "singles", 130, hodoku_scale()},
                               {"naked-pair,xy-chain", "singles", 110, hodoku_scale()}};
  for (const Technique& technique : techniques()) {
    const std::string name(technique.name);
    const bool takes_any_cap = technique.least_cap != 0 && technique.most_cap == 0;
    if (takes_any_cap) cases.push_back({name + ":3"});
    cases.push_back({takes_any_cap && technique.has_one_target() ? name + ":6" : name});
  }
  return cases;
}

using MoveList = std::map<Move, std::set<CandidateSet>>;

MoveList list_of(Relaxation& moves, const State& state) {
  MoveList list;
  moves.list(state, [&](const Move& move, const CandidateSet& outcome) { list[move].insert(outcome); });
  return list;
}

std::string name_of(const Move& move) {
  return move.varies() ? move.key.family + " " + std::to_string(move.stored().number)
                       : candidate_names(move.removes.list());
}

bool one_covers(const std::set<CandidateSet>& outcomes, const CandidateSet& removed) {
  return std::ranges::any_of(outcomes, [&](const CandidateSet& outcome) { return removed.within(outcome); });
}

class EveryRelaxation : public testing::TestWithParam<MovesCase> {
 protected:
  // Calls `test` on states in which the rules have steps: on `states` of them, and on more until it has counted `least`
  // comparisons. A test that compares too little proves nothing, and fails.
  void for_samples(int states, int least,
                   FunctionRef<void(Relaxation&, const State&, const std::vector<BareStep>&)> test) {
    int left = std::max(1, scaled_cases(10 * states) / 10);
    for (const SampleState& sample : sample_states_for(named_)) {
      StepFinder finder(*sample.puzzle, rules_);
      const State start = finder.start();
      const State state = finder.after(start, start.candidates - sample.state.candidates);
      const std::vector<BareStep> steps = finder.bare_steps(state);
      if (steps.empty()) continue;
      Relaxation moves(std::move(finder), start);
      test(moves, state, steps);
      if ((--left <= 0 && compared_ >= least) || HasFailure()) break;
    }
    RecordProperty("compared", compared_);
    EXPECT_GE(compared_, least) << "too few comparisons";
  }

  // Candidates are taken from the step's own reasoning where that can be done, to make its pattern degenerate.
  State spoiled(StepFinder& finder, State state, const BareStep& step, const Step& explained) {
    CandidateSet used;
    for (const Part& part : explained.explanation.reasoning) {
      used |= CandidateSet::of(part.candidates);
      for (const Variable variable : part.variables) {
        for (const Candidate member : kVariableCandidates[variable.id]) used.insert(member);
      }
    }
    for (size_t taken = 1 + random_.below(4); taken > 0; taken--) {
      const CandidateSet wrong = state.candidates - finder.puzzle().solution.candidates;
      const std::vector<Candidate> choices = (used.meets(wrong) && random_.below(4) != 0 ? used & wrong : wrong).list();
      const State next = finder.after(state, CandidateSet::of(choices[random_.below(choices.size())]));
      if (next.candidates.meets(step.eliminations)) state = next;
    }
    return state;
  }

  const Rules named_ = parse_rules(GetParam().rules);
  const Rules free_ = parse_free_rules(GetParam().free);
  const RuleSet rules_{named_, free_, GetParam().scale, GetParam().max_cost};
  Random random_{29};
  int compared_ = 0;
};

// Every row of the table is a case of its own, so each must reach the count. Only a state that has lost candidates, and
// still has some of the step's eliminations, counts.
TEST_P(EveryRelaxation, WhatAStepRemovesItsMoveRemovesInAnySmallerState) {
  for_samples(5, 20, [&](Relaxation& moves, const State& state, std::vector<BareStep> steps) {
    StepFinder& finder = moves.finder();
    const MoveList here = list_of(moves, state);
    random_.shuffle(steps);
    // Patterns that remove most have the most ways to degenerate.
    std::swap(steps.front(),
              *std::ranges::max_element(steps, {}, [](const BareStep& step) { return step.eliminations.size(); }));
    steps.resize(std::min<size_t>(steps.size(), 3));
    for (const BareStep& step : steps) {
      const Step explained = finder.explain(state, step).value();
      std::vector<Move> fitting;
      for (const auto& [move, outcomes] : here) {
        if (one_covers(outcomes, step.eliminations)) fitting.push_back(move);
      }
      const auto stands_for_it = [&](const Move& move) {
        return std::ranges::count(moves.real_steps(state, move), step.eliminations, &BareStep::eliminations) > 0;
      };
      for (int attempt = 0; attempt < 4; attempt++) {
        const State smaller = spoiled(finder, state, step, explained);
        compared_ += smaller != state ? 1 : 0;
        const MoveList there = list_of(moves, smaller);
        std::erase_if(fitting, [&](const Move& move) {
          const auto found = there.find(move);
          return found == there.end() || std::ranges::none_of(found->second, [&](const CandidateSet& outcome) {
                   return !finder.after(smaller, outcome).candidates.meets(step.eliminations);
                 });
        });
        ASSERT_FALSE(fitting.empty()) << describe(state, explained) << "\nthen "
                                      << pencil_marks_line(smaller.candidates);
      }
      // A BUG+1 has no such smaller state: singles make the step after any loss. That counts, once each loss is tried.
      const std::vector<Candidate> wrong = (state.candidates & moves.false_candidates()).list();
      const auto ends_step = [&](Candidate lost) {
        return !finder.after(state, CandidateSet::of(lost)).candidates.meets(step.eliminations);
      };
      if (step.technique->name == "bug" && std::ranges::all_of(wrong, ends_step))
        compared_ += static_cast<int>(wrong.size());
      ASSERT_TRUE(std::ranges::any_of(fitting, stands_for_it)) << describe(state, explained);
    }
  });
}

class RelaxationWithFreedBasics : public EveryRelaxation {};

// A proof may free the basics though the path does not. Its moves must then stand for steps that are taken among basics
// which are not done yet.
TEST_P(RelaxationWithFreedBasics, ItsMovesStandForStepsAmongThem) {
  const RuleSet counted(named_, parse_free_rules("singles"), GetParam().scale, GetParam().max_cost);
  int states = scaled_cases(4, 1);
  for (const SampleState& sample : sample_states_for(named_)) {
    StepFinder finder(*sample.puzzle, counted);
    const State state = finder.after(finder.start(), finder.start().candidates - sample.state.candidates);
    Relaxation moves(StepFinder(*sample.puzzle, counted.with_free_basics()), finder.start());
    const State closed = moves.finder().after(state, {});
    if (closed == state || closed.solved()) continue;
    std::vector<BareStep> steps = finder.bare_steps(state, closed.open_candidates());
    if (steps.empty()) continue;
    const MoveList here = list_of(moves, closed);
    random_.shuffle(steps);
    steps.resize(std::min<size_t>(steps.size(), 10));
    for (const BareStep& step : steps) {
      const auto does_its_work = [&](const MoveList& list, const State& in, const Move& move) {
        return list.contains(move) && std::ranges::any_of(list.at(move), [&](const CandidateSet& outcome) {
                 return !finder.after(in, outcome).candidates.meets(step.eliminations);
               });
      };
      std::vector<Move> fitting;
      for (const auto& [move, outcomes] : here) {
        if (does_its_work(here, closed, move)) fitting.push_back(move);
      }
      for (int attempt = 0; attempt < 4; attempt++) {
        const State smaller = spoiled(moves.finder(), closed, step, finder.explain(state, step).value());
        const MoveList there = list_of(moves, smaller);
        std::erase_if(fitting, [&](const Move& move) { return !does_its_work(there, smaller, move); });
      }
      ASSERT_FALSE(fitting.empty()) << describe(state, finder.explain(state, step).value());
      compared_++;
    }
    if (--states == 0) break;
  }
  EXPECT_GT(compared_, 0);
}

// The loss of one candidate seldom leaves a target without any whip, so the test above need not meet such a case.
TEST(Moves, OutlastAWhipThatBreaks) {
  const Rules rules = parse_rules("whip:4");
  int broken = 0;
  for (const SampleState& sample : sample_states_for(rules)) {
    StepFinder finder(*sample.puzzle, rules, parse_free_rules("singles"));
    const auto whipped = [&](const State& state) {
      CandidateSet targets;
      for (const BareStep& step : finder.bare_steps(state)) targets |= step.eliminations;
      return targets;
    };
    const State start = finder.start();
    const State state = finder.after(start, start.candidates - sample.state.candidates);
    const CandidateSet targets = whipped(state);
    Relaxation moves(StepFinder(*sample.puzzle, finder.rule_set()), start);
    (state.candidates - sample.puzzle->solution.candidates).for_each([&](Candidate lost) {
      const State smaller = finder.after(state, CandidateSet::of(lost));
      const CandidateSet spoilt = (targets & smaller.candidates) - whipped(smaller);
      broken += spoilt.size();
      EXPECT_EQ(moves.targets(smaller, spoilt), spoilt) << pencil_marks_line(smaller.candidates);
    });
    if (broken > 0) break;
  }
  EXPECT_GT(broken, 0);
}

TEST_P(EveryRelaxation, TheVerifierFindsTheSameMoves) {
  for_samples(2, 4, [&](Relaxation& moves, const State& state, const std::vector<BareStep>&) {
    SCOPED_TRACE(pencil_marks_line(state.candidates));
    const verify::ProofSetting setting({.puzzle = moves.finder().puzzle().text,
                                        .rules = named_,
                                        .free = free_,
                                        .scale = GetParam().scale,
                                        .max_cost = GetParam().max_cost});
    const verify::PlainGrid grid = to_plain(state);
    verify::PlainMoves plain(setting, grid);
    plain.add_all_moves();
    const auto expect_within = [](const MoveList& some, const MoveList& all, const char* whose) {
      for (const auto& [move, outcomes] : some) {
        ASSERT_TRUE(all.contains(move)) << "only the " << whose << " has " << name_of(move);
        for (const CandidateSet& outcome : outcomes) {
          ASSERT_TRUE(one_covers(all.at(move), outcome))
              << name_of(move) << " of the " << whose << " removes " << candidate_names(outcome.list());
        }
      }
    };
    const MoveList list = list_of(moves, state);
    expect_within(plain.found(), list, "verifier");
    expect_within(list, plain.found(), "search");
    for (const auto& entry : list) EXPECT_EQ(Move::of(entry.first.stored()), entry.first) << name_of(entry.first);
    compared_ += static_cast<int>(list.size());
  });
}

TEST_P(EveryRelaxation, ItsShortcutsAgreeWithItsList) {
  for_samples(2, 4, [&](Relaxation& moves, const State& state, const std::vector<BareStep>&) {
    SCOPED_TRACE(pencil_marks_line(state.candidates));
    CandidateSet all;
    for (const auto& [move, listed] : list_of(moves, state)) {
      for (const CandidateSet& outcome : listed) all |= outcome;
      if (compared_ >= 4 && random_.below(8) != 0) continue;
      compared_++;
      const std::vector<CandidateSet> outcomes = moves.outcomes(state, move);
      for (const CandidateSet& outcome : outcomes) ASSERT_TRUE(listed.contains(outcome)) << name_of(move);
      for (const CandidateSet& outcome : listed)
        ASSERT_TRUE(one_covers({outcomes.begin(), outcomes.end()}, outcome)) << name_of(move);
    }
    EXPECT_EQ(moves.targets(state, state.candidates), all);
    EXPECT_TRUE(moves.some_targets(state, all).any());
    EXPECT_TRUE(moves.some_targets(state, state.candidates - all).empty());
  });
}

class RelaxationWithWitnesses : public EveryRelaxation {};

// Witnesses serve only for guesses, but wrong guesses cost time and make landmarks larger.
TEST_P(RelaxationWithWitnesses, WhatItRemembersHoldsInOtherStates) {
  for_samples(2, 100, [&](Relaxation& moves, const State& state, const std::vector<BareStep>&) {
    ASSERT_TRUE(moves.has_witnesses());
    StepFinder& finder = moves.finder();
    std::vector<Move> learnt;
    int remembered = 0;
    int outdated = 0;
    for (int round = 0; round < 12; round++) {
      State other = state;
      for (size_t taken = random_.below(12); taken > 0; taken--) {
        const std::vector<Candidate> wrong = (other.candidates & moves.false_candidates()).list();
        const State next = finder.after(other, CandidateSet::of(wrong[random_.below(wrong.size())]));
        if (!next.solved()) other = next;
      }
      SCOPED_TRACE(pencil_marks_line(other.candidates));
      for (const Move& move : learnt) {
        for (const CandidateSet& known : moves.outcomes(other, move, Care::quick)) {
          const auto covers = [&](const CandidateSet& outcome) {
            return !finder.after(other, outcome).candidates.meets(known);
          };
          outdated += std::ranges::none_of(moves.outcomes(other, move), covers) ? 1 : 0;
          remembered++;
        }
      }
      const CandidateSet targets = moves.targets(other, other.candidates);
      ASSERT_TRUE(moves.some_targets(other, other.candidates - targets, Care::quick).empty());
      for (CandidateSet left = targets; left.any();) left -= moves.some_targets(other, left);
      const MoveList list = list_of(moves, other);
      for (const auto& [move, outcomes] : list) {
        if (random_.below(list.size()) >= 40) continue;
        ASSERT_TRUE(moves.eliminations(other, learnt.emplace_back(move)).any());
      }
    }
    EXPECT_GT(remembered, 50 * outdated);
    compared_ += remembered;
  });
}

// The numbers that released certificates and databases hold.
TEST(Moves, KeepTheirStoredNumbers) {
  const std::vector<std::pair<MoveKey, int>> released{{{"digit", {}, {2, kNoDigit, kNoDigit}}, 3},
                                                      {{"pair", {}, {3, 6, kNoDigit}}, 47},
                                                      {{"fins", {26}, {4, kNoDigit, kNoDigit}}, 59},
                                                      {{"crossing", {11, 21}}, 1121},
                                                      {{"sets", {0, 26}}, 26},
                                                      {{"sets", {12, 3}, {0, 8, 4}}, 1210395},
                                                      {{"sets", {0, 20}, {1, 2, kNoDigit}}, 22030},
                                                      {{.family = "loop", .id = 728}, 728},
                                                      {{.family = "cases", .id = 323}, 323}};
  for (const auto& [key, number] : released) {
    const ProofMove stored{.family = key.family, .number = number};
    EXPECT_EQ(Move{.key = key}.stored(), stored) << number;
    EXPECT_EQ(Move::of(stored).key, key) << number;
  }
  for (const ProofMove& bad : {ProofMove{{}, "digit", 0}, ProofMove{{}, "digit", 10}, ProofMove{{}, "crossing", 99},
                               ProofMove{{}, "sets", -1}, ProofMove{{}, "loop", 729}}) {
    EXPECT_EQ(Move::of(bad).key.family, "unknown") << bad.number;
  }
}

INSTANTIATE_TEST_SUITE_P(Moves, RelaxationWithWitnesses,
                         testing::Values(MovesCase{"aic"}, MovesCase{"patterns,chains", "basics"},
                                         MovesCase{"als-xz", "basics"}, MovesCase{"als-xy-wing", "basics"},
                                         MovesCase{"als-xz,als-xy-wing,aic", "basics"}));

INSTANTIATE_TEST_SUITE_P(Moves, RelaxationWithFreedBasics,
                         testing::Values(MovesCase{"forum"}, MovesCase{"patterns,chains"},
                                         MovesCase{"patterns,chains", "singles", 5}, MovesCase{"als-xz"},
                                         MovesCase{"als-xy-wing"}, MovesCase{"sue-de-coq"}, MovesCase{"swordfish"},
                                         MovesCase{"aic"}, MovesCase{"kraken"}, MovesCase{"ur-kraken"},
                                         MovesCase{"exocet"}, MovesCase{"whip:6"}, MovesCase{"forcing"}));

INSTANTIATE_TEST_SUITE_P(Moves, EveryRelaxation, testing::ValuesIn(moves_cases()), [](const auto& kind) {
  std::string name = kind.param.rules + "_" + std::to_string(kind.index);
  std::ranges::replace_if(
      name, [](char letter) { return std::isalnum(letter) == 0; }, '_');
  return name;
});

}  // namespace
}  // namespace fewsteps::internal
