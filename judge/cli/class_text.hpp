#pragma once

#include "cli/terminal.hpp"
#include "intake/class_grader.hpp"
#include "report/class_report.hpp"

namespace judge::cli {

/// Which file goes to which student and problem, and what becomes of the rest.
std::string mapping_text(const intake::AssignmentFile& assignment, const intake::Mapping& mapping,
                         const Terminal& terminal, bool chinese);

/// The marks, and what the teacher must look at. It ends by naming the report in `folder`.
std::string class_text(const report::ClassReport& report, const intake::ClassGrader& grader,
                       const fs::path& folder, const Terminal& terminal);

}  // namespace judge::cli
