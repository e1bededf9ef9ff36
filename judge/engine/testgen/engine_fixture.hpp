#pragma once

// For tests that need real compilers and a real sandbox.

#include <memory>

#include "problem/native_format.hpp"
#include "testgen/unit_run.hpp"
#include "testing/testing.hpp"

namespace judge {

class EngineFixture : public ::testing::Test {
 protected:
  /// Tests share one cache, so that each source is compiled once for all of them.
  void start_engine(std::optional<sandbox::Isolation> isolation = std::nullopt) {
    engine = std::make_unique<Engine>(installation, languages,
                                      Cache(test_cache_home() / "judge", mebibytes(2048)), isolation);
  }

  /// Adds files to the problem's folder, and reads it afresh.
  testgen::ProblemPrograms& problem_with(const FileSet& files) {
    for (const auto& [name, bytes] : files) folder.write("problem/" + name, bytes);
    programs = std::make_unique<testgen::ProblemPrograms>(
        *engine,
        testgen::with_unit_tests(*engine, read_native_problem(folder / "problem", languages.extensions())));
    return *programs;
  }

  TestFolder folder;
  Installation installation = Installation::of_this_program();
  toolchain::Languages languages{{installation.languages()}};
  std::unique_ptr<Engine> engine;
  std::unique_ptr<testgen::ProblemPrograms> programs;
};

}  // namespace judge
