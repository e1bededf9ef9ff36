// CodeRunner's questions in Moodle's XML. A question's type and template say how an answer and a test become
// a program. Those that only put the test's code after the answer become calls.

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "formats/question_drafts.hpp"
#include "syntax/tokens.hpp"

namespace judge::formats {
namespace {

constexpr std::size_t kMostQuestions = 20'000;

struct QuestionType {
  std::string_view name;
  std::string_view language;
  std::string_view extension;
  bool makes_calls = false;
};

constexpr std::array<QuestionType, 9> kQuestionTypes{{{"c_function", "c", ".c", true},
                                                      {"c_program", "c", ".c"},
                                                      {"cpp_function", "cpp", ".cpp", true},
                                                      {"cpp_program", "cpp", ".cpp"},
                                                      {"java_class", "java", ".java", true},
                                                      {"java_method", "java", ".java", true},
                                                      {"java_program", "java", ".java"},
                                                      {"python3", "python3", ".py", true},
                                                      {"python3_w_input", "python3", ".py", true}}};

/// As at a terminal, what is read shows after its prompt.
constexpr std::string_view kEchoedInput =
    "def input(prompt='', *, read=input):\n    line = read(prompt)\n    print(line)\n    return line\n";

/// Twig's tags with no spaces in them.
std::string with_tight_tags(std::string text) {
  for (std::size_t at = text.find("{{"); at != std::string::npos; at = text.find("{{", at + 2)) {
    const std::size_t length = std::min(text.find("}}", at), text.size()) - at;
    text.replace(at, length, join(words(text.substr(at, length)), ""));
  }
  return text;
}

/// A template that runs all the tests at once, as it would be for one.
std::string without_loop(const std::string& text) {
  std::string kept;
  bool is_between_tests = false;
  for (std::string_view rest = text; !rest.empty();) {
    const std::string_view line = take_line(rest);
    const std::string tag = join(words(line), " ");
    is_between_tests = is_between_tests || tag == "{% if not loop.last %}";
    if (!is_between_tests && tag != "{% for TEST in TESTCASES %}" && tag != "{% endfor %}" &&
        !tag.starts_with("SEPARATOR = "))
      (kept += line) += '\n';
    if (tag == "{% endif %}") is_between_tests = false;
  }
  return kept;
}

/// The names that Python code seems to give a value.
std::set<std::string> names_bound_in(const std::string& code) {
  std::set<std::string> bound;
  const syntax::Tokens tokens = syntax::tokenise(code, syntax::Grammar::python);
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const bool is_assignment = tokens[at].text == "=";
    if (!is_assignment && !syntax::is_one_of(tokens[at].text, "def class import as for lambda")) continue;
    // The names in a row, between commas, before or after it.
    const auto step = [&](std::size_t from) { return is_assignment ? from - 1 : from + 1; };
    for (std::size_t name = step(at); name < tokens.size(); name = step(step(name))) {
      if (tokens[name].kind == syntax::Token::Kind::word) bound.emplace(tokens[name].text);
      if (step(name) >= tokens.size() || tokens[step(name)].text != ",") break;
    }
  }
  return bound;
}

class QuestionReader {
 public:
  explicit QuestionReader(pugi::xml_node question)
      : question_(question), name_(trim(moodle_field(question, "name"))) {
    for (const pugi::xml_node test : question.child("testcases").children("testcase")) {
      // Where tests are selected for the Precheck button, those of type 1 are only for it.
      if (test.attribute("testtype").as_int() != 1 || setting("precheck") != "3") tests_.push_back(test);
    }
  }

  NativeDraft read() && {
    const QuestionType& type = checked_type();
    read_template(type);
    const std::string seconds = setting("cputimelimitsecs");
    const std::string memory = setting("memlimitmb");
    draft_.yaml = fmt::format(
        "format: 1\ntitle: {}\nlanguages: [{}]\ntime_limit: {}s\ncompare: lines\nexit_status: ignore\n",
        yaml_string(name_), type.language, seconds.empty() ? 3 : number_in(seconds, "cputimelimitsecs"));
    if (!memory.empty() && memory != "0")
      draft_.yaml += fmt::format("memory_limit: {}MiB\n", number_in(memory, "memlimitmb"));
    for (const auto& [field, file] :
         {std::pair("answer", "reference"), std::pair("answerpreload", "starter")}) {
      if (!setting(field).empty())
        draft_.files[file + std::string(type.extension)] = with_last_newline(moodle_field(question_, field));
    }
    add_statement();
    add_support_files();
    add_tests(type);
    return std::move(draft_);
  }

