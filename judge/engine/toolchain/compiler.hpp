#pragma once

#include <string>

#include "cache/cache.hpp"
#include "toolchain/program.hpp"
#include "toolchain/sources.hpp"

namespace judge::toolchain {

inline constexpr sandbox::RunLimits kCompilingLimits{.cpu = std::chrono::seconds(30),
                                                     .wall = std::chrono::seconds(40),
                                                     .memory = mebibytes(2048),
                                                     .output = mebibytes(384),
                                                     .errors = mebibytes(4),
                                                     .scratch = mebibytes(384),
                                                     .tasks = 512};

struct Compiled {
  /// Empty if the compiler failed.
  std::optional<FileSet> products;
  std::string log;
  Duration cpu{};
};

sandbox::View compilers_view(const Toolchain& toolchain);
/// A compiler's messages, printable and at most 16 KiB.
std::string log_from(const std::string& messages, const sandbox::Box& box);

/// Ways to compile sooner that change neither what compiles nor what it means. Each may be empty.
struct Shortcuts {
  /// As -fuse-ld names it.
  std::string linker{};
  /// The parts of the static libraries that the program is sure to need, linked into one object file.
  std::shared_ptr<const Fd> runtime{};
  /// The headers that the source starts with, precompiled together, and the name of the first.
  Fd precompiled{};
  std::string header{};
  std::string precompiled_key{};
  /// The commands that the compiler's driver would run with these shortcuts, to be run without it.
  std::vector<Strings> steps{};
  /// If the first step is to be forked from a compiler that has read the source's first headers: those.
  std::optional<Strings> headers_read{};
  /// A tar of the compiler's own cache, to start from. With `saves_cache`, one is left as kCacheFile.
  Fd warm_cache{};
  bool saves_cache = false;
  static constexpr const char* kCacheFile = "cache.tar";

  /// Whether a failed build should be repeated without these. The warm cache needs no repeat, since the
  /// compiler validates it.
  bool any() const { return !linker.empty() || runtime || precompiled; }
};

Strings compile_command(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
                        const Shortcuts& shortcuts = {});

/// Changes with all that could change what `pattern` makes of the sources.
std::string cache_key(const Toolchain& toolchain, const Strings& pattern, const Sources& sources);

/// One run of a compiler, in a box that shows it the toolchain and the sources.
class Compilation {
 public:
  Compilation(const sandbox::Host& host, const Toolchain& toolchain, const Strings& pattern,
              const Sources& sources, const Shortcuts& shortcuts = {}, bool keeps_output = false);

  const sandbox::Report& report() const { return report_; }
  const sandbox::Box& box() const { return *box_; }
  /// What it printed on standard output, if it was asked to keep that apart from its messages.
  std::string output() const { return output_.contents(); }
  /// The compiler's messages, printable and at most 16 KiB, and any limit that it broke.
  std::string log() const;

 private:
  /// With `assembly`, the first step prints to that file, and the second reads it.
  void run_steps(const std::vector<Strings>& steps, sandbox::Run run, const Fd* assembly = nullptr);

  sandbox::BoxPool::Lease box_;
  Fd output_;
  sandbox::Report report_;
};

/// The files with this ending that a command of judge's own makes; none if it fails. They become part of
/// runs, so they are stored with a checksum, and are returned even if they cannot be stored.
FileSet cached_products(const sandbox::Host& host, const Cache& cache, const Toolchain& toolchain,
                        const Strings& pattern, const Sources& sources, const std::string& ending);

}  // namespace judge::toolchain
