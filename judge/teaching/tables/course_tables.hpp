#pragma once

#include "check/verdict.hpp"
#include "tables/store.hpp"

namespace judge::tables {

/// One program that was handed in. The enumerations in this file are stored by position.
struct HandIn {
  /// What `arrived` means. A hand-in from a platform's download may have no time, and `arrived` is then when
  /// it was brought in.
  enum class Timing : std::uint8_t { exact, on_time, flagged_late, lost };
  /// What the site took it as.
  enum class Admission : std::uint8_t {
    /// It was stored before schema 4.
    unrecorded,
    attempt,
    /// An attempt whose author was told that it uses none, as for a JE.
    waived,
    /// The activity was closed to its author.
    practice,
    /// From a platform's download, with no rules applied.
    brought_in,
    /// Answers that were saved in time, with no result shown. The last such count, whatever is changed later.
    answered,
    /// The same, once later ones have taken their place. They are kept for appeals, and are in no list.
    superseded,
    /// Answers that were saved after the deadline, with no result shown. An extension makes them count.
    late,
    /// `answered`, and its result was on show before something opened the activity again.
    told,
  };

  std::int64_t id = 0;
  std::string activity{};
  /// The username of whoever sent it.
  std::string student{};
  std::string problem{};
  std::string language{};
  Moment arrived{};
  Timing timing = Timing::exact;
  /// The same for identical programs.
  std::string digest{};
  /// Whether its text matters and may have been read in the wrong encoding.
  bool is_misread = false;
  Admission admission = Admission::unrecorded;
  /// Its number in its contest's journal; nothing outside a contest.
  std::optional<std::int64_t> entry{};
  /// See PeopleTables. One that is added with none is its sender's own.
  std::optional<std::int64_t> owner{};

  /// Whether it is of answers that were saved as their author went along.
  bool is_saved_answers() const { return admission >= Admission::answered; }
  /// As pages give it.
  std::int64_t number() const { return entry.value_or(id); }
};

/// As much of a result as a mark usually needs.
struct JudgementRow {
  std::int64_t revision = 0;
  Verdict verdict = Verdict::JE;
  double share = 0;
  /// If set, the mark depends on more of the result than this.
  bool is_doubtful = false;
  /// See marks::ResultSummary.
  std::vector<double> parts{};
};

struct JudgedHandIn : HandIn {
  /// One for each revision of its problem against which it has been judged.
  std::vector<JudgementRow> judgements{};

  /// Null if it has yet to be judged against that revision.
  const JudgementRow* judgement(std::int64_t revision) const;
};

/// Who changed something by hand, when and why.
struct Signature {
  std::string note{};
  std::string author{};
  Moment made{};
};

/// A change to one student's dates in one activity. The latest one holds.
struct Exception {
  enum class Kind : std::uint8_t { none, extension, make_up, excusal };

  std::string activity{};
  std::string student{};
  Kind kind = Kind::none;
  /// Only for a make-up.
  Moment opens{};
  /// For an extension or a make-up.
  Moment due{};
  Signature signature{};
};

struct HandMark {
  /// `undo` takes back the earlier `add` and `set` for its problem.
  enum class Kind : std::uint8_t { criterion, add, set, undo };

  std::string activity{};
  std::string student{};
  std::string problem{};
  Kind kind = Kind::criterion;
  std::string criterion{};
  double points = 0;
  Signature signature{};
  /// For a criterion: the digest of the program that was marked; empty if there was none.
  std::string program{};
  /// For a criterion: its maximum at the time. Schema 3 did not store it; see CourseTables::fill_in_maximum.
  std::optional<double> out_of{};
};

/// The rows of a course's activities. Nothing in them is ever removed, except a judgement that is to be made
/// again. Lists are in the order of time, but a contest's hand-ins are in that of its journal, since the
/// clock may have been set back. Only one thread at a time may add rows.
class CourseTables {
 public:
  explicit CourseTables(const Store& store) : store_(store), database_(store.database()) {}

  /// Nothing unless the database holds a course.
  std::optional<std::string> definition() const;
  void put_definition(const std::string& id, std::string_view definition) const;

  /// Returns its id. `nonce` may be empty.
  std::int64_t add(const HandIn& hand_in, const std::string& nonce) const;
  /// The student's latest hand-in for this problem that was added with this nonce, or with any if that is
  /// empty.
  std::optional<std::int64_t> latest(const HandIn& like, const std::string& nonce) const;
  std::optional<JudgedHandIn> hand_in(std::int64_t id) const;
  std::optional<std::int64_t> id_of_entry(const std::string& contest, std::int64_t entry) const;
  /// Those of every owner of which the student is a part.
  std::vector<JudgedHandIn> hand_ins_of(const std::string& student) const;
  /// Those that have this verdict under any revision, oldest first. It is for a rare verdict.
  std::vector<JudgedHandIn> hand_ins_with_verdict(Verdict verdict) const;
  /// Makes an `attempt` `waived`, and leaves any other hand-in as it is.
  void waive(std::int64_t hand_in) const;
  void set_admission(std::int64_t hand_in, HandIn::Admission admission) const;
  /// The best share of each sender's, by username. Practice counts only if `with_practice`.
  std::map<std::string, double> best_shares(const std::string& activity, const std::string& problem,
                                            std::int64_t revision, bool with_practice) const;

  /// A hand-in's sources, and all that was sent if that is more. They are kept apart, since the sources are
  /// read far more often. Reading throws Error if there are none.
  enum class Files : std::uint8_t { program, upload };
  void put_files(std::int64_t hand_in, Files which, std::string_view bytes) const;
  std::string files(std::int64_t hand_in, Files which) const;

  /// Up to 200 hand-ins after the id `after` that have no judgement for the revision.
  std::vector<std::int64_t> unjudged(const std::string& activity, const std::string& problem,
                                     std::int64_t revision, std::int64_t after) const;
  struct Progress {
    std::int64_t judged = 0;
    std::int64_t total = 0;
  };
  Progress progress(const std::string& activity, const std::string& problem, std::int64_t revision) const;
  /// Whether some hand-in lacks a judgement for `revision`, and has one for `other`.
  bool is_behind(const std::string& activity, const std::string& problem, std::int64_t revision,
                 std::int64_t other) const;
  void put_judgement(std::int64_t hand_in, const JudgementRow& judgement) const;
  void remove_judgement(std::int64_t hand_in, std::int64_t revision) const;

  void add(const Exception& exception) const;
  std::vector<Exception> exceptions_of(const std::string& student) const;
  std::vector<Exception> all_exceptions() const;
  /// The students who were ever given until this moment or later.
  Strings given_time_past(const std::string& activity, Moment moment) const;
  void add(const HandMark& mark) const;
  std::vector<HandMark> hand_marks_of(const std::string& student) const;
  /// Its marks by hand and its exceptions.
  std::int64_t count_changes_by_hand(const std::string& activity) const;
  /// Gives `out_of` to the criterion's marks that have none.
  void fill_in_maximum(const std::string& activity, const std::string& criterion, double out_of) const;

 private:
  /// Those that meet a condition on `value`, which is given for each of the two tables.
  std::vector<JudgedHandIn> select_hand_ins(const std::string& of_hand_ins, const std::string& of_judgements,
                                            const sql::Parameter& value) const;

  std::vector<Exception> select_exceptions(const std::string& condition,
                                           const std::vector<sql::Parameter>& values) const;

  const Store& store_;
  sql::Database& database_;
};

}  // namespace judge::tables
