#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string_view>

#include "base/deadline.h"
#include "base/function_ref.h"
#include "grid/state.h"
#include "kernel/prober.h"
#include "path/cost.h"
#include "path/step.h"

namespace fewsteps::internal {

using Spines = std::map<Candidate, std::vector<Candidate>>;

// What a finder looks at. The state need not be closed under singles.
struct Position {
  const State& state;
  const CandidateSet& origin;  // See Puzzle::origin.
  // Steps that remove none of these may be left out. A technique with one target a step tries only these.
  const CandidateSet& targets;
  int size;  // Technique::size, or the rule's cap for a technique that takes one.
  Prober& prober;
  // A finder that can take long returns early once this has passed. Its caller then claims nothing from the list.
  const Deadline& deadline;
  // It may save work, but justifies nothing. Only the finders of chains can do without it.
  const CandidateSet* solution = nullptr;

  // A step counts only if it has an argument of at most this many truths, and then its explanation has no more. Proofs
  // rest on the finder's missing no such step. The sink drops any other, so a finder may ignore the cap.
  int max_truths = kAnyTruths;
  int max_grouped_truths = kAnyTruths;  // For a chain with groups or sets. Never above `max_truths`.
  // The least number that is reported with a set of eliminations must be the least of all its arguments.
  bool least_truths = false;
  // How many nodes an explanation may spend on looking for a cheaper argument, where that is dear.
  uint64_t patience = 0;
  // An explanation that can take long throws ExplanationAbandoned once this has passed. Null if it must be finished.
  const Deadline* abandon_at = nullptr;

  // What a SpineSearch has found for some of the targets, within the caps.
  const Spines* spines = nullptr;

  // Empty if none is known.
  std::span<const Candidate> spine_of(Candidate target) const {
    return spines != nullptr && spines->contains(target) ? spines->at(target) : std::span<const Candidate>();
  }
  bool counts_truths() const { return least_truths || max_grouped_truths < kAnyTruths; }
};

struct ExplanationAbandoned {};

// Finders report and callers decide.
class StepSink {
 public:
  // `eliminations` is not empty, and may repeat an earlier report. `explain` is called, if at all, before this
  // returns. A search never calls it, so any work that only the explanation needs belongs there.
  // `truths` are those of an argument, and the explanation has no more: as many, unless it states its own. A finder for
  // which they are dear may pass 0, unless the position counts truths.
  virtual void report(const CandidateSet& eliminations, int truths, std::string_view form,
                      FunctionRef<Explanation()> explain) = 0;
  // The same for a step of no special form.
  void report(const CandidateSet& eliminations, int truths, FunctionRef<Explanation()> explain) {
    report(eliminations, truths, "", explain);
  }
  // The same with truths of 0. A sink that needs them then asks for the explanation.
  void report(const CandidateSet& eliminations, FunctionRef<Explanation()> explain) {
    report(eliminations, 0, explain);
  }

 protected:
  ~StepSink() = default;
};

using Finder = void (*)(const Position&, StepSink&);

struct ActiveRule;
class RelaxationBuilder;
struct ChainView;
class PatternParts;

// Adds the moves that stand for a rule's steps in proofs. moves/move_finder.h has the contract.
using Relax = void (*)(const ActiveRule&, RelaxationBuilder&);

// What searches may do to save work. Proofs rest on Technique::relax.
enum class Reach {
  pattern,         // Any eliminations.
  one_digit,       // Looks at one digit only, so a template on that digit removes at least as much.
  one_target,      // One candidate a step.
  tabling_target,  // One candidate a step, which tabling removes too. Position::targets has passed the kernel.
};

// How a step's reasoning is written.
enum class Notation {
  pattern,   // One sentence.
  chain,     // Eureka notation.
  kraken,    // A heading, and a chain in Eureka notation for each case.
  whip,      // Berthier's.
  argument,  // Numbered assumptions and singles.
};

// The work of showing that a step has no argument within a cap on its truths.
enum class CapWork {
  little,
  grows_with_cap,  // A search for each target, which is quick only under a low cap.
  out_of_reach,    // The same for many eliminations at once, which may not end under any cap.
};

// When a puzzle is stuck, rules that would finish it are advised from the mildest rung that has some.
enum class Rung { never, pattern_or_chain, guardians, kraken, whip, tabling, forcing, nested };

struct Technique {
  std::string_view name;
  std::string_view groups;   // Comma-separated: every group that has it.
  std::string_view summary;  // One line, for `fewsteps rules`.
  Finder find = nullptr;
  Relax relax = nullptr;
  int size = 0;          // Of a subset or fish.
  int least_truths = 1;  // Of any step.
  int least_cap = 0;     // Takes `name:N` for N from this up; 0 if it takes no cap.
  int most_cap = 0;      // 0 if N may be anything, or left out. Otherwise the largest N, and `name` means least_cap.
  Reach reach = Reach::pattern;
  bool takes_every_target = false;  // Each target that has passed the kernel is a step.
  bool may_be_free = false;
  // With the rules of `shrinks_to` beside it: what one of its steps and then singles remove in a state, at most one
  // step and then singles remove in any state with fewer candidates. `fewsteps rules` says so; no proof rests on it.
  bool monotone = false;
  std::string_view shrinks_to;  // Comma-separated: the rules that its degenerate forms are.
  bool complete = true;         // The finder lists every instance.
  // The finder obeys Position::least_truths, and misses no step within Position::max_truths.
  bool finds_least_truths = true;

  Notation notation = Notation::pattern;
  // Null, or how the forum writes this pattern as a chain.
  ChainView (*as_chain)(const PatternParts&) = nullptr;
  // Null, or the first line of a kraken, from its first part and its cases.
  std::string (*heading)(const Part& first, const Part& cases) = nullptr;
  int score = 0;  // HoDoKu 2.2's default. A rule that it lacks takes that of its nearest kin there.
  std::span<const Variant> other_scores;

  // For scheduling. No result rests on these.
  Effort effort = 0;             // Of listing all steps of a hard puzzle's first state; for whips, up to length 6.
  bool has_loose_moves = false;  // Many sets of its moves solve a puzzle that its steps do not.
  CapWork cap_work = CapWork::little;
  Rung rung = Rung::pattern_or_chain;
  int most_advised_cap = 0;  // Caps from least_cap up to this are tried in turn. 0 if it is advised without one.

  bool has_one_target() const { return reach == Reach::one_target || reach == Reach::tabling_target; }
};

// A rule, looked up in the table.
struct ActiveRule {
  const Technique* technique = nullptr;
  int size = 0;                 // For Position::size.
  int max_truths = kAnyTruths;  // What the cap on a step's cost comes to. With 0 the rule has no steps.
  int max_grouped_truths = kAnyTruths;

  // Where a scale prices forms apart, the two caps above are those of the cheapest form.
  int max_cost = kNoMaxCost;  // If some form may cost more.
  bool allows_plain_form = true;

  bool is_capped() const { return max_grouped_truths < kAnyTruths || max_cost < kNoMaxCost; }
  bool is_ruled_out() const { return max_truths < std::max(technique->least_truths, technique->size); }
  bool has_complete_finder() const {
    return is_ruled_out() || (technique->complete && (technique->finds_least_truths || !is_capped()));
  }
};

// Every technique, easiest first. This is also the fixed order of rule lists.
std::span<const Technique> techniques();

// Null if there is none of that name.
const Technique* find_technique(std::string_view name);

}  // namespace fewsteps::internal
