#pragma once

#include <deque>
#include <memory>

#include "base/parallel.h"
#include "landmarks/brancher.h"

namespace fewsteps::internal {

// Searches by landmarks and hitting sets, in slices. What one call learns, the next one uses.
class LandmarkSearch {
 public:
  // The branches that are left of one budget. The checklist has a piece for each, from before it is here until after
  // it has been explored. Only what that says counts as proof.
  struct Tree {
    explicit Tree(int budget, std::vector<Branch> branches)
        : checklist(budget, branches.size()), open(branches.begin(), branches.end()) {}

    Checklist checklist;
    std::deque<Branch> open;  // The next one is last.
    std::vector<Landmark> excluded;
  };

  // Takes up the proof in progress of the search's context, and the landmarks of its known bound.
  // With `frees_basics` it works on the easier question in which those are free, of which only the bound counts.
  LandmarkSearch(Search& search, size_t memory, bool frees_basics = false);

  // It has ruled out every value below the best, or done all that it was asked to.
  bool is_done() const;
  // The moves do so much more than the steps that most of the work goes into trying real steps in vain.
  bool is_too_loose() const {
    return real_states_ > 2000 + 8 * store_->size() || failed_sets_ > 200 + store_->size() / 2;
  }

  // Rules out one budget after another, until moves within one solve the puzzle or the bound is `enough`.
  void raise_bound(const Deadline& until, int enough = kNoPath);
  // Finds landmarks for the bound that the search has by other means, unless the moves are too loose for that.
  // Under SearchOptions::may_skip_landmarks it gets as much effort as the search took, or `least`.
  void certify(Effort least);
  // That is spent. Only `save_progress` still does anything.
  bool has_given_up() const { return search_.spent() >= gives_up_at_; }
  // Keeps all but a few moves of the best path, and looks for fewer to take their place.
  void improve_locally(Effort effort);
  // Looks for paths as long as the best that start with other steps, and go on in other ways.
  void find_different_paths(const Deadline& until);
  // Works on a tree of paths from another position, on this thread alone, and shares all landmarks with the others.
  std::optional<BarePath> search_from(const State& position, Tree& tree, const Deadline& until);
  // Nothing while it has an open branch.
  std::optional<RuledOut> conclude(const Tree& tree) const {
    return is_in_doubt() ? std::nullopt : tree.checklist.conclude(deadline_);
  }
  // Goes through the paths as long as the best, until `is_enough`.
  void list_equal_paths(FunctionRef<bool()> is_enough);

  std::vector<Landmark> grounds() const { return store_->grounds(); }

  // Hands the proof in progress to the search's caller.
  void save_progress();

 private:
  Brancher& brancher() { return branchers_->local(); }
  int goal() const { return std::min(search_.best_value(), ceiling_.value); }
  void start_afresh(size_t most_prices, size_t memory);
  void plant_tree();
  void add_prices();
  bool load(const std::vector<Landmark>& landmarks, bool are_new);
  std::vector<Branch> branches_of(const OpenProof& proof);
  // Real steps rule a set of moves out only if all of them are found.
  bool is_in_doubt() const { return failed_sets_ > 0 && !search_.rule_set().has_complete_finders(); }
  // Until the tree has no open branch, `is_enough`, or the deadline passes.
  void explore(Tree& tree, Purpose purpose, FunctionRef<bool()> is_enough);
  Brancher::Outcome explore(const Branch& branch, const State& position, int budget, Effort effort, Purpose purpose);
  static void take_in(Tree& tree, const Brancher::Outcome& outcome);
  void rule_out_budget();
  void try_replacing(Moves moves, size_t replaced, bool must_be_shorter, Effort effort, Random& random);

  Search& search_;
  size_t memory_;
  bool frees_basics_;
  Effort gives_up_at_ = kEndlessEffort;  // Set only while no branch is being explored.
  std::function<bool()> is_over_ = [this] { return search_.deadline().passed() || has_given_up(); };
  Deadline deadline_ =
      search_.deadline().lifted().or_when(is_over_);  // Finders and the checklist must go by the same one.
  Prices prices_;
  std::optional<MoveTable> table_;
  std::optional<LandmarkStore> store_;
  std::atomic<uint64_t> seeds_;
  std::optional<PerThread<Brancher>> branchers_;

  std::optional<Tree> tree_;
  int bound_ = 0;           // Every lower value is ruled out.
  bool has_ended_ = false;  // Without ruling out its budget.
  // The lightest moves that solve the puzzle. Where costs add up, or the basics are freed, steps may not do as much.
  struct {
    int value = kNoPath;
    bool has_top_price = false;
  } ceiling_;
  std::atomic<size_t> real_states_ = 0;
  std::atomic<size_t> failed_sets_ = 0;
  // The rung of the ladder that landmarks are sought on, and what has been found since it was reached.
  std::atomic<size_t> rung_ = 0;
  std::atomic<size_t> landmarks_on_rung_ = 0;
  std::atomic<size_t> climbs_ = 0;
  const bool has_dear_reasons_ = std::ranges::any_of(search_.rule_set().rules(), [](const ActiveRule& rule) {
    return rule.technique->reach == Reach::one_target || is_slow_to_rule_out(rule);
  });
  size_t landmarks_saved_ = 0;
  size_t excluded_saved_ = 0;
  double next_save_ = 1;

  std::mutex wanderer_mutex_;
  BarePath wanderer_;  // As short as the best. Local search moves it sideways, across the plateau.
};

// The search is to keep its proof, and has a bound that its landmarks do not reach.
bool lacks_certificate(const Search& search);

}  // namespace fewsteps::internal
