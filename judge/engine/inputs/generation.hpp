#pragma once

#include "inputs/description.hpp"

namespace judge::inputs {

/// What a test may ask for. The last five are for trees.
inline constexpr std::string_view kShapes = "random equal few sorted reversed bushy path star binary deep";
inline constexpr std::int64_t kMostValues = 10'000'000;

struct InputRequest {
  std::uint64_t seed = 0;
  /// The description's, or narrower.
  Bounds bounds{};
  std::string shape{};
  bool favour_edges = false;
  bool wants_record = false;
  /// A record, perhaps edited, whose values take the place of new ones.
  std::optional<std::string> replay{};
  /// For a caller that cannot wait: how many values and letters may be drawn, over all tries. It does not
  /// change an input that is made within it.
  std::int64_t most_drawn = INT64_MAX;
};

/// The request's `most_drawn` ran out. Nothing is known to be wrong with the description.
class TooMuchToDraw : public Error {
 public:
  TooMuchToDraw() : Error("the input takes too long to make") {}
};

struct Generated {
  std::string input;
  /// In the form of the authors' library.
  std::string record;
};

/// The same on every machine and in every release, since manifests depend on it. Throws Error if the bounds
/// contradict each other, or if the input would have more than kMostValues values and letters.
Generated generate_input(const Description& description, const InputRequest& request);

}  // namespace judge::inputs
