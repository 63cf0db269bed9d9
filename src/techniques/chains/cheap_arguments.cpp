#include "techniques/chains/cheap_arguments.h"

#include <algorithm>
#include <climits>

#include "techniques/chains/braid.h"
#include "techniques/chains/deadline_poll.h"
#include "techniques/chains/links.h"

namespace fewsteps::internal {
namespace {

std::vector<Candidate> singles_of(const std::vector<Implication>& implications) {
  std::vector<Candidate> singles(implications.size());
  std::ranges::transform(implications, singles.begin(), &Implication::candidate);
  return singles;
}

// The fewest singles that remove a goal, sought backwards: a candidate that must go is given a single that removes it,
// and that single a variable, whose other candidates must then go in turn.
//
// Invariant: `proven_` holds singles whose own needs are all met, and only those remove anything. A single that is
// still `pending_` cannot be used again, so no argument runs in a circle.
class RemovalSearch {
 public:
  RemovalSearch(const State& state, const Deadline& deadline, uint64_t patience)
      : open_(state.open_candidates()), poll_(deadline, patience) {
    State reached = state;
    for (int round = 1;; round++) {
      const CandidateSet singles = single_candidates(reached);
      if (singles.empty()) break;
      singles.for_each([&](Candidate single) {
        rounds_[single.id] = static_cast<uint8_t>(round);
        reached.place(single);
      });
      singles_ |= singles;
    }
  }

  std::optional<std::vector<Candidate>> find(const CandidateSet& goal, int most_singles) {
    most_ = most_singles;
    proven_.clear();
    pending_ = {};
    return meet({.to_go = goal & open_}, {}, 0) ? std::optional(proven_) : std::nullopt;
  }

 private:
  // What must go before `single` follows. The goal itself has no parent.
  struct Need {
    CandidateSet to_go;
    Candidate single;
    const Need* parent = nullptr;
    int depth = 0;
  };

  bool meet(const Need& need, const CandidateSet& gone, int taken) {
    if (poll_.tick()) return false;
    const CandidateSet standing = need.to_go - gone;
    if (standing.empty()) return need.parent == nullptr || conclude(need, gone, taken);
    if (taken == most_) return false;
    CandidateSet fewest;
    int fewest_count = INT_MAX;
    standing.for_each([&](Candidate candidate) {
      const CandidateSet removers = (linked_to(candidate) & singles_) - pending_;
      if (removers.size() < fewest_count) fewest_count = (fewest = removers).size();
    });
    std::vector<Candidate> removers = fewest.list();
    std::ranges::stable_sort(removers, {}, [&](Candidate single) { return rounds_[single.id]; });
    return std::ranges::any_of(removers, [&](Candidate single) { return take(single, need, gone, taken + 1); });
  }

  bool take(Candidate single, const Need& parent, const CandidateSet& gone, int taken) {
    // A single of round N rests on a line of N - 1 others, none of them pending.
    if (parent.depth + rounds_[single.id] > most_) return false;
    pending_.insert(single);
    for (const Variable variable : variables_of(single)) {
      const Need need{(open_ & candidates_in(variable)) - CandidateSet::of(single), single, &parent, parent.depth + 1};
      if (meet(need, gone, taken)) return true;
      if (need.to_go.within(gone)) break;  // No other variable can do better.
    }
    pending_.erase(single);
    return false;
  }

  bool conclude(const Need& need, const CandidateSet& gone, int taken) {
    pending_.erase(need.single);
    proven_.push_back(need.single);
    if (meet(*need.parent, gone | linked_to(need.single), taken)) return true;
    proven_.pop_back();
    pending_.insert(need.single);
    return false;
  }

