#pragma once

// A test may hold more than standard input, and its answer more than standard output. Each is still one
// readable text, so that it is stored, compared with others, shrunk and shown as any test is:
//
//   $ -r "two words.txt"         the arguments, if any test of the problem has some, or has files
//   3 4                          standard input, or a call, or in an answer standard output
//   === two words.txt            a file
//   its lines
//
// A line of content that looks like a heading gets one more "=", and "=== \" follows a text whose last line
// has no newline.

#include "base/files.hpp"
#include "problem/problem.hpp"

namespace judge {

struct TextParts {
  std::string lead{};
  FileSet named{};

  bool operator==(const TextParts&) const = default;
};

std::string to_text(const TextParts& parts);
/// Any text has parts.
TextParts parts_of(std::string_view text);

/// The part of an answer that holds the exit status.
inline constexpr const char* kExitStatusPart = "(exit status)";

/// All that one run is given.
struct Invocation {
  Strings arguments{};
  std::string call{};
  std::string input{};
  FileSet files{};
};

std::string to_text(const Problem& problem, const Invocation& invocation);
Invocation invocation_of(const Problem& problem, std::string_view text);
/// The files in which a teacher would keep it as the test `name`.
FileSet files_of_test(const Problem& problem, const std::string& name, std::string_view text);

/// Splits a line as a shell would, and expands nothing. Throws InputError for a quote that is not closed, a
/// second line, or a sign that only a shell could obey.
Strings parse_arguments(std::string_view line);
std::string quoted_arguments(const Strings& arguments);

}  // namespace judge
