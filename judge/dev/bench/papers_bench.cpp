#include <fmt/format.h>

#include <latch>

#include "base/parallel.hpp"
#include "bench/bench.hpp"
#include "testing/service.hpp"

namespace judge::bench {
namespace {

constexpr int kBankSize = 3000;

/// An exam that draws four sets of questions and a program for each student.
class DrawnExam {
 public:
  DrawnExam(const fs::path& folder, const fs::path& program, std::size_t students) {
    FileSet files{
        {"course.yaml",
         "id: term\naccounts: accounts.csv\nactivities:\n"
         "  - {id: exam, assignment: exam.yaml, exam: true, opens: 2020-01-01, closes: 2090-01-01}\n"},
        {"exam.yaml",
         "problems: [{draw: 4, tags: [questions], points: 10}, {draw: 1, tags: [program], points: 60}]\n"},
        {"accounts.csv", "username,role,password\nteacher,teacher,pw-teacher\n"}};
    for (std::size_t number = 0; number < students; ++number)
      files["accounts.csv"] += fmt::format("s{0},,pw-s{0}\n", number);
    for (int number = 0; number < kBankSize; ++number) {
      const auto add = [&](std::string_view name, const std::string& text) {
        files[fmt::format("problems/p{}/{}", number, name)] = text;
      };
      add("problem.yaml",
          fmt::format("title: Problem {}\ntags: [{}]\n", number, number % 5 == 0 ? "program" : "questions"));
      if (number % 5 != 0) {
        add("questions.yaml", fmt::format("- {{id: a, text: Pick {0}, choices: [w, x, y, z], answer: x}}\n"
                                          "- {{id: b, text: Type {0}, accept: ['{0}']}}\n",
                                          number));
      } else {
        add("statement.en.md", fmt::format("Print $n + {}$.\n", number));
        add("samples/1.in", "0\n");
        add("samples/1.ans", fmt::format("{}\n", number));
      }
    }
    create_files(folder, files);
    const auto begun = std::chrono::steady_clock::now();
    server_.emplace(
        Command{program, words("serve course.yaml --data data --listen 127.0.0.1:0"), {}, true, folder});
    start_up = std::chrono::steady_clock::now() - begun;
    for (std::size_t number = 0; number < students; ++number)
      students_.emplace_back(server_->port(), fmt::format("s{}", number));
  }

  /// All at once, each opens the paper and then every problem on it.
  void open_papers() {
    std::latch bell(std::ssize(students_));
    parallel_for(students_.size(), students_.size(), [&](std::size_t, std::size_t number) {
      bell.arrive_and_wait();
      const http::Answer paper = students_[number].get("/activities/exam");
      std::set<std::string> links;
      for (const std::string& piece : split(paper.body, "\"")) {
        if (piece.starts_with("/activities/exam/problems/")) links.insert(piece);
      }
      if (paper.status != 200 || links.size() != 5) ++refused;
      for (const std::string& link : links) refused += students_[number].get(link).status == 200 ? 0 : 1;
    });
  }

  Seconds start_up{};
  std::atomic<int> refused = 0;

 private:
  std::optional<Service> server_;
  std::vector<Visitor> students_;
};

}  // namespace

void opening_papers(Bench& bench) {
  DrawnExam large(bench / "300", bench.program(), 300);
  DrawnExam small(bench / "30", bench.program(), 30);
  const auto require_ratio = [&](const std::string& measure, const std::vector<Seconds>& times) {
    bench.require_at_most(11, measure, times[0] / times[1],
                          fmt::format("{:.3g} s against {:.3g} s", times[0].count(), times[1].count()));
  };
  std::vector<Seconds> firsts;
  for (DrawnExam* exam : {&large, &small}) {
    const auto begun = std::chrono::steady_clock::now();
    exam->open_papers();
    firsts.emplace_back(std::chrono::steady_clock::now() - begun);
  }
  require_ratio("300 students opening drawn papers, over 30", firsts);
  require_ratio("The same on later visits",
                Bench::medians(9, {[&] { large.open_papers(); }, [&] { small.open_papers(); }}));
  bench.require_at_most(0, "Pages refused", large.refused + small.refused, "in all rounds");
  Bench::report("Drawing 300 papers at start-up, over 30", large.start_up / small.start_up,
                fmt::format("{:.3g} s against {:.3g} s", large.start_up.count(), small.start_up.count()));
}

}  // namespace judge::bench
