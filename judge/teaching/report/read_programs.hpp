#pragma once

// Programs as the search for copies takes them. Reading one is the larger part of its cost, and does not
// depend on the rest of the class.

#include "grade/result.hpp"
#include "similarity/ranking.hpp"
#include "toolchain/sources.hpp"

namespace judge::report {

/// A longer program is mostly a table of answers, and only its start is compared.
inline constexpr Bytes kLongestCompared = kibibytes(256);

struct ReadProgram {
  /// `result` may be empty.
  ReadProgram(const toolchain::Submission& submission, const grade::Result& result);

  /// An extension. Programs are compared only within one. C goes with C++, being easy to turn into it.
  std::string language;
  std::string digest;
  /// It has no author yet.
  similarity::ComparedProgram compared;
};

/// Keeps programs from one search to the next.
class ReadPrograms {
 public:
  /// Calls `read` unless `name` has been asked for before.
  const ReadProgram& get(const std::string& name, const std::function<ReadProgram()>& read);

  /// Of their sources. They take about ten times that in memory.
  Bytes size() const { return size_; }

 private:
  std::map<std::string, ReadProgram> programs_;
  Bytes size_;
};

}  // namespace judge::report
