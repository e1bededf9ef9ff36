#include <fmt/format.h>

#include "base/encoding.hpp"
#include "cli/session.hpp"
#include "problem/native_format.hpp"
#include "report/result_json.hpp"
#include "search/input_source.hpp"
#include "testgen/problem_description.hpp"
#include "testgen/test_data.hpp"

namespace judge::cli {
namespace {

constexpr std::string_view kAdopted =
    "# Inferred from the tests. Widen the bounds to what the statement allows.\n";

void require_adoptable(const Problem& problem) {
  search::require_own_format(problem);
  if (problem.generates()) throw InputError(problem.id + " has a description or a generator already");
  if (!problem.bounds.empty())
    throw InputError(problem.id + " has bounds of its own; merge the description into problem.yaml by hand");
  if (!problem.has(Role::reference))
    throw InputError(
        problem.id +
        " needs a reference.cpp, or a reference in another language, to give new tests their answers");
}

std::string limits_of(const Problem& problem) {
  return fmt::format("time_limit: {}\nmemory_limit: {}\n", to_string(problem.limits.time),
                     to_string(problem.limits.memory));
}

/// If the tests cannot then be made, problem.yaml is left as it was.
std::string write_description(Session& session, const std::string& typed, const Problem& problem,
                              const std::string& yaml) {
  const fs::path file = problem.folder / kProblemFile;
  const std::string before = read_or_empty(file);
  std::string start =
      problem.ready_made ? "format: 1\ncases: .    # the tests that are in this folder\n" + limits_of(problem)
                         : to_utf8(before);
  if (!start.ends_with('\n')) start += '\n';
  write_atomically(file, fmt::format("{}\n{}{}", start, kAdopted, yaml));
  try {
    Problem described = session.read_stated(session.find_problem(typed));
    if (session.choose_tests(described)) throw Error("the inputs may follow a rule that it does not state");
    testgen::ProblemPrograms adopted(session.engine(), described);
    const std::size_t tests = prepare_test_data(adopted, session.data_folder(adopted.problem())).tests.size();
    return fmt::format(
        "\nWrote that in {}. There are now {} tests, in place of {}.\nTo see how strong they are: judge "
        "strengthen {}\n",
        printable(fs::proximate(file).native()), tests, problem.tests.size(), printable(typed));
  } catch (const std::exception& error) {
    if (problem.ready_made) {
      fs::remove(file);
    } else {
      write_atomically(file, before);
    }
    throw Error(fmt::format("nothing was written, since this description does not give sound tests:\n{}{}",
                            yaml, error.what()));
  }
}

}  // namespace

ExitStatus describe_command(Arguments& arguments) {
  Options options;
  std::string typed;
  bool writes = false;
  arguments.required("PROBLEM", typed, "An id in the workspace, a folder or a package");
  arguments.flag("--write", writes, "Put it in problem.yaml, and generate tests from it");
  options.declare_running(arguments);
  options.declare_limits(arguments);
  arguments.parse();

  Session session(options, {typed});
  const Problem problem = session.read_stated(session.find_problem(typed));
  if (problem.has_only_questions()) throw InputError(problem.id + " is a set of questions, and has no input");
  if (writes) require_adoptable(problem);
  const inputs::Inference inference = testgen::offered_description(problem);
  const std::string yaml = inference.description ? to_yaml(*inference.description) : "";
  Strings questions;
  std::string comments;
  for (const Message& question : inference.questions) {
    questions.push_back(question.en);
    comments += "# " + question.in(options.chinese()) + "\n";
  }
  const std::string outcome =
      writes && !yaml.empty() ? write_description(session, typed, problem, yaml + comments) : "";
  const bool is_inferred = !yaml.empty() && problem.description.empty();
  session.answer({{"problem", problem.id},
                  {"description", report::or_null(yaml)},
                  {"inferred", is_inferred},
                  {"reason", report::or_null(inference.reason)},
                  {"questions", questions},
                  {"written", !outcome.empty()}});
  if (yaml.empty()) {
    session.say(fmt::format("No description of {} could be inferred: {}.\n", problem.id, inference.reason));
  } else {
    session.say((is_inferred ? std::string(kAdopted) : "") + printable(yaml + comments) + outcome);
  }
  return yaml.empty() ? ExitStatus::rejected : ExitStatus::done;
}

}  // namespace judge::cli