  CandidateSet open_;
  DeadlinePoll poll_;
  CandidateSet singles_;                       // All that ever follow.
  std::array<uint8_t, kCandidates> rounds_{};  // In which each first does, if all are placed as soon as they can be.
  int most_ = 0;
  CandidateSet pending_;
  std::vector<Candidate> proven_;
};

}  // namespace

std::optional<std::vector<Candidate>> CheapArguments::refuting_singles(Candidate assumed, int most_truths) {
  // The search follows singles as they come, so that with much room it takes long to get near a short argument.
  constexpr uint64_t kPatienceBeforeQuickTry = 300;
  constexpr int kLittleRoom = 8;
  const Deadline& deadline = position_.deadline;
  std::optional<std::vector<Candidate>> singles;
  if (const std::span<const Candidate> spine = position_.spine_of(assumed); !spine.empty()) {
    singles.emplace(spine.begin() + 1, spine.end());
  } else if (most_truths > kLittleRoom &&
             (position_.least_truths ||
              !(singles = singles_refuting(grid(), assumed, most_truths, deadline, kPatienceBeforeQuickTry)))) {
    constexpr Effort kEffortOfQuickTry = 80 * kMicrosecond;
    deadline.spend(kEffortOfQuickTry);
    const Refutation quick = short_refutation(assuming(assumed));
    if (quick.truths() <= most_truths) singles = singles_of(quick.implications);
  }
  if (!singles) singles = singles_refuting(grid(), assumed, most_truths, deadline);
  if (singles && position_.least_truths) singles = shortened(assumed, std::move(*singles), UINT64_MAX);
  return singles;
}

Refutation CheapArguments::shortened_refutation(Candidate assumed, const std::optional<std::vector<Candidate>>& known) {
  const State state = assuming(assumed);
  if (known && position_.least_truths) return refutation_by(state, *known);
  std::vector<Candidate> singles = singles_of(short_refutation(state).implications);
  if (known) {
    std::vector<Candidate> needed = needed_to_refute(state, *known);
    if (needed.size() < singles.size()) singles = std::move(needed);
  }
  return refutation_by(state, shortened(assumed, std::move(singles), position_.patience));
}

std::optional<Refutation> CheapArguments::refutation(Candidate assumed, int most_truths) {
  if (!refutations_.contains(assumed)) {
    if (!position_.counts_truths()) {
      refutations_[assumed] = shortened_refutation(assumed, std::nullopt);
    } else if (std::optional<std::vector<Candidate>> singles = refuting_singles(assumed, most_truths)) {
      if (!position_.least_truths) singles = shortened(assumed, std::move(*singles), UINT64_MAX);
      refutations_[assumed] = refutation_by(assuming(assumed), *singles);
    } else {
      return std::nullopt;
    }
  }
  const Refutation& cheapest = refutations_[assumed];
  return cheapest.truths() <= most_truths ? std::optional(cheapest) : std::nullopt;
}

std::optional<std::vector<Implication>> CheapArguments::removal(Candidate assumed, const CandidateSet& goal,
                                                                int most_truths) {
  const State state = assuming(assumed);
  if (!state.candidates.meets(goal)) return std::vector<Implication>();
  if (most_truths < 1) return std::nullopt;
  std::optional<std::vector<Candidate>> best;
  if (std::vector<Implication> quick = implications_removing(state, goal); std::ssize(quick) <= most_truths) {
    best = singles_of(quick);
  }
  if (position_.patience == 0 && !position_.counts_truths()) return implications_of(state, best.value());
  RemovalSearch search(state, position_.deadline, position_.counts_truths() ? UINT64_MAX : position_.patience);
  while (auto fewer = search.find(goal, best ? static_cast<int>(best->size()) - 1 : most_truths))
    best = std::move(fewer);
  return best ? std::optional(implications_of(state, *best)) : std::nullopt;
}

std::vector<Candidate> CheapArguments::shortened(Candidate assumed, std::vector<Candidate> singles, uint64_t patience) {
  while (patience > 0 && !singles.empty()) {
    std::optional<std::vector<Candidate>> fewer =
        singles_refuting(grid(), assumed, static_cast<int>(singles.size()), position_.deadline, patience);
    if (!fewer) break;
    singles = std::move(*fewer);
  }
  return singles;
}

State CheapArguments::assuming(Candidate assumed) const {
  State state = position_.state;
  state.place(assumed);
  return state;
}

FieldGrid& CheapArguments::grid() {
  if (!grid_) grid_ = std::make_unique<FieldGrid>(position_.state);
  return *grid_;
}

}  // namespace fewsteps::internal
