#include "trace/recording.hpp"

#include <nlohmann/json.hpp>

#include "problem/test_text.hpp"
#include "testgen/solution_run.hpp"
#include "trace/traced_program.hpp"

namespace judge::trace {
namespace {

using grade::Trace;

constexpr Bytes kLargestRecording = mebibytes(12);
constexpr std::size_t kMostVariables = 40;
constexpr std::size_t kLongestValue = 4000;
constexpr std::size_t kLongestName = 100;
/// For each step that a shortened trace may have.
constexpr std::size_t kUsualStepSize = 600;

class RecordingReader {
 public:
  RecordingReader(const toolchain::Sources& sources, std::string_view output, Recording& into)
      : sources_(sources), output_(output), into_(into) {}

  void read(std::string_view text) {
    // Where each step that was written has gone among those that are kept.
    std::vector<std::size_t> positions;
    try {
      while (!text.empty()) {
        const nlohmann::json line =
            nlohmann::json::parse(take_line(text), [](int depth, auto, auto&) { return depth < 4; });
        if (line.contains("cut")) {
          into_.trace.is_cut = true;
        } else if (line.contains("crash")) {
          into_.crash = positions.at(line["crash"].get<std::size_t>());
        } else {
          add(line);
          positions.push_back(std::max<std::size_t>(steps().size(), 1) - 1);
        }
      }
    } catch (const std::exception&) {
      into_.trace.is_cut = true;  // It was stopped in the middle of a line, or has meddled.
    }
    if (!into_.trace.is_cut && !steps().empty())
      steps().back().printed += printable(output_.substr(printed_));
  }

 private:
  std::vector<Trace::Step>& steps() { return into_.trace.steps; }

  const std::vector<std::string_view>& lines_of(const std::string& file) {
    std::vector<std::string_view>& lines = lines_[file];
    if (!lines.empty()) return lines;
    const std::string& text = into_.trace.sources[sources_.origins.at(file)] = sources_.own_text(file);
    for (std::string_view rest = text; !rest.empty();) lines.push_back(take_line(rest));
    return lines;
  }

  void add(const nlohmann::json& written) {
    const std::string file = written.at("file");
    const int line = sources_.own_line(file, written.at("line")).value();
    const std::vector<std::string_view>& lines = lines_of(file);
    // A compiler gives some of its tidying to a brace.
    if (line < 1 || line > std::ssize(lines) ||
        lines[static_cast<std::size_t>(line - 1)].find_first_not_of(" \t{}") == std::string_view::npos)
      return;
    const std::size_t end = std::clamp<std::size_t>(
        static_cast<std::size_t>(std::max<std::int64_t>(written.at("printed").get<std::int64_t>(), 0)),
        printed_, output_.size());
    Trace::Step step{.file = sources_.origins.at(file),
                     .line = line,
                     .function = printable(written.at("function").get<std::string>(), kLongestName),
                     .depth = std::clamp(written.at("depth").get<int>(), 0, 1000),
                     .printed = printable(output_.substr(printed_, end - printed_)),
                     .read = std::min(written.at("read").get<std::size_t>(), into_.trace.input.size())};
    printed_ = end;
    for (const nlohmann::json& variable : written.at("variables")) {
      if (step.variables.size() < kMostVariables)
        step.variables.push_back({printable(variable.at(0).get<std::string>(), kLongestName),
                                  printable(variable.at(1).get<std::string>(), kLongestValue)});
    }
    const auto state = [](const Trace::Step& each) {
      return std::tie(each.file, each.line, each.depth, each.read, each.variables);
    };
    if (steps().empty() || !step.printed.empty() || state(step) != state(steps().back()))
      steps().push_back(std::move(step));
  }

  const toolchain::Sources& sources_;
  std::string_view output_;
  Recording& into_;
  std::size_t printed_ = 0;
  std::map<std::string, std::vector<std::string_view>> lines_;
};

std::size_t size_of(const Trace::Step& step) {
  std::size_t size = 0;
  for (const Trace::Variable& variable : step.variables) size += variable.name.size() + variable.value.size();
  return size;
}

}  // namespace

std::optional<Recording> record(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
                                const std::string& input, testgen::HeldTests held) {
  const Problem& problem = programs.problem();
  if (!can_be_traced(problem)) return std::nullopt;
  const toolchain::Sources sources =
      programs.arrange(submission, testgen::ProblemPrograms::Author::student, held);
  const std::optional<toolchain::Program> program =
      traced_program(programs.engine(), *submission.language, sources);
  if (!program) return std::nullopt;
  toolchain::Runner runner(programs.engine().host, *program);
  const Duration time = scaled(std::chrono::seconds(2), submission.language->time_factor);
  const testgen::SolutionRun run = testgen::run_solution(runner, programs, Fd::sealed(input),
                                                         {.cpu = time,
                                                          .wall = 3 * time,
                                                          .memory = problem.limits.memory + mebibytes(64),
                                                          .output = kibibytes(64),
                                                          .scratch = mebibytes(32)});
  const Fd file = runner.box().open_result(".trace");
  if (!file) return std::nullopt;
  Recording made{.trace = {.is_cut = run.report.stopped,
                           .input = problem.packs_inputs() ? invocation_of(problem, input).input : input},
                 .output = run.output ? run.output.contents() : "",
                 .has_succeeded = run.report.succeeded(),
                 .errors = run.report.errors};
  const std::string printed = problem.packs_answers() ? parts_of(made.output).lead : made.output;
  RecordingReader(sources, printed, made).read(file.head(kLargestRecording));
  if (made.trace.steps.empty()) return std::nullopt;
  return made;
}

Trace shortened(Trace trace, std::size_t most) {
  std::size_t size = 0;
  for (const Trace::Step& step : trace.steps) size += size_of(step);
  if (size > trace.steps.size() * kUsualStepSize)
    most = std::max<std::size_t>(most * kUsualStepSize * trace.steps.size() / size, 8);
  if (trace.steps.size() <= most) return trace;
  // A quarter are around the fault, and most of those lead up to it.
  const std::size_t around = most / 4;
  const std::size_t end =
      std::clamp(trace.first_wrong_step.value_or(0) + around / 4 + 1, most, trace.steps.size());
  const std::size_t first_skipped = most - around;
  const std::size_t skipped = end - most;
  trace.steps.resize(end);
  Trace::Step& resumed = trace.steps[first_skipped + skipped];
  std::string printed;
  for (const Trace::Step& step : std::span(trace.steps).subspan(first_skipped, skipped))
    printed += step.printed;
  resumed.printed.insert(0, printed);
  resumed.skipped = skipped;
  const auto gap = trace.steps.begin() + static_cast<std::ptrdiff_t>(first_skipped);
  trace.steps.erase(gap, gap + static_cast<std::ptrdiff_t>(skipped));
  if (trace.first_wrong_step >= first_skipped) *trace.first_wrong_step -= skipped;
  trace.is_cut = true;
  return trace;
}

}  // namespace judge::trace
