// The library that makes a fork server of an interpreter or a compiler; see launcher/fork_protocol.hpp. It
// needs only the C library. The program does its own start-up up to the halt, and each fork returns from
// there into the program's own code, so a run finds just the state that it would have made for itself.

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <climits>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string_view>

#include "sandbox/hook/python_script.hpp"
#include "sandbox/launcher/fork_protocol.hpp"

namespace judge::sandbox {
namespace {

/// Empty once it has been met.
std::array<char, PATH_MAX>& halt_path() {
  static std::array<char, PATH_MAX> path{};
  return path;
}

[[gnu::constructor]] void take_settings() {
  if (const char* const path = getenv(kHaltVariable))
    std::snprintf(halt_path().data(), halt_path().size(), "%s", path);
  unsetenv(kHaltVariable);
  unsetenv("LD_PRELOAD");
  close(kHookFile);
}

/// Takes the run's files and limits. Returns false if that fails.
bool obey_order() {
  Order order{};
  iovec data{&order, sizeof order};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kHookFile * sizeof(int))> control{};
  msghdr message{};
  message.msg_iov = &data;
  message.msg_iovlen = 1;
  message.msg_control = control.data();
  message.msg_controllen = control.size();
  if (recvmsg(kOrderSocket, &message, 0) != sizeof order || CMSG_FIRSTHDR(&message) == nullptr) return false;
  const cmsghdr* const header = CMSG_FIRSTHDR(&message);
  std::array<int, kHookFile> files{};
  const std::size_t count = (header->cmsg_len - CMSG_LEN(0)) / sizeof(int);
  std::memcpy(files.data(), CMSG_DATA(header), count * sizeof(int));
  // Each has come in above its place, and they are in order, so none is overwritten before it has moved.
  for (std::size_t place = 0; place < count; ++place) {
    if (dup2(files[place], static_cast<int>(place)) < 0) return false;
    close(files[place]);
  }
  for (std::size_t at = 0; at < order.resource_count; ++at) {
    if (setrlimit(order.resources[at].resource, &order.resources[at].limit) < 0) return false;
  }
  if (order.cpu >= 0) {
    cpu_set_t cpus;
    CPU_ZERO(&cpus);
    CPU_SET(static_cast<std::size_t>(order.cpu), &cpus);
    if (sched_setaffinity(0, sizeof cpus, &cpus) < 0) return false;
  }
  return setpgid(0, 0) == 0 && chdir("/box/work") == 0 && prctl(PR_SET_DUMPABLE, 1) == 0;
}

/// Unlike fork, it makes a child of the launcher, which can then wait for it as for any run. The C library
/// keeps a thread's id at `own_id`.
long fork_sibling(pid_t* own_id) {
  constexpr unsigned long kFlags = CLONE_PARENT | CLONE_CHILD_SETTID | CLONE_CHILD_CLEARTID | SIGCHLD;
  // Processors differ in whether the fourth argument or the fifth is the place for the id.
  return syscall(SYS_clone, kFlags, nullptr, nullptr, own_id, own_id);
}

/// Linux gives a fork the pages of a mapped file only if some page of that mapping has been written.
/// Otherwise each run would fault the program's code in again, and would seem smaller than it is.
void pass_on_mapped_files() {
  FILE* const maps = fopen("/proc/self/maps", "re");
  const int memory = openat(AT_FDCWD, "/proc/self/mem", O_RDWR | O_CLOEXEC);
  std::array<char, PATH_MAX + 128> line{};
  while (maps != nullptr && fgets(line.data(), line.size(), maps) != nullptr) {
    const auto start = static_cast<off_t>(std::strtoull(line.data(), nullptr, 16));
    const bool is_fixed_file =
        strchr(line.data(), '/') != nullptr &&
        (strstr(line.data(), " r-xp ") != nullptr || strstr(line.data(), " r--p ") != nullptr);
    char byte = 0;
    if (is_fixed_file && pread(memory, &byte, 1, start) == 1 && pwrite(memory, &byte, 1, start) != 1) break;
  }
  if (maps != nullptr) fclose(maps);
  close(memory);
}

/// Returns in each new process.
void serve_forks(const Halt& halt) {
  pass_on_mapped_files();
  sigset_t every;
  sigset_t usual;
  sigfillset(&every);
  sigdelset(&every, SIGCONT);
  pid_t* own_id = nullptr;
  // Runs are the same user. Not being dumpable keeps them out of this process's memory and files.
  if (prctl(PR_GET_TID_ADDRESS, &own_id) < 0 || prctl(PR_SET_DUMPABLE, 0) < 0 || chdir("/") < 0 ||
      sigprocmask(SIG_SETMASK, &every, &usual) < 0 || send(kOrderSocket, &halt, sizeof halt, 0) < 0)
    _exit(1);
  for (long id = 1; id != 0; id = fork_sibling(own_id)) {
    char byte = 0;
    sigset_t pending{};
    // Signals that a run has sent would pile up, and count against the limits of later ones.
    if (id < 0 || read(kTriggerSocket, &byte, 1) != 1 || sigpending(&pending) < 0 ||
        sigisemptyset(&pending) == 0)
      _exit(1);
  }
  const pid_t id = obey_order() ? getpid() : -1;
  if (send(kOrderSocket, &id, sizeof id, 0) < 0 || id < 0) _exit(1);
  close(kTriggerSocket);
  close(kOrderSocket);
  sigprocmask(SIG_SETMASK, &usual, nullptr);
}

/// A precompiled header leaves GCC the templates that the header itself uses, to instantiate at the end of
/// each source. That is over half of a small program's time. C++ lets it be done at any point after their
/// use, and GCC shows this function to its plugins. It collects no garbage meanwhile, given the heap that
/// such a build has.
void instantiate_templates_of_headers() {
  void* const instantiate = dlsym(RTLD_DEFAULT, "_Z29instantiate_pending_templatesi");
  if (instantiate != nullptr) reinterpret_cast<void (*)(int)>(instantiate)(/*retries=*/0);
}

/// Nothing unless this is where to halt.
std::optional<Halt> halt_at(std::string_view path) {
  if (halt_path()[0] == '\0' || !path.ends_with(halt_path().data())) return std::nullopt;
  halt_path()[0] = '\0';
  instantiate_templates_of_headers();
  Halt halt{};
  getrusage(RUSAGE_SELF, &halt.used);
  return halt;
}

}  // namespace

