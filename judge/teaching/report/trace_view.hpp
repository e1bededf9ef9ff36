#pragma once

#include "report/result_json.hpp"

namespace judge::report {

/// For trace.html; null if there is none.
Json trace_view(const std::optional<grade::Trace>& trace);

}  // namespace judge::report
