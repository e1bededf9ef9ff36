// An activity's problem: its statement, the editor, trial runs and handing in.

#include "course/judging.hpp"
#include "course/teams.hpp"
#include "report/view.hpp"
#include "trace/recording.hpp"
#include "web/core/drafts.hpp"
#include "web/course/answer_pages.hpp"
#include "web/course/hand_in.hpp"
#include "web/course/open_problem.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

/// A trace is help, as a small input is.
bool offers_steps(const OpenProblem& open) {
  const Problem& problem = open.loaded->problem();
  return !open.activity.contest && open.activity.hints != marks::Hints::none && trace::can_be_traced(problem);
}

/// That of the draft, or else of the reader's last hand-in, or else C++ or the activity's first.
std::string usual_language(const course::Activity& activity, const tables::DraftText& draft,
                           const course::StudentRecord& record) {
  if (!draft.language.empty()) return draft.language;
  const auto last = std::ranges::max_element(record.hand_ins, {}, [](const tables::HandIn& each) {
    return std::pair(each.language != toolchain::kAnswersId, each.id);
  });
  return last != record.hand_ins.end() && activity.language(last->language) != nullptr ? last->language
                                                                                       : "cpp";
}

Response problem_page(CourseRequest& context, const tables::Store& store) {
  const OpenProblem open(context, store);
  const course::ActivityProblem& problem = *open.problem;
  if (problem.version.takes_answers) return answers_page(context, store, open.activity, problem);
  const people::Account& reader = *context.account;
  const people::Account& owner = paper_owner(context, open.activity, problem);
  const course::TermMarks term = context.marker(store).term_of(owner);
  const course::ActivityMarks& marked = term.of(open.activity);
  Json view = paper_view(context, marked, problem, owner);
  Json heading = open.activity.contest ? standing_view(context, marked) : view["standing"];
  // What they hand in now is for the team as it is now.
  heading["partners"] =
      names_of(context, team_for(context.course(), open.activity, reader, store), reader.username);
  std::optional<Message> notice =
      objection_to_attempt(open.activity, problem, marked.dates, term.record, context.arrived);
  if (heading["overdue"] == true && !notice)
    notice = !open.activity.is_for_teams && term.late_days_used < context.course().late_days
                 ? tr("The deadline has passed. What you hand in now may use your late days, and is late if "
                      "they run out.")
                 : tr("The deadline has passed. What you hand in now is late.");
  if (heading["closed"] == true)
    notice = tr("This assignment has closed. What you hand in now is practice, and does not count.");
  if (!reader.is_student()) notice = tr("What staff hand in is judged, and counts for nobody.");
  const tables::Drafts drafts(store, open.activity.id, reader.username, problem.id);
  const tables::Draft draft = drafts.current();
  const course::TrialState trial =
      drafts.has_trial() ? course::trial_of(store, reader.username) : course::TrialState();
  view.update(
      {{"standing", open.activity.contest ? Json() : heading},
       {"statement",
        context.services.statements.view(*open.loaded, problem.version.snapshot,
                                         context.services.root + page_of(context, open.activity, problem),
                                         context.chinese())},
       {"languages", languages_view(*open.loaded, open.activity.languages,
                                    usual_language(open.activity, draft.text, term.record))},
       {"draft", drafts_view(draft, drafts.spares(), context.course().zone)},
       {"objection", notice ? report::view_of(*notice) : Json()},
       {"nonce", random_token()},
       {"offers_steps", offers_steps(open)},
       {"max_size", open.activity.max_size.size()},
       {"trial", trial_view(trial.is_running, trial.last, open.loaded->problem(), context.is_staff())},
       {"recent", attempts_view(context, store, marked, problem, term.record)}});
  return context.page("problem.html", problem.version.title, view, section_of(context, open.activity));
}

Response problem_file(CourseRequest& context, const tables::Store& store) {
  return public_file(*OpenProblem(context, store).loaded, {context.path.begin() + 4, context.path.end()},
                     context.chinese());
}

Response hidden_test(CourseRequest& context, const tables::Store& store) {
  return test_file(*OpenProblem(context, store).loaded, context.path[5]);
}

