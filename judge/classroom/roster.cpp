#include "classroom/roster.hpp"

#include <fmt/format.h>

#include <array>

#include "base/error.hpp"
#include "classroom/names.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t kMostStudents = 20'000;

enum class Column : std::uint8_t { id, platform_id, name, first_name, last_name, time, group };

struct Heading {
  Column column;
  /// As key_of gives them. Among ids, the earliest that a student has is the one that results go by.
  std::string_view keys;
};

constexpr std::array kHeadings{
    Heading{Column::id,
            "学号 學號 学生学号 学号工号 学籍号 考号 准考证号 studentid studentnumber studentno idnumber "
            "sisuserid "
            "rosteridentifier id sid 工号 username 用户名 账号 login userid sisloginid githubusername github "
            "email emailaddress 邮箱 电子邮件地址 電子郵件 電子郵件信箱 emailadresse 编号 number"},
    Heading{Column::platform_id,
            "identifier 标识符 识别码 識別碼 identificador identifiant canvasid participant"},
    Heading{Column::name,
            "name fullname studentname student 姓名 学生姓名 学生 全名 名字 vollständigername nombrecompleto "
            "nomcomplet"},
    Heading{Column::first_name, "firstname givenname 名"},
    Heading{Column::last_name, "lastname surname familyname 姓 姓氏"},
    Heading{Column::group, "group groupname team 小组 群组 群組 分组 gruppe grupo groupe"}};

/// Moodle's "Last modified (submission)". Its "Last modified (grade)" differs only in the brackets.
constexpr std::string_view kTimeHeadings =
    "lastmodifiedsubmission 最后修改提交 最后修改学生 最后修改作业 最後修改學生 最後修改的作業 "
    "最終更新日時提出 "
    "zuletztgeändertabgabe últimamodificaciónentrega dernièremodificationtravailremis";

/// A heading's column and its rank there. "学号(必填)" and "Student ID*" count as their plain forms.
std::optional<std::pair<Column, std::ptrdiff_t>> recognise(std::string_view cell) {
  if (contains(words(kTimeHeadings), key_of(cell))) return std::pair(Column::time, 0);
  const std::string key = key_of(cell.substr(0, std::min(cell.find('('), cell.find("（"))));
  for (const Heading& heading : kHeadings) {
    const Strings keys = words(heading.keys);
    if (contains(keys, key)) return std::pair(heading.column, std::ranges::find(keys, key) - keys.begin());
  }
  return std::nullopt;
}

class RosterReader {
 public:
  explicit RosterReader(Roster& roster) : roster_(roster), sheet_(roster.sheet) {
    if (sheet_.has_header) {
      read_header();
    } else {
      assume_id_and_name();
    }
  }

  void read_rows() {
    for (std::size_t row = sheet_.has_header ? sheet_.header + 1 : 0; row < sheet_.rows.size(); ++row) {
      if (std::optional<Student> student = student_in(row)) add(std::move(*student));
    }
    if (roster_.students.empty()) throw InputError(roster_.file.string() + " lists no student");
  }

 private:
  void read_header() {
    const Strings& header = sheet_.headings();
    is_canvas_ = (contains(header, "Student") || contains(header, "LastName")) && contains(header, "ID") &&
                 contains(header, "Section");
    // In Canvas's export and German Moodle's, ID is the platform's own number.
    const bool has_own_ids = is_canvas_ || contains(header, "Bestwertung");
    std::multimap<std::pair<Column, std::ptrdiff_t>, std::size_t> found;
    for (std::size_t index = 0; index < header.size(); ++index) {
      const auto column = recognise(has_own_ids && header[index] == "ID" ? "identifier" : header[index]);
      if (!column) continue;
      if (column->first == Column::id && found.contains(*column))
        fail(sheet_.header,
             "two columns are headed " + in_quotes(header[index]) + "; put all students in one");
      found.emplace(*column, index);
    }
    for (const auto& [column, index] : found) columns_[column.first].push_back(index);
    if (!columns_.contains(Column::id) && !columns_.contains(Column::platform_id))
      require_no_unknown_ids(header);
  }

  /// A list of names alone will do, but not one whose ids would be passed over.
  void require_no_unknown_ids(const Strings& header) const {
    for (std::size_t row = sheet_.header + 1; row < sheet_.rows.size(); ++row) {
      for (std::size_t index = 0; index < std::min(header.size(), sheet_.rows[row].cells.size()); ++index) {
        const std::string cell = plain_cell(sheet_.rows[row].cells[index]);
        if (cell.size() >= 5 && std::ranges::all_of(cell, is_digit))
          fail(sheet_.header,
               "if " + in_quotes(header[index]) + " holds the students' ids, head it \"id\" or \"学号\"");
      }
    }
  }

