// The launcher: a small single-threaded process that starts the runs of one Box. Its standard input is
// the channel to the judge, and it leaves, cleaning up, when that closes.

#include <fcntl.h>
#include <grp.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "sandbox/launcher/keeper.hpp"
#include "sandbox/launcher/root.hpp"
#include "sandbox/launcher/supervisor.hpp"

namespace judge::sandbox {
namespace {

/// Linux may share the processor equally between sessions, whatever the priority of the processes in them. It
/// lets an ordinary user change that only ten times a second. If this fails, the box merely runs sooner.
void keep_low_priority() {
  constexpr int kTries = 4;
  const int niceness = getpriority(PRIO_PROCESS, 0);
  const Fd session = niceness > 0 ? Fd::try_open("/proc/self/autogroup", O_WRONLY) : Fd();
  const std::string text = std::to_string(niceness);
  for (int tries = 0; session && tries < kTries; ++tries) {
    if (write(session.get(), text.data(), text.size()) >= 0 || errno != EAGAIN) return;
    usleep(100'000);
  }
}

/// Resets the process state that was inherited from the judge's parent, so that no run inherits it.
Channel start_clean() {
  closefrom(3);
  Fd socket(checked(fcntl(0, F_DUPFD_CLOEXEC, kReservedDescriptors), "take the channel"));
  const Fd null(checked(fcntl(1, F_DUPFD_CLOEXEC, kReservedDescriptors), "take /dev/null"));
  for (int number = 0; number < kReservedDescriptors; ++number) dup3(null.get(), number, O_CLOEXEC);
  setsid();  // Ctrl-C ends the judge; we notice, and clean up.
  keep_low_priority();
  umask(022);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  for (const int resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    getrlimit(resource, &limit);
    limit.rlim_cur = limit.rlim_max;
    setrlimit(resource, &limit);
  }
  return Channel(std::move(socket));
}

void serve(const Channel& channel, const Setup& setup, Cgroup* cgroup, const OwnedFolder* host_folder) {
  Fd hook = setup.fork_hook.empty() ? Fd() : Fd::open(setup.fork_hook, O_RDONLY);
  Fd machine_events = cgroup ? Fd() : Fd::try_open("/proc/vmstat", O_RDONLY);
  BoxFolder folder = host_folder ? use_host_folder(host_folder->path()) : enter_new_root(setup);
  BoxState box{setup,
               cgroup,
               Scratch(folder.path / "work", host_folder == nullptr),
               Fd::open("/dev/null", O_RDWR),
               std::move(hook),
               std::move(machine_events)};
  if (!fs::exists("/proc/thread-self/children"))
    throw Error("the kernel was built without CONFIG_PROC_CHILDREN");
  prepare_to_spawn(setup);
  channel.send(Reply{.work_folder = box.scratch.path()},
               std::array{folder.program.get(), Fd::open(folder.path, O_PATH).get()});
  folder.program.close();

  while (true) {
    std::vector<Fd> files;
    const std::optional<LauncherRequest> request = channel.receive<LauncherRequest>(files);
    if (!request) return;
    // A request to stop can cross the reply of a run that has just ended.
    if (request->kind == LauncherRequest::Kind::run || request->kind == LauncherRequest::Kind::start_server)
      channel.send(supervise(box, channel, *request, std::move(files)));
    if (request->kind == LauncherRequest::Kind::empty_folder) {
      box.scratch.reset(request->limits.scratch, {}, /*keeps=*/false);
      channel.send(Reply());
    }
    if (request->kind == LauncherRequest::Kind::reset) {
      box.scratch.clear();
      channel.send(Reply{.is_as_new = cgroup == nullptr || cgroup->forget_runs()});
    }
  }
}

void reporting_failure(const Channel& channel, const std::function<void()>& action) {
  try {
    action();
  } catch (const std::exception& error) {
    channel.send(Reply{.failure = error.what()});
  }
}

void launch(const Channel& channel) {
  std::vector<Fd> none;
  const std::optional<Setup> setup = channel.receive<Setup>(none);
  if (!setup) return;
  // This fails only where the groups are not ours to change, as in some containers.
  if (geteuid() == 0 && setgroups(0, nullptr) < 0 && errno != EPERM) throw_errno("drop root's groups");
  std::optional<Cgroup> cgroup;
  std::optional<OwnedFolder> host_folder;
  if (setup->isolation == Isolation::cgroup) cgroup.emplace(setup->cgroups);
  if (!has_namespaces(setup->isolation)) host_folder.emplace(setup->temporary_folder);
  keep(setup->isolation, [&] {
    reporting_failure(channel, [&] {
      serve(channel, *setup, cgroup ? &*cgroup : nullptr, host_folder ? &*host_folder : nullptr);
    });
  });
}

}  // namespace
}  // namespace judge::sandbox

int main() {
  const judge::sandbox::Channel channel = judge::sandbox::start_clean();
  judge::sandbox::reporting_failure(channel, [&] { judge::sandbox::launch(channel); });
}
