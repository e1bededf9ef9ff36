#include "testing/mock_platform.hpp"

#include <fmt/format.h>

#include <regex>

#include "base/moment.hpp"
#include "base/process.hpp"
#include "base/secrets.hpp"
#include "markup/html.hpp"

namespace judge {
namespace {

using Json = nlohmann::json;
using namespace std::string_literals;

constexpr const char* kIssuer = "https://one-issuer-for-all.example";
constexpr const char* kTokenAudience = "https://tokens.example";
constexpr std::size_t kPageSize = 2;

std::string lti_claim(const std::string& name, const std::string& part = "lti") {
  return "https://purl.imsglobal.org/spec/" + part + "/claim/" + name;
}

http::Response as_json(const Json& body) {
  return {200, "application/json", http::body_of(body.dump())};
}

/// It sends itself.
http::Response as_form(const std::string& action, const http::Fields& fields,
                       const std::string& target = "") {
  std::string html = fmt::format(R"(<form method="post" action="{}" target="{}">)", action, target);
  for (const auto& [name, value] : fields)
    html += fmt::format(R"(<input type="hidden" name="{}" value="{}">)", name, markup::escape(value));
  html += "</form>";
  if (!target.empty())
    html += R"(<iframe name="tool" style="position:fixed;inset:0;width:100%;height:100%;border:0"></iframe>)";
  return {200, "text/html; charset=utf-8",
          http::body_of(html + "<script>document.forms[0].submit()</script>")};
}

}  // namespace

http::TlsFiles make_certificate(const fs::path& folder, const std::string& name) {
  http::TlsFiles files{folder / "cert.pem", folder / "key.pem"};
  Strings arguments = words(
      "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 36500 -addext "
      "subjectAltName=DNS:localhost,IP:127.0.0.1 -subj /CN=" +
      name);
  append(arguments, {"-keyout", files.key, "-out", files.certificate});
  if (const Captured made = capture({"/usr/bin/openssl", arguments}); made.status != 0)
    throw Error(made.errors);
  return files;
}

MockPlatform::MockPlatform(const http::TlsFiles& tls)
    : url_(fmt::format("https://localhost:{}", server_.address().port)) {
  server_.use_tls(tls, [](const std::string&) {});
  thread_ = std::jthread([this] {
    server_.run([this](const http::Request& request, const http::Reply& reply) {
      const std::lock_guard lock(mutex_);
      try {
        reply(answer(request));
      } catch (const std::exception& error) {
        reply({400, "text/plain", http::body_of(error.what())});
      }
    });
  });
}

MockPlatform::~MockPlatform() {
  server_.post([this] { server_.stop(); });
}

std::string MockPlatform::marks_in(std::size_t column) {
  const std::lock_guard lock(mutex_);
  Strings marks;
  for (const auto& [place, mark] : state_.marks) {
    if (place.first == column) marks.push_back(fmt::format("{}={:g}", place.second, mark.points));
  }
  return join(marks, " ");
}

http::Fields MockPlatform::login_fields(const std::string& subject, const std::string& link) {
  const std::lock_guard lock(mutex_);
  return {
      {"iss", kIssuer}, {"client_id", state_.client_id}, {"login_hint", subject}, {"lti_message_hint", link}};
}

std::string MockPlatform::page_for(const std::string& subject, const std::string& link) const {
  return http::with_query(url_ + "/course", {{"user", subject}, {"link", link}});
}

std::string MockPlatform::column_url(std::size_t number) const {
  return fmt::format("{}/columns/{}?type_id=1", url_, number);
}

Json MockPlatform::claims_for(const http::Fields& query) {
  const std::lock_guard lock(mutex_);
  const User& user = state_.users.at(query.at("login_hint"));
  // For a launch it is the platform that is ahead.
  const auto now = (present_moment() + state_.lag).time_since_epoch().count();
  Json claims{{"iss", kIssuer},
              {"aud", query.at("client_id")},
              {"sub", query.at("login_hint")},
              {"nonce", query.at("nonce")},
              {"iat", now},
              {"exp", now + 60},
              {"name", user.name},
              {lti_claim("version"), "1.3.0"},
              {lti_claim("deployment_id"), state_.deployment},
              {lti_claim("message_type"), "LtiResourceLinkRequest"},
              {lti_claim("roles"),
               {"http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor",
                "http://purl.imsglobal.org/vocab/lis/v2/membership#" + user.role}},
              {lti_claim("context"), {{"id", state_.context}, {"title", "Platform <b>course</b>"}}},
              {lti_claim("lis"), {{"person_sourcedid", user.id_number}}},
              {lti_claim("namesroleservice", "lti-nrps"), {{"context_memberships_url", url_ + "/members?"}}},
              {lti_claim("endpoint", "lti-ags"), {{"lineitems", url_ + "/columns?type_id=1"}}}};
  const std::optional<std::size_t> link = parse_number<std::size_t>(query.at("lti_message_hint"));
  if (!link) {
    claims[lti_claim("message_type")] = "LtiDeepLinkingRequest";
    claims[lti_claim("deep_linking_settings", "lti-dl")] = {
        {"deep_link_return_url", url_ + "/picked"}, {"accept_multiple", true}, {"data", "opaque"}};
  } else if (*link < state_.links.size()) {
    claims[lti_claim("custom")] = state_.links[*link].value("custom", Json::object());
    claims[lti_claim("endpoint", "lti-ags")]["lineitem"] = column_url(*link);
  }
  return claims;
}

http::Response MockPlatform::answer(const http::Request& request) {
  const std::string place = request.path().at(0);
  const http::Fields fields = request.method == "GET" ? request.query() : http::parse_form(request.body);
  if (place == "configuration")
    return as_json({{"issuer", kIssuer},
                    {"authorization_endpoint", url_ + "/login"},
                    {"token_endpoint", url_ + "/token"},
                    {"jwks_uri", url_ + "/keys"},
                    {"authorization_server", state_.is_canvas ? "canvas.example" : kTokenAudience},
                    {"https://purl.imsglobal.org/spec/lti-platform-configuration",
                     {{"product_family_code", state_.is_canvas ? "canvas" : "other"}}},
                    {"registration_endpoint", url_ + "/register"}});
  if (place == "register" && request.header("authorization") == "Bearer invited") {
    state_.tool = Json::parse(request.body);
    return as_json({{"client_id", state_.client_id}});
  }
  if (place == "keys") {
    Json key = state_.key.jwk();
    key.erase("alg");
    return as_json({{"keys", {{{"kty", "EC"}}, key}}});
  }
  if (place == "course")
    return as_form(state_.tool.at("initiate_login_uri"), login_fields(fields.at("user"), fields.at("link")),
                   "tool");
  if (place == "login")
    return as_form(fields.at("redirect_uri"),
                   {{"state", fields.at("state")}, {"id_token", state_.key.sign(claims_for(fields))}});
  if (place == "picked") return take_links(fields);
  if (state_.outage != 0) return {state_.outage};
  return place == "token" ? grant_token(fields) : answer_service(request);
}

http::Response MockPlatform::answer_service(const http::Request& request) {
  if (!state_.access_tokens.contains(request.header("authorization"))) return {401};
  const Strings path = request.path();
  std::vector<Json> items;
  if (path[0] == "members") {
    for (const auto& [subject, user] : state_.users)
      items.push_back({{"user_id", subject},
                       {"name", user.name},
                       {"lis_person_sourcedid", user.id_number},
                       {"roles", {user.role}}});
    return page_of(request, items, "members");
  }
  if (path == Strings{"columns"}) {
    for (const Json& link : state_.links)
      items.emplace_back(link.value("lineItem", Json::object()))["id"] = column_url(items.size());
    return page_of(request, items, nullptr);
  }
  if (path.size() != 3 || path[2] != "scores" || request.query() != http::Fields{{"type_id", "1"}})
    return {404};
  if (request.header("content-type") != "application/vnd.ims.lis.v1.score+json") return {400};
  return take_score(parse_number<std::size_t>(path[1]).value(), Json::parse(request.body));
}

Json MockPlatform::claims_from_tool(const std::string& text) {
  if (tool_keys_.is_null())
    tool_keys_ = Json::parse(http::Caller().call({"GET", state_.tool.at("jwks_uri")}).body);
  const lti::Token token = lti::Token::parse(text).value();
  const auto now = (present_moment() - state_.lag).time_since_epoch().count();
  for (const Json& key : tool_keys_.at("keys")) {
    if (key.at("kid") == token.header.at("kid") && key.at("alg") == "RS256" && key.at("use") == "sig" &&
        token.is_signed_by({{"keys", {key}}}) && token.claims.at("iat") <= now &&
        token.claims.at("exp") > now)
      return token.claims;
  }
  return nullptr;
}

http::Response MockPlatform::grant_token(const http::Fields& form) {
  const Json claims = claims_from_tool(form.at("client_assertion"));
  if (claims.at("aud") != (state_.is_canvas ? url_ + "/token" : kTokenAudience) ||
      claims.at("sub") != state_.client_id ||
      !contains(words(state_.tool.at("scope").get<std::string>()), form.at("scope")))
    return {400};
  const std::string token = random_token();
  state_.access_tokens.insert("Bearer " + token);
  return as_json({{"access_token", token}, {"expires_in", 3600}});
}

http::Response MockPlatform::take_links(const http::Fields& form) {
  const Json claims = claims_from_tool(form.at("JWT"));
  if (claims.at("aud") != kIssuer || claims.at(lti_claim("data", "lti-dl")) != "opaque" ||
      claims.at(lti_claim("deployment_id")) != state_.deployment)
    return {400};
  for (const Json& item : claims.at(lti_claim("content_items", "lti-dl"))) state_.links.push_back(item);
  return {200, "text/html", http::body_of("<p id=picked>Added</p>")};
}

http::Response MockPlatform::page_of(const http::Request& request, const std::vector<Json>& items,
                                     const char* key) const {
  const std::size_t from = parse_number<std::size_t>(http::value_of(request.query(), "from")).value_or(0);
  Json page = Json::array();
  for (std::size_t at = from; at < std::min(from + kPageSize, items.size()); ++at) page.push_back(items[at]);
  http::Response response = as_json(key == nullptr ? page : Json{{key, page}});
  const std::string list = fmt::format("{}/{}?from=", url_, request.path()[0]);
  response.headers.emplace_back("Link", fmt::format(R"(<{}0>; rel="first")", list));
  if (from + kPageSize < items.size())
    response.headers.emplace_back("Link", fmt::format(R"(<{}{}>; rel="next")", list, from + kPageSize));
  return response;
}

http::Response MockPlatform::take_score(std::size_t column, const Json& score) {
  const std::pair<std::size_t, std::string> place{column, score.at("userId")};
  if (column >= state_.links.size()) return {404};
  if (!state_.users.contains(place.second) || state_.users.at(place.second).role != "Learner") return {400};
  const std::string second =
      score.at("timestamp").get<std::string>().substr(0, "2027-01-01T00:00:00"s.size());
  if (second <= last_changed_[place]) return {409};
  last_changed_[place] = second;
  ++state_.scores_taken;
  state_.marks.erase(place);
  if (!score.contains("scoreGiven") || score.at("gradingProgress") != "FullyGraded") return {200};
  const double share = score.at("scoreGiven").get<double>() / score.at("scoreMaximum").get<double>();
  state_.marks[place] = {
      std::min(share, 1.0) * state_.links[column].at("lineItem").at("scoreMaximum").get<double>(),
      score.value("/submission/submittedAt"_json_pointer, "")};
  return {200};
}

http::Answer Traveller::send(http::Request request) {
  static const std::regex cookie(R"((?:^|, )([^=;, ]+)=([^;]*))");
  here_ = request.target;
  request.target = site_ + here_;
  for (const auto& [name, value] : cookies_) request.headers["Cookie"] += fmt::format("{}={}; ", name, value);
  http::Answer answer = caller_.call(request);
  const std::string given = http::value_of(answer.headers, "set-cookie");
  for (std::sregex_iterator each(given.begin(), given.end(), cookie);
       keeps_cookies && each != decltype(each)(); ++each)
    cookies_[each->str(1)] = each->str(2);
  constexpr std::string_view kTokenField = R"(name="token" value=")";
  if (const std::size_t at = answer.body.find(kTokenField); at != std::string::npos)
    token_ = answer.body.substr(at + kTokenField.size(), 32);
  const std::string next = http::value_of(answer.headers, "location");
  return answer.status == 303 && next.starts_with('/') ? get(next) : answer;
}

http::Answer Traveller::get(const std::string& target) {
  return send({"GET", target});
}

http::Answer Traveller::post(const std::string& target, http::Fields fields) {
  fields.emplace("token", token_);
  return send({"POST", target, {}, http::encode_form(fields)});
}

http::Fields Traveller::begin_launch(MockPlatform& platform, const std::string& subject,
                                     const std::string& link, const std::function<void(Json&)>& change) {
  const http::Answer sent_on = post("/lti/login", platform.login_fields(subject, link));
  if (sent_on.status != 303) throw Error("the launch did not begin: " + sent_on.body);
  const http::Fields query = http::Request{"GET", sent_on.headers.at("location")}.query();
  Json claims = platform.claims_for(query);
  if (change) change(claims);
  state_ = query.at("state");
  return {
      {"state", state_},
      {"id_token", platform.with([&](const MockPlatform::State& state) { return state.key.sign(claims); })}};
}

http::Answer Traveller::go_on(const std::string& target, http::Fields fields) {
  fields["state"] = state_;
  return post(target, std::move(fields));
}

}  // namespace judge
