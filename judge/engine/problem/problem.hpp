#pragma once

// The one model of a problem, whatever format it was read from.

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/fd.hpp"
#include "base/text.hpp"

#include "base/message.hpp"
#include "inputs/bounds.hpp"
#include "problem/bank.hpp"
#include "problem/package.hpp"
#include "problem/project.hpp"
#include "problem/questions.hpp"
#include "problem/rules.hpp"
#include "syntax/tokens.hpp"

namespace judge {

/// The names of problems, groups, tests and bounds become file names and words of a command.
bool is_plain_name(std::string_view name);
inline constexpr std::string_view kPlainNameRule =
    "use letters, digits, Chinese characters, - and _, up to 100 bytes";

struct Limits {
  Duration time = std::chrono::seconds(1);
  Bytes memory = mebibytes(256);
  Bytes output = mebibytes(64);
  /// Count declared memory, touched or not, as NOI does.
  bool count_address_space = false;
  /// Whether slower languages get more time.
  bool scales_by_language = true;
};

/// A time limit from 1 ms to 10 minutes, a memory limit of at least 2 MiB, or an InputError.
Duration parse_time_limit(std::string_view text);
Bytes parse_memory_limit(std::string_view text);

/// How output is compared with the answer when there is no checker.
struct Comparison {
  enum class Kind : std::uint8_t { tokens, lines, exact, reals, token_lines, exact_lines, values };

  Kind kind = Kind::tokens;
  /// For reals and values: the absolute or relative error that is allowed.
  double tolerance = 1e-6;
  /// For reals: whether a number that the answer writes as an integer must be met exactly.
  bool exact_integers = true;
  /// For reals, where the two errors differ. `tolerance` is then the absolute one, and a negative one allows
  /// none.
  std::optional<double> relative_tolerance{};
  /// For tokens and reals.
  bool ignores_case = false;
  bool counts_spaces = false;
  /// The right tokens in the wrong layout are PE, not WA.
  bool tells_layout = false;

  bool operator==(const Comparison&) const = default;
};

/// For fingerprints.
std::string to_string(const Comparison& comparison);

/// As problem.yaml has them, in the order of the enumerations.
inline constexpr std::string_view kComparisonNames =
    "tokens lines exact reals token-lines exact-lines values";
inline constexpr std::string_view kConventionNames = "testlib kattis hustoj hustoj-percent lemon qduoj syzoj";

/// How the checker and the interactor are called, and how they answer.
struct CheckerProtocol {
  enum class Convention : std::uint8_t { testlib, kattis, hustoj, hustoj_percent, lemon, qduoj, syzoj };
  /// What a score from testlib's or Kattis's convention is out of.
  enum class Scale : std::uint8_t {
    full_score,
    test_points,
    /// A score up to 1 is out of 1, and a greater one is out of 100. Points are rounded down, as Hydro does.
    one_or_hundred,
    /// The score is not scaled, and goes to the score tree as it is.
    none,
  };

  Convention convention = Convention::testlib;
  Strings arguments{};
  /// The score with which they mean full credit.
  double full_score = 1;
  /// Their CPU time on one test.
  Duration time_limit = std::chrono::seconds(10);
  Scale scale = Scale::full_score;
  /// How many times a submission may be run on one test.
  int passes = 1;

  bool needs_test_points() const {
    return scale == Scale::test_points || scale == Scale::one_or_hundred || convention == Convention::lemon;
  }
};

struct Group {
  /// `all` earns the least credit of any test, `sum` the mean, and `best` the greatest.
  enum class Scoring : std::uint8_t { all, sum, best };

  std::string name;
  double points = 0;
  Scoring scoring = Scoring::all;
  /// Earlier groups, by position. This one earns nothing unless every test of theirs is accepted.
  std::vector<std::size_t> depends_on{};
  Bounds bounds{};
};
inline constexpr std::string_view kSampleGroup = "sample";
inline constexpr std::string_view kDefaultGroup = "main";

/// What the generator is told for one test.
struct Recipe {
  Bounds bounds{};
  std::string shape{};
  bool favour_edges = false;
  /// The command line, in which "{seed}" stands for the seed.
  Strings arguments{"{seed}"};
  /// Mixed with the test's name to give the seed.
  std::int64_t salt = 0;
  /// Empty for the problem's one generator.
  fs::path generator{};
  /// These are of a test that a search chose. It has a record of draws to replay, or else a seed of its own.
  std::string draws{};
  std::optional<std::uint64_t> seed{};

