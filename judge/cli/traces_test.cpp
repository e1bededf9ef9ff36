// Traces and lessons, through the commands.

#include "base/yaml.hpp"
#include "cli/cli_fixture.hpp"
#include "edits/fault.hpp"
#include "grade/finding_kinds.hpp"

namespace judge::cli {
namespace {

class Traces : public CliFixture {
 protected:
  nlohmann::json trace_of(const std::string& name, const std::string& source,
                          const std::string& input) const {
    folder.write(name, source);
    folder.write("input", input);
    return json_of({"trace", name, "--input", "input"}, 0);
  }

  /// Each step's line, with a ">" for each call that it is in.
  static std::string lines_in(const nlohmann::json& trace) {
    Strings lines;
    for (const nlohmann::json& step : trace["steps"])
      lines.push_back(std::string(step["depth"].get<std::size_t>(), '>') + step["line"].dump());
    return join(lines, " ");
  }

  static nlohmann::json last_at(const nlohmann::json& trace, int line) {
    nlohmann::json found;
    for (const nlohmann::json& step : trace["steps"]) {
      if (step["line"] == line) found = step;
    }
    return found;
  }
};

TEST_F(Traces, CShowsUnsetValuesArraysAndWhatPointersLeadTo) {
  const nlohmann::json trace = trace_of("a.c", R"(#include <stdio.h>
#include <stdlib.h>
struct node { int value; struct node* next; };
int first(int* items)
{
  return items[0];
}
int main(void) {
  int n, sum;
  scanf("%d", &n);
  int a[n];
  for (int i = 0; i < 2; i++)
    scanf("%d", &a[i]);
  printf("%d\n", first(a));
  struct node* p = malloc(sizeof *p);
  p->next = p;
  free(p);
  return 1 / (n - 3) + n / (n - 3);
}
)",
                                        "3\n4 7 9\n");
  EXPECT_EQ(lines_in(trace), "8 9 10 11 12 13 12 13 12 >4 >6 14 15 16 17 18");
  EXPECT_EQ(last_at(trace, 13)["variables"],
            nlohmann::json::parse(R"({"n": "3", "sum": "?", "a": "[4, 7, ?]", "i": "1"})"));
  EXPECT_EQ(last_at(trace, 13)["read"], 5);
  EXPECT_EQ(last_at(trace, 6)["variables"]["items"], "→ [4, 7, ?]");
  EXPECT_EQ(last_at(trace, 14)["printed"], "4\n");
  EXPECT_EQ(last_at(trace, 16)["variables"]["p"], "→ {value: ?, next: → ↺}");
  EXPECT_EQ(last_at(trace, 17)["variables"]["p"], "→ ✗");
  EXPECT_EQ(trace["first_wrong_step"], trace["steps"].size() - 1);
  EXPECT_EQ(trace["cut"], false);
}

TEST_F(Traces, CppShowsItsContainers) {
  const nlohmann::json trace = trace_of("a.cpp", R"(#include <bits/stdc++.h>
using namespace std;
int main() {
  ios::sync_with_stdio(false);
  vector<vector<int>> grid(2, {1, 2});
  map<string, double> prices{{"茶", 1.5}, {"a\n", 2}};
  queue<pair<int, char>> waiting;
  for (int i = 0; i < 70; i++) waiting.push({i, 'x'});
  while (waiting.size() > 7) waiting.pop();
  unordered_set<long long> seen{-5};
  list<bool> flags{true, false};
  cout << "done";
  return 0;
}
)",
                                        "");
  const nlohmann::json variables = last_at(trace, 13)["variables"];
  EXPECT_EQ(variables["grid"], "[[1, 2], [1, 2]]");
  EXPECT_EQ(variables["prices"], R"({"a\n": 2, "茶": 1.5})");
  EXPECT_THAT(
      variables["waiting"].get<std::string>(),
      ::testing::AllOf(::testing::StartsWith("[(63, 'x'), (64, 'x')"), ::testing::EndsWith("(69, 'x')]")));
  EXPECT_EQ(variables["seen"], "{-5}");
  EXPECT_EQ(variables["flags"], "[true, false]");
  EXPECT_EQ(last_at(trace, 12)["printed"], "done");
}

