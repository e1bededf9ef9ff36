#include "course/teams.hpp"

#include <regex>

#include "base/refusal.hpp"
#include "base/unicode.hpp"
#include "tables/people_tables.hpp"

namespace judge::course {
namespace {

bool has_number(const std::string& name) {
  static const std::regex number("[0-9]|一|二|三|四|五|六|七|八|九|十");
  return std::regex_search(team_key(name), number);
}

/// A make-up starts afresh, for one student.
bool works_alone(const Dates& dates) {
  return !dates.is_set_for_them || dates.exception == tables::Exception::Kind::make_up;
}

/// What a member brings to a team's dates. A make-up is theirs alone, and takes nothing from the others.
Dates dates_for_team(const Course& course, const Activity& activity, const std::string& username,
                     const tables::Store& store) {
  const Account* account = course.account(username);
  if (account == nullptr) {
    const auto former = std::ranges::find(course.former, username, &Account::username);
    if (former == course.former.end()) return {};
    account = &*former;
  }
  std::vector<tables::Exception> exceptions = tables::CourseTables(store).exceptions_of(username);
  std::erase_if(exceptions, [](const auto& each) { return each.kind == tables::Exception::Kind::make_up; });
  return dates_of(activity, *account, exceptions);
}

Dates later_of(const Dates& own, const Dates& other) {
  Dates both = own;
  both.deadline = std::max(own.deadline, other.deadline);
  const auto at = [&](Moment time) {
    const Dates::Before one = own.as_at(time);
    const Dates::Before two = other.as_at(time);
    const std::optional<Moment> extension = std::max(one.extension, two.extension);
    return Dates::Before{time, extension > both.deadline ? extension : std::nullopt,
                         std::max(one.closes, two.closes)};
  };
  append(both.earlier, other.earlier);
  std::ranges::sort(both.earlier, {}, &Dates::Before::until);
  for (Dates::Before& each : both.earlier) each = at(each.until);
  both.extension = at(Moment::max()).extension;
  both.closes = at(Moment::max()).closes;
  return both;
}

}  // namespace

std::string team_key(std::string_view name) {
  return join(words(lowercase(plain_width(name))), "");
}

void require_distinct_teams(const Course& course, const Activity& activity) {
  for (const auto& [name, members] : course.teams) {
    std::map<std::string, int> counts;
    Strings sections;
    for (const std::string& username : members) {
      const Account& member = *course.account(username);
      if (activity.is_for(member) && ++counts[member.section()] == 2) sections.push_back(member.section());
    }
    if (sections.size() > 1 && has_number(name))
      throw Refusal(
          Refusal::Kind::invalid,
          tr("The team {} has several students in each of the sections {}. If those are separate teams, "
             "name them apart in the class list, as in A-1 and B-1. If they are one, give it a name "
             "with no number.",
             quotation(name), join_list(sections)));
  }
}

Strings team_for(const Course& course, const Activity& activity, const Account& author,
                 const tables::Store& store) {
  if (!activity.is_for_teams) return {author.username};
  Strings members = course.team_of(author.username);
  if (members.size() == 1) return members;
  std::erase_if(members, [&](const std::string& each) {
    return works_alone(
        dates_of(activity, *course.account(each), tables::CourseTables(store).exceptions_of(each)));
  });
  return contains(members, author.username) ? members : Strings{author.username};
}

Strings partners_in(const Activity& activity, const std::string& student,
                    const std::vector<tables::JudgedHandIn>& hand_ins, const tables::Store& store) {
  std::set<std::int64_t> owners;
  std::set<std::string> partners;
  for (const tables::HandIn& each : hand_ins) {
    if (each.activity != activity.id || !owners.insert(each.owner.value()).second) continue;
    for (std::string& member : tables::PeopleTables(store).usernames_of(*each.owner))
      partners.insert(std::move(member));
  }
  partners.erase(student);
  return {partners.begin(), partners.end()};
}

Dates team_dates(const Dates& own, const Course& course, const Activity& activity, const Account& student,
                 const std::vector<tables::JudgedHandIn>& hand_ins, const tables::Store& store) {
  if (works_alone(own)) return own;
  const auto shared_by = [&](const Strings& members) {
    Dates shared = own;
    for (const std::string& member : members) {
      if (member != student.username)
        shared = later_of(shared, dates_for_team(course, activity, member, store));
    }
    return shared;
  };
  Dates dates = shared_by(team_for(course, activity, student, store));
  for (const tables::HandIn& each : hand_ins) {
    if (each.activity == activity.id && !dates.by_owner.contains(each.owner.value()))
      dates.by_owner[*each.owner] =
          std::make_shared<const Dates>(shared_by(tables::PeopleTables(store).usernames_of(*each.owner)));
  }
  return dates;
}

}  // namespace judge::course
