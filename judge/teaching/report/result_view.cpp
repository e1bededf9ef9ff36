#include "report/result_view.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "check/convention.hpp"
#include "markup/html.hpp"
#include "report/answer_form.hpp"
#include "report/disclosure.hpp"
#include "report/file_uses.hpp"
#include "report/listing.hpp"
#include "report/trace_view.hpp"
#include "report/view.hpp"
#include "sandbox/box.hpp"

namespace judge::report {
namespace {

using marks::Disclosure;
using marks::points_text;

constexpr std::size_t kCharactersShown = 1500;

Json excerpt_view(const Excerpt& excerpt) {
  return {{"first_line", excerpt.first_line}, {"text", join(excerpt.lines, "\n")}};
}

Json message_view(const Judgement& judgement, const Problem& problem, bool for_teacher) {
  return view_of(for_teacher ? judgement.message : message_for_student(judgement, problem));
}

bool has_run_tests(const grade::Result& result) {
  return std::ranges::any_of(
      result.tests, [](const grade::TestResult& test) { return test.judgement.verdict != Verdict::SKIP; });
}

Json group_results_view(const grade::Result& result, const Problem& problem, Disclosure disclosure) {
  Json list = Json::array();
  for (const grade::GroupResult& group : result.groups) {
    list.push_back({{"name", group.name},
                    {"verdict", view_of(group.verdict)},
                    {"score", points_text(group.score)},
                    {"max", points_text(group.max_score)},
                    {"blocked_by", group.blocked_by},
                    {"tests", Json::array()}});
  }
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    if (disclosure == Disclosure::groups && !problem.is_sample(index)) continue;
    const grade::TestResult& test = result.tests[index];
    const std::string_view code = to_string(test.judgement.verdict);
    list[problem.tests[index].group]["tests"].push_back(
        {{"code", code},
         {"name", test.name},
         {"has_run", test.judgement.verdict != Verdict::SKIP},
         {"time", whole_milliseconds(test.cpu)},
         {"memory", to_string(test.memory)},
         {"label", fmt::format("{}: {}, {} ms, {} KiB", test.name, code, whole_milliseconds(test.cpu),
                               test.memory.kib())}});
  }
  return list;
}

std::string input_shown(const Fd& input, const Problem& problem) {
  const Fd start = Fd::in_memory(input.head(kibibytes(8)));
  const bool is_whole = start.size() < kibibytes(8);
  return printable(
      is_whole ? testgen::load_test_file(start, problem).contents() : with_unix_newlines(start.contents()),
      kCharactersShown);
}

Json failures_view(const grade::Result& result, const Problem& problem, const TestInput& input,
                   Disclosure disclosure, bool for_teacher) {
  Json list = Json::array();
  for (const std::size_t index : failures_shown(result, problem, disclosure)) {
    const grade::TestResult& test = result.tests[index];
    const std::optional<Difference>& difference = test.judgement.difference;
    list.push_back({{"name", test.name},
                    {"open", list.empty() && !result.counterexample},
                    {"message", message_view(test.judgement, problem, for_teacher)},
                    {"has_input", !problem.has_unit_tests()},
                    {"is_call", problem.has_calls()},
                    {"input", input_shown(input(index), problem)},
                    {"stderr", test.errors},
                    {"expected", difference ? excerpt_view(difference->expected) : Json()},
                    {"actual", difference ? excerpt_view(difference->actual) : Json()}});
  }
  return list;
}

Json counterexample_view(const grade::Result& result, const Problem& problem, bool for_teacher) {
  if (!result.counterexample) return nullptr;
  const grade::Counterexample& example = *result.counterexample;
  return {{"input", printable(example.input)},
          {"inferred", example.inferred},
          {"is_call", problem.has_calls()},
          {"has_output", !problem.has(Role::interactor)},
          {"many_answers", problem.many_answers},
          {"expected", printable(example.expected, kCharactersShown)},
          {"actual", printable(example.actual, kCharactersShown)},
          {"message", message_view(example.judgement, problem, for_teacher)}};
}

/// As a program with undefined behaviour may.
bool has_other_output_in_trace(const grade::Result& result) {
  if (!result.trace || !result.counterexample || grade::is_abrupt(result.counterexample->judgement.verdict))
    return false;
  std::string printed;
  for (const grade::Trace::Step& step : result.trace->steps) printed += step.printed;
  const std::string judged = printable(result.counterexample->actual);
  return !judged.starts_with(printed) && !printed.starts_with(judged);
}

Json repair_view(const grade::Result& result) {
  if (!result.repair) return nullptr;
  Json edits = Json::array();
  for (const grade::Repair::Edit& edit : result.repair->edits)
    edits.push_back({{"line", edit.line},
                     {"before", printable(edit.before)},
                     {"after", replace_all(printable(edit.after), "\n", "\n+ ")}});
  return {{"edits", edits}, {"edited_file", result.repair->file}, {"is_partial", result.repair->is_partial}};
}

Json sources_view(const grade::Result& result, const toolchain::Submission& submission) {
  Json list = Json::array();
  for (const auto& [name, bytes] : submission.files) {
    if (submission.language->is_answers() && name == grade::kAskedFile) continue;
    std::set<int> faulty;
    for (const grade::Finding& finding : result.findings) {
      if (submission.files.size() == 1 || finding.file == name) faulty.insert(finding.line);
    }
    const std::string text = with_unix_newlines(text_of(submission, name));
    if ((text.empty() || is_document(name)) && submission.files.size() > 1) continue;
    list.push_back({{"name", name},
                    {"language", submission.language->name},
                    {"html", listing_html(text, submission.language->syntax, faulty)}});
  }
  return list;
}

}  // namespace

