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
  throw ProgramFailure(fmt::format("the {} failed: {}{}{}", to_string(role),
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
  return run_generator(recipe, seed, {});
}

Workbench::Recording Workbench::record(const Recipe& recipe, std::uint64_t seed) {
  return run_recording(recipe, seed, {});
}

Workbench::Recording Workbench::replay(const Recipe& recipe, const std::string& record) {
  const Fd script = Fd::in_memory(record);
  return run_recording({.bounds = problem_.bounds, .arguments = recipe.arguments}, 0,
                       {.environment = {"JUDGE_REPLAY=script"}, .attachments = {{"script", &script}}});
}

Workbench::Recording Workbench::run_recording(const Recipe& recipe, std::uint64_t seed, sandbox::Run run) {
  run.environment.emplace_back("JUDGE_RECORD=record");
  Recording recording{run_generator(recipe, seed, std::move(run)), std::nullopt};
  if (const Fd file = runner(Role::generator).box().open_result("record")) recording.record = file.contents();
  return recording;
}

Fd Workbench::run_generator(const Recipe& recipe, std::uint64_t seed, sandbox::Run run) {
  const Fd output = Fd::in_memory();
  run.command = toolchain::expand(recipe.arguments, {{"{seed}", {std::to_string(seed % (1ULL << 31))}}});
  // The library reads the environment, which leaves the command line to other generators' own habits.
  append(run.environment,
         {fmt::format("JUDGE_SEED={}", seed), "JUDGE_BOUNDS=" + to_string(recipe.bounds),
          "JUDGE_SHAPE=" + recipe.shape, fmt::format("JUDGE_EDGES={:d}", recipe.favour_edges)});
  run.limits = generous_limits(kGeneratingTime);
  run.limits.scratch = mebibytes(256);
  run.output = &output;
  const sandbox::Report report = runner(Role::generator).run(run);
  if (!report.succeeded()) fail(Role::generator, report, run.limits);
  return load_test_file(output, problem_.raw_bytes);
}

std::optional<std::string> Workbench::objection_to(const Fd& input, const Bounds& bounds) {
  return run_validator(input, bounds, {});
}

Bounds Workbench::reach_of(const Fd& input) {
  Bounds reach;
  if (!problem_.has(Role::validator) || run_validator(input, problem_.bounds, {"JUDGE_REACHED=reached"}))
    return reach;
  const Fd file = runner(Role::validator).box().open_result("reached");
  const Strings fields = file ? words(file.head(mebibytes(1))) : Strings();
  for (std::size_t at = 0; at + 2 < fields.size(); at += 3)
    reach[fields[at]] = {std::stoll(fields[at + 1]), std::stoll(fields[at + 2])};
  return reach;
}

std::optional<std::string> Workbench::run_validator(const Fd& input, const Bounds& bounds,
                                                    Strings environment) {
  if (!problem_.has(Role::validator)) return std::nullopt;
  input.rewind();
  environment.push_back("JUDGE_BOUNDS=" + to_string(bounds));
  const sandbox::Run run{
      .environment = environment, .limits = generous_limits(kGeneratingTime), .input = &input};
  const sandbox::Report report = runner(Role::validator).run(run);
  if (crashed(Role::validator, report)) fail(Role::validator, report, run.limits);
  if (report.exit_code == 0 || report.exit_code == kKattisValid) return std::nullopt;
  const std::string_view reason = trim(report.errors);
  return reason.empty() ? fmt::format("the validator exited with status {}", report.exit_code)
                        : printable(reason, 400);
}

Fd Workbench::answer(const Fd& input) {
  if (problem_.has(Role::interactor)) return Fd::sealed("");
  // Holding the reference to the real limits is for `judge verify`; the data should not depend on them.
  sandbox::Limits limits =
      generous_limits(std::max<Duration>(problem_.limits.time * 10, std::chrono::seconds(10)));
  limits.memory = std::max(limits.memory, problem_.limits.memory);
  Attempt result = attempt(runner(Role::reference), problem_, input, limits);
  if (!result.report.succeeded()) fail(Role::reference, result.report, limits);
  if (!result.output) throw ProgramFailure("the reference did not write " + problem_.output_file);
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
    throw ProgramFailure(fmt::format("the {} failed: {}", to_string(role), trim(error.what())));
  }
}

}  // namespace judge::testgen
