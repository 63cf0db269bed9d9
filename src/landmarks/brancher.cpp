#include "landmarks/brancher.h"

#include <algorithm>
#include <cassert>
#include <numeric>

#include "base/parallel.h"

namespace fewsteps::internal {
namespace {

constexpr Effort kEffortOfLook = 40;  // At a node or a landmark.
// With at least this many moves left, a subtree is large enough to pay for care in branching.
constexpr int kManyMovesLeft = 4;
// And with this many, for new landmarks, unless the known ones rule it out.
constexpr int kMovesLeftToSeek = 3;

}  // namespace

Brancher::Brancher(Search& search, bool frees_basics, const Deadline& deadline, const Prices& prices, MoveTable& table,
                   LandmarkStore& store, uint64_t seed)
    : search_(search),
      deadline_(deadline),
      prices_(prices),
      table_(table),
      store_(store),
      maker_({search.puzzle(), frees_basics ? search.rule_set().with_free_basics() : search.rule_set(), deadline},
             frees_basics, search.start(), prices, table, seed) {}

Brancher::Outcome Brancher::explore(const Branch& branch, int budget, Effort effort, Purpose purpose) {
  budget_ = budget;
  // The other threads are spending too.
  stops_at_ = deadline_.spent() + effort * thread_count();
  purpose_ = purpose;
  outcome_ = {};
  chosen_ = branch.chosen;
  forbidden_.clear();
  allowed_.clear();
  catch_up();
  index_.tidy();
  for (const MoveId move : branch.forbidden) forbid(move);
  deadline_.spend(kMicrosecond);
  if (budget_left() >= 0) visit(branch.share, true, branch.is_begun);
  return std::move(outcome_);
}

void Brancher::set_position(const State& position) {
  if (std::exchange(position_, position) == position) return;
  maker_.set_position(position);
  index_ = {};
  landmarks_seen_ = 0;
}

// Beyond that of its earlier use.
int Brancher::weight_of(MoveId move) const {
  const int level = table_[move].use - 1;
  return has_prices() ? prices_.weights[level] - (level > 0 ? prices_.weights[level - 1] : 0) : 1;
}

int Brancher::weight_of(const Moves& moves) const {
  return std::transform_reduce(moves.begin(), moves.end(), 0, std::plus(),
                               [&](MoveId move) { return weight_of(move); });
}

// With those of its earlier uses that are not chosen yet.
void Brancher::choose(MoveId move) {
  const MoveId earlier = table_[move].earlier_use;
  if (earlier != kNoMove && std::ranges::count(chosen_, earlier) == 0) choose(earlier);
  chosen_.push_back(move);
}

// An earlier use has the lower number.
void Brancher::price_moves() {
  extra_weights_.assign(moves_seen_, -1);
  for (const MoveId move : chosen_) extra_weights_[move] = 0;
  for (MoveId move = 0; move < moves_seen_; move++) {
    const MoveId earlier = table_[move].earlier_use;
    const int extra = weight_of(move) + (earlier != kNoMove ? extra_weights_[earlier] : 0);
    if (extra_weights_[move] < 0) extra_weights_[move] = allowed_[move] != 0 ? std::min(extra, kNoPath) : kNoPath;
  }
  deadline_.spend(4 * static_cast<Effort>(moves_seen_));
}

void Brancher::catch_up() {
  store_.update(index_, landmarks_seen_, position_);
  const size_t moves = table_.size();
  index_.make_room(moves);
  allowed_.resize(index_.moves(), 1);
  stamps_.resize(index_.moves());
  later_use_.resize(index_.moves(), kNoMove);
  for (; moves_seen_ < moves; moves_seen_++) {
    const MoveId earlier = table_[moves_seen_].earlier_use;
    if (earlier != kNoMove) later_use_[earlier] = moves_seen_;
    has_later_uses_ |= earlier != kNoMove;
  }
}

void Brancher::learn(const FoundLandmark& landmark) {
  search_.count_states(1);
  outcome_.landmarks++;
  const bool is_of_start = position_ == search_.start();
  if (landmark.grounds.by_real_steps && !is_of_start) {
    index_.add(landmark.moves);
  } else {
    store_.add(landmark);
  }
  catch_up();
  if (landmark.moves.empty() && is_of_start) search_.suspect_stuck();
}

void Brancher::forbid(MoveId move) {
  forbidden_.push_back(move);
  allowed_[move] = 0;
}

void Brancher::allow_all_after(size_t forbidden) {
  for (; forbidden_.size() > forbidden; forbidden_.pop_back()) allowed_[forbidden_.back()] = 1;
}

void Brancher::visit(double share, bool is_root, bool is_begun) {
  if (options_.size() <= chosen_.size()) options_.resize(chosen_.size() + 1);
  Moves& options = options_[chosen_.size()];
  const bool is_high = !has_prices() && (moves_left() >= kMovesLeftToSeek || chosen_.empty());
  Finding finding = consult_known_landmarks(options, is_begun);
  if (finding != Finding::ruled_out && is_high && !is_begun) finding = seek_landmarks(options);
  if (finding == Finding::all_hit) finding = try_chosen(options, share);
  if (finding == Finding::ruled_out) return;
  if (moves_left() == 1) keep_those_that_hit_all(options);
  if (moves_left() >= 3 || is_root) sort_by_hits(options);
  if (has_prices()) std::ranges::stable_sort(options, {}, [&](MoveId move) { return extra_weights_[move]; });
  branch_on(options, share, is_root);
}

// Each move is forbidden once its own branch is done, so no set is visited twice.
void Brancher::branch_on(const Moves& options, double share, bool is_root) {
  const size_t inherited = forbidden_.size();
  const size_t depth = chosen_.size();
  const bool compares = purpose_ != Purpose::every_path && !has_prices() && (moves_left() >= 3 || is_root);
  Moves closed;
  size_t done = 0;
  for (; done < options.size() && (!must_stop() || (is_root && done == 0)); done++) {
    const MoveId move = options[done];
    const auto outdoes = [&](MoveId other) { return is_outdone(move, other); };
    if (!compares || std::ranges::none_of(closed, outdoes)) {
      const size_t before = loose_ends();
      choose(move);
      visit(share / static_cast<double>(options.size()));
      chosen_.resize(depth);
      if (compares && loose_ends() == before && !outcome_.solving) closed.push_back(move);
    }
    forbid(move);
  }
  if (done < options.size()) {
    outcome_.unexplored.push_back(
        {chosen_, forbidden_, share * static_cast<double>(options.size() - done) / static_cast<double>(options.size()),
         true});
  }
  allow_all_after(inherited);
}

// Those that wait are asked about each set of moves that hits all the others.
Brancher::Finding Brancher::consult_known_landmarks(Moves& options, bool is_begun) {
  while (true) {
    const bool may_take_up = !store_.waiting().empty();
    const bool solves = moves_left() > 1 && (!is_begun || may_take_up);
    if (solves && known_landmarks_rule_out()) return Finding::ruled_out;
    const Finding finding = find_options(options);
    if (finding == Finding::ruled_out || !may_take_up) return finding;
    Moves hitting = chosen_;
    if (finding == Finding::has_options) {
      if (!solves || solver_.hitting_set().empty()) return finding;
      hitting.insert(hitting.end(), solver_.hitting_set().begin(), solver_.hitting_set().end());
    }
    if (!take_up_one_missed_by(hitting)) return finding;
  }
}

bool Brancher::take_up_one_missed_by(const Moves& moves) {
  const Landmark* grounds = store_.waiting().take_one_missed_by(maker_.allowing(moves).moves);
  if (grounds == nullptr) return false;
  std::optional<FoundLandmark> landmark = maker_.from_grounds(*grounds);
  if (is_too_late()) {
    store_.waiting().put_back(grounds);
    return false;
  }
  landmark.value().is_new = false;
  learn(*landmark);
  return true;
}

// It gives up at the first set that hits them all, or once it has cost as much as some new ones would. It takes a later
// use of a move for a move like any other, which can only let more sets pass. A higher price hits all that a lower
// does.
bool Brancher::known_landmarks_rule_out() {
  constexpr Effort kMostEffort = 20 * kMillisecond;
  const int budget = budget_left();
  if (has_prices()) price_moves();
  Moves affordable;
  const auto with_higher_prices = [&](std::span<const MoveId> landmark) {
    affordable.clear();
    for (MoveId move : landmark) {
      for (; move != kNoMove && extra_weights_[move] <= budget; move = later_use_[move]) affordable.push_back(move);
    }
    return std::span<const MoveId>(affordable);
  };
  solver_.reset(index_.moves());
  for (size_t block = 0; block < index_.blocks(); block++) {
    for (const int bit : BitsOf(index_.missed_by(block, chosen_))) {
      const std::span<const MoveId> landmark = index_[block * 64 + bit];
      solver_.add(has_prices() ? with_higher_prices(landmark) : landmark, allowed_);
    }
  }
  Effort left = kMostEffort;
  const bool is_out = solver_.rules_out(budget, left, extra_weights_);
  deadline_.spend(kMostEffort - left);
  return is_out;
}

// By a move that hits every missed landmark that it hits. A hitting set with it would give one with the other, so it
// need not be tried once landmarks have closed the other's branch. Later ones cannot change what that has shown.
bool Brancher::is_outdone(MoveId move, MoveId by) const {
  // Exchanging the two must leave a set in which each later use has its earlier one.
  if (has_later_uses_ && (later_use_[move] != kNoMove || table_[by].earlier_use != kNoMove)) return false;
  for (size_t block = 0; block < index_.blocks(); block++) {
    const uint64_t own = index_.hit_by(block, move) & ~index_.hit_by(block, by);
    if (own != 0 && (own & index_.missed_by(block, chosen_)) != 0) return false;
  }
  return true;
}

// The last move has to be in every landmark that is still missed.
void Brancher::keep_those_that_hit_all(Moves& options) const {
  for (size_t block = 0; block < index_.blocks() && !options.empty(); block++) {
    const uint64_t missed = index_.missed_by(block, chosen_);
    if (missed != 0) std::erase_if(options, [&](MoveId move) { return (missed & ~index_.hit_by(block, move)) != 0; });
  }
}

// Trying the most useful moves first leaves the later branches, where they are forbidden, little to work with.
void Brancher::sort_by_hits(Moves& options) const {
  const size_t sample_blocks = moves_left() >= kManyMovesLeft ? 64 : 8;
  std::vector<std::pair<int, MoveId>> misses;
  for (const MoveId move : options) misses.emplace_back(0, move);
  for (size_t block = 0; block < std::min(index_.blocks(), sample_blocks); block++) {
    const uint64_t missed = index_.missed_by(block, chosen_);
    for (auto& [count, move] : misses) count += std::popcount(missed & ~index_.hit_by(block, move));
  }
  std::ranges::sort(misses);
  for (size_t place = 0; place < options.size(); place++) options[place] = misses[place].second;
}

// Where steps are counted, a later use of a move has to wait for the earlier ones, so the first that is not chosen
// stands in for it.
void Brancher::take_options(std::span<const MoveId> landmark, Moves& options) {
  options.resize(landmark.size());
  size_t count = 0;
  for (const MoveId move : landmark) {
    options[count] = move;
    count += allowed_[move];
  }
  options.resize(count);
  if (has_prices()) {
    price_moves();
    std::erase_if(options, [&, left = budget_left()](MoveId move) { return extra_weights_[move] > left; });
  }
  if (has_prices() || !has_later_uses_) return;
  for (MoveId& move : options) {
    while (table_[move].earlier_use != kNoMove && std::ranges::count(chosen_, table_[move].earlier_use) == 0)
      move = table_[move].earlier_use;
  }
  std::erase_if(options, [&](MoveId move) { return allowed_[move] == 0; });
}

// Invariants, for a set of moves in this branch that hits every landmark:
//  1. It has an allowed move of each landmark that the chosen moves miss. So any such landmark will do to branch on.
//  2. The stamp is on the allowed moves of the `packed_` ones, no two of which share one. So it has that many more.
// Scanning only the first few missed landmarks weakens neither.
Brancher::Finding Brancher::find_options(Moves& options) {
  const size_t most_scanned = moves_left() <= 1                   ? 1
                              : moves_left() == 2 || has_prices() ? 16
                                                                  : 256 << 2 * std::clamp(moves_left() - 4, 0, 2);
  std::vector<std::pair<int, size_t>> missed;
  for (size_t block = 0; block < index_.blocks() && missed.size() < most_scanned; block++) {
    for (const int bit : BitsOf(index_.missed_by(block, chosen_))) {
      if (missed.size() == most_scanned) break;
      int size = 0;
      for (const MoveId move : index_[block * 64 + bit]) size += allowed_[move];
      missed.emplace_back(size, block * 64 + bit);
    }
  }
  deadline_.spend(kEffortOfLook * (1 + std::ssize(missed)));
  packed_.clear();
  if (missed.empty()) return Finding::all_hit;
  std::ranges::sort(missed);
  stamp_++;
  for (const auto& [size, number] : missed) {
    if (std::ranges::any_of(index_[number], [&](MoveId move) { return stamps_[move] == stamp_; })) continue;
    packed_.push_back(number);
    if (size == 0 || std::ssize(packed_) > moves_left()) return Finding::ruled_out;
    for (const MoveId move : index_[number]) stamps_[move] = allowed_[move] != 0 ? stamp_ : 0;
  }
  take_options(index_[missed.front().second], options);
  return Finding::has_options;
}

// Looks for a smaller landmark to branch on, and then for more that are disjoint from those packed.
Brancher::Finding Brancher::seek_landmarks(Moves& options) {
  CandidateSet cheap;
  for (const MoveId move : forbidden_) {
    if (table_[move].move.removes.size() == 1) cheap |= table_[move].move.removes;
  }
  const auto seek = [&](const CandidateSet& spared) {
    const std::optional<FoundLandmark> landmark = maker_.small_landmark(chosen_, rung_, spared, cheap);
    if (is_too_late() || !landmark) return false;
    learn(*landmark);
    return true;
  };
  CandidateSet spared;
  for (int tries = 0; tries <= moves_left(); tries++) {
    const size_t before = packed_.size();
    spared = {};
    for (const size_t number : packed_) {
      for (const MoveId move : index_[number]) {
        if (allowed_[move] != 0) spared |= table_[move].move.removes;
      }
    }
    if (!seek(spared)) break;
    if (find_options(options) == Finding::ruled_out) return Finding::ruled_out;
    if (packed_.size() <= before) break;
  }
  if (options.size() > 1 && spared.any()) seek({});
  return find_options(options);
}

// The chosen moves hit every known landmark.
Brancher::Finding Brancher::try_chosen(Moves& options, double share) {
  constexpr size_t kFewRealStates = 100;
  LandmarkMaker::Verdict verdict =
      maker_.judge(chosen_, rung_, moves_left() > 0, purpose_ == Purpose::any_path ? kFewRealStates : SIZE_MAX);
  outcome_.real_states += verdict.real_states;
  outcome_.failed_sets += verdict.real_states > 0 ? 1 : 0;
  if (verdict.solves) {
    outcome_.solving = chosen_;
    outcome_.path = std::move(verdict.path);
    if (outcome_.path && position_ == search_.start()) search_.offer_path(*outcome_.path, verdict.max_costs);
    return Finding::ruled_out;
  }
  // Finders may have stopped early, so nothing above counts and this node is still to do.
  if (is_too_late() || (!verdict.excluded && !verdict.landmark)) {
    outcome_.unexplored.push_back({chosen_, forbidden_, share});
    return Finding::ruled_out;
  }
  if (verdict.excluded) outcome_.excluded.push_back(std::move(*verdict.excluded));
  outcome_.climbs += verdict.has_climbed ? 1 : 0;
  if (verdict.landmark) learn(*verdict.landmark);
  if (moves_left() == 0) return Finding::ruled_out;
  assert(std::ranges::none_of(chosen_,
                              [&](MoveId move) { return std::ranges::binary_search(verdict.landmark->moves, move); }));
  take_options(verdict.landmark->moves, options);
  return Finding::has_options;
}

}  // namespace fewsteps::internal
