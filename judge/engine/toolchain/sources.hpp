#pragma once

#include <string>

#include "toolchain/harness.hpp"
#include "toolchain/launch.hpp"
#include "toolchain/submission.hpp"

namespace judge::toolchain {

/// The shell command that builds a project in place of its language's own, and what the tests then run.
struct ProjectBuild {
  std::string command{};
  std::string program{};
};

/// What a compiler is given.
struct Sources {
  FileSet files{};
  /// Those of the files that are named on its command line.
  Strings compiled{};
  /// The one in which the program starts.
  std::string main{};
  /// The author's files that are in no encoding that could be told.
  Strings undecoded{};
  Harness harness{};
  /// The author's files, by their names here.
  Strings own{};
  /// What the problem adds to the language's flags, and to the end of its command.
  Strings flags{};
  Strings linked{};
  /// Object files among `files`, which are linked before the sources.
  Strings objects{};
  /// A library's header that the main file starts with, and that is worth precompiling at once; may be empty.
  std::string prelude{};
  /// The line of a main of the author's that was left out, since the teacher's starts the program; or 0.
  int line_of_own_main = 0;
  /// The name in the submission of each of `own`.
  std::map<std::string, std::string> origins{};
  /// The author's files that the teacher's took the place of, by their names in the submission.
  Strings replaced{};
  /// The one of `own` that the reading starts in; may be empty.
  std::string own_start{};
  /// As in Reading.
  std::string start_class{};
  /// Whether the teacher's code starts the program and calls the author's.
  bool teacher_starts = false;
  /// Whether the teacher's code includes solution.EXT, for which the author has several files.
  bool includes_solution = false;
  /// If it does not compile, each of these texts in the wrapped file is replaced in turn, until it does.
  std::vector<std::pair<std::string, std::string>> fallbacks{};
  Launch launch{};
  std::optional<ProjectBuild> project{};
  /// The author's files that a project's build names in another letter case, and those names.
  std::map<std::string, std::string> miscased{};

  bool has_teachers_code() const { return own.size() < files.size() || !harness.wrapped_file.empty(); }
  /// The file that a finding is in unless it names another: the main one, or with a grader the author's own.
  std::string own_main() const;
  /// The author's number for a line of one of the files; nothing if it is not the author's.
  std::optional<int> own_line(const std::string& name, int line) const;
  /// One of the author's files, without what the teacher put around it.
  std::string own_text(const std::string& name) const;
  std::vector<FileUse> uses_of(const Submission& submission) const;

  void add_own(const std::string& name, const std::string& origin, std::string text);
  void remove_own(const std::string& name);
};

/// The problem cannot take this kind of submission, such as one in a language for which it has no grader
/// file. The student gets CE.
class Unsuitable : public InputError {
 public:
  using InputError::InputError;
};

/// Adds one of the teacher's files, which wins any clash of names.
void add_teachers_file(Sources& sources, const std::string& name, std::string text, const Language& language);

/// The text of a file `from` that only includes the file `to`.
std::string forwarder(const fs::path& from, const fs::path& to);

/// The main file of a C++ submission with unit tests: it includes each file of tests.
inline constexpr const char* kUnitTestsFile = "judge_unit_tests.cpp";

}  // namespace judge::toolchain
