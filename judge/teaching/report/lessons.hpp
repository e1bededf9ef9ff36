#pragma once

#include "problem/workspace.hpp"
#include "report/result_json.hpp"

namespace judge::report {

/// A few sentences and a tiny example for each of the usual mistakes.
class Lessons {
 public:
  /// Has none.
  Lessons() = default;
  /// judge's own, and the workspace's in their place. Throws InputError.
  explicit Lessons(const std::optional<Workspace>& workspace);

  /// For lesson.html; null if there is none with that id.
  Json view(std::string_view id, syntax::Grammar grammar) const;

 private:
  struct Lesson {
    Message text;
    std::string example;
    std::string in_python;
  };

  void read(const fs::path& file);

  std::map<std::string, Lesson, std::less<>> lessons_;
};

}  // namespace judge::report
