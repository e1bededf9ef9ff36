#pragma once

#include "base/message.hpp"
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
  /// Why a failure could be judge's misreading and not the student's fault; empty if it could not.
  Message doubt{};
};

/// A file that is not graded.
struct Loose {
  /// How likely it is to be an answer.
  enum class Weight : std::uint8_t {
    /// Only if the student handed in nothing else.
    slight,
    /// Likely, but it cannot be graded: a document that is named for a problem, or a language that is not
    /// allowed.
    ungradable,
    /// It is a program, or an archive that could hold one.
    program,
  };

  std::string file;
  Message reason{};
  /// Those whose it is or may be.
  std::vector<std::size_t> students{};
  Weight weight = Weight::slight;
  /// Nothing if it could be for any.
  std::optional<std::size_t> task{};
  std::optional<Moment> time{};
  /// Whether `students` are only candidates, and whether it could be anyone else's too.
  bool is_owner_in_doubt = false;
  bool may_be_anyones = false;
  /// Whether it could be graded once its owner and problem are known.
  bool is_source = true;
  /// Its language, if the assignment does not allow that.
  const toolchain::Language* refused_language = nullptr;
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
