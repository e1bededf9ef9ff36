#pragma once

// Comments on lines, and students' requests for another look.

#include "tables/marking_tables.hpp"
#include "web/course/request.hpp"

namespace judge::web {

bool is_of_own_student(const CourseRequest& context, const tables::Remark& remark);
/// The form's text, by the reader. Refuses an empty one.
tables::Signature signed_text(const CourseRequest& context);

/// All that has been written about one student's answer to one problem.
class Remarks {
 public:
  Remarks(const CourseRequest& context, const tables::Store& store, const course::Activity& activity,
          const std::string& problem, const std::string& student);

  /// Those that stand, and that the reader may see.
  const std::vector<tables::Remark>& comments() const { return comments_; }
  /// Null unless a request waits for its answer.
  const tables::Remark* open_request() const;
  /// Why the student may not ask now; nothing if they may.
  std::optional<Message> objection_to_request() const;

  /// The hand-in's files with their comments, for course/tree.html. `form` is where a comment is withdrawn,
  /// or empty.
  Json tree_view(const tables::Store& store, const tables::HandIn& hand_in, const std::string& form) const;
  /// Requests and answers, for course/appeals.html.
  Json appeals_view() const;
  /// The hand-ins that have comments, and how many each has.
  Json commented_view(const course::StudentRecord& record) const;

 private:
  Json view_of(const tables::Remark& remark) const;

  const CourseRequest& context_;
  std::vector<tables::Remark> comments_;
  std::vector<tables::Remark> appeals_;
};

/// The comments that the reader could use again, those for this problem and the commonest first.
Strings reusable_comments(const CourseRequest& context, const tables::Store& store,
                          const std::string& problem);

/// The requests that wait for an answer from the reader's students: in one activity, or if it is null in all.
Json open_requests_view(const CourseRequest& context, const tables::Store& store,
                        const course::Activity* activity);

}  // namespace judge::web
