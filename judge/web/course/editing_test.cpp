// Changing the teacher's files through the site.

#include <csignal>
#include <thread>

#include "archive/writer.hpp"
#include "testing/course_fixture.hpp"

namespace judge::web {
namespace {

class Editing : public ::testing::Test {
 protected:
  Editing() { term.serve(); }

  http::Fields with_version(const std::string& page, http::Fields fields) const {
    fields["version"] = Term::field_in(term.visitor("teacher").get(page).body, "version");
    return fields;
  }

  Term term{"activities:\n  - {id: week, assignment: week.yaml}  # the first\n",
            {{"week.yaml", "problems: [twice]\nlanguages: [python3]\n"}}};
};

TEST_F(Editing, StudentsKeepThePublishedProblemUntilTheRejudgeIsApplied) {
  term.hand_in("ann", "week", "twice", kSquare);
  const Visitor teacher = term.visitor("teacher");
  const std::string page = "/teacher/problems/twice";
  EXPECT_EQ(teacher.post(page, with_version(page, {{"time_limit", "soon"}})).status, 400);
  const http::Fields form = with_version(page, {{"cases.0.in", "0"},
                                                {"title_en", "<i>Double</i>"},
                                                {"statement_en", "New <script>alert(1)</script>"}});
  teacher.act(page, form);
  EXPECT_EQ(teacher.post(page, form).status, 409);
  const Visitor ann = term.visitor("ann");
  EXPECT_THAT(ann.get("/activities/week/problems/twice").body, Not(HasSubstr("Double")));
  teacher.act("/teacher/reload");
  const std::string preview = Term::preview(teacher);
  EXPECT_THAT(preview, HasSubstr("1 of 1 judged again"));
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=50 "));
  teacher.act("/teacher/changes", Term::choice(preview, "apply"));
  EXPECT_THAT(term.marks_in("week"), StartsWith("ann=100 "));
  term.folder.write("problems/twice/<i>notes.txt", "");
  for (const std::string& shown :
       {ann.get("/activities/week/problems/twice").body, teacher.get(page).body,
        teacher.get("/teacher/problems").body, teacher.get(page + "/check").body,
        teacher.get("/teacher/activities/week").body,
        teacher.post("/teacher/activities/week/preview", {{"problems.0.name", "twice"}}).body})
    EXPECT_THAT(shown, ::testing::AllOf(HasSubstr("&lt;i&gt;Double"),
                                        Not(::testing::ContainsRegex("<i>|<script>alert"))));
}

TEST_F(Editing, ACheckFollowsTheTestsButNotTheStatement) {
  const Visitor teacher = term.visitor("teacher");
  const auto checked = [&] {
    const std::string target = teacher.act("/teacher/problems/twice/check");
    std::string page;
    EXPECT_TRUE(eventually([&] { return !has_text(page = teacher.get(target).body, "Checking. This"); }));
    EXPECT_THAT(page, Not(HasSubstr("changed since this check")));
    return page.substr(page.find("<section class=\"card found"));
  };
  term.folder.write("problems/twice/reference.py", "n = int(input())\nif n == 5:\n    n = 6\nprint(2 * n)\n");
  const std::string first = checked();
  EXPECT_THAT(first, HasSubstr("3: n = 6"));
  term.folder.write("problems/twice/statement.en.md", "Double it.");
  EXPECT_EQ(checked(), first);
  term.folder.write("problems/twice/cases/two/2.in", "5\n");
  EXPECT_THAT(checked(), HasSubstr("The tests take every branch"));
}

TEST_F(Editing, AnAssignmentKeepsWhatItsFormDoesNotShow) {
  const std::string rest =
      "# mine\nlanguages: [Python]\nadjustments: [{student: ann, add: 1, note: a}]\nadjustments: [{student: "
      "bob, add: 1, note: b}]\n";
  term.folder.write("week.yaml",
                    "problems:\n  - {problem: twice, aliases: [double], weight: 2}  # easy\ndeadline: "
                    "2090-03-01 10:00+00:00\n" +
                        rest);
  const Visitor teacher = term.visitor("teacher");
  const std::string page = "/teacher/activities/week";
  http::Fields form = with_version(page, {{"problems.0.name", "twice"},
                                          {"problems.0.points", "30"},
                                          {"problems.1.name", "sum"},
                                          {"languages.9", "Python"},
                                          {"deadline", "2090-03-02T18:00"},
                                          {"closes", "2090-03-01T18:00"},
                                          {"sections.1", "B"},
                                          {"hints", "edit"}});
  EXPECT_THAT(teacher.post(page, form).body, HasSubstr("closes before its deadline"));
  form.erase("closes");
  teacher.act(page, form);
  EXPECT_EQ(term.folder.read("week.yaml"),
            "problems:\n  - {problem: twice, aliases: [double], points: 30}  # easy\n  - sum\ndeadline: "
            "2090-03-02 10:00:59+00:00\n" +
                rest + "hints: edit\n");
  EXPECT_THAT(term.folder.read("course.yaml"),
              HasSubstr("  - {id: week, assignment: week.yaml, sections: [B]}  # the first\n"));
  EXPECT_EQ(teacher.post(page, form).status, 409);
  teacher.act(page + "/remove", with_version(page, {}));
  EXPECT_THAT(Term::preview(teacher), HasSubstr("week leaves the course"));
  teacher.act("/teacher/changes", Term::choice(Term::preview(teacher), "discard"));
  EXPECT_THAT(term.folder.read("week.yaml"), HasSubstr("weight: 2"));
  EXPECT_THAT(term.folder.read("course.yaml"), HasSubstr("{id: week, assignment: week.yaml}  # the first"));
}

TEST_F(Editing, NothingIsWrittenOutsideTheProblemOrOverAnother) {
  const Visitor teacher = term.visitor("teacher");
  for (const char* id : {"../escaped", ".hidden", "a/b", "", "sum"})
    EXPECT_THAT(teacher.post("/teacher/new-problem", {{"id", id}, {"title_en", "Mine"}}).status,
                ::testing::AnyOf(400, 409))
        << id;
  EXPECT_EQ(teacher
                .post("/teacher/new-problem",
                      {{"id", "a"}, {"reference", "Mine"}, {"reference_extension", "/../../../escaped"}})
                .status,
            400);
  for (const char* id : {"../escaped", "week"})
    EXPECT_THAT(
        teacher
            .post("/teacher/new-assignment", {{"id", id}, {"title_en", "Mine"}, {"problems.0.name", "sum"}})
            .status,
        ::testing::AnyOf(400, 409))
        << id;
  for (const auto& [name, bytes] : term.folder.snapshot()) EXPECT_THAT(bytes, Not(HasSubstr("Mine"))) << name;
}

TEST_F(Editing, AProblemWhoseTestsFailIsNotPublished) {
  const Visitor teacher = term.visitor("teacher");
  teacher.act("/teacher/new-problem", {{"id", "broken"},
                                       {"samples.0.in", "1"},
                                       {"reference", "print(1 // 0)"},
                                       {"reference_extension", ".py"},
                                       {"then", "check"}});
  EXPECT_TRUE(eventually([&] {
    return has_text(teacher.get("/teacher/problems/broken/check").body, "The problem is not ready");
  }));
  EXPECT_THAT(teacher.get("/teacher/problems/broken/check").body, HasSubstr("ZeroDivisionError"));
  const std::string before = term.folder.read("course.yaml");
  EXPECT_THAT(teacher.post("/teacher/new-assignment", {{"id", "next"}, {"problems.0.name", "broken"}}).body,
              HasSubstr("ZeroDivisionError"));
  EXPECT_EQ(term.folder.read("course.yaml"), before);
}

TEST_F(Editing, TheCheckFindsAnOverflowAndTheLackOfHiddenTests) {
  const Visitor teacher = term.visitor("teacher");
  teacher.act("/teacher/new-problem", {{"id", "big"},
                                       {"samples.0.in", "2000000000"},
                                       {"reference_extension", ".c"},
                                       {"then", "check"},
                                       {"reference",
                                        "#include <stdio.h>\nint main(void) {\n  int a;\n  scanf(\"%d\", "
                                        "&a);\n  printf(\"%d\", a + a);\n}"}});
  EXPECT_TRUE(eventually(
      [&] { return has_text(teacher.get("/teacher/problems/big/check").body, "The problem is not ready"); }));
  EXPECT_THAT(teacher.get("/teacher/problems/big/check").body,
              ::testing::AllOf(HasSubstr("line 5"), HasSubstr("no hidden test")));
}

TEST_F(Editing, TheCheckAddsTheTestsThatItFindsMissing) {
  const Visitor teacher = term.visitor("teacher");
  const std::string page = "/teacher/problems/five/check";
  const auto finished_check = [&] {
    std::string body;
    EXPECT_TRUE(eventually([&] { return has_text(body = teacher.get(page).body, "id=\"check-again\""); }));
    return body;
  };
  teacher.act("/teacher/new-problem", {{"id", "five"},
                                       {"samples.0.in", "2"},
                                       {"cases.0.in", "9"},
                                       {"reference", "n = int(input())\nprint(0 if n == 5 else n)"},
                                       {"reference_extension", ".py"},
                                       {"then", "check"}});
  EXPECT_THAT(finished_check(), HasSubstr("id=\"add-tests\""));
  teacher.act(page, {{"choice", "add"}});
  EXPECT_THAT(finished_check(),
              ::testing::AllOf(Not(HasSubstr("id=\"add-tests\"")), HasSubstr("id=\"assign\"")));
  teacher.act("/teacher/new-assignment", {{"id", "next"}, {"problems.0.name", "five"}});
  teacher.act("/teacher/changes", Term::choice(Term::preview(teacher), "apply"));
  term.hand_in("ann", "next", "five", "print(input())");
  EXPECT_THAT(term.marks_in("next"), Not(StartsWith("ann=100 ")));
}

TEST_F(Editing, PackagesAndClassListsAreUploaded) {
  const Visitor teacher = term.visitor("teacher");
  const FileSet package{{"half.zip", archive::zip({{"1.in", "4\n"}, {"1.out", "2\n"}})}};
  EXPECT_THAT(teacher.post("/teacher/problems", Term::upload(package, {})).body,
              HasSubstr("Problems added: 1. half"));
  EXPECT_THAT(teacher.post("/teacher/problems", Term::upload(package, {})).body, HasSubstr("tick the box"));
  teacher.act("/teacher/problems", Term::upload(package, {{"replace", "on"}}));
  EXPECT_EQ(teacher.get("/teacher/problems/half").status, 200);
  EXPECT_EQ(teacher.post("/teacher/problems", Term::upload({{"junk.zip", "PK"}}, {})).status, 400);

  const std::string old_list = term.folder.read("accounts.csv");
  EXPECT_THAT(
      teacher.post("/teacher/accounts", Term::upload({{"list.csv", "username,role\nboss,teacher\n"}}, {}))
          .body,
      HasSubstr("lock you out"));
  teacher.act("/teacher/accounts", Term::upload({{"list.csv", old_list + "fay,Fay,,,A\n"}}, {}));
  EXPECT_THAT(Term::preview(teacher), HasSubstr("Fay"));
  EXPECT_EQ(term.folder.read("accounts.edited-1.csv"), old_list);
}

TEST_F(Editing, AKillDuringASaveLeavesTheOldProblemOrTheNew) {
  constexpr int kTests = 40;
  const std::string page = "/teacher/problems/long";
  const auto form_for = [](int round) {
    http::Fields form{{"id", "long"}, {"title_en", fmt::format("round {}", round)}};
    for (int test = 0; test < kTests; ++test)
      form.insert({{fmt::format("cases.{}.in", test), form["title_en"]},
                   {fmt::format("cases.{}.ans", test), form["title_en"]}});
    return form;
  };
  term.visitor("teacher").act("/teacher/new-problem", form_for(0));
  const auto is_staged = [&] {
    return std::ranges::any_of(fs::directory_iterator(term.folder / "problems"), [](const fs::path& each) {
      return each.filename().native().starts_with('.');
    });
  };
  for (int round = 1; round <= 5; ++round) {
    const Visitor teacher = term.visitor("teacher");
    const http::Fields form = with_version(page, form_for(round));
    std::atomic<bool> is_over = false;
    const std::jthread saving([&] {
      error_of([&] { teacher.post(page, form); });
      is_over = true;
    });
    while (!is_staged() && !is_over) std::this_thread::yield();
    std::this_thread::sleep_for(round * round * 2ms);
    term.server->stop(SIGKILL);
    const std::string kept = term.folder.read("problems/long/cases/1.in");
    EXPECT_THAT(term.folder.read("problems/long/problem.yaml"), HasSubstr(kept));
    const std::vector<fs::path> tests = list_files(term.folder / "problems/long/cases");
    EXPECT_EQ(tests.size(), 2 * kTests);
    for (const fs::path& name : tests) EXPECT_EQ(term.folder.read("problems/long/cases" / name), kept);
    term.serve();
    term.visitor("teacher").act(page, with_version(page, form_for(100 + round)));
    EXPECT_FALSE(is_staged());
  }
}

}  // namespace
}  // namespace judge::web
