#pragma once

#include <mutex>

#include "course/contest_events.hpp"
#include "course/term_marks.hpp"
#include "intake/upload.hpp"

namespace judge::course {

using SharedCourse = std::shared_ptr<const Course>;

/// A hand-in that is yet to be stored. Its row needs no id, language or digest. Only that of answers may
/// have an admission already.
struct NewHandIn {
  tables::HandIn row;
  intake::GatheredProgram program;
  /// The same nonce again makes no second hand-in. May be empty.
  std::string nonce{};
  /// For a contest.
  std::optional<ContestEntry> entry{};
};

/// The journals of a course's contests, which one thread owns.
class Journals {
 public:
  Journals() = default;
  Journals(const Journals&) = delete;
  Journals& operator=(const Journals&) = delete;
  virtual ~Journals() = default;

  /// For that thread. A journal is read when it is first asked for, and lasts as long as this does.
  virtual contest::Journal& of(const std::string& activity) = 0;
  /// Has that thread do `work`, and waits for it. Throws what `work` does.
  virtual void on_their_thread(const std::function<void()>& work) = 0;

  /// For that thread: the contests of a course at this moment, or copies of those of two.
  ContestStatuses statuses(const Course& course);
  ContestCopies copies(const Course& present, const Course& next);
};

/// The course that is in use, any change that is proposed to it, and every write to its hand-ins and marks.
/// What concerns a contest is written on the journals' thread, in one transaction with the contest's events.
/// Other threads may share one, each with its own connection; the journals' thread may write only while there
/// are none, since a writer waits for it. Methods throw Refusal, or what the database does.
class Coursework {
 public:
  /// Reads the stored course. If there is none, the course is empty.
  Coursework(const tables::Store& store, Journals& journals);

  SharedCourse course() const;

  /// Judges the hand-ins whose results `next` would replace, and from now on judges new ones both ways. It
  /// takes the place of any earlier proposal, and changes no mark. Null only withdraws the earlier one.
  void propose(const tables::Store& store, const SharedCourse& next);
  /// What `next` would do to the contests just now. Throws InputError if they cannot be changed so.
  ContestPlans plan(const tables::Store& store, const Course& next) const;
  /// Stores the proposed course, and puts it in use. It first asks `prepare` whether to go on, and lets
  /// no other write come between. Returns the answer.
  bool apply(const tables::Store& store, const SharedCourse& proposed,
             const std::function<bool(const ContestPlans&)>& prepare);

  /// Stores a course that differs from the one in use only in its people and their papers, and puts it in
  /// use. `proposed` is any proposal with the same change, and takes its place.
  void change_people(const tables::Store& store, const SharedCourse& next, const SharedCourse& proposed);

  /// Stores and queues a hand-in, if the author may make one at its time. Returns its id.
  std::int64_t hand_in(const tables::Store& store, const Account& author, NewHandIn made);
  /// The same for many at once, with no rules applied. Returns how many were new.
  std::size_t bring_in(const tables::Store& store, const std::vector<NewHandIn>& hand_ins);

  /// Throws Refusal unless its verdict is JE.
  void judge_again(const tables::Store& store, std::int64_t hand_in);
  /// Records some of the jobs that workers have finished. Returns for each the username of whoever has
  /// something new to see, which may be empty.
  Strings collect_results(const tables::Store& store);

  void record(const tables::Store& store, const tables::Exception& exception);
  /// Stores all of them or none.
  void record(const tables::Store& store, const std::vector<tables::HandMark>& marks);

  /// From memory, since an exam needs them for every request.
  std::vector<tables::Exception> exceptions_of(const std::string& student) const;

 private:
  /// Is given the connection to write on. For a contest, it is given that too, and adds its events.
  using Write = std::function<void(const tables::Store&, const contest::Contest*, contest::Events&)>;
  /// `activity` may be null.
  void transact(const tables::Store& store, const Activity* activity, const Write& write);
  void put_in_use(const tables::Store& store, const SharedCourse& next, const ContestPlans& plans);
  std::int64_t add(const tables::Store& store, const NewHandIn& made, tables::Priority priority) const;

  Journals& journals_;
  /// Guards only the next two, so that readers never wait for the disk.
  mutable std::mutex reading_;
  SharedCourse course_;
  /// By username.
  std::map<std::string, std::vector<tables::Exception>> exceptions_;
  /// Guards the proposal, and makes writes go one at a time.
  std::mutex writing_;
  SharedCourse proposed_;
};

/// Queues each hand-in that has no result under `next`, for the problems that are revised since `present`.
void queue_unjudged(const tables::Store& store, const Course& present, const Course& next,
                    tables::Priority priority);

/// How far the rejudge that `next` needs has come.
struct RejudgeProgress {
  std::int64_t judged = 0;
  std::int64_t total = 0;
  bool is_ready = true;
};
RejudgeProgress rejudge_progress(const tables::Store& store, const Course& present, const Course& next);

/// Why a student may hand in no more for a problem; nothing if they may. Practice has no limit.
std::optional<Message> objection_to_attempt(const Activity& activity, const ActivityProblem& problem,
                                            const Dates& dates, const StudentRecord& record, Moment now);

}  // namespace judge::course
