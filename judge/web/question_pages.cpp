// Questions, answers and announcements.

#include "base/encoding.hpp"
#include "base/message.hpp"
#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

using contest::Post;

/// The same words from the same person within this time are one post, sent again.
constexpr contest::Span kResendTime = std::chrono::minutes(2);

Response questions_page(Visit& visit) {
  const contest::Contest& contest = visit.contest();
  Json posts = Json::array();
  for (auto post = contest.posts().rbegin(); post != contest.posts().rend(); ++post) {
    if (post->is_for(visit.member) && !post->answered)
      posts.push_back(post_view(contest, *post, *visit.member));
  }
  return visit.page("questions.html", tr("Questions"),
                    {{"posts", posts}, {"tasks", tasks_view(contest, visit.member)}}, "questions");
}

/// Null if the visitor can read none of that number.
const Post* post_numbered(const Visit& visit, std::string_view number) {
  const std::vector<Post>& posts = visit.contest().posts();
  const auto found = std::ranges::find(posts, parse_number<std::int64_t>(number).value_or(0), &Post::number);
  return found != posts.end() && found->is_for(visit.member) ? &*found : nullptr;
}

/// A page that got no response cannot tell whether its post was saved, so people send it again.
Response send_once(Visit& visit, const contest::Posted& post) {
  const contest::Contest& contest = visit.contest();
  const std::string text = printable(trim(with_unix_newlines(post.text)));
  const bool is_repeat = std::ranges::any_of(contest.posts(), [&](const Post& old) {
    const bool is_fresh = contest.now() - old.at < kResendTime || (!old.from.empty() && !old.answered);
    return is_fresh && std::tie(old.from, old.to, old.reply_to, old.problem, old.text) ==
                           std::tie(post.from, post.to, post.reply_to, post.problem, text);
  });
  if (is_repeat) return visit.go_to("/questions", tr("That had been sent already."));
  visit.app.host.post(post);
  return visit.go_to("/questions", tr("Sent."));
}

/// A post about `earlier`, on the same problem.
contest::Posted reply_to(const Visit& visit, const Post* earlier) {
  if (earlier == nullptr) refuse_as_missing();
  const bool has_problem =
      visit.contest().task(earlier->problem) && visit.contest().shows_problems_to(visit.member);
  return {.reply_to = earlier->number, .problem = has_problem ? earlier->problem : ""};
}

Response ask(Visit& visit) {
  visit.throttle("ask", kQuestionsAMinute);
  const bool follows_up = !visit.is_teacher() && !visit.field("reply_to").empty();
  contest::Posted post = follows_up ? reply_to(visit, post_numbered(visit, visit.field("reply_to")))
                                    : contest::Posted{.problem = visit.field("problem")};
  post.from = visit.is_teacher() ? "" : visit.member->username;
  post.text = visit.field("text");
  return send_once(visit, post);
}

Response answer(Visit& visit) {
  const Post* const question = post_numbered(visit, visit.path[1]);
  contest::Posted post = reply_to(visit, question);
  // At most one of the two names a student.
  if (visit.field("to") != "all") post.to = question->from + question->to;
  post.text = visit.field("text");
  return send_once(visit, post);
}

}  // namespace

Routes question_routes() {
  using enum Access;
  return {{"GET", "/questions", member, questions_page},
          {"POST", "/questions", member, ask},
          {"POST", "/questions/*", teacher, answer}};
}

}  // namespace judge::web
