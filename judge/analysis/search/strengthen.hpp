#pragma once

#include "grade/grader.hpp"
#include "search/growth.hpp"
#include "search/tricks.hpp"

namespace judge::search {

/// A program that the tests ought to reject if it is wrong: a mutant, or a student's submission.
struct Suspect {
  enum class Status : std::uint8_t {
    not_compiled,
    killed,
    killable,
    /// There is no reference, and on some input it differs from what most of the others print.
    differs,
    no_difference,
    /// It passes the tests, and there were no other inputs to try.
    unchecked,
  };

  std::string name;
  /// Empty unless it is a mutant.
  std::string diff;
  toolchain::Submission submission;
  Status status = Status::not_compiled;
  /// If it is killable or differs: the first generated input that it fails, and how.
  std::string killing_input{};
  Judgement failure{};
  /// If it fails for time, and a trend shows.
  std::optional<Growth> growth{};
  /// Its position among the reference's mutants, if it is one.
  std::optional<std::size_t> mutant{};
};

/// One end of a bound that no test reaches.
struct Gap {
  std::string bound;
  std::int64_t value = 0;
};

/// A line of the reference that no test runs, or whose condition no test makes go one of its ways.
struct Branch {
  enum class Kind : std::uint8_t {
    /// The search found an input that does.
    untested,
    /// It found none that runs the line.
    unreached,
    /// It found none that makes one operand of && or || go both ways. Often none can.
    one_way,
    /// One of those two, unless a test that is too large for the probes does.
    unfollowed,
  };

  int line = 0;
  std::string code;
  Kind kind = Kind::untested;
};

struct NewTest {
  std::string input;
  /// Every group whose bounds admit it, since a subtask must not be left weaker than a smaller one.
  Strings groups;
};

struct Strength {
  std::vector<Suspect> suspects;
  std::vector<Gap> gaps{};
  std::vector<Branch> branches{};
  /// Whether the reference had probes, so that `branches` can be relied on.
  bool knows_branches = false;
  /// If it earns too much, and is not simply right. `trick_answer` is what it prints on one test.
  std::optional<Trick> trick{};
  std::string trick_answer{};
  bool weights_help = false;
  std::optional<ReferenceFault> reference_fault{};
  /// How many generated inputs were kept, to try each survivor on.
  std::size_t inputs_tried = 0;
  /// Whether they come from an inferred description.
  bool inferred = false;
  /// A few inputs that between them kill every killable suspect, reach every end and branch that can be
  /// reached, and balance the answers.
  std::vector<NewTest> new_tests{};

  std::size_t count(Suspect::Status status) const;
};

/// Throws InputError unless the problem's reference is in C, C++, Java or Python.
std::vector<Suspect> mutant_suspects(const Problem& problem, const toolchain::Languages& languages);

/// The known solutions in `folder` that are labelled as failing some test.
std::vector<Suspect> known_wrong_suspects(const Problem& problem, const fs::path& folder,
                                          const toolchain::Languages& languages);

/// Tries the suspects on the problem's tests, and aims a search of up to `runs` further inputs at each
/// survivor. Throws Error if the problem's reference is not accepted.
Strength measure_strength(grade::Grader& grader, std::vector<Suspect> suspects, std::uint64_t seed,
                          std::size_t runs);

/// Those under which no trick earns too much of the problem's present tests. See tricks.hpp.
std::map<std::string, double> fair_weights(grade::Grader& grader);

/// Within cases/. It is named by its content, so that no name is ever taken by another input.
fs::path case_name(const Problem& problem, const std::string& group, const std::string& input,
                   const std::string& stem);

/// Saves inputs in the problem's cases/, or with their answers in a bare folder of tests, under names that
/// start with `stem`. Returns the new files.
std::vector<fs::path> save_cases(testgen::ProblemPrograms& programs, const std::vector<NewTest>& tests,
                                 const std::string& stem);

/// The groups that an input can join; only the last, if there is no validator or description to tell.
Strings groups_admitting(testgen::ProblemPrograms& programs, const std::string& input);

}  // namespace judge::search
