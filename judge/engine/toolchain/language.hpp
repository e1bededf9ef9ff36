#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/files.hpp"
#include "syntax/tokens.hpp"

namespace judge::toolchain {

/// One row of languages.yaml; docs/languages.md and docs/developers/engine.md explain the keys. Commands hold
/// {placeholders}.
struct Language {
  /// How a runtime says that it has used up the heap that we gave it.
  struct OutOfMemory {
    std::string text;
    /// The exit status with which it then ends; nothing if it ends by a signal.
    std::optional<int> exit_code;
  };

  /// A source that needs the same parts of the libraries as any program that mentions one of these words.
  struct Runtime {
    Strings mentions;
    std::string source;
  };

  /// A file from which a runtime starts sooner. `command` leaves it as "archive", from the file `source`.
  struct Archive {
    std::string source;
    Strings command;
    /// They follow the first word of `run`, with {archive} for the file.
    Strings flags;
  };

  std::string id;
  std::string name;
  Strings extensions;

  Strings tools{};
  std::string install;
  Strings locate;
  Strings version{"--version"};
  Strings reads;

  std::string standard;
  Strings flags;
  /// Each is added to `flags` if the tool accepts it, which it is asked with the arguments of `probe`.
  Strings optional_flags;
  Strings probe;
  /// Arguments that make the tool print the folders of libraries that the user installed, between colons.
  Strings libraries;
  Strings compile;
  /// For a language whose sources are run: checks many at once, and prints the path of each that `compile`
  /// would pass without a message.
  Strings screen;
  /// Endings of the files that the compiler makes. With none, the sources are the program.
  Strings products{"main"};
  FileSet support;
  /// Starts CompilerServer.java, which does the work of `compile` many times; may be empty.
  Strings compile_warm;
  /// Like compile, with checks for undefined behaviour built in; may be empty.
  Strings compile_checked;
  /// How the teacher's main file is built where no submission can read it: flags that make `compile` stop at
  /// an object file, or for a language whose sources are run, a command that writes bytecode.
  Strings object_flags;
  Strings compile_bytecode;
  /// A source whose compilation fills the compiler's own cache, .cache in its working folder.
  std::string warm_up;
  Strings precompile;
  Strings precompile_checked;
  Strings precompiled_headers;
  /// In order of preference.
  Strings linkers;
  /// Links a runtime's source with those parts into one object file, which is much quicker to link again.
  Strings prelink;
  std::vector<Runtime> runtimes;
  std::string encoding_declaration;
  bool entry_is_java_class = false;
  /// Its compiler refuses a source that is not UTF-8, even in a comment.
  bool needs_utf8 = false;
  /// For a second try when globals are too large for the usual addresses.
  Strings large_data_flags;

  /// Unless it is `other`, judge can check its rules and run its unit tests.
  syntax::Grammar syntax = syntax::Grammar::other;
  /// The command that shows what a program calls, for its rules; empty if they cannot be checked.
  Strings outline;
  /// Added to `flags` to find leaks; empty if they cannot be found.
  Strings leak_flags;
  /// Whether a program has no need to free its memory.
  bool collects_garbage = false;
  /// Whether its runtime may be started once and forked for each run, where it opens the main file.
  bool forks_at_main = false;

  Strings run{"{folder}main"};
  std::optional<Archive> archive;
  Strings environment;
  std::optional<OutOfMemory> out_of_memory;
  std::string uncaught_error;
  /// What a program says as it ends for want of a library, up to the library's name.
  std::string missing_library;
  double time_factor = 1;
  Bytes memory_allowance;
  std::string self_test;
  bool checked = false;

  bool owns(const fs::path& file) const;
  /// The same language, built with compile_checked and given the time and memory that the checks take.
  Language with_checks() const;
  /// The same language, built so that an address can be traced to its line and each allocation can be
  /// wrapped.
  Language with_leak_tracking() const;
  enum class Filling : std::uint8_t { zeros, pattern };
  /// Has a C or C++ compiler that can do so fill each variable that a program has not set.
  void fill_unset_variables(Filling filling);
  bool is_c_or_cpp() const { return syntax == syntax::Grammar::c || syntax == syntax::Grammar::cpp; }
  bool is_answers() const;
  bool is_python() const { return syntax == syntax::Grammar::python; }
  /// Pascal includes files too.
  bool takes_headers() const { return is_c_or_cpp() || syntax == syntax::Grammar::other; }
  /// Whether its commands name the file in which a program starts.
  bool starts_in_a_file() const {
    return !entry_is_java_class && (contains(compile, "{main}") || contains(run, "{main}"));
  }
  /// Whether the toolchain must be visible in the sandbox when a program runs.
  bool has_runtime() const;
};

/// What is handed in for questions and blanks. Nothing compiles it, and it is no row of the table.
const Language& answers_language();
inline constexpr std::string_view kAnswersId = "answers";

class Languages {
 public:
  /// Reads the files in order; a later one overrides keys and adds rows. Throws InputError.
  explicit Languages(const std::vector<fs::path>& files);

  const std::vector<Language>& all() const { return rows_; }
  /// InputError, with a suggestion, if there is none.
  const Language& named(const std::string& id) const;
  /// The first row that has the file's extension, in any letter case; null if there is none.
  const Language* of_file(const fs::path& file) const;
  Strings extensions() const;
  /// With answers_language() as a last row, for sorting files among which some are answers.
  Languages with_answers() const;

 private:
  std::vector<Language> rows_;
};

}  // namespace judge::toolchain
