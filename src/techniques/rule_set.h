#pragma once

#include <vector>

#include "path/rule.h"
#include "techniques/technique.h"

namespace fewsteps::internal {

// Rules and free rules that have been checked against the table. Code that is given one need check nothing.
class RuleSet {
 public:
  // Throws UsageError for an unknown name, a wrong cap, or free rules whose order would matter; and for a rule that
  // the scale has no price for.
  RuleSet(const Rules& rules, const Rules& free, CostScale scale = {}, int max_cost = kNoMaxCost);

  const CostScale& scale() const { return scale_; }
  int max_cost() const { return max_cost_; }
  // The same rules in the same order, under another cap. It never touches the free rules.
  RuleSet capped(int max_cost) const;
  // The same with locked candidates and all subsets free too.
  RuleSet with_free_basics() const;
  bool has_free_basics() const;
  bool has_complete_finders() const;
  // Whether StepFinder::priced_steps lists every step at its least cost. Otherwise a search over it proves no bound on
  // a cost, even if it is complete.
  bool finds_least_costs() const;
  // The most of any of its rules.
  CapWork cap_work() const;
  // Of listing all steps of a state.
  Effort effort() const;

  // The rules that cost a step, easiest first.
  const std::vector<ActiveRule>& rules() const { return rules_; }
  bool has_free_singles() const { return free_singles_; }
  // The free rules other than singles.
  const std::vector<ActiveRule>& free_patterns() const { return free_patterns_; }
  bool is_free(const Technique& technique) const;
  // Naked and hidden, of every size.
  bool has_all_subsets_free() const { return has_all_subsets_free_; }

 private:
  void set_cap(int max_cost);

  std::vector<ActiveRule> rules_;
  std::vector<ActiveRule> free_patterns_;
  bool free_singles_;
  bool has_all_subsets_free_ = false;
  CostScale scale_;
  int max_cost_ = kNoMaxCost;
};

// The cap that a technique has when a rule names none.
int default_cap(const Technique& technique);
// Throws UsageError unless the technique takes this cap. `typed` is the cap as the user wrote it.
int checked_cap(const Technique& technique, std::optional<int> cap, std::string_view typed);

}  // namespace fewsteps::internal
