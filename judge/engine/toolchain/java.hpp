#pragma once

// Java ties file names to class names, and students name both as they please.

#include <optional>
#include <string>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::toolchain {

/// The name of the source's public top-level type, which javac wants as the file's name.
std::optional<std::string> public_java_type(std::string_view source);

/// Empty for the unnamed package.
std::string java_package(std::string_view source);
/// The names of its top-level types.
Strings java_types(std::string_view source);

/// A class in the unnamed package cannot be seen from any other, and a member that is not public only from
/// its own. So the teacher's files with no package join that of the author's code that they use, as do
/// those in a package that the author has nothing in. No line moves.
void join_authors_package(FileSet& teachers, const FileSet& own);

/// A compiled class that has a main method.
struct JavaStart {
  std::string name;
  /// Whether another class refers to it.
  bool is_used = false;
};
std::vector<JavaStart> java_starts(const FileSet& classes);

/// The compiled class to start: one with a main method, by preference `preferred`, then Main.
std::optional<std::string> java_main_class(const FileSet& classes, const std::string& preferred);

}  // namespace judge::toolchain
