// Routes for scripts. A submission's is beside its page, and the gradebook's beside its other forms.

#include "web/core/api_body.hpp"
#include "web/course/answer_work.hpp"
#include "web/course/hand_in.hpp"
#include "web/course/hand_marks.hpp"

namespace judge::web {
namespace {

Json questions_for_scripts(const CourseRequest& context, const tables::Store& store,
                           const course::Activity& activity, const course::ActivityProblem& problem) {
  AnswerWork work(context, store, activity, problem, *context.account);
  if (work.phase != course::Answering::closed) work.resume();
  Json questions = Json::array();
  for (const Question& question : work.questions) questions.push_back(report::to_json(question));
  if (const QuestionSet& set = work.loaded->problem().questions.value();
      work.loaded->problem().has_blanks()) {
    std::string program = set.around.front();
    for (std::size_t number = 1; number < set.around.size(); ++number)
      program += fmt::format("__{}__{}", number, set.around[number]);
    for (Json& each : questions) each["code"] = program;
  }
  return work.is_awaited ? Json() : questions;
}

Response get_activity(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.open_activity(context.path[3]);
  const course::TermMarks term = context.marker(store).term_of(*context.account);
  const course::ActivityMarks& marked = term.of(activity);
  Json problems = Json::array();
  for (const course::ActivityProblem& problem : activity.problems) {
    if (!context.is_staff() &&
        (!contains(marked.problems, &problem) || (problem.is_own_work() && marked.excuses_own_work)))
      continue;
    Json& entry = problems.emplace_back(
        Json{{"id", problem.id},
             {"max_score", report::number(activity.scheme.max_score(activity.position_of(problem)))},
             {"title", problem.version.title.en},
             {"title_zh", problem.version.title.in_chinese()}});
    if (problem.version.takes_answers && !context.is_staff())
      entry["questions"] = questions_for_scripts(context, store, activity, problem);
  }
  return json_response(to_text({{"format", report::kJsonFormat},
                                {"id", activity.id},
                                {"description", activity.description.en},
                                {"description_zh", activity.description.in_chinese()},
                                {"problems", problems}}));
}

Response store_submission(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.open_homework(context.path[3]);
  const RequestBody body = body_of(context);
  if (const std::string team = text_in(body, "team_id");
      !team.empty() && context.course().account(team) != context.account)
    refuse("A program is handed in only by its author.", Refusal::Kind::forbidden);
  const std::string id =
      std::to_string(hand_in_by_script(context, store, *context.account, activity, body).id);
  Response response = json_response(to_text({{"id", id}}), 201);
  response.headers.emplace_back(
      "Location", fmt::format("/api{}/submissions/{}",
                              context.services.is_in_site() ? context.services.root : "/course", id));
  return response;
}

Response post_submission(CourseRequest& context) {
  receive_program(context, "submit", nullptr, *context.account);
  return for_writing<store_submission>(context);
}

Response post_mark(CourseRequest& context, const tables::Store& store) {
  const RequestBody body = body_of(context);
  const people::Account& student = context.student(text_in(body, "student"));
  const course::Activity& activity = context.activity_of(student, 3);
  const auto points = body.find("points");
  if (points == body.end() || !points->is_number()) refuse("points must be a number.");
  const tables::HandMark mark{activity.id,
                              student.username,
                              text_in(body, "problem"),
                              tables::HandMark::Kind::criterion,
                              text_in(body, "criterion"),
                              points->get<double>(),
                              context.signature(text_in(body, "note"))};
  const std::optional<marks::Adjustment> replaced = record_hand_mark(context, store, activity, mark);
  return json_response(to_text({{"student", mark.student},
                                {"problem", mark.problem},
                                {"criterion", mark.criterion},
                                {"points", report::number(mark.points)},
                                {"note", mark.signature.note},
                                {"replaced_points", replaced ? report::number(replaced->points) : Json()}}),
                       201);
}

}  // namespace

CourseRoutes course_api_routes() {
  using enum Access;
  return {{"GET", "/api/course/activities/*", member, for_reader<get_activity>},
          {"POST", "/api/course/activities/*/submissions", member, post_submission},
          {"POST", "/api/course/activities/*/marks", staff, for_writing<post_mark>}};
}

}  // namespace judge::web