  bool operator==(const Recipe&) const = default;
};

/// What a search chose for a problem. Its manifest keeps this.
struct Choice {
  /// Digests of what it was chosen for: the description or the generator, and the reference with the
  /// validator.
  std::string inputs{};
  std::string programs{};
  /// A digest of the names of the teacher's own tests, on which the weights depend.
  std::string cases{};
  /// Whether inputs were left out because the reference fails on them.
  bool avoids_a_fault = false;
  /// They take the place of the default tests.
  std::vector<Recipe> recipes{};
  /// What some tests are worth beside the others, which weigh 1.
  std::map<std::string, double> weights{};

  bool operator==(const Choice&) const = default;
};

struct TestSource {
  std::string name;
  std::size_t group = 0;
  /// A test has a recipe or an input file; with both, the file is used.
  std::optional<Recipe> recipe{};
  fs::path input{};
  /// Empty if the reference solution gives the answer.
  fs::path answer{};

  /// Students may see it, although it is not in the group of samples.
  bool sample = false;
  /// What full credit on it is worth, if not its even share of the group's points.
  std::optional<double> points{};
  /// These replace the problem's own settings for this test.
  std::optional<Duration> time_limit{};
  std::optional<Bytes> memory_limit{};
  std::optional<Comparison> comparison{};
  std::optional<Strings> checker_arguments{};
  /// By the name of a package's validator, or "" for all.
  std::map<std::string, Strings> validator_arguments{};

  /// NAME.args and NAME.files/, which become part of its input as test_text.hpp says.
  fs::path arguments{};
  std::map<std::string, fs::path> files{};
  /// In place of the input's file: a call, or the framework's name for a unit test if that is not `name`.
  std::string text{};
  /// In place of the answer's file.
  std::optional<std::string> answer_text{};

  bool has_answer() const { return !answer.empty() || answer_text; }
};

/// A problem's own programs.
enum class Role : std::uint8_t { reference, generator, validator, checker, interactor, scorer };
std::string_view to_string(Role role);

struct Statement {
  enum class Form : std::uint8_t { markdown, html, pdf, tex };

  /// Such as "en" or "zh"; empty if it is not known.
  std::string language;
  Form form = Form::markdown;
  fs::path file{};
};

/// By the file's extension; nothing if it is no statement's.
std::optional<Statement::Form> statement_form(const fs::path& file);

/// Whether `file` stays within a package's folder, `root`. A C++ header may be a link into the folder above,
/// where BAPCtools keeps one for all of a contest's problems.
bool may_use(const fs::path& file, const fs::path& root);

/// Which exit statuses are right: 0, the reference's, or any.
enum class ExitRule : std::uint8_t { zero, compare, ignore };

/// Code that goes around a submission's; either may be empty.
struct Wrapping {
  fs::path before{};
  fs::path after{};
};

// Few of these exist at once, so the fields are grouped by meaning and not by size.
// NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding)
struct Problem {
  std::string id;
  fs::path folder;
  Message title{};
  std::vector<Statement> statements{};
  /// Files that students are given, such as starter code, by the name that they get.
  std::map<std::string, fs::path> attachments{};
  Limits limits{};
  Comparison comparison{};
  CheckerProtocol protocol{};
  /// Whether there are several right answers, so that differing from the stored one is no fault.
  bool many_answers = false;
  /// Files in the working folder that take the place of standard input and output; may be empty.
  std::string input_file{};
  std::string output_file{};
  /// Sources and test files are used byte for byte, with no conversion.
  bool raw_bytes = false;
  /// The encoding of the test files that a person saved; empty to detect each file's.
  std::string test_encoding{};
  /// Whether the teacher named it, so that it is no guess.
  bool names_test_encoding = false;

  std::map<Role, fs::path> programs{};
  /// Headers for those programs, beyond the workspace's; may be empty.
  fs::path library{};
  /// The teacher's files that are built with each submission, by the name that they get there.
  std::map<std::string, fs::path> grader_files{};

