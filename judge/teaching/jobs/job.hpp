#pragma once

// What passes between the server and its workers, through the database.
//
// Long work is done in stages. A worker does one, and finishes the job with a record that says that there is
// more. The server shows what it has, and queues the next stage if that is still wanted.

#include "explain/explain.hpp"
#include "jobs/job_id.hpp"
#include "jobs/snapshot_cache.hpp"

namespace judge::jobs {

struct JobRequest {
  enum class Kind : std::uint8_t { grade, trial, explain, search, ask };
  /// Whether a trial is traced, and is told its first wrong step.
  enum class Steps : std::uint8_t { none, plain, with_fault };

  Kind kind = Kind::grade;
  std::string snapshot{};
  std::string language{};
  FileSet files{};
  grade::Extent extent = grade::Extent::unless_slow;
  /// For a trial: the student's own input, in place of the samples.
  std::optional<std::string> input{};
  /// The record of the program's result so far: for an explanation, a search, or grading that is unfinished.
  std::string result{};
  /// The encoding of files that are not Unicode; empty to detect it.
  std::string encoding{};
  /// For a trial: see Trial::tag.
  std::string tag{};
  /// The assignment's flags, which follow the language's own.
  Strings flags{};
  /// For an explanation: the part to add.
  explain::Stage stage = explain::Stage::input;
  Steps steps = Steps::none;
};

/// The job that carries a request.
tables::Job job_for(const JobId& id, const std::string& owner, tables::Priority priority,
                    const JobRequest& request);

/// Throws Refusal unless this is a program, and the problem can take it.
void require_acceptable(LoadedProblem& loaded, const toolchain::Submission& program);
/// Whether a student may edit this file of a sample in the page.
bool can_be_typed(std::string_view file);
/// What a student typed, as a trial's input. `field` gives the input, the arguments, the call and each
/// file:NAME of the first sample. Throws Refusal.
std::string trial_input(LoadedProblem& loaded, const std::function<std::string(const std::string&)>& field);

/// A student's files, to be read in the class's `encoding` if they need one.
toolchain::Submission program_of(const toolchain::Language& language, FileSet files,
                                 const std::string& encoding);

/// A run on the samples or on the student's own input. It holds nothing hidden.
struct Trial {
  struct Case {
    grade::TestResult result{};
    /// The start of each, printable. There is no answer to the student's own input.
    std::string input{};
    std::optional<std::string> answer{};
    std::string output{};
  };

  std::string problem{};
  /// CE or JE if nothing was run, and RV if it breaks a rule.
  Verdict verdict = Verdict::JE;
  std::string compile_log{};
  std::vector<Case> runs{};
  bool own_input = false;
  /// The page's own label for the text that it sent. With it, the page can tell whether the program has been
  /// edited since.
  std::string tag{};
  std::vector<grade::Finding> findings{};
  bool wanted_trace = false;
  /// Of the first run that failed, or else of the first.
  std::optional<grade::Trace> trace{};
};

/// What explaining has made of a result. Releases up to 1.1.0 stored the whole result again, which has these
/// fields under the same names, and so reads as a finished explanation.
struct Explanation {
  std::optional<grade::Counterexample> counterexample{};
  /// With those that grading made.
  std::vector<grade::Finding> findings{};
  std::optional<grade::Repair> repair{};
  /// Nothing once no more can be found.
  std::optional<explain::Stage> next{};
  std::optional<grade::Trace> trace{};
};

/// A program as it is stored.
struct Source {
  FileSet files{};
  /// The encoding that was found for it, such as from the rest of its download; may be empty.
  std::string encoding{};
  /// The names of what was handed in with it, such as a report.
  Strings others{};
  /// For answers: grade::asked_text. It is apart from the files, which their author may download.
  std::string asked{};
};

/// What a worker says of itself.
struct WorkerInfo {
  std::string name{};
  std::string version{};
  std::string sandbox{};
  std::size_t jobs = 0;
  /// The CPU time of one fixed piece of work.
  Duration pace{};
  /// By the ids of the languages that it takes.
  std::map<std::string, std::string> compilers{};
};

std::string encode(const JobRequest& request);
std::string encode(const Trial& trial);
std::string encode(const Explanation& explanation);
std::string encode(const WorkerInfo& info);
std::string encode(const Source& source);

/// These throw if the bytes are damaged, or from a newer judge.
JobRequest decode_request(std::string_view bytes);
Trial decode_trial(std::string_view bytes);
Explanation decode_explanation(std::string_view bytes);
WorkerInfo decode_worker_info(std::string_view bytes);
Source decode_source(std::string_view bytes);
std::vector<Question> decode_questions(std::string_view bytes);

struct JobResult {
  /// An encoded Trial, Explanation or grade::Result. Grading may give a result that is unfinished, and a
  /// search gives one with at most a finding. Asking gives questions, or nothing if it can make none.
  std::string record;
  /// The judge failed, and might not on another try.
  bool failed = false;
};

/// Does one stage of the job of this id. Throws only sql::Unavailable; after any other failure it returns
/// give_up().
JobResult run_job(const JobId& job, std::string_view request, SnapshotCache& snapshots,
                  const tables::Store& store);
/// The result to store for a job that cannot be done. For an explanation or for questions, its record is
/// empty.
JobResult give_up(const JobId& job, const std::string& reason);

}  // namespace judge::jobs
