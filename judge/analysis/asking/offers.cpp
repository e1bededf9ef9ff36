#include "asking/offers.hpp"

#include <array>

#include "asking/statement_lines.hpp"
#include "base/encoding.hpp"
#include "base/yaml.hpp"
#include "edits/mutants.hpp"
#include "problem/blanks.hpp"
#include "problem/native_format.hpp"
#include "trace/recording.hpp"

namespace judge::asking {
namespace {

using syntax::Clause;
using syntax::StatementNode;
using syntax::SyntaxTree;
using syntax::TokenRange;

constexpr std::size_t kOfferedBlanks = 3;
constexpr std::size_t kMostPlacesTried = 10;
constexpr std::size_t kOfferedPrints = 2;
constexpr std::size_t kOfferedFaults = 2;
constexpr std::size_t kMostFaultsTried = 12;
constexpr std::size_t kInputsForFaults = 30;
constexpr std::size_t kLinesToChooseFrom = 4;

std::string fenced(std::string_view text) {
  return fmt::format("\n\n```\n{}\n```\n\n", trim(text));
}

class OfferMaker {
 public:
  OfferMaker(grade::Grader& grader, const toolchain::Submission& reference,
             variants::EditableSubmission editable)
      : grader_(grader),
        problem_(grader.programs().problem()),
        reference_(reference),
        editable_(std::move(editable)),
        tree_(editable_.source(), reference.language->syntax),
        file_(reference.files.begin()->first),
        hidden_(grader) {}

  std::vector<Offer> make() && {
    if (!problem_.has_blanks()) offer_blanks();
    // The others show a program that is run by itself.
    if (!problem_.calls_submissions() && problem_.wrappings.empty() && problem_.input_file.empty() &&
        problem_.output_file.empty() && !problem_.goes_beyond_streams()) {
      offer_prints();
      if (!problem_.has(Role::checker) && variants::can_be_varied(tree_)) offer_faulty_lines();
    }
    return std::move(offers_);
  }

 private:
  /// The original's problem.yaml under a new title. It is not for practice, which the teacher decides afresh.
  std::string settings_for(Offer::Kind kind, const Message& title) const {
    std::string text = "title: " + yaml_message(title) + "\n";
    for (const Yaml& entry : Yaml::load(problem_.folder / kProblemFile).entries()) {
      const std::string key = canonical_key(entry.key());
      const bool is_kept = kind == Offer::Kind::blanks
                               ? key != "title" && key != "practice" && key != "blanks"
                               : key == "tags" || key == "level";
      if (is_kept) text += fmt::format("{}: {}\n", entry.key(), entry.one_line());
    }
    return kind == Offer::Kind::blanks ? text + "blanks: true\n" : text;
  }

  Offer& add(Offer::Kind kind, const std::string& suffix, const Message& title, std::string program) {
    return offers_.emplace_back(Offer{kind,
                                      problem_.id + suffix,
                                      std::move(program),
                                      {},
                                      {{std::string(kProblemFile), settings_for(kind, title)}}});
  }

  void copy_files(Offer& offer, const std::function<bool(const fs::path&)>& is_wanted) const {
    for (const fs::path& name : list_files(problem_.folder)) {
      if (is_wanted(name)) offer.files.emplace(name, read_file(problem_.folder / name, mebibytes(64)));
    }
  }

  bool fails_with(TokenRange place, const std::string& text) {
    std::string source = editable_.source();
    source.replace(tree_.offset(place.first), tree_.end_offset(place) - tree_.offset(place.first), text);
    const Verdict verdict =
        grader_.grade(editable_.submission_with(source), grade::Extent::until_a_failure).verdict;
    return verdict != Verdict::AC && verdict != Verdict::JE;
  }

