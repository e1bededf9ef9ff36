#pragma once

// Reading numbers strictly, for validators and checkers.

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>
#include <string>

namespace judge {

/// A whole number in its one plain spelling: no "+", no leading zero, no "-0".
inline std::optional<long long> plain_integer(const std::string& token) {
  long long value = 0;
  std::from_chars(token.data(), token.data() + token.size(), value);
  return std::to_string(value) == token ? std::optional<long long>(value) : std::nullopt;
}

/// A finite number in decimal, with or without an exponent.
inline std::optional<double> finite_real(const std::string& token) {
  if (token.empty() || token.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nullopt;
  char* end = nullptr;
  const double value = std::strtod(token.c_str(), &end);
  return *end == '\0' && std::isfinite(value) ? std::optional<double>(value) : std::nullopt;
}

/// The start of a token in quotes, for a message.
inline std::string quote(const std::string& token) {
  constexpr std::size_t kLongest = 40;
  return '"' + token.substr(0, kLongest) + (token.size() > kLongest ? "...\"" : "\"");
}

}  // namespace judge
