#include "intake/attempts.hpp"
#include "base/message.hpp"

#include <fmt/format.h>

namespace judge::intake {
namespace {

void list_files(const HandIn& hand_in, const Message& reason, UngradedFile::Relevance relevance,
                std::vector<UngradedFile>& list) {
  for (const std::string& file : hand_in.files)
    list.push_back({file, reason, {hand_in.student}, relevance, hand_in.task});
}

/// If any candidates are `preferred`, keeps only those. The files of the others go to `list` with `reason`, a
/// translatable text in which {} stands for the first preferred file.
void prefer(std::vector<Candidate>& candidates, const std::function<bool(const Candidate&)>& preferred,
            std::string_view reason, std::vector<UngradedFile>& list) {
  const auto others = std::stable_partition(candidates.begin(), candidates.end(), preferred);
  if (others == candidates.begin()) return;
  const std::string& chosen = candidates.front().hand_in.files.front();
  for (auto other = others; other != candidates.end(); ++other)
    list_files(other->hand_in, tr(reason, chosen), UngradedFile::Relevance::unlikely, list);
  candidates.erase(others, candidates.end());
}

/// Keeps the earliest of identical programs, so that sending one again does not make it late.
void drop_copies(std::vector<Candidate>& candidates, Mapping& mapping) {
  std::map<std::string, std::string> seen;
  std::vector<Candidate> distinct;
  for (Candidate& candidate : candidates) {
    const HandIn& hand_in = candidate.hand_in;
    const auto [first, is_new] = seen.emplace(hand_in.submission.sha256(), hand_in.files.front());
    if (is_new) {
      distinct.push_back(std::move(candidate));
    } else {
      list_files(hand_in, tr("it is the same as {}", first->second), UngradedFile::Relevance::unlikely,
                 mapping.ignored);
    }
  }
  candidates = std::move(distinct);
}

/// Sets aside those that are known to have been replaced.
void keep_last(std::vector<Candidate>& candidates, Mapping& mapping) {
  const Candidate last = candidates.back();
  const Timing& latest = last.hand_in.timing;
  const bool all_timed = candidates.front().hand_in.timing.time.has_value();
  const auto stands = [&](const Candidate& each) {
    const Timing& timing = each.hand_in.timing;
    if (all_timed && timing.time != latest.time)
      return each.hand_in.submission.sha256() == last.hand_in.submission.sha256();
    return timing.upload == 0 || timing.upload == latest.upload || each.name != last.name;
  };
  for (const Candidate& each : candidates) {
    if (!stands(each)) mapping.replaced.push_back(each.hand_in);
  }
  prefer(candidates, stands, translatable("a later attempt counts: {}"), mapping.ignored);
}

}  // namespace

void choose_attempts(std::vector<Candidate> candidates, const marks::Assignment& assignment, bool has_roster,
                     Mapping& mapping) {
  const bool best_counts = assignment.best_attempt;
  std::ranges::stable_sort(candidates, {}, [](const Candidate& each) {
    return std::pair(each.hand_in.timing.time, each.hand_in.timing.upload);
  });
  constexpr std::string_view by_rule = translatable("the assignment file chooses {}");
  prefer(candidates, &Candidate::chosen, by_rule, mapping.ignored);
  const auto all_share = [&](const auto& property) {
    return std::ranges::count(candidates, property(candidates.front()), property) == std::ssize(candidates);
  };
  // A file in another folder may only carry this student's name, so programs from different folders can be
  // ranked only by their times.
  const bool is_one_place = all_share([](const Candidate& each) { return each.place; });
  const bool is_all_timed = candidates.front().hand_in.timing.time.has_value();
  if (is_one_place || is_all_timed)
    prefer(candidates, &Candidate::can_start,
           translatable("it is no program by itself, and {} does not use it"), mapping.unmatched);
  // Under a limit every attempt is graded, since the verdicts decide which are within it.
  const auto same_time = [](const Candidate& left, const Candidate& right) {
    return left.hand_in.timing.time == right.hand_in.timing.time &&
           left.hand_in.timing.upload == right.hand_in.timing.upload;
  };
  if (assignment.max_attempts && is_all_timed &&
      std::ranges::adjacent_find(candidates, same_time) == candidates.end()) {
    for (Candidate& candidate : candidates) mapping.hand_ins.push_back(std::move(candidate.hand_in));
    return;
  }
  if (!best_counts) keep_last(candidates, mapping);
  prefer(candidates, &Candidate::ruled, by_rule, mapping.ignored);
  // With no roster, a "student" may be a whole class's folder, and these its members' programs.
  const bool is_one_author =
      is_one_place &&
      (has_roster || all_share([](const Candidate& each) { return fs::path(each.name).parent_path(); }));
  if (is_one_author)
    prefer(
        candidates, [](const Candidate& each) { return each.evidence != TaskFinder::Evidence::only_task; },
        translatable("{} is graded, since it is named for the problem"), mapping.unmatched);
  drop_copies(candidates, mapping);
  if ((best_counts && (is_one_place || is_all_timed)) || candidates.size() == 1) {
    for (Candidate& candidate : candidates) mapping.hand_ins.push_back(std::move(candidate.hand_in));
    return;
  }
  Message reason = tr("it is one of {} programs for the same problem, and nothing tells which is the last",
                      candidates.size());
  if (!has_roster) reason = tr("{}; if they are different students', add --roster", reason);
  for (const Candidate& candidate : candidates)
    list_files(candidate.hand_in, reason, UngradedFile::Relevance::program, mapping.unmatched);
}

}  // namespace judge::intake
