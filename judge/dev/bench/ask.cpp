// Usage: judge-ask PROBLEM-FOLDER PROGRAM...
// For each program, prints a line of JSON with its verdict and the three questions that its author would be
// asked.

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "asking/own_questions.hpp"
#include "formats/catalogue.hpp"

int main(int count, char** arguments) try {
  using namespace judge;
  const Strings given(arguments + 1, arguments + count);
  const auto installation = Installation::of_this_program();
  const toolchain::Languages languages({installation.languages()});
  Engine engine(installation, languages, Cache::for_this_user());
  const TemporaryFolder scratch;
  const formats::Catalogue catalogue(languages.extensions(), [&] { return scratch.path(); });
  testgen::ProblemPrograms programs(engine, catalogue.list(given.at(0)).at(0).read());
  grade::Grader grader(programs, scratch.path() / "data");
  repair::FreshCases fresh;
  const search::HiddenTests hidden(grader);
  for (const std::string& file : std::span(given).subspan(1)) {
    const toolchain::Submission program = toolchain::read_submission(file, languages);
    const Verdict verdict = grader.grade(program, grade::Extent::until_a_failure).verdict;
    nlohmann::json questions = nlohmann::json::array();
    for (const Question& each : verdict == Verdict::AC
                                    ? asking::questions_about({grader, fresh, hidden}, program, file, 3)
                                    : std::vector<Question>()) {
      Strings choices;
      for (const Message& choice : each.choices) choices.push_back(choice.en);
      questions.push_back({{"text", each.text.en},
                           {"code", each.code},
                           {"input", each.input},
                           {"choices", choices},
                           {"key", each.key.front()}});
    }
    fmt::print(
        "{}\n",
        nlohmann::json{{"file", file}, {"verdict", to_string(verdict)}, {"questions", questions}}.dump());
  }
} catch (const judge::Error& error) {
  fmt::print(stderr, "{}\n", judge::first_line(error.what()));
  return 2;
}
