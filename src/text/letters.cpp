#include "text/letters.h"

#include <utf8.h>

#include <algorithm>
#include <iterator>

namespace fewsteps::internal {
namespace {

bool is_printable_ascii(char byte) { return byte >= ' ' && byte <= '~'; }

}  // namespace

std::string with_letters_replaced(std::string_view text,
                                  FunctionRef<std::optional<std::string>(char32_t)> replacement) {
  if (std::ranges::all_of(text, is_printable_ascii)) return std::string(text);
  // The library throws on a character that the end cuts short, so a space stands there meanwhile.
  const std::string valid = utf8::replace_invalid(std::string(text) + ' ');
  std::string replaced;
  for (auto at = valid.begin(); at != valid.end() - 1;) {
    const auto start = at;
    at = std::find_if_not(at, valid.end() - 1, is_printable_ascii);
    const std::optional<std::string> other = at == start ? replacement(utf8::next(at, valid.end())) : std::nullopt;
    other ? replaced.append(*other) : replaced.append(start, at);
  }
  return replaced;
}

std::string with_plain_spaces(std::string_view text) {
  return with_letters_replaced(text, [](char32_t letter) -> std::optional<std::string> {
    const auto is_among = [&](std::u32string_view letters) { return letters.find(letter) != letters.npos; };
    if (is_among(U"\u00AD\u200B\u200C\u200E\u200F\u2060\uFEFF")) return "";
    const bool space = letter <= U'\u00A0' || (letter >= U'\u2000' && letter <= U'\u200A');
    if (letter != '\t' && (space || is_among(U"\u202F\u205F\u3000"))) return " ";
    return std::nullopt;
  });
}

std::string_view first_letter(std::string_view text) {
  auto end = text.begin();
  utf8::next(end, text.end());
  return {text.begin(), end};
}

std::string shortened(std::string_view text, size_t bytes) {
  text = text.substr(0, bytes);
  return {text.begin(), utf8::find_invalid(text.begin(), text.end())};
}

}  // namespace fewsteps::internal
