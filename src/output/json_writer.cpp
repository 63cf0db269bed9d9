#include <algorithm>
#include <cmath>
#include <functional>

#include "grid/notation.h"
#include "output/json.h"
#include "output/output.h"
#include "path/cost_proof.h"

namespace fewsteps::internal::output {
namespace {

Json array_of(const auto& items, auto convert) {
  Json array = Json::array();
  for (const auto& item : items) array.push_back(std::invoke(convert, item));
  return array;
}

Json part_object(const Part& part) {
  Json object{{"role", part.role}};
  if (!part.candidates.empty()) object["candidates"] = candidates_json(part.candidates);
  if (!part.variables.empty()) object["variables"] = array_of(part.variables, variable_name);
  return object;
}

Json step_object(const Step& step) {
  const auto if_counted = [&](int figure) { return step.counted() ? Json(figure) : Json(); };
  return {{"technique", step.technique},
          {"eliminations", candidates_json(step.eliminations)},
          {"direct", step.eliminations.size()},
          {"follow_up", step.follow_up},
          {"remaining", step.remaining},
          {"cost", if_counted(step.cost)},
          {"truths", if_counted(step.explanation.truths)},
          {"text", step.explanation.text},
          {"size", step.explanation.size},
          {"reasoning", array_of(step.explanation.reasoning, part_object)}};
}

Json trace_entry_object(const TraceEntry& entry) {
  return {{"technique", entry.step.technique},
          {"free", entry.is_free},
          {"placements", candidates_json(entry.step.placements())},
          {"eliminations", candidates_json(entry.step.eliminations)},
          {"text", entry.step.explanation.text},
          {"reasoning", array_of(entry.step.explanation.reasoning, part_object)},
          {"grid", pencil_marks_line(entry.grid)}};
}

Json move_object(const ProofMove& move) {
  Json object{{"eliminations", candidates_json(move.eliminations)}};
  if (move.varies()) object[move.family] = move.number;
  if (move.use > 1) object["use"] = move.use;
  return object;
}

Json landmark_object(const Landmark& landmark) {
  Json object{{"dead_end", landmark.by_real_steps ? Json() : Json(pencil_marks_line(landmark.dead_end))},
              {"moves", landmark.moves}};
  if (!landmark.later_dead_ends.empty())
    object["later_dead_ends"] = array_of(landmark.later_dead_ends, pencil_marks_line);
  if (!landmark.spent.empty()) object["spent"] = array_of(landmark.spent, move_object);
  if (landmark.frees_basics) object["frees_basics"] = true;
  if (landmark.by_real_steps) object["by_real_steps"] = true;
  if (landmark.reasons != Reasons::real) object["reasons"] = kReasonsNames[static_cast<size_t>(landmark.reasons)];
  return object;
}

void add_proof(Json& object, const Proof& proof, Landmarks landmarks) {
  if (proof.exhaustive_bound != 0) {
    object["proof"]["exhaustive_bound"] = proof.exhaustive_bound;
    object["proof"]["states_by_depth"] = proof.states_by_depth;
  }
  if (landmarks == Landmarks::include) {
    object["proof"]["landmark_bound"] = proof.landmark_bound;
    object["proof"]["moves"] = array_of(proof.moves, move_object);
    object["proof"]["landmarks"] = array_of(proof.landmarks, landmark_object);
  }
}

// A number only where JSON would take it for one, so that the id 007 stays text.
Json field_value(const std::string& text) {
  const bool numeric = text.size() < 20 && text.find_first_not_of("0123456789.-") == std::string::npos;
  const Json number = numeric ? Json::parse(text, nullptr, false) : Json();
  return number.is_number() ? number : Json(text);
}

Json question_object(const PuzzleText& puzzle, const Rules& rules, const Rules& free) {
  Json object = puzzle_json(puzzle);
  object["rules"] = rules_json(rules);
  object["free"] = rules_json(free);
  return object;
}

Json cost_proof_object(const CostProof& proof, Landmarks landmarks) {
  Json object{{"landmark_bound", proof.landmark_bound}};
  if (proof.priced_up_to != 0) object["priced_up_to"] = proof.priced_up_to;
  if (proof.exhaustive_bound != 0) object["exhaustive_bound"] = proof.exhaustive_bound;
  if (landmarks == Landmarks::include) object["dead_ends"] = array_of(proof.dead_ends, pencil_marks_line);
  return object;
}

void add_cost_terms(Json& object, const CostScale& scale, int max_cost) {
  object["scale"] = scale.text();
  if (scale.text() == "hodoku") object["scale_revision"] = 2;
  if (max_cost != kNoMaxCost) object["max_cost"] = max_cost;
}

void add_costs(Json& object, const Result& result) {
  const bool is_counted = result.has_path() && std::ranges::all_of(result.steps, &Step::counted);
  object["cost"] = is_counted ? Json(total_cost(result.steps)) : Json();
  object["hardest"] = is_counted ? Json(hardest_cost(result.steps)) : Json();
  if (result.objective == Objective::cost) object["cost_bound"] = result.cost_bound;
  if (result.objective == Objective::hardest) {
    object["rating"] = Json(object["hardest"]);
    object["rating_bound"] = result.cost_bound;
  }
  if (result.longest) {
    object["longest"] = *result.longest;
    object["paths_complete"] = result.paths_complete;
  }
}

}  // namespace

Json puzzle_json(const PuzzleText& puzzle) {
  // What could not be read has no 81 characters.
  Json object{{"puzzle", puzzle.givens.empty() ? puzzle.typed : puzzle.givens}};
  if (!puzzle.pencil_marks.empty()) object["pencil_marks"] = puzzle.pencil_marks;
  if (!puzzle.name.empty()) object["name"] = puzzle.name;
  for (const InputField& field : puzzle.fields) object["fields"][field.name] = field_value(field.value);
  return object;
}

Json rules_json(const Rules& rules) { return array_of(rules, &Rule::text); }

Json candidates_json(const std::vector<Candidate>& candidates) { return array_of(candidates, candidate_name); }

Json listed_step_json(const Step& step) {
  Json object = step_object(step);
  object["placements"] = candidates_json(step.placements());
  return object;
}

Json steps_json(const std::vector<Step>& steps) { return array_of(steps, step_object); }

std::string reasoning_json(const std::vector<Part>& reasoning) { return json_line(array_of(reasoning, part_object)); }

Json result_object(const Result& result, Landmarks landmarks) {
  Json object = question_object(result.puzzle, result.rules, result.free);
  add_cost_terms(object, result.scale, result.max_cost);
  if (result.objective != Objective::steps) object["minimize"] = objective_name(result.objective);
  object["strategy"] = result.strategy;
  object["status"] = status_name(result.status);
  if (result.status == Status::invalid || !result.error.empty()) {
    object["error"] = result.error;
    if (result.status == Status::invalid) {
      const InvalidPuzzle cause = why_invalid(result.puzzle);
      object["error_code"] = cause.code();
      if (!cause.cells().empty()) object["wrong_cells"] = cause.cells();
    }
    object["place"] = result.puzzle.place;
  }
  object["length"] = result.length();
  object["lower_bound"] = result.lower_bound;
  add_costs(object, result);
  object["candidates"] = result.candidates;
  object["solution"] = result.solution.empty() ? Json() : Json(result.solution);
  object["states"] = result.states;
  object["seconds"] = std::round(result.seconds * 1e6) / 1e6;
  for (const Count& count : result.counts) object[count.name] = count.value;
  if (result.bound_after_opening) object["bound_after_opening"] = *result.bound_after_opening;
  object["steps"] = steps_json(result.steps);
  if (result.trace) object["trace"] = array_of(*result.trace, trace_entry_object);
  if (!result.other_paths.empty()) object["other_paths"] = array_of(result.other_paths, steps_json);
  if (result.status == Status::stuck || !result.stuck_at.empty()) {
    object["stuck_at"] = result.stuck_at;
    object["suggested_rules"] = result.suggested_rules;
  }
  if (result.proof) add_proof(object, *result.proof, landmarks);
  // A rating rests on just one dead end, which is short enough to go with it always.
  const bool is_rating = result.objective == Objective::hardest;
  if (result.cost_proof)
    object["cost_proof"] = cost_proof_object(*result.cost_proof, is_rating ? Landmarks::include : landmarks);
  return object;
}

std::string cost_proof_json(const CostProof& proof) { return json_line(cost_proof_object(proof, Landmarks::include)); }

std::string result_json(const Result& result, Landmarks landmarks) {
  return json_line(result_object(result, landmarks));
}

std::string step_list_json(const StepList& list) {
  Json object = question_object(list.puzzle, list.rules, list.free);
  add_cost_terms(object, list.scale, list.max_cost);
  object["candidates"] = list.state.remaining();
  object["steps"] = array_of(list.steps, listed_step_json);
  for (size_t at = 0; const Outlook& outlook : list.lookahead.outlooks) {
    object["steps"][at]["best"] = outlook.best ? Json(*outlook.best) : Json();
    object["steps"][at++]["bound"] = outlook.bound;
  }
  if (list.lookahead.is_stuck) object["stuck"] = true;
  if (list.has_dead_ends) object["dead_ends"] = array_of(list.lookahead.dead_ends, pencil_marks_line);
  return json_line(object);
}

}  // namespace fewsteps::internal::output
