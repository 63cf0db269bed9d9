#include "strategies/lookahead.h"

#include <algorithm>
#include <map>
#include <stdexcept>

#include "base/parallel.h"
#include "landmarks/landmark_search.h"
#include "strategies/solve.h"

// 1. The position is searched like any puzzle. Its bound holds after every step, and its path mostly goes on after any.
// 2. That leaves, as a rule, one question for each step: can the rest be done with one step fewer? Each gets a tree of
//    hitting sets. They all share one store of landmarks, since a dead end serves every position that still holds it.

namespace fewsteps::internal {
namespace {

class Looker {
 public:
  Looker(const Puzzle& puzzle, const SearchOptions& options, const State& state, std::span<const Step> steps,
         const std::atomic<bool>* interrupted, FunctionRef<void(const Lookahead&)> on_news)
      : puzzle_(puzzle),
        options_(options_of_part(options, Objective::steps, options.max_cost)),
        deadline_(deadline_of(options, {.interrupted = interrupted}, kDefaultSeconds, meter_)),
        on_news_(on_news) {
    puzzle_.start = state;
    options_.keep_proof = true;
    for (const Step& step : steps) child_of_step_.push_back(&child_after(step));
  }

  Lookahead run(std::span<const CandidateSet> dead_ends) {
    Proof inherited;
    for (const CandidateSet& dead_end : dead_ends) {
      if (dead_end.within(puzzle_.start.candidates)) inherited.landmarks.push_back({.dead_end = dead_end});
    }
    SearchContext context{.known_proof = inherited, .deadline = deadline_.within_share(0.5), .is_part = true};
    context.on_improvement = [&](const Result& better) { take_in(better); };
    const Result whole = solve(puzzle_, options_, context);
    take_in(whole);
    if (whole.status == Status::stuck || whole.candidates == 0) return lookahead();
    const SearchContext shared{
        .known_path = whole.steps, .known_proof = whole.proof, .deadline = deadline_, .is_part = true};
    const Strategy none;
    Search search(puzzle_, options_, shared, none);
    if (whole.has_path()) follow(search, without_explanations(whole.steps));
    const std::optional<size_t> memory = memory_for_landmarks(search, search.memory());
    if (!memory || open_children().empty()) return lookahead();
    LandmarkSearch landmarks(search, *memory);
    for (Effort turn = 4 * kMillisecond; !deadline_.passed() && take_turns(landmarks, turn);)
      turn = std::min(2 * turn, kSecond);
    return lookahead();
  }

 private:
  struct Child {
    State state;
    Outlook outlook;
    std::optional<LandmarkSearch::Tree> tree;  // Of the paths that are as long as its bound.
    bool is_given_up = false;

    void offer(size_t rest) { outlook.best = std::min(outlook.best.value_or(kNoPath), static_cast<int>(rest) + 1); }
  };

  Child& child_after(const Step& step) {
    const State next = finder_.after(puzzle_.start, CandidateSet::of(step.eliminations));
    const auto [entry, is_new] = children_.try_emplace({next.remaining(), next.candidates});
    if (!is_new) return entry->second;
    entry->second.state = next;
    entry->second.outlook = next.solved() ? Outlook{1, 1} : Outlook{.bound = 2};
    return entry->second;
  }

  // The most effective first.
  std::vector<Child*> open_children() {
    std::vector<Child*> open;
    for (auto& [key, child] : children_) {
      if (!child.outlook.is_proven() && !child.is_given_up) open.push_back(&child);
    }
    return open;
  }

  void take_in(const Result& whole) {
    is_stuck_ = whole.status == Status::stuck;
    if (whole.proof) keep_dead_ends(whole.proof->landmarks);
    if (!whole.steps.empty()) child_after(whole.steps.front()).offer(whole.steps.size() - 1);
    for (auto& [key, child] : children_) child.outlook.bound = std::max(child.outlook.bound, whole.lower_bound);
    tell();
  }

  void follow(const Search& search, const BarePath& path) {
    PerThread<StepFinder> finders([&] { return std::make_unique<StepFinder>(search.make_finder()); });
    const std::vector<Child*> open = open_children();
    in_parallel(open.size(), [&](size_t at) {
      if (deadline_.passed()) return;
      if (const std::optional<BarePath> rest = follow_plan(finders.local(), open[at]->state, path))
        open[at]->offer(rest->size());
    });
    tell();
  }

  // False if none was open.
  bool take_turns(LandmarkSearch& landmarks, Effort turn) {
    const std::vector<Child*> open = open_children();
    std::atomic<size_t> next = 0;
    in_parallel(thread_count(), [&](size_t) {
      for (size_t at = next++; at < open.size(); at = next++)
        work_on(*open[at], landmarks, deadline_.within_effort(turn * thread_count()));
    });
    keep_dead_ends(landmarks.grounds());
    tell();
    return !open.empty();
  }

  static void work_on(Child& child, LandmarkSearch& landmarks, const Deadline& until) {
    while (!child.outlook.is_proven() && !child.is_given_up && !until.passed()) {
      if (!child.tree) child.tree.emplace(child.outlook.bound - 1, std::vector{Branch()});
      if (const std::optional<BarePath> rest = landmarks.search_from(child.state, *child.tree, until))
        child.offer(rest->size());
      if (child.outlook.best.value_or(kNoPath) < child.outlook.bound)
        throw std::logic_error("a path beats the bound of its first step");
      if (!child.tree->open.empty() || child.outlook.is_proven()) continue;
      const std::optional<RuledOut> ruled_out = landmarks.conclude(*child.tree);
      child.tree.reset();
      if (ruled_out) child.outlook.bound = ruled_out->value() + 2;
      // A step can spoil the puzzle, and no path has more steps than candidates.
      child.is_given_up = !ruled_out || child.outlook.bound > child.state.remaining();
    }
  }

  // Those of a lower rung are found again sooner than they are worked out.
  void keep_dead_ends(const std::vector<Landmark>& landmarks) {
    dead_ends_.clear();
    for (const Landmark& landmark : landmarks) {
      if (landmark.spent.empty() && landmark.dead_end.any() && landmark.reasons == Reasons::real)
        dead_ends_.push_back(landmark.dead_end);
    }
    dead_ends_.resize(std::min(dead_ends_.size(), kMostDeadEnds));
  }

  Lookahead lookahead() const {
    Lookahead all{.is_stuck = is_stuck_, .dead_ends = dead_ends_};
    for (const Child* child : child_of_step_) all.outlooks.push_back(child->outlook);
    return all;
  }

  void tell() {
    if (Lookahead now = lookahead(); now != told_) on_news_(told_ = std::move(now));
  }

  Puzzle puzzle_;
  SearchOptions options_;
  EffortMeter meter_ = 0;
  Deadline deadline_;
  FunctionRef<void(const Lookahead&)> on_news_;
  StepFinder finder_{puzzle_, rule_set_of(options_)};
  std::map<std::pair<int, CandidateSet>, Child> children_;
  std::vector<Child*> child_of_step_;
  bool is_stuck_ = false;
  std::vector<CandidateSet> dead_ends_;
  Lookahead told_;
};

}  // namespace

Lookahead look_ahead(const Puzzle& puzzle, const SearchOptions& options, const State& state,
                     std::span<const Step> steps, std::span<const CandidateSet> dead_ends,
                     const std::atomic<bool>* interrupted, FunctionRef<void(const Lookahead&)> on_news) {
  Lookahead lookahead;
  isolated([&] { lookahead = Looker(puzzle, options, state, steps, interrupted, on_news).run(dead_ends); });
  return lookahead;
}

}  // namespace fewsteps::internal
