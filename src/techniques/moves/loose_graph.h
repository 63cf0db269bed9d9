#pragma once

#include <optional>
#include <span>
#include <vector>

#include "techniques/moves/bit_rows.h"
#include "techniques/moves/move_finder.h"
#include "techniques/patterns/house_subsets.h"

namespace fewsteps::internal {

// The chains that a rule allows.
struct ChainKinds {
  bool houses = false;        // Strong links on a digit of a house.
  bool cells = false;         // Strong links in a cell.
  bool inside_cells = false;  // Weak links, and eliminations, between the digits of a cell.
  bool groups = false;
  bool sets = false;
  int most_links = kNoCap;
  int most_truths = kAnyTruths;

  bool is_capped() const { return most_links < kNoCap || most_truths < kAnyTruths; }
  bool includes(const ChainKinds& other) const;
  ChainKinds plain() const;
  bool operator==(const ChainKinds&) const = default;
};

// What is left, in one state, of the links of every state that holds it. A node is one digit in some cells of a house,
// less the candidates that are gone. A node with none left is kNothing: it is never on, and so it sees everything. A
// node that is strongly linked to it is a fact, such as a locked candidate or a digit of a naked subset.
//
// One end of any chain is true in the solution, so chains are followed from true nodes alone. Where a chain of a wider
// state has broken, the way from a true end leads to kNothing.
class LooseGraph {
 public:
  static constexpr int kNothing = 0;

  struct Node {
    CellSet cells;
    CellSet peers;  // The cells that see all of them.
    Digit digit = 0;
    bool is_true = false;
    bool sees_own_cell = false;
  };

  // Any two of its nodes cannot both be off. With a set and a cell that it squeezes, this is two links in a row.
  struct Link {
    int first = 0;  // Of its members.
    int count = 0;
    int links = 1;
    int truths = 1;
    House house = 0;  // Of a link on one digit.
    CellGroup set;
    Cell squeezed = 0;
    DigitSet taken = 0;  // The digits that the set takes from that cell.
  };

  LooseGraph(const MoveSetting& setting, ChainKinds kinds) : setting_(setting), kinds_(kinds) {}

  // One for all the families of a setting, since they are asked about a state in turn. Each must look at it first.
  static LooseGraph& shared(const MoveSetting& setting, const ChainKinds& kinds);

  const ChainKinds& kinds() const { return kinds_; }
  // Does nothing if it is the state last looked at.
  void look_at(const State& state);

  const State& state() const { return state_; }
  int size() const { return static_cast<int>(nodes_.size()); }
  const Node& node(int number) const { return nodes_[number]; }
  const std::vector<Link>& links() const { return links_; }
  std::span<const int> members(const Link& link) const {
    return {&members_[link.first], static_cast<size_t>(link.count)};
  }
  // All the candidates that are false if the node is on, present or not.
  CandidateSet seen_by(int number) const;
  // All that sets and the cells that they squeeze could remove in a loop.
  const CandidateSet& squeezed() const { return squeezed_; }
  // By candidate: the nodes that see it, kNothing among them.
  const BitRows& watchers() const { return watchers_; }
  // By node: those that are off if it is on.
  const BitRows& weak() const { return weak_; }
  // By node: those that are on if it is on, through one link.
  const BitRows& next();
  // The same through any number of links, with the node itself.
  const BitRows& reached();
  // By node: those that are on if it is off, by a chain within the caps. Only the rows of true nodes are filled.
  const BitRows& other_ends();

  // What a link rests on: the candidates of the start that must be gone for `on` to follow from `off`, and in a loop
  // also for its set to lock all its other digits.
  CandidateSet needs_of(const Link& link, int off, int on, bool is_in_loop) const;
  // A chain of the fewest links between two nodes that see all of `targets`, if there is one. It keeps to no cap.
  std::optional<Witness> witness_against(const CandidateSet& targets);
  // The nodes that see all of `targets`, of which the state has one.
  std::vector<int> nodes_seeing(const CandidateSet& targets) const;

 private:
  class Builder;

  CandidateSet needs_of_hop(int from, int on) const;
  void close(BitRows& rows, int row, int done);
  void close_within(int most, int Link::*weight, BitRows& ends);

  const MoveSetting& setting_;
  ChainKinds kinds_;
  State state_{.open = {}};
  std::vector<Node> nodes_;
  std::vector<Link> links_;
  std::vector<int> members_;
  CandidateSet squeezed_;
  BitRows watchers_;
  BitRows weak_;
  BitRows strong_;
  BitRows next_;
  BitRows reached_;
  BitRows other_ends_;
  bool has_next_ = false;
  bool has_reached_ = false;
  bool has_other_ends_ = false;

  // Scratch, kept to spare allocations.

  std::vector<int> earlier_;
  BitRows scratch_;
};

}  // namespace fewsteps::internal
