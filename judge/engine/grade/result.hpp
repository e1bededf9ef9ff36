#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/message.hpp"
#include "check/verdict.hpp"
#include "grade/finding_kinds.hpp"
#include "grade/trace.hpp"
#include "problem/problem.hpp"
#include "toolchain/reading.hpp"

namespace judge::grade {

/// A crash or a broken limit.
inline bool is_abrupt(Verdict verdict) {
  return verdict == Verdict::RE || verdict == Verdict::TLE || verdict == Verdict::MLE ||
         verdict == Verdict::OLE;
}

struct TestResult {
  std::string name{};
  std::string group{};
  Judgement judgement = Judgement::failure(Verdict::SKIP, {});
  Duration cpu{};
  Duration wall{};
  Bytes memory{};
  /// More than one if it was repeated alone.
  int runs = 0;
  /// After a crash, the end of what it wrote to standard error. The program chose this text.
  std::string errors{};
  /// Changes with the test's input and answer.
  std::string digest{};
};

struct GroupResult {
  std::string name;
  /// The verdict of its first failing test.
  Verdict verdict = Verdict::AC;
  double score = 0;
  double max_score = 0;
  /// A group that it depends on and that was not passed; empty if there is none.
  std::string blocked_by{};
};

/// Something that the submission's author should know. Only those of a broken rule go with the verdict.
struct Finding {
  FindingKind kind;
  /// 0 if it concerns no one line.
  int line = 0;
  Message message{};
  /// Empty unless the submission has several.
  std::string file{};
  /// The text of that line.
  std::string code{};
  /// For a message that quotes a test or the program's output: the same without the quotation.
  Message gist{};
  /// For a failure that the tests miss: a small input that shows it. Empty if that is too large.
  std::string input{};
  /// In place of its kind's.
  std::string own_lesson{};

  /// The id of a lesson on its cause; may be empty.
  std::string_view lesson() const { return own_lesson.empty() ? kind.lesson : own_lesson; }
};

/// A few changed lines with which a submission is accepted.
struct Repair {
  struct Edit {
    int line = 0;
    std::string before{};
    /// It may be several lines.
    std::string after{};
  };

  /// In the order of their lines.
  std::vector<Edit> edits{};
  /// The whole mended file.
  std::string source{};
  /// Empty unless the submission has several.
  std::string file{};
  /// Whether another fault, which no test shows, is left.
  bool is_partial = false;

  /// The author's number for a line of `source`.
  int own_line(int line) const {
    for (const Edit& edit : edits) {
      if (line > edit.line)
        line = std::max(edit.line, line - static_cast<int>(std::ranges::count(edit.after, '\n')));
    }
    return line;
  }
};

/// A small input on which a submission fails.
struct Counterexample {
  std::string input{};
  /// Both are empty for an interactive problem.
  std::string expected{};
  std::string actual{};
  Judgement judgement{};
  /// Whether a validator accepted the input. If not, it is a test or the generator's own output.
  bool validated = false;
  /// Whether it comes from an inferred description, and so might break a rule of the statement.
  bool inferred = false;
};

/// How a result was obtained, for an appeal.
struct Provenance {
  std::string judge_version{};
  std::string sandbox{};
  std::string sandbox_mechanism{};
  std::string compiler{};
  Strings compile_command{};
  std::string source_sha256{};
  std::string tests_sha256{};
  /// With the language's factor and allowance applied.
  Limits limits{};
};

struct Result {
  std::string problem{};
  std::string language{};
  Verdict verdict = Verdict::JE;
  /// Under JE this is 0 and is no mark.
  double score = 0;
  double max_score = 0;
  std::string compile_log{};
  /// Why the verdict is JE.
  std::string error{};
  std::vector<TestResult> tests{};
  std::vector<GroupResult> groups{};
  std::optional<Counterexample> counterexample{};
  std::vector<Finding> findings{};
  Provenance provenance{};
  std::optional<Repair> repair{};
  /// How the files were made into the program that this is the result of.
  toolchain::Reading reading{};
  /// Empty if it is one file, and that was built.
  std::vector<toolchain::FileUse> files{};

  /// The verdict is certain, but the score is no mark: tests that count are still SKIP. To finish it, grade
  /// again with this as the earlier result.
  bool is_unfinished = false;
  /// Of the counterexample.
  std::optional<Trace> trace{};

  /// The test that decided the verdict; null if none did.
  const TestResult* deciding_test() const;
  /// Why it is JE, in words that its author may read; null if only the teacher may know.
  const Finding* doubt() const {
    return has_several_programs() || (!findings.empty() && findings.front().kind == kBlameless)
               ? &findings.front()
               : nullptr;
  }
  bool has_several_programs() const { return !findings.empty() && findings.front().kind == kSeveralPrograms; }
};

}  // namespace judge::grade
