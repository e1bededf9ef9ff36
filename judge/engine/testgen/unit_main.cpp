// Built with each C++ submission to a problem with unit tests. unit_run.hpp says what it reads and writes.

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

// GoogleTest can send results to a host, and a static link would warn of that.
extern "C" int __wrap_getaddrinfo() {
  return -1;
}

namespace {

constexpr const char* kPlantedSuite = "JudgePlanted";
/// As many as unit_sources.cpp plants.
constexpr int kPlantedFailures = 3;

std::array<char, 4096>& request() {
  static std::array<char, 4096> text{};
  return text;
}

/// The author may have a function named read or close, so this calls neither.
void take_request() {
  syscall(SYS_pread64, 0, request().data(), request().size() - 1, 0);
  syscall(SYS_close, 0);
  syscall(SYS_openat, AT_FDCWD, "/dev/null", O_RDONLY);
}

void take_request_with_key() {
  std::array<char, 5> start{};
  syscall(SYS_pread64, 0, start.data(), start.size() - 1, 0);
  if (std::strcmp(start.data(), "key ") == 0) take_request();
}

// It runs before any constructor of the author's.
[[gnu::used, gnu::section(".preinit_array")]] void (*const kBeforeAll)() = take_request_with_key;

/// In the order in which they are written.
std::vector<std::string> teachers_tests(const testing::UnitTest& all) {
  std::vector<std::tuple<std::string, int, std::size_t, std::string>> tests;
  for (int suite = 0; suite < all.total_test_suite_count(); ++suite) {
    for (int index = 0; index < all.GetTestSuite(suite)->total_test_count(); ++index) {
      const testing::TestInfo& test = *all.GetTestSuite(suite)->GetTestInfo(index);
      const std::string name = std::string(test.test_suite_name()) + "." + test.name();
      const bool is_off = name.rfind("DISABLED_", 0) == 0 || name.find(".DISABLED_") != std::string::npos ||
                          name.find("/DISABLED_") != std::string::npos;
      if (!is_off && std::strstr(test.file(), "judge_test_") != nullptr)
        tests.emplace_back(test.file(), test.line(), tests.size(), name);
    }
  }
  std::sort(tests.begin(), tests.end());
  std::vector<std::string> names;
  names.reserve(tests.size());
  for (const auto& test : tests) names.push_back(std::get<3>(test));
  return names;
}

struct Outcome {
  std::string kind;
  std::string text;
};

class Recorder : public testing::EmptyTestEventListener {
 public:
  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    if (std::strcmp(test.test_suite_name(), kPlantedSuite) == 0) {
      planted_failures_ = result.total_part_count();
      return;
    }
    outcome_.kind = result.Passed() ? "passed" : "failed";
    if (result.Skipped()) outcome_.kind = "skipped";
    for (int index = 0; index < result.total_part_count() && outcome_.text.empty(); ++index) {
      if (result.GetTestPartResult(index).failed()) outcome_.text = result.GetTestPartResult(index).message();
    }
  }

  /// A failure outside the test's own result, as in tearing a suite down, fails it too.
  Outcome outcome(const testing::UnitTest& all) const {
    if (outcome_.kind != "passed") return outcome_;
    if (planted_failures_ != kPlantedFailures) return {"forged", "it has redefined GoogleTest's assertions"};
    const bool is_clean = !all.ad_hoc_test_result().Failed() && all.failed_test_suite_count() == 1;
    return {is_clean ? "passed" : "failed", ""};
  }

 private:
  Outcome outcome_{"unknown", ""};
  int planted_failures_ = 0;
};

Outcome run_test(const std::string& name, const std::string& count) {
  testing::GTEST_FLAG(filter) = name + ":" + kPlantedSuite + ".*";
  testing::GTEST_FLAG(catch_exceptions) = false;
  testing::InitGoogleTest();
  testing::UnitTest& all = *testing::UnitTest::GetInstance();
  const std::vector<std::string> names = teachers_tests(all);
  if (name.empty()) {
    Outcome listing{"listed", ""};
    for (const std::string& each : names) listing.text += each + "\n";
    return listing;
  }
  if (!count.empty() && count != std::to_string(names.size())) return {"unknown", ""};
  delete all.listeners().Release(all.listeners().default_result_printer());
  auto* const recorder = new Recorder;
  all.listeners().Append(recorder);
  std::ignore = all.Run();
  return recorder->outcome(all);
}

}  // namespace

int main() {
  if (request()[0] == '\0') take_request();
  std::istringstream lines(request().data());
  request().fill('\0');
  std::string key = "-";
  std::string count;
  std::string name;
  for (std::string word; lines >> word;) {
    if (word == "key" || word == "count") {
      lines >> (word == "key" ? key : count);
    } else {
      name = word;
    }
  }
  // The program may go to another folder.
  std::array<char, 4096> folder{};
  syscall(SYS_getcwd, folder.data(), folder.size());
  const Outcome outcome = run_test(name, count);
  std::FILE* const file = std::fopen((folder.data() + std::string("/.outcome")).c_str(), "a");
  std::fprintf(file, "%s %s 0 %zu\n", key.c_str(), outcome.kind.c_str(), outcome.text.size());
  std::fwrite(outcome.text.data(), 1, outcome.text.size(), file);
  return std::fclose(file);
}
