// The teacher's view of the school's platform: who is who there, and which marks have arrived.

#include "web/course/platform_pages.hpp"

#include "base/unicode.hpp"
#include "report/view.hpp"
#include "tables/site_tables.hpp"
#include "web/course/newcomers.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

using tables::ClassMember;

constexpr const char* kPlatformPage = "/teacher/platform";

bool awaits_an_account(const ClassMember& member) {
  return member.person.role == lti::Person::Role::learner && member.username.empty() && !member.has_left;
}

/// Names a member in a form.
std::string field_for(const ClassMember& member) {
  return "member." + member.class_key + "." + percent_encoded(member.person.subject);
}

Json member_view(const ClassMember& member) {
  return {{"field", field_for(member)},
          {"their_name", member.person.name},
          {"id_number", printable(member.person.id_number, 100)},
          {"login", printable(member.person.username, 100)}};
}

/// Who in a class could be whom. It proposes an account only where nothing speaks against it.
class Matchmaker {
 public:
  Matchmaker(const CourseRequest& context, const std::vector<ClassMember>& members)
      : context_(context), site_accounts_(context.services.passwords.credentials()) {
    for (const ClassMember& member : members) {
      if (member.gets_marks()) ++claims_[member.class_key + lowercase(member.username)];
      if (awaits_an_account(member)) ++claims_[member.class_key + lowercase(wanted_by(member))];
      if (!member.username.empty()) joined_.insert(member.username);
    }
  }

  /// The username to fill in, which may be empty, and what to say of it.
  std::pair<std::string, Message> proposal_for(const ClassMember& member) const {
    const std::string username = wanted_by(member);
    if (claims_.at(member.class_key + lowercase(username)) > 1)
      return {"", tr("Someone else there also goes by {}.", username)};
    if (const people::Account* const listed = context_.course().account(username)) {
      if (!listed->is_student()) return {"", tr("{} is not a student here.", username)};
      if (are_named_apart(*listed, account_for(member.person, username)))
        return {"", tr("{} is called {} here.", username, listed->name)};
      return {listed->username, tr("In the class list, as {}.", listed->name)};
    }
    if (context_.services.has_other_name_elsewhere(account_for(member.person, username)))
      return {"", tr("Another course has someone of another name as {}.", username)};
    for (const people::Account& other : context_.course().people) {
      if (other.is_student() && !joined_.contains(other.username) &&
          people::is_same_name(other.name, member.person.name))
        return {"", tr("{} has the same name.", other.username)};
    }
    return {username, site_accounts_.contains(lowercase(username)) ? tr("Has an account on this site.")
                                                                   : tr("Gets a new account.")};
  }

 private:
  std::string wanted_by(const ClassMember& member) const {
    const Strings claimed = usernames_claimed_by(member.person);
    const auto listed = std::ranges::find_if(
        claimed, [&](const std::string& each) { return context_.course().account(each) != nullptr; });
    if (listed != claimed.end()) return *listed;
    return claimed.empty() ? made_up_username(member.class_key, member.person) : claimed.front();
  }

  const CourseRequest& context_;
  std::map<std::string, tables::Credentials> site_accounts_;
  /// By class and username.
  std::map<std::string, int> claims_;
  std::set<std::string> joined_;
};

Json people_view(const CourseRequest& context, const std::vector<ClassMember>& members) {
  const Matchmaker matchmaker(context, members);
  Json waiting = Json::array();
  Json joined = Json::array();
  std::set<std::string> reached;
  for (const ClassMember& member : members) {
    if (awaits_an_account(member)) {
      const auto [username, remark] = matchmaker.proposal_for(member);
      reached.insert(username);
      waiting.emplace_back(member_view(member))
          .update({{"proposed", username}, {"remark", report::view_of(remark)}});
    }
    if (!member.gets_marks()) continue;
    reached.insert(member.username);
    joined.emplace_back(member_view(member))
        .update({{"username", member.username}, {"name", context.name_of(member.username)}});
  }
  Json unreached = Json::array();
  for (const people::Account* student : context.course().students_seen_by(*context.account)) {
    if (!reached.contains(student->username))
      unreached.emplace_back(student_view(*student))["page"] = page_of(*student);
  }
  return {
      {"waiting", waiting}, {"joined", joined}, {"joined_count", joined.size()}, {"unreached", unreached}};
}

