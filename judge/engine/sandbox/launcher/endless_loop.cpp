// A process is in an endless loop if its registers and all of its writable memory come back to what they
// were, having asked nothing of the world meanwhile, and if no signal can come to change them. It is followed
// one instruction at a time to see that. Stepping is slow, so it is tried only on a process that has been
// caught twice with the same registers.

#include "sandbox/launcher/endless_loop.hpp"

#include <elf.h>
#include <fcntl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <ctime>
#include <set>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::sandbox {
namespace {

/// The signal for which a traced process has stopped, less those of tracing itself. Nothing if it is running
/// or has ended.
std::optional<int> stop_of(pid_t id) {
  siginfo_t event{};
  if (waitid(P_PID, static_cast<id_t>(id), &event, WSTOPPED | WNOHANG | WNOWAIT | __WALL) < 0 ||
      event.si_pid == 0)
    return std::nullopt;
  const bool is_ours = event.si_status == SIGTRAP || event.si_status >> 8 == PTRACE_EVENT_STOP;
  return is_ours ? 0 : event.si_status;
}

#ifdef __x86_64__

constexpr int kMostGlimpses = 60;
constexpr int kLongestLoop = 4000;
constexpr Bytes kMostMemory = mebibytes(64);

struct Range {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
};

/// Whether an instruction's result depends on nothing but registers and memory. Those that do not are system
/// calls, traps, and the readers of counters, of chance and of the processor's identity.
bool is_self_contained(std::string_view code) {
  const auto is_prefix = [](char byte) {
    return (byte & 0xf0) == 0x40 || has_text("\x26\x2e\x36\x3e\x64\x65\x66\x67\xf0\xf2\xf3", {&byte, 1});
  };
  while (!code.empty() && is_prefix(code[0])) code.remove_prefix(1);
  if (code.size() < 2) return false;
  if (code[0] == '\x0f') return !has_text("\x01\x03\x05\x31\x33\x34\xa2\xc7", code.substr(1, 1));
  return !has_text("\x9c\x9d\xcc\xcd\xf1", code.substr(0, 1));
}

Duration cpu_time_of(pid_t id) {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(id, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec / 1000);
}

class Tracee {
 public:
  explicit Tracee(pid_t id) : id_(id), folder_("/proc/" + std::to_string(id)) {}

  /// Leaves it stopped if it returns true.
  bool is_seen_twice_alike() {
    std::set<std::string> seen;
    for (int glimpse = 0; glimpse < kMostGlimpses; ++glimpse) {
      if (ptrace(PTRACE_INTERRUPT, id_, nullptr, nullptr) < 0 || !await_stop()) return false;
      if (static_cast<std::int64_t>(general_.orig_rax) >= 0) return false;  // It is in a system call.
      if (!seen.insert(general_registers()).second) return true;
      if (ptrace(PTRACE_CONT, id_, nullptr, nullptr) < 0) return false;
      usleep(30);
    }
    ptrace(PTRACE_INTERRUPT, id_, nullptr, nullptr);
    await_stop();
    return false;
  }

  /// Gives up once the process's CPU time reaches `last`.
  bool comes_full_circle(Duration last) {
    memory_ = Fd::try_open(folder_ / "mem", O_RDONLY);
    if (!memory_ || can_be_woken() || !read_layout() || !steps_round(last)) return false;
    // Memory is dear to read, so that is left until the registers have come round once.
    const std::optional<std::size_t> before = whole_state();
    return before && steps_round(last) && whole_state() == before;
  }

 private:
  bool await_stop() {
    sigset_t child;
    sigemptyset(&child);
    sigaddset(&child, SIGCHLD);
    constexpr timespec kPatience{0, 50'000'000};
    std::optional<int> signal;
    while (!(signal = stop_of(id_))) {
      if (sigtimedwait(&child, nullptr, &kPatience) < 0) return false;
    }
    return *signal == 0 && ptrace(PTRACE_GETREGS, id_, nullptr, &general_) == 0;
  }

  std::string general_registers() const {
    constexpr std::uint64_t kTrapAndResumeFlags = 0x10100;
    user_regs_struct registers = general_;
    registers.eflags &= ~kTrapAndResumeFlags;
    registers.orig_rax = 0;
    return {reinterpret_cast<const char*>(&registers), sizeof registers};
  }

  bool can_be_woken() const {
    const std::string status = read_or_empty(folder_ / "status");
    const std::size_t line = status.find("SigCgt:");
    if (line == std::string::npos) return true;
    const std::uint64_t caught = std::strtoull(&status[line + std::strlen("SigCgt:")], nullptr, 16);
    const auto is_caught = [&](int signal) { return (caught >> (signal - 1) & 1) != 0; };
    const Fd timers = Fd::try_open(folder_ / "timers", O_RDONLY);
    return std::ranges::any_of(std::array{SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU, SIGTRAP}, is_caught) ||
           !timers || !timers.head(Bytes(1)).empty();
  }

