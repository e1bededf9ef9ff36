#pragma once

#include "base/fd.hpp"
#include "base/message.hpp"
#include "inputs/description.hpp"

namespace judge::inputs {

/// Of all the inputs together.
inline constexpr Bytes kMostInferredFrom = mebibytes(4);

/// In parts that are tried and words that are read; about a second.
inline constexpr std::int64_t kMostInferenceWork = 50'000'000;

struct Inference {
  std::optional<Description> description{};
  /// Why there is none.
  std::string reason{};
  /// False if none of the tests does. A program may rely on that, so new inputs must be like them.
  bool ends_with_newline = true;
  /// For the teacher, about each rule that an offer leaves out.
  std::vector<Message> questions{};
};

/// A description that accepts each of the inputs, and allows as little else as it can. It keeps each value
/// within what they show, and keeps every order, difference and comparison that they all have, even by
/// chance.
Inference infer_description(const Strings& inputs, std::int64_t most_work = kMostInferenceWork);

/// The same, for a teacher to adopt. A rule that could be chance would keep the tests from ever breaking it,
/// so it is left out, and asked about.
Inference offer_description(const Strings& inputs);

}  // namespace judge::inputs
