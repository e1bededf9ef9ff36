// The minute before a deadline on the example course: a class sends three wrong programs each, all at once.

#include <fmt/format.h>

#include <thread>

#include "base/installation.hpp"
#include "base/parallel.hpp"
#include "bench/bench.hpp"
#include "jobs/job.hpp"
#include "tables/store.hpp"
#include "testing/service.hpp"

namespace judge::bench {
namespace {

constexpr std::size_t kRushingStudents = 60;
constexpr std::size_t kAttemptsInARush = 3;
constexpr double kCompilationsAllowed = 40;

class Rush {
 public:
  /// Serves the example course's first week twice: as `hinted`, and with `hints: none` as `plain`.
  explicit Rush(const Bench& bench) : folder_(bench / "rush") {
    const fs::path examples = Installation::of_this_program().data();
    FileSet files{
        {"course.yaml",
         "id: rush\naccounts: accounts.csv\n"
         "activities: [{id: hinted, assignment: hinted.yaml}, {id: plain, assignment: plain.yaml}]\n"},
        {"accounts.csv", "username,role,password\nteacher,teacher,pw-teacher\n"},
        {"hinted.yaml", read_or_empty(examples / "examples/course/week-1.yaml")}};
    files["plain.yaml"] = files["hinted.yaml"] + "hints: none\n";
    for (std::size_t student = 0; student < kRushingStudents; ++student)
      files["accounts.csv"] += fmt::format("s{0},student,pw-s{0}\n", student);
    for (const std::string& problem : problems_) {
      for (const fs::path& name : list_files(examples / "problems" / problem))
        files["problems" / (problem / name)] = read_or_empty(examples / "problems" / problem / name);
      const fs::path wrong = examples / "reference" / problem / "wrong_answer";
      for (const fs::path& name : list_files(wrong))
        mistakes_[problem].emplace_back(name.extension(), read_or_empty(wrong / name));
    }
    create_files(folder_, files);
    server_.emplace(Command{bench.program(),
                            {"serve", "course.yaml", "--data", "data", "--listen", "127.0.0.1:0"},
                            {},
                            true,
                            folder_});
    store_.emplace(sql::Location::sqlite(folder_ / "data/contest.db"));
    // Passwords are checked, and headers precompiled, before anything is timed.
    for (std::size_t student = 0; student < kRushingStudents; ++student)
      script_of(student).get("/api/contests");
    send("plain", 6);
  }

  /// Returns the time until the last verdict.
  Seconds send(const std::string& activity, std::size_t students = kRushingStudents) {
    const Clock::time_point start = Clock::now();
    parallel_for(students, students, [&](std::size_t, std::size_t student) {
      for (std::size_t attempt = 0; attempt < kAttemptsInARush; ++attempt)
        hand_in(activity, student, attempt);
    });
    sent_ += students * kAttemptsInARush;
    await([&] { return count("SELECT COUNT(*) FROM judgements") == sent_; });
    if (count("SELECT COUNT(*) FROM judgements WHERE verdict IN ('AC', 'CE', 'JE')") > 0)
      throw Error("a wrong program was accepted, or was not run");
    return Clock::now() - start;
  }

  /// Waits for the first stage of each latest attempt's explanation. Returns how many have an input.
  std::size_t await_inputs() const {
    std::size_t found = 0;
    for (const Strings& row : store_->database().run(
             R"(SELECT student, id, revision FROM hand_ins JOIN judgements ON hand_in = id
                WHERE id IN (SELECT MAX(id) FROM hand_ins WHERE activity = 'hinted' GROUP BY student))")) {
      const std::string job =
          to_string(jobs::ExplainingJob{row[0], {sql::as_integer(row[1]), sql::as_integer(row[2])}});
      await([&] { return store_->result(job).has_value(); });
      if (jobs::decode_explanation(store_->result(job).value()).counterexample) ++found;
    }
    return found;
  }

