#include "landmarks/landmark_search.h"

#include <algorithm>
#include <condition_variable>
#include <set>

#include "base/parallel.h"

namespace fewsteps::internal {
namespace {

// What a thread leaves of a branch after that, others can take.
constexpr Effort kEffortOfTask = kMillisecond;

}  // namespace

bool lacks_certificate(const Search& search) {
  const Ledger& ledger = search.ledger();
  return search.options().keep_proof && search.opening().empty() && !ledger.is_stuck() &&
         search.options().objective != Objective::hardest && ledger.certified_bound() < ledger.bound();
}

LandmarkSearch::LandmarkSearch(Search& search, size_t memory, bool frees_basics)
    : search_(search), memory_(memory), frees_basics_(frees_basics), seeds_(search.options().seed) {
  start_afresh(kFirstPrices, memory);
  const SearchContext& context = search.context();
  const bool takes_over = search.opening().empty() && search.valuation().counts_steps();
  bool resumes = takes_over && context.open_proof && !frees_basics;
  // Parts of one proof would otherwise try the same local changes.
  if (resumes && context.is_share) {
    for (const OpenBranch& branch : context.open_proof->branches) {
      for (const int move : branch.chosen) seeds_ = mix_bits(seeds_ + move);
    }
  }
  if (takes_over) {
    // The closed branches may rest on any of the landmarks.
    if (resumes && !load(context.open_proof->landmarks, false) && !context.is_share) resumes = false;
    if (context.known_proof && (!resumes || context.open_proof->landmarks.empty()))
      load(context.known_proof->landmarks, true);
  }
  bound_ = search.options().keep_proof && search.opening().empty() ? search.ledger().certified_bound()
                                                                   : search.lower_bound();
  // Branches mean nothing for another length.
  if (resumes && (context.is_share || context.open_proof->length >= bound_)) {
    bound_ = context.open_proof->length;
    tree_.emplace(context.open_proof->length, branches_of(*context.open_proof));
    for (const Landmark& grounds : context.open_proof->landmarks) {
      if (grounds.by_real_steps && std::ssize(grounds.spent) == context.open_proof->length)
        tree_->excluded.push_back(grounds);
    }
    excluded_saved_ = tree_->excluded.size();
  } else {
    plant_tree();
  }
}

void LandmarkSearch::start_afresh(size_t most_prices, size_t memory) {
  branchers_.emplace([this] {
    return std::make_unique<Brancher>(search_, frees_basics_, deadline_, prices_, *table_, *store_, seeds_++);
  });
  prices_ = Prices::of(search_, most_prices);
  store_.emplace(table_.emplace(), search_.start(), search_.puzzle().solution, memory, thread_count());
}

// Lengths are ruled out one by one. Sums of costs are too many for that, and go in strides that shrink near the goal.
// With a surcharge only a better path is of interest.
void LandmarkSearch::plant_tree() {
  int stride = 1;
  if (!prices_.empty()) {
    const int unit = prices_.unit();
    const int gap = goal() - bound_;
    stride = search_.options().surcharge > 0
                 ? gap
                 : std::min(gap, std::max(unit, std::min(gap / 2, bound_ / 8) / unit * unit));
  }
  tree_.emplace(bound_ + stride - 1, std::vector{Branch()});
  excluded_saved_ = 0;
}

// Moves solve the puzzle for less than any path, but some of them cost more than the top price says. The dead ends
// stay.
void LandmarkSearch::add_prices() {
  const size_t prices = 2 * prices_.weights.size();
  const bool may_help = ceiling_.value < search_.best_value() && !prices_.is_whole && prices <= kMostPrices;
  if (!std::exchange(ceiling_.has_top_price, false) || !may_help) return;
  const std::optional<size_t> memory = memory_for_landmarks(search_, memory_, prices);
  if (!memory) return;
  const std::vector<Landmark> dead_ends = store_->grounds();
  start_afresh(prices, *memory);
  load(dead_ends, true);
  ceiling_ = {};
  plant_tree();
}

// Those that can wait do. False if the grounds of one do not hold.
// Those that real steps give for a full set are not needed as landmarks.
bool LandmarkSearch::load(const std::vector<Landmark>& landmarks, bool are_new) {
  const int length = search_.context().open_proof ? search_.context().open_proof->length : 0;
  std::atomic<bool> is_whole = true;
  std::vector<const Landmark*> waiting;
  std::vector<const Landmark*> at_once;
  // A list of moves for readers needs them all.
  const bool may_wait = !are_new && !search_.options().lists_moves;
  for (const Landmark& grounds : landmarks) {
    const bool waits = may_wait && grounds.targets.any() && brancher().maker().is_one_dead_end(grounds);
    (waits ? waiting : at_once).push_back(&grounds);
  }
  if (!waiting.empty()) store_->waiting().assign(std::move(waiting));
  in_parallel(at_once.size(), [&](size_t number) {
    const Landmark& grounds = *at_once[number];
    if (deadline_.passed() || (grounds.by_real_steps && (length == 0 || std::ssize(grounds.spent) == length))) return;
    std::optional<FoundLandmark> landmark = brancher().maker().from_grounds(grounds);
    if (landmark) landmark->is_new = are_new;
    if (landmark && !deadline_.passed()) store_->add(*landmark);
    if (!landmark) is_whole = false;
  });
  return is_whole;
}

std::vector<Branch> LandmarkSearch::branches_of(const OpenProof& proof) {
  std::vector<Branch> branches;
  for (const OpenBranch& open : proof.branches) {
    Branch& branch = branches.emplace_back(Branch{.share = open.share, .is_begun = true});
    for (const int move : open.chosen) branch.chosen.push_back(table_->id_of(proof.moves.at(move)));
    for (const int move : open.forbidden) branch.forbidden.push_back(table_->id_of(proof.moves.at(move)));
  }
  // With no branch there is no evidence of work, only of its absence.
  if (branches.empty() && !search_.context().is_share) branches.emplace_back();
  return branches;
}

void LandmarkSearch::save_progress() {
  next_save_ = search_.seconds() + 1;
  if (!search_.context().on_open_proof || !search_.opening().empty() || !prices_.empty() || frees_basics_) return;
  const size_t first_unsaved = std::exchange(landmarks_saved_, store_->size());
  OpenProof proof{.length = tree_->checklist.value(),
                  .landmarks = store_->new_grounds(first_unsaved, landmarks_saved_)};
  for (; excluded_saved_ < tree_->excluded.size(); excluded_saved_++)
    proof.landmarks.push_back(tree_->excluded[excluded_saved_]);
  std::unordered_map<MoveId, int> numbers;
  const auto numbered = [&](const Moves& moves) {
    std::vector<int> list;
    for (const MoveId move : moves) {
      const auto [entry, is_new] = numbers.try_emplace(move, static_cast<int>(proof.moves.size()));
      if (is_new) proof.moves.push_back(table_->key_of(move));
      list.push_back(entry->second);
    }
    return list;
  };
  for (const Branch& branch : tree_->open)
    proof.branches.push_back({numbered(branch.chosen), numbered(branch.forbidden), branch.share});
  // Whoever goes on from here could neither tell that closed branches are in doubt, nor certify them.
  if (is_in_doubt() || !store_->is_whole())
    proof.branches = search_.context().is_share ? search_.context().open_proof->branches : std::vector{OpenBranch()};
  if ((is_in_doubt() || !store_->is_whole()) && search_.context().is_share)
    proof.moves = search_.context().open_proof->moves;
  search_.context().on_open_proof(proof);
}

bool LandmarkSearch::is_done() const {
  const size_t wanted = search_.context().wanted_branches;
  const int limit = search_.context().length_limit.value_or(kNoPath);
  return bound_ >= std::min(goal(), limit + 1) || has_ended_ || (wanted > 0 && tree_->open.size() >= wanted);
}

// Sets that solve the puzzle on a rung only for want of reasons each cost a landmark of a higher one. Once those are
// many, the rung no longer pays. It pays for longer where reasons are dear.
Brancher::Outcome LandmarkSearch::explore(const Branch& branch, const State& position, int budget, Effort effort,
                                          Purpose purpose) {
  constexpr size_t kFewClimbs = 16;
  const size_t share = has_dear_reasons_ ? 3 : 12;
  const size_t rung = rung_;
  brancher().set_position(position);
  brancher().set_rung(rung);
  Brancher::Outcome outcome = brancher().explore(branch, budget, effort, purpose);
  real_states_ += outcome.real_states;
  failed_sets_ += outcome.failed_sets;
  if (rung == rung_ && (climbs_ += outcome.climbs) > kFewClimbs + (landmarks_on_rung_ += outcome.landmarks) / share) {
    rung_ = rung + 1;
    climbs_ = landmarks_on_rung_ = 0;
  }
  return outcome;
}

// A branch whose moves solve the puzzle is not ruled out, so its piece stays open.
void LandmarkSearch::take_in(Tree& tree, const Brancher::Outcome& outcome) {
  tree.open.insert(tree.open.end(), outcome.unexplored.rbegin(), outcome.unexplored.rend());
  tree.excluded.insert(tree.excluded.end(), outcome.excluded.begin(), outcome.excluded.end());
  tree.checklist.add(outcome.unexplored.size());
  if (!outcome.solving) tree.checklist.tick();
}

std::optional<BarePath> LandmarkSearch::search_from(const State& position, Tree& tree, const Deadline& until) {
  while (!tree.open.empty() && !until.passed() && !deadline_.passed()) {
    const Branch branch = std::move(tree.open.back());
    tree.open.pop_back();
    Brancher::Outcome outcome = explore(branch, position, tree.checklist.value(), kEffortOfTask, Purpose::proof);
    take_in(tree, outcome);
    if (outcome.path) return std::move(outcome.path);
  }
  return std::nullopt;
}

void LandmarkSearch::explore(Tree& tree, Purpose purpose, FunctionRef<bool()> is_enough) {
  std::mutex mutex;
  std::condition_variable changed;
  int busy = 0;
  bool has_failed = false;
  const bool goes_wide = search_.context().wanted_branches > 0;
  in_parallel(thread_count(), [&](size_t) {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return !tree.open.empty() || busy == 0; });
      if (tree.open.empty() || has_failed || deadline_.passed() || is_enough()) break;
      // The newest branch keeps the search depth-first and the frontier small. The largest makes for even shares.
      if (goes_wide) std::swap(*std::ranges::max_element(tree.open, {}, &Branch::share), tree.open.back());
      Branch branch = std::move(tree.open.back());
      tree.open.pop_back();
      busy++;
      lock.unlock();
      Brancher::Outcome outcome;
      try {
        outcome = explore(branch, search_.start(), tree.checklist.value(), kEffortOfTask, purpose);
        search_.count_states(0);  // Keeps the progress line going while no new landmark turns up.
        lock.lock();
        take_in(tree, outcome);
      } catch (...) {
        if (!lock) lock.lock();
        has_failed = true;
        busy--;
        changed.notify_all();
        throw;
      }
      if (outcome.solving && (!prices_.empty() || frees_basics_) &&
          brancher().weight_of(*outcome.solving) < ceiling_.value) {
        const auto is_top = [&](MoveId move) { return (*table_)[move].use == std::ssize(prices_.weights); };
        ceiling_ = {brancher().weight_of(*outcome.solving), std::ranges::any_of(*outcome.solving, is_top)};
      }
      busy--;
      changed.notify_all();
    }
  });
}

