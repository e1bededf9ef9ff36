// What one explanation costs and finds, beside release 1.1.0, on the example problems' wrong solutions and
// on real ones.

#include <fmt/format.h>

#include <mutex>
#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "base/process.hpp"
#include "bench/small_class.hpp"

namespace judge::bench {
namespace {

/// Of ITSP's wrong programs, one in this many is explained.
constexpr std::size_t kEveryReal = 7;
/// It has one or two programs for each problem, too few to warm up for, so both releases start cold.
constexpr std::string_view kRealRow = "C of ITSP";

/// The paths are within a workspace.
struct Mistake {
  std::string row;
  fs::path problem;
  fs::path source;
};

struct Explained {
  int programs = 0;
  Seconds cpu{};
  int inputs = 0;
  int repairs = 0;
  /// Those that `judge stress` then breaks, which are not among `repairs`.
  int false_repairs = 0;

  void operator+=(const Explained& other) {
    programs += other.programs;
    cpu += other.cpu;
    inputs += other.inputs;
    repairs += other.repairs;
    false_repairs += other.false_repairs;
  }
};

/// A release of judge, with a workspace and a cache of its own.
struct Release {
  fs::path program;
  fs::path workspace;

  struct Answer {
    nlohmann::json json;
    Seconds cpu;
  };

