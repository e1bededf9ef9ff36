#include <csignal>
#include <cstdio>

#include "base/error.hpp"
#include "cli/arguments.hpp"

namespace judge::cli {
namespace {

ExitStatus dispatch(int argc, char** argv) {
  const std::vector<Command> commands{
      {"run", "Judge one submission on every test", run_command},
      {"grade", "Grade a class's download, and write a gradebook and feedback", grade_command},
      {"handout", "Write the statements and samples to give to students", handout_command},
      {"stress", "Search for an input on which a submission fails, and shrink it", stress_command},
      {"trace", "Show what a program does on one input, step by step", trace_command},
      {"strengthen", "Measure the tests with mutants, and find and add what is missing", strengthen_command},
      {"describe", "Print the description of a problem's input, inferring one if need be", describe_command},
      {"offer", "Make blanks and questions of a problem's reference", offer_command},
      {"add", "Add what is on standard input to a problem's tests", add_command},
      {"gen", "Write test data, or compare it with the manifest", gen_command},
      {"verify", "Validate every input, and hold each known solution to its label", verify_command},
      {"import", "Copy problems in other judges' formats into the workspace", import_command},
      {"export", "Write a problem and its tests for another judge", export_command},
      {"serve", "Host a course, a contest, or a site of several courses", serve_command},
      {"service", "Print a systemd unit that starts `judge serve` with the machine", service_command},
      {"worker", "Judge for a course or a contest that another machine serves", worker_command},
      {"backup", "Copy what is served, even while it runs, to a folder that can be served", backup_command},
      {"move", "Move what is served from SQLite to PostgreSQL, or a course into a site", move_command},
      {"copy-course", "Make next year's course, with its dates moved and no students", copy_course_command},
      {"init", "Make a workspace with the example problems and an example course", init_command},
      {"new", "Start a problem from a small one that already verifies", new_command},
      {"doctor",
       "Say what this machine offers, test each verdict and language, and how to fix what is missing",
       doctor_command}};
  const ExitStatus status = run_chosen(commands, argc, argv);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw_errno("write the output");
  return status;
}

}  // namespace
}  // namespace judge::cli

int main(int argc, char** argv) {
  using judge::cli::ExitStatus;
  std::signal(SIGCHLD, SIG_DFL);  // Were it inherited as ignored, no child's status could be read.
  std::signal(SIGXFSZ, SIG_IGN);  // A write past `ulimit -f` should fail as one to a full disk does.
  try {
    return static_cast<int>(judge::cli::dispatch(argc, argv));
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "judge: %s\n", judge::printable(error.what()).c_str());
    const bool bad_input = dynamic_cast<const judge::InputError*>(&error) != nullptr;
    return static_cast<int>(bad_input ? ExitStatus::bad_input : ExitStatus::judge_failed);
  }
}
