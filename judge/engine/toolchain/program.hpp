#pragma once

#include <memory>
#include <string>

#include "base/message.hpp"
#include "sandbox/box_pool.hpp"
#include "toolchain/harness.hpp"
#include "toolchain/launch.hpp"
#include "toolchain/locate.hpp"

namespace judge::toolchain {

/// A program that is ready to run. It is a value in memory, so nothing on disk can change it.
struct Program {
  std::shared_ptr<const Toolchain> toolchain;
  FileSet files;
  /// What {main} stands for in the run command.
  std::string main;
  Harness harness{};
  /// What its runtime may start from, as one file for the program's folder; may be null.
  std::shared_ptr<const FileSet> archive{};
  Launch launch{};
};

/// The environment of a compiler or a program in `box`. None of it comes from the judge's own.
Strings environment_for(const Toolchain& toolchain, const sandbox::Box& box, const Placeholders& values);

/// Removes the sandbox's folder from the file names in a message.
std::string without_box_paths(const std::string& text, const sandbox::Box& box);

/// A program in a box of its own, to be run any number of times by one thread.
class Runner {
 public:
  Runner(const sandbox::Host& host, const Program& program, bool audit = false);

  /// `run.command` holds only the arguments, and `run.limits.memory` is the problem's own limit: the
  /// language's command and its memory allowance are added here.
  sandbox::Report run(sandbox::Run run);
  void start(sandbox::Run run);
  sandbox::Report finish();

  /// What a run has said, as its author should see it.
  std::string for_author(const std::string& messages) const;
  Duration allowance() const { return allowance_; }

  sandbox::Box& box() { return *box_; }
  const Language& language() const { return toolchain_->language; }

 private:
  std::shared_ptr<const Toolchain> toolchain_;
  Harness harness_;
  std::string main_;
  Strings archive_flags_;
  Duration allowance_;
  std::string name_;
  /// Empty unless the program has withheld files.
  std::string withheld_;
  std::optional<sandbox::SharedStart> shared_start_;
  Placeholders values_;
  sandbox::BoxPool::Lease box_;
};

/// What went wrong in a run that did not succeed, such as "killed by SIGSEGV (invalid memory access)".
Message describe_failure(const sandbox::Report& report, const sandbox::RunLimits& limits);

}  // namespace judge::toolchain
