#include <fmt/format.h>

#include <random>
#include <thread>

#include "base/parallel.hpp"
#include "bench/bench.hpp"
#include "course/course_record.hpp"
#include "course/judging.hpp"
#include "testing/service.hpp"

namespace judge::bench {
namespace {

constexpr int kWeeks = 16;
constexpr std::size_t kRushing = 300;
constexpr std::array<std::string_view, 2> kTermPrograms{"print(sum(map(int, input().split())))\n",
                                                        "print(42)\n"};

std::string student_numbered(std::size_t number) {
  return fmt::format("s{:04}", number);
}

/// A course of 16 assignments of two problems each, whose deadlines have passed.
class StoredTerm {
 public:
  StoredTerm(fs::path folder, fs::path program, std::size_t students)
      : folder_(std::move(folder)), program_(std::move(program)), students_(students) {
    FileSet files{{"course.yaml", "id: term\naccounts: accounts.csv\nlate_days: 3\nactivities:\n"},
                  {"accounts.csv", "username,role,password,section\nteacher,teacher,pw-teacher,\n"}};
    for (std::size_t number = 0; number < students; ++number)
      files["accounts.csv"] += fmt::format("{0},,pw-{0},{1}\n", student_numbered(number), number / 50);
    for (int week = 0; week < kWeeks; ++week) {
      files["course.yaml"] += fmt::format("  - {{id: w{0}, assignment: w{0}.yaml}}\n", week);
      files[fmt::format("w{}.yaml", week)] = assignment_due(deadline_of(week));
    }
    for (const std::string problem : {"a", "b"})
      files.insert({{problem + "/1.in", "20 22\n"},
                    {problem + "/1.ans", "42\n"},
                    {problem + "/2.in", "1 2\n"},
                    {problem + "/2.ans", "3\n"}});
    create_files(folder_, files);
    const Service server(command());
    const Visitor teacher(server.port(), "teacher");
    for (const std::string_view source : kTermPrograms)
      teacher.hand_in("w0", "a", {{"a.py", std::string(source)}});
    for (const char* id : {"1", "2"}) teacher.result_of(id, true);
  }

  static std::string assignment_due(Moment due) {
    return "problems: [./a, ./b]\nlanguages: [python3]\nlate_penalty: 10% per day\ndeadline: " +
           to_string(due) + "\n";
  }

  Command command(const std::string& data = "data") const {
    return {program_, {"serve", "course.yaml", "--data", data, "--listen", "127.0.0.1:0"}, {}, true, folder_};
  }
  const fs::path& folder() const { return folder_; }

  /// Makes a data folder with this many hand-ins, in the order of time, each with a copy of a real result.
  /// One in twenty is late.
  void fill(const std::string& data, int count) const {
    fs::copy(folder_ / "data", folder_ / data, fs::copy_options::recursive);
    const tables::Store store(sql::Location::sqlite(folder_ / data / "contest.db"));
    const course::Course course = course::load_course(store).value();
    const tables::CourseTables tables(store);
    std::seed_seq seed{count};
    std::mt19937 random(seed);
    sql::Transaction transaction(store.database());
    for (int number = 0; number < count; ++number) {
      const int week = number * kWeeks / count;
      const std::size_t kind = random() % 3 == 0 ? 0 : 1;
      const tables::JudgedHandIn model = tables.hand_in(static_cast<std::int64_t>(kind) + 1).value();
      tables::HandIn row = model;
      row.activity = fmt::format("w{}", week);
      row.student = student_numbered(random() % students_);
      row.problem = random() % 2 == 0 ? "a" : "b";
      row.arrived = deadline_of(week) + std::chrono::hours(static_cast<int>(random() % 120) - 113);
      row.digest = fmt::format("{:032}", number);
      row.owner.reset();
      row.id = tables.add(row, "");
      tables::JudgementRow judgement = model.judgements.at(0);
      const std::string result =
          store.result(to_string(jobs::GradingJob{model.id, judgement.revision})).value();
      judgement.revision = course.problem(row.activity, row.problem)->revision;
      tables.put_judgement(row.id, judgement);
      store.put_result(to_string(jobs::GradingJob{row.id, judgement.revision}), result);
      tables.put_files(row.id, tables::CourseTables::Files::program,
                       jobs::encode(jobs::Source{
                           {{"a.py", std::string(kTermPrograms.at(kind)) + std::string(500, '#')}}}));
    }
    transaction.commit();
  }

 private:
  Moment deadline_of(int week) const { return made_ - std::chrono::weeks(kWeeks - week); }

