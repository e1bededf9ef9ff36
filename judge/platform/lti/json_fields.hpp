#pragma once

// Reading JSON from a platform, in which anything may be missing or of another type.

#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "http/caller.hpp"

namespace judge::lti {

using Json = nlohmann::json;

/// Null unless it is JSON of at most 32 levels.
Json parse_json(std::string_view text);

/// Null if there is none.
const Json& field_in(const Json& object, std::string_view name);
/// A string, or a whole number as one. Empty for anything else.
std::string text_in(const Json& object, std::string_view name);
/// The strings of a list, or the one string.
Strings texts_in(const Json& object, std::string_view name);

/// A platform has answered, and not with what was asked for.
class Declined : public Error {
 public:
  Declined(const http::Answer& answer, const std::string& what);
  int status() const { return status_; }

 private:
  int status_;
};

/// The JSON of a successful answer. Throws Declined, whose message starts with `what`.
Json json_of(const http::Answer& answer, const std::string& what);

}  // namespace judge::lti
