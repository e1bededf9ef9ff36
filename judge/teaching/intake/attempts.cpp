#include "intake/attempts.hpp"

#include <utility>

#include "base/message.hpp"

namespace judge::intake {
namespace {

void list_files(const DownloadedHandIn& hand_in, const Message& reason, UngradedFile::Relevance relevance,
                std::vector<UngradedFile>& list) {
  for (const std::string& file : hand_in.files)
    list.push_back({file, reason, {hand_in.student}, relevance, hand_in.task, hand_in.timing.time});
}

/// If any candidates are `preferred`, keeps only those. The files of the others go to `list` with `reason`, a
/// translatable text in which {} stands for the first preferred file.
void prefer(std::vector<PossibleAnswer>& candidates,
            const std::function<bool(const PossibleAnswer&)>& preferred, std::string_view reason,
            std::vector<UngradedFile>& list) {
  const auto others = std::stable_partition(candidates.begin(), candidates.end(), preferred);
  if (others == candidates.begin()) return;
  const std::string& chosen = candidates.front().hand_in.files.front();
  for (auto other = others; other != candidates.end(); ++other)
    list_files(other->hand_in, tr(reason, chosen), UngradedFile::Relevance::unlikely, list);
  candidates.erase(others, candidates.end());
}

/// Keeps the earliest of identical programs, so that sending one again does not make it late.
void drop_copies(std::vector<PossibleAnswer>& candidates, Mapping& mapping) {
  std::map<std::string, std::string> seen;
  std::vector<PossibleAnswer> distinct;
  for (PossibleAnswer& candidate : candidates) {
    const DownloadedHandIn& hand_in = candidate.hand_in;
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

/// Takes out the last attempt: all of `candidates` but those that are known to have come before it.
std::vector<PossibleAnswer> take_last_attempt(std::vector<PossibleAnswer>& candidates) {
  const Timing latest = candidates.back().hand_in.timing;
  const std::string name = candidates.back().name;
  const bool all_timed = candidates.front().hand_in.timing.time.has_value();
  const auto last =
      std::stable_partition(candidates.begin(), candidates.end(), [&](const PossibleAnswer& each) {
        const Timing& timing = each.hand_in.timing;
        if (all_timed && timing.time != latest.time) return true;
        return timing.upload != 0 && timing.upload != latest.upload && each.name == name;
      });
  std::vector<PossibleAnswer> taken(std::make_move_iterator(last), std::make_move_iterator(candidates.end()));
  candidates.erase(last, candidates.end());
  return taken;
}

constexpr std::string_view kChosenByRule = translatable("the assignment file chooses {}");

/// Leaves out the programs that give way to another of them. `is_one_author` if all are surely one student's.
void drop_lesser(std::vector<PossibleAnswer>& candidates, bool is_one_author, Mapping& mapping) {
  prefer(candidates, &PossibleAnswer::ruled, kChosenByRule, mapping.ignored);
  if (is_one_author)
    prefer(
        candidates,
        [](const PossibleAnswer& each) { return each.evidence != TaskFinder::Evidence::only_task; },
        translatable("{} is graded, since it is named for the problem"), mapping.unmatched);
  drop_copies(candidates, mapping);
}

void list_rivals(const std::vector<PossibleAnswer>& rivals, bool has_roster, Mapping& mapping) {
  Message reason =
      tr("it is one of {} programs for the same problem, and nothing tells which is the last", rivals.size());
  if (!has_roster) reason = tr("{}; if they are different students', add --roster", reason);
  for (const PossibleAnswer& candidate : rivals)
    list_files(candidate.hand_in, reason, UngradedFile::Relevance::program, mapping.unmatched);
}

}  // namespace

void choose_attempts(std::vector<PossibleAnswer> candidates, const marks::Assignment& assignment,
                     bool has_roster, Mapping& mapping) {
  const bool best_counts = assignment.scoring == marks::Scoring::best;
  std::ranges::stable_sort(candidates, {}, [](const PossibleAnswer& each) {
    return std::pair(each.hand_in.timing.time, each.hand_in.timing.upload);
  });
  prefer(candidates, &PossibleAnswer::chosen, kChosenByRule, mapping.ignored);
  const auto all_share = [](const std::vector<PossibleAnswer>& some, const auto& property) {
    return std::ranges::count(some, property(some.front()), property) == std::ssize(some);
  };
  // A file in another folder may only carry this student's name, so programs from different folders can be
  // ranked only by their times.
  const bool is_one_place = all_share(candidates, [](const PossibleAnswer& each) { return each.place; });
  const bool is_all_timed = candidates.front().hand_in.timing.time.has_value();
  if (is_one_place || is_all_timed)
    prefer(candidates, &PossibleAnswer::can_start,
           translatable("it is no program by itself, and {} does not use it"), mapping.unmatched);
  // Under a limit every attempt is graded, since the verdicts decide which are within it.
  const auto same_time = [](const PossibleAnswer& left, const PossibleAnswer& right) {
    return left.hand_in.timing.time == right.hand_in.timing.time &&
           left.hand_in.timing.upload == right.hand_in.timing.upload;
  };
  const bool is_limited =
      assignment.max_attempts || assignment.tasks[candidates.front().hand_in.task].max_attempts;
  if (is_limited && is_all_timed && std::ranges::adjacent_find(candidates, same_time) == candidates.end()) {
    for (PossibleAnswer& candidate : candidates) mapping.hand_ins.push_back(std::move(candidate.hand_in));
    return;
  }
  // Earlier attempts are graded too, since the last may be late or fail to compile.
  std::vector<std::vector<PossibleAnswer>> attempts;
  while (!candidates.empty())
    attempts.push_back(best_counts ? std::exchange(candidates, {}) : take_last_attempt(candidates));
  std::ranges::reverse(attempts);
  for (std::vector<PossibleAnswer>& programs : attempts) {
    // With no roster, a "student" may be a whole class's folder, and these its members' programs.
    const auto folder_of = [](const PossibleAnswer& each) { return fs::path(each.name).parent_path(); };
    drop_lesser(programs, is_one_place && (has_roster || all_share(programs, folder_of)), mapping);
    if (programs.size() == 1 || (best_counts && (is_one_place || is_all_timed))) {
      for (PossibleAnswer& candidate : programs) mapping.hand_ins.push_back(std::move(candidate.hand_in));
    } else {
      list_rivals(programs, has_roster, mapping);
    }
  }
}

}  // namespace judge::intake
