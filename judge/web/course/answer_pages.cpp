// Answering questions and blanks.

#include "web/course/answer_pages.hpp"

#include "base/hash.hpp"
#include "report/view.hpp"
#include "web/course/answer_work.hpp"
#include "web/course/open_problem.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

using course::Answering;

constexpr std::int64_t kSavesAMinute = 240;

Message advice_for(const CourseRequest& context, const AnswerWork& work, bool is_editable) {
  if (context.is_staff())
    return is_editable ? tr("What staff hand in is judged, and counts for nobody.") : Message();
  if (work.activity.is_practice()) return {};
  if (work.is_withheld) return tr("This problem is closed here while you can answer it in another activity.");
  if (work.phase == Answering::closed)
    return tr("The time for answering is over. The marks will be shown here later.");
  if (work.phase == Answering::shown ||
      (work.phase == Answering::immediate && !work.marked.dates.counts(context.arrived)))
    return is_editable ? tr("This is practice, and does not count.") : Message();
  if (!is_editable) return {};
  if (work.phase == Answering::immediate)
    return objection_to_attempt(work.activity, work.problem, work.marked.dates, work.term.record,
                                context.arrived)
        .value_or(tr("Only answers that you check count."));
  const std::optional<Moment> end = work.problem.is_own_work() && work.marked.own_questions_until
                                        ? work.marked.own_questions_until
                                        : work.marked.dates.end_of_answers();
  return end ? tr("Your answers are saved as you go. Those that you have at {} count.",
                  minute_text(context.course(), end))
             : tr("Your answers are saved as you go. The last ones count.");
}

Json saved_view(const AnswerWork& work) {
  return {{"version", work.version}, {"answers", work.answers}};
}

Json outcome_of(const CourseRequest& context, const tables::Store& store, const AnswerWork& work) {
  if (work.stored == nullptr) return nullptr;
  const bool has_failed = work.result && work.result->verdict == Verdict::JE;
  Json view = hand_in_view(context, store, work.marked, *work.stored);
  view.update(
      {{"has_failed", has_failed}, {"error", has_failed && context.is_staff() ? work.result->error : ""}});
  return view;
}

Response page_for(CourseRequest& context, const tables::Store& store, const AnswerWork& work,
                  bool is_editable) {
  const course::Activity& activity = work.activity;
  const Problem& problem = work.loaded->problem();
  const Json form =
      report::answer_form_view(problem, is_editable ? report::AnswerForm{.questions = work.questions,
                                                                         .answers = work.answers,
                                                                         .is_editable = true,
                                                                         .points = work.points()}
                                                    : work.marked_form());
  const std::string page = page_of(context, activity, work.problem);
  const bool is_own = &work.owner == context.account || !context.is_staff();
  const bool is_checked = !course::is_sealed(work.phase);
  Json view = paper_view(context, work.marked, work.problem, work.owner);
  view.update(
      {{"statement", context.services.statements.view(*work.loaded, work.problem.version.snapshot,
                                                      context.services.root + page, context.chinese())},
       {"has_limits", problem.has_blanks()},
       {"advice", report::view_of(advice_for(context, work, is_editable))},
       {"is_awaited", work.is_awaited},
       {"is_excused_part", work.questions.empty() && !work.is_awaited && work.marked.excuses_own_work},
       {"lacks_program", work.questions.empty() && !work.is_awaited && !work.marked.excuses_own_work},
       {"is_asked_anew", work.is_asked_anew},
       {"answer_form", work.is_awaited ? Json() : form},
       {"is_editable", is_editable && !work.questions.empty() && !work.is_awaited},
       {"is_checked", is_checked},
       {"basis", work.basis()},
       {"nonce", is_checked ? random_token() : ""},
       {"saved", is_editable ? to_text(saved_view(work)) : ""},
       {"submission", is_editable ? Json() : outcome_of(context, store, work)},
       {"may_answer", !is_editable && is_own && work.phase != Answering::closed && !work.questions.empty()},
       {"is_practice_only", work.phase == Answering::shown},
       {"recent", is_checked ? attempts_view(context, store, work.marked, work.problem, work.term.record)
                             : Json::array()}});
  // An open page reloads itself when this changes.
  view["shape"] = sha256(fmt::format(
      "{} {} {} {} {}", view["is_editable"].dump(), view["basis"].dump(), static_cast<int>(work.phase),
      work.is_awaited, to_text(report::answer_form_view(problem, {.questions = work.questions}))));
  return context.page("answers.html", work.problem.version.title, view, section_of(context, activity));
}

Response take_answers(CourseRequest& context, const tables::Store& store) {
  const OpenProblem open(context, store);
  refuse_unless(open.problem->version.takes_answers, Refusal::Kind::invalid,
                tr("This problem takes a program."));
  AnswerWork work(context, store, open.activity, *open.problem, *context.account);
  // What a page sends after the end must not turn into a draft that nobody marks.
  refuse_unless(course::is_sealed(work.phase) == context.field("nonce").empty(), Refusal::Kind::conflict,
                course::is_sealed(work.phase)
                    ? tr("This form is out of date. Reload the page.")
                    : tr("The time for answering is over, so this change does not count."));
  work.resume();
  refuse_unless(context.field("basis") == work.basis(), Refusal::Kind::conflict,
                tr("The questions have changed. Reload the page."));
  work.change(RequestBody::parse(
      context.field("answers"), [](int depth, auto, auto&) { return depth < 4; },
      /*allow_exceptions=*/false));
  const std::int64_t version = work.save(context);
  if (!context.field("check").empty() && !course::is_sealed(work.phase)) {
    refuse_unless(!work.answers.empty(), Refusal::Kind::invalid, tr("Answer a question first."));
    return context.redirect(page_of(context, work.hand_in(context, context.field("nonce"))));
  }
  return json_response(to_text(
      {{"version", version},
       {"notice",
        work.phase == Answering::closed
            ? tr("The time for answering is over, so this change does not count.").in(context.chinese())
            : ""}}));
}

Response post_answers(CourseRequest& context) {
  const course::Activity* const activity = context.course().activity(context.path[1]);
  context.throttle("answer", kSavesAMinute);
  if (!context.field("check").empty()) context.throttle("submit", context.course().submissions_per_minute);
  if (activity != nullptr && activity->contest)
    context.entry = course::entry_for(context.app.contest_of(*activity), context.account->username);
  return for_writing<take_answers>(context);
}

}  // namespace

Response answers_page(CourseRequest& context, const tables::Store& store, const course::Activity& activity,
                      const course::ActivityProblem& problem) {
  const people::Account& owner = paper_owner(context, activity, problem);
  AnswerWork work(context, store, activity, problem, owner);
  const bool is_editable = &owner == context.account && work.phase != Answering::closed &&
                           (work.phase != Answering::shown || !context.field("again").empty());
  if (is_editable) work.resume();
  return page_for(context, store, work, is_editable);
}

Response answers_page(CourseRequest& context, const tables::Store& store, const tables::JudgedHandIn& hand_in,
                      const people::Account& owner) {
  const course::Activity& activity = *context.course().activity(hand_in.activity);
  const AnswerWork work(context, store, activity, *activity.problem(hand_in.problem), owner, &hand_in);
  return page_for(context, store, work, /*is_editable=*/false);
}

CourseRoutes answer_routes() {
  return {{"POST", "/activities/*/problems/*/answers", Access::member, post_answers}};
}

}  // namespace judge::web
