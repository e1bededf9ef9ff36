#include "course/course.hpp"

#include <ranges>
#include <span>

#include "base/hash.hpp"
#include "sheet/sheet.hpp"

namespace judge::course {
namespace {

template <class Item>
const Item* with_id(const std::vector<Item>& items, std::string_view id) {
  const auto found = std::ranges::find(items, id, &Item::id);
  return found == items.end() ? nullptr : &*found;
}

using Problems = std::span<const ActivityProblem>;

/// Each part is one draw's problems, or one that is not drawn. A page must not cost more for a larger class,
/// which has more of them drawn.
std::vector<Problems> parts_of(Problems left) {
  std::vector<Problems> parts;
  for (; !left.empty(); left = left.subspan(parts.back().size())) {
    const std::optional<std::size_t> draw = left.front().draw;
    parts.emplace_back(left.begin(), draw ? std::ranges::partition_point(
                                                left, [&](const auto& each) { return each.draw == draw; })
                                          : left.begin() + 1);
  }
  return parts;
}

const ActivityProblem* find_in(Problems part, std::string_view id) {
  const auto found = std::ranges::lower_bound(part, id, std::less(), &ActivityProblem::id);
  return found != part.end() && found->id == id ? &*found : nullptr;
}

}  // namespace

const ActivityProblem* Activity::problem(std::string_view problem_id) const {
  if (draws.empty()) return with_id(problems, problem_id);
  for (const Problems part : parts_of(problems)) {
    if (const ActivityProblem* const found = find_in(part, problem_id)) return found;
  }
  return nullptr;
}

const jobs::LanguageEntry* Activity::language(std::string_view language_id) const {
  return with_id(languages, language_id);
}

bool Activity::is_on_paper_of(const std::string& username, const ActivityProblem& own) const {
  if (!own.draw) return true;
  const Picks& picks = draws[*own.draw].picks;
  const auto found = picks.find(username);
  return found != picks.end() && contains(found->second, own.id);
}

std::vector<const ActivityProblem*> Activity::paper_of(const std::string& username) const {
  std::vector<const ActivityProblem*> paper;
  for (const Problems part : parts_of(problems)) {
    if (!part.front().draw) paper.push_back(&part.front());
    if (!part.front().draw || !draws[*part.front().draw].picks.contains(username)) continue;
    for (const std::string& picked : draws[*part.front().draw].picks.at(username))
      paper.push_back(find_in(part, picked));
  }
  std::ranges::sort(paper);
  return paper;
}

std::vector<const ActivityProblem*> Activity::typical_paper() const {
  std::vector<const ActivityProblem*> paper;
  for (const Problems part : parts_of(problems)) {
    const std::optional<std::size_t> draw = part.front().draw;
    for (const ActivityProblem& each : part | std::views::take(draw ? draws[*draw].rule.count : 1))
      paper.push_back(&each);
  }
  return paper;
}

double Activity::full_marks() const {
  double sum = 0;
  for (const ActivityProblem* each : typical_paper()) sum += scheme.max_score(position_of(*each));
  return sum;
}

void Activity::set_contest(const contest::ContestRules& rules, std::vector<ActivityProblem> chosen) {
  contest = rules;
  title = rules.name;
  encoding = rules.encoding;
  zone = rules.zone;
  problems = std::move(chosen);
  scheme = {.scoring = rules.scoring};
  for (const ActivityProblem& each : problems) scheme.problems.push_back({each.id, each.version.max_score});
  number_revisions();
}

void Activity::number_revisions() {
  for (ActivityProblem& each : problems) {
    Fingerprint digest;
    digest.add(each.version.judging).add(std::to_string(each.rejudges)).add(encoding);
    // The second edition builds and scores programs differently too, so taking it up judges them again.
    if (scheme.edition != marks::Edition::first) digest.add("second edition");
    for (const auto& [language_id, added] : flags) digest.add(language_id).add_all(added);
    each.revision = std::stoll(digest.hex().substr(0, 15), nullptr, 16);
  }
}

bool Activity::is_for(const Account& account) const {
  if (account.is_student() && contains(replaced_for, account.username)) return false;
  if (account.is_student() && !students.empty()) return contains(students, account.username);
  return sections.empty() || account.is_admin() ||
         std::ranges::find_first_of(sections, account.sections) != sections.end();
}

const Account* Course::account(std::string_view username) const {
  const auto found = positions.find(lowercase(username));
  return found == positions.end() ? nullptr : &people[found->second];
}

const Activity* Course::activity(std::string_view activity_id) const {
  return activity_id == kPracticeId ? &practice : with_id(activities, activity_id);
}

std::vector<const Activity*> Course::with_practice() const {
  std::vector<const Activity*> all;
  all.reserve(activities.size() + 1);
  for (const Activity& each : activities) all.push_back(&each);
  all.push_back(&practice);
  return all;
}

const ActivityProblem* Course::problem(std::string_view activity_id, std::string_view problem_id) const {
  const Activity* const found = activity(activity_id);
  return found != nullptr ? found->problem(problem_id) : nullptr;
}

Strings Course::team_of(const std::string& username) const {
  const Account* const found = account(username);
  return found == nullptr || found->team.empty() ? Strings{username} : teams.at(found->team);
}

std::vector<const Account*> Course::students_seen_by(const Account& reader) const {
  std::vector<const Account*> students;
  for (const Account& each : people) {
    if (each.is_student() && reader.may_see(each)) students.push_back(&each);
  }
  std::ranges::stable_sort(students, natural_less, &Account::section);
  return students;
}

std::vector<Account> Course::members_of(const Activity& contest) const {
  std::vector<Account> members;
  for (const Account& each : people) {
    if (each.role != people::Role::assistant && contest.is_for(each))
      members.push_back({each.username, each.name, each.role});
  }
  return members;
}

std::vector<fs::path> Course::changed_files() const {
  std::vector<fs::path> changed;
  const auto check = [&](const fs::path& path, const std::string& digest) {
    if (sha256(read_or_empty(path)) != digest && !contains(changed, path)) changed.push_back(path);
  };
  check(file.path, file.digest);
  check(sheet_file(accounts_file.path), accounts_file.digest);
  for (const Activity& each : activities) check(each.file.path, each.file.digest);
  return changed;
}

void Course::rejudge(const std::string& activity_id, const std::string& problem_id) {
  if (activity_id == kPracticeId || problem(activity_id, problem_id) == nullptr) return;
  Activity& owner = *std::ranges::find(activities, activity_id, &Activity::id);
  std::ranges::find(owner.problems, problem_id, &ActivityProblem::id)->rejudges =
      ++rejudges[activity_id + "/" + problem_id];
  owner.number_revisions();
}

void Course::index_people() {
  positions.clear();
  teams.clear();
  for (const Account& each : people) {
    positions.emplace(lowercase(each.username), positions.size());
    if (!each.team.empty()) teams[each.team].push_back(each.username);
  }
}

bool is_revised(const Course& present, const Activity& activity, const ActivityProblem& problem) {
  const ActivityProblem* const before = present.problem(activity.id, problem.id);
  return before == nullptr || before->revision != problem.revision;
}

}  // namespace judge::course
