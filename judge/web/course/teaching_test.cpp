// From `judge init` and a roster to the gradebook, in Chromium, with no command after `judge serve`.

#include "testing/course_fixture.hpp"
#include "testing/output_of.hpp"
#include "testing/person_fixture.hpp"

namespace judge::web {
namespace {

constexpr std::string_view kLargest = "input()\nprint(max(map(int, input().split())))\n";

class Teaching : public ::testing::Test {
 protected:
  Teaching() {
    const fs::path judge = build_folder() / "bin/judge";
    output_of({judge, {"init", folder / "mine"}});
    folder.write("mine/accounts.csv",
                 "username,name,role,password,section\nteacher,Teacher,teacher,pw-teacher,\ntia,Tia "
                 "Assistant,assistant,pw-tia,A\nann,Student Ann,,pw-ann,A\nbob,Student Bob,,pw-bob,A\n");
    server.emplace(Command{judge,
                           words("serve course.yaml --data course-data --listen 127.0.0.1:0"),
                           {{"XDG_CACHE_HOME", test_cache_home()}},
                           true,
                           folder / "mine"});
    person.emplace(server->port(), "teacher");
  }

  Person& as(const std::string& username) {
    person->follow("#logout button");
    person->sign_in(username);
    return *person;
  }

  void set(const std::string& field, const std::string& value) {
    person->evaluate(
        fmt::format("(f => {{ f.value = {}; f.dispatchEvent(new Event('input', {{bubbles: true}})); "
                    "}})(document.querySelector('[name=\"{}\"]'))",
                    nlohmann::json(value).dump(), field));
  }

  void keys(const Strings& pressed) {
    for (const std::string& key : pressed) person->press(key);
  }

  void publish() {
    person->follow("#publish");
    EXPECT_TRUE(person->sees("#summary", "Marks that would change"));
    person->follow("#apply");
  }

  void set_the_problem();
  void set_the_homework();
  void mark();
  void appeal();
  void hold_an_exam();

