#pragma once

#include <map>
#include <span>

#include "sheet/sheet.hpp"

namespace judge::people {

enum class Column : std::uint8_t {
  id,
  platform_id,
  name,
  first_name,
  last_name,
  section,
  group,
  time,
  status,
  due,
  role,
  password
};

/// The headings that a column may have.
struct Heading {
  Column column;
  /// As key_of gives them, between spaces, and with the preferred heading first.
  std::string_view keys;
  /// A note in brackets, as in "Student ID (required)", is ignored unless this is set.
  bool includes_brackets = false;
};

/// The one reader of spreadsheets that list people: rosters, gradebooks and accounts files. It finds their
/// columns and rows, and catches the damage that spreadsheets do to ids. Methods throw InputError.
class PeopleSheet {
 public:
  /// `headings` must outlive it.
  PeopleSheet(fs::path file, std::span<const Heading> headings, const EncodingSetting& encoding);

  const fs::path& file() const { return file_; }
  const Sheet& sheet() const { return sheet_; }

  /// Finds the columns again, as if the header had these cells.
  void use_header(const Strings& header);
  /// For a sheet with no header.
  void assume_columns(std::span<const Column> in_order);

  /// The positions of the columns of this kind, with the preferred one first.
  std::vector<std::size_t> positions(Column column) const;
  bool has(Column column) const { return columns_.contains(column); }
  /// Fails if another column has the same heading as the one at `position`.
  void require_one_column(std::size_t position) const;

  /// The rows that may list a person. It leaves out the header, its repeats, empty rows and # comments.
  std::vector<std::size_t> rows() const;
  /// A row's cells in the columns of this kind, in the order of positions(). Empty cells are left out.
  Strings cells(std::size_t row, Column column) const;

  /// Fails if a spreadsheet has turned the id into a number such as 2.026E+11. `noun` is what to call it.
  void require_unrounded(std::size_t row, const std::string& id, std::string_view noun) const;
  /// Records the row's id, and returns the earlier row that has the same id in any letter case, if there is
  /// one. Fails past 20,000 people.
  std::optional<std::size_t> register_id(std::size_t row, const std::string& id);

  /// The row's number as the spreadsheet shows it.
  std::size_t number_of(std::size_t row) const { return sheet_.rows[row].number; }
  [[noreturn]] void fail(std::size_t row, std::string_view what) const;

 private:
  /// A column's kind, and the position of its heading among those of that kind.
  using RankedColumn = std::pair<Column, std::ptrdiff_t>;
  std::optional<RankedColumn> recognise(std::string_view cell) const;

  fs::path file_;
  std::span<const Heading> headings_;
  Sheet sheet_;
  /// For each kind, the rank and the position of each of its columns.
  std::map<Column, std::multimap<std::ptrdiff_t, std::size_t>> columns_;
  std::map<std::string, std::size_t> rows_by_id_;
};

}  // namespace judge::people
