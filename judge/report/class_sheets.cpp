#include <xlsxwriter.h>

#include "base/csv.hpp"
#include "base/error.hpp"
#include "report/class_report.hpp"

namespace judge::report {
namespace {

/// The id and the name come first and the remarks last; all between are numbers. A mark that is pending is
/// left empty, so that it cannot be passed on by mistake.
std::vector<Strings> table_of(const ClassReport& report) {
  Strings header = report.chinese ? Strings{"学号", "姓名"} : Strings{"id", "name"};
  for (const classroom::Task& task : report.assignment.tasks) header.push_back(task.problem.id);
  append(header, report.chinese ? Strings{"总分", "备注"} : Strings{"total", "remarks"});
  std::vector<Strings> table{header};
  for (std::size_t index = 0; index < report.rows.size(); ++index) {
    const classroom::Row& row = report.rows[index];
    Strings cells{report.mapping.students[index].id, report.mapping.students[index].name};
    for (const classroom::Mark& mark : row.marks)
      cells.push_back(
          !mark.is_pending() && (mark.hand_in || mark.score > 0) ? classroom::points_text(mark.score) : "");
    cells.push_back(row.is_pending() ? "" : classroom::points_text(row.total));
    Strings remarks;
    for (const Message& remark : report.remarks(index))
      remarks.push_back(report.chinese ? remark.in_chinese() : remark.en);
    cells.push_back(join(remarks, report.chinese ? "；" : "; "));
    table.push_back(std::move(cells));
  }
  return table;
}

}  // namespace

std::string grades_csv(const ClassReport& report) {
  std::string text(kByteOrderMark);
  for (const Strings& cells : table_of(report)) text += csv_line(cells);
  return text;
}

void write_grades_xlsx(const ClassReport& report, const fs::path& file) {
  const std::vector<Strings> table = table_of(report);
  const auto last = static_cast<lxw_col_t>(table.front().size() - 1);
  const std::string scratch = file.parent_path();
  lxw_workbook_options options{};
  options.tmpdir = const_cast<char*>(scratch.c_str());
  lxw_workbook* const book = workbook_new_opt(file.c_str(), &options);
  if (book == nullptr) throw Error("cannot write " + file.string());
  lxw_worksheet* const sheet = workbook_add_worksheet(book, nullptr);
  lxw_format* const bold = workbook_add_format(book);
  format_set_bold(bold);
  worksheet_set_column(sheet, 0, last, 16, nullptr);
  worksheet_freeze_panes(sheet, 1, 2);
  for (lxw_row_t row = 0; row < table.size(); ++row) {
    for (lxw_col_t column = 0; column <= last; ++column) {
      const std::string& cell = table[row][column];
      const std::optional<double> value = parse_number<double>(cell);
      if (value && row > 0 && column >= 2 && column < last) {
        worksheet_write_number(sheet, row, column, *value, nullptr);
      } else {
        worksheet_write_string(sheet, row, column, cell.c_str(), row == 0 ? bold : nullptr);
      }
    }
  }
  if (const lxw_error error = workbook_close(book); error != LXW_NO_ERROR)
    throw Error("cannot write " + file.string() + ": " + lxw_strerror(error));
}

}  // namespace judge::report
