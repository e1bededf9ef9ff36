#include "course/site_file.hpp"

#include "http/network.hpp"
#include "people/account.hpp"

namespace judge::course {

bool is_site_file(const fs::path& path, bool otherwise) {
  try {
    std::vector<Message> notices;
    return Yaml::load_settings(path, notices).find("courses").has_value();
  } catch (const InputError&) {
    return otherwise;
  }
}

SiteFile read_site_file(const Yaml& root) {
  constexpr std::size_t kMostCourses = 200;
  root.require_format(1);
  root.allow_keys(
      {"format", "name", "courses", "archived", "admins", "locale", "encoding", "trusted_proxies"});
  SiteFile site{tr("Courses")};
  if (const auto name = root.filled("name")) site.name = name->message();
  if (root.at("courses").items().size() > kMostCourses)
    root.at("courses").fail(fmt::format("list at most {}", kMostCourses));
  for (const Yaml& item : root.items_at("courses")) {
    if (contains(site.courses, item.text())) item.fail("this is listed twice");
    site.courses.push_back(item.text());
  }
  for (const Yaml& item : root.items_at("archived")) site.archived.push_back(item.text());
  for (const Yaml& item : root.items_at("admins")) {
    if (!people::is_identifier(site.admins.emplace_back(item.text()))) item.fail(people::kIdentifierRule);
  }
  if (const auto locale = root.filled("locale")) site.chinese = locale->choice({"en", "zh"}) == 1;
  for (const Yaml& proxy : root.items_at("trusted_proxies")) {
    proxy.parsed(http::Network::parse);
    site.trusted_proxies.push_back(proxy.text());
  }
  return site;
}

}  // namespace judge::course
