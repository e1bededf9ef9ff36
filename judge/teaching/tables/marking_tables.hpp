#pragma once

#include "tables/course_tables.hpp"

namespace judge::tables {

/// Something written about one student's answer to one problem. The text is the signature's note.
struct Remark {
  /// Stored by position. A `withdrawal` takes back a comment on a line. A `request` is the student's, for
  /// another look, and gets an `answer`. A `question` is of one who is stuck on a hand-in, and gets a
  /// `reply`.
  enum class Kind : std::uint8_t { comment, withdrawal, request, answer, question, reply };

  std::int64_t id = 0;
  std::string activity{};
  std::string student{};
  std::string problem{};
  Kind kind = Kind::comment;
  /// For a comment, and the first for its withdrawal, a question and a reply too. Lines count from 1, through
  /// all of the hand-in's files.
  std::int64_t hand_in = 0;
  std::int64_t line = 0;
  /// For a withdrawal, an answer or a reply: the id of what it is to.
  std::int64_t subject = 0;
  Signature signature{};
};

/// The teacher shows an activity's rubric marks and comments to its students, or hides them again.
struct Release {
  std::string activity{};
  bool is_released = false;
  std::string author{};
  Moment made{};
};

/// What marking by hand stores besides points. Rows are only ever added, by one thread at a time.
class MarkingTables {
 public:
  explicit MarkingTables(const Store& store) : database_(store.database()) {}

  void add(const Remark& remark) const;
  /// These two are in the order of time. Comments on a team's hand-in are each member's.
  std::vector<Remark> remarks_on(const std::string& student) const;
  std::vector<Remark> unanswered(Remark::Kind kind) const;
  /// Up to 2,000 that have not been withdrawn, the latest first.
  std::vector<Remark> latest_comments() const;

  void add(const Release& release) const;
  /// The latest for each activity that has any, by its id.
  std::map<std::string, Release> releases() const;
  /// The ids of those that are released now.
  std::set<std::string> released() const;

 private:
  std::vector<Remark> select(const std::string& rest, const sql::Parameter& value) const;

  sql::Database& database_;
};

}  // namespace judge::tables
