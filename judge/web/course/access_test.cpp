// Every route of a course, against every role.

#include <regex>

#include "testing/site_fixture.hpp"
#include "web/contest/site.hpp"

namespace judge::web {
namespace {

/// Each line has a route, an address that it serves, and who is let in: a for ann, who made hand-in 1; b for
/// bob in her section; c for cat, who made hand-in 2 in another; i for tia, who assists in ann's; and t for
/// the teacher. "open" is for everyone, "for-b" only for cat's section, "asked" only for ann's, and "later"
/// has not opened. ANNS is the problem that was drawn for ann and not for bob. The routes that a course
/// shares with a contest are in the contest's table.
constexpr std::string_view kCourseDoors = R"(
GET / / abcit
GET /live /live abcit
GET /password /password abcit
POST /password /password abcit
GET /activities/* /activities/open abcit
GET /activities/* /activities/for-b ct
GET /activities/* /activities/later it
GET /activities/*/problems/* /activities/open/problems/sum abcit
GET /activities/*/problems/* /activities/for-b/problems/sum ct
GET /activities/*/problems/* /activities/later/problems/sum it
GET /activities/*/problems/*/statement.pdf /activities/later/problems/sum/statement.pdf
GET /activities/*/problems/*/samples/* /activities/open/problems/sum/samples/1.in abcit
GET /activities/*/problems/*/samples/* /activities/later/problems/sum/samples/1.in it
GET /activities/*/problems/*/files/* /activities/for-b/problems/sum/files/hint.txt ct
GET /activities/*/problems/*/tests/* /activities/open/problems/sum/tests/2.in it
GET /activities/*/problems/*/tests/* /activities/for-b/problems/sum/tests/2.in t
POST /activities/*/problems/*/submit /activities/for-b/problems/sum/submit ct
POST /activities/*/problems/*/try /activities/later/problems/sum/try it
POST /activities/*/problems/*/draft /activities/for-b/problems/sum/draft ct
GET /activities/*/problems/* /activities/asked/problems/choose abit
POST /activities/*/problems/*/answers /activities/asked/problems/choose/answers abit
GET /activities/*/problems/* /activities/asked/problems/choose?as=bob abit
GET /activities/*/problems/* /activities/asked/problems/understanding abit
GET /activities/*/problems/* /activities/asked/problems/ANNS ait
GET /activities/*/problems/*/samples/* /activities/asked/problems/ANNS/samples/1.in ait
POST /activities/*/problems/*/submit /activities/asked/problems/ANNS/submit ait
POST /activities/*/problems/*/try /activities/asked/problems/ANNS/try ait
POST /activities/*/problems/*/draft /activities/asked/problems/ANNS/draft ait
POST /activities/*/problems/*/appeal /activities/asked/problems/ANNS/appeal a
GET /activities/*/papers /activities/asked/papers it
GET /activities/*/papers /activities/for-b/papers t
GET /activities/*/analysis /activities/asked/analysis it
GET /activities/*/analysis /activities/for-b/analysis t
GET /api/course/activities/* /api/course/activities/asked abit
GET /api/course/activities/* /api/course/activities/later it
GET /practice /practice abcit
GET /activities/*/problems/* /activities/@practice/problems/open-to-all abcit
GET /activities/*/problems/* /activities/@practice/problems/choose
GET /activities/*/problems/* /activities/@practice/problems/ANNS
GET /teacher/new-questions /teacher/new-questions t
POST /teacher/previews/questions /teacher/previews/questions t
GET /teacher/problems/*/offers /teacher/problems/twice/offers t
POST /teacher/problems/*/offers /teacher/problems/twice/offers t
GET /activities/* /activities/quiz abit
GET /activities/* /activities/final it
GET /activities/*/problems/* /activities/quiz/problems/sum it
POST /activities/*/problems/*/submit /activities/quiz/problems/sum/submit it
POST /api/course/activities/*/submissions /api/course/activities/quiz/submissions
GET /activities/*/sources.zip /activities/quiz/sources.zip
GET /activities/*/import /activities/quiz/import
POST /activities/*/problems/*/reload /contests/quiz/problems/sum/reload t
GET /activities/*/students/* /activities/open/students/ann it
GET /activities/*/students/* /activities/open/students/cat t
GET /activities/*/students/* /activities/for-b/students/ann t
GET /activities/*/students/* /activities/quiz/students/ann it
POST /activities/*/students/*/dates /activities/open/students/ann/dates t
POST /activities/*/students/*/marks /activities/open/students/ann/marks it
POST /activities/*/students/*/marks /activities/open/students/cat/marks t
POST /activities/*/make-up /activities/open/make-up t
GET /activities/*/marking /activities/open/marking it
GET /activities/*/marking /activities/for-b/marking t
GET /activities/*/marking/* /activities/open/marking/sum it
GET /activities/*/marking/*/* /activities/open/marking/sum/ann it
GET /activities/*/marking/*/* /activities/open/marking/sum/cat t
POST /activities/*/marking/*/* /activities/open/marking/sum/ann it
POST /activities/*/marking/*/* /activities/open/marking/sum/cat t
POST /activities/*/marking/*/*/comment /activities/open/marking/sum/ann/comment it
POST /activities/*/marking/*/*/comment /activities/open/marking/sum/cat/comment t
POST /activities/*/marking/*/*/withdraw /activities/open/marking/sum/cat/withdraw t
POST /activities/*/marking/*/*/answer /activities/open/marking/sum/cat/answer t
POST /activities/*/problems/*/appeal /activities/open/problems/sum/appeal abc
POST /activities/*/problems/*/appeal /activities/for-b/problems/sum/appeal c
POST /activities/*/release /activities/open/release t
GET /activities/*/exam /activities/final/exam t
POST /activities/*/exam/practice /activities/final/exam/practice t
POST /activities/*/exam/*/release /activities/final/exam/ann/release t
GET /teacher/problems /teacher/problems t
POST /teacher/problems /teacher/problems t
GET /teacher/problems/* /teacher/problems/sum t
GET /teacher/problems/* /teacher/problems/..
POST /teacher/problems/* /teacher/problems/sum t
GET /teacher/problems/*/check /teacher/problems/sum/check t
POST /teacher/problems/*/check /teacher/problems/twice/check t
GET /teacher/new-problem /teacher/new-problem t
POST /teacher/new-problem /teacher/new-problem t
POST /teacher/previews/statement /teacher/previews/statement t
POST /teacher/previews/inputs /teacher/previews/inputs t
GET /teacher/new-assignment /teacher/new-assignment t
POST /teacher/new-assignment /teacher/new-assignment t
POST /teacher/new-assignment/preview /teacher/new-assignment/preview t
GET /teacher/activities/* /teacher/activities/open t
POST /teacher/activities/* /teacher/activities/open t
POST /teacher/activities/*/preview /teacher/activities/open/preview t
POST /teacher/activities/*/remove /teacher/activities/open/remove t
POST /teacher/accounts /teacher/accounts t
GET /teacher/copies /teacher/copies t
POST /teacher/copies /teacher/copies t
GET /activities/*/copies /activities/open/copies t
GET /activities/*/sources.zip /activities/open/sources.zip it
GET /activities/*/assignment.yaml /activities/open/assignment.yaml t
GET /activities/*/import /activities/open/import t
POST /activities/*/import /activities/open/import t
GET /submissions/* /submissions/1 ait
GET /submissions/* /submissions/2 ct
GET /submissions/*/files.zip /submissions/2/files.zip ct
GET /submissions/*/files/* /submissions/2/files/0 ct
POST /submissions/*/edit /submissions/1/edit a
POST /judge-errors/retry /judge-errors/retry it
POST /submissions/*/ask /submissions/1/ask ait
POST /submissions/*/reply /submissions/1/reply it
POST /submissions/*/reply /submissions/2/reply t
POST /submissions/*/retry /submissions/1/retry it
POST /submissions/*/retry /submissions/2/retry t
GET /gradebook /gradebook it
GET /gradebook.csv /gradebook.csv it
GET /gradebook.xlsx /gradebook.xlsx it
POST /gradebook/fill /gradebook/fill t
GET /teacher /teacher t
GET /teacher/changes /teacher/changes t
POST /teacher/changes /teacher/changes t
POST /teacher/reload /teacher/reload t
POST /activities/*/problems/*/rejudge /activities/open/problems/sum/rejudge t
POST /activities/*/problems/*/tests /activities/open/problems/sum/tests t
GET /teacher/accounts /teacher/accounts t
GET /students/* /students/ann it
GET /students/* /students/cat t
GET /students/* /students/olga
GET /announcements /announcements abcit
POST /announcements /announcements t
POST /announcements/*/withdraw /announcements/1/withdraw t
GET /teacher/platform /teacher/platform t
POST /teacher/platform/members /teacher/platform/members t
POST /teacher/platform/join /teacher/platform/join t
POST /teacher/platform/part /teacher/platform/part t
POST /teacher/platform/send /teacher/platform/send t
POST /teacher/platform/disconnect /teacher/platform/disconnect t
GET /teacher/slips /teacher/slips t
GET /api/contests /api/contests abcit
GET /api/course/gradebook /api/course/gradebook abcit
GET /api/course/submissions/* /api/course/submissions/1 ait
GET /api/course/submissions/* /api/course/submissions/2 ct
POST /api/course/activities/*/submissions /api/course/activities/for-b/submissions ct
POST /api/course/activities/*/submissions /api/course/activities/later/submissions it
POST /api/course/activities/*/marks /api/course/activities/open/marks it
GET - /contests/quiz/ abit
GET - /contests/quiz/scoreboard abt
GET - /contests/quiz/projector abt
GET - /contests/quiz/problems/sum abt
GET - /contests/quiz/teacher t
GET - /contests/quiz/activities/open/problems/sum
GET - /contests/quiz/submissions/1
GET - /contests/final/ it
GET - /contests/final/scoreboard t
GET - /api/contests/quiz/problems abt
GET - /api/contests/own-id/scoreboard t
POST - /contests/quiz/teacher/accounts/ann/password
POST /teacher/accounts/*/password /teacher/accounts/eve/password t)";

Term term_for_access() {
  return {R"(activities:
  - {id: open, assignment: week.yaml}
  - {id: for-b, assignment: week.yaml, sections: [B]}
  - {id: later, assignment: week.yaml, opens: 2090-01-01}
  - {id: quiz, contest: quiz.yaml, sections: [A]}
  - {id: final, contest: final.yaml, opens: 2090-01-01, exam: true}
  - {id: asked, assignment: asked.yaml, sections: [A]}
)",
          {{"asked.yaml", "problems: [choose, {draw: 1, tags: [drawn]}]\nunderstanding: {questions: 1}\n"},
           {"problems/choose/questions.yaml", "- {id: q, text: Pick, choices: [x, y], answer: x}\n"},
           {"problems/open-to-all/questions.yaml", "- {id: q, text: Pick, choices: [x, y], answer: x}\n"},
           {"problems/open-to-all/problem.yaml", "practice: true\n"},
           {"problems/left/problem.yaml", "tags: [drawn]\n"},
           {"problems/left/samples/1.in", "1\n"},
           {"problems/left/reference.py", std::string(kTwice)},
           {"problems/right/problem.yaml", "tags: [drawn]\n"},
           {"problems/right/samples/1.in", "1\n"},
           {"problems/right/reference.py", std::string(kTwice)},
           {"week.yaml", "problems: [sum]\nlanguages: [python3]\nrubric: [{name: style, points: 5}]\n"},
           {"quiz.yaml", "name: Hidden quiz\nduration: 1h\nproblems: [sum]\nlanguages: [python3]\n"},
           {"final.yaml",
            "id: own-id\nname: Hidden final\nduration: 1h\nproblems: [sum]\nlanguages: [python3]\n"}}};
}

TEST(CourseAccess, TheTableHasEveryRoute) {
  const Strings shared = lone_contest_router().names();
  for (const std::string& name : course_router().names()) {
    if (name.find(" /activities") != std::string::npos || !contains(shared, name)) {
      EXPECT_THAT(kCourseDoors, HasSubstr("\n" + name + " "));
    }
  }
}

/// In a site, a link or a form that leads out of the course has lost its prefix.
void expect_links_within(const std::string& course, const std::string& page, const std::string& line) {
  static const std::regex link(R"re( (href|src|action|formaction|data-preview)="(/[^"]*)")re");
  for (std::sregex_iterator each(page.begin(), page.end(), link); each != std::sregex_iterator(); ++each)
    EXPECT_THAT(each->str(2), ::testing::MatchesRegex("/|/login|/static/.*|/courses/" + course + "/[^/]?.*"))
        << line;
  EXPECT_THAT(page, Not(HasSubstr(fmt::format("/courses/{0}/courses/{0}", course)))) << line;
}

/// `course` is empty unless it is served in a site.
void try_each_door(const Term& term, const std::string& course, const std::map<char, std::string>& names) {
  std::map<char, Visitor> readers;
  for (const auto& [letter, name] : names) readers.emplace(letter, term.visitor(name).in(course));
  for (const char student : {'a', 'c'}) {
    const Visitor& reader = readers.at(student);
    reader.result_of(
        nlohmann::json::parse(reader.hand_in("open", "sum", {{"a.py", std::string(kWrong)}}).body).at("id"));
  }
  readers.at('t').act("/contests/quiz/teacher/clock/start");
  const std::string anns =
      nlohmann::json::parse(readers.at('a').get("/api/course/activities/asked").body)["problems"][1]["id"];
  for (const std::string& line : split(replace_all(std::string(kCourseDoors), "ANNS", anns), "\n")) {
    Strings door = words(line);
    door.resize(4);
    for (const auto& [letter, reader] : readers) {
      const http::Answer answer = reader.send(
          reader.request(door[0], door[2], {{"kind", door[2].ends_with("dates") ? "none" : "criterion"}}));
      const bool is_refused = is_turned_away(answer);
      EXPECT_EQ(!is_refused, contains(door[3], letter)) << letter << " at " << line << ": " << answer.status;
      EXPECT_TRUE(letter == '?' || answer.status != 401) << letter << " at " << line;
      EXPECT_LT(answer.status, 500) << letter << " at " << line << ": " << answer.body;
      if (is_refused && letter != 't' && (contains("coh"s, letter) || has_text(line, "final"))) {
        EXPECT_THAT(answer.body, Not(HasSubstr("Hidden"))) << letter << " at " << line;
      }
      if (!course.empty() && !is_refused) expect_links_within(course, answer.body, line);
    }
  }
}

std::map<char, std::string> members_of_the_term() {
  return {{'?', ""}, {'a', "ann"}, {'b', "bob"}, {'c', "cat"}, {'i', "tia"}, {'t', "teacher"}};
}

TEST(CourseAccess, EachRouteAdmitsItsRolesAndNoOthers) {
  Term term = term_for_access();
  term.serve();
  try_each_door(term, "", members_of_the_term());
}

/// In the other course, bob teaches and "teacher" is a student. Olga is only there, and so is the site's
/// admin.
TEST(CourseAccess, ARoleInAnotherCourseOpensNothing) {
  Term term = term_for_access();
  add_second_course(term);
  term.serve(kSiteLine);
  std::map<char, std::string> names = members_of_the_term();
  names.insert({{'o', "olga"}, {'h', "head"}});
  try_each_door(term, "cs101", names);

  const Visitor teacher = term.visitor("teacher").in("cs101");
  const Visitor head = term.visitor("head").in("cs101");
  for (const std::string& name : contest_router().names()) {
    const Strings route = words(
        replace_all(replace_all(name, "/activities/*", "/activities/quiz"), "contests/*", "contests/quiz"));
    const std::string target = (route[1].starts_with("/api") ? "" : "/contests/quiz") +
                               replace_all(replace_all(route[1], "problems/*", "problems/sum"), "*", "1");
    if (!contains(words("/api /api/contests"), target) && route[0] != "OPTIONS") {
      EXPECT_TRUE(is_turned_away(head.send(head.request(route[0], target)))) << name;
    }
    if (route[0] == "GET" && !has_text(name, "/api") && !has_text(name, "live"))
      expect_links_within("cs101", teacher.get(target).body, name);
  }
  EXPECT_EQ(term.visitor("teacher").in("ds").get("/gradebook").status, 403);
  EXPECT_EQ(term.visitor("ann").in("ds").get("/submissions/1").status, 404);
}

TEST(CourseAccess, ListsHoldOnlyTheReadersStudents) {
  Term term = term_for_access();
  term.serve();
  for (const char* student : {"ann", "cat"}) term.hand_in(student, "open", "sum", kWrong);
  EXPECT_EQ(term.gradebook("ann").size(), 1);
  EXPECT_EQ(term.gradebook("ann").at("ann")["activities"].size(), 2);
  const Visitor tia = term.visitor("tia");
  for (const std::string page : {"/gradebook", "/gradebook.csv", "/activities/open",
                                 "/activities/open/sources.zip", "/api/course/gradebook"}) {
    EXPECT_THAT(tia.get(page).body, HasSubstr("ann")) << page;
    for (const char* query : {"", "?section=B"})
      EXPECT_THAT(tia.get(page + query).body, Not(::testing::ContainsRegex("Student cat|_cat_"))) << page;
  }
  const auto mark = [&](const std::string& student, double points) {
    http::Request asked = tia.request("POST", "/api/course/activities/open/marks");
    asked.body =
        nlohmann::json{{"student", student}, {"problem", "sum"}, {"criterion", "style"}, {"points", points}}
            .dump();
    return tia.send(asked).status;
  };
  EXPECT_EQ(mark("cat", 5), 404);
  EXPECT_EQ(mark("ann", 6), 400);
  EXPECT_EQ(mark("ann", 4.5), 201);
  EXPECT_EQ(tia.post("/activities/open/students/ann/marks",
                     {{"kind", "set"}, {"problem", "sum"}, {"points", "100"}})
                .status,
            403);
  EXPECT_EQ(term.marks_in("open"), "ann=4.5 bob=0 cat=? dan=0 eve=0");
}

TEST(CourseAccess, ALargeBodyIsTheTeachersOrAMembersProgram) {
  Term term = term_for_access();
  term.serve();
  const http::Fields large = Term::upload({{"class.zip", std::string(2'000'000, 'x')}});
  EXPECT_EQ(term.visitor("ann").post("/activities/open/import", large).status, 413);
  EXPECT_EQ(term.visitor("teacher").post("/activities/open/import", large).status, 400);

  const std::string submit = "/activities/open/problems/sum/submit";
  const http::Fields padded{{"language", "python3"}, {"source", "1"}, {"pad", std::string(2'000'000, 'x')}};
  EXPECT_EQ(term.visitor("bob").post(submit, padded).status, 200);
  EXPECT_EQ(term.visitor().post(submit, padded).status, 401);
  EXPECT_THAT(term.visitor().post("/login", padded).body, HasSubstr("limit for a request is 1 MiB"));
  for (const auto& [username, answer] : {std::pair("dan", 400), {"nobody", 401}}) {
    const Visitor script = Visitor::script(term.port, username);
    http::Request request = script.request("POST", "/api/course/activities/open/submissions");
    request.body = "{}" + std::string(2'000'000, ' ');
    EXPECT_EQ(script.send(request).status, answer) << username;
  }
  http::Request huge = term.visitor("bob").request("POST", submit);
  huge.body.resize(mebibytes(49).size(), 'x');
  EXPECT_THAT(term.visitor().send(huge).body, HasSubstr("limit for a request is 48 MiB"));
}

TEST(CourseAccess, AChangedPasswordIsNotKept) {
  Term term = term_for_access();
  term.folder.write("accounts.csv", term.folder.read("accounts.csv") + "fay,Fay,,,A\n");
  term.serve();
  const std::string generated = split(line_at(term.folder.read("data/passwords.csv"), 1), ",\r").back();
  const Visitor nobody = term.visitor();
  const std::string cookie =
      split(nobody.post("/login", {{"username", "fay"}, {"password", generated}}).headers.at("set-cookie"),
            ";")
          .front();
  const auto change = [&](const std::string& old, const std::string& again) {
    http::Request asked = nobody.request("POST", "/password",
                                         {{"old", old},
                                          {"new", "my own 密码"},
                                          {"again", again},
                                          {"token", Auth::form_token(cookie.substr(cookie.find('=') + 1))}});
    asked.headers["cookie"] = cookie;
    return nobody.send(asked).status;
  };
  EXPECT_EQ(change("a guess", "my own 密码"), 403);
  EXPECT_EQ(change(generated, "another one"), 400);
  EXPECT_EQ(change(generated, "my own 密码"), 200);
  EXPECT_EQ(change("my own 密码", "my own 密码"), 401) << "the old session has ended";
  term.visitor("ann").act("/password", {{"old", "pw-ann"}, {"new", "ann's own"}, {"again", "ann's own"}});

  term.folder.write("accounts.csv", term.folder.read("accounts.csv") + "gil,Gil,,,A\n");
  term.serve();
  for (const auto& [name, bytes] : term.folder.snapshot())
    EXPECT_FALSE(has_text(bytes, generated) || has_text(bytes, "my own")) << name;
  EXPECT_EQ(nobody.post("/login", {{"username", "fay"}, {"password", generated}}).status, 401);
  EXPECT_EQ(nobody.post("/login", {{"username", "fay"}, {"password", "my own 密码"}}).status, 200);
  EXPECT_EQ(nobody.post("/login", {{"username", "ann"}, {"password", "ann's own"}}).status, 200);
  EXPECT_THAT(term.visitor("teacher").get("/teacher/slips").body,
              ::testing::AllOf(HasSubstr("pw-bob"), Not(HasSubstr("pw-ann"))));
}

}  // namespace
}  // namespace judge::web
