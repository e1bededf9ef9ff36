#pragma once

#include "base/fd.hpp"
#include "inputs/description.hpp"

namespace judge::inputs {

/// Of all the inputs together.
inline constexpr Bytes kMostInferredFrom = mebibytes(4);

struct Inference {
  std::optional<Description> description{};
  /// Why there is none.
  std::string reason{};
  /// False if none of the tests does. A program may rely on that, so new inputs must be like them.
  bool ends_with_newline = true;
};

/// A description that accepts each of the inputs, and allows as little else as it can. It keeps each value
/// within what they show, and keeps every order, difference and comparison that they all have, even by
/// chance.
Inference infer_description(const Strings& inputs);

}  // namespace judge::inputs
