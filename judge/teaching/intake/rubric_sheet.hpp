#pragma once

#include "intake/mapping.hpp"
#include "sheet/sheet.hpp"

namespace judge::intake {

/// One of the assignment's criteria, or of one problem's own.
struct CriterionColumn {
  marks::Criterion criterion;
  /// Null for the assignment's.
  const Task* task = nullptr;

  std::string name() const {
    return task == nullptr ? criterion.name : task->problem.id + ": " + criterion.name;
  }
  bool is_for(const Task& other) const { return task == nullptr ? !other.rubric : task == &other; }
};

/// The sheet in a folder of results in which the teacher fills in the rubric: rubric.csv, or rubric.xlsx if
/// they have saved it so. It has a row for each program that counts, with a fingerprint of it, so that marks
/// never pass to a later attempt.
class RubricSheet {
 public:
  /// Reads it, if the assignment has a rubric and the folder a sheet. The arguments must outlive it. Throws
  /// InputError, naming the row.
  RubricSheet(fs::path folder, const marks::Assignment& assignment, const Mapping& mapping,
              const std::string& encoding);

  const std::vector<marks::Adjustment>& marks() const { return marks_; }

  /// Writes it again, with the marks that still hold, if it lacks a program that counts or a maximum has
  /// changed. A sheet that was typed in is first kept as rubric.edited-N. Returns anything to tell the
  /// teacher.
  std::optional<Message> update(const marks::MarkSheet& sheet, bool chinese) const;

 private:
  /// Each criterion with the maximum that its column's heading gives. Notes those that differ from today's.
  std::vector<marks::Criterion> read_headings(const Sheet& sheet,
                                              const std::vector<std::optional<std::size_t>>& columns);
  void read(const fs::path& file, const std::string& encoding);
  void add(const marks::Adjustment& mark, const std::string& place);
  void write(const std::vector<Strings>& table, const fs::path& name) const;
  Strings row_for(std::size_t student, const Task& task, const std::string& program) const;
  /// For the programs that were marked and do not count now, since one may count again.
  void add_other_rows(const marks::MarkSheet& sheet, std::vector<Strings>& table) const;

  fs::path folder_;
  const marks::Assignment& assignment_;
  const Mapping& mapping_;
  std::vector<CriterionColumn> criteria_;
  std::vector<marks::Adjustment> marks_;
  /// The points given so far, here or in the assignment file, by student, problem, criterion and program.
  std::map<std::array<std::string, 4>, marks::Adjustment> given_;
  /// The student, problem and program of each row.
  std::set<std::array<std::string, 3>> listed_;
  /// The criteria whose headings give another maximum than the assignment now does.
  std::set<std::string> rescaled_;
  bool lacks_a_criterion_ = false;
  /// Whether the teacher has typed anything into it.
  bool has_entries_ = false;
};

}  // namespace judge::intake
