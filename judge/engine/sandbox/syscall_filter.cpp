#include "sandbox/syscall_filter.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <cstdlib>
#include <memory>

#include "base/error.hpp"

namespace judge::sandbox {
namespace {

// Absent on purpose: sockets, System V and POSIX IPC, keyrings, io_uring, memfd_create, inotify and
// extended attributes (they outlive a run, reach other runs or hide memory); ptrace and its relatives;
// priorities; and truncate and openat2, which early Landlock does not cover.
constexpr std::string_view kHarmless = R"(
  read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range sendfile
  copy_file_range splice open openat creat stat fstat lstat newfstatat statx statfs fstatfs access faccessat
  faccessat2 readlink readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat
  rename renameat renameat2 link linkat symlink symlinkat mknod mknodat ftruncate fsync fdatasync fadvise64
  umask chmod fchmod fchmodat utimensat dup dup2 dup3 pipe pipe2
  poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 eventfd
  eventfd2 timerfd_create timerfd_settime timerfd_gettime signalfd4 sendto recvfrom sendmsg recvmsg shutdown
  getsockname getsockopt
  brk mmap munmap mremap mprotect madvise msync mincore membarrier
  fork vfork execve execveat exit exit_group wait4 waitid futex set_robust_list set_tid_address rseq
  arch_prctl prctl sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
  sched_get_priority_min getpriority getcpu
  getpid getppid gettid getuid geteuid getgid getegid getresuid getresgid getgroups getpgrp getpgid getsid
  setpgid setsid capget getrlimit setrlimit getrusage times uname sysinfo getrandom
  kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
  sigaltstack restart_syscall pause alarm getitimer setitimer timer_create timer_settime timer_gettime
  timer_delete time gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep)";

// The launcher needs these to start a run. A run that calls them can only drop its own rights.
constexpr std::string_view kForStarting = R"(
  setresuid setresgid seccomp personality landlock_create_ruleset landlock_add_rule landlock_restrict_self)";

constexpr std::string_view kLauncherOnly = "mount umount2 clone3 pidfd_open ptrace";

using Values = std::initializer_list<std::uint64_t>;

