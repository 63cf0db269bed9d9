#pragma once

#include <functional>

#include <vector>

#include "techniques/chains/spine_search.h"
#include "techniques/moves/move_finder.h"
#include "techniques/moves/witnesses.h"

namespace fewsteps::internal {

// A fixed move for each candidate, which applies where one of several monotone tests refutes it.
class TargetMoves final : public MoveFinder {
 public:
  explicit TargetMoves(const MoveSetting& setting)
      : MoveFinder(setting), witnesses_(setting.start, setting.finder.puzzle().solution) {}

  // Loose whips or braids of this length. Braids of any length are tabling.
  void allow_whips(int length) { whip_length_ = std::max(whip_length_, length); }
  void allow_braids(int length) { braid_length_ = std::max(braid_length_, length); }
  // Gives those of some open candidates that it refutes. It loses no target when other candidates go.
  using Test = std::function<CandidateSet(const State&, const CandidateSet& among)>;
  void allow_test(Test test) { tests_.push_back(std::move(test)); }

  // The easier questions that are quicker to answer than the real one, easiest first.
  std::vector<Reasons> lesser_reasons() const;
  void ask_for(Reasons reasons) { reasons_ = reasons; }

  void list(const State& state, MoveVisitor visit) override;
  CandidateSet targets(const State& state, const CandidateSet& among) override;
  CandidateSet some_targets(const State& state, const CandidateSet& among) override;
  bool applies(const State& state, const CandidateSet& removes) override;
  bool is_quick() const override { return reasons_ != Reasons::real || (is_tabling() && tests_.empty()); }
  CandidateSet quick_targets(const State& state, const CandidateSet& among) override {
    return known_targets(state, among, false);
  }
  bool quickly_applies(const State& state, const CandidateSet& removes) override;

 private:
  bool is_tabling() const { return braid_length_ >= kNoCap; }
  CandidateSet known_targets(const State& state, const CandidateSet& among, bool wants_all);
  CandidateSet search(const State& state, CandidateSet untried, bool wants_all);
  CandidateSet with_chains(const State& state, CandidateSet& untried, bool wants_all);

  Reasons reasons_ = Reasons::real;
  int whip_length_ = 0;
  int braid_length_ = 0;
  std::vector<Test> tests_;
  Witnesses witnesses_;
  SpineSearch spines_{setting_.start};
};

}  // namespace fewsteps::internal