void LandmarkSearch::raise_bound(const Deadline& until, int enough) {
  const auto is_enough = [&] {
    return is_done() || bound_ >= enough || search_.ledger().is_stuck() ||
           (search_.context().any_path_will_do && search_.has_path());
  };
  const auto is_too_high = [&] { return tree_->checklist.value() >= goal(); };
  while (!is_enough() && !until.passed() && !deadline_.passed()) {
    if (is_too_high()) plant_tree();
    explore(*tree_, Purpose::proof,
            [&] { return is_enough() || is_too_high() || until.passed() || search_.seconds() >= next_save_; });
    if (tree_->open.empty() && !is_enough() && !is_too_high() && !deadline_.passed()) rule_out_budget();
    add_prices();
    double open_share = 0;
    for (const Branch& branch : tree_->open) open_share += branch.share;
    search_.report_share_ruled_out(std::max(0.0, 1 - open_share));
    if (search_.seconds() >= next_save_) save_progress();
  }
}

void LandmarkSearch::rule_out_budget() {
  const std::optional<RuledOut> ruled_out = tree_->checklist.conclude(deadline_);
  if (!ruled_out && (deadline_.passed() || !search_.context().is_share)) {
    // The deadline came just now. The landmarks are kept, so another pass is quick.
    tree_.emplace(int{tree_->checklist.value()},
                  search_.context().is_share ? branches_of(*search_.context().open_proof) : std::vector{Branch()});
    excluded_saved_ = 0;
    return;
  }
  has_ended_ = is_in_doubt() || search_.context().is_share;
  if (has_ended_) return;
  Proof grounds{.priced_up_to = prices_.priced_up_to};
  if (search_.options().keep_proof && store_->is_whole()) {
    grounds.landmarks = store_->grounds();
    if (search_.options().lists_moves && prices_.empty()) store_->list_moves(grounds);
    grounds.landmarks.insert(grounds.landmarks.end(), tree_->excluded.begin(), tree_->excluded.end());
  }
  bound_ = ruled_out->value() + 1;
  plant_tree();
  search_.enter(Claim::by_landmarks(*ruled_out, std::move(grounds)));
}