  /// Returns false if its memory is too large, or could be changed by another.
  bool read_layout() {
    Bytes total;
    for (const std::string& line : split(read_or_empty(folder_ / "maps"), "\n")) {
      const Strings fields = words(line);
      char* dash = nullptr;
      const std::uint64_t start = std::strtoull(line.c_str(), &dash, 16);
      const Range range{start, std::strtoull(dash + 1, nullptr, 16)};
      if (fields.back() == "[vdso]") clocks_ = range;
      if (fields.at(1)[1] != 'w') continue;
      if (fields[1][3] == 's') return false;
      writable_.push_back(range);
      total += Bytes(static_cast<std::int64_t>(range.end - range.start));
    }
    return total <= kMostMemory && !writable_.empty();
  }

  bool may_step() const {
    const std::uint64_t place = general_.rip;
    std::array<char, 16> code{};
    constexpr std::uint64_t kKernelsHalf = 1ULL << 63;
    return place < kKernelsHalf && (place < clocks_.start || place >= clocks_.end) &&
           pread(memory_.get(), code.data(), code.size(), static_cast<off_t>(place)) == std::ssize(code) &&
           is_self_contained({code.data(), code.size()});
  }

  /// Steps until the general registers are as they were.
  bool steps_round(Duration last) {
    const std::string first = general_registers();
    for (int steps = 0; steps < kLongestLoop && cpu_time_of(id_) < last; ++steps) {
      if (!may_step() || ptrace(PTRACE_SINGLESTEP, id_, nullptr, nullptr) < 0 || !await_stop()) return false;
      if (general_registers() == first) return true;
    }
    return false;
  }

  /// A hash of the vector registers and the writable memory.
  std::optional<std::size_t> whole_state() const {
    std::array<char, 65536> buffer{};
    iovec vectors{buffer.data(), buffer.size()};
    if (ptrace(PTRACE_GETREGSET, id_, NT_X86_XSTATE, &vectors) < 0) return std::nullopt;
    const std::hash<std::string_view> hash;
    std::size_t state = hash({buffer.data(), vectors.iov_len});
    for (const Range& range : writable_) {
      for (std::uint64_t at = range.start; at < range.end; at += buffer.size()) {
        const std::size_t size = std::min<std::uint64_t>(buffer.size(), range.end - at);
        if (pread(memory_.get(), buffer.data(), size, static_cast<off_t>(at)) != static_cast<ssize_t>(size))
          return std::nullopt;
        state = state * 1'000'003 + hash({buffer.data(), size});
      }
    }
    return state;
  }

  pid_t id_;
  fs::path folder_;
  Fd memory_;
  user_regs_struct general_{};
  std::vector<Range> writable_;
  Range clocks_;
};

/// Adds to `cost` what the stepping costs the process.
bool is_endless(pid_t id, const std::function<bool()>& is_alone, Duration& cost) {
  Tracee tracee(id);
  if (!tracee.is_seen_twice_alike() || !is_alone()) return false;
  const Duration before = cpu_time_of(id);
  const bool is_proved = tracee.comes_full_circle(before + kMostCostOfProof - cost);
  cost += std::max(cpu_time_of(id) - before, Duration());
  return is_proved;
}

constexpr bool kCanProve = true;

#else

bool is_endless(pid_t, const std::function<bool()>&, Duration&) {
  return false;
}

constexpr bool kCanProve = false;

#endif

}  // namespace

bool EndlessLoopProver::proves(const ProcessSample& process, const std::function<bool()>& is_alone) {
  if (!kCanProve || traced_ != 0 || !process.runnable || process.own_cpu < next_try_) return false;
  next_try_ = 3 * process.own_cpu;
  if (ptrace(PTRACE_SEIZE, process.id, nullptr, nullptr) < 0) return false;
  traced_ = process.id;
  sigset_t child;
  sigemptyset(&child);
  sigaddset(&child, SIGCHLD);
  sigprocmask(SIG_BLOCK, &child, nullptr);
  const bool is_proved = is_endless(process.id, is_alone, cost_);
  sigprocmask(SIG_UNBLOCK, &child, nullptr);
  release();
  return is_proved;
}

void EndlessLoopProver::release() {
  const std::optional<int> signal = traced_ == 0 ? std::nullopt : stop_of(traced_);
  if (signal && ptrace(PTRACE_DETACH, traced_, nullptr, static_cast<long>(*signal)) == 0) traced_ = 0;
}

}  // namespace judge::sandbox
