#include <fmt/format.h>

#include "bench/bench.hpp"
#include "testing/service.hpp"

namespace judge::bench {
namespace {

constexpr int kBursts = 7;
constexpr int kAtOnce = 40;
constexpr int kExplainedAtOnce = 3;

/// With a second loop, it is wrong in a way that no small edit mends, so the search goes on to its end.
std::string summing_program(int number, bool is_wrong) {
  return fmt::format(R"(#include <stdio.h>
int main() {{
  int n, i, j, k = {}, a[99], sum = 0, best = 0;
  scanf("%d", &n);
  for (i = 0; i < n; i++) {{ scanf("%d", &a[i]); sum += a[i] * a[i] % 7 + 3; }}
  {}
  printf("%d\n", sum);
}}
)",
                     number,
                     is_wrong ? "for (sum = i = 0; i < n; i++) for (j = i; j < n; j++) { if (a[i] < a[j] && "
                                "best < k) best += a[j] - i; "
                                "else if (j > i + 1) best -= a[i] / 2; sum = sum / 3 + best + j; }"
                              : "");
}

}  // namespace

void explaining_on_a_server(Bench& bench) {
  create_files(
      bench / "explaining",
      {{"course.yaml", "id: term\naccounts: accounts.csv\nactivities: [{id: week, assignment: week.yaml}]\n"},
       {"accounts.csv", "username,role,password\nteacher,teacher,pw-teacher\n"},
       {"week.yaml", "problems: [sum]\n"},
       {"problems/sum/problem.yaml",
        "bounds: {n: 1..30, x: 0..99}\ninput: [n, x * n]\ntests: {any: {count: 8}}\n"},
       {"problems/sum/reference.c", summing_program(0, false)}});
  const Service server({bench.program(),
                        {"serve", "course.yaml", "--data", "data", "--listen", "127.0.0.1:0"},
                        {},
                        true,
                        bench / "explaining"});
  const Visitor teacher(server.port(), "teacher");
  // Each source is new to the cache.
  int number = static_cast<int>(Clock::now().time_since_epoch().count() % 1'000'000'000);
  const auto hand_in = [&](int count, bool is_wrong) {
    Strings ids;
    while (std::ssize(ids) < count) {
      const http::Answer answer =
          teacher.hand_in("week", "sum", {{"a.c", summing_program(++number, is_wrong)}}, "c");
      ids.push_back(nlohmann::json::parse(answer.body)["id"]);
    }
    for (const std::string& id : ids) {
      teacher.result_of(id);
      // Only the latest is explained unasked.
      if (is_wrong) teacher.get("/api/course/submissions/" + id + "?explain=1");
    }
    return ids;
  };
  Strings wrong;
  const auto judge_a_burst = [&] { hand_in(kAtOnce, false); };
  const auto await_explanations = [&] {
    if (std::ranges::all_of(
            wrong, [&](const std::string& id) { return teacher.result_of(id)["explained"] == true; }))
      throw Error("the explanations ended before the verdicts");
    for (const std::string& id : wrong) teacher.result_of(id, true);
  };
  const std::vector<Seconds> times = Bench::medians(
      kBursts,
      {judge_a_burst, [&] { wrong = hand_in(kExplainedAtOnce, true); }, judge_a_burst, await_explanations});
  bench.require_at_most(1.1, "40 verdicts while explanations run, over the same without", times[2] / times[0],
                        fmt::format("{:.2f} s against {:.2f} s", times[2].count(), times[0].count()));
}

}  // namespace judge::bench
