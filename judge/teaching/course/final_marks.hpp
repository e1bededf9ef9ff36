#pragma once

// Which marks may leave for the school's platform, where students see them and nobody looks twice.

#include "course/term_marks.hpp"
#include "lti/platform.hpp"

namespace judge::course {

/// One student's marks. The two markers are of one course and moment.
class FinalMarks {
 public:
  FinalMarks(const Marker& teachers, const Marker& students, const Account& student)
      : known_(teachers.term_of(student)), shown_(students.term_of(student)), now_(teachers.now()) {}

  /// Nothing while the mark is pending or unreleased, or belongs to an exam or a contest that has not ended:
  /// the platform then keeps what it has. It has no points if they are excused, or have handed in nothing and
  /// are not yet due. Someone who does another activity in place of this one has that one's mark.
  std::optional<lti::Score> in(const Activity& activity) const;

 private:
  TermMarks known_;
  TermMarks shown_;
  Moment now_;
};

}  // namespace judge::course
