#pragma once

#include <functional>

#include "base/yaml.hpp"
#include "marks/assignment.hpp"

namespace judge::intake {

using marks::Task;

/// These three name students as the teacher typed them. The names are looked up once the students are known,
/// and an error then points to the line in the file.
struct StudentTime {
  Yaml student;
  Moment time;
};

struct TypedAdjustment {
  Yaml student;
  /// Its own `student` is empty.
  marks::Adjustment adjustment;
};

/// An entry under `files`: what the teacher says about a file or a folder of the download.
struct FileRule {
  std::string path;
  bool ignore = false;
  /// Several for a group's work.
  std::vector<Yaml> students{};
  std::optional<std::size_t> task{};
  /// This may be a language that the assignment does not otherwise allow.
  std::string language{};
};

/// An assignment, together with what its file says about the download and about single students.
struct AssignmentFile : marks::Assignment {
  /// Whether the times at which files were modified say when they were handed in.
  bool trusts_file_times = false;
  /// Whether `disclosure` is the file's own choice.
  bool chooses_disclosure = false;
  std::vector<StudentTime> extensions{};
  std::vector<StudentTime> handed_in{};
  std::vector<TypedAdjustment> adjustments{};
  std::string pattern{};
  std::vector<FileRule> rules{};
  /// Whether pages open in Chinese. If it is not set, the system's locale decides.
  std::optional<bool> chinese{};
  /// The encoding of the class's files that are not Unicode; empty to detect it.
  std::string encoding{};
  /// What the teacher should know of how the file was read.
  std::vector<Message> notices{};

  /// Those by which a download's files are told.
  toolchain::Languages file_kinds(const toolchain::Languages& known) const {
    return takes_answers() ? known.with_answers() : known;
  }
};

/// Reads the problems that the user means by a name. Throws InputError.
using ProblemReader = std::function<std::vector<Problem>(const std::string& typed)>;

/// An assignment file's root, in which each key that teachers may repeat holds all that its repeats do.
Yaml with_repeats_joined(const Yaml& root);

/// The value of the key `rubric`. Throws InputError.
std::vector<marks::Criterion> read_rubric(const Yaml& list);

/// Whether the user means an assignment file by this, and not a problem.
bool is_assignment_file(const fs::path& path);

/// docs/assignment-reference.md describes the file. `zone` is that of a deadline with no offset. Throws
/// InputError.
AssignmentFile read_assignment(const fs::path& file, const ProblemReader& read_problem,
                               const toolchain::Languages& languages, const TimeZone& zone = {});
/// The same for text that is yet to be saved as `file`.
AssignmentFile read_assignment(const Yaml& root, const fs::path& file, const ProblemReader& read_problem,
                               const toolchain::Languages& languages, const TimeZone& zone);

/// These problems, with every setting at its default.
AssignmentFile assignment_of(std::vector<Problem> problems, const toolchain::Languages& languages);

}  // namespace judge::intake
