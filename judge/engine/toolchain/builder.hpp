#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "cache/cache.hpp"
#include "toolchain/shortcut_store.hpp"
#include "toolchain/symbols.hpp"
#include "toolchain/warm_compilers.hpp"

namespace judge::toolchain {

struct Build {
  /// Empty if the sources do not compile.
  std::optional<Program> program;
  /// The compiler's messages, printable and at most 16 KiB.
  std::string log;
  /// The compiler's command line, without the shortcuts that only make it faster.
  Strings command;
  /// What compiling it took; zero if it came from the cache.
  Duration cpu{};
};

/// Whether sources will be met again, and so are worth a place in the cache.
enum class Reuse : std::uint8_t { never, likely };

/// Compiles in the sandbox, through the cache. Any number of threads may share one.
class Builder {
 public:
  Builder(const sandbox::Host& host, const Cache& cache, bool takes_shortcuts = true)
      : host_(host), cache_(cache), takes_shortcuts_(takes_shortcuts) {}

  /// Throws MissingToolchain.
  std::shared_ptr<const Toolchain> toolchain(const Language& language);
  /// With the flags that the sources bring.
  std::shared_ptr<const Toolchain> toolchain(const Language& language, const Sources& sources);

  /// Sources that do not compile are a result. Throws Error if the toolchain is missing or broken.
  Build build(const Language& language, const Sources& sources);

  /// For sources whose failure costs nobody a mark: it does not make sure that a failure is their fault.
  Build build_quickly(const Language& language, const Sources& sources, Reuse reuse);

  /// Checks many programs' syntax in one process, where the language can, so that build() finds the sound
  /// ones in the cache. Throws as build does.
  void screen(const Language& language, const std::vector<Sources>& programs);

  /// What one of the sources defines and needs, in a language with object files. Nothing if it does not
  /// compile by itself. Throws MissingToolchain.
  std::optional<Symbols> symbols(const Language& language, const Sources& sources, const std::string& file);

  /// Changes with all that could change what build makes of the sources. Throws MissingToolchain.
  std::string fingerprint(const Language& language, const Sources& sources);

  /// Throws Error unless a small right program compiles, runs and answers under 64 MiB. Call it before
  /// charging any failure to a contestant. It runs once for each language, and is never cached on disk.
  void require_working(const Language& language);

 private:
  enum class OnFailure : std::uint8_t { try_again, give_up };

  Compiled compile_cached(const Language& language, const Sources& sources, OnFailure on_failure);
  Compiled compile(const Toolchain& toolchain, const Sources& sources,
                   OnFailure on_failure = OnFailure::try_again);
  Compiled compile(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
                   OnFailure on_failure);
  /// The teacher's main file as an object file or bytecode; nothing if it cannot be built by itself.
  std::optional<std::string> compile_apart(const Toolchain& toolchain, const Sources& sources);
  Build assemble(const std::shared_ptr<const Toolchain>& toolchain, const Sources& sources,
                 Compiled compiled);

  const sandbox::Host& host_;
  const Cache& cache_;
  bool takes_shortcuts_;
  ShortcutStore shortcuts_{host_, cache_};
  WarmCompilers warm_compilers_{host_, cache_};
  std::mutex locating_;
  std::map<std::string, std::shared_ptr<const Toolchain>> toolchains_;
  std::mutex testing_;
  std::set<std::string> working_;
};

}  // namespace judge::toolchain
