// Several courses under one sign-in.

#include "testing/person_fixture.hpp"
#include "testing/postgres_server.hpp"
#include "testing/site_fixture.hpp"
#include "web/hosting/serving.hpp"

namespace judge::web {
namespace {

using nlohmann::json;
using ::testing::AllOf;

class TwoCourses : public ::testing::Test {
 protected:
  TwoCourses() { add_second_course(term); }

  Visitor in(const std::string& course, const std::string& username) const {
    return term.visitor(username).in(course);
  }
  int sign_in(const std::string& username, const std::string& password) const {
    return term.visitor().post("/login", {{"username", username}, {"password", password}}).status;
  }
  /// Returns its score.
  json hand_in(const std::string& course, const std::string& username, std::string_view source) const {
    const Visitor student = Visitor::script(term.port, username).in(course);
    const http::Answer sent =
        student.hand_in("open", course == "cs101" ? "sum" : "twice", {{"a.py", std::string(source)}});
    EXPECT_THAT(sent.headers.at("location"), StartsWith("/api/courses/" + course + "/submissions/"));
    return student.result_of(json::parse(sent.body).at("id")).at("score");
  }
  json mark_of(const std::string& course, const std::string& username) const {
    return json::parse(in(course, username).get("/api/course/gradebook").body)
        .at("/students/0/activities/open/score"_json_pointer);
  }

