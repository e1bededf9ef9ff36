#include "asking/own_questions.hpp"

#include <array>

#include "asking/statement_lines.hpp"
#include "edits/mutants.hpp"
#include "grade/answer_marking.hpp"
#include "grade/test_runner.hpp"
#include "trace/wrong_step.hpp"

namespace judge::asking {
namespace {

using grade::Trace;
using syntax::StatementNode;

constexpr std::size_t kRunsAskedAbout = 6;
constexpr std::size_t kMostMutants = 60;
constexpr std::size_t kLongestValue = 36;
constexpr std::size_t kLongestChoice = 80;
constexpr int kLatestTurn = 5;
constexpr std::size_t kChoices = 4;

bool is_plain_value(const std::string& value, bool is_python) {
  if (value.size() > kLongestValue || !can_be_typed_out(value)) return false;
  if (parse_number<double>(value)) return value.find_first_of("einEIN") == std::string::npos;
  // Elsewhere a character may as well be given by its code, and an array has places that were never set.
  return is_python && value.find_first_of("{<?\\") == std::string::npos && !has_text(value, "...") &&
         !has_text(value, "…") && (value.find_first_of("[('") == 0 || syntax::is_one_of(value, "True False"));
}

/// Of a flat array, the one item that has changed. Anything else is returned whole.
Trace::Variable changed_part(const Trace::Variable& variable, const std::vector<Trace::Variable>& before) {
  const auto earlier = std::ranges::find(before, variable.name, &Trace::Variable::name);
  if (earlier == before.end() || variable.value.rfind('[') != 0 ||
      variable.value.find_first_of("{\"'") != std::string::npos)
    return variable;
  const Strings items = split(variable.value, "[], ");
  Strings old = split(earlier->value, "[], ");
  old.resize(items.size());
  std::vector<Trace::Variable> changed;
  for (std::size_t at = 0; at < items.size(); ++at) {
    if (items[at] != old[at] && parse_number<double>(items[at]))
      changed.push_back({fmt::format("{}[{}]", variable.name, at), items[at]});
  }
  return changed.size() == 1 ? changed.front() : variable;
}

/// Up to kLatestTurn.
Message ordinal(int turn) {
  return std::array{tr("first"), tr("second"), tr("third"), tr("fourth"), tr("fifth")}.at(
      static_cast<std::size_t>(turn - 1));
}

/// Whether an answer is only the last of the input's items again.
bool repeats_the_input(const std::string& answer, const SmallRun& run) {
  const auto items = [](const std::string& text) { return " " + join(split(text, " \t\n,()[]{}'\""), " "); };
  return items(run.shown_input).ends_with(items(answer));
}

/// For a run that comes closest to a minute's work.
std::size_t distance_from_ideal(const SmallRun& run) {
  constexpr std::size_t kFewest = 8;
  constexpr std::size_t kMost = 28;
  const std::size_t steps = run.trace.steps.size();
  return steps < kFewest ? 3 * (kFewest - steps) : std::max(steps, kMost) - kMost;
}

class Asker {
 public:
  Asker(const RunSources& sources, const toolchain::Submission& program, std::vector<SmallRun> runs,
        Shuffler& shuffler)
      : programs_(sources.grader.programs()),
        program_(program),
        runs_(std::move(runs)),
        shuffler_(shuffler),
        source_(runs_.front().trace.sources.begin()->second),
        tree_(source_, program.language->syntax),
        lone_(truly_traced(programs_, program_, tree_, runs_)) {
    std::ranges::stable_sort(runs_, {}, distance_from_ideal);
  }

  std::vector<Question> ask(std::size_t count) {
    std::vector<Maker> makers{&Asker::about_a_value, &Asker::about_a_count, &Asker::about_a_change};
    shuffler_.shuffle(makers);
    append(makers, {&Asker::about_a_branch, &Asker::about_a_printing, &Asker::about_a_moment});
    std::vector<Question> made = ask_in_turn(makers, count);
    may_repeat_lines_ = true;
    append(made, ask_in_turn(makers, count - made.size()));
    append(made, ask_in_turn({&Asker::about_the_output}, count - made.size()));
    return made;
  }

 private:
  using Maker = std::optional<Question> (Asker::*)(const SmallRun&);

