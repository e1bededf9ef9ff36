#pragma once

// A thin wrapper around CLI11, which keeps that large header out of the commands.

#include <functional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace CLI {
class App;
}

namespace judge::cli {

/// Part of the public interface.
enum class ExitStatus : std::uint8_t { done = 0, rejected = 1, bad_input = 2, judge_failed = 3 };

/// Declares what one command accepts.
class Arguments {
 public:
  using Parse = std::function<void(const std::string&)>;

  Arguments(CLI::App& app, std::function<void()> parse_line)
      : app_(app), parse_line_(std::move(parse_line)) {}

  void required(const std::string& name, std::string& value, const std::string& help);
  void any_number(const std::string& name, Strings& values, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);
  /// An InputError from `take` is reported with the option's name.
  void option(const std::string& name, const std::string& value_name, const std::string& help,
              const Parse& take);

  /// An option whose text is kept as it is, in a string or a path.
  template <class Value>
  void text(const std::string& name, const std::string& value_name, const std::string& help, Value& value) {
    option(name, value_name, help, [&value](const std::string& typed) { value = typed; });
  }

  /// Fills in all that was declared. It throws on a mistake, and to end the command if help is asked for.
  void parse() const { parse_line_(); }

 private:
  CLI::App& app_;
  std::function<void()> parse_line_;
};

struct Command {
  std::string name;
  std::string summary;
  /// It declares its arguments and has them parsed before it does anything else.
  ExitStatus (*run)(Arguments& arguments);
};

/// Runs the command that the user chose, or prints help or the version. Throws InputError.
ExitStatus run_chosen(const std::vector<Command>& commands, int argc, char** argv);

ExitStatus add_command(Arguments& arguments);
ExitStatus backup_command(Arguments& arguments);
ExitStatus copy_course_command(Arguments& arguments);
ExitStatus describe_command(Arguments& arguments);
ExitStatus doctor_command(Arguments& arguments);
ExitStatus export_command(Arguments& arguments);
ExitStatus gen_command(Arguments& arguments);
ExitStatus grade_command(Arguments& arguments);
ExitStatus handout_command(Arguments& arguments);
ExitStatus import_command(Arguments& arguments);
ExitStatus init_command(Arguments& arguments);
ExitStatus move_command(Arguments& arguments);
ExitStatus new_command(Arguments& arguments);
ExitStatus offer_command(Arguments& arguments);
ExitStatus run_command(Arguments& arguments);
ExitStatus serve_command(Arguments& arguments);
ExitStatus service_command(Arguments& arguments);
ExitStatus strengthen_command(Arguments& arguments);
ExitStatus stress_command(Arguments& arguments);
ExitStatus trace_command(Arguments& arguments);
ExitStatus verify_command(Arguments& arguments);
ExitStatus worker_command(Arguments& arguments);

}  // namespace judge::cli
