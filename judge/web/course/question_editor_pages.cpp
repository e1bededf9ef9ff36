// Setting questions. They are saved as any problem is, in problem_editor_pages.cpp.

#include "web/course/question_editor_pages.hpp"

#include "authoring/question_editor.hpp"
#include "problem/native_format.hpp"
#include "report/answer_form.hpp"
#include "web/course/editing.hpp"

namespace judge::web {
namespace {

Response new_questions_page(CourseRequest& context) {
  Json view = question_form_view(context, editable_workspace(context).problem(random_token()));
  view.update({{"is_new", true}, {"form", "/teacher/new-problem"}});
  return context.page("course/question_editor.html", tr("New questions"), view, "problems");
}

Response preview_questions(CourseRequest& context) {
  return context.off_thread(context.app.editing_work, [&context] {
    const std::string id = authoring::field_of(context.fields, "id");
    const bool is_saved = is_plain_name(id) && !context.field("version").empty();
    const fs::path folder = editable_workspace(context).problem(is_saved ? id : random_token());
    const Strings extensions = context.languages().extensions();
    const TemporaryFolder copy;
    const Problem problem = in_form_terms([&] {
      if (is_saved) fs::copy(folder, copy.path(), fs::copy_options::recursive);
      for (const auto& [name, bytes] :
           authoring::QuestionEditor(folder, extensions).changes_for(context.fields))
        write_atomically(copy.path() / name, bytes.value());
      return read_native_problem(copy.path(), extensions);
    });
    report::AnswerForm form{as_asked_of(problem.questions.value().questions, "")};
    for (const Question& each : form.questions) form.keys[each.id] = each.key;
    return preview_response(context.part("answer_form.html", report::answer_form_view(problem, form)));
  });
}

}  // namespace

Json question_form_view(const CourseRequest& context, const fs::path& folder) {
  const authoring::QuestionEditor editor(folder, context.languages().extensions());
  const authoring::Form& form = editor.form();
  std::vector<std::pair<std::string, Message>> extensions = extension_choices(context);
  // A row that the page adds has empty values.
  for (auto& [extension, name] : extensions) extension = extension == ".c" ? "" : extension;
  Json view = fields_view(form);
  view.update(
      {{"statement", true}, {"version", editor.version()}, {"level_choices", level_choices_view(form)}});
  for (const std::string& row : rows_and_a_blank(form, "questions")) {
    Json& question = view["questions"].emplace_back(Json{{"row", row}});
    for (const std::string& field : words("id text_en text_zh right wrong points program input draw"))
      question["own_" + field] = http::value_of(form, fmt::format("{}.{}", row, field));
    question["extensions"] = options_view(extensions, http::value_of(form, row + ".extension"));
    question["kinds"] = options_view({{"", tr("One choice")},
                                      {"several", tr("Several choices")},
                                      {"typed", tr("A typed answer")},
                                      {"typed-exactly", tr("A typed answer, in which letter case counts")},
                                      {"prints", tr("What a program prints")}},
                                     http::value_of(form, row + ".kind"));
  }
  return view;
}

CourseRoutes question_editor_routes() {
  using enum Access;
  return {{"GET", "/teacher/new-questions", teacher, new_questions_page},
          {"POST", "/teacher/previews/questions", teacher, preview_questions}};
}

}  // namespace judge::web
