#pragma once

// What goes into one run of a program, and what comes out.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::sandbox {

struct RunLimits {
  /// Over all threads and children.
  Duration cpu = std::chrono::seconds(1);
  /// A backstop for programs that wait. Time spent queueing for a busy processor does not count.
  Duration wall = std::chrono::seconds(3);
  /// Peak resident memory, less files mapped from the page cache. The stack may use all of it.
  Bytes memory = mebibytes(256);
  /// Zero for a stack so large that `memory` runs out first.
  Bytes stack{};
  /// Standard output, when it is a file.
  Bytes output = mebibytes(64);
  /// Standard error. Only its two ends are kept, so by default it may be any length.
  Bytes errors = Bytes(INT64_MAX);
  /// The files in the working folder.
  Bytes scratch = mebibytes(16);
  /// Processes and threads at one time. Past it, creating one fails.
  int tasks = 64;
  /// Count memory that is declared or reserved, touched or not, as NOI does.
  bool count_address_space = false;
  /// Count it as over its CPU time as soon as it is proved that it would never end.
  bool stops_if_endless = false;
  /// How often it is looked at, and so how far it can overshoot a limit.
  Duration look_interval = std::chrono::milliseconds(10);
};

/// A read-only file that appears in the working folder.
struct Attachment {
  std::string name;
  const Fd* file = nullptr;
};
inline constexpr int kMostAttachments = 8;
/// Attachments are descriptors of the run, from this one up.
inline constexpr int kFirstAttachment = 3;

/// How to spare runs their program's start-up. The program, which must be linked dynamically, is started once
/// in a box and halted where it first opens a certain file. Runs with the same command are then forked from
/// there, and are charged the start-up's time and memory. Where that does not work, they start as usual.
struct SharedStart {
  /// The end of that file's path.
  std::string halts_at;
  /// All that the program folder holds meanwhile. It must have nothing of any one submission's.
  FileSet files{};
  std::vector<Attachment> attachments{};
  /// Changes with the attachments' contents.
  std::string version{};
};

struct Run {
  /// The program's path and its arguments.
  Strings command{};
  /// NAME=value; nothing else is in the environment.
  Strings environment{};
  RunLimits limits{};
  /// A sealed in-memory file or a pipe, since a run could reopen any other file for writing. Null for none.
  const Fd* input = nullptr;
  /// Null sends standard output to wherever standard error goes.
  const Fd* output = nullptr;
  std::vector<Attachment> attachments{};
  /// Keep the run on this logical CPU.
  std::optional<int> cpu{};
  /// Start with the files that the last run left. Only for a problem's own programs, and a compiler's steps.
  bool keeps_folder = false;
  std::optional<SharedStart> shared_start{};
  /// The working folder starts with writable copies of these, which do not count against `limits.scratch`.
  FileSet files{};
  /// What the program is told that it is called; empty for its path.
  std::string name{};
};

/// A limit that a run was seen to break.
enum class Breach : std::uint8_t { none, memory, cpu, wall, output, errors, scratch };

/// The measured part of a Report.
struct Measurements {
  /// Meaningful when `signal` is 0.
  int exit_code = 0;
  int signal = 0;
  Breach breach = Breach::none;
  /// The sandbox ended the run, for a breach or on request, so `signal` says nothing of the program.
  bool stopped = false;
  /// It was stopped early, so `cpu` is below the limit that it would have broken.
  bool is_endless = false;
  Duration cpu{};
  /// The part of `cpu` that a shared start has saved.
  Duration saved_cpu{};
  Duration wall{};
  Bytes memory{};
  /// An allocation too large for this machine that the program asked for; zero if there was none.
  Bytes refused{};
};

struct Report : Measurements {
  /// The start and the end of standard error, at most 64 KiB.
  std::string errors;
  /// In a box that audits: the system calls that it tried and that the sandbox does not offer.
  Strings denied_calls{};

  bool succeeded() const { return breach == Breach::none && signal == 0 && exit_code == 0; }
};

}  // namespace judge::sandbox
