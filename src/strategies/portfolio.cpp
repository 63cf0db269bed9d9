// `auto` and `exact`: beams, the landmark search and their helpers take turns, each with a share of the effort, which
// doubles with each round. Nothing depends on the budget, so a longer search goes through all that a shorter one does.
#include <algorithm>
#include <cmath>
#include <optional>

#include "base/parallel.h"
#include "landmarks/landmark_search.h"
#include "layers/beam.h"
#include "layers/best_first.h"
#include "strategies/polish.h"

namespace fewsteps::internal {
namespace {

// Narrow beams settle the easiest puzzles before a landmark search could be set up.
constexpr size_t kOpeningWidth = 4;
constexpr int kStepsSoonProven = 3;

struct Shares {
  int wide = 1;    // Ever wider beams.
  int narrow = 0;  // Narrow beams that run to their end.
  int bound = 0;   // The landmark search.
  int easier = 0;  // The same, as if the basics were free.
  int local = 0;   // The same, near the best path.
  int exhaustive = 0;
};

class Portfolio {
 public:
  Portfolio(Search& search, Shares shares) : search_(search), shares_(shares) {}

  void run() {
    // A beam would ask nearly every target for its reasons, and the ladder only the few that a path needs.
    if (has_nested_trials_ && !by_cost_ && !search_.finished() && landmarks() != nullptr) raise_bound(2 * kMoment);
    if (shares_.wide > 0) run_opening_beams();
    if (!search_.finished()) take_turns();
    if (!search_.deadline().passed() && shares_.wide > 0 && lacks_certificate(search_) && landmarks() != nullptr)
      landmarks_->certify(5 * kMoment / 2);
    if (landmarks_) landmarks_->save_progress();
    if (landmarks_ && landmarks_->has_given_up()) landmarks_.reset();
    const bool is_proven = search_.has_path() && search_.best_value() == search_.lower_bound();
    if (is_proven && shares_.wide > 0 && !by_cost_ && search_.options().paths > 1) find_equal_paths();
  }

 private:
  struct Part {
    int Shares::*share;
    void (Portfolio::*run)(Effort);
    Effort debt = 0;  // What it has spent beyond its turns.
  };

  void take_turns() {
    std::array parts{
        Part{&Shares::easier, &Portfolio::raise_easier_bound}, Part{&Shares::bound, &Portfolio::raise_bound},
        Part{&Shares::exhaustive, &Portfolio::try_every_step}, Part{&Shares::local, &Portfolio::improve_locally},
        Part{&Shares::narrow, &Portfolio::run_narrow_beams},   Part{&Shares::wide, &Portfolio::widen_beam}};
    for (Effort unit = std::max(beam_effort_, kMillisecond / 2);; unit = std::min(2 * unit, 1000 * kSecond)) {
      bool is_any_at_work = false;
      for (Part& part : parts) {
        if (search_.finished()) return;
        const Effort turn = unit * (shares_now().*part.share);
        is_any_at_work |= turn > 0;
        part.debt -= turn;
        const Effort before = search_.spent();
        if (part.debt < 0) (this->*part.run)(-part.debt);
        part.debt = std::max<Effort>(part.debt + search_.spent() - before, 0);
      }
      if (!is_any_at_work) return;
    }
  }

  // A part that has nothing left to try gets nothing.
  Shares shares_now() {
    Shares shares = shares_;
    const bool has_landmarks = landmarks() != nullptr && !landmarks_->is_done();
    // Raising the bound is then the search for a shorter path, unless moves do more than steps.
    const bool is_one_short = has_landmarks && !has_loose_moves_ && search_.best_value() <= search_.lower_bound() + 1;
    if (!has_landmarks && shares_.wide == 0) return {.wide = 0};
    if (!has_landmarks) shares.bound = 0;
    if (has_landmarks && landmarks_->is_too_loose()) {
      shares.wide *= 4;
      shares.narrow *= 4;
    }
    if (has_easier_question_ && search_.has_path() && search_.spent() > kMoment) shares.easier = shares_.bound;
    if (!landmarks_ || !search_.has_path() || is_one_short) shares.local = 0;
    if (is_one_short) shares.narrow = 0;
    if (!can_widen_ && (by_cost_ || shares_.narrow == 0)) shares.wide = 0;
    if (!can_exhaust_) shares.exhaustive = 0;
    return shares;
  }

  // Null if they do not fit in the memory. A share of a proof has no other way.
  LandmarkSearch* landmarks() {
    if (!landmarks_ && has_room_) {
      const std::optional<size_t> memory = memory_for_landmarks(search_, search_.memory() / 4);
      has_room_ = memory || shares_.wide == 0;
      if (has_room_) landmarks_.emplace(search_, memory.value_or(search_.memory() / 4));
    }
    return landmarks_ ? &*landmarks_ : nullptr;
  }

