#pragma once

// Reading a course from the teacher's files. docs/course-reference.md describes them.

#include <set>

#include "course/course.hpp"
#include "intake/assignment_file.hpp"
#include "people/enrolment.hpp"
#include "people/roster.hpp"
#include "testgen/engine.hpp"

namespace judge::course {

/// The problems and languages that a course's files can name. For one thread at a time. Methods throw
/// InputError.
struct Materials {
  Engine& engine;
  intake::ProblemReader read_problems;
  /// Makes the problem's tests, and stores a snapshot of it.
  std::function<jobs::ProblemEntry(const Problem&, const tables::Store&)> snapshot;
  /// The languages with these ids, or if there are none, all that are installed.
  std::function<std::vector<jobs::LanguageEntry>(const Strings& ids)> languages;
  /// Whether the files are those of a backup that has no problem folders. A contest that is served alone then
  /// keeps its stored problems, and reads the copy of its accounts that lies beside it.
  bool is_bare_backup = false;
  /// Whether contests keep their stored problems in any case.
  bool keeps_contest_problems = false;
  /// The workspace's problems.
  std::function<std::vector<BankEntry>()> bank = [] { return std::vector<BankEntry>(); };
  /// Differs once the problem of this id has been edited. While it does not, one that is for practice is not
  /// read again, since there may be thousands. Empty if it cannot be told.
  std::function<std::string(const std::string& id)> stamp = [](const std::string&) { return std::string(); };
};

/// A course as its files are now, read but not yet in use.
struct CourseFiles {
  Course course{};
  people::Enrolment enrolment{};
  /// For the teacher: what was guessed, and what looks like a slip.
  std::vector<Message> notices{};
  /// The bytes from which the course was read, by the digests of its source_files.
  FileSet sources{};
  /// The files and folders that its assignments and contests name, other than problems named by their ids.
  std::set<fs::path> named_paths{};
};

/// The course file, the accounts file, and then each activity's.
std::vector<SourceFile> source_files(const Course& course);

/// The same course, after the folder of its files has been moved so that the course file is `path`.
Course moved_to(Course course, const fs::path& path);

/// Whether the file is a contest's, and not a course's. Throws InputError.
bool is_contest_file(const fs::path& path);
/// As read_outline, for the file of a contest that is served alone.
Course read_contest_outline(const fs::path& path, const toolchain::Languages& languages);

/// Only the course file itself: the result has no people, and its assignments are empty. Throws InputError.
Course read_outline(const fs::path& path, std::vector<Message>& notices);
/// The same for text that is yet to be saved as `path`. It may name `new_file`, which need not exist.
Course read_outline(const Yaml& root, const fs::path& path, const fs::path& new_file);

/// Throws InputError.
void require_fitting_deadline(const Activity& activity, const marks::Assignment& assignment);

/// Slow, since it makes tests and hashes passwords. It stores snapshots, and changes nothing else. `present`
/// is the course that is in use, and is empty at first. Throws InputError.
CourseFiles read_course(const fs::path& path, const Course& present, const Materials& materials,
                        const people::PasswordStore& passwords, const tables::Store& store);

/// The same course, with these as the students whom platforms have enrolled. It draws papers for those who
/// are new, and changes no problem that the course has. Throws InputError.
Course with_platforms_students(const Course& present, const std::vector<Account>& students,
                               const Materials& materials, const tables::Store& store);

/// With former students, whom an old assignment's file may still name.
std::vector<people::Student> roster_of(const Course& course);

/// An assignment's file as it is now. Throws InputError.
intake::AssignmentFile read_assignment_of(const Course& course, const Activity& activity,
                                          const Materials& materials);

/// A time as a file gives it, so that it means the same in any time zone.
std::string with_offset(Moment time, const TimeZone& zone);

}  // namespace judge::course
