#include "report/handout.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "base/message.hpp"
#include "base/written_files.hpp"
#include "cli/assignment_options.hpp"
#include "testgen/test_data.hpp"

namespace judge::cli {
namespace {

/// Lists what a handout wrote, so that the next may replace that and nothing else.
constexpr const char* kListFile = ".handout";

/// Returns a sentence for each thing that it kept under another name.
Strings replace_handout(const fs::path& folder, const FileSet& files) {
  WrittenFiles written(folder, folder / kListFile);
  Strings names;
  for (const auto& [name, bytes] : files) {
    std::error_code unreachable;
    if (!written.has(name) && fs::exists(folder / name, unreachable))
      throw InputError((folder / name).string() +
                       " is not from an earlier handout, and would be replaced; choose another --out");
    names.push_back(name);
  }
  if (!fs::exists(folder / kListFile)) create_files(folder, {{kListFile, ""}});
  const TemporaryFolder staging(folder);
  create_files(staging.path(), files);
  return written.replace(staging.path(), names);
}

/// Only a sample that has no answer yet needs a compiler.
std::pair<std::string, std::string> sample_of(Session& session, const Problem& problem, std::size_t test) {
  const TestSource& source = problem.tests[test];
  if (!source.input.empty() && !source.answer.empty() && !problem.goes_beyond_streams()) {
    const auto load = [&](const fs::path& file) {
      return testgen::load_test_file(Fd::open(file, O_RDONLY), problem.raw_bytes, problem.test_encoding)
          .contents();
    };
    return {load(source.input), load(source.answer)};
  }
  testgen::ProblemPrograms programs(session.engine(), problem);
  const testgen::Test made = prepare_test_data(programs, session.data_folder(problem)).tests[test];
  return {made.input.open().contents(), made.answer.open().contents()};
}

}  // namespace

ExitStatus handout_command(Arguments& arguments) {
  AssignmentOptions options;
  options.declare(arguments, "Where to write them");
  arguments.parse();

  if (options.out.value_or("").empty()) throw InputError("--out is required; see `judge handout --help`");
  Session session(options.for_session(), options.problems());
  const intake::AssignmentFile assignment = options.read_assignment(session);
  const auto sample = [&](std::size_t task, std::size_t test) {
    return sample_of(session, assignment.tasks[task].problem, test);
  };
  const report::Handout handout =
      report::make_handout(assignment, Installation::of_this_program(), session.languages(),
                           options.is_chinese(assignment), sample);
  for (const std::string& note : replace_handout(fs::absolute(*options.out), handout.files))
    session.terminal().warn(note);
  for (const Message& notice : assignment.notices) session.terminal().warn(notice.en);

  Strings names;
  for (const auto& [name, bytes] : handout.files) names.push_back(name);
  for (const std::string& warning : handout.warnings) session.terminal().warn(warning);
  session.say(fmt::format("Give students the folder {}; the statements are in {}\n",
                          printable(options.out->native()),
                          printable((*options.out / "index.html").native())));
  session.answer({{"files", names}, {"warnings", handout.warnings}});
  return ExitStatus::done;
}

}  // namespace judge::cli
