#pragma once

// The programs that a submission's files could be. Nothing here decides: readings.hpp runs them.

#include "check/verdict.hpp"
#include "testgen/problem_programs.hpp"
#include "toolchain/mentions.hpp"

namespace judge::grade {

/// One program among the files, with the ways to build it, the likeliest first.
struct Candidate {
  struct Way {
    toolchain::Reading reading{};
    /// It is worth trying only after one of these; empty for after any failure.
    std::vector<Verdict> after{};
  };

  /// The file or class by which its author would know it.
  std::string name{};
  std::vector<Way> ways{};
  /// Whether another part of the submission uses it, so that it may be only a helper.
  bool is_used = false;

  const Strings& sources() const { return ways.front().reading.sources; }
  const std::string& start() const { return ways.front().reading.start; }
};

/// Its arguments must outlive it.
class CandidateFinder {
 public:
  /// Throws Unsuitable.
  CandidateFinder(testgen::ProblemPrograms& programs, const toolchain::Submission& submission);

  bool teacher_starts() const { return whole_.teacher_starts; }
  /// With everything built, in a language that is compiled as a whole. Never empty.
  std::vector<Candidate> whole() const;
  /// With fewer files, for when the whole does not compile or breaks a rule.
  std::vector<Candidate> narrower() const;

 private:
  toolchain::Build build(const toolchain::Reading& reading) const;
  Candidate as_one_program() const;
  std::vector<Candidate> by_start_file() const;
  /// In Java, the calls go into the file that has the most of the reference's methods.
  std::vector<Candidate> by_called_file() const;
  /// The classes with a main: those of the file in which the reading starts, if it names one.
  std::vector<Candidate> by_start_class(const toolchain::Reading& reading) const;
  std::vector<Candidate> by_symbols() const;
  std::vector<Candidate> java_programs_from(const std::string& file,
                                            const toolchain::Mentions& mentions) const;
  std::vector<Candidate> by_java_types() const;
  std::vector<Candidate> by_main() const;

  testgen::ProblemPrograms& programs_;
  const toolchain::Submission& submission_;
  const toolchain::Language& language_;
  toolchain::Sources whole_;
  FileSet texts_;
};

}  // namespace judge::grade
