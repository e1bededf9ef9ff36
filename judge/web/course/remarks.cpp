#include "web/course/remarks.hpp"

#include "report/view.hpp"
#include "web/course/hand_in_tree.hpp"
#include "web/course/marked_work.hpp"
#include "web/course/open_problem.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

using tables::Remark;

constexpr std::ptrdiff_t kMostRequests = 3;
constexpr std::size_t kMostCommentsOffered = 50;

Response store_remark(CourseRequest& context, const tables::Store& store, const MarkingTarget& target,
                      Remark remark) {
  std::tie(remark.activity, remark.student, remark.problem) =
      std::tie(target.activity.id, target.student.username, target.problem.id);
  tables::MarkingTables(store).add(remark);
  context.touched = remark.student;
  return context.go_to(marking_page(target.activity, remark.problem, remark.student), tr("Saved."));
}

Response add_comment(CourseRequest& context, const tables::Store& store) {
  const MarkingTarget target(context, store);
  const tables::HandIn* const hand_in =
      target.term.record.hand_in(parse_number<marks::AttemptId>(context.field("hand_in")).value_or(0));
  refuse_unless(
      hand_in != nullptr && hand_in->activity == target.activity.id && hand_in->problem == target.problem.id,
      Refusal::Kind::invalid, tr("This form is out of date. Reload the page."));
  const std::vector<TreeFile> tree = tree_of(context, store, *hand_in);
  const std::size_t position = parse_number<std::size_t>(context.field("file")).value_or(0);
  refuse_unless(position < tree.size(), Refusal::Kind::invalid,
                tr("This form is out of date. Reload the page."));
  const TreeFile& file = tree[position];
  const std::int64_t line = file.text ? parse_number<std::int64_t>(context.field("line")).value_or(0) : 1;
  refuse_unless(line >= 1 && line <= file.lines(), Refusal::Kind::invalid,
                tr("Give a line from 1 to {}.", file.lines()));
  const Remark comment{
      .hand_in = hand_in->id, .line = file.first_line + line - 1, .signature = signed_text(context)};
  const Remarks earlier(context, store, target.activity, target.problem.id, target.student.username);
  refuse_unless(std::ranges::none_of(earlier.comments(),
                                     [&](const Remark& each) {
                                       return std::tie(each.hand_in, each.line, each.signature.note) ==
                                              std::tie(comment.hand_in, comment.line, comment.signature.note);
                                     }),
                Refusal::Kind::conflict, tr("That line has this comment already."));
  return store_remark(context, store, target, comment);
}

Response withdraw_comment(CourseRequest& context, const tables::Store& store) {
  const MarkingTarget target(context, store);
  const Remarks remarks(context, store, target.activity, target.problem.id, target.student.username);
  const auto comment = std::ranges::find(
      remarks.comments(), parse_number<std::int64_t>(context.field("comment")).value_or(0), &Remark::id);
  refuse_unless(comment != remarks.comments().end(), Refusal::Kind::conflict,
                tr("That comment has been removed already."));
  return store_remark(context, store, target,
                      {.kind = Remark::Kind::withdrawal,
                       .hand_in = comment->hand_in,
                       .subject = comment->id,
                       .signature = context.signature("")});
}

Response answer_request(CourseRequest& context, const tables::Store& store) {
  const MarkingTarget target(context, store);
  const Remarks remarks(context, store, target.activity, target.problem.id, target.student.username);
  const Remark* const request = remarks.open_request();
  refuse_unless(request != nullptr && std::to_string(request->id) == context.field("request"),
                Refusal::Kind::conflict, tr("That request has been answered already."));
  return store_remark(
      context, store, target,
      {.kind = Remark::Kind::answer, .subject = request->id, .signature = signed_text(context)});
}

Response ask_for_another_look(CourseRequest& context, const tables::Store& store) {
  const course::Activity& activity = context.open_activity(context.path[1]);
  const std::string& problem = problem_for_reader(context, activity, context.path[3]).id;
  const std::string& student = context.account->username;
  refuse_unless(!context.is_staff(), Refusal::Kind::forbidden,
                tr("Only a student can ask for another look."));
  if (const auto objection = Remarks(context, store, activity, problem, student).objection_to_request())
    throw Refusal(Refusal::Kind::conflict, *objection);
  tables::MarkingTables(store).add(Remark{.activity = activity.id,
                                          .student = student,
                                          .problem = problem,
                                          .kind = Remark::Kind::request,
                                          .signature = signed_text(context)});
  context.touched = student;
  return context.redirect(page_of(activity), tr("Your request has been sent."));
}

}  // namespace

bool is_of_own_student(const CourseRequest& context, const Remark& remark) {
  const people::Account* const student = context.course().account(remark.student);
  return student != nullptr && student->is_student() && context.account->may_see(*student);
}

tables::Signature signed_text(const CourseRequest& context) {
  tables::Signature signature = context.signature(context.field("text"));
  refuse_unless(!signature.note.empty(), Refusal::Kind::invalid, tr("Write something first."));
  return signature;
}