// These stand in for the C library's. GCC opens a source by the first, a Python script that chooses its own
// halt calls the second, and Python opens a script by the third.
int hooked_open(const char* path, int flags, mode_t mode) __asm__("open");
int hooked_open64(const char* path, int flags, mode_t mode) __asm__("open64");
FILE* hooked_fopen(const char* path, const char* mode) __asm__("fopen64");

int hooked_open(const char* path, int flags, mode_t mode) {
  if (const std::optional<Halt> halt = halt_at(path)) serve_forks(*halt);
  return openat(AT_FDCWD, path, flags, mode);
}

int hooked_open64(const char* path, int flags, mode_t mode) {
  return std::string_view(path) == kChosenHalt ? hooked_open(path, flags, mode)
                                               : openat64(AT_FDCWD, path, flags, mode);
}

FILE* hooked_fopen(const char* path, const char* mode) {
  auto* const real = reinterpret_cast<decltype(&hooked_fopen)>(dlsym(RTLD_NEXT, "fopen64"));
  const std::optional<Halt> halt = halt_at(path);
  const bool is_python = halt && prepare_for_python();
  if (halt) serve_forks(*halt);
  FILE* const file = real(path, mode);
  if (is_python && file != nullptr) run_python(file, path);
  return file;
}

}  // namespace judge::sandbox
