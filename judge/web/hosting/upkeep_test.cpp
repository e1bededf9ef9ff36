// What it takes to run a term: HTTPS, backups, a service file, announcements, students' terms, and next year.

#include "testing/mock_platform.hpp"
#include "testing/person_fixture.hpp"
#include "testing/site_fixture.hpp"
#include "web/core/daily_backups.hpp"

namespace judge::web {
namespace {

Term term_of_weeks() {
  const std::string rules = "problems: [sum, twice]\nlanguages: [python3]\n";
  return {R"(activities:
  - {id: one, assignment: one.yaml}
  - {id: two, assignment: two.yaml}
  - {id: final, assignment: final.yaml, exam: true, opens: 2037-03-20 08:00, closes: 2037-03-20 10:00}
)",
          {{"one.yaml", rules + "deadline: 2037-03-01\ndescription: {en: 'Read **chapter "
                                "2**.<script>1</script>', zh: 请读第二章}\n"},
           {"two.yaml", rules + "deadline: 2037-03-08\n"},
           {"final.yaml", rules}}};
}

TEST(Https, ItTakesUpARenewedCertificateAndKeepsTheOldOneThroughABadOne) {
  Term term = term_of_weeks();
  const http::TlsFiles tls = make_certificate(term.folder.path());
  const std::string line = "course.yaml --data data --tls-cert cert.pem --tls-key ";
  EXPECT_THAT(term.judge("serve " + line + "cert.pem --listen 127.0.0.1:0").errors,
              HasSubstr("is not the key of"));
  term.serve(line + "key.pem --url https://judge.example/");
  EXPECT_EQ(term.server->announcement()["urls"][0], "https://judge.example/");
  const std::string site = fmt::format("https://127.0.0.1:{}", term.port);
  const auto is_trusted_by = [&](const std::string& certificate) {
    term.folder.write("trusted.pem", certificate);
    setenv("SSL_CERT_FILE", (term.folder / "trusted.pem").c_str(), 1);
    return error_of([&] { Traveller(site).get("/login"); }) == "no error";
  };
  const std::string first = term.folder.read("cert.pem");
  ASSERT_TRUE(is_trusted_by(first));
  EXPECT_EQ(term.visitor().get("/login?a=1").headers.at("location"), "https://127.0.0.1/login?a=1");
  const http::Answer welcome =
      http::Caller().call({"POST", site + "/login", {}, "username=ann&password=pw-ann"});
  EXPECT_THAT(welcome.headers.at("set-cookie"), HasSubstr("Secure"));
  Traveller ann(site);
  ann.post("/login", {{"username", "ann"}, {"password", "pw-ann"}});
  EXPECT_EQ(ann.post("/activities/one/problems/sum/submit", {{"language", "python3"},
                                                             {"source", std::string(kRight)},
                                                             {"pad", std::string(2'000'000, 'x')}})
                .status,
            200);

  term.folder.write("cert.pem", "half written");
  EXPECT_TRUE(eventually([&] { return has_text(term.server->errors(), "earlier certificate"); }));
  EXPECT_TRUE(is_trusted_by(first));
  make_certificate(term.folder.path(), "renewed");
  EXPECT_TRUE(eventually([&] { return is_trusted_by(read_or_empty(tls.certificate)); }));
  EXPECT_FALSE(is_trusted_by(first));
}

TEST(Backups, ThinningKeepsAFewOfEveryAge) {
  const Moment first = parse_moment("2037-01-01 03:00", TimeZone::utc()).moment;
  std::set<Moment> made;
  for (int day = 0; day < 400; ++day) {
    const Moment today = first + std::chrono::days(day);
    made.insert(today);
    made = backups_to_keep(made);
    ASSERT_LE(made.size(), 13);
    for (const int age : {0, 1, 2}) ASSERT_TRUE(day < age || made.contains(today - std::chrono::days(age)));
    ASSERT_LE(*made.begin(), today - std::chrono::days(std::min(day, 150)));
    ASSERT_TRUE(day < 30 ||
                *made.lower_bound(today - std::chrono::days(28)) <= today - std::chrono::days(21));
  }
}

TEST(Backups, OneIsMadeTheNextDayAndCanBeServed) {
  Term term = term_of_weeks();
  term.serve_at("2037-02-20 12:00");
  term.hand_in("ann", "one", "sum", kRight);
  EXPECT_THAT(term.visitor("teacher").get("/teacher").body, HasSubstr("There is no backup yet"));
  for (int day = 10; day < 19; ++day)
    term.folder.write(fmt::format("data/backups/2037-02-{}-030000/a", day), "");
  term.folder.write("data/backups/mine/a", "");
  term.serve_at("2037-02-22 12:00");
  const Visitor teacher = term.visitor("teacher");
  ASSERT_TRUE(eventually([&] {
    const std::string desk = teacher.get("/teacher").body;
    return has_text(desk, "The last backup was made at 2037-02-22 12:0") && !has_text(desk, "Backing up");
  }));
  EXPECT_THAT(teacher.get("/teacher").body, ::testing::ContainsRegex("Data: [0-9.]+ MiB"));
  Strings kept = list_folders(term.folder / "data/backups");
  EXPECT_EQ(kept.back(), "mine");
  EXPECT_THAT(kept, ::testing::SizeIs(::testing::Lt(8)));
  kept.pop_back();
  fs::rename(term.folder / "data/backups" / kept.back(), term.folder / "restored");
  term.serve("restored/course.yaml --data restored");
  EXPECT_THAT(term.marks_in("one"), StartsWith("ann=100"));
}

TEST(ServiceFile, HasTheCommandAndTheEnvironmentAsSystemdReadsThem) {
  const Term term = term_of_weeks();
  Command command =
      term.command({"service", "course.yaml", "--data", "my $data 100%", "--listen", "0.0.0.0:443"});
  command.environment["VIRTUAL_ENV"] = "/opt/my \"env\"";
  const Captured unit = capture(command);
  EXPECT_THAT(unit.output,
              HasSubstr("/judge serve course.yaml --data \"my $$data 100%%\" --listen 0.0.0.0:443\n"));
  EXPECT_THAT(unit.output, HasSubstr("\nEnvironment=\"VIRTUAL_ENV=/opt/my \\\"env\\\"\"\n"));
  EXPECT_THAT(unit.output, HasSubstr("\nWorkingDirectory=" + term.folder.path().string() + "\n"));
  EXPECT_THAT(unit.output, HasSubstr("CAP_NET_BIND_SERVICE"));
  EXPECT_EQ(term.judge("service gone.yaml --data data").status, 2);
}

TEST(FollowingAClass, TheTeacherAnnouncesAndSeesWhoIsBehindAndWhy) {
  Term term = term_of_weeks();
  term.serve_at("2037-02-20 12:00");
  for (const char* week : {"one", "two"}) {
    term.hand_in("ann", week, "sum", kRight);
    term.hand_in("ann", week, "twice", kTwice);
  }
  // Mistakes are joined by their causes, which come after the verdicts.
  for (const char* problem : {"sum", "twice"})
    term.visitor("bob").result_of(term.hand_in("bob", "one", problem, "print(total)\n"), /*explained=*/true);
  term.serve_at("2037-03-10 12:00");
  Person ann(term.port, "ann");
  ann.follow("[data-activity=one]");
  EXPECT_THAT(ann.texts("#description strong"), ElementsAre("chapter 2"));
  EXPECT_EQ(ann.evaluate("document.querySelectorAll('#description script').length"), 0);

  Person teacher(term.port, "teacher");
  EXPECT_THAT(teacher.texts("#behind [data-account=ann]"), IsEmpty());
  EXPECT_TRUE(teacher.sees("#behind [data-account=cat]", "has never come"));
  for (const char* why : {"handed in nothing for two", "homework averages 0%", "not seen for 1"})
    EXPECT_TRUE(teacher.sees("#behind [data-account=bob]", why));
  teacher.look("falling-behind");
  EXPECT_THAT(term.visitor("tia").get("/").body,
              ::testing::AllOf(HasSubstr("/students/bob"), Not(HasSubstr("/students/cat"))));
  teacher.follow("#behind [data-account=bob] a");
  EXPECT_TRUE(teacher.sees("#last-seen", "2037-02-20 12:0"));
  EXPECT_THAT(teacher.texts("#habits .names a"), ElementsAre("Secret Sum", "Twice"));
  teacher.look("student-term");

  teacher.go("/announcements");
  teacher.type("#announce textarea", "The lab has **moved** to vector<int>\n\nIt is in room 2.");
  teacher.click("#announce button");
  EXPECT_TRUE(ann.sees("#news", "The lab has moved to vector<int>"));
  const Visitor script = term.visitor("teacher");
  for (int click = 0; click < 2; ++click)
    script.act("/announcements", {{"text", "Only for B"}, {"section", "B"}});
  EXPECT_TRUE(teacher.sees("#announcements", "Only for B"));
  EXPECT_EQ(teacher.texts("[data-announcement]").size(), 2);
  teacher.look("announcements");
  ann.look("assignment-with-description");
  EXPECT_THAT(term.visitor("ann").get("/announcements").body, Not(HasSubstr("Only for B")));
  EXPECT_THAT(term.visitor("cat").get("/").body, HasSubstr("Only for B"));
  script.act("/announcements/1/withdraw");
  EXPECT_TRUE(eventually([&] { return ann.texts("#news .news").empty(); }));

  term.serve_at("2037-03-20 07:00");
  term.visitor("teacher").act("/announcements", {{"text", "Model answers"}});
  term.serve_at("2037-03-20 09:00");
  term.visitor("teacher").act("/announcements", {{"text", "A correction\nRead 5 for 6."}});
  EXPECT_THAT(term.visitor("dan").get("/activities/final").body,
              ::testing::AllOf(HasSubstr("Read 5 for 6."), Not(HasSubstr("Model answers"))));
}

TEST(NextYear, HasTheDatesMovedAndNothingOfTheStudents) {
  Term term{
      R"(activities:   # in order
  - {id: one, assignment: weeks/one.yaml, opens: 2037/2/23 8:00, closes: 2037年3月9日, deadlines: {B: 2037-03-03 12:00}}
  - id: quiz
    contest: quiz.yaml
  - {id: resit, assignment: resit.yaml, students: [ann], replaces: one}
)",
      {{"weeks/one.yaml",
        "# Week one\r\nproblems: [{problem: sum, starter: start.py}]\r\nlanguages: [python3]\r\n"
        "extensions: {ann: 2037-03-05}\r\nDeadline: 2037-03-01T23:00+08:00  # firm\r\n"
        "adjustments:\r\n  # bob was ill\r\n  - {student: bob, add: 1, note: ill}\r\nextensions: {cat: "
        "2037-03-04}\r\n"},
       {"weeks/start.py", "# Start here\n"},
       {"resit.yaml", "problems: [twice]\nlanguages: [python3]\n"},
       {"quiz.yaml", "start: 2037-03-30 14:00\nduration: 1h\nproblems: [sum]\nlanguages: [python3]\n"}}};
  term.folder.write("course.yaml", replace_all(term.folder.read("course.yaml"), "程序设计", "2036-37学年"));
  term.serve_at("2037-02-25 12:00");
  term.hand_in("bob", "one", "sum", kRight);
  term.hand_in("bob", "one", "sum", kWrong);
  const FileSet before = term.folder.snapshot();
  const Captured copied = term.judge("copy-course course.yaml --out next --shift 52w --data data");
  ASSERT_EQ(copied.status, 0) << copied.errors;
  EXPECT_THAT(copied.errors, HasSubstr("resit is left out"));
  EXPECT_EQ(term.judge("copy-course course.yaml --out next").status, 2);
  EXPECT_EQ(term.judge("copy-course course.yaml --out other --shift 1y").status, 2);
  for (const char* name : {"course.yaml", "weeks/one.yaml", "accounts.csv"})
    EXPECT_EQ(term.folder.read(name), before.at(name));
  EXPECT_EQ(term.folder.read("next/weeks/one.yaml"),
            "# Week one\r\nproblems: [{problem: sum, starter: start.py}]\r\nlanguages: [python3]\r\n"
            "deadline: 2038-02-28T23:00+08:00  # firm\r\n");
  EXPECT_THAT(term.folder.read("next/quiz.yaml"), HasSubstr("2038-03-29 14:00"));
  const std::vector<fs::path> earlier = list_files(term.folder / "next/earlier");
  ASSERT_EQ(earlier.size(), 1);
  EXPECT_EQ(term.folder.read("next/earlier" / earlier[0]), kRight);

  term.serve("next/course.yaml --data next-data");
  EXPECT_EQ(term.server->announcement()["course"], "cs101-2038");
  EXPECT_THAT(term.gradebook(), IsEmpty());
  const std::string home = term.visitor("teacher").get("/").body;
  for (const char* time : {"2038-02-22 08:00", "2038-03-08 23:59", "2038-03-02 12:00", "2037-38学年"})
    EXPECT_THAT(home, HasSubstr(time));
}

}  // namespace
}  // namespace judge::web
