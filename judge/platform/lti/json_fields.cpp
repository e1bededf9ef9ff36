#include "lti/json_fields.hpp"

#include <fmt/format.h>

namespace judge::lti {
namespace {

constexpr int kDeepestJson = 32;

/// An error page is of no use to the teacher, but a sentence is.
std::string reason_in(const http::Answer& answer) {
  return trim(answer.body).empty() || has_text(answer.body, "<") ? ""
                                                                 : ": " + printable(trim(answer.body), 200);
}

}  // namespace

Json parse_json(std::string_view text) {
  bool is_too_deep = false;
  Json parsed = Json::parse(
      text,
      [&](int depth, Json::parse_event_t, const Json&) {
        is_too_deep = is_too_deep || depth > kDeepestJson;
        return !is_too_deep;
      },
      /*allow_exceptions=*/false);
  return is_too_deep || parsed.is_discarded() ? Json() : std::move(parsed);
}

const Json& field_in(const Json& object, std::string_view name) {
  static const Json none;
  const auto found = object.find(name);
  return found == object.end() ? none : *found;
}

std::string text_in(const Json& object, std::string_view name) {
  const Json& value = field_in(object, name);
  if (value.is_number_integer()) return value.dump();
  return value.is_string() ? value.get<std::string>() : "";
}

Strings texts_in(const Json& object, std::string_view name) {
  Strings texts;
  for (const Json& each : field_in(object, name)) {
    if (each.is_string()) texts.push_back(each);
  }
  return texts;
}

Declined::Declined(const http::Answer& answer, const std::string& what)
    : Error(fmt::format("{}: HTTP {}{}", what, answer.status, reason_in(answer))), status_(answer.status) {}

Json json_of(const http::Answer& answer, const std::string& what) {
  Json parsed = parse_json(answer.body);
  if (answer.status / 100 != 2 || !parsed.is_structured()) throw Declined(answer, what);
  return parsed;
}

}  // namespace judge::lti
