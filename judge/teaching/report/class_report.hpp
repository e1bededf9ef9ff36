#pragma once

// The files that `judge grade` writes.

#include "base/message.hpp"
#include "intake/mapping.hpp"
#include "marks/assignment.hpp"
#include "markup/templates.hpp"
#include "report/copies.hpp"
#include "report/lessons.hpp"
#include "report/results_folder.hpp"
#include "report/view.hpp"
#include "testgen/test_data.hpp"

namespace judge::report {

/// A cell of the gradebook that differs from the one in the results that this run replaces.
struct Change {
  std::string student;
  /// Nothing for the total.
  std::optional<std::string> problem;
  marks::Cell before;
  marks::Cell after;
  /// The student's id and name, or only the id of one who has left the class.
  std::string label{};
};

/// Where upload.csv has the marks.
struct UploadColumn {
  std::string column;
  double out_of = 0;
};

/// An attempt that counts for a mark.
struct GradedProgram {
  const toolchain::Submission* submission = nullptr;
  /// Where it came from: its files in a download, or its number in a contest.
  Strings files{};
  marks::ResultSummary summary{};
  /// Reads the whole result, which is too large to hold for everyone.
  std::function<grade::Result()> load_result{};
  std::optional<Moment> time{};
};

/// A program that does not count for a mark, but is compared with the class's.
struct OtherAttempt {
  /// Positions among the students and the tasks.
  std::size_t student = 0;
  std::size_t task = 0;
  const toolchain::Submission* submission = nullptr;
  std::string origin{};
  std::optional<Moment> time{};
};

/// The marks of a class, from a download or from a contest, and all that its pages show.
struct ClassReport {
  const marks::Assignment& assignment;
  const std::vector<people::Student>& students;
  /// In the order of the students.
  const std::vector<marks::StudentMarks>& rows;
  std::map<marks::AttemptId, GradedProgram> programs{};
  /// In the order of the tasks.
  std::vector<const testgen::TestData*> tests{};
  /// These two are empty for a contest.
  std::span<const intake::UngradedFile> unmatched{};
  std::span<const intake::UngradedFile> ignored{};
  /// Whether pages open in Chinese, and sheets are headed in it.
  bool chinese = false;
  std::vector<OtherAttempt> other_attempts{};
  std::vector<SimilarGroup> similar_groups{};
  std::vector<Message> warnings{};
  std::vector<Change> changes{};
  std::optional<UploadColumn> upload{};
  /// For the top of the teacher's page, such as when a contest's report was made; may be empty.
  Message caption{};
  Lessons lessons{};
  /// Each student's page, as a path in the results.
  Strings pages = page_names(students);
  /// For each student, the unmatched files that are or may be theirs.
  std::vector<std::vector<const intake::UngradedFile*>> own_unmatched =
      by_student(unmatched, students.size());

  /// The names are valid on any system, and distinct even where letter case is ignored.
  static Strings page_names(const std::vector<people::Student>& students);
  static std::vector<std::vector<const intake::UngradedFile*>> by_student(
      std::span<const intake::UngradedFile> files, std::size_t students);

  /// Null if nothing was graded for the mark.
  const GradedProgram* program_of(const marks::Mark& mark) const {
    return mark.attempt ? &programs.at(*mark.attempt) : nullptr;
  }
  /// What the teacher and the contest's rules changed, in a few words each.
  std::vector<Message> score_notes(std::size_t student) const;
  /// Lateness, adjustments, ungraded files and whatever is pending, in a few words each.
  std::vector<Message> remarks(std::size_t student) const;
};

/// results.json, which docs/json.md describes, and what --dry-run prints.
Json to_json(const ClassReport& report);
Json to_json(const intake::AssignmentFile& assignment, const intake::Mapping& mapping);

/// The cells that differ from those in `earlier`, the text of a results.json. Empty if it is anything else.
std::vector<Change> changes_since(std::string_view earlier, const ClassReport& report);

/// What to add to the assignment file to settle a file that was not graded.
std::string advice_for(const intake::UngradedFile& ungraded, const marks::Assignment& assignment,
                       const std::vector<people::Student>& students);

/// What to add in order to pass over the file.
std::string advice_to_skip(const intake::UngradedFile& ungraded);
/// Whether its advice chooses it among a student's programs for one problem, so that only one may be
/// followed.
bool has_rivals(const intake::UngradedFile& ungraded);

/// Stages every file but the upload, making the students' pages on up to `jobs` threads.
void stage_files(const ClassReport& report, const ResultsFolder& folder, std::size_t jobs);

/// grades.csv, and the same table as a workbook, in which ids stay text. Throws Error.
void stage_sheets(const ClassReport& report, const ResultsFolder& folder);

std::string class_page(const ClassReport& report, const markup::Templates& templates);
std::string copies_page(const ClassReport& report, const markup::Templates& templates);
/// Holds nothing of other students, and of the hidden tests only what the assignment allows.
std::string student_page(const ClassReport& report, const markup::Templates& templates, std::size_t student);

Message describe(const UploadColumn& upload);
/// A cell as one side of a change: its score, "pending" or a dash.
Message describe(const marks::Cell& cell);
Message describe(const marks::Lateness& lateness);
Message describe(const marks::Adjustment& adjustment);
}  // namespace judge::report
