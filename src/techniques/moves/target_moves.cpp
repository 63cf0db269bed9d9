#include "techniques/moves/target_moves.h"

#include "techniques/moves/spine_needs.h"

namespace fewsteps::internal {
namespace {

struct Pass {
  int length = 0;
  int64_t patience = INT64_MAX;
};

// Each costs several times the one before. Far below a high cap, ruling a length out would cost more than finding a
// longer chain.
std::vector<Pass> passes_up_to(int longest) {
  constexpr int kShortest = 6;
  constexpr int kBetween = 3;
  constexpr int kLongestCheap = 20;
  constexpr int64_t kSomePatience = 20'000;
  std::vector<Pass> passes;
  for (int length = std::min(longest, kLongestCheap) - kBetween; length >= kShortest; length -= kBetween)
    passes.insert(passes.begin(), Pass{length});
  if (longest > kLongestCheap) passes.push_back({longest, kSomePatience});
  passes.push_back({longest});
  return passes;
}

}  // namespace

std::vector<Reasons> TargetMoves::lesser_reasons() const {
  if (is_tabling() || !tests_.empty()) return {Reasons::none};
  return {Reasons::none, Reasons::tabling};
}

void TargetMoves::list(const State& state, MoveVisitor visit) {
  targets(state, state.candidates & setting_.false_candidates).for_each([&](Candidate target) {
    report_fixed(state, CandidateSet::of(target), visit);
  });
}

// Short chains first: they are found sooner and need less, and once their targets are gone the long ones may be short.
// Leaves in `untried` the targets of which it is not settled that they have no chain.
CandidateSet TargetMoves::with_chains(const State& state, CandidateSet& untried, bool wants_all) {
  untried = setting_.finder.prober().refuted(state, untried);
  CandidateSet found;
  const auto seek = [&](ChainShape shape, int length, int64_t patience) {
    const auto keep = [&](std::span<const Candidate> spine) {
      witnesses_.add_argument(spine.front(), needs_of_spine(setting_.start, state, shape, spine));
      found.insert(spine.front());
    };
    spines_.find(state, untried - found, {shape, length, patience}, setting_.finder.deadline(), keep);
  };
  if (untried.empty()) return found;
  for (const auto& [length, patience] : passes_up_to(std::max(whip_length_, braid_length_))) {
    if (found.any() && !wants_all) return found;
    if (whip_length_ > braid_length_) seek(ChainShape::whip, length, patience);
    seek(ChainShape::braid, std::min(length, braid_length_), patience);
  }
  untried = {};
  return found;
}

CandidateSet TargetMoves::search(const State& state, CandidateSet untried, bool wants_all) {
  untried -= witnesses_.known_failures(state, untried);
  CandidateSet found;
  CandidateSet unsettled;
  if (!is_tabling() && whip_length_ + braid_length_ > 0) found = with_chains(state, unsettled = untried, wants_all);
  for (const Test& test : tests_) {
    if (untried.within(found)) break;
    const CandidateSet refuted = test(state, untried - found);
    refuted.for_each(
        [&](Candidate target) { witnesses_.add_argument(target, setting_.false_candidates - state.candidates); });
    found |= refuted;
  }
  if (!setting_.finder.deadline().passed()) witnesses_.add_failures(state, untried - found - unsettled);
  return found;
}

CandidateSet TargetMoves::targets(const State& state, const CandidateSet& among) {
  const CandidateSet known = known_targets(state, among, true);
  return is_quick() ? known : known | search(state, among - known, true);
}

CandidateSet TargetMoves::some_targets(const State& state, const CandidateSet& among) {
  const CandidateSet known = quick_targets(state, among);
  return is_quick() || known.any() ? known : search(state, among, false);
}

CandidateSet TargetMoves::known_targets(const State& state, const CandidateSet& among, bool wants_all) {
  if (reasons_ == Reasons::none) return among & state.candidates & setting_.false_candidates;
  CandidateSet refuted;
  if (Prober& prober = setting_.finder.prober(); is_tabling() || reasons_ == Reasons::tabling)
    refuted = wants_all ? prober.refuted(state, among) : prober.some_refuted(state, among);
  if (is_quick()) return refuted;
  constexpr Effort kEffortOfBook = 50;
  setting_.finder.charge(kEffortOfBook * (among - refuted).size());
  return refuted | witnesses_.known_targets(state, among - refuted);
}

bool TargetMoves::quickly_applies(const State& state, const CandidateSet& removes) {
  return removes.size() == 1 && quick_targets(state, removes).any();
}

bool TargetMoves::applies(const State& state, const CandidateSet& removes) {
  return removes.size() == 1 && targets(state, removes).any();
}

}  // namespace fewsteps::internal
