#pragma once

#include "report/class_report.hpp"

namespace judge::report {

/// Compares the attempts that count. Returns up to 100 pairs for each task, the most alike first.
std::vector<SimilarPair> find_similar_pairs(const ClassReport& report);

}  // namespace judge::report
