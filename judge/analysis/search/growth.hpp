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

/// The bounds that are large in a call's input, each with the largest value that it has there.
std::map<std::string, std::int64_t> scalable_bounds(testgen::ProblemPrograms& programs,
                                                    const GeneratorCall& call);
/// With `to` wherever the bound was at `from`. A prime stays a prime.
GeneratorCall scaled_call(GeneratorCall call, const std::string& bound, std::int64_t from, std::int64_t to);

/// Times a program on smaller inputs like one on which it is too slow, doubling one bound at a time. Nothing
/// if no bound shows a trend.
std::optional<Growth> measure_growth(testgen::ProblemPrograms& programs, const toolchain::Program& program,
                                     const GeneratorCall& slow);

}  // namespace judge::search
