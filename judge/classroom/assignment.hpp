#pragma once

#include <functional>

#include "base/message.hpp"
#include "base/yaml.hpp"
#include "classroom/deadline.hpp"
#include "problem/problem.hpp"
#include "toolchain/language.hpp"

namespace judge::classroom {

/// A problem as an assignment sets it.
struct Task {
  Problem problem;
  /// What full marks for it are worth.
  double points = 0;
  /// Further names that students' files may have.
  Strings aliases{};
  /// Code that students were given, beside the problem's attachments.
  std::vector<fs::path> starters{};
};

/// How much of the hidden tests a student's page shows. Samples are always shown.
enum class Disclosure : std::uint8_t { groups, verdicts, first_failure, all };

/// Something that the file says of one student. `student` is as typed, and its place serves for errors.
struct StudentTime {
  Yaml student;
  Moment time;
};

struct Adjustment {
  Yaml student;
  std::optional<std::size_t> task{};
  /// Points to add, or with `replaces` the task's mark.
  double points = 0;
  bool replaces = false;
  std::string note{};
};

/// The teacher's word on a file or folder of the download.
struct Ruling {
  std::string path;
  bool ignore = false;
  /// Several for a group's work.
  std::vector<Yaml> students{};
  std::optional<std::size_t> task{};
  /// It need not be among the assignment's.
  std::string language{};
};

struct Assignment {
  Message title{};
  std::vector<Task> tasks{};
  /// Those that students may use, with the assignment's flags; the first to have an extension gets its files.
  std::vector<toolchain::Language> languages{};
  bool restricts_languages = false;
  bool best_attempt = false;
  std::optional<Deadline> deadline{};
  /// Whether the times at which files were modified say when they were handed in.
  bool trusts_file_times = false;
  std::vector<StudentTime> extensions{};
  std::vector<StudentTime> handed_in{};
  std::vector<Adjustment> adjustments{};
  Disclosure disclosure = Disclosure::verdicts;
  std::string pattern{};
  std::vector<Ruling> rulings{};
  /// Whether pages open in Chinese; nothing to go by the system's locale.
  std::optional<bool> chinese{};
  /// That of whatever the class brings which is not Unicode; empty to tell it.
  std::string encoding{};
  /// What the teacher should know of how the file was read.
  std::vector<Message> notices{};

  double full_marks() const;
  /// In which times without an offset are meant.
  UtcOffset zone() const { return deadline ? deadline->due.offset : std::nullopt; }
};

/// Reads the problems that the user means by a name. Throws InputError.
using ProblemReader = std::function<std::vector<Problem>(const std::string& typed)>;

/// Whether the user means an assignment file by this, and not a problem.
bool is_assignment_file(const fs::path& path);

/// docs/classes.md describes the file. Throws InputError.
Assignment read_assignment(const fs::path& file, const ProblemReader& read_problem,
                           const toolchain::Languages& languages);

/// These problems, with every setting at its default.
Assignment assignment_of(std::vector<Problem> problems, const toolchain::Languages& languages);

}  // namespace judge::classroom