  void raise_bound(Effort turn) { landmarks_->raise_bound(search_.deadline().within_effort(turn)); }
  void raise_easier_bound(Effort turn) {
    if (!easier_) {
      if (const auto memory = memory_for_landmarks(search_, search_.memory() / 8))
        easier_.emplace(search_, *memory, true);
    }
    if (easier_) easier_->raise_bound(search_.deadline().within_effort(turn));
    has_easier_question_ = easier_ && !easier_->is_done();
    if (!has_easier_question_) easier_.reset();
  }
  void improve_locally(Effort turn) { landmarks_->improve_locally(turn); }

  size_t widest() const { return search_.options().width.value_or(SIZE_MAX / 4); }
  // Wider beams look longer for each step.
  Effort haste() const { return 20 * kMicrosecond * static_cast<Effort>(std::clamp<size_t>(width_ / 2, 2, 1 << 20)); }

  void run_beam() {
    BeamPlan plan{.width = width_, .ties = {seed_ + beams_++}, .haste = by_cost_ ? kEndlessEffort : haste()};
    // Least costs are dearest to find for the dearest steps, which a cheaper path is unlikely to have.
    if (by_cost_ && search_.has_path())
      plan.max_cost = hardest_cost(search_.best_paths().front().explained) * 5 / 4 + 1;
    const Effort before = search_.spent();
    const BeamOutcome outcome = beam_.improve(plan, search_.deadline());
    beam_effort_ = search_.spent() - before;
    effort_of_state_ = 1 + beam_effort_ / std::max<int64_t>(outcome.expanded, 1);
    note_layers(outcome);
    can_widen_ = !outcome.is_narrowed && width_ < widest() && (outcome.is_full || has_slow_targets_);
  }

  void run_opening_beams() {
    if (!search_.finished() && !search_.has_path()) run_beam();
    width_ = std::min(widest(), kOpeningWidth);
    if (!search_.finished() && width_ > 1) run_beam();
    // Short calls that resume a proof would spend all their time here.
    if (search_.context().open_proof) return;
    // Where beams are this cheap, a wider one saves more of the proof than it costs. Short paths are proven sooner.
    while (!search_.finished() && can_widen_ && !by_cost_ && search_.best_value() > kStepsSoonProven &&
           beam_effort_ < 3 * kMillisecond) {
      width_ = std::min(widest(), 8 * width_);
      run_beam();
    }
  }

  void widen_beam(Effort turn) {
    const Effort end = search_.spent() + turn;
    do {
      if (can_widen_) width_ = std::min(widest(), width_ * 2);
      run_beam();
    } while (can_widen_ && !search_.finished() && search_.spent() + 2 * beam_effort_ < end);
    // A search that runs out of time has none left for this at the end.
    constexpr size_t kWidthWorthPolish = 1024;
    if (width_ >= kWidthWorthPolish && !by_cost_ && search_.has_path() && !search_.context().length_limit &&
        !search_.finished() && polished_value_ > search_.best_value()) {
      polish_best_path(search_, search_.deadline());
      polished_value_ = search_.best_value();
    }
  }

  // On a plateau, many narrow beams with different ties find more than one wide one.
  void run_narrow_beams(Effort turn) {
    constexpr std::array<size_t, 5> kWidths{2, 4, 8, 16, 48};
    const Deadline until = search_.deadline().within_effort(turn);
    in_parallel(thread_count(), [&](size_t) {
      while (!until.passed() && !search_.finished()) {
        const uint64_t number = beams_++;
        const TieBreak ties{.seed = seed_ + number, .by_pairs = number % 4 == 0};
        isolated([&] { beam_.wander({std::min(width_, kWidths[number % kWidths.size()]), ties, haste()}); });
      }
    });
  }

  void note_layers(const BeamOutcome& outcome) {
    if (outcome.states_by_depth.size() > whole_layers_.size()) whole_layers_ = outcome.states_by_depth;
  }

  // The states of the last layer that an exhaustive proof would expand, if they go on growing as they did.
  double size_of_last_layer() const {
    const int known = static_cast<int>(whole_layers_.size());
    if (known < 2) return INFINITY;
    const auto last = static_cast<double>(whole_layers_.back());
    const double growth = std::max(2.0, last / static_cast<double>(whole_layers_[known - 2]));
    return last * std::pow(growth, search_.best_value() - 1 - known);
  }

