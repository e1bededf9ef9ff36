#pragma once

// For tests that run a small course, with the real program.

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/moment.hpp"
#include "testing/contest_fixture.hpp"
#include "testing/fake_clock.hpp"

namespace judge {

/// Python programs for the problem "twice".
inline constexpr std::string_view kTwice = "print(2 * int(input()))\n";
inline constexpr std::string_view kSquare = "print(int(input()) ** 2)\n";

/// A workspace with the course "cs101", in Shanghai's time on a machine in New York's. It has the students
/// ann and bob in section A, cat and dan in B, and eve in C; tia, who assists in A; and a teacher. The
/// problem "sum" is Quiz's, and "twice" has a sample and two hidden tests that are worth half each.
class Term : public Proposals {
 public:
  /// `settings` are the rest of the course file, and `files` are the assignments and contests that it names.
  Term(const std::string& settings, const FileSet& files) {
    set_course(settings);
    std::string accounts =
        "username,name,role,password,section\nteacher,Teacher,teacher,pw-teacher,\ntia,Tia "
        "Assistant,assistant,pw-tia,a\n";
    for (const auto& [name, section] :
         FileSet{{"ann", "A"}, {"bob", "A"}, {"cat", "B"}, {"dan", "B"}, {"eve", "C"}})
      accounts += fmt::format("{0},Student {0},student,pw-{0},{1}\n", name, section);
    folder.write("accounts.csv", accounts);
    folder.write(
        "problems/twice/problem.yaml",
        "title: {en: Twice, zh: 两倍}\ngroups: [{name: two, points: 50}, {name: big, points: 50}]\n");
    folder.write("problems/twice/reference.py", kTwice);
    folder.write("problems/twice/samples/1.in", "0\n");
    folder.write("problems/twice/cases/two/1.in", "2\n");
    folder.write("problems/twice/cases/big/1.in", "918273\n");
    for (const auto& [name, text] : files) folder.write(name, text);
    quiz_.environment["TZ"] = "America/New_York";
  }

  void set_course(const std::string& settings) const {
    folder.write("course.yaml",
                 "id: cs101\nname: {en: Programming, zh: 程序设计}\naccounts: accounts.csv\ntimezone: "
                 "Asia/Shanghai\n" +
                     settings);
  }

  Command command(Strings arguments) const { return quiz_.command(std::move(arguments)); }
  Captured judge(const std::string& line) const { return capture(command(words(line)), 10min); }

  /// On the same port each time.
  void serve(const std::string& line = "course.yaml --data data") {
    server.reset();
    port = server.emplace(command(words("serve " + line + " --listen 127.0.0.1:" + std::to_string(port))))
               .port();
  }

  /// Serves it with the machine's clock at this time in Shanghai.
  void serve_at(const std::string& time, const std::string& line = "course.yaml --data data") {
    quiz_.environment.merge(fake_clock_variables());
    const auto ahead = parse_moment(time + "+08:00").moment - present_moment();
    quiz_.environment["FAKETIME"] = fmt::format("{:+}", ahead.count());
    serve(line);
  }

  Visitor visitor(const std::string& username = "") const { return Visitor(port, username); }

  /// Hands in a Python program, waits for its verdict, and returns its id.
  std::string hand_in(const std::string& username, const std::string& activity, const std::string& problem,
                      std::string_view source) const {
    const Visitor student = visitor(username);
    const http::Answer answer = student.hand_in(activity, problem, {{"a.py", std::string(source)}});
    if (answer.status != 201) throw Error(answer.body);
    std::string id = nlohmann::json::parse(answer.body).at("id");
    student.result_of(id);
    return id;
  }

  /// The gradebook's rows as this reader gets them, by username.
  std::map<std::string, nlohmann::json> gradebook(const std::string& reader = "teacher") const {
    std::map<std::string, nlohmann::json> rows;
    const nlohmann::json book = nlohmann::json::parse(visitor(reader).get("/api/course/gradebook").body);
    for (const nlohmann::json& row : book.at("students")) rows[row["id"]] = row;
    return rows;
  }

  /// Each student's mark in an activity, as in "ann=70 bob=? cat=null". Those for whom it is not open are
  /// left out.
  std::string marks_in(const std::string& activity) const {
    Strings marks;
    for (const auto& [username, row] : gradebook()) {
      const nlohmann::json mark = row["activities"].value(activity, nlohmann::json());
      if (!mark.is_null())
        marks.push_back(username + "=" + (mark["pending"] == true ? "?" : mark["score"].dump()));
    }
    return join(marks, " ");
  }

  /// A form's fields for these files.
  static http::Fields upload(const FileSet& files, http::Fields fields = {{"language", "python3"}}) {
    int count = 0;
    for (const auto& [name, bytes] : files) {
      const std::string suffix = count == 0 ? "" : std::to_string(count);
      fields.insert({{"upload" + suffix, to_base64(bytes)}, {"name" + suffix, name}});
      ++count;
    }
    return fields;
  }

 private:
  Quiz quiz_;

 public:
  const TestFolder& folder = quiz_.folder;
  std::optional<Service> server;
  std::uint16_t port = 0;
};

}  // namespace judge
