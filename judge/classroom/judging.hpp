#pragma once

#include <deque>

#include "base/message.hpp"
#include "classroom/mapping.hpp"
#include "grade/grader.hpp"

namespace judge::classroom {

/// As much of a result as is held in memory for a whole class.
struct Outcome {
  Verdict verdict = Verdict::JE;
  /// From 0 to 1.
  double share = 0;
  /// Positions among the problem's tests.
  std::vector<std::uint32_t> failed{};
  /// What the first failing test, the compiler or the judge said.
  Message complaint{};
  std::vector<grade::Finding> findings{};
  grade::Provenance provenance{};
  /// The kind of exception that ended the first failing test, such as "IndexError"; may be empty.
  std::string exception{};
};

Outcome outcome_of(const grade::Result& result);

/// The results of a class's hand-ins, however they were obtained. For any thread.
class Results {
 public:
  Results() = default;
  Results(const Results&) = delete;
  Results& operator=(const Results&) = delete;
  virtual ~Results() = default;

  virtual const Outcome& outcome(std::size_t hand_in) const = 0;
  virtual grade::Result result(std::size_t hand_in) const = 0;
  virtual const testgen::TestData& data(std::size_t task) const = 0;
};

/// Grades a class's hand-ins side by side. Each result goes to disk as soon as it is known, and a later run
/// does again only what has changed. Identical programs share one result.
class Judging : public Results {
 public:
  /// Brings each task's tests in `data_folders` up to date, and throws if it cannot. Results are kept in
  /// `store`. The arguments must outlive it.
  Judging(Engine& engine, const Assignment& assignment, const std::vector<fs::path>& data_folders,
          const std::vector<HandIn>& hand_ins, fs::path store);

  /// With `fresh`, nothing from earlier runs is used.
  void grade(bool fresh);
  /// Adds counterexamples and findings to these hand-ins' results.
  void explain(const std::vector<std::size_t>& hand_ins, std::uint64_t seed);
  /// Removes the stored results that this run had no use for.
  void forget_the_rest() const;

  const Outcome& outcome(std::size_t hand_in) const override { return jobs_[job_of_[hand_in]].outcome; }
  grade::Result result(std::size_t hand_in) const override;
  /// How many distinct programs there are, and how many of them this run had to judge.
  std::size_t programs() const { return jobs_.size(); }
  std::size_t judged() const { return judged_; }

  const testgen::TestData& data(std::size_t task) const override { return *data_[task]; }

 private:
  struct Job {
    const HandIn* hand_in = nullptr;
    std::string conditions;
    /// Of the file that has its latest result.
    std::string name{};
    /// Why it cannot be judged at all; empty if it can.
    std::string error{};
    Outcome outcome{};
  };

  Job job_for(const HandIn& hand_in);
  /// The result in a file, and the key of what it was obtained from.
  std::optional<std::pair<std::string, grade::Result>> load(const std::string& name) const;
  /// Whether there is a result for this key, which is then the job's.
  bool recall(Job& job, const std::string& name, const std::string& key) const;
  void keep(Job& job, const std::string& name, const std::string& key, const grade::Result& result) const;

  Engine& engine_;
  const Assignment& assignment_;
  fs::path store_;
  std::deque<testgen::ProblemPrograms> programs_;
  std::deque<grade::Grader> graders_;
  std::vector<const testgen::TestData*> data_;
  Strings plans_;
  std::vector<Job> jobs_;
  std::vector<std::size_t> job_of_;
  std::size_t judged_ = 0;
};

}  // namespace judge::classroom
