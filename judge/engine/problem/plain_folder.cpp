#include "problem/plain_folder.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "problem/native_format.hpp"
#include "problem/test_files.hpp"

namespace judge {

Problem read_plain_folder(const fs::path& folder, const Strings& source_extensions) {
  Problem problem{.id = printable(folder.filename().native()), .folder = folder};
  problem.title.en = problem.id;
  problem.groups = {{.name = std::string(kDefaultGroup), .points = 100, .scoring = Group::Scoring::sum}};
  problem.tests = find_test_files(folder);
  problem.test_encoding = shared_encoding(problem.tests);
  problem.ready_made = true;
  problem.statements = find_statements(folder);
  problem.programs = find_programs(folder, source_extensions);
  std::erase_if(problem.programs, [](const auto& program) { return program.first != Role::reference; });
  if (problem.tests.empty()) {
    throw InputError(
        fmt::format("{} is not a problem: it has no problem.yaml and no .in files", folder.string()));
  }
  for (const TestSource& test : problem.tests) {
    if (!test.arguments.empty() || !test.files.empty()) {
      throw InputError(
          fmt::format("{}: the test {} has arguments or files, so it needs a problem.yaml with \"cases: .\"",
                      folder.string(), test.name));
    }
    if (test.answer.empty()) {
      throw InputError(fmt::format("{0} has no answer {1}.ans or {1}.out", test.input.string(),
                                   test.input.stem().string()));
    }
  }
  return problem;
}

}  // namespace judge
