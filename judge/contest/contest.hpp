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
  /// Their numbers.
  std::vector<std::int64_t> submissions{};
  bool has_namesake = false;

  /// The name, with the username if another member has the same name.
  std::string label() const { return has_namesake ? name + " (" + username + ")" : name; }
  bool is_ranked() const { return !is_admin && !disqualified && (listed || !submissions.empty()); }
};

/// An edition, and the number under which results for it are kept.
struct Revision {
  std::int64_t number = 0;
  Edition edition{};
};

struct Task {
  std::string id;
  std::size_t index = 0;
  Revision current{};
  /// A rejudge that the teacher has yet to apply.
  std::optional<Revision> proposed{};
  std::vector<std::int64_t> submissions{};

  /// A, B, ..., Z, AA, and so on.
  std::string label() const;
};

struct Outcome : Judged {
  Time at;
  /// On the contest's clock.
  Span time{};
};

struct Submission : Submitted {
  std::int64_t number = 0;
  Time at;
  /// On the contest's clock.
  Span time{};
  /// False for practice, and for the teacher's own.
  bool counts = false;
  bool frozen = false;
  int retries = 0;
  /// By revision: the current one, and any that is proposed.
  std::map<std::int64_t, Outcome> outcomes{};
};

struct Post : Posted {
  std::int64_t number = 0;
  Time at;
  Span time{};
  bool answered = false;

  bool is_for(const Member* reader) const;
};

/// Whether results that are frozen or hidden are taken into account.
enum class Sight : std::uint8_t { everyone, teacher };

enum class Phase : std::uint8_t { waiting, running, paused, finished, over };

/// The state that follows from a journal. It touches neither the clock nor the database.
class Contest {
 public:
  /// Told of each deed once it is applied, and with null of each mark that the clock passes.
  using Observer = std::function<void(const Contest&, const Deed*)>;
  void observe(Observer observer) { observer_ = std::move(observer); }

  void apply(const Event& event);
  /// Time goes back only by a ClockSet.
  void advance(Time to);

  Time now() const { return now_; }
  /// Rises with every change.
  std::uint64_t version() const { return version_; }
  /// Rises with every change that a report of marks could show.
  std::uint64_t marks_version() const { return marks_version_; }
  const Rules& rules() const { return rules_; }
  const Timeline& timeline() const { return timeline_; }
  const std::vector<LanguageEntry>& languages() const { return languages_; }
  const std::vector<Task>& tasks() const { return tasks_; }
  const std::deque<Member>& members() const { return members_; }
  const std::deque<Submission>& submissions() const { return submissions_; }
  const std::vector<Post>& posts() const { return posts_; }
  std::int64_t next_revision() const { return revisions_ + 1; }
  std::optional<Time> thawed() const { return thawed_; }
  const std::vector<Revealed>& reveals() const { return reveals_; }
  /// The last time that the machine's clock was set while the contest's was running; zero if it never was.
  Span clock_step() const { return clock_step_; }

  /// These give null if there is none. A username matches in any letter case.
  const Task* task(std::string_view id) const;
  const Member* member(std::string_view username) const;
  const Submission* submission(std::int64_t number) const;
  const LanguageEntry* language(std::string_view id) const;
  /// The one current result.
  const Outcome* outcome(const Submission& submission) const;

  /// For the teacher, as long as anyone has.
  Span length_for(const Member* member) const;
  /// `finished` is for a team whose time has run out while another's has not.
  Phase phase_for(const Member* member) const;
  bool shows_problems_to(const Member* reader) const {
    return timeline_.started() || (reader != nullptr && reader->is_admin);
  }
  /// Whether the contest is over, and what waits for its end may be shown.
  bool is_released() const { return timeline_.ended() && !withheld_; }
  /// Whether students see no result at all, not even their own.
  bool hides_results() const { return rules_.scoring == Scoring::oi && !is_released(); }
  /// The one rule of who may see a result. A null `reader` is anyone.
  bool shows_result_to(const Member* reader, const Submission& submission) const;
  /// Whether a submission that counts has been made.
  bool is_under_way() const { return std::ranges::any_of(submissions_, &Submission::counts); }
  bool is_frozen() const { return timeline_.frozen() && !thawed_; }

  /// The attempts of ranked teams, and the number of each one's submission.
  struct Attempts {
    std::vector<Attempt> attempts;
    std::vector<std::int64_t> numbers;
  };
  Attempts attempts(Sight sight) const;
  /// It looks no further than the first attempt that is not rejected.
  std::vector<std::size_t> first_to_solve(Sight sight, const Task& task) const;
  /// Teams are positions among the members.
  std::vector<Row> standings(std::span<const Attempt> attempts) const;
  std::vector<Row> standings(Sight sight) const { return standings(attempts(sight).attempts); }
  /// The teacher's standings, were this problem's proposed rejudge applied as far as it has got.
  std::vector<Row> standings_after_rejudge(const Task& task) const;
  /// The leftmost frozen cell of the lowest team that has one.
  std::optional<Revealed> next_to_reveal() const;

 private:
  void take(const Configured& deed);
  void take(const Enrolled& deed);
  void take(const Scheduled& deed);
  void take(const Started& deed);
  void take(const Paused& deed);
  void take(const Extended& deed);
  void take(const Disqualified& deed);
  void take(const Submitted& deed);
  void take(const Judged& deed);
  void take(const Retried& deed);
  void take(const Restated& deed);
  void take(const RejudgeProposed& deed);
  void take(const RejudgeSettled& deed);
  void take(const Posted& deed);
  void take(const Revealed& deed);
  void take(const Thawed& deed);
  void take(const Ended& deed);
  void take(const ClockSet& deed);
  void take(const Withheld& deed);

  Task& task_named(std::string_view id) { return tasks_.at(task(id)->index); }
  Member& member_named(std::string_view username) {
    return members_.at(by_username_.at(lowercase(username)));
  }
  Submission& numbered(std::int64_t number) { return submissions_.at(static_cast<std::size_t>(number - 1)); }
  /// Nothing if it does not count.
  std::optional<Attempt> attempt(Sight sight, const Task& task, std::int64_t number) const;
  void announce(const Deed* deed);

  Observer observer_;
  Time now_;
  /// By the machine's clock as it is now set.
  Time last_submitted_;
  Span clock_step_{};
  bool withheld_ = false;
  std::uint64_t version_ = 0;
  std::uint64_t marks_version_ = 0;
  Rules rules_;
  Timeline timeline_;
  std::vector<LanguageEntry> languages_;
  std::vector<Task> tasks_;
  std::int64_t revisions_ = 0;
  std::deque<Member> members_;
  std::map<std::string, std::size_t> by_username_;
  std::deque<Submission> submissions_;
  std::vector<Post> posts_;
  std::vector<Revealed> reveals_;
  std::optional<Time> thawed_;
};

}  // namespace judge::contest
