#include "lti/services.hpp"

#include <fmt/chrono.h>

#include "lti/launch.hpp"

namespace judge::lti {
namespace {

constexpr const char* kMembersScope =
    "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly";
constexpr const char* kColumnsScope = "https://purl.imsglobal.org/spec/lti-ags/scope/lineitem.readonly";
constexpr const char* kScoresScope = "https://purl.imsglobal.org/spec/lti-ags/scope/score";
constexpr std::size_t kMostPages = 1000;
/// Platforms give an hour. One that has taken a token back says so, and is asked again.
constexpr std::chrono::seconds kAccessLife = std::chrono::minutes(30);

std::string iso_time(std::chrono::sys_time<std::chrono::milliseconds> time) {
  const auto whole = std::chrono::floor<std::chrono::seconds>(time);
  return fmt::format("{:%FT%T}.{:03}+00:00", fmt::gmtime(whole.time_since_epoch().count()),
                     (time - whole).count());
}

}  // namespace

std::string wanted_scopes() {
  return join({kMembersScope, kColumnsScope, kScoresScope}, " ");
}

std::string next_page_in(std::string_view header) {
  for (const std::string& link : split(header, "<")) {
    const std::size_t end = link.find('>');
    if (end != std::string::npos && contains(split(lowercase(link.substr(end)), "\";=, "), "next"))
      return link.substr(0, end);
  }
  return "";
}

const std::string& Services::token_for(const std::string& scope) {
  Access& access = access_[scope];
  const Moment now = clock_.now();
  if (now < access.good_until) return access.token;
  Json claims = signed_claims(
      platform_, platform_.token_audience.empty() ? platform_.token_url : platform_.token_audience, now);
  claims["sub"] = platform_.client_id;
  const http::Fields form{{"grant_type", "client_credentials"},
                          {"client_assertion_type", "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"},
                          {"client_assertion", SigningKey(platform_.private_key).sign(claims)},
                          {"scope", scope}};
  const http::Answer answer = caller_.call({"POST", platform_.token_url, {}, http::encode_form(form)});
  const std::string token = text_in(parse_json(answer.body), "access_token");
  if (token.empty()) throw http::Unreachable(Declined(answer, "no access token").what());
  access = {token, now + kAccessLife};
  return access.token;
}

http::Answer Services::call(http::Request request, const std::string& scope) {
  const auto attempt = [&] {
    request.headers["Authorization"] = "Bearer " + token_for(scope);
    return caller_.call(request);
  };
  http::Answer answer = attempt();
  if (answer.status != 401) return answer;
  access_.erase(scope);
  return attempt();
}

std::vector<Json> Services::pages(std::string url, const std::string& type, const std::string& scope) {
  std::vector<Json> found;
  while (!url.empty()) {
    if (found.size() == kMostPages) throw http::Unreachable("the platform's list has no end");
    const http::Answer answer = call({"GET", url, {{"Accept", type}}}, scope);
    found.push_back(json_of(answer, "no list"));
    url = next_page_in(http::value_of(answer.headers, "link"));
  }
  return found;
}

std::vector<Person> Services::members(const Context& context) {
  std::vector<Person> people;
  for (const Json& page : pages(context.members_url,
                                "application/vnd.ims.lti-nrps.v2.membershipcontainer+json", kMembersScope)) {
    for (const Json& member : field_in(page, "members")) {
      const std::string status = text_in(member, "status");
      if (text_in(member, "user_id").empty() || (!status.empty() && status != "Active")) continue;
      people.push_back({text_in(member, "user_id"), name_in(member), text_in(member, "lis_person_sourcedid"),
                        text_in(member, "ext_user_username"), role_among(texts_in(member, "roles"))});
    }
  }
  return people;
}

std::vector<Column> Services::columns(const Context& context) {
  std::vector<Column> found;
  for (const Json& page :
       pages(context.columns_url, "application/vnd.ims.lis.v2.lineitemcontainer+json", kColumnsScope)) {
    for (const Json& item : page) found.push_back({text_in(item, "id"), text_in(item, "resourceId")});
  }
  return found;
}

void Services::send(const std::string& column_url, const std::string& subject, const Score& score) {
  Json body{{"userId", subject},
            {"timestamp", iso_time(clock_.time_of_day())},
            {"activityProgress", score.points ? "Completed" : "Initialized"},
            {"gradingProgress", score.points ? "FullyGraded" : "NotReady"}};
  if (score.points) body.update({{"scoreGiven", *score.points}, {"scoreMaximum", score.out_of}});
  // Canvas would otherwise record an attempt at this moment, which may be late or one too many.
  Json& for_canvas = body["https://canvas.instructure.com/lti/submission"] = {{"new_submission", false}};
  if (score.submitted) {
    for_canvas["submitted_at"] = iso_time(*score.submitted);
    body["submission"] = {{"submittedAt", iso_time(*score.submitted)}};
  }
  std::string url = column_url;
  url.insert(std::min(url.find('?'), url.size()), "/scores");
  const http::Answer answer = call(
      {"POST", url, {{"Content-Type", "application/vnd.ims.lis.v1.score+json"}}, body.dump()}, kScoresScope);
  if (answer.status / 100 != 2) throw Declined(answer, "not taken");
}

}  // namespace judge::lti
