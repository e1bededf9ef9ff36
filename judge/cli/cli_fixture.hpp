#pragma once

// For tests that use the program as a teacher does.

#include <nlohmann/json.hpp>

#include "base/process.hpp"
#include "testing/testing.hpp"

namespace judge::cli {

class CliFixture : public ::testing::Test {
 protected:
  Command command(Strings arguments) const {
    return {program, std::move(arguments), {{"XDG_CACHE_HOME", cache}, {"LC_ALL", "C.UTF-8"}}, true, here};
  }

  Captured judge(const Strings& arguments) const { return capture(command(arguments), 20min); }

  /// Runs with --json, expecting this exit status.
  nlohmann::json json_of(Strings arguments, int status) const {
    arguments.emplace_back("--json");
    const Captured done = judge(arguments);
    EXPECT_EQ(done.status, status) << done.errors << done.output.substr(0, 2000);
    return nlohmann::json::parse(done.output);
  }

  void write_problem(const std::string& id, const FileSet& files) const {
    for (const auto& [name, text] : files) write_atomically(here / "problems" / id / name, text);
  }

  /// The result for a hand-in with these files.
  nlohmann::json result_of(const std::string& problem, const FileSet& files,
                           const Strings& options = {}) const {
    const TemporaryFolder hand_in;
    for (const auto& [name, text] : files) write_atomically(hand_in.path() / name, text);
    Strings arguments{"run", problem, hand_in.path(), "--json"};
    append(arguments, options);
    const Captured done = judge(arguments);
    if (done.output.empty()) throw Error(done.errors);
    return nlohmann::json::parse(done.output);
  }

  /// As in "WA 50".
  std::string mark_of(const std::string& problem, const FileSet& files) const {
    const nlohmann::json result = result_of(problem, files);
    return result["verdict"] == "JE" ? "JE " + result["error"].dump()
                                     : result["verdict"].get<std::string>() + " " + result["score"].dump();
  }

  /// Makes a workspace with the examples, and goes into it.
  void enter_new_workspace() {
    ASSERT_EQ(judge({"init", "我的 课程"}).status, 0);
    here /= "我的 课程";
  }

  TestFolder folder;
  fs::path here = folder.path();
  fs::path program = build_folder() / "bin/judge";
  fs::path cache = test_cache_home();
};

}  // namespace judge::cli
