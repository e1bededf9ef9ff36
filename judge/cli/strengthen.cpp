#include "search/strengthen.hpp"

#include <fmt/format.h>

#include "cli/session.hpp"
#include "problem/test_plan.hpp"
#include "report/result_json.hpp"
#include "search/input_source.hpp"

namespace judge::cli {
namespace {

using search::Suspect;
using Status = Suspect::Status;

constexpr std::size_t kMostSubmissions = 10'000;
constexpr std::size_t kLongestInputShown = 300;

/// Each source file beneath `folder` is one submission. Other files are named, and passed over.
std::vector<Suspect> read_class(const fs::path& folder, Session& session) {
  if (!fs::is_directory(folder)) throw InputError(folder.string() + " is not a folder");
  std::vector<Suspect> suspects;
  for (const fs::path& file : list_files(folder)) {
    if (suspects.size() == kMostSubmissions)
      throw InputError(fmt::format("{} holds more than {} sources", folder.string(), kMostSubmissions));
    try {
      suspects.push_back({printable(file.native()), "", read_submission(folder / file, session.languages())});
    } catch (const InputError&) {
      session.terminal().warn("passed over " + (folder / file).string() + ", which is not a readable source");
    }
  }
  if (suspects.empty()) throw InputError(folder.string() + " holds no source file");
  return suspects;
}

bool has_failure(Status status) {
  return status == Status::killable || status == Status::differs;
}

report::Json growth_json(const std::optional<search::Growth>& growth) {
  if (!growth) return nullptr;
  return {
      {"bound", growth->bound},
      {"power", growth->power},
      {"reference_power", growth->reference_power ? report::Json(*growth->reference_power) : report::Json()}};
}

report::Json trick_json(const search::Strength& strength) {
  if (!strength.trick) return nullptr;
  return {{"kind", strength.trick->kind == search::Trick::Kind::echo ? "echo" : "constant"},
          {"output", strength.trick_answer},
          {"can_be_weighed", strength.weights_help},
          {"percent", std::lround(100 * strength.trick->share)}};
}

report::Json to_json(const Problem& problem, const search::Strength& strength, const Strings& written) {
  report::Json survivors = report::Json::array();
  for (const Status status : {Status::killable, Status::differs, Status::unchecked, Status::no_difference}) {
    for (const Suspect& suspect : strength.suspects) {
      if (suspect.status != status) continue;
      survivors.push_back(
          {{"name", suspect.name},
           {"diff", suspect.diff},
           {"killable", status == Status::killable},
           {"differs", status == Status::differs},
           {"unchecked", status == Status::unchecked},
           {"input", has_failure(status) ? report::Json(suspect.killing_input) : report::Json()},
           {"verdict", to_string(suspect.failure.verdict)},
           {"growth", growth_json(suspect.growth)}});
    }
  }
  report::Json gaps = report::Json::array();
  for (const search::Gap& gap : strength.gaps) gaps.push_back({{"bound", gap.bound}, {"value", gap.value}});
  report::Json branches = report::Json::array();
  for (const search::Branch& branch : strength.branches)
    branches.push_back({{"line", branch.line},
                        {"code", branch.code},
                        {"kind", std::array{"untested", "unreached", "one-way", "unfollowed"}.at(
                                     static_cast<std::size_t>(branch.kind))}});
  const std::optional<search::ReferenceFault>& fault = strength.reference_fault;
  return {{"problem", problem.id},
          {"programs", strength.suspects.size() - strength.count(Status::not_compiled)},
          {"not_compiled", strength.count(Status::not_compiled)},
          {"killed", strength.count(Status::killed)},
          {"killable", strength.count(Status::killable)},
          {"no_difference", strength.count(Status::no_difference)},
          {"differing", strength.count(Status::differs)},
          {"unchecked", strength.count(Status::unchecked)},
          {"inputs_tried", strength.inputs_tried},
          {"inferred", strength.inferred},
          {"described", problem.generates()},
          {"survivors", survivors},
          {"unreached_bounds", gaps},
          {"unreached_branches", strength.knows_branches ? branches : report::Json()},
          {"trick", trick_json(strength)},
          {"reference_fault", fault ? report::Json{{"input", fault->input},
                                                   {"message", fault->how.en},
                                                   {"message_zh", fault->how.in_chinese()}}
                                    : report::Json()},
          {"new_tests", strength.new_tests.size()},
          {"written", written}};
}

std::string survivors_text(const search::Strength& strength, Status status, const std::string& heading) {
  std::string text;
  for (const Suspect& suspect : strength.suspects) {
    if (suspect.status != status) continue;
    text += "  " + suspect.name + "\n" + (suspect.diff.empty() ? "" : indented(suspect.diff, "    "));
    if (!has_failure(status)) continue;
    text += fmt::format("    {} on this input: {}\n", to_string(suspect.failure.verdict),
                        suspect.failure.message.en);
    text += indented(printable(suspect.killing_input, kLongestInputShown), "      ");
    if (const std::optional<search::Growth>& growth = suspect.growth) {
      text += fmt::format(
          "    Its time grows about as {0}^{1:.1f}; the reference's {2}.\n", growth->bound, growth->power,
          growth->reference_power ? fmt::format("as {}^{:.1f}", growth->bound, *growth->reference_power)
                                  : "stays too short to measure");
    }
  }
  return text.empty() ? "" : "\n" + heading + "\n" + text;
}

/// What is weak about the tests, whichever programs were tried.
std::string weaknesses_text(const search::Strength& strength, const Terminal& terminal) {
  std::string text;
  const auto add = [&](Colour colour, const std::string& heading, const std::string& details) {
    if (!details.empty()) text += "\n" + terminal.paint(colour, heading) + "\n" + details;
  };
  std::string gaps;
  for (const search::Gap& gap : strength.gaps) gaps += fmt::format("  {} = {}\n", gap.bound, gap.value);
  add(Colour::yellow, "No test reaches these bounds:", gaps);
  std::array<std::string, 4> branches;
  for (const search::Branch& branch : strength.branches)
    branches.at(static_cast<std::size_t>(branch.kind)) +=
        fmt::format("  line {}: {}\n", branch.line, branch.code);
  add(Colour::yellow, "No test takes these branches of the reference:", branches[0]);
  add(Colour::yellow,
      "Nothing reaches these lines of the reference. Are the bounds too narrow, or the lines needless?",
      branches[1]);
  add(Colour::bold, "A part of each of these conditions went the same way on every input:", branches[2]);
  add(Colour::bold,
      "No small input takes these branches, and the large tests could not be followed:", branches[3]);
  if (const std::optional<search::Trick>& trick = strength.trick) {
    add(Colour::red, "A program that ignores the problem earns too much:",
        fmt::format("  {} earns {:.0f}%\n",
                    trick->kind == search::Trick::Kind::echo
                        ? "printing the input back"
                        : "always printing " + in_quotes(strength.trick_answer),
                    100 * trick->share));
  }
  if (strength.reference_fault)
    add(Colour::red, "The reference has a fault:", "  " + describe(*strength.reference_fault).en + "\n");
  return text;
}

class StrengthenCommand {
 public:
  explicit StrengthenCommand(Arguments& arguments) {
    arguments.required("PROBLEM", problem_, "An id in the workspace, a folder or a package");
    arguments.text("--against", "DIR", "Use the submissions in this folder in place of mutants", against_);
    arguments.flag("--write", write_, "Add the missing tests to cases/, and update the manifest");
    arguments.option(
        "--runs", "N", "How many further inputs to aim at each survivor; 500 by default",
        [this](const std::string& text) { runs_ = static_cast<std::size_t>(parse_integer(text, 1, 5000)); });
    options_.declare_seed(arguments, "Which inputs are generated; 0 by default");
    options_.declare_running(arguments);
    options_.declare_limits(arguments);
    arguments.parse();
  }

