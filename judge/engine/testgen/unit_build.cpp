#include "testgen/unit_build.hpp"

#include <fmt/format.h>

#include <set>

#include "testgen/junit_sources.hpp"

namespace judge::testgen {
namespace {

constexpr std::string_view kOwnNamespace = "judge_own";

bool mentions_any(const std::string& log, std::initializer_list<std::string_view> signs) {
  return std::ranges::any_of(signs, [&](std::string_view sign) { return has_text(log, sign); });
}

void require_google_test(const std::string& log, const toolchain::Language& language) {
  if (mentions_any(log, {"gtest/gtest.h: No such", "gmock/gmock.h: No such", "'gtest/gtest.h' file not found",
                         "'gmock/gmock.h' file not found", "cannot find -lgtest", "cannot find -lgmock"}))
    throw Error("GoogleTest is not installed. To get it: sudo apt install libgtest-dev libgmock-dev");
  // The first line of the main file includes GoogleTest, whose headers say which standards they refuse.
  const std::size_t error = log.find("error:");
  if (error == std::string::npos) return;
  const std::string start = log.substr(0, log.find('\n', error));
  if (has_text(start, toolchain::kUnitTestsFile + std::string(":1:")) &&
      mentions_any(start.substr(start.rfind('\n') + 1), {"#error", "gtest-port.h:"}))
    throw Error(fmt::format("the installed GoogleTest does not work in {}:\n{}", language.name, start));
}

/// Includes each library header that any file does, so that none is first read inside the namespace.
std::string library_includes(const toolchain::Sources& sources) {
  std::set<std::string> own_names;
  for (const auto& [name, text] : sources.files) own_names.insert(fs::path(name).filename());
  std::set<std::string> headers;
  for (const auto& [name, text] : sources.files) {
    for (const std::string& line : split(text, "\r\n")) {
      const Strings parts = split(line, " \t#<>\"");
      if (trim(line).starts_with('#') && parts.size() > 1 && parts[0] == "include" &&
          !own_names.contains(fs::path(parts[1]).filename()))
        headers.insert(parts[1]);
    }
  }
  std::string text;
  for (const std::string& header : headers)
    text += fmt::format("#if __has_include(<{0}>)\n#include <{0}>\n#endif\n", header);
  return text;
}

/// Within a namespace, the author's names hide the library's. The tests go there too, and so see the
/// author's.
toolchain::Sources in_own_namespace(toolchain::Sources sources) {
  const std::string includes = library_includes(sources);
  const auto enclosed = [&](const std::string& text) {
    return fmt::format("{}namespace {} {{\n{}}}\n", includes, kOwnNamespace, text);
  };
  int count = 0;
  for (std::string& file : sources.compiled) {
    if (file == sources.main) {
      std::string& text = sources.files.at(file);
      text = fmt::format("{}\n{}", first_line(text), enclosed(text));
    } else if (file != sources.harness.main_file) {
      const std::string wrapper = fmt::format("judge_unit_part{}.cpp", ++count);
      sources.files[wrapper] = enclosed("#include \"" + std::exchange(file, wrapper) + "\"\n");
    }
  }
  return sources;
}

bool compiles_alone(Engine& engine, const toolchain::Language& language, const toolchain::Sources& sources) {
  toolchain::Sources alone{sources.files, sources.own, sources.own_main()};
  if (!toolchain::is_header(alone.main)) std::erase_if(alone.compiled, toolchain::is_header);
  Strings command = language.compile;
  command.emplace_back("-fsyntax-only");
  return toolchain::Compilation(engine.host, *engine.builder.toolchain(language, sources), command, alone)
      .report()
      .succeeded();
}

}  // namespace

bool has_own_error(const std::string& log, const toolchain::Sources& sources) {
  const Strings lines = split(log, "\n");
  const auto first = std::ranges::find_if(
      lines, [](const std::string& line) { return mentions_any(line, {"error:", "Error:", "  File \""}); });
  return first != lines.end() && std::ranges::any_of(sources.own, [&](const std::string& file) {
           return first->starts_with(file + ":") || first->starts_with(file + "(") ||
                  has_text(*first, "File \"" + file + "\"");
         });
}

toolchain::Build build_solution(Engine& engine, const toolchain::Language& language,
                                toolchain::Sources& sources) {
  require_jars(sources.launch.class_path);
  toolchain::Build plain = engine.builder.build(language, sources);
  if (plain.program || sources.main != toolchain::kUnitTestsFile) return plain;
  require_google_test(plain.log, language);
  // An error in a template shows only once the tests use it.
  const bool is_broken_by_tests = has_own_error(plain.log, sources) &&
                                  !has_text(plain.log, "nstantiation of") &&
                                  compiles_alone(engine, language, sources);
  if (!is_broken_by_tests &&
      !mentions_any(plain.log, {"is ambiguous", "ambiguating", "different kind of", "multiple definition"}))
    return plain;

  toolchain::Sources apart = in_own_namespace(sources);
  toolchain::Build second = engine.builder.build(language, apart);
  second.log = replace_all(std::move(second.log), fmt::format("{}::", kOwnNamespace), "");
  if (second.program) sources = std::move(apart);
  if (second.program || (is_broken_by_tests && !has_own_error(second.log, sources))) return second;
  // What is defined twice in the namespace was defined by the teacher, for the author to use.
  if (!is_broken_by_tests || has_text(second.log, "redefinition of")) return plain;
  throw Error(
      "the program compiles by itself, but a name in it clashes with the unit tests or with GoogleTest's "
      "headers; read it, and give the mark by hand\n" +
      second.log);
}

}  // namespace judge::testgen
