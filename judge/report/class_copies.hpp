#pragma once

#include "report/class_report.hpp"

namespace judge::report {

/// Compares the attempts that count and the report's other attempts, the most alike first. `earlier_years` is
/// a folder for CopySearch::add_earlier_years, or empty.
std::vector<SimilarGroup> find_similar_groups(const ClassReport& report,
                                              const toolchain::Languages& languages,
                                              const fs::path& earlier_years = {});

}  // namespace judge::report
