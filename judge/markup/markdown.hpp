#pragma once

#include "markup/html.hpp"

namespace judge::markup {

/// GitHub's Markdown, with tables and with TeX between dollar signs, as HTML that clean_html has passed.
/// Unlike GitHub, it keeps vector<int> as text, and sets **注意：**第一行 in bold.
std::string markdown_to_html(std::string_view markdown, const Pictures& pictures, const Links& links = {});

}  // namespace judge::markup
