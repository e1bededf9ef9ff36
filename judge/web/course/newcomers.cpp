#include "web/course/newcomers.hpp"

#include "base/hash.hpp"
#include "base/unicode.hpp"
#include "tables/site_tables.hpp"

namespace judge::web {

void enrol_from_platform(CourseApp& app, const tables::Store& store,
                         const std::vector<people::Account>& joining, const Strings& leaving) {
  std::vector<people::Account> added = app.newcomers.take();
  append(added, joining);
  const course::SharedCourse present = app.work.course();
  std::erase_if(added,
                [&](const people::Account& each) { return present->account(each.username) != nullptr; });
  std::vector<people::Account> students = present->from_platforms;
  const std::size_t gone =
      std::erase_if(students, [&](const people::Account& each) { return contains(leaving, each.username); });
  if (added.empty() && gone == 0) return;
  append(students, added);

  ++app.readings;
  const auto with_students = [&](const course::Course& course) {
    return std::make_shared<const course::Course>(
        with_platforms_students(course, students, app.source.materials, store));
  };
  const course::SharedCourse next = with_students(*present);
  std::shared_ptr<Proposal> proposal;
  if (const SharedProposal waiting = app.services.on_server_thread([&] { return app.proposal; })) {
    proposal = std::make_shared<Proposal>(*waiting);
    proposal->course = with_students(*waiting->course);
    proposal->reading.enrolment.accounts = proposal->course->people;
  }
  Strings usernames;
  std::ranges::transform(added, std::back_inserter(usernames), &people::Account::username);
  app.services.passwords.admit(usernames);
  app.work.change_people(store, next, proposal ? proposal->course : nullptr);
  app.services.on_server_thread([&] {
    app.set_proposal(proposal);
    for (const std::string& username : usernames) app.changes.touch(username);
  });
}

void part_from_account(CourseApp& app, const tables::Store& store, tables::ClassMember member) {
  const std::string username = std::exchange(member.username, "");
  member.was_parted = true;
  tables::PlatformTables(store).put(member);
  app.services.on_server_thread(
      [&] { app.services.auth.close_launched_sessions(username, app.work.course()->id); });
  app.courier.ask(Courier::Errand::work_out_marks);
}

void part_those_displaced(CourseApp& app, const tables::Store& store, const course::Course& next) {
  std::set<std::string> displaced;
  const course::SharedCourse present = app.work.course();
  for (const people::Account& account : present->from_platforms) {
    const people::Account* const listed = next.account(account.username);
    if (listed != nullptr && (!listed->is_student() || are_named_apart(*listed, account)))
      displaced.insert(account.username);
  }
  if (displaced.empty()) return;
  const tables::Store site(app.services.site.host.database);
  const tables::PlatformTables tables(store);
  for (const lti::Context& each : tables.classes()) {
    for (const tables::ClassMember& member : tables.members()) {
      if (member.class_key != each.key() || !displaced.contains(member.username)) continue;
      const auto own = tables::SiteTables(site).account_of(each.platform, member.person.subject);
      if (own && !own->is_proved && lowercase(own->username) == lowercase(member.username))
        part_from_account(app, store, member);
    }
  }
}

people::Account account_for(const lti::Person& person, const std::string& username) {
  return {username, person.name.empty() ? username : person.name};
}

Strings usernames_claimed_by(const lti::Person& person) {
  Strings usernames;
  for (const std::string& claimed : {person.id_number, person.username}) {
    const std::string plain(trim(plain_width(claimed)));
    if (people::is_identifier(plain)) usernames.push_back(plain);
  }
  return usernames;
}

std::string made_up_username(const std::string& platform, const lti::Person& person) {
  return "u" + sha256(platform + person.subject).substr(0, 12);
}

}  // namespace judge::web