  fs::path folder_;
  fs::path program_;
  std::size_t students_;
  Moment made_ = present_moment();
};

void fetch_page(const Visitor& reader, const std::string& target) {
  if (reader.get(target).status != 200) throw Error(target + " was refused");
}

void require_ratio(Bench& bench, double target, const std::string& measure, const std::vector<Seconds>& times,
                   double share = 1) {
  bench.require_at_most(target, measure, times[0] / times[1],
                        fmt::format("{:.3g} ms against {:.3g} ms", times[0].count() * 1000 / share,
                                    times[1].count() * 1000 / share));
}

void compare_sizes(Bench& bench, const StoredTerm& large, const StoredTerm& small) {
  std::optional<Service> full;
  std::optional<Service> sparse;
  // Stopping takes up to a second, and is not timed.
  const std::vector<Seconds> starts =
      Bench::medians(7, {[&] { full.reset(); }, [&] { full.emplace(large.command("full")); },
                         [&] { sparse.reset(); }, [&] { sparse.emplace(large.command("sparse")); }});
  require_ratio(bench, 2, "Start-up with 200,000 hand-ins, over 2,000", {starts[1], starts[3]});

  constexpr std::size_t kReaders = 100;
  std::map<std::uint16_t, std::vector<Visitor>> readers;
  for (std::size_t number = 0; number < kReaders; ++number) {
    for (const std::uint16_t port : {full->port(), sparse->port()})
      readers[port].emplace_back(port, student_numbered(number * 10));
  }
  const auto homes = [&](const Service& server) {
    return [&, port = server.port()] {
      for (const Visitor& reader : readers[port]) fetch_page(reader, "/");
    };
  };
  require_ratio(bench, 2, "A student's home page, likewise",
                Bench::medians(15, {homes(*full), homes(*sparse)}), kReaders);

  const Service hundred(small.command("full"));
  const Visitor teacher(full->port(), "teacher");
  const Visitor other(hundred.port(), "teacher");
  for (const std::string target : {"/gradebook", "/api/course/gradebook"})
    require_ratio(
        bench, 12, target + " of 1,000 students, over 100",
        Bench::medians(9, {[&] { fetch_page(teacher, target); }, [&] { fetch_page(other, target); }}));

  const auto peak_of = [](const Service& server) {
    for (const char* target : {"/gradebook", "/api/course/gradebook", "/gradebook.xlsx", "/activities/w7",
                               "/activities/w7/sources.zip"})
      fetch_page(Visitor(server.port(), "teacher"), target);
    return peak_mebibytes_of(server.id());
  };
  const double most = peak_of(*full);
  const double least = peak_of(*sparse);
  bench.require_at_most(2, "Peak memory with 200,000 hand-ins, over 2,000", most / least,
                        fmt::format("{:.0f} MiB against {:.0f}", most, least));
  bench.require_at_most(256, "That peak, in MiB", most, "resident");
}

/// Students whose passwords the server has yet to check all hand in during the last two seconds.
void rush(Bench& bench, const StoredTerm& term) {
  using namespace std::chrono_literals;
  const Moment due = present_moment() + 20s;
  write_atomically(term.folder() / "w0.yaml", StoredTerm::assignment_due(due));
  const Service server(term.command("full"));
  std::vector<http::Answer> answers(kRushing);
  std::vector<Moment> sent(kRushing);
  std::atomic<int> answered_late = 0;
  parallel_for(kRushing, kRushing, [&](std::size_t, std::size_t number) {
    std::this_thread::sleep_until(due - 1500ms + 5ms * number);
    sent[number] = present_moment();
    answers[number] = Visitor::script(server.port(), student_numbered(number))
                          .hand_in("w0", "a", {{"a.py", fmt::format("{}# {}", kTermPrograms[0], number)}});
    if (present_moment() > due) ++answered_late;
  });
  const Visitor teacher(server.port(), "teacher");
  double faults = 0;
  for (std::size_t number = 0; number < kRushing; ++number) {
    if (answers[number].status != 201) {
      ++faults;
      continue;
    }
    const nlohmann::json result = teacher.result_of(nlohmann::json::parse(answers[number].body)["id"]);
    const Moment timed = parse_moment(result["time"].get<std::string>()).moment;
    if (result["verdict"] != "AC" || timed > due || timed < sent[number] || timed > sent[number] + 1s)
      ++faults;
  }
  bench.require_at_most(0, "Refused or mistimed, of 300 at the deadline", faults,
                        fmt::format("{} got their answer after it", answered_late.load()));
}

}  // namespace

void running_a_term(Bench& bench) {
  const StoredTerm large(bench / "large", bench.program(), 1000);
  const StoredTerm small(bench / "small", bench.program(), 100);
  large.fill("full", 200'000);
  large.fill("sparse", 2'000);
  small.fill("full", 20'000);
  compare_sizes(bench, large, small);
  rush(bench, large);
}

}  // namespace judge::bench
