#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "path/move.h"
#include "path/result.h"
#include "verify/checks/pattern_parts.h"
#include "verify/proof/nested_trials.h"

namespace fewsteps::internal::verify {

// The plain twin of the search's moves. A step of a wider state is still there in a dead end, though some of its
// candidates may be gone and some of its cells solved. So each family is sought with "at most" where the real rule says
// "exactly". docs/proofs.md defines the moves.

// A rule with its caps.
struct PlainRule {
  const Twin* twin = nullptr;
  int size = 0;  // Of a subset or fish, or the cap on a length.
  int most_truths = kAnyTruths;
  int most_grouped_truths = kAnyTruths;
  bool allows_plain_form = true;
};

// What all the dead ends of one proof share.
struct ProofSetting {
  // Throws Refusal unless the puzzle has exactly one solution, and the verifier knows every rule.
  // With `frees_basics` the basics are free in every dead end, but the start is still that of the result.
  explicit ProofSetting(const Result& result, bool frees_basics = false);

  PlainGrid start;  // After the free rules.
  PlainGrid origin;
  Rules free;
  std::vector<PlainRule> rules;
  CandidateSet open;  // Of the start.
  // No sound step removes a true candidate, and every pattern holds those of its cells and houses.
  CandidateSet solution;
  std::optional<PlainRule> templates;  // If they have no cap.
  bool has_free_basics = false;
  std::optional<PlainRule> any_aic;  // With sets, and without a cap.
  mutable NestedTrials nested_trials;
};

// The moves that apply in one grid, each with its outcomes.
class PlainMoves {
 public:
  PlainMoves(const ProofSetting& setting, const PlainGrid& grid, Reasons reasons = Reasons::real);

  // Adds the moves of one rule, or of all.
  void add_moves_of(const PlainRule& rule);
  void add_all_moves();
  const std::map<Move, std::set<CandidateSet>>& found() const { return found_; }

  // For the families.
  void add_fixed(const CandidateSet& removes);
  void add_varying(const MoveKey& key, const CandidateSet& removes);
  void add_on_digit(Digit digit, CellSet cells) {
    add_varying({"digit", {}, {digit, kNoDigit, kNoDigit}}, CandidateSet::of(digit, cells));
  }
  // The move of each false candidate that `is_refuted`, or that has the lesser reasons which were asked for.
  void add_targets(FunctionRef<bool(Candidate)> is_refuted);
  // The same for a test of many at once, which is asked only about those that singles refute.
  void add_among_refuted(FunctionRef<CandidateSet(const CandidateSet&)> refuted);
  void add_braid_targets(int length);
  bool has(const Move& move) const { return found_.contains(move); }
  // What locked candidates and subsets remove, however many it takes.
  const CandidateSet& basics();

  const ProofSetting& setting;
  const PlainGrid& grid;
  const CandidateSet all;    // With the digits of solved cells.
  const CandidateSet open;   // Without.
  const CandidateSet wrong;  // The only ones that a step can remove.

 private:
  Reasons reasons_;
  std::map<Move, std::set<CandidateSet>> found_;
  std::optional<CandidateSet> basics_;
  bool has_templates_ = false;
};

}  // namespace fewsteps::internal::verify