void LandmarkSearch::certify(Effort least) {
  const int bound = search_.lower_bound();
  // One dead end of long chains can cost a hundred times the whole search.
  if (search_.options().may_skip_landmarks && search_.ledger().exhaustive_bound() >= bound)
    gives_up_at_ = search_.spent() + std::max(least, search_.spent());
  while (!is_done() && bound_ < bound && !is_too_loose() && !deadline_.passed())
    raise_bound(deadline_.within_effort(10 * kEffortOfTask), bound);
}

// The first steps take turns. Each time that one finds a path, a move of that is forbidden to it.
void LandmarkSearch::find_different_paths(const Deadline& until) {
  struct Opening {
    BareStep step;
    State position;
    Moves forbidden;
  };
  StepFinder finder = search_.make_finder();
  std::deque<Opening> openings;
  std::set<CandidateSet> seen;
  for (const BareStep& step : finder.bare_steps(search_.start())) {
    const State position = finder.after(search_.start(), step.eliminations);
    if (seen.insert(position.candidates).second) openings.push_back({step, position});
  }
  std::ranges::stable_sort(openings, {}, [](const Opening& opening) { return opening.position.remaining(); });
  Random random(seeds_++);
  for (int found = 0; found < 2 * search_.options().paths && !openings.empty() && !until.passed();
       openings.pop_front()) {
    Opening opening = openings.front();
    Tree tree(search_.best_value() - 1, {Branch{.forbidden = opening.forbidden}});
    std::optional<BarePath> path = search_from(opening.position, tree, until.within_effort(kMoment));
    if (!path) continue;
    const Moves moves = brancher().maker().moves_of(*path);
    path->insert(path->begin(), opening.step);
    search_.offer_path(*path);
    found++;
    if (moves.empty()) continue;
    opening.forbidden.push_back(moves[random.below(moves.size())]);
    openings.push_back(std::move(opening));
  }
}

