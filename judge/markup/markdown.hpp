#pragma once

#include "markup/html.hpp"

namespace judge::markup {

/// GitHub's Markdown, with tables and with TeX between dollar signs, as HTML that clean_html has passed.
std::string markdown_to_html(std::string_view markdown, const Pictures& pictures);

}  // namespace judge::markup
