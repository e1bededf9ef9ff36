#pragma once

// A problem and its results as the pages of a contest or a course show them.

#include "jobs/entries.hpp"
#include "jobs/job.hpp"
#include "web/core/responses.hpp"

namespace judge::web {

/// Statements with their samples, each made once. Threads may share one.
class StatementViews {
 public:
  /// `page` is the address of the problem's page, beneath which its files are.
  Json view(jobs::LoadedProblem& loaded, const std::string& snapshot, const std::string& page, bool chinese);

 private:
  std::mutex mutex_;
  /// By page and language, with the snapshot from which each was made.
  std::map<std::pair<std::string, bool>, std::pair<std::string, Json>> made_;
};

/// `path` is "statement.pdf", "samples/1.in" or "files/NAME". Throws Refusal if there is no such file.
Response public_file(jobs::LoadedProblem& loaded, const Strings& path, bool chinese);
/// `name` is such as "7.in" or "7.ans", and may be that of a hidden test.
Response test_file(jobs::LoadedProblem& loaded, const fs::path& name);

/// Those of `allowed` that the problem takes. `usual` is the id of the one that is chosen at first.
Json languages_view(jobs::LoadedProblem& loaded, const std::vector<jobs::LanguageEntry>& allowed,
                    const std::string& usual);
/// Null unless a trial is running, or the last was for this problem.
Json trial_view(bool is_running, const std::optional<jobs::Trial>& trial, const Problem& problem,
                bool for_teacher);
/// Every test that was run, for the teacher.
Json tests_view(const grade::Result& result);

}  // namespace judge::web
