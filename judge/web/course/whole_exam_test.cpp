// An exam with every kind of part, set from the pages and sat by a class in Chromium.

#include <csignal>
#include <regex>

#include "testing/output_of.hpp"
#include "testing/person_fixture.hpp"
#include "testing/questions_fixture.hpp"

namespace judge::web {
namespace {

constexpr int kStudents = 30;
constexpr int kAtThePowerCut = 14;
constexpr int kWithNoHomework = 29;
constexpr std::string_view kHomework =
    "n = int(input())\ntotal = 0\nfor i in range(1, n + 1):\n    if i % 2 == 1:\n        total += "
    "i\nprint(total)\n";

/// By student. The choices are worth 10 each and 10 more for a typed answer, the blanks 10 each, the program
/// 35, and each question about the homework 5.
constexpr std::array kMarks{30, 70, 85, 90, 65, 60, 95, 45, 65, 80, 75, 80, 75, 70, 50,
                            80, 65, 70, 95, 80, 55, 45, 85, 80, 75, 60, 85, 90, 30, 65};

/// What a student gets right.
struct Plan {
  explicit Plan(int number)
      : choice(number % 2 == 0),
        ticks(number % 3 == 0),
        typed(number % 5 != 0),
        second_blank(number % 4 != 0),
        program(number % 7 != 0),
        own_questions(number % 4) {}

  bool choice;
  bool ticks;
  bool typed;
  bool second_blank;
  bool program;
  int own_questions;
};

std::string name_of(int number) {
  return fmt::format("s{:02}", number);
}

class WholeExam : public ::testing::Test {
 protected:
  WholeExam() {
    std::string accounts = "username,name,role,password\nteacher,Teacher,teacher,pw-teacher\n";
    for (int number = 0; number < kStudents; ++number)
      accounts += fmt::format("{0},Student {0},,pw-{0}\n", name_of(number));
    term.folder.write("accounts.csv", accounts);
    term.serve();
    teacher.emplace(term.port, "teacher");
  }

  void fill(const FileSet& fields) {
    for (const auto& [name, value] : fields)
      teacher->evaluate(
          fmt::format("(f => {{ f.value = {}; f.dispatchEvent(new Event('input', {{bubbles: true}})); "
                      "}})(document.getElementsByName('{}')[0])",
                      nlohmann::json(value).dump(), name));
  }

  void set_problem(FileSet fields, bool has_blanks) {
    teacher->go("/teacher/new-problem");
    teacher->click("#samples [data-adds-row]");
    fields.insert({{"reference_extension", ".py"},
                   {"statement_en", "As the title says."},
                   {"samples.0.in", "3"},
                   {"samples.1.in", "5"},
                   {"description", "bounds: {n: 1..9}\ninput: [n]"}});
    fill(fields);
    if (has_blanks) teacher->click("[name=blanks]");
    teacher->follow("#save-and-check");
    EXPECT_TRUE(teacher->sees("#conclusion", "The problem "));
  }

  void set_the_questions();
  void set_the_exam();
  /// What to type or pick, worked out by hand or by Python itself.
  static std::string right_answer_to(const nlohmann::json& question);
  static void answer_about_homework(Person& student, int number);
  void sit(Person& student, int number);
  void look_back(Person& student);

