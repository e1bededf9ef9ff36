#pragma once

#include <functional>

#include "cli/session.hpp"
#include "grade/result.hpp"
#include "intake/upload.hpp"

namespace judge::cli {

/// The arguments of a command that takes one submission to one problem.
struct SubmissionOptions : Options {
  std::string problem;
  std::string source;
  std::string encoding;

  void declare(Arguments& arguments);
  /// Of those, --language, --encoding and --locale.
  void declare_source(Arguments& arguments);
  intake::GatheredProgram read_program(Session& session, const Problem& exercise) const;
};

/// The result of `judging`, or JE if it fails for any reason but bad input. That way a script that asked for
/// JSON gets a document even from a machine with no sandbox.
grade::Result or_judge_error(const Problem& problem, const toolchain::Submission& submission,
                             const std::function<grade::Result()>& judging);

ExitStatus exit_status_of(Verdict verdict);

}  // namespace judge::cli