scmp_arg_cmp equals(unsigned argument, std::uint64_t value) {
  return {argument, SCMP_CMP_EQ, value, 0};
}
scmp_arg_cmp at_least(unsigned argument, Bytes size) {
  return {argument, SCMP_CMP_GE, size.size(), 0};
}
scmp_arg_cmp masked(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

class Filter {
 public:
  explicit Filter(std::uint32_t otherwise) : context_(seccomp_init(otherwise), seccomp_release) {
    if (!context_) throw Error("cannot start libseccomp");
    seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
  }

  void add(std::uint32_t action, std::string_view calls, const std::vector<scmp_arg_cmp>& conditions = {}) {
    for (const std::string& call : words(calls)) {
      const int number = seccomp_syscall_resolve_name(call.c_str());
      if (number < 0) continue;  // Not on this architecture.
      const int result = seccomp_rule_add_array(context_.get(), action, number,
                                                static_cast<unsigned>(conditions.size()), conditions.data());
      if (result < 0) throw_errno("add a seccomp rule for " + call, -result);
    }
  }

  std::string compile() const {
    const Fd program = Fd::in_memory();
    const int result = seccomp_export_bpf(context_.get(), program.get());
    if (result < 0) throw_errno("compile a seccomp filter", -result);
    return program.contents();
  }

 private:
  std::unique_ptr<void, decltype(&seccomp_release)> context_;
};

std::string allowed_calls(std::uint32_t otherwise) {
  Filter filter(otherwise);
  for (const std::string_view calls : {kHarmless, kForStarting, kLauncherOnly})
    filter.add(SCMP_ACT_ALLOW, calls);
  filter.add(SCMP_ACT_ALLOW, "clone", {masked(0, CLONE_NEWUSER, 0)});
  filter.add(SCMP_ACT_ALLOW, "prlimit64 sched_setaffinity", {equals(0, 0)});
  // A datagram pair could send to any named socket; these two kinds reach only each other.
  for (const std::uint64_t type : Values{SOCK_STREAM, SOCK_SEQPACKET}) {
    filter.add(SCMP_ACT_ALLOW, "socketpair", {equals(0, AF_UNIX), masked(1, 0xf, type)});
  }
  filter.add(SCMP_ACT_ERRNO(EACCES), "socket");
  filter.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
  for (const std::uint64_t request :
       Values{TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX, SECCOMP_IOCTL_NOTIF_RECV,
              SECCOMP_IOCTL_NOTIF_SEND, SECCOMP_IOCTL_NOTIF_ADDFD}) {
    filter.add(SCMP_ACT_ALLOW, "ioctl", {equals(1, request)});
  }
  for (const std::uint64_t command :
       Values{F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL, F_GETPIPE_SZ}) {
    filter.add(SCMP_ACT_ALLOW, "fcntl", {equals(1, command)});
  }
  // A lock on a toolchain file would be seen by other runs, so locking only appears to work.
  filter.add(SCMP_ACT_ERRNO(0), "flock");
  for (const std::uint64_t command : Values{F_SETLK, F_SETLKW})
    filter.add(SCMP_ACT_ERRNO(0), "fcntl", {equals(1, command)});
  return filter.compile();
}

/// Denies the calls that namespaces would make harmless, and that Landlock does not cover.
void stand_in_for_namespaces(Filter& filter) {
  filter.add(SCMP_ACT_ERRNO(0), "chmod fchmod fchmodat utimensat");
  filter.add(SCMP_ACT_ERRNO(EPERM), "setsid setpgid");  // One process group is the whole run.
  for (const std::uint64_t without_writing : Values{O_RDONLY, O_ACCMODE}) {
    const std::uint64_t truncating = O_TRUNC | without_writing;
    filter.add(SCMP_ACT_ERRNO(EACCES), "open", {masked(1, O_TRUNC | O_ACCMODE, truncating)});
    filter.add(SCMP_ACT_ERRNO(EACCES), "openat", {masked(2, O_TRUNC | O_ACCMODE, truncating)});
  }
  filter.add(SCMP_ACT_NOTIFY, "kill tkill tgkill");
  // The launcher carries out these calls for /tmp and /dev/shm; see launcher/temporary_files.hpp.
  filter.add(SCMP_ACT_NOTIFY, "open", {masked(1, O_TRUNC | O_ACCMODE, O_RDWR)});
  filter.add(SCMP_ACT_NOTIFY, "openat", {masked(2, O_TRUNC | O_ACCMODE, O_RDWR)});
  filter.add(SCMP_ACT_NOTIFY, "link linkat unlink unlinkat");
}

std::string run_filter(Isolation isolation, bool notifies, bool count_address_space) {
  Filter filter(SCMP_ACT_ALLOW);
  filter.add(SCMP_ACT_ERRNO(ENOSYS), kLauncherOnly);
  if (!notifies) return filter.compile();
  if (isolation == Isolation::landlock) stand_in_for_namespaces(filter);
  if (!has_namespaces(isolation)) filter.add(SCMP_ACT_NOTIFY, "clone fork vfork");
  if (count_address_space) {
    filter.add(SCMP_ACT_NOTIFY, "mmap", {at_least(1, mebibytes(1))});
    filter.add(SCMP_ACT_NOTIFY, "exit_group");
  } else {
    filter.add(SCMP_ACT_NOTIFY, "mmap", {at_least(1, mebibytes(2))});
  }
  return filter.compile();
}

}  // namespace

Filters compile_filters(Isolation isolation, bool notifies) {
  const bool confines = isolation != Isolation::none;
  if (!confines && !notifies) return {};
  return {confines ? allowed_calls(SCMP_ACT_ERRNO(ENOSYS)) : "", run_filter(isolation, notifies, false),
          run_filter(isolation, notifies, true), notifies};
}

Filters compile_auditing_filters() {
  const std::string program = allowed_calls(SCMP_ACT_NOTIFY);
  return {"", program, program, true, true};
}

std::string system_call_name(int number) {
  const std::unique_ptr<char, decltype(&std::free)> name(
      seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number), std::free);
  return name ? name.get() : "number " + std::to_string(number);
}

}  // namespace judge::sandbox
