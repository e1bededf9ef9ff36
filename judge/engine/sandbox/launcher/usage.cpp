#include "sandbox/launcher/usage.hpp"

#include <sys/mman.h>
#include <sys/wait.h>

#include "base/error.hpp"
#include "base/files.hpp"
#include "sandbox/launcher/executable.hpp"

namespace judge::sandbox {
namespace {

/// A run that is kept from the processor for this many times its wall limit is given up on.
constexpr int kStarvationFactor = 30;
/// Page tables, pipe buffers and the like, which a cgroup charges but which are not the program's.
constexpr Bytes kKernelAllowance = mebibytes(32);

Duration since(Clock::time_point start) {
  return std::chrono::duration_cast<Duration>(Clock::now() - start);
}

/// Those in the box's cgroup, or without one on the whole machine.
std::int64_t out_of_memory_kills(const BoxState& box) {
  if (box.cgroup) return box.cgroup->out_of_memory_kills();
  return box.machine_events ? keyed_number(box.machine_events.head(kibibytes(16)), "oom_kill ") : 0;
}

}  // namespace

Usage::Usage(const BoxState& box, const RunLimits& limits, const Fd& output)
    : box_(box), limits_(limits), output_(output), kills_before_(out_of_memory_kills(box)) {
  if (box.cgroup == nullptr) return;
  // The run's output and scratch files are in memory too, as are fork servers, and must not count against it.
  box.cgroup->set_limits(limits.memory + limits.memory / 64 + largest_file(limits) + limits.scratch +
                             memory_of(box.servers) + kKernelAllowance,
                         limits.tasks + static_cast<int>(box.servers.size()));
  cgroup_cpu_before_ = box.cgroup->cpu_time();
}

void Usage::observe(const std::vector<ProcessSample>& processes) {
  observe_cpu(processes);
  observe_memory(processes);
  overfull_ = overfull_ || box_.scratch.is_overfull();
  if (std::ranges::none_of(processes, &ProcessSample::runnable)) waiting_ += since(observed_);
  observed_ = Clock::now();
  if (since(started_) > limits_.wall * kStarvationFactor && breach() == Breach::none) {
    throw Error("the machine is too busy to give a run its share of the processor");
  }
}

void Usage::observe_cpu(const std::vector<ProcessSample>& processes) {
  if (box_.cgroup) {
    cpu_ = box_.cgroup->cpu_time() - cgroup_cpu_before_;
    return;
  }
  // CPU time is added up in two ways, and the greater sum counts. The first way misses children that nobody
  // waited for, and the second misses short-lived ones.
  Duration accounted = reaped_.cpu;
  Duration seen{};
  for (const ProcessSample& process : processes) {
    // Parents are read before their children, so a child reaped in between is missed, not counted twice.
    accounted += process.own_cpu + process.reaped_children_cpu;
    cpu_by_process_[process.id] = std::max(cpu_by_process_[process.id], process.own_cpu);
  }
  for (const auto& [id, time] : cpu_by_process_) seen += time;
  cpu_ = std::max({cpu_, accounted, seen});
}

void Usage::observe_memory(const std::vector<ProcessSample>& processes) {
  const auto owned = [&](const MemorySample& sample) {
    return sample.anonymous + std::max(sample.shared - mapped_files_, Bytes());
  };
  Bytes sum;
  for (const ProcessSample& process : processes) {
    const MemorySample sample = sample_memory(process);
    sum += owned(sample);
    memory_ = std::max(memory_, limits_.count_address_space ? sample.peak_address_space : owned(sample));
  }
  if (processes.size() < 2 || sum <= limits_.memory) {
    previous_sum_ = {};
    return;
  }
  // After a fork, the sum counts shared pages twice, so use the proportional sum. Just after a vfork that too
  // is briefly doubled, so a figure counts only once two samples in a row have reached it.
  sum = {};
  for (const ProcessSample& process : processes) sum += owned(sample_proportional_memory(process));
  memory_ = std::max(memory_, std::min(sum, std::exchange(previous_sum_, sum)));
}

void Usage::note_mapping(pid_t thread, Bytes length, std::uint64_t protection, std::uint64_t flags) {
  if ((flags & MAP_FIXED) != 0) return;  // Part of a range that is already reserved.
  if ((flags & MAP_ANONYMOUS) == 0) {
    // The dynamic loader marks its mappings; libraries count, as the program's own code does.
    if ((flags & MAP_DENYWRITE) == 0) mapped_files_ = size_of_request((mapped_files_ + length).size());
    return;
  }
  if ((protection & PROT_WRITE) == 0 || (flags & MAP_NORESERVE) != 0) return;
  if (length > limits_.memory && machine_refuses(length)) refused_ = length;
  if (limits_.count_address_space) {
    ProcessSample caller;
    caller.id = thread;
    memory_ = std::max(memory_, sample_memory(caller).address_space + length);
  }
}

void Usage::note_reaped(const Totals& totals) {
  reaped_.cpu += totals.cpu;
  reaped_.largest_resident = std::max(reaped_.largest_resident, totals.largest_resident);
}

void Usage::note_start_up(const Totals& totals) {
  start_up_cpu_ = totals.cpu;
  reaped_.largest_resident = totals.largest_resident;
}

Breach Usage::breach() const {
  if (memory_ > limits_.memory) return Breach::memory;
  if (output_.size() > limits_.output) return Breach::output;
  if (overfull_) return Breach::scratch;
  if (errors_ > limits_.errors) return Breach::errors;
  if (is_endless_ || charged_cpu() > limits_.cpu) return Breach::cpu;
  if (charged_cpu() + waiting_ > limits_.wall) return Breach::wall;
  return Breach::none;
}

Measurements Usage::conclude(int status, bool stopped, const std::string& program) {
  Measurements measured;
  measured.wall = start_up_cpu_ + since(started_);
  measured.stopped = stopped && WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
  measured.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
  measured.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;

  observe_cpu({});
  cpu_ = std::max(cpu_, reaped_.cpu);
  // The kernel's peak is exact, but it includes whatever was read through a mapped file.
  memory_ = std::max(memory_, reaped_.largest_resident - mapped_files_);
  overfull_ = overfull_ || box_.scratch.is_overfull();
  if (status != 0 && !measured.stopped) {
    // Globals that the kernel will not grant end a program before its first instruction.
    const Bytes declared = declared_memory(program);
    if (declared > limits_.memory && machine_refuses(declared)) refused_ = declared;
    if (limits_.count_address_space) memory_ = std::max(memory_, declared);
  }

  measured.breach = breach();
  // Without a cgroup the victim may be another's, so it counts only if nothing else explains this run's end.
  const bool may_be_victim =
      box_.cgroup ? measured.breach != Breach::memory
                  : measured.signal == SIGKILL && !measured.stopped && measured.breach == Breach::none;
  if (may_be_victim && out_of_memory_kills(box_) > kills_before_) {
    if (!box_.cgroup || !box_.cgroup->has_met_memory_limit())
      throw Error("the machine ran out of memory during a run");
    measured.breach = Breach::memory;
  }
  if (measured.breach == Breach::none && status != 0 && !measured.stopped && refused_ > Bytes()) {
    measured.breach = Breach::memory;
    measured.refused = refused_;
  }
  measured.cpu = charged_cpu();
  measured.saved_cpu = start_up_cpu_;
  measured.memory = memory_;
  measured.is_endless = is_endless_;
  return measured;
}

}  // namespace judge::sandbox
