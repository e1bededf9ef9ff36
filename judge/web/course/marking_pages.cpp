// Marking one student after another.

#include "base/hash.hpp"
#include "report/class_report.hpp"
#include "web/course/hand_marks.hpp"
#include "web/course/marked_work.hpp"
#include "web/course/remarks.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

/// Differs once anyone has marked the work, or the rubric has changed.
std::string marking_version(const MarkingTarget& target) {
  Fingerprint digest;
  digest.add(std::to_string(target.work.history().size()));
  for (const marks::Criterion& each : target.activity.rubric_of(target.problem)) digest.add(each.name);
  return digest.hex();
}

/// The address that leads on from this student. See move_on.
std::string move_link(const CourseRequest& context, const MarkingTarget& target, const std::string& to) {
  return fmt::format(
      "{}/marking/{}?{}", page_of(target.activity), percent_encoded(target.problem.id),
      http::encode_form(
          {{"from", target.student.username}, {"to", to}, {"section", context.field("section")}}));
}

Json marking_history_view(const CourseRequest& context, const MarkedWork& work) {
  Json list = Json::array();
  for (const tables::HandMark& each : work.history())
    list.push_back(
        {{"what", report::view_of(report::describe(marks::Adjustment{
                      .points = each.points, .note = each.signature.note, .criterion = each.criterion}))},
         {"author", context.name_of(each.signature.author)},
         {"when", minute_text(context.course(), each.signature.made)}});
  return list;
}

Response work_page(CourseRequest& context, const tables::Store& store) {
  const MarkingTarget target(context, store);
  const std::string page = marking_page(target.activity, target.problem.id, target.student.username);
  if (context.request.header("x-refresh").empty())
    context.app.presence.note(context.account->username, page, context.arrived);
  const Remarks remarks(context, store, target.activity, target.problem.id, target.student.username);
  Json view{{"standing", standing_view(context, target.marked)},
            {"student", student_view(target.student)},
            {"student_link", page_of(target.activity, target.student)},
            {"task", problem_link_view(context, target.activity, target.problem, target.student.username)},
            {"form", page},
            {"chosen_section", context.field("section")},
            {"previous", move_link(context, target, "previous")},
            {"next", move_link(context, target, "next")},
            {"other_marker", context.name_of(context.app.presence.other_at(context.account->username, page,
                                                                           context.arrived))},
            {"is_outdated", target.work.state() == MarkedWork::State::outdated},
            {"version", marking_version(target)},
            {"rubric", target.work.rubric_view()},
            {"history", marking_history_view(context, target.work)},
            {"appeals", remarks.appeals_view()},
            {"open_request", remarks.open_request() ? Json(remarks.open_request()->id) : Json()},
            {"reusable", Json::array()}};
  for (const std::string& text : reusable_comments(context, store, target.problem.id))
    view["reusable"].push_back({{"text", text}});
  if (const tables::JudgedHandIn* const hand_in = target.work.hand_in())
    view.update({{"submission", hand_in_view(context, store, target.marked, *hand_in)},
                 {"program", hand_in->digest},
                 {"tree", remarks.tree_view(store, *hand_in, page)}});
  return context.page("course/marking.html", {target.student.name}, view, "home");
}

/// The form's marks that differ from those that stand. An empty field changes nothing.
std::vector<tables::HandMark> typed_marks(const CourseRequest& context, const MarkingTarget& target) {
  std::vector<tables::HandMark> changed;
  std::size_t position = 0;
  for (const marks::Criterion& criterion : target.activity.rubric_of(target.problem)) {
    const std::string row = std::to_string(position++);
    const std::string points(trim(context.field("points." + row)));
    tables::HandMark mark{.activity = target.activity.id,
                          .student = target.student.username,
                          .problem = target.problem.id,
                          .criterion = criterion.name,
                          .points = parse_number<double>(points).value_or(-1),
                          .signature = context.signature(context.field("note." + row)),
                          .program = context.field("program")};
    if (points.empty() && mark.signature.note.empty()) continue;
    check_hand_mark(context, target.activity, mark);
    const marks::Adjustment* const given = target.marked.marks.given_for(mark.problem, mark.criterion);
    if (given == nullptr || given->points != mark.points || given->note != mark.signature.note)
      changed.push_back(std::move(mark));
  }
  return changed;
}

Response save_rubric(CourseRequest& context, const tables::Store& store) {
  const MarkingTarget target(context, store);
  refuse_unless(context.field("program") == target.work.mark().program, Refusal::Kind::conflict,
                tr("Another program has come to count since you opened this page, so nothing was saved. "
                   "Reload the page to read it."));
  const std::vector<tables::HandMark> changed = typed_marks(context, target);
  if (!changed.empty() && context.field("version") != marking_version(target)) {
    const std::vector<tables::HandMark> history = target.work.history();
    throw Refusal(Refusal::Kind::conflict, history.empty()
                                               ? tr("This form is out of date. Reload the page.")
                                               : tr("{} has marked this since you opened the page, so "
                                                    "nothing was saved. Reload the page to see their marks.",
                                                    context.name_of(history.back().signature.author)));
  }
  context.app.work.record(store, target.work.for_each_owner(changed, store));
  context.touched = target.student.username;
  if (context.field("then") == "stay")
    return context.go_to(marking_page(target.activity, target.problem.id, target.student.username) + "?" +
                         http::encode_form({{"section", context.field("section")}}));
  return context.go_to(move_link(context, target, "unmarked"));
}

/// Leads to the "next" or "previous" student with a program, or else to the next whose program nobody has
/// marked or is marking. Someone who is only starting would rather join another marker than be led nowhere.
/// It reads no more students' records than it passes over.
Response move_on(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.open_activity(context.path[1]);
  const course::ActivityProblem& problem = or_missing(activity.problem(context.path[3]));
  const std::string to = context.field("to");
  const std::string query = "?" + http::encode_form({{"section", context.field("section")}});
  std::vector<const people::Account*> students = context.chosen_students();
  if (to == "previous") std::ranges::reverse(students);
  const bool wants_unmarked = to != "previous" && to != "next";
  if (const auto from = std::ranges::find(students, context.field("from"), &people::Account::username);
      from != students.end()) {
    const std::vector earlier(students.begin(), from);
    students.erase(students.begin(), from + 1);
    if (wants_unmarked) append(students, earlier);
  }
  std::string last_resort = page_of(activity) + "/marking";
  for (const people::Account* student : students) {
    const course::TermMarks term = context.marker(store).term_of(*student);
    const MarkedWork work(term.of(activity), term.record, problem);
    const std::string page = marking_page(activity, problem.id, student->username);
    if (!wants_unmarked && work.hand_in() != nullptr) return context.go_to(page + query);
    if (work.state() != MarkedWork::State::unmarked && work.state() != MarkedWork::State::outdated) continue;
    if (context.app.presence.other_at(context.account->username, page, context.arrived).empty())
      return context.go_to(page + query);
    if (context.field("from").empty()) last_resort = page;
  }
  return context.go_to(last_resort + query);
}

}  // namespace

CourseRoutes marking_routes() {
  using enum Access;
  return {{"GET", "/activities/*/marking/*", staff, for_class<move_on>},
          {"GET", "/activities/*/marking/*/*", staff, for_reader<work_page>},
          {"POST", "/activities/*/marking/*/*", staff, for_writing<save_rubric>}};
}

}  // namespace judge::web
