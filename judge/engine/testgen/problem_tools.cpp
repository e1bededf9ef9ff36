#include "testgen/problem_tools.hpp"

#include <fmt/format.h>

#include "check/compare.hpp"
#include "check/convention.hpp"
#include "inputs/validation.hpp"
#include "testgen/interaction.hpp"
#include "testgen/solution_run.hpp"
#include "testgen/test_file.hpp"

namespace judge::testgen {
namespace {

constexpr int kKattisValid = 42;
constexpr Duration kGeneratingTime = std::chrono::seconds(60);

constexpr sandbox::RunLimits generous_limits(Duration time) {
  return {.cpu = time,
          .wall = time + std::chrono::seconds(1),
          .memory = mebibytes(2048),
          .output = mebibytes(1024)};
}

/// An uncaught exception exits with 1 in some languages, which would pass for a rejection.
bool crashed(const toolchain::Runner& runner, const sandbox::Report& report) {
  const std::string& sign = runner.language().uncaught_error;
  return report.breach != sandbox::Breach::none || report.signal != 0 ||
         (report.exit_code != 0 && !sign.empty() && has_text(report.errors, sign));
}

/// Empty if `input` is no more than that.
Fd standard_input_of(const Fd& input, const Problem& problem) {
  return problem.takes_arguments ? Fd::sealed(invocation_of(problem, input.contents()).input) : Fd();
}

}  // namespace

ProblemTools::ProblemTools(ProblemPrograms& programs) : programs_(programs), problem_(programs.problem()) {
  select_test(nullptr);
}

void ProblemTools::select_test(const TestSource* test) {
  test_ = test ? test : &problem_.tests.back();
  continues_ = false;
}

toolchain::Runner& ProblemTools::runner(const fs::path& program) {
  const auto found = runners_.find(program);
  if (found != runners_.end()) return found->second;
  return runners_.try_emplace(program, programs_.engine().host, programs_.get(program)).first->second;
}

toolchain::Runner& ProblemTools::generator_of(const Recipe& recipe) {
  return recipe.generator.empty() ? runner(Role::generator) : runner(recipe.generator);
}

void ProblemTools::fail(Role role, const sandbox::Report& report, const sandbox::RunLimits& limits) {
  const std::string_view errors = trim(report.errors);
  throw ProgramFailure(fmt::format("the {} failed: {}{}{}", to_string(role),
                                   toolchain::describe_failure(report, limits).en, errors.empty() ? "" : "\n",
                                   printable(errors, 1500)));
}

Fd ProblemTools::generate(const Recipe& recipe, std::uint64_t seed) {
  if (!recipe.draws.empty()) return replay(recipe, recipe.draws).input;
  if (is_described(recipe)) return draw({seed, recipe.bounds, recipe.shape, recipe.favour_edges}).input;
  return run_generator(recipe, seed, {});
}

ProblemTools::Recording ProblemTools::draw(const inputs::InputRequest& request) {
  try {
    const Calls* const calls = programs_.calls();
    inputs::Generated made =
        calls ? calls->draw(request) : generate_input(programs_.inference().description.value(), request);
    if (!programs_.inference().ends_with_newline && made.input.ends_with('\n')) made.input.pop_back();
    return {Fd::sealed(made.input), std::move(made.record)};
  } catch (const Error& error) {
    throw ProgramFailure(error.what());
  }
}

ProblemTools::Recording ProblemTools::record(const Recipe& recipe, std::uint64_t seed) {
  if (!recipe.draws.empty()) return replay(recipe, recipe.draws);
  if (is_described(recipe)) return draw({seed, recipe.bounds, recipe.shape, recipe.favour_edges, true});
  return run_recording(recipe, seed, {});
}

ProblemTools::Recording ProblemTools::replay(const Recipe& recipe, const std::string& record) {
  if (is_described(recipe))
    return draw({.bounds = programs_.bounds(), .wants_record = true, .replay = record});
  const Fd script = Fd::in_memory(record);
  return run_recording(
      {.bounds = problem_.bounds, .arguments = recipe.arguments, .generator = recipe.generator}, 0,
      {.environment = {"JUDGE_REPLAY=script"}, .attachments = {{"script", &script}}});
}

ProblemTools::Recording ProblemTools::run_recording(const Recipe& recipe, std::uint64_t seed,
                                                    sandbox::Run run) {
  run.environment.emplace_back("JUDGE_RECORD=record");
  Recording recording{run_generator(recipe, seed, std::move(run)), std::nullopt};
  if (const Fd file = generator_of(recipe).box().open_result("record")) recording.record = file.contents();
  return recording;
}

Fd ProblemTools::run_generator(const Recipe& recipe, std::uint64_t seed, sandbox::Run run) {
  const Fd output = Fd::in_memory();
  run.command = toolchain::expand(recipe.arguments, {{"{seed}", {std::to_string(seed % (1ULL << 31))}}});
  // The library reads the environment, which leaves the command line to other generators' own habits.
  append(run.environment,
         {fmt::format("JUDGE_SEED={}", seed), "JUDGE_BOUNDS=" + to_string(recipe.bounds),
          "JUDGE_SHAPE=" + recipe.shape, fmt::format("JUDGE_EDGES={:d}", recipe.favour_edges)});
  run.limits = generous_limits(kGeneratingTime);
  run.limits.scratch = mebibytes(256);
  run.output = &output;
  const sandbox::Report report = generator_of(recipe).run(run);
  if (!report.succeeded()) fail(Role::generator, report, run.limits);
  return load_test_file(output, problem_.raw_bytes);
}

std::optional<std::string> ProblemTools::objection_to(const Fd& whole, const Bounds& bounds) {
  const Fd part = standard_input_of(whole, problem_);
  const Fd& input = part ? part : whole;
  if (!problem_.description.empty()) {
    if (auto objection =
            validate_input(*programs_.inference().description, input.contents(), bounds).objection)
      return objection;
  }
  if (!problem_.has(Role::validator)) return std::nullopt;
  return objection_of(problem_.programs.at(Role::validator), input, {},
                      {"JUDGE_BOUNDS=" + to_string(bounds)});
}

bool ProblemTools::admits(const Fd& input) {
  if (problem_.generates()) return !objection_to(input, problem_.bounds);
  if (const Calls* const calls = programs_.calls()) {
    try {
      return calls->admits(std::string(trim(input.contents()))) && run_checked(input).succeeded();
    } catch (const ProgramFailure&) {
      return false;
    }
  }
  const std::optional<inputs::Description>& inferred = programs_.inference().description;
  if ((inferred && validate_input(*inferred, input.contents(), inferred->bounds).objection) ||
      objection_to(input, problem_.bounds))
    return false;
  if (!programs_.inference().ends_with_newline && input.contents().ends_with('\n')) return false;
  return !inferred || !problem_.has(Role::reference) || run_checked(input).succeeded();
}

bool ProblemTools::is_unsound_on(const Fd& input) {
  if (programs_.get(Role::reference).toolchain->language.compile_checked.empty() || problem_.project)
    return false;
  const sandbox::Report report = run_checked(input);
  return report.breach == sandbox::Breach::none && !report.succeeded();
}

sandbox::Report ProblemTools::run_checked(const Fd& input) {
  if (!checked_reference_)
    checked_reference_ =
        std::make_unique<toolchain::Runner>(programs_.engine().host, programs_.checked_reference());
  sandbox::RunLimits limits = generous_limits(problem_.limits.time * 2);
  limits.stack = mebibytes(512);
  return run_solution(*checked_reference_, programs_, input, limits).report;
}

Bounds ProblemTools::reach_of(const Fd& whole) {
  const Fd part = standard_input_of(whole, problem_);
  const Fd& input = part ? part : whole;
  if (!problem_.description.empty())
    return validate_input(*programs_.inference().description, input.contents(), problem_.bounds).reach;
  Bounds reach;
  if (!problem_.has(Role::validator) ||
      objection_of(problem_.programs.at(Role::validator), input, {},
                   {"JUDGE_REACHED=reached", "JUDGE_BOUNDS=" + to_string(problem_.bounds)}))
    return reach;
  const Fd file = runner(Role::validator).box().open_result("reached");
  const Strings fields = file ? words(file.head(mebibytes(1))) : Strings();
  for (std::size_t at = 0; at + 2 < fields.size(); at += 3)
    reach[fields[at]] = {std::stoll(fields[at + 1]), std::stoll(fields[at + 2])};
  return reach;
}

std::optional<std::string> ProblemTools::objection_of(const fs::path& validator, const Fd& input,
                                                      Strings arguments, Strings environment) {
  input.rewind();
  const sandbox::Run run{.command = std::move(arguments),
                         .environment = std::move(environment),
                         .limits = generous_limits(kGeneratingTime),
                         .input = &input};
  const sandbox::Report report = runner(validator).run(run);
  // Packages' validators often object by failing an assertion.
  if (!problem_.package && crashed(runner(validator), report)) fail(Role::validator, report, run.limits);
  const bool passes = problem_.package ? report.exit_code == problem_.package->valid_status
                                       : report.exit_code == 0 || report.exit_code == kKattisValid;
  if (passes && !crashed(runner(validator), report)) return std::nullopt;
  const std::string_view reason = trim(report.errors);
  return reason.empty() ? fmt::format("the validator exited with status {}", report.exit_code)
                        : printable(reason, 400);
}

Fd ProblemTools::answer(const Fd& input, bool is_inferred) {
  const bool is_interactive = problem_.has(Role::interactor);
  if (is_interactive && !(problem_.package && problem_.has(Role::checker) && problem_.has(Role::reference)))
    return Fd::sealed("");
  // Holding the reference to the real limits is for `judge verify`; the data should not depend on them.
  sandbox::RunLimits limits =
      generous_limits(is_inferred ? problem_.limits.time
                                  : std::max<Duration>(problem_.limits.time * 10, std::chrono::seconds(10)));
  limits.memory = std::max(limits.memory, problem_.limits.memory);
  if (is_interactive) {
    const Machine::Core core(programs_.engine().machine);
    const Interaction talk =
        interact(runner(Role::reference), limits, *this, input, Fd::sealed(""), core.cpu());
    if (!talk.judgement || talk.judgement->credit == 0)
      throw ProgramFailure("the interactor does not accept the reference");
    return transcript();
  }
  SolutionRun result = run_solution(runner(Role::reference), programs_, input, limits);
  if (!result.report.succeeded()) fail(Role::reference, result.report, limits);
  if (!result.output) throw ProgramFailure("the reference did not write " + problem_.output_file);
  return std::move(result.output);
}

CheckerProtocol ProblemTools::protocol() const {
  CheckerProtocol protocol = problem_.protocol;
  if (test_->checker_arguments) protocol.arguments = *test_->checker_arguments;
  // A test that is worth nothing can still be right or wrong.
  if (protocol.needs_test_points())
    protocol.full_score = test_->points.value_or(0) > 0 ? *test_->points : 100;
  return protocol;
}

sandbox::Run ProblemTools::judging_run(const Fd& input, const Fd& answer) {
  const FileNames names = file_names(problem_.protocol);
  sandbox::Run run{.command = checker_arguments(protocol()),
                   .limits = generous_limits(problem_.protocol.time_limit),
                   .attachments = {{names.input, &input}, {names.answer, &answer}},
                   .keeps_folder = std::exchange(continues_, false)};
  if (problem_.package) run.limits.scratch = mebibytes(128);
  return run;
}

Judgement ProblemTools::check(const Fd& input, const Fd& output, const Fd& answer) {
  const Fd part = problem_.has(Role::checker) ? standard_input_of(input, problem_) : Fd();
  const Fd& given = part ? part : input;
  if (!problem_.packs_answers()) return check_one(given, output, answer);
  TextParts got = parts_of(output.contents());
  const TextParts wanted = parts_of(answer.contents());
  Judgement worst = check_one(given, Fd::sealed(got.lead), Fd::sealed(wanted.lead));
  for (const std::string& name : problem_.compared_files) {
    if (worst.credit > 0 && got.named.contains(name) && !wanted.named.contains(name) &&
        problem_.has(Role::reference))
      return Judgement::failure(Verdict::WA, tr("wrote a file named {}, and should not have", name));
  }
  for (const auto& [name, text] : wanted.named) {
    if (worst.credit == 0) break;
    if (name == kExitStatusPart) {
      if (trim(got.named[name]) == trim(text)) continue;
      return Judgement::failure(Verdict::WA, tr("exited with status {}, and should have with {}",
                                                std::string(trim(got.named[name])), std::string(trim(text))));
    }
    if (!got.named.contains(name))
      return Judgement::failure(Verdict::WA, tr("did not write a file named {}", name));
    Judgement judgement = check_one(given, Fd::sealed(got.named[name]), Fd::sealed(text));
    judgement.message = tr("{}: {}", name, judgement.message);
    if (judgement.credit < worst.credit) worst = std::move(judgement);
  }
  return worst;
}

Judgement ProblemTools::check_one(const Fd& input, const Fd& output, const Fd& answer) {
  if (!problem_.has(Role::checker)) return compare(answer, output, comparison(), programs_.vocabulary());
  Judgement judgement = run_checker(runner(Role::checker), input, output, answer);
  for (const fs::path& checker :
       problem_.package ? problem_.package->more_checkers : std::vector<fs::path>()) {
    if (judgement.credit == 0) break;
    const Judgement other = run_checker(runner(checker), input, output, answer);
    if (other.credit < judgement.credit || other.score) judgement = other;
  }
  if (judgement.credit == 0 && !problem_.many_answers && !problem_.has(Role::interactor)) {
    judgement.difference = compare(answer, output, {}).difference;
  }
  return judgement;
}

Judgement ProblemTools::run_checker(toolchain::Runner& checker, const Fd& input, const Fd& output,
                                    const Fd& answer) {
  sandbox::Run run = judging_run(input, answer);
  output.rewind();
  run.input = &output;
  run.attachments.push_back({file_names(problem_.protocol).output, &output});
  const Fd printed =
      problem_.protocol.convention == CheckerProtocol::Convention::syzoj ? Fd::in_memory() : Fd();
  if (printed) run.output = &printed;
  const sandbox::Report report = checker.run(run);
  return judgement_of(Role::checker, checker, report, run.limits, printed ? printed.head(kibibytes(1)) : "");
}

Judgement ProblemTools::judgement_of(Role role, toolchain::Runner& judge, const sandbox::Report& report,
                                     const sandbox::RunLimits& limits, std::string printed) {
  if (crashed(judge, report)) fail(role, report, limits);
  const auto read = [&](const std::string& name) -> std::optional<std::string> {
    const Fd file = judge.box().open_result(name);
    return file ? std::optional(file.head(kibibytes(64))) : std::nullopt;
  };
  try {
    return interpret({report.exit_code, report.errors, read, std::move(printed)}, protocol());
  } catch (const Error& error) {
    throw ProgramFailure(fmt::format("the {} failed: {}", to_string(role), trim(error.what())));
  }
}

Fd ProblemTools::transcript() {
  const Fd file = runner(Role::interactor).box().open_result(kOutputName);
  return file ? load_test_file(file, /*raw=*/true) : Fd::sealed("");
}

Fd ProblemTools::next_pass() {
  if (problem_.protocol.passes == 1) return {};
  const sandbox::Box& box = runner(problem_.has(Role::interactor) ? Role::interactor : Role::checker).box();
  const Fd file = box.open_result(kNextPassName);
  if (!file) return {};
  Fd input = load_test_file(file, /*raw=*/true);
  box.remove_result(kNextPassName);
  continues_ = true;
  return input;
}

std::string ProblemTools::ask_scorer(const Strings& arguments, const std::string& lines) {
  const Fd input = Fd::sealed(lines);
  const Fd output = Fd::in_memory();
  const sandbox::Run run{
      .command = arguments, .limits = generous_limits(kGeneratingTime), .input = &input, .output = &output};
  const sandbox::Report report = runner(Role::scorer).run(run);
  if (!report.succeeded()) fail(Role::scorer, report, run.limits);
  return output.head(kibibytes(1));
}

}  // namespace judge::testgen