Remarks::Remarks(const CourseRequest& context, const tables::Store& store, const course::Activity& activity,
                 const std::string& problem, const std::string& student)
    : context_(context) {
  for (Remark& each : tables::MarkingTables(store).remarks_on(student)) {
    if (each.activity != activity.id || each.problem != problem) continue;
    if (each.kind == Remark::Kind::withdrawal) {
      std::erase_if(comments_, [&](const Remark& comment) { return comment.id == each.subject; });
    } else if (each.kind != Remark::Kind::question && each.kind != Remark::Kind::reply) {
      (each.kind == Remark::Kind::comment ? comments_ : appeals_).push_back(std::move(each));
    }
  }
  if (!comments_.empty() && !context.marker(store).shows_marking(activity.id)) comments_.clear();
}

const Remark* Remarks::open_request() const {
  return !appeals_.empty() && appeals_.back().kind == Remark::Kind::request ? &appeals_.back() : nullptr;
}

std::optional<Message> Remarks::objection_to_request() const {
  if (open_request() != nullptr) return tr("Your last request has yet to be answered.");
  if (std::ranges::count(appeals_, Remark::Kind::request, &Remark::kind) >= kMostRequests)
    return tr("You have asked {} times about this problem. Speak to your teacher.", kMostRequests);
  return std::nullopt;
}

Json Remarks::view_of(const Remark& remark) const {
  return {{"remark", remark.id},
          {"text", remark.signature.note},
          {"author", context_.name_of(remark.signature.author)},
          {"when", minute_text(context_.course(), remark.signature.made)},
          {"is_answer", remark.kind == Remark::Kind::answer}};
}

Json Remarks::tree_view(const tables::Store& store, const tables::HandIn& hand_in,
                        const std::string& form) const {
  std::map<std::int64_t, std::string> beneath;
  for (const Remark& comment : comments_) {
    if (comment.hand_in != hand_in.id) continue;
    Json view = view_of(comment);
    view["form"] = form;
    beneath[comment.line] += trim(context_.part("course/comment.html", view));
  }
  Json view = web::tree_view(tree_of(context_, store, hand_in), hand_in, beneath);
  view["is_marking"] = !form.empty();
  return view;
}

Json Remarks::appeals_view() const {
  Json list = Json::array();
  for (const Remark& each : appeals_) list.push_back(view_of(each));
  return list;
}

Json Remarks::commented_view(const course::StudentRecord& record) const {
  std::map<std::int64_t, int> counts;
  for (const Remark& comment : comments_) ++counts[comment.hand_in];
  Json list = Json::array();
  for (const auto& [hand_in, count] : counts) {
    const tables::HandIn& row = *record.hand_in(static_cast<marks::AttemptId>(hand_in));
    list.push_back({{"number", row.number()}, {"page", page_of(context_, row)}, {"count", count}});
  }
  return list;
}

Strings reusable_comments(const CourseRequest& context, const tables::Store& store,
                          const std::string& problem) {
  std::map<std::string, std::pair<int, int>> uses;
  Strings texts;
  for (const Remark& comment : tables::MarkingTables(store).latest_comments()) {
    if (!is_of_own_student(context, comment)) continue;
    if (!uses.contains(comment.signature.note)) texts.push_back(comment.signature.note);
    auto& [here, elsewhere] = uses[comment.signature.note];
    ++(comment.problem == problem ? here : elsewhere);
  }
  std::ranges::stable_sort(texts, std::greater(), [&](const std::string& text) { return uses.at(text); });
  texts.resize(std::min(texts.size(), kMostCommentsOffered));
  return texts;
}

Json open_requests_view(const CourseRequest& context, const tables::Store& store,
                        const course::Activity* activity) {
  Json list = Json::array();
  for (const Remark& request : tables::MarkingTables(store).unanswered(Remark::Kind::request)) {
    const course::ActivityProblem* const problem =
        context.course().problem(request.activity, request.problem);
    if (problem == nullptr || !is_of_own_student(context, request) ||
        (activity != nullptr && activity->id != request.activity))
      continue;
    list.push_back({{"name", context.name_of(request.student)},
                    {"activity", request.activity},
                    {"title", report::view_of(problem->version.title)},
                    {"text", printable(request.signature.note, 200)},
                    {"page", marking_page(*context.course().activity(request.activity), request.problem,
                                          request.student)}});
  }
  return list;
}

CourseRoutes remark_routes() {
  using enum Access;
  return {{"POST", "/activities/*/marking/*/*/comment", staff, for_writing<add_comment>},
          {"POST", "/activities/*/marking/*/*/withdraw", staff, for_writing<withdraw_comment>},
          {"POST", "/activities/*/marking/*/*/answer", staff, for_writing<answer_request>},
          {"POST", "/activities/*/problems/*/appeal", member, for_writing<ask_for_another_look>}};
}

}  // namespace judge::web
