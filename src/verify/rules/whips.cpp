// Whips, g-whips and braids: "assume" the target, then for each variable "off" its left-linking candidate and "on" its
// right-linking one, or "contradiction" for the last.
#include <algorithm>
#include <set>

#include "grid/notation.h"
#include "verify/checks/plain_links.h"
#include "verify/proof/loose_chains.h"
#include "verify/proof/plain_moves.h"
#include "verify/proof/refutations.h"

namespace fewsteps::internal::verify {
namespace {

Candidate lone_candidate(const StepClaim& claim, const Part& part, std::string_view role) {
  require(part.role == role && part.candidates.size() == 1, "a part '" + std::string(role) + "' is missing");
  const Candidate candidate = part.candidates.front();
  require(claim.grid.has_open(candidate), candidate_name(candidate) + " is no candidate");
  return candidate;
}

// One of its candidates is taken as true.
using Assumed = std::vector<Candidate>;

bool is_ruled_out(Candidate candidate, const Assumed& assumed) {
  return std::ranges::all_of(assumed, [&](Candidate other) { return linked(candidate, other); });
}

// A group stands for all three cells where its box and its line meet, whichever of them are left.
Assumed whole_group(const Part& part) {
  require(part.role == "on" && is_one_digit(part.candidates) && is_group(part.candidates),
          "a right-linking group must lie where a box and a line meet");
  const Candidate first = part.candidates[0];
  const Candidate second = part.candidates[1];
  const House line = row_of(first.cell()) == row_of(second.cell()) ? row_of(first.cell()) : column_of(first.cell());
  Assumed group;
  for (const Candidate place : kVariableCandidates[Variable::of(first.digit(), line).id]) {
    if (box_of(place.cell()) == box_of(first.cell())) group.push_back(place);
  }
  return group;
}

enum class BerthierChain { whip, g_whip, braid };

template <BerthierChain kKind>
Eliminations check_berthier_chain(const StepClaim& claim) {
  const std::vector<Part>& parts = claim.reasoning;
  require(parts.size() >= 3 && parts.size() % 2 == 1, "the chain is incomplete");
  require(std::ssize(parts) / 2 <= claim.size, "the chain is longer than the rule allows");
  std::vector<Assumed> assumed{{lone_candidate(claim, parts.front(), "assume")}};
  const auto is_gone = [&](Candidate candidate) {
    return std::ranges::any_of(assumed, [&](const Assumed& earlier) { return is_ruled_out(candidate, earlier); });
  };
  std::set<Assumed> used{assumed.front()};
  for (size_t at = 1; at < parts.size(); at += 2) {
    const Candidate left = lone_candidate(claim, parts[at], "off");
    require(kKind == BerthierChain::braid ? is_gone(left) : is_ruled_out(left, assumed.back()),
            candidate_name(left) + " is not linked to what comes before it");
    require(kKind == BerthierChain::braid || used.insert({left}).second, candidate_name(left) + " is used twice");

    const Part& part = parts[at + 1];
    require(part.variables.size() == 1, "a link of the chain has no variable");
    const std::string name = variable_name(part.variables.front());
    std::vector<Candidate> standing = claim.grid.candidates_of(part.variables.front());
    require(std::ranges::count(standing, left) == 1, candidate_name(left) + " is not in " + name);
    std::erase_if(standing, is_gone);
    require(standing == part.candidates, name + " is left with other candidates");

    if (at + 2 == parts.size()) {
      require(part.role == "contradiction" && standing.empty(), "the chain ends without a contradiction");
    } else {
      // A variable used twice would give the same right-linking candidate twice, unless a group narrows to one.
      const bool has_group = kKind == BerthierChain::g_whip && standing.size() > 1;
      assumed.push_back(has_group ? whole_group(part) : Assumed{lone_candidate(claim, part, "on")});
      require(used.insert(assumed.back()).second, candidate_names(standing) + " is used twice");
    }
  }
  return {assumed.front().front()};
}

bool has_whip(const PlainGrid& grid, Candidate target, int length) {
  constexpr int kLongestWorthScreening = 20;
  if (length <= kLongestWorthScreening && with_loose_whips(grid, grid, CandidateSet::of(target), length).empty())
    return false;
  return whip_refutes(CountedGrid(grid), target, length);
}

bool has_braid(const PlainGrid& grid, Candidate target, int length) {
  return loose_braid_refutes(CountedGrid(grid), target, length);
}

void add_whip_moves(PlainMoves& moves, const PlainRule& rule) {
  constexpr int kAsGoodAsTabling = 21;
  const int length = std::min(rule.size, rule.most_truths);
  if (length >= kAsGoodAsTabling) return moves.add_braid_targets(kNoCap);
  moves.add_among_refuted(
      [&](const CandidateSet& targets) { return with_loose_whips(moves.grid, moves.setting.start, targets, length); });
}

void add_braid_moves(PlainMoves& moves, const PlainRule& rule) {
  moves.add_braid_targets(std::min(rule.size, rule.most_truths));
}

// A g-whip's move applies if a loose g-braid refutes its target: each link takes as true the last candidate of a
// variable, or the group that is left of it. Of a longer one, only the rounds are counted.
constexpr int kMostCountedGLinks = 6;

// The candidates that are left, and what else could be taken as true. A link is known by all that it rules out.
class GBraidGrid {
 public:
  explicit GBraidGrid(const CandidateSet& left) : left_(left) {}

