#include "authoring/input_examples.hpp"

#include "inputs/generation.hpp"
#include "inputs/inference.hpp"
#include "inputs/validation.hpp"

namespace judge::authoring {
namespace {

constexpr std::int64_t kSmallCount = 5;
constexpr std::uint64_t kExamples = 3;
constexpr std::size_t kLongestExample = 400;

Strings examples_of(const inputs::Description& description) {
  const std::set<std::string> counts = inputs::size_names(description);
  Bounds small = description.bounds;
  for (auto& [name, range] : small) {
    if (counts.contains(name)) range.high = std::clamp(kSmallCount, range.low, range.high);
  }
  Strings examples;
  for (std::uint64_t seed = 1; seed <= kExamples; ++seed) {
    inputs::InputRequest request{.seed = seed, .bounds = small, .favour_edges = seed == kExamples};
    std::string input;
    try {
      input = generate_input(description, request).input;
    } catch (const Error&) {
      // Small counts may contradict each other where the full ones do not.
      request.bounds = description.bounds;
      input = generate_input(description, request).input;
    }
    examples.push_back(printable(input, kLongestExample));
  }
  return examples;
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
    found.examples = examples_of(parsed);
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
