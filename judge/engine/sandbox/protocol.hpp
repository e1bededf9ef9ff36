#pragma once

// The messages between a Box and its launcher. Both come from one build, so the layout is private.
//
//   Setup   ->                 <- Reply, with the program folder and the working folder's parent
//   Run     -> (with files)
//   Stop    -> (optional)      <- Reply
//   Server  -> (with files)    <- Reply
//   Reset   ->                 <- Reply
//   Empty   ->                 <- Reply, after which the judge fills the working folder for a Run that keeps
//   it

#include <cstdint>
#include <string>

#include "sandbox/isolation.hpp"
#include "sandbox/run.hpp"

namespace judge::sandbox {

/// Where cgroups for runs may be made. Under v2 the three are the same folder.
struct CgroupFolders {
  bool unified = false;
  std::string memory;
  std::string pids;
  std::string cpu;

  void fields(auto& archive) { archive(unified, memory, pids, cpu); }
};

/// Compiled seccomp programs; an empty one is not installed.
struct Filters {
  /// Installed once, in the launcher, and inherited by runs.
  std::string allowed;
  /// Installed in each run.
  std::string run;
  /// Replaces `run` when address space is counted.
  std::string run_counting_address_space;
  /// Whether the run's filters refer some calls to the launcher.
  bool notifies = false;
  /// Whether the filters refer denied calls to the launcher, which records each one and fails it.
  bool audits = false;

  void fields(auto& archive) { archive(allowed, run, run_counting_address_space, notifies, audits); }
};

struct Setup {
  Isolation isolation = Isolation::none;
  CgroupFolders cgroups;
  Filters filters;
  /// Existing host paths that runs may read and execute.
  Strings readable;
  /// Whether /dev/zero and the random devices exist.
  bool endless_devices = true;
  bool huge_pages = false;
  std::string temporary_folder;
  /// The library that makes fork servers; empty for none.
  std::string fork_hook;

  void fields(auto& archive) {
    archive(isolation, cgroups, filters, readable, endless_devices, huge_pages, temporary_folder, fork_hook);
  }
};

/// Sent with standard input, standard output unless it is merged, and then the attachments.
struct LauncherRequest {
  enum class Kind : std::uint8_t { run, start_server, stop, stop_when_idle, reset, empty_folder };

  Kind kind = Kind::run;
  /// An empty command is a dry run, which does every step of starting a program except execve.
  Strings command{};
  Strings environment{};
  Strings attachments{};
  RunLimits limits{};
  bool merge_output = false;
  std::optional<int> cpu{};

  bool keeps_folder = false;
  /// The fork server to start, or to run from if it is there.
  std::string server{};
  std::string name{};

  void fields(auto& archive) {
    archive(kind, command, environment, attachments, limits, merge_output, cpu, keeps_folder, server, name);
  }
};

struct Reply {
  /// Not empty if the sandbox itself failed.
  std::string failure{};
  /// After Setup: the working folder as runs see it.
  std::string work_folder{};
  Measurements measured{};
  std::string errors{};
  std::vector<int> denied_calls{};
  /// After a reset: whether earlier runs can have no effect on later ones.
  bool is_as_new = false;
  /// After a run or a server's start: the fork servers that there are.
  Strings servers{};

  void fields(auto& archive) {
    archive(failure, work_folder, measured, errors, denied_calls, is_as_new, servers);
  }
};

/// The user and group that runs get when the judge is root.
inline constexpr unsigned kUnprivilegedId = 65534;

}  // namespace judge::sandbox
