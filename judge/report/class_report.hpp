#pragma once

// The files that `judge grade` writes.

#include "base/message.hpp"
#include "classroom/copies.hpp"
#include "markup/templates.hpp"
#include "report/result_json.hpp"
#include "report/results_folder.hpp"

namespace judge::report {

/// A cell of the gradebook that differs from the one in the results that this run replaces.
struct Change {
  std::string student;
  /// Empty for the total.
  std::string problem;
  classroom::Cell before;
  classroom::Cell after;
};

/// Where upload.csv has the marks.
struct Upload {
  std::string column;
  double out_of = 0;
};

/// A graded class.
struct ClassReport {
  const classroom::Assignment& assignment;
  const classroom::Mapping& mapping;
  const classroom::Results& judging;
  const std::vector<classroom::Row>& rows;
  /// Whether pages open in Chinese, and sheets are headed in it.
  bool chinese = false;
  std::vector<classroom::Likeness> likenesses{};
  std::vector<Message> warnings{};
  std::vector<Change> changes{};
  std::optional<Upload> upload{};
  /// For the top of the teacher's page, such as when a contest's report was made; may be empty.
  Message caption{};
  /// Each student's page, as a path in the results.
  Strings pages = page_names(mapping.students);

  /// Safe on any system, and distinct even where letter case is ignored.
  static Strings page_names(const std::vector<classroom::Student>& students);
  classroom::OutcomeOf outcomes() const;
  /// Lateness, adjustments, ungraded files and whatever is pending, in a few words each.
  std::vector<Message> remarks(std::size_t student) const;
};

/// results.json, which docs/classes.md describes, and what --dry-run prints.
Json to_json(const ClassReport& report);
Json to_json(const classroom::Assignment& assignment, const classroom::Mapping& mapping);

/// None if `earlier` is not the text of a results.json.
std::vector<Change> changes_since(std::string_view earlier, const ClassReport& report);

/// What to add to the assignment file to settle a file that was not graded.
std::string advice_for(const classroom::Loose& loose, const classroom::Assignment& assignment,
                       const classroom::Mapping& mapping);

/// Stages every file but the upload, making the students' pages on up to `jobs` threads.
void stage_files(const ClassReport& report, const ResultsFolder& folder, std::size_t jobs);

std::string grades_csv(const ClassReport& report);
/// The same table as a workbook, in which ids stay text. Throws Error.
void write_grades_xlsx(const ClassReport& report, const fs::path& file);

std::string class_page(const ClassReport& report, const markup::Templates& templates);
std::string copies_page(const ClassReport& report, const markup::Templates& templates);
/// Holds nothing of other students, and of the hidden tests only what the assignment allows.
std::string student_page(const ClassReport& report, const markup::Templates& templates, std::size_t student);

/// For templates.
Json view_of(const Message& message);
Json view_of(Verdict verdict);
Message describe(const Upload& upload);
/// A cell as one side of a change: its score, "pending" or a dash.
Message describe(const classroom::Cell& cell);
Message describe(const classroom::Lateness& lateness);
Message describe(const classroom::Adjustment& adjustment, const classroom::Assignment& assignment);
/// A relative path as the target of a link.
std::string link_to(std::string_view path);

}  // namespace judge::report