  void assume_id_and_name() {
    for (std::size_t row = 0; row < sheet_.rows.size(); ++row) {
      const Strings& cells = sheet_.rows[row].cells;
      if (trim(join(cells, "")).empty()) continue;
      if (std::ranges::none_of(cells.front(), is_digit) || !is_ascii_text(plain_cell(cells.front())) ||
          has_text(plain_cell(cells.front()), " ") || (cells.size() > 2 && !trim(cells[2]).empty()))
        fail(row, "no row has a heading such as \"id\", \"name\", \"学号\" or \"姓名\"; add one");
    }
    columns_ = {{Column::id, {0}}, {Column::name, {1}}};
  }

  Strings cells(std::size_t row, Column column) {
    Strings values;
    for (const std::size_t index : columns_[column]) {
      const std::string value = plain_cell(sheet_.rows[row].at(index));
      if (!value.empty()) values.push_back(value);
    }
    return values;
  }

  std::string name_in(std::size_t row) {
    const Strings whole = cells(row, Column::name);
    const std::string first = join(cells(row, Column::first_name), " ");
    const std::string last = join(cells(row, Column::last_name), " ");
    if (!whole.empty() && last.empty()) return whole.front();
    const std::string given = first.empty() && !whole.empty() ? whole.front() : first;
    return last >= "\u3040" ? last + given : std::string(trim(given + " " + last));
  }

  std::optional<Student> student_in(std::size_t row) {
    Student student{.id = "",
                    .name = printable(name_in(row)),
                    .other_ids = cells(row, Column::id),
                    .row = row,
                    .group = join(cells(row, Column::group), " ")};
    const Words platform = words_in(join(cells(row, Column::platform_id), " "));
    if (!platform.empty())
      student.platform_id = platform.back().is_number() ? platform.back().text : key_of(platform);
    // Moodle writes "Participant 5". Its worksheet has times, even under a heading that is not known here.
    if (!is_canvas_ && platform.size() > 1 && platform.back().is_number()) roster_.is_worksheet = true;
    if (roster_.is_worksheet || !columns_[Column::time].empty())
      student.handed_in = join(cells(row, Column::time), " ");
    const bool has_ids = !columns_[Column::id].empty() || !columns_[Column::platform_id].empty();
    student.id = has_ids ? student.platform_id : student.name;
    if (!student.other_ids.empty()) student.id = student.other_ids.front();
    student.id = printable(student.id);
    if (is_no_student(row, student)) return std::nullopt;
    if (student.id.empty()) fail(row, in_quotes(student.name) + " has no id");
    if (has_text(lowercase(student.id), "e+") && is_digit(student.id.front())) {
      fail(row, "the spreadsheet has rounded the id to " + student.id +
                    "; format the column as text, fill it in again, and save");
    }
    if (student.id.size() > 100) fail(row, "the id " + in_quotes(student.id) + " is longer than 100 bytes");
    return student;
  }

  /// An empty row, a repeated header, Canvas's row of points or its test student, or a closing line such as
  /// "合计: 30".
  bool is_no_student(std::size_t row, const Student& student) {
    if (key_of(student.id + student.name).empty()) return true;
    if (sheet_.has_header && sheet_.rows[row].cells == sheet_.headings()) return true;
    if (key_of(student.name) == "pointspossible" || student.name == "Student, Test") return true;
    if (is_canvas_ && contains(words("teststudent 测试学生 学生测试"), key_of(student.name))) return true;
    const std::string first = key_of(sheet_.rows[row].at(0));
    for (const std::string_view total : {"合计", "总计", "总人数"}) {
      if (first.starts_with(total)) return true;
    }
    if (first == "total" || sheet_.rows[row].at(0).starts_with("#")) return true;
    return student.name.empty() && !columns_[Column::name].empty() && sheet_.has_header &&
           (has_text(student.id, " ") || !is_ascii_text(student.id));
  }

  void add(Student student) {
    const auto [known, is_new] = positions_.emplace(lowercase(student.id), roster_.students.size());
    if (!is_new) {
      const Student& other = roster_.students[known->second];
      if (other.name == student.name && other.id != other.name) return;
      fail(student.row, fmt::format("{} is in row {} too; give each student an id of their own",
                                    in_quotes(student.id), sheet_.rows[other.row].number));
    }
    if (roster_.students.size() == kMostStudents)
      fail(student.row, fmt::format("there are more than {} students", kMostStudents));
    roster_.students.push_back(std::move(student));
  }

  [[noreturn]] void fail(std::size_t row, std::string_view what) const {
    throw InputError(fmt::format("{}:{}: {}", roster_.file.string(), sheet_.rows[row].number, what));
  }

  Roster& roster_;
  const Sheet& sheet_;
  bool is_canvas_ = false;
  std::map<Column, std::vector<std::size_t>> columns_;
  std::map<std::string, std::size_t> positions_;
};

}  // namespace

Roster read_roster(const fs::path& file, const EncodingSetting& encoding) {
  Roster roster{file,
                read_sheet(
                    file, [](std::string_view cell) { return recognise(cell).has_value(); }, encoding),
                {}};
  RosterReader(roster).read_rows();
  return roster;
}

}  // namespace judge::classroom
