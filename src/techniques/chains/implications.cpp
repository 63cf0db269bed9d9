#include "techniques/chains/implications.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <climits>
#include <optional>
#include <span>

#include "base/function_ref.h"

namespace fewsteps::internal {
namespace {

std::optional<Variable> variable_left_with(const State& state, Candidate candidate) {
  if (!state.places(candidate.digit()).contains(candidate.cell())) return std::nullopt;
  if (std::has_single_bit(state.candidates.digits_at(candidate.cell()))) return Variable::of_cell(candidate.cell());
  for (const House house : houses_of(candidate.cell())) {
    if (!(state.candidates[candidate.digit()] & kHouseCells[house]).several()) {
      return Variable::of(candidate.digit(), house);
    }
  }
  return std::nullopt;
}

std::optional<Variable> emptied_variable(const State& state) {
  const CellSet empty = CellSet::all() - state.candidates.cells();
  if (empty.any()) return Variable::of_cell(empty.first());
  for (Digit digit = 0; digit < kDigits; digit++) {
    for (House house = 0; house < kHouses; house++) {
      if (!state.candidates[digit].meets(kHouseCells[house])) return Variable::of(digit, house);
    }
  }
  return std::nullopt;
}

// Places those of `allowed` that are or become singles.
std::vector<Implication> place_allowed_singles(State& state, const std::vector<Candidate>& allowed) {
  std::vector<Implication> placed;
  for (bool more = true; more && placed.size() < allowed.size();) {
    more = false;
    for (const Candidate candidate : allowed) {
      if (const std::optional<Variable> variable = variable_left_with(state, candidate)) {
        state.place(candidate);
        placed.push_back({candidate, *variable});
        more = true;
      }
    }
  }
  return placed;
}

// Tries to do without each single in turn, the last first.
std::vector<Candidate> needed_singles(const State& start, std::vector<Candidate> singles,
                                      FunctionRef<bool(const State&)> is_enough) {
  for (auto at = std::ssize(singles); at-- > 0;) {
    const Candidate dropped = singles[at];
    singles.erase(singles.begin() + at);
    State state = start;
    place_allowed_singles(state, singles);
    if (!is_enough(state)) singles.insert(singles.begin() + at, dropped);
  }
  return singles;
}

// Dijkstra's method on singles: the cost of one is the number of singles that it rests on, and the cheapest is
// settled next. Following singles as they come would meet whichever contradiction is first, however long.
class CheapestSingles {
 public:
  explicit CheapestSingles(const State& state) : open_(state.open_candidates()) {
    open_.for_each([&](Candidate candidate) {
      for (const Variable variable : variables_of(candidate)) {
        members_[variable.id][sizes_[variable.id]++] = candidate;
        standing_[variable.id]++;
      }
    });
    for (uint16_t id = 0; id < kVariables; id++) {
      if (sizes_[id] == 1) examine({id});
    }
  }

  // The singles behind the cheapest contradiction, in order.
  std::vector<Candidate> to_contradiction() {
    while (!offers_.empty() && settled_.size() < kMostSingles) {
      const auto cheapest = std::ranges::min_element(offers_, {}, &Single::cost);
      if (cheapest->cost >= contradiction_cost_) break;
      const Single single = *cheapest;
      std::erase_if(offers_, [&](const Single& other) { return other.candidate == single.candidate; });
      settle(single);
    }
    std::vector<Candidate> singles;
    for (size_t at = 0; at < settled_.size(); at++) {
      if (contradiction_[at]) singles.push_back(settled_[at].candidate);
    }
    return singles;
  }

 private:
  // The first contradiction comes within 81 singles; the rest is room to look for a cheaper one.
  static constexpr size_t kMostSingles = 128;
  using Support = std::bitset<kMostSingles>;  // Positions in `settled_`.

  struct Single {
    Candidate candidate;
    Support support;
    int cost = 0;
  };

