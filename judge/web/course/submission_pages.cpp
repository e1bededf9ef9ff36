// One hand-in: its result, its explanation and its source, as a page and for scripts.

#include "archive/writer.hpp"
#include "course/explaining.hpp"
#include "report/disclosure.hpp"
#include "report/file_uses.hpp"
#include "report/result_view.hpp"
#include "report/view.hpp"
#include "tables/people_tables.hpp"
#include "web/course/answer_pages.hpp"
#include "web/course/hand_in.hpp"
#include "web/course/hand_in_tree.hpp"
#include "web/course/help_threads.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

course::Asker::Interest interest_of(const CourseRequest& context) {
  const bool opens =
      context.is_api() ? context.field("explain") == "1" : context.request.header("x-refresh").empty();
  return opens ? course::Asker::Interest::opening : course::Asker::Interest::watching;
}

/// The hand-in that a piece of the path names, with as much of its result as the reader may see.
struct VisibleResult {
  VisibleResult(const CourseRequest& context, const tables::Store& store, std::size_t piece)
      : hand_in(context.visible_hand_in(piece, store)),
        activity(*context.course().activity(hand_in.activity)),
        problem(*activity.problem(hand_in.problem)),
        loaded(context.services.snapshots.get(problem.version.snapshot, store)),
        policy(context.shown_in(activity)) {
    if (problem.version.takes_answers && !context.is_staff() &&
        context.marker(store).term_of(*context.account).of(activity).seals(problem))
      policy.result = false;
    if (!policy.result) return;
    if (hand_in.admission == tables::HandIn::Admission::superseded &&
        hand_in.judgement(problem.revision) == nullptr)
      queue_grading(store, context.course(), hand_in, tables::Priority::rejudge);
    if (policy.explanation) {
      const course::Asker asker{context.account->username, context.is_staff(), interest_of(context)};
      // Earlier attempts, and results from a rejudge or a contest, are explained only once somebody looks.
      queue_explanation(store, activity, hand_in, asker);
      stored = explained_result(store, activity, hand_in, asker);
    } else {
      stored.result = result_of(store, activity, hand_in);
    }
    if (!stored.result) return;
    if (!context.is_staff()) stored.result = report::with_hints(std::move(*stored.result), activity.hints);
    stored.result->files = report::with_others(std::move(stored.result->files),
                                               stored_program(store, activity, hand_in, context.languages()),
                                               course::source_of(store, hand_in.id).others);
  }

  tables::JudgedHandIn hand_in;
  const course::Activity& activity;
  const course::ActivityProblem& problem;
  std::shared_ptr<jobs::LoadedProblem> loaded;
  course::Shown policy;
  course::ExplainedResult stored{};
};

Message what_is_sought(explain::Stage stage, bool sees_repair) {
  if (stage == explain::Stage::input) return tr("Looking for a small failing input");
  if (stage == explain::Stage::trace) return tr("Following your program step by step");
  if (stage == explain::Stage::findings) return tr("Looking for the cause");
  return sees_repair ? tr("Looking for a change that mends your program") : tr("Looking for the faulty line");
}

/// What the reader is waiting for, and behind how many others.
Json awaited_view(const CourseRequest& context, const tables::Store& store, const VisibleResult& shown) {
  const auto place_of = [&](const jobs::JobId& job) {
    const std::optional<std::int64_t> place = store.queue().place_of(to_string(job));
    return place ? Json(*place) : Json();
  };
  const course::ExplainedResult& stored = shown.stored;
  if (!shown.policy.result) return Json::object();
  if (!stored.result) return {{"place", place_of(grading_job(shown.activity, shown.hand_in))}};
  if (!stored.is_coming) return {{"left_off", stored.missing.has_value()}};
  const bool sees_repair = context.is_staff() || shown.activity.hints == marks::Hints::edit;
  return {{"sought", report::view_of(what_is_sought(*stored.missing, sees_repair))},
          {"place", place_of(explaining_job(shown.activity, shown.hand_in))}};
}

/// Whose marks stand beside the hand-in: its sender's if the reader may see those, or else a partner's. Null
/// if all have left the course.
const people::Account* owner_to_show(const CourseRequest& context, const tables::Store& store,
                                     const tables::HandIn& hand_in) {
  Strings owners{hand_in.student};
  append(owners, tables::PeopleTables(store).usernames_of(hand_in.owner.value()));
  for (const std::string& username : owners) {
    const people::Account* const owner = context.course().account(username);
    if (owner != nullptr && context.account->may_see(*owner)) return owner;
  }
  return nullptr;
}

