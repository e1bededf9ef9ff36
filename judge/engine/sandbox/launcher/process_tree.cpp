#include "sandbox/launcher/process_tree.hpp"

#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "base/files.hpp"
#include "base/text.hpp"

namespace judge::sandbox {
namespace {

fs::path thread_folder(pid_t process, pid_t thread) {
  return "/proc/" + std::to_string(process) + "/task/" + std::to_string(thread);
}

/// The fields of a stat file after the name, which may hold anything. The state is the first.
Strings stat_fields(const fs::path& folder) {
  const std::string stat = read_or_empty(folder / "stat");
  return words(std::string_view(stat).substr(stat.rfind(')') + 1));
}

Duration ticks(const std::string& user, const std::string& system) {
  const auto count =
      parse_number<std::int64_t>(user).value_or(0) + parse_number<std::int64_t>(system).value_or(0);
  return Duration(count * 1'000'000 / sysconf(_SC_CLK_TCK));
}

void queue_children(pid_t process, pid_t thread, std::vector<ProcessSample>& queue) {
  for (const std::string& child : words(read_or_empty(thread_folder(process, thread) / "children"))) {
    ProcessSample& sample = queue.emplace_back();
    sample.id = parse_number<pid_t>(child).value();
    sample.parent = process;
  }
}

void fill(ProcessSample& sample) {
  const fs::path folder = "/proc/" + std::to_string(sample.id);
  const Strings stat = stat_fields(folder);
  if (stat.size() < 15) return;  // It has just been reaped.
  sample.own_cpu = ticks(stat[11], stat[12]);
  sample.reaped_children_cpu = ticks(stat[13], stat[14]);
  std::error_code gone;
  for (fs::directory_iterator task(folder / "task", gone); task != fs::directory_iterator();
       task.increment(gone)) {
    const Strings fields = stat_fields(task->path());
    if (fields.empty()) continue;
    sample.threads.push_back(parse_number<pid_t>(task->path().filename().native()).value());
    sample.runnable = sample.runnable || fields[0] == "R";
    sample.asleep = sample.asleep && (fields[0] == "S" || fields[0] == "Z");
  }
  sample.zombie = stat[0] == "Z" && sample.threads.size() == 1;
}

/// A process whose main thread has left shows its memory only under the other threads.
std::string read_memory_file(const ProcessSample& process, const char* name) {
  return read_or_empty(
      thread_folder(process.id, process.threads.empty() ? process.id : process.threads.back()) / name);
}

Bytes sum_of(std::string_view text, std::initializer_list<std::string_view> keys) {
  Bytes total;
  for (const std::string_view key : keys) total += kibibytes(keyed_number(text, key));
  return total;
}

}  // namespace

std::vector<ProcessSample> sample_descendants(const std::vector<pid_t>& spared) {
  std::vector<ProcessSample> samples;
  queue_children(getpid(), getpid(), samples);
  std::erase_if(samples, [&](const ProcessSample& child) { return contains(spared, child.id); });
  for (std::size_t index = 0; index < samples.size(); ++index) {
    fill(samples[index]);
    const ProcessSample parent = samples[index];
    for (const pid_t thread : parent.threads) queue_children(parent.id, thread, samples);
  }
  return samples;
}

MemorySample sample_memory(const ProcessSample& process) {
  const std::string status = read_memory_file(process, "status");
  return {sum_of(status, {"RssAnon:", "VmSwap:"}), sum_of(status, {"RssShmem:"}), sum_of(status, {"VmSize:"}),
          sum_of(status, {"VmPeak:"})};
}

MemorySample sample_proportional_memory(const ProcessSample& process) {
  const std::string rollup = read_memory_file(process, "smaps_rollup");
  if (rollup.empty()) return sample_memory(process);
  return {sum_of(rollup, {"Pss_Anon:", "SwapPss:"}), sum_of(rollup, {"Pss_Shmem:"}), {}, {}};
}

bool waits_for_nothing(const ProcessSample& process) {
  if (process.threads.size() != 1) return false;  // A runtime's helper threads sleep as a matter of course.
  const Strings call = words(read_or_empty(thread_folder(process.id, process.id) / "syscall"));
  const long number = call.empty() ? -1 : parse_number<long>(call[0]).value_or(-1);
#ifdef SYS_pause
  if (number == SYS_pause) return true;
#endif
  return number == SYS_nanosleep || number == SYS_clock_nanosleep;
}

void Totals::add(const rusage& usage) {
  for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
    cpu += std::chrono::seconds(time.tv_sec) + Duration(time.tv_usec);
  }
  largest_resident = std::max(largest_resident, kibibytes(usage.ru_maxrss));
}

Totals reap_descendants() {
  Totals totals;
  while (true) {
    rusage usage{};
    const pid_t reaped = wait4(-1, nullptr, WNOHANG | __WALL, &usage);
    if (reaped < 0) return totals;
    if (reaped > 0) {
      totals.add(usage);
      continue;
    }
    // Signal only our own children, whose ids cannot be reused before we reap them. We are a subreaper, so
    // their children become ours and are signalled in the next round.
    std::vector<ProcessSample> children;
    queue_children(getpid(), getpid(), children);
    for (const ProcessSample& child : children) kill(child.id, SIGKILL);
    usleep(200);
  }
}

}  // namespace judge::sandbox
