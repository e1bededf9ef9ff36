#include "testgen/junit_sources.hpp"

#include <fmt/format.h>

#include "toolchain/java.hpp"
#include "toolchain/locate.hpp"

namespace judge::testgen {
namespace {

constexpr std::string_view kFrameworkClass =
#include "judge_units/Framework.java.inc"
    ;
constexpr std::string_view kUnitMainClass =
#include "judge_units/UnitMain.java.inc"
    ;
constexpr std::string_view kJUnit4Class =
#include "judge_units/JUnit4.java.inc"
    ;
constexpr std::string_view kJUnit5Class =
#include "judge_units/JUnit5.java.inc"
    ;
constexpr Duration kStartOfJUnit = std::chrono::seconds(2);

/// A class in the author's package, such as their own Test, would hide one that is imported with a star.
std::string with_named_imports(std::string text) {
  for (const auto& [package, names] : {std::pair("org.junit", "Assert Before After Test"),
                                       std::pair("org.junit.jupiter.api", "Assertions Test")}) {
    const std::string star = fmt::format("import {}.*;", package);
    std::string imports = star;
    for (const std::string& name : words(names)) {
      if (!has_text(text, "." + name + ";")) imports += fmt::format(" import {}.{};", package, name);
    }
    text = replace_all(std::move(text), star, imports);
  }
  return text;
}

}  // namespace

Strings jars_of(JUnit version) {
  Strings jars = words(
      version == JUnit::four
          ? "junit4 hamcrest"
          : "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons "
            "junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers");
  for (std::string& jar : jars) jar = fmt::format("/usr/share/java/{}.jar", jar);
  return jars;
}

void require_jars(const Strings& jars) {
  for (const std::string& jar : jars) {
    const int version = contains(jars_of(JUnit::four), jar) ? 4 : 5;
    if (!fs::exists(jar))
      throw toolchain::MissingToolchain(
          fmt::format("JUnit {0} is not installed. To get it: sudo apt install junit{0}", version));
  }
}

void add_junit_tests(toolchain::Sources& sources, FileSet tests, const toolchain::Language& language) {
  FileSet own;
  for (const std::string& name : sources.own) own[name] = sources.files.at(name);
  toolchain::join_authors_package(tests, own);
  Strings suites;
  bool has_four = false;
  bool has_five = false;
  bool has_matchers = false;
  const auto add = [&](const std::string& name, std::string text) {
    add_teachers_file(sources, name, std::move(text), language);
    if (!contains(sources.compiled, name)) sources.compiled.push_back(name);
  };
  for (const auto& [name, text] : tests) {
    has_five = has_five || has_text(text, "org.junit.jupiter");
    has_four = has_four ||
               has_text(replace_all(replace_all(text, "junit.jupiter", ""), "junit.platform", ""), "junit.");
    has_matchers = has_matchers || has_text(text, "org.hamcrest");
    const std::string package = toolchain::java_package(text);
    for (const std::string& type : toolchain::java_types(text))
      suites.push_back(fmt::format("\"{}{}{}\"", package, package.empty() ? "" : ".", type));
    const std::optional<std::string> type = toolchain::public_java_type(text);
    const std::string file = type ? fs::path(name).replace_filename(*type + ".java").string() : name;
    add(file, with_named_imports(text));
    sources.harness.test_files.insert(file);
  }
  has_four = has_four || !has_five;
  Strings frameworks;
  const auto use = [&](JUnit version, const std::string& name, std::string_view text) {
    add("judge_units/" + name + ".java", std::string(text));
    frameworks.push_back("new " + name + "()");
    append(sources.launch.class_path, jars_of(version));
  };
  if (has_four) use(JUnit::four, "JUnit4", kJUnit4Class);
  if (has_five) use(JUnit::five, "JUnit5", kJUnit5Class);
  if (has_matchers && !has_four) sources.launch.class_path.push_back(jars_of(JUnit::four).back());
  add("judge_units/Framework.java", std::string(kFrameworkClass));
  add("judge_units/UnitMain.java", std::string(kUnitMainClass));
  sources.main = "judge_units/UnitStart.java";
  add(sources.main,
      fmt::format("package judge_units;\npublic final class UnitStart {{\n"
                  "  public static void main(String[] unused) throws Exception {{\n"
                  "    new UnitMain(new Framework[] {{{}}}, new String[] {{{}}}).serve();\n  }}\n}}\n",
                  join(frameworks, ", "), join(suites, ", ")));
  sources.harness.main_file.clear();
  sources.start_class = "judge_units.UnitStart";
  // Joining strings in the usual way is slow the first time, which here is every time.
  append(sources.flags,
         {"-cp", join(sources.launch.class_path, ":"), "-XDsuppressNotes", "-XDstringConcat=inline"});
  sources.launch.allowance = kStartOfJUnit;
}

}  // namespace judge::testgen