  ExitStatus run() {
    Session session(options_, {problem_});
    const Problem problem = session.read_problem(problem_);
    if (write_) search::require_own_format(problem);
    std::vector<Suspect> suspects =
        against_ ? read_class(*against_, session) : search::mutant_suspects(problem, session.languages());
    if (!against_)
      append(suspects, search::known_wrong_suspects(problem, Session::known_solutions_folder(problem),
                                                    session.languages()));
    testgen::ProblemPrograms programs(session.engine(), problem);
    grade::Grader grader(programs, session.data_folder(problem), grade::Failures::as_they_come);
    const search::Strength strength =
        measure_strength(grader, std::move(suspects), options_.search_seed(), runs_);

    Strings written;
    if (write_ && (!strength.new_tests.empty() || strength.trick)) {
      for (const fs::path& file : save_cases(programs, strength.new_tests, "added"))
        written.push_back(fs::proximate(file));
      if (!against_ && reweigh(session))
        written.push_back(fs::proximate(session.data_folder(problem) / testgen::kManifestFile));
      testgen::ProblemPrograms updated(session.engine(), session.read_problem(problem_));
      prepare_test_data(updated, session.data_folder(problem));
    }
    session.say(text(problem, strength, written, session.terminal()));
    session.answer(to_json(problem, strength, written));
    return (strength.count(Status::killable) > 0 || (strength.trick && !against_)) && written.empty()
               ? ExitStatus::rejected
               : ExitStatus::done;
  }