  /// Conditions and updates, and in Python whole statements. Those in loops come first.
  std::vector<TokenRange> places_for_blanks() {
    const LoneStatements lone = lone_statements(tree_);
    std::vector<std::pair<int, TokenRange>> found;
    for (const StatementNode& statement : tree_.statements) {
      const bool is_in_a_loop = statement.kind == StatementNode::Kind::loop ||
                                is_within(tree_, statement, StatementNode::Kind::loop);
      for (const Clause& clause : statement.clauses) {
        const bool is_condition = clause.role == Clause::Role::condition && !tree_.is_python();
        const bool is_whole = statement.is_plain() && lone.contains(tree_.line(statement.span.first));
        const TokenRange place = tree_.is_python() ? statement.span : clause.span;
        const bool moves_data = std::ranges::any_of(tree_.view(place), [](const syntax::Token& token) {
          return token.kind == syntax::Token::Kind::literal ||
                 syntax::is_one_of(token.text, "scanf printf cin cout input print System sys ios");
        });
        if ((is_condition || is_whole) && !moves_data && place.size() >= 3 && place.size() <= 25 &&
            tree_.line(place.first) == tree_.line(place.end - 1))
          found.emplace_back((is_in_a_loop ? 1 : 0) + (place.size() > 3 ? 1 : 0), place);
      }
    }
    shuffler_.shuffle(found);
    std::ranges::stable_sort(found, std::greater(), [](const auto& each) { return each.first; });
    found.resize(std::min(found.size(), kMostPlacesTried));
    std::vector<TokenRange> places(found.size());
    std::ranges::transform(found, places.begin(), [](const auto& each) { return each.second; });
    return places;
  }

  void offer_blanks() {
    std::map<int, std::pair<std::size_t, std::size_t>> by_line;
    const Strings idle = tree_.is_python() ? Strings{"pass"} : Strings{"0", "1"};
    for (const TokenRange place : places_for_blanks()) {
      const int line = tree_.line(place.first);
      if (by_line.size() == kOfferedBlanks || by_line.contains(line) ||
          !std::ranges::all_of(idle, [&](const std::string& each) { return fails_with(place, each); }))
        continue;
      const std::size_t begin = tree_.offset(place.first);
      const std::size_t end = tree_.end_offset(place);
      by_line[line] = tree_.is_python()
                          ? std::pair(begin - tree_.column(place.first),
                                      std::min(tree_.source.find('\n', end), tree_.source.size()))
                          : std::pair(begin, end);
    }
    if (by_line.empty()) return;
    std::vector<std::pair<std::size_t, std::size_t>> places;
    places.reserve(by_line.size());
    for (const auto& [line, place] : by_line) places.push_back(place);
    Offer& offer = add(Offer::Kind::blanks, "-blanks", tr("{}: fill in the blanks", problem_.title),
                       with_blanks(editable_.source(), file_, places));
    offer.notes = {tr("Blanks: {}. The tests fail without any one of them.", places.size())};
    offer.files[file_] = offer.program;
    copy_files(offer, [](const fs::path& name) { return lowercase(name.stem().native()) != "starter"; });
  }

  std::string shown_file() const {
    return tree_.grammar == syntax::Grammar::java ? "Main.java"
                                                  : "program" + fs::path(file_).extension().string();
  }

  /// A comment may say what the answer is.
  std::string without_comments() const {
    std::string kept;
    std::size_t done = 0;
    const std::string& source = editable_.source();
    const auto add_gap = [&](std::string_view gap) {
      if (trim(gap).empty() || has_text(gap, "\\\n")) {
        kept += gap;
      } else if (has_text(gap, "\n")) {
        const std::string_view last = gap.substr(gap.rfind('\n') + 1);
        kept += fmt::format("{}{}", kept.empty() ? "" : "\n", last.substr(0, last.find_first_not_of(" \t")));
      } else {
        kept += ' ';
      }
    };
    for (const syntax::Token& token : tokenise(source, tree_.grammar)) {
      const auto begin = static_cast<std::size_t>(token.text.data() - source.data());
      add_gap(std::string_view(source).substr(done, begin - done));
      kept += token.text;
      done = begin + token.text.size();
    }
    return kept + "\n";
  }

