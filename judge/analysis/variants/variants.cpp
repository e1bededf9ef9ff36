// A driver reads its jobs from standard input: a line "VARIANT LENGTH" and that much input, or the length -1
// for the same input again. For each it prints a line "STATUS MICROSECONDS OUTPUT READINGS", that many bytes
// of output and of readings, and a line with the trace. If a job ends the driver, another is started for the
// rest.

#include "variants/variants.hpp"

#include <cstring>

#include "testgen/solution_run.hpp"
#include "testgen/unit_run.hpp"

namespace judge::variants {
namespace {

/// The exit status of a run that used up its allowance.
constexpr int kRanOut = 113;
/// That of one that crashed, unless it is negative.
constexpr int kCrashed = 255;
/// Between runs of the driver, the search gives way to verdicts.
constexpr std::size_t kMostForks = 100;
constexpr std::size_t kMostSharing = 1000;
constexpr int kMostProbings = 3;

Trace read_trace(std::string_view text, int lines_before) {
  Trace trace;
  const Strings fields = words(text);
  for (std::size_t at = 0; at + 2 < fields.size(); at += 3) {
    const int line = std::max(parse_number<std::uint16_t>(fields[at + 1]).value_or(0) - lines_before, 0);
    const std::uint32_t number = parse_number<std::uint32_t>(fields[at + 2]).value_or(UINT32_MAX);
    if (fields[at] == "write") trace.writes.push_back({line, number});
    if (fields[at] != "write") trace.lines[line] = {number, fields[at] == "late"};
  }
  return trace;
}

std::optional<Outcome> take_outcome(std::string_view& report, int lines_before, std::size_t probes) {
  const std::size_t start = first_line(report).size() + 1;
  const Strings heading = words(first_line(report));
  if (heading.size() != 4) return std::nullopt;
  const std::size_t length = parse_number<std::uint32_t>(heading[2]).value_or(UINT32_MAX);
  const std::size_t readings = parse_number<std::uint32_t>(heading[3]).value_or(UINT32_MAX);
  const std::size_t end = report.find('\n', start + length + readings);
  if (end == std::string_view::npos) return std::nullopt;
  Outcome outcome{.cpu = std::chrono::microseconds(parse_number<std::uint32_t>(heading[1]).value_or(0)),
                  .output = std::string(report.substr(start, length)),
                  .trace = read_trace(first_line(report.substr(start + length + readings)), lines_before)};
  for (std::size_t at = 0; at + sizeof(ProbeReading) <= readings; at += sizeof(ProbeReading)) {
    ProbeReading reading;
    std::memcpy(&reading, &report[start + length + at], sizeof reading);
    if (reading.probe >= 0 && reading.probe < static_cast<double>(probes))
      outcome.readings.push_back(reading);
  }
  const int status = parse_number<int>(heading[0]).value_or(1);
  if (status == 0) outcome.end = Outcome::End::ended;
  if (status == kRanOut) outcome.end = Outcome::End::stopped;
  if (status != kRanOut && status > 0 && status < kCrashed) outcome.exit_status = status;
  report.remove_prefix(end + 1);
  return outcome;
}

/// What the driver gives a job's program: its standard input, or the request for its call.
std::string given_to(const Job& job, const testgen::ProblemPrograms& programs) {
  Invocation invocation = invocation_of(programs.problem(), job.input);
  return programs.calls() ? programs.calls()->request_for(invocation.call).value_or("-1 -1")
                          : std::move(invocation.input);
}

std::string listing_of(std::span<const Job> jobs, const testgen::ProblemPrograms& programs) {
  std::string listing;
  for (const Job& job : jobs) {
    const bool is_same = &job != &jobs.front() && job.input == (&job - 1)->input;
    const std::string given = is_same ? "" : given_to(job, programs);
    listing += fmt::format("{} {}\n{}", job.variant, is_same ? -1 : std::ssize(given), given);
  }
  return listing;
}

/// Those at the start that one run of the driver can take. It has one command line and one working folder.
std::span<const Job> that_go_together(std::span<const Job> jobs, const Problem& problem) {
  const Invocation first = invocation_of(problem, jobs.front().input);
  if (problem.packs_answers() || !problem.data_files.empty() || !first.files.empty()) return jobs.first(1);
  if (!problem.packs_inputs()) return jobs;
  return {jobs.begin(), std::ranges::find_if(jobs, [&](const Job& job) {
            const Invocation other = invocation_of(problem, job.input);
            return other.arguments != first.arguments || !other.files.empty();
          })};
}

std::string input_file_of(const Problem& problem) {
  if (problem.has_calls()) return testgen::kCallFile;
  return problem.input_file.empty() ? ".input" : problem.input_file;
}

/// As in "solution.c:12:3: error".
std::set<int> lines_named_in(const std::string& log) {
  std::set<int> lines;
  for (const std::string& message : split(log, "\n")) {
    const Strings fields = split(message, ":");
    if (const auto line = fields.size() > 2 ? parse_number<int>(fields[1]) : std::nullopt)
      lines.insert(*line);
  }
  return lines;
}

}  // namespace

Variants::Variants(const EditableSubmission& editable, VariantBuild build, CpuBudget& budget)
    : editable_(editable), budget_(budget), build_(std::move(build)) {
  if (build_.program)
    runner_ = std::make_unique<toolchain::Runner>(editable.programs().engine().host, *build_.program);
  build_.program.reset();
}

Variants::Variants(const EditableSubmission& editable, const SyntaxTree& tree, std::span<const Edit> edits,
                   Checks checks, CpuBudget& budget)
    : Variants(editable, build_variants(editable, tree, edits, checks, budget), budget) {}

Variants Variants::alone(const EditableSubmission& editable, const std::string& source, Checks checks,
                         CpuBudget& budget) {
  return {editable, build_alone(editable, source, checks, budget), budget};
}

Variants Variants::traced(const EditableSubmission& editable, const SyntaxTree& tree, Checks checks,
                          CpuBudget& budget) {
  const std::string source = editable.is_python() ? std::string(tree.source) : traced_source(tree);
  Variants made = alone(editable, source, checks, budget);
  made.traces_ = true;
  return made;
}

Variants Variants::probed(const EditableSubmission& editable, const SyntaxTree& tree, Checks checks,
                          CpuBudget& budget) {
  std::set<int> spared;
  for (int attempt = 0; attempt < kMostProbings && can_be_varied(tree); ++attempt) {
    ProbedSource source = with_probes(tree, spared);
    Variants made = alone(editable, source.text, checks, budget);
    made.probes_ = std::move(source.probes);
    made.has_probes_ = true;
    if (made.runner_) return made;
    spared.merge(lines_named_in(made.build_.log));
  }
  return alone(editable, std::string(tree.source), checks, budget);
}

std::vector<Outcome> Variants::run(std::span<const Job> jobs, const Allowance& each) {
  const std::size_t most = each.shares_process ? kMostSharing : kMostForks;
  std::vector<Outcome> outcomes;
  while (outcomes.size() < jobs.size() && runner_ && !budget_.is_spent()) {
    if (jobs.size() > 1) editable_.programs().engine().give_way();
    const auto some = jobs.subspan(outcomes.size(), std::min(most, jobs.size() - outcomes.size()));
    run_some(that_go_together(some, editable_.programs().problem()), each, outcomes);
  }
  outcomes.resize(jobs.size());
  return outcomes;
}

std::vector<Outcome> Variants::run(std::string_view input, std::span<const std::size_t> numbers,
                                   const Allowance& each) {
  std::vector<Job> jobs;
  jobs.reserve(numbers.size());
  for (const std::size_t number : numbers) jobs.push_back({number, input});
  return run(jobs, each);
}

Outcome Variants::run_unchanged(std::string_view input, const Allowance& allowance) {
  return std::move(run(std::array{Job{0, input}}, allowance).front());
}

void Variants::run_some(std::span<const Job> jobs, const Allowance& each, std::vector<Outcome>& outcomes) {
  const Problem& problem = editable_.programs().problem();
  const Fd listing = Fd::sealed(listing_of(jobs, editable_.programs()));
  const Invocation first = invocation_of(problem, jobs.front().input);
  const Fd printed = Fd::in_memory();
  const Duration all = std::max(budget_.left(), Duration(std::chrono::milliseconds(1)));
  sandbox::Run run{
      .command = build_.arguments,
      .environment = {fmt::format("JUDGE_MICROSECONDS={}", each.time.count()),
                      fmt::format("JUDGE_BYTES={}", each.output_bytes),
                      fmt::format("JUDGE_STEPS={}", each.steps),
                      fmt::format("JUDGE_PROBES={}", probes_.size()), "JUDGE_INPUT=" + input_file_of(problem),
                      "JUDGE_RESULT=" +
                          (problem.has_unit_tests() ? testgen::kOutcomeFile : problem.output_file)},
      .limits = {.cpu = all, .wall = all, .memory = problem.limits.memory + mebibytes(32)},
      .input = &listing,
      .output = &printed,
      .files = working_files(editable_.programs(), first)};
  append(run.command, first.arguments);
  if (traces_) run.environment.emplace_back("JUDGE_TRACE=1");
  // A framework leaves much behind in its process.
  if (each.shares_process && !problem.has_unit_tests()) run.environment.emplace_back("JUDGE_SHARE=1");
  const sandbox::Report report = runner_->run(run);
  // A variant that sleeps must not hold the search for ever.
  budget_.charge(report.breach == sandbox::Breach::wall ? all : report.cpu);
  const std::string text = printed.contents();
  std::string_view rest = text;
  for (std::size_t done = 0; done < jobs.size(); ++done) {
    std::optional<Outcome> outcome = take_outcome(rest, build_.lines_before, probes_.size());
    if (!outcome) {
      outcomes.push_back({.end = report.exit_code == kRanOut ? Outcome::End::stopped : Outcome::End::failed});
      return;
    }
    if (problem.packs_answers()) {
      outcome->output = testgen::answer_left_in(runner_->box(), problem, outcome->output,
                                                outcome->exit_status, mebibytes(1))
                            .value_or("");
    }
    if (problem.exit_rule != ExitRule::zero && outcome->exit_status > 0) outcome->end = Outcome::End::ended;
    outcomes.push_back(std::move(*outcome));
  }
}

}  // namespace judge::variants