  std::vector<Question> ask_in_turn(std::vector<Maker> makers, std::size_t count) {
    std::vector<Question> made;
    // A kind that has nothing to ask is dropped, and the others take further turns.
    for (std::size_t turn = 0; made.size() < count && !makers.empty();
         turn %= std::max<std::size_t>(makers.size(), 1)) {
      std::optional<Question> question;
      for (auto run = runs_.begin(); run != runs_.end() && !question; ++run) {
        question = (this->*makers[turn])(*run);
        // The next question begins with another run.
        if (question) std::rotate(run, run + 1, runs_.end());
      }
      if (question) {
        made.push_back(std::move(*question));
        ++turn;
      } else {
        makers.erase(makers.begin() + static_cast<std::ptrdiff_t>(turn));
      }
    }
    return made;
  }

  bool has_calls() const { return programs_.problem().has_calls(); }

  Question question_on(const SmallRun& run, const Message& asked, Strings key) const {
    Message setting = has_calls() ? tr("Your code is run with the call below.")
                                  : tr("Your program is run on the input below.");
    if (trim(run.shown_input).empty()) setting = tr("Your program is run with no input.");
    return {.text = {setting.en + " " + asked.en, setting.in_chinese() + asked.in_chinese()},
            .key = std::move(key),
            .leniency = Question::Leniency::notation,
            .code = source_,
            .code_file = programs_.problem().id + program_.language->extensions.front(),
            .input = run.shown_input};
  }

  /// The first of `choices` is the right one.
  Question choice_on(const SmallRun& run, const Message& asked, std::vector<Message> choices) const {
    Question question = question_on(run, asked, {choices.front().en});
    question.kind = Question::Kind::one_choice;
    std::ranges::sort(choices, natural_less, &Message::en);
    question.choices = std::move(choices);
    return question;
  }

  /// Returns false if it has been asked already.
  bool claim(const std::string& subject) { return asked_.insert(subject).second; }

  /// The same for something about a line. In the end it may be asked again, if the answer is another.
  bool claim(const std::string& subject, const std::string& answer) {
    return (may_repeat_lines_ || claim(subject)) && claim(subject + " is " + answer);
  }

  /// Steps of the function come between the line's own, so its turns cannot be counted from the trace.
  bool calls_own_function(const StatementNode& statement) const {
    return std::ranges::any_of(tree_.view(statement.span), [&](const syntax::Token& token) {
      return std::ranges::any_of(tree_.functions,
                                 [&](const auto& each) { return tree_.text(each.name) == token.text; });
    });
  }

  bool reads_input(const StatementNode& statement) const {
    return std::ranges::any_of(tree_.view(statement.span), [](const syntax::Token& token) {
      return syntax::is_one_of(token.text,
                               "scanf cin input getchar gets fgets getline readline read nextInt");
    });
  }

  /// How much there is to work out in a statement that sets this variable; 0 if nothing.
  int worth_of(const StatementNode& statement, const std::string& name) const {
    int names = 0;
    bool names_it = false;
    bool updates = false;
    for (std::size_t at = statement.span.first; at < statement.span.end; ++at) {
      names += tree_.variable_at(at) != nullptr ? 1 : 0;
      names_it = names_it || tree_.text(at) == name;
      updates = updates || syntax::is_one_of(tree_.text(at), "++ -- += -= *= /= //= %= .");
    }
    const std::size_t sign = tree_.find(statement.span, "=");
    const bool is_given_a_number = sign + 1 < statement.span.end &&
                                   tree_.tokens[sign + 1].kind == syntax::Token::Kind::number &&
                                   tree_.text(sign + 2) == ";";
    if (!names_it || is_given_a_number || reads_input(statement) || (names < 2 && !updates)) return 0;
    return names < 2 ? 1 : 2;
  }

  struct ValueAsked {
    int line = 0;
    int turn = 0;
    Trace::Variable variable;
    int worth = 0;
  };

  std::vector<ValueAsked> values_in(const SmallRun& run) const {
    const Trace& trace = run.trace;
    const std::map<int, int> counts = runs_of_lines(trace);
    std::map<int, int> turns;
    std::vector<ValueAsked> found;
    for (std::size_t at = 0; at < run.followed; ++at) {
      const Trace::Step& step = trace.steps[at];
      const int turn = ++turns[step.line];
      const std::optional<std::size_t> before = trace::previous_in_call(trace.steps, at);
      if (!lone_.contains(step.line) || turn > kLatestTurn ||
          (at > 0 ? trace.steps[at - 1].read : 0) != step.read ||
          (calls_own_function(*lone_.at(step.line)) && counts.at(step.line) > 1))
        continue;
      for (const Trace::Variable& variable : step.variables) {
        const int worth = worth_of(*lone_.at(step.line), variable.name);
        const bool has_changed = !before || !contains(trace.steps[*before].variables, variable);
        const Trace::Variable asked =
            tree_.is_python() || !before ? variable : changed_part(variable, trace.steps[*before].variables);
        if (worth > 0 && has_changed && is_plain_value(asked.value, tree_.is_python()) &&
            std::ranges::count(step.variables, variable.name, &Trace::Variable::name) == 1)
          found.push_back({step.line, turn, asked, 2 * worth + (turn > 1 ? 1 : 0)});
      }
    }
    return found;
  }

