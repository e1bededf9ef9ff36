#include "authoring/input_examples.hpp"

#include "inputs/generation.hpp"
#include "inputs/inference.hpp"
#include "inputs/validation.hpp"

namespace judge::authoring {
namespace {

/// Small counts may contradict each other where larger ones do not.
constexpr std::array<std::int64_t, 3> kSmallCounts{5, 50, 500};
constexpr std::uint64_t kExamples = 3;
constexpr std::size_t kLongestExample = 400;
/// Far more than is shown, and little enough for a preview that follows the typing.
constexpr std::int64_t kMostDrawn = 50'000;

Bounds with_counts_up_to(std::int64_t most, const inputs::Description& description) {
  const std::set<std::string> counts = inputs::size_names(description);
  Bounds small = description.bounds;
  for (auto& [name, range] : small) {
    if (counts.contains(name)) range.high = std::clamp(most, range.low, range.high);
  }
  return small;
}

std::string small_input(const inputs::Description& description, std::uint64_t seed) {
  inputs::InputRequest request{.seed = seed, .favour_edges = seed == kExamples, .most_drawn = kMostDrawn};
  for (const std::int64_t most : kSmallCounts) {
    request.bounds = with_counts_up_to(most, description);
    try {
      return generate_input(description, request).input;
    } catch (const Error&) {
      continue;
    }
  }
  request.bounds = description.bounds;
  return generate_input(description, request).input;
}

void add_examples(const inputs::Description& description, InputExamples& found) {
  try {
    for (std::uint64_t seed = 1; seed <= kExamples; ++seed)
      found.examples.push_back(printable(small_input(description, seed), kLongestExample));
  } catch (const inputs::TooMuchToDraw&) {
    found.is_too_large = found.examples.empty();
  }
}

}  // namespace

InputExamples input_examples(const std::string& description, const Strings& typed_inputs) {
  InputExamples found;
  try {
    if (description.empty()) {
      const inputs::Inference inference = inputs::offer_description(typed_inputs);
      found.questions = inference.questions;
      if (inference.description) found.offer = to_yaml(*inference.description);
      if (!inference.description && !typed_inputs.empty())
        found.faults.push_back(tr("No description could be inferred: {}.", inference.reason));
      return found;
    }
    // Bounds alone are for a problem that has its own generator.
    if (!Yaml::from_text(description, "the description").find("input")) return found;
    const inputs::Description parsed = inputs::parse_description(description);
    add_examples(parsed, found);
    for (const std::string& input : typed_inputs) {
      if (const auto objection = validate_input(parsed, input, parsed.bounds).objection)
        found.faults.push_back(tr("It does not allow your test {}: {}", quotation(input), *objection));
    }
  } catch (const Error& error) {
    found.faults.push_back({printable(error.what())});
  }
  return found;
}

}  // namespace judge::authoring
