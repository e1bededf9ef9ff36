#include "contest/jobs.hpp"

#include "base/encoding.hpp"
#include "grade/record.hpp"
#include "grade/result_fields.hpp"
#include "grade/station.hpp"
#include "search/explain.hpp"

namespace judge::contest {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kMostSamplesTried = 10;
constexpr std::size_t kCharactersShown = 4000;

struct Source {
  FileSet files;
};

struct JobFields : grade::ResultFields {
  using grade::ResultFields::fields;

  static void fields(Source& source, auto visit) { visit("files", source.files); }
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
  }
  static void fields(Trial::Run& run, auto visit) {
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
  }
  static void fields(WorkerCard& card, auto visit) {
    visit("name", card.name);
    visit("version", card.version);
    visit("sandbox", card.sandbox);
    visit("jobs", card.jobs);
    visit("pace_us", card.pace);
    visit("compilers", card.compilers);
  }
};

std::string start_of(const Fd& file) {
  return file ? printable(file.head(kibibytes(16)), kCharactersShown) : "";
}

Trial::Run run_of(grade::Station::Trial done) {
  done.result.errors = printable(done.report.errors, kCharactersShown);
  return {.result = std::move(done.result), .output = start_of(done.output)};
}

std::vector<Trial::Run> run_samples(Shelved& shelved, grade::Station& station) {
  const Problem& problem = shelved.problem();
  std::vector<Trial::Run> runs;
  for (std::size_t test = 0; test < problem.tests.size() && runs.size() < kMostSamplesTried; ++test) {
    if (!problem.is_sample(test)) continue;
    Trial::Run& run = runs.emplace_back(run_of(station.run(shelved.grader().data().tests[test])));
    if (!problem.has(Role::interactor)) {
      run.input = start_of(shelved.input(test));
      run.answer = start_of(shelved.answer(test));
    }
    if (run.result.judgement.verdict == Verdict::TLE) break;
  }
  return runs;
}

Trial try_out(Shelved& shelved, const toolchain::Submission& submission, const JobRequest& request) {
  const std::optional<std::string>& input = request.input;
  testgen::ProblemPrograms& programs = shelved.programs();
  Engine& engine = programs.engine();
  Trial trial{.problem = shelved.problem().id,
              .verdict = Verdict::CE,
              .own_input = input.has_value(),
              .tag = request.tag};
  engine.machine.among_others([&] {
    const toolchain::Build build = engine.builder.build(*submission.language, programs.arrange(submission));
    trial.compile_log = build.log;
    if (!build.program) return;
    trial.verdict = Verdict::AC;
    grade::Station station(programs, *build.program, shelved.problem().limits);
    if (input) {
      const Fd typed = Fd::sealed(*input);
      trial.runs.emplace_back(run_of(station.run_unchecked(typed))).input = start_of(typed);
    } else {
      trial.runs = run_samples(shelved, station);
    }
  });
  return trial;
}

}  // namespace

std::string encode(const JobRequest& request) {
  return Record<JobFields>().encode(request, kFormat);
}
std::string encode(const Trial& trial) {
  return Record<JobFields>().encode(trial, kFormat);
}
std::string encode(const WorkerCard& card) {
  return Record<JobFields>().encode(card, kFormat);
}
std::string encode(const FileSet& files) {
  return Record<JobFields>().encode(Source{files}, kFormat);
}

JobRequest decode_request(std::string_view bytes) {
  return Record<JobFields>().decode<JobRequest>(bytes, kFormat);
}
Trial decode_trial(std::string_view bytes) {
  return Record<JobFields>().decode<Trial>(bytes, kFormat);
}
WorkerCard decode_card(std::string_view bytes) {
  return Record<JobFields>().decode<WorkerCard>(bytes, kFormat);
}
FileSet decode_files(std::string_view bytes) {
  return Record<JobFields>().decode<Source>(bytes, kFormat).files;
}

JobRequest::Kind kind_of_job(std::string_view id) {
  if (id.starts_with('t')) return JobRequest::Kind::trial;
  return id.starts_with('e') ? JobRequest::Kind::explain : JobRequest::Kind::grade;
}

toolchain::Submission program_of(const toolchain::Language& language, FileSet files,
                                 const std::string& encoding) {
  toolchain::Submission program{&language, std::move(files)};
  for (const auto& [name, bytes] : program.files) {
    if (program.encoding.empty()) program.encoding = encoding_if_needed(bytes, encoding);
  }
  return program;
}

Performance perform(const std::string& job, std::string_view request, Shelf& shelf,
                    const store::Store& store) {
  using Kind = JobRequest::Kind;
  try {
    const JobRequest asked = decode_request(request);
    Shelved& shelved = shelf.get(asked.snapshot, store);
    const toolchain::Submission submission =
        program_of(shelf.engine().languages.named(asked.language), asked.files, asked.encoding);
    if (asked.kind == Kind::trial) return {encode(try_out(shelved, submission, asked))};
    if (asked.kind == Kind::grade) {
      const grade::Result result = shelved.grader().grade(submission, asked.extent);
      return {grade::encode(result), result.verdict == Verdict::JE};
    }
    grade::Result result = grade::decode(asked.result).value();
    search::explain(shelved.grader(), submission, result, 0, shelved.secrets());
    return {grade::encode(result)};
  } catch (const store::Unavailable&) {
    throw;
  } catch (const std::exception& error) {
    return give_up(job, error.what());
  }
}

Performance give_up(const std::string& job, const std::string& reason) {
  if (kind_of_job(job) == JobRequest::Kind::trial) return {encode(Trial()), true};
  return {kind_of_job(job) == JobRequest::Kind::explain ? "" : grade::encode({.error = reason}), true};
}

}  // namespace judge::contest
