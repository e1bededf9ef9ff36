#pragma once

#include <map>
#include <mutex>
#include <set>

#include "cache/cache.hpp"
#include "toolchain/compiler.hpp"

namespace judge::toolchain {

/// The first of a language's faster linkers that is installed where the sandbox can see it; empty if none is.
std::string installed_linker(const Language& language);

/// Makes the files that let later compilations end sooner, and keeps them in the cache. Any number of threads
/// may share one.
class ShortcutStore {
 public:
  ShortcutStore(const sandbox::Host& host, const Cache& cache) : host_(host), cache_(cache) {}

  /// The linker and the runtime depend on the sources alone, so a program is laid out the same way each time.
  /// Which headers are precompiled depends on what was compiled before, and changes no code.
  Shortcuts for_sources(const Toolchain& toolchain, const Strings& pattern, const Sources& sources);
  /// Empty unless the language has a warm-up.
  Fd warm_cache(const Toolchain& toolchain);
  /// Null unless the language has an archive, and it can be made. It is one file, for the program's folder.
  std::shared_ptr<const FileSet> archive(const Toolchain& toolchain);

 private:
  std::shared_ptr<const Fd> runtime(const Toolchain& toolchain, const Sources& sources);
  std::vector<Strings> steps(const Toolchain& toolchain, Strings pattern, const Sources& sources,
                             const Shortcuts& shortcuts);
  /// The longest start of `headers` that has been precompiled or has now become worth it, if any.
  void add_precompiled(const Toolchain& toolchain, Strings headers, bool is_prelude, Shortcuts& shortcuts);
  /// Counts one more source that starts so. Returns true, once only, when the caller should precompile that.
  bool has_become_common(const std::string& key, bool is_listed);
  /// Stores the file of this name that a compilation leaves, and returns it; empty if that fails.
  Fd make(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
          const Shortcuts& shortcuts, const std::string& product) const;

  const sandbox::Host& host_;
  const Cache& cache_;

  std::mutex prelinking_;
  /// By their cache keys. Null for one that cannot be made.
  std::map<std::string, std::shared_ptr<const Fd>> runtimes_;
  std::mutex asking_;
  /// By the driver's command.
  std::map<Strings, std::vector<Strings>> steps_;
  std::mutex warming_;
  std::set<std::string> warmed_;
  std::mutex archiving_;
  /// By their cache keys. Null for one that cannot be made.
  std::map<std::string, std::shared_ptr<const FileSet>> archives_;
  std::mutex counting_;
  std::map<std::string, int> sightings_;
  std::set<std::string> precompiled_;
};

}  // namespace judge::toolchain
