#include "intake/rubric_sheet.hpp"

#include "base/names.hpp"
#include "base/unicode.hpp"
#include "base/written_files.hpp"
#include "marks/rubric.hpp"
#include "sheet/csv.hpp"
#include "sheet/sheet.hpp"
#include "sheet/xlsx.hpp"

namespace judge::intake {
namespace {

constexpr const char* kRubricText = "rubric.csv";
constexpr const char* kRubricWorkbook = "rubric.xlsx";
/// It starts with a letter, or a spreadsheet would take some fingerprints for numbers.
constexpr std::string_view kFingerprintStart = "p";
constexpr std::size_t kFingerprintLength = 10;

enum RubricColumn : std::uint8_t { kIdColumn, kNameColumn, kProblemColumn, kProgramColumn, kFirstCriterion };

std::vector<CriterionColumn> criteria_of(const marks::Assignment& assignment) {
  std::vector<CriterionColumn> columns;
  if (std::ranges::any_of(assignment.tasks, [](const Task& task) { return !task.rubric; })) {
    for (const marks::Criterion& each : assignment.rubric) columns.push_back({each});
  }
  for (const Task& task : assignment.tasks) {
    if (!task.rubric) continue;
    for (const marks::Criterion& each : *task.rubric) columns.push_back({each, &task});
  }
  return columns;
}

std::vector<Message> rubric_headings(const std::vector<CriterionColumn>& criteria) {
  std::vector<Message> headings{tr("id"), tr("name"), tr("problem"), tr("program")};
  for (const CriterionColumn& each : criteria)
    headings.push_back({fmt::format("{} /{}", each.name(), marks::points_text(each.criterion.points))});
  headings.push_back(tr("note"));
  return headings;
}

/// The position among rubric_headings. A criterion is known whatever maximum its heading gives.
std::optional<std::size_t> rubric_column(const std::vector<Message>& headings, std::string_view cell) {
  const auto key = [](std::string_view text) {
    const std::size_t maximum = text.rfind(" /");
    return key_of(text.substr(0, maximum)) + (maximum == std::string_view::npos ? "" : "/");
  };
  const auto found = std::ranges::find_if(headings, [&](const Message& heading) {
    return key(heading.en) == key(cell) || key(heading.in_chinese()) == key(cell);
  });
  return found == headings.end() ? std::nullopt
                                 : std::optional(static_cast<std::size_t>(found - headings.begin()));
}

/// Where the sheet has each of the headings; nothing for one that it lacks.
std::vector<std::optional<std::size_t>> rubric_columns(const Sheet& sheet,
                                                       const std::vector<Message>& headings,
                                                       const fs::path& file) {
  std::vector<std::optional<std::size_t>> columns(headings.size());
  for (std::size_t at = 0; sheet.has_header && at < sheet.headings().size(); ++at) {
    const std::optional<std::size_t> column = rubric_column(headings, sheet.headings()[at]);
    if (!column) continue;
    if (columns[*column])
      throw InputError(
          fmt::format("{} has two columns headed {}", file.string(), in_quotes(sheet.headings()[at])));
    columns[*column] = at;
  }
  for (const RubricColumn needed : {kIdColumn, kProblemColumn, kProgramColumn}) {
    if (!columns[needed])
      throw InputError(fmt::format("{} has no column headed {}", file.string(), headings[needed].en));
  }
  return columns;
}

/// The criterion with the maximum that its heading gives, which is the one that its column was filled in for.
marks::Criterion as_headed(marks::Criterion criterion, const std::string& heading) {
  const std::size_t at = heading.rfind(" /");
  const std::string typed = at == std::string::npos ? "" : plain_width(trim(heading.substr(at + 2)));
  if (typed != marks::points_text(criterion.points))
    criterion.points = parse_number<double>(typed).value_or(criterion.points);
  return criterion;
}

double rubric_points_in(const std::string& cell, const marks::Criterion& criterion,
                        const std::string& place) {
  // Some spreadsheets write a decimal comma.
  const double points = parse_number<double>(replace_all(plain_width(cell), ",", ".")).value_or(-1);
  if (points >= 0 && points <= criterion.points) return points;
  throw InputError(fmt::format("{}: {} takes a number from 0 to {}, not {}", place, criterion.name,
                               marks::points_text(criterion.points), in_quotes(cell)));
}

/// Whether more of its cells are filled than those that judge writes.
bool has_entry(const Table::Row& row, bool has_name) {
  const auto filled = std::ranges::count_if(row.cells, [](const std::string& text) { return !text.empty(); });
  return std::cmp_greater(filled, has_name ? kFirstCriterion : kFirstCriterion - 1);
}

}  // namespace

RubricSheet::RubricSheet(fs::path folder, const marks::Assignment& assignment, const Mapping& mapping,
                         const std::string& encoding)
    : folder_(std::move(folder)),
      assignment_(assignment),
      mapping_(mapping),
      criteria_(criteria_of(assignment)) {
  for (const marks::Adjustment& each : mapping.adjustments)
    given_[{each.student, each.problem, each.criterion, ""}] = each;
  for (const char* name : {kRubricText, kRubricWorkbook}) {
    if (!criteria_.empty() && fs::exists(folder_ / name)) read(folder_ / name, encoding);
  }
}

std::vector<marks::Criterion> RubricSheet::read_headings(
    const Sheet& sheet, const std::vector<std::optional<std::size_t>>& columns) {
  std::vector<marks::Criterion> headed;
  for (const CriterionColumn& each : criteria_) {
    const std::optional<std::size_t> column = columns[kFirstCriterion + headed.size()];
    headed.push_back(column ? as_headed(each.criterion, sheet.headings()[*column]) : each.criterion);
    if (headed.back().points != each.criterion.points) rescaled_.insert(each.name());
  }
  return headed;
}

void RubricSheet::read(const fs::path& file, const std::string& encoding) {
  const std::vector<Message> headings = rubric_headings(criteria_);
  const Sheet sheet =
      read_sheet(file, [&](std::string_view cell) { return rubric_column(headings, cell).has_value(); },
                 {encoding, "--encoding"});
  const std::vector<std::optional<std::size_t>> columns = rubric_columns(sheet, headings, file);
  lacks_a_criterion_ = std::count(columns.begin() + kFirstCriterion, columns.end() - 1, std::nullopt) > 0;
  const std::vector<marks::Criterion> headed = read_headings(sheet, columns);
  NameIndex students;
  for (std::size_t student = 0; student < mapping_.students.size(); ++student)
    students.add(mapping_.students[student].id, student);
  for (const Table::Row& row : std::span(sheet.rows).subspan(sheet.header + 1)) {
    const auto cell = [&](std::size_t column) {
      return columns[column] ? plain_cell(row.at(*columns[column])) : std::string();
    };
    const std::string place = fmt::format("{}, row {}", file.string(), row.number);
    std::set<std::size_t> owners = students.called(cell(kIdColumn));
    if (owners.size() > 1)
      std::erase_if(owners, [&](std::size_t each) { return mapping_.students[each].id != cell(kIdColumn); });
    const auto task = std::ranges::find(assignment_.tasks, lowercase(cell(kProblemColumn)),
                                        [](const Task& each) { return lowercase(each.problem.id); });
    const std::string program = lowercase(cell(kProgramColumn));
    const bool is_known = owners.size() == 1 && task != assignment_.tasks.end() &&
                          program.size() == kFingerprintStart.size() + kFingerprintLength;
    marks::Adjustment mark{.replaces = true, .note = printable(cell(headings.size() - 1))};
    has_entries_ = has_entries_ || has_entry(row, !cell(kNameColumn).empty());
    if (is_known) {
      std::tie(mark.student, mark.problem, mark.program) = std::tuple(
          mapping_.students[*owners.begin()].id, task->problem.id, program.substr(kFingerprintStart.size()));
      listed_.insert({mark.student, mark.problem, *mark.program});
    }
    for (std::size_t index = 0; index < criteria_.size(); ++index) {
      if (cell(kFirstCriterion + index).empty()) continue;
      if (!is_known)
        throw InputError(place +
                         " has marks, but its id, problem or program is not one of this assignment's; mend "
                         "the row or delete it");
      if (!criteria_[index].is_for(*task))
        throw InputError(fmt::format("{}: {} is not in the rubric of {}; leave that cell empty", place,
                                     criteria_[index].name(), task->problem.id));
      mark.criterion = criteria_[index].criterion.name;
      mark.points = rubric_points_in(cell(kFirstCriterion + index), headed[index], place);
      mark.out_of = headed[index].points;
      add(rescaled(mark, criteria_[index].criterion), place);
      mark.note.clear();
    }
  }
}

void RubricSheet::add(const marks::Adjustment& mark, const std::string& place) {
  for (const std::string& program : {mark.program.value_or(""), std::string()}) {
    const auto earlier = given_.find({mark.student, mark.problem, mark.criterion, program});
    if (earlier == given_.end()) continue;
    if (earlier->second.points == mark.points) return;
    throw InputError(fmt::format(
        "{}: {} is {} here, but {} in {}", place, mark.criterion, mark.points, earlier->second.points,
        program.empty() ? "the assignment file" : "an earlier row, or in rubric.csv"));
  }
  given_[{mark.student, mark.problem, mark.criterion, mark.program.value_or("")}] = marks_.emplace_back(mark);
}

Strings RubricSheet::row_for(std::size_t student, const Task& task, const std::string& program) const {
  const std::string& problem = task.problem.id;
  const Student& who = mapping_.students[student];
  Strings cells{who.id, who.name, problem, std::string(kFingerprintStart) + program};
  std::string note;
  for (const CriterionColumn& each : criteria_) {
    const auto given =
        each.is_for(task) ? given_.find({who.id, problem, each.criterion.name, program}) : given_.end();
    cells.push_back(given == given_.end() ? "" : fmt::format("{}", given->second.points));
    if (given != given_.end()) note += given->second.note;
  }
  cells.push_back(note);
  return cells;
}

void RubricSheet::write(const std::vector<Strings>& table, const fs::path& name) const {
  const TemporaryFolder staging(folder_);
  if (name == kRubricWorkbook) {
    write_xlsx(staging.path() / name, table,
               [&](std::size_t column) { return column >= kFirstCriterion && column + 1 < table[0].size(); });
  } else {
    std::string text(kByteOrderMark);
    for (const Strings& cells : table) text += csv_line(cells);
    write_atomically(staging.path() / name, text);
  }
  for (const char* old : {kRubricText, kRubricWorkbook}) {
    if (has_entries_ && fs::exists(folder_ / old)) keep_as_edited(folder_ / old, folder_);
  }
  fs::rename(staging.path() / name, folder_ / name);
}

void RubricSheet::add_other_rows(const marks::MarkSheet& sheet, std::vector<Strings>& table) const {
  std::set<std::array<std::string, 3>> marked;
  for (const marks::Adjustment& each : marks_)
    marked.insert({each.student, each.problem, each.program.value_or("")});
  for (const DownloadedHandIn& hand_in : mapping_.hand_ins) {
    const std::string& id = mapping_.students[hand_in.student].id;
    const std::string& problem = assignment_.tasks[hand_in.task].problem.id;
    const std::string program = hand_in.submission.sha256().substr(0, kFingerprintLength);
    if (marked.erase({id, problem, program}) > 0 && !sheet.mark(id, problem).program.starts_with(program))
      table.push_back(row_for(hand_in.student, assignment_.tasks[hand_in.task], program));
  }
}

std::optional<Message> RubricSheet::update(const marks::MarkSheet& sheet, bool chinese) const {
  if (criteria_.empty()) return std::nullopt;
  std::vector<Strings> table(1);
  for (const Message& heading : rubric_headings(criteria_)) table[0].push_back(heading.in(chinese));
  bool is_complete = !lacks_a_criterion_ && rescaled_.empty();
  int unmarked = 0;
  for (std::size_t student = 0; student < mapping_.students.size(); ++student) {
    const std::string& id = mapping_.students[student].id;
    for (const Task& task : assignment_.tasks) {
      const marks::Mark& mark = sheet.mark(id, task.problem.id);
      if (!mark.attempt || assignment_.rubric_of(task).empty()) continue;
      const std::string program = mark.program.substr(0, kFingerprintLength);
      table.push_back(row_for(student, task, program));
      is_complete = is_complete && listed_.contains({id, task.problem.id, program});
      const auto is_missing = [&](const marks::Criterion& each) {
        return sheet.rows()[student].given_for(task.problem.id, each.name) == nullptr;
      };
      if (!mark.is_set_by_hand && std::ranges::any_of(assignment_.rubric_of(task), is_missing)) ++unmarked;
    }
  }
  const fs::path name = fs::exists(folder_ / kRubricWorkbook) ? kRubricWorkbook : kRubricText;
  add_other_rows(sheet, table);
  if (!is_complete) write(table, name);
  std::optional<Message> advice;
  if (unmarked > 0)
    advice =
        tr("programs that wait for their rubric: {}; fill in {} among the results, and run the same command "
           "again",
           unmarked, name.string());
  if (rescaled_.empty() || !has_entries_) return advice;
  const Message scaled = tr("the points in {} were scaled to the new maximum of {}", name.string(),
                            join(Strings(rescaled_.begin(), rescaled_.end()), ", "));
  return advice ? tr("{}; {}", scaled, *advice) : scaled;
}

}  // namespace judge::intake
