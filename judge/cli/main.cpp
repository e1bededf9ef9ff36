#include <csignal>
#include <cstdio>

#include "base/error.hpp"
#include "cli/arguments.hpp"

namespace judge::cli {
namespace {

ExitStatus dispatch(int argc, char** argv) {
  Commands commands;
  for (const auto make :
       {run_command, grade_command, handout_command, stress_command, strengthen_command, describe_command,
        add_command, gen_command, verify_command, import_command, export_command, serve_command,
        worker_command, backup_command, move_command, init_command, new_command, doctor_command}) {
    commands.push_back(make());
  }
  Command* const command = choose_command(commands, argc, argv);
  const ExitStatus status = command ? command->run() : ExitStatus::done;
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
