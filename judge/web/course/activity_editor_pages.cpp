// Making and changing an assignment, and a contest's place in the course.

#include "authoring/activity_editor.hpp"
#include "base/names.hpp"
#include "course/papers.hpp"
#include "report/answer_form.hpp"
#include "report/rules_view.hpp"
#include "report/statement.hpp"
#include "web/course/editing.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

using Choices = std::vector<std::pair<std::string, Message>>;

/// /teacher/activities/ID names an activity, and /teacher/new-assignment none.
authoring::ActivityEditor editor_for(const CourseRequest& context) {
  return {context.app.source.file, editable_folder(context),
          context.path[1] == "activities" ? context.path[2] : ""};
}

/// A check box for each choice, and for each other value that the list has.
Json boxes_view(const authoring::Form& form, const std::string& list, Choices choices) {
  Strings ticked;
  for (const std::string& row : authoring::rows_of(form, list)) {
    const std::string& value = ticked.emplace_back(form.at(row));
    if (std::ranges::count(choices, value, &Choices::value_type::first) == 0)
      choices.emplace_back(value, Message{value});
  }
  Json view = Json::array();
  for (const auto& [value, label] : choices)
    view.push_back({{"row", fmt::format("{}.{}", list, view.size())},
                    {"value", value},
                    {"label", label.en},
                    {"chosen", contains(ticked, value)}});
  return view;
}

/// The rows of names and points, and an empty one. `choices` are for the field `chosen`.
Json point_rows_view(const authoring::Form& form, const std::string& list, const Choices& choices,
                     const std::string& chosen) {
  Json view = Json::array();
  for (const std::string& row : rows_and_a_blank(form, list)) {
    const std::string name = http::value_of(form, row + ".name");
    view.push_back({{"row", row},
                    {"name", name},
                    {"points", http::value_of(form, row + ".points")},
                    {"most_attempts", http::value_of(form, row + ".max_attempts")},
                    {"choices", options_view(choices, http::value_of(form, row + chosen))}});
  }
  return view;
}

/// A field for each section's deadline, if there are several sections or any has one.
Json section_deadlines_view(const authoring::Form& form, const Choices& sections) {
  std::map<std::string, std::string> given;
  for (const std::string& row : authoring::rows_of(form, "deadlines"))
    given[key_of(form.at(row + ".section"))] = form.at(row + ".due");
  Json view = Json::array();
  for (const auto& [section, label] : sections.size() > 1 || !given.empty() ? sections : Choices())
    view.push_back({{"row", fmt::format("deadlines.{}", view.size())},
                    {"section", section},
                    {"due", given[key_of(section)]}});
  return view;
}

Json assignment_fields_view(const CourseRequest& context, const authoring::Form& form) {
  Choices problems{{"", {}}};
  const std::optional<Workspace>& workspace = context.app.source.workspace;
  for (const std::string& id : workspace ? workspace->problem_ids() : Strings()) {
    const Message title = listed_title(workspace->problem(id));
    problems.emplace_back(
        id, title.en == id ? title : Message{title.en + " · " += id, title.in_chinese() + " · " += id});
  }
  Choices owners = problems;
  owners.front().second = tr("Each problem");
  Choices languages;
  for (const jobs::LanguageEntry& each : context.app.source.materials.languages({}))
    languages.emplace_back(each.id, Message{each.name});
  const auto select = [&](const char* field, Choices choices) {
    return options_view(std::move(choices), http::value_of(form, field));
  };
  Json draws = Json::array();
  for (const std::string& row : rows_and_a_blank(form, "draws"))
    draws.push_back({{"row", row},
                     {"count", http::value_of(form, row + ".count")},
                     {"tags", http::value_of(form, row + ".tags")},
                     {"points", http::value_of(form, row + ".points")},
                     {"levels", level_choices_view(form, row + ".level")}});
  Choices subjects{{"", tr("This assignment")}};
  for (const course::Activity& each : context.course().activities) {
    if (!each.contest && each.id != http::value_of(form, "id")) subjects.emplace_back(each.id, each.title);
  }
  return {
      {"is_homework", true},
      {"draws", draws},
      {"subject_choices", select("own_about", subjects)},
      {"feedback_choices",
       select("feedback", {{"", tr("Once it has closed for everyone, or you release the marks")},
                           {"immediate", tr("At once, for practice")}})},
      {"problems", point_rows_view(form, "problems", problems, ".name")},
      {"rubric", point_rows_view(form, "rubric", owners, ".problem")},
      {"languages", boxes_view(form, "languages", languages)},
      {"attempt_choices",
       select("attempt", {{"", tr("The last attempt")}, {"best", tr("The best attempt")}})},
      {"hint_choices", select("hints", {{"", tr("The usual: the input and the line, but in an exam no hint")},
                                        {"none", tr("No hint")},
                                        {"input", tr("A small failing input")},
                                        {"line", tr("A small failing input, and the faulty line")},
                                        {"edit", tr("The input, the line, and the change that mends it")}})},
      {"test_choices",
       select("show_tests",
              {{"", tr("The usual: each test's verdict, but in an exam only each group's score")},
               {"groups", tr("Only each group's score")},
               {"verdicts", tr("Each test's verdict")},
               {"first-failure", tr("Also the first test that fails")},
               {"all", tr("Also every test that fails")}})}};
}

