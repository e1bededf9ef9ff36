#pragma once

#include <string>

#include "cli/terminal.hpp"
#include "grade/result.hpp"

namespace judge::cli {

/// A result for people: the tests, the groups' scores, the first failure in context, and the verdict.
std::string result_text(const Problem& problem, const grade::Result& result, const Terminal& terminal,
                        bool chinese);

/// What a search of `runs` inputs came to.
std::string stress_text(const grade::Result& result, std::uint64_t runs, std::uint64_t seed,
                        const Terminal& terminal, bool chinese);

/// "30/100".
std::string score_text(double score, double max_score);

}  // namespace judge::cli