  Answer run(const Strings& arguments) const {
    Strings timed{"-c", R"(TIMEFORMAT='%3U %3S'; time "$0" "$@" --json --jobs 1 2>/dev/null)", program};
    append(timed, arguments);
    const Captured captured = capture({"/bin/bash",
                                       timed,
                                       {{"XDG_CACHE_HOME", workspace / "cache"}, {"LC_ALL", "C.UTF-8"}},
                                       true,
                                       workspace},
                                      std::chrono::minutes(10));
    const Strings times = words(captured.errors);
    return {nlohmann::json::parse(captured.output), Seconds(std::stod(times.at(0)) + std::stod(times.at(1)))};
  }
};

/// What `--explain` costs beyond a run of a program that is already compiled. Nothing is counted where the
/// problem is at fault.
Explained explain(const Release& release, const Release& today, const Mistake& mistake) {
  Strings arguments{"run", mistake.problem, mistake.source};
  if (today.run(arguments).json.at("verdict") == "JE") return {};
  release.run(arguments);
  const Seconds judging = release.run(arguments).cpu;
  arguments.emplace_back("--explain");
  const auto [result, cpu] = release.run(arguments);
  Explained one{1, cpu - judging, result.at("counterexample").is_null() ? 0 : 1};
  if (result.at("repair").is_null()) return one;
  const fs::path repaired = release.workspace / "repaired" / mistake.source;
  write_atomically(repaired, result.at("repair").at("source").get<std::string>());
  const nlohmann::json trial = today.run({"stress", mistake.problem, repaired, "--runs", "300"}).json;
  ++(trial.value("counterexample", nlohmann::json()).is_null() ? one.repairs : one.false_repairs);
  return one;
}

/// Explains a relative of the program, so that what a class needs only once is made before anything is timed:
/// precompiled headers, and the problem's own programs.
void warm_up(const Release& release, const Mistake& mistake) {
  const fs::path relative = release.workspace / "first" / mistake.source;
  write_atomically(relative, read_or_empty(release.workspace / mistake.source) +
                                 (relative.extension() == ".py" ? "\nmark = 1\n" : "\nint mark = 1;\n"));
  release.run({"run", mistake.problem, relative, "--explain"});
}

std::vector<Mistake> write_examples(const fs::path& examples, const fs::path& workspace) {
  fs::create_directories(workspace);
  for (const char* folder : {"problems", "reference", "testdata"})
    fs::copy(examples / folder, workspace / folder, fs::copy_options::recursive);
  const std::map<std::string, std::string> languages{{".c", "C"}, {".cpp", "C++"}, {".py", "Python"}};
  std::vector<Mistake> mistakes;
  for (const fs::path& file : list_files(examples / "reference")) {
    const Strings parts = split(file.native(), "/");
    // An interactive problem gets no repair.
    if (parts.size() != 3 || parts[1] == "accepted" || parts[0] == "battleship") continue;
    const bool has_units = fs::exists(examples / "problems" / parts[0] / "unit_tests");
    mistakes.push_back(
        {has_units ? "GoogleTest" : languages.at(file.extension()), parts[0], "reference" / file});
  }
  return mistakes;
}

std::vector<Mistake> write_real_ones(const fs::path& workspace) {
  const SmallClass real = itsp("buggy");
  real.write_assignment(workspace / "real");
  create_files(workspace / "real", itsp_references());
  std::vector<Mistake> mistakes;
  for (std::size_t index = 0; index < real.programs.size(); index += kEveryReal) {
    const auto& [problem, source] = real.programs[index];
    mistakes.push_back(
        {std::string(kRealRow), "real/" + problem, fmt::format("wrong/{}-{}.c", problem, index)});
    write_atomically(workspace / mistakes.back().source, source);
  }
  return mistakes;
}

void require_cheaper(Bench& bench, const std::string& row, const Explained& then, const Explained& now) {
  bench.require_at_least(
      3, "An explanation's CPU time in 1.1.0, over today's: " + row, then.cpu / now.cpu,
      fmt::format("{:.2f} s against {:.2f} s, the mean of {}", then.cpu.count() / then.programs,
                  now.cpu.count() / now.programs, now.programs));
  bench.require_at_least(then.inputs, "  small inputs", now.inputs, "the target is what 1.1.0 finds");
  bench.require_at_least(then.repairs, "  repairs", now.repairs,
                         fmt::format("stress breaks {} more of 1.1.0's, and {} more of today's",
                                     then.false_repairs, now.false_repairs));
}

}  // namespace

void cost_of_explaining(Bench& bench) {
  const fs::path earlier = environment_variable("JUDGE_RELEASE");
  if (earlier.empty()) {
    fmt::print("Measuring explanations needs JUDGE_RELEASE, the program of release 1.1.0\n");
    return;
  }
  const Release then{fs::absolute(earlier), bench / "explained-then"};
  const Release today{bench.program(), bench / "explained-now"};
  std::vector<Mistake> mistakes;
  for (const Release& release : {then, today}) {
    mistakes = write_examples(then.program.parent_path() / "../share/judge", release.workspace);
    if (has_corpus()) append(mistakes, write_real_ones(release.workspace));
  }
  std::map<std::string, std::vector<Mistake>> by_class;
  for (const Mistake& mistake : mistakes) by_class[mistake.row + mistake.problem.string()].push_back(mistake);
  std::vector<std::vector<Mistake>> classes;
  for (const auto& [name, members] : by_class) classes.push_back(members);
  std::mutex mutex;
  std::map<std::string, std::pair<Explained, Explained>> sums;
  parallel_for(physical_cores().size(), classes.size(), [&](std::size_t, std::size_t index) {
    if (classes[index][0].row != kRealRow)
      for (const Release& release : {then, today}) warm_up(release, classes[index][0]);
    for (const Mistake& mistake : classes[index]) {
      // Today's goes first, since checking the other's repair fills today's cache.
      const Explained after = explain(today, today, mistake);
      const Explained before = explain(then, today, mistake);
      const std::scoped_lock lock(mutex);
      fmt::print(stderr, "{}: {:.2f} s, {} input, {} repair; today {:.2f} s, {}, {}\n",
                 mistake.source.string(), before.cpu.count(), before.inputs, before.repairs,
                 after.cpu.count(), after.inputs, after.repairs);
      sums[mistake.row].first += before;
      sums[mistake.row].second += after;
    }
  });
  for (const auto& [row, sum] : sums) require_cheaper(bench, row, sum.first, sum.second);
}

}  // namespace judge::bench
