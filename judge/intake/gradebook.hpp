#pragma once

#include <optional>

#include "base/message.hpp"
#include "people/roster.hpp"

namespace judge::intake {

using people::Student;

/// A gradebook that was exported from Canvas, Moodle or Blackboard, to be filled in and uploaded.
class Gradebook {
 public:
  /// What the teacher has said of where marks go.
  struct Choice {
    /// The column's heading, or the start of it. By default, the column is the one that has the assignment's
    /// name. Failing that, it is the only column for marks, if that cannot hold another assignment's.
    std::string column{};
    /// What the column is worth. By default, the file must say so.
    std::optional<double> out_of{};
    /// Where the teacher gives these two, for messages.
    std::string column_setting = "--column";
    std::string out_of_setting = "--out-of";
  };

  /// Whether the sheet is one of those platforms' exports.
  static bool is_export(const people::Roster& roster);

  /// Throws InputError if the column or its scale is in doubt, saying how to settle it.
  Gradebook(people::Roster exported, const Choice& choice, const Message& title);

  const Sheet& sheet() const { return exported_.sheet; }
  std::size_t column() const { return column_; }
  const std::string& heading() const { return sheet().headings()[column_]; }
  double out_of() const { return out_of_; }

  /// Finds each of `students` in the gradebook, and gives them what it knows of them. A name is used only
  /// where ids cannot tell. Returns the ids of those who are not in it for certain.
  Strings link(std::vector<Student>& students);

  /// The rows again, with each student's share of full marks scaled to the column's points. `shares` follow
  /// the linked students, and the cell of one who has none is left as it was.
  std::vector<Strings> filled_rows(const std::vector<std::optional<double>>& shares) const;
  /// The same as a workbook. Throws Error.
  void write_filled(const fs::path& file, const std::vector<std::optional<double>>& shares) const;
  /// The same as CSV, in the manner of the original.
  std::string filled(const std::vector<std::optional<double>>& shares) const;

 private:
  std::size_t choose_column(const Choice& choice, const Message& title) const;
  void read_scale(const Choice& choice);
  /// The column's points as the platform wrote them; empty if it did not.
  std::string points_possible() const;
  bool has_cell(const std::function<bool(const std::string&)>& wanted, std::size_t column) const;

  people::Roster exported_;
  std::size_t column_ = 0;
  double out_of_ = 0;
  bool decimal_comma_ = false;
  std::vector<std::optional<std::size_t>> rows_;
};

}  // namespace judge::intake
