#pragma once

#include <optional>
#include <span>
#include <vector>

#include "techniques/step_finder.h"

namespace fewsteps::internal {

using BarePath = std::vector<BareStep>;

// The step that removes most of what is left of the planned one, of its technique if that has any.
std::optional<BareStep> closest_step(StepFinder& finder, const State& state, const BareStep& planned);

// Takes, in order, the steps from `state` that come closest to those of `plan`, and skips any that have nothing left
// to remove. Nothing unless that solves the puzzle.
std::optional<BarePath> follow_plan(StepFinder& finder, State state, std::span<const BareStep> plan);

// Drops steps until the path needs them all, or until the deadline.
BarePath drop_needless_steps(StepFinder& finder, const State& start, BarePath path, const Deadline& deadline);

// The step of the easiest technique whose outcome `is_wanted`. Only steps that remove one of `among` are tried.
std::optional<BareStep> easiest_step_to(StepFinder& finder, const State& state, const CandidateSet& among,
                                        FunctionRef<bool(const State&)> is_wanted);

// The same for one outcome, among the steps of at most this cost.
std::optional<BareStep> step_between(StepFinder& finder, const State& from, const State& to, int max_cost = kNoMaxCost);

// The same states, each reached by the easiest technique that can.
BarePath with_easiest_techniques(StepFinder& finder, State state, BarePath path);

// Throws std::logic_error for a step that its finder does not list.
// Nothing if the finder's own deadline passes. With `max_costs`, each step is explained within its own.
// Without, a step that the `known` path takes in the same state keeps its explanation.
std::optional<Path> explain_path(StepFinder& finder, State state, const BarePath& path, const Deadline& shorten_until,
                                 std::span<const int> max_costs = {}, const Path& known = {});

BarePath without_explanations(const Path& path);

// The steps of each overlap those of the other, so the two differ in little but order.
bool is_reordering(const BarePath& one, const BarePath& other);

}  // namespace fewsteps::internal