Message likely_cause(const std::string& failure) {
  if (has_text(failure, "HTTP 404")) return tr("The platform no longer has this column.");
  if (has_text(failure, "HTTP 400") || has_text(failure, "HTTP 422"))
    return tr(
        "The platform refused it. Is this still a student of the course there, and is the assignment "
        "published?");
  if (has_text(failure, "HTTP 409"))
    return tr("The platform has a later mark, or this server's clock is behind.");
  if (has_text(failure, "HTTP 40")) return tr("The platform does not let judge send marks.");
  return tr("The platform failed, or the mark is locked there. It is being tried again.");
}

/// Counts one student's mark in its column's row, and names them there if it has not arrived.
void add_delivery(Json& row, Json student, const std::optional<lti::Score>& score,
                  const tables::OutgoingMark& sent) {
  const char* kind = "not_final";
  const bool is_awaited =
      score && (score != sent.score || sent.state != tables::OutgoingMark::State::delivered);
  if (is_awaited)
    kind = "on_its_way";
  else if (score)
    kind = score->points ? "arrived" : "no_mark";
  row[kind] = row[kind].get<int>() + 1;
  if (!sent.failure.empty()) {
    student.update({{"failure", sent.failure}, {"why", report::view_of(likely_cause(sent.failure))}});
    row["refusals"].push_back(std::move(student));
  } else if (is_awaited) {
    row["has_awaited"] = true;
    row["awaited"].push_back(std::move(student));
  }
}

/// For each column of a class: how many marks have arrived, and why each of the rest has not.
Json deliveries_view(const CourseRequest& context, const tables::Store& store, const std::string& class_key,
                     const std::vector<ClassMember>& members) {
  using enum tables::OutgoingMark::State;
  const tables::PlatformTables tables(store);
  const course::Marker students(context.course(), context.contests, store, context.arrived,
                                contest::Viewpoint::everyone);
  const std::vector<lti::Column> columns = tables.columns(class_key);
  std::vector<std::map<std::string, tables::OutgoingMark>> outboxes;
  Json rows = Json::array();
  for (const lti::Column& column : columns) {
    const course::Activity* const activity = context.course().activity(column.activity);
    outboxes.push_back(tables.outbox(column.url));
    rows.push_back({{"id", printable(column.activity, 100)},
                    {"title", activity ? report::view_of(activity->title) : Json()},
                    {"arrived", 0},
                    {"on_its_way", 0},
                    {"not_final", 0},
                    {"no_mark", 0},
                    {"has_awaited", false},
                    {"awaited", Json::array()},
                    {"refusals", Json::array()}});
  }
  for (const ClassMember& member : members) {
    const people::Account* const student = context.course().account(member.username);
    if (member.class_key != class_key || !member.gets_marks() || student == nullptr || !student->is_student())
      continue;
    const course::FinalMarks marks(context.marker(store), students, *student);
    for (std::size_t at = 0; at < columns.size(); ++at) {
      const course::Activity* const activity = context.course().activity(columns[at].activity);
      if (activity == nullptr || activity->is_practice()) continue;
      const tables::OutgoingMark& sent =
          outboxes[at]
              .try_emplace(member.person.subject, tables::OutgoingMark{.state = delivered})
              .first->second;
      add_delivery(rows[at], {{"name", student->name}, {"page", page_of(*activity, *student)}},
                   marks.in(*activity), sent);
    }
  }
  return rows;
}