TEST_F(Traces, PythonAndJavaShowObjectsAndWhereTheyCrash) {
  const nlohmann::json python = trace_of("a.py", R"(class Node:
    def __init__(self, next):
        self.next = next
    def __repr__(self):
        raise SystemExit
n = int(input())
head = Node(Node(None))
print({n: (n,)})
head.next.next.next
)",
                                         "3\n4\n");
  EXPECT_EQ(lines_in(python), "1 6 >2 >3 >2 >3 7 8 9");
  EXPECT_EQ(last_at(python, 8)["variables"],
            nlohmann::json::parse(R"({"n": "3", "head": "Node{next: Node{next: None}}"})"));
  EXPECT_EQ(last_at(python, 8)["read"], 2);
  EXPECT_EQ(python["first_wrong_step"], 8);

  const nlohmann::json java = trace_of("Work.java", R"(import java.util.*;
public class Work {
  static long total;
  Work next;
  Work(Work next) {
    this.next = next;
  }
  public static void main(String[] arguments) {
    int n = new Scanner(System.in).nextInt();
    List<String> names = new ArrayList<>(List.of("甲"));
    int[] a = new int[n];
    for (int i = 0; i < n; i++)
      total += a[i] = i + 1;
    Work head = new Work(n > 0 ? new Work(null) : null);
    System.out.println(total);
    a[n] = 0;
  }
}
)",
                                       "2 9\n");
  EXPECT_EQ(lines_in(java), "9 10 11 12 13 12 13 12 >5 >6 >5 >6 14 15 16");
  EXPECT_EQ(
      last_at(java, 15)["variables"],
      nlohmann::json::parse(
          R"({"n": "2", "names": "[\"甲\"]", "a": "[1, 2]", "total": "3", "head": "Work{next: Work{next: null}}"})"));
  EXPECT_EQ(last_at(java, 15)["printed"], "3\n");
  EXPECT_EQ(java["first_wrong_step"], 14);
}

TEST_F(Traces, ALongRunKeepsItsStartAndItsFault) {
  const nlohmann::json trace =
      trace_of("a.py", "for i in range(4000):\n    j = i\nprint(1 // (j - 3999))\n", "");
  EXPECT_EQ(trace["cut"], true);
  EXPECT_EQ(trace["steps"][0]["variables"]["i"], "0");
  EXPECT_EQ(trace["steps"][trace["first_wrong_step"].get<std::size_t>()]["line"], 3);
  EXPECT_EQ(trace_of("b.c", "int main(void) { for (int i = 0;; i++) {} }\n", "")["cut"], true);
  // What the program writes there is only data.
  EXPECT_EQ(trace_of("c.py", "a = 1\nb = 2\nopen('.trace', 'a').write('{\"crash\": 99}\\n' + '[' * 99999)\n",
                     "")["cut"],
            true);
}

TEST_F(Traces, AnExplanationOpensWhereTheProgramPartsFromItsRepair) {
  const std::string source = R"(n = int(input())
total = 0
for i in range(1, n + 1):
    total += i
print(total)
)";
  write_problem("sum", {{"problem.yaml", ""},
                        {"reference.py", source},
                        {"cases/1.in", "4\n"},
                        {"cases/2.in", "9\n"},
                        {"cases/3.in", "30\n"}});
  const nlohmann::json mended =
      result_of("sum", {{"a.py", replace_all(source, "total = 0", "total = 1")}}, {"--explain"});
  const nlohmann::json& trace = mended["trace"];
  EXPECT_EQ(trace["input"], mended["counterexample"]["input"]);
  EXPECT_EQ(trace["steps"][trace["first_wrong_step"].get<std::size_t>()]["line"],
            mended["repair"]["edits"][0]["line"]);

  const nlohmann::json lost = result_of(
      "sum", {{"a.py", "n = int(input())\nk = str(n) + 'q'\nword = k * 2\nprint(word)\n"}}, {"--explain"});
  Strings told;
  for (const nlohmann::json& finding : lost["findings"])
    told.push_back(finding["kind"].get<std::string>() + finding["line"].dump());
  EXPECT_THAT(told, ElementsAre("origin3", "origin2", "wrong-output4"));
}

TEST_F(Traces, EveryLessonThatIsNamedExistsInBothLanguages) {
  const Yaml lessons =
      Yaml::from_text(read_or_empty(build_folder() / "share/judge/lessons.yaml"), "lessons.yaml")
          .at("lessons");
  std::set<std::string_view> named;
  for (const grade::FindingKind& kind : grade::kFindingKinds) named.insert(kind.lesson);
  for (int fault = 0; fault <= static_cast<int>(edits::Fault::lost_value); ++fault)
    named.insert(lesson_on(static_cast<edits::Fault>(fault)));
  named.erase("");
  for (const Yaml& lesson : lessons.entries()) {
    for (const char* key : {"en", "zh", "example"}) EXPECT_TRUE(lesson.filled(key)) << lesson.key() << key;
    named.erase(lesson.key());
  }
  EXPECT_THAT(named, IsEmpty());
}

}  // namespace
}  // namespace judge::cli
