#pragma once

#include <set>

#include "grade/grader.hpp"

namespace judge::search {

/// The inputs of a problem's hidden tests, which an explanation for a student must not give away.
class HiddenTests {
 public:
  /// No test is hidden.
  HiddenTests() = default;
  /// Every test is hidden except the samples.
  explicit HiddenTests(grade::Grader& grader);

  bool empty() const { return hidden_.empty(); }

  /// Whether `input` is a hidden test's, white space aside.
  bool holds(std::string_view input) const;

  /// A finding that was made on this test, without any quotation from the test if that is hidden.
  grade::Finding screen(grade::Finding finding, std::size_t test) const;

 private:
  std::set<std::string> digests_;
  std::vector<bool> hidden_;
};

}  // namespace judge::search
