#pragma once

#include "web/core/router.hpp"
#include "web/course/app.hpp"

namespace judge::web {

/// A request to one of the course's pages, with what they look up and where they do their work.
class CourseRequest : public RequestContext {
 public:
  /// Runs away from the server's thread, so it must not use `app`, except as CourseApp allows.
  using Handler = std::function<Response(CourseRequest&, const tables::Store&)>;

  /// `site` is the contest among whose pages it is, if any.
  CourseRequest(CourseApp& shared, course::SharedCourse course, http::Request asked, http::Reply reply,
                const course::Activity* site = nullptr)
      : RequestContext(shared.services, std::move(course), std::move(asked), std::move(reply), site),
        app(shared) {}

  void admit(Access access) override;

  const toolchain::Languages& languages() const { return services.snapshots.engine().languages; }
  /// Answers with what `handle` returns or throws on one of the pool's threads.
  Response off_thread(StorePool& pool, Handler handle);
  /// The same for work that needs no database.
  Response off_thread(TaskPool& pool, std::function<Response()> handle);
  contest::Viewpoint viewpoint() const {
    return is_staff() ? contest::Viewpoint::teacher : contest::Viewpoint::everyone;
  }
  /// These two have only what the reader may know. `store` must be the same at each call.
  const course::Marker& marker(const tables::Store& store) const;
  course::Shown shown_in(const course::Activity& activity) const {
    return course::shown_in(activity, contests, viewpoint());
  }

  /// These return what a piece of the path names. They refuse alike if it does not exist and if the reader
  /// may not see it. Only open_activity checks a student's dates; activity_of is for staff, and the next two
  /// for the teacher. Homework is any activity but a contest. Among a contest's pages, a hand-in goes by its
  /// number in the contest. None of them gives the activity for practice.
  const course::Activity& activity_of(const people::Account& student, std::size_t piece) const;
  const course::Activity& activity(std::size_t piece) const;
  const course::Activity& homework(std::size_t piece) const;
  const course::Activity& open_activity(std::string_view id) const;
  const course::Activity& open_homework(std::string_view id) const;
  const people::Account& student(std::string_view username) const;
  tables::JudgedHandIn visible_hand_in(std::size_t piece, const tables::Store& store) const;

  /// The students whom the reader may see, or only those of the query's "section".
  std::vector<const people::Account*> chosen_students() const;
  /// A function that has the reader's open pages refreshed. Any thread may call it, also after the answer.
  std::function<void()> page_refresher() const;
  tables::Signature signature(const std::string& note) const;
  /// The name of whoever has this username, or else the username.
  std::string name_of(const std::string& username) const;

  CourseApp& app;
  /// A hand-in counts from this moment, however long it then waits.
  const Moment arrived = services.now();
  /// As they were when the request was admitted.
  course::ContestStatuses contests;
  /// For a program that is sent to a contest.
  std::optional<course::ContestEntry> entry;
  /// A handler sets this to the account whose open pages should be refreshed.
  std::optional<std::string> touched;
  bool touches_everyone = false;
  /// The exams that the reader is sitting.
  std::vector<course::Sitting> sittings;

 protected:
  Json frame() const override;

 private:
  mutable std::optional<course::Marker> marker_;
  bool is_admitted_ = false;
};

/// These give a handler to the threads for its kind of work.
template <Response (*Handle)(CourseRequest&, const tables::Store&)>
Response for_reader(CourseRequest& context) {
  return context.off_thread(context.app.page_work, Handle);
}

template <Response (*Handle)(CourseRequest&, const tables::Store&)>
Response for_class(CourseRequest& context) {
  return context.off_thread(context.is_staff() ? context.app.class_work : context.app.page_work, Handle);
}

template <Response (*Handle)(CourseRequest&, const tables::Store&)>
Response for_writing(CourseRequest& context) {
  return context.off_thread(context.app.write_work, Handle);
}

using CourseRoutes = std::vector<Route<CourseRequest>>;
CourseRoutes analysis_routes();
CourseRoutes answer_routes();
CourseRoutes offer_routes();
CourseRoutes paper_routes();
CourseRoutes practice_routes();
CourseRoutes question_editor_routes();
CourseRoutes course_account_routes();
CourseRoutes course_api_routes();
CourseRoutes course_problem_routes();
CourseRoutes course_submission_routes();
CourseRoutes change_routes();
CourseRoutes activity_editor_routes();
CourseRoutes copy_routes();
CourseRoutes date_routes();
CourseRoutes exam_routes();
CourseRoutes marking_overview_routes();
CourseRoutes marking_routes();
CourseRoutes problem_editor_routes();
CourseRoutes problem_list_routes();
CourseRoutes remark_routes();
CourseRoutes help_routes();
CourseRoutes gradebook_routes();
CourseRoutes hand_mark_routes();
CourseRoutes live_routes();
CourseRoutes announcement_routes();
CourseRoutes platform_routes();
CourseRoutes term_routes();
CourseRoutes student_routes();
CourseRoutes term_copy_routes();
CourseRoutes transfer_routes();

}  // namespace judge::web