Response platform_page(CourseRequest& context, const tables::Store& store) {
  const tables::PlatformTables tables(store);
  const std::vector<ClassMember> members = tables.members();
  Courier::Status status = context.app.courier.status();
  Json classes = Json::array();
  for (const lti::Context& each : tables.classes())
    classes.push_back({{"key", each.key()},
                       {"class_title", each.title.empty() ? printable(each.id, 100) : each.title},
                       {"trouble", status.troubles[each.key()]},
                       {"deliveries", deliveries_view(context, store, each.key(), members)}});
  Json view = people_view(context, members);
  const tables::Store site(context.services.site.host.database);
  view.update({{"classes", classes},
               {"is_paused", status.is_paused},
               {"is_registered", !tables::SiteTables(site).platforms().empty()}});
  return context.page("course/platform.html", tr("Platform"), view, "platform");
}

/// The usernames of those who have left every class that they were in.
Strings gone_among(const std::vector<ClassMember>& members) {
  std::map<std::string, bool> stays;
  for (const ClassMember& member : members) stays[member.username] |= !member.has_left;
  Strings gone;
  for (const auto& [username, is_staying] : stays) {
    if (!is_staying) gone.push_back(username);
  }
  return gone;
}

std::vector<lti::Person> ask_for_members(const CourseRequest& context, const lti::Context& asked) {
  const std::vector<lti::Platform> platforms =
      tables::SiteTables(tables::Store(context.services.site.host.database)).platforms();
  const auto platform = std::ranges::find(platforms, asked.platform, &lti::Platform::id);
  refuse_unless(platform != platforms.end() && !asked.members_url.empty(), Refusal::Kind::conflict,
                tr("The platform has not offered its class list. Follow one of your links there first, and "
                   "see that the tool may use the service Names and Roles."));
  try {
    return lti::Services(*platform, context.services.host.clock).members(asked);
  } catch (const Error& error) {
    throw Refusal(Refusal::Kind::conflict,
                  tr("The platform did not give its class list: {}", printable(error.what(), 400)));
  }
}

Response fetch_members(CourseRequest& context) {
  return context.off_thread(context.services.teacher_work, [&context] {
    const tables::Store store(context.services.host.database);
    const tables::PlatformTables tables(store);
    for (const lti::Context& each : tables.classes()) {
      const std::vector<lti::Person> people = ask_for_members(context, each);
      sql::Transaction transaction(store.database());
      std::map<std::string, ClassMember> members;
      for (const ClassMember& member : tables.members()) {
        // A platform that lists nobody has gone wrong, since it lacks the teacher too.
        if (member.class_key == each.key())
          (members[member.person.subject] = member).has_left = member.has_left || !people.empty();
      }
      for (const lti::Person& person : people)
        members[person.subject] = {each.key(), person, members[person.subject].username, false,
                                   members[person.subject].was_parted};
      for (const auto& [subject, member] : members) tables.put(member);
      transaction.commit();
    }
    const std::vector<ClassMember> members = tables.members();
    std::vector<people::Account> back;
    for (const ClassMember& member : members) {
      if (member.gets_marks()) back.push_back(account_for(member.person, member.username));
    }
    const std::size_t before = context.app.work.course()->people.size();
    enrol_from_platform(context.app, store, {}, gone_among(members));
    const std::size_t gone = before - std::min(before, context.app.work.course()->people.size());
    enrol_from_platform(context.app, store, back);
    context.app.courier.ask(Courier::Errand::work_out_marks);
    return context.go_to(kPlatformPage,
                         tr("Students to confirm: {}. Students who have left: {}; their work is kept.",
                            std::ranges::count_if(members, awaits_an_account), gone));
  });
}

