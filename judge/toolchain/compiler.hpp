#pragma once

#include <string>

#include "toolchain/program.hpp"
#include "toolchain/sources.hpp"

namespace judge::toolchain {

/// Ways to compile sooner that change neither what compiles nor what it means.
struct Shortcuts {
  bool fast_linker = false;
  /// The header that the source starts with, and its precompiled form; may be empty.
  std::string header{};
  Fd precompiled{};
  /// A tar of the compiler's own cache, to start from; may be empty. With `saves_cache`, one is left as
  /// kCacheFile.
  Fd warm_cache{};
  bool saves_cache = false;
  static constexpr const char* kCacheFile = "cache.tar";

  /// Whether the faster linker is installed where the sandbox can see it.
  static bool has_mold();
  /// Whether a failed build should be repeated without these. The warm cache needs no repeat, since the
  /// compiler validates it.
  bool any() const { return fast_linker || precompiled; }
};

/// The header that a C or C++ source includes before it does anything else; empty if there is none.
/// Only then is the compiler in exactly the state in which the header was precompiled.
std::string leading_include(std::string_view source);

Strings compile_command(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
                        const Strings& shortcuts = {});

/// One run of a compiler, in a box that shows it the toolchain and the sources.
class Compilation {
 public:
  Compilation(const sandbox::Host& host, const Toolchain& toolchain, const Strings& pattern,
              const Sources& sources, const Shortcuts& shortcuts = {});

  const sandbox::Report& report() const { return report_; }
  const sandbox::Box& box() const { return box_; }
  /// The compiler's messages, printable and at most 16 KiB, and any limit that it broke.
  std::string log() const;

 private:
  sandbox::Box box_;
  sandbox::Report report_;
};

}  // namespace judge::toolchain
