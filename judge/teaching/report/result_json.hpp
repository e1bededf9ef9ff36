#pragma once

#include <nlohmann/json.hpp>

#include <string>

#include "grade/result.hpp"

namespace judge::report {

using Json = nlohmann::ordered_json;

/// The version of every JSON document that judge prints. Keys may be added within a version.
inline constexpr int kJsonFormat = 1;

inline Json or_null(const std::string& text) {
  return text.empty() ? Json() : Json(text);
}

/// The document of `judge run --json`; docs/json.md describes it.
Json to_json(const std::optional<grade::Repair>& repair);
Json to_json(const std::optional<grade::Trace>& trace);
Json to_json(const grade::Result& result);
Json to_json(const std::optional<grade::Counterexample>& example);
Json to_json(const std::vector<grade::Finding>& findings);
Json to_json(const grade::Provenance& provenance);

/// 30, not 30.0.
Json number(double value);

/// Always valid UTF-8, even if a file's name was not.
std::string serialise(const Json& document);

}  // namespace judge::report
