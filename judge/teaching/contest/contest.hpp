#pragma once

#include <deque>
#include <functional>
#include <set>

#include "contest/events.hpp"
#include "contest/timeline.hpp"

namespace judge::contest {

struct Member : Account {
  std::size_t index = 0;
  /// False once the accounts file no longer has them. They cannot sign in, and their work stays.
  bool listed = true;
  bool disqualified = false;
  /// The numbers of their submissions.
  std::vector<std::int64_t> submissions{};
  bool has_namesake = false;

  /// The name, with the username if another member has the same name.
  std::string label() const { return has_namesake ? name + " (" + username + ")" : name; }
  bool is_ranked() const { return !is_admin() && !disqualified && (listed || !submissions.empty()); }
};

/// A problem's label: A, B, ..., Z, AA, and so on.
std::string letters_for(std::size_t index);

/// A version of a problem, and the number under which results for it are kept.
struct TaskRevision {
  std::int64_t number = 0;
  ProblemVersion version{};
};

struct ContestTask {
  std::string id;
  std::size_t index = 0;
  TaskRevision current{};
  /// Between the two events of a rejudge.
  std::optional<TaskRevision> proposed{};
  std::vector<std::int64_t> submissions{};

  std::string label() const { return letters_for(index); }
};

struct ContestJudgement : Judged {
  Time at;
  /// On the contest's clock.
  Span time{};
};

struct ContestSubmission : Submitted, Arrival {
  std::int64_t number = 0;
  int retries = 0;
  /// By revision: the current one, and any that is proposed.
  std::map<std::int64_t, ContestJudgement> judgements{};
};

struct Post : Posted {
  std::int64_t number = 0;
  Time at;
  Span time{};
  bool answered = false;

  bool is_for(const Member* reader) const;
};

/// Whose view of the results is meant. The teacher sees those that are frozen or hidden too.
enum class Viewpoint : std::uint8_t { everyone, teacher };

enum class Phase : std::uint8_t { waiting, running, paused, finished, over };

/// What marks and pages need to know of a contest at one moment. It is small, so it can be copied to another
/// thread for each request.
struct Status {
  /// When it started, or is to start.
  std::optional<Moment> start{};
  bool has_started = false;
  bool has_ended = false;
  /// These two are as Contest's.
  bool is_released = false;
  bool hides_results = false;
  /// Usernames.
  std::set<std::string> disqualified{};
};

/// The state of a contest, which follows from its events alone. It reads neither the clock nor the database.
/// It also holds the rules of who may see what: shows_result_to and shows_problems_to.
class Contest {
 public:
  /// Is called after each event is applied. It is called with null when the clock passes a milestone.
  using Observer = std::function<void(const Contest&, const EventBody*)>;
  void observe(Observer observer) { observer_ = std::move(observer); }

  void apply(const Event& event);
  /// Time goes back only by a ClockSet.
  void advance(Time to);

  Time now() const { return now_; }
  /// Rises with every change.
  std::uint64_t version() const { return version_; }
  /// Rises with every change that a report of marks could show.
  std::uint64_t marks_version() const { return marks_version_; }
  Status status() const;
  const ContestRules& rules() const { return rules_; }
  const Timeline& timeline() const { return timeline_; }
  const std::vector<LanguageEntry>& languages() const { return languages_; }
  const std::vector<ContestTask>& tasks() const { return tasks_; }
  const std::deque<Member>& members() const { return members_; }
  const std::deque<ContestSubmission>& submissions() const { return submissions_; }
  const std::vector<Post>& posts() const { return posts_; }
  std::int64_t next_revision() const { return revisions_ + 1; }
  std::optional<Time> thawed() const { return thawed_; }
  const std::vector<Revealed>& reveals() const { return reveals_; }
  /// By how much the machine's clock was last set while the contest was running; zero if it never was.
  Span clock_step() const { return clock_step_; }

  /// These give null if there is none. A username matches in any letter case.
  const ContestTask* task(std::string_view id) const;
  const Member* member(std::string_view username) const;
  const ContestSubmission* submission(std::int64_t number) const;
  const LanguageEntry* language(std::string_view id) const;
  /// The judgement for the current revision of its problem.
  const ContestJudgement* judgement(const ContestSubmission& submission) const;

