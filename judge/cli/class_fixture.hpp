#pragma once

#include "cli/cli_fixture.hpp"

namespace judge::cli {

inline constexpr const char* kRight = "print(sum(map(int, input().split())))\n";
inline constexpr const char* kWrong = "a, b = map(int, input().split())\nprint(a + b if a < 1000 else 0)\n";

/// A workspace with the problem "sum", and in in/ a right program by ann and a half right one by bob.
class ClassTest : public CliFixture {
 protected:
  ClassTest() {
    write({{"problems/sum/problem.yaml", "time_limit: 20s"},
           {"problems/sum/reference.py", kRight},
           {"problems/sum/samples/1.in", "1 2\n"},
           {"problems/sum/cases/1.in", "3 4\n"},
           {"problems/sum/cases/2.in", "31337 5\n"},
           {"in/ann.py", kRight},
           {"in/bob.py", kWrong}});
  }

  void write(const FileSet& files) const {
    for (const auto& [name, bytes] : files) folder.write(name, bytes);
  }

  nlohmann::json grade(const std::string& work = "sum", const Strings& more = {}, int status = 0) const {
    Strings arguments{"grade", work, "in", "--out", "out"};
    append(arguments, more);
    return json_of(arguments, status);
  }

  std::string summary() const { return judge({"grade", "sum", "in", "--out", "out"}).output; }
};

}  // namespace judge::cli
