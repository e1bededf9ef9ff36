#pragma once

// Problems that judge can make of a problem's reference, for the teacher to accept. Each is a problem of its
// own, since one that shows the reference would give the others away.

#include "asking/small_runs.hpp"

namespace judge::asking {

struct Offer {
  enum class Kind : std::uint8_t { blanks, prints, faulty_line };

  Kind kind = Kind::blanks;
  /// For the new problem.
  std::string id{};
  /// The program as students get it, with the marks of any blanks.
  std::string program{};
  /// What is asked, and the answers.
  std::vector<Message> notes{};
  /// Those of its folder.
  FileSet files{};
};

std::string_view to_string(Offer::Kind kind);

/// The same for the same problem. Throws InputError unless it is in our own format, with a reference that is
/// one source in C, C++, Java or Python.
std::vector<Offer> offers_for(grade::Grader& grader);

}  // namespace judge::asking
