#include "bench/bench.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/error.hpp"

namespace judge::bench {

Bench::Bench() : program_(fs::read_symlink("/proc/self/exe").parent_path() / "judge") {
  setenv("XDG_CACHE_HOME", (*this / "cache").c_str(), 1);
  rlimit files{};
  getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = std::max(files.rlim_cur, std::min<rlim_t>(files.rlim_max, 16384));
  setrlimit(RLIMIT_NOFILE, &files);
}

Bytes Bench::spawn(const Strings& command, const fs::path& input, int status) {
  std::vector<char*> words;
  for (const std::string& word : command) words.push_back(const_cast<char*>(word.c_str()));
  words.push_back(nullptr);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, 0, input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, 1, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &files, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) throw_errno("start " + command[0], error);
  int ending = 0;
  rusage usage{};
  wait4(child, &ending, 0, &usage);
  if (!WIFEXITED(ending) || WEXITSTATUS(ending) != status)
    throw Error("this ended unexpectedly: " + join(command, " "));
  return kibibytes(usage.ru_maxrss);
}

Bytes Bench::judge(Strings arguments, int status) const {
  arguments.insert(arguments.begin(), program_);
  return spawn(arguments, "/dev/null", status);
}

std::vector<Seconds> Bench::medians(int rounds, const std::vector<std::function<void()>>& actions) {
  std::vector<std::vector<Seconds>> times(actions.size());
  for (int round = 0; round <= rounds; ++round) {
    for (std::size_t index = 0; index < actions.size(); ++index) {
      const Clock::time_point start = Clock::now();
      actions[index]();
      if (round > 0) times[index].emplace_back(Clock::now() - start);
    }
  }
  std::vector<Seconds> middles;
  for (std::vector<Seconds>& series : times) {
    std::ranges::sort(series);
    middles.push_back(series[series.size() / 2]);
  }
  return middles;
}

void Bench::report(const std::string& measure, double figure, const std::string& detail) {
  fmt::print("{:<58} {:>6.2f}   {}\n", measure, figure, detail);
  std::fflush(stdout);
}

void Bench::require_at_most(double target, const std::string& measure, double figure,
                            const std::string& detail) {
  all_met_ = all_met_ && figure <= target;
  report(measure, figure,
         fmt::format("{} (at most {}); {}", figure <= target ? "met" : "MISSED", target, detail));
}

void Bench::require_at_least(double target, const std::string& measure, double figure,
                             const std::string& detail) {
  all_met_ = all_met_ && figure >= target;
  report(measure, figure,
         fmt::format("{} (at least {}); {}", figure >= target ? "met" : "MISSED", target, detail));
}

double peak_mebibytes_of(pid_t process) {
  const std::string status = read_or_empty(fmt::format("/proc/{}/status", process));
  return static_cast<double>(keyed_number(status, "VmHWM:")) / 1024;
}

}  // namespace judge::bench

int main(int argc, char** argv) {
  using namespace judge::bench;
  const judge::Strings chosen(argv + 1, argv + argc);
  try {
    Bench bench;
    const std::vector<std::pair<std::string, void (*)(Bench&)>> measures{
        {"tests", cost_of_a_test},
        {"compile", compiling},
        {"compare", comparing},
        {"stress", stressing},
        {"class", grading_a_class},
        {"c", grading_c},
        {"cpp", grading_cpp},
        {"python", grading_python},
        {"java", grading_java},
        {"units", grading_unit_tests},
        {"frameworks", grading_by_frameworks},
        {"shortcuts", comparing_shortcuts},
        {"explanations", cost_of_explaining},
        {"contest", hosting},
        {"scoreboard", serving_the_scoreboard},
        {"course", running_a_term},
        {"papers", opening_papers},
        {"site", starting_a_site},
        {"workers", several_workers},
        {"queue", queueing},
        {"explaining", explaining_on_a_server},
        {"rush", rushing},
        {"waits", waiting_for_pages}};
    int ran = 0;
    for (const auto& [name, measure] : measures) {
      if (!chosen.empty() && !judge::contains(chosen, name)) continue;
      measure(bench);
      ++ran;
    }
    if (ran == 0) throw judge::Error("no measure has that name");
    return bench.all_met() ? 0 : 1;
  } catch (const std::exception& error) {
    fmt::print(stderr, "bench: {}\n", error.what());
    return 2;
  }
}
