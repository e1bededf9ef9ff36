// Signing in and out, the scoreboard, questions, live updates and static files.

#include <fmt/format.h>

#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

using contest::Sight;

constexpr std::int64_t kSignInsAMinute = 30;
/// How old the clock in a shared page may be.
constexpr Duration kClockSlack = std::chrono::milliseconds(200);

Response asset(Visit& visit) {
  const auto found = visit.app.assets.find(join({visit.path.begin() + 1, visit.path.end()}, "/"));
  if (found == visit.app.assets.end()) refuse_as_missing();
  return found->second.for_request(visit.request);
}

Response with_session_cookie(const Visit& visit, Response response, const std::string& value) {
  // With no Max-Age it ends with the browser, as it should on a shared computer.
  response.headers.emplace_back(
      "Set-Cookie", fmt::format("{}={}; Path=/; HttpOnly; SameSite=Lax{}{}", visit.session_cookie_name(),
                                value, value.empty() ? "; Max-Age=0" : "",
                                visit.request.header("x-forwarded-proto") == "https" ? "; Secure" : ""));
  return response;
}

Response login_page(Visit& visit) {
  return visit.member ? visit.go_to("/") : visit.page("login.html", {"Sign in", "登录"});
}

Response sign_in(Visit& visit) {
  const auto welcome = [&visit] {
    visit.throttle("sign in", kSignInsAMinute);
    return with_session_cookie(visit, visit.go_to(visit.is_teacher() ? "/teacher" : "/"),
                               visit.app.gate.open_session(visit.member->username));
  };
  const auto refuse = [&visit] {
    return visit.failure(401, {"The username or the password is wrong.", "用户名或密码不正确。"});
  };
  return visit.authenticate(visit.field("username"), std::string(trim(visit.field("password"))), welcome,
                            refuse);
}

Response sign_out(Visit& visit) {
  visit.app.gate.close_session(visit.session);
  return with_session_cookie(visit, visit.go_to("/login"), "");
}

Response choose_language(Visit& visit) {
  const std::string back = visit.field("back");
  const bool is_ours = back.starts_with('/') && !back.starts_with("//") &&
                       std::ranges::all_of(back, [](char byte) { return byte > ' ' && byte != '\\'; });
  Response response = visit.go_to(is_ours ? back : "/");
  response.headers.emplace_back("Set-Cookie",
                                fmt::format("language={}; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax",
                                            visit.path[1] == "zh" ? "zh" : "en"));
  return response;
}

/// The projector shows what everyone may see, even when the teacher has opened it.
Sight sight_of_board(const Visit& visit) {
  return visit.path[0] == "projector" ? Sight::everyone : visit.sight();
}

Response make_board_page(Visit& visit) {
  const http::Prepared& table = visit.app.boards.table(sight_of_board(visit), visit.is_teacher());
  const contest::Contest& contest = visit.contest();
  Response response =
      visit.page(visit.path[0] + ".html", {"Scoreboard", "排行榜"},
                 {{"board_stamp", table.digest()},
                  {"can_reveal", visit.is_teacher() && contest.is_frozen() && contest.timeline().ended()}},
                 "scoreboard");
  // The table is too large to be copied about by a template.
  response.body = http::body_of(replace_all(*response.body, "<!--board-->", table.bytes()));
  return response;
}

Response board_page(Visit& visit) {
  if (visit.member != nullptr || visit.request.target != "/" + visit.path[0]) return make_board_page(visit);
  App::SharedPage& shared = visit.app.public_boards[{visit.request.target, visit.chinese()}];
  const std::uint64_t version = visit.contest().version();
  if (shared.version != version || Clock::now() >= shared.good_until)
    shared = {make_board_page(visit), version, Clock::now() + kClockSlack};
  return shared.response;
}

Response board_table(Visit& visit) {
  return visit.app.boards.table(sight_of_board(visit), visit.is_teacher()).for_request(visit.request);
}

Response live(Visit& visit) {
  App& app = visit.app;
  const std::shared_ptr<void> place = app.live.admit(visit.member);
  if (!place) return visit.failure(429, {"Too many pages are open.", "打开的页面太多了。"});
  const bool has_board = !visit.field("board").empty();
  const Sight sight = visit.field("board") == "projector" ? Sight::everyone : visit.sight();
  auto next = [&app, place, has_board, sight, member = visit.member, session = visit.session,
               sent = std::map<std::string, std::string>()]() mutable -> std::optional<std::string> {
    std::map<std::string, std::string> stamps = app.live.stamps(app.contest(), member);
    if (has_board) stamps["board"] = app.boards.table(sight).digest();
    if (stamps == sent) return "";
    const bool is_signed_out = member != nullptr && (!member->listed || app.gate.owner_of(session).empty());
    if (is_signed_out || (sight == Sight::teacher && !member->is_admin)) return std::nullopt;
    sent = stamps;
    return "retry: 2000\ndata: " +
           api::to_text({{"stamps", stamps}, {"clock", clock_of(app.contest(), member)}}) + "\n\n";
  };
  return {.type = "text/event-stream", .stream = http::Stream{std::move(next), ":\n\n"}};
}

Response questions_page(Visit& visit) {
  const contest::Contest& contest = visit.contest();
  Json posts = Json::array();
  for (auto post = contest.posts().rbegin(); post != contest.posts().rend(); ++post) {
    if (post->is_for(visit.member) && !post->answered)
      posts.push_back(post_view(contest, *post, *visit.member));
  }
  return visit.page("questions.html", {"Questions", "答疑"},
                    {{"posts", posts}, {"tasks", tasks_view(contest, visit.member)}}, "questions");
}

Response ask(Visit& visit) {
  visit.throttle("ask", kQuestionsAMinute);
  visit.app.host.post({.from = visit.is_teacher() ? "" : visit.member->username,
                       .problem = visit.field("problem"),
                       .text = visit.field("text")});
  return visit.go_to("/questions", {"Sent.", "已发送。"});
}

Response reply(Visit& visit) {
  const std::vector<contest::Post>& posts = visit.contest().posts();
  const auto question =
      std::ranges::find(posts, parse_number<std::int64_t>(visit.path[1]).value_or(0), &contest::Post::number);
  if (question == posts.end()) refuse_as_missing();
  visit.app.host.post({.to = visit.field("to") == "all" ? "" : question->from,
                       .reply_to = question->number,
                       .problem = visit.contest().task(question->problem) ? question->problem : "",
                       .text = visit.field("text")});
  return visit.go_to("/questions", {"Sent.", "已发送。"});
}

}  // namespace

Routes common_routes() {
  using enum Access;
  return {{"GET", "/scoreboard/table", viewer, board_table},
          {"GET", "/scoreboard", viewer, board_page},
          {"GET", "/projector/table", viewer, board_table},
          {"GET", "/projector", viewer, board_page},
          {"GET", "/live", viewer, live},
          {"GET", "/static/**", anyone, asset},
          {"GET", "/language/*", anyone, choose_language},
          {"GET", "/login", anyone, login_page},
          {"POST", "/login", anyone, sign_in},
          {"POST", "/logout", member, sign_out},
          {"GET", "/questions", member, questions_page},
          {"POST", "/questions", member, ask},
          {"POST", "/questions/*", teacher, reply}};
}

}  // namespace judge::web
