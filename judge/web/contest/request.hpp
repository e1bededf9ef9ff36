#pragma once

#include "web/contest/app.hpp"
#include "web/core/router.hpp"

namespace judge::web {

inline constexpr std::int64_t kQuestionsAMinute = 10;

/// A request to a contest's site.
class ContestRequest : public RequestContext {
 public:
  ContestRequest(ContestApp& shared, http::Request asked, http::Reply reply)
      : RequestContext(shared.services, std::move(asked), std::move(reply), mount_of(shared)), app(shared) {}

  /// The path beneath which the contest's pages are.
  static std::string mount_of(const ContestApp& contest) {
    return contest.store.activity().empty() ? "" : "/contests/" + contest.store.activity();
  }

  const people::Account* find_account(std::string_view username) const override;
  bool is_public() const override { return contest().rules().public_scoreboard; }
  /// A course's assistant is no member, so the contest's address leads them to its marks.
  std::optional<Response> detour() const override;
  std::string session_cookie_name() const override { return "judge-" + contest().rules().id; }

  const contest::Contest& contest() const { return app.contest(); }
  /// Null for a visitor who is not signed in, or who is in the course but not in this contest.
  const contest::Member* member() const;
  contest::Viewpoint viewpoint() const {
    return is_teacher() ? contest::Viewpoint::teacher : contest::Viewpoint::everyone;
  }
  /// The member whose clock the page shows. It is null for the projector, which shows the class's clock.
  const contest::Member* clock_owner() const;

  /// These return what a piece of the path names. They refuse alike if it does not exist and if the visitor
  /// may not see it, so that the refusal reveals nothing. A submission is visible to its author and the
  /// teacher. named_member is for the teacher's routes only.
  const contest::ContestTask& task(std::size_t piece) const;
  const contest::Submission& visible_submission(std::size_t piece) const;
  const contest::Member& named_member(std::size_t piece) const;

  ContestApp& app;

 protected:
  void refresh() const override { app.journal.refresh(); }
  Message site_name() const override { return contest().rules().name; }
  Json frame() const override;
};

using ContestRoutes = std::vector<Route<ContestRequest>>;
ContestRoutes account_routes();
ContestRoutes api_routes();
ContestRoutes enrolment_routes();
ContestRoutes problem_routes();
ContestRoutes question_routes();
ContestRoutes report_routes();
ContestRoutes scoreboard_routes();
ContestRoutes submission_routes();
ContestRoutes teacher_routes();

/// Adds the form's field "minutes", which may be negative, to a team's time, or to everyone's if `team` is
/// null. It refuses if the field "length" shows that the time was changed after the form was made. Returns
/// what to tell the teacher.
Message add_minutes(ContestRequest& context, const contest::Member* team);

}  // namespace judge::web
