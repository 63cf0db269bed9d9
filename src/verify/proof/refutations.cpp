#include "verify/proof/refutations.h"

#include <algorithm>
#include <utility>

#include "path/rule.h"

namespace fewsteps::internal::verify {
namespace {

struct Membership {
  uint16_t variable;
  uint16_t bit;
};

constexpr auto kMemberships = [] {
  std::array<std::array<Membership, 4>, kCandidates> memberships{};
  std::array<int, kCandidates> counts{};
  for (uint16_t variable = 0; variable < kVariables; variable++) {
    for (int place = 0; place < kDigits; place++) {
      const uint16_t id = kVariableCandidates[variable][place].id;
      memberships[id][counts[id]++] = {variable, static_cast<uint16_t>(1 << place)};
    }
  }
  return memberships;
}();

// Taking all singles of a round at once does no less than taking any one of them.
bool may_end_within(CountedGrid grid, std::vector<Candidate> singles, int rounds) {
  for (std::vector<Candidate> next; rounds > 0 && !singles.empty(); rounds--, singles = std::exchange(next, {})) {
    if (!std::ranges::all_of(singles, [&](Candidate single) { return grid.take(single, next); })) return true;
  }
  return false;
}

// What a braid can do next depends only on which candidates it has taken, not on their order. So each set is tried
// once: after `singles[taken]`, only singles that come later in the list.
bool braid_ends_within(CountedGrid grid, std::vector<Candidate>& singles, size_t taken, int length) {
  const size_t known = singles.size();
  bool ends = !grid.take(singles[taken], singles);
  for (size_t next = taken + 1; next < singles.size() && length > 1 && !ends; next++) {
    if (length > 3 &&
        !may_end_within(grid, {singles.begin() + static_cast<ptrdiff_t>(next), singles.end()}, length - 1))
      break;
    ends = braid_ends_within(grid, singles, next, length - 1);
  }
  singles.resize(known);
  return ends;
}

// Follows Berthier's definition to the letter.
class WhipByDefinition {
 public:
  explicit WhipByDefinition(const CountedGrid& grid) : grid_(grid) {}

  bool goes_on(CountedGrid left, Candidate taken, int length) {
    taken_.push_back(taken);
    for (const Variable variable : variables_of(taken)) {
      for (const Candidate rival : kVariableCandidates[variable.id]) {
        if (rival != taken && left.has(rival)) left.remove(rival, ignored_);
      }
    }
    ignored_.clear();
    bool found = false;
    for (uint16_t id = 0; id < kVariables && !found; id++) {
      if (left.count({id}) <= (length > 1 ? 1 : 0) && left.count({id}) < grid_.count({id}))
        found = goes_through(left, {id}, length);
    }
    taken_.pop_back();
    return found;
  }

 private:
  bool goes_through(const CountedGrid& left, Variable variable, int length) {
    const auto& members = kVariableCandidates[variable.id];
    std::vector<Candidate> links;
    for (const Candidate member : members) {
      if (grid_.has(member) && !left.has(member) && linked(member, taken_.back())) links.push_back(member);
    }
    const auto right = std::ranges::find_if(members, [&](Candidate member) { return left.has(member); });
    if (links.empty() || (right != members.end() && std::ranges::count(taken_, *right) > 0)) return false;
    left_links_.push_back(links);
    std::vector<Candidate> picked;
    const bool found = can_pick(picked) && (right == members.end() || goes_on(left, *right, length - 1));
    left_links_.pop_back();
    return found;
  }

  // A different left-linking candidate for each variable.
  bool can_pick(std::vector<Candidate>& picked) const {
    if (picked.size() == left_links_.size()) return true;
    for (const Candidate link : left_links_[picked.size()]) {
      if (std::ranges::count(picked, link) > 0) continue;
      picked.push_back(link);
      if (can_pick(picked)) return true;
      picked.pop_back();
    }
    return false;
  }

  const CountedGrid& grid_;
  std::vector<Candidate> taken_;
  std::vector<std::vector<Candidate>> left_links_;
  std::vector<Candidate> ignored_;
};

}  // namespace

CountedGrid::CountedGrid(const PlainGrid& grid) {
  for (Cell cell = 0; cell < kCells; cell++) {
    for (const Digit digit : BitsOf(grid.digits_at(cell))) {
      for (const auto [variable, bit] : kMemberships[Candidate::of(digit, cell).id]) members_[variable] |= bit;
    }
  }
}

bool CountedGrid::remove(Candidate candidate, std::vector<Candidate>& singles) {
  bool stands = true;
  for (const auto [variable, bit] : kMemberships[candidate.id]) {
    const uint16_t left = members_[variable] &= ~bit;
    stands = stands && left != 0;
    if (!std::has_single_bit(left)) continue;
    const Candidate single = kVariableCandidates[variable][std::countr_zero(left)];
    if (std::ranges::find(singles, single) == singles.end()) singles.push_back(single);
  }
  return stands;
}

bool CountedGrid::take(Candidate candidate, std::vector<Candidate>& singles) {
  for (const auto [variable, bit] : kMemberships[candidate.id]) {
    for (const int rival : BitsOf(static_cast<unsigned>(members_[variable] & ~bit))) {
      if (!remove(kVariableCandidates[variable][rival], singles)) return false;
    }
  }
  return true;
}

bool CountedGrid::take_all(std::vector<Candidate> singles) {
  for (size_t next = 0; next < singles.size(); next++) {
    if (!take(singles[next], singles)) return false;
  }
  return true;
}

bool tabling_refutes(CountedGrid grid, Candidate target, int depth, int length) {
  if (depth == 1 && length < kNoCap) return loose_braid_refutes(grid, target, length);
  if (!grid.take_all({target})) return true;
  if (depth == 1) return false;
  // The cheap refutations come first, and again after each round that has removed anything.
  for (int inner_depth = 1; inner_depth < depth;) {
    bool moved = false;
    for (uint16_t id = 0; id < kCandidates; id++) {
      const Candidate inner{id};
      if (!grid.has(inner) || grid.count(Variable::of_cell(inner.cell())) == 1 ||
          !tabling_refutes(grid, inner, inner_depth, inner_depth + 1 == depth ? length : kNoCap))
        continue;
      std::vector<Candidate> singles;
      if (!grid.remove(inner, singles) || !grid.take_all(singles)) return true;
      moved = true;
    }
    inner_depth = moved ? 1 : inner_depth + 1;
  }
  return false;
}

bool loose_braid_refutes(const CountedGrid& grid, Candidate target, int length) {
  std::vector<Candidate> singles{target};
  return tabling_refutes(grid, target, 1) && (length >= kNoCap || braid_ends_within(grid, singles, 0, length));
}

bool whip_refutes(const CountedGrid& grid, Candidate target, int length) {
  return tabling_refutes(grid, target, 1) && WhipByDefinition(grid).goes_on(grid, target, length);
}

}  // namespace fewsteps::internal::verify
