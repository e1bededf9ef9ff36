#include "grade/grader.hpp"

#include <fmt/format.h>

#include <array>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/message.hpp"
#include "grade/answer_marking.hpp"
#include "grade/readings.hpp"
#include "grade/score_tree.hpp"
#include "grade/scoring.hpp"
#include "grade/signatures.hpp"
#include "grade/test_session.hpp"
#include "problem/question_fields.hpp"
#include "testgen/unit_build.hpp"

namespace judge::grade {
namespace {

Finding unknown_encoding(const std::string& file) {
  const Message place = tr("--encoding, or in the assignment or contest file");
  return {kUnknownEncoding, 0,
          tr("the encoding of {} could not be told, so its text was not converted; if that text matters, {}",
             printable(file), encoding_advice(place))};
}

/// Whether a test that was failed is still not UTF-8 as programs get it.
bool has_undecoded_test(const Result& result, const Problem& problem, const testgen::TestData& data) {
  const TestResult* const failed = result.deciding_test();
  if (failed == nullptr || problem.raw_bytes || problem.goes_beyond_streams()) return false;
  const testgen::Test& test = data.tests[static_cast<std::size_t>(failed - result.tests.data())];
  return std::ranges::any_of(std::array{&test.input, &test.answer}, [&](const testgen::TestFile* file) {
    return file->open().size() <= mebibytes(1) &&
           !is_utf8(testgen::load_test_file(file->open(), problem).contents());
  });
}

Strings missing_files(const toolchain::Submission& submission, const Problem& problem) {
  return problem.project ? problem.project->missing_from(submission.files) : Strings();
}

Strings further_conditions(testgen::ProblemPrograms& programs, const toolchain::Submission& submission) {
  const std::optional<Package>& package = programs.problem().package;
  const ExitRule exit_rule = programs.problem().exit_rule;
  if (programs.problem().goes_beyond_streams() || exit_rule != ExitRule::zero || programs.problem().project)
    return {programs.data_digest(), std::to_string(static_cast<int>(exit_rule)),
            join(missing_files(submission, programs.problem()), "\n")};
  if (!package) return {};
  Strings parts{std::to_string(package->largest_source.value_or(Bytes()).count()),
                std::to_string(programs.problem().protocol.passes)};
  for (const fs::path& checker : package->more_checkers) parts.push_back(programs.fingerprint(checker));
  for (const auto& [name, file] : package->working_files) parts.push_back(name + sha256(read_or_empty(file)));
  return parts;
}

/// Why the problem does not take the source; empty if it does.
std::string objection_to(const toolchain::Submission& submission, const testgen::ProblemPrograms& programs) {
  try {
    programs.arrange(submission);
  } catch (const toolchain::Unsuitable& error) {
    return fmt::format("error: {}\n", error.what());
  }
  const Problem& problem = programs.problem();
  Bytes size;
  for (const auto& [name, bytes] : submission.files) size += Bytes(std::ssize(bytes));
  if (!problem.package || size <= problem.package->largest_source.value_or(size)) return "";
  return "error: the source is larger than the problem's limit of " +
         to_string(*problem.package->largest_source) + "\n";
}

void require_files(const toolchain::Submission& submission, const Problem& problem) {
  const Strings missing = missing_files(submission, problem);
  if (!missing.empty())
    throw Blameless(tr("the hand-in lacks {}, so the teacher must decide its mark", join_list(missing)));
}

/// Whether it could have the compiler print the code that uses it.
bool can_quote_callers(const toolchain::Submission& submission) {
  return submission.language->takes_headers() && std::ranges::any_of(submission.files, [&](const auto& file) {
           std::string text = text_of(submission, file.first);
           // A word may be split over lines.
           std::erase_if(text, [](char byte) { return byte == '\\' || std::isspace(byte & 0xff) != 0; });
           return has_text(text, "define") || has_text(text, "consteval");
         });
}

/// If any test is hidden, drops what the samples wrote to standard error, and returns those worth running
/// again.
std::vector<std::size_t> silence_samples(Result& result, const Problem& problem) {
  std::vector<std::size_t> samples;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    if (problem.is_sample(index)) samples.push_back(index);
  }
  if (samples.size() == result.tests.size()) return {};
  for (const std::size_t index : samples) result.tests[index].errors.clear();
  std::erase_if(samples, [&](std::size_t index) {
    return !contains(std::array{Verdict::WA, Verdict::PE, Verdict::RE},
                     result.tests[index].judgement.verdict);
  });
  return samples;
}

/// The JE that `error` makes of a result.
Result failed_with(const std::exception& error, const Problem& problem, const Result& result) {
  Result failed = blank_result(problem, result.language);
  failed.error = error.what();
  if (const auto* const blameless = dynamic_cast<const Blameless*>(&error))
    failed.findings = {{kBlameless, 0, blameless->reason}};
  failed.provenance = result.provenance;
  return failed;
}

void reject_for_rules(Result& result) {
  result.verdict = Verdict::RV;
  result.score = 0;
  for (GroupResult& group : result.groups) group = {group.name, Verdict::RV, 0, group.max_score};
}

}  // namespace

