#pragma once

#include <cstdint>
#include <optional>

#include "grade/control.hpp"
#include "grade/result.hpp"
#include "grade/rule_check.hpp"
#include "testgen/test_data.hpp"

namespace judge::grade {

/// Which tests to run. Those left out are SKIP, and are the same whatever the number of jobs.
enum class Extent : std::uint8_t {
  every_test,
  /// Leave out tests that can no longer change the score or the verdict.
  while_it_matters,
  /// The same, but only after a test of their group has run out of time.
  unless_slow,
  /// Only the verdict is wanted, so leave out all after one that fails.
  until_a_failure,
};

/// What to do once a test has used up its time.
enum class AfterTimeOut : std::uint8_t {
  go_on,
  /// If the verdict is then certain, leave the later tests for another call: see Result::is_unfinished.
  pause,
};

/// Whether a failure counts only where the reference passes (Control). It is not so for trying the problem's
/// own solutions, whose failures are what the teacher wants to see.
enum class Failures : std::uint8_t { controlled, as_they_come };

/// Judges a submission. The command line, a class and a contest all get their results from here.
///
/// For each reading of its files that is worth trying (readings.hpp), it compiles the submission, checks the
/// rules (RuleCheck), runs the tests (TestSession), and scores them (scoring.hpp). TestRunner decides the
/// verdict of each test. Answers to questions and blanks go to answer_marking.hpp.
class Grader {
 public:
  /// The problem's test data is kept in `data_folder`, and is brought up to date when first needed.
  Grader(testgen::ProblemPrograms& programs, fs::path data_folder, Failures failures = Failures::controlled)
      : programs_(programs), data_folder_(std::move(data_folder)), failures_(failures) {}

  /// Whatever goes wrong with the submission is a verdict, and so is JE for the rest. Only a submission
  /// that cannot be understood, or a manifest that cannot, is an InputError.
  ///
  /// Tests that are as they were in `earlier`, a result under the same conditions(), are not run again.
  /// Once data() has returned, any number of threads may call this.
  Result grade(const toolchain::Submission& submission, Extent extent, const Result* earlier,
               const Parallelism& parallelism, AfterTimeOut after = AfterTimeOut::go_on);
  Result grade(const toolchain::Submission& submission, Extent extent = Extent::every_test,
               const Result* earlier = nullptr) {
    return grade(submission, extent, earlier, programs_.engine().parallelism);
  }

  /// Changes with all that could change how the submission does on a given test: its text, the toolchain,
  /// the limits, the checker, the sandbox and the judge. Throws as grade does, or MissingToolchain.
  std::string conditions(const toolchain::Submission& submission) const;
  /// Changes with the tests and their groups. Throws as data does.
  std::string plan();

  testgen::ProblemPrograms& programs() const { return programs_; }
  /// Throws as prepare_test_data does.
  const testgen::TestData& data();

 private:
  struct Call {
    Extent extent;
    const Result* earlier;
    const Parallelism& parallelism;
    AfterTimeOut after = AfterTimeOut::go_on;
  };

  /// JE, with its provenance.
  Result unjudged(const toolchain::Submission& submission) const;
  bool are_answers(const toolchain::Submission& submission) const {
    return submission.language->is_answers() && programs_.problem().questions;
  }
  std::string program_conditions(const toolchain::Submission& submission) const;
  Result grade_answers(const toolchain::Submission& submission, const Parallelism& parallelism);
  Result grade_reading(const toolchain::Submission& submission, const Call& call);
  void fill(Result& result, const toolchain::Language& language, toolchain::Sources sources,
            const Call& call);

  void run_tests(Result& result, const toolchain::Program& program, const Call& call);
  /// What a failed sample says is shown to its author, so it must come from a build with no hidden test. So
  /// must the compiler's messages, if a macro could have put a test into them.
  void hide_tests_in(Result& result, const toolchain::Submission& submission);
  bool leaks(Result& result, const RuleCheck& rules);

  testgen::ProblemPrograms& programs_;
  fs::path data_folder_;
  std::optional<testgen::TestData> data_;
  Failures failures_;
  Control control_{*this};
};

}  // namespace judge::grade
