#include "web/lti/launchpad.hpp"

#include "report/view.hpp"
#include "tables/site_tables.hpp"

namespace judge::web {
namespace {

constexpr Duration kVisitLife = std::chrono::minutes(30);
constexpr std::size_t kMostVisits = 20'000;
constexpr Duration kKeysLife = std::chrono::minutes(5);
/// Anyone can send a token that fits no key.
constexpr std::int64_t kKeyFetchesAMinute = 30;

}  // namespace

Launchpad::Launchpad(SiteServices& site, std::function<std::vector<ServedCourse*>()> courses)
    : site_(site), courses_(std::move(courses)) {
  reload();
}

ServedCourse* Launchpad::course_of(const lti::Context& context) const {
  for (ServedCourse* course : courses()) {
    const std::vector<lti::Context> classes = tables::PlatformTables(course->app.services.store).classes();
    if (std::ranges::count(classes, context.key(), &lti::Context::key) > 0) return course;
  }
  return nullptr;
}

void Launchpad::recognise(lti::Context& context) const {
  if (context.columns_url.empty()) return;
  for (ServedCourse* course : courses()) {
    for (const lti::Context& known : tables::PlatformTables(course->app.services.store).classes()) {
      if (known.platform == context.platform && known.id == context.id &&
          known.columns_url == context.columns_url)
        context.deployment = known.deployment;
    }
  }
}

void Launchpad::reload() {
  const tables::SiteTables tables(site_.store);
  platforms_ = tables.platforms();
  std::set<std::string> private_keys{tables.tool_key()};
  for (const lti::Platform& platform : platforms_) private_keys.insert(platform.private_key);
  private_keys.erase("");
  lti::Json keys = lti::Json::array();
  for (const std::string& pem : private_keys) keys.push_back(lti::SigningKey(pem).jwk());
  key_set_ = lti::Json{{"keys", keys}}.dump();
}

std::shared_ptr<Visit> Launchpad::begin_visit(const lti::Platform& platform, http::Fields asked) {
  while (!states_in_order_.empty() &&
         (states_in_order_.size() >= kMostVisits || !visit(states_in_order_.front()))) {
    end_visit(states_in_order_.front());
    states_in_order_.pop_front();
  }
  auto made = std::make_shared<Visit>(Visit{.platform = platform, .asked = std::move(asked)});
  states_in_order_.push_back(made->state);
  return visits_[made->state] = made;
}

std::shared_ptr<Visit> Launchpad::visit(const std::string& state) {
  const auto found = visits_.find(state);
  return found != visits_.end() && Clock::now() < found->second->began + kVisitLife ? found->second : nullptr;
}

bool Launchpad::keys_verify(const lti::Token& token, const lti::Platform& platform) {
  std::unique_lock lock(keys_mutex_);
  KeySet& known = platforms_keys_[platform.keys_url];
  lock.unlock();
  lock = std::unique_lock(known.mutex);
  if (Clock::now() < known.fetched + kKeysLife && token.is_signed_by(known.keys)) return true;
  if (known.fetches.count("") >= kKeyFetchesAMinute) return false;
  known.fetches.note("");
  known.keys = lti::json_of(http::Caller().call({"GET", platform.keys_url}), "no keys");
  known.fetched = Clock::now();
  return token.is_signed_by(known.keys);
}

void PlatformRequest::admit(Access access) {
  is_for_teacher_ = access == Access::teacher;
  // The rest do nothing without a cookie that only the platform's own frames have, or a secret address.
  may_be_framed = may_be_framed || !is_for_teacher_;
}

lti::ToolAddresses PlatformRequest::tool() const {
  const std::string top = public_url() + "/lti/";
  return {top + "login", top + "launch", top + "keys"};
}

Json PlatformRequest::frame() const {
  // Whoever is signed in may not be the one who is coming from the platform.
  return is_for_teacher_ ? FrontRequest::frame()
                         : Json{{"site_name", report::view_of(course().name)}, {"is_bare", true}};
}

}  // namespace judge::web
