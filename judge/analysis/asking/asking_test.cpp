// Questions that judge makes of programs. Each key is held to what the test works out for itself.

#include "asking/offers.hpp"
#include "asking/own_questions.hpp"
#include "testgen/engine_fixture.hpp"

namespace judge::asking {
namespace {

constexpr std::string_view kOddSumInC = R"(#include <stdio.h>
int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; i <= n; i++) {
    if (i % 2 == 1)
      sum += i;
  }
  printf("%d\n", sum);
  return 0;
}
)";

constexpr std::string_view kOddSumInPython = R"(# The sum is in line 7, as in C.
n = int(input())
sum = 0

for i in range(1, n + 1):
    if i % 2 == 1:
        sum += i
print(sum)
)";

constexpr std::string_view kOddSumInJava = R"(public class Main {
  public static void main(String[] arguments) {
    int n = new java.util.Scanner(System.in).nextInt();
    int sum = 0;
    for (int i = 1; i <= n; i++) {
      if (i % 2 == 1)
        sum += i;
    }
    System.out.println(sum);
  }
}
)";

class Asking : public EngineFixture {
 protected:
  Asking() {
    start_engine();
    problem_with({{"problem.yaml", "bounds: {n: 1..1000}\ninput: [n]\n"},
                  {"reference.c", std::string(kOddSumInC)},
                  {"samples/1.in", "4\n"}});
    grader.emplace(*programs, folder / "data");
  }

  std::vector<Question> about(const std::string& file, std::string_view source, const std::string& seed) {
    const search::HiddenTests hidden(*grader);
    std::vector<Question> made = questions_about(
        {*grader, fresh, hidden}, {languages.of_file(file), {{file, std::string(source)}}}, seed, 3);
    for (const Question& question : made)
      EXPECT_TRUE(!hidden.holds(question.input) || trim(question.input).size() == 1) << question.input;
    return made;
  }

  std::optional<grade::Grader> grader;
  repair::FreshCases fresh;
};

/// The sum of the first k odd numbers is k squared. Nothing for a question about changes.
std::optional<int> answer_to(const Question& question) {
  const int odd_numbers = (std::stoi(question.input) + 1) / 2;
  const std::string& text = question.text.en;
  for (int turn = 1; const std::string& ordinal : words("first second third fourth fifth")) {
    if (has_text(text, "line 7 has run for the " + ordinal) || has_text(text, "line 7 has run?"))
      return turn * turn;
    if (has_text(text, "`i` when line 7 runs for the " + ordinal)) return 2 * turn - 1;
    ++turn;
  }
  if (has_text(text, "`i` when")) return std::stoi(question.input);
  if (has_text(text, "How many times does line 7 run")) return odd_numbers;
  if (has_text(text, "`sum` when") || has_text(text, "What does it print")) return odd_numbers * odd_numbers;
  EXPECT_THAT(text, HasSubstr("Only one of these changes"));
  EXPECT_EQ(question.choices.size(), 4);
  return std::nullopt;
}

TEST_F(Asking, EachKeyIsRightInEachLanguage) {
  for (const auto& [file, source] :
       {std::pair("a.c", kOddSumInC), {"a.py", kOddSumInPython}, {"Main.java", kOddSumInJava}}) {
    const std::vector<Question> questions = about(file, source, "ann");
    EXPECT_EQ(questions.size(), 3) << file;
    for (const Question& question : questions) {
      EXPECT_EQ(question.code, source);
      if (const std::optional<int> answer = answer_to(question)) {
        EXPECT_EQ(std::stoi(question.key.at(0)), *answer) << question.text.en << question.input;
      }
    }
  }
}

TEST_F(Asking, StudentsWithOneProgramAreAskedDifferently) {
  const auto paper_of = [&](const std::string& student) {
    std::string paper;
    for (const Question& each : about("a.py", kOddSumInPython, student)) paper += each.text.en + each.input;
    return paper;
  };
  const std::set papers{paper_of("ann"), paper_of("bob"), paper_of("cat")};
  EXPECT_EQ(papers.size(), 3);
}

TEST_F(Asking, ABodyOnItsConditionsLineIsShownOnALineOfItsOwn) {
  const std::vector<Question> questions =
      about("a.c", replace_all(std::string(kOddSumInC), "1)\n      sum", "1) sum"), "ann");
  EXPECT_EQ(questions.size(), 3);
  for (const Question& question : questions) {
    EXPECT_EQ(trim(line_at(question.code, 6)), "sum += i;");
    EXPECT_THAT(question.text.en, Not(HasSubstr("print")));
  }
}

TEST_F(Asking, ALineIsCountedAsOftenAsItsStatementRuns) {
  const std::string source =
      "#include <stdio.h>\nint main(void) {\n  int n = 0;\n  for (int i = 0;; i++) {\n    n += 2;\n    if (i "
      "== 2)\n      break;\n  }\n  printf(\"%d\", n);\n}\n";
  for (const char* student : {"ann", "bob"}) {
    for (const Question& question : about("a.c", source, student)) {
      EXPECT_TRUE(!has_text(question.text.en, "How many times") || question.key == Strings{"3"})
          << question.key.at(0);
      EXPECT_THAT(question.text.en, Not(::testing::ContainsRegex("fourth|fifth")));
    }
  }
}

TEST_F(Asking, OfALongRunOnlyTheStartIsAskedAbout) {
  const std::vector<Question> questions =
      about("a.c",
            "#include <stdio.h>\nint main(void) {\n  int a[100];\n  for (int i = 0; i < 100; i++)\n    a[i] "
            "= i * i;\n  printf(\"%d\", a[9]);\n}\n",
            "ann");
  EXPECT_EQ(questions.size(), 3);
  for (const Question& question : questions) {
    Strings sound;
    for (int index = 0; const std::string& turn : words("first second third fourth fifth")) {
      sound.push_back(
          fmt::format("`a[{}]` just after line 5 has run for the {} time?{}", index, turn, index * index));
      sound.push_back(fmt::format("`i` when line 5 runs for the {} time?{}", turn, index++));
    }
    EXPECT_THAT(
        sound, ::testing::Contains(question.text.en.substr(question.text.en.find('`')) + question.key.at(0)));
  }
}

TEST_F(Asking, NothingIsAskedOfAProgramWithNoSureRun) {
  EXPECT_THAT(about("a.c", replace_all(std::string(kOddSumInC), "sum = 0", "sum"), "ann"), IsEmpty());
  EXPECT_THAT(about("a.py", "import random\nx = random.random()\nprint(x)\n", "ann"), IsEmpty());
  EXPECT_THAT(about("a.py", "print(1 // 0)\n", "ann"), IsEmpty());
}

TEST_F(Asking, EachKindOfOfferIsMade) {
  std::set<Offer::Kind> kinds;
  for (const Offer& offer : offers_for(*grader)) {
    kinds.insert(offer.kind);
    EXPECT_EQ(has_text(offer.program, "/*[*/"), offer.kind == Offer::Kind::blanks);
    EXPECT_EQ(offer.program == kOddSumInC, offer.kind == Offer::Kind::prints);
  }
  EXPECT_EQ(kinds.size(), 3);
}

}  // namespace
}  // namespace judge::asking
