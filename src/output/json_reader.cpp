#include <fmt/format.h>

#include <algorithm>
#include <istream>
#include <limits>

#include "base/errors.h"
#include "grid/notation.h"
#include "output/class_output.h"
#include "output/json.h"
#include "output/output.h"
#include "path/cost_proof.h"
#include "techniques/scales.h"
#include "text/json_values.h"

namespace fewsteps::internal::output {
namespace {

struct BadJson : std::runtime_error {
  explicit BadJson(const std::string& problem, int step = 0) : std::runtime_error(problem), step(step) {}

  int step;
};

// One value, with the name of its field for messages. Unlike the library's own, its conversions round nothing.
class Field {
 public:
  Field(const Json& value, std::string name) : value_(value), name_(std::move(name)) {}

  bool has(const char* key) const { return value_.contains(key) && !value_[key].is_null(); }
  Field operator[](const char* key) const {
    expect(value_.is_object(), "an object");
    if (!has(key)) throw BadJson(fmt::format("'{}' is missing", key));
    return {value_[key], key};
  }

  bool flag() const {
    expect(value_.is_boolean(), "true or false");
    return value_.get<bool>();
  }

  std::vector<std::string> keys() const {
    std::vector<std::string> keys;
    for (const auto& item : value_.items()) keys.push_back(item.key());
    return keys;
  }

  std::string text() const {
    expect(value_.is_string(), "a string");
    return value_.get<std::string>();
  }
  template <class Integer = int>
  Integer whole() const {
    expect(value_.is_number_unsigned() && value_.get<uint64_t>() <= std::numeric_limits<Integer>::max(),
           "a whole number");
    return value_.get<Integer>();
  }
  double real() const {
    expect(value_.is_number(), "a number");
    return value_.get<double>();
  }
  template <class Convert>
  auto list(Convert convert) const {
    expect(value_.is_array(), "an array");
    std::vector<std::invoke_result_t<Convert, Field>> items;
    for (const Json& item : value_) items.push_back(std::invoke(convert, Field(item, name_)));
    return items;
  }

  void expect(bool holds, std::string_view what) const {
    if (holds) return;
    // Writing out a deeply nested value would overflow the stack.
    const std::string found = value_.is_structured() ? std::string("an ") + value_.type_name() : json_line(value_);
    throw BadJson(fmt::format("'{}' has {:.60} where {} belongs", name_, found, what));
  }