 private:
  std::string setting(const char* name) const { return std::string(trim(moodle_field(question_, name))); }
  bool is_set(const char* name) const { return !setting(name).empty() && setting(name) != "0"; }

  const QuestionType& checked_type() const {
    const std::string kind = question_.attribute("type").value();
    if (kind != "coderunner")
      decline(name_, "it is a question of the kind " + kind + ", which judge does not have");
    if (is_set("prototypetype")) decline(name_, "it is a prototype for other questions");
    const auto* const type =
        std::ranges::find(kQuestionTypes, setting("coderunnertype"), &QuestionType::name);
    if (type == kQuestionTypes.end())
      decline(name_, "its type, " + setting("coderunnertype") +
                         ", is not a built-in one for C, C++, Java or Python 3");
    const std::string whole = setting("questiontext") + setting("answer") + setting("templateparams");
    if (is_set("twigall") && (has_text(whole, "{{") || has_text(whole, "{%")))
      decline(name_, "Twig makes its text anew for each student");
    if (is_set("grader") && setting("grader") != "EqualityGrader")
      decline(name_, "it uses the " + setting("grader"));
    if (is_set("sandboxparams")) decline(name_, "it has sandbox parameters of its own");
    if (is_set("attachments")) decline(name_, "students attach files to their answers");
    if (is_set("language") && setting("language") != type->language)
      decline(name_, "it is run in another language");
    if (is_set("uiplugin") && !contains(words("ace none"), lowercase(setting("uiplugin"))))
      decline(name_, "its answer is not typed as a program");
    if (tests_.empty()) decline(name_, "it has no tests");
    return *type;
  }

