// What a teacher waits for on the site: similar code, the preview of a description, and a problem's check.

#include <fmt/format.h>

#include <random>

#include "base/error.hpp"
#include "bench/bench.hpp"
#include "course/course_record.hpp"
#include "course/judging.hpp"
#include "testing/eventually.hpp"
#include "testing/service.hpp"

namespace judge::bench {
namespace {

constexpr int kComparedWeeks = 8;
constexpr unsigned kAttemptsEach = 2;
/// One student in so many has the programs of the one before.
constexpr unsigned kOneCopierIn = 25;

std::string made_up_program(unsigned number) {
  std::seed_seq seed{number};
  std::mt19937 random(seed);
  const auto one_of = [&](std::string_view choices) { return choices[random() % choices.size()]; };
  std::string text = "a, b, c, d = 1, 2, 3, 4\n";
  for (int line = 0; line < 24; ++line) {
    const std::string value{one_of("abcd"), one_of("+-|^"), one_of("abcd23456789")};
    const std::string change = fmt::format("{} += {}\n", one_of("abcd"), value);
    const Strings forms{change, fmt::format("if {} > 5: {}", value, change),
                        fmt::format("print({})\n", value)};
    text += forms[random() % forms.size()];
  }
  return text;
}

/// Returns the page once it no longer has `busy`.
std::string page_without(const Visitor& teacher, const std::string& target, std::string_view busy) {
  http::Request again = teacher.request("GET", target);
  again.headers["x-refresh"] = "1";
  std::string page;
  if (!eventually([&] { return !has_text(page = teacher.send(again).body, busy); }, std::chrono::minutes(10)))
    throw Error(target + " is still busy");
  return page;
}

/// A workspace with a course of one problem a week, to which every student has handed in.
class WaitingSite {
 public:
  WaitingSite(fs::path folder, fs::path program, unsigned students)
      : folder_(std::move(folder)), program_(std::move(program)) {
    FileSet files{{"course.yaml", "id: term\naccounts: accounts.csv\nactivities:\n"},
                  {"accounts.csv", "username,role,password\nteacher,teacher,pw-teacher\n"},
                  {"week.yaml", "problems: [./a]\nlanguages: [python3]\nhints: none\n"},
                  {"a/1.in", "1\n"},
                  {"a/1.ans", "1\n"},
                  {"problems/most/problem.yaml", "bounds: {n: 1..100, x: -99..99}\ninput: [n, x * n]\n"},
                  {"problems/most/reference.c", R"(#include <stdio.h>
int main(void) {
  int n, x, most = -100;
  scanf("%d", &n);
  for (int i = 0; i < n; i++) {
    scanf("%d", &x);
    if (x > most) most = x;
  }
  printf("%d\n", most);
}
)"}};
    for (unsigned number = 0; number < students; ++number)
      files["accounts.csv"] += fmt::format("s{0},,pw-s{0}\n", number);
    for (int week = 0; week < kComparedWeeks; ++week)
      files["course.yaml"] += fmt::format("  - {{id: w{}, assignment: week.yaml}}\n", week);
    create_files(folder_, files);
    restart();
    hand_in();
    server_.reset();
    fill(students);
    restart();
  }

  const fs::path& folder() const { return folder_; }
  const Visitor& teacher() const { return *teacher_; }

  void restart() {
    server_.reset();
    server_.emplace(Command{
        program_, {"serve", "course.yaml", "--data", "data", "--listen", "127.0.0.1:0"}, {}, true, folder_});
    teacher_.emplace(server_->port(), "teacher");
  }
  void forget_comparisons() {
    fs::remove_all(folder_ / "data/comparisons");
    restart();
  }

  /// To the last week.
  void hand_in() {
    const Visitor student(server_->port(), "s0");
    const http::Answer answer = student.hand_in(fmt::format("w{}", kComparedWeeks - 1), "a",
                                                {{"a.py", fmt::format("print(1)  # {}\n", ++handed_in_)}});
    student.result_of(nlohmann::json::parse(answer.body).at("id"));
  }

  /// Waits for the whole term.
  void compare() const {
    const std::string target = fmt::format("/activities/w{}/copies", kComparedWeeks - 1);
    teacher_->get(target);
    // Like a browser, it fetches the listings only once they are ready.
    page_without(*teacher_, "/teacher/copies", "Comparing every");
    if (!has_text(page_without(*teacher_, target, "Comparing every"), "a group of"))
      throw Error("no copies were found");
  }

 private:
  /// Each is stored as accepted, like the one real hand-in.
  void fill(unsigned students) const {
    const tables::Store store(sql::Location::sqlite(folder_ / "data/contest.db"));
    const tables::CourseTables tables(store);
    const tables::JudgedHandIn model = tables.hand_in(1).value();
    sql::Transaction transaction(store.database());
    for (unsigned number = 0; number < kComparedWeeks * kAttemptsEach * students; ++number) {
      const bool is_copy = number % students % kOneCopierIn == 1;
      const toolchain::Submission program{nullptr,
                                          {{"a.py", made_up_program(is_copy ? number - 1 : number)}}};
      tables::HandIn row = model;
      row.activity = fmt::format("w{}", number / (kAttemptsEach * students));
      row.student = fmt::format("s{}", number % students);
      row.digest = course::digest_of(program);
      row.owner.reset();
      row.id = tables.add(row, "");
      tables.put_judgement(row.id, model.judgements.at(0));
      course::store_files(store, row.id, {program});
    }
    transaction.commit();
  }

  fs::path folder_;
  fs::path program_;
  std::optional<Service> server_;
  std::optional<Visitor> teacher_;
  int handed_in_ = 0;
};

void require_wait(Bench& bench, double target, const std::string& measure, Seconds one, Seconds other) {
  bench.require_at_most(target, measure, one / other,
                        fmt::format("{:.3g} s against {:.3g} s", one.count(), other.count()));
}

void similar_code(Bench& bench, WaitingSite& large, WaitingSite& small) {
  // Only the actions at odd positions are of interest.
  const std::vector<Seconds> times = Bench::medians(
      3, {[&] { small.forget_comparisons(); }, [&] { small.compare(); }, [&] { large.forget_comparisons(); },
          [&] { large.compare(); }, [&] { large.hand_in(); }, [&] { large.compare(); },
          [&] { large.restart(); }, [&] { large.compare(); }});
  require_wait(bench, 13, "Similar code for 1,000 students, over 100", times[3], times[1]);
  require_wait(bench, 0.15, "The same after one more hand-in, over the first time", times[5], times[3]);
  require_wait(bench, 0.15, "The same after a restart, over the first time", times[7], times[3]);
}

void previews(Bench& bench, const Visitor& teacher) {
  const auto preview = [&](int count) {
    return [&teacher, description = fmt::format("bounds: {{x: 1..1e9}}\ninput: [distinct x * {}]", count)] {
      if (teacher.post("/teacher/previews/inputs", {{"description", description}}).status != 200)
        throw Error("the preview was refused");
    };
  };
  const std::vector<Seconds> times = Bench::medians(3, {preview(1'000'000), preview(10'000)});
  require_wait(bench, 2, "A description's preview for 1,000,000 values, over 10,000", times[0], times[1]);
}

void checks(Bench& bench, const WaitingSite& site) {
  const auto check = [&] {
    const std::string target = site.teacher().act("/teacher/problems/most/check");
    if (!has_text(page_without(site.teacher(), target, "Checking. This"), "The tests catch"))
      throw Error("the check did not measure the tests");
  };
  int edits = 0;
  const auto check_after_edit = [&](const std::string& file, const std::string& start) {
    return [&, path = site.folder() / "problems/most" / file, start] {
      write_atomically(path, fmt::format("{}{} {}\n", read_or_empty(path), start, ++edits));
      check();
    };
  };
  const std::vector<Seconds> times =
      Bench::medians(1, {check_after_edit("reference.c", "//"), check_after_edit("statement.en.md", "Edit")});
  require_wait(bench, 0.1, "A check after editing the statement, over the solution", times[1], times[0]);
}

}  // namespace

void waiting_for_pages(Bench& bench) {
  WaitingSite small(bench / "waits-small", bench.program(), 100);
  previews(bench, small.teacher());
  checks(bench, small);
  WaitingSite large(bench / "waits-large", bench.program(), 1000);
  similar_code(bench, large, small);
}

}  // namespace judge::bench
