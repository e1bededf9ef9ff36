#include "problem/native_format.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"
#include "base/message.hpp"
#include "base/yaml.hpp"
#include "problem/blanks.hpp"
#include "problem/call_list.hpp"
#include "problem/test_files.hpp"
#include "problem/test_plan.hpp"
#include "problem/unit_tests.hpp"
#include "problem/workspace.hpp"

namespace judge {
namespace {

constexpr int kFormat = 1;

Limits read_limits(const Yaml& root) {
  Limits limits;
  if (const auto time = root.find("time_limit")) limits.time = time->parsed(parse_time_limit);
  if (const auto memory = root.find("memory_limit")) limits.memory = memory->parsed(parse_memory_limit);
  if (const auto output = root.find("output_limit")) limits.output = output->parsed(parse_size);
  if (const auto counts = root.find("memory_counts"))
    limits.count_address_space = counts->choice({"touched", "declared"}) == 1;
  return limits;
}

void read_comparison(const Yaml& root, Problem& problem) {
  Comparison& comparison = problem.comparison;
  const std::optional<Yaml> kind = root.find("compare");
  if (kind) comparison.kind = static_cast<Comparison::Kind>(kind->choice(words(kComparisonNames)));
  if (const auto tolerance = root.find("tolerance")) {
    comparison.tolerance = tolerance->real(0, 1e9);
    if (!kind) comparison.kind = Comparison::Kind::reals;
  }
  if (const auto integers = root.find("integers"))
    comparison.exact_integers = integers->choice({"exact", "tolerant"}) == 0;
  for (const std::string_view key : {"compare", "tolerance", "integers"}) {
    const std::optional<Yaml> value = root.find(key);
    if (!value) continue;
    if (problem.has(Role::checker) || problem.has(Role::interactor)) {
      value->fail("this would have no effect, because the problem's own checker or interactor decides");
    }
    if (problem.has_unit_tests()) value->fail("this would have no effect, because the unit tests decide");
    if (key != "compare" && comparison.kind != Comparison::Kind::reals &&
        comparison.kind != Comparison::Kind::values)
      value->fail(R"(this goes only with "compare: reals" or "compare: values")");
  }
}

void read_protocol(const Yaml& root, Problem& problem) {
  for (const char* key :
       {"checker_convention", "checker_args", "checker_full_score", "checker_time_limit", "many_answers"}) {
    const std::optional<Yaml> value = root.find(key);
    if (value && !problem.has(Role::checker) && !problem.has(Role::interactor)) {
      value->fail("there is no checker.cpp or interactor.cpp for this to apply to");
    }
  }
  CheckerProtocol& protocol = problem.protocol;
  if (const auto convention = root.find("checker_convention")) {
    protocol.convention =
        static_cast<CheckerProtocol::Convention>(convention->choice(words(kConventionNames)));
    if (protocol.convention == CheckerProtocol::Convention::kattis && problem.has(Role::checker) &&
        problem.has(Role::interactor)) {
      convention->fail("in this convention the interactor decides alone; remove the checker");
    }
    if (protocol.convention > CheckerProtocol::Convention::kattis && problem.has(Role::interactor))
      convention->fail("this convention has no interactors");
  }
  if (const auto args = root.find("checker_args")) protocol.arguments = args->arguments();
  const std::optional<Yaml> full = root.find("checker_full_score");
  if (full && lowercase(full->text()) == "hydro") {
    protocol.scale = CheckerProtocol::Scale::one_or_hundred;
  } else if (full) {
    protocol.full_score = full->real(1e-9, 1e18);
  }
  if (const auto time = root.find("checker_time_limit")) protocol.time_limit = time->parsed(parse_time_limit);
  if (const auto many = root.find("many_answers")) problem.many_answers = many->boolean();
}

std::string read_file_name(const Yaml& value) {
  std::string name = value.text();
  if (name.empty() || name.size() > 200 || name.starts_with('.') ||
      name.find_first_of(std::string_view("/\\\n\0", 4)) != std::string::npos) {
    value.fail("expected a file name with no folder, such as game.in");
  }
  return name;
}

std::string read_stream_file(const Yaml& root, std::string_view key, const Problem& problem) {
  const std::optional<Yaml> value = root.find(key);
  if (!value) return "";
  std::string name = read_file_name(*value);
  if (problem.has_calls()) value->fail("calls use standard input and output");
  if (problem.has(Role::interactor)) value->fail("an interactive problem uses standard input and output");
  if (name == problem.input_file) value->fail("input and output need different files");
  return name;
}

void read_other_results(const Yaml& root, Problem& problem) {
  for (const Yaml& name : root.items_at("compare_files"))
    problem.compared_files.push_back(read_file_name(name));
  if (const auto status = root.find("exit_status"))
    problem.exit_rule = static_cast<ExitRule>(status->choice({"0", "compare", "ignore"}));
}

void add_data_files(const Yaml& root, Problem& problem) {
  // With "cases: .", a folder of that name may hold tests.
  if (root.find("cases")) return;
  const fs::path folder = problem.folder / "data";
  for (const fs::path& name : list_files(folder)) {
    const auto has = [&](const char* ending) {
      return fs::exists((folder / name).replace_extension(ending));
    };
    // Students are given these files, so tests that were left here are not among them.
    const bool is_test =
        *name.begin() == "secret" || (contains(words(".in .ans .out"), name.extension().native()) &&
                                      has(".in") && (has(".ans") || has(".out")));
    if (!is_test) problem.data_files[name] = folder / name;
  }
}

/// Refuses two ways of running a submission that cannot go together.
void require_one_kind(const Yaml& root, const Problem& problem) {
  Strings kinds;
  if (problem.has_calls()) kinds.emplace_back("calls");
  if (problem.project) kinds.emplace_back("build");
  if (kinds.size() == 1 && !problem.grader_files.empty()) kinds.emplace_back("grader/");
  if (problem.has_unit_tests()) kinds.emplace_back("unit_tests/");
  if (problem.project && !problem.wrappings.empty()) kinds.emplace_back("prepend or append");
  if (problem.has_calls() && (problem.programs.contains(Role::generator) || problem.has(Role::validator) ||
                              problem.has(Role::interactor) || root.find("input")))
    kinds.emplace_back("a generator, a validator, an interactor or input");
  if (kinds.size() > 1) root.fail("a problem cannot have both " + kinds[0] + " and " + kinds[1]);
  if (!problem.has_plain_tests() && (problem.packs_answers() || problem.takes_arguments))
    root.fail(
        "arguments, a test's own files, compare_files and exit_status do not go with an interactor or unit "
        "tests");
  if (problem.has(Role::interactor) && !problem.data_files.empty())
    root.fail("an interactive problem cannot have data/");
}

std::map<std::string, fs::path> find_accepted(const Problem& problem, Strings extensions) {
  std::map<std::string, fs::path> solutions;
  const std::optional<Workspace> workspace = Workspace::of_problem(problem.folder);
  if (!workspace) return solutions;
  const fs::path folder = workspace->known_solutions(problem.folder.filename()) / "accepted";
  if (problem.has(Role::reference))
    std::erase(extensions, lowercase(problem.programs.at(Role::reference).extension().native()));
  for (const fs::path& name : list_files(folder)) {
    if (!name.has_parent_path() && std::erase(extensions, lowercase(name.extension().native())) > 0)
      solutions[name] = folder / name;
  }
  return solutions;
}

/// The rest of a problem that has questions.yaml.
void read_question_set(const Yaml& root, const Strings& source_extensions, Problem& problem) {
  for (const Yaml& entry : root.entries()) {
    if (!contains(words("format title source tags level practice time_limit memory_limit"),
                  canonical_key(entry.key())))
      entry.fail("this would have no effect, because the problem is the questions in questions.yaml");
  }
  problem.questions = read_questions(problem.folder, source_extensions);
  problem.groups = {{std::string(kDefaultGroup), 100, Group::Scoring::sum}};
}

void read_blanks(const Yaml& root, Problem& problem) {
  const std::optional<Yaml> wanted = root.filled("blanks");
  if (!wanted || !wanted->boolean()) return;
  if (!problem.has(Role::reference) || !fs::is_regular_file(problem.programs.at(Role::reference)) ||
      problem.project)
    wanted->fail("blanks need a reference that is one source file");
  const fs::path& file = problem.programs.at(Role::reference);
  problem.questions =
      blanks_in(valid_utf8(with_unix_newlines(to_utf8(read_file(file, kibibytes(256))))), file);
}

Problem read_folder(const fs::path& folder, const Strings& source_extensions,
                    const std::optional<Strings>& unit_tests) {
  const bool has_questions = fs::exists(folder / kQuestionsFile);
  const Yaml root = has_questions && !fs::exists(folder / kProblemFile) ? Yaml::empty(folder / kProblemFile)
                                                                        : Yaml::load(folder / kProblemFile);
  root.require_format(kFormat);
  root.allow_keys(words(
      "format title source time_limit memory_limit output_limit memory_counts compare tolerance integers "
      "checker_convention checker_args checker_full_score checker_time_limit many_answers input_file "
      "output_file "
      "encoding bounds input cases tests groups samples languages flags forbid require leaks compare_files "
      "exit_status calls build program required blanks tags level practice"));

  Problem problem{.id = printable(folder.filename().native()), .folder = folder};
  const std::optional<Yaml> title = root.find("title");
  problem.title = title ? title->message() : Message{problem.id};
  problem.limits = read_limits(root);
  problem.labels = read_labels(root);
  problem.statements = find_statements(folder);
  for (const fs::path& file : list_files(folder / "attachments"))
    problem.attachments[file] = folder / "attachments" / file;
  if (has_questions) {
    read_question_set(root, source_extensions, problem);
    return problem;
  }
  problem.programs = find_programs(folder, source_extensions);
  if (!problem.has(Role::reference) && !list_files(folder / "reference").empty())
    problem.programs[Role::reference] = folder / "reference";
  problem.accepted = find_accepted(problem, source_extensions);
  for (const fs::path& file : list_files(folder / "grader"))
    problem.grader_files[file] = folder / "grader" / file;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (lowercase(file.stem().native()) == "starter") problem.attachments[file.filename()] = file;
  }
  problem.rules = read_rules(root);
  problem.call_grammar = grammar_of_calls(root, problem);
  problem.project = read_project(root, folder);
  problem.unit_tests = find_unit_test_files(folder);
  problem.wrappings = find_wrappings(folder, source_extensions);
  read_comparison(root, problem);
  read_protocol(root, problem);
  problem.input_file = read_stream_file(root, "input_file", problem);
  problem.output_file = read_stream_file(root, "output_file", problem);
  read_other_results(root, problem);
  add_data_files(root, problem);
  read_test_plan(root, problem, unit_tests);
  require_one_kind(root, problem);
  read_blanks(root, problem);
  if (problem.protocol.needs_test_points()) problem.share_out_points();
  const std::optional<Yaml> encoding = root.find("encoding");
  const std::string named = encoding ? lowercase(encoding->text()) : "auto";
  problem.raw_bytes = named == "raw";
  problem.names_test_encoding = named != "auto";
  if (!problem.raw_bytes)
    problem.test_encoding =
        named == "auto" ? shared_encoding(problem.tests) : encoding->parsed(parse_encoding);
  return problem;
}

}  // namespace

