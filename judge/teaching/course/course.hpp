#pragma once

// A course as its files described it at one moment. It is stored whole and never changed in place, so any
// thread may read one, and a change can be previewed by comparing two.

#include "contest/rules.hpp"
#include "jobs/entries.hpp"
#include "marks/assignment.hpp"
#include "people/account.hpp"

namespace judge::course {

using people::Account;

struct ActivityProblem {
  std::string id;
  jobs::ProblemVersion version{};
  /// How often the teacher has had it judged again with no change to its files.
  std::int64_t rejudges = 0;
  /// Results are kept under this. See Activity::number_revisions.
  std::int64_t revision = 0;
  /// The position of the draw that gives it to some students; nothing if all have it.
  std::optional<std::size_t> draw{};
  BankLabels labels{};
  /// For practice: see Materials::stamp.
  std::string stamp{};

  bool is_own_work() const { return version.judging == jobs::kOwnWorkId; }
};

/// The ids of problems, by username.
using Picks = std::map<std::string, Strings>;

struct Draw {
  marks::DrawRule rule{};
  Picks picks{};
};

/// No activity of the teacher's can have this id.
inline constexpr const char* kPracticeId = "@practice";

/// One of the teacher's files.
struct SourceFile {
  fs::path path{};
  /// The SHA-256 of its bytes.
  std::string digest{};
};

/// While a student sits an exam, they can use it from one place, and can use nothing else.
struct Exam {
  /// As http::Network reads them. Empty for any.
  Strings networks{};

  bool operator==(const Exam&) const = default;
};

/// Problems that are set, with a window, a way of scoring, what is shown, and perhaps a scoreboard. Homework,
/// exams and contests are settings of it.
struct Activity {
  std::string id;
  Message title{};
  SourceFile file{};
  /// An assignment's file, in UTF-8.
  std::string text{};
  double weight = 1;

  /// In the order of the scheme's. They include all that have been drawn for anyone, each draw's together and
  /// in the order of their ids, and last any for `understanding`.
  std::vector<ActivityProblem> problems{};
  std::vector<jobs::LanguageEntry> languages{};
  /// What it adds to each language's own, by the language's id.
  std::map<std::string, Strings> flags{};
  std::string encoding{};
  /// It has no extensions. A stored one that names no edition is of the first.
  marks::Scheme scheme{.edition = marks::Edition::first};
  marks::Disclosure disclosure = marks::Disclosure::verdicts;
  marks::Hints hints = marks::Hints::line;

  std::optional<Moment> opens{};
  /// After this, hand-ins are practice.
  std::optional<Moment> closes{};
  /// That of its file's times.
  TimeZone zone{};
  /// With these it has a clock, a scoreboard and questions, which follow from its journal.
  std::optional<contest::ContestRules> contest{};
  std::optional<Exam> exam{};
  /// Whether one member hands in for a team.
  bool is_for_teams = false;
  /// By section, in place of the scheme's, which there is.
  std::map<std::string, Moment> section_deadlines{};
  Bytes max_size = marks::kUsualHandInSize;

  /// Empty for the whole class.
  Strings sections{};
  /// The usernames of the only students for whom it is set; empty if `sections` decides.
  Strings students{};
  /// The id of the activity in whose place those students do this one; may be empty.
  std::string replaces{};
  /// The usernames of those who do another activity in place of this one.
  Strings replaced_for{};
  /// What its file says of single students, by username.
  std::map<std::string, Moment> extensions{};
  std::map<std::string, Moment> handed_in{};
  std::vector<marks::Adjustment> adjustments{};

  std::vector<Draw> draws{};
  /// Its `about` is never empty.
  std::optional<marks::Understanding> understanding{};
  marks::Feedback feedback = marks::Feedback::after_close;
  /// In Markdown.
  Message description{};

  bool is_practice() const { return id == kPracticeId; }
  /// Whether any of its problems does.
  bool takes_answers() const { return language(toolchain::kAnswersId) != nullptr; }
  bool asks_about(const Activity& other) const {
    return understanding && (understanding->about == other.id || understanding->about == other.replaces);
  }
  /// Whether the two are one, or are sittings of the same work.
  bool is_akin_to(const Activity& other) const {
    return file.path == other.file.path || replaces == other.id || other.replaces == id;
  }
  bool is_on_paper_of(const std::string& username, const ActivityProblem& own) const;
  /// Of staff, those that are not drawn.
  std::vector<const ActivityProblem*> paper_of(const std::string& username) const;
  /// A paper like any, with the first problems of each draw.
  std::vector<const ActivityProblem*> typical_paper() const;
  /// Those of one paper.
  double full_marks() const;