  /// The contest's length for this account. A teacher gets the longest of any student's.
  Span length_for(const Member* member) const;
  /// `finished` is for a team whose time has run out while another's has not.
  Phase phase_for(const Member* member) const;
  /// Whether the contest goes on only for students who have been disqualified.
  bool waits_only_for_disqualified() const;
  bool shows_problems_to(const Member* reader) const {
    return timeline_.started() || (reader != nullptr && reader->is_admin());
  }
  /// Whether the contest is over, and what waits for its end may be shown.
  bool is_released() const { return timeline_.ended() && !withheld_; }
  /// Whether students see no result at all, not even their own.
  bool hides_results() const { return rules_.scoring == Scoring::oi && !is_released(); }
  /// Whether the reader may know a submission's verdict and score. A null `reader` is anyone. The source and
  /// the tests are stricter: only the author and the teacher can open the submission's page.
  bool shows_result_to(const Member* reader, const ContestSubmission& submission) const;
  /// Whether it is of answers that later ones have taken the place of.
  bool is_replaced(const ContestSubmission& made) const;
  /// Why the member may not submit or try a program just now; nothing if they may.
  std::optional<Message> objection_to(const Member& member) const;

  /// Of what the member submits just now.
  Arrival arrival_for(const Member& member) const;
  /// Whether a submission that counts has been made.
  bool has_counted_submission() const {
    return std::ranges::any_of(submissions_, &ContestSubmission::counts);
  }
  bool is_frozen() const { return timeline_.frozen() && !thawed_; }

  /// The teams that solved it first. It stops at the first attempt that is not rejected, so it is cheap.
  std::vector<std::size_t> first_to_solve(Viewpoint viewpoint, const ContestTask& task) const;
  /// Teams are positions among the members.
  std::vector<ScoreboardRow> standings(Viewpoint viewpoint) const;
  /// The leftmost frozen cell of the lowest team that has one.
  std::optional<Revealed> next_to_reveal() const;

 private:
  void take(const Configured& body);
  void take(const Enrolled& body);
  void take(const Scheduled& body);
  void take(const Started& body);
  void take(const Paused& body);
  void take(const Extended& body);
  void take(const Disqualified& body);
  void take(const Submitted& body);
  void take(const Judged& body);
  void take(const Retried& body);
  void take(const Restated& body);
  void take(const RejudgeProposed& body);
  void take(const RejudgeSettled& body);
  void take(const Posted& body);
  void take(const Revealed& body);
  void take(const Thawed& body);
  void take(const Ended& body);
  void take(const ClockSet& body);
  void take(const Withheld& body);
  void take(const Interrupted& body);

  ContestTask& task_named(std::string_view id) { return tasks_.at(task(id)->index); }
  Member& member_named(std::string_view username) {
    return members_.at(by_username_.at(lowercase(username)));
  }
  ContestSubmission& numbered(std::int64_t number) {
    return submissions_.at(static_cast<std::size_t>(number - 1));
  }
  /// Nothing if it does not count.
  std::optional<RankedAttempt> attempt(Viewpoint viewpoint, const ContestTask& task,
                                       std::int64_t number) const;
  void announce(const EventBody* body);

  Observer observer_;
  Time now_;
  /// The time of the last submission, moved along whenever the machine's clock is set.
  Time last_submitted_;
  Span clock_step_{};
  bool withheld_ = false;
  std::uint64_t version_ = 0;
  std::uint64_t marks_version_ = 0;
  ContestRules rules_;
  Timeline timeline_;
  std::vector<LanguageEntry> languages_;
  std::vector<ContestTask> tasks_;
  std::int64_t revisions_ = 0;
  std::deque<Member> members_;
  std::map<std::string, std::size_t> by_username_;
  std::set<std::string> disqualified_;
  std::deque<ContestSubmission> submissions_;
  std::vector<Post> posts_;
  std::vector<Revealed> reveals_;
  std::optional<Time> thawed_;
};

}  // namespace judge::contest
