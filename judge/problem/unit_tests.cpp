#include "problem/unit_tests.hpp"

#include <regex>
#include <set>

#include "base/encoding.hpp"
#include "base/error.hpp"

namespace judge {
namespace {

constexpr std::size_t kLongestHeading = 400;

/// Without what lies between `open` and `close`, each time that they occur.
std::string without_blocks(std::string text, std::string_view open, std::string_view close) {
  for (std::size_t at = text.find(open); at != std::string::npos; at = text.find(open, at)) {
    const std::size_t end = text.find(close, at + open.size());
    if (end == std::string::npos) break;
    text.erase(at, end + close.size() - at);
  }
  return text;
}

Strings names_in_cpp(const std::string& text, const fs::path& file) {
  const std::regex heading(R"(\s*TEST(_F)?\s*\(\s*([^\s,]+)\s*,\s*([^\s)]+)\s*\))");
  const Strings lines = split(without_blocks(text, "/*", "*/"), "\n");
  Strings names;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::string_view line = trim(lines[index]);
    if (line.starts_with("TEST_P") || line.starts_with("TYPED_TEST"))
      throw InputError(file.string() +
                       ": TEST_P and TYPED_TEST cannot be given points; write a TEST for each case");
    if (!line.starts_with("TEST")) continue;
    const std::string start =
        (lines[index] + (index + 1 < lines.size() ? lines[index + 1] : "")).substr(0, kLongestHeading);
    std::smatch match;
    if (!std::regex_search(start, match, heading, std::regex_constants::match_continuous)) continue;
    const std::string name = match.str(2) + "." + match.str(3);
    if (!name.starts_with("DISABLED_") && !has_text(name, ".DISABLED_")) names.push_back(name);
  }
  return names;
}

Strings names_in_python(const std::string& text) {
  Strings names;
  std::string suite;
  for (const std::string& line :
       split(without_blocks(without_blocks(text, R"(""")", R"(""")"), "'''", "'''"), "\n")) {
    const Strings parts = split(line, " \t(:");
    if (parts.empty() || parts.front().starts_with('#')) continue;
    if (!is_space(line.front())) {
      suite = parts.size() > 2 && parts[0] == "class" ? parts[1] : "";
    } else if (!suite.empty() && parts.size() > 1 && parts[0] == "def" && parts[1].starts_with("test")) {
      names.push_back(suite + "." + parts[1]);
    }
  }
  return names;
}

}  // namespace

std::map<std::string, fs::path> find_unit_test_files(const fs::path& problem_folder) {
  const fs::path folder = problem_folder / "unit_tests";
  std::map<std::string, fs::path> files;
  for (const fs::path& name : list_files(folder)) files[name] = folder / name;
  if (files.empty()) return files;
  for (const fs::path& file : fs::directory_iterator(problem_folder)) {
    if (file.extension() == ".h" || file.extension() == ".hpp") files.emplace(file.filename(), file);
  }
  return files;
}

Strings unit_test_names(const std::map<std::string, fs::path>& files) {
  Strings in_cpp;
  Strings in_python;
  for (const auto& [name, file] : files) {
    const std::string extension = lowercase(file.extension().native());
    if (!contains(words(".cpp .cc .cxx .py"), extension)) continue;
    const std::string text = with_unix_newlines(to_utf8(read_file(file, mebibytes(1))));
    if (extension == ".py") {
      append(in_python, names_in_python(text));
    } else {
      append(in_cpp, names_in_cpp(text, file));
    }
  }
  if (in_cpp.empty() && in_python.empty())
    throw InputError("unit_tests/ holds no GoogleTest TEST, and no test method of a unittest class");
  if (in_cpp.empty() || in_python.empty()) return in_cpp.empty() ? in_python : in_cpp;
  if (std::set(in_cpp.begin(), in_cpp.end()) != std::set(in_python.begin(), in_python.end()))
    throw InputError(
        "the C++ and the Python tests in unit_tests/ must have the same names, to earn the same points");
  return in_cpp;
}

}  // namespace judge
