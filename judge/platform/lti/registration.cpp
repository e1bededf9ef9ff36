#include "lti/registration.hpp"

#include "lti/services.hpp"

namespace judge::lti {
namespace {

Json tool_description(const std::string& name, const ToolAddresses& tool, const Json& offered) {
  const std::string origin = http::origin_of(tool.launch);
  Json picking{{"type", "LtiDeepLinkingRequest"}, {"target_link_uri", tool.launch}};
  // Canvas shows a tool only in the places that it asks for.
  if (text_in(field_in(offered, "https://purl.imsglobal.org/spec/lti-platform-configuration"),
              "product_family_code") == "canvas")
    picking["placements"] = Strings{"https://canvas.instructure.com/lti/assignment_selection",
                                    "https://canvas.instructure.com/lti/link_selection"};
  return {{"application_type", "web"},
          {"response_types", {"id_token"}},
          {"grant_types", {"implicit", "client_credentials"}},
          {"initiate_login_uri", tool.login},
          {"redirect_uris", {tool.launch}},
          {"client_name", name},
          {"jwks_uri", tool.keys},
          {"token_endpoint_auth_method", "private_key_jwt"},
          {"scope", wanted_scopes()},
          {"https://purl.imsglobal.org/spec/lti-tool-configuration",
           {{"domain", origin.substr(origin.find("//") + 2)},
            {"target_link_uri", tool.launch},
            {"claims", {"iss", "sub", "name", "given_name", "family_name"}},
            {"messages", Json::array({picking})}}}};
}

}  // namespace

Platform register_tool(const std::string& configuration_url, const std::string& registration_token,
                       const std::string& tool_name, const ToolAddresses& tool) {
  http::Caller caller;
  http::Fields headers{{"Accept", "application/json"}};
  if (!registration_token.empty()) headers["Authorization"] = "Bearer " + registration_token;
  const Json offered = json_of(caller.call({"GET", configuration_url, headers}), "no configuration");
  const std::string origin = http::origin_of(configuration_url);
  Platform platform{.issuer = text_in(offered, "issuer"),
                    .name = origin.substr(origin.find("//") + 2),
                    .login_url = text_in(offered, "authorization_endpoint"),
                    .token_url = text_in(offered, "token_endpoint"),
                    .keys_url = text_in(offered, "jwks_uri"),
                    .token_audience = text_in(offered, "authorization_server")};
  // An older Canvas names a bare host there, and then refuses it as the audience.
  if (!http::is_web_address(platform.token_audience)) platform.token_audience.clear();
  for (const std::string& url :
       {platform.issuer, platform.login_url, platform.token_url, platform.keys_url}) {
    if (!http::is_web_address(url)) throw Error("its configuration lacks an address");
  }
  headers["Content-Type"] = "application/json";
  platform.client_id =
      text_in(json_of(caller.call({"POST", text_in(offered, "registration_endpoint"), headers,
                                   tool_description(tool_name, tool, offered).dump()}),
                      "no registration"),
              "client_id");
  if (platform.client_id.empty()) throw Error("it gave no client id");
  return platform;
}

}  // namespace judge::lti