/// Throws Refusal unless each member who has been given a username can have it.
std::vector<ClassMember> joined_by_form(const CourseRequest& context,
                                        const std::vector<ClassMember>& members) {
  const course::SharedCourse course = context.app.work.course();
  std::set<std::string> taken;
  for (const ClassMember& member : members) {
    if (member.gets_marks()) taken.insert(member.class_key + lowercase(member.username));
  }
  std::vector<ClassMember> joined;
  for (ClassMember member : members) {
    const std::string typed(trim(plain_width(context.field(field_for(member)))));
    if (!awaits_an_account(member) || typed.empty()) continue;
    const people::Account* const listed = course->account(typed);
    refuse_unless(people::is_identifier(typed), Refusal::Kind::invalid,
                  tr("{} cannot be a username.", quotation(typed)));
    refuse_unless(listed == nullptr || listed->is_student(), Refusal::Kind::invalid,
                  tr("{} is not a student here.", typed));
    refuse_unless(
        listed != nullptr || !context.services.has_other_name_elsewhere(account_for(member.person, typed)),
        Refusal::Kind::invalid, tr("Another course has someone of another name as {}.", typed));
    refuse_unless(taken.insert(member.class_key + lowercase(typed)).second, Refusal::Kind::invalid,
                  tr("Two people cannot both be {}.", typed));
    member.username = typed;
    member.was_parted = false;
    joined.push_back(std::move(member));
  }
  return joined;
}

Response join_members(CourseRequest& context) {
  return context.off_thread(context.services.teacher_work, [&context] {
    const tables::Store store(context.services.host.database);
    const tables::PlatformTables tables(store);
    std::vector<ClassMember> joined = joined_by_form(context, tables.members());
    std::vector<people::Account> accounts;
    accounts.reserve(joined.size());
    for (const ClassMember& member : joined) accounts.push_back(account_for(member.person, member.username));
    enrol_from_platform(context.app, store, accounts);
    sql::Transaction transaction(store.database());
    for (ClassMember& member : joined) {
      member.username = context.app.work.course()->account(member.username)->username;
      tables.put(member);
    }
    transaction.commit();
    context.app.courier.ask(Courier::Errand::work_out_marks);
    return context.go_to(kPlatformPage, tr("Students confirmed: {}.", joined.size()));
  });
}

Response part_member(CourseRequest& context) {
  for (const ClassMember& member : tables::PlatformTables(context.services.store).members()) {
    if (field_for(member) == context.field("member") && !member.username.empty())
      part_from_account(context.app, context.services.store, member);
  }
  return context.go_to(kPlatformPage, tr("Saved."));
}

Response send_marks(CourseRequest& context) {
  context.app.courier.ask(context.field("choice") == "everything" ? Courier::Errand::send_everything
                                                                  : Courier::Errand::look_for_columns);
  return context.go_to(kPlatformPage, tr("The marks are being sent."));
}

Response disconnect_class(CourseRequest& context) {
  tables::PlatformTables(context.services.store).remove_class(context.field("class"));
  context.app.courier.ask(Courier::Errand::look_for_columns);
  return context.go_to(kPlatformPage, tr("Saved."));
}

}  // namespace

Json platform_trouble_view(const CourseRequest& context, const tables::Store& store) {
  if (!context.is_teacher()) return nullptr;
  const Courier::Status status = context.app.courier.status();
  const auto waiting = std::ranges::count_if(tables::PlatformTables(store).members(), awaits_an_account);
  const bool is_stuck = status.is_paused || status.refused > 0 || !status.troubles.empty();
  if (!is_stuck && waiting == 0) return nullptr;
  return {{"marks_are_stuck", is_stuck}, {"to_confirm", waiting == 0 ? Json() : Json(waiting)}};
}

CourseRoutes platform_routes() {
  using enum Access;
  return {{"GET", "/teacher/platform", teacher, for_class<platform_page>},
          {"POST", "/teacher/platform/members", teacher, fetch_members},
          {"POST", "/teacher/platform/join", teacher, join_members},
          {"POST", "/teacher/platform/part", teacher, part_member},
          {"POST", "/teacher/platform/send", teacher, send_marks},
          {"POST", "/teacher/platform/disconnect", teacher, disconnect_class}};
}

}  // namespace judge::web