  void settle(Single single) {
    single.support.set(settled_.size());
    settled_.push_back(single);
    is_settled_.insert(single.candidate);
    std::vector<Variable> touched;
    for (const Variable own : variables_of(single.candidate)) {
      for (const Candidate other : members_of(own)) {
        if (other != single.candidate) rule_out(other, touched);
      }
    }
    std::ranges::sort(touched);
    touched.erase(std::unique(touched.begin(), touched.end()), touched.end());
    for (const Variable variable : touched) examine(variable);
  }

  void rule_out(Candidate candidate, std::vector<Variable>& touched) {
    const bool is_first = causes_[candidate.id].empty();
    causes_[candidate.id].insert(static_cast<int>(settled_.size()) - 1);
    for (const Variable variable : variables_of(candidate)) {
      if (is_first) standing_[variable.id]--;
      if (standing_[variable.id] <= 1) touched.push_back(variable);
    }
  }

  void examine(Variable variable) {
    const bool is_emptied = standing_[variable.id] == 0;
    if (is_emptied) {
      const Support support = support_against(variable, std::nullopt);
      if (static_cast<int>(support.count()) < contradiction_cost_) {
        contradiction_ = support;
        contradiction_cost_ = static_cast<int>(support.count());
      }
    }
    for (const Candidate candidate : members_of(variable)) {
      if (is_settled_.contains(candidate) || !(is_emptied || causes_[candidate.id].empty())) continue;
      const Support support = support_against(variable, candidate);
      offers_.push_back({candidate, support, static_cast<int>(support.count()) + 1});
    }
  }

  // Enough singles to rule out a variable's candidates other than `spared`.
  Support support_against(Variable variable, std::optional<Candidate> spared) const {
    Support support;
    for (const Candidate candidate : members_of(variable)) {
      if (candidate == spared) continue;
      Support smallest = ~Support();
      for (const int cause : causes_[candidate.id]) {
        const Support joined = support | settled_[cause].support;
        if (joined.count() < smallest.count()) smallest = joined;
      }
      support = smallest;
    }
    return support;
  }

  std::span<const Candidate> members_of(Variable variable) const {
    return {members_[variable.id].data(), sizes_[variable.id]};
  }

  CandidateSet open_;
  std::array<std::array<Candidate, 9>, kVariables> members_;
  std::array<uint8_t, kVariables> sizes_{};
  std::array<uint8_t, kVariables> standing_{};  // Members that no settled single rules out.
  std::array<CellSet, kCandidates> causes_{};   // As bits, the settled singles that rule a candidate out.
  std::vector<Single> offers_;
  std::vector<Single> settled_;
  CandidateSet is_settled_;
  Support contradiction_;
  int contradiction_cost_ = INT_MAX;
};

}  // namespace

Refutation short_refutation(const State& state) {
  if (has_empty_variable(state)) return {{}, emptied_variable(state).value()};
  return refutation_by(state, needed_to_refute(state, CheapestSingles(state).to_contradiction()));
}

std::vector<Candidate> needed_to_refute(const State& state, std::vector<Candidate> singles) {
  return needed_singles(state, std::move(singles), [](const State& reached) { return has_empty_variable(reached); });
}

std::vector<Implication> implications_of(State state, const std::vector<Candidate>& singles) {
  return place_allowed_singles(state, singles);
}

Refutation refutation_by(const State& state, const std::vector<Candidate>& singles) {
  State reached = state;
  std::vector<Implication> implications = place_allowed_singles(reached, singles);
  return {std::move(implications), emptied_variable(reached).value()};
}

std::vector<Implication> implications_removing(const State& state, const CandidateSet& goal) {
  State reached = state;
  apply_singles(reached);
  const CandidateSet placed = state.open_candidates() & (reached.candidates - reached.open_candidates());
  // In the order that they follow, so that the latest are the first to be dropped.
  std::vector<Candidate> singles;
  reached = state;
  for (const Implication& single : place_allowed_singles(reached, placed.list())) singles.push_back(single.candidate);
  singles = needed_singles(state, singles, [&](const State& end) { return !end.candidates.meets(goal); });
  reached = state;
  return place_allowed_singles(reached, singles);
}

}  // namespace fewsteps::internal
