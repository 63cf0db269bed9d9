#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "techniques/chains/deadline_poll.h"
#include "techniques/chains/field_grid.h"
#include "techniques/chains/spine_search.h"
#include "techniques/technique.h"

namespace fewsteps::internal {

// A search finds only the spine of a whip or braid: its target, and then its right links. This gives each link after
// the target, and the contradiction, a variable and a left-linking candidate, with none used twice. That is a matching.
class LeftLinks {
 public:
  struct Option {
    Variable variable;
    Candidate left;
    unsigned right = 0;  // What is left of the variable, as a mask over kVariableCandidates.
  };

  explicit LeftLinks(Candidate target);
  // For a spine of candidates, whose last one, and no other, leaves a variable empty.
  LeftLinks(FieldGrid& grid, ChainShape shape, std::span<const Candidate> spine);

  void offer(const Option& option) { options_.push_back(option); }
  // Ends the options of one link.
  void end_link();
  // False if some left-linking candidate has to repeat; the choice then made does repeat.
  bool choose();

  int length() const { return static_cast<int>(links_.size()); }
  // After a failure: positions in the spine, in rising order, that have too few left-linking candidates between them.
  const std::vector<int>& clash() const { return clash_; }
  // The chain last chosen, in Berthier's notation.
  Explanation explain(std::string_view technique) const;

 private:
  struct Link {
    int first_option = 0;
    int end_option = 0;
    int chosen = 0;
    int visited_for = -1;
  };

  bool match(int link, int newest);

  Candidate target_;
  std::vector<Option> options_;
  std::vector<Link> links_;
  std::vector<int> clash_;
};

// The chain of the target's entry in Position::spines, if that is a real one.
std::optional<LeftLinks> chain_of_spine(const Position& position, FieldGrid& grid, ChainShape shape, Candidate target);

// `make_search()` gives a search whose `find(target, cap)` returns the LeftLinks of a chain within the cap, or nothing.
// `from_spine(target)` may know one already.
template <class MakeSearch, class FromSpine>
void report_chains(std::string_view technique, const Position& position, StepSink& sink, MakeSearch make_search,
                   FromSpine from_spine) {
  auto search = make_search();
  (position.targets & position.state.open_candidates()).for_each([&](Candidate target) {
    std::optional<LeftLinks> chain = from_spine(target);
    if (!chain) chain = search.find(target, std::min(position.size, position.max_truths));
    if (!chain) return;
    const auto shorten = [&](auto&& by) {
      while (auto shorter = chain->length() > 1 ? by.find(target, chain->length() - 1) : std::nullopt)
        chain = std::move(shorter);
    };
    if (position.least_truths) shorten(search);
    sink.report(CandidateSet::of(target), chain->length(), [&] {
      // An explanation has a deadline of its own.
      shorten(make_search());
      return chain->explain(technique);
    });
  });
}

constexpr Technique whip_row(Technique row) {
  row.least_cap = 1;
  row.notation = Notation::whip;
  row.score = 700;
  row.cap_work = CapWork::grows_with_cap;
  return row;
}

}  // namespace fewsteps::internal
