#include "problem/test_files.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/hash.hpp"

namespace judge {
namespace {

std::string name_of(const fs::path& file) {
  return fs::path(file).replace_extension();
}

void add_answer(TestSource& test, const fs::path& answer) {
  if (test.answer.empty()) {
    test.answer = answer;
  } else if (sha256(Fd::open(test.answer, O_RDONLY)) != sha256(Fd::open(answer, O_RDONLY))) {
    throw InputError(fmt::format("{} and {} differ; remove the one that is not the answer",
                                 test.answer.string(), answer.string()));
  }
}

/// The folder NAME.files that holds the file; empty if none does.
fs::path files_folder_of(const fs::path& file) {
  fs::path folder;
  for (const fs::path& step : file.parent_path()) {
    folder /= step;
    if (lowercase(step.extension().native()) == ".files") return folder;
  }
  return {};
}

}  // namespace

std::vector<TestSource> find_test_files(const fs::path& folder) {
  std::vector<fs::path> files = list_files(folder);
  std::vector<TestSource> tests;
  std::map<std::string, std::size_t> by_name;
  const auto test_of = [&](const fs::path& file) -> TestSource& {
    const auto [place, is_new] = by_name.emplace(lowercase(name_of(file)), tests.size());
    return is_new ? tests.emplace_back(TestSource{.name = name_of(file)}) : tests[place->second];
  };
  for (const fs::path& file : files) {
    const std::string extension = lowercase(file.extension().native());
    if (const fs::path around = files_folder_of(file); !around.empty()) {
      test_of(around).files[file.lexically_relative(around)] = folder / file;
    } else if (extension == ".in" || extension == ".args") {
      TestSource& test = test_of(file);
      if (!std::exchange(extension == ".in" ? test.input : test.arguments, folder / file).empty()) {
        throw InputError(
            fmt::format("{} differs from another input only in letter case", (folder / file).string()));
      }
    }
  }
  std::erase_if(files, [](const fs::path& file) { return !files_folder_of(file).empty(); });
  for (const fs::path& file : files) {
    const std::string extension = lowercase(file.extension().native());
    // a.out is what a compiler leaves behind.
    const auto test = by_name.find(lowercase(name_of(file)));
    if ((extension != ".ans" && extension != ".out") || (test == by_name.end() && file.filename() == "a.out"))
      continue;
    if (test == by_name.end()) {
      throw InputError(fmt::format("{} has no input {}.in", (folder / file).string(), file.stem().string()));
    }
    add_answer(tests[test->second], folder / file);
  }
  std::ranges::sort(tests, natural_less, &TestSource::name);
  return tests;
}

std::string shared_encoding(const std::vector<TestSource>& tests) {
  constexpr Bytes kEnough = kibibytes(64);
  std::string sample;
  for (const TestSource& test : tests) {
    std::vector<fs::path> paths{test.input, test.answer, test.arguments};
    for (const auto& [name, file] : test.files) paths.push_back(file);
    for (const fs::path& path : paths) {
      if (sample.size() >= kEnough.size()) continue;
      const std::string head = read_start(path, kibibytes(4));
      if (is_ascii_text(head) || has_byte_order_mark(head) || is_binary(head)) continue;
      // A cut in the middle of a character would spoil the sample.
      sample +=
          (head.size() < kibibytes(4).size() ? head : head.substr(0, head.find_last_of(" \n") + 1)) + "\n";
    }
  }
  return encoding_of(sample);
}

}  // namespace judge