  void offer_prints() {
    std::vector<SmallRun> runs =
        small_runs({grader_, fresh_, hidden_}, reference_, shuffler_, 3 * kOfferedPrints);
    std::ranges::stable_sort(runs, std::greater(),
                             [](const SmallRun& run) { return run.trace.steps.size(); });
    std::string questions;
    std::vector<Message> notes;
    Strings outputs;
    for (const SmallRun& run : runs) {
      if (outputs.size() == kOfferedPrints || !run.is_short() || !can_be_typed_out(run.output) ||
          contains(outputs, run.output))
        continue;
      outputs.push_back(run.output);
      questions += fmt::format("- {{id: q{}, prints: {}, input: {}}}\n", outputs.size(), shown_file(),
                               yaml_string(run.input));
      notes.push_back(
          tr("On the input {} it prints {}.", quotation(trim(run.input)), quotation(trim(run.output))));
    }
    if (outputs.empty()) return;
    // The original's title would tell what the program does.
    Offer& offer =
        add(Offer::Kind::prints, "-prints", tr("What does this program print?"), without_comments());
    offer.notes = notes;
    offer.files.insert({{kQuestionsFile, questions}, {shown_file(), offer.program}});
  }

  /// The lines on which no edit that judge knows makes a faulty program give the reference's outputs.
  std::vector<int> blameless_lines(const std::string& faulty, int line, const Strings& inputs,
                                   const Strings& answers) {
    const SyntaxTree tree(faulty, tree_.grammar);
    std::vector<edits::Edit> edits = edits::repairs_of(tree, {});
    std::erase_if(edits, [&](const edits::Edit& each) {
      return each.line == line || each.count > 1 || (!tree.is_python() && !variants::fits_schema(tree, each));
    });
    std::ranges::stable_sort(edits, {}, &edits::Edit::cost);
    edits.resize(std::min<std::size_t>(edits.size(), 600));
    variants::Variants tried(editable_, tree, edits, variants::Checks::lenient, budget_);
    std::vector<std::size_t> mending = tried.numbers();
    for (std::size_t at = 0; at < inputs.size() && !mending.empty(); ++at) {
      const std::vector<variants::Outcome> outcomes = tried.run(inputs[at], mending, allowance(tree));
      std::vector<std::size_t> left;
      for (std::size_t each = 0; each < mending.size(); ++each) {
        if (words(outcomes[each].output) == words(answers[at])) left.push_back(mending[each]);
      }
      mending = std::move(left);
    }
    std::set<int> lines;
    for (const edits::Mutant& mutant : edits::mutants_of(faulty, tree.grammar)) lines.insert(mutant.line);
    for (const std::size_t number : mending) lines.erase(number == 0 ? 0 : edits[number - 1].line);
    lines.erase(line);
    return budget_.is_spent() ? std::vector<int>() : std::vector(lines.begin(), lines.end());
  }

  static variants::Allowance allowance(const SyntaxTree& tree) {
    return {.time = std::chrono::milliseconds(tree.is_python() ? 40 : 10),
            .output_bytes = 1024,
            .shares_process = true};
  }

  void add_faulty_line(const edits::Mutant& mutant, std::vector<int> others,
                       const std::array<std::string, 3>& shown) {
    const auto& [input, right, wrong] = shown;
    shuffler_.shuffle(others);
    others.resize(kLinesToChooseFrom - 1);
    others.push_back(mutant.line);
    std::ranges::sort(others);
    Strings choices;
    for (const int line : others) choices.push_back(yaml_message(tr("Line {}", line)));
    const auto number = std::ranges::count(offers_, Offer::Kind::faulty_line, &Offer::kind) + 1;
    Offer& offer = add(Offer::Kind::faulty_line, fmt::format("-fault-{}", number),
                       tr("{}: find the faulty line", problem_.title), mutant.source);
    const Message text =
        tr("This program is meant to solve the problem above. On the input{}it should print{}but it "
           "prints{}Which line is faulty?",
           fenced(input), fenced(right), fenced(wrong));
    offer.notes = {tr("On the input {} it prints {}, not {}. The fault is in line {}.",
                      quotation(trim(input)), quotation(trim(wrong)), quotation(trim(right)), mutant.line),
                   {mutant.diff}};
    offer.files.insert(
        {{kQuestionsFile,
          fmt::format("- id: line\n  text: {}\n  code: {}\n  choices: [{}]\n  answer: {}\n",
                      yaml_message(text), shown_file(), join(choices, ", "), tr("Line {}", mutant.line).en)},
         {shown_file(), mutant.source}});
    copy_files(offer, [](const fs::path& name) {
      return lowercase(name.native()).starts_with("statement.") ||
             contains(words(".png .jpg .jpeg .gif .svg"), lowercase(name.extension().native()));
    });
  }

