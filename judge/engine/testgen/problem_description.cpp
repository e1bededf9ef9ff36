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
  Strings texts;
  Bytes total;
  for (const TestSource& test : problem.tests) {
    const Fd file = Fd::open(test.input, O_RDONLY);
    total += file.size();
    if (total > inputs::kMostInferredFrom)
      return {.reason = "its inputs come to more than " + to_string(inputs::kMostInferredFrom)};
    texts.push_back(load_test_file(file, problem.raw_bytes, problem.test_encoding).contents());
  }
  return infer(texts);
}

}  // namespace

inputs::Inference description_of(const Problem& problem) {
  return own_or_inferred(problem, [](const Strings& texts) { return inputs::infer_description(texts); });
}

inputs::Inference offered_description(const Problem& problem) {
  return own_or_inferred(problem, inputs::offer_description);
}

}  // namespace judge::testgen
