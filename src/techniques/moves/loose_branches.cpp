#include "techniques/moves/loose_branches.h"

#include <algorithm>
#include <deque>

#include "techniques/chains/links.h"

namespace fewsteps::internal {

LooseBranches::LooseBranches(const MoveSetting& setting, int most_links, int most_truths)
    : graph_(LooseGraph::shared(setting, {.houses = true,
                                          .cells = true,
                                          .inside_cells = true,
                                          .groups = true,
                                          .sets = true,
                                          .most_links = most_links,
                                          .most_truths = most_truths})) {}

void LooseBranches::look_at(const State& state) {
  graph_.look_at(state);
  if (state == state_) return;
  state_ = state;
  weak_links_.clear();
  for (int node = 1; node < graph_.size(); node++) {
    graph_.weak().for_each(node, [&](int other) { weak_links_.emplace_back(node, other); });
  }
  sightings_.clear();
  state.open_candidates().for_each([&](Candidate candidate) {
    graph_.watchers().for_each(candidate.id, [&](int node) {
      if (node != LooseGraph::kNothing) sightings_.emplace_back(candidate, node);
    });
  });
}

// The nodes that are off to begin with, and the candidates that are ruled out by no link at all.
MarkRows LooseBranches::seed(std::span<const CandidateSet> sets) {
  MarkRows off(graph_.size());
  against_.assign(1, MarkRows(kCandidates));
  const CandidateSet open = state_.open_candidates();
  for (int mark = 0; mark < std::ssize(sets); mark++) {
    CandidateSet seers = open;
    Candidate present;
    sets[mark].for_each([&](Candidate target) {
      seers &= linked_to(target);
      if (open.contains(target)) present = target;
    });
    seers.for_each([&](Candidate seer) { against_[0][seer.id].insert(mark); });
    graph_.watchers().for_each(present.id, [&](int number) {
      const LooseGraph::Node& node = graph_.node(number);
      if (node.cells.within(seers[node.digit])) off[number].insert(mark);
    });
  }
  return off;
}

void LooseBranches::note_ruled_out(const MarkRows& on) {
  if (counts_truths()) against_.push_back(against_.back());
  for (const auto& [candidate, node] : sightings_) against_.back()[candidate.id] |= on[node];
}

void LooseBranches::follow(const State& state, std::span<const CandidateSet> sets) {
  look_at(state);
  const ChainKinds& kinds = graph_.kinds();
  const auto weight_of = [&](const LooseGraph::Link& link) {
    return counts_truths() ? link.truths : kinds.most_links < kNoCap ? link.links : 1;
  };
  size_t heaviest = 1;
  for (const LooseGraph::Link& link : graph_.links()) heaviest = std::max<size_t>(heaviest, weight_of(link));
  std::deque<MarkRows> off{seed(sets)};  // By chains of each weight, the heaviest first.
  MarkRows on(graph_.size());
  const int most = counts_truths() ? kinds.most_truths : kinds.most_links < kNoCap ? kinds.most_links : kAnyTruths;
  for (int weight = 1, idle = 0; weight <= most && idle < static_cast<int>(heaviest); weight++) {
    for (const LooseGraph::Link& link : graph_.links()) {
      if (weight_of(link) <= weight) add_marks_of_others(graph_.members(link), off[weight_of(link) - 1].data(), on);
    }
    if (counts_truths()) note_ruled_out(on);
    if (heaviest > 1) off.push_front(off.front());
    if (off.size() > heaviest) off.pop_back();
    Marks added;
    for (const auto& [from, to] : weak_links_) {
      added |= on[from] - off.front()[to];
      off.front()[to] |= on[from];
    }
    idle = added.any() ? 0 : idle + 1;
  }
  if (!counts_truths()) note_ruled_out(on);
  refuted_ = on[LooseGraph::kNothing];
}

Marks LooseBranches::against_all(std::span<const Candidate> cases, Marks sets) const {
  for (const Candidate each : cases) sets = sets & against(each);
  if (!counts_truths()) return sets;
  Marks within;
  sets.for_each([&](int mark) {
    int truths = 0;
    for (const Candidate each : cases) {
      for (size_t level = 0; !against_[level][each.id].contains(mark); level++) truths++;
    }
    if (truths <= graph_.kinds().most_truths) within.insert(mark);
  });
  return within;
}

}  // namespace fewsteps::internal
