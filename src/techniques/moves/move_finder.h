#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "path/move.h"
#include "techniques/step_finder.h"

namespace fewsteps::internal {

// Proofs count moves in the place of steps. The contract, which a property test tries on every row of the table:
//
//   Each step, in a state S, has a move such that in every state D within S, whatever the step removes of D is also
//   removed by one outcome of that move in D, and the singles after it.
//
// All states lie between one start and its solution, and are closed under the free rules. A move may do more than any
// step can; that weakens a bound, but never makes it false. The verifier has a plain twin of each family of moves, and
// the two must agree.

// Is given a move and one of its outcomes, which is not empty. Both may repeat.
using MoveVisitor = FunctionRef<void(const Move&, const CandidateSet& eliminations)>;
// The outcome may be empty.
using OutcomeVisitor = FunctionRef<void(const CandidateSet& eliminations)>;

// Why a move applies. In any state without `needs_gone`, the same argument removes what is left of `removes`. If its
// pattern has degenerated there, that may be the work of other moves, so a witness serves only for guesses.
struct Witness {
  CandidateSet needs_gone;
  CandidateSet removes;
};
using WitnessVisitor = FunctionRef<void(const Witness&)>;

class LooseGraph;

// What the moves of one relaxation share.
struct MoveSetting {
  StepFinder& finder;  // Once its deadline has passed, any answer may be short of moves.
  const State& start;
  CandidateSet false_candidates;                              // Those of the start.
  size_t most_table_bytes = SIZE_MAX;                         // A table that would outgrow this throws std::bad_alloc.
  mutable std::vector<std::shared_ptr<LooseGraph>> graphs{};  // See LooseGraph::shared.

  CandidateSet true_candidates() const { return solution() & start.open_candidates(); }
  const CandidateSet& solution() const { return finder.puzzle().solution.candidates; }
};

// Finds one family of moves, for one thread. Only `list` is needed: the rest are shortcuts that must agree with it.
class MoveFinder {
 public:
  explicit MoveFinder(const MoveSetting& setting) : setting_(setting) {}
  virtual ~MoveFinder() = default;

  // Every move that removes something.
  virtual void list(const State& state, MoveVisitor visit) = 0;
  // The family of its varying moves; empty if it has only fixed ones.
  virtual std::string_view family() const { return {}; }
  virtual bool has_fixed_moves() const { return family().empty(); }
  // Of what it lists once, at the start.
  virtual size_t table_bytes() const { return 0; }

  // Those of `among` that some move removes.
  virtual CandidateSet targets(const State& state, const CandidateSet& among);
  // At least one of those, if there is any.
  virtual CandidateSet some_targets(const State& state, const CandidateSet& among) { return targets(state, among); }
  // Of a fixed move that has something left to remove. True at least where `list` has it.
  virtual bool applies(const State& state, const CandidateSet& removes);
  virtual void outcomes(const State& state, const MoveKey& key, OutcomeVisitor visit);

  // Whether the answers above are cheap. If not, these two may give a part of them that is. Either way, some targets
  // will do.
  virtual bool is_quick() const { return false; }
  virtual CandidateSet quick_targets(const State& state, const CandidateSet& among) {
    return is_quick() ? targets(state, among) : CandidateSet();
  }
  virtual bool quickly_applies(const State& state, const CandidateSet& removes) {
    return is_quick() && applies(state, removes);
  }

  // If so, quick answers about a move come from its witnesses alone, which the relaxation keeps.
  virtual bool has_witnesses() const { return false; }
  // For a move that applies. Some outcomes may have none.
  virtual void witnesses(const State&, const Move&, WitnessVisitor) {}

 protected:
  // Reports a fixed move by all that it could remove, unless that is gone.
  void report_fixed(const State& state, const CandidateSet& removes, MoveVisitor visit) const;
  // Likewise an outcome of a varying move.
  void report_varying(const State& state, const MoveKey& key, const CandidateSet& removes, MoveVisitor visit) const;

  const MoveSetting& setting_;
};

// What a row's `relax` adds its rule to.
class RelaxationBuilder {
 public:
  struct Family {
    std::unique_ptr<MoveFinder> finder;
    std::vector<ActiveRule> rules;  // Those whose steps its moves stand for.
  };

  explicit RelaxationBuilder(const MoveSetting& setting) : setting_(setting) {}

  const MoveSetting& setting() const { return setting_; }
  // Whether the rule set has this rule, and no cap weakens it.
  bool has_uncapped(std::string_view name) const;

  // The one finder of this type, which from now on answers for `rule`.
  template <class Finder>
  Finder& family_for(const ActiveRule& rule) {
    auto found = std::ranges::find_if(
        families_, [](const Family& each) { return dynamic_cast<Finder*>(each.finder.get()) != nullptr; });
    Family& family =
        found != families_.end() ? *found : families_.emplace_back(Family{std::make_unique<Finder>(setting_)});
    if (family.rules.empty() || family.rules.back().technique != rule.technique) family.rules.push_back(rule);
    return static_cast<Finder&>(*family.finder);
  }

  std::vector<Family> take() { return std::move(families_); }

 private:
  const MoveSetting& setting_;
  std::vector<Family> families_;
};

// A pattern of sets that has lost too many candidates to stand is a run of locked candidates and subsets. This gives
// what those remove, however many it takes.
class Basics {
 public:
  explicit Basics(const MoveSetting& setting);

  bool are_free() const { return !finder_; }
  CandidateSet eliminations(const State& state);

 private:
  std::optional<StepFinder> finder_;  // Not needed if they are all free.
};

// A varying move for each digit, whose outcomes are the steps of a rule that is monotone as it stands.
void relax_by_digit(const ActiveRule& rule, const ActiveRule& monotone, RelaxationBuilder& builder);

}  // namespace fewsteps::internal
