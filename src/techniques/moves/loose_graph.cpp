// What the nodes of a LooseGraph imply.
#include "techniques/moves/loose_graph.h"

#include "techniques/chains/links.h"

namespace fewsteps::internal {

bool ChainKinds::includes(const ChainKinds& other) const {
  return houses >= other.houses && cells >= other.cells && inside_cells >= other.inside_cells &&
         groups >= other.groups && sets >= other.sets && most_links >= other.most_links &&
         most_truths >= other.most_truths;
}

ChainKinds ChainKinds::plain() const {
  ChainKinds kinds = *this;
  kinds.groups = kinds.sets = false;
  return kinds;
}

LooseGraph& LooseGraph::shared(const MoveSetting& setting, const ChainKinds& kinds) {
  const auto known = std::ranges::find(setting.graphs, kinds, &LooseGraph::kinds);
  return known != setting.graphs.end() ? **known
                                       : *setting.graphs.emplace_back(std::make_shared<LooseGraph>(setting, kinds));
}

CandidateSet LooseGraph::seen_by(int number) const {
  const Node& node = nodes_[number];
  if (number == kNothing) return CandidateSet::all();
  return node.sees_own_cell ? linked_to(Candidate::of(node.digit, node.cells.first()))
                            : CandidateSet::of(node.digit, node.peers);
}

const BitRows& LooseGraph::next() {
  if (std::exchange(has_next_, true)) return next_;
  next_.reset(size(), size());
  for (int node = 1; node < size(); node++) weak_.for_each(node, [&](int off) { next_.unite(node, strong_[off]); });
  return next_;
}

const BitRows& LooseGraph::other_ends() {
  if (std::exchange(has_other_ends_, true)) return other_ends_;
  if (!kinds_.is_capped()) {
    reached();
    other_ends_.reset(size(), size());
    for (int node = 1; node < size(); node++) {
      if (!nodes_[node].is_true) continue;
      other_ends_.assign(node, strong_[node]);
      close(other_ends_, node, size());
    }
  } else if (kinds_.most_links >= kinds_.most_truths) {
    close_within(kinds_.most_truths, &Link::truths, other_ends_);
  } else {
    close_within(kinds_.most_links, &Link::links, other_ends_);
    if (kinds_.most_truths < kAnyTruths) {
      BitRows within_truths;
      close_within(kinds_.most_truths, &Link::truths, within_truths);
      for (int node = 1; node < size(); node++) other_ends_.intersect(node, within_truths[node]);
    }
  }
  return other_ends_;
}

// Adds all that the row's nodes reach. The nodes below `done` have their rows of `reached_`, which saves following
// them.
void LooseGraph::close(BitRows& rows, int row, int done) {
  scratch_.reset(1, size());
  uint64_t* looked_at = scratch_[0];
  for (int at = 0; at < rows.width(); at++) {
    const uint64_t fresh = rows[row][at] & ~looked_at[at];
    if (fresh == 0) continue;
    const int node = at * 64 + std::countr_zero(fresh);
    if (node < done) scratch_.unite(0, reached_[node]);
    rows.unite(row, node < done ? reached_[node] : next_[node]);
    scratch_.insert(0, node);
    at = -1;
  }
}

const BitRows& LooseGraph::reached() {
  if (std::exchange(has_reached_, true)) return reached_;
  next();
  reached_.reset(size(), size());
  for (int node = 1; node < size(); node++) {
    reached_.insert(node, node);
    close(reached_, node, node);
  }
  return reached_;
}

// Row N of the scratch has the nodes that a chain of weight N turns on.
void LooseGraph::close_within(int most, int Link::*weight, BitRows& ends) {
  std::vector<std::vector<const Link*>> links_at(size());
  int longest = 0;
  for (const Link& link : links_) {
    for (const int node : members(link)) links_at[node].push_back(&link);
    longest += link.*weight * link.count;
  }
  most = std::min(most, longest);
  const int off_row = most + 1;
  ends.reset(size(), size());
  for (int start = 1; start < size(); start++) {
    if (!nodes_[start].is_true) continue;
    scratch_.reset(most + 2, size());
    int farthest = 0;
    const auto turn_off = [&](int node, int length) {
      scratch_.insert(off_row, node);
      for (const Link* link : links_at[node]) {
        if (length + link->*weight > most) continue;
        farthest = std::max(farthest, length + link->*weight);
        for (const int other : members(*link)) {
          if (other != node) scratch_.insert(length + link->*weight, other);
        }
      }
    };
    turn_off(start, 0);
    for (int length = 1; length <= farthest; length++) {
      scratch_.for_each(length, [&](int node) {
        if (ends.has(start, node)) return;
        ends.insert(start, node);
        for (int at = 0; at < weak_.width() && length < most; at++) {
          for (const int bit : BitsOf(weak_[node][at] & ~scratch_[off_row][at])) turn_off(at * 64 + bit, length);
        }
      });
    }
  }
}

}  // namespace fewsteps::internal
