#include "grade/answer_marking.hpp"

#include "base/encoding.hpp"
#include "base/unicode.hpp"
#include "grade/scoring.hpp"
#include "grade/sound_program.hpp"
#include "problem/blanks.hpp"

namespace judge::grade {
namespace {

/// Nobody can see the space at the end of a line.
std::string without_outer_spaces(std::string_view text) {
  std::string kept;
  for (text = trim(text); !text.empty(); kept += '\n') {
    const std::string_view line = take_line(text);
    kept += line.substr(0, line.find_last_not_of(" \t") + 1);
  }
  return kept;
}

/// NFKC leaves these, which a Chinese keyboard gives for the plain ones.
std::string with_plain_stops(std::string text) {
  for (const auto& [wide, plain] :
       FileSet{{"。", "."}, {"“", "\""}, {"”", "\""}, {"‘", "'"}, {"’", "'"}, {"【", "["}, {"】", "]"}})
    text = replace_all(std::move(text), wide, plain);
  return text;
}

/// The one number in such as "4 times", "四次" or "a[0] = 4".
std::optional<double> number_said_in(std::string typed) {
  typed = lowercase(typed.substr(typed.rfind('=') + 1));
  std::vector<double> found;
  typed = replace_all(typed, "一共", "");
  for (const char* names : {"zero one two three four five six seven eight nine ten", "never once twice",
                            "零 一 二 三 四 五 六 七 八 九 十", "〇 壹 两"}) {
    for (int value = 0; const std::string& name : words(names)) {
      if (is_ascii_text(name) ? contains(split(typed, " ."), name) : has_text(typed, name))
        found.push_back(value);
      ++value;
    }
  }
  std::ranges::replace_if(
      typed, [](char byte) { return !is_digit(byte) && byte != '.' && byte != '-'; }, ' ');
  for (const std::string& digits : words(typed)) {
    if (const auto number = parse_number<double>(digits)) found.push_back(*number);
  }
  return found.size() == 1 ? std::optional(found.front()) : std::nullopt;
}

bool has_same_values(const std::string& typed, const std::string& right) {
  const auto values_in = [](const std::string& text) {
    Strings values = split(text, " \t\n,:;!=[](){}'\"");
    for (std::string& value : values) {
      if (value.size() > 1 && value.ends_with('.')) value.pop_back();
    }
    return values;
  };
  const auto is_same = [](const std::string& one, const std::string& other) {
    const std::optional<double> number = parse_number<double>(one);
    // A lone letter is data, and a word is most likely a label.
    return one == other || (one.size() > 1 && lowercase(one) == lowercase(other)) ||
           (number && number == parse_number<double>(other));
  };
  const std::optional<double> lone = parse_number<double>(trim(right));
  return (lone && lone == number_said_in(typed)) ||
         std::ranges::equal(values_in(typed), values_in(right), is_same);
}

Judgement wrong(Message why) {
  return Judgement::failure(Verdict::WA, std::move(why));
}

Judgement mark_question(testgen::ProblemPrograms& programs, const Question& question, const Strings& given) {
  bool is_right = false;
  if (question.has_choices()) {
    is_right = std::set(given.begin(), given.end()) == std::set(question.key.begin(), question.key.end());
  } else {
    const Strings key =
        question.kind == Question::Kind::prints ? Strings{printed_by(programs, question)} : question.key;
    is_right = std::ranges::any_of(key, [&](const std::string& right) {
      return is_same_answer(given.front(), right, question.leniency);
    });
  }
  return is_right ? Judgement() : wrong(tr("this is not the right answer"));
}

class BlankMarker {
 public:
  BlankMarker(Grader& grader, const Parallelism& parallelism)
      : grader_(grader), blanks_(grader.programs().problem().questions.value()), parallelism_(parallelism) {
    for (const Question& blank : blanks_.questions) own_.push_back(blank.key.front());
  }

  std::vector<Judgement> mark(const Answers& answers) {
    std::vector<Judgement> marks(own_.size());
    Strings fillings(own_.size());
    for (std::size_t at = 0; at < own_.size(); ++at) {
      const auto given = answers.find(blanks_.questions[at].id);
      const std::optional<std::string> code =
          as_filling(blanks_, at, given == answers.end() ? "" : given->second.front());
      fillings[at] = code.value_or("");
      if (fillings[at].empty())
        marks[at] = wrong(code ? tr("no answer") : tr("this reaches outside its blank"));
    }
    if (!contains(fillings, "") && !may_skip_a_blank(fillings) && with_all(fillings).verdict == Verdict::AC)
      return marks;
    for (std::size_t at = 0; at < own_.size(); ++at) {
      if (!fillings[at].empty()) marks[at] = with_only(at, fillings[at]);
    }
    return marks;
  }

  /// With the reference's others.
  Judgement with_only(std::size_t blank, const std::string& filling) {
    Strings fillings = own_;
    fillings[blank] = filling;
    return with_all(fillings);
  }

