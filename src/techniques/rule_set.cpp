#include "techniques/rule_set.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/errors.h"
#include "base/words.h"
#include "techniques/rule_names.h"

namespace fewsteps::internal {
namespace {

std::vector<ActiveRule> looked_up(const Rules& rules, bool are_free) {
  std::vector<ActiveRule> active;
  for (const Rule& rule : rules) {
    if (are_free && rule.name == "singles") continue;
    const Technique* technique = find_technique(rule.name);
    if (technique == nullptr) throw UsageError(fmt::format("unknown rule '{}'", rule.name));
    const int cap =
        rule.cap == kNoCap ? default_cap(*technique) : checked_cap(*technique, rule.cap, std::to_string(rule.cap));
    active.push_back({technique, technique->least_cap == 0 ? technique->size : cap});
  }
  return active;
}

}  // namespace

RuleSet::RuleSet(const Rules& rules, const Rules& free, CostScale scale, int max_cost)
    : rules_(looked_up(rules, false)),
      free_patterns_(looked_up(free, true)),
      free_singles_(!free.empty()),
      scale_(std::move(scale)) {
  for (const ActiveRule& rule : rules_) {
    if (scale_.has_price(rule.technique->name)) continue;
    throw UsageError(fmt::format("the cost scale has no price for '{}'", rule.technique->name));
  }
  set_cap(max_cost);
  for (const ActiveRule& rule : free_patterns_) {
    const std::string_view name = rule.technique->name;
    if (!rule.technique->may_be_free) {
      throw UsageError(fmt::format("'{}' cannot be free; only singles, locked, subsets and fish can", name));
    }
    // Otherwise the order in which free rules are applied would change where they end.
    for (const std::string& smaller : split(rule.technique->shrinks_to, ",")) {
      if (is_free(*find_technique(smaller))) continue;
      throw UsageError(fmt::format("'{}' can be free only if '{}' is too", name, smaller));
    }
  }
  // The smaller ones come with these, as just checked.
  has_all_subsets_free_ = is_free(*find_technique("naked-quad")) && is_free(*find_technique("hidden-quad"));
}

RuleSet RuleSet::with_free_basics() const {
  RuleSet wider({}, parse_free_rules("basics"), scale_, max_cost_);
  wider.rules_ = rules_;
  for (const ActiveRule& rule : free_patterns_) {
    if (!wider.is_free(*rule.technique)) wider.free_patterns_.push_back(rule);
  }
  return wider;
}

bool RuleSet::has_free_basics() const { return has_all_subsets_free_ && is_free(*find_technique("locked")); }

RuleSet RuleSet::capped(int max_cost) const {
  RuleSet copy = *this;
  copy.set_cap(max_cost);
  return copy;
}

void RuleSet::set_cap(int max_cost) {
  max_cost_ = max_cost;
  for (ActiveRule& rule : rules_) {
    rule.max_truths = scale_.most_truths(rule.technique->name, max_cost);
    rule.max_grouped_truths = scale_.most_truths(rule.technique->name, max_cost, true);
    const auto most_truths = [&](std::string_view form) {
      return scale_.most_truths(rule.technique->name, max_cost, false, form);
    };
    const std::string_view dearest = std::ranges::min(scale_.forms(rule.technique->name), {}, most_truths);
    rule.max_cost = most_truths(dearest) < rule.max_truths ? max_cost : kNoMaxCost;
    rule.allows_plain_form = most_truths("") > 0;
  }
}

bool RuleSet::has_complete_finders() const { return std::ranges::all_of(rules_, &ActiveRule::has_complete_finder); }

bool RuleSet::finds_least_costs() const {
  return has_complete_finders() && std::ranges::all_of(rules_, [&](const ActiveRule& rule) {
           const std::string_view name = rule.technique->name;
           return rule.is_ruled_out() || rule.technique->finds_least_truths ||
                  scale_.cost(name, 1) == scale_.cost(name, kAnyTruths, true);
         });
}

CapWork RuleSet::cap_work() const {
  CapWork work = CapWork::little;
  for (const ActiveRule& rule : rules_) work = std::max(work, rule.technique->cap_work);
  return work;
}

Effort RuleSet::effort() const {
  Effort total = 0;
  for (const ActiveRule& rule : rules_) total += rule.is_ruled_out() ? 0 : rule.technique->effort;
  return total;
}

bool RuleSet::is_free(const Technique& technique) const {
  return std::ranges::count(free_patterns_, &technique, &ActiveRule::technique) > 0;
}

int default_cap(const Technique& technique) { return technique.most_cap == 0 ? kNoCap : technique.least_cap; }

int checked_cap(const Technique& technique, std::optional<int> cap, std::string_view typed) {
  if (technique.least_cap == 0) throw UsageError(fmt::format("rule '{}' takes no cap", technique.name));
  const int most = technique.most_cap == 0 ? kNoCap - 1 : technique.most_cap;
  if (cap && *cap >= technique.least_cap && *cap <= most) return *cap;
  throw UsageError(fmt::format("the cap of '{}' must be a whole number from {} to {}, not '{}'", technique.name,
                               technique.least_cap, most, typed));
}

}  // namespace fewsteps::internal
