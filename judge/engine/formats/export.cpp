#include "formats/export.hpp"

#include "formats/format_table.hpp"

#include <fmt/format.h>

#include <set>

namespace judge::formats {
namespace {

/// Puts each header that is among the files in the place where it is first included.
void inline_headers(const FileSet& files, const std::string& name, std::set<std::string>& done,
                    std::string& text) {
  for (std::string_view rest = files.at(name); !rest.empty();) {
    const std::string_view line = take_line(rest);
    const Strings parts = split(line, "# \t\r<>\"");
    const bool is_directive = trim(line).starts_with('#') && parts.size() >= 2;
    if (is_directive && parts[0] == "pragma" && parts[1] == "once") continue;
    std::string header = is_directive && parts[0] == "include"
                             ? (fs::path(name).parent_path() / parts[1]).lexically_normal().string()
                             : "";
    if (!header.empty() && !files.contains(header)) header = parts[1];
    if (!files.contains(header)) {
      text.append(line).append("\n");
    } else if (done.insert(header).second) {
      inline_headers(files, header, done, text);
    }
  }
}

std::string comparing_checker(const Exportable& source) {
  const Comparison& comparison = source.problem.comparison;
  const bool is_real = comparison.kind == Comparison::Kind::reals;
  return fmt::format(
      "#define KIND \"{}\"\n#define ABSOLUTE {}\n#define RELATIVE {}\n#define EXACT_INTEGERS {}\n#define "
      "IGNORES_CASE {}\n{}",
      words(kComparisonNames).at(static_cast<std::size_t>(comparison.kind)),
      is_real ? comparison.tolerance : -1,
      is_real ? comparison.relative_tolerance.value_or(comparison.tolerance) : -1, comparison.exact_integers,
      comparison.ignores_case, source.parts.at("compare.cpp"));
}

void require_portable_problem(const Problem& problem, ProblemFormat target) {
  const Package package = problem.package.value_or(Package());
  if (!problem.grader_files.empty() || !problem.wrappings.empty() || !package.included.empty() ||
      !package.working_files.empty())
    cannot_express(target, "files that are built with each submission");
  if (problem.has_calls()) cannot_express(target, "calls");
  if (problem.questions) cannot_express(target, "questions or blanks");
  if (problem.project) cannot_express(target, "a project's own build");
  if (problem.takes_arguments) cannot_express(target, "a test's arguments or files");
  if (!problem.data_files.empty()) cannot_express(target, "the files in data/");
  if (!problem.compared_files.empty()) cannot_express(target, "compare_files");
  if (problem.exit_rule != ExitRule::zero) cannot_express(target, "an exit status other than 0");
  if (problem.has_unit_tests()) cannot_express(target, "unit tests");
  if (problem.comparison.kind == Comparison::Kind::values) cannot_express(target, "compare: values");
  if (!package.score_tree.empty()) cannot_express(target, "the graders of a Kattis package");
  if (problem.protocol.passes > 1) cannot_express(target, "several passes");
  if (problem.has(Role::interactor) && problem.has(Role::checker))
    cannot_express(target, "a checker after the interactor");
  if (!problem.input_file.empty() || !problem.output_file.empty()) {
    const fs::path input = problem.input_file;
    if (target != ProblemFormat::hydro || input.extension() != ".in" ||
        problem.output_file != input.stem().string() + ".out")
      cannot_express(target, "these named files for input and output");
  }
}

void require_portable(const Exportable& source, ProblemFormat target) {
  const Problem& problem = source.problem;
  require_portable_problem(problem, target);
  for (const TestSource& test : problem.tests) {
    if (test.comparison.value_or(problem.comparison) != problem.comparison ||
        problem.comparison.counts_spaces)
      cannot_express(target, "this comparison");
    if (!test.checker_arguments.value_or(problem.protocol.arguments).empty())
      cannot_express(target, "arguments for the checker");
  }
  if (source.judge_file.empty()) return;
  const bool has_usual_scale =
      problem.protocol.full_score == 1 &&
      (problem.protocol.scale != CheckerProtocol::Scale::test_points || !gives_partial_credit(source));
  if (problem.protocol.convention != CheckerProtocol::Convention::testlib || !has_usual_scale ||
      (problem.package && !problem.package->more_checkers.empty()))
    cannot_express(target, "a checker in another convention than testlib's, with scores from 0 to 1");
  if (!contains(words(".cpp .cc .cxx"), fs::path(source.judge_file).extension().native()))
    cannot_express(target, "a checker that is not in C++");
}

}  // namespace

void cannot_express(ProblemFormat target, std::string_view feature) {
  throw InputError(fmt::format("nothing was written, since an export to {} cannot express {}",
                               format_name(target), feature));
}

std::string standalone_judge(const Exportable& source, bool has_testlib) {
  if (source.judge_file.empty()) return comparing_checker(source);
  FileSet files = source.judge_sources;
  if (has_testlib) files.erase("testlib.h");
  std::set<std::string> done;
  std::string text;
  inline_headers(files, source.judge_file, done, text);
  return (done.contains("judge/numbers.hpp") ? source.parts.at("cpp14.hpp") : "") + text;
}

bool gives_partial_credit(const Exportable& source) {
  if (source.judge_file.empty()) return false;
  const std::string& text = source.judge_sources.at(source.judge_file);
  return std::ranges::any_of(words("give_credit quitp _pc( _points \"points"),
                             [&](const std::string& sign) { return has_text(text, sign); });
}

std::vector<std::size_t> tests_with_dependencies(const Exportable& source, std::size_t group,
                                                 Strings& notes) {
  const Problem& problem = source.problem;
  const Group& own = problem.groups[group];
  std::set<std::size_t> groups{group};
  if (!own.depends_on.empty() && own.scoring != Group::Scoring::all) {
    notes.push_back(own.name + " no longer depends on other groups");
  } else if (!own.depends_on.empty()) {
    for (std::size_t each = group + 1; each-- > 0;) {
      if (groups.contains(each))
        groups.insert(problem.groups[each].depends_on.begin(), problem.groups[each].depends_on.end());
    }
    if (gives_partial_credit(source))
      notes.push_back("partial credit in a group that " + own.name +
                      " depends on now lowers its score, and does not cancel it");
  }
  std::vector<std::size_t> tests;
  for (std::size_t index = 0; index < problem.tests.size(); ++index) {
    if (groups.contains(problem.tests[index].group)) tests.push_back(index);
  }
  return tests;
}

std::vector<Exportable::Test> samples_of(const Exportable& source) {
  std::vector<Exportable::Test> samples;
  for (std::size_t index = 0; index < source.problem.tests.size(); ++index) {
    if (source.problem.has_plain_tests() && source.problem.is_sample(index))
      samples.push_back(source.test(index));
  }
  return samples;
}

std::string html_statement(const Exportable& source) {
  if (source.html.empty()) return "";
  return source.html.contains("zh") ? source.html.at("zh") : source.html.begin()->second;
}

Exported export_problem(const Exportable& source, ProblemFormat format, const Fd& file) {
  require_portable(source, format);
  Exported exported = row_of(format).write(source, file);
  const Problem& problem = source.problem;
  if (problem.limits.count_address_space)
    exported.notes.emplace_back("memory counts as the target counts it, and not as declared");
  const Rules& rules = problem.rules;
  if (!rules.languages.empty() || !rules.flags.empty())
    exported.notes.emplace_back("the choice of languages and flags is not carried; set them on the target");
  if (rules.can_be_broken())
    exported.notes.emplace_back(
        "forbid, require and leaks are not carried, so a program that breaks them is accepted there");
  const bool has_own_limits = std::ranges::any_of(
      problem.tests, [](const TestSource& test) { return test.time_limit || test.memory_limit; });
  if (has_own_limits && format != ProblemFormat::hydro && format != ProblemFormat::luogu)
    exported.notes.emplace_back("every test has the same limits");
  return exported;
}

}  // namespace judge::formats