  TestFolder folder;
  std::optional<Service> server;
  std::optional<Person> person;
};

void Teaching::set_the_problem() {
  Person& teacher = *person;
  teacher.follow("#new-problem");
  teacher.type("[name=id]", "largest");
  teacher.type("[name=title_en]", "The Largest");
  teacher.type("[name=title_zh]", "最大值");
  teacher.type("[name=statement_en]", "Print the **largest** of $n$ numbers. <img src=x onerror=alert(1)>");
  teacher.type("[name=statement_zh]", "输出 $n$ 个数中**最大**的一个。");
  EXPECT_TRUE(teacher.sees("#preview-en strong", "largest"));
  EXPECT_TRUE(teacher.sees("#preview-zh .katex", "n"));
  teacher.type("[name='samples.0.in']", "3\n4 9 2");
  teacher.click("#samples [data-adds-row]");
  teacher.type("[name='samples.1.in']", "5\n7 1 3 3 8");
  set("reference_extension", ".py");
  teacher.type("[name=reference]", kLargest);
  EXPECT_TRUE(teacher.sees("#preview-inputs", "3..5"));
  teacher.glance("teaching-offer");
  teacher.click("#use-offer");
  EXPECT_TRUE(teacher.sees("#preview-inputs", "Small inputs"));
  set("description", "bounds: {n: 1..4, a: -50..50}\ninput: [n, a * n]");
  EXPECT_TRUE(teacher.sees("#preview-inputs", "does not allow your test"));
  set("description", "bounds: {n: 1..100, a: -50..50}  # widened\ninput: [n, a * n]");
  teacher.follow("#save");
  teacher.look("teaching-problem");
  teacher.follow("#save-and-check");
  EXPECT_TRUE(teacher.sees("#conclusion", "The problem "));
  EXPECT_TRUE(teacher.sees(".found", "Tests that are ready: 40"));
  teacher.look("teaching-check");
  EXPECT_THAT(folder.read("mine/problems/largest/problem.yaml"), HasSubstr("# widened"));
}

void Teaching::set_the_homework() {
  Person& teacher = *person;
  teacher.follow("#assign");
  teacher.type("[name=id]", "week-5");
  teacher.type("[name=title_en]", "Week 5");
  teacher.type("[name='problems.0.points']", "80");
  set("deadline", "2090-03-01T23:59");
  teacher.type("[name=late_penalty]", "10% per day");
  teacher.type("[name='rubric.0.name']", "style");
  EXPECT_TRUE(teacher.sees("#preview .notice", "points"));
  teacher.glance("teaching-half-typed");
  teacher.type("[name='rubric.0.points']", "15");
  teacher.click("#rubric [data-adds-row]");
  teacher.type("[name='rubric.1.name']", "names");
  teacher.type("[name='rubric.1.points']", "5");
  teacher.click("[name='sections.0']");
  EXPECT_TRUE(teacher.sees("#preview", "names, out of 5"));
  EXPECT_TRUE(teacher.sees("#preview", "Due 2090-03-01 23:59"));
  publish();
  EXPECT_THAT(folder.read("mine/course.yaml"),
              ::testing::AllOf(HasSubstr("# for each student, for the whole term"),
                               HasSubstr("\n  - {id: week-5, assignment: week-5.yaml, sections: [A]}\n")));
  teacher.look("teaching-home");
  teacher.go("/teacher/activities/week-5");
  teacher.look("teaching-assignment");
  teacher.go("/teacher/problems");
  teacher.look("teaching-problems");
}

void Teaching::mark() {
  Person& tia = as("tia");
  tia.follow("[data-activity=week-5]");
  tia.follow("#mark");
  tia.follow(".start");
  keys({"c", "2", "Enter", "O", "K", "Enter"});
  EXPECT_TRUE(tia.sees(".comment", "OK"));
  tia.look("teaching-marking");
  keys({"1", "2", "Enter", "5", "Enter"});
  EXPECT_TRUE(tia.sees("h1", "Student Bob"));
  EXPECT_TRUE(eventually([&] { return tia.evaluate("document.activeElement.name") == "points.0"; }));
  EXPECT_EQ(tia.evaluate("document.querySelector('#reusable option').value"), "OK");
  keys({"9", "Enter", "0", "Enter"});
  EXPECT_TRUE(tia.sees("[data-problem=largest]", "Left to mark: 0"));
  Person& teacher = as("teacher");
  teacher.follow("[href='/gradebook']");
  EXPECT_TRUE(teacher.sees("[href='/activities/week-5/students/ann']", "97"));
  EXPECT_TRUE(teacher.sees("[href='/activities/week-5/students/bob']", "89"));
  teacher.go("/activities/week-5/marking");
  teacher.look("teaching-overview");
  teacher.click("#release button");
  EXPECT_TRUE(teacher.sees("#release", "Hide them again"));
}

void Teaching::appeal() {
  Person& ann = as("ann");
  ann.follow("[data-activity=week-5]");
  EXPECT_TRUE(ann.sees(".given", "style: 12 / 15"));
  ann.click(".ask summary");
  ann.type(".ask textarea", "What is wrong with my style?");
  ann.click(".ask button");
  EXPECT_TRUE(ann.sees("#marks", "waits for an answer"));
  as("tia").follow("#requests a");
  person->type("#answer", "The line is too dense.");
  person->click("#appeals button");
  EXPECT_TRUE(person->sees(".answer", "too dense"));
  as("ann").follow("[data-activity=week-5]");
  EXPECT_TRUE(ann.sees(".answer", "too dense"));
  ann.look("teaching-student");
  ann.follow(".commented");
  EXPECT_TRUE(ann.sees(".comment", "OK"));
  ann.look("teaching-comments");
}

void Teaching::hold_an_exam() {
  Person teacher(server->port(), "teacher");
  Person& ann = *person;
  teacher.follow("[href='/teacher/copies']");
  EXPECT_TRUE(teacher.sees("[data-activity=week-5] .number", "0")) << "two short programs that are the same";
  teacher.look("teaching-copies");
  teacher.go("/");
  teacher.follow("#new-assignment");
  teacher.type("[name=id]", "test");
  teacher.evaluate(
      "Object.entries({'problems.0.name': 'largest', opens: '2020-01-01T09:00', closes: '2090-01-01T10:00', "
      "networks: '127.0.0.0/8'})"
      ".forEach(([name, value]) => document.getElementsByName(name)[0].value = value)");
  teacher.click("[name=exam]");
  teacher.follow("#publish");
  teacher.follow("#apply");
  EXPECT_TRUE(ann.sees("#failure", "closed to you")) << "her open program leaves the screen";
  ann.go("/");
  ann.look("teaching-exam-home");
  ann.follow("[data-activity=test]");
  teacher.go("/activities/test/exam");
  teacher.look("teaching-seats");
  teacher.click(".release");
  EXPECT_TRUE(ann.sees("h1", "Sign in"));
}

TEST_F(Teaching, NeedsNoTerminal) {
  set_the_problem();
  set_the_homework();
  for (const char* student : {"ann", "bob"}) {
    as(student).follow("[data-activity=week-5]");
    person->follow("[data-problem=largest] .button");
    person->write(kLargest);
    person->follow("#submit");
    EXPECT_TRUE(person->sees("#outcome", "accepted"));
  }
  mark();
  appeal();
  // A preview refuses a half-typed form, and a new id that has just been saved. How often it meets either
  // depends on the pauses in the typing.
  EXPECT_THAT(person->complaints(),
              ::testing::Each(::testing::ContainsRegex("status of (400|409) .*/new-assignment/preview")));
  hold_an_exam();
}

}  // namespace
}  // namespace judge::web
