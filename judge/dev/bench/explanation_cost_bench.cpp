// What one explanation costs and finds when a class is explained, beside release 1.1.0.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/parallel.hpp"
#include "base/process.hpp"
#include "bench/small_class.hpp"

namespace judge::bench {
namespace {

/// The wrong programs of one in this many of ITSP's problems are explained.
constexpr int kEveryRealProblem = 6;

struct Explained {
  fs::path judge;
  fs::path root;
  Seconds cpu{};
  int inputs = 0;
  /// Their files.
  std::set<std::string> repaired{};
};

/// Returns the processor time that it took. The cache is in `root`.
Seconds run_in(const fs::path& root, const fs::path& judge, const Strings& arguments) {
  Strings timed{"-c", R"(TIMEFORMAT='%3U %3S'; time "$0" "$@" --jobs 1 >printed 2>/dev/null)", judge};
  append(timed, arguments);
  const Command command{
      "/bin/bash", timed, {{"XDG_CACHE_HOME", root / "cache"}, {"LC_ALL", "C.UTF-8"}}, true, root};
  const Strings times = words(capture(command, std::chrono::hours(1)).errors);
  return Seconds(std::stod(times.at(0)) + std::stod(times.at(1)));
}

/// A class needs precompiled headers and its problems' own programs only once. So a relative of each
/// problem's first program is explained before anything is timed.
void warm_up(const fs::path& root, const fs::path& judge, SmallClass graded) {
  std::erase_if(graded.programs, [seen = std::set<std::string>()](const SmallClass::Program& each) mutable {
    return !seen.insert(each.problem).second;
  });
  for (SmallClass::Program& each : graded.programs)
    each.source += graded.extension == ".py" ? "\nmark = 1" : "\nint mark = 1;";
  graded.write_hand_ins(root / "first");
  run_in(root, judge, words("grade week.yaml first --out first-out --explain"));
}

/// What `--explain` adds to grading programs that are already compiled.
Explained explain(const fs::path& root, const fs::path& judge, const SmallClass& graded) {
  graded.write_assignment(root);
  graded.write_hand_ins(root / "class");
  warm_up(root, judge, graded);
  run_in(root, judge, words("grade week.yaml class --out compiled"));
  const Seconds judging = run_in(root, judge, words("grade week.yaml class --out judged"));
  Explained sum{judge, root,
                run_in(root, judge, words("grade week.yaml class --out explained --explain")) - judging};
  const auto all = nlohmann::json::parse(read_file(root / "explained/results.json", mebibytes(512)));
  for (const nlohmann::json& student : all.at("students")) {
    const std::string page = read_or_empty(root / "explained" / student.at("page").get<std::string>());
    for (const nlohmann::json& result : student.at("problems")) {
      if (result.is_null() || result.at("verdict") == "AC") continue;
      if (has_text(page, "A small input on which")) ++sum.inputs;
      if (has_text(result.at("findings").dump(), R"("kind":"repair")"))
        sum.repaired.insert(result.at("files").at(0).get<std::string>());
    }
  }
  return sum;
}

/// Whether today's `judge stress` breaks the program as that release repairs it.
bool is_false_repair(const Bench& bench, const Explained& by, const fs::path& file) {
  const auto printed = [&](const fs::path& judge, const Strings& arguments, const std::string& key) {
    run_in(by.root, judge, arguments);
    // Stress prints nothing where no input can be made.
    const std::string text = read_or_empty(by.root / "printed");
    return text.empty() ? nlohmann::json() : nlohmann::json::parse(text).value(key, nlohmann::json());
  };
  const std::string problem = "./" + file.stem().string();
  const nlohmann::json repair =
      printed(by.judge, {"run", problem, "class" / file, "--explain", "--json"}, "repair");
  if (repair.is_null()) return false;
  write_atomically(by.root / "repaired" / file, repair.at("source").get<std::string>());
  return !printed(bench.program(), {"stress", problem, "repaired" / file, "--runs", "400", "--json"},
                  "counterexample")
              .is_null();
}

/// A repair that only one release finds counts unless it is false.
double repairs_of(const Bench& bench, const Explained& release, const std::set<std::string>& undisputed) {
  return static_cast<double>(std::ranges::count_if(release.repaired, [&](const std::string& file) {
    return undisputed.contains(file) || !is_false_repair(bench, release, file);
  }));
}

/// The wrong solutions of the example problems, as a class for each language.
std::vector<SmallClass> example_classes(const fs::path& examples) {
  std::vector<SmallClass> classes{{"C++", ".cpp"}, {"GoogleTest", ".cpp"}, {"Python", ".py"}, {"C", ".c"}};
  for (const fs::path& file : list_files(examples / "reference")) {
    const Strings parts = split(file.native(), "/");
    // An interactive problem gets no repair.
    if (parts.size() != 3 || parts[1] == "accepted" || parts[0] == "battleship") continue;
    const fs::path problem = examples / "problems" / parts[0];
    const bool has_units = file.extension() == ".cpp" && fs::exists(problem / "unit_tests");
    SmallClass& graded = has_units
                             ? classes[1]
                             : *std::ranges::find(classes, file.extension().string(), &SmallClass::extension);
    graded.programs.push_back({parts[0], read_or_empty(examples / "reference" / file)});
    for (const fs::path& name : list_files(problem))
      graded.tests[parts[0] / name] = read_or_empty(problem / name);
  }
  std::erase_if(classes, [](const SmallClass& each) { return each.programs.empty(); });
  return classes;
}

SmallClass real_class() {
  SmallClass real = itsp("buggy");
  std::erase_if(real.programs, [](const SmallClass::Program& each) {
    return std::stoi(each.problem.substr(1)) % kEveryRealProblem != 0;
  });
  real.tests.merge(itsp_references());
  return real;
}

void require_cheaper(Bench& bench, const SmallClass& graded, const Explained& then, const Explained& now) {
  const auto count = static_cast<double>(graded.programs.size());
  bench.require_at_least(3, "An explanation's CPU time in 1.1.0, over today's: " + graded.name,
                         then.cpu / now.cpu,
                         fmt::format("{:.2f} s against {:.2f} s, the mean of {}", then.cpu.count() / count,
                                     now.cpu.count() / count, count));
  bench.require_at_least(then.inputs, "  small inputs", now.inputs, "the target is what 1.1.0 finds");
  bench.require_at_least(
      repairs_of(bench, then, now.repaired), "  repairs", repairs_of(bench, now, then.repaired),
      fmt::format("with false ones, {} against {}", now.repaired.size(), then.repaired.size()));
}

}  // namespace

void cost_of_explaining(Bench& bench) {
  const fs::path earlier = environment_variable("JUDGE_RELEASE");
  if (earlier.empty()) {
    fmt::print("Measuring explanations needs JUDGE_RELEASE, the program of release 1.1.0\n");
    return;
  }
  const std::array<fs::path, 2> judges{fs::absolute(earlier), bench.program()};
  std::vector<SmallClass> classes = example_classes(judges[0].parent_path() / "../share/judge");
  if (has_corpus()) classes.insert(classes.begin() + 1, real_class());
  std::vector<Explained> sums(2 * classes.size());
  parallel_for(physical_cores().size(), sums.size(), [&](std::size_t, std::size_t index) {
    sums[index] =
        explain(bench / fmt::format("explained-{}", index), judges.at(index % 2), classes[index / 2]);
  });
  for (std::size_t row = 0; row < classes.size(); ++row)
    require_cheaper(bench, classes[row], sums[2 * row], sums[2 * row + 1]);
}

}  // namespace judge::bench
