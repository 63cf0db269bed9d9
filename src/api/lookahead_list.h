#pragma once

#include "api/job.h"
#include "output/output.h"

namespace fewsteps::internal::api {

std::string render_step_list(const output::StepList& list, std::string_view format);

// Throws UsageError if they cannot be read.
std::vector<CandidateSet> dead_ends_of(const Request& request);
// Labels each step of the list with its best finish, and puts the best first. The job's client may watch them fill in.
void add_lookahead(Job& job, const Puzzle& puzzle, output::StepList& list);

}  // namespace fewsteps::internal::api
