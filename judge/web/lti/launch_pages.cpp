// From a link on the platform into a course.
//
// /lti/login gives the browser a cookie for this visit, and /lti/check sees whether it was kept. The platform
// then sends a token to /lti/launch. /lti/continue asks whatever is still open, and lets them in. Each step
// needs the cookie, so that nobody can finish their own launch in a classmate's browser.

#include "report/view.hpp"
#include "tables/site_tables.hpp"
#include "web/course/newcomers.hpp"
#include "web/course/views.hpp"
#include "web/lti/joining.hpp"

namespace judge::web {
namespace {

constexpr std::chrono::seconds kVisitCookieLife = std::chrono::minutes(30);
constexpr std::size_t kLongestHint = 4000;

std::string visit_cookie(const Visit& visit) {
  return "judge-lti-" + visit.state.substr(0, 12);
}

bool has_cookie_of(const PlatformRequest& context, const Visit& visit) {
  return same_secret(context.request.cookie(visit_cookie(visit)), visit.state);
}

[[noreturn]] void refuse_as_stale() {
  throw Refusal(Refusal::Kind::forbidden,
                tr("This sign-in is out of date, or has been used. Follow the link in the platform again."));
}

std::shared_ptr<Visit> own_visit(const PlatformRequest& context) {
  std::shared_ptr<Visit> visit = context.launchpad.visit(context.field("state"));
  if (!visit || !has_cookie_of(context, *visit)) refuse_as_stale();
  return visit;
}

std::shared_ptr<Visit> launched_visit(const PlatformRequest& context) {
  std::shared_ptr<Visit> visit = own_visit(context);
  if (!visit->launch) refuse_as_stale();
  return visit;
}

Response to_next_step(const PlatformRequest& context, const Visit& visit) {
  return context.leave_for("/lti/continue?state=" + visit.state);
}

Response begin_login(PlatformRequest& context) {
  const std::string client = context.field("client_id");
  std::vector<lti::Platform> fitting = context.launchpad.platforms();
  std::erase_if(fitting, [&](const lti::Platform& each) {
    return each.issuer != context.field("iss") || (!client.empty() && each.client_id != client);
  });
  refuse_unless(
      fitting.size() == 1, Refusal::Kind::forbidden,
      tr("This platform is not registered here. Tell your teacher. Its issuer is {}, and its client "
         "id {}.",
         quotation(context.field("iss")), quotation(client)));
  http::Fields asked{{"iss", fitting.front().issuer}, {"client_id", fitting.front().client_id}};
  for (const char* hint : {"login_hint", "lti_message_hint"}) {
    if (context.fields.contains(hint)) asked[hint] = context.field(hint).substr(0, kLongestHint);
  }
  const std::shared_ptr<Visit> visit = context.launchpad.begin_visit(fitting.front(), std::move(asked));
  return with_cookie(context, context.leave_for("/lti/check?state=" + visit->state), visit_cookie(*visit),
                     visit->state, kVisitCookieLife, CookieReach::other_sites);
}

/// Moodle answers each login once, so this must be known before the platform is asked.
Response check_cookies(PlatformRequest& context) {
  const std::shared_ptr<Visit> visit = context.launchpad.visit(context.field("state"));
  if (!visit || visit->is_answered) refuse_as_stale();
  if (has_cookie_of(context, *visit))
    return context.leave_for(
        lti::login_url(visit->platform, visit->asked, context.tool().launch, visit->state, visit->nonce));
  return context.page("lti/new_window.html", tr("Sign in"), {{"query", http::encode_form(visit->asked)}});
}

Response take_launch(PlatformRequest& context) {
  const std::shared_ptr<Visit> visit = own_visit(context);
  if (std::exchange(visit->is_answered, true)) refuse_as_stale();
  const std::optional<lti::Token> token = lti::Token::parse(context.field("id_token"));
  refuse_unless(token.has_value(), Refusal::Kind::forbidden,
                tr("The platform did not sign you in. Sign in there, and follow the link again."));
  return context.later(context.launchpad.calls(), [&context, visit, token]() -> RequestContext::Step {
    bool is_signed = false;
    try {
      is_signed = context.launchpad.keys_verify(*token, visit->platform);
    } catch (const Error& error) {
      context.services.host.warn(std::string("cannot fetch a platform's keys: ") + error.what());
      throw Refusal(Refusal::Kind::conflict,
                    tr("This server cannot fetch the platform's keys: {}", printable(error.what(), 300)));
    }
    refuse_unless(is_signed, Refusal::Kind::forbidden, tr("The message is not signed by the platform."));
    return [&context, visit, token] {
      visit->launch = lti::read_launch(token->claims, visit->platform, visit->nonce, context.services.now());
      context.launchpad.recognise(visit->launch->context);
      return to_next_step(context, *visit);
    };
  });
}

/// The page of the link's activity, if that is open to them, and else the course's first.
std::string destination_in(ServedCourse& served, const lti::Launch& launch, const people::Account& account) {
  const course::SharedCourse course = served.app.work.course();
  const course::Activity* const activity = course->activity(launch.activity);
  const Moment now = served.app.services.now();
  // Opening an exam takes the seat, and the first page says so first.
  if (activity == nullptr || activity->is_practice() || (account.is_student() && activity->exam) ||
      !dates_of(*activity, account, served.app.work.exceptions_of(account.username)).has_opened(now))
    return "/";
  return activity->contest ? mount_of(*course, *activity) + "/" : page_of(*activity);
}

tables::SignIn session_for(const SiteServices& site, const lti::Launch& launch, const course::Course& course,
                           const people::Account& account) {
  const auto own = tables::SiteTables(site.store).account_of(launch.context.platform, launch.person.subject);
  return {account.username,
          {},
          course.id,
          launch.context.platform + " " + launch.person.subject,
          own && course.account(own->username) == &account};
}

Response enter_course(PlatformRequest& context, const Visit& visit, ServedCourse& served,
                      const std::string& username) {
  const course::SharedCourse course = served.app.work.course();
  const people::Account* const account = course->account(username);
  refuse_unless(account != nullptr, Refusal::Kind::forbidden, tr("You are not in this course."));
  record_launch(served, *visit.launch, account->username);
  const std::string place = context.request.header("sec-fetch-dest");
  // A browser that does not say may well be in a frame, and a frame's cookie works outside one too.
  const CookieReach reach = place == "document" ? CookieReach::own_site : CookieReach::other_sites;
  Response response = with_launched_session(
      context, context.leave_for(served.app.services.root + destination_in(served, *visit.launch, *account)),
      session_for(context.services.site, *visit.launch, *course, *account), reach);
  response = with_cookie(context, std::move(response), visit_cookie(visit), "", std::chrono::seconds(0),
                         CookieReach::other_sites);
  context.launchpad.end_visit(visit.state);
  return response;
}

Response joining_page(const PlatformRequest& context, const Visit& visit, Json view) {
  view.update({{"state", visit.state}, {"their_name", visit.launch->person.name}});
  return context.page("lti/join.html", tr("Sign in"), std::move(view));
}

Response admit_learner(PlatformRequest& context, const std::shared_ptr<Visit>& visit, ServedCourse* served) {
  using enum Identity::Kind;
  const lti::Launch& launch = *visit->launch;
  refuse_unless(served != nullptr, Refusal::Kind::forbidden,
                tr("Your teacher has yet to connect this course. They can do so by following this link."));
  CourseApp& app = served->app;
  const Identity identity = identify(*served, launch);
  const bool is_enrolled =
      identity.kind == settled && app.work.course()->account(identity.username) != nullptr;
  if (is_enrolled) return enter_course(context, *visit, *served, identity.username);
  refuse_unless(!app.is_archived, Refusal::Kind::forbidden, tr("You are not in this course."));
  if (identity.kind == unsure) {
    record_launch(*served, launch, "");
    return joining_page(context, *visit, {{"claimed", identity.username}});
  }
  // From here on the username is theirs, however long the enrolment waits.
  if (identity.kind == new_account)
    tables::SiteTables(context.services.site.store)
        .put(launch.context.platform, launch.person.subject, {identity.username, false});
  const people::Account account = account_for(launch.person, identity.username);
  app.newcomers.add(account);
  return context.later(
      app.services.teacher_work, [&context, visit, served, account]() -> RequestContext::Step {
        enrol_from_platform(served->app, tables::Store(served->app.services.host.database), {account});
        return [&context, visit, served, account] {
          return enter_course(context, *visit, *served, account.username);
        };
      });
}

/// The courses that this teacher may connect to the platform's, or link to. One is connected at a time.
std::vector<ServedCourse*> choices_for(const PlatformRequest& context, const lti::Launch& launch) {
  ServedCourse* const connected = context.launchpad.course_of(launch.context);
  const std::string username = proved_username(context.services.site, launch);
  std::vector<ServedCourse*> courses = context.launchpad.courses();
  std::erase_if(courses, [&](const ServedCourse* each) {
    const course::SharedCourse course = each->app.work.course();
    const people::Account* const account = course->account(username);
    return each->app.is_archived || account == nullptr || !account->is_admin() ||
           launch.person.role != lti::Person::Role::staff ||
           (connected != nullptr && !connected->app.is_archived && connected != each);
  });
  return courses;
}

Response choosing_page(const PlatformRequest& context, const Visit& visit,
                       const std::vector<ServedCourse*>& choices) {
  const lti::Launch& launch = *visit.launch;
  Json courses = Json::array();
  for (const ServedCourse* each : choices) {
    const course::SharedCourse course = each->app.work.course();
    Json activities = Json::array();
    for (const course::Activity& activity : course->activities) {
      // Those who sit it get their mark in the column of the one that it replaces.
      if (activity.replaces.empty())
        activities.push_back({{"id", activity.id}, {"title", report::view_of(activity.title)}});
    }
    courses.push_back({{"course_id", course->id},
                       {"course_name", report::view_of(course->name)},
                       {"activities", activities}});
  }
  return context.page("lti/choose.html", tr("Course"),
                      {{"state", visit.state},
                       {"courses", courses},
                       {"class_title", launch.context.title},
                       {"picks_links", launch.link_request.has_value()},
                       {"takes_several", launch.link_request && launch.link_request->takes_several}});
}

Response return_links(PlatformRequest& context, const Visit& visit) {
  Response response =
      context.page("lti/return.html", tr("Course"),
                   {{"return_url", visit.launch->link_request->return_url},
                    {"jwt", lti::links_token(visit.platform, *visit.launch, *visit.links,
                                             context.tool().launch, context.services.now())}});
  // The usual policy lets no form leave the site.
  response.headers.emplace_back("Content-Security-Policy", "default-src 'self'; base-uri 'none'");
  return response;
}

Response admit_staff(PlatformRequest& context, const Visit& visit, ServedCourse* served) {
  const lti::Launch& launch = *visit.launch;
  if (visit.links) return return_links(context, visit);
  const std::string username = proved_username(context.services.site, launch);
  const std::vector<ServedCourse*> choices = choices_for(context, launch);
  const bool is_connected = served != nullptr && (!served->app.is_archived || choices.empty());
  if (is_connected && !launch.link_request && served->app.work.course()->account(username) != nullptr)
    return enter_course(context, visit, *served, username);
  if (!choices.empty()) return choosing_page(context, visit, choices);
  return joining_page(context, visit,
                      {{"is_staff", true},
                       {"refused", username},
                       {"needs_teacher", !is_connected || launch.link_request.has_value()}});
}

Response continue_visit(PlatformRequest& context) {
  const std::shared_ptr<Visit> visit = launched_visit(context);
  const lti::Launch& launch = *visit->launch;
  ServedCourse* const served = context.launchpad.course_of(launch.context);
  if (launch.person.role == lti::Person::Role::staff) return admit_staff(context, *visit, served);
  refuse_unless(launch.person.role == lti::Person::Role::learner && !launch.link_request,
                Refusal::Kind::forbidden, tr("This is for the students and staff of the course."));
  return admit_learner(context, visit, served);
}

Response join_account(PlatformRequest& context) {
  const std::shared_ptr<Visit> visit = launched_visit(context);
  const auto join = [&context, visit] {
    record_proof(context.services.site, context.launchpad.course_of(visit->launch->context), *visit->launch,
                 context.account->username);
    return to_next_step(context, *visit);
  };
  return context.authenticate(
      context.field("username"), std::string(trim(context.field("password"))), join,
      [&context] { return context.failure(401, tr("The username or the password is wrong.")); });
}

std::vector<lti::Link> links_picked(const PlatformRequest& context, const course::Course& course) {
  const auto is_picked = [&](const std::string& id) {
    return context.fields.contains("link." + id) ||
           (context.fields.contains("link") && context.field("link") == id);
  };
  std::vector<lti::Link> links;
  if (is_picked("")) links.push_back({"", course.name.in(context.chinese())});
  for (const course::Activity& activity : course.activities) {
    if (is_picked(activity.id))
      links.push_back({activity.id, activity.title.in(context.chinese()), activity.full_marks()});
  }
  refuse_unless(!links.empty(), Refusal::Kind::invalid, tr("Choose what to link to."));
  return links;
}

Response choose_course(PlatformRequest& context) {
  const std::shared_ptr<Visit> visit = launched_visit(context);
  const lti::Launch& launch = *visit->launch;
  const std::vector<ServedCourse*> choices = choices_for(context, launch);
  const auto chosen = std::ranges::find(choices, context.field("course"),
                                        [](const ServedCourse* each) { return each->app.work.course()->id; });
  refuse_unless(chosen != choices.end(), Refusal::Kind::forbidden, tr("This is for the teacher."));
  CourseApp& app = (*chosen)->app;
  if (launch.link_request) visit->links = links_picked(context, *app.work.course());
  // A course that is archived would send last year's marks to this year's columns.
  if (ServedCourse* const earlier = context.launchpad.course_of(launch.context);
      earlier && earlier != *chosen) {
    tables::PlatformTables(earlier->app.services.store).remove_class(launch.context.key());
    earlier->app.courier.ask(Courier::Errand::look_for_columns);
  }
  app.courier.expect_columns();
  record_launch(**chosen, launch, proved_username(context.services.site, launch));
  app.courier.start();
  return to_next_step(context, *visit);
}

}  // namespace

PlatformRoutes launch_routes() {
  using enum Access;
  return {{"GET", "/lti/login", platform, begin_login},     {"POST", "/lti/login", platform, begin_login},
          {"GET", "/lti/check", anyone, check_cookies},     {"POST", "/lti/launch", platform, take_launch},
          {"GET", "/lti/continue", anyone, continue_visit}, {"POST", "/lti/join", anyone, join_account},
          {"POST", "/lti/choose", anyone, choose_course}};
}

}  // namespace judge::web