  /// By the extension of a language.
  std::map<std::string, Wrapping> wrappings{};
  /// The bounds of the problem as a whole. Groups and tests narrow them.
  Bounds bounds{};
  /// Whether problem.yaml names the groups, so that cases/ has a folder for each.
  bool declares_groups = false;
  std::vector<Group> groups{};
  /// In test order, which follows the groups' order.
  std::vector<TestSource> tests{};
  /// The tests are judged where they lie, and nothing is generated, validated or copied.
  bool ready_made = false;
  /// Nothing for our own format, and for a plain folder of tests.
  std::optional<Package> package{};
  Rules rules{};
  /// The sources and headers of its unit tests, by the name that they get beside a submission. If there are
  /// any, each test is one of their test cases, and its input is that name.
  std::map<std::string, fs::path> unit_tests{};
  /// The description of its input, for inputs::parse_description; empty if it has none.
  std::string description{};
  /// By their names, the first of the accepted solutions for each extension. They stand for the reference in
  /// their languages.
  std::map<std::string, fs::path> accepted{};
  /// Whether it generates tests, and problem.yaml leaves it to judge which.
  bool has_default_tests = false;
  Choice choice{};

  /// Whether any test has arguments or files.
  bool takes_arguments = false;
  /// Writable copies of these are in the working folder of every run.
  std::map<std::string, fs::path> data_files{};
  /// What is compared besides the output.
  Strings compared_files{};
  ExitRule exit_rule = ExitRule::zero;
  /// The language of its calls; `other` if it has none.
  syntax::Grammar call_grammar = syntax::Grammar::other;
  std::optional<Project> project{};
  /// Whether it has no tests yet, since only its unit tests' framework can name them.
  bool awaits_unit_tests = false;
  /// With these, students hand in answers. Unless they are blanks, it has no tests.
  std::optional<QuestionSet> questions{};
  BankLabels labels{};

  bool has_blanks() const { return questions && questions->origin == QuestionSet::Origin::blanks; }
  bool has_only_questions() const { return questions && !has_blanks(); }
  /// These two are of the tests in a student's result, which may be questions.
  std::size_t result_count() const { return questions ? questions->questions.size() : tests.size(); }
  const std::string& result_name(std::size_t test) const {
    return questions ? questions->questions.at(test).id : tests.at(test).name;
  }
  /// These say whether it has a program or a description for that.
  bool generates() const { return has(Role::generator) || !description.empty(); }
  bool validates() const { return has(Role::validator) || !description.empty(); }
  /// Whether the teacher has left it to judge to share out the points.
  bool can_be_weighed() const { return !declares_groups && !ready_made && !package && !has_only_questions(); }
  bool has_unit_tests() const { return !unit_tests.empty(); }
  bool has_calls() const { return call_grammar != syntax::Grammar::other; }
  bool compares_exit_status() const { return exit_rule == ExitRule::compare; }
  /// These say whether its tests' inputs and answers have the parts of test_text.hpp.
  bool packs_inputs() const { return takes_arguments || has_calls(); }
  bool packs_answers() const { return compares_exit_status() || !compared_files.empty(); }
  /// Whether a run has more to it than one input and one output.
  bool goes_beyond_streams() const { return packs_inputs() || packs_answers() || !data_files.empty(); }
  /// Whether a submission's code is called by the teacher's.
  bool calls_submissions() const { return !grader_files.empty() || has_unit_tests() || has_calls(); }
  /// Whether a test's input and answer are text that a student could be shown, and could type.
  bool has_plain_tests() const { return !has(Role::interactor) && !has_unit_tests(); }
  /// The attachment that a student starts from in a language with one of these extensions; empty if none.
  fs::path starter(const Strings& extensions) const;
  bool has(Role role) const { return programs.contains(role); }
  double max_score() const;
  /// Whether students may see this test.
  bool is_sample(std::size_t test) const {
    return tests[test].sample || groups[tests[test].group].name == kSampleGroup;
  }
  /// Gives each test that has no points of its own its share of its group's.
  void share_out_points();
  /// InputError if this is a package, and a link leads `file` out of it.
  void require_inside(const fs::path& file) const;
};

}  // namespace judge
