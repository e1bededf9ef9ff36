// A course that is joined to the school's platform, over HTTPS.

#include <csignal>
#include <random>

#include "testing/mock_platform.hpp"
#include "testing/person_fixture.hpp"
#include "testing/questions_fixture.hpp"
#include "testing/site_fixture.hpp"

namespace judge::web {
namespace {

using nlohmann::json;
using PlatformState = MockPlatform::State;

class Launching : public ::testing::Test {
 protected:
  Launching() {
    add_second_course(term);
    setenv("SSL_CERT_FILE", tls.certificate.c_str(), 1);
    platform.with([](PlatformState& state) {
      state.users = {{"t", {"Tess Teacher", "", "Instructor"}},
                     {"n1", {"New One", "20270001"}},
                     {"n2", {"New Two", "20270002"}},
                     {"n3", {"无学号"}},
                     {"pa", {"Student ann", "ann"}},
                     {"pb", {"Student bob"}}};
    });
  }

  void serve(const std::string& line = kSiteLine) {
    term.serve(line + " --tls-cert cert.pem --tls-key key.pem");
    site = fmt::format("https://127.0.0.1:{}", term.port);
  }

  Traveller signed_in(const std::string& username) const {
    Traveller person(site);
    person.post("/login", {{"username", username}, {"password", "pw-" + username}});
    return person;
  }

  /// Where the platform's administrator is sent to register the tool.
  std::string invitation(const std::string& admin = "head") const {
    Traveller person = signed_in(admin);
    person.post("/lti/invitation");
    return http::with_query(
        "/lti/register/" + split(person.here(), "=").back(),
        {{"openid_configuration", platform.url() + "/configuration"}, {"registration_token", "invited"}});
  }

  /// Has the teacher link these activities of cs101, whose columns are then in the course's order.
  void link(const Strings& activities) {
    Traveller tess(site);
    if (has_text(tess.launch(platform, "t", "pick").body, R"(id="join")"))
      tess.go_on("/lti/join", {{"username", "teacher"}, {"password", "pw-teacher"}});
    http::Fields fields{{"course", "cs101"}};
    for (const std::string& id : activities) fields["link." + id] = id;
    const std::string jwt = Term::field_in(tess.go_on("/lti/choose", fields).body, "JWT");
    ASSERT_EQ(http::Caller().call({"POST", platform.url() + "/picked", {}, "JWT=" + jwt}).status, 200);
  }

  void connect(const Strings& activities = {"open"}) {
    serve();
    ASSERT_EQ(Traveller(site).get(invitation()).status, 200);
    link(activities);
  }

  /// Empty if the page is nobody's.
  static std::string who_is_at(const http::Answer& page) {
    const std::size_t at = page.body.find("data-me=\"") + 9;
    return page.status == 200 ? page.body.substr(at, page.body.find('"', at) - at) : "";
  }

  Traveller launched(const std::string& subject, const std::string& link = "0") {
    Traveller person(site);
    EXPECT_NE(who_is_at(person.launch(platform, subject, link)), "") << subject;
    return person;
  }

  static http::Answer submit(Traveller& student, const std::string& activity, std::string_view source) {
    return student.post("/courses/cs101/activities/" + activity + "/problems/sum/submit",
                        {{"language", "python3"}, {"source", std::string(source)}});
  }

  ::testing::AssertionResult has_marks(std::size_t column, const std::string& marks) {
    if (eventually([&] { return platform.marks_in(column) == marks; }, 30s))
      return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "it has " << platform.marks_in(column) << "\n"
                                         << term.server->errors();
  }

  static ::testing::AssertionResult shows(Traveller& reader, const std::string& page,
                                          const std::string& text) {
    std::string body;
    if (eventually([&] { return has_text(body = reader.get(page).body, text); }, 30s))
      return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << body;
  }

  /// The form that confirms each of these subjects as that username.
  static http::Fields confirming(const std::string& page, const FileSet& usernames) {
    const std::size_t at = page.find("name=\"member.") + 6;
    const std::string prefix = page.substr(at, page.find('.', at + 7) + 1 - at);
    http::Fields fields;
    for (const auto& [subject, username] : usernames) fields[prefix + subject] = username;
    return fields;
  }