const testgen::TestData& Grader::data() {
  if (!data_) data_ = prepare_test_data(programs_, data_folder_);
  return *data_;
}

std::string Grader::conditions(const toolchain::Submission& submission) const {
  const Problem& problem = programs_.problem();
  if (are_answers(submission)) {
    Fingerprint digest;
    digest.add(version()).add(problem.id).add_all(submission.files).add(submission.encoding);
    digest.add(Record<QuestionFields>().encode(*problem.questions, 1));
    if (problem.has_blanks())
      digest.add(program_conditions(programs_.read_solution(problem.programs.at(Role::reference))));
    return digest.hex();
  }
  return program_conditions(submission);
}

std::string Grader::program_conditions(const toolchain::Submission& submission) const {
  const Problem& problem = programs_.problem();
  Engine& engine = programs_.engine();
  const toolchain::Language& language = *submission.language;
  const Limits limits = limits_for(problem.limits, language);
  const CheckerProtocol& protocol = problem.protocol;
  const std::string objection = objection_to(submission, programs_);
  return Fingerprint()
      .add(version())
      .add(facts(engine.host.isolation()).name)
      .add(submission.sha256() + submission.reading.start)
      .add(objection.empty() ? engine.builder.fingerprint(language, programs_.arrange(submission))
                             : objection)
      .add_all(
          Strings{problem.id, language.id, problem.input_file, problem.output_file, problem.test_encoding})
      .add_all(language.run)
      .add(fmt::format("{} {} {} {} {} {}", limits.time.count(), limits.memory.count(), limits.output.count(),
                       limits.count_address_space, problem.raw_bytes, problem.many_answers))
      .add(to_string(problem.comparison))
      .add(std::to_string(static_cast<int>(protocol.scale)))
      .add(fmt::format("{} {} {}", static_cast<int>(protocol.convention), protocol.full_score,
                       protocol.time_limit.count()))
      .add_all(protocol.arguments)
      .add(programs_.fingerprint(Role::checker))
      .add(programs_.fingerprint(Role::interactor))
      .add_all(further_conditions(programs_, submission))
      .hex();
}

std::string Grader::plan() {
  const Problem& problem = programs_.problem();
  Fingerprint plan;
  plan.add(data().sha256);
  if (!problem.rules.empty()) plan.add(to_string(problem.rules));
  for (const TestSource& test : problem.tests)
    plan.add(fmt::format("{} {} {}", test.group, test.points.value_or(-1), rules_of(problem, test)));
  plan.add(programs_.fingerprint(Role::scorer)).add(fmt::format("{}", problem.max_score()));
  for (const ScoreNode& node : problem.package ? problem.package->score_tree : std::vector<ScoreNode>())
    plan.add_all(node.flags)
        .add(fmt::format("{} {} {} {}", node.stops_at_rejection, node.has_own_grader, node.accept_score,
                         node.reject_score));
  for (const Group& group : problem.groups) {
    plan.add(fmt::format("{} {} {}", group.name, group.points, static_cast<int>(group.scoring)));
    for (const std::size_t needed : group.depends_on) plan.add(std::to_string(needed));
  }
  return plan.hex();
}

