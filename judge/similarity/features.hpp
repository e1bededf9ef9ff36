#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace judge::similarity {

struct Source {
  /// UTF-8.
  std::string text;
  bool is_python = false;
};

/// A short run of tokens, in a form that names, layout, comments and braces do not change.
struct Feature {
  std::uint64_t hash = 0;
  /// Where it is in the text.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// A few for each place at which a run can start, in order of those places. No run spans two functions.
std::vector<Feature> features_of(const Source& source);

}  // namespace judge::similarity