Response activity_editor_page(CourseRequest& context) {
  return context.off_thread(context.services.teacher_work, [&context, address = context.address()] {
    const authoring::ActivityEditor editor = editor_for(context);
    authoring::Form form = editor.form();
    const bool is_new = editor.version().empty();
    if (is_new && !context.field("problem").empty()) form["problems.0.name"] = context.field("problem");
    Choices sections;
    for (const people::Account* student : context.course().students_seen_by(*context.account)) {
      if (!student->sections.empty() && (sections.empty() || sections.back().first != student->section()))
        sections.emplace_back(student->section(), Message{student->section()});
    }
    Json view = fields_view(form);
    view.update({{"statement", true},
                 {"is_new", is_new},
                 {"form", "/" + join(context.path, "/")},
                 {"version", editor.version()},
                 {"sharers", join(editor.sharers(), ", ")},
                 {"section_boxes", boxes_view(form, "sections", sections)},
                 {"own_deadlines", section_deadlines_view(form, sections)},
                 {"has_sections", !sections.empty()},
                 {"own_address", address},
                 {"zone", zone_name(context.arrived, context.course().zone)}});
    if (editor.is_homework()) view.update(assignment_fields_view(context, form));
    return context.page("course/activity_editor.html", is_new ? tr("New assignment") : Message{form["id"]},
                        view, "home");
  });
}

Json student_preview(const CourseRequest& context, const authoring::ActivityEditor::Draft& draft) {
  course::Activity activity = draft.activity();
  activity.title = draft.assignment.title;
  activity.scheme = draft.assignment.scheme();
  Json problems = Json::array();
  for (const marks::Task& task : draft.assignment.tasks) {
    Json& view = problems.emplace_back(Json{
        {"label", problems.size() + 1},
        {"title", report::view_of(task.problem.title)},
        {"mark_max", marks::points_text(draft.assignment.max_score(task))},
        {"limits", to_string(task.problem.limits.time) + " · " + to_string(task.problem.limits.memory)}});
    report::add_rules(view, task.problem, context.app.source.materials.engine.languages);
    if (task.problem.questions)
      view["answer_form"] = report::answer_form_view(
          task.problem,
          {.questions = as_asked_of(task.problem.questions->questions, ""), .points = task.points});
    if (task.problem.has_only_questions()) view["limits"] = "";
    Strings missing;
    if (const Statement* const statement =
            report::statement_for(task.problem, context.chinese() ? "zh" : "en"))
      view["html"] =
          report::without_title(report::statement_html(task.problem, *statement, missing), task.problem);
  }
  double full_marks = draft.assignment.full_marks();
  Json others = Json::array();
  const auto add_part = [&](const Message& what, double points) {
    others.push_back({{"what", report::view_of(what)}, {"mark_max", marks::points_text(points)}});
    full_marks += points;
  };
  for (const marks::DrawRule& rule : draft.assignment.draws)
    add_part(course::describe(rule),
             rule.count * (rule.item.points + points_of(rule.item.rubric.value_or(draft.assignment.rubric))));
  activity.understanding = draft.assignment.understanding;
  activity.feedback = draft.assignment.feedback;
  if (activity.understanding)
    add_part(tr("Questions about your own program"), activity.understanding->points);
  if (draft.assignment.takes_answers() || activity.understanding)
    activity.languages = {{std::string(toolchain::kAnswersId)}};
  Json standing = standing_view(context, activity);
  standing["max_score"] = marks::points_text(full_marks);
  activity.description = draft.assignment.description;
  return {{"standing", standing},
          {"description_html", description_view(context, activity)["description_html"]},
          {"other_parts", others},
          {"problems", problems},
          {"assignment_rules", rules_view(draft.outline, activity, activity.scheme)}};
}

authoring::ActivityEditor::Draft draft_of(const CourseRequest& context,
                                          const authoring::ActivityEditor& editor) {
  return in_form_terms([&] { return editor.draft(context.fields, context.app.source.materials); });
}

Response preview_activity(CourseRequest& context) {
  return context.off_thread(context.services.teacher_work, [&context] {
    const authoring::ActivityEditor editor = editor_for(context);
    refuse_unless(editor.is_homework(), Refusal::Kind::invalid, tr("That cannot be done here."));
    // The preview need not wait for an id.
    if (authoring::field_of(context.fields, "id").empty()) context.fields["id"] = "new-assignment";
    return preview_response(
        context.part("course/assignment_preview.html", student_preview(context, draft_of(context, editor))));
  });
}

Response save_activity(CourseRequest& context) {
  return change_and_propose(context, [&context] {
    const authoring::ActivityEditor editor = editor_for(context);
    const course::Materials& materials = context.app.source.materials;
    const authoring::ActivityEditor::Draft draft = draft_of(context, editor);
    // A problem whose tests cannot be made would keep the whole course from being read.
    ++context.app.readings;
    const tables::Store store(context.services.host.database);
    for (const marks::Task& task : draft.assignment.tasks) materials.snapshot(task.problem, store);
    return editor.save(draft, context.field("version"));
  });
}

Response remove_activity(CourseRequest& context) {
  const course::Activity* const activity = context.course().activity(context.path[2]);
  refuse_unless(activity == nullptr || !activity->contest ||
                    !context.app.contest_of(*activity).has_counted_submission(),
                Refusal::Kind::conflict,
                tr("A contest that has submissions cannot be taken out. Give it the weight 0."));
  return change_and_propose(context,
                            [&context] { return editor_for(context).remove(context.field("version")); });
}

}  // namespace

CourseRoutes activity_editor_routes() {
  using enum Access;
  return {{"GET", "/teacher/new-assignment", teacher, activity_editor_page},
          {"POST", "/teacher/new-assignment", teacher, save_activity},
          {"POST", "/teacher/new-assignment/preview", teacher, preview_activity},
          {"GET", "/teacher/activities/*", teacher, activity_editor_page},
          {"POST", "/teacher/activities/*", teacher, save_activity},
          {"POST", "/teacher/activities/*/preview", teacher, preview_activity},
          {"POST", "/teacher/activities/*/remove", teacher, remove_activity}};
}

}  // namespace judge::web
