#pragma once

#include "explain/missed_failures.hpp"
#include "problem/test_text.hpp"
#include "repair/cases.hpp"
#include "search/hidden_tests.hpp"
#include "tables/store.hpp"

namespace judge::jobs {

/// A stored problem, ready to judge with. Threads may share one.
class LoadedProblem {
 public:
  LoadedProblem(Engine& engine, Problem problem);

  const Problem& problem() const { return programs_.problem(); }
  testgen::ProblemPrograms& programs() { return programs_; }
  grade::Grader& grader() { return grader_; }
  /// The input and the answer of a test, as programs get them.
  Fd input(std::size_t test);
  Fd answer(std::size_t test);
  /// Empty unless the problem packs its inputs, and has a sample.
  Invocation first_sample();
  const search::HiddenTests& hidden();
  /// The first call takes seconds.
  const explain::MissedFailures& missed_failures();
  const std::shared_ptr<repair::FreshCases>& fresh_cases() const { return fresh_cases_; }

 private:
  testgen::ProblemPrograms programs_;
  grade::Grader grader_;
  std::mutex hidden_mutex_;
  std::optional<search::HiddenTests> hidden_inputs_;
  std::mutex missed_mutex_;
  std::optional<explain::MissedFailures> missed_;
  std::shared_ptr<repair::FreshCases> fresh_cases_ = std::make_shared<repair::FreshCases>();
};

/// The snapshots that this machine has fetched. Threads may share one, and processes its folder.
class SnapshotCache {
 public:
  SnapshotCache(Engine& engine, const fs::path& folder);

  Engine& engine() const { return engine_; }
  /// Fetches it through `store` if it has to. Throws Error.
  std::shared_ptr<LoadedProblem> get(const std::string& snapshot, const tables::Store& store);
  /// Removes every other snapshot from memory, from the folder and from the database, unless a job needs it.
  /// It is only for the server, and not while a snapshot is being taken.
  void keep_only(std::set<std::string> snapshots, const tables::Store& store);
  /// For a worker on another machine: removes from memory and from the folder what the server has removed
  /// from the database. The folder must be for this database alone.
  void follow(const tables::Store& store);

 private:
  Engine& engine_;
  fs::path folder_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<LoadedProblem>> loaded_;
};

}  // namespace judge::jobs
