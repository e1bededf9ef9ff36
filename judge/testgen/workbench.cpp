#include "testgen/workbench.hpp"

#include <fmt/core.h>

#include "check/compare.hpp"
#include "check/convention.hpp"
#include "testgen/attempt.hpp"
#include "testgen/test_file.hpp"

namespace judge::testgen {
namespace {

constexpr int kKattisValid = 42;
constexpr Duration kGeneratingTime = std::chrono::seconds(60);

constexpr sandbox::Limits generous_limits(Duration time) {
  return {.cpu = time,
          .wall = time + std::chrono::seconds(1),
          .memory = mebibytes(2048),
          .output = mebibytes(1024)};
}

}  // namespace

toolchain::Runner& Workbench::runner(Role role) {
  const auto found = runners_.find(role);
  if (found != runners_.end()) return found->second;
  return runners_.try_emplace(role, programs_.engine().host, programs_.get(role)).first->second;
}

void Workbench::fail(Role role, const sandbox::Report& report, const sandbox::Limits& limits) {
  const std::string_view errors = trim(report.errors);
  throw Error(fmt::format("the {} failed: {}{}{}", to_string(role),
                          toolchain::describe_failure(report, limits).en, errors.empty() ? "" : "\n",
                          printable(errors, 1500)));
}

/// An uncaught exception exits with 1 in some languages, which would pass for a rejection.
bool Workbench::crashed(Role role, const sandbox::Report& report) {
  const std::string& sign = runner(role).language().uncaught_error;
  return report.breach != sandbox::Breach::none || report.signal != 0 ||
         (report.exit_code != 0 && !sign.empty() && has_text(report.errors, sign));
}

Fd Workbench::generate(const Recipe& recipe, std::uint64_t seed) {
  Fd output = Fd::in_memory();
  // The library reads the environment, which leaves the command line to other generators' own habits.
  const sandbox::Run run{
      .command = toolchain::expand(recipe.arguments, {{"{seed}", {std::to_string(seed % (1ULL << 31))}}}),
      .environment = {fmt::format("JUDGE_SEED={}", seed), "JUDGE_BOUNDS=" + to_string(recipe.bounds),
                      "JUDGE_SHAPE=" + recipe.shape, fmt::format("JUDGE_EDGES={:d}", recipe.favour_edges)},
      .limits = generous_limits(kGeneratingTime),
      .output = &output};
  const sandbox::Report report = runner(Role::generator).run(run);
  if (!report.succeeded()) fail(Role::generator, report, run.limits);
  return load_test_file(output, problem_.raw_bytes);
}

std::optional<std::string> Workbench::objection_to(const Fd& input, const Bounds& bounds) {
  if (!problem_.has(Role::validator)) return std::nullopt;
  input.rewind();
  const sandbox::Run run{.environment = {"JUDGE_BOUNDS=" + to_string(bounds)},
                         .limits = generous_limits(kGeneratingTime),
                         .input = &input};
  const sandbox::Report report = runner(Role::validator).run(run);
  if (crashed(Role::validator, report)) fail(Role::validator, report, run.limits);
  if (report.exit_code == 0 || report.exit_code == kKattisValid) return std::nullopt;
  const std::string_view reason = trim(report.errors);
  return reason.empty() ? fmt::format("the validator exited with status {}", report.exit_code)
                        : printable(reason, 400);
}

Fd Workbench::answer(const Fd& input) {
  // Holding the reference to the real limits is for `judge verify`; the data should not depend on them.
  sandbox::Limits limits =
      generous_limits(std::max<Duration>(problem_.limits.time * 10, std::chrono::seconds(10)));
  limits.memory = std::max(limits.memory, problem_.limits.memory);
  Attempt result = attempt(runner(Role::reference), problem_, input, limits);
  if (!result.report.succeeded()) fail(Role::reference, result.report, limits);
  if (!result.output) throw Error("the reference did not write " + problem_.output_file);
  return std::move(result.output);
}

sandbox::Run Workbench::judging_run(const Fd& input, const Fd& answer) const {
  return {.command = checker_arguments(problem_.protocol),
          .limits = generous_limits(problem_.protocol.time_limit),
          .attachments = {{kInputName, &input}, {kAnswerName, &answer}}};
}

Judgement Workbench::check(const Fd& input, const Fd& output, const Fd& answer) {
  if (!problem_.has(Role::checker)) return compare(answer, output, problem_.comparison);
  sandbox::Run run = judging_run(input, answer);
  output.rewind();
  run.input = &output;
  run.attachments.push_back({kOutputName, &output});
  Judgement judgement = judgement_of(Role::checker, runner(Role::checker).run(run), run.limits);
  if (judgement.credit == 0 && !problem_.many_answers && !problem_.has(Role::interactor)) {
    judgement.difference = compare(answer, output, {}).difference;
  }
  return judgement;
}

Judgement Workbench::judgement_of(Role role, const sandbox::Report& report, const sandbox::Limits& limits) {
  if (crashed(role, report)) fail(role, report, limits);
  const auto read = [&](const std::string& name) -> std::optional<std::string> {
    const Fd file = runner(role).box().open_result(name);
    return file ? std::optional(file.head(kibibytes(64))) : std::nullopt;
  };
  try {
    return interpret({report.exit_code, report.errors, read}, problem_.protocol);
  } catch (const Error& error) {
    throw Error(fmt::format("the {} failed: {}", to_string(role), trim(error.what())));
  }
}

}  // namespace judge::testgen