Result Grader::grade(const toolchain::Submission& submission, Extent extent, const Result* earlier,
                     const Parallelism& parallelism, AfterTimeOut after) {
  if (are_answers(submission)) return grade_answers(submission, parallelism);
  if (!objection_to(submission, programs_).empty())
    return grade_reading(submission, {extent, nullptr, parallelism});
  std::vector<Result> results;
  const auto judge = [&](const toolchain::Submission& read) {
    const bool was_read_so = earlier != nullptr && earlier->reading == read.reading;
    const Result& result = results.emplace_back(
        grade_reading(read, {extent, was_read_so ? earlier : nullptr, parallelism, after}));
    return ReadingOutcome{result.verdict, result.score};
  };
  try {
    // A leak on a later test, a package's own scoring or another reading could still change the verdict.
    const Problem& problem = programs_.problem();
    if (after == AfterTimeOut::pause && (problem.rules.leaks == Rules::Leaks::reject ||
                                         (problem.package && !problem.package->score_tree.empty()) ||
                                         !has_one_reading(programs_, submission)))
      after = AfterTimeOut::go_on;
    const ReadingChoice choice = choose_reading(programs_, submission, judge);
    if (choice.doubt.en.empty()) {
      Result& chosen = results[choice.call];
      if (failures_ == Failures::controlled) hide_tests_in(chosen, submission.read_as(chosen.reading));
      return std::move(chosen);
    }
    Result undecided = unjudged(submission);
    undecided.error = choice.doubt.en;
    undecided.findings = {{kSeveralPrograms, 0, choice.doubt}};
    return undecided;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    Result failed = unjudged(submission);
    failed.error = error.what();
    return failed;
  }
}

Result Grader::unjudged(const toolchain::Submission& submission) const {
  const Problem& problem = programs_.problem();
  const sandbox::Host& host = programs_.engine().host;
  Result result = blank_result(problem, submission.language->id);
  result.provenance = {.judge_version = std::string(version()),
                       .sandbox = std::string(facts(host.isolation()).name),
                       .sandbox_mechanism = host.mechanism(),
                       .source_sha256 = submission.sha256(),
                       .limits = limits_for(problem.limits, *submission.language)};
  return result;
}

Result Grader::grade_answers(const toolchain::Submission& submission, const Parallelism& parallelism) {
  Result result = unjudged(submission);
  try {
    mark_answers(*this, submission, parallelism, result);
    return result;
  } catch (const std::exception& error) {
    return failed_with(error, programs_.problem(), result);
  }
}

Result Grader::grade_reading(const toolchain::Submission& submission, const Call& call) {
  Result result = unjudged(submission);
  result.reading = submission.reading;
  result.compile_log = objection_to(submission, programs_);
  if (!result.compile_log.empty()) {
    result.verdict = Verdict::CE;
    return result;
  }
  const toolchain::Sources sources = programs_.arrange(submission);
  if (submission.files.size() > 1 || !sources.replaced.empty()) result.files = sources.uses_of(submission);
  try {
    if (failures_ == Failures::controlled) require_files(submission, programs_.problem());
    fill(result, *submission.language, sources, call);
    if (failures_ == Failures::controlled) control_.vouch_for(result, *submission.language);
  } catch (const InputError&) {
    throw;
  } catch (const std::exception& error) {
    return failed_with(error, programs_.problem(), result);
  }
  if (result.verdict != Verdict::AC) {
    for (const std::string& file : sources.undecoded) result.findings.push_back(unknown_encoding(file));
  }
  return result;
}

void Grader::fill(Result& result, const toolchain::Language& language, toolchain::Sources sources,
                  const Call& call) {
  Engine& engine = programs_.engine();
  const std::shared_ptr<const toolchain::Toolchain> toolchain = engine.builder.toolchain(language);
  result.provenance.compiler = toolchain->version;
  for (const fs::path& secret : {programs_.problem().folder, data_folder_, engine.cache.folder()}) {
    toolchain::require_hidden(secret, *toolchain);
  }
  result.provenance.tests_sha256 = data().sha256;

  call.parallelism.progress("compiling", 0, 0);
  toolchain::Build build =
      engine.machine.among_others([&] { return testgen::build_solution(engine, language, sources); });
  result.compile_log = std::move(build.log);
  result.provenance.compile_command = std::move(build.command);
  if (!build.program) {
    result.verdict = Verdict::CE;
    result.findings = function_findings(programs_, language, sources, true, result.compile_log);
    return;
  }

  const RuleCheck rules(programs_, language, sources);
  const bool breaks_rules =
      engine.machine.among_others([&] { return rules.breaks_source_rules(*build.program, result.findings); });
  if (!breaks_rules) run_tests(result, *build.program, call);
  if (breaks_rules || leaks(result, rules)) reject_for_rules(result);
  const TestResult* const failed = result.deciding_test();
  append(result.findings,
         function_findings(programs_, language, sources, failed != nullptr, failed ? failed->errors : ""));
}