  /// Whether it is set for this student's section, or for one of this assistant's. All are for a teacher.
  bool is_for(const Account& account) const;
  /// These give null if there is none.
  const ActivityProblem* problem(std::string_view problem_id) const;
  const jobs::LanguageEntry* language(std::string_view language_id) const;
  std::size_t position_of(const ActivityProblem& own) const {
    return static_cast<std::size_t>(&own - problems.data());
  }
  const std::vector<marks::Criterion>& rubric_of(const ActivityProblem& own) const {
    return scheme.rubric_of(position_of(own));
  }
  std::optional<int> max_attempts_of(const ActivityProblem& own) const {
    return scheme.max_attempts_of(position_of(own));
  }

  /// Makes it a contest of these problems, each of which is worth its own maximum.
  void set_contest(const contest::ContestRules& rules, std::vector<ActivityProblem> chosen);
  /// Makes each revision a digest of all that judging depends on. Undoing a change therefore brings back the
  /// results from before it.
  void number_revisions();
};

struct Course {
  std::string id{};
  Message name{};
  /// Whether it is a contest that is served alone. That is its one activity, and has the same id and file.
  bool is_lone_contest = false;
  TimeZone zone{};
  std::string encoding{};
  int late_days = 0;
  /// For each account; runs on samples count separately.
  std::int64_t submissions_per_minute = 60;
  /// Whether pages open in Chinese. If it is not set, the browser decides.
  std::optional<bool> chinese{};
  Strings trusted_proxies{};
  SourceFile file{};
  /// Its path may end in "#SHEET".
  SourceFile accounts_file{};
  /// Those who may sign in, in the order of the accounts file.
  std::vector<Account> people{};
  /// Those whom the file no longer lists. Their work stays, and counts again if they come back.
  std::vector<Account> former{};
  /// Those of `people` whom the file does not list, and who came from a platform. They are last.
  std::vector<Account> from_platforms{};
  std::vector<Activity> activities{};
  /// The ids of all that any activity has ever allowed, since old hand-ins may be judged again.
  Strings languages{};
  /// ActivityProblem::rejudges, by "ACTIVITY/PROBLEM". It outlasts a problem that is taken out and put back.
  std::map<std::string, std::int64_t> rejudges{};
  /// Positions among `people`, by username in lower case.
  std::map<std::string, std::size_t> positions{};
  /// The usernames of each team's members, by its name.
  std::map<std::string, Strings> teams{};
  /// The problems that students may try at any time. It has no marks, and is not among `activities`.
  Activity practice{.id = kPracticeId};
  /// Those of every draw that there has been, so that undoing a change to one brings its papers back.
  std::map<std::string, Picks> picks{};

  /// `activities`, and then `practice`.
  std::vector<const Activity*> with_practice() const;

  /// As the teacher would call it.
  std::string_view kind() const { return is_lone_contest ? "contest" : "course"; }
  /// These give null if there is none. A username matches in any letter case.
  const Account* account(std::string_view username) const;
  const Activity* activity(std::string_view activity_id) const;
  const ActivityProblem* problem(std::string_view activity_id, std::string_view problem_id) const;

  /// The usernames of all who are in a team with this person now, and their own.
  Strings team_of(const std::string& username) const;
  /// The students whom `reader` may see, by section and then in the file's order.
  std::vector<const Account*> students_seen_by(const Account& reader) const;
  /// The teachers, and the students for whom it is set, as a contest takes them.
  std::vector<Account> members_of(const Activity& contest) const;
  /// The teacher's files that are no longer as they were read.
  std::vector<fs::path> changed_files() const;
  /// Gives the problem a new revision, if the course has it.
  void rejudge(const std::string& activity_id, const std::string& problem_id);
  /// Call it once `people` is complete.
  void index_people();
};

/// Whether the results for a problem of a changed course are other than those that `present` uses.
bool is_revised(const Course& present, const Activity& activity, const ActivityProblem& problem);

}  // namespace judge::course
