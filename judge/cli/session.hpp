#pragma once

#include <memory>
#include <optional>

#include "cli/arguments.hpp"
#include "cli/terminal.hpp"
#include "formats/catalogue.hpp"
#include "problem/problem.hpp"
#include "problem/workspace.hpp"
#include "report/result_json.hpp"
#include "testgen/engine.hpp"

namespace judge::cli {

/// The options that mean the same in every command that has them.
struct Options {
  std::optional<fs::path> workspace;
  /// In place of the workspace's.
  std::optional<fs::path> languages_file;
  bool json = false;
  std::optional<std::size_t> jobs;
  std::optional<sandbox::Isolation> isolation;
  bool no_sandbox = false;
  bool no_shortcuts = false;
  std::optional<Duration> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<Bytes> output_limit;
  std::optional<std::string> test_encoding;
  std::optional<ProblemFormat> read_as;
  std::string language;
  std::optional<std::int64_t> seed;
  std::optional<bool> locale_is_chinese;

  std::uint64_t search_seed() const { return static_cast<std::uint64_t>(seed.value_or(0)); }

  /// Whether reports are in Chinese; by default, as the system's locale is.
  bool chinese() const;

  /// The arguments that make another command run programs as this one does.
  Strings running_arguments() const;

  /// Unless one is named, takes the workspace that holds this file, if any does.
  void look_for_workspace_around(const fs::path& file);

  /// --workspace and --json.
  void declare_basics(Arguments& arguments);
  /// Those, with --jobs, --sandbox, --no-sandbox and --no-shortcuts.
  void declare_running(Arguments& arguments);
  /// What can replace the problem's own settings: its limits, --test-encoding and --read-as.
  void declare_limits(Arguments& arguments);
  void declare_locale(Arguments& arguments);
  void declare_seed(Arguments& arguments, const std::string& help);
  void declare_language(Arguments& arguments, const std::string& help);
};

/// A whole number from `low` to `high`, or an InputError.
std::int64_t parse_integer(const std::string& text, std::int64_t low, std::int64_t high);

/// What one command works with. Reading the user's input comes first and changes nothing; the machine is
/// touched only by engine().
class Session {
 public:
  /// `problems` are as typed. Unless the options name a workspace, it is the one that holds the first of
  /// them, or else the one around the current folder.
  Session(Options options, const Strings& problems);

  Terminal& terminal() { return terminal_; }

  /// A command gives its outcome both ways. Only `answer` prints under --json, and only `say` otherwise.
  void say(std::string_view text);
  void answer(const report::Json& fields);

  const toolchain::Languages& languages() const { return languages_; }
  /// What the workspace adds to the table of languages, as YAML; empty if nothing.
  const std::string& own_languages() const { return own_languages_; }
  /// Takes another machine's own_languages() in place of ours. Call it before engine().
  void use_languages(const std::string& yaml);
  /// The one named by --language, or null.
  const toolchain::Language* language() const;
  /// InputError if there is none.
  const Workspace& workspace() const;

  const std::optional<Workspace>& found_workspace() const { return workspace_; }

  /// Those of the workspace, if there is one.
  Strings problem_ids() const { return workspace_ ? workspace_->problem_ids() : Strings(); }

  /// What the user means by PROBLEM: all the problems there, or with "PATH#ID" or "PATH#NUMBER" one of them.
  /// Throws InputError.
  std::vector<formats::Listed> list_problems(
      const std::string& typed, formats::TestFolders test_folders = formats::TestFolders::one_problem);
  /// With none named, every problem of the workspace.
  std::vector<formats::Listed> list_problems(const Strings& typed);
  /// The one that the user means; InputError if there are several.
  formats::Listed find_problem(const std::string& typed);

  /// With the limits that the options give, and perhaps a time rule. It warns if it has to guess an encoding.
  /// Throws InputError.
  Problem read_stated(const formats::Listed& listed);
  /// The same, ready to be judged: its tests are chosen, and a time limit that the package leaves open is
  /// measured.
  Problem read_problem(const formats::Listed& listed);
  /// For a command that works on tests: InputError for a set of questions.
  Problem read_problem(const std::string& typed);

  /// Searches for the tests of a problem that leaves them to judge, unless its manifest has them.
  /// Returns whether it has warned of inputs that cannot be tests. Throws Error.
  bool choose_tests(Problem& problem, std::optional<std::int64_t> seed = {});

  /// In the problem's workspace, or if that cannot be written to, in the cache or a temporary folder.
  fs::path data_folder(const Problem& problem);
  static fs::path known_solutions_folder(const Problem& problem);

  /// Throws Error if the machine offers no sandbox.
  Engine& engine();
  /// Has engine() share the machine and its sandbox with that of another session. Call it before engine().
  void work_beside(Session& other) { shared_ = other.engine().shared; }

  /// In the cache, or if that cannot be written to, in a temporary folder.
  fs::path spare_folder(const std::string& purpose);

 private:
  Options options_;
  Terminal terminal_;
  Installation installation_ = Installation::of_this_program();
  Cache cache_ = Cache::for_this_user();
  std::optional<Workspace> workspace_;
  toolchain::Languages languages_;
  std::optional<TemporaryFolder> spare_folder_;
  std::string own_languages_;
  std::shared_ptr<Engine::Shared> shared_;
  std::unique_ptr<Engine> engine_;
};

}  // namespace judge::cli