std::map<Role, fs::path> find_programs(const fs::path& folder, const Strings& source_extensions) {
  std::map<Role, fs::path> programs;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    if (!contains(source_extensions, lowercase(file.extension().native()))) continue;
    for (const Role role :
         {Role::reference, Role::generator, Role::validator, Role::checker, Role::interactor}) {
      if (lowercase(file.stem().native()) != to_string(role) || programs.emplace(role, file).second) continue;
      throw InputError(fmt::format("{} and {} cannot both be the {}", programs[role].string(), file.string(),
                                   to_string(role)));
    }
  }
  return programs;
}

std::vector<Statement> find_statements(const fs::path& folder) {
  std::vector<Statement> statements;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    const Strings parts = split(lowercase(file.filename().native()), ".");
    if (parts.size() < 2 || parts.size() > 3 || parts.front() != "statement") continue;
    if (const std::optional<Statement::Form> form = statement_form(file))
      statements.push_back({parts.size() == 3 ? parts[1] : "", *form, file});
  }
  std::ranges::sort(statements, {}, &Statement::file);
  return statements;
}

std::map<std::string, Wrapping> find_wrappings(const fs::path& folder, const Strings& source_extensions) {
  std::map<std::string, Wrapping> wrappings;
  for (const fs::path& file : fs::directory_iterator(folder)) {
    std::string extension = lowercase(file.extension().native());
    if (!contains(source_extensions, extension)) continue;
    if (extension == ".cc") extension = ".cpp";
    if (file.stem() == "prepend") wrappings[extension].before = file;
    if (file.stem() == "append") wrappings[extension].after = file;
  }
  return wrappings;
}

Problem read_native_problem(const fs::path& folder, const Strings& source_extensions) {
  return read_folder(folder, source_extensions, std::nullopt);
}

Problem read_with_unit_tests(const fs::path& folder, const Strings& source_extensions, const Strings& names) {
  return read_folder(folder, source_extensions, names);
}

}  // namespace judge
