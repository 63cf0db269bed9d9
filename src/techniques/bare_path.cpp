#include "techniques/bare_path.h"

#include <algorithm>
#include <stdexcept>

namespace fewsteps::internal {

// What a pattern removes depends on the state, so the same step cannot simply be repeated.
std::optional<BareStep> closest_step(StepFinder& finder, const State& state, const BareStep& planned) {
  const CandidateSet wanted = planned.eliminations & state.candidates;
  std::optional<BareStep> closest;
  const auto merit = [&](const BareStep& step) {
    return std::pair((step.eliminations & wanted).size(), step.eliminations.size());
  };
  const auto consider = [&](const BareStep& step, auto) {
    if (!closest || merit(step) > merit(*closest)) closest = step;
  };
  for (const bool same_technique : {true, false}) {
    for (const ActiveRule& rule : finder.rules()) {
      if (closest) break;
      if ((rule.technique == planned.technique) == same_technique) finder.find(rule, state, wanted, consider);
    }
  }
  return closest;
}

std::optional<BarePath> follow_plan(StepFinder& finder, State state, std::span<const BareStep> plan) {
  BarePath path;
  for (const BareStep& planned : plan) {
    if (!planned.eliminations.meets(state.candidates)) continue;
    const std::optional<BareStep> step = closest_step(finder, state, planned);
    if (!step) return std::nullopt;
    path.push_back(*step);
    state = finder.after(state, step->eliminations);
  }
  return state.solved() ? std::optional(path) : std::nullopt;
}

BarePath drop_needless_steps(StepFinder& finder, const State& start, BarePath path, const Deadline& deadline) {
  for (size_t length = path.size() + 1; path.size() < length;) {
    length = path.size();
    const std::vector<State> states = finder.states_along(start, path);
    // From the end, so that the states before each try stay as they are.
    for (size_t dropped = length; dropped-- > 0 && !deadline.passed();) {
      const std::optional<BarePath> rest = follow_plan(finder, states[dropped], std::span(path).subspan(dropped + 1));
      if (!rest) continue;
      path.resize(dropped);
      path.insert(path.end(), rest->begin(), rest->end());
    }
  }
  return path;
}

std::optional<BareStep> easiest_step_to(StepFinder& finder, const State& state, const CandidateSet& among,
                                        FunctionRef<bool(const State&)> is_wanted) {
  std::optional<BareStep> found;
  const auto consider = [&](const BareStep& step, auto) {
    if (!found && is_wanted(finder.after(state, step.eliminations))) found = step;
  };
  for (const ActiveRule& rule : finder.rules()) {
    if (rule.technique->has_one_target()) {
      // The outcome is cheaper to learn than whether there is a step.
      (among & state.open_candidates()).for_each([&](Candidate candidate) {
        const CandidateSet target = CandidateSet::of(candidate);
        if (!found && is_wanted(finder.after(state, target))) finder.find(rule, state, target, consider);
      });
    } else {
      finder.find(rule, state, among, consider);
    }
    if (found) break;
  }
  return found;
}

std::optional<BareStep> step_between(StepFinder& finder, const State& from, const State& to, int max_cost) {
  const int own_cap = finder.rule_set().max_cost();
  finder.set_max_cost(std::min(max_cost, own_cap));
  const std::optional<BareStep> step =
      easiest_step_to(finder, from, from.candidates - to.candidates, [&](const State& next) { return next == to; });
  finder.set_max_cost(own_cap);
  return step;
}

BarePath with_easiest_techniques(StepFinder& finder, State state, BarePath path) {
  if (finder.rules().size() < 2) return path;
  for (BareStep& step : path) {
    const State next = finder.after(state, step.eliminations);
    const std::optional<BareStep> easiest = step_between(finder, state, next);
    if (easiest && easiest->technique < step.technique) step = *easiest;
    state = next;
  }
  return path;
}

std::optional<Path> explain_path(StepFinder& finder, State state, const BarePath& path, const Deadline& shorten_until,
                                 std::span<const int> max_costs, const Path& known) {
  const std::vector<State> known_states = finder.states_along(state, known);
  const int own_cap = finder.rule_set().max_cost();
  Path explained;
  for (const BareStep& bare : path) {
    if (!max_costs.empty()) finder.set_max_cost(std::min(max_costs[explained.size()], own_cap));
    const auto same =
        known.begin() + (std::find(known_states.begin(), known_states.end() - 1, state) - known_states.begin());
    const bool is_known = max_costs.empty() && same != known.end() && same->technique == bare.technique->name &&
                          CandidateSet::of(same->eliminations) == bare.eliminations;
    std::optional<Step> step = is_known ? *same : finder.explain(state, bare, shorten_until);
    finder.set_max_cost(own_cap);
    if (finder.deadline().passed()) return std::nullopt;
    if (!step) throw std::logic_error("the search took a step that " + std::string(bare.technique->name) + " lacks");
    explained.push_back(std::move(*step));
    state = finder.after(state, bare.eliminations);
  }
  return explained;
}

BarePath without_explanations(const Path& path) {
  BarePath bare;
  for (const Step& step : path) bare.push_back({find_technique(step.technique), CandidateSet::of(step.eliminations)});
  return bare;
}

bool is_reordering(const BarePath& one, const BarePath& other) {
  const auto is_covered = [](const BarePath& steps, const BarePath& by) {
    CandidateSet removed;
    for (const BareStep& step : by) removed |= step.eliminations;
    return std::ranges::all_of(steps, [&](const BareStep& step) { return step.eliminations.meets(removed); });
  };
  return is_covered(one, other) && is_covered(other, one);
}

}  // namespace fewsteps::internal