  Term term{"activities: [{id: week, assignment: week.yaml}]\n",
            {{"week.yaml", "problems: [odd]\n"},
             {"problems/odd/problem.yaml", "title: Odd Sum\nbounds: {n: 1..1000}\ninput: [n]\n"},
             {"problems/odd/samples/1.in", "4\n"},
             {"problems/odd/reference.py", std::string(kHomework)}}};
  std::optional<Person> teacher;
};

void WholeExam::set_the_questions() {
  teacher->go("/teacher/problems");
  teacher->follow("#new-questions");
  for (int more = 0; more < 2; ++more) teacher->click("[data-adds-row]");
  fill({{"id", "basics"},
        {"title_en", "Basics"},
        {"title_zh", "基础"},
        {"questions.0.text_en", "Which keyword leaves a loop?"},
        {"questions.0.text_zh", "哪个关键字跳出循环？"},
        {"questions.0.right", "break"},
        {"questions.0.wrong", "continue\npass"},
        {"questions.1.kind", "several"},
        {"questions.1.text_en", "Which begin a loop?"},
        {"questions.1.right", "for\nwhile"},
        {"questions.1.wrong", "if"},
        {"questions.2.kind", "prints"},
        {"questions.2.extension", ".py"},
        {"questions.2.program", "print({{n}} * 3)"},
        {"questions.2.draw", "n: 3..9"}});
  EXPECT_TRUE(teacher->sees("#preview", "What does this program print?"));
  teacher->follow("#save");
  teacher->look("exam-question-editor");
}

void WholeExam::set_the_exam() {
  set_the_questions();
  set_problem({{"id", "square"},
               {"title_en", "Square"},
               {"reference", "#[\nn = int(input())\n#]\n#[\nn = n * n\n#]\nprint(n)"}},
              true);
  for (const auto& [id, factor] : FileSet{{"double", "2"}, {"triple", "3"}})
    set_problem({{"id", id},
                 {"title_en", "Times " + factor},
                 {"tags", "exam"},
                 {"reference", fmt::format("print({} * int(input()))", factor)}},
                false);
  teacher->go("/teacher/new-assignment");
  teacher->click("#problems [data-adds-row]");
  teacher->click("[name=exam]");
  fill({{"id", "midterm"},
        {"title_en", "Midterm"},
        {"opens", "2020-01-01T09:00"},
        {"closes", "2090-01-01T10:00"},
        {"problems.0.name", "basics"},
        {"problems.0.points", "30"},
        {"problems.1.name", "square"},
        {"problems.1.points", "20"},
        {"draws.0.count", "1"},
        {"draws.0.tags", "exam"},
        {"draws.0.points", "35"},
        {"own_questions", "3"},
        {"own_points", "15"},
        {"own_about", "week"}});
  EXPECT_TRUE(teacher->sees("#preview", "from the bank"));
  teacher->glance("exam-editor");
  teacher->follow("#publish");
  teacher->follow("#apply");
  teacher->go("/activities/midterm");
  teacher->follow("#papers");
  teacher->look("exam-papers");
  teacher->follow("[data-account=s03] [data-problem=basics]");
  EXPECT_TRUE(teacher->sees("#previewed", "s03"));
}

std::string WholeExam::right_answer_to(const nlohmann::json& question) {
  const std::string text = question["text"];
  const int odd_numbers = (std::stoi(question["input"].get<std::string>()) + 1) / 2;
  std::smatch found;
  for (int turn = 1; const std::string& ordinal : words("first second third fourth fifth")) {
    if (has_text(text, "line 5 has run for the " + ordinal) || has_text(text, "line 5 has run?"))
      return std::to_string(turn * turn);
    if (has_text(text, "`i` when line 5 runs for the " + ordinal)) return std::to_string(2 * turn - 1);
    ++turn;
  }
  if (has_text(text, "`i` when")) return question["input"];
  if (has_text(text, "How many times does line 5")) return std::to_string(odd_numbers);
  for (const std::string choice : question["choices"]) {
    std::regex_search(choice, found, std::regex("Line (\\d) becomes `(.*)`"));
    Strings lines = split(kHomework, "\n");
    std::string& line = lines.at(std::stoul(found[1]) - 1);
    line = line.substr(0, line.find_first_not_of(' ')) + found[2].str();
    const std::string program =
        fmt::format("input = lambda: {}\n{}", question["input"].dump(), join(lines, "\n"));
    if (std::stod(output_of({"/usr/bin/python3", {"-c", program}})) != odd_numbers * odd_numbers)
      return choice;
  }
  return std::to_string(odd_numbers * odd_numbers);
}

void WholeExam::answer_about_homework(Person& student, int number) {
  student.go("/activities/midterm/problems/understanding");
  if (number == kWithNoHomework) {
    EXPECT_TRUE(student.sees("#excused-part", "costs you nothing"));
    return;
  }
  ASSERT_TRUE(student.sees("#answered", "0 / 3"));
  if (number == 1) student.look("exam-own-questions");
  const nlohmann::json questions =
      student.evaluate(R"([...document.querySelectorAll('.question')].map(each => ({
      text: each.querySelector('.statement [lang=en]').innerHTML.replace(/<\/?code>/g, '`'),
      input: each.querySelector('pre').textContent,
      choices: [...each.querySelectorAll('input')].map(choice => choice.value)})))");
  for (int at = 0; at < 3; ++at) {
    const nlohmann::json& question = questions.at(static_cast<std::size_t>(at));
    const std::string right = right_answer_to(question);
    const std::string field = fmt::format("[name='a.{}']", at + 1);
    const bool knows = at < Plan(number).own_questions;
    if (question["choices"].empty()) {
      student.type(field, knows ? right : "999");
    } else {
      student.click(fmt::format(fmt::runtime(knows ? "{}[value={}]" : "{}:not([value={}])"), field,
                                nlohmann::json(right).dump()));
    }
  }
  student.click("h1");
  EXPECT_TRUE(student.sees(".if-saved", "Saved"));
}

