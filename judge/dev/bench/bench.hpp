#pragma once

// Every figure is a ratio of two things timed in turn on this machine, so it holds on a slower one.

#include <functional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::bench {

using Seconds = std::chrono::duration<double>;

class Bench {
 public:
  Bench();

  fs::path operator/(const fs::path& name) const { return folder_.path() / name; }
  const fs::path& program() const { return program_; }

  /// Starts a program with posix_spawn and waits; returns its peak memory. Throws unless it exits with
  /// `status`.
  static Bytes spawn(const Strings& command, const fs::path& input = "/dev/null", int status = 0);
  Bytes judge(Strings arguments, int status = 0) const;

  /// The median time of each action, over rounds in which they take turns. A first round warms up.
  static std::vector<Seconds> medians(int rounds, const std::vector<std::function<void()>>& actions);

  static void report(const std::string& measure, double figure, const std::string& detail);
  void require_at_most(double target, const std::string& measure, double figure, const std::string& detail);
  void require_at_least(double target, const std::string& measure, double figure, const std::string& detail);
  bool all_met() const { return all_met_; }

 private:
  TemporaryFolder folder_;
  fs::path program_;
  bool all_met_ = true;
};

/// The most that a running process has had resident.
double peak_mebibytes_of(pid_t process);

void cost_of_a_test(Bench& bench);
void compiling(Bench& bench);
void comparing(Bench& bench);
void stressing(Bench& bench);
void grading_a_class(Bench& bench);
void grading_c(Bench& bench);
void grading_cpp(Bench& bench);
void grading_python(Bench& bench);
void grading_java(Bench& bench);
void grading_unit_tests(Bench& bench);
void grading_by_frameworks(Bench& bench);
void comparing_shortcuts(Bench& bench);
void cost_of_explaining(Bench& bench);
void hosting(Bench& bench);
void serving_the_scoreboard(Bench& bench);
void running_a_term(Bench& bench);
void opening_papers(Bench& bench);
void starting_a_site(Bench& bench);
void explaining_on_a_server(Bench& bench);
void rushing(Bench& bench);
void several_workers(Bench& bench);
void queueing(Bench& bench);
void waiting_for_pages(Bench& bench);

}  // namespace judge::bench
