#pragma once

// Running many variants of a program on many inputs, each for no more than a fork. Nothing here decides a
// mark: a variant that does well is afterwards graded like any submission.

#include "variants/probes.hpp"
#include "variants/variant_builds.hpp"

namespace judge::variants {

struct Trace {
  struct Line {
    std::int64_t runs = 0;
    /// Whether it ran in the second half of the run.
    bool is_late = false;
  };
  struct Write {
    int line = 0;
    /// How much had been printed after it.
    std::size_t end = 0;
  };

  std::map<int, Line> lines{};
  std::vector<Write> writes{};
};

struct Outcome {
  enum class End : std::uint8_t {
    ended,
    failed,
    /// For its time, its steps or the length of its output.
    stopped,
  };

  End end = End::failed;
  /// If it has failed by exiting; otherwise 0.
  int exit_status = 0;
  Duration cpu{};
  std::string output{};
  Trace trace{};
  /// Of the probes that it passed, if it ended.
  std::vector<ProbeReading> readings{};
};

/// What each run may use.
struct Allowance {
  Duration time{};
  std::size_t output_bytes = 0;
  /// How often it may pass a condition's probe. Unlike time, that is the same on every machine.
  std::int64_t steps = INT64_MAX;
  /// A run is ten times as quick without a fork, but could then leave something behind for the next.
  /// Java never forks.
  bool shares_process = false;
};

struct Job {
  std::size_t variant = 0;
  std::string_view input{};
};

/// A source, which is variant 0, and what each of some edits makes of it, numbered from 1.
class Variants {
 public:
  /// Except in Python, each edit must fit a schema.
  Variants(const EditableSubmission& editable, const SyntaxTree& tree, std::span<const Edit> edits,
           Checks checks, CpuBudget& budget);
  /// Another source in place of the submission's, as the only variant.
  static Variants alone(const EditableSubmission& editable, const std::string& source, Checks checks,
                        CpuBudget& budget);
  /// The source alone, whose outcomes have a trace.
  static Variants traced(const EditableSubmission& editable, const SyntaxTree& tree, Checks checks,
                         CpuBudget& budget);

  /// The source alone, whose outcomes have readings. It has no probes if they do not compile.
  static Variants probed(const EditableSubmission& editable, const SyntaxTree& tree, Checks checks,
                         CpuBudget& budget);

  /// Those that compile, in order. Empty if the source itself does not.
  const std::vector<std::size_t>& numbers() const { return build_.numbers; }
  const std::vector<Probe>& probes() const { return probes_; }
  /// A source with no condition has all that it needs.
  bool has_probes() const { return has_probes_; }

  /// An outcome for each job. Those for which the budget does not last have failed.
  std::vector<Outcome> run(std::span<const Job> jobs, const Allowance& each);
  std::vector<Outcome> run(std::string_view input, std::span<const std::size_t> numbers,
                           const Allowance& each);
  Outcome run_unchanged(std::string_view input, const Allowance& allowance);

 private:
  Variants(const EditableSubmission& editable, VariantBuild build, CpuBudget& budget);

  /// Adds an outcome for at least the first.
  void run_some(std::span<const Job> jobs, const Allowance& each, std::vector<Outcome>& outcomes);

  const EditableSubmission& editable_;
  CpuBudget& budget_;
  VariantBuild build_;
  bool traces_ = false;
  bool has_probes_ = false;
  std::vector<Probe> probes_;
  std::unique_ptr<toolchain::Runner> runner_;
};

}  // namespace judge::variants