void Grader::hide_tests_in(Result& result, const toolchain::Submission& submission) {
  const Problem& problem = programs_.problem();
  if (result.verdict == Verdict::JE || !programs_.builds_tests_in(*submission.language)) return;
  const std::vector<std::size_t> failed = silence_samples(result, problem);
  const bool log_may_quote = !result.compile_log.empty() && can_quote_callers(submission);
  if ((failed.empty() && !log_may_quote) || !objection_to(submission, programs_).empty()) return;
  Engine& engine = programs_.engine();
  toolchain::Sources sources =
      programs_.arrange(submission, testgen::ProblemPrograms::Author::student, testgen::HeldTests::samples);
  engine.machine.among_others([&] {
    const toolchain::Build build = testgen::build_solution(engine, *submission.language, sources);
    if (log_may_quote) result.compile_log = build.log;
    if (build.program && result.verdict == Verdict::CE)
      result.compile_log +=
          "error: the hidden tests cannot be built with this; check each name, parameter and macro\n";
    std::optional<TestRunner> runner;
    if (build.program && !failed.empty()) runner.emplace(programs_, *build.program, problem.limits);
    for (const std::size_t index : failed) {
      TestResult again = runner ? runner->run(data_->tests[index]).result : TestResult();
      TestResult& test = result.tests[index];
      const bool is_alike = again.judgement.verdict == test.judgement.verdict;
      test.judgement.message = is_alike ? again.judgement.message : tr("the test did not pass");
      test.judgement.difference = std::move(again.judgement.difference);
      test.errors = std::move(again.errors);
    }
  });
}

bool Grader::leaks(Result& result, const RuleCheck& rules) {
  if (result.verdict == Verdict::JE) return false;
  std::vector<const testgen::Test*> passed;
  for (std::size_t index = 0; index < result.tests.size(); ++index) {
    if (result.tests[index].judgement.credit > 0) passed.push_back(&data_->tests[index]);
  }
  // A program that earns nothing is better told of its wrong answers.
  if (result.score == 0 && result.verdict != Verdict::AC) return false;
  return programs_.engine().machine.among_others(
      [&] { return rules.breaks_leak_rule(passed, result.verdict == Verdict::AC, result.findings); });
}

void Grader::run_tests(Result& result, const toolchain::Program& program, const Call& call) {
  programs_.prepare({Role::checker, Role::interactor}, call.parallelism);
  result.is_unfinished = !TestSession(programs_, *data_, program, call.extent, call.earlier)
                              .run(result.tests, call.parallelism, call.after);
  const Problem& problem = programs_.problem();
  score(problem, result);
  if (result.verdict != Verdict::JE && problem.package && !problem.package->score_tree.empty()) {
    testgen::ProblemTools tools(programs_);
    score_by_tree(problem, result, tools);
  }
  // An abrupt end could be the toolchain's or the sandbox's doing, which a self-test would show.
  const auto could_be_our_fault = [](const TestResult& test) { return is_abrupt(test.judgement.verdict); };
  if (result.verdict == Verdict::JE) {
    result.error = fmt::format("test {}: {}", result.deciding_test()->name,
                               result.deciding_test()->judgement.message.en);
  } else if (result.score == 0 || std::ranges::any_of(result.tests, could_be_our_fault)) {
    programs_.engine().builder.require_working(program.toolchain->language);
  }
  if (result.verdict != Verdict::JE && has_undecoded_test(result, programs_.problem(), *data_)) {
    result.findings.push_back(
        {kUnknownTestEncoding, 0,
         tr("the encoding of the failed test could not be told, so this verdict may be wrong; save the tests "
            "as UTF-8, or name their encoding with --test-encoding or in problem.yaml")});
  }
}

}  // namespace judge::grade
