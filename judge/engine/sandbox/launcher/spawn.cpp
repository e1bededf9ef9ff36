#include "sandbox/launcher/spawn.hpp"

#include <fcntl.h>
#include <linux/filter.h>
#include <linux/sched.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <memory>

#include "base/error.hpp"
#include "sandbox/launcher/endless_loop.hpp"
#include "sandbox/launcher/landlock.hpp"
#include "sandbox/launcher/root.hpp"

namespace judge::sandbox {
namespace {

constexpr rlim_t kOpenFiles = 256;
constexpr std::chrono::seconds kSpareCpu{4};

/// What the new process tells the launcher, which is suspended until it executes a program or exits.
struct Handover {
  const char* failed_step = nullptr;
  int error = 0;
  int listener = -1;
};

/// All that the new process needs, made beforehand: it may share the launcher's memory.
struct Plan {
  const BoxState& box;
  const LauncherRequest& request;
  std::vector<char*> command;
  std::vector<char*> environment;
  std::vector<ResourceLimit> resources;
  std::optional<Landlock> landlock{};
  Handover* handover = nullptr;
};

std::vector<char*> pointers(const Strings& strings) {
  std::vector<char*> list;
  for (const std::string& text : strings) list.push_back(const_cast<char*>(text.c_str()));
  list.push_back(nullptr);
  return list;
}

long install_filter(const std::string& program, unsigned flags) {
  if (program.empty()) return 0;
  const sock_fprog filter{static_cast<unsigned short>(program.size() / sizeof(sock_filter)),
                          reinterpret_cast<sock_filter*>(const_cast<char*>(program.data()))};
  // Older kernels would otherwise turn on a speculation defence that slows programs down.
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, &filter);
}

/// The stack limit is above the memory limit, so that deep recursion is reported as MLE. It cannot be much
/// higher, because each thread reserves this much and the kernel refuses to reserve more than it has.
Bytes stack_size(Bytes memory) {
  struct sysinfo machine{};
  checked(sysinfo(&machine), "measure the machine's memory");
  const Bytes physical(static_cast<std::int64_t>(machine.totalram * machine.mem_unit));
  return std::min(memory * 2 + mebibytes(8), physical / 4 * 3);
}

/// Before Linux 5.14, RLIMIT_NPROC counts all of a user's processes, not those of one namespace.
bool counts_tasks_by_namespace() {
  utsname system{};
  uname(&system);
  return !natural_less(system.release, "5.14");
}

std::vector<ResourceLimit> resource_limits(const Setup& setup, const LauncherRequest& request,
                                           std::size_t servers) {
  const RunLimits& limits = request.limits;
  std::vector<ResourceLimit> resources;
  const auto cap = [&](int resource, rlim_t value) {
    rlimit current{};
    getrlimit(resource, &current);
    value = std::min(value, current.rlim_max);
    // Programs that raise their own stack limit must not fail; memory is limited anyway.
    // A fork server must be able to give each run its own limits.
    const bool may_rise = resource == RLIMIT_STACK || request.kind == LauncherRequest::Kind::start_server;
    resources.push_back({resource, {value, may_rise ? current.rlim_max : value}});
    return value;
  };
  const Bytes stack = limits.stack > Bytes() ? limits.stack : stack_size(limits.memory);
  if (cap(RLIMIT_STACK, stack.size()) < std::min(limits.memory, stack).size()) {
    // A smaller stack would turn deep but lawful recursion into a crash.
    throw Error("the hard limit on stack size (ulimit -Hs) is below the memory limit; raise it");
  }
  if (cap(RLIMIT_FSIZE, largest_file(limits).size()) < largest_file(limits).size()) {
    throw Error("the hard limit on file size (ulimit -Hf) is below the output limit; raise it");
  }
  // This limit matters only if the launcher is killed. Otherwise polling stops the run long before it. A fork
  // server's own time adds up over its runs. The kernel also counts the time that a run is refunded.
  const auto last_resort = std::chrono::ceil<std::chrono::seconds>(limits.cpu) + kMostCostOfProof + kSpareCpu;
  if (request.kind != LauncherRequest::Kind::start_server)
    cap(RLIMIT_CPU, static_cast<rlim_t>(last_resort.count()));
  cap(RLIMIT_NOFILE, kOpenFiles);
  cap(RLIMIT_CORE, 1);  // Unlike 0, this also keeps crashes from a core handler such as apport.
  if (setup.isolation == Isolation::namespaces && counts_tasks_by_namespace() &&
      request.kind != LauncherRequest::Kind::start_server) {
    cap(RLIMIT_NPROC,
        static_cast<rlim_t>(limits.tasks) + servers + (geteuid() == 0 ? 0 : 1));  // The launcher counts too.
  }
  return resources;
}

void allow_files(const Landlock& landlock, const BoxState& box, const LauncherRequest& request) {
  bool allowed = landlock.allow_everything(".") && landlock.allow_reading("../program");
  for (const std::string& path : box.setup.readable)
    allowed = allowed && landlock.allow_reading(path.c_str());
  for (const std::string& path : device_paths(box.setup))
    allowed = allowed && landlock.allow_device(path.c_str());
  for (const std::string& name : request.attachments)
    allowed = allowed && landlock.allow_reading(name.c_str());
  if (!allowed) throw_errno("add a Landlock rule");
}

/// Returns the step that failed, or null. No allocation and no exceptions from here on.
const char* confine(const Plan& plan) noexcept {
  if (const Cgroup* const cgroup = plan.box.cgroup) {
    for (const Fd& tasks : cgroup->task_files()) {
      if (write(tasks.get(), "0", 1) < 0) return "join the cgroup";
    }
  }
  if (setpgid(0, 0) < 0) return "create a process group";
  if (plan.request.cpu) {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(static_cast<std::size_t>(*plan.request.cpu), &cpus);
    if (sched_setaffinity(0, sizeof cpus, &cpus) < 0) return "choose a processor";
  }
  for (const auto& [resource, limit] : plan.resources) {
    if (setrlimit(resource, &limit) < 0) return "set a resource limit";
  }
  if (plan.landlock && !(plan.landlock->allow_reading("/proc/self") && plan.landlock->enforce())) {
    return "enforce Landlock rules";
  }
  constexpr unsigned kId = kUnprivilegedId;
  if (geteuid() == 0 &&
      (syscall(SYS_setresgid, kId, kId, kId) < 0 || syscall(SYS_setresuid, kId, kId, kId) < 0)) {
    return "become an unprivileged user";
  }
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const Filters& filters = plan.box.setup.filters;
  const long listener = install_filter(
      plan.request.limits.count_address_space ? filters.run_counting_address_space : filters.run,
      filters.notifies ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
  if (listener < 0) return "install a seccomp filter";
  if (filters.notifies) plan.handover->listener = static_cast<int>(listener);
  return nullptr;
}

int start_program(void* argument) noexcept {
  const Plan& plan = *static_cast<const Plan*>(argument);
  const char* failed_step = confine(plan);
  if (failed_step == nullptr && plan.command.front() != nullptr) {
    // Retry on ETXTBSY: a child forked by another of the judge's threads can briefly hold a new program open.
    for (int attempt = 0; attempt < 1000; ++attempt) {
      execve(plan.request.command.front().c_str(), plan.command.data(), plan.environment.data());
      if (errno != ETXTBSY) break;
      usleep(2000);
    }
    failed_step = "execute";
  }
  plan.handover->error = errno;
  plan.handover->failed_step = failed_step;
  // Call exit and not exit_group, because the filter may refer exit_group to the launcher, which is
  // suspended.
  return static_cast<int>(syscall(SYS_exit, 0));
}

/// The descriptor table is shared until execve, which is how the listener stays with the launcher.
Child clone_child(Plan& plan) {
  constexpr int kFlags = CLONE_VFORK | CLONE_FILES | CLONE_PIDFD;
  int handle = -1;
  long id = -1;
  if (const Fd* const cgroup = plan.box.cgroup ? plan.box.cgroup->clone_target() : nullptr) {
    // Moving a process into a v2 cgroup takes milliseconds, while clone3 starts it there at no cost. The C
    // library has no wrapper for clone3, so this child gets a copy of our memory and reports through a shared
    // page.
    const auto unmap = [](void* page) { munmap(page, sizeof(Handover)); };
    const std::unique_ptr<void, decltype(unmap)> page(
        mmap(nullptr, sizeof(Handover), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0), unmap);
    if (page.get() == MAP_FAILED) throw_errno("start a run");
    Handover* const result = std::exchange(plan.handover, new (page.get()) Handover);
    clone_args arguments{};
    arguments.flags = kFlags | CLONE_INTO_CGROUP;
    arguments.pidfd = reinterpret_cast<std::uintptr_t>(&handle);
    arguments.exit_signal = SIGCHLD;
    arguments.cgroup = static_cast<std::uint64_t>(cgroup->get());
    id = syscall(SYS_clone3, &arguments, sizeof arguments);
    if (id == 0) start_program(&plan);
    *result = *std::exchange(plan.handover, result);
  } else {
    alignas(16) std::array<char, 32768> stack;
    id = clone(start_program, stack.data() + stack.size(), kFlags | CLONE_VM | SIGCHLD, &plan, &handle);
  }
  checked(id, "start a run");
  return {static_cast<pid_t>(id), Fd(handle), Fd(plan.handover->listener)};
}

}  // namespace

Bytes largest_file(const RunLimits& limits) {
  return std::max(limits.output, limits.scratch) + Bytes(1);
}

void prepare_to_spawn(const Setup& setup) {
  checked(prctl(PR_SET_CHILD_SUBREAPER, 1), "adopt orphans");
  checked(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0), "give up gaining privileges");
  // With these, a program with undefined behaviour fails the same way each time, and a sparse array is
  // not rounded up to huge pages. Containers may forbid them, which costs only that.
  personality(ADDR_NO_RANDOMIZE);
  prctl(PR_SET_THP_DISABLE, setup.huge_pages ? 0 : 1, 0, 0, 0);
  checked(install_filter(setup.filters.allowed, 0), "install a seccomp filter");
}