  // Where steps are few, or the moves do much more than they, trying them all can be quicker than any landmarks.
  // These layers drop nothing, so they are no beam, and only memory limits them. Each try learns one more layer.
  void try_every_step(Effort turn) {
    const bool is_needed = !landmarks_ || landmarks_->is_done() || landmarks_->is_too_loose();
    if (by_cost_) {
      if (!best_first_) best_first_.emplace(search_, search_.memory() / 2, seed_);
      best_first_->run(search_.deadline().within_effort(is_needed ? turn : turn / 4));
      can_exhaust_ = !best_first_->is_over();
      return;
    }
    constexpr double kMarginOfGuess = 4;
    const size_t affordable = (is_needed ? turn / 8 : turn) / effort_of_state_;
    const bool may_finish = size_of_last_layer() <= kMarginOfGuess * static_cast<double>(affordable);
    const bool may_tell_more = affordable > width_ ? may_finish || is_needed : is_needed && !can_widen_;
    if (affordable == 0 || !may_tell_more) return;
    const BeamOutcome outcome = beam_.improve({.width = affordable, .only_exhaustive = true}, search_.deadline());
    note_layers(outcome);
    can_exhaust_ = outcome.is_full && search_.can_be_exhausted();
  }

  void find_equal_paths() {
    if (landmarks() != nullptr)
      landmarks_->find_different_paths(search_.deadline().within_effort(std::max(kSecond, search_.spent())));
    polish_best_path(search_, search_.deadline());
    const auto has_enough = [&] { return std::ssize(search_.best_paths()) >= search_.options().paths; };
    if (has_enough() || search_.deadline().passed()) return;
    const auto is_too_loose = [&] { return landmarks() == nullptr || landmarks_->is_too_loose(); };
    if (!is_too_loose()) landmarks_->list_equal_paths([&] { return has_enough() || is_too_loose(); });
    constexpr int kFurtherBeams = 8;
    for (int more = 0; more < kFurtherBeams + search_.options().paths; more++) {
      if (has_enough() || search_.deadline().passed() || !is_too_loose()) break;
      beam_.wander({width_, {seed_ + beams_++, false}, haste()});
    }
  }

  Search& search_;
  Shares shares_;
  const bool by_cost_ = search_.valuation().adds_costs();
  const bool has_loose_moves_ = std::ranges::any_of(
      search_.rule_set().rules(), [](const ActiveRule& rule) { return rule.technique->has_loose_moves; });
  const bool has_nested_trials_ = std::ranges::any_of(search_.rule_set().rules(), [](const ActiveRule& rule) {
    return rule.technique->reach == Reach::one_target && rule.technique->monotone;
  });
  const bool has_slow_targets_ = std::ranges::any_of(search_.rule_set().rules(), is_slow_to_rule_out);
  // Loose moves are far tighter with the basics free, and their landmarks cheaper.
  bool has_easier_question_ =
      has_loose_moves_ && !search_.rule_set().has_free_basics() && !by_cost_ && shares_.wide > 0;
  // A search that goes on from an earlier one should not repeat its beams.
  uint64_t seed_ =
      search_.options().seed + (search_.context().open_proof ? search_.context().open_proof->landmarks.size() : 0);
  Beam beam_{search_, search_.memory() / 4 * (by_cost_ ? 1 : 3) - (has_easier_question_ ? search_.memory() / 8 : 0)};
  std::optional<LandmarkSearch> landmarks_;
  std::optional<LandmarkSearch> easier_;
  std::optional<BestFirst> best_first_;
  bool has_room_ = true;  // For landmarks.
  bool can_widen_ = true;
  bool can_exhaust_ = true;
  size_t width_ = 1;
  std::atomic<uint64_t> beams_ = 0;
  Effort beam_effort_ = 0;  // Of the last wide one.
  Effort effort_of_state_ = 1;
  std::vector<int64_t> whole_layers_;  // The sizes of those from which some beam dropped no state.
  int polished_value_ = kNoPath;
};

// Beams would be the same on every machine, so a share of a proof has none. A shorter path spares all parts a round.
bool is_share_of_proof(const Search& search) {
  return search.context().is_share || search.context().wanted_branches > 0;
}

Shares shares_of_auto(const Search& search) {
  const auto has_rule = [&](auto is_such) { return std::ranges::any_of(search.rule_set().rules(), is_such); };
  if (is_share_of_proof(search)) return {.wide = 0, .bound = 8, .local = 1};
  if (search.valuation().adds_costs()) return {.wide = 2, .bound = 4, .exhaustive = 4};
  // An earlier search has had its beams, and what it has of the proof is kept.
  if (search.context().open_proof && search.has_path())
    return {.narrow = 2, .bound = 80, .local = 4, .exhaustive = 160};
  // Landmarks lead to a path slowly where they cannot be hasty, or where many sets of moves do what no steps can.
  const int narrow = has_rule(is_slow_to_rule_out)                                                      ? 12
                     : has_rule([](const ActiveRule& rule) { return rule.technique->has_loose_moves; }) ? 3
                                                                                                        : 1;
  return {.narrow = narrow, .bound = 24, .local = 4, .exhaustive = 48};
}

}  // namespace

void run_auto(Search& search) { Portfolio(search, shares_of_auto(search)).run(); }

void run_exact(Search& search) {
  Portfolio(search, is_share_of_proof(search) ? Shares{.wide = 0, .bound = 1} : Shares{.bound = 16, .exhaustive = 32})
      .run();
}

}  // namespace fewsteps::internal
