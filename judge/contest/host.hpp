#pragma once

#include "base/message.hpp"
#include "contest/contest.hpp"
#include "contest/jobs.hpp"
#include "contest/wall_clock.hpp"

namespace judge::contest {

inline constexpr Bytes kLargestSubmission = kibibytes(256);
inline constexpr Bytes kLargestOwnInput = kibibytes(128);
inline constexpr Bytes kLongestPost = kibibytes(16);

/// The rules, or the contest's state, do not allow what was asked. Nothing has changed.
class Refusal : public InputError {
 public:
  enum class Kind : std::uint8_t { invalid, forbidden, missing, conflict, too_large, too_often };

  Refusal(Kind kind, Message message) : InputError(message.en), kind_(kind), message_(std::move(message)) {}
  Kind kind() const { return kind_; }
  const Message& message() const { return message_; }

 private:
  Kind kind_;
  Message message_;
};

/// A program as a member sends it.
struct Entry {
  std::string problem;
  std::string language;
  FileSet files{};
  std::string nonce{};
};

/// The only writer of a contest's journal: it holds each request to the rules, stores it, and only then
/// applies it. For one thread. Methods throw Refusal, or what the database does.
class Host {
 public:
  /// Reads the journal, telling `observer` of each step. If the time ran out while no server was running, it
  /// withholds what the end would show, since the teacher may yet extend the contest.
  Host(const store::Store& store, Shelf& shelf, Contest::Observer observer);

  const Contest& contest() const { return contest_; }
  /// Brings the contest up to the present. Call it before reading or asking anything.
  void keep_up();
  /// Only moves the clock, and so cannot fail.
  void tick();

  /// InputError if another is stored.
  void require_same_contest(const std::string& id) const;
  /// Returns what the teacher should know of changes that were not taken over.
  Strings configure(Configured wanted);
  void enrol(const std::vector<Account>& accounts);

  const Submission& submit(const Member& author, const Entry& entry);
  /// Runs it on `input`, or else on the samples. A member has one trial at a time.
  void try_out(const Member& author, const Entry& entry, const std::optional<std::string>& input,
               const std::string& tag);
  void ask_explanation(const Member& reader, const Submission& submission);
  /// `post.from` is empty for the teacher.
  const Post& post(Posted post);

  void schedule(std::optional<Time> start);
  void start();
  void pause(bool paused);
  void extend(Span by, const Member* team);
  void end();
  /// Shows what was withheld.
  void release();
  void disqualify(const Member& team, bool disqualified);
  void retry(const Submission& submission);
  /// Shows a new edition at once if it is judged as the current one is, and else proposes a rejudge, as it
  /// does if nothing has changed.
  void revise(const ProblemEntry& problem);
  /// `revision` is the one that the teacher has looked at.
  void settle(const Task& task, std::int64_t revision, bool apply);
  /// One cell, or once none is left, the thaw.
  void reveal();
  void thaw();

  /// Takes in the jobs that workers have finished. Returns those whose trials or explanations are among them.
  Strings collect();

  toolchain::Submission program(const Submission& submission) const;
  FileSet source(const Submission& submission) const {
    return decode_files(store_.source(submission.number));
  }
  /// If `explained`, with any explanation that has been made.
  grade::Result result(const Outcome& outcome, bool explained) const;
  enum class Errand : std::uint8_t { not_asked, waiting, done };
  Errand explanation(const Submission& submission) const;
  bool is_trying(const Member& member) const;
  std::optional<Trial> last_trial(const Member& member) const;

  /// Why the member may not submit or try a program just now; nothing if they may.
  std::optional<Message> objection_to(const Member& member) const;
  bool explains_to(const Member& reader, const Submission& submission) const;

 private:
  void catch_up();
  void apply(const Event& event);
  /// Stores the deeds together with whatever `also` does, all or nothing.
  void commit(const std::vector<Deed>& deeds, const std::function<void()>& also = {});
  const Task& check(const Member& author, const Entry& entry) const;
  void queue(const Submission& submission, const Revision& revision, const FileSet& files,
             std::int64_t priority) const;
  std::optional<Judged> judged(const std::string& job, const std::string& record) const;
  void require_compatible(const Configured& wanted) const;
  void require_waiting() const;
  void require_under_way() const;
  void require_revealable() const;

  const store::Store& store_;
  Shelf& shelf_;
  Contest contest_;
  WallClock clock_;
  std::int64_t position_ = 0;
  /// What the database says: that a server last saw the contest before its end.
  bool awaits_end_ = false;
  /// A commit failed in a way that may have stored it all the same.
  bool in_doubt_ = true;
};

}  // namespace judge::contest
