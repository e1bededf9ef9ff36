#include "testgen/problem_description.hpp"

#include <fcntl.h>

#include "testgen/test_file.hpp"

namespace judge::testgen {

namespace {

inputs::Inference own_or_inferred(const Problem& problem, const auto& infer) {
  if (!problem.description.empty()) return {inputs::parse_description(problem.description)};
  if (problem.has(Role::generator)) return {.reason = "the problem has a generator"};
  if (!problem.has_plain_tests() || problem.protocol.passes > 1)
    return {.reason = "its tests are not plain inputs"};
  if (problem.has_calls()) return {.reason = "its tests are calls"};
  Strings texts;
  Bytes total;
  for (const TestSource& test : problem.tests) {
    const Fd stored = test.input.empty() ? Fd() : Fd::open(test.input, O_RDONLY);
    const Bytes size = stored ? stored.size() : Bytes();
    if (total + size <= inputs::kMostInferredFrom)
      texts.push_back((problem.ready_made ? load_test_file(stored, problem) : load_typed_input(test, problem))
                          .contents());
    total += texts.empty() ? size : std::max(size, Bytes(std::ssize(texts.back())));
    if (total > inputs::kMostInferredFrom)
      return {.reason = "its inputs come to more than " + to_string(inputs::kMostInferredFrom)};
  }
  return infer(texts);
}

}  // namespace

inputs::Inference description_of(const Problem& problem) {
  return own_or_inferred(problem, [](const Strings& texts) { return inputs::infer_description(texts); });
}

inputs::Inference offered_description(const Problem& problem) {
  if (problem.takes_arguments && problem.description.empty())
    return {.reason = "its tests have arguments or files, and a description is of standard input alone"};
  return own_or_inferred(problem, inputs::offer_description);
}

}  // namespace judge::testgen
