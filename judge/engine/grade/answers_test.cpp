// Questions and blanks, from their files to a result.

#include "grade/answer_marking.hpp"
#include "grade/sound_program.hpp"
#include "problem/blanks.hpp"
#include "testgen/engine_fixture.hpp"

namespace judge::grade {
namespace {

constexpr std::string_view kFourQuestions = R"(
- {id: leave, text: Which keyword leaves a loop?, choices: [break, continue, case], answer: break}
- {id: loops, text: Which are loops?, choices: [for, if, while], answer: [for, while]}
- {id: size, text: "`sizeof(char)` is ___.", accept: ["1", one]}
- {id: trace, prints: trace.py, draw: {n: 3..9}}
)";

constexpr std::string_view kSumWithBlanks = R"(#include <stdio.h>
int main(void) {
  int n, sum = 0;
  scanf("%d", &n);
  for (int i = 1; /*[*/ i <= n /*]*/; i++) {
    /*[*/ sum += i; /*]*/
  }
  printf("%d\n", sum);
}
)";

class Answering : public EngineFixture {
 protected:
  Answering() { start_engine(); }

  Result result_for(const std::string& answers, const std::string& asked = "") {
    toolchain::Submission sheet{&toolchain::answers_language(), {{kAnswersFile, answers}}};
    if (!asked.empty()) sheet.files[kAskedFile] = asked;
    return Grader(*programs, folder / "data").grade(sheet, Extent::every_test);
  }

  /// As in "75 +-++", with a sign for each question.
  std::string marks_for(const std::string& answers, const std::string& asked = "") {
    const Result result = result_for(answers, asked);
    if (result.verdict == Verdict::JE) return "JE " + result.error;
    std::string marks = fmt::format("{:g} ", result.score);
    for (const auto& test : result.tests) marks += test.judgement.verdict == Verdict::AC ? '+' : '-';
    return marks;
  }

  void set_four_questions() {
    problem_with({{"questions.yaml", std::string(kFourQuestions)}, {"trace.py", "print('N', 2 * {{n}})\n"}});
  }

  void set_blanks(const std::string& file, std::string_view reference) {
    problem_with({{"problem.yaml", "blanks: true\ntime_limit: 0.3s\n"},
                  {file, std::string(reference)},
                  {"samples/1.in", "3\n"},
                  {"cases/1.in", "10\n"}});
  }

  std::string fault_in(const std::string& questions, FileSet files = {}) {
    files["questions.yaml"] = questions;
    return error_of([&] { require_sound_questions(problem_with(files)); });
  }
};

TEST_F(Answering, EachQuestionIsATest) {
  set_four_questions();
  EXPECT_EQ(programs->problem().questions->questions.at(0).text.en, "Which keyword leaves a loop?");
  EXPECT_EQ(marks_for("leave: break\nloops: [while, for]\nsize: one\ntrace: N 6\n"), "100 ++++");
  EXPECT_EQ(marks_for("leave: case\nloops: [for]\nsize: 2\ntrace: n 6\n"), "0 ----");
  EXPECT_EQ(marks_for("leave: [break, case]\nloops: [for, while, if]\nsize: 1\n"), "25 --+-");
  EXPECT_EQ(marks_for("{}"), "0 ----");
}

TEST_F(Answering, TypingIsForgiven) {
  set_four_questions();
  EXPECT_EQ(
      marks_for("Leave: BREAK\r\nloops: for，while\r\nsize: ' ＯＮＥ　'\r\ntrace: |\r\n  Ｎ ６ \r\n\r\n"),
      "100 ++++");
}

TEST_F(Answering, WhatCannotBeReadIsLeftToTheTeacher) {
  set_four_questions();
  EXPECT_THAT(marks_for("leave: A\n"), HasSubstr("not clear which choice"));
  EXPECT_THAT(marks_for("leve: break\n"), HasSubstr("no question has the id"));
  EXPECT_THAT(marks_for("leave：break\nsize: 1\n"), StartsWith("JE "));
}

