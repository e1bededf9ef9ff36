#pragma once

#include "cli/terminal.hpp"
#include "grade/known_solutions.hpp"

namespace judge::cli {

/// The rows of `judge verify`, whose first column is `width` wide.
std::string heading_row(const Problem& problem, std::size_t width);
std::string solution_row(const grade::KnownSolution& solution, const grade::Result& result, std::size_t width,
                         const Terminal& terminal);

std::string advice_text(const Strings& faults, const Strings& warnings,
                        std::optional<Duration> suggested_limit, const Problem& problem,
                        const Terminal& terminal);

}  // namespace judge::cli
