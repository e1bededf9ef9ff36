// Results that come in stages, on a real server.

#include <csignal>

#include "tables/store.hpp"
#include "testing/course_fixture.hpp"
#include "testing/person_fixture.hpp"

namespace judge::web {
namespace {

/// The server's queue, as another program sees it.
class HeldQueue {
 public:
  explicit HeldQueue(const Term& term) : store_(sql::Location::sqlite(term.folder / "data/contest.db")) {}

  /// From now on, jobs of this stage or a later one wait as if for a language that no worker has.
  void hold_from(int stage) const {
    sql::Database& database = store_.database();
    sql::Transaction transaction(database);
    database.run("DROP TRIGGER IF EXISTS hold");
    database.run(
        fmt::format("CREATE TRIGGER hold AFTER INSERT ON jobs WHEN new.stage >= {} BEGIN "
                    "UPDATE jobs SET language = 'held' WHERE id = new.id; END",
                    stage));
    database.run("UPDATE jobs SET language = 'python3' WHERE stage < $1", {stage});
    transaction.commit();
  }

 private:
  tables::Store store_;
};

nlohmann::json as_polled(const Visitor& visitor, const std::string& id) {
  return nlohmann::json::parse(visitor.get("/api/course/submissions/" + id).body);
}

TEST(Stages, ATimeOutIsShownBeforeItsScoreAndIsFinishedAfterAKill) {
  Term term("activities: [{id: week, assignment: week.yaml}]\n",
            {{"week.yaml", "problems: [slow]\nlanguages: [python3]\nhints: none\n"},
             {"problems/slow/problem.yaml", "time_limit: 500ms\n"},
             {"problems/slow/reference.py", "print(int(input()))\n"}});
  for (const std::string number : {"1", "2", "3", "4"})
    term.folder.write("problems/slow/cases/" + number + ".in", number + "\n");
  term.serve("course.yaml --data data --jobs 1");
  const HeldQueue queue(term);
  queue.hold_from(0);
  const Visitor script = term.visitor("ann");
  script.hand_in("week", "slow", {{"a.py", "n = int(input())\nwhile n % 2: n += 2\nprint(n)\n"}});
  Person ann(term.port, "ann");
  ann.go("/submissions/1");
  EXPECT_TRUE(ann.sees("#awaited", "Place in the queue: 1"));
  ann.glance("stages-waiting");
  queue.hold_from(1);
  EXPECT_TRUE(ann.sees("#outcome", "The score is still being worked out"));
  EXPECT_EQ(ann.texts("#outcome .TLE").size(), 1);
  EXPECT_THAT(ann.texts(".points"), IsEmpty());
  ann.look("stages-early-verdict");
  EXPECT_EQ(as_polled(script, "1")["verdict"], nullptr);
  EXPECT_EQ(term.marks_in("week").substr(0, 5), "ann=?");

  term.server->stop(SIGKILL);
  queue.hold_from(2);
  term.serve("course.yaml --data data --jobs 1");
  EXPECT_TRUE(ann.sees("#outcome .points", "50"));
  EXPECT_EQ(as_polled(script, "1")["verdict"], "TLE");
}

TEST(Stages, EachPartOfAnExplanationIsShownWhenItIsReady) {
  Term term(
      "activities: [{id: week, assignment: week.yaml}]\n",
      {{"week.yaml", "problems: [triple]\nlanguages: [python3]\nhints: edit\n"},
       {"problems/triple/problem.yaml", "bounds: {n: 1..999}\ninput: [n]\ntests: {any: {count: 2}}\n"},
       {"problems/triple/reference.c",
        "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 3 * n); }\n"}});
  term.serve();
  const HeldQueue queue(term);
  queue.hold_from(1);
  Person ann(term.port, "ann");
  term.hand_in("ann", "week", "triple", "n = int(input())\nprint(3 + n)\n");
  ann.go("/submissions/1");
  EXPECT_TRUE(ann.sees(".counterexample", "A small input", kWaitForExplanation));
  EXPECT_TRUE(ann.sees("#explaining", "Following your program"));
  queue.hold_from(2);
  EXPECT_TRUE(ann.sees("#explaining", "Looking for the cause", kWaitForExplanation));
  EXPECT_TRUE(ann.sees("#place", "1"));
  ann.look("stages-input");
  const Visitor script = term.visitor("ann");
  EXPECT_EQ(as_polled(script, "1")["explained"], false);

  term.hand_in("ann", "week", "triple", "n = int(input())\nprint(3 * n)\n");
  EXPECT_TRUE(ann.sees("#awaited", "There is a newer attempt"));
  EXPECT_EQ(as_polled(script, "1")["explained"], true) << "none is to come, and polling asks for none";
  ann.glance("stages-left-off");
  queue.hold_from(3);
  ann.follow("#explain");
  EXPECT_TRUE(ann.sees("#explaining", "Looking for a change", kWaitForExplanation));
  ann.click(".tests summary");

  term.server->stop(SIGKILL);
  queue.hold_from(4);
  term.serve();
  EXPECT_TRUE(ann.sees(".repair", "Show a change", kWaitForExplanation));
  EXPECT_TRUE(eventually([&] { return ann.texts("#explaining").empty(); }));
  EXPECT_EQ(ann.texts(".counterexample").size(), 1);
  EXPECT_EQ(ann.texts(".tests[open]").size(), 1) << "what the reader opened stays open";
}

}  // namespace
}  // namespace judge::web
