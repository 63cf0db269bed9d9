// Tabling, nested tabling, nested braids and forcing. Each assumption is an "assume" part, then singles ("on") and
// inner assumptions, then "contradiction", or "end" for a case of a forcing step that has none.
#include <algorithm>
#include <map>

#include "grid/notation.h"
#include "verify/proof/plain_moves.h"
#include "verify/proof/refutations.h"

namespace fewsteps::internal::verify {
namespace {

class ArgumentReader {
 public:
  // An inner refutation may have `inner_length` truths.
  explicit ArgumentReader(const std::vector<Part>& parts, int inner_length = kNoCap)
      : parts_(parts), inner_length_(inner_length) {}

  bool comes(std::string_view role) const { return next_ < parts_.size() && parts_[next_].role == role; }
  void require_end() const { require(next_ == parts_.size(), "the reasoning goes on after its end"); }

  const Part& take(std::string_view role) {
    require(comes(role), "the reasoning lacks a part '" + std::string(role) + "'");
    return parts_[next_++];
  }

  // Reads a part that lists all the candidates that one variable has in `grid`.
  Variable take_variable(std::string_view role, const PlainGrid& grid) {
    const Part& part = take(role);
    require(part.variables.size() == 1, "a part '" + part.role + "' must name one cell or digit of a house");
    const Variable variable = part.variables.front();
    require(part.candidates == grid.candidates_of(variable), variable_name(variable) + " has other candidates");
    return variable;
  }

  // Reads an assumption and what follows from it, and applies them to `grid`.
  Candidate follow_assumption(PlainGrid& grid, const PlainGrid& start, int depth) {
    require(depth > 0, "the assumptions are nested deeper than the rule allows");
    const Candidate assumed = open_candidate(take("assume"), grid);
    grid.place(assumed);
    while (comes("on") || comes("assume")) {
      if (comes("on")) {
        place_single(take("on"), grid);
      } else {
        const size_t assumption = next_;
        grid.remove(refute_assumption(grid, start, depth - 1));
        require(inner_length_ == kNoCap || static_cast<int>(next_ - assumption) - 1 <= inner_length_,
                "an inner braid is longer than the rule allows");
      }
    }
    return assumed;
  }

  void take_contradiction(const PlainGrid& grid, const PlainGrid& start) {
    const Variable emptied = take_variable("contradiction", start);
    require(grid.candidates_of(emptied).empty(), variable_name(emptied) + " still has a candidate");
  }

  Candidate refute_assumption(PlainGrid grid, const PlainGrid& start, int depth) {
    const Candidate assumed = follow_assumption(grid, start, depth);
    take_contradiction(grid, start);
    return assumed;
  }

 private:
  static Candidate open_candidate(const Part& part, const PlainGrid& grid) {
    require(part.candidates.size() == 1, "a part '" + part.role + "' must name one candidate");
    const Candidate candidate = part.candidates.front();
    require(grid.has_open(candidate), candidate_name(candidate) + " is no candidate there");
    return candidate;
  }

  static void place_single(const Part& part, PlainGrid& grid) {
    const Candidate single = open_candidate(part, grid);
    require(part.variables.size() == 1, candidate_name(single) + " is given no reason");
    require(grid.candidates_of(part.variables.front()) == part.candidates,
            candidate_name(single) + " is not the last candidate of " + variable_name(part.variables.front()));
    grid.place(single);
  }