Response submission_page(CourseRequest& context, const tables::Store& store) {
  const VisibleResult shown(context, store, 1);
  const tables::JudgedHandIn& hand_in = shown.hand_in;
  const course::Activity& activity = shown.activity;
  const people::Account* const listed = owner_to_show(context, store, hand_in);
  const people::Account author = listed ? *listed : people::Account{hand_in.student, hand_in.student};
  if (shown.problem.version.takes_answers && hand_in.language == toolchain::kAnswersId)
    return answers_page(context, store, hand_in,
                        context.is_staff() && listed != context.account ? author : *context.account);
  const course::TermMarks term = context.marker(store).term_of(author);
  const course::ActivityMarks& marked = term.of(shown.activity);
  const grade::Result result = shown.stored.result.value_or(grade::Result());
  const toolchain::Submission source = stored_program(store, activity, hand_in, context.languages());
  const report::TestInput input = [&](std::size_t test) {
    return shown.loaded->grader().data().tests[test].input.open();
  };
  Json view{{"submission", hand_in_view(context, store, marked, hand_in)},
            {"standing", standing_view(context, marked)},
            {"result", report::result_view(shown.loaded->problem(), input, source, result,
                                           shown.policy.disclosure, context.app.lessons, context.is_staff())},
            {"attempts", attempts_view(context, store, marked, shown.problem, term.record)},
            {"failed_to_judge",
             shown.stored.result && result.verdict == Verdict::JE && !result.has_several_programs()},
            {"undecided", result.has_several_programs()},
            {"help", help_view(context, store, hand_in)},
            {"awaited", awaited_view(context, store, shown)}};
  view["submission"]["task"] = problem_link_view(context, shown.activity, shown.problem, author.username);
  view["submission"]["is_editable"] =
      author.username == context.account->username && source.files.size() == 1;
  const double points = activity.scheme.problems[activity.position_of(shown.problem)].points;
  view["result"].update({{"rescaled", points != result.max_score},
                         {"points", marks::points_text(points)},
                         {"own_points", marks::points_text(result.max_score)}});
  if (!shown.policy.partial_score) view["result"]["ran"] = false;
  for (Json& attempt : view["attempts"]) attempt["is_this"] = attempt["hand_in"] == hand_in.id;
  const Remarks remarks(context, store, shown.activity, hand_in.problem, author.username);
  view["is_commented"] = std::ranges::count(remarks.comments(), hand_in.id, &tables::Remark::hand_in) > 0;
  if (view["is_commented"] == true || shown.loaded->problem().project)
    view["tree"] = remarks.tree_view(store, hand_in, "");
  if (context.is_staff()) {
    view.update(
        {{"student", student_view(author)},
         {"student_link",
          listed && listed->is_student() && !activity.is_practice() ? page_of(shown.activity, author) : ""},
         {"tests", tests_view(result)},
         {"error", result.error}});
  }
  return context.page("submission.html", tr("Submission {}", hand_in.number()), view,
                      context.mounted == nullptr ? "home" : "submissions");
}

Response submission_json(CourseRequest& context, const tables::Store& store) {
  // A contest's results are in the Contest API.
  if (context.visible_hand_in(3, store).entry) refuse_as_missing();
  const VisibleResult shown(context, store, 3);
  const tables::JudgedHandIn& hand_in = shown.hand_in;
  grade::Result result = shown.stored.result.value_or(grade::Result());
  if (!context.is_staff())
    result = report::disclosed(std::move(result), shown.loaded->problem(), shown.activity.disclosure);
  Json json = report::to_json(result);
  json.update({{"problem", hand_in.problem},
               {"language", hand_in.language},
               {"max_score", report::number(shown.problem.version.max_score)},
               {"explained", shown.stored.result && !shown.stored.is_coming},
               {"sealed", !shown.policy.result},
               {"id", std::to_string(hand_in.id)},
               {"activity", hand_in.activity},
               {"student", hand_in.student},
               {"time", replace_all(to_string(hand_in.arrived, TimeZone::utc()), " ", "T") + "Z"}});
  if (!shown.stored.result) json.update({{"verdict", nullptr}, {"score", nullptr}});
  return json_response(to_text(json));
}

Response submission_files(CourseRequest& context, const tables::Store& store) {
  const std::int64_t id = context.visible_hand_in(1, store).id;
  const FileSet sent = course::files_sent(store, id);
  const bool is_a_zip = sent.size() == 1 && lowercase(sent.begin()->first).ends_with(".zip");
  return download("submission-" + context.path[1] + ".zip",
                  is_a_zip ? sent.begin()->second : archive::zip(sent), "application/zip");
}

Response submission_file(CourseRequest& context, const tables::Store& store) {
  const std::vector<TreeFile> tree = tree_of(context, store, context.visible_hand_in(1, store));
  const std::size_t position = parse_number<std::size_t>(context.path[3]).value_or(tree.size());
  if (position >= tree.size()) refuse_as_missing();
  const TreeFile& file = tree[position];
  if (file.media_type.empty()) return download(fs::path(file.path).filename(), file.bytes);
  // The usual policy would stop the browser's own viewer.
  return {200,
          file.media_type,
          http::body_of(file.bytes),
          {{"Content-Security-Policy", "frame-ancestors 'self'"}}};
}

Response retry(CourseRequest& context, const tables::Store& store) {
  const tables::JudgedHandIn hand_in = context.visible_hand_in(1, store);
  context.app.work.judge_again(store, hand_in.id);
  context.touched = hand_in.student;
  return context.redirect(page_of(context, hand_in));
}

}  // namespace

CourseRoutes course_submission_routes() {
  using enum Access;
  return {{"GET", "/submissions/*", member, for_reader<submission_page>},
          {"GET", "/submissions/*/files.zip", member, for_reader<submission_files>},
          {"GET", "/submissions/*/files/*", member, for_reader<submission_file>},
          {"POST", "/submissions/*/retry", staff, for_writing<retry>},
          {"GET", "/api/course/submissions/*", member, for_reader<submission_json>}};
}

}  // namespace judge::web