  static constexpr const char* kPage = "/courses/cs101/teacher/platform";
  Term term{
      R"(activities:
  - {id: open, assignment: week.yaml}
  - {id: styled, assignment: styled.yaml}
  - {id: past, assignment: past.yaml}
  - {id: asked, assignment: asked.yaml}
)",
      with_questions(
          {{"week.yaml", "title: Week one\nproblems: [sum]\nlanguages: [python3]\nhints: none\n"},
           {"styled.yaml",
            "problems: [sum]\nlanguages: [python3]\nhints: none\nrubric: [{name: style, points: 20}]\n"},
           {"past.yaml", "problems: [sum]\nlanguages: [python3]\ndeadline: 2020-01-01\n"},
           {"asked.yaml", "problems: [choose]\nlanguages: [python3]\nfeedback: immediate\n"}})};
  const http::TlsFiles tls = make_certificate(term.folder.path());
  MockPlatform platform{tls};
  std::string site;
};

TEST_F(Launching, InAFrameWithThirdPartyCookiesBlockedTheMarkArrivesAndFollowsARejudge) {
  serve();
  EXPECT_THAT(Traveller(site).get("/login").body, Not(HasSubstr("go back and follow")));
  Browser browser(Pointer::mouse, Browser::Use::in_platforms);
  const auto sees = [&](const std::string& selector, const std::string& text) {
    return eventually([&] {
      bool found = false;
      error_of([&] { found = has_text(join(browser.texts(selector), " "), text); });
      return found;
    });
  };
  browser.open(site + invitation());
  ASSERT_TRUE(sees("#registered", "registered"));
  browser.open(platform.page_for("t", "pick"));
  browser.look_into_frame();
  browser.type("[name=username]", "teacher");
  browser.type("[name=password]", "pw-teacher");
  browser.click("#join button");
  browser.click("[name='link.open']");
  EXPECT_THAT(browser.texts("main b"), IsEmpty()) << "the platform's text stays text";
  browser.click(".choose button");
  ASSERT_TRUE(sees("#picked", "Added"));

  browser.open(platform.page_for("n1", "0"));
  browser.look_into_frame();
  ASSERT_TRUE(sees(".who", "New One"));
  EXPECT_EQ(browser.evaluate("document.cookie = 'a=1; Secure; SameSite=None', document.cookie"), "");
  browser.click("[data-problem=sum] .button");
  browser.type(".CodeMirror", kSmallOnly);
  browser.click("#submit");
  EXPECT_TRUE(has_marks(0, "n1=30"));
  EXPECT_THAT(platform.with([](PlatformState& state) { return state.marks.begin()->second.submitted; }),
              StartsWith("20"));

  term.folder.write("problems/sum/cases/large/1.in", "300 400\n");
  Traveller teacher = signed_in("teacher");
  teacher.post("/courses/cs101/teacher/reload");
  ASSERT_TRUE(shows(teacher, teacher.here(), "Marks that would change"));
  EXPECT_EQ(platform.marks_in(0), "n1=30") << "a preview moves nothing";
  teacher.post(teacher.here(), Term::choice(teacher.get(teacher.here()).body, "apply"));
  EXPECT_TRUE(has_marks(0, "n1=100"));

  browser.click("#logout button");
  EXPECT_TRUE(sees("#signed-out", "Follow the link"));
  EXPECT_THAT(Traveller(site).get("/courses/cs101/").body, HasSubstr("go back and follow"));
}

TEST_F(Launching, OnlyAFreshTokenFromThePlatformForThisBrowserLetsAnyoneIn) {
  connect();
  const auto refuses = [&](const std::function<void(json&)>& change) {
    Traveller person(site);
    return person.post("/lti/launch", person.begin_launch(platform, "n1", "0", change)).status == 403 &&
           who_is_at(person.get("/courses/cs101/")).empty();
  };
  const auto now = present_moment().time_since_epoch().count();
  for (const json& patch :
       {json{{"exp", now - 600}}, json{{"exp", nullptr}}, json{{"iat", now + 600}},
        json{{"nonce", "another"}}, json{{"aud", "client-2"}}, json{{"aud", {"client-1", "client-2"}}},
        json{{"iss", "https://elsewhere.example"}}, json{{"sub", nullptr}},
        json{{"https://purl.imsglobal.org/spec/lti/claim/version", "1.1"}},
        json{{"https://purl.imsglobal.org/spec/lti/claim/deployment_id", "2"},
             {"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint",
              {{"lineitems", "https://elsewhere.example"}}}},
        json{{"https://purl.imsglobal.org/spec/lti/claim/roles", {"Mentor"}}}})
    EXPECT_TRUE(refuses([&](json& claims) { claims.merge_patch(patch); })) << patch;
  EXPECT_FALSE(refuses([](json&) {}));

  Traveller person(site);
  http::Fields form = person.begin_launch(platform, "n1", "0");
  EXPECT_EQ(Traveller(site).post("/lti/launch", form).status, 403) << "in another's browser";
  Traveller copy = person;
  EXPECT_EQ(who_is_at(person.post("/lti/launch", form)), "20270001");
  EXPECT_EQ(copy.post("/lti/launch", form).status, 403) << "replayed";
  std::string used = form["id_token"];
  for (const auto& forge : std::vector<std::function<std::string(const std::string&)>>{
           [&](const std::string&) { return used; },
           [](const std::string& token) {
             return lti::SigningKey::generate().sign(lti::Token::parse(token)->claims);
           },
           [](const std::string& token) { return "eyJhbGciOiJub25lIn0." + split(token, ".")[1] + ".AA"; }}) {
    form = copy.begin_launch(platform, "n2", "0");
    form["id_token"] = forge(form["id_token"]);
    EXPECT_EQ(copy.post("/lti/launch", form).status, 403);
  }
  EXPECT_EQ(Traveller(site).get(invitation() + "x").status, 409);
}

TEST_F(Launching, KeysRotateOneIssuerHasManyPlatformsAndAFrameWithNoCookiesGetsAWindow) {
  connect();
  launched("n1");
  const lti::SigningKey old = platform.with(
      [](PlatformState& state) { return std::exchange(state.key, lti::SigningKey::generate()); });
  launched("n1");
  Traveller stale(site);
  http::Fields form = stale.begin_launch(platform, "n1", "0");
  form["id_token"] = old.sign(lti::Token::parse(form["id_token"])->claims);
  EXPECT_EQ(stale.post("/lti/launch", form).status, 403);

  MockPlatform other(tls);
  other.with([](PlatformState& state) {
    state.client_id = "client-2";
    state.users = {{"n1", {"Another School's", "20270001"}}};
  });
  const http::Fields hints = other.login_fields("n1", "0");
  EXPECT_EQ(Traveller(site).post("/lti/login", hints).status, 403);
  Traveller head = signed_in("head");
  EXPECT_THAT(head.post("/lti/platforms", {{"issuer", hints.at("iss")},
                                           {"client_id", " client-2 "},
                                           {"login_url", other.url() + "/login"},
                                           {"token_url", other.url() + "/token"},
                                           {"keys_url", other.url() + "/keys"}})
                  .body,
              ::testing::AllOf(HasSubstr("client-2"), HasSubstr("BEGIN PUBLIC KEY")));
  EXPECT_THAT(Traveller(site).launch(other, "n1").body, HasSubstr("has yet to connect"));
  launched("n1");

  Traveller safari(site);
  safari.keeps_cookies = false;
  const http::Answer page = safari.post("/lti/login", platform.login_fields("n1", "0"));
  EXPECT_THAT(page.body, HasSubstr(R"(lti_message_hint=0" target="_blank")"));
  EXPECT_THAT(page.headers.at("content-security-policy"), Not(HasSubstr("frame-ancestors")));
  EXPECT_THAT(head.get("/courses/ds/").headers.at("content-security-policy"),
              HasSubstr("frame-ancestors 'none'"));
}

TEST_F(Launching, NobodyIsJoinedToAnAccountByAGuess) {
  connect();
  platform.with([](PlatformState& state) {
    state.users["x1"] = {"Tess Teacher", "teacher"};
    state.users["x2"] = {"Student ann", "ANN"};
    state.users["x3"] = {"Olga", "olga"};
  });
  for (const char* subject : {"pa", "pb", "x1", "x2", "x3"}) {
    Traveller person(site);
    EXPECT_THAT(person.launch(platform, subject).body, HasSubstr("may be yours")) << subject;
    EXPECT_EQ(person.go_on("/lti/join", {{"username", "ann"}, {"password", "guess"}}).status, 401);
  }
  Traveller ann(site);
  ann.launch(platform, "pa");
  EXPECT_EQ(who_is_at(ann.go_on("/lti/join", {{"username", "ann"}, {"password", "pw-ann"}})), "ann");
  EXPECT_EQ(who_is_at(Traveller(site).launch(platform, "pa")), "ann");

  Traveller teacher = signed_in("teacher");
  const std::string page = teacher.post(kPage + "/members"s).body;
  const auto proposed = [&](const std::string& subject) {
    return Term::field_in(page, confirming(page, {{subject, ""}}).begin()->first);
  };
  EXPECT_THAT((Strings{proposed("n1"), proposed("n2"), proposed("x1"), proposed("x2"), proposed("x3")}),
              ElementsAre("20270001", "20270002", "", "", "olga"));
  for (const char* taken : {"ann", "teacher", "tia", "a b", "head"})
    EXPECT_EQ(teacher.post(kPage + "/join"s, confirming(page, {{"x2", taken}})).status, 400) << taken;
  teacher.post(kPage + "/join"s, confirming(page, {{"x3", "olga"}, {"n2", "cat"}}));

  // The teacher's word is for their own course.
  Traveller olga = launched("x3");
  for (const char* elsewhere : {"/", "/courses/ds/", "/courses/ds/activities/open"})
    EXPECT_EQ(who_is_at(olga.get(elsewhere)), "") << elsewhere;
  EXPECT_EQ(teacher.post("/courses/cs101/teacher/accounts/olga/password").status, 403);

  Traveller cat = launched("n2");
  submit(cat, "open", kRight);
  EXPECT_TRUE(has_marks(0, "n2=100"));
  teacher.post(kPage + "/part"s, {{"member", confirming(page, {{"n2", ""}}).begin()->first}});
  EXPECT_TRUE(has_marks(0, ""));
  EXPECT_EQ(who_is_at(cat.get("/courses/cs101/")), "");
  EXPECT_THAT(cat.launch(platform, "n2").body, HasSubstr("may be yours"));

  // Someone has typed the number of a student whom the class list gets only later.
  Traveller early = launched("n1");
  term.folder.write("accounts.csv", term.folder.read("accounts.csv") + "20270001,The Real One,,,A\n");
  teacher.post("/courses/cs101/teacher/changes",
               Term::choice(teacher.post("/courses/cs101/teacher/reload").body, "apply"));
  EXPECT_EQ(who_is_at(early.get("/courses/cs101/")), "");
  EXPECT_THAT(early.launch(platform, "n1").body, HasSubstr("may be yours"));

  // Teaching on the platform opens nothing here.
  platform.with([](PlatformState& state) { state.users["x4"] = {"Teacher", "teacher", "Instructor"}; });
  Traveller stranger(site);
  stranger.launch(platform, "x4", "pick");
  EXPECT_EQ(stranger.go_on("/lti/choose", {{"course", "cs101"}, {"link.open", "open"}}).status, 403);
  stranger.go_on("/lti/join", {{"username", "bob"}, {"password", "pw-bob"}});
  for (const char* course : {"cs101", "ds"})
    EXPECT_EQ(stranger.go_on("/lti/choose", {{"course", course}, {"link.open", "open"}}).status, 403);
}

TEST_F(Launching, OnlyFinalMarksAreSentAndTheyOutlastOutagesAndRestarts) {
  connect({"open", "styled", "past"});
  Traveller one = launched("n1");
  Traveller two = launched("n2");
  Traveller teacher = signed_in("teacher");
  teacher.post(kPage + "/send"s);
  EXPECT_TRUE(has_marks(2, "n1=0 n2=0")) << "its column is on the list's second page";
  submit(one, "styled", kRight);
  teacher.post("/courses/cs101/activities/styled/students/20270001/marks",
               {{"kind", "criterion"}, {"problem", "sum"}, {"criterion", "style"}, {"points", "12"}});
  for (const std::string_view source : {kSmallOnly, kRight, kLargeOnly}) submit(one, "open", source);
  EXPECT_TRUE(has_marks(0, "n1=70"));
  EXPECT_EQ(platform.marks_in(1), "") << "it is not released";
  teacher.post("/courses/cs101/activities/styled/release");
  EXPECT_TRUE(has_marks(1, "n1=112"));

  // A new attempt waits to be marked, and the old mark must not be erased meanwhile.
  submit(one, "styled", kSmallOnly);
  teacher.post("/courses/cs101/activities/past/students/20270002/dates", {{"kind", "excusal"}});
  EXPECT_TRUE(has_marks(2, "n1=0"));
  EXPECT_EQ(platform.marks_in(1), "n1=112");

  platform.with([](PlatformState& state) { state.outage = 503; });
  submit(one, "open", kRight);
  submit(two, "open", kRight);
  EXPECT_TRUE(shows(teacher, "/courses/cs101/", "have not reached the platform"));
  EXPECT_TRUE(shows(teacher, kPage, "HTTP 503"));
  for (const std::string& id : words("20270001 20270002"))
    EXPECT_TRUE(shows(teacher, kPage, "/activities/open/students/" + id));
  term.server->stop(SIGKILL);
  platform.with([](PlatformState& state) {
    state.outage = 0;
    state.users["n2"].role = "Mentor";
  });
  serve();
  EXPECT_TRUE(has_marks(0, "n1=100"));
  EXPECT_TRUE(shows(teacher, kPage, "still a student"));
  platform.with([](PlatformState& state) {
    state.users["n2"].role = "Learner";
    state.access_tokens.clear();
  });
  EXPECT_TRUE(has_marks(0, "n1=100 n2=100"));

  ASSERT_EQ(term.judge("backup --data site-data --out backup").status, 0);
  submit(one, "open", kWrong);
  EXPECT_TRUE(has_marks(0, "n1=0 n2=100"));
  term.server.reset();
  fs::remove_all(term.folder / "site-data");
  fs::rename(term.folder / "backup", term.folder / "site-data");
  serve("site-data/site.yaml --data site-data");
  EXPECT_TRUE(shows(teacher, kPage, "copied or moved"));
  EXPECT_EQ(platform.marks_in(0), "n1=0 n2=100");
  teacher.post(kPage + "/send"s, {{"choice", "everything"}});
  EXPECT_TRUE(has_marks(0, "n1=100 n2=100"));

  platform.with([](PlatformState& state) { state.users.erase("n2"); });
  teacher.post(kPage + "/members"s);
  EXPECT_THAT(teacher.get("/courses/cs101/gradebook.csv").body,
              ::testing::AllOf(HasSubstr("20270001"), Not(HasSubstr("20270002"))));
}

TEST_F(Launching, CanvasKeepsOneClassWhenJudgeIsInstalledAgainAndAColumnFollowsItsLink) {
  platform.with([](PlatformState& state) { state.is_canvas = true; });
  connect();
  EXPECT_THAT(platform.with([](PlatformState& state) { return state.tool.dump(); }),
              HasSubstr("/lti/assignment_selection"));
  Traveller one = launched("n1");
  submit(one, "open", kRight);
  EXPECT_TRUE(has_marks(0, "n1=100"));

  platform.with([](PlatformState& state) { state.deployment = "2"; });
  Traveller two = launched("n2");
  submit(two, "open", kSmallOnly);
  EXPECT_TRUE(has_marks(0, "n1=100 n2=30"));

  // The link gets another activity, and the list of columns goes on naming the first.
  platform.with([](PlatformState& state) { state.links[0]["custom"]["activity"] = "past"; });
  launched("n1");
  EXPECT_TRUE(has_marks(0, "n1=0 n2=0"));
  link({"open"});
  EXPECT_TRUE(has_marks(1, "n1=100 n2=30"));
  EXPECT_EQ(platform.marks_in(0), "n1=0 n2=0");

  // Moodle changes both, and nobody need follow the link.
  platform.with([](PlatformState& state) {
    state.links[1]["custom"]["activity"] = state.links[1]["lineItem"]["resourceId"] = "past";
  });
  signed_in("teacher").post(kPage + "/send"s);
  EXPECT_TRUE(has_marks(1, "n1=0 n2=0"));
}

TEST_F(Launching, ACourseAloneKeepsItsExamRulesDrawsPapersAndLosesNobodyToAnApply) {
  for (const std::string id : {"left", "right"}) {
    term.folder.write("problems/" + id + "/problem.yaml", "tags: [drawn]\n");
    term.folder.write("problems/" + id + "/samples/1.in", "1\n");
    term.folder.write("problems/" + id + "/reference.py", kTwice);
  }
  term.folder.write("accounts.csv", "username,role,password\nteacher,teacher,pw-teacher\n");
  term.folder.write(
      "exam.yaml",
      "problems: [sum, {draw: 1, tags: [drawn], points: 50}]\nlanguages: [python3]\ndeadline: 2021-01-01\n");
  const std::string rest = "assignment: exam.yaml, exam: true, opens: 2020-01-01, closes: 2090-01-01}\n";
  term.set_course("activities:\n  - {id: open, assignment: week.yaml}\n  - {id: final, " + rest);
  serve("course.yaml --data data");
  ASSERT_EQ(Traveller(site).get(invitation("teacher")).status, 200);
  link({"open", "final"});
  Traveller teacher = signed_in("teacher");
  term.folder.write("week.yaml", term.folder.read("week.yaml") + "attempt: best\n");
  const http::Fields apply = Term::choice(teacher.post("/teacher/reload").body, "apply");

  Traveller one = launched("n1", "1");
  EXPECT_EQ(one.here(), "/");
  EXPECT_EQ(one.get("/activities/open").status, 403);
  const std::string paper = one.get("/activities/final").body;
  Traveller two = launched("n2", "1");
  EXPECT_NE(has_text(two.get("/activities/final").body, "problems/left"), has_text(paper, "problems/left"));
  EXPECT_THAT(paper, HasSubstr("/ 150"));
  EXPECT_EQ(launched("n1", "1").get("/activities/final").status, 403) << "from a second browser";
  one.launch(platform, "n1", "1");
  EXPECT_EQ(teacher.post("/teacher/changes", apply).status, 200);
  EXPECT_EQ(one.post("/activities/final/problems/sum/submit",
                     {{"language", "python3"}, {"source", std::string(kRight)}})
                .status,
            200);
  EXPECT_TRUE(shows(teacher, "/gradebook.csv", ",100,"));
  teacher.post("/teacher/platform/send");
  teacher.post("/activities/open/students/20270002/marks",
               {{"kind", "add"}, {"points", "5"}, {"note", "On paper"}});
  EXPECT_TRUE(has_marks(0, "n2=5"));
  EXPECT_EQ(platform.marks_in(1), "") << "the exam is under way";
}

TEST_F(Launching, ATeachersWordClosesNoOtherCourseAndNextYearsCourseTakesOverTheClass) {
  term.folder.write(
      "course.yaml",
      term.folder.read("course.yaml") +
          "  - {id: final, assignment: week.yaml, exam: true, opens: 2020-01-01, closes: 2090-01-01}\n");
  connect({"past", "final"});
  platform.with([](PlatformState& state) { state.users["n1"].name = "Olga"; });
  EXPECT_THAT(Traveller(site).launch(platform, "n1").body, HasSubstr("may be yours"))
      << "of those who have a seat waiting";
  Traveller teacher = signed_in("teacher");
  teacher.post(kPage + "/join"s, confirming(teacher.get(kPage).body, {{"n1", "olga"}}));
  EXPECT_EQ(launched("n1", "1").get("/courses/cs101/activities/final").status, 200);
  EXPECT_EQ(signed_in("olga").get("/courses/ds/activities/open").status, 200);
  EXPECT_TRUE(has_marks(0, "n1=0"));

  Traveller head = signed_in("head");
  head.post("/teacher/next-year", {{"course", "cs101"}, {"id", "next"}, {"weeks", "52"}});
  head.post("/teacher/courses/cs101/archive");
  Traveller tess(site);
  EXPECT_THAT(tess.launch(platform, "t").body, HasSubstr("Which course is"));
  tess.go_on("/lti/choose", {{"course", "next"}});
  EXPECT_EQ(tess.here(), "/courses/next/activities/past");
  EXPECT_THAT(teacher.get(kPage).body, Not(HasSubstr("data-class")));

  // An account that a launch made gets a password once a class list has it, and not that list's.
  launched("n2", "1");
  term.folder.write("ds/accounts.csv", term.folder.read("ds/accounts.csv") + "20270002,New Two,,chosen\n");
  serve();
  EXPECT_EQ(Traveller(site).post("/login", {{"username", "20270002"}, {"password", "chosen"}}).status, 401);
  EXPECT_THAT(signed_in("head").get("/teacher/slips?account=20270002").body,
              ::testing::ContainsRegex("password.>....-....-...."));
}

/// As MockPlatform::marks_in should have them. Nothing while one is pending.
std::optional<std::string> gradebook_marks(const std::string& site, const std::string& activity,
                                           const Strings& subjects, const Strings& usernames) {
  const http::Request asked{"GET",
                            site + "/api/courses/cs101/gradebook",
                            {{"Authorization", "Basic " + to_base64("teacher:pw-teacher")}}};
  const json rows = json::parse(http::Caller().call(asked).body).at("students");
  Strings marks;
  for (std::size_t who = 0; who < subjects.size(); ++who) {
    const auto is_theirs = [&](const json& row) { return row["id"] == usernames[who]; };
    const json& mark = std::ranges::find_if(rows, is_theirs)->at("activities").at(activity);
    if (mark["pending"] == true) return std::nullopt;
    marks.push_back(fmt::format("{}={:g}", subjects[who], std::min(mark["score"].get<double>(), 100.0)));
  }
  return join(marks, " ");
}

/// The first of these pages that cannot be had, or lacks the text beside it; empty if there is none.
std::string first_loss(Traveller& reader, const std::vector<std::pair<std::string, std::string>>& wanted) {
  std::map<std::string, http::Answer> pages;
  for (const auto& [page, text] : wanted) {
    if (!pages.contains(page)) pages[page] = reader.get(page);
    if (pages[page].status != 200 || !has_text(pages[page].body, text))
      return fmt::format("{} {}", page, text);
  }
  return "";
}

/// `scripts/soak` asks for a thousand.
TEST_F(Launching, KillsLoseNoHandInAnswerOrMarkAndLeaveThePlatformWithOurs) {
  const int kills = parse_number<int>(environment_variable("JUDGE_KILLS")).value_or(8);
  term.folder.write("course.yaml", term.folder.read("course.yaml") + "submissions_per_minute: 100000\n");
  connect({"open", "asked"});
  const Strings subjects{"n1", "n2", "n3"};
  std::vector<Traveller> students;
  Strings usernames;
  for (const std::string& subject : subjects)
    usernames.push_back(who_is_at(students.emplace_back(site).launch(platform, subject)));
  Traveller teacher = signed_in("teacher");
  teacher.post(kPage + "/send"s);

  std::mt19937 random(1);
  // What must be on each page afterwards.
  std::vector<std::pair<std::string, std::string>> acknowledged;
  const auto act = [&](int number) {
    const std::size_t who = random() % students.size();
    const std::string note = fmt::format("note-{}-", number);
    Traveller& actor = number % 3 == 2 ? teacher : students[who];
    const std::string top = "/courses/cs101/activities/";
    std::string page = top + "open/students/" + usernames[who];
    http::Answer reply;
    if (number % 3 == 0) {
      reply = submit(actor, "open", std::string(random() % 2 == 0 ? kRight : kSmallOnly) + "# " + note);
    } else if (number % 3 == 1) {
      const std::string form = top + "asked/problems/choose";
      reply = actor.post(form + "/answers",
                         {{"basis", Term::field_in(actor.get(form).body, "basis")},
                          {"nonce", note},
                          {"check", "1"},
                          {"answers", json{{"a", random() % 2 == 0 ? "x" : "y"}, {"b", note}}.dump()}});
    } else {
      reply = actor.post(page + "/marks",
                         {{"kind", "add"}, {"points", number % 2 == 0 ? "-0.25" : "0.25"}, {"note", note}});
    }
    ASSERT_LT(reply.status, 400) << reply.body;
    acknowledged.emplace_back(number % 3 == 2 ? page : actor.here(), note);
  };
  int number = 0;
  for (int kill = 0; kill < kills && !HasFailure(); ++kill) {
    const std::jthread killer([&, pause = std::chrono::milliseconds(random() % 1200)] {
      std::this_thread::sleep_for(pause);
      ::kill(term.server->id(), SIGKILL);
    });
    while (error_of([&] { act(++number); }) == "no error" && !HasFailure()) std::this_thread::sleep_for(40ms);
    serve();
  }

  EXPECT_EQ(first_loss(teacher, acknowledged), "");
  ASSERT_GT(std::ssize(acknowledged), kills);
  EXPECT_TRUE(eventually(
      [&] {
        return gradebook_marks(site, "open", subjects, usernames) == platform.marks_in(0) &&
               gradebook_marks(site, "asked", subjects, usernames) == platform.marks_in(1);
      },
      5min))
      << platform.marks_in(0) << "; " << platform.marks_in(1);
  fmt::print("{} kills, {} acknowledged, {} marks sent\n", kills, acknowledged.size(),
             platform.with([](PlatformState& state) { return state.scores_taken; }));
}

}  // namespace
}  // namespace judge::web
