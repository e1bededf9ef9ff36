#pragma once

#include <string_view>

#include "base/fd.hpp"

namespace judge {

std::string_view version();

/// The parts of this copy of the judge, found relative to the running program.
class Installation {
 public:
  static Installation of_this_program();

  fs::path launcher() const { return prefix_ / "libexec/judge/judge-launcher"; }
  /// It may be missing.
  fs::path tracer() const { return prefix_ / "libexec/judge/judge-tracer"; }
  fs::path lessons() const { return data() / "lessons.yaml"; }
  fs::path languages() const { return data() / "languages.yaml"; }
  fs::path templates() const { return data() / "templates"; }
  /// An installation has copies of these libraries. A build tree links to the system's.
  fs::path katex() const { return data() / "katex"; }
  fs::path codemirror() const { return data() / "codemirror"; }
  /// The templates and static files of the contest site.
  fs::path site() const { return data() / "site"; }
  /// Laid out as a workspace: the example problems and the authors' library.
  fs::path data() const { return prefix_ / "share/judge"; }

 private:
  explicit Installation(fs::path prefix) : prefix_(std::move(prefix)) {}

  fs::path prefix_;
};

}  // namespace judge
