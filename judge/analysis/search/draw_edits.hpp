#pragma once

// Edits of a record that are likely to lead a program somewhere new. The generator makes any of them valid.

#include <optional>

#include "judge/random.hpp"
#include "search/draws.hpp"
#include "search/numbers.hpp"

namespace judge::search {

/// A comparison that came close: its left side, and what would have to be added to that to meet the right.
struct Nudge {
  double left = 0;
  double change = 0;
};

class DrawEditor {
 public:
  /// `constants` are the numbers in the program's source. `roles` may grow meanwhile.
  DrawEditor(Random& random, const DrawRoles& roles, std::vector<double> constants)
      : random_(random), roles_(roles), constants_(std::move(constants)) {}

  const std::vector<double>& constants() const { return constants_; }
  /// A real is drawn in units of its last decimal. This is how many of those make 1.
  std::int64_t unit() const { return unit_; }
  void set_unit(std::int64_t unit) { unit_ = unit; }

  /// Makes one edit or a few. It may take values from `other`, and from the numbers that the program has
  /// `printed`.
  void edit(Record& record, Record other, const std::vector<double>& printed);
  /// Moves one draw as far as would make the comparison's sides meet, if they followed that draw.
  void nudge(Record& record, const Nudge& nudge);
  /// Draws everything anew from the whole of its range, but keeps sizes small.
  void redraw(Record& record);

 private:
  DrawRole role_of(const Draw& draw) const;
  Draw any_draw(const DrawView& view);
  void set(const Draw& draw, Wide value);
  Wide special_value(const Draw& draw);
  Wide with_other_digits(std::int64_t value);
  Wide constant();
  Wide small_change();

  void edit_value(Record& record);
  void relate_values(const DrawView& view);
  void edit_all(const DrawView& view);
  void edit_list(const DrawView& view);
  void relate_lists(const DrawView& view, const DrawView& other);
  void edit_block(const DrawView& view);
  /// Has whatever had `from` items hold `to`.
  void resize(Record& record, std::size_t from, std::size_t to);

  Random& random_;
  const DrawRoles& roles_;
  std::vector<double> constants_;
  std::int64_t unit_ = 1;
};

}  // namespace judge::search
