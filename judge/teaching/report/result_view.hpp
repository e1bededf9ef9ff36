#pragma once

#include "marks/assignment.hpp"
#include "report/lessons.hpp"
#include "toolchain/sources.hpp"

namespace judge::report {

/// Opens the input of a test, by its position.
using TestInput = std::function<Fd(std::size_t test)>;

/// For the template result.html. It has of the hidden tests only what `disclosure` allows, and for a JE only
/// the source. Only `for_teacher` does it have what a checker wrote for the judges.
Json result_view(const Problem& problem, const TestInput& input, const toolchain::Submission& submission,
                 const grade::Result& result, marks::Disclosure disclosure, const Lessons& lessons,
                 bool for_teacher = false);

/// Those that are for students, for findings.html. A lesson goes with the first that has it.
Json findings_view(const std::vector<grade::Finding>& findings, const Lessons& lessons = {},
                   syntax::Grammar grammar = syntax::Grammar::other);

}  // namespace judge::report
