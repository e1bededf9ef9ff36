#pragma once

#include "marks/mark_sheet.hpp"
#include "problem/problem.hpp"
#include "toolchain/language.hpp"

namespace judge::marks {

/// For all the files of a hand-in on the site together, unless the assignment says otherwise.
inline constexpr Bytes kUsualHandInSize = mebibytes(20);
/// The server holds a hand-in in memory, several times over.
inline constexpr Bytes kLargestHandInSize = mebibytes(128);

/// A problem as an assignment sets it.
struct Task {
  Problem problem;
  /// What full marks for it are worth.
  double points = 0;
  /// Further names that students' files may have.
  Strings aliases{};
  /// Code that students were given, beside the problem's attachments.
  std::vector<fs::path> starters{};
  /// Its own, in place of the assignment's.
  std::optional<int> max_attempts{};
  std::optional<std::vector<Criterion>> rubric{};
};

/// Problems that are drawn from the bank for each student.
struct DrawRule {
  int count = 1;
  /// A problem must have them all.
  Strings tags{};
  /// 0 for any.
  int level = 0;
  /// What each is worth, and its own rules. It names no problem.
  Scheme::Item item{.problem = "", .points = 100};
  /// How many of the assignment's tasks come before it.
  std::size_t place = 0;
};

/// Questions about each student's own programs.
struct Understanding {
  int questions = 3;
  double points = 10;
  /// The id of the activity whose programs they are about; empty for its own.
  std::string about{};
};

/// When students learn which of their answers to questions and blanks were right. Stored by position.
enum class Feedback : std::uint8_t { after_close, immediate };

/// How much of the hidden tests a student's page shows. Samples are always shown.
enum class Disclosure : std::uint8_t {
  /// Each group's score.
  groups,
  /// Also each test's verdict, time and memory.
  verdicts,
  /// Also the input of the first test that failed, and how the output differs.
  first_failure,
  /// The same for up to 20 tests that failed.
  all,
};

/// How much of an explanation a student is shown.
enum class Hints : std::uint8_t {
  none,
  /// A small input on which the program fails.
  input,
  /// Also the findings, with their lines.
  line,
  /// Also the change that mends the program, where one is known.
  edit,
};

/// The problems that a class is set, and the rules by which its work is marked and shown.
struct Assignment {
  Message title{};
  std::vector<Task> tasks{};
  /// The languages that students may use, with the assignment's flags. If several have one extension, files
  /// with that extension are in the first.
  std::vector<toolchain::Language> languages{};
  /// Whether the teacher listed the languages. If not, `languages` has all of them.
  bool restricts_languages = false;
  /// `last` or `best`.
  Scoring scoring = Scoring::last;
  std::optional<Deadline> deadline{};
  Disclosure disclosure = Disclosure::verdicts;
  /// Nothing for the default, which is `line` on the server and `edit` offline.
  std::optional<Hints> hints{};
  std::optional<int> max_attempts{};
  std::vector<Criterion> rubric{};
  /// On the site, for all the files of one hand-in together.
  Bytes max_size = kUsualHandInSize;
  /// The time zone of times that have no offset.
  TimeZone zone{};
  /// These three have effect only on the site.
  std::vector<DrawRule> draws{};
  std::optional<Understanding> understanding{};
  Feedback feedback = Feedback::after_close;
  /// For students, in Markdown.
  Message description{};

  bool takes_answers() const {
    return std::ranges::any_of(tasks, [](const Task& task) { return task.problem.questions.has_value(); });
  }
  bool has_projects() const {
    return std::ranges::any_of(tasks, [](const Task& task) { return task.problem.project.has_value(); });
  }
  double full_marks() const { return scheme().full_marks(); }
  const std::vector<Criterion>& rubric_of(const Task& task) const {
    return task.rubric ? *task.rubric : rubric;
  }
  /// With the rubric.
  double max_score(const Task& task) const { return task.points + points_of(rubric_of(task)); }
  /// The rules of marking, with no extensions.
  Scheme scheme() const;
};

}  // namespace judge::marks
