#pragma once

// The questions about a student's own programs. A job makes some for each program and student, and they are
// stored for good. A student's paper takes from each of the programs that count in turn.

#include "course/term_marks.hpp"

namespace judge::course {

struct OwnWork {
  /// The hand-ins that are asked about, in the order in which they are.
  std::vector<const tables::JudgedHandIn*> programs{};
  /// False while a program is being judged, or its questions made.
  bool is_ready = true;
  /// With ids, and points that add up to 100. Empty if none can be made.
  std::vector<Question> questions{};
};

/// `activity` must have `understanding`. The result points into `term`.
OwnWork own_work_of(const tables::Store& store, const Activity& activity, const TermMarks& term,
                    const std::string& student);

enum class Urgency : std::uint8_t { in_advance, awaited };

/// For each activity that asks about this program's, unless they have been made.
void queue_own_questions(const tables::Store& store, const Course& course,
                         const tables::JudgedHandIn& program, const std::string& student, Urgency urgency);

/// The same in advance, for every program of theirs that counts.
void queue_own_questions(const tables::Store& store, const Course& course, const TermMarks& term,
                         const std::string& student);

/// Fills in what the marks of an activity with `understanding` owe to the programs that it asks about.
void settle_own_work(const tables::Store& store, const TermMarks& term, const std::string& student,
                     const AnswerGate& gate, Moment now, ActivityMarks& found);

}  // namespace judge::course
