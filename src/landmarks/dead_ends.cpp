#include "landmarks/dead_ends.h"

#include <algorithm>
#include <cassert>

namespace fewsteps::internal {

// An exact answer needs a fresh look at the state, so after each that removes something, the quick ones go first again.
State DeadEndGrower::play(State state, const Allowed& allowed, Care care, const CandidateSet& fatal) {
  if (care == Care::quick || !moves_.has_witnesses()) return play_with(state, allowed, care, fatal);
  while (true) {
    state = play_with(state, allowed, Care::quick, fatal);
    if (state.solved() || !fatal.within(state.candidates)) return state;
    CandidateSet removed = moves_.some_targets(state, allowed.targets);
    for (const Move* move : allowed.moves) {
      if (removed.empty()) removed = moves_.eliminations(state, *move);
    }
    if (removed.empty()) return state;
    state = finder_.after(state, removed);
  }
}

State DeadEndGrower::play_with(State state, const Allowed& allowed, Care care, const CandidateSet& fatal) {
  const std::vector<const Move*>& waiting = allowed.moves;
  const auto is_over = [&] { return state.solved() || !fatal.within(state.candidates); };
  for (bool has_moved = true; has_moved && !is_over();) {
    state = moves_.play_targets(state, allowed.targets, care, fatal);
    has_moved = false;
    for (size_t next = 0, idle = 0; idle < waiting.size() && !is_over(); next = (next + 1) % waiting.size()) {
      const CandidateSet removed = moves_.eliminations(state, *waiting[next], care);
      idle = removed.any() ? 0 : idle + 1;
      if (removed.empty()) continue;
      state = finder_.after(state, removed);
      has_moved = allowed.targets.any();
    }
  }
  return state;
}

// The most effective first, which gives slightly smaller landmarks than a random order.
std::vector<Candidate> DeadEndGrower::by_outcome(const State& state, const CandidateSet& targets) {
  std::vector<uint64_t> keys;
  const CandidateSet may_do_more = finder_.has_free_patterns() ? targets : paired_candidates(state);
  const int but_one = state.remaining() - 1;
  targets.for_each([&](Candidate target) {
    const uint64_t remaining =
        may_do_more.contains(target) ? finder_.after(state, CandidateSet::of(target)).remaining() : but_one;
    keys.push_back(remaining << 48 | random_.next() >> 32 << 16 | target.id);
  });
  std::ranges::sort(keys);
  std::vector<Candidate> order;
  for (const uint64_t key : keys) order.push_back({static_cast<uint16_t>(key)});
  return order;
}

// Where a move has countless ways to apply, as a loop can, what is remembered of it seldom serves twice, and guessing
// is in vain. Exact answers about whips cost far more than those about chains, so they are put off for longer.
Care DeadEndGrower::care_of_tries() const {
  const int most_wrong_guesses = moves_.has_witnesses() ? 2 : 16;
  return wrong_guesses_ > most_wrong_guesses ? Care::exact : Care::quick;
}

// Invariant: without any one of `fatal`, `state` would not stay stuck. Moves are monotone, so that remains true as it
// shrinks: no target is tried twice, and a try that takes a fatal candidate along has failed. A quick answer that the
// puzzle is in reach is right; one that it is not is a guess.
void DeadEndGrower::try_in_turn(State& state, CandidateSet& fatal, const std::vector<Candidate>& targets,
                                StaysStuck stays_stuck) {
  // Most tries succeed, so after a few that did, several targets go at once. The dead end comes out the same.
  int successes = 0;
  for (size_t first = 0; first < targets.size();) {
    const int at_once = moves_.is_quick() ? std::max(1, successes) : 1;
    CandidateSet tried;
    size_t end = first;
    for (int taken = 0; end < targets.size() && taken < at_once; end++) {
      if (!state.candidates.contains(targets[end]) || fatal.contains(targets[end])) continue;
      tried.insert(targets[end]);
      taken++;
    }
    if (tried.empty()) break;
    State next = finder_.after(state, tried);
    if (!next.solved() && fatal.within(next.candidates) && stays_stuck(next, care_of_tries(), fatal) &&
        fatal.within(next.candidates)) {
      assert(!next.solved() && next.candidates.within(state.candidates));
      if (!moves_.is_quick() && care_of_tries() == Care::quick) guesses_.push_back({state, fatal, targets[end - 1]});
      state = next;
      successes = std::min(successes + 1 + successes / 2, kCandidates);
      first = end;
    } else if (tried.size() == 1) {
      fatal |= tried;
      successes = 0;
      first = end;
    } else {
      successes = tried.size() / 4;
    }
  }
}

// Exact answers cost most where they are "no", so only the last guess is checked. If it was wrong, bisection finds the
// first wrong one: by quick answers where the check has taught them enough. Afterwards no guess is left.
void DeadEndGrower::check_guesses(State& state, CandidateSet& fatal, StaysStuck stays_stuck) {
  const auto holds = [&](State tried, Care care) { return stays_stuck(tried, care, {}); };
  while (!guesses_.empty()) {
    if (State checked = state; stays_stuck(checked, Care::exact, {})) {
      state = checked;
      break;
    }
    wrong_guesses_++;
    const Care care = care_of_tries() == Care::exact || holds(state, Care::quick) ? Care::exact : Care::quick;
    const auto wrong = std::partition_point(guesses_.begin() + 1, guesses_.end(),
                                            [&](const Guess& next) { return holds(next.before, care); }) -
                       1;
    state = wrong->before;
    fatal = wrong->fatal;
    fatal.insert(wrong->target);
    guesses_.erase(wrong, guesses_.end());
    // Quick answers know more now, so guessing on is cheaper than checking the guesses that are left.
    if (care == Care::quick && !guesses_.empty()) return;
  }
  guesses_.clear();
}

State DeadEndGrower::late_dead_end(const State& stuck, const Allowed& allowed) {
  const auto stays_stuck = [&](State& next, Care care, const CandidateSet& fatal) {
    return !(next = play(next, allowed, care, fatal)).solved();
  };
  CandidateSet fatal;
  return late_dead_end(stuck, stays_stuck, fatal);
}

// It ends when every target of any move is fatal. So no move of its landmark can be left out.
State DeadEndGrower::late_dead_end(State state, StaysStuck stays_stuck, CandidateSet& fatal) {
  guesses_.clear();
  wrong_guesses_ = 0;
  while (!finder_.deadline().passed()) {
    const CandidateSet targets =
        moves_.some_targets(state, state.candidates - fatal, guesses_.empty() ? Care::exact : Care::quick);
    if (targets.any()) {
      try_in_turn(state, fatal, by_outcome(state, targets), stays_stuck);
    } else if (!guesses_.empty()) {
      check_guesses(state, fatal, stays_stuck);
    } else {
      break;
    }
  }
  return state;
}

// Whatever is not barred is played as soon as it can be, so every target of any move in the dead end is barred.
State DeadEndGrower::early_dead_end(State state, const Allowed& allowed, const CandidateSet& cheap) {
  const CandidateSet barred = moves_.targets(state, state.candidates);
  std::vector<Candidate> order = by_outcome(state, barred);
  std::stable_partition(order.begin(), order.end(), [&](Candidate target) { return !cheap.contains(target); });
  const Allowed wider{allowed.moves, allowed.targets | (CandidateSet::all() - barred)};
  const auto stays_stuck = [&](State& next, Care care, const CandidateSet& fatal) {
    return !(next = play(next, wider, care, fatal)).solved();
  };
  CandidateSet fatal;
  guesses_.clear();
  wrong_guesses_ = 0;
  while (!finder_.deadline().passed() && (!guesses_.empty() || (barred - fatal).meets(state.candidates))) {
    try_in_turn(state, fatal, order, stays_stuck);
    check_guesses(state, fatal, stays_stuck);
  }
  return state;
}

}  // namespace fewsteps::internal
