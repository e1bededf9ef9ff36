#pragma once

#include "grade/result.hpp"

namespace judge::explain {

/// Leaves out each finding that only tells again what a better one does, as when a missing & is seen by the
/// compiler twice, by a sanitizer and by the repair.
void join_findings(std::vector<grade::Finding>& findings);

}  // namespace judge::explain
