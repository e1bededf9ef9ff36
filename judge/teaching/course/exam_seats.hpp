#pragma once

#include "course/course.hpp"
#include "tables/exam_tables.hpp"

namespace judge::course {

/// An exam that is under way for one student.
struct Sitting {
  const Activity* activity = nullptr;
  /// When it began for them. A make-up begins afresh.
  Moment start{};
  /// An excused student may not enter, and keeps the rest of the course.
  bool is_excused = false;
};

/// Where a request came from.
struct Place {
  std::string address;
  /// The digest of the session's cookie.
  std::string session;
  /// Who they are on a platform, if only the teacher says that the account is theirs. A seat keeps it as its
  /// author.
  std::string vouched_for{};
};

/// Who sits where in each exam. A student's seat is the place from which they first enter, until the teacher
/// releases it. For one thread. Methods throw what the database does.
class ExamSeats {
 public:
  using Visits = std::vector<tables::ExamVisit>;
  using IsSignedIn = std::function<bool(const std::string& session)>;

  /// `store` must outlive it.
  ExamSeats(const tables::Store& store, IsSignedIn is_signed_in)
      : store_(store), is_signed_in_(std::move(is_signed_in)) {}

  /// Seats the student, or else says why not. Either is recorded, unless it is a repeat.
  std::optional<Message> enter(const Sitting& sitting, const std::string& student, const Place& place,
                               Moment now);
  /// Returns the session that held the seat; empty if none did.
  std::string release(const std::string& activity, const std::string& student, const std::string& author,
                      Moment now);

  /// In the order of time.
  const Visits& visits(const std::string& activity, const std::string& student);
  /// The visit by which the student took the seat that they hold, unless that was before `since`.
  std::optional<tables::ExamVisit> seat(const std::string& activity, const std::string& student,
                                        Moment since = {});
  /// Whether the student has ever had a seat.
  bool has_sat(const std::string& activity, const std::string& student);

  /// Whether the teacher has opened the exam, once it has ended, to those who did not sit it.
  bool is_open_to_all(const std::string& activity);
  void set_open_to_all(const std::string& activity, bool is_open, const std::string& author, Moment now);

 private:
  void record(const std::string& activity, const tables::ExamVisit& visit);
  void record_refusal(const Sitting& sitting, const tables::ExamVisit& visit);

  const tables::Store& store_;
  IsSignedIn is_signed_in_;
  /// By activity, each read when it is first needed, and then by username.
  std::map<std::string, std::map<std::string, Visits>> visits_;
};

}  // namespace judge::course
