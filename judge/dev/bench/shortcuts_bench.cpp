// Whether the shortcuts change any result, over the whole corpus.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/process.hpp"
#include "bench/small_class.hpp"

namespace judge::bench {
namespace {

/// Each program's verdict, score and failed tests, by its file.
std::map<std::string, std::string> results_of(const Bench& bench, const fs::path& root,
                                              const Strings& options) {
  const fs::path out = root / ("out" + join(options, ""));
  Strings arguments{"grade", root / "week.yaml", root / "class", "--out", out};
  append(arguments, options);
  capture({bench.program(), arguments}, std::chrono::hours(12));
  std::map<std::string, std::string> results;
  const auto all = nlohmann::json::parse(read_file(out / "results.json", mebibytes(512)));
  for (const nlohmann::json& student : all.at("students")) {
    for (const nlohmann::json& result : student.at("problems")) {
      if (result.is_null() || result.value("files", Strings()).empty()) continue;
      results[result["files"][0]] = result.at("verdict").dump() + " " + result.at("score").dump() + " " +
                                    result.at("failed_tests").dump();
    }
  }
  return results;
}

bool has_undefined_behaviour(const Bench& bench, const fs::path& root, const fs::path& file) {
  const Captured run =
      capture({bench.program(), {"run", root / file.stem(), root / "class" / file, "--explain", "--json"}},
              std::chrono::minutes(5));
  return has_text(run.output, R"("undefined-behaviour")");
}

}  // namespace

void comparing_shortcuts(Bench& bench) {
  if (!has_corpus()) {
    fmt::print("Comparing verdicts with and without shortcuts needs JUDGE_CORPUS\n");
    return;
  }
  // Without shortcuts the whole of it takes hours.
  const std::size_t every = parse_number<std::size_t>(environment_variable("JUDGE_EVERY")).value_or(1);
  for (SmallClass graded : {itsp(""), intro_class(""), intro_class_in_java(), refactory()}) {
    if (graded.extension != ".c")
      std::erase_if(graded.programs,
                    [&, seen = std::size_t{0}](const auto&) mutable { return seen++ % every != 0; });
    const fs::path root = bench / ("shortcuts " + graded.name);
    graded.write_assignment(root);
    graded.write_hand_ins(root / "class");
    const auto quick = results_of(bench, root, {});
    const auto plain = results_of(bench, root, {"--no-shortcuts"});
    int undefined = 0;
    int others = 0;
    for (const auto& [file, result] : plain) {
      if (quick.at(file) == result) continue;
      const bool is_excused = has_undefined_behaviour(bench, root, file);
      ++(is_excused ? undefined : others);
      if (!is_excused)
        fmt::print("  {} with, and {} without:\n{}\n", quick.at(file), result,
                   read_or_empty(root / "class" / file));
    }
    bench.require_at_most(0, "Results that the shortcuts change: " + graded.name, others,
                          fmt::format("of {}; and {} with undefined behaviour", plain.size(), undefined));
  }
}

}  // namespace judge::bench
