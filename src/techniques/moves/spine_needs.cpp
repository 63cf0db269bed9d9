#include "techniques/moves/spine_needs.h"

#include <optional>
#include <vector>

#include "techniques/chains/links.h"

namespace fewsteps::internal {
namespace {

// Of several variables that have no `unwanted` candidate in the state, the one that had the fewest.
class LeastNeeds {
 public:
  LeastNeeds(const State& state, const CandidateSet& unwanted) : state_(state), unwanted_(unwanted) {}

  void offer(Variable variable) {
    const CandidateSet own = candidates_in(variable) & unwanted_;
    if (!own.meets(state_.candidates) && (!least_ || own.size() < (*least_ & unwanted_).size()))
      least_ = candidates_in(variable);
  }
  const CandidateSet& members() const { return least_.value(); }
  CandidateSet needs() const { return members() & unwanted_; }

 private:
  const State& state_;
  CandidateSet unwanted_;
  std::optional<CandidateSet> least_;
};

// The left-linking candidates that may follow `last` over so many bridges. A spine does not say which it takes, so
// all within reach must be solved.
CandidateSet left_links_after(const State& start, const State& state, Candidate last, size_t bridges,
                              CandidateSet& needs) {
  const CandidateSet solved = (state.candidates - state.open_candidates()) & start.open_candidates();
  CandidateSet links = linked_to(last) & start.candidates;
  while (bridges-- > 0) {
    const CandidateSet before = links;
    solved.for_each([&](Candidate bridge) {
      if (!before.contains(bridge) && !before.meets(linked_to(bridge))) return;
      links |= linked_to(bridge) & start.candidates;
      needs |= candidates_in(Variable::of_cell(bridge.cell())) & linked_to(bridge) & start.candidates;
    });
  }
  return links;
}

}  // namespace

// Backwards, so that a braid's single has needs only if a later line rests on it.
CandidateSet needs_of_spine(const State& start, const State& state, ChainShape shape,
                            std::span<const Candidate> spine) {
  std::vector<CandidateSet> left{start.candidates};  // Before each member.
  for (const Candidate member : spine) left.push_back(left.back() - linked_to(member));
  LeastNeeds ending(state, left.back());
  (linked_to(spine.back()) & state.candidates).for_each([&](Candidate rival) {
    for (const Variable variable : variables_of(rival)) ending.offer(variable);
  });
  CandidateSet needs = ending.needs();
  CandidateSet rested_on = ending.members();
  for (size_t at = spine.size() - 1; at > 0; at--) {
    const bool is_whip = shape == ChainShape::whip;
    if (is_whip ? spine[at] == spine[at - 1] : !rested_on.meets(left[at] - left[at + 1])) continue;
    size_t bridges = 0;
    while (bridges + 1 < at && spine[at - bridges - 2] == spine[at - 1]) bridges++;
    const CandidateSet links =
        is_whip ? left_links_after(start, state, spine[at - 1], bridges, needs) : CandidateSet::all();
    LeastNeeds least(state, left[at] - CandidateSet::of(spine[at]));
    for (const Variable variable : variables_of(spine[at])) {
      if (candidates_in(variable).meets(links)) least.offer(variable);
    }
    needs |= least.needs();
    rested_on |= least.members();
  }
  return needs;
}

}  // namespace fewsteps::internal
