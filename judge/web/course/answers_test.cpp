// When answers count, and what a student learns of them.

#include <csignal>
#include <regex>

#include "testing/person_fixture.hpp"
#include "testing/questions_fixture.hpp"

namespace judge::web {
namespace {

Term term_with(const std::string& rules, const std::string& settings = "") {
  return {"activities: [{id: week, assignment: week.yaml, sections: [A]" + settings + "}]\n",
          with_questions({{"week.yaml", "problems: [choose, fill]\nlanguages: [python3]\n" + rules}})};
}

/// Follows every link from the home page, and adds what scripts can ask for.
std::map<std::string, std::string> all_that_is_fetched(const Visitor& student, Strings left) {
  std::map<std::string, std::string> seen;
  while (!left.empty()) {
    const std::string target = left.back();
    left.pop_back();
    if (seen.contains(target) || target.starts_with("/language/") || target.starts_with("/static/")) continue;
    const http::Answer answer = student.get(target);
    // These are the count of the teacher's changes, whatever they are, and the scoreboard's time of asking.
    seen[target] = std::regex_replace(std::to_string(answer.status) + answer.body,
                                      std::regex(R"((contest&quot;:&quot;|^200\{"time":")[-:.\w]+)"), "$1");
    const std::string& page = answer.body;
    for (std::size_t at = page.find("href=\"/"); at < page.size(); at = page.find("href=\"/", at + 1))
      left.push_back(page.substr(at + 6, page.find_first_of("\"#", at + 6) - at - 6));
  }
  return seen;
}

TEST(Answers, NothingThatAStudentCanFetchDependsOnTheKeys) {
  Term term(
      "activities: [{id: week, assignment: week.yaml}, {id: quiz, contest: quiz.yaml}]\n",
      with_questions({{"week.yaml", "problems: [choose, fill]\nshow_tests: all\ndeadline: 2090-01-01\n"},
                      {"quiz.yaml", "duration: 9h\nscoring: ioi\nproblems: [choose, fill]\n"},
                      {"problems/choose/problem.yaml", "practice: true\ntags: [basics]\n"}}));
  term.serve();
  const Visitor teacher = term.visitor("teacher");
  const Visitor ann = term.visitor("ann");
  teacher.act("/contests/quiz/teacher/clock/start");
  Strings targets = words(
      "/ /practice /api/course/gradebook /api/course/activities/week /activities/@practice/problems/choose "
      "/contests/quiz/ /contests/quiz/scoreboard /contests/quiz/projector /contests/quiz/submissions");
  for (const std::string& each : words("scoreboard submissions judgements runs awards problems"))
    targets.push_back("/api/contests/quiz/" + each);
  for (const auto& [problem, answers] :
       {std::pair<std::string, nlohmann::json>("choose", {{"a", "x"}, {"b", "one"}}),
        {"fill", {{"1", "n = int(input())"}, {"2", "n += n"}}}}) {
    EXPECT_EQ(ann.api("POST", "/submissions", {{"problem_id", problem}, {"answers", answers}}).status, 201);
    const std::string id = answer(ann, "week", problem, answers);
    for (const char* form : {"/api/course/submissions/{}", "/submissions/{}", "/submissions/{}/files.zip",
                             "/submissions/{}/files/0", "/submissions/{}/files/1"})
      targets.push_back(fmt::format(fmt::runtime(form), id));
    for (const char* file : {"tests/1.in", "tests/2.ans", "samples/1.ans", "files/questions.yaml"})
      targets.push_back(fmt::format("/activities/week/problems/{}/{}", problem, file));
  }
  teacher.act("/contests/quiz/teacher/clock/pause");
  ASSERT_THAT(settled_marks(term, "week"), StartsWith("ann=200"));
  ASSERT_THAT(settled_marks(term, "quiz"), StartsWith("ann=200"));
  const auto before = all_that_is_fetched(ann, targets);
  const std::vector<nlohmann::json> feed = ann.feed();
  EXPECT_THAT(before.at("/activities/week/problems/choose"), HasSubstr("Pick"));

  term.folder.write(
      "problems/choose/questions.yaml",
      "- {id: a, text: Pick, choices: [x, y, z], answer: z}\n- {id: b, text: Say, accept: [two, '2']}\n");
  term.folder.write("problems/fill/reference.py",
                    "#[\nn = int(input()) - 2\n#]\n#[\nn = 4 + n * n\n#]\nprint(n)\n");
  teacher.act("/teacher/reload");
  EXPECT_THAT(Term::preview(teacher), HasSubstr("Student ann"));
  Term::apply_proposal(teacher);
  ASSERT_THAT(settled_marks(term, "week"), StartsWith("ann=0"));
  ASSERT_THAT(settled_marks(term, "quiz"), StartsWith("ann=0"));
  const auto after = all_that_is_fetched(ann, targets);
  EXPECT_EQ(after.size(), before.size());
  for (const auto& [target, bytes] : before) EXPECT_EQ(after.at(target), bytes) << target;
  EXPECT_EQ(ann.feed(), feed);

  teacher.act("/activities/week/release", {{"choice", "release"}});
  EXPECT_EQ(term.gradebook("ann").at("ann")["activities"]["week"]["score"], 0);
}

TEST(Answers, TheLastBeforeTheDeadlineCountAndAreShownOnceItHasClosedForAll) {
  Term term = term_with(
      "deadline: 2031-03-10 12:00\nattempt: best\nlate_penalty: 10% per day\n"
      "extensions: {bob: 2031-03-12 12:00}\n");
  const auto anns_own = [&] { return term.gradebook("ann").at("ann")["activities"]["week"]; };
  term.serve_at("2031-03-10 11:00");
  answer(term.visitor("ann"), "week", "choose", {{"a", "x"}, {"b", "one"}});
  answer(term.visitor("ann"), "week", "choose", {{"a", "y"}, {"b", "ONE"}});
  EXPECT_EQ(settled_marks(term, "week"), "ann=50 bob=0");

  term.serve_at("2031-03-11 11:00");
  for (const char* student : {"ann", "bob"})
    answer(term.visitor(student), "week", "choose", {{"a", "x"}, {"b", "one"}});
  EXPECT_EQ(settled_marks(term, "week"), "ann=50 bob=100");
  EXPECT_EQ(anns_own()["pending"], true) << "bob may still answer";

  term.serve_at("2031-03-12 12:01");
  EXPECT_EQ(anns_own()["score"], 50);
  const std::string practice = answer(term.visitor("ann"), "week", "fill", {{"1", "n = int(input())"}});
  EXPECT_EQ(term.visitor("ann").result_of(practice)["score"], 50);
  EXPECT_EQ(settled_marks(term, "week"), "ann=50 bob=100");
}

TEST(Answers, OnlyAMakeUpLetsThoseWhoHaveSeenTheirResultsAnswerAgain) {
  Term term = term_with("deadline: 2031-03-10 12:00\n");
  term.serve_at("2031-03-10 11:00");
  answer(term.visitor("ann"), "week", "choose", {{"a", "y"}});
  term.serve_at("2031-03-11 11:00");
  const Visitor teacher = term.visitor("teacher");
  const auto give = [&](const std::string& student, const std::string& kind) {
    teacher.act("/activities/week/students/" + student + "/dates",
                {{"kind", kind}, {"opens", "2031-03-11 10:00"}, {"due", "2031-03-20 10:00"}});
    answer(term.visitor(student), "week", "choose", {{"a", "x"}});
  };
  EXPECT_THAT(term.visitor("ann").get("/activities/week/problems/choose").body, HasSubstr("Right answer"));
  EXPECT_THAT(term.visitor("bob").get("/activities/week/problems/choose").body,
              Not(HasSubstr("Right answer")));
  give("bob", "extension");
  give("ann", "extension");
  EXPECT_EQ(settled_marks(term, "week"), "ann=0 bob=50");
}

TEST(Answers, AnEndedActivityDoesNotGiveAwayAnOpenOne) {
  Term term(
      "activities: [{id: old, assignment: old.yaml, closes: 2020-01-01}, {id: new, assignment: new.yaml, "
      "sections: [A]}]\n",
      with_questions({{"old.yaml", "problems: [choose]\n"}, {"new.yaml", "problems: [choose]\n"}}));
  term.serve();
  EXPECT_THAT(answer(term.visitor("ann"), "old", "choose", {{"a", "x"}}), HasSubstr("closed here"));
  const Visitor cat = term.visitor("cat");
  EXPECT_EQ(cat.result_of(answer(cat, "old", "choose", {{"a", "x"}}))["score"], 50);
}

TEST(Answers, AProgramThatComesLateCostsNoQuestionsAboutIt) {
  Term term(
      "activities: [{id: week, assignment: week.yaml, sections: [A]}, {id: ask, assignment: ask.yaml, "
      "sections: [A]}]\n",
      with_questions({{"week.yaml",
                       "problems: [twice]\nlanguages: [python3]\ndeadline: 2031-03-10 12:00\nunderstanding: "
                       "{questions: 2}\n"},
                      {"ask.yaml",
                       "problems: [choose]\nlanguages: [python3]\ndeadline: 2031-03-10 12:00\nunderstanding: "
                       "{about: week}\n"}}));
  term.serve_at("2031-03-12 11:00");
  term.hand_in("ann", "week", "twice",
               "n = int(input())\ntotal = 0\nfor i in range(2):\n    total += n\nprint(total)\n");
  const Visitor ann = term.visitor("ann");
  ASSERT_TRUE(eventually([&] { return paper_of(ann, "week").back()["questions"].size() == 2; }));
  EXPECT_THAT(ann.get("/activities/week/problems/understanding").body,
              HasSubstr("Those that you have at 2031-03-13"));
  EXPECT_EQ(term.gradebook().at("ann")["activities"]["ask"]["max_score"], 100);
  term.visitor("teacher").act("/activities/week/release", {{"choice", "release"}});
  EXPECT_EQ(term.marks_in("week"), "ann=? bob=0");
}

TEST(Answers, BadOnesAreRefusedAndLoseNothing) {
  Term term = term_with("");
  term.serve();
  const Visitor ann = term.visitor("ann");
  answer(ann, "week", "choose", {{"a", "x"}});
  EXPECT_THAT(answer(ann, "week", "choose", {{"c", "x"}}), HasSubstr("no question"));
  EXPECT_THAT(answer(ann, "week", "choose", {{"b", {"one", "two"}}}), HasSubstr("must be one text"));
  EXPECT_THAT(answer(ann, "week", "choose", {{"b", std::string(9000, 'x')}}), HasSubstr("at most 8 KiB"));
  EXPECT_THAT(answer(ann, "week", "choose", "x"), HasSubstr("must map"));
  EXPECT_EQ(
      ann.post("/activities/week/problems/fill/submit", {{"language", "python3"}, {"source", "1"}}).status,
      400);
  EXPECT_EQ(settled_marks(term, "week"), "ann=50 bob=0");
}

TEST(Answers, TwoTabsAndAPowerCutLoseNone) {
  Term term = term_with("");
  term.serve();
  Person ann(term.port, "ann");
  ann.go("/activities/week/problems/choose");
  ann.new_tab();
  ann.go("/activities/week/problems/choose");
  ann.type("[name='a.b']", "<b>");
  EXPECT_TRUE(ann.sees(".if-saved", "Saved"));
  ann.show_tab(0);
  term.server->stop(SIGKILL);
  ann.click("[value=x]");
  EXPECT_TRUE(ann.sees(".if-failed", "Not saved"));
  term.serve();
  EXPECT_TRUE(ann.sees(".if-saved", "Saved"));
  ann.follow("#next");
  ann.go_back();
  EXPECT_TRUE(ann.sees("#answered", "2 / 2"));
  EXPECT_EQ(ann.evaluate("document.querySelector('.typed').value"), "<b>");
  EXPECT_EQ(settled_marks(term, "week"), "ann=50 bob=0");
}

TEST(Answers, ForPracticeTheyAreCheckedOnRequest) {
  Term term = term_with("feedback: immediate\n");
  term.serve();
  Person ann(term.port, "ann");
  ann.go("/activities/week/problems/choose");
  ann.click("[value=x]");
  EXPECT_TRUE(ann.sees(".if-saved", "Saved"));
  EXPECT_EQ(settled_marks(term, "week"), "ann=0 bob=0");
  ann.follow("#check");
  ASSERT_TRUE(ann.sees(".question.right", "Pick"));
  EXPECT_THAT(ann.texts(".key"), IsEmpty()) << "she may still try again";
  ann.look("answers-checked");
  ann.follow("#again");
  ann.type("[name='a.b']", "One");
  ann.follow("#check");
  EXPECT_TRUE(ann.sees("#outcome", "100"));
  EXPECT_EQ(settled_marks(term, "week"), "ann=100 bob=0");
  EXPECT_THAT(ann.complaints(), IsEmpty());
}

}  // namespace
}  // namespace judge::web