  std::optional<Question> about_a_value(const SmallRun& run) {
    std::vector<ValueAsked> found = values_in(run);
    shuffler_.shuffle(found);
    std::ranges::stable_sort(found, std::greater(), &ValueAsked::worth);
    for (const auto& [line, turn, variable, worth] : found) {
      if ((variable.value.starts_with('[') && repeats_the_input(variable.value, run)) ||
          !claim(fmt::format("value {}", line), variable.value))
        continue;
      Message asked = tr("What is the value of `{}` just after line {} has run for the {} time?",
                         variable.name, line, ordinal(turn));
      if (runs_of_lines(run.trace)[line] == 1)
        asked = tr("What is the value of `{}` just after line {} has run?", variable.name, line);
      return question_on(run, asked, {variable.value});
    }
    return std::nullopt;
  }

  std::optional<Question> about_a_count(const SmallRun& run) {
    std::vector<std::pair<int, int>> found;
    for (const auto& [line, count] : runs_of_lines(run.trace)) {
      if (count < 2 || !lone_.contains(line) || !run.is_short()) continue;
      const StatementNode& statement = *lone_.at(line);
      if (statement.is_plain() && !calls_own_function(statement)) found.emplace_back(line, count);
    }
    shuffler_.shuffle(found);
    std::ranges::stable_partition(found, [&](const auto& each) {
      return is_within(tree_, *lone_.at(each.first), StatementNode::Kind::branch);
    });
    for (const auto& [line, count] : found) {
      if (!asked_.contains("count " + run.input) &&
          claim(fmt::format("count {}", line), std::to_string(count)) && claim("count " + run.input))
        return question_on(run, tr("How many times does line {} run?", line), {std::to_string(count)});
    }
    return std::nullopt;
  }

  std::optional<Question> about_a_branch(const SmallRun& run) {
    const std::map<int, int> counts = runs_of_lines(run.trace);
    std::vector<int> taken;
    std::vector<int> others;
    for (const auto& [line, statement] : lone_) {
      // A compiler may leave no instruction for a jump or a declaration, and a trace then no step.
      const bool is_traced =
          statement->kind == StatementNode::Kind::simple || (tree_.is_python() && statement->is_plain());
      if (is_traced && is_within(tree_, *statement, StatementNode::Kind::branch))
        (counts.contains(line) ? taken : others).push_back(line);
    }
    shuffler_.shuffle(taken);
    shuffler_.shuffle(others);
    if (!run.is_short() || taken.empty() || others.size() < 2 ||
        !claim(fmt::format("branch {}", taken.front()), run.input))
      return std::nullopt;
    others.resize(std::min(others.size(), kChoices - 1));
    std::vector<Message> choices{tr("Line {}", taken.front())};
    for (const int line : others) choices.push_back(tr("Line {}", line));
    claim("output " + run.input);
    return choice_on(run, tr("Only one of these lines runs. Which?"), choices);
  }

  std::optional<Question> about_the_output(const SmallRun& run) {
    if (!run.is_short() || !can_be_typed_out(run.output) || repeats_the_input(run.output, run) ||
        asked_.contains("output " + run.input) || !claim("answer " + run.output))
      return std::nullopt;
    return question_on(run, has_calls() ? tr("What is the result?") : tr("What does it print?"),
                       {run.output});
  }

  std::optional<Question> about_a_printing(const SmallRun& run) {
    std::map<int, int> turns;
    std::vector<std::pair<const Trace::Step*, int>> found;
    for (const Trace::Step& step : std::span(run.trace.steps).first(run.followed)) {
      const int turn = ++turns[step.line];
      if (turn > 1 && turn <= kLatestTurn && lone_.contains(step.line) &&
          !calls_own_function(*lone_.at(step.line)) && can_be_typed_out(step.printed) &&
          std::ranges::any_of(step.printed, [](unsigned char byte) { return std::isalnum(byte) != 0; }) &&
          !has_text(line_at(source_, step.line - 1), fmt::format("\"{}", trim(step.printed))))
        found.emplace_back(&step, turn);
    }
    shuffler_.shuffle(found);
    for (const auto& [step, turn] : found) {
      if (!asked_.contains("output " + run.input) &&
          claim(fmt::format("printing {}", step->line), step->printed))
        return question_on(run,
                           tr("What does line {} print the {} time that it runs?", step->line, ordinal(turn)),
                           {step->printed});
    }
    return std::nullopt;
  }

