#include "verify/proof/plain_moves.h"

#include <algorithm>
#include <utility>

#include "verify/free_rules.h"
#include "verify/plain_puzzle.h"
#include "verify/proof/loose_chains.h"

namespace fewsteps::internal::verify {
namespace {

Rules basic_rules() {
  return {{"singles"},    {"locked"},      {"naked-pair"},    {"naked-triple"},
          {"naked-quad"}, {"hidden-pair"}, {"hidden-triple"}, {"hidden-quad"}};
}

CandidateSet plain_solution(PlainGrid grid) {
  for (const Candidate candidate : grid.open_candidates()) {
    if (!grid.has_open(candidate)) continue;
    PlainGrid tried = grid;
    tried.place(candidate);
    if (tried.place_singles() && count_plain_solutions(tried) > 0) grid = tried;
  }
  return grid.marks();
}

}  // namespace

ProofSetting::ProofSetting(const Result& result, bool frees_basics)
    : start(plain_start(result.puzzle)), origin(plain_origin(result.puzzle)), free(result.free) {
  require(apply_free_rules(start, free) && count_plain_solutions(start) == 1,
          "the puzzle does not have exactly one solution");
  for (const Rule& rule : basic_rules()) {
    if (frees_basics && find_rule(free, rule.name) == nullptr) free.push_back(rule);
  }
  open = CandidateSet::of(start.open_candidates());
  solution = plain_solution(start);
  for (const Rule& rule : result.rules) {
    const Twin* twin = find_twin(rule.name);
    require(twin != nullptr, "landmarks cannot cover " + rule.name);
    const PlainRule plain{.twin = twin,
                          .size = twin->size != 0 ? twin->size : rule.cap,
                          .most_truths = result.scale.most_truths(rule.name, result.max_cost),
                          .most_grouped_truths = result.scale.most_truths(rule.name, result.max_cost, true),
                          .allows_plain_form = result.scale.most_truths(rule.name, result.max_cost, false, "") > 0};
    if (find_rule(free, rule.name) == nullptr && plain.most_truths >= std::max(twin->least_truths, twin->size)) {
      rules.push_back(plain);
    }
    if (plain.most_grouped_truths < kAnyTruths) continue;
    if (rule.name == "template") templates = plain;
    if (rule.name == "aic" && rule.cap == kNoCap) any_aic = plain;
  }
  has_free_basics = std::ranges::all_of(basic_rules(), [&](const Rule& rule) { return find_rule(free, rule.name); });
}

PlainMoves::PlainMoves(const ProofSetting& setting, const PlainGrid& grid, Reasons reasons)
    : setting(setting),
      grid(grid),
      all(grid.marks()),
      open(CandidateSet::of(grid.open_candidates())),
      wrong(all - setting.solution),
      reasons_(reasons) {}

void PlainMoves::add_moves_of(const PlainRule& rule) {
  if (rule.twin->is_on_one_digit && setting.templates) {
    if (!std::exchange(has_templates_, true)) setting.templates->twin->moves(*this, *setting.templates);
  } else if (rule.twin->moves == nullptr) {
    rule.twin->patterns(grid, setting.start, rule.size, [&](const CandidateSet& removes) { add_fixed(removes); });
  } else {
    rule.twin->moves(*this, rule);
  }
}

void PlainMoves::add_all_moves() {
  for (const PlainRule& rule : setting.rules) add_moves_of(rule);
}

void PlainMoves::add_fixed(const CandidateSet& removes) {
  if (removes.meets(wrong)) found_[{.removes = (removes & setting.open) - setting.solution}].insert(removes & wrong);
}

void PlainMoves::add_targets(FunctionRef<bool(Candidate)> is_refuted) {
  const std::optional<CountedGrid> counted =
      reasons_ == Reasons::tabling ? std::optional(CountedGrid(grid)) : std::nullopt;
  wrong.for_each([&](Candidate target) {
    if (has({CandidateSet::of(target)})) return;
    if (reasons_ == Reasons::none || (counted && tabling_refutes(*counted, target, 1)) || is_refuted(target))
      add_fixed(CandidateSet::of(target));
  });
}

void PlainMoves::add_among_refuted(FunctionRef<CandidateSet(const CandidateSet&)> refuted) {
  const CountedGrid counted(grid);
  CandidateSet asked;
  add_targets([&](Candidate target) {
    if (reasons_ == Reasons::real && tabling_refutes(counted, target, 1)) asked.insert(target);
    return false;
  });
  refuted(asked).for_each([&](Candidate target) { add_fixed(CandidateSet::of(target)); });
}

void PlainMoves::add_braid_targets(int length) {
  add_among_refuted([&](const CandidateSet& targets) {
    return length >= kNoCap ? targets : with_loose_braids(grid, targets, length);
  });
}

void PlainMoves::add_varying(const MoveKey& key, const CandidateSet& removes) {
  if (removes.meets(wrong)) found_[{.key = key}].insert(removes & wrong);
}

const CandidateSet& PlainMoves::basics() {
  if (basics_) return *basics_;
  PlainGrid rest = grid;
  apply_free_rules(rest, basic_rules());
  return basics_.emplace(all - rest.marks());
}

}  // namespace fewsteps::internal::verify