Child spawn(const BoxState& box, const LauncherRequest& request, const std::vector<int>& files) {
  Handover handover;
  Strings command = request.command;
  if (!request.name.empty()) command.front() = request.name;
  Plan plan{box, request, pointers(command), pointers(request.environment),
            resource_limits(box.setup, request, box.servers.size())};
  plan.handover = &handover;
  const auto count = static_cast<int>(files.size());
  for (int number = 0; number < count; ++number) {
    if (const int file = files[static_cast<std::size_t>(number)]; file >= 0)
      checked(dup2(file, number), "pass a file to a run");
  }
  if (box.setup.isolation == Isolation::landlock) allow_files(plan.landlock.emplace(), box, request);
  Child child = clone_child(plan);
  for (int number = 0; number < count; ++number) dup3(box.null.get(), number, O_CLOEXEC);
  if (handover.failed_step) {
    waitpid(child.id, nullptr, 0);
    const bool executing = std::string_view(handover.failed_step) == "execute";
    throw_errno(handover.failed_step + (executing ? " " + request.command.front() : ""), handover.error);
  }
  return child;
}

std::optional<Child> spawn_from(const ForkServer& server, const BoxState& box, const LauncherRequest& request,
                                const std::vector<int>& files) {
  Order order{.resources = {}, .resource_count = 0, .cpu = request.cpu.value_or(-1)};
  for (const ResourceLimit& each : resource_limits(box.setup, request, box.servers.size()))
    order.resources.at(order.resource_count++) = each;
  const std::optional<pid_t> id = server.fork(order, files);
  if (!id) return std::nullopt;
  const Fd& listener = server.listener;
  return Child{*id, Fd(static_cast<int>(checked(syscall(SYS_pidfd_open, *id, 0), "watch a run"))),
               listener ? Fd(checked(fcntl(listener.get(), F_DUPFD_CLOEXEC, 0), "watch a run")) : Fd()};
}

}  // namespace judge::sandbox