  /// In the database's pages that are in use, less the queue's.
  std::size_t bytes_stored() const {
    return count("SELECT SUM(pgsize) FROM dbstat WHERE name NOT LIKE '%jobs%'");
  }
  void await_whole_explanations() const {
    await([&] { return count("SELECT COUNT(*) FROM jobs") == 0; });
  }

 private:
  Visitor script_of(std::size_t student) const {
    return Visitor::script(server_->port(), fmt::format("s{}", student));
  }

  void hand_in(const std::string& activity, std::size_t student, std::size_t attempt) const {
    const std::string& problem = problems_[student % problems_.size()];
    const auto& choices = mistakes_.at(problem);
    const auto& [extension, source] = choices[(student / problems_.size() + attempt) % choices.size()];
    // A variable of its own makes each program new to every cache, whether of sources or of what is built.
    const std::size_t mark = sent_ + student * kAttemptsInARush + attempt;
    const bool is_python = extension == ".py";
    const std::string own =
        is_python ? fmt::format("mark = {}\n", mark) : fmt::format("int mark = {};\n", mark);
    const http::Answer answer = script_of(student).hand_in(
        activity, problem, {{"a" + extension, source + own}}, is_python ? "python3" : extension.substr(1));
    if (answer.status != 201) throw Error(answer.body);
  }

  std::size_t count(const std::string& query) const {
    return sql::number_in<std::size_t>(store_->database().run(query).at(0).at(0));
  }

  /// It asks the database, since a class's worth of polling would slow the server.
  static void await(const std::function<bool()>& is_done) {
    const Clock::time_point deadline = Clock::now() + std::chrono::minutes(30);
    while (!is_done()) {
      if (Clock::now() > deadline) throw Error("the rush has not ended in half an hour");
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
  }

  fs::path folder_;
  Strings problems_{"stone-lines", "safe-king"};
  /// The extension and the source of each known wrong solution, by problem.
  std::map<std::string, std::vector<std::pair<std::string, std::string>>> mistakes_;
  std::optional<Service> server_;
  std::optional<tables::Store> store_;
  std::size_t sent_ = 0;
};

Seconds plain_compilation(const Bench& bench) {
  create_files(
      bench / "yardstick",
      {{"a.cpp", "#include <bits/stdc++.h>\nint main() { int n; std::cin >> n; std::cout << n; }\n"}});
  return Bench::medians(
      3, {[&] { Bench::spawn({"g++", "-O2", bench / "yardstick/a.cpp", "-o", bench / "yardstick/a"}); }})[0];
}

}  // namespace

void rushing(Bench& bench) {
  const Seconds compilation = plain_compilation(bench);
  Rush rush(bench);
  const Seconds plain = rush.send("plain");
  const std::size_t bytes_before = rush.bytes_stored();
  const Seconds hinted = rush.send("hinted");
  const Clock::time_point last_verdict = Clock::now();
  const std::size_t inputs = rush.await_inputs();
  const Seconds wait = Clock::now() - last_verdict;
  bench.require_at_most(1.1, "A rush's verdicts, over the same with no hints", hinted / plain,
                        fmt::format("{:.1f} s against {:.1f} s", hinted.count(), plain.count()));
  bench.require_at_most(kCompilationsAllowed, "Then the last small input, in plain compilations",
                        wait / compilation,
                        fmt::format("{:.1f} s against {:.2f} s", wait.count(), compilation.count()));
  bench.require_at_least(static_cast<double>(kRushingStudents), "Latest attempts that have a small input",
                         static_cast<double>(inputs), "one for each student");
  rush.await_whole_explanations();
  const Seconds whole = Clock::now() - last_verdict;
  Bench::report("The last whole explanation, in plain compilations", whole / compilation,
                fmt::format("{:.1f} s", whole.count()));
  Bench::report(
      "Stored for each hand-in, in kB",
      static_cast<double>(rush.bytes_stored() - bytes_before) / 1000 / (kRushingStudents * kAttemptsInARush),
      "with its source, result, explanation and indexes");
}

}  // namespace judge::bench