  // Adds the links that this leaves on offer. False if it leaves a variable empty.
  bool take(const CandidateSet& link, std::vector<CandidateSet>& offers) {
    const CandidateSet gone = link & left_;
    left_ -= gone;
    bool stands = true;
    gone.for_each([&](Candidate candidate) {
      for (const Variable variable : variables_of(candidate)) stands = stands && look_at(variable, offers);
    });
    return stands;
  }

  bool look_at(Variable variable, std::vector<CandidateSet>& offers) const {
    const DigitSet digits = variable.is_cell() ? left_.digits_at(variable.cell()) : 1U << variable.digit();
    if (!std::has_single_bit(digits)) return digits != 0;
    const Digit digit = std::countr_zero(digits);
    const CellSet cells =
        variable.is_cell() ? CellSet::of(variable.cell()) : left_[digit] & kHouseCells[variable.house()];
    if (cells.empty()) return false;
    const CellSet peers = common_peers(cells);
    if (cells.several() && !peers.meets(left_[digit])) return true;
    CandidateSet link = cells.several() ? CandidateSet() : marks_of(kAllDigits, cells);
    link[digit] = peers;
    if (link.meets(left_) && std::ranges::count(offers, link) == 0) offers.push_back(link);
    return true;
  }

 private:
  CandidateSet left_;
};

// Each round takes all the offers from `first` on.
bool g_rounds_end_within(GBraidGrid grid, std::vector<CandidateSet>& offers, size_t first, int rounds) {
  const size_t known = offers.size();
  bool stands = true;
  for (; rounds > 0 && stands && first < offers.size(); rounds--) {
    for (const size_t end = offers.size(); stands && first < end; first++)
      stands = grid.take(CandidateSet(offers[first]), offers);
  }
  offers.resize(known);
  return !stands;
}

// The order of the links does not matter, so after one offer only later ones are tried.
bool g_links_end_within(const GBraidGrid& grid, std::vector<CandidateSet>& offers, size_t first, int links) {
  const size_t known = offers.size();
  bool ends = false;
  for (size_t at = first; at < known && !ends && g_rounds_end_within(grid, offers, at, links); at++) {
    GBraidGrid next = grid;
    ends = !next.take(CandidateSet(offers[at]), offers) || g_links_end_within(next, offers, at + 1, links - 1);
    offers.resize(known);
  }
  return ends;
}

void add_g_whip_moves(PlainMoves& moves, const PlainRule& rule) {
  const int length = std::min(rule.size, rule.most_truths);
  const GBraidGrid start(moves.all);
  std::vector<CandidateSet> pending;
  for (uint16_t id = 0; id < kVariables; id++) start.look_at({id}, pending);
  moves.add_targets([&](Candidate target) {
    GBraidGrid grid = start;
    std::vector<CandidateSet> offers = pending;
    return !grid.take(linked_marks(target), offers) ||
           (length > kMostCountedGLinks ? g_rounds_end_within(grid, offers, 0, length - 1)
                                        : g_links_end_within(grid, offers, 0, length - 1));
  });
}

}  // namespace

// clang-format off
extern const Twin kWhipTwin = {.name = "whip", .check = check_berthier_chain<BerthierChain::whip>,
    .moves = add_whip_moves, .refutes = has_whip};
extern const Twin kGWhipTwin = {.name = "g-whip", .check = check_berthier_chain<BerthierChain::g_whip>,
    .moves = add_g_whip_moves};
extern const Twin kBraidTwin = {.name = "braid", .check = check_berthier_chain<BerthierChain::braid>,
    .moves = add_braid_moves, .refutes = has_braid};
// clang-format on

}  // namespace fewsteps::internal::verify
