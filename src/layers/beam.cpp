#include "layers/beam.h"

#include <algorithm>
#include <cassert>
#include <stdexcept>
#include <utility>

#include "base/parallel.h"

namespace fewsteps::internal {
namespace {

// A path's value, and then the slot of its last state. Lower is better.
using Finish = uint64_t;
constexpr Finish kNoFinish = UINT64_MAX;

void lower_to(std::atomic<Finish>& least, Finish finish) {
  Finish seen = least;
  while (finish < seen && !least.compare_exchange_weak(seen, finish)) {
  }
}

}  // namespace

// Invariant: while `is_whole`, every path of a value `below` that has not been offered passes through a state of the
// last layer, having spent no less than that state has.
struct Beam::Run {
  const BeamPlan& plan;
  const Deadline& deadline;
  int below;
  CostRanks cost_ranks;
  std::vector<std::unique_ptr<Layer>> layers;
  std::atomic<bool> is_whole;
  std::atomic<bool> has_given_up = false;  // On a target, in haste.
  std::atomic<Finish> finish = kNoFinish;
};

// Collects the children of a few parents, and hands them to the next layer together.
class Beam::Gatherer final : public Expander::Children {
 public:
  // Without a layer, only the solved state is wanted.
  Gatherer(Beam& beam, Run& run, Layer* layer) : beam_(beam), run_(run), layer_(layer) {}

  // Returns how many of the slots had a state.
  size_t expand(Expander& expander, size_t first_slot, size_t end_slot) {
    parents_.clear();
    states_.clear();
    for (size_t slot = first_slot; slot < end_slot; slot++) {
      if (const uint64_t* record = run_.layers.back()->record(slot)) {
        parents_.push_back({static_cast<uint32_t>(slot), beam_.spent_on(run_, run_.layers.size() - 1, record)});
        states_.push_back(record + 1);
      }
    }
    expander.expand(states_, *this);
    flush();
    return parents_.size();
  }

  int most_remaining() const override {
    return layer_ == nullptr ? 0 : by_cost_ ? kCandidates : layer_->most_remaining();
  }
  int most_cost(int parent) const override {
    return std::min(run_.plan.max_cost, beam_.valuation_.cost_within(run_.below - 1 - parents_[parent].spent));
  }

  void add(int parent, const uint64_t* child, int remaining, int cost) override {
    const int spent = parents_[parent].spent + beam_.valuation_.weight_of(cost);
    if (remaining == 0) return lower_to(run_.finish, static_cast<Finish>(spent) << 32 | parents_[parent].slot);
    if (spent + beam_.valuation_.lightest_step() >= run_.below) return;
    uint64_t* record = &records_[used_];
    record[0] = (by_cost_ ? run_.cost_ranks.rank(spent, remaining) << 32 : 0) | parents_[parent].slot;
    for (int word = 0; word < words_; word++) record[word + 1] = child[word];
    used_ += words_ + 1;
    if (used_ == room_) flush();
  }

  void rank(std::span<uint64_t> records) override { ranker_.rank(records, run_.plan.ties); }
  bool is_wanted(const uint64_t* record) override {
    if (layer_ == nullptr)
      return run_.finish == kNoFinish || static_cast<uint32_t>(run_.finish) > parents_.front().slot;
    if (used_ > 0) {
      flush();
      if (!run_.is_whole) layer_->tighten();
    }
    return layer_->may_keep(record);
  }

 private:
  static constexpr size_t kMostWaiting = Lanes::kCapacity;

  struct Parent {
    uint32_t slot;
    int spent;
  };

  void flush() {
    const std::span<uint64_t> waiting(records_.get(), std::exchange(used_, 0));
    if (waiting.empty()) return;
    if (!by_cost_) rank(waiting);
    layer_->add(waiting);
  }

