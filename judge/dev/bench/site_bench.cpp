#include <fmt/format.h>

#include "bench/bench.hpp"
#include "testing/service.hpp"

namespace judge::bench {
namespace {

/// Each course has 300 students, 16 assignments and 32 problems, and shares none with another.
class ManyCourses {
 public:
  ManyCourses(const fs::path& folder, const fs::path& program, int courses)
      : command_{program, words("serve site.yaml --data data --listen 127.0.0.1:0"), {}, true, folder},
        courses_(courses) {
    FileSet files{{"site.yaml", "admins: [teacher]\ncourses:\n"}};
    for (int course = 0; course < courses; ++course) {
      files["site.yaml"] += fmt::format("  - c{}/course.yaml\n", course);
      for (const auto& [name, text] : files_of_course(course))
        files[fmt::format("c{}/{}", course, name)] = text;
    }
    create_files(folder, files);
    server_.emplace(command_);
    for (int course = 0; course < courses; ++course) students_.push_back(student_of(course));
  }

  void stop() { server_.reset(); }

  /// Until a student of the last course, who was signed in before, has their page.
  void start() {
    server_.emplace(command_);
    fetch(students_.back(), "/");
  }

  /// After a student's pages and the gradebook in each course.
  double peak_mebibytes() const {
    const Visitor teacher(server_->port(), "teacher");
    for (int course = 0; course < courses_; ++course) {
      for (const char* target : {"/", "/activities/w7"}) fetch(student_of(course), target);
      for (const char* target : {"/", "/gradebook"}) fetch(teacher.in(fmt::format("c{}", course)), target);
    }
    return peak_mebibytes_of(server_->id());
  }

 private:
  static FileSet files_of_course(int course) {
    FileSet files{{"course.yaml", fmt::format("id: c{}\naccounts: accounts.csv\nactivities:\n", course)},
                  {"accounts.csv", "username,role,password\nteacher,teacher,pw-teacher\n"}};
    for (int number = 0; number < 300; ++number)
      files["accounts.csv"] += fmt::format("s{0}x{1},,pw-s{0}x{1}\n", course, number);
    for (int week = 0; week < 16; ++week) {
      files["course.yaml"] += fmt::format("  - {{id: w{0}, assignment: w{0}.yaml}}\n", week);
      files[fmt::format("w{}.yaml", week)] =
          fmt::format("problems: [a{0}, b{0}]\nlanguages: [c, python3]\ndeadline: 2090-01-01\n", week);
      for (const char* letter : {"a", "b"}) {
        const std::string problem = fmt::format("problems/{}{}/", letter, week);
        files[problem + "problem.yaml"] = fmt::format("title: Problem {}{} of {}\n", letter, week, course);
        for (int test = 0; test < 10; ++test) {
          for (const char* ending : {"in", "ans"})
            files[fmt::format("{}cases/{}.{}", problem, test, ending)] = fmt::format("{} {}\n", week, test);
        }
      }
    }
    return files;
  }

  Visitor student_of(int course) const {
    return Visitor(server_->port(), fmt::format("s{}x7", course)).in(fmt::format("c{}", course));
  }

  void fetch(const Visitor& reader, const std::string& target) const {
    if (http::Client(server_->port()).send(reader.request("GET", target)).status != 200)
      throw Error(target + " was refused");
  }

  Command command_;
  int courses_;
  std::optional<Service> server_;
  std::vector<Visitor> students_;
};

}  // namespace

void starting_a_site(Bench& bench) {
  ManyCourses ten(bench / "ten", bench.program(), 10);
  ManyCourses one(bench / "one", bench.program(), 1);
  const std::vector<Seconds> times = Bench::medians(
      7, {[&] { ten.stop(); }, [&] { ten.start(); }, [&] { one.stop(); }, [&] { one.start(); }});
  bench.require_at_most(2, "Ten courses start and serve a page, over one", times[1] / times[3],
                        fmt::format("{:.3g} s against {:.3g} s", times[1].count(), times[3].count()));
  bench.require_at_most(512, "Their peak memory, in MiB", ten.peak_mebibytes(),
                        fmt::format("one has {:.0f}", one.peak_mebibytes()));
}

}  // namespace judge::bench
