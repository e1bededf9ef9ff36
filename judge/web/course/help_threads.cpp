#include "web/course/help_threads.hpp"

#include "report/view.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

using tables::Remark;

constexpr std::ptrdiff_t kMostQuestions = 20;
constexpr auto kNewsFor = std::chrono::days(7);

std::string place_of(const Remark& remark) {
  return fmt::format("/submissions/{}#help", remark.hand_in);
}

class HelpThread {
 public:
  HelpThread(const CourseRequest& context, const tables::Store& store, const tables::HandIn& hand_in)
      : context_(context), remarks_(tables::MarkingTables(store).remarks_on(hand_in.student)) {
    std::erase_if(remarks_, [&](const Remark& each) {
      return (each.kind != Remark::Kind::question && each.kind != Remark::Kind::reply) ||
             each.activity != hand_in.activity || each.problem != hand_in.problem ||
             tables::CourseTables(store).hand_in(each.hand_in).value().owner != hand_in.owner;
    });
  }

  const std::vector<Remark>& remarks() const { return remarks_; }

  /// Null unless a question waits.
  const Remark* waiting() const {
    const auto found = std::ranges::find_if(remarks_, [&](const Remark& each) {
      return each.kind == Remark::Kind::question &&
             std::ranges::count(remarks_, each.id, &Remark::subject) == 0;
    });
    return found == remarks_.end() ? nullptr : &*found;
  }

  /// Why the reader may not ask now; nothing if they may.
  std::optional<Message> objection() const {
    if (context_.is_staff()) return tr("Only a student can ask for help.");
    if (waiting() != nullptr) return tr("Your question waits for a reply, which will appear here.");
    if (std::ranges::count(remarks_, Remark::Kind::question, &Remark::kind) >= kMostQuestions)
      return tr("You have asked {} times about this problem. Speak to your teacher.", kMostQuestions);
    return std::nullopt;
  }

 private:
  const CourseRequest& context_;
  std::vector<Remark> remarks_;
};

/// A contest has its own questions, and nobody is helped during an exam.
bool offers_help(const CourseRequest& context, const tables::HandIn& hand_in) {
  return !context.course().activity(hand_in.activity)->contest && context.sittings.empty();
}

Response store_in_thread(CourseRequest& context, const tables::Store& store, const tables::HandIn& hand_in,
                         Remark remark, const Message& notice) {
  std::tie(remark.activity, remark.problem) = std::tie(hand_in.activity, hand_in.problem);
  remark.signature = signed_text(context);
  tables::MarkingTables(store).add(remark);
  context.touched = remark.student;
  return context.redirect(page_of(context, hand_in), notice);
}

Response ask(CourseRequest& context, const tables::Store& store) {
  const tables::JudgedHandIn hand_in = context.visible_hand_in(1, store);
  refuse_unless(offers_help(context, hand_in), Refusal::Kind::forbidden,
                tr("No help can be asked for during a contest or an exam."));
  if (const auto objection = HelpThread(context, store, hand_in).objection())
    throw Refusal(Refusal::Kind::conflict, *objection);
  return store_in_thread(
      context, store, hand_in,
      {.student = context.account->username, .kind = Remark::Kind::question, .hand_in = hand_in.id},
      tr("Your question has been sent, with this attempt."));
}

Response reply(CourseRequest& context, const tables::Store& store) {
  const tables::JudgedHandIn hand_in = context.visible_hand_in(1, store);
  const HelpThread thread(context, store, hand_in);
  const Remark* const question = thread.waiting();
  refuse_unless(question != nullptr && std::to_string(question->id) == context.field("question"),
                Refusal::Kind::conflict, tr("That question has had its reply already."));
  return store_in_thread(context, store, hand_in,
                         {.student = question->student,
                          .kind = Remark::Kind::reply,
                          .hand_in = question->hand_in,
                          .subject = question->id},
                         tr("Saved."));
}

/// Null if its problem is no longer in the course.
Json link_view(const CourseRequest& context, const Remark& remark) {
  const course::ActivityProblem* const problem = context.course().problem(remark.activity, remark.problem);
  if (problem == nullptr) return nullptr;
  return {{"name", context.name_of(remark.signature.author)},
          {"activity", remark.activity},
          {"title", report::view_of(problem->version.title)},
          {"text", printable(remark.signature.note, 200)},
          {"when", minute_text(context.course(), remark.signature.made)},
          {"page", place_of(remark)}};
}

}  // namespace

Json help_view(const CourseRequest& context, const tables::Store& store, const tables::HandIn& hand_in) {
  if (!offers_help(context, hand_in)) return nullptr;
  const HelpThread thread(context, store, hand_in);
  if (context.is_staff() && thread.remarks().empty()) return nullptr;
  Json said = Json::array();
  for (const Remark& each : thread.remarks()) {
    Json& view = said.emplace_back(link_view(context, each));
    view.update({{"text", each.signature.note},
                 {"is_reply", each.kind == Remark::Kind::reply},
                 {"other_attempt", each.hand_in == hand_in.id ? Json() : Json(each.hand_in)}});
  }
  const std::optional<Message> objection = thread.objection();
  return {
      {"said", said},
      {"form", page_of(context, hand_in)},
      {"may_ask", !objection},
      {"is_shared", context.course().activity(hand_in.activity)->is_for_teams},
      {"objection", objection && !context.is_staff() ? report::view_of(*objection) : Json()},
      {"waiting", context.is_staff() && thread.waiting() != nullptr ? Json(thread.waiting()->id) : Json()}};
}

Json waiting_questions_view(const CourseRequest& context, const tables::Store& store) {
  Json list = Json::array();
  for (const Remark& question : tables::MarkingTables(store).unanswered(Remark::Kind::question)) {
    if (Json view = link_view(context, question); !view.is_null() && is_of_own_student(context, question))
      list.push_back(std::move(view));
  }
  return list;
}

Json recent_replies_view(const CourseRequest& context, const tables::Store& store) {
  Json list = Json::array();
  if (!context.sittings.empty()) return list;
  for (const Remark& each : tables::MarkingTables(store).remarks_on(context.account->username)) {
    if (each.kind != Remark::Kind::reply || each.signature.made + kNewsFor < context.arrived) continue;
    if (Json view = link_view(context, each); !view.is_null()) list.insert(list.begin(), std::move(view));
  }
  return list;
}

CourseRoutes help_routes() {
  using enum Access;
  return {{"POST", "/submissions/*/ask", member, for_writing<ask>},
          {"POST", "/submissions/*/reply", staff, for_writing<reply>}};
}

}  // namespace judge::web