void WholeExam::sit(Person& student, int number) {
  const Plan plan(number);
  student.go("/activities/midterm/problems/basics");
  student.click(plan.choice ? "[value=break]" : "[value=pass]");
  student.click("[value=for]");
  if (number == kAtThePowerCut) {
    EXPECT_TRUE(student.sees(".if-saved", "Saved"));
    term.server->stop(SIGKILL);
  }
  if (plan.ticks) student.click("[value=while]");
  const std::string program = student.texts("[data-question]:last-child").at(0);
  student.type(".typed", std::to_string(3 * std::stoi(program.substr(program.find("print(") + 6)) +
                                        (plan.typed ? 0 : 1)));
  if (number == kAtThePowerCut) {
    EXPECT_TRUE(student.sees(".if-failed", "Not saved"));
    student.glance("exam-power-cut");
    term.serve();
    EXPECT_TRUE(student.sees(".if-saved", "Saved"));
  }
  student.follow("#next");
  student.type("[name='a.1']", "n = int(input().strip())");
  student.type("[name='a.2']", plan.second_blank ? "n **= 2" : "n *= 2");
  student.follow("#next");
  const std::string title = student.texts("h1").at(0);
  student.write(fmt::format("print(int(input()) * {})", plan.program ? title.back() : '0'));
  student.follow("#submit");
  answer_about_homework(student, number);
  for (const std::string& problem : number == 1 ? words("basics square") : Strings()) {
    student.go("/activities/midterm/problems/" + problem);
    student.look("exam-" + problem);
  }
}

void WholeExam::look_back(Person& student) {
  teacher->go("/activities/midterm");
  teacher->look("exam-class");
  teacher->follow("#analysis");
  EXPECT_TRUE(teacher->sees("[data-problem=basics] tr", "15 of 30 right"));
  EXPECT_TRUE(teacher->sees("[data-problem=square] .wrong-answer", "n *= 2"));
  EXPECT_TRUE(teacher->sees(".draw [data-problem=double]", "15"));
  teacher->look("exam-analysis");
  teacher->go("/activities/week");
  EXPECT_TRUE(teacher->sees("[data-account=s03] .asked-about", "15 / 15"));
  teacher->look("exam-beside-homework");
  student.go("/activities/midterm");
  student.look("exam-paper");
}

TEST_F(WholeExam, GivesTheMarksThatWereWorkedOut) {
  for (int number = 0; number < kStudents; ++number) {
    if (number != kWithNoHomework) term.hand_in(name_of(number), "week", "odd", kHomework);
  }
  set_the_exam();
  Person student(term.port, name_of(0));
  Strings wanted;
  for (int number = 0; number < kStudents && !HasFailure(); ++number) {
    if (number > 0) {
      student.follow("#logout button");
      student.sign_in(name_of(number));
    }
    sit(student, number);
    wanted.push_back(fmt::format("{}={}", name_of(number), kMarks.at(static_cast<std::size_t>(number))));
  }
  ASSERT_EQ(settled_marks(term, "midterm"), join(wanted, " "));
  EXPECT_EQ(term.gradebook().at(name_of(kWithNoHomework))["activities"]["midterm"]["max_score"], 85);
  look_back(student);
}

}  // namespace
}  // namespace judge::web
