#include "explain/behaviour_slips.hpp"

#include "explain/failed_tests.hpp"
#include "grade/test_runner.hpp"
#include "testgen/problem_tools.hpp"
#include "testgen/test_file.hpp"

namespace judge::explain {
namespace {

using grade::Finding;

class Reruns {
 public:
  Reruns(grade::Grader& grader, const toolchain::Program& program, const Tokens& source,
         const grade::Result& result, const search::HiddenTests& hidden)
      : grader_(grader),
        programs_(grader.programs()),
        problem_(programs_.problem()),
        program_(program),
        tokens_(source),
        result_(result),
        hidden_(hidden) {}

  std::optional<Finding> find_slip() {
    if (result_.verdict == Verdict::WA || result_.verdict == Verdict::PE) return slip_in_output();
    if (result_.verdict == Verdict::TLE || result_.verdict == Verdict::OLE) return endless_reading();
    return result_.verdict == Verdict::RE && result_.findings.empty() ? stray_exit_status() : std::nullopt;
  }

 private:
  Fd load(const testgen::TestFile& file) const { return testgen::load_test_file(file.open(), problem_); }

  std::optional<Finding> stray_exit_status() const {
    const testgen::Test& test =
        grader_.data().tests[static_cast<std::size_t>(result_.deciding_test() - result_.tests.data())];
    const grade::TestRunner::Execution execution =
        grade::TestRunner(programs_, program_, problem_.limits).run(test);
    if (execution.report.exit_code == 0 || !execution.report.errors.empty() || !execution.output ||
        testgen::ProblemTools(programs_)
                .check(load(test.input), execution.output, load(test.answer))
                .verdict != Verdict::AC) {
      return std::nullopt;
    }
    const std::string status = std::to_string(execution.report.exit_code);
    return Finding{grade::kExitStatus, 0,
                   tr("the output is right on the first failing test, but the program ends with status {}; "
                      "main must return 0",
                      status)};
  }

  /// A slip is named only if it accounts for each of several failing tests, from the first to the last.
  std::optional<Finding> slip_in_output() {
    std::vector<std::size_t> wrong;
    for (std::size_t index = 0; index < result_.tests.size(); ++index) {
      if (result_.tests[index].judgement.verdict == result_.verdict) wrong.push_back(index);
    }
    grade::TestRunner runner(programs_, program_, problem_.limits);
    testgen::ProblemTools tools(programs_);
    std::optional<Finding> first;
    constexpr std::size_t kMostCompared = 8;
    for (const std::size_t index : spread(wrong, kMostCompared)) {
      const testgen::Test& test = grader_.data().tests[index];
      const Fd output = runner.run(test).output;
      const Fd input = load(test.input);
      const Fd answer = load(test.answer);
      if (!output) return std::nullopt;
      if (std::max(output.size(), answer.size()) > kLargestOutput) continue;
      std::optional<Finding> slip =
          output_slip(tokens_, answer.contents(), output.contents(), [&](const std::string& mended) {
            return tools.check(input, Fd::sealed(mended), answer).verdict == Verdict::AC;
          });
      if (!slip) slip = stops_early(runner, input, answer, output.contents());
      if (!slip || (first && first->kind != slip->kind)) return std::nullopt;
      if (!first) first = hidden_.redact(*slip, index);
    }
    return first;
  }

  /// The output is a right start that covers at most half of the answer, and the input's end plays no part.
  static std::optional<Finding> stops_early(grade::TestRunner& runner, const Fd& input, const Fd& answer,
                                            const std::string& actual) {
    const Strings wanted = words(answer.contents());
    const Strings got = words(actual);
    const std::size_t lines = split(actual, "\n").size();
    if (got.empty() || got.size() >= wanted.size() || 2 * lines > split(answer.contents(), "\n").size() ||
        !std::equal(got.begin(), got.end(), wanted.begin())) {
      return std::nullopt;
    }
    const std::string text(trim(input.contents()));
    if (!has_text(text, "\n")) return std::nullopt;
    const Fd cut_short = runner.run(Fd::sealed(text.substr(0, text.rfind('\n') + 1)), answer).output;
    if (!cut_short || cut_short.contents() != actual) return std::nullopt;
    return Finding{grade::kFirstCaseOnly, 0,
                   tr("the first answer is right, but the program stops there and ignores the rest of the "
                      "input; loop over every case")};
  }

  /// The program is stuck at the end of the input if, given an input that does not end, it waits for more.
  std::optional<Finding> endless_reading() const {
    const int line = loop_blind_to_end_of_input(tokens_);
    const Fd input = load(grader_.data().tests[smallest_failing_test(grader_.data(), result_)].input);
    if (line == 0 || !problem_.input_file.empty() || problem_.goes_beyond_streams() ||
        input.size() > kibibytes(4))
      return std::nullopt;
    const Pipe endless = Pipe::create();
    endless.writer.write(input.contents());
    const Fd output = Fd::in_memory();
    toolchain::Runner runner(programs_.engine().host, program_);
    runner.start({.limits = {.memory = problem_.limits.memory}, .input = &endless.reader, .output = &output});
    runner.box().stop_when_idle();
    const sandbox::Report report = runner.finish();
    if (!report.stopped || report.breach != sandbox::Breach::none) return std::nullopt;
    return Finding{grade::kEndlessReading, line,
                   tr("this loop does not stop at the end of the input; check what the read returns, as in "
                      "scanf(...) != EOF or while (cin >> x)")};
  }

  grade::Grader& grader_;
  testgen::ProblemPrograms& programs_;
  const Problem& problem_;
  const toolchain::Program& program_;
  const Tokens& tokens_;
  const grade::Result& result_;
  const search::HiddenTests& hidden_;
};

}  // namespace

std::optional<Finding> slip_in_behaviour(grade::Grader& grader, const toolchain::Program& program,
                                         const Tokens& source, const grade::Result& result,
                                         const search::HiddenTests& hidden) {
  if (grader.programs().problem().has(Role::interactor)) return std::nullopt;
  return Reruns(grader, program, source, result, hidden).find_slip();
}

}  // namespace judge::explain