  const std::vector<Part>& parts_;
  int inner_length_;
  size_t next_ = 0;
};

Eliminations check_refutation(const StepClaim& claim, int depth, int inner_length = kNoCap) {
  ArgumentReader reader(claim.reasoning, inner_length);
  const Candidate target = reader.refute_assumption(claim.grid, claim.grid, depth);
  reader.require_end();
  return {target};
}

// A case of a forcing step without a contradiction.
struct SurvivingCase {
  Candidate assumed;
  PlainGrid as_argued;
  PlainGrid after_all_singles;
};

std::vector<SurvivingCase> surviving_cases(const StepClaim& claim) {
  ArgumentReader reader(claim.reasoning);
  const std::vector<Candidate> cases = claim.grid.candidates_of(reader.take_variable("cases", claim.grid));
  require(cases.size() >= 2, "forcing needs two cases or more");
  std::vector<SurvivingCase> survivors;
  for (const Candidate candidate : cases) {
    PlainGrid grid = claim.grid;
    require(reader.follow_assumption(grid, claim.grid, 1) == candidate, candidate_name(candidate) + " is not tried");
    if (reader.comes("contradiction")) {
      reader.take_contradiction(grid, claim.grid);
      continue;
    }
    reader.take("end");
    survivors.push_back({candidate, grid, grid});
    require(survivors.back().after_all_singles.place_singles(),
            "the case " + candidate_name(candidate) + " stops short of its contradiction");
  }
  reader.require_end();
  return survivors;
}

Eliminations check_tabling(const StepClaim& claim) { return check_refutation(claim, 1); }

Eliminations check_nested_tabling(const StepClaim& claim) {
  constexpr int kDeepest = 3;
  return check_refutation(claim, std::min(claim.size, kDeepest));
}

Eliminations check_nested_braid(const StepClaim& claim) { return check_refutation(claim, 2, claim.size); }

Eliminations check_forcing(const StepClaim& claim) {
  const std::vector<SurvivingCase> survivors = surviving_cases(claim);
  require(!survivors.empty(), "every case ends in a contradiction");
  Eliminations eliminations;
  for (const Candidate target : claim.grid.open_candidates()) {
    if (survivors.size() == 1 && target.cell() != survivors.front().assumed.cell()) continue;
    const auto keeps_target = [&](const SurvivingCase& survivor) { return survivor.after_all_singles.has(target); };
    if (std::ranges::any_of(survivors, keeps_target)) continue;
    for (const SurvivingCase& survivor : survivors) {
      require(!survivor.as_argued.has(target),
              "the case " + candidate_name(survivor.assumed) + " does not get as far as " + candidate_name(target));
    }
    eliminations.insert(target);
  }
  return eliminations;
}

// Tabling within N truths is a loose braid of length N.
void add_tabling_moves(PlainMoves& moves, const PlainRule& rule) { moves.add_braid_targets(rule.most_truths); }

void add_nested_tabling_moves(PlainMoves& moves, const PlainRule& rule) {
  const CountedGrid grid(moves.grid);
  moves.add_targets(
      [&](Candidate target) { return moves.setting.nested_trials.refutes(grid, moves.all, target, rule.size); });
}

void add_nested_braid_moves(PlainMoves& moves, const PlainRule& rule) {
  const CountedGrid grid(moves.grid);
  moves.add_targets([&](Candidate target) { return tabling_refutes(grid, target, 2, rule.size); });
}

void add_forcing_moves(PlainMoves& moves, const PlainRule&) {
  const CountedGrid grid(moves.grid);
  std::map<Candidate, CandidateSet> left_by;
  moves.open.for_each([&](Candidate assumed) {
    CountedGrid followed = grid;
    if (!followed.take_all({assumed})) return;
    moves.wrong.for_each([&](Candidate other) {
      if (followed.has(other)) left_by[assumed].insert(other);
    });
  });
  for (uint16_t id = 0; id < kVariables; id++) {
    CandidateSet removed = moves.wrong;
    for (const Candidate assumed : kVariableCandidates[id]) removed -= left_by[assumed];
    if (grid.count({id}) > 1) moves.add_varying({.family = "cases", .id = id}, removed);
  }
}

}  // namespace

// clang-format off
extern const Twin kTablingTwin = {.name = "tabling", .check = check_tabling, .moves = add_tabling_moves,
    .moves_are_steps = true};
extern const Twin kForcingTwin = {.name = "forcing", .check = check_forcing, .moves = add_forcing_moves};
extern const Twin kNestedBraidTwin = {.name = "nested-braid", .check = check_nested_braid,
    .moves = add_nested_braid_moves, .moves_are_steps = true};
extern const Twin kNestedTablingTwin = {.name = "nested-tabling", .check = check_nested_tabling,
    .moves = add_nested_tabling_moves};
// clang-format on

}  // namespace fewsteps::internal::verify
