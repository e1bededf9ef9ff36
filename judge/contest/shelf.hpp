#pragma once

#include "search/secrets.hpp"
#include "store/store.hpp"

namespace judge::contest {

/// A stored problem, ready to judge with. Threads may share one.
class Shelved {
 public:
  Shelved(Engine& engine, Problem problem);

  const Problem& problem() const { return programs_.problem(); }
  testgen::ProblemPrograms& programs() { return programs_; }
  grade::Grader& grader() { return grader_; }
  /// The input and the answer of a test, as programs get them.
  Fd input(std::size_t test);
  Fd answer(std::size_t test);
  const search::Secrets& secrets();

 private:
  testgen::ProblemPrograms programs_;
  grade::Grader grader_;
  std::mutex finding_;
  std::optional<search::Secrets> secrets_;
};

/// The snapshots that this machine has fetched. Threads may share one, and processes its folder.
class Shelf {
 public:
  Shelf(Engine& engine, const fs::path& folder);

  Engine& engine() const { return engine_; }
  /// Fetches it through `store` if it has to. Throws Error.
  Shelved& get(const std::string& snapshot, const store::Store& store);

 private:
  Engine& engine_;
  fs::path folder_;
  std::mutex looking_;
  std::map<std::string, std::unique_ptr<Shelved>> shelved_;
};

}  // namespace judge::contest
