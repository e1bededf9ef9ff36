// The term's gradebook: as a page, as sheets, as JSON, and filled into a platform's own.

#include "intake/gradebook.hpp"
#include "sheet/csv.hpp"
#include "sheet/xlsx.hpp"
#include "web/course/hand_in.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

using course::ActivityMarks;
using course::TermMarks;

/// Visits one student's marks at a time, so that the whole class's are never in memory.
void for_each_term(const CourseRequest& context, const tables::Store& store,
                   const std::function<void(const people::Account&, const TermMarks&)>& visit) {
  const course::Marker& marker = context.marker(store);
  for (const people::Account* student : context.chosen_students()) visit(*student, marker.term_of(*student));
}

/// The chosen students' cells, with a column for each activity that has opened for any of them.
struct TermTable {
  struct Entry {
    marks::Cell cell{};
    bool is_excused = false;
    bool is_late = false;
    /// Whether a part was excused, so that the rest stands for the whole.
    bool is_scaled = false;
  };
  struct Row {
    const people::Account* student = nullptr;
    /// One for each of the course's activities.
    std::vector<Entry> entries{};
    marks::Cell total{};
    int late_days = 0;
  };

  TermTable(const CourseRequest& context, const tables::Store& store) {
    for_each_term(context, store, [&](const people::Account& student, const TermMarks& term) {
      Row& row = rows.emplace_back(Row{&student, {}, term.cell(), term.late_days_used});
      for (const ActivityMarks& each : term.activities) {
        if (each.has_opened && !columns.contains(row.entries.size()))
          columns[row.entries.size()] = each.activity->full_marks();
        marks::Cell cell = each.cell();
        const bool is_scaled = each.excuses_own_work && cell.score && each.max_score > 0;
        if (is_scaled)
          cell.score =
              marks::to_two_decimals(each.marks.total() * each.activity->full_marks() / each.max_score);
        row.entries.push_back({cell, each.has_opened && each.is_excused(),
                               std::ranges::any_of(each.marks.marks, &marks::Mark::is_late), is_scaled});
      }
    });
  }

  /// Each one's maximum, by the position of its activity.
  std::map<std::size_t, double> columns;
  std::vector<Row> rows;
};

Response gradebook_page(CourseRequest& context, const tables::Store& store) {
  const std::vector<course::Activity>& activities = context.course().activities;
  const TermTable table(context, store);
  Json columns = Json::array();
  for (const auto& [position, max_score] : table.columns)
    columns.push_back({{"id", activities[position].id},
                       {"link", page_of(activities[position])},
                       {"max_score", marks::points_text(max_score)}});
  std::string rows;
  for (const TermTable::Row& row : table.rows) {
    Json view = student_view(*row.student);
    view.update({{"root", context.services.root},
                 {"term", page_of(*row.student)},
                 {"total", row.total.text()},
                 {"total_pending", row.total.is_pending},
                 {"late_days", row.late_days}});
    for (const auto& [position, max_score] : table.columns) {
      const TermTable::Entry& entry = row.entries[position];
      view["cells"].push_back({{"page", page_of(activities[position], *row.student)},
                               {"score", entry.cell.text()},
                               {"pending", entry.cell.is_pending},
                               {"excused", entry.is_excused},
                               {"is_late", entry.is_late}});
    }
    rows += context.services.templates.render("course/gradebook_row.html", view);
  }
  Response response = context.page("course/gradebook.html", tr("Gradebook"),
                                   {{"columns", columns}, {"sections", sections_view(context)}}, "gradebook");
  // The table is too large to be copied about by a template.
  response.body = http::body_of(replace_all(*response.body, "<!--rows-->", rows));
  return response;
}

/// A mark that is pending is left empty, so that it cannot be passed on by mistake.
std::vector<Strings> sheet_of(const CourseRequest& context, const TermTable& table) {
  const std::vector<course::Activity>& activities = context.course().activities;
  const auto text = [&](const Message& message) { return message.in(context.chinese()); };
  std::vector<Strings> sheet{{text(tr("id")), text(tr("name")), text(tr("section"))}};
  for (const auto& [position, max_score] : table.columns) sheet[0].push_back(activities[position].id);
  append(sheet[0], {text(tr("total")), text(tr("late days used")), text(tr("remarks"))});
  for (const TermTable::Row& row : table.rows) {
    Strings& cells =
        sheet.emplace_back(Strings{row.student->username, row.student->name, row.student->section()});
    Strings remarks;
    for (const auto& [position, max_score] : table.columns) {
      const TermTable::Entry& entry = row.entries[position];
      cells.push_back(entry.cell.text());
      const auto remark = [&, &id = activities[position].id](const Message& what) {
        remarks.push_back(text(tr("{}: {}", id, what)));
      };
      if (entry.cell.is_pending) remark(tr("pending"));
      if (entry.is_excused) remark(tr("excused"));
      if (entry.is_late) remark(tr("late"));
      if (entry.is_scaled) remark(tr("scaled, since a part is excused"));
    }
    append(cells, {row.total.text(), std::to_string(row.late_days), join(remarks, text(tr("; ")))});
  }
  // They come last, so that the first row is the headings and the next are the students.
  Strings maxima{"", text(tr("out of")), ""};
  Strings weights{"", text(tr("weight")), ""};
  for (const auto& [position, max_score] : table.columns) {
    maxima.push_back(marks::points_text(max_score));
    weights.push_back(fmt::format("{}", activities[position].weight));
  }
  append(maxima, {"100", std::to_string(context.course().late_days), ""});
  weights.resize(maxima.size());
  append(sheet, {maxima, weights});
  return sheet;
}

