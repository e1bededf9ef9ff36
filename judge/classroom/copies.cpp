#include "classroom/copies.hpp"

#include <set>

#include "base/encoding.hpp"

namespace judge::classroom {
namespace {

constexpr std::size_t kMostPairs = 100;
/// A longer program is mostly a table of answers, and only its start is compared.
constexpr Bytes kLongestCompared = kibibytes(256);

std::vector<similarity::Source> starters_of(const Task& task) {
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

void compare(const std::vector<std::size_t>& hand_ins, const Mapping& mapping,
             const std::vector<similarity::Source>& starters, std::vector<Likeness>& found) {
  std::vector<similarity::Source> sources;
  for (const std::size_t index : hand_ins) {
    const toolchain::Submission& submission = mapping.hand_ins[index].submission;
    sources.push_back(
        {listing_of(submission).substr(0, kLongestCompared.size()), submission.language->owns("a.py")});
  }
  const similarity::Cohort cohort(sources, starters);
  std::vector<similarity::Pair> pairs = cohort.ranked(similarity::kWorthALook);
  pairs.resize(std::min(pairs.size(), kMostPairs));
  for (const similarity::Pair& pair : pairs) {
    found.push_back({pair.score,
                     {hand_ins[pair.first], cohort.matches(pair.first, pair.second)},
                     {hand_ins[pair.second], cohort.matches(pair.second, pair.first)}});
  }
}

}  // namespace

std::string listing_of(const toolchain::Submission& submission) {
  Strings texts;
  for (const auto& [name, bytes] : submission.files)
    texts.push_back(valid_utf8(with_unix_newlines(text_of(submission, name))));
  return join(texts, "\n");
}

std::vector<Likeness> find_likenesses(const Assignment& assignment, const Mapping& mapping,
                                      const std::vector<Row>& rows) {
  std::vector<Likeness> found;
  for (std::size_t task = 0; task < assignment.tasks.size(); ++task) {
    // What is an idiom depends on the language, and C is easily made C++.
    std::map<std::string, std::vector<std::size_t>> by_language;
    std::set<std::string> files;
    for (const Row& row : rows) {
      const std::optional<std::size_t> hand_in = row.marks[task].hand_in;
      // A group's members share one file.
      if (!hand_in || !files.insert(mapping.hand_ins[*hand_in].files.front()).second) continue;
      const toolchain::Language& language = *mapping.hand_ins[*hand_in].submission.language;
      by_language[language.owns("a.c") ? ".cpp" : language.extensions.front()].push_back(*hand_in);
    }
    const std::vector<similarity::Source> starters = starters_of(assignment.tasks[task]);
    for (const auto& [language, hand_ins] : by_language) compare(hand_ins, mapping, starters, found);
  }
  std::ranges::stable_sort(found, std::greater(), &Likeness::score);
  return found;
}

}  // namespace judge::classroom
