#pragma once

#include "search/input_source.hpp"

namespace judge::search {

/// A program's time is about in proportion to `bound` raised to `power`.
struct Growth {
  std::string bound;
  double power = 0;
  /// Nothing if the reference is too quick for that to be measured.
  std::optional<double> reference_power{};
};

/// Times a program on smaller inputs like one on which it is too slow, doubling one bound at a time. Nothing
/// if no bound shows a trend.
std::optional<Growth> measure_growth(testgen::ProblemPrograms& programs, const toolchain::Program& program,
                                     const GeneratorCall& slow);

}  // namespace judge::search