  Term term{"activities:\n  - {id: open, assignment: week.yaml}\n",
            {{"week.yaml", "problems: [sum]\nlanguages: [python3]\nhints: none\ndeadline: 2037-03-01\n"}}};
};

TEST_F(TwoCourses, OnePasswordOpensEachCourseWithItsOwnRoleAndWork) {
  term.serve(kSiteLine);
  EXPECT_EQ(json::parse(term.visitor("bob").get("/api/courses").body),
            json::parse(R"([{"id": "cs101", "name": "Programming", "role": "student"},
                            {"id": "ds", "name": "Structures", "role": "teacher"}])"));
  EXPECT_EQ(sign_in("bob", "other"), 401);
  EXPECT_EQ(hand_in("cs101", "ann", kSmallOnly), 30);
  EXPECT_EQ(hand_in("ds", "ann", kTwice), 100);
  const Visitor ann = term.visitor("ann");
  ann.in("ds").act("/password", {{"old", "pw-ann"}, {"new", "ann's own"}, {"again", "ann's own"}});
  EXPECT_EQ(ann.in("cs101").get("/").status, 303);

  term.folder.write("ds/accounts.csv",
                    replace_all(term.folder.read("ds/accounts.csv"), "pw-olga", "changed"));
  term.folder.write("course.yaml", "id: [broken");
  term.serve(kSiteLine);
  EXPECT_EQ(sign_in("ANN", "ann's own"), 200);
  EXPECT_EQ(sign_in("olga", "changed"), 401);
  EXPECT_THAT(in("cs101", "teacher").get("/gradebook.csv").body, HasSubstr("ann,Student ann,A,30"));
  EXPECT_THAT(in("ds", "bob").get("/gradebook.csv").body, HasSubstr("ann,Ann,,100"));
}

TEST_F(TwoCourses, ListingSomeoneGivesNoPowerOverThem) {
  term.folder.write("accounts.csv", term.folder.read("accounts.csv") + "fay,Fay,,,A\ngil,Gil,,,A\n");
  term.folder.write("ds/accounts.csv", term.folder.read("ds/accounts.csv") + "fay,Fay,,\n");
  term.serve(kSiteLine);
  const auto password_of = [&](const std::string& username) {
    const Strings cells = split(term.folder.read("site-data/passwords.csv"), ",\r\n");
    return *std::next(std::ranges::find(cells, username));
  };
  EXPECT_THAT(term.server->errors(), HasSubstr("under other names"));
  EXPECT_THAT(term.visitor("ann").get("/").body, HasSubstr("Student ann"));
  const Visitor bob = in("ds", "bob");
  const Visitor teacher = in("cs101", "teacher");
  EXPECT_THAT(bob.get("/teacher/slips").body,
              AllOf(HasSubstr("pw-olga"), Not(HasSubstr(password_of("fay"))), Not(HasSubstr(">other<"))));
  EXPECT_THAT(teacher.get("/teacher/slips").body,
              AllOf(HasSubstr(password_of("gil")), Not(HasSubstr(password_of("fay")))));
  for (const std::string username : {"ann", "teacher", "fay", "head"})
    EXPECT_EQ(bob.post("/teacher/accounts/" + username + "/password").status, 403) << username;
  EXPECT_EQ(bob.post("/teacher/accounts/olga/password").status, 200);
  EXPECT_EQ(sign_in("olga", password_of("olga")), 200);

  // Her work in ds stays, and so does what guards it.
  term.folder.write("ds/accounts.csv", replace_all(term.folder.read("ds/accounts.csv"), "fay,Fay,,\n", ""));
  bob.act("/teacher/reload");
  Term::apply_proposal(bob);
  EXPECT_EQ(teacher.post("/teacher/accounts/fay/password").status, 403);
  const Visitor head = term.visitor("head");
  const std::string slip = head.act("/teacher/accounts/fay/password");
  EXPECT_THAT(head.get(slip).body, HasSubstr(password_of("fay")));

  term.serve(kSiteLine + " --reset-password HEAD"s);
  EXPECT_EQ(sign_in("head", password_of("head")), 200);
}

TEST_F(TwoCourses, TheSitesOwnRoutesAdmitTheirRolesAndNoOthers) {
  // Each line has a route, an address, and who is let in: ? for a stranger, b for a teacher, h for the admin.
  constexpr std::string_view kDoors = R"(
GET /language/* /language/zh ?bh
GET /login /login ?bh
POST /login /login bh
GET /static/** /static/site.css ?bh
GET / / bh
GET /api/courses /api/courses bh
GET /courses/** /courses/none/
GET /api/courses/** /api/courses/none/gradebook
GET /password /password bh
POST /password /password bh
GET /teacher /teacher h
POST /teacher/backup /teacher/backup h
POST - /courses/ds/teacher/backup
GET /teacher/accounts /teacher/accounts h
GET /teacher/slips /teacher/slips h
POST /teacher/accounts/*/password /teacher/accounts/olga/password h
POST /teacher/new-course /teacher/new-course h
POST /teacher/course-file /teacher/course-file h
POST /teacher/next-year /teacher/next-year h
POST /teacher/courses/*/archive /teacher/courses/cs101/archive h
GET /lti/keys /lti/keys ?bh
GET /lti/platforms /lti/platforms h
POST /lti/platforms /lti/platforms h
POST /lti/invitation /lti/invitation h
POST /lti/platforms/*/remove /lti/platforms/1/remove h
GET /lti/register/* /lti/register/guess
GET /lti/login /lti/login
POST /lti/login /lti/login
GET /lti/check /lti/check
POST /lti/launch /lti/launch
GET /lti/continue /lti/continue
POST /lti/join /lti/join
POST /lti/choose /lti/choose
POST /logout /logout bh)";
  for (const Router& router : {lobby_router(), platform_router()}) {
    for (const std::string& name : router.names()) EXPECT_THAT(kDoors, HasSubstr("\n" + name + " "));
  }
  term.serve(kSiteLine);
  for (const auto& [letter, name] : std::map<char, std::string>{{'?', ""}, {'b', "bob"}, {'h', "head"}}) {
    Visitor reader = term.visitor(name);
    for (const std::string& line : split(kDoors, "\n")) {
      Strings door = words(line);
      door.resize(4);
      const http::Answer answer = reader.send(reader.request(
          door[0], door[2], {{"username", name}, {"password", "pw-" + name}, {"course", "ds"}}));
      EXPECT_EQ(!is_turned_away(answer), contains(door[3], letter)) << name << " at " << line;
      EXPECT_LT(answer.status, 500) << name << " at " << line;
      if (door[2] == "/login") reader = term.visitor(name);
    }
  }
}

TEST_F(TwoCourses, ARushInOneDoesNotHoldUpTheOther) {
  term.serve(kSiteLine + " --jobs 1"s);
  const Visitor olga = Visitor::script(term.port, "olga").in("ds");
  hand_in("ds", "olga", kTwice);
  const Visitor cat = Visitor::script(term.port, "cat").in("cs101");
  std::string last;
  for (int count = 0; count < 40; ++count)
    last = json::parse(
        cat.hand_in("open", "sum", {{"a.py", fmt::format("import time\ntime.sleep(0.3)\nprint({})", count)}})
            .body)["id"];
  EXPECT_EQ(hand_in("ds", "olga", kSquare), 0);
  EXPECT_TRUE(json::parse(cat.get("/api/course/submissions/" + last).body).at("verdict").is_null());
}

TEST_F(TwoCourses, ASeatInAnExamClosesTheOtherCoursesAndBeingListedDoesNot) {
  term.set_course(
      "activities:\n  - {id: final, assignment: week.yaml, exam: true, opens: 2020-01-01, closes: "
      "2090-01-01}\n");
  term.serve(kSiteLine);
  const Visitor ann = term.visitor("ann");
  EXPECT_EQ(ann.in("cs101").get("/").status, 200);
  EXPECT_EQ(ann.in("ds").get("/activities/open").status, 200);
  EXPECT_EQ(ann.in("cs101").get("/activities/final").status, 200);
  for (int start = 0; start < 2; ++start) {
    for (const char* page : {"/activities/open", "/", "/announcements", "/api/course/gradebook"})
      EXPECT_EQ(ann.in("ds").get(page).status, 403) << page;
    term.serve(kSiteLine);
  }
  term.serve_at(to_minute_string(present_moment() + 13h, parse_time_zone("+08:00")), kSiteLine);
  EXPECT_EQ(ann.in("ds").get("/activities/open").status, 200);
}

TEST_F(TwoCourses, AnAdminAddsCopiesAndArchivesCoursesInTheBrowser) {
  term.serve(kSiteLine);
  hand_in("ds", "olga", kTwice);
  Person head(term.port, "head");
  head.look("site-courses");
  head.go("/teacher");
  head.type("#new-course [name=id]", "algo");
  head.type("#new-course [name=name_zh]", "算法");
  head.click("#new-course button");
  EXPECT_TRUE(head.sees("#courses", "算法"));
  head.evaluate("document.querySelector('#next-year select').value = 'ds'");
  head.type("#next-year [name=id]", "ds-next");
  head.click("#next-year button");
  EXPECT_TRUE(head.sees("#courses", "ds-next"));
  head.click("#next-year button");
  EXPECT_TRUE(head.sees("#toast", "has, or had"));
  head.click("[data-course=ds] .archive");
  EXPECT_TRUE(head.sees("[data-course=ds]", "Archived"));
  head.click("#back-up");
  EXPECT_TRUE(head.sees("#last-backup", "The last backup was made"));
  head.look("site-desk");
  head.go("/teacher/accounts?q=olg");
  EXPECT_THAT(head.texts("#accounts tbody code"), ElementsAre("olga"));
  head.look("site-accounts");

  term.serve(kSiteLine);
  EXPECT_EQ(json::parse(term.visitor("head").get("/api/courses").body).size(), 3);
  EXPECT_EQ(list_files(term.folder / "ds-next/earlier/twice").size(), 1);
  const Visitor olga = in("ds", "olga");
  EXPECT_EQ(olga.hand_in("open", "twice", {{"a.py", "1"}}).status, 403);
  EXPECT_EQ(mark_of("ds", "olga"), 100);
  term.visitor("head").act("/teacher/courses/ds/archive", {{"choice", "restore"}});
  EXPECT_EQ(hand_in("ds", "olga", kSquare), 0);
}

TEST_F(TwoCourses, ALinkIntoACourseLeadsThroughTheSignInAndStaysInTheCourse) {
  term.serve(kSiteLine);
  Person ann(term.port, "ann");
  ann.follow("#logout button");
  ann.go("/courses/cs101/activities/open/problems/sum");
  ann.sign_in("ann");
  ann.write(kRight);
  ann.follow("#submit");
  EXPECT_TRUE(ann.sees("main", "Accepted"));
  EXPECT_EQ(ann.evaluate("location.pathname"), "/courses/cs101/submissions/1");
  ann.follow("#language");
  EXPECT_EQ(ann.evaluate("location.pathname"), "/courses/cs101/submissions/1");
  ann.follow("#all-courses");
  EXPECT_EQ(ann.texts("[data-course]").size(), 2);
  EXPECT_THAT(ann.complaints(), IsEmpty());
}

TEST_F(TwoCourses, ACourseThatCannotBeReadIsLeftOutAndDataOfTheWrongKindIsRefused) {
  term.serve("course.yaml --data data");
  term.serve(kSiteLine);
  term.server.reset();
  EXPECT_THAT(term.judge("serve site.yaml --data data").errors, HasSubstr("--into"));
  EXPECT_THAT(term.judge("serve course.yaml --data site-data").errors, HasSubstr("holds a site"));
  EXPECT_THAT(term.judge("move --data data --into site-data").errors,
              HasSubstr("has a course cs101 already"));
  fs::rename(term.folder / "site-data/courses/cs101", term.folder / "away");
  EXPECT_THAT(term.judge("move --data data --into site-data").errors,
              HasSubstr("ann is Student ann here and Ann there"));
  term.folder.write("site.yaml", "courses: [gone.yaml, ds/course.yaml, ./ds/course.yaml]\nadmins: [head]\n");
  EXPECT_EQ(term.judge("serve site.yaml --data new-data --listen 127.0.0.1:0").status, 2);
  term.serve(kSiteLine);
  EXPECT_THAT(term.visitor("head").get("/teacher").body,
              AllOf(HasSubstr("gone.yaml"), HasSubstr("has the id ds")));
  EXPECT_EQ(hand_in("ds", "olga", kTwice), 100);
}

TEST_F(TwoCourses, ItMovesToPostgresWhereAWorkerJudgesBothAndItsBackupGoesOn) {
  term.serve(kSiteLine);
  hand_in("ds", "ann", kTwice);
  term.server.reset();
  const PostgresServer postgres;
  const std::string database = " --database " + postgres.create("site");
  ASSERT_EQ(term.judge("move --data site-data" + database).status, 0);
  term.serve(kSiteLine + database + " --no-judging");
  // A course lets workers in as it opens.
  for (const char* course : {"cs101", "ds"}) in(course, "ann").get("/");
  const Service worker(term.command({"worker", "--database", postgres.url("site", "site_worker")}));
  EXPECT_EQ(hand_in("cs101", "ann", kSmallOnly), 30);
  EXPECT_EQ(hand_in("ds", "olga", kTwice), 100);

  ASSERT_EQ(term.judge("backup --data site-data --out backup" + database).errors, "");
  for (const char* gone : {"ds", "problems", "site-data"}) fs::remove_all(term.folder / gone);
  term.serve("backup/site.yaml --data backup");
  EXPECT_EQ(mark_of("ds", "ann"), 100);
  EXPECT_EQ(mark_of("cs101", "ann"), 30);
  EXPECT_EQ(hand_in("cs101", "ann", kRight), 100);
  EXPECT_EQ(term.server->errors().find("going on with"), std::string::npos);
}

}  // namespace
}  // namespace judge::web
