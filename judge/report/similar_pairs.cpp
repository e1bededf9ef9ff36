#include "report/similar_pairs.hpp"

#include "report/listing.hpp"

#include <set>

#include "base/encoding.hpp"

namespace judge::report {
namespace {

constexpr std::size_t kMostPairs = 100;
/// A longer program is mostly a table of answers, and only its start is compared.
constexpr Bytes kLongestCompared = kibibytes(256);

std::vector<similarity::Source> starters_of(const marks::Task& task) {
  std::vector<fs::path> files = task.starters;
  for (const auto& [name, file] : task.problem.attachments) files.push_back(file);
  for (const auto& [name, file] : task.problem.grader_files) files.push_back(file);
  // A statement may hold code to start from.
  for (const Statement& statement : task.problem.statements) files.push_back(statement.file);
  std::vector<similarity::Source> starters;
  for (const fs::path& file : files) {
    if (fs::file_size(file) > kLongestCompared.size()) continue;
    const std::string text = with_unix_newlines(to_utf8(read_file(file, kLongestCompared)));
    starters.push_back({text, false});
    starters.push_back({text, true});
  }
  return starters;
}

/// `students` all have a program for the task.
void add_pairs(const ClassReport& report, std::size_t task, const std::vector<std::size_t>& students,
               const std::vector<similarity::Source>& starters, std::vector<SimilarPair>& found) {
  std::vector<similarity::Source> sources;
  for (const std::size_t student : students) {
    const toolchain::Submission& submission =
        *report.program_of(report.rows[student].marks[task])->submission;
    sources.push_back(
        {listing_of(submission).substr(0, kLongestCompared.size()), submission.language->owns("a.py")});
  }
  const similarity::Cohort cohort(sources, starters);
  std::vector<similarity::Pair> pairs = cohort.ranked(similarity::kReportingThreshold);
  pairs.resize(std::min(pairs.size(), kMostPairs));
  for (const similarity::Pair& pair : pairs) {
    found.push_back({task,
                     pair.score,
                     {students[pair.first], cohort.matches(pair.first, pair.second)},
                     {students[pair.second], cohort.matches(pair.second, pair.first)}});
  }
}

}  // namespace

std::vector<SimilarPair> find_similar_pairs(const ClassReport& report) {
  std::vector<SimilarPair> found;
  for (std::size_t task = 0; task < report.assignment.tasks.size(); ++task) {
    // Languages are compared apart, since each has its own idioms. C goes with C++, being easy to turn into
    // it.
    std::map<std::string, std::vector<std::size_t>> by_language;
    std::set<std::string> files;
    for (std::size_t student = 0; student < report.rows.size(); ++student) {
      const GradedProgram* const program = report.program_of(report.rows[student].marks[task]);
      // A group's members share one file.
      if (program == nullptr || !files.insert(program->files.front()).second) continue;
      const toolchain::Language& language = *program->submission->language;
      by_language[language.owns("a.c") ? ".cpp" : language.extensions.front()].push_back(student);
    }
    const std::vector<similarity::Source> starters = starters_of(report.assignment.tasks[task]);
    for (const auto& [language, students] : by_language) add_pairs(report, task, students, starters, found);
  }
  std::ranges::stable_sort(found, std::greater(), &SimilarPair::score);
  return found;
}

}  // namespace judge::report
