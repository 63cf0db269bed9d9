#include "techniques/chains/left_links.h"

#include "techniques/chains/group_grid.h"
#include "techniques/outline/forms.h"

namespace fewsteps::internal {

LeftLinks::LeftLinks(Candidate target) : target_(target) {
  constexpr size_t kUsualLinks = 12;
  options_.reserve(4 * kUsualLinks);
  links_.reserve(kUsualLinks);
}

LeftLinks::LeftLinks(FieldGrid& grid, ChainShape shape, std::span<const Candidate> spine) : LeftLinks(spine.front()) {
  FieldGrid::Bits left;
  for (size_t at = 0; at < spine.size(); at++) {
    grid.assume(at == 0 ? grid.all_candidates() : left, spine[at], left);
    const bool is_last = at + 1 == spine.size();
    const auto offer_all = [&](Variable variable, unsigned right) {
      for (const uint16_t id : grid.members(variable)) {
        const bool is_right = !is_last && spine[at + 1].id == id;
        if (!is_right && (shape == ChainShape::braid || linked(spine[at], {id}))) offer({variable, {id}, right});
      }
    };
    // It has a candidate that only the last right-linking one removes, so any empty variable will do.
    if (is_last) offer_all(grid.first_empty_variable(left), 0);
    for (int kind = 0; kind < 4 && !is_last; kind++) {
      const Candidate right = spine[at + 1];
      if (grid.count(left, variables_of(right)[kind]) != 1) continue;
      offer_all(variables_of(right)[kind], 1U << places_of(right)[kind]);
    }
    end_link();
  }
}

std::optional<LeftLinks> chain_of_spine(const Position& position, FieldGrid& grid, ChainShape shape, Candidate target) {
  const std::span<const Candidate> spine = position.spine_of(target);
  const bool has_bridge = std::ranges::adjacent_find(spine) != spine.end();
  if (spine.empty() || has_bridge) return std::nullopt;
  LeftLinks links(grid, shape, spine);
  return links.choose() ? std::optional(std::move(links)) : std::nullopt;
}

void LeftLinks::end_link() {
  const int first = links_.empty() ? 0 : links_.back().end_option;
  links_.push_back({.first_option = first, .end_option = static_cast<int>(options_.size()), .chosen = first});
}

bool LeftLinks::choose() {
  for (int link = 0; link < std::ssize(links_); link++) {
    if (match(link, link)) continue;

    for (int other = 0; other <= link; other++) {
      if (links_[other].visited_for == link) clash_.push_back(other + 1);
    }
    return false;
  }
  return true;
}

// Kuhn's augmenting paths: every link before `newest` holds a candidate, and may be moved to another.
bool LeftLinks::match(int link, int newest) {
  links_[link].visited_for = newest;
  for (int option = links_[link].first_option; option < links_[link].end_option; option++) {
    int holder = 0;
    while (holder < newest && options_[links_[holder].chosen].left != options_[option].left) holder++;
    if (holder == newest || (links_[holder].visited_for != newest && match(holder, newest))) {
      links_[link].chosen = option;
      return true;
    }
  }
  return false;
}

Explanation LeftLinks::explain(std::string_view technique) const {
  Explanation explanation{.reasoning = {{"assume", {target_}, {}}}, .size = length(), .truths = length()};
  for (const Link& link : links_) {
    const auto& [variable, left, right] = options_[link.chosen];
    explanation.reasoning.push_back({"off", {left}, {}});
    explanation.reasoning.push_back(
        {right == 0 ? "contradiction" : "on", candidates_in_mask(variable, right), {variable}});
  }
  explanation.text = whip_text(technique, explanation.reasoning);
  return explanation;
}

}  // namespace fewsteps::internal