 private:
  /// Returns whether the weights have changed.
  bool reweigh(Session& session) const {
    Problem problem = session.read_problem(problem_);
    if (!problem.can_be_weighed() || !problem.has_plain_tests()) return false;
    testgen::ProblemPrograms programs(session.engine(), problem);
    grade::Grader grader(programs, session.data_folder(problem));
    Choice choice = problem.choice;
    choice.weights = search::fair_weights(grader);
    if (choice == problem.choice) return false;
    adopt(problem, std::move(choice));
    testgen::ProblemPrograms weighed(session.engine(), problem);
    prepare_test_data(weighed, session.data_folder(problem));
    return true;
  }

  std::string text(const Problem& problem, const search::Strength& strength, const Strings& written,
                   const Terminal& terminal) const {
    const std::size_t uncompiled = strength.count(Status::not_compiled);
    const std::string no_difference = fmt::format(
        "No difference was found in {} generated inputs, nor by a search aimed at each. Check that these are "
        "right:",
        strength.inputs_tried);
    std::string text =
        survivors_text(strength, Status::killable,
                       terminal.paint(Colour::red, "These pass the tests, but are wrong:")) +
        survivors_text(
            strength, Status::differs,
            terminal.paint(Colour::red,
                           "These pass the tests, but differ from what most of the others print:")) +
        survivors_text(strength, Status::unchecked,
                       terminal.paint(Colour::yellow,
                                      "These pass the tests, and are unchecked: there were no other inputs, "
                                      "with answers, to try them on:")) +
        survivors_text(strength, Status::no_difference, terminal.paint(Colour::bold, no_difference));
    if (strength.inferred)
      text +=
          "\nThe inputs were inferred from the tests, so check that the statement allows them; `judge "
          "describe` shows how.\n";
    std::string others;
    for (const auto& [status, label] :
         {std::pair(Status::differs, "differing"), {Status::unchecked, "unchecked"}}) {
      if (strength.count(status) > 0) others += fmt::format(", {} {}", strength.count(status), label);
    }
    text += weaknesses_text(strength, terminal);
    text += fmt::format(
        "\n{}: {} tests reject {} of {} {}; {} wrong but not rejected, {} with no difference found{}{}\n",
        terminal.paint(Colour::bold, problem.id), problem.tests.size(), strength.count(Status::killed),
        strength.suspects.size() - uncompiled, against_ ? "submissions" : "mutants and known wrong solutions",
        strength.count(Status::killable), strength.count(Status::no_difference), others,
        uncompiled == 0 ? "" : fmt::format("; {} more did not compile", uncompiled));
    for (const std::string& file : written)
      text += (file.ends_with(testgen::kManifestFile) ? "Weighed the tests in " : "Added ") +
              printable(file) + "\n";
    if (!write_ && !strength.new_tests.empty())
      text += fmt::format("--write would add {} more.\n", strength.new_tests.size());
    return text;
  }

  Options options_;
  std::string problem_;
  std::optional<fs::path> against_;
  bool write_ = false;
  std::size_t runs_ = 500;
};

}  // namespace

ExitStatus strengthen_command(Arguments& arguments) {
  return StrengthenCommand(arguments).run();
}

}  // namespace judge::cli
