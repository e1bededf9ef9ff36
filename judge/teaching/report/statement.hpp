#pragma once

#include "problem/problem.hpp"

namespace judge::report {

/// A statement as HTML that runs no script and loads nothing. Pictures are embedded, and only those within
/// the problem's folder; the addresses of others are added to `missing`. A PDF has none, and gives "". Throws
/// InputError. A link to an attachment leads to its name after `attachments`, unless that is empty.
std::string statement_html(const Problem& problem, const Statement& statement, Strings& missing,
                           const std::string& attachments = "");
/// The same, with `text` in place of what the statement's file holds.
std::string statement_html(const Problem& problem, const Statement& statement, const std::string& text,
                           Strings& missing, const std::string& attachments = "");

/// An announcement or an assignment's description, as HTML of the same kind. It has no pictures.
std::string note_html(const std::string& markdown);

/// For a page that has the title already. Any other first heading stays.
std::string without_title(const std::string& html, const Problem& problem);

/// The one to show a reader of `language`: theirs, or else English, or else any. Null if there is none.
const Statement* statement_for(const Problem& problem, std::string_view language);

/// KaTeX's style sheet and script from `folder`, with the fonts embedded; empty if it is not installed.
std::string katex_html(const fs::path& folder);

}  // namespace judge::report