  /// Whether a variable has had another value in this function by then, so that the question is not of a
  /// constant.
  static bool has_varied(std::span<const Trace::Step> steps, const Trace::Variable& variable) {
    return std::ranges::any_of(steps, [&](const Trace::Step& step) {
      const auto same = std::ranges::find(step.variables, variable.name, &Trace::Variable::name);
      return step.function == steps.back().function && same != step.variables.end() &&
             same->value != variable.value && same->value != "?";
    });
  }

  /// The value of a variable that a line leaves alone, such as a loop's counter.
  std::optional<Question> about_a_moment(const SmallRun& run) {
    const std::vector<Trace::Step>& steps = run.trace.steps;
    std::map<int, int> turns;
    std::vector<ValueAsked> found;
    for (std::size_t at = 0; at < run.followed; ++at) {
      const int line = steps[at].line;
      const int turn = ++turns[line];
      const std::optional<std::size_t> before = trace::previous_in_call(steps, at);
      if (!before || turn > kLatestTurn || !lone_.contains(line) || calls_own_function(*lone_.at(line)) ||
          !lone_.at(line)->is_plain())
        continue;
      for (const Trace::Variable& variable : steps[at].variables) {
        if (contains(steps[*before].variables, variable) &&
            is_plain_value(variable.value, tree_.is_python()) &&
            std::ranges::count(steps[at].variables, variable.name, &Trace::Variable::name) == 1 &&
            has_varied(std::span(steps).first(at + 1), variable))
          found.push_back(
              {line, turn, variable, is_within(tree_, *lone_.at(line), StatementNode::Kind::branch) ? 1 : 0});
      }
    }
    shuffler_.shuffle(found);
    std::ranges::stable_sort(found, std::greater(), &ValueAsked::worth);
    for (const auto& [line, turn, variable, worth] : found) {
      if (claim(fmt::format("moment {}", line), variable.value))
        return question_on(run,
                           tr("What is the value of `{}` when line {} runs for the {} time?", variable.name,
                              line, ordinal(turn)),
                           {variable.value});
    }
    return std::nullopt;
  }

  /// A change there may only leave the program waiting for more input, as its author would see at a keyboard.
  bool has_a_say_in_reading(int line) const {
    return std::ranges::any_of(tree_.statements, [&](const StatementNode& each) {
      return each.span.size() > 0 && tree_.line(each.span.first) == line &&
             (each.is_plain() || each.kind == StatementNode::Kind::loop) && reads_input(each);
    });
  }

  /// Compiles the mutants, the first time.
  bool has_mutants() {
    if (editable_) return variants_.has_value();
    editable_ = variants::EditableSubmission::of(programs_, program_);
    if (!editable_ || editable_->source() != source_ || !variants::can_be_varied(tree_)) return false;
    mutants_ = edits::mutants_of(source_, tree_.grammar);
    std::erase_if(mutants_, [&](const edits::Mutant& each) {
      const std::string_view line = trim(line_at(each.source, each.line - 1));
      const bool is_size =
          tree_.text(each.edit.splices.front().extent.first - 1) == "[" && each.kind == "off by one";
      return !(each.kind == "off by one" ||
               syntax::is_one_of(each.kind, "comparison logic arithmetic constant")) ||
             is_size || has_a_say_in_reading(each.line) || line.size() > kLongestChoice ||
             has_text(line, "`") || line.starts_with("return 1;") ||
             (!tree_.is_python() && !variants::fits_schema(tree_, each.edit));
    });
    shuffler_.shuffle(mutants_);
    mutants_.resize(std::min(mutants_.size(), kMostMutants));
    if (mutants_.size() < kChoices) return false;
    std::vector<edits::Edit> edits(mutants_.size());
    std::ranges::transform(mutants_, edits.begin(), &edits::Mutant::edit);
    variants_.emplace(*editable_, tree_, edits, variants::Checks::thorough, budget_);
    return true;
  }

