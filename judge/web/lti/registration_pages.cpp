// Registering with a platform, by LTI's Dynamic Registration or by hand.

#include "base/hash.hpp"
#include "tables/site_tables.hpp"
#include "web/lti/launchpad.hpp"

namespace judge::web {
namespace {

constexpr const char* kPlatformsPage = "/lti/platforms";
/// The digest of the one address at which a platform may register, and the time at which that ends.
constexpr const char* kInvitationSetting = "lti_invitation";
constexpr auto kInvitationLife = std::chrono::days(14);
constexpr std::size_t kLongestPlatformField = 1000;

/// Makes it if there is none, which takes a moment.
std::string tool_key_of(const SiteServices& site) {
  const tables::Store store(site.host.database);
  const tables::SiteTables tables(store);
  if (tables.tool_key().empty()) tables.add_tool_key(lti::SigningKey::generate().private_pem());
  return tables.tool_key();
}

bool is_invitation(const PlatformRequest& context, const std::string& secret) {
  const Strings stored = words(context.services.site.store.setting(kInvitationSetting));
  return stored.size() == 2 && same_secret(stored[0], sha256(secret)) &&
         context.services.now() < tables::as_moment(stored[1]);
}

void follow_platforms(Launchpad& launchpad) {
  launchpad.reload();
  for (ServedCourse* course : launchpad.courses()) course->app.courier.ask(Courier::Errand::look_for_columns);
}

/// Gives the platform the tool's key, and stores it.
Response add_platform(PlatformRequest& context, const std::function<lti::Platform()>& make,
                      const RequestContext::Step& then) {
  return context.later(context.launchpad.calls(), [&context, make, then]() -> RequestContext::Step {
    const std::string key = tool_key_of(context.services.site);
    lti::Platform platform = make();
    platform.private_key = key;
    return [&context, platform, then] {
      tables::SiteTables(context.services.site.store).put(platform);
      follow_platforms(context.launchpad);
      return then();
    };
  });
}

Response platforms_page(PlatformRequest& context) {
  return context.later(context.launchpad.calls(), [&context]() -> RequestContext::Step {
    return [&context, public_key = lti::SigningKey(tool_key_of(context.services.site)).public_pem()] {
      context.launchpad.reload();
      Json rows = Json::array();
      for (const lti::Platform& each : context.launchpad.platforms())
        rows.push_back(
            {{"id", each.id()}, {"name", each.name}, {"issuer", each.issuer}, {"client_id", each.client_id}});
      const lti::ToolAddresses tool = context.tool();
      const std::string secret = context.field("invitation");
      return context.page(
          "lti/platforms.html", tr("Platforms"),
          {{"rows", rows},
           {"lacks_https", !tool.launch.starts_with("https:")},
           {"invitation",
            is_invitation(context, secret) ? context.public_url() + "/lti/register/" + secret : ""},
           {"login_url", tool.login},
           {"launch_url", tool.launch},
           {"keys_url", tool.keys},
           {"public_key", public_key}},
          "platform");
    };
  });
}

Response invite_platform(PlatformRequest& context) {
  const std::string secret = random_token();
  context.services.site.store.put_setting(
      kInvitationSetting,
      fmt::format("{} {}", sha256(secret), tables::seconds_of(context.services.now() + kInvitationLife)));
  return context.leave_for(fmt::format("{}?invitation={}", kPlatformsPage, secret));
}

Response register_dynamically(PlatformRequest& context) {
  refuse_unless(is_invitation(context, context.path[2]), Refusal::Kind::forbidden,
                tr("This address for registering has been used, or is out of date. Ask for a new one."));
  refuse_unless(!context.field("openid_configuration").empty(), Refusal::Kind::invalid,
                tr("Give this address to the platform's page for adding a tool."));
  const auto ask_platform = [&context, tool = context.tool()] {
    try {
      return lti::register_tool(context.field("openid_configuration"), context.field("registration_token"),
                                "judge", tool);
    } catch (const Error& error) {
      throw Refusal(Refusal::Kind::conflict,
                    tr("The platform did not register judge: {}", printable(error.what(), 400)));
    }
  };
  return add_platform(context, ask_platform, [&context] {
    context.services.site.store.put_setting(kInvitationSetting, "");
    return context.page("lti/registered.html", tr("Platforms"));
  });
}

Response register_by_hand(PlatformRequest& context) {
  const auto typed = [&](const char* name) {
    return valid_utf8(trim(context.field(name)).substr(0, kLongestPlatformField));
  };
  lti::Platform platform{typed("issuer"),    typed("client_id"), typed("name"),          typed("login_url"),
                         typed("token_url"), typed("keys_url"),  typed("token_audience")};
  refuse_unless(!platform.issuer.empty() && !platform.client_id.empty(), Refusal::Kind::invalid,
                tr("Give the platform's issuer and the client id."));
  for (const std::string& url : {platform.login_url, platform.token_url, platform.keys_url})
    refuse_unless(http::is_web_address(url), Refusal::Kind::invalid,
                  tr("{} is not an address that starts with https://.", quotation(url)));
  if (platform.name.empty()) platform.name = platform.issuer;
  return add_platform(
      context, [platform] { return platform; },
      [&context] { return context.leave_for(kPlatformsPage, tr("Saved.")); });
}

Response remove_platform(PlatformRequest& context) {
  tables::SiteTables(context.services.site.store).remove_platform(context.path[2]);
  follow_platforms(context.launchpad);
  return context.leave_for(kPlatformsPage, tr("Saved."));
}

Response tool_keys(PlatformRequest& context) {
  return json_response(context.launchpad.key_set());
}

}  // namespace

PlatformRoutes registration_routes() {
  using enum Access;
  return {{"GET", "/lti/keys", anyone, tool_keys},
          {"GET", "/lti/register/*", anyone, register_dynamically},
          {"GET", "/lti/platforms", teacher, platforms_page},
          {"POST", "/lti/platforms", teacher, register_by_hand},
          {"POST", "/lti/invitation", teacher, invite_platform},
          {"POST", "/lti/platforms/*/remove", teacher, remove_platform}};
}

}  // namespace judge::web
