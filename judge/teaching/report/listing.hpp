#pragma once

#include <map>
#include <set>

#include "similarity/ranking.hpp"
#include "toolchain/sources.hpp"

namespace judge::report {

/// Whether one of a submission's files is code. A project has others too.
bool is_listed(const toolchain::Submission& submission, const std::string& name);
/// All of a submission's code as one text.
std::string listing_of(const toolchain::Submission& submission);

/// Source code as HTML, highlighted and with numbered lines. `faulty_lines` count from 1, and `matches` are
/// in order. `after_lines` is HTML to put beneath some lines. Past 128 KiB, the rest is left out.
std::string listing_html(std::string_view source, syntax::Grammar grammar,
                         const std::set<int>& faulty_lines = {},
                         const std::vector<similarity::TextRange>& matches = {},
                         const std::map<int, std::string>& after_lines = {});

/// The same for text that is no code.
std::string text_listing_html(std::string_view text, const std::map<int, std::string>& after_lines);

}  // namespace judge::report
