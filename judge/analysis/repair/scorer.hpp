#pragma once

#include "repair/cases.hpp"
#include "testgen/problem_tools.hpp"

namespace judge::repair {

/// Says how near outcomes are to being right. It is for one thread.
class Scorer {
 public:
  static constexpr double kRight = 1;

  Scorer(testgen::ProblemPrograms& programs, CpuBudget& budget)
      : problem_(programs.problem()), tools_(programs), budget_(budget) {}

  /// kRight if the problem's own checker or comparison accepts it, and otherwise well below. `given` must
  /// stay where it is for as long as this does.
  double score(const Case& given, const Outcome& outcome);

  /// Whether a failure on it counts: it is a test, or the problem admits it as an input.
  bool counts(const Case& given);

 private:
  bool accepts(const Case& given, const std::string& output);

  const Problem& problem_;
  testgen::ProblemTools tools_;
  CpuBudget& budget_;
  std::map<const Case*, bool> admitted_;
  /// Most variants print one of a few things.
  std::map<std::tuple<const Case*, bool, std::string>, double> known_;
};

}  // namespace judge::repair
