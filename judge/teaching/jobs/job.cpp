#include "jobs/job.hpp"

#include "asking/own_questions.hpp"
#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "grade/readings.hpp"
#include "grade/record.hpp"
#include "grade/result_fields.hpp"
#include "grade/signatures.hpp"
#include "grade/test_runner.hpp"
#include "problem/question_fields.hpp"
#include "testgen/unit_build.hpp"
#include "trace/wrong_step.hpp"

namespace judge::jobs {
namespace {

constexpr int kFormat = 1;
constexpr Bytes kLargestOwnInput = kibibytes(128);
constexpr std::size_t kMostSamplesTried = 10;
constexpr std::size_t kCharactersShown = 4000;

struct MadeQuestions {
  std::vector<Question> questions{};
};

struct JobFields : grade::ResultFields, QuestionFields {
  using grade::ResultFields::fields;
  using QuestionFields::fields;

  static void fields(MadeQuestions& made, auto visit) { visit("questions", made.questions); }
  static void fields(Source& source, auto visit) {
    visit("files", source.files);
    visit("encoding", source.encoding);
    visit("others", source.others, UnlessEmpty());
    visit("asked", source.asked, UnlessEmpty());
  }
  static void fields(JobRequest& request, auto visit) {
    visit("kind", request.kind);
    visit("snapshot", request.snapshot);
    visit("language", request.language);
    visit("files", request.files);
    visit("extent", request.extent);
    visit("input", request.input);
    visit("result", request.result);
    visit("encoding", request.encoding);
    visit("tag", request.tag);
    visit("flags", request.flags);
    visit("stage", request.stage);
    visit("steps", request.steps);
  }
  static void fields(Explanation& explanation, auto visit) {
    visit("counterexample", explanation.counterexample);
    visit("findings", explanation.findings);
    visit("repair", explanation.repair);
    visit("next", explanation.next);
    visit("trace", explanation.trace);
  }
  static void fields(Trial::Case& run, auto visit) {
    visit("result", run.result);
    visit("input", run.input);
    visit("answer", run.answer);
    visit("output", run.output);
  }
  static void fields(Trial& trial, auto visit) {
    visit("problem", trial.problem);
    visit("verdict", trial.verdict);
    visit("compile_log", trial.compile_log);
    visit("runs", trial.runs);
    visit("own_input", trial.own_input);
    visit("tag", trial.tag);
    visit("findings", trial.findings);
    visit("wanted_trace", trial.wanted_trace);
    visit("trace", trial.trace);
  }
  static void fields(WorkerInfo& info, auto visit) {
    visit("name", info.name);
    visit("version", info.version);
    visit("sandbox", info.sandbox);
    visit("jobs", info.jobs);
    visit("pace_us", info.pace);
    visit("compilers", info.compilers);
  }
};

std::string start_of(const Fd& file) {
  return file ? printable(file.head(kibibytes(16)), kCharactersShown) : "";
}

Trial::Case run_of(grade::TestRunner::Execution done) {
  done.result.errors = printable(done.report.errors, kCharactersShown);
  return {.result = std::move(done.result), .output = start_of(done.output)};
}

std::vector<Trial::Case> run_samples(LoadedProblem& loaded, grade::TestRunner& runner,
                                     std::vector<const testgen::Test*>& passed) {
  const Problem& problem = loaded.problem();
  std::vector<Trial::Case> runs;
  for (std::size_t test = 0; test < problem.tests.size() && runs.size() < kMostSamplesTried; ++test) {
    if (!problem.is_sample(test)) continue;
    Trial::Case& run = runs.emplace_back(run_of(runner.run(loaded.grader().data().tests[test])));
    if (!problem.has(Role::interactor)) {
      run.input = start_of(loaded.input(test));
      run.answer = start_of(loaded.answer(test));
    }
    if (run.result.judgement.credit > 0) passed.push_back(&loaded.grader().data().tests[test]);
    if (run.result.judgement.verdict == Verdict::TLE) break;
  }
  return runs;
}

Trial try_reading(LoadedProblem& loaded, const toolchain::Submission& submission,
                  const std::optional<std::string>& input) {
  testgen::ProblemPrograms& programs = loaded.programs();
  Engine& engine = programs.engine();
  Trial trial{.problem = loaded.problem().id, .verdict = Verdict::CE, .own_input = input.has_value()};
  toolchain::Sources sources =
      programs.arrange(submission, testgen::ProblemPrograms::Author::student, testgen::HeldTests::samples);
  engine.machine.among_others([&] {
    const toolchain::Build build = testgen::build_solution(engine, *submission.language, sources);
    trial.compile_log = build.log;
    if (!build.program) return;
    grade::TestRunner runner(programs, *build.program, loaded.problem().limits);
    std::vector<const testgen::Test*> passed;
    if (input) {
      const Fd typed = Fd::sealed(*input);
      trial.runs.emplace_back(run_of(runner.run_unchecked(typed))).input = start_of(typed);
    } else {
      trial.runs = run_samples(loaded, runner, passed);
    }
    const grade::RuleCheck rules(programs, *submission.language, sources);
    trial.verdict = Verdict::AC;
    try {
      if (rules.breaks_source_rules(*build.program, trial.findings) ||
          rules.breaks_leak_rule(passed, passed.size() == trial.runs.size(), trial.findings))
        trial.verdict = Verdict::RV;
    } catch (const Error&) {
      trial.findings.push_back(
          {grade::kUnchecked, 0,
           tr("it could not be told whether this keeps the rules, so your teacher would decide")});
    }
  });
  const auto failed = std::ranges::find_if(
      trial.runs, [](const Trial::Case& run) { return run.result.judgement.verdict != Verdict::AC; });
  const bool has_run_failed = failed != trial.runs.end();
  append(trial.findings,
         grade::function_findings(programs, *submission.language, sources,
                                  has_run_failed || trial.verdict == Verdict::CE,
                                  has_run_failed ? failed->result.errors : trial.compile_log));
  return trial;
}

grade::ReadingOutcome outcome_of(const Trial& trial) {
  grade::ReadingOutcome outcome{trial.verdict};
  for (const Trial::Case& run : trial.verdict == Verdict::AC ? trial.runs : std::vector<Trial::Case>()) {
    outcome.score += run.result.judgement.credit;
    if (outcome.verdict == Verdict::AC) outcome.verdict = run.result.judgement.verdict;
  }
  return outcome;
}

std::optional<grade::Trace> trace_of(const Trial& trial, LoadedProblem& loaded,
                                     const toolchain::Submission& submission, const JobRequest& request) {
  if (trial.runs.empty()) return std::nullopt;
  const Problem& problem = loaded.problem();
  std::optional<std::string> input = request.input;
  std::optional<std::string> answer;
  if (!input) {
    const auto failed = std::ranges::find_if(
        trial.runs, [](const Trial::Case& run) { return run.result.judgement.verdict != Verdict::AC; });
    std::vector<std::size_t> samples;
    for (std::size_t index = 0; index < problem.tests.size(); ++index) {
      if (problem.is_sample(index)) samples.push_back(index);
    }
    const std::size_t test =
        samples.at(static_cast<std::size_t>(failed == trial.runs.end() ? 0 : failed - trial.runs.begin()));
    if (loaded.input(test).size() > kibibytes(64)) return std::nullopt;
    input = loaded.input(test).contents();
    if (failed != trial.runs.end()) answer = loaded.answer(test).head(mebibytes(1));
  }
  std::optional<trace::Recording> recording = loaded.programs().engine().machine.among_others(
      [&] { return trace::record(loaded.programs(), submission, *input, testgen::HeldTests::samples); });
  if (!recording) return std::nullopt;
  if (request.steps == JobRequest::Steps::with_fault)
    recording->trace.first_wrong_step = failing_step(*recording, problem, answer ? &*answer : nullptr);
  return trace::shortened(std::move(recording->trace));
}

/// The samples choose the reading, as all the tests will when it is handed in.
Trial try_out(LoadedProblem& loaded, const toolchain::Submission& submission, const JobRequest& request) {
  std::vector<toolchain::Submission> readings;
  std::vector<Trial> trials;
  const bool is_plain = request.input && grade::has_one_reading(loaded.programs(), submission);
  const grade::ReadingChoice choice =
      grade::choose_reading(loaded.programs(), submission, [&](const toolchain::Submission& read) {
        readings.push_back(read);
        return outcome_of(
            trials.emplace_back(try_reading(loaded, read, is_plain ? request.input : std::nullopt)));
      });
  Trial trial = request.input && !is_plain ? try_reading(loaded, readings[choice.call], request.input)
                                           : std::move(trials[choice.call]);
  trial.tag = request.tag;
  trial.wanted_trace = request.steps != JobRequest::Steps::none;
  if (trial.wanted_trace) trial.trace = trace_of(trial, loaded, readings[choice.call], request);
  if (!choice.doubt.en.empty()) trial.findings.push_back({grade::kSeveralPrograms, 0, choice.doubt});
  return trial;
}

bool were_judged_alike(const grade::Provenance& one, const grade::Provenance& other) {
  return one.judge_version == other.judge_version && one.sandbox == other.sandbox &&
         one.compiler == other.compiler && one.compile_command == other.compile_command;
}

/// Goes as far as the next test that uses up its time, so that an endless loop holds no thread for long.
grade::Result grade_further(LoadedProblem& loaded, const toolchain::Submission& submission,
                            const JobRequest& request) {
  const std::optional<grade::Result> earlier =
      request.result.empty() ? std::nullopt : grade::decode(request.result);
  grade::Result result =
      loaded.grader().grade(submission, request.extent, earlier ? &*earlier : nullptr,
                            loaded.programs().engine().parallelism, grade::AfterTimeOut::pause);
  // Another worker may have begun it, and one score must not come from two different programs.
  if (earlier && !were_judged_alike(earlier->provenance, result.provenance))
    return loaded.grader().grade(submission, request.extent);
  return result;
}

std::string ask_about(LoadedProblem& loaded, const toolchain::Submission& program, const AskingJob& job) {
  MadeQuestions made{loaded.programs().engine().machine.among_others([&] {
    return asking::questions_about({loaded.grader(), *loaded.fresh_cases(), loaded.hidden()}, program,
                                   fmt::format("{} {}", job.account, job.submission),
                                   static_cast<std::size_t>(job.count));
  })};
  return made.questions.empty() ? "" : Record<JobFields>().encode(std::move(made), kFormat);
}

}  // namespace

std::string encode(const JobRequest& request) {
  return Record<JobFields>().encode(request, kFormat);
}
std::string encode(const Trial& trial) {
  return Record<JobFields>().encode(trial, kFormat);
}
std::string encode(const Explanation& explanation) {
  return Record<JobFields>().encode(explanation, kFormat);
}
std::string encode(const WorkerInfo& info) {
  return Record<JobFields>().encode(info, kFormat);
}
std::string encode(const Source& source) {
  return Record<JobFields>().encode(source, kFormat);
}

JobRequest decode_request(std::string_view bytes) {
  return Record<JobFields>().decode<JobRequest>(bytes, kFormat);
}
Trial decode_trial(std::string_view bytes) {
  return Record<JobFields>().decode<Trial>(bytes, kFormat);
}
Explanation decode_explanation(std::string_view bytes) {
  return Record<JobFields>().decode<Explanation>(bytes, kFormat);
}
WorkerInfo decode_worker_info(std::string_view bytes) {
  return Record<JobFields>().decode<WorkerInfo>(bytes, kFormat);
}
Source decode_source(std::string_view bytes) {
  return Record<JobFields>().decode<Source>(bytes, kFormat);
}

std::vector<Question> decode_questions(std::string_view bytes) {
  return Record<JobFields>().decode<MadeQuestions>(bytes, kFormat).questions;
}

tables::Job job_for(const JobId& id, const std::string& owner, tables::Priority priority,
                    const JobRequest& request) {
  return {to_string(id),
          owner,
          priority,
          request.language,
          encode(request),
          request.snapshot,
          static_cast<std::int64_t>(request.stage)};
}

void require_acceptable(LoadedProblem& loaded, const toolchain::Submission& program) {
  const Strings sources = program.sources();
  const auto is_blank = [](const auto& file) { return trim(without_byte_order_mark(file.second)).empty(); };
  refuse_unless(!std::ranges::all_of(program.files, is_blank), Refusal::Kind::invalid,
                tr("The program is empty."));
  // Such as an executable, an archive or a document, under a source's name.
  const auto is_binary = [&](const std::string& name) { return has_text(text_of(program, name), {"\0", 1}); };
  refuse_unless(sources.empty() || !std::ranges::all_of(sources, is_binary), Refusal::Kind::invalid,
                tr("None of the files is a source file in {}.", program.language->name));
  try {
    loaded.programs().arrange(program);
  } catch (const InputError& error) {
    throw Refusal(Refusal::Kind::invalid, {error.what()});
  }
}

bool can_be_typed(std::string_view file) {
  return file.size() <= kibibytes(16).size() && is_utf8(file) && !is_binary(file);
}

std::string trial_input(LoadedProblem& loaded, const std::function<std::string(const std::string&)>& field) {
  const Problem& problem = loaded.problem();
  refuse_unless(!problem.has(Role::interactor), Refusal::Kind::invalid,
                tr("An interactive problem runs only on its samples."));
  refuse_unless(!problem.has_unit_tests(), Refusal::Kind::invalid,
                tr("A problem with unit tests takes no input."));
  const auto lines_in = [&](const std::string& name) {
    const std::string text = with_unix_newlines(field(name));
    refuse_unless(text.size() <= kLargestOwnInput.size(), Refusal::Kind::too_large,
                  tr("The input is larger than {}.", to_string(kLargestOwnInput)));
    return with_last_newline(text);
  };
  Invocation typed{.call = std::string(trim(lines_in("call"))),
                   .input = lines_in("input"),
                   .files = loaded.first_sample().files};
  for (auto& [name, bytes] : typed.files) {
    if (can_be_typed(bytes)) bytes = lines_in("file:" + name);
  }
  try {
    typed.arguments = parse_arguments(field("arguments"));
  } catch (const InputError&) {
    throw Refusal(Refusal::Kind::invalid,
                  tr("Write the arguments on one line, close each quote, and put <, > and | in quotes."));
  }
  const testgen::Calls* const calls = loaded.programs().calls();
  refuse_unless(calls == nullptr || calls->suits_a_trial(typed.call), Refusal::Kind::invalid,
                tr("Start from a sample's call, and change only the values in it."));
  return to_text(problem, typed);
}

toolchain::Submission program_of(const toolchain::Language& language, FileSet files,
                                 const std::string& encoding) {
  toolchain::Submission program{&language, std::move(files)};
  for (const auto& [name, bytes] : program.files) {
    if (program.encoding.empty()) program.encoding = encoding_if_needed(bytes, encoding);
  }
  return program;
}

JobResult run_job(const JobId& job, std::string_view request, SnapshotCache& snapshots,
                  const tables::Store& store) {
  using Kind = JobRequest::Kind;
  try {
    const JobRequest asked = decode_request(request);
    const std::shared_ptr<LoadedProblem> held = snapshots.get(asked.snapshot, store);
    LoadedProblem& loaded = *held;
    toolchain::Language language = snapshots.engine().languages.named(asked.language);
    append(language.flags, asked.flags);
    const toolchain::Submission submission = program_of(language, asked.files, asked.encoding);
    if (asked.kind == Kind::trial) return {encode(try_out(loaded, submission, asked))};
    if (asked.kind == Kind::grade) {
      const grade::Result result = grade_further(loaded, submission, asked);
      return {grade::encode(result), result.verdict == Verdict::JE && !result.has_several_programs()};
    }
    grade::Result result = grade::decode(asked.result).value();
    if (asked.kind == Kind::ask)
      return {ask_about(loaded, submission.read_as(result.reading), std::get<AskingJob>(job))};
    if (asked.kind == Kind::search) {
      grade::Result found;
      if (const auto finding = loaded.missed_failures().of(submission.read_as(result.reading), {}))
        found.findings = {*finding};
      return {grade::encode(found)};
    }
    const std::optional<explain::Stage> next =
        explain::add_stage(asked.stage, loaded.grader(), submission, result,
                           {.hidden = loaded.hidden(), .fresh_cases = loaded.fresh_cases()});
    return {encode(Explanation{result.counterexample, result.findings, result.repair, next, result.trace})};
  } catch (const sql::Unavailable&) {
    throw;
  } catch (const std::exception& error) {
    return give_up(job, error.what());
  }
}

JobResult give_up(const JobId& job, const std::string& reason) {
  if (std::holds_alternative<TrialJob>(job)) return {encode(Trial()), true};
  const bool can_do_without =
      std::holds_alternative<ExplainingJob>(job) || std::holds_alternative<AskingJob>(job);
  return {can_do_without ? "" : grade::encode({.error = reason}), true};
}

}  // namespace judge::jobs
