#include "grade/sound_program.hpp"

#include "base/hash.hpp"
#include "grade/argument_order.hpp"
#include "testgen/solution_run.hpp"
#include "testgen/test_maker.hpp"

namespace judge::grade {
namespace {

/// What a page's box takes.
constexpr std::size_t kLongestTypedOutput = 2000;

/// Where the wary form fills a variable that was never set with a pattern, this one leaves 0.
toolchain::Language zeroing_form_of(toolchain::Language language) {
  if (!language.is_c_or_cpp()) return language;
  language.id += "+zeroing";
  language.fill_unset_variables(toolchain::Language::Filling::zeros);
  return language;
}

toolchain::Language wary_form_of(const toolchain::Language& usual) {
  toolchain::Language language = usual.compile_checked.empty() ? usual : usual.with_checks();
  language.id += "+wary";
  if (usual.is_c_or_cpp()) {
    append(language.flags, words("-Wsequence-point -fsanitize=float-divide-by-zero"));
    language.fill_unset_variables(toolchain::Language::Filling::pattern);
  }
  for (std::string& setting : language.environment) {
    if (setting.starts_with("PYTHONHASHSEED=")) setting = "PYTHONHASHSEED=7";
    if (has_text(setting, "SAN_OPTIONS=")) setting += ":symbolize=0";
  }
  return language;
}

/// The first of the compiler's warnings that proves it undefined; empty if none does.
std::string undefined_in(const std::string& log) {
  const Strings warnings =
      words("sequence-point unsequenced uninitialized integer-overflow shift-count-overflow");
  for (const std::string& line : split(log, "\n")) {
    if (std::ranges::any_of(warnings,
                            [&](const std::string& each) { return has_text(line, "[-W" + each + "]"); }) ||
        has_text(line, "warning: integer overflow") ||
        (has_text(line, "[-Wformat") && has_text(line, "double")))
      return line;
  }
  return "";
}

std::optional<int> order_dependence_in(const toolchain::Submission& submission) {
  for (const auto& [name, source] : submission.language->is_c_or_cpp() ? submission.files : FileSet()) {
    if (const auto line = line_that_depends_on_order(syntax::SyntaxTree(source, submission.language->syntax)))
      return line;
  }
  return std::nullopt;
}

std::string sanitizer_line_in(const std::string& errors) {
  for (const std::string& line : split(errors, "\n")) {
    if (has_text(line, "runtime error: ") || has_text(line, "ERROR: AddressSanitizer")) return line;
  }
  return "";
}

}  // namespace

SoundProgram::SoundProgram(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
                           testgen::HeldTests held)
    : programs_(programs) {
  Engine& engine = programs.engine();
  const toolchain::Sources sources =
      programs.arrange(submission, testgen::ProblemPrograms::Author::teacher, held);
  const toolchain::Build usual = engine.builder.build(zeroing_form_of(*submission.language), sources);
  const toolchain::Build wary =
      usual.program ? engine.builder.build(wary_form_of(*submission.language), sources) : usual;
  if (!usual.program || !wary.program) {
    fault_ = tr("it does not compile: {}", printable(trim(wary.log), 1000));
  } else if (const std::string warning = undefined_in(wary.log); !warning.empty()) {
    fault_ = tr("its behaviour is undefined: {}", printable(warning, 300));
  } else if (const std::optional<int> line = order_dependence_in(submission)) {
    fault_ = tr("compilers differ in the order in which they work out the arguments in line {}", *line);
  } else {
    usual_.emplace(engine.host, *usual.program);
    wary_.emplace(engine.host, *wary.program);
  }
}

SoundProgram::Outcome SoundProgram::run(const std::string& input) {
  if (!usual_ || !wary_) return {.fault = fault_};
  Strings outputs;
  for (toolchain::Runner* runner : {&*wary_, &*usual_}) {
    const Duration time = scaled(std::chrono::seconds(1), runner->language().time_factor);
    const sandbox::RunLimits limits{.cpu = time, .wall = 10 * time, .output = kibibytes(64)};
    const testgen::SolutionRun done = testgen::run_solution(*runner, programs_, Fd::sealed(input), limits);
    const sandbox::Report& report = done.report;
    if (const std::string line = sanitizer_line_in(report.errors); !line.empty())
      return {.fault = tr("its behaviour is undefined: {}", printable(runner->for_author(line), 300))};
    // A textbook's void main ends with any status.
    const bool has_ended =
        report.succeeded() || (runner->language().is_c_or_cpp() && report.signal == 0 &&
                               report.breach == sandbox::Breach::none && report.errors.empty());
    if (!has_ended || !done.output)
      return {.fault = tr("it fails: {}", toolchain::describe_failure(report, limits))};
    outputs.push_back(done.output.contents());
  }
  if (outputs.front() != outputs.back())
    return {.fault = tr("it prints {} in one run and {} in another, so its behaviour is undefined or random",
                        quotation(outputs.front()), quotation(outputs.back()))};
  return {outputs.front()};
}

std::string printed_by(testgen::ProblemPrograms& programs, const Question& question) {
  Engine& engine = programs.engine();
  const toolchain::Language* const language = engine.languages.of_file(question.code_file);
  if (language == nullptr) throw Error("no language has files such as " + question.code_file);
  const toolchain::Submission program{
      language, {{question.code_file, question.drawn(question.code)}}, "", true};
  const std::string input = question.drawn(question.input);
  const std::string key =
      Fingerprint()
          .add("output for a key")
          .add(engine.builder.fingerprint(
              *language, programs.arrange(program, testgen::ProblemPrograms::Author::teacher)))
          .add(input)
          .hex();
  if (const std::optional<FileSet> kept = engine.cache.load(key)) return kept->at("output");
  SoundProgram::Outcome outcome =
      engine.machine.among_others([&] { return SoundProgram(programs, program).run(input); });
  if (outcome.is_sound() && (trim(outcome.output).empty() || outcome.output.size() > kLongestTypedOutput ||
                             !is_utf8(outcome.output)))
    outcome.fault = tr("it must print from 1 to {} bytes of text", kLongestTypedOutput);
  if (!outcome.is_sound()) {
    std::string values;
    for (const auto& [name, value] : question.values) values += fmt::format(" with {} = {}", name, value);
    throw testgen::BadTest(
        fmt::format("the question {} has no sure answer{}: {}", question.id, values, outcome.fault.en));
  }
  engine.cache.store(key, FileSet{{"output", outcome.output}});
  return outcome.output;
}

void require_sound_questions(testgen::ProblemPrograms& programs) {
  if (!programs.problem().questions) return;
  std::vector<Question> drawn;
  for (const Question& question : programs.problem().questions->questions) {
    if (question.kind != Question::Kind::prints) continue;
    for (DrawnValues& values : draws_of(question)) drawn.emplace_back(question).values = std::move(values);
  }
  programs.engine().parallelism.share_out(
      "running the questions' programs", drawn.size(),
      [&](std::size_t index, const Parallelism&) { printed_by(programs, drawn[index]); });
}

}  // namespace judge::grade
