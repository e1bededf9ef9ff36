#include "testgen/optional_tools.hpp"

#include "base/process.hpp"
#include "testgen/junit_sources.hpp"

namespace judge::testgen {
namespace {

bool are_all_here(const Strings& paths) {
  return std::ranges::all_of(paths, [](const std::string& path) { return fs::exists(path); });
}

/// As unit_frameworks.py looks for it.
bool has_pytest(Engine& engine) {
  try {
    const std::shared_ptr<const toolchain::Toolchain> python =
        engine.builder.toolchain(engine.languages.named("python3"));
    const std::string path = "PYTHONPATH=" + join(python->libraries, ":") + ":/usr/lib/python3/dist-packages";
    return capture({"/usr/bin/env", {path, python->tool, "-s", "-B", "-c", "import pytest"}}).status == 0;
  } catch (const toolchain::MissingToolchain&) {
    return false;
  }
}

}  // namespace

bool has_make() {
  return fs::exists("/usr/bin/make");
}

bool has_junit_5() {
  return are_all_here(jars_of(JUnit::five)) && !find_programs("javac").empty();
}

std::vector<OptionalTool> optional_tools(Engine& engine) {
  return {{"GoogleTest", "libgtest-dev libgmock-dev",
           are_all_here({"/usr/include/gtest/gtest.h", "/usr/include/gmock/gmock.h"})},
          {"JUnit 4", "junit4", are_all_here(jars_of(JUnit::four))},
          {"JUnit 5", "junit5 default-jdk-headless", has_junit_5()},
          {"pytest", "python3-pytest", has_pytest(engine)},
          {"make", "make", has_make()},
          {"CMake", "cmake make", fs::exists("/usr/bin/cmake") && has_make()}};
}

}  // namespace judge::testgen
