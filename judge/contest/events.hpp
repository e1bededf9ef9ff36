#pragma once

// A contest is its journal: everything that is shown follows from these, in order.

#include <variant>

#include "base/message.hpp"
#include "contest/standings.hpp"

namespace judge::contest {

/// One state of a problem's files.
struct Edition {
  std::string snapshot{};
  /// Changes with all that judging depends on, and not with the statement.
  std::string judging{};
  Message title{};
  double max_score = 0;
  Duration time_limit{};
  std::int64_t tests = 0;
};

struct ProblemEntry {
  std::string id;
  Edition edition{};
};

struct LanguageEntry {
  std::string id;
  std::string name{};
  Strings extensions{};
};

struct Run {
  Verdict verdict = Verdict::SKIP;
  Duration cpu{};
};

struct Configured {
  Rules rules;
  std::vector<ProblemEntry> problems;
  std::vector<LanguageEntry> languages;
};
/// All who may sign in.
struct Enrolled {
  std::vector<Account> accounts;
};
/// A new time for a start that has not come; nothing to wait for the teacher.
struct Scheduled {
  std::optional<Time> start{};
};
struct Started {};
struct Paused {
  bool paused = true;
};
struct Extended {
  Span by{};
  /// Empty for all.
  std::string team{};
};
struct Disqualified {
  std::string team;
  bool disqualified = true;
  /// Whether the contest stops waiting for the team's extra time. It did not in release 1.0.0.
  bool forfeits_time = false;
};
/// Submissions are numbered from 1 in the order of these.
struct Submitted {
  std::string account;
  std::string problem;
  std::string language;
  /// Chosen by the page that sent it, so that sending again makes no second submission.
  std::string nonce{};
};
struct Judged {
  std::int64_t submission = 0;
  std::int64_t revision = 0;
  /// Under which the whole result is stored.
  std::string job{};
  Mark mark{};
  /// For each of the problem's tests.
  std::vector<Run> runs{};
};
/// Discards a JE, so that the submission is judged again.
struct Retried {
  std::int64_t submission = 0;
};
/// A new edition that is judged just as the last was.
struct Restated {
  ProblemEntry problem;
};
struct RejudgeProposed {
  ProblemEntry problem;
};
struct RejudgeSettled {
  std::string problem;
  bool applied = false;
};
/// A question, an answer or an announcement. They are numbered from 1.
struct Posted {
  /// Empty for the teacher, and for everyone.
  std::string from{};
  std::string to{};
  std::int64_t reply_to = 0;
  std::string problem{};
  std::string text{};
};
struct Revealed {
  std::string team;
  std::string problem;
};
struct Thawed {};
/// Everyone's time runs out at once.
struct Ended {};
/// The machine's clock was set, and later events go by the new time. The contest's clock is not affected.
struct ClockSet {
  Span by{};
};
/// While this holds, the end shows students nothing new.
struct Withheld {
  bool withheld = true;
};

using Deed = std::variant<Configured, Enrolled, Scheduled, Started, Paused, Extended, Disqualified, Submitted,
                          Judged, Retried, Restated, RejudgeProposed, RejudgeSettled, Posted, Revealed,
                          Thawed, Ended, ClockSet, Withheld>;

struct Event {
  Time at;
  Deed deed;
};

/// As JSON.
std::string to_text(Event event);
/// Throws Error if it is damaged, or from a newer judge.
Event parse_event(std::string_view text);

}  // namespace judge::contest
