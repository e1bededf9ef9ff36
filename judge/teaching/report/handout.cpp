#include "report/handout.hpp"

#include <fmt/format.h>

#include "markup/html.hpp"
#include "markup/templates.hpp"
#include "markup/tex_checker.hpp"
#include "report/answer_form.hpp"
#include "report/rules_view.hpp"
#include "report/sample_view.hpp"
#include "report/statement.hpp"
#include "report/view.hpp"
#include "rules/allowed_languages.hpp"

namespace judge::report {
namespace {

constexpr Bytes kLargestAttachment = mebibytes(256);

Json statement_view(const Problem& problem, const char* language, Handout& handout, Strings& missing) {
  const Statement* const statement = statement_for(problem, language);
  if (statement == nullptr) return nullptr;
  if (statement->form != Statement::Form::pdf)
    return {{"html", without_title(statement_html(problem, *statement, missing, link_to(problem.id) + "/"),
                                   problem)}};
  const std::string name = problem.id + "/" + statement->file.filename().string();
  handout.files[name] = read_file(statement->file, kLargestAttachment);
  return {{"pdf", link_to(name)}};
}

Json task_view(const marks::Task& task, double max_score, Handout& handout) {
  const Problem& problem = task.problem;
  std::map<std::string, fs::path> attachments = handed_out(problem);
  for (const fs::path& starter : task.starters) attachments[starter.filename()] = starter;
  Json files = Json::array();
  for (const auto& [name, file] : attachments) {
    handout.files[problem.id + "/" + name] = read_file(file, kLargestAttachment);
    files.push_back({{"name", name}, {"link", link_to(problem.id + "/" + name)}});
  }
  Strings missing;
  Json view{{"id", problem.id},
            {"title", view_of(problem.title)},
            {"points", marks::points_text(max_score)},
            {"time", to_string(problem.limits.time)},
            {"memory", to_string(problem.limits.memory)},
            {"has_streams", !problem.has_unit_tests() && !problem.has_calls()},
            {"input_file", problem.input_file},
            {"output_file", problem.output_file},
            {"english", statement_view(problem, "en", handout, missing)},
            {"in_chinese", statement_view(problem, "zh", handout, missing)},
            {"has_attachments", !files.empty()},
            {"attachments", files},
            {"samples", Json::array()}};
  if (problem.statements.empty() && !problem.has_only_questions())
    handout.warnings.push_back(problem.id + " has no statement");
  for (const std::string& address : missing)
    handout.warnings.push_back(
        fmt::format("{}: {} is left out, since it is not a picture in the problem's folder", problem.id,
                    in_quotes(address)));
  return view;
}

void warn_of_broken_tex(const Json& task, const Installation& installation, Handout& handout) {
  std::string html;
  for (const char* language : {"english", "in_chinese"}) {
    if (task[language].contains("html")) html += task[language]["html"].get<std::string>();
  }
  for (const std::string& error : markup::tex_errors(html, installation.katex() / "katex.min.js")) {
    const std::string warning = task["id"].get<std::string>() + ": " + error;
    if (!contains(handout.warnings, warning)) handout.warnings.push_back(warning);
  }
}

/// Of C++ if the problem takes that, and otherwise of the first language that it does take.
std::string usual_extension(const marks::Assignment& assignment, const Problem& problem,
                            const toolchain::Languages& known) {
  const auto has_file_in = [](const auto& files, const toolchain::Language& language) {
    return files.empty() ||
           std::ranges::any_of(files, [&](const auto& file) { return language.owns(file.first); });
  };
  Strings extensions;
  for (const toolchain::Language& language : assignment.languages) {
    if (rules::allows(problem, language, known) && has_file_in(problem.unit_tests, language) &&
        has_file_in(problem.grader_files, language))
      extensions.push_back(language.extensions.front());
  }
  return extensions.empty() || contains(extensions, ".cpp") ? ".cpp" : extensions.front();
}

Json deadline_view(const marks::Assignment& assignment) {
  if (!assignment.deadline) return nullptr;
  const marks::Deadline& deadline = *assignment.deadline;
  const marks::Penalty& penalty = deadline.penalty;
  return {{"due", to_minute_string(deadline.due.moment, deadline.due.zone) + " " +
                      zone_name(deadline.due.moment, deadline.due.zone)},
          {"period", view_of(describe_period(penalty))},
          {"penalty", penalty.share > 0 ? marks::points_text(penalty.share * 100) : ""}};
}

void add_questions(Json& view, const Problem& problem, double points, bool chinese, Handout& handout) {
  const std::vector<Question> questions = as_asked_of(problem.questions.value().questions, "");
  const std::string file = problem.id + ".yaml";
  handout.files[file] = blank_answers(questions, chinese);
  view.update({{"extension", ".yaml"},
               {"answers_link", link_to(file)},
               {"form_id", problem.id + "."},
               {"answer_form", answer_form_view(problem, {.questions = questions, .points = points})}});
  if (problem.has_only_questions()) view.update({{"time", ""}, {"memory", ""}, {"has_streams", false}});
}

}  // namespace

Handout make_handout(
    const marks::Assignment& assignment, const Installation& installation, const toolchain::Languages& known,
    bool chinese,
    const std::function<std::pair<std::string, std::string>(std::size_t, std::size_t)>& sample) {
  Handout handout;
  Json tasks = Json::array();
  for (std::size_t index = 0; index < assignment.tasks.size(); ++index) {
    const Problem& problem = assignment.tasks[index].problem;
    Json view = task_view(assignment.tasks[index], assignment.max_score(assignment.tasks[index]), handout);
    add_rules(view, problem, known);
    view["extension"] = problem.project ? "/" : usual_extension(assignment, problem, known);
    if (problem.questions) add_questions(view, problem, assignment.tasks[index].points, chinese, handout);
    // An interactive problem's input is what its interactor keeps from the program.
    for (std::size_t test = 0; test < problem.tests.size() && problem.has_plain_tests(); ++test) {
      if (!problem.is_sample(test)) continue;
      const auto [input, answer] = sample(index, test);
      const Sample parts = sample_of(problem, view["samples"].size() + 1, input, answer);
      for (const std::vector<SamplePart>* side : {&parts.given, &parts.expected}) {
        for (const SamplePart& part : *side) handout.files[problem.id + "/" + part.file] = part.bytes;
      }
      view["samples"].push_back(view_of(parts, ""));
    }
    warn_of_broken_tex(view, installation, handout);
    view["number"] = index + 1;
    tasks.push_back(std::move(view));
  }
  const std::string description = note_html(assignment.description.in(chinese));
  const bool has_maths = has_text(serialise({tasks, description}), R"(<span class=\"tex)");
  const std::string katex = has_maths ? katex_html(installation.katex()) : "";
  if (has_maths && katex.empty())
    handout.warnings.emplace_back(
        "KaTeX is not installed, so formulas are shown as TeX; sudo apt install libjs-katex");
  Strings languages;
  for (const toolchain::Language& language : assignment.languages)
    languages.push_back(fmt::format("{} ({})", language.name, language.extensions.front()));
  handout.files["index.html"] =
      markup::Templates({installation.templates()})
          .render("handout.html", {{"chinese", chinese},
                                   {"page_title", assignment.title.in(chinese)},
                                   {"has_script", !katex.empty()},
                                   {"katex", katex},
                                   {"title", view_of(assignment.title)},
                                   {"description", description},
                                   {"tasks", tasks},
                                   {"deadline", deadline_view(assignment)},
                                   {"languages", assignment.restricts_languages ? join(languages, ", ") : ""},

                                   {"first_id", assignment.tasks.front().problem.id}});
  return handout;
}

}  // namespace judge::report