 private:
  const Json& value_;
  std::string name_;
};

Candidate read_candidate(const Field& field) {
  const std::optional<Candidate> candidate = parse_candidate(field.text());
  field.expect(candidate.has_value(), "a candidate such as n4r8c5");
  return candidate.value_or(Candidate{});
}

Variable read_variable(const Field& field) {
  const std::optional<Variable> variable = parse_variable(field.text());
  field.expect(variable.has_value(), "a cell or a digit in a house, such as r8c5 or r9n8");
  return variable.value_or(Variable{});
}

CandidateSet read_pencil_marks(const Field& field) {
  const std::optional<CandidateSet> marks = parse_pencil_marks_line(field.text());
  field.expect(marks.has_value(), "a line of 81 cells of pencil marks");
  return marks.value_or(CandidateSet{});
}

Rule read_rule(const Field& field) {
  const std::optional<Rule> rule = rule_from_text(field.text());
  field.expect(rule.has_value(), "a rule such as whip:8");
  return *rule;
}

Status read_status(const Field& field) {
  const auto name = std::ranges::find(kStatusNames, field.text());
  field.expect(name != kStatusNames.end(), "a status such as optimal");
  return static_cast<Status>(name - kStatusNames.begin());
}

Part read_part(const Field& field) {
  Part part{.role = field["role"].text()};
  if (field.has("candidates")) part.candidates = field["candidates"].list(read_candidate);
  if (field.has("variables")) part.variables = field["variables"].list(read_variable);
  return part;
}

Step read_step(const Field& field) {
  Step step{.technique = field["technique"].text(),
            .eliminations = field["eliminations"].list(read_candidate),
            .follow_up = field["follow_up"].whole(),
            .remaining = field["remaining"].whole()};
  std::ranges::sort(step.eliminations);
  if (field.has("text")) step.explanation.text = field["text"].text();
  if (field.has("size")) step.explanation.size = field["size"].whole();
  if (field.has("cost")) {
    constexpr int kTruthsNotStated = -1;
    step.cost = field["cost"].whole();
    step.explanation.truths = field.has("truths") ? field["truths"].whole() : kTruthsNotStated;
    if (step.explanation.truths == 0) field["truths"].expect(false, "a number above 0");
  }
  if (field.has("reasoning")) step.explanation.reasoning = field["reasoning"].list(read_part);
  if (const int direct = field["direct"].whole(); direct != std::ssize(step.eliminations)) {
    throw BadJson(fmt::format("'direct' is {}, but 'eliminations' has {}", direct, step.eliminations.size()));
  }
  return step;
}

Path read_path(const Field& field) {
  int number = 0;
  return field.list([&](const Field& step) {
    number++;
    try {
      return read_step(step);
    } catch (const BadJson& error) {
      throw BadJson(error.what(), number);
    }
  });
}

TraceEntry read_trace_entry(const Field& field) {
  Step step{.technique = field["technique"].text(), .eliminations = field["eliminations"].list(read_candidate)};
  std::ranges::sort(step.eliminations);
  if (field.has("text")) step.explanation.text = field["text"].text();
  step.explanation.reasoning = field["reasoning"].list(read_part);
  if (field["placements"].list(read_candidate) != step.placements())
    throw BadJson("in the trace, 'placements' are not those of the 'reasoning'");
  return {std::move(step), field["free"].flag(), read_pencil_marks(field["grid"])};
}

ProofMove read_move(const Field& field) {
  ProofMove move{.eliminations = field["eliminations"].list(read_candidate)};
  for (const std::string& key : field.keys()) {
    if (key == "eliminations") continue;
    (key == "use" ? move.use : move.number) = field[key.c_str()].whole();
    if (key != "use") move.family = key;
  }
  return move;
}

Landmark read_landmark(const Field& field) {
  Landmark landmark{.by_real_steps = field.has("by_real_steps"),
                    .frees_basics = field.has("frees_basics"),
                    .moves = field["moves"].list(&Field::whole<int>)};
  if (!landmark.by_real_steps) landmark.dead_end = read_pencil_marks(field["dead_end"]);
  if (field.has("later_dead_ends")) landmark.later_dead_ends = field["later_dead_ends"].list(read_pencil_marks);
  for (const Reasons reasons : {Reasons::tabling, Reasons::none}) {
    if (field.has("reasons") && field["reasons"].text() == kReasonsNames[static_cast<size_t>(reasons)])
      landmark.reasons = reasons;
  }
  if (field.has("spent")) landmark.spent = field["spent"].list(read_move);
  return landmark;
}

Proof read_proof(const Field& field) {
  Proof proof;
  if (field.has("exhaustive_bound")) {
    proof.exhaustive_bound = field["exhaustive_bound"].whole();
    proof.states_by_depth = field["states_by_depth"].list(&Field::whole<int64_t>);
  }
  if (field.has("landmark_bound")) {
    proof.landmark_bound = field["landmark_bound"].whole();
    proof.moves = field["moves"].list(read_move);
    proof.landmarks = field["landmarks"].list(read_landmark);
  }
  return proof;
}

// Every other whole number at the top is one of a strategy's own counts.
std::vector<Count> read_counts(const Json& object) {
  const std::vector<std::string> known{
      "length",  "lower_bound", "candidates", "states",       "seconds", "bound_after_opening", "max_cost", "cost",
      "hardest", "cost_bound",  "rating",     "rating_bound", "longest"};
  std::vector<Count> counts;
  for (const auto& [key, value] : object.items()) {
    if (value.is_number_integer() && std::ranges::count(known, key) == 0) counts.push_back({key, value.get<int64_t>()});
  }
  return counts;
}

void read_optional_fields(const Field& field, Result& result) {
  if (field.has("pencil_marks")) result.puzzle.pencil_marks = field["pencil_marks"].text();
  if (field.has("name")) result.puzzle.name = field["name"].text();
  if (field.has("place")) result.puzzle.place = field["place"].text();
  if (field.has("strategy")) result.strategy = field["strategy"].text();
  if (field.has("error")) result.error = field["error"].text();
  if (field.has("solution")) result.solution = field["solution"].text();
  if (field.has("lower_bound")) result.lower_bound = field["lower_bound"].whole();
  if (field.has("states")) result.states = field["states"].whole<int64_t>();
  if (field.has("seconds")) result.seconds = field["seconds"].real();
  if (field.has("stuck_at")) result.stuck_at = field["stuck_at"].text();
  if (field.has("suggested_rules")) result.suggested_rules = field["suggested_rules"].list(&Field::text);
  if (field.has("trace")) result.trace = field["trace"].list(read_trace_entry);
  if (field.has("other_paths")) result.other_paths = field["other_paths"].list(read_path);
  if (field.has("bound_after_opening")) result.bound_after_opening = field["bound_after_opening"].whole();
  if (field.has("proof")) result.proof = read_proof(field["proof"]);
}

void check_length(const Field& field, const Result& result) {
  if (!result.has_path()) {
    if (field.has("length"))
      throw BadJson(fmt::format("'length' must be null when the status is {}", status_name(result.status)));
  } else if (const int length = field["length"].whole(); length != std::ssize(result.steps)) {
    throw BadJson(fmt::format("'length' is {}, but 'steps' has {}", length, result.steps.size()));
  }
}

Objective read_objective(const Field& field) {
  for (const Objective objective : {Objective::cost, Objective::hardest}) {
    if (field.text() == objective_name(objective)) return objective;
  }
  field.expect(field.text() == objective_name(Objective::steps), "steps, cost or hardest");
  return Objective::steps;
}

CostProof read_cost_proof(const Field& field) {
  CostProof proof{.landmark_bound = field["landmark_bound"].whole()};
  if (field.has("dead_ends")) proof.dead_ends = field["dead_ends"].list(read_pencil_marks);
  if (field.has("priced_up_to")) proof.priced_up_to = field["priced_up_to"].whole();
  if (field.has("exhaustive_bound")) proof.exhaustive_bound = field["exhaustive_bound"].whole();
  return proof;
}

void read_costs(const Field& field, Result& result) {
  if (field.has("scale")) {
    const std::optional<CostScale> scale = parse_scale(field["scale"].text());
    field["scale"].expect(scale.has_value(), "truths, hodoku or a list such as locked=50,aic=200+20*truths");
    result.scale = scale->text() == "hodoku" && !field.has("scale_revision") ? old_hodoku_scale() : *scale;
  }
  if (field.has("max_cost")) result.max_cost = field["max_cost"].whole();
  if (field.has("minimize")) result.objective = read_objective(field["minimize"]);
  for (const auto& [key, objective] :
       {std::pair("cost_bound", Objective::cost), {"rating_bound", Objective::hardest}}) {
    if (result.objective == objective) {
      result.cost_bound = field[key].whole();
    } else if (field.has(key)) {
      throw BadJson(fmt::format("'{}' needs 'minimize' to be {}", key, objective_name(objective)));
    }
  }
  if (field.has("cost_proof")) result.cost_proof = std::make_shared<CostProof>(read_cost_proof(field["cost_proof"]));
  if (field.has("longest")) result.longest = field["longest"].whole();
  if (field.has("paths_complete")) result.paths_complete = field["paths_complete"].flag();
  int64_t total = 0;
  for (const Step& step : result.steps) total += step.cost;
  const int64_t hardest = hardest_cost(result.steps);
  for (const auto& [key, figure] : {std::pair("cost", total), {"hardest", hardest}, {"rating", hardest}}) {
    if (!field.has(key) || !result.has_path() || field[key].whole() == figure) continue;
    throw BadJson(fmt::format("'{}' is {}, but the steps' costs give {}", key, field[key].whole(), figure));
  }
}

void read_result(const Json& object, Result& result) {
  if (!object.is_object()) throw BadJson("a result must be a JSON object");
  const Field field(object, "result");
  result.puzzle.givens = result.puzzle.typed = field["puzzle"].text();
  result.status = read_status(field["status"]);
  const bool valid = result.status != Status::invalid;
  if (valid || field.has("rules")) result.rules = field["rules"].list(read_rule);
  if (valid || field.has("free")) result.free = field["free"].list(read_rule);
  if (valid) result.candidates = field["candidates"].whole();
  if (result.has_path() || field.has("steps")) result.steps = read_path(field["steps"]);
  read_optional_fields(field, result);
  result.counts = read_counts(object);
  check_length(field, result);
  read_costs(field, result);
}

CapStanding read_cap(const Field& field) {
  return {.max_cost = field["max_cost"].whole(),
          .length = field.has("length") ? std::optional(field["length"].whole()) : std::nullopt,
          .lower_bound = field["lower_bound"].whole()};
}

Tradeoff read_tradeoff(const Json& object, const Result& rating) {
  Tradeoff tradeoff{.rating = rating, .caps = Field(object, "result")["caps"].list(read_cap)};
  Field(object, "result")["front"].expect(object.contains("front") && object["front"].is_array(), "an array");
  for (const Json& point : object["front"]) read_result(point, tradeoff.front.emplace_back());
  return tradeoff;
}

Classification read_classification(const Field& field) {
  const auto figure = [&](const char* key) {
    field[key].expect(field[key].whole() < kNoCap, "a smaller number");
    return field[key].whole();
  };
  Result common;
  common.puzzle.givens = common.puzzle.typed = field["puzzle"].text();
  read_optional_fields(field, common);
  Classification found{.puzzle = common.puzzle,
                       .is_depth_only = field.has("depth_only") && field["depth_only"].flag(),
                       .bound = {figure(field.has("depth_bound") ? "depth_bound" : "depth"), figure("rating_bound")}};
  if (field.has("dead_end")) found.dead_end = read_pencil_marks(field["dead_end"]);
  if (field.has("depth") || field.has("rating") || field.has("path")) {
    const int depth = figure("depth");
    found.reached = {depth, field.has("rating") ? figure("rating") : depth == 0 ? 0 : kNoCap};
    found.path = field["path"].list(read_candidate);
  }
  field["status"].expect(read_status(field["status"]) == found.status(), status_name(found.status()));
  if (field.has("class")) field["class"].expect(field["class"].text() == class_in_words(found), class_in_words(found));
  return found;
}

ParsedResult parsed_result(const Json& json, int line) {
  ParsedResult parsed{.line = line};
  try {
    if (json.is_discarded()) throw BadJson("this is not JSON, or it is cut short");
    if (json.contains("depth") && !json.contains("rules") && json.value("status", Json()) != "invalid") {
      parsed.classification = read_classification(Field(json, "result"));
      parsed.result.puzzle = parsed.classification->puzzle;
      return parsed;
    }
    read_result(json, parsed.result);
    if (json.contains("front") || json.contains("caps")) parsed.tradeoff = read_tradeoff(json, parsed.result);
  } catch (const BadJson& error) {
    parsed.problem = error.what();
    parsed.problem_step = error.step;
  }
  return parsed;
}

}  // namespace

ParsedResult parse_result_json(std::string_view text) { return parsed_result(parse_json(text), 1); }

void read_results_json(std::istream& stream, FunctionRef<void(const ParsedResult&)> visit) try {
  LineSource lines(*stream.rdbuf(), "this", kMostResultBytes);
  try {
    lines.peek();
  } catch (const FileError& no_text) {
    return visit({.problem = no_text.what(), .line = 1});
  }
  for_each_json_value(lines, [&](const JsonValue& value, int64_t number) {
    const int line = static_cast<int>(number);
    if (!value.problem.empty()) return visit({.problem = value.problem, .line = line});
    const Json& json = value.json;
    visit(parsed_result(json, line));
    if (!json.is_object() || !json.contains("front")) return;
    for (const Json& point : json["front"]) visit(parsed_result(point, line));
  });
} catch (const std::ios_base::failure&) {
  stream.setstate(std::ios::badbit);
}

CostProof parse_cost_proof_json(std::string_view text) {
  return read_cost_proof(Field(parse_json(text), "cost_proof"));
}

Path parse_path_json(std::string_view text) { return read_path(Field(parse_json(text), "steps")); }

std::vector<Part> parse_reasoning_json(std::string_view text) {
  return Field(parse_json(text), "reasoning").list(read_part);
}

}  // namespace fewsteps::internal::output
