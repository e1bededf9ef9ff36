#pragma once

#include "testgen/problem_programs.hpp"

namespace judge::variants {

/// A submission, with the one file of it that may be edited.
class EditableSubmission {
 public:
  /// With its main file. Nothing unless it is in C, C++, Java or Python, and can be run on an input alone.
  static std::optional<EditableSubmission> of(testgen::ProblemPrograms& programs,
                                              const toolchain::Submission& submission);

  /// One for each of the author's files that is built, this one first.
  std::vector<EditableSubmission> for_each_file() const;

  testgen::ProblemPrograms& programs() const { return *programs_; }
  const toolchain::Language& language() const { return *submission_.language; }
  bool is_python() const { return language().is_python(); }
  bool is_java() const { return language().syntax == syntax::Grammar::java; }
  /// In UTF-8, with Unix newlines.
  const std::string& source() const { return submission_.files.at(file_); }
  /// As a finding names it: empty if it is the only one.
  std::string file() const { return submission_.files.size() == 1 ? "" : file_; }

  /// What the compiler calls it.
  std::string name_in(const toolchain::Sources& sources) const;

  /// With another text for the file.
  toolchain::Submission submission_with(std::string source) const;
  toolchain::Sources sources_with(std::string source) const {
    return programs_->arrange(submission_with(std::move(source)));
  }

 private:
  EditableSubmission(testgen::ProblemPrograms& programs, toolchain::Submission submission, std::string file)
      : programs_(&programs), submission_(std::move(submission)), file_(std::move(file)) {}

  testgen::ProblemPrograms* programs_;
  toolchain::Submission submission_;
  std::string file_;
};

}  // namespace judge::variants