Json findings_view(const std::vector<grade::Finding>& findings, const Lessons& lessons,
                   syntax::Grammar grammar) {
  std::set<std::string_view> taught;
  Json list = Json::array();
  std::map<std::pair<std::string, int>, std::size_t> places;
  for (const grade::Finding& finding : findings) {
    if (!is_for_students(finding)) continue;
    // All that is said of one line stands together, above one quotation of it.
    const std::size_t place =
        finding.line == 0 ? list.size()
                          : places.try_emplace({finding.file, finding.line}, list.size()).first->second;
    if (place == list.size())
      list.push_back({{"line", finding.line == 0 ? Json() : Json(finding.line)},
                      {"file", finding.file},
                      {"quoted", finding.code}});
    list[place]["sayings"].push_back({{"en", with_code_marked(finding.message.en)},
                                      {"zh", with_code_marked(finding.message.in_chinese())}});
    if (taught.insert(finding.lesson()).second)
      list[place]["taught"].push_back({{"lesson", lessons.view(finding.lesson(), grammar)}});
  }
  return list;
}

Json result_view(const Problem& problem, const TestInput& input, const toolchain::Submission& submission,
                 const grade::Result& result, Disclosure disclosure, const Lessons& lessons,
                 bool for_teacher) {
  const grade::Provenance& provenance = result.provenance;
  const Json uses = views_of(describe_uses(result.files));
  // The judge's own error may name the teacher's files or quote a test.
  if (result.verdict == Verdict::JE)
    return {{"sources", sources_view(result, submission)},
            {"uses", uses},
            {"findings", result.doubt() ? findings_view(result.findings) : Json()}};
  if (problem.questions && submission.language->is_answers()) {
    const grade::AnswerSheet sheet = grade::read_sheet_of(submission, *problem.questions);
    return {{"answer_form", answer_form_view(problem, {sheet.questions, sheet.answers, &result})},
            {"form_id", problem.id + "."}};
  }
  const Json failures = failures_view(result, problem, input, disclosure, for_teacher);
  const bool withholds_failure =
      result.deciding_test() != nullptr && failures.empty() && !result.counterexample;
  return {
      {"compile_log", result.verdict == Verdict::CE ? result.compile_log : ""},
      {"groups", result.verdict == Verdict::CE ? Json() : group_results_view(result, problem, disclosure)},
      {"lists_tests", disclosure != Disclosure::groups},
      {"ran", result.verdict != Verdict::CE && has_run_tests(result)},
      {"failures", failures},
      {"withheld", withholds_failure},
      {"counterexample", counterexample_view(result, problem, for_teacher)},
      {"findings", findings_view(result.findings, lessons, submission.language->syntax)},
      {"trace", trace_view(result.trace)},
      {"trace_differs", has_other_output_in_trace(result)},
      {"repair", repair_view(result)},
      {"sources", sources_view(result, submission)},
      {"uses", uses},
      {"provenance",
       {{"compiler", provenance.compiler},
        {"command",
         replace_all(join(provenance.compile_command, " "), std::string(sandbox::kProgramFolder), "")},
        {"time", to_string(provenance.limits.time)},
        {"memory", to_string(provenance.limits.memory)},
        {"source", provenance.source_sha256},
        {"tests", provenance.tests_sha256}}}};
}

}  // namespace judge::report