  Beam& beam_;
  Run& run_;
  Layer* layer_;
  Ranker& ranker_ = beam_.rankers_.local();
  const bool by_cost_ = beam_.valuation_.adds_costs();
  const int words_ = beam_.packing_.words();
  std::vector<Parent> parents_;
  std::vector<const uint64_t*> states_;
  const size_t room_ = kMostWaiting * (words_ + 1);
  std::unique_ptr<uint64_t[]> records_ = std::make_unique_for_overwrite<uint64_t[]>(room_);
  size_t used_ = 0;
};

Beam::Beam(Search& search, size_t memory)
    : search_(search),
      memory_(memory),
      packing_(search.start(), search.puzzle().solution),
      expanders_(
          [this] { return std::make_unique<Expander>(packing_, search_.make_finder(), valuation_.adds_costs()); }),
      rankers_([this] { return std::make_unique<Ranker>(packing_); }) {}

int Beam::spent_on(const Run& run, size_t depth, const uint64_t* record) const {
  if (depth == 0 || !valuation_.adds_costs()) return static_cast<int>(depth);
  return run.cost_ranks.spent(Layer::rank_of(record[0]), packing_.board().count(record + 1));
}

void Beam::expand(Run& run, Layer* children, Checklist& expanded) {
  // Threads take parents in order, so the best come first and the cutoff falls early. Few parents go in smaller
  // shares, for rules so slow that even those are worth spreading.
  const size_t slots = run.layers.back()->slots();
  const size_t threads = thread_count();
  const size_t share = std::clamp<size_t>(slots / (2 * threads), 1, Expander::kMostParents);
  std::atomic<size_t> next_slot = 0;
  in_parallel(std::min(threads, slots), [&](size_t) {
    Expander& expander = expanders_.local();
    expander.finder().set_deadline(run.deadline);
    expander.finder().set_haste(run.plan.haste);
    const int64_t given_up = expander.finder().targets_given_up();
    Gatherer gatherer(*this, run, children);
    while (!run.deadline.passed()) {
      const size_t first = next_slot.fetch_add(share);
      // All paths that end here are equally long, and the earliest is kept.
      if (first >= slots || (valuation_.counts_steps() && first > static_cast<uint32_t>(run.finish))) break;
      const size_t states = gatherer.expand(expander, first, std::min(slots, first + share));
      expanded.tick(states);
      search_.count_states(static_cast<int64_t>(states));
    }
    if (expander.finder().targets_given_up() > given_up) run.has_given_up = true;
  });
  if (run.has_given_up) run.is_whole = false;
}

// Only the ranks of the states on the path are left. They all but name each step, and backtracking does the rest.
void Beam::offer_traced_path(const Run& run, uint32_t last_slot) {
  std::vector<uint32_t> ranks(run.layers.size());
  uint64_t tag = *run.layers.back()->record(last_slot);
  for (size_t depth = run.layers.size() - 1; depth > 0; depth--) {
    ranks[depth - 1] = Layer::rank_of(tag);
    tag = run.layers[depth - 1]->retired_tag(Layer::parent_of(tag));
  }
  StepFinder& finder = expanders_.local().finder();
  finder.set_deadline(search_.overtime());
  BarePath path;
  const auto extend = [&](const auto& self, const State& state) -> bool {
    if (state.solved()) return true;
    const uint32_t rank = ranks[path.size()];
    std::vector<State> tried;
    const auto is_next = [&](const State& next) {
      const int remaining = next.remaining();
      if (remaining != Layer::remaining_of(rank) || std::ranges::count(tried, next) > 0) return false;
      return remaining == 0 || rankers_.local().has_rank(next, run.plan.ties, rank);
    };
    const CandidateSet wrong = state.candidates - search_.puzzle().solution.candidates;
    while (const std::optional<BareStep> step = easiest_step_to(finder, state, wrong, is_next)) {
      path.push_back(*step);
      tried.push_back(finder.after(state, step->eliminations));
      if (self(self, tried.back())) return true;
      path.pop_back();
    }
    return false;
  };
  // A step that was found in haste may take longer to find again.
  for (Effort haste = run.plan.haste; !search_.overtime().passed(); haste = std::min(4 * haste, kEndlessEffort)) {
    finder.set_haste(haste);
    if (extend(extend, search_.start())) return search_.offer_path(std::move(path));
    if (haste == kEndlessEffort && !search_.overtime().passed())
      throw std::logic_error("the beam cannot retrace its path");
  }
}

// Ranks by cost do not tell states apart, so those layers are not retired.
void Beam::offer_kept_way(const Run& run, uint32_t last_slot, int value) {
  std::vector<Search::Waypoint> way{{search_.puzzle().solution, value}};
  for (size_t depth = run.layers.size(), slot = last_slot; depth-- > 0;) {
    const uint64_t* record = run.layers[depth]->record(slot);
    way.insert(way.begin(), {packing_.unpack(record + 1), spent_on(run, depth, record)});
    slot = Layer::parent_of(record[0]);
  }
  search_.offer_way(way);
}

size_t Beam::affordable_width(const Run& run) const {
  // Room for this layer's records, the next one as it fills, and what is kept of all.
  const size_t record_bytes = Layer::record_bytes(packing_.words());
  size_t kept_bytes = 0;
  for (const auto& layer : run.layers)
    kept_bytes += layer->size() * (valuation_.adds_costs() ? record_bytes : sizeof(uint64_t));
  const size_t state_bytes = Layer::filling_bytes(packing_.words()) + record_bytes;
  constexpr size_t kMostSlots = size_t{1} << 31;
  return std::clamp<size_t>((memory_ - std::min(memory_, kept_bytes)) / state_bytes, 1, kMostSlots);
}

// False if the run is over.
bool Beam::add_layer(Run& run, BeamOutcome& outcome) {
  Layer& parents = *run.layers.back();
  const size_t depth = run.layers.size() - 1;
  int least_spent = valuation_.adds_costs() ? kNoPath : static_cast<int>(depth);
  for (size_t slot = 0; valuation_.adds_costs() && slot < parents.slots(); slot++) {
    if (const uint64_t* record = parents.record(slot))
      least_spent = std::min(least_spent, spent_on(run, depth, record));
  }
  if (least_spent + valuation_.lightest_step() >= run.below) return false;
  const int after_two_steps = least_spent + 2 * valuation_.lightest_step();

  // The cap spares a short layer the shards and address space of a wide one.
  constexpr size_t kMostChildren = 4096;
  const size_t wanted = std::min(run.plan.width, parents.size() * kMostChildren);
  const size_t width = std::min(wanted, affordable_width(run));
  auto children = after_two_steps < run.below ? std::make_unique<Layer>(packing_.words(), width) : nullptr;
  Checklist expanded(kNoPath, parents.size());
  outcome.expanded += static_cast<int64_t>(parents.size());
  expand(run, children.get(), expanded);
  if (const Finish finish = run.finish.exchange(kNoFinish); finish != kNoFinish) {
    const auto slot = static_cast<uint32_t>(finish);
    assert(static_cast<int>(finish >> 32) < run.below);
    run.below = static_cast<int>(finish >> 32);
    valuation_.adds_costs() ? offer_kept_way(run, slot, run.below) : offer_traced_path(run, slot);
    if (valuation_.counts_steps()) return false;
  }
  if (!expanded.conclude(run.deadline) || (children && !children->finish(run.deadline))) return false;

  const bool is_last = !children || children->size() == 0;
  if (is_last && run.below == kNoPath) {
    size_t slot = 0;
    while (parents.record(slot) == nullptr) slot++;
    run.has_given_up ? search_.suspect_stuck() : search_.offer_dead_end(packing_.unpack(parents.record(slot) + 1));
  }
  if (run.is_whole) {
    outcome.states_by_depth.push_back(static_cast<int64_t>(parents.size()));
    const int bound = is_last ? run.below : std::min(run.below, after_two_steps);
    if (const std::optional<RuledOut> ruled_out =
            expanded.conclude_up_to(bound == kNoPath ? kNoPath : bound - 1, run.deadline))
      bound == kNoPath ? search_.report_exhausted(*ruled_out)
                       : search_.enter(Claim::by_exhaustion(*ruled_out, outcome.states_by_depth));
  }
  if (is_last) return false;
  if (children->dropped_any()) {
    run.is_whole = false;
    (width < wanted ? outcome.is_narrowed : outcome.is_full) = true;
  }
  if (valuation_.counts_steps()) parents.retire();
  run.layers.push_back(std::move(children));
  return run.is_whole || !run.plan.only_exhaustive;
}

BeamOutcome Beam::run(const BeamPlan& plan, int below, const Deadline& deadline) {
  constexpr int kLikelySteps = 100;
  const int likely =
      below != kNoPath ? below : kLikelySteps * std::min(valuation_.lightest_step() + 1, kNoPath / kLikelySteps);
  Run run{.plan = plan,
          .deadline = deadline,
          .below = below,
          .cost_ranks = {below, likely, search_.start().remaining()},
          .is_whole = search_.can_be_exhausted() && plan.max_cost >= valuation_.cost_within(below - 1)};
  const Packed root = packing_.pack(search_.start());
  std::vector<uint64_t> record(1);
  record.insert(record.end(), root.begin(), root.begin() + packing_.words());
  run.layers.push_back(std::make_unique<Layer>(packing_.words(), 1));
  run.layers.back()->add(record);

  BeamOutcome outcome;
  while (add_layer(run, outcome)) {
  }
  if (outcome.is_narrowed) search_.report_short_of_memory();
  return outcome;
}

void run_beam(Search& search) {
  const size_t default_width = search.valuation().counts_steps() ? 1000 : 100;
  Beam beam(search, search.memory());
  beam.improve({search.options().width.value_or(default_width), {search.options().seed}}, search.deadline());
  if (!search.deadline().passed() || search.has_path() || search.context().is_part) return;
  // A beam that was cut short has no path yet. Narrow ones usually take only a moment.
  const Deadline grace = search.deadline().or_grace(kMoment);
  for (const size_t width : {1, 16, 256}) beam.improve({width}, grace);
}

}  // namespace fewsteps::internal
