// Every route, against every role.

#include <regex>

#include "testing/contest_fixture.hpp"
#include "web/contest/site.hpp"

namespace judge::web {
namespace {

/// A route, an address that it serves, and who is let in: ? for anyone, a for ann, who made submission 1, b
/// for bob, and t for the teacher.
struct Door {
  std::string route;
  std::string target;
  std::string admitted;
};

std::vector<Door> doors() {
  std::vector<Door> list;
  for (const std::string& line : split(R"(
GET / / abt
GET /login /login ?abt
POST /login /login
GET /language/* /language/zh ?abt
GET /static/** /static/icon.svg ?abt
GET /live /live?board=scoreboard ?abt
GET /scoreboard /scoreboard ?abt
GET /scoreboard/table /scoreboard/table ?abt
GET /projector /projector ?abt
GET /projector/table /projector/table ?abt
GET /questions /questions abt
POST /questions /questions abt
POST /questions/* /questions/1 t
GET /activities/*/problems/* /problems/sum abt
GET /activities/*/problems/*/statement.pdf /problems/sum/statement.pdf abt
GET /activities/*/problems/*/samples/* /problems/sum/samples/1.in abt
GET /activities/*/problems/*/files/* /problems/sum/files/hint.txt abt
GET /activities/*/problems/*/tests/* /problems/sum/tests/2.in t
POST /activities/*/problems/*/submit /problems/sum/submit abt
POST /activities/*/problems/*/try /problems/sum/try abt
POST /activities/*/problems/*/draft /problems/sum/draft abt
POST /activities/*/problems/*/answers /problems/sum/answers abt
GET /activities/*/papers /activities/quiz/papers t
GET /activities/*/analysis /activities/quiz/analysis t
POST /activities/*/problems/*/rejudge /problems/sum/rejudge t
POST /activities/*/problems/*/reload /problems/sum/reload t
POST /activities/*/problems/*/tests /problems/sum/tests t
GET /submissions /submissions?account=ann&verdict=AC abt
GET /submissions/* /submissions/1 at
GET /submissions/*/files.zip /submissions/1/files.zip at
GET /submissions/*/files/* /submissions/1/files/0 at
GET /api/course/submissions/* /api/course/submissions/1
GET /activities/* /activities/quiz abt
POST /activities/*/problems/*/appeal /problems/sum/appeal ab
GET /activities/*/students/* /activities/quiz/students/ann t
POST /activities/*/students/*/marks /activities/quiz/students/ann/marks t
GET /activities/*/marking /activities/quiz/marking t
GET /activities/*/marking/* /activities/quiz/marking/sum t
GET /activities/*/marking/*/* /activities/quiz/marking/sum/ann t
POST /activities/*/marking/*/* /activities/quiz/marking/sum/ann t
POST /activities/*/marking/*/*/comment /activities/quiz/marking/sum/ann/comment t
POST /activities/*/marking/*/*/withdraw /activities/quiz/marking/sum/ann/withdraw t
POST /activities/*/marking/*/*/answer /activities/quiz/marking/sum/ann/answer t
POST /activities/*/release /activities/quiz/release t
GET /activities/*/copies /activities/quiz/copies t
POST /submissions/*/edit /submissions/1/edit a
POST /submissions/*/retry /submissions/1/retry t
GET /teacher /teacher t
POST /teacher/clock/* /teacher/clock/resume t
POST /teacher/reveal /teacher/reveal t
POST /teacher/report /teacher/report t
GET /teacher/report.zip /teacher/report.zip t
GET /teacher/report/** /teacher/report/grades.csv t
GET /teacher/accounts /teacher/accounts t
GET /teacher/slips /teacher/slips t
POST /teacher/backup /teacher/backup t
POST /teacher/accounts /teacher/accounts t
GET /teacher/changes /teacher/changes t
POST /teacher/changes /teacher/changes t
POST /teacher/reload /teacher/reload t
POST /teacher/accounts/*/time /teacher/accounts/bob/time t
GET /api /api ?abt
OPTIONS /api/** /api/contests ?abt
GET /api/contests /api/contests ?abt
GET /api/contests/* /api/contests/quiz ?abt
PATCH /api/contests/* /api/contests/quiz t
GET /api/contests/*/access /api/contests/quiz/access ?abt
GET /api/contests/*/account /api/contests/quiz/account abt
GET /api/contests/*/state /api/contests/quiz/state ?abt
GET /api/contests/*/scoreboard /api/contests/quiz/scoreboard ?abt
GET /api/contests/*/event-feed /api/contests/quiz/event-feed?stream=false ?abt
POST /api/contests/*/submissions /api/contests/quiz/submissions abt
POST /api/contests/*/clarifications /api/contests/quiz/clarifications abt
GET /api/contests/*/submissions/*/files /api/contests/quiz/submissions/1/files at
GET /api/contests/*/* /api/contests/quiz/problems ?abt
GET /api/contests/*/* /api/contests/quiz/submissions ?abt
GET /api/contests/*/* /api/contests/quiz/judgements ?abt
GET /api/contests/*/* /api/contests/quiz/runs ?abt
GET /api/contests/*/* /api/contests/quiz/awards ?abt
GET /api/contests/*/* /api/contests/quiz/accounts ?abt
GET /api/contests/*/* /api/contests/quiz/clarifications ?abt
GET /api/contests/*/*/* /api/contests/quiz/problems/sum ?abt
GET /api/contests/*/*/* /api/contests/quiz/accounts/ann at
GET /api/contests/*/*/* /api/contests/quiz/clarifications/1 at
POST /teacher/accounts/*/disqualify /teacher/accounts/bob/disqualify t
POST /teacher/accounts/*/password /teacher/accounts/spare/password t
POST /logout /logout abt)",
                                       "\n")) {
    Strings parts = words(line);
    parts.resize(4);
    list.push_back({parts[0] + " " + parts[1], parts[2], parts[3]});
  }
  return list;
}

bool is_turned_away(const http::Answer& answer) {
  return answer.status == 401 || answer.status == 403 || answer.status == 404 ||
         (answer.status == 303 && answer.headers.at("location") == "/login");
}

/// The answer to every GET, streams too.
std::map<std::string, std::string> all_that_is_seen(const Quiz& quiz, const Visitor& reader) {
  std::map<std::string, std::string> seen;
  for (const Door& door : doors()) {
    if (!door.route.starts_with("GET")) continue;
    const http::Answer answer = reader.get(door.target);
    seen[door.target] = std::to_string(answer.status) + answer.body;
  }
  seen["/live"] = quiz.live_state(reader).dump();
  for (const nlohmann::json& line : reader.feed()) seen["/feed"] += line.dump() + "\n";
  return seen;
}

void expect_nowhere(const Quiz& quiz, const std::string& username, const Strings& secrets) {
  for (const auto& [target, text] : all_that_is_seen(quiz, quiz.visitor(username))) {
    for (const std::string& secret : secrets)
      EXPECT_FALSE(has_text(text, secret)) << username << " sees " << secret << " at " << target;
  }
}

TEST(Access, TheTableHasEveryRoute) {
  for (const std::string& name : lone_contest_router().names())
    EXPECT_GT(std::ranges::count(doors(), name, &Door::route), 0) << name;
}

TEST(Access, EachRouteAdmitsItsRolesAndNoOthers) {
  Quiz quiz;
  quiz.folder.write("accounts.csv", accounts_of({"ann", "bob", "spare"}));
  fs::remove(quiz.folder / "problems/sum/statement.en.md");
  quiz.folder.write("problems/sum/statement.en.pdf", "%PDF-1.4 Secret story");
  const Visitor teacher = quiz.begin();
  const std::map<char, Visitor> roles{
      {'?', quiz.visitor()}, {'a', quiz.visitor("ann")}, {'b', quiz.visitor("bob")}, {'t', teacher}};
  ASSERT_EQ(teacher.verdict(roles.at('a').submit("sum", "# ann's idea\n"s + std::string(kWrong))), "WA");
  roles.at('a').act("/questions", {{"text", "ann's question"}});
  roles.at('a').post("/problems/sum/draft", {{"source", "# ann's draft"}});
  expect_nowhere(quiz, "", {"ann's", "ann&#39;s", "ann&apos;s", "731001", "1679003", "pw-", "Secret story"});
  expect_nowhere(quiz, "bob", {"ann's", "ann&#39;s", "ann&apos;s", "731001", "1679003", "pw-"});
  expect_nowhere(quiz, "ann", {"731001", "1679003", "pw-"});

  for (const Door& door : doors()) {
    for (const auto& [role, visitor] : roles) {
      const http::Answer answer =
          visitor.send(visitor.request(words(door.route)[0], door.target, {{"kind", "criterion"}}));
      EXPECT_EQ(!is_turned_away(answer), contains(door.admitted, role))
          << role << " " << door.route << " " << answer.status;
      EXPECT_LT(answer.status, 500) << door.route;
    }
  }
}

TEST(Access, NothingOfAProblemShowsBeforeTheStart) {
  Quiz quiz;
  quiz.serve();
  const Visitor teacher = quiz.visitor("teacher");
  teacher.submit("sum", kRight);
  teacher.act("/questions", {{"problem", "sum"}, {"text", "Welcome"}});
  for (const char* username : {"", "ann"})
    expect_nowhere(quiz, username, {"Secret", "秘密", "123 456", ":\"sum", "s/sum", "value=\"sum", "-sum"});
  EXPECT_THAT(teacher.get("/problems/sum").body, HasSubstr("Secret story"));
  EXPECT_EQ(
      quiz.visitor("ann").post("/problems/sum/submit", {{"language", "python3"}, {"source", "1"}}).status,
      404);
}

TEST(Access, APrivateScoreboardNeedsAnAccount) {
  Quiz quiz("public_scoreboard: false\n");
  quiz.begin();
  const Strings open{"/login", "/language/zh", "/static/icon.svg", "/api"};
  for (const Door& door : doors()) {
    if (!door.route.starts_with("GET") || contains(open, door.target)) continue;
    EXPECT_TRUE(is_turned_away(quiz.visitor().get(door.target))) << door.target;
  }
}

/// What each of `readers` sees of a contest in which ann's one program passes or fails, less times and
/// tokens.
std::vector<std::map<std::string, std::string>> views_when(bool passes, const std::string& rules,
                                                           const Strings& readers) {
  Quiz quiz(rules);
  if (passes) quiz.folder.write("problems/sum/cases/large/1.in", "300 400\n");
  const Visitor teacher = quiz.begin();
  EXPECT_EQ(teacher.verdict(quiz.visitor("ann").submit("sum", kSmallOnly)) == "AC", passes);
  const std::regex varying(
      R"(\d+:\d\d:\d\d(\.\d+)?|[0-9a-f]{32,}|left(&quot;|"):\d+|contest(&quot;:&quot;|":")[0-9a-f]{6})");
  std::vector<std::map<std::string, std::string>> views;
  for (const std::string& reader : readers) {
    for (auto& [target, text] : views.emplace_back(all_that_is_seen(quiz, quiz.visitor(reader))))
      text = std::regex_replace(text, varying, "~");
  }
  return views;
}

void expect_only_the_last_to_tell(const std::string& rules, const Strings& readers) {
  const auto passed = views_when(true, rules, readers);
  const auto failed = views_when(false, rules, readers);
  for (std::size_t reader = 0; reader + 1 < readers.size(); ++reader) {
    for (const auto& [target, text] : passed[reader])
      EXPECT_EQ(text, failed[reader].at(target)) << readers[reader] << target;
  }
  EXPECT_NE(passed.back().at("/submissions/1"), failed.back().at("/submissions/1"));
  EXPECT_EQ(passed.back().at("/projector/table"), failed.back().at("/projector/table"));
}

TEST(Access, AFrozenResultMakesNoDifferenceToWhatOthersSee) {
  expect_only_the_last_to_tell("freeze: 1h\n", {"", "bob", "ann"});
  expect_only_the_last_to_tell("freeze: 1h\nscoring: ioi\n", {"", "bob", "ann"});
}

TEST(Access, AHiddenResultMakesNoDifferenceEvenToItsAuthor) {
  expect_only_the_last_to_tell("scoring: oi\n", {"", "bob", "ann", "teacher"});
}

TEST(Access, AFormNeedsItsOwnSessionsTokenAndOrigin) {
  Quiz quiz;
  const Visitor teacher = quiz.begin();
  http::Request request = teacher.request("POST", "/teacher/clock/pause");
  request.headers["origin"] = "http://elsewhere.invalid";
  EXPECT_EQ(teacher.send(request).status, 403);
  request.headers.erase("origin");
  for (const std::string& body : {""s, quiz.visitor("ann").request("POST", "/").body}) {
    request.body = body;
    EXPECT_EQ(teacher.send(request).status, 403);
  }
  EXPECT_EQ(quiz.live_state(teacher)["clock"]["phase"], "running");
  http::Request by_cookie = teacher.request("GET", "/");
  by_cookie.target = "/api/contests/quiz/account";
  EXPECT_EQ(teacher.send(by_cookie).status, 401);
}

TEST(Access, CookiesAreSafeAndEndWithThePassword) {
  Quiz quiz;
  const Visitor teacher = quiz.begin();
  http::Request request =
      quiz.visitor().request("POST", "/login", {{"username", " ANN "}, {"password", "pw-ann"}});
  request.headers["x-forwarded-proto"] = "https";
  const http::Answer answer = teacher.send(request);
  EXPECT_THAT(answer.headers.at("set-cookie"), HasSubstr("; HttpOnly; SameSite=Lax; Secure"));
  EXPECT_THAT(answer.headers.at("content-security-policy"), StartsWith("default-src 'self';"));
  const std::string stored = quiz.folder.read("data/contest.db") + quiz.folder.read("data/contest.db-wal");
  EXPECT_THAT(stored, HasSubstr("$argon2id$"));
  EXPECT_FALSE(has_text(stored, "pw-ann"));

  const Visitor ann = quiz.visitor("ann");
  ann.api("/account");
  EXPECT_THAT(teacher.get(teacher.act("/teacher/accounts/ann/password")).body, Not(HasSubstr("pw-ann")));
  EXPECT_EQ(ann.get("/").status, 303);
  EXPECT_EQ(ann.get("/api/contests/quiz/account").status, 401);
  quiz.serve();
  const std::string password = words(replace_all(quiz.folder.read("data/passwords.csv"), ",", " ")).back();
  EXPECT_EQ(ann.post("/login", {{"username", "ann"}, {"password", "pw-ann"}}).status, 401);
  EXPECT_EQ(ann.post("/login", {{"username", "ann"}, {"password", password}}).status, 200);
}

TEST(Access, AnAccountIsTheSameInAnotherLetterCase) {
  Quiz quiz;
  const Visitor teacher = quiz.begin();
  quiz.folder.write("accounts.csv", accounts_of({"bob"}) + "ANN,Ann,team,fresh\n");
  teacher.act("/teacher/accounts");
  EXPECT_EQ(quiz.visitor().post("/login", {{"username", "ann"}, {"password", "pw-ann"}}).status, 401);
  EXPECT_EQ(quiz.visitor().post("/login", {{"username", "ann"}, {"password", "fresh"}}).status, 200);
}

TEST(Access, RatesAreLimitedByAccountAndNotByAddress) {
  Quiz quiz("submissions_per_minute: 2\n");
  quiz.begin();
  const Visitor ann = quiz.visitor("ann");
  const http::Fields program{{"language", "python3"}, {"source", "1"}};
  for (const int status : {200, 200, 429})
    EXPECT_EQ(ann.post("/problems/sum/submit", program).status, status);
  for (int guess = 0; guess < 12; ++guess)
    EXPECT_EQ(ann.post("/login", {{"username", "ann"}, {"password", "guess"}}).status,
              guess < 10 ? 401 : 429);
  EXPECT_EQ(quiz.visitor("bob").post("/problems/sum/submit", program).status, 200);
}

TEST(Access, BehindATrustedProxyWrongPasswordsLockOutOnlyTheirSender) {
  for (const bool is_trusted : {true, false}) {
    Quiz quiz(is_trusted ? "trusted_proxies: [127.0.0.0/8]\n" : "");
    quiz.serve();
    const auto sign_in = [&](const std::string& password, const std::string& from) {
      http::Request request =
          quiz.visitor().request("POST", "/login", {{"username", "teacher"}, {"password", password}});
      request.headers["x-forwarded-for"] = from;
      return quiz.visitor().send(request).status;
    };
    // The client wrote the first address itself.
    for (int guess = 0; guess < 11; ++guess)
      EXPECT_EQ(sign_in("guess", "192.0.2." + std::to_string(guess) + ", 192.0.2.99"),
                guess < 10 ? 401 : 429);
    EXPECT_EQ(sign_in("pw-teacher", "192.0.2.1"), is_trusted ? 200 : 429);
  }
}

TEST(Access, ACheckersMessageForTheJudgesIsNotShownToStudents) {
  Quiz quiz;
  quiz.folder.write("problems/sum/problem.yaml",
                    quiz.folder.read("problems/sum/problem.yaml") + "checker_convention: kattis\n");
  quiz.folder.write("problems/sum/checker.py", R"(import sys
said = input()
if said == open(sys.argv[2]).read().strip(): sys.exit(42)
open(sys.argv[3] + 'judgemessage.txt', 'w').write('for the judges')
if said == '0': open(sys.argv[3] + 'teammessage.txt', 'w').write('for the team')
sys.exit(43))");
  const Visitor teacher = quiz.begin();
  const Visitor ann = quiz.visitor("ann");
  for (const char* source : {"print(1)", "print(0)"}) {
    const std::string number = ann.submit("sum", source);
    ASSERT_EQ(teacher.verdict(number), "WA");
    ann.act("/problems/sum/try", {{"language", "python3"}, {"source", source}});
    ASSERT_TRUE(eventually([&] { return has_text(ann.get("/problems/sum").body, "data-tag"); }));
    for (const std::string& page : {"/problems/sum"s, "/submissions/" + number})
      EXPECT_THAT(ann.get(page).body, Not(HasSubstr("for the judges")));
  }
  EXPECT_THAT(ann.get("/problems/sum").body, HasSubstr("for the team"));
  EXPECT_THAT(teacher.get("/submissions/1").body, HasSubstr("for the judges"));
}

}  // namespace
}  // namespace judge::web
