#pragma once

// Which of a result's tests an explanation looks at.

#include "grade/result.hpp"
#include "testgen/test_data.hpp"

namespace judge::explain {

/// A larger output is neither kept nor looked through.
inline constexpr Bytes kLargestOutput = mebibytes(1);

/// The test with the result's own verdict whose input is shortest. The result must have a deciding test.
inline std::size_t smallest_failing_test(const testgen::TestData& data, const grade::Result& result) {
  auto smallest = static_cast<std::size_t>(result.deciding_test() - result.tests.data());
  for (std::size_t index = 0; index < data.tests.size(); ++index) {
    if (result.tests[index].judgement.verdict != result.verdict) continue;
    if (data.tests[index].input.open().size() < data.tests[smallest].input.open().size()) smallest = index;
  }
  return smallest;
}

/// Up to `count` of them, evenly from the first to the last.
inline std::vector<std::size_t> spread(const std::vector<std::size_t>& all, std::size_t count) {
  if (all.size() <= count) return all;
  std::vector<std::size_t> some;
  some.reserve(count);
  for (std::size_t step = 0; step < count; ++step) some.push_back(all[(all.size() - 1) * step / (count - 1)]);
  return some;
}

}  // namespace judge::explain
