#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grid/state.h"

// The grounds of a claim, as plain data. docs/search.md explains why each kind is sound.

namespace fewsteps::internal {

// The stable key of a move. A fixed move is named by the candidates of the start that it removes. A varying move, whose
// effect depends on the state, is named by its family and a number, such as "digit" 3 for the steps on one digit.
struct ProofMove {
  std::vector<Candidate> eliminations;
  std::string family;
  int number = 0;
  int use = 1;  // The second step of one move in a path is a move of its own, and so on.

  bool varies() const { return !family.empty(); }
  bool operator==(const ProofMove&) const = default;
  auto operator<=>(const ProofMove&) const = default;
};

// What a move with one target has to show. These are the rungs of a ladder of ever easier questions: with fewer reasons
// more moves apply, so a landmark of a lower rung is one of every higher rung too.
enum class Reasons : uint8_t {
  real,     // What its rule asks.
  tabling,  // Or that singles refute the target, however many it takes.
  none,     // Any false candidate may go.
};
inline constexpr std::array<std::string_view, 3> kReasonsNames{"real", "tabling", "none"};

// Moves of which every path uses one. What they are follows from the grounds, which are of three kinds:
//  - one dead end: the moves that apply in it;
//  - a dead end, `later_dead_ends` and `spent` moves: whatever the spent moves do, each used once, some dead end is
//    left whole. The landmark is the other moves that apply in those;
//  - `by_real_steps`: the real steps of the spent moves do not solve the puzzle in any order. The landmark is the other
//    moves that apply on their way. Without spent moves it stands for all real steps, and is empty.
// An empty landmark proves that there is no path.
struct Landmark {
  CandidateSet dead_end;  // With the digits of solved cells. Empty with `by_real_steps`.
  std::vector<CandidateSet> later_dead_ends;
  std::vector<ProofMove> spent;
  bool by_real_steps = false;
  Reasons reasons = Reasons::real;  // Of the moves that apply in its one dead end.
  // It is one of the easier question in which the basics are free too. Its moves are that question's, so a proof has
  // only such landmarks or none. They say nothing by real steps.
  bool frees_basics = false;
  // Indices into Proof::moves, for readers. They may be left out, and need not be stored.
  std::vector<int> moves;
  // What its moves remove in its one dead end. A proof in progress may keep this, to tell when the landmark is worth
  // working out again. Nothing rests on it.
  CandidateSet targets;

  bool operator==(const Landmark&) const = default;
};

struct Proof {
  // No fewer than `landmark_bound` moves hit all the landmarks. For `stuck` it is 0, and one landmark is empty.
  int landmark_bound = 0;
  std::vector<ProofMove> moves;
  std::vector<Landmark> landmarks;
  int priced_up_to = 0;  // Where costs are added up: see CostProof.

  // A bound from exhaustive search, 0 if there is none. It can be checked only by searching again.
  int exhaustive_bound = 0;
  std::vector<int64_t> states_by_depth;
};

// The sets of moves that have all the chosen ones, and no forbidden one.
struct OpenBranch {
  std::vector<int> chosen;  // Indices into OpenProof::moves.
  std::vector<int> forbidden;
  double share = 1;  // An estimate of its part in the whole tree.
};

// A proof in progress. Outside its branches, no `length` moves hit all its landmarks.
struct OpenProof {
  int length = 1;  // The one being ruled out. All shorter ones are.
  std::vector<Landmark> landmarks;
  std::vector<ProofMove> moves;
  std::vector<OpenBranch> branches;
};

}  // namespace fewsteps::internal
