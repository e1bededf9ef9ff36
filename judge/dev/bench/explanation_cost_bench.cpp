// What one explanation costs and finds, beside release 1.1.0, on the example problems' wrong solutions.

#include <fmt/format.h>
#include <sys/resource.h>

#include <nlohmann/json.hpp>

#include "base/process.hpp"
#include "bench/bench.hpp"

namespace judge::bench {
namespace {

struct Explained {
  int programs = 0;
  Seconds cpu{};
  int inputs = 0;
  int repairs = 0;
};

Seconds cpu_of_children() {
  rusage used{};
  getrusage(RUSAGE_CHILDREN, &used);
  return std::chrono::seconds(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
         Duration(used.ru_utime.tv_usec + used.ru_stime.tv_usec);
}

/// Adds what `--explain` costs beyond a run of a program that is already compiled.
void explain(const fs::path& judge, const fs::path& workspace, const std::string& problem,
             const fs::path& source, Explained& sum) {
  Command command{judge,
                  {"run", problem, source, "--json", "--jobs", "1"},
                  {{"XDG_CACHE_HOME", workspace / "cache"}},
                  true,
                  workspace};
  const auto timed = [&] {
    const Seconds before = cpu_of_children();
    const std::string output = capture(command, std::chrono::minutes(10)).output;
    return std::pair(nlohmann::json::parse(output), cpu_of_children() - before);
  };
  timed();
  const Seconds judging = timed().second;
  command.arguments.emplace_back("--explain");
  const auto [result, cpu] = timed();
  ++sum.programs;
  sum.cpu += cpu - judging;
  sum.inputs += result.at("counterexample").is_null() ? 0 : 1;
  sum.repairs += result.at("repair").is_null() ? 0 : 1;
}

}  // namespace

void cost_of_explaining(Bench& bench) {
  const fs::path release = environment_variable("JUDGE_RELEASE");
  if (release.empty()) {
    fmt::print("Measuring explanations needs JUDGE_RELEASE, the program of release 1.1.0\n");
    return;
  }
  const fs::path examples = fs::absolute(release).parent_path() / "../share/judge";
  const std::array<fs::path, 2> judges{fs::absolute(release), bench.program()};
  const std::array workspaces{bench / "explained-then", bench / "explained-now"};
  for (const fs::path& workspace : workspaces) {
    fs::create_directories(workspace);
    for (const char* folder : {"problems", "reference", "testdata"})
      fs::copy(examples / folder, workspace / folder, fs::copy_options::recursive);
  }
  const std::map<std::string, std::string> languages{{".c", "C"}, {".cpp", "C++"}, {".py", "Python"}};
  std::map<std::string, std::array<Explained, 2>> sums;
  for (const fs::path& file : list_files(examples / "reference")) {
    const Strings parts = split(file.native(), "/");
    // An interactive problem gets no repair.
    if (parts.size() != 3 || parts[1] == "accepted" || parts[0] == "battleship") continue;
    const bool has_units = fs::exists(examples / "problems" / parts[0] / "unit_tests");
    auto& sum = sums[has_units ? "GoogleTest" : languages.at(file.extension())];
    for (std::size_t side = 0; side < 2; ++side)
      explain(judges.at(side), workspaces.at(side), parts[0], "reference" / file, sum.at(side));
  }
  for (const auto& [language, sum] : sums) {
    const auto& [then, now] = sum;
    bench.require_at_least(
        3, "An explanation's CPU time in 1.1.0, over today's: " + language, then.cpu / now.cpu,
        fmt::format("{:.2f} s against {:.2f} s, the mean of {}", then.cpu.count() / then.programs,
                    now.cpu.count() / now.programs, now.programs));
    bench.require_at_least(then.inputs, "  small inputs", now.inputs, "the target is what 1.1.0 finds");
    bench.require_at_least(then.repairs, "  repairs", now.repairs, "likewise");
  }
}

}  // namespace judge::bench
