#pragma once

#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "base/function_ref.h"
#include "path/classification.h"
#include "path/outlook.h"
#include "path/tradeoff.h"

namespace fewsteps::internal::output {

// Every step that applies in one state, as `fewsteps steps` lists them.
struct StepList {
  PuzzleText puzzle;
  Rules rules;
  Rules free;
  State state;
  std::vector<Step> steps;
  CostScale scale;
  int max_cost = kNoMaxCost;
  size_t left_out = 0;         // Further steps, beyond a limit.
  Lookahead lookahead;         // If it was asked for.
  bool has_dead_ends = false;  // Those of the look-ahead are to be given.
};

// Text and forum posts are whole lines.
std::string result_text(const Result& result);
std::string result_forum_post(const Result& result);
// Of a result's steps alone, which need not solve the puzzle. It claims no bound.
std::string line_forum_post(const Result& line);
// A warning if a forum would refuse the post for its length; otherwise empty.
std::string length_warning(std::string_view post);
std::string step_list_text(const StepList& list);
std::string step_list_forum_post(const StepList& list);
// One page that works offline and steps through the paths.
std::string results_html(const std::vector<Result>& results);

// The framed grid that forums use.
std::string pencil_mark_grid(const CandidateSet& candidates);
// A user's text made safe for one line of a terminal: control characters and broken UTF-8 are replaced.
std::string printable(std::string_view text);
// The same, but tabs and line breaks stay.
std::string printable_lines(std::string_view text);
// Printable, and it cannot open or close a BBCode tag.
std::string forum_safe(std::string_view text);

// JSON is one line, without its newline. docs/commands.md describes the fields.
enum class Landmarks { leave_out, include };
std::string result_json(const Result& result, Landmarks landmarks = Landmarks::leave_out);
std::string step_list_json(const StepList& list);
std::string cost_proof_json(const CostProof& proof);
std::string reasoning_json(const std::vector<Part>& reasoning);

struct ParsedResult {
  Result result;
  // Why the text is no result, or contradicts itself, as when `length` is not the number of steps. Empty if all is
  // well.
  std::string problem;
  int problem_step = 0;              // From 1; 0 when the problem is in no step.
  int line = 0;                      // Where it starts in its file.
  std::optional<Tradeoff> tradeoff;  // If it has a front or caps. Its rating then has the status of the whole.
  std::optional<Classification> classification;  // If it is one of `classify`. `result` then has only the puzzle.
};

// Fields beyond those that every result has may be absent.
ParsedResult parse_result_json(std::string_view text);
// Reads results that are one to a line, indented, or in an array. A broken one does not stop the rest.
// A trade-off gives its rating, and then each point of its front.
void read_results_json(std::istream& stream, FunctionRef<void(const ParsedResult&)> visit);
// These throw std::runtime_error.
CostProof parse_cost_proof_json(std::string_view text);
Path parse_path_json(std::string_view text);
std::vector<Part> parse_reasoning_json(std::string_view text);

}  // namespace fewsteps::internal::output
