#include "web/lti/joining.hpp"

#include <ranges>

#include "tables/site_tables.hpp"
#include "web/course/newcomers.hpp"

namespace judge::web {
namespace {

bool is_joined_to_another(const std::vector<tables::ClassMember>& members, const lti::Launch& launch,
                          const std::string& username) {
  return std::ranges::any_of(members, [&, key = launch.context.key()](const tables::ClassMember& each) {
    return each.class_key == key && each.gets_marks() && each.person.subject != launch.person.subject &&
           lowercase(each.username) == lowercase(username);
  });
}

/// An account that was made for someone has a username that they chose, and the course may have it for a
/// different person.
bool may_mean_another(const course::Course& course, const std::vector<tables::ClassMember>& members,
                      const std::string& username) {
  const auto has_it = [&](const auto& each) { return lowercase(each.username) == lowercase(username); };
  return std::ranges::any_of(members, has_it) || std::ranges::any_of(course.former, has_it) ||
         (course.account(username) != nullptr && std::ranges::none_of(course.from_platforms, has_it));
}

/// The account that they have in another of the course's classes on the same platform; may be empty.
std::string account_in_other_class(const tables::PlatformTables& tables, const lti::Launch& launch) {
  for (const lti::Context& other : tables.classes()) {
    const auto member = tables.member(other.key(), launch.person.subject);
    if (other.platform == launch.context.platform && member && !member->username.empty())
      return member->username;
  }
  return "";
}

}  // namespace

std::string proved_username(const SiteServices& site, const lti::Launch& launch) {
  const auto own = tables::SiteTables(site.store).account_of(launch.context.platform, launch.person.subject);
  return own && own->is_proved ? own->username : "";
}

Identity identify(ServedCourse& course, const lti::Launch& launch) {
  using enum Identity::Kind;
  const lti::Person& person = launch.person;
  const Services& services = course.app.services;
  const tables::PlatformTables tables(services.store);
  const std::optional<tables::ClassMember> member = tables.member(launch.context.key(), person.subject);
  if (member && member->was_parted) return {unsure};
  const course::SharedCourse present = course.app.work.course();
  const std::string joined =
      member && !member->username.empty() ? member->username : account_in_other_class(tables, launch);
  if (!joined.empty()) {
    const people::Account* const account = present->account(joined);
    const bool needs_proof = account != nullptr && !account->is_student() &&
                             present->account(proved_username(services.site, launch)) != account;
    return {needs_proof ? unsure : settled, joined};
  }

  const std::vector<tables::ClassMember> members = tables.members();
  const tables::SiteTables site(services.site.store);
  if (const auto own = site.account_of(launch.context.platform, person.subject)) {
    const bool is_theirs = own->is_proved || !may_mean_another(*present, members, own->username);
    return {is_theirs && !is_joined_to_another(members, launch, own->username) ? settled : unsure,
            own->username};
  }
  const Strings claimed = usernames_claimed_by(person);
  for (const std::string& username : claimed) {
    if (site.has_account(username)) return {unsure, username};
  }
  // During an exam, a second account would be a second seat.
  const auto could_be_them = [&](const people::Account& each) {
    return each.is_student() && !is_joined_to_another(members, launch, each.username) &&
           (people::is_same_name(each.name, person.name) ||
            !course.app.exams_under_way(*present, each, services.now()).empty());
  };
  if (std::ranges::any_of(
          present->people | std::views::take(present->people.size() - present->from_platforms.size()),
          could_be_them))
    return {unsure};
  return {new_account, claimed.empty() ? made_up_username(launch.context.platform, person) : claimed.front()};
}

void record_launch(ServedCourse& course, const lti::Launch& launch, const std::string& username) {
  const tables::PlatformTables tables(course.app.services.store);
  const std::string key = launch.context.key();
  const std::vector<lti::Context> classes = tables.classes();
  const auto before = std::ranges::find(classes, key, &lti::Context::key);
  lti::Context context = launch.context;
  if (before != classes.end() && context.members_url.empty()) context.members_url = before->members_url;
  if (before != classes.end() && context.columns_url.empty()) context.columns_url = before->columns_url;
  if (before == classes.end() || *before != context) {
    tables.put(context);
    course.app.courier.start();
  }
  const std::optional<tables::ClassMember> stored = tables.member(key, launch.person.subject);
  const tables::ClassMember member{key, launch.person, username, false,
                                   username.empty() && stored && stored->was_parted};
  if (stored != member) {
    tables.put(member);
    course.app.changes.touch(username);
  }
  const std::vector<lti::Column> columns = tables.columns(key);
  const lti::Column column{launch.column_url, launch.activity};
  if (!column.url.empty() && !column.activity.empty() && !contains(columns, column)) {
    tables.put(key, column);
    course.app.courier.ask(Courier::Errand::work_out_marks);
  }
}

void record_proof(SiteServices& site, ServedCourse* course, const lti::Launch& launch,
                  const std::string& username) {
  const bool is_learner = course != nullptr && launch.person.role == lti::Person::Role::learner;
  refuse_unless(
      !is_learner || !is_joined_to_another(tables::PlatformTables(course->app.services.store).members(),
                                           launch, username),
      Refusal::Kind::conflict,
      tr("Someone else on the platform has this account already. Tell your teacher."));
  tables::SiteTables(site.store).put(launch.context.platform, launch.person.subject, {username, true});
  if (is_learner) record_launch(*course, launch, username);
}

}  // namespace judge::web
