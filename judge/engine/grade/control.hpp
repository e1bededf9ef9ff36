#pragma once

#include <map>
#include <mutex>

#include "base/error.hpp"
#include "grade/result.hpp"
#include "toolchain/language.hpp"

namespace judge::grade {

class Grader;

/// A failure may not be its author's. They may read the reason; the details, which follow it in what(), could
/// quote a test.
struct Blameless : Error {
  explicit Blameless(Message why, std::string_view details = "")
      : Error(why.en + (details.empty() ? "" : "\n") + std::string(details)), reason(std::move(why)) {}

  Message reason;
};

/// Sees that a student pays only for their own faults. Before a failure counts, the reference in the
/// student's language must pass that test on this machine, with the student's interpreter, standard, flags
/// and libraries.
///
/// It runs the reference only on tests that someone has failed, and remembers how that went. Threads may
/// share one.
class Control {
 public:
  explicit Control(Grader& grader) : grader_(grader) {}

  /// Throws Blameless, with what the teacher needs to mend it, if a failure in `result` may not be its
  /// author's.
  void vouch_for(const Result& result, const toolchain::Language& language);

 private:
  class Reference;
  /// How the reference did, by the digest of each test.
  using Verdicts = std::map<std::string, Verdict>;

  void vouch_for_tests(const Result& result, Reference& reference);
  std::optional<Verdict> known(const std::string& conditions, const std::string& test);
  void remember(const std::string& conditions, const std::string& test, Verdict verdict);
  /// Needs the mutex.
  Verdicts& verdicts_under(const std::string& conditions);
  bool was_cleared_lately(const std::string& symptom);

  Grader& grader_;
  std::mutex mutex_;
  std::map<std::string, Verdicts> verdicts_;
  /// When the reference last passed a test on which a program had crashed or broken a limit, by how it had.
  std::map<std::string, Clock::time_point> cleared_;
};

}  // namespace judge::grade