  /// What the real build of a mutant prints; nothing if it fails, or if its behaviour is undefined.
  std::optional<std::string> output_of(const edits::Mutant& mutant, const SmallRun& run) {
    if (program_.language->is_c_or_cpp()) {
      grade::SoundProgram::Outcome outcome =
          grade::SoundProgram(programs_, editable_.value().submission_with(mutant.source),
                              testgen::HeldTests::shapes)
              .run(run.input);
      return outcome.is_sound() ? std::optional(std::move(outcome.output)) : std::nullopt;
    }
    const toolchain::Build build = programs_.engine().builder.build_quickly(
        *program_.language, editable_.value().sources_with(mutant.source), toolchain::Reuse::never);
    if (!build.program) return std::nullopt;
    const grade::TestRunner::Execution done =
        grade::TestRunner(programs_, *build.program, programs_.problem().limits)
            .run_unchecked(Fd::sealed(run.input));
    if (done.result.judgement.verdict != Verdict::AC || !done.output) return std::nullopt;
    return done.output.contents();
  }

  struct TriedMutant {
    const edits::Mutant* mutant;
    std::string output;
  };

  /// One that changes the output and then three that do not, or fewer.
  std::vector<TriedMutant> choose_mutants(const SmallRun& run) {
    variants::Variants& variants = variants_.value();
    const std::vector<variants::Outcome> outcomes = variants.run(
        run.input, variants.numbers(), {.time = std::chrono::milliseconds(100), .output_bytes = 1024});
    std::vector<TriedMutant> breaking;
    std::vector<TriedMutant> harmless;
    for (std::size_t at = 0; at < outcomes.size(); ++at) {
      if (variants.numbers()[at] == 0 || outcomes[at].end != variants::Outcome::End::ended) continue;
      const TriedMutant tried{&mutants_[variants.numbers()[at] - 1], outcomes[at].output};
      if (tried.output == run.output) harmless.push_back(tried);
      if (!grade::is_same_answer(tried.output, run.output, Question::Leniency::notation))
        breaking.push_back(tried);
    }
    const std::map<int, int> counts = runs_of_lines(run.trace);
    std::ranges::stable_partition(
        harmless, [&](const TriedMutant& each) { return counts.contains(each.mutant->line); });
    if (breaking.empty() || harmless.size() < kChoices - 1) return {};
    harmless.resize(kChoices - 1);
    // The odd one out must not be told by its kind.
    std::ranges::stable_partition(breaking, [&](const TriedMutant& each) {
      return std::ranges::any_of(
          harmless, [&](const TriedMutant& other) { return other.mutant->kind == each.mutant->kind; });
    });
    harmless.insert(harmless.begin(), breaking.front());
    return harmless;
  }

  std::optional<Question> about_a_change(const SmallRun& run) {
    if (asked_.contains("change") || !run.is_short() || distance_from_ideal(run) > 12 || !has_mutants())
      return std::nullopt;
    std::vector<Message> choices;
    for (const auto& [mutant, output] : choose_mutants(run)) {
      const Message choice = tr("Line {} becomes `{}`", mutant->line,
                                printable(trim(line_at(mutant->source, mutant->line - 1))));
      if (output_of(*mutant, run) != output || std::ranges::count(choices, choice.en, &Message::en) > 0)
        return std::nullopt;
      choices.push_back(choice);
    }
    if (choices.empty()) return std::nullopt;
    claim("change");
    return choice_on(
        run, tr("Only one of these changes, made alone, would give another result in this run. Which?"),
        choices);
  }

  testgen::ProblemPrograms& programs_;
  const toolchain::Submission& program_;
  std::vector<SmallRun> runs_;
  Shuffler& shuffler_;
  std::string source_;
  syntax::SyntaxTree tree_;
  LoneStatements lone_;
  std::set<std::string> asked_;
  bool may_repeat_lines_ = false;
  variants::CpuBudget budget_{std::chrono::seconds(15)};
  std::optional<variants::EditableSubmission> editable_;
  std::vector<edits::Mutant> mutants_;
  std::optional<variants::Variants> variants_;
};

}  // namespace

std::vector<Question> questions_about(const RunSources& sources, const toolchain::Submission& handed_in,
                                      const std::string& seed, std::size_t count) {
  const auto editable = variants::EditableSubmission::of(sources.grader.programs(), handed_in);
  const toolchain::Submission program =
      editable
          ? editable->submission_with(with_statements_apart(editable->source(), handed_in.language->syntax))
          : handed_in;
  Shuffler shuffler(seed);
  std::vector<SmallRun> runs = small_runs(sources, program, shuffler, kRunsAskedAbout);
  if (runs.empty()) return {};
  return Asker(sources, program, std::move(runs), shuffler).ask(count);
}

}  // namespace judge::asking
