#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

namespace judge::jobs {

/// Judging one submission against one revision of its problem.
struct GradingJob {
  std::int64_t submission = 0;
  std::int64_t revision = 0;
  /// How many times the teacher has had it judged again after a JE.
  int retries = 0;
};

/// Running a program on the samples or on the student's own input. An account has one at a time.
struct TrialJob {
  std::string account;
};

/// Explaining the result of a grading job. `account` is the submission's author, even if the teacher asked.
struct ExplainingJob {
  std::string account;
  GradingJob graded;
};

/// Searching for an input on which a program fails, although a grading job has accepted it.
struct SearchingJob {
  GradingJob graded;
};

/// Making this many questions for one student about a program of theirs.
struct AskingJob {
  std::string account;
  std::int64_t submission = 0;
  int count = 0;
};

using JobId = std::variant<GradingJob, TrialJob, ExplainingJob, SearchingJob, AskingJob>;

/// The form in which ids are stored: "g:12:1:0", "t:ann", "e:ann:g:12:1:0", "s:g:12:1:0" or
/// "q:ann:12:3". It must never change.
std::string to_string(const JobId& id);
/// Throws Error if the text is not in that form.
JobId parse_job_id(std::string_view text);

}  // namespace judge::jobs
