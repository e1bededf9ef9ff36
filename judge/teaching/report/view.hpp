#pragma once

// Values as the templates take them.

#include "report/result_json.hpp"

namespace judge::report {

/// Null for an empty message, so that a template can test for it.
Json view_of(const Message& message);
Json view_of(Verdict verdict);
Json views_of(const std::vector<Message>& messages);

/// As HTML, in which what stands between two backquotes is code.
std::string with_code_marked(std::string_view text);

/// A relative path as the target of a link.
std::string link_to(std::string_view path);

}  // namespace judge::report
