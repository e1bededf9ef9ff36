// Setting a problem.

#include "authoring/input_examples.hpp"
#include "authoring/problem_editor.hpp"
#include "authoring/question_editor.hpp"
#include "report/statement.hpp"
#include "report/view.hpp"
#include "web/course/editing.hpp"
#include "web/course/question_editor_pages.hpp"

namespace judge::web {
namespace {

using authoring::field_of;

/// Those that the problem has, and an empty one to type in.
Json typed_tests_view(const authoring::Form& form, const std::string& list) {
  Json view = Json::array();
  for (const std::string& row : rows_and_a_blank(form, list))
    view.push_back({{"row", row},
                    {"input", http::value_of(form, row + ".in")},
                    {"answer", http::value_of(form, row + ".ans")}});
  return view;
}

Json problem_form_view(const CourseRequest& context, const authoring::ProblemEditor& editor) {
  const authoring::Form& form = editor.form();
  const std::string extension = field_of(form, "reference_extension");
  const std::string fault = editor.fault();
  Json view = fields_view(form);
  view.update(
      {{"statement", true},
       {"version", editor.version()},
       {"level_choices", level_choices_view(form)},
       {"fault", fault.empty() ? Json() : report::view_of(form_error(fault))},
       {"other_files", printable(join(editor.other_files(), ", "), 400)},
       {"samples", typed_tests_view(form, "samples")},
       {"cases", typed_tests_view(form, "cases")},
       {"extensions", options_view(extension_choices(context), extension.empty() ? ".cpp" : extension)},
       {"comparisons", options_view({{"", tr("The same words, however they are spaced")},
                                     {"values", tr("The same values; prompts and labels are passed over")},
                                     {"reals", tr("The same words, and numbers nearly equal")},
                                     {"lines", tr("The same lines")},
                                     {"exact", tr("Exactly the same text")}},
                                    field_of(form, "compare"))}});
  return view;
}

Response new_problem_page(CourseRequest& context) {
  const authoring::ProblemEditor editor(editable_workspace(context).problem(random_token()),
                                        context.languages().extensions());
  Json view = problem_form_view(context, editor);
  view.update({{"is_new", true}, {"form", "/teacher/new-problem"}});
  return context.page("course/problem_editor.html", tr("New problem"), view, "problems");
}

Response problem_editor_page(CourseRequest& context) {
  return context.off_thread(context.app.editing_work, [&context, uses = uses_of_problems(context)]() mutable {
    const fs::path folder = problem_folder(context);
    const std::string& id = context.path[2];
    if (!is_native_problem(context, folder)) return context.go_to(editor_page(id) + "/check");
    const bool has_questions = fs::exists(folder / kQuestionsFile);
    Json view =
        has_questions
            ? question_form_view(context, folder)
            : problem_form_view(context, authoring::ProblemEditor(folder, context.languages().extensions()));
    const bool awaits_practice = view["practice"] == "on" && context.course().practice.problem(id) == nullptr;
    view.update(
        {{"id", id},
         {"form", editor_page(id)},
         {"uses", join(uses[id], ", ")},
         {"is_unpublished",
          awaits_practice ||
              contains(unpublished_problems(context.app, tables::Store(context.services.host.database)), id)},
         {"was_saved", !context.field("saved").empty()}});
    return context.page(has_questions ? "course/question_editor.html" : "course/problem_editor.html",
                        listed_title(folder), view, "problems");
  });
}

/// On the teacher's thread, so that no snapshot is taken of half of each version.
Response save_problem_in(CourseRequest& context, const fs::path& folder, const std::string& version) {
  const bool is_in_use = uses_of_problems(context).contains(folder.filename());
  return context.off_thread(context.services.teacher_work, [&context, folder, version, is_in_use] {
    refuse_unless(!version.empty() || !fs::exists(folder), Refusal::Kind::conflict,
                  tr("{} exists already. Choose another id.", folder.filename().string()));
    if (!version.empty() && !is_native_problem(context, folder)) refuse_as_missing();
    const Strings extensions = context.languages().extensions();
    if (version.empty() ? !authoring::rows_of(context.fields, "questions").empty()
                        : fs::exists(folder / kQuestionsFile)) {
      in_form_terms([&] { authoring::QuestionEditor(folder, extensions).save(context.fields, version); });
    } else {
      const authoring::ProblemEditor editor(folder, extensions);
      in_form_terms([&] { editor.save(context.fields, version, is_in_use); });
    }
    if (context.field("then") == "check") return start_check(context, folder, false);
    return context.go_to(editor_page(folder.filename()) + "?saved=1");
  });
}

Response create_problem(CourseRequest& context) {
  const std::string id = field_of(context.fields, "id");
  refuse_unless(is_plain_name(id), Refusal::Kind::invalid,
                tr("For the id, use letters, digits, Chinese characters, - and _."));
  const Workspace& workspace = editable_workspace(context);
  refuse_unless(!fs::exists(workspace.known_solutions(id)), Refusal::Kind::conflict,
                tr("{} exists already. Choose another id.", id));
  return save_problem_in(context, workspace.problem(id), "");
}

Response save_problem(CourseRequest& context) {
  return save_problem_in(context, problem_folder(context), context.field("version"));
}

Response preview_statement(CourseRequest& context) {
  return context.off_thread(context.app.editing_work, [&context] {
    const std::string id = field_of(context.fields, "id");
    const Problem problem{id, editable_workspace(context).problem(is_plain_name(id) ? id : random_token())};
    const std::string text = authoring::file_text(context.fields, "statement_en") +
                             authoring::file_text(context.fields, "statement_zh");
    Strings missing;
    return preview_response(report::statement_html(
        problem, {.language = "", .file = problem.folder / "statement.md"}, text, missing));
  });
}

Response preview_inputs(CourseRequest& context) {
  return context.off_thread(context.app.editing_work, [&context] {
    Strings typed;
    for (const char* list : {"samples", "cases"}) {
      for (const std::string& row : authoring::rows_of(context.fields, list))
        typed.push_back(authoring::file_text(context.fields, row + ".in"));
    }
    std::erase(typed, "");
    const authoring::InputExamples found =
        authoring::input_examples(authoring::file_text(context.fields, "description"), typed);
    Json view{{"offer", found.offer},
              {"faults", report::views_of(found.faults)},
              {"questions", report::views_of(found.questions)},
              {"is_too_large", found.is_too_large},
              {"has_examples", !found.examples.empty()}};
    for (const std::string& example : found.examples) view["examples"].push_back({{"example", example}});
    return preview_response(context.part("course/input_examples.html", view));
  });
}

}  // namespace

CourseRoutes problem_editor_routes() {
  using enum Access;
  return {{"GET", "/teacher/new-problem", teacher, new_problem_page},
          {"POST", "/teacher/new-problem", teacher, create_problem},
          {"GET", "/teacher/problems/*", teacher, problem_editor_page},
          {"POST", "/teacher/problems/*", teacher, save_problem},
          {"POST", "/teacher/previews/statement", teacher, preview_statement},
          {"POST", "/teacher/previews/inputs", teacher, preview_inputs}};
}

}  // namespace judge::web
