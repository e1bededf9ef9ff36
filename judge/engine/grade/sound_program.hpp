#pragma once

#include "testgen/problem_programs.hpp"

namespace judge::grade {

/// A program whose output is to be an answer key. It is built twice: once with unset variables as 0, and once
/// with whatever shows that its behaviour is undefined or a matter of chance. For one thread.
class SoundProgram {
 public:
  struct Outcome {
    std::string output{};
    /// Why the output cannot be relied on; empty if it can.
    Message fault{};

    bool is_sound() const { return fault.en.empty(); }
  };

  /// Throws Error if the machine fails, or Unsuitable.
  SoundProgram(testgen::ProblemPrograms& programs, const toolchain::Submission& submission,
               testgen::HeldTests held = testgen::HeldTests::all);

  Outcome run(const std::string& input);

 private:
  testgen::ProblemPrograms& programs_;
  Message fault_;
  std::optional<toolchain::Runner> usual_;
  std::optional<toolchain::Runner> wary_;
};

/// The answer to a question under `prints`, with its values. Throws BadTest if it has none that can be relied
/// on.
std::string printed_by(testgen::ProblemPrograms& programs, const Question& question);

/// Does that for every draw of every question.
void require_sound_questions(testgen::ProblemPrograms& programs);

}  // namespace judge::grade