Response gradebook_csv(CourseRequest& context, const tables::Store& store) {
  std::string text(kByteOrderMark);
  for (const Strings& cells : sheet_of(context, TermTable(context, store))) text += csv_line(cells);
  return download(context.course().id + ".csv", std::move(text), "text/csv; charset=utf-8");
}

Response gradebook_xlsx(CourseRequest& context, const tables::Store& store) {
  const std::vector<Strings> sheet = sheet_of(context, TermTable(context, store));
  const TemporaryFolder folder;
  write_xlsx(folder.path() / "sheet.xlsx", sheet,
             [&](std::size_t column) { return column >= 3 && column + 1 < sheet[0].size(); });
  return download(context.course().id + ".xlsx", read_or_empty(folder.path() / "sheet.xlsx"),
                  "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet");
}

Response gradebook_json(CourseRequest& context, const tables::Store& store) {
  Strings students;
  for_each_term(context, store, [&](const people::Account& student, const TermMarks& term) {
    Json activities = Json::object();
    for (const ActivityMarks& each : term.activities) {
      if (!each.has_opened) continue;
      activities[each.activity->id] = {
          {"score", each.counts() ? report::number(marks::to_two_decimals(each.marks.total())) : Json()},
          {"max_score", report::number(each.max_score)},
          {"pending", each.cell().is_pending},
          {"excused", each.is_excused()},
          {"late_days", each.late_days}};
    }
    students.push_back(to_text({{"id", student.username},
                                {"name", student.name},
                                {"section", student.section()},
                                {"total", term.total ? report::number(*term.total) : Json()},
                                {"pending", term.is_pending},
                                {"late_days_left", context.course().late_days - term.late_days_used},
                                {"activities", activities}}));
  });
  return json_response(
      fmt::format(R"({{"format":{},"students":[{}]}})", report::kJsonFormat, join(students, ",")));
}

/// In one activity, or in the term if it is null. Those who have no mark have none.
intake::Gradebook::Totals totals_in(const CourseRequest& context, const tables::Store& store,
                                    const course::Activity* activity) {
  intake::Gradebook::Totals totals;
  for_each_term(context, store, [&](const people::Account&, const TermMarks& term) {
    std::optional<intake::Gradebook::Total>& total = totals.emplace_back();
    if (activity == nullptr) {
      if (term.cell().score) total = intake::Gradebook::Total{*term.total / 100};
    } else if (const ActivityMarks& marked = term.of(*activity); marked.cell().score) {
      total = intake::total_of(marked.marks, marked.max_score);
    }
  });
  return totals;
}

Response filled_gradebook(const CourseRequest& context, const tables::Store& store, const fs::path& file) {
  const course::Course& course = context.course();
  const course::Activity* const activity = course.activity(context.field("activity"));
  if (activity == nullptr && !context.field("activity").empty()) refuse_as_missing();
  intake::Gradebook::Choice choice{std::string(trim(context.field("column"))), std::nullopt,
                                   "the field Column", "the field Out of"};
  if (!context.field("out_of").empty()) {
    choice.out_of = parse_number<double>(context.field("out_of")).value_or(0);
    refuse_unless(choice.out_of > 0 && choice.out_of <= 1e6, Refusal::Kind::invalid,
                  tr("Give a number of points from {} to {}.", "0.01", "1000000"));
  }
  intake::Gradebook gradebook(people::read_roster(file, {course.encoding, "the course file's key encoding"}),
                              choice, activity ? activity->title : course.name);
  std::vector<people::Student> students;
  for (const people::Account* student : context.chosen_students())
    students.push_back({student->username, student->name});
  const Strings missing = gradebook.link(students);
  const intake::Gradebook::Totals totals = totals_in(context, store, activity);
  std::string notice =
      tr("The marks are in the column {}, out of {}. Students whose cell is left as it was: {}.",
         quotation(gradebook.heading()), marks::points_text(gradebook.out_of()),
         std::count(totals.begin(), totals.end(), std::nullopt))
          .in(context.chinese());
  if (!missing.empty())
    notice +=
        "\n" + tr("these students were not found in the gradebook: {}", printable(join(missing, ", "), 300))
                   .in(context.chinese());
  for (const Message& warning : gradebook.warnings(totals)) notice += "\n" + warning.in(context.chinese());
  return gradebook.sheet().workbook
             ? download_by_script("upload.xlsx", gradebook.filled_workbook(totals), notice)
             : download_by_script("upload.csv", gradebook.filled(totals), notice);
}

Response fill_gradebook(CourseRequest& context, const tables::Store& store) {
  Response response;
  with_sole_upload(context, [&](const fs::path& file) { response = filled_gradebook(context, store, file); });
  return response;
}

}  // namespace

CourseRoutes gradebook_routes() {
  using enum Access;
  return {{"GET", "/gradebook", staff, for_class<gradebook_page>},
          {"GET", "/gradebook.csv", staff, for_class<gradebook_csv>},
          {"GET", "/gradebook.xlsx", staff, for_class<gradebook_xlsx>},
          {"POST", "/gradebook/fill", teacher, for_class<fill_gradebook>},
          {"GET", "/api/course/gradebook", member, for_class<gradebook_json>}};
}

}  // namespace judge::web
