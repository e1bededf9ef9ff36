#pragma once

#include <optional>

#include "classroom/roster.hpp"

namespace judge::classroom {

/// A gradebook that was exported from Canvas, Moodle or Blackboard, to be filled in and uploaded.
class Gradebook {
 public:
  /// Whether the sheet is one of those platforms' exports.
  static bool is_export(const Roster& roster);

  /// Marks go in the column whose heading is or starts with `column`. If that is empty, it is the only
  /// column of marks, or the one that is named as `title` is. Throws InputError, listing the choices.
  Gradebook(Roster exported, const std::string& column, const Message& title);

  const std::string& heading() const { return exported_.sheet.rows[exported_.sheet.header][column_]; }

  /// Finds each of `students` in the gradebook, by an id or else by a name that only one has, and gives them
  /// its ids too. Returns the ids of those who are not in it.
  Strings link(std::vector<Student>& students);

  /// The file again, with each student's share of full marks scaled to the column's points. `shares` follow
  /// the linked students, and the cell of one who has none is left as it was.
  std::string filled(const std::vector<std::optional<double>>& shares, double full_marks) const;

 private:
  /// The column's points as the platform wrote them; empty if it did not.
  std::string points_possible(std::size_t row) const;

  Roster exported_;
  std::size_t column_ = 0;
  std::vector<std::optional<std::size_t>> rows_;
};

}  // namespace judge::classroom