TEST_F(Answering, WordsThatYamlHasOtherUsesForAreAnswersToo) {
  problem_with({{"questions.yaml", R"(
- {id: a, text: An empty pointer?, choices: [NULL, no, "0x0"], answer: NULL}
- {id: b, text: Which? Say., accept: [NULL], points: 2}
- {id: c, text: A list, accept: ["[1, 2]", "['a']", "[]", "&x", "*p", "!x", "#include"]}
)"}});
  for (const std::string& answer : words("['a'] [] &x *p !x #include"))
    EXPECT_EQ(marks_for("c: " + answer), "25 --+");
  EXPECT_EQ(marks_for("a: NULL\nb: null\nc: [1, 2]\n"), "100 +++");
  EXPECT_EQ(marks_for("a: no\nb:\nc: [1, 2]\n"), "25 --+");
}

TEST_F(Answering, EachReaderHasValuesAndAnOrderOfTheirOwn) {
  set_four_questions();
  const QuestionSet& set = programs->problem().questions.value();
  std::set<std::int64_t> values;
  std::set<std::string> firsts;
  for (int reader = 0; reader < 40; ++reader) {
    const std::vector<Question> asked = as_asked_of(set.questions, std::to_string(reader));
    const std::int64_t drawn = asked[3].values.at("n");
    firsts.insert(asked[0].choices[0].en);
    if (values.insert(drawn).second) {
      EXPECT_EQ(marks_for(fmt::format("trace: N {}", 2 * drawn), asked_text(set, asked)), "25 ---+");
    }
  }
  EXPECT_THAT(values, ElementsAre(3, 4, 5, 6, 7, 8, 9));
  EXPECT_EQ(firsts.size(), 3);
}

TEST_F(Answering, AChoiceAboutThoseAboveItStaysLast) {
  problem_with({{"questions.yaml", "- {id: q, text: Pick, choices: [x, y, 以上都不对], answer: x}"}});
  for (const std::string& reader : words("ann bob cat dan eve"))
    EXPECT_EQ(as_asked_of(programs->problem().questions.value().questions, reader)[0].choices.back().en,
              "以上都不对");
}

TEST_F(Answering, AChoiceThatIsRewordedKeepsThoseWhoPickedIt) {
  const auto set_choices = [&](const std::string& choices, const std::string& answer) {
    problem_with({{"questions.yaml",
                   fmt::format("- {{id: q, text: Pick, choices: [{}], answer: {}}}", choices, answer)}});
    return programs->problem().questions.value();
  };
  const QuestionSet before = set_choices("braek, case, else", "braek");
  const std::string asked = asked_text(before, as_asked_of(before.questions, "ann"));
  set_choices("break, case, else", "break");
  EXPECT_EQ(marks_for("q: braek", asked), "100 +");
  EXPECT_EQ(marks_for("q: case", asked), "0 -");
  set_choices("braek, case, exit", "exit");
  EXPECT_THAT(marks_for("q: else", asked), HasSubstr("meant in q \"else\""))
      << "it was not they who said exit";
  set_choices("else, break", "break");
  EXPECT_THAT(marks_for("q: braek", asked), HasSubstr("not clear which choice"));
}

TEST_F(Answering, AFaultyQuestionIsNamed) {
  for (const auto& [questions, fault] :
       FileSet{{"- {id: a, text: A, choices: [x, y], answer: z}", "write the right choice as it is listed"},
               {"- {id: a, text: A, choices: [x, x], answer: x}", "is a choice twice"},
               {"- {id: a, text: A, accept: [x]}\n- {id: A, text: B, accept: [x]}", "an earlier question"},
               {"- {id: a, text: A}", "give one of"},
               {"- {id: a, text: A, choices: [x, A和B都对], answer: x}", "have no letters"},
               {"- {id: a, text: A, accept: [%d]}", "in quotes"},
               {"- {id: a, prints: ../secret.c}", "has no file"},
               {"id: a", "list from 1 to 500"}})
    EXPECT_THAT(fault_in(questions), HasSubstr(fault));
}

TEST_F(Answering, AProgramWithNoSureOutputIsRefused) {
  for (const char* body : {"int i = 1; printf(\"%d\", i++ + i++);", "int unset; printf(\"%d\", unset);",
                           "int a[5] = {0}; printf(\"%d\", a[{{n}}]);",
                           "char s[9]; int i = 0; while (i < {{n}} && s[i]) i++; printf(\"%d\", i);",
                           "printf(\"%d\", 2147483643 + {{n}});"}) {
    const std::string program =
        fmt::format("#include <stdio.h>\nint main(void) {{ {} }} // {{{{n}}}}\n", body);
    EXPECT_THAT(fault_in("- {id: q, prints: a.c, draw: {n: 4..5}}", {{"a.c", program}}),
                HasSubstr("undefined"))
        << body;
  }
  EXPECT_THAT(fault_in("- {id: q, prints: a.py}", {{"a.py", "import random\nprint(random.random())\n"}}),
              HasSubstr("random"));
}

TEST_F(Answering, SoIsOneThatReadsWhatAnotherCallLeftBehind) {
  // The compiler cannot see this, and every build prints 7 unless it fills what is unset.
  const std::string program =
      "#include <stdio.h>\n"
      "__attribute__((noinline)) int cell(int at, int value) {\n"
      "  volatile int cells[4];\n  if (value) cells[at] = value;\n  return cells[at];\n}\n"
      "int main(void) { volatile int at = 1; cell(at, 7); printf(\"%d\", cell(at, 0)); }\n";
  for (const std::string name : {"a.c", "a.cpp"})
    EXPECT_THAT(fault_in("- {id: q, prints: " + name + "}", {{name, program}}), HasSubstr("undefined"));
}

TEST_F(Answering, SoIsOneThatDependsOnTheOrderOfArguments) {
  const auto fault_of = [&](const std::string& arguments) {
    return fault_in("- {id: q, prints: a.c}",
                    {{"a.c",
                      "#include <stdio.h>\nint g;\nint say(int x) { return printf(\"%d\", x); }\nint "
                      "up(void) { return ++g; }\n"
                      "int set(int *p) { return *p = 2; }\nint twice(int x) { return 2 * x; }\n"
                      "int main(void) { int a = 1; printf(\"%d %d\", " +
                          arguments + "); }\n"}});
  };
  for (const char* arguments : {"say(1), say(2)", "g, up()", "set(&a), a"})
    EXPECT_THAT(fault_of(arguments), HasSubstr("arguments in line 7")) << arguments;
  for (const char* arguments : {"twice(a), twice(g)", "say(say(1)), a"})
    EXPECT_EQ(fault_of(arguments), "no error") << arguments;
}

TEST(SameAnswer, ANumberMayBeSaidInWords) {
  for (const char* typed : {"4", "４次", "一共四次", "Four times.", "a[0] = 4", "4.0", "4."})
    EXPECT_TRUE(is_same_answer(typed, "4\n", Question::Leniency::notation)) << typed;
  for (const char* typed : {"14", "-4", "3 or 4", "十四", "四十", "4.5", ""})
    EXPECT_FALSE(is_same_answer(typed, "4\n", Question::Leniency::notation)) << typed;
}

TEST(SameAnswer, InnerSpacesCountUnlessTheyCannotBeSeenOrTyped) {
  EXPECT_TRUE(is_same_answer("[1，2]", "[1, 2]", Question::Leniency::none));
  EXPECT_TRUE(is_same_answer("1   2", "1\t2", Question::Leniency::none));
  EXPECT_FALSE(is_same_answer("1 2", "12", Question::Leniency::none));
  EXPECT_FALSE(is_same_answer("1 2", "1\t\n2", Question::Leniency::none));
}

TEST_F(Answering, ABlankTakesAnyRightWayOfWritingIt) {
  set_blanks("reference.c", kSumWithBlanks);
  EXPECT_EQ(marks_for("1: n + 1 > i\n2: sum = sum + i;\n"), "100 ++");
  EXPECT_EQ(marks_for("1: i＜＝n；\n2: sum += i； // 累加\n"), "100 ++");
  EXPECT_EQ(marks_for("1: i < n + 2\n2: sum += i - 1;\n"), "100 ++") << "they are right only together";
  EXPECT_EQ(marks_for("1: i < n\n2: sum += i;\n"), "50 -+");
  EXPECT_EQ(marks_for("1: i <= n\n2: sum +\n"), "50 +-");
  EXPECT_EQ(marks_for("1: '1'\n"), "0 --");
}

TEST_F(Answering, AnAnswerCannotReachOutsideItsBlank) {
  const QuestionSet blanks = blanks_in(kSumWithBlanks, "a.c");
  for (const char* typed : {"0; ) {} for (int i = 1; i <= n", "\"", "i <= n\n#define sum 0\n", "1 %>",
                            "i <= n; sum++", "i <= n \\"})
    EXPECT_EQ(as_filling(blanks, 0, typed), std::nullopt) << typed;
  for (const char* typed : {"} {", "sum += i; if (0)"}) EXPECT_EQ(as_filling(blanks, 1, typed), std::nullopt);
  set_blanks("reference.py", "#[\nn = int(input())\n#]\n#[\nn *= 2\n#]\nprint(n)\n");
  EXPECT_EQ(marks_for("1: print(2 * int(input())); exit()\n2: 不会\n"), "50 +-");
  for (const char* typed : {"i <= n // the rest", "i <= n /*"})
    EXPECT_EQ(as_filling(blanks, 0, typed), "i <= n");
}

TEST_F(Answering, APythonBlankKeepsItsMargin) {
  set_blanks("reference.py",
             "total = 0\nfor i in range(int(input())):\n    #[\n    total += i + 1\n    #]\nprint(total)\n");
  EXPECT_EQ(marks_for("1: |\n  if i >= 0:\n      total += i\n  total += 1\n"), "100 +");
  EXPECT_EQ(marks_for("1: \"    total += i\\nprint(55)\"\n"), "0 -");
}

TEST_F(Answering, ABlankThatNoTestNeedsIsFound) {
  set_blanks("reference.c",
             replace_all(std::string(kSumWithBlanks), "  printf", "/*[*/ n = 0; /*]*/ printf"));
  Grader grader(*programs, folder / "data");
  EXPECT_THAT(idle_blanks(grader), ElementsAre("3"));
}

}  // namespace
}  // namespace judge::grade
