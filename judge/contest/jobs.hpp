#pragma once

// What passes between the server and its workers, through the database.

#include "contest/shelf.hpp"

namespace judge::contest {

struct JobRequest {
  enum class Kind : std::uint8_t { grade, trial, explain };

  Kind kind = Kind::grade;
  std::string snapshot{};
  std::string language{};
  FileSet files{};
  grade::Extent extent = grade::Extent::unless_slow;
  /// For a trial: the student's own input, in place of the samples.
  std::optional<std::string> input{};
  /// For an explanation: the record of the result to explain.
  std::string result{};
  /// The contest's, for files that are not Unicode.
  std::string encoding{};
  /// For a trial: see Trial::tag.
  std::string tag{};
};

/// A job's id starts with the letter of its kind.
JobRequest::Kind kind_of_job(std::string_view id);

/// A student's files, to be read in the contest's `encoding` if they need one.
toolchain::Submission program_of(const toolchain::Language& language, FileSet files,
                                 const std::string& encoding);

/// A run on the samples or on the student's own input. It holds nothing hidden.
struct Trial {
  struct Run {
    grade::TestResult result{};
    /// The start of each, printable. There is no answer to the student's own input.
    std::string input{};
    std::optional<std::string> answer{};
    std::string output{};
  };

  std::string problem{};
  /// CE or JE if nothing was run.
  Verdict verdict = Verdict::JE;
  std::string compile_log{};
  std::vector<Run> runs{};
  bool own_input = false;
  /// What the page that sent it calls this state of the program, so that it can tell a later one.
  std::string tag{};
};

/// What a worker says of itself.
struct WorkerCard {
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
std::string encode(const WorkerCard& card);
std::string encode(const FileSet& files);

/// These throw if the bytes are damaged, or from a newer judge.
JobRequest decode_request(std::string_view bytes);
Trial decode_trial(std::string_view bytes);
WorkerCard decode_card(std::string_view bytes);
FileSet decode_files(std::string_view bytes);

struct Performance {
  /// That of a grade::Result, or for a trial of a Trial.
  std::string record;
  /// The judge failed, and might not on another try.
  bool failed = false;
};

/// Does the job of this id. Throws only store::Unavailable; any other failure is a JE in the record.
Performance perform(const std::string& job, std::string_view request, Shelf& shelf,
                    const store::Store& store);
/// What a job comes to if it cannot be done. An explanation's record is then empty.
Performance give_up(const std::string& job, const std::string& reason);

}  // namespace judge::contest
