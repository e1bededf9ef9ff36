#pragma once

#include "cli/terminal.hpp"
#include "report/class_report.hpp"

namespace judge::cli {

/// Which file goes to which student and problem, and what becomes of the rest.
std::string mapping_text(const classroom::Assignment& assignment, const classroom::Mapping& mapping,
                         const Terminal& terminal, bool chinese);

/// The marks, and what the teacher must look at. It ends by naming the report in `folder`.
std::string class_text(const report::ClassReport& report, const classroom::Judging& judging,
                       const fs::path& folder, const Terminal& terminal);

}  // namespace judge::cli
