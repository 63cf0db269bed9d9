#include "verify/proof_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "grid/notation.h"
#include "verify/check.h"
#include "verify/proof/hitting_sets.h"

namespace fewsteps::internal::verify {
namespace {

std::string move_in_words(const Move& move, const CandidateSet& removes) {
  if (move.key.family == "digit") return fmt::format("a step on digit {}", move.key.digits[0] + 1);
  return "the step that removes " + candidate_names((move.varies() ? removes : move.removes).list());
}

// The list is for readers, and the bound does not rest on it. Earlier releases listed a digit for
// every step on it, even without templates among the rules.
void check_listed(const Proof& proof, const Landmark& landmark, const std::map<PlainUse, CandidateSet>& uses,
                  bool has_templates) {
  std::set<PlainUse> listed;
  for (const int move : landmark.moves) {
    require(move >= 0 && move < std::ssize(proof.moves), "it names a move that the proof lacks");
    listed.emplace(Move::of(proof.moves[move]), proof.moves[move].use);
  }
  for (const auto& [use, removes] : uses) {
    const Digit digit = removes.list().front().digit();
    const bool is_on_digit = !has_templates && removes == CandidateSet::of(digit, removes[digit]) &&
                             listed.contains({{.key = {.family = "digit", .digits = {digit, kNoDigit, kNoDigit}}}, 1});
    if (!listed.contains(use) && !is_on_digit) throw Refusal("it lacks " + move_in_words(use.first, removes));
  }
}

class LandmarkSets {
 public:
  void add(const std::map<PlainUse, CandidateSet>& uses) {
    std::vector<int> set;
    for (const auto& [use, removes] : uses) set.push_back(number_of(use));
    problem_.sets.push_back(std::move(set));
  }

  // The moves that these landmarks spend are no path. So a path has some other move, if only one that is in no set.
  SetsToHit excluding(const std::vector<const Landmark*>& landmarks) {
    std::vector<std::set<int>> excluded;
    for (const Landmark* landmark : landmarks) {
      std::set<int>& spent = excluded.emplace_back();
      for (const ProofMove& move : landmark->spent) {
        int use = 1;
        while (!spent.insert(number_of({Move::of(move), use})).second) use++;
      }
    }
    number_of({{.key = {"useless"}}, 1});
    SetsToHit problem = problem_;
    for (const std::set<int>& spent : excluded) {
      std::vector<int>& others = problem.sets.emplace_back();
      for (int number = 0; number < std::ssize(numbers_); number++) {
        if (!spent.contains(number)) others.push_back(number);
      }
    }
    return problem;
  }

 private:
  int number_of(const PlainUse& use) {
    if (const auto known = numbers_.find(use); known != numbers_.end()) return known->second;
    const int earlier = use.second > 1 ? number_of({use.first, use.second - 1}) : SetsToHit::kNone;
    problem_.needs.push_back(earlier);
    return numbers_[use] = static_cast<int>(problem_.needs.size()) - 1;
  }

  std::map<PlainUse, int> numbers_;
  SetsToHit problem_;
};

}  // namespace

std::optional<Fault> verify_proof(const Result& result, const StepLister& lister, const Deadline& deadline) {
  const StepLister nobody = [](const std::string& rule, const CandidateSet&) -> std::vector<CandidateSet> {
    throw Refusal("it needs a list of the steps of " + rule);
  };
  std::string place = "the proof";
  try {
    require(result.proof.has_value(), "there is none");
    const Proof& proof = *result.proof;
    const bool frees_basics = std::ranges::any_of(proof.landmarks, &Landmark::frees_basics);
    const ProofSetting setting(result, frees_basics);
    const PlainLandmarks landmarks(setting, lister ? lister : nobody, deadline);
    const bool is_stuck = result.status == Status::stuck;
    const int most = proof.landmark_bound - 1;
    LandmarkSets sets;
    std::vector<const Landmark*> excluded;
    bool has_empty = false;
    for (const Landmark& landmark : proof.landmarks) {
      if (deadline.passed()) break;
      place = fmt::format("landmark {}", &landmark - proof.landmarks.data() + 1);
      // The basics can spoil a step, so the real steps after them are not all that a path may take.
      require(!frees_basics || !landmark.by_real_steps, "it rests on real steps in a proof that frees the basics");
      if (landmark.by_real_steps && !is_stuck && std::ssize(landmark.spent) >= most) {
        landmarks.check_excluded(landmark);
        excluded.push_back(&landmark);
        continue;
      }
      const std::map<PlainUse, CandidateSet> uses = landmarks.moves_of(landmark);
      if (!proof.moves.empty() && !landmark.by_real_steps)
        check_listed(proof, landmark, uses, setting.templates.has_value());
      has_empty |= uses.empty();
      sets.add(uses);
    }
    place = "the proof";
    require(!is_stuck || has_empty, "a move applies in the dead end at which it is called stuck");
    bool is_hit = !is_stuck && can_hit_all(sets.excluding(excluded), most, deadline);
    // Working out which moves could help those sets is dear, and seldom needed.
    if (is_hit && !excluded.empty()) {
      for (const Landmark* landmark : excluded) sets.add(landmarks.moves_of(*landmark));
      is_hit = can_hit_all(sets.excluding({}), most, deadline);
    }
    require(!deadline.passed(), "its check was cut short");
    require(!is_hit, fmt::format("fewer than {} moves hit all its landmarks", proof.landmark_bound));
  } catch (const Refusal& refusal) {
    return Fault{.reason = fmt::format("{}: {}", place, refusal.what())};
  }
  return std::nullopt;
}

}  // namespace fewsteps::internal::verify
