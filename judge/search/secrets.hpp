#pragma once

#include <set>

#include "grade/grader.hpp"

namespace judge::search {

/// The inputs of a problem's hidden tests, which an explanation for a student must not give away.
class Secrets {
 public:
  /// Nothing is secret.
  Secrets() = default;
  /// Every test but the samples.
  explicit Secrets(grade::Grader& grader);

  bool empty() const { return hidden_.empty(); }

  /// Whether `input` is a hidden test's, white space aside.
  bool holds(std::string_view input) const;

  /// The finding as it may be told, given that it was made on this test.
  grade::Finding screen(grade::Finding finding, std::size_t test) const;

 private:
  std::set<std::string> digests_;
  std::vector<bool> hidden_;
};

}  // namespace judge::search
