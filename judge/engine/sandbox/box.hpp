#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "base/process.hpp"
#include "sandbox/channel.hpp"
#include "sandbox/host.hpp"
#include "sandbox/run.hpp"

namespace judge::sandbox {

/// How a run, in its working folder, names the folder that Box::install fills.
inline constexpr std::string_view kProgramFolder = "../program/";

/// What runs in a box see of the host.
struct View {
  /// Paths that can be read and executed. Those that do not exist are left out.
  Strings readable{};
  /// Whether /dev/zero and the random devices exist. A compiler that is told to include one would never end.
  bool endless_devices = true;
  /// Huge pages speed a compiler up, but they would round up the memory that a submission is charged.
  bool huge_pages = false;
  /// Report the system calls that are denied. This replaces the other seccomp rules, so use it only for the
  /// judge's own programs.
  bool audit = false;

  bool operator==(const View&) const = default;
};

/// What all the runs that this thread has finished have cost: their CPU time, and the wait for any that slept
/// until it was stopped. Unlike the clock, it does not depend on how busy the machine is.
Duration cost_of_runs();

/// A place to run one program many times: a launcher process that holds the costly parts of the
/// sandbox. Each run starts with an empty working folder and no process of an earlier run.
/// A run's failure is in its Report; the sandbox's own failure is an Error. For one thread at a time.
class Box {
 public:
  Box(const Host& host, const View& view);
  Box(const Box&) = delete;
  Box& operator=(const Box&) = delete;
  /// Ends any run, and returns when all that the box made is gone.
  ~Box() = default;

  /// Adds files to the program folder, where runs can read and execute but not change them.
  void install(const FileSet& files);
  void uninstall();
  /// The working folder's absolute path, as runs see it.
  const fs::path& work_folder() const { return work_folder_; }

  Report run(const Run& run);

  /// The steps of run(), for two programs that talk. The caller may close the run's files after start().
  void start(const Run& run);
  /// Becomes readable when finish() would not wait.
  const Fd& completion() const { return channel_.socket(); }
  void stop();
  /// Stops the run once it has read all of its input and is waiting for more.
  void stop_when_idle();
  Report finish();

  /// A file that the last run left in its working folder; empty if it is missing, or is a link or
  /// anything else but a regular file. `name` has no slash.
  Fd open_result(const std::string& name) const;
  void remove_result(const std::string& name) const;
  /// The regular files that the last run left whose names have one of these endings. No link is followed.
  FileSet collect(const Strings& endings) const;

  /// Removes the program and all that its runs left. Returns false if the box cannot be made as good as new,
  /// and must be destroyed.
  bool clear() noexcept;
  /// Whether the launcher is alive, and has no run under way.
  bool is_waiting() const;

 private:
  Box(const Host& host, const View& view, std::pair<Channel, Channel> ends);
  Reply receive(std::vector<Fd>& descriptors);
  void send(LauncherRequest::Kind kind, const Run& run, const std::string& server);
  /// The name of the fork server for the run, which is started if need be.
  std::string server_for(const Run& run);
  void start_server(const Run& run, const std::string& name);

  Fd null_;
  Process launcher_;
  Channel channel_;  // After launcher_: closing it is what ends the launcher.
  Fd program_folder_;
  Fd box_folder_;
  fs::path work_folder_;
  bool running_ = false;
  bool can_fork_;
  Strings servers_;
  std::set<std::string> failed_servers_;
};

}  // namespace judge::sandbox
