#include "lti/launch.hpp"

#include "base/hash.hpp"
#include "base/refusal.hpp"
#include "base/secrets.hpp"

namespace judge::lti {
namespace {

/// How far apart two machines' clocks may be.
constexpr std::chrono::seconds kClockLeeway = std::chrono::minutes(2);
constexpr std::chrono::seconds kOwnTokenLife = std::chrono::minutes(10);
constexpr std::size_t kLongestName = 200;

std::string claim(std::string_view name, std::string_view specification = "lti") {
  return fmt::format("https://purl.imsglobal.org/spec/{}/claim/{}", specification, name);
}

void require_claim(bool holds, const Message& otherwise) {
  refuse_unless(holds, Refusal::Kind::forbidden, otherwise);
}

void check_launch(const Json& claims, const Platform& platform, const std::string& nonce, Moment now) {
  const Strings audience = texts_in(claims, "aud");
  const std::string party = text_in(claims, "azp");
  require_claim(text_in(claims, "iss") == platform.issuer && contains(audience, platform.client_id) &&
                    (party.empty() ? audience.size() == 1 : party == platform.client_id) &&
                    same_secret(text_in(claims, "nonce"), nonce),
                tr("The platform's message was meant for another launch. Follow the link again."));
  const auto seconds_until = [&](const char* name) {
    const Json& time = field_in(claims, name);
    return (time.is_number() ? time.get<double>() : 0) - static_cast<double>(now.time_since_epoch().count());
  };
  const auto leeway = static_cast<double>(kClockLeeway.count());
  require_claim(
      seconds_until("exp") > -leeway && seconds_until("iat") < leeway && seconds_until("nbf") < leeway,
      tr("The platform's message is out of date. Follow the link again. If this goes on, the platform's "
         "clock or this server's is wrong."));
  require_claim(text_in(claims, claim("version")) == "1.3.0" &&
                    !text_in(claims, claim("deployment_id")).empty() && !text_in(claims, "sub").empty() &&
                    !text_in(field_in(claims, claim("context")), "id").empty(),
                tr("The platform did not say who you are, or in which course. Sign in there, and follow a "
                   "link in a course."));
}

LinkRequest link_request_in(const Json& claims) {
  const Json& settings = field_in(claims, claim("deep_linking_settings", "lti-dl"));
  LinkRequest request{text_in(settings, "deep_link_return_url"), text_in(claims, claim("deployment_id")),
                      field_in(settings, "data"), field_in(settings, "accept_multiple") == true};
  require_claim(text_in(claims, claim("message_type")) == "LtiDeepLinkingRequest" &&
                    http::is_web_address(request.return_url),
                tr("The platform asked for something that judge does not offer."));
  return request;
}

}  // namespace

std::string Platform::id() const {
  return Fingerprint().add(issuer).add(client_id).hex().substr(0, 16);
}

std::string Context::key() const {
  return Fingerprint().add(platform).add(deployment).add(id).hex().substr(0, 16);
}

std::string login_url(const Platform& platform, const http::Fields& asked, const std::string& launch_url,
                      const std::string& state, const std::string& nonce) {
  http::Fields fields{{"scope", "openid"},
                      {"response_type", "id_token"},
                      {"response_mode", "form_post"},
                      {"prompt", "none"},
                      {"client_id", platform.client_id},
                      {"redirect_uri", launch_url},
                      {"state", state},
                      {"nonce", nonce}};
  for (const char* hint : {"login_hint", "lti_message_hint"}) {
    if (asked.contains(hint)) fields[hint] = asked.at(hint);
  }
  return http::with_query(platform.login_url, fields);
}

Launch read_launch(const Json& claims, const Platform& platform, const std::string& nonce, Moment now) {
  check_launch(claims, platform, nonce, now);
  const Json& context = field_in(claims, claim("context"));
  const Json& grades = field_in(claims, claim("endpoint", "lti-ags"));
  Launch launch{
      {text_in(claims, "sub"), name_in(claims), text_in(field_in(claims, claim("lis")), "person_sourcedid"),
       text_in(field_in(claims, claim("ext")), "user_username"),
       role_among(texts_in(claims, claim("roles")))},
      {platform.id(), text_in(claims, claim("deployment_id")), text_in(context, "id"),
       printable(text_in(context, "title"), kLongestName),
       text_in(field_in(claims, claim("namesroleservice", "lti-nrps")), "context_memberships_url"),
       text_in(grades, "lineitems")},
      text_in(field_in(claims, claim("custom")), "activity"),
      text_in(grades, "lineitem")};
  if (text_in(claims, claim("message_type")) != "LtiResourceLinkRequest")
    launch.link_request = link_request_in(claims);
  return launch;
}

Person::Role role_among(const Strings& roles) {
  Person::Role found = Person::Role::other;
  for (const std::string& role : roles) {
    if (has_text(role, ":") && !has_text(role, "/lis/v2/membership")) continue;
    const std::string name = role.substr(role.find('#') + 1);
    if (has_text(role, "Instructor") ||
        contains(words("Administrator ContentDeveloper TeachingAssistant"), name))
      return Person::Role::staff;
    if (name == "Learner") found = Person::Role::learner;
  }
  return found;
}

std::string name_in(const Json& claims) {
  const std::string given = text_in(claims, "given_name");
  const std::string family = text_in(claims, "family_name");
  const auto is_chinese = [](const std::string& part) { return part >= "\u4e00" && part < "\ua000"; };
  // A platform that is set up in English writes the family name last.
  std::string whole = is_chinese(given) && is_chinese(family) ? family + given : text_in(claims, "name");
  if (whole.empty()) whole = given + " " + family;
  return printable(join(words(whole), " "), kLongestName);
}

Json signed_claims(const Platform& platform, const std::string& audience, Moment now) {
  // Moodle refuses a token from the least bit in its future.
  return {{"iss", platform.client_id},
          {"aud", audience},
          {"iat", (now - kClockLeeway).time_since_epoch().count()},
          {"exp", (now + kOwnTokenLife).time_since_epoch().count()},
          {"jti", random_token()}};
}

std::string links_token(const Platform& platform, const Launch& launch, const std::vector<Link>& links,
                        const std::string& launch_url, Moment now) {
  Json items = Json::array();
  for (const Link& link : links) {
    Json& item =
        items.emplace_back(Json{{"type", "ltiResourceLink"}, {"title", link.title}, {"url", launch_url}});
    if (!link.activity.empty()) item["custom"] = {{"activity", link.activity}};
    if (link.max_score > 0)
      item["lineItem"] = {
          {"scoreMaximum", link.max_score}, {"label", link.title}, {"resourceId", link.activity}};
  }
  const LinkRequest& request = launch.link_request.value();
  Json claims = signed_claims(platform, platform.issuer, now);
  claims.update({{"nonce", random_token()},
                 {claim("message_type"), "LtiDeepLinkingResponse"},
                 {claim("version"), "1.3.0"},
                 {claim("deployment_id"), request.deployment},
                 {claim("content_items", "lti-dl"), items}});
  if (!request.data.is_null()) claims[claim("data", "lti-dl")] = request.data;
  return SigningKey(platform.private_key).sign(claims);
}

}  // namespace judge::lti
