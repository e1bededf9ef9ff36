#include "bench/small_class.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/process.hpp"

namespace judge::bench {
namespace {

struct CorpusFile {
  fs::path path;
  Strings parts;

  std::string text() const { return read_file(path, mebibytes(1)); }
};

std::vector<CorpusFile> corpus_files(const fs::path& folder, const std::string& extension) {
  const fs::path root = environment_variable("JUDGE_CORPUS") / folder;
  if (!fs::is_directory(root)) throw Error("JUDGE_CORPUS lacks " + folder.string());
  std::vector<CorpusFile> files;
  for (const fs::path& path : fs::recursive_directory_iterator(root)) {
    if (path.extension() == extension)
      files.push_back({path, split(path.lexically_relative(root).native(), "/")});
  }
  std::ranges::sort(files, {}, &CorpusFile::path);
  return files;
}

void add_tests_of_intro_class(SmallClass& made) {
  for (const CorpusFile& file : corpus_files("IntroClass", ".in")) {
    if (!contains(file.parts, "blackbox")) continue;
    const std::string name = file.parts[0] + "/" + file.path.stem().string();
    made.tests[name + ".in"] = file.text();
    made.tests[name + ".ans"] = read_file(fs::path(file.path).replace_extension(".out"), mebibytes(1));
  }
}

}  // namespace

void SmallClass::write_assignment(const fs::path& root) const {
  create_files(root, tests);
  Strings problems;
  for (const Program& program : programs) {
    if (!contains(problems, "./" + program.problem)) problems.push_back("./" + program.problem);
  }
  write_atomically(root / "week.yaml", "problems: [" + join(problems, ", ") + "]\n");
}

void SmallClass::write_hand_ins(const fs::path& folder) const {
  for (std::size_t student = 0; student < programs.size(); ++student) {
    const auto& [problem, source] = programs[student];
    write_atomically(
        folder / fmt::format("s{}/{}{}", student, problem, extension),
        fmt::format("{}\n{} {} {}\n", source, extension == ".py" ? "#" : "//", folder.string(), student));
  }
}

bool has_corpus() {
  return !environment_variable("JUDGE_CORPUS").empty();
}

SmallClass itsp(const std::string& text) {
  SmallClass made{"ITSP " + text, ".c"};
  for (const CorpusFile& file : corpus_files("ITSP/dataset", ".c")) {
    if (!has_text(file.parts.back(), "_") || !has_text(join(file.parts, "/"), text)) continue;
    // The opening comment holds its results.
    const std::string source = file.text();
    made.programs.push_back({"p" + file.parts.at(1), source.substr(source.find("\n*/\n") + 4)});
  }
  for (const CorpusFile& file : corpus_files("ITSP/dataset/test", ".txt")) {
    const Strings name = split(file.parts.back(), ".");  // Such as in.2810.1.txt.
    if (name.size() == 4)
      made.tests[fmt::format("p{}/{}.{}", name[1], name[2], name[0] == "in" ? "in" : "ans")] = file.text();
  }
  return made;
}

FileSet itsp_references() {
  FileSet references;
  for (const CorpusFile& file : corpus_files("ITSP/dataset", ".c")) {
    if (file.parts.back() == "Main.c") references["p" + file.parts.at(1) + "/reference.c"] = file.text();
  }
  return references;
}

SmallClass intro_class(const std::string& text) {
  SmallClass made{"IntroClass " + text, ".c"};
  for (const CorpusFile& file : corpus_files("IntroClass", ".c")) {
    if (file.parts.size() == 4 && has_text(join(file.parts, "/"), text))
      made.programs.push_back({file.parts[0], file.text()});
  }
  add_tests_of_intro_class(made);
  return made;
}

SmallClass intro_class_in_java() {
  SmallClass made{"IntroClassJava", ".java"};
  for (const CorpusFile& file : corpus_files("IntroClassJava/dataset", ".java")) {
    if (contains(file.parts, "main")) made.programs.push_back({file.parts[0], file.text()});
  }
  add_tests_of_intro_class(made);
  return made;
}

SmallClass refactory() {
  SmallClass made{"Refactory", ".py"};
  for (const CorpusFile& file : corpus_files("refactory/data", ".py")) {
    if (file.parts.size() != 4) continue;
    const std::string given = read_or_empty(file.path.parent_path() / "../global.py");
    made.programs.push_back({file.parts[0], given + "\n" + file.text() + "\nprint(repr(eval(input())))"});
  }
  for (const CorpusFile& file : corpus_files("refactory/data", ".txt")) {
    const Strings name = split(file.parts.back(), "_.");  // Such as input_001.txt.
    if (contains(file.parts, "ans"))
      made.tests[fmt::format("{}/{}.{}", file.parts[0], name.at(1), name[0] == "input" ? "in" : "ans")] =
          file.text();
  }
  return made;
}

}  // namespace judge::bench
