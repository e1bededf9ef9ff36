#pragma once

#include "classroom/assignment.hpp"
#include "classroom/download.hpp"
#include "classroom/platform.hpp"
#include "classroom/roster.hpp"
#include "toolchain/sources.hpp"

namespace judge::classroom {

/// One program of one student's, for one task.
struct HandIn {
  std::size_t student = 0;
  std::size_t task = 0;
  toolchain::Submission submission{};
  /// In the download, the main one first.
  Strings files{};
  Timing timing{};
};

/// A file that is not graded.
struct Loose {
  std::string file;
  Message reason{};
  /// Those whose it is or may be.
  std::vector<std::size_t> students{};
  /// Whether it could be an answer: to `task`, or if that is not known, to any that they have no other for.
  bool may_be_work = false;
  std::optional<std::size_t> task{};
  std::optional<Moment> time{};
};

/// Accounts for every file of a download: each is in a hand-in, unmatched or ignored.
struct Mapping {
  /// In the roster's order, or else in that of their files.
  std::vector<Student> students;
  /// More than one for a student and a task only where the best attempt counts.
  std::vector<HandIn> hand_ins{};
  /// For the teacher to look at.
  std::vector<Loose> unmatched{};
  /// Litter, earlier attempts, and what the teacher has ruled out.
  std::vector<Loose> ignored{};
  /// The students whom the assignment's extensions, times and adjustments name, in their order.
  std::vector<std::size_t> extended{};
  std::vector<std::size_t> timed{};
  std::vector<std::size_t> adjusted{};
  std::vector<Message> warnings{};
};

/// With no `roster`, students are taken from the names. Files that are named for `other_problems` are not
/// graded. Hand-ins point to the assignment's languages. InputError if the assignment names an unknown
/// student.
Mapping map_download(const Download& download, const Assignment& assignment,
                     const toolchain::Languages& languages, std::optional<std::vector<Student>> roster,
                     const Strings& other_problems = {});

}  // namespace judge::classroom
