#pragma once

// For tests of a course that has questions.

#include "testing/course_fixture.hpp"

namespace judge {

/// The problem "choose", whose answers are a: x and b: one, and "fill", which doubles a number by the blanks
/// 1 and 2.
inline FileSet with_questions(FileSet files) {
  files.insert(
      {{"problems/choose/questions.yaml",
        "- {id: a, text: Pick, choices: [x, y, z], answer: x}\n- {id: b, text: Say, accept: [one]}\n"},
       {"problems/fill/problem.yaml", "blanks: true\n"},
       {"problems/fill/reference.py", "#[\nn = int(input())\n#]\n#[\nn = 2 * n\n#]\nprint(n)\n"},
       {"problems/fill/samples/1.in", "2\n"},
       {"problems/fill/cases/1.in", "7\n"}});
  return files;
}

/// Through the API. Returns the id of the hand-in, or else the refusal.
inline std::string answer(const Visitor& student, const std::string& activity, const std::string& problem,
                          const nlohmann::json& answers) {
  http::Request request = student.request("POST", "/api/course/activities/" + activity + "/submissions");
  request.body = nlohmann::json{{"problem_id", problem}, {"answers", answers}}.dump();
  const http::Answer reply = student.send(request);
  return reply.status == 201 ? nlohmann::json::parse(reply.body).at("id").get<std::string>() : reply.body;
}

/// The problems as this reader has them.
inline nlohmann::json paper_of(const Visitor& reader, const std::string& activity) {
  return nlohmann::json::parse(reader.get("/api/course/activities/" + activity).body).at("problems");
}

/// Waits until nothing that the teacher sees in the activity is pending.
inline std::string settled_marks(const Term& term, const std::string& activity) {
  std::string marks;
  eventually([&] { return !has_text(marks = term.marks_in(activity), "?"); });
  return marks;
}

}  // namespace judge
