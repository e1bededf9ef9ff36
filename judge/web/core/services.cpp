#include "web/core/services.hpp"

#include <set>

namespace judge::web {
namespace {

std::map<std::string, http::Prepared> load_assets(const Installation& installation) {
  const std::map<std::string, std::string> types{{".css", "text/css"},
                                                 {".js", "text/javascript; charset=utf-8"},
                                                 {".svg", "image/svg+xml"},
                                                 {".woff2", "font/woff2"}};
  std::map<std::string, http::Prepared> assets;
  const auto add = [&](const fs::path& path, const fs::path& file) {
    assets.emplace(path, http::Prepared(types.at(path.extension()), read_or_empty(file)));
  };
  for (const fs::path& name : list_files(installation.site() / "static"))
    add(name, installation.site() / "static" / name);
  for (const fs::path& name : list_files(installation.codemirror()))
    add("codemirror" / name, installation.codemirror() / name);
  for (const fs::path& name : list_files(installation.katex())) {
    if (name.extension() == ".woff2" || name.stem() == "katex.min")
      add("katex" / name, installation.katex() / name);
  }
  for (const char* name : {"style.css", "maths.js", "trace.js"}) add(name, installation.templates() / name);
  return assets;
}

}  // namespace

Message SiteHost::for_pages(Message text) const {
  // A folder must come before those that hold it.
  for (const fs::path& folder : std::set<fs::path, std::greater<>>(folders.begin(), folders.end())) {
    if (!folder.has_relative_path()) continue;
    for (std::string* words : {&text.en, &text.zh})
      *words = replace_all(replace_all(*words, (folder / "").native(), ""), folder.native(),
                           folder.filename().native());
  }
  return text;
}

SiteServices::SiteServices(SiteHost given, const tables::Store& connection, http::Server& listener)
    : host(std::move(given)),
      store(connection),
      server(listener),
      assets(load_assets(installation)),
      auth(connection, host.clock) {}

Services::Services(SiteServices& shared, SiteHost given, const tables::Store& connection,
                   jobs::SnapshotCache& cache, const std::string& course)
    : site(shared),
      host(std::move(given)),
      root(course.empty() ? "" : "/courses/" + course),
      store(connection),
      snapshots(cache),
      passwords(site.host.data / "passwords.csv", site.host.database, course) {}

bool Services::has_other_name_elsewhere(const people::Account& account) const {
  return is_in_site() && std::ranges::any_of(site.neighbours->all_courses(), [&](const auto& each) {
           const people::Account* const there = each.second->account(account.username);
           return "/courses/" + each.first != root && there != nullptr && are_named_apart(*there, account);
         });
}

void SiteServices::run(http::Handler handler) {
  server.every(std::chrono::minutes(1), [this] { throttle.tidy(); });
  server.run(std::move(handler));
  has_stopped = true;
}

}  // namespace judge::web
