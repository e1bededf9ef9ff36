#include "web/core/problem_views.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "check/convention.hpp"
#include "problem/test_text.hpp"
#include "report/result_view.hpp"
#include "report/rules_view.hpp"
#include "report/sample_view.hpp"
#include "report/statement.hpp"
#include "report/trace_view.hpp"
#include "report/view.hpp"

namespace judge::web {
namespace {

using report::view_of;

constexpr Bytes kLargestDownload = mebibytes(64);

/// An interactive problem's input is what its interactor keeps from the program.
std::vector<std::size_t> samples_of(const Problem& problem) {
  std::vector<std::size_t> tests;
  for (std::size_t test = 0; test < problem.tests.size(); ++test) {
    if (problem.is_sample(test) && problem.has_plain_tests()) tests.push_back(test);
  }
  return tests;
}

report::Sample numbered_sample(jobs::LoadedProblem& loaded, std::size_t number) {
  const std::vector<std::size_t> tests = samples_of(loaded.problem());
  if (number == 0 || number > tests.size()) refuse_as_missing();
  return report::sample_of(loaded.problem(), number, loaded.input(tests[number - 1]).contents(),
                           loaded.answer(tests[number - 1]).contents());
}

/// The form for one's own input starts as the first sample is.
void add_own_input(Json& view, jobs::LoadedProblem& loaded) {
  const Problem& problem = loaded.problem();
  const Invocation first = loaded.first_sample();
  Json files = Json::array();
  for (const auto& [name, bytes] : first.files) {
    if (jobs::can_be_typed(bytes)) files.push_back({{"name", name}, {"text", bytes}});
  }
  view.update({{"takes_input", problem.has_plain_tests()},
               {"labels_input", problem.packs_inputs()},
               {"takes_arguments", problem.takes_arguments},
               {"arguments", valid_utf8(quoted_arguments(first.arguments))},
               {"takes_call", problem.has_calls()},
               {"call", valid_utf8(first.call)},
               {"own_files", files}});
}

Json statement_view(jobs::LoadedProblem& loaded, const std::string& page, bool chinese) {
  const Problem& problem = loaded.problem();
  Json view{{"time_limit", to_string(problem.limits.time)},
            {"memory_limit", to_string(problem.limits.memory)},
            {"input_file", problem.input_file},
            {"output_file", problem.output_file},
            {"interactive", problem.has(Role::interactor)},
            {"samples", Json::array()},
            {"attachments", Json::array()}};
  report::add_rules(view, problem, loaded.programs().engine().languages);
  if (const Statement* const statement = report::statement_for(problem, chinese ? "zh" : "en")) {
    Strings missing;
    view["html"] = report::without_title(
        report::statement_html(problem, *statement, missing, page + "/files/"), problem);
    if (statement->form == Statement::Form::pdf) view["pdf"] = page + "/statement.pdf";
  }
  add_own_input(view, loaded);
  for (std::size_t number = 1; number <= samples_of(problem).size(); ++number)
    view["samples"].push_back(view_of(numbered_sample(loaded, number), page + "/samples/"));
  for (const auto& [name, file] : report::handed_out(problem))
    view["attachments"].push_back({{"name", name}, {"file", page + "/files/" + percent_encoded(name)}});
  return view;
}

Response sample_file(jobs::LoadedProblem& loaded, const std::string& name) {
  const report::Sample sample =
      numbered_sample(loaded, parse_number<std::size_t>(name.substr(0, name.find('.'))).value_or(0));
  for (const std::vector<report::SamplePart>* side : {&sample.given, &sample.expected}) {
    const auto found = std::ranges::find(*side, name, &report::SamplePart::file);
    if (found != side->end()) return download(fs::path(name).filename(), found->bytes);
  }
  refuse_as_missing();
}

}  // namespace

Json StatementViews::view(jobs::LoadedProblem& loaded, const std::string& snapshot, const std::string& page,
                          bool chinese) {
  const std::lock_guard lock(mutex_);
  std::pair<std::string, Json>& made = made_[{page, chinese}];
  if (made.first != snapshot) made = {snapshot, statement_view(loaded, page, chinese)};
  return made.second;
}

Response public_file(jobs::LoadedProblem& loaded, const Strings& path, bool chinese) {
  const Problem& problem = loaded.problem();
  if (path.front() == "samples") return sample_file(loaded, path.back());
  if (path.front() == "files") {
    const std::map<std::string, fs::path> files = report::handed_out(problem);
    const auto found = files.find(path.back());
    if (found == files.end()) refuse_as_missing();
    return download(fs::path(found->first).filename(), read_file(found->second, kLargestDownload));
  }
  const Statement* const statement = report::statement_for(problem, chinese ? "zh" : "en");
  if (statement == nullptr || statement->form != Statement::Form::pdf) refuse_as_missing();
  // The usual policy would stop the browser's own viewer.
  return {200,
          "application/pdf",
          http::body_of(read_file(statement->file, kLargestDownload)),
          {{"Content-Security-Policy", "frame-ancestors 'none'"}}};
}

Response test_file(jobs::LoadedProblem& loaded, const fs::path& name) {
  const std::size_t number = parse_number<std::size_t>(name.stem().native()).value_or(0);
  if (number == 0 || number > loaded.problem().tests.size()) refuse_as_missing();
  return download(
      name.filename(),
      (name.extension() == ".in" ? loaded.input(number - 1) : loaded.answer(number - 1)).contents());
}

Json languages_view(jobs::LoadedProblem& loaded, const std::vector<jobs::LanguageEntry>& allowed,
                    const std::string& usual) {
  const testgen::ProblemPrograms& programs = loaded.programs();
  Json list = Json::array();
  for (const jobs::LanguageEntry& language : allowed) {
    if (!programs.takes(programs.engine().languages.named(language.id))) continue;
    const fs::path starter = loaded.problem().starter(language.extensions);
    list.push_back(
        {{"id", language.id},
         {"starter",
          starter.empty() ? "" : with_unix_newlines(to_utf8(read_file(starter, kLargestDownload)))},
         {"name", language.name},
         {"extensions", join(language.extensions, " ")},
         {"usual", language.id == usual}});
  }
  return list;
}

Json trial_view(bool is_running, const std::optional<jobs::Trial>& trial, const Problem& problem,
                bool for_teacher) {
  if (is_running) return {{"busy", true}};
  if (!trial || (trial->problem != problem.id && trial->verdict != Verdict::JE)) return nullptr;
  Json runs = Json::array();
  for (const jobs::Trial::Case& run : trial->runs) {
    const Judgement& judgement = run.result.judgement;
    const Message message = for_teacher ? judgement.message : message_for_student(judgement, problem);
    const bool is_own = trial->own_input;
    runs.push_back(
        {{"sample", is_own ? Json() : Json(runs.size() + 1)},
         {"unit_test", problem.has_unit_tests() ? trim(run.input) : ""},
         {"shows_output", !problem.has_unit_tests() || !run.output.empty()},
         {"verdict", is_own && judgement.verdict == Verdict::AC ? Json() : view_of(judgement.verdict)},
         {"expanded", is_own || judgement.verdict != Verdict::AC},
         {"message", judgement.verdict == Verdict::AC ? Json() : view_of(message)},
         {"cost", to_string(run.result.cpu) + " · " + to_string(run.result.memory)},
         {"input", run.input},
         {"answer", run.answer.value_or("")},
         {"output", run.output},
         {"stderr", run.result.errors}});
  }
  return {{"broke", trial->verdict == Verdict::JE},
          {"tag", trial->tag},
          {"compile_log", trial->compile_log},
          {"uncompiled", trial->verdict == Verdict::CE},
          {"breaks_rules", trial->verdict == Verdict::RV},
          {"findings", report::findings_view(trial->findings)},
          {"trace", report::trace_view(trial->trace)},
          {"is_untraced", trial->wanted_trace && !trial->trace && !trial->runs.empty()},
          {"runs", runs}};
}

Json tests_view(const grade::Result& result) {
  Json list = Json::array();
  for (const grade::TestResult& test : result.tests) {
    if (test.judgement.verdict == Verdict::SKIP) continue;
    list.push_back({{"name", test.name},
                    {"position", &test - result.tests.data() + 1},
                    {"code", to_string(test.judgement.verdict)},
                    {"cpu", to_string(test.cpu)},
                    {"memory", to_string(test.memory)},
                    {"message", report::view_of(test.judgement.message)}});
  }
  return list;
}

}  // namespace judge::web