void LandmarkSearch::list_equal_paths(FunctionRef<bool()> is_enough) {
  Tree tree(search_.best_value(), {Branch()});
  explore(tree, Purpose::every_path, is_enough);
}

void LandmarkSearch::try_replacing(Moves moves, size_t replaced, bool must_be_shorter, Effort effort, Random& random) {
  const int most_steps = search_.best_value() - (must_be_shorter ? 1 : 0);
  if (std::ssize(moves) < 2 || std::ssize(moves) > search_.best_value()) return deadline_.spend(kEffortOfTask);
  random.shuffle(moves);
  // Later uses go first, so that those kept have their earlier ones.
  std::ranges::stable_sort(moves, {}, [&](MoveId move) { return (*table_)[move].use; });
  const Moves forbidden = must_be_shorter ? Moves() : Moves{moves.back()};
  moves.resize(moves.size() - std::min(replaced, moves.size()));
  const Brancher::Outcome outcome = explore({moves, forbidden}, search_.start(), most_steps, effort, Purpose::any_path);
  if (outcome.path) {
    const std::scoped_lock lock(wanderer_mutex_);
    wanderer_ = *outcome.path;
  }
}

void LandmarkSearch::improve_locally(Effort effort) {
  // Listing steps is a fair measure of how slow moves are.
  const Effort for_each_try =
      std::min(effort / 4, std::clamp(2000 * search_.rule_set().effort(), kMoment / 2, 10 * kMoment));
  const Deadline until = deadline_.within_effort(effort);
  in_parallel(thread_count(), [&](size_t) {
    Random random(mix_bits(seeds_++));
    while (!until.passed() && !search_.finished()) {
      std::unique_lock lock(wanderer_mutex_);
      if (std::ssize(wanderer_) != search_.best_value()) wanderer_ = search_.best_paths().front().bare;
      const BarePath path = wanderer_;
      lock.unlock();
      brancher().set_position(search_.start());
      const Moves moves = brancher().maker().moves_of(path);
      try_replacing(moves, 4 + random.below(2), true, for_each_try, random);
      try_replacing(moves, 2 + random.below(2), false, for_each_try, random);
    }
  });
}

}  // namespace fewsteps::internal