  void read_template(const QuestionType& type) {
    constexpr std::string_view kAnswer = "{{STUDENT_ANSWER}}";
    if (type.name == "python3_w_input") draft_.files["prepend.py"] = kEchoedInput;
    if (type.name == "cpp_function") pattern_ = "{{TEST.extra}};\n{{TEST.testcode}}";
    std::string text = with_tight_tags(moodle_field(question_, "template"));
    if (trim(text).empty()) return;
    text = replace_all(text, R"(__student_answer__ = """{{STUDENT_ANSWER|e('py')}}""")", "");
    text = without_loop(replace_all(text, R"(__student_answer__ = """{{ESCAPED_STUDENT_ANSWER}}""")", ""));
    const std::size_t place = text.find(kAnswer);
    const std::string before = text.substr(0, place);
    pattern_ = place == std::string::npos ? "" : text.substr(place + kAnswer.size());
    const std::string rest =
        replace_all(replace_all(pattern_, "{{TEST.testcode}}", ""), "{{TEST.extra}}", "") + before;
    if (type.language != "python3" || place == std::string::npos || has_text(rest, "{{") ||
        has_text(rest, "{%") || !(before.empty() || before.ends_with('\n')))
      decline(name_, "its own template does more than run each test's code after the answer");
    draft_.files.erase("prepend.py");
    if (!trim(before).empty()) draft_.files["prepend.py"] = before;
  }

  void add_statement() {
    const std::string statement = moodle_text(question_, draft_.files);
    const bool is_html =
        std::string_view(question_.child("questiontext").attribute("format").value()) != "markdown";
    draft_.files[is_html ? "statement.html" : "statement.md"] = statement;
  }

  void add_support_files() {
    for (const pugi::xml_node file : question_.child("testcases").children("file")) {
      const std::string name = file.attribute("name").value();
      if (!is_plain_name(name)) decline(name_, "it has a support file named " + in_quotes(name));
      if (syntax::grammar_of(name) != syntax::Grammar::other)
        decline(name_, "its support file " + name + " is code");
      draft_.files["data/" + name] = from_base64(text_in(file)).value_or("");
    }
  }

  std::string call_of(pugi::xml_node test) const {
    std::string code = replace_all(pattern_, "{{TEST.extra}}", moodle_field(test, "extra"));
    code = trim(replace_all(code, "{{TEST.testcode}}", moodle_field(test, "testcode")));
    if (has_text(code, "__student_answer__")) decline(name_, "a test reads the text of the answer");
    return code.starts_with(";\n") ? code.substr(2) : code;
  }

  /// CodeRunner may run them all in one process, where each sees the variables of those before it.
  void require_separate_tests() const {
    const std::set<std::string> given = names_bound_in(setting("answer") + "\n" + setting("template"));
    std::set<std::string> earlier;
    for (const pugi::xml_node test : tests_) {
      const std::string code = call_of(test);
      std::set<std::string> own = names_bound_in(code);
      std::string_view before;
      for (const syntax::Token& token : syntax::tokenise(code, syntax::Grammar::python)) {
        const std::string name(token.text);
        if (std::exchange(before, token.text) != "." && earlier.contains(name) && !own.contains(name) &&
            !given.contains(name))
          decline(name_, "a test uses " + name + ", which an earlier one made");
      }
      earlier.merge(own);
    }
  }

  void add_tests(const QuestionType& type) {
    std::vector<double> weights;
    weights.reserve(tests_.size());
    for (const pugi::xml_node test : tests_)
      weights.push_back(is_set("allornothing") ? 0 : std::max(test.attribute("mark").as_double(1), 1e-9));
    const Strings groups = draft_.add_groups(weights);
    const bool has_calls = type.makes_calls && std::ranges::any_of(tests_, [&](pugi::xml_node test) {
                             return !call_of(test).empty();
                           });
    if (has_calls && type.language == "python3") require_separate_tests();
    if (has_calls) draft_.yaml += "calls:\n";
    const std::string nothing = type.language == "python3" ? "pass" : ";";
    for (std::size_t at = 0; at < tests_.size(); ++at) {
      const pugi::xml_node test = tests_[at];
      const bool is_sample = test.attribute("useasexample").as_bool();
      const std::string input = with_last_newline(moodle_field(test, "stdin"));
      const std::string answer = with_last_newline(moodle_field(test, "expected"));
      if (has_calls) {
        draft_.yaml +=
            fmt::format("  - code: {}\n    answer: {}\n    group: {}\n{}{}",
                        yaml_string(call_of(test).empty() ? nothing : call_of(test)), yaml_string(answer),
                        groups[at], input.empty() ? "" : "    input: " + yaml_string(input) + "\n",
                        is_sample ? "    sample: true\n" : "");
        continue;
      }
      for (const std::string& folder :
           is_sample ? Strings{"cases/" + groups[at], "samples"} : Strings{"cases/" + groups[at]}) {
        draft_.files[fmt::format("{}/{}.in", folder, at + 1)] = input;
        draft_.files[fmt::format("{}/{}.ans", folder, at + 1)] = answer;
      }
    }
  }

  pugi::xml_node question_;
  std::string name_;
  std::vector<pugi::xml_node> tests_;
  /// What follows the answer for one test.
  std::string pattern_ = "{{TEST.testcode}}";
  NativeDraft draft_;
};

}  // namespace

std::vector<Listed> list_moodle(const fs::path& file, const fs::path& scratch, const Extensions& extensions) {
  const std::shared_ptr<pugi::xml_document> document = load_xml(file);
  std::vector<Listed> listed;
  std::string category;
  for (const pugi::xml_node question : document->child("quiz").children("question")) {
    if (!question.child("category").empty()) category = trim(moodle_field(question, "category"));
    if (contains(words("category description"), question.attribute("type").value())) continue;
    if (listed.size() == kMostQuestions)
      throw InputError(fmt::format("{} holds more than {} questions", file.string(), kMostQuestions));
    const std::string id =
        plain_id(moodle_field(question, "name"), fmt::format("question-{}", listed.size() + 1));
    listed.push_back({.id = id,
                      .read =
                          [document, question, category, id, scratch, extensions] {
                            return read_draft(is_plain_question(question)
                                                  ? draft_of_plain_question(question, category)
                                                  : QuestionReader(question).read(),
                                              id, scratch, extensions);
                          },
                      .drafted_from = is_plain_question(question) ? "moodle" : "coderunner"});
  }
  return listed;
}

}  // namespace judge::formats