  /// Returns whether it has made an offer of it.
  bool try_fault(const edits::Mutant& mutant, Strings inputs, Strings answers) {
    grade::SoundProgram faulty(grader_.programs(), editable_.submission_with(mutant.source));
    for (std::size_t at = 0; at < inputs.size(); ++at) {
      const grade::SoundProgram::Outcome outcome = faulty.run(inputs[at]);
      if (!outcome.is_sound()) return false;
      if (words(outcome.output) == words(answers[at]) || !can_be_typed_out(outcome.output) ||
          !can_be_typed_out(answers[at]))
        continue;
      if (grader_.grade(editable_.submission_with(mutant.source), grade::Extent::until_a_failure).verdict !=
          Verdict::WA)
        return false;
      std::swap(inputs[0], inputs[at]);
      std::swap(answers[0], answers[at]);
      const std::vector<int> others = blameless_lines(mutant.source, mutant.line, inputs, answers);
      if (others.size() < kLinesToChooseFrom - 1) return false;
      add_faulty_line(mutant, others, {inputs[0], answers[0], outcome.output});
      return true;
    }
    return false;
  }

  void offer_faulty_lines() {
    Strings inputs;
    Strings answers;
    grade::SoundProgram right(grader_.programs(), reference_);
    testgen::ProblemTools tools(grader_.programs());
    for (const std::string& input : small_inputs({grader_, fresh_, hidden_}, shuffler_)) {
      if (inputs.size() == kInputsForFaults) break;
      const grade::SoundProgram::Outcome outcome = right.run(input);
      if (!outcome.is_sound() || !tools.admits(Fd::sealed(input))) continue;
      inputs.push_back(input);
      answers.push_back(outcome.output);
    }
    std::vector<edits::Mutant> mutants = edits::mutants_of(without_comments(), tree_.grammar);
    std::erase_if(mutants, [](const edits::Mutant& each) {
      return each.kind != "off by one" && !syntax::is_one_of(each.kind, "comparison logic arithmetic");
    });
    shuffler_.shuffle(mutants);
    std::set<int> lines;
    for (std::size_t at = 0;
         at < std::min(mutants.size(), kMostFaultsTried) && lines.size() < kOfferedFaults && !inputs.empty();
         ++at) {
      if (!lines.contains(mutants[at].line) && try_fault(mutants[at], inputs, answers))
        lines.insert(mutants[at].line);
    }
  }

  grade::Grader& grader_;
  const Problem& problem_;
  const toolchain::Submission& reference_;
  variants::EditableSubmission editable_;
  SyntaxTree tree_;
  std::string file_;
  search::HiddenTests hidden_;
  repair::FreshCases fresh_;
  Shuffler shuffler_{problem_.id};
  variants::CpuBudget budget_{std::chrono::seconds(40)};
  std::vector<Offer> offers_;
};

}  // namespace

std::string_view to_string(Offer::Kind kind) {
  return std::array{"blanks", "prints", "faulty-line"}.at(static_cast<std::size_t>(kind));
}

std::vector<Offer> offers_for(grade::Grader& grader) {
  testgen::ProblemPrograms& programs = grader.programs();
  const Problem& problem = programs.problem();
  if (!problem.package && problem.has(Role::reference) &&
      fs::is_regular_file(problem.programs.at(Role::reference)) &&
      fs::exists(problem.folder / kProblemFile)) {
    const toolchain::Submission reference = programs.read_solution(problem.programs.at(Role::reference));
    grader.data();
    if (auto editable = variants::EditableSubmission::of(programs, reference))
      return OfferMaker(grader, reference, std::move(*editable)).make();
  }
  throw InputError(
      "questions are made of a problem in judge's own format that is not interactive, and whose reference "
      "is one source in C, C++, Java or Python");
}

}  // namespace judge::asking