 private:
  /// One that leaves the program, where the reference's does not, would earn the others' points for any text.
  bool may_skip_a_blank(const Strings& fillings) const {
    const auto leaves = [&](const std::string& code) {
      return std::ranges::any_of(
          tokenise(code, syntax::grammar_of(blanks_.program_file)), [](const syntax::Token& token) {
            return syntax::is_one_of(token.text,
                                     "exit _exit _Exit quick_exit quit halt SystemExit return goto");
          });
    };
    return !std::ranges::equal(fillings, own_, [&](const std::string& given, const std::string& own) {
      return !leaves(given) || leaves(own);
    });
  }

  Judgement with_all(const Strings& fillings) {
    if (fillings == own_) return {};
    if (const auto known = tried_.find(fillings); known != tried_.end()) return known->second;
    testgen::ProblemPrograms& programs = grader_.programs();
    toolchain::Submission program = programs.read_solution(programs.problem().programs.at(Role::reference));
    program.files.begin()->second = filled_in(blanks_, fillings);
    const Result result = grader_.grade(program, Extent::until_a_failure, nullptr, parallelism_);
    if (result.verdict == Verdict::JE) throw Error(result.error);
    return tried_[fillings] = result.verdict == Verdict::AC
                                  ? Judgement()
                                  : wrong(tr("with this, the program gets: {}", describe(result.verdict)));
  }

  Grader& grader_;
  const QuestionSet& blanks_;
  const Parallelism& parallelism_;
  Strings own_;
  std::map<Strings, Judgement> tried_;
};

}  // namespace

bool is_same_answer(std::string_view typed, std::string_view right, Question::Leniency leniency) {
  const auto plain = [&](std::string_view text) {
    const std::string lines = with_unix_newlines(text);
    return without_outer_spaces(
        with_plain_stops(leniency == Question::Leniency::letter_case ? folded(lines) : plain_width(lines)));
  };
  if (leniency == Question::Leniency::notation) return has_same_values(plain(typed), plain(right));
  // A wide comma or colon looks like a plain one and a space, and a box takes no tab.
  const std::string spaced = replace_all(replace_all(std::string(typed), "，", ", "), "：", ": ");
  const auto without_tabs = [&](std::string_view text) { return split(plain(text), " \t"); };
  return plain(typed) == plain(right) || plain(spaced) == plain(right) ||
         (has_text(trim(right), "\t") && without_tabs(typed) == without_tabs(right));
}

void mark_answers(Grader& grader, const toolchain::Submission& submission, const Parallelism& parallelism,
                  Result& result) {
  const QuestionSet& set = grader.programs().problem().questions.value();
  AnswerSheet sheet;
  try {
    sheet = read_sheet_of(submission, set);
  } catch (const InputError& error) {
    throw Blameless(tr("the answers cannot be read, so the teacher must decide the mark: {}",
                       printable(error.what(), 300)));
  }
  std::vector<Judgement> marks;
  if (set.origin == QuestionSet::Origin::blanks) marks = BlankMarker(grader, parallelism).mark(sheet.answers);
  result.tests.clear();
  result.verdict = Verdict::AC;
  double earned = 0;
  for (const Question& question : sheet.questions) {
    const auto given = sheet.answers.find(question.id);
    if (question.kind != Question::Kind::blank)
      marks.push_back(given == sheet.answers.end()
                          ? wrong(tr("no answer"))
                          : mark_question(grader.programs(), question, given->second));
    const Judgement& mark = marks[result.tests.size()];
    result.tests.push_back({question.id, std::string(kDefaultGroup), mark});
    earned += mark.credit * question.points;
    if (mark.verdict != Verdict::AC && question.points > 0) result.verdict = Verdict::WA;
  }
  if (!sheet.unclear.empty()) {
    for (std::string& id : sheet.unclear)
      id += " " + in_quotes(printable(join(sheet.answers.at(id), ", "), 80));
    result.tests.clear();
    throw Blameless(
        tr("it is not clear which choice is meant in {}, so the teacher must decide the mark; the other "
           "answers earn {}%",
           join_list(sheet.unclear), rounded(earned)));
  }
  result.score = rounded(earned * result.max_score / 100);
  result.groups = {{std::string(kDefaultGroup), result.verdict, result.score, result.max_score}};
}

Strings idle_blanks(Grader& grader) {
  const Problem& problem = grader.programs().problem();
  Strings ids;
  if (!problem.has_blanks()) return ids;
  BlankMarker marker(grader, grader.programs().engine().parallelism);
  const bool is_python = syntax::grammar_of(problem.questions->program_file) == syntax::Grammar::python;
  for (std::size_t at = 0; const Question& blank : problem.questions->questions) {
    const std::string& own = blank.key.front();
    Strings idle = own.ends_with(';') || own.ends_with('}') ? Strings{";"} : Strings{"0", "1"};
    if (is_python) idle = {"pass"};
    // A blank may well be a first value.
    if (!contains(idle, own) && std::ranges::any_of(idle, [&](const std::string& each) {
          return marker.with_only(at, each).verdict == Verdict::AC;
        }))
      ids.push_back(blank.id);
    ++at;
  }
  return ids;
}

}  // namespace judge::grade
