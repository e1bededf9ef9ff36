#include "cli/arguments.hpp"

#include <CLI/CLI.hpp>

#include "base/error.hpp"
#include "base/installation.hpp"

namespace judge::cli {
namespace {

/// Explains the first argument that nothing took.
[[noreturn]] void reject(const std::string& argument, const CLI::App& app, const Strings& command_names) {
  if (argument.starts_with('-')) {
    Strings options;
    for (const CLI::Option* option : app.get_options()) {
      if (option->nonpositional()) options.push_back(option->get_name());
    }
    const std::string name = argument.substr(0, argument.find('='));
    throw InputError("unknown option " + in_quotes(name) + suggestion(name, options));
  }
  if (app.get_parent() == nullptr)
    throw InputError("unknown command " + in_quotes(argument) + suggestion(argument, command_names));
  throw InputError("unexpected argument " + in_quotes(argument) + "; see `judge " + app.get_name() +
                   " --help`");
}

/// Throws CLI::Success if help or the version is asked for.
void parse_line(CLI::App& app, Strings typed, const Strings& names) {
  std::ranges::reverse(typed);
  try {
    app.parse(typed);
  } catch (const CLI::Success&) {
    throw;
  } catch (const CLI::ParseError& error) {
    const std::vector<CLI::App*> chosen = app.get_subcommands();
    throw InputError(printable(error.what()) + "; see `judge " +
                     (chosen.empty() ? "" : chosen.front()->get_name() + " ") + "--help`");
  }
  const CLI::App& chosen = app.get_subcommands().empty() ? app : *app.get_subcommands().front();
  for (const std::string& extra : app.remaining(true)) {
    if (extra != "--")
      reject(extra, contains(app.remaining(), extra) && !extra.starts_with('-') ? app : chosen, names);
  }
}

}  // namespace

void Arguments::required(const std::string& name, std::string& value, const std::string& help) {
  app_.add_option(name, value, help)->required()->type_name("");
}

void Arguments::any_number(const std::string& name, Strings& values, const std::string& help) {
  app_.add_option(name, values, help)->type_name("");
}

void Arguments::flag(const std::string& name, bool& value, const std::string& help) {
  app_.add_flag(name, value, help);
}

void Arguments::option(const std::string& name, const std::string& value_name, const std::string& help,
                       const Parse& take) {
  const auto with_name = [name, take](const CLI::results_t& texts) {
    try {
      take(texts.back());
      return true;
    } catch (const InputError& error) {
      throw InputError(name.substr(name.find("--")) + ": " + error.what());
    }
  };
  app_.add_option(name, CLI::callback_t(with_name), help)->type_name(value_name)->take_last();
}

ExitStatus run_chosen(const std::vector<Command>& commands, int argc, char** argv) {
  CLI::App app("Generates test cases, grades programs and hosts classroom contests.", "judge");
  app.set_version_flag("--version", "judge " + std::string(version()));
  app.allow_extras();
  app.require_subcommand(0, 1);
  Strings names;
  for (const Command& command : commands) {
    app.add_subcommand(command.name, command.summary);
    names.push_back(command.name);
  }

  // Options may come before the command too, as in `judge --workspace DIR run ...`.
  Strings typed(argv + 1, argv + argc);
  const auto name = std::ranges::find_first_of(typed, names);
  const auto chosen = std::ranges::find(commands, name == typed.end() ? "" : *name, &Command::name);
  if (name != typed.end() && typed.front().starts_with('-')) std::rotate(typed.begin(), name, name + 1);

  try {
    if (chosen == commands.end()) {
      parse_line(app, typed, names);
      throw InputError("name a command\n\n" + std::string(trim(app.help())));
    }
    Arguments arguments(*app.get_subcommand(chosen->name), [&] { parse_line(app, typed, names); });
    return chosen->run(arguments);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return ExitStatus::done;
  }
}

}  // namespace judge::cli
