#include "classroom/gradebook.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/error.hpp"
#include "classroom/names.hpp"

namespace judge::classroom {
namespace {

/// Canvas's "Title (123)", Blackboard's "Title [Total Pts: 10 Score] |123", or Moodle's "Grade".
bool holds_marks(const std::string& heading) {
  const Words words = words_in(heading);
  if (words.size() > 1 && words.back().is_number()) {
    const char before = heading[words.back().begin - 1];
    if (before == '|' || (before == '(' && heading.ends_with(')'))) return true;
  }
  return contains(Strings{"grade", "成绩", "评分", "分数"}, key_of(words));
}

std::string title_in(const std::string& heading) {
  return key_of(heading.substr(0, has_text(heading, " [") ? heading.rfind(" [") : heading.rfind(" (")));
}

const Strings& header_of(const Roster& roster) {
  return roster.sheet.rows[roster.sheet.header];
}

}  // namespace

bool Gradebook::is_export(const Roster& roster) {
  const bool has_platform_ids = !roster.students.front().platform_id.empty();
  return roster.sheet.has_header && std::ranges::any_of(header_of(roster), [&](const std::string& heading) {
           return holds_marks(heading) && (has_platform_ids || has_text(heading, "|"));
         });
}

Gradebook::Gradebook(Roster exported, const std::string& column, const Message& title)
    : exported_(std::move(exported)) {
  const Strings& header = header_of(exported_);
  const auto choose = [&](const auto& wanted) {
    if (std::ranges::count_if(header, wanted) != 1) return false;
    column_ = static_cast<std::size_t>(std::ranges::find_if(header, wanted) - header.begin());
    return true;
  };
  const auto titled = [](const std::string& name) {
    return
        [key = key_of(name)](const std::string& heading) { return !key.empty() && title_in(heading) == key; };
  };
  // Blackboard's own totals look like any other column.
  const auto is_item = [](const std::string& heading) {
    return holds_marks(heading) &&
           !contains(Strings{"total", "weightedtotal", "总计", "加权总计"}, title_in(heading));
  };
  if (column.empty()
          ? choose(is_item) || choose(titled(title.en)) || choose(titled(title.zh))
          : choose([&](const std::string& heading) { return heading == column; }) || choose(titled(column)) ||
                choose([&](const std::string& heading) { return heading.starts_with(column); })) {
    return;
  }
  Strings choices;
  std::ranges::copy_if(header, std::back_inserter(choices), is_item);
  throw InputError(
      fmt::format("cannot tell which column of {} takes the marks; name it with --column. It has: {}",
                  exported_.file.string(), printable(join(choices.empty() ? header : choices, "; "), 2000)));
}

Strings Gradebook::link(std::vector<Student>& students) {
  NameIndex ids;
  NameIndex names;
  for (std::size_t index = 0; index < exported_.students.size(); ++index) {
    const Student& listed = exported_.students[index];
    ids.add(listed.id, index);
    for (const std::string& id : listed.other_ids) ids.add(id, index);
    for (const std::string& name : name_orders(listed.name)) names.add(name, index);
  }
  std::vector<std::set<std::size_t>> found;
  std::map<std::size_t, int> claims;
  for (const Student& student : students) {
    found.push_back(ids.called(student.id));
    for (const std::string& id : student.other_ids) found.back().merge(ids.called(id));
    if (found.back().empty()) found.back() = names.called(student.name);
    for (const std::size_t index : found.back()) ++claims[index];
  }
  Strings missing;
  rows_.assign(students.size(), std::nullopt);
  for (std::size_t index = 0; index < students.size(); ++index) {
    if (found[index].size() != 1 || claims[*found[index].begin()] != 1) {
      missing.push_back(students[index].id);
      continue;
    }
    const Student& listed = exported_.students[*found[index].begin()];
    rows_[index] = listed.row;
    students[index].platform_id = listed.platform_id;
    students[index].handed_in = listed.handed_in;
    append(students[index].other_ids, listed.other_ids);
  }
  return missing;
}

std::string Gradebook::points_possible(std::size_t row) const {
  const Strings& header = header_of(exported_);
  const auto cell = [&](std::size_t at, std::size_t column) {
    const Strings& cells = exported_.sheet.rows[at];
    return column < cells.size() ? cells[column] : "";
  };
  for (std::size_t at = exported_.sheet.header + 1; at < exported_.students.front().row; ++at) {
    if (key_of(cell(at, 0)) == "pointspossible") return cell(at, column_);
  }
  if (column_ + 1 < header.size() &&
      (key_of(header[column_ + 1]).starts_with("max") || header[column_ + 1].starts_with("最高"))) {
    return cell(row, column_ + 1);
  }
  const std::size_t bracket = heading().rfind(" [");
  const std::size_t start = heading().find_first_of("0123456789", bracket);
  if (start == std::string::npos) return "";
  return heading().substr(start, heading().find_first_not_of("0123456789.,", start) - start);
}

std::string Gradebook::filled(const std::vector<std::optional<double>>& shares, double full_marks) const {
  std::vector<Strings> rows = exported_.sheet.rows;
  for (std::size_t index = 0; index < shares.size(); ++index) {
    if (!shares[index] || !rows_[index]) continue;
    const std::string written = points_possible(*rows_[index]);
    // "100,00" has a decimal comma, and "1,000.00" has not.
    const bool decimal_comma =
        !has_text(written, ".") && has_text(written, ",") && written.size() - written.find(',') != 4;
    const double points =
        parse_number<double>(replace_all(written, ",", decimal_comma ? "." : "")).value_or(0);
    const double mark = std::round(*shares[index] * (points > 0 ? points : full_marks) * 100) / 100;
    Strings& cells = rows[*rows_[index]];
    cells.resize(std::max(cells.size(), column_ + 1));
    if (cells[column_] == "EX") continue;  // Canvas's mark of an excused student.
    cells[column_] = replace_all(fmt::format("{}", mark), ".", decimal_comma ? "," : ".");
  }
  std::string text(exported_.sheet.plain ? "" : kByteOrderMark);
  for (const Strings& cells : rows) text += csv_line(cells, exported_.sheet.separator);
  return text;
}

}  // namespace judge::classroom
