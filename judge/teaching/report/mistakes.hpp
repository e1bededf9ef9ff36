#pragma once

// What a class got wrong, for deciding what to teach next.

#include "base/message.hpp"
#include "marks/result_summary.hpp"

#include <span>
#include "syntax/tokens.hpp"

namespace judge::report {

struct FailedTest {
  std::size_t test = 0;
  std::size_t students = 0;
};

/// Students whose programs go wrong in the same way.
struct Mistake {
  Verdict verdict = Verdict::WA;
  Message description{};
  /// Their positions in the class.
  std::vector<std::size_t> students{};
  /// The id of the lesson that they all need; may be empty.
  std::string lesson{};
  /// For its example.
  syntax::Grammar grammar = syntax::Grammar::other;
};

struct ClassMistakes {
  /// Both have the most common first.
  std::vector<FailedTest> failed_tests{};
  std::vector<Mistake> mistakes{};
};

/// `results` has an entry for each student, which is null if nothing of theirs was graded. Programs make the
/// same mistake if they have the same slip, kind of repair or compiler error, or else if they fail the same
/// tests in the same way.
ClassMistakes mistakes_in(const Problem& problem, std::span<const marks::ResultSummary* const> results);

/// The finding that best accounts for that mistake; null if there is none.
const grade::Finding* cause_in(const marks::ResultSummary& summary, const Problem& problem);
/// The line of code to which that mistake was traced; empty if it was traced to none.
std::string faulty_line_in(const marks::ResultSummary& summary, const Problem& problem);
/// The line of code that a compiler's log quotes for its first error; empty if it quotes none.
std::string line_quoted_in(const std::string& compile_log);

}  // namespace judge::report
