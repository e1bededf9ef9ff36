#pragma once

#include "testgen/calls.hpp"

namespace judge::testgen {

/// Whose tests a build holds. What a program prints is shown only from one that holds no hidden test.
enum class HeldTests : std::uint8_t {
  all,
  samples,
  /// The samples, and the shape of every call without its values, so that inferred calls can be made.
  shapes,
};

/// What a program says when it has not been compiled for the call that it is asked to make.
inline constexpr std::string_view kUnknownCall = "judge: this call was not compiled";

/// A source, and the code around it that makes the calls.
struct CallingSource {
  std::string before{};
  /// Its lines are where they were.
  std::string own{};
  std::string after{};
  /// As in toolchain::Sources.
  std::vector<std::pair<std::string, std::string>> fallbacks{};
  std::string start_class{};
};

/// The teacher's prepend and append, if there are any, come in `source` and stay next to the author's code.
CallingSource with_calls(CallingSource source, const Calls& calls, HeldTests held);

}  // namespace judge::testgen