intake::GatheredProgram program_sent(const CourseRequest& context, const tables::Store& store,
                                     const OpenProblem& open, Sending sending) {
  FileSet files = uploaded_files(context);
  const jobs::LanguageEntry* const typed = open.activity.language(context.field("language"));
  if (files.empty()) files["solution" + (typed ? typed->extensions.front() : "")] = context.field("source");
  return program_in(context, store, open.activity, *open.problem, std::move(files), context.field("language"),
                    sending);
}

Response take_submission(CourseRequest& context, const tables::Store& store) {
  const OpenProblem open(context, store);
  return context.redirect(page_of(
      context, hand_in(context, store, *context.account, open.activity, *open.problem,
                       program_sent(context, store, open, Sending::by_form), context.field("nonce"))));
}

Response submit(CourseRequest& context) {
  receive_program(context, "submit", context.course().activity(context.path[1]), *context.account);
  return for_writing<take_submission>(context);
}

Response take_trial(CourseRequest& context, const tables::Store& store) {
  const OpenProblem open(context, store);
  if (context.entry) context.entry->require_admitted();
  const toolchain::Submission program = program_sent(context, store, open, Sending::for_trial).submission;
  jobs::JobRequest request =
      request_for(open.activity, *open.problem, program.language->id, {program.files, program.encoding});
  request.tag = trial_tag(context);
  if (offers_steps(open) && !context.field("steps").empty())
    request.steps = open.activity.hints >= marks::Hints::line ? jobs::JobRequest::Steps::with_fault
                                                              : jobs::JobRequest::Steps::plain;
  if (context.field("on") == "input")
    request.input =
        jobs::trial_input(*open.loaded, [&](const std::string& name) { return context.field(name); });
  sql::Transaction transaction(store.database());
  course::queue_trial(store, context.account->username, std::move(request));
  tables::Drafts(store, open.activity.id, context.account->username, open.problem->id).note_trial();
  transaction.commit();
  return context.redirect(page_of(context, open.activity, *open.problem));
}

Response try_out(CourseRequest& context) {
  receive_program(context, "try", context.course().activity(context.path[1]), *context.account);
  return for_reader<take_trial>(context);
}

DraftPlace draft_place(const CourseRequest& context, const course::Activity& activity,
                       const std::string& problem) {
  return {activity.id, problem, page_of(context, activity, problem_for_reader(context, activity, problem))};
}

Response take_draft(CourseRequest& context) {
  const course::Activity& activity = activity_with_editor(context, context.path[1]);
  return save_draft(context, draft_place(context, activity, context.path[3]), activity.languages);
}

Response edit_hand_in(CourseRequest& context) {
  return context.later(context.app.page_work.threads(), [&context] {
    return context.app.page_work.with_connection([&](const tables::Store& store) -> RequestContext::Step {
      const tables::JudgedHandIn hand_in = context.visible_hand_in(1, store);
      if (context.is_staff() && hand_in.student != context.account->username) refuse_as_missing();
      const course::Activity& activity = hand_in.activity == course::kPracticeId
                                             ? context.course().practice
                                             : context.open_activity(hand_in.activity);
      return [&context, place = draft_place(context, activity, hand_in.problem),
              program = stored_program(store, activity, hand_in, context.languages())] {
        return open_in_editor(context, place, program);
      };
    });
  });
}

}  // namespace

CourseRoutes course_problem_routes() {
  using enum Access;
  return {{"GET", "/activities/*/problems/*", member, for_reader<problem_page>},
          {"GET", "/activities/*/problems/*/statement.pdf", member, for_reader<problem_file>},
          {"GET", "/activities/*/problems/*/samples/*", member, for_reader<problem_file>},
          {"GET", "/activities/*/problems/*/files/*", member, for_reader<problem_file>},
          {"GET", "/activities/*/problems/*/tests/*", staff, for_reader<hidden_test>},
          {"POST", "/activities/*/problems/*/submit", member, submit},
          {"POST", "/activities/*/problems/*/try", member, try_out},
          {"POST", "/activities/*/problems/*/draft", member, take_draft},
          {"POST", "/submissions/*/edit", member, edit_hand_in}};
}

}  // namespace judge::web
