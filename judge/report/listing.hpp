#pragma once

#include <set>

#include "similarity/ranking.hpp"

namespace judge::report {

/// Source code as HTML, highlighted and with numbered lines. `faulty_lines` count from 1, and `matches` are
/// in order. Past 128 KiB, the rest is left out.
std::string listing_html(std::string_view source, bool is_python, const std::set<int>& faulty_lines = {},
                         const std::vector<similarity::TextRange>& matches = {});

}  // namespace judge::report
