#include "web/core/services.hpp"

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
  for (const char* name : {"style.css", "maths.js"}) add(name, installation.templates() / name);
  return assets;
}

}  // namespace

Services::Services(Settings given, const store::Store& store, http::Server& listener)
    : settings(std::move(given)), server(listener), assets(load_assets(installation)), auth(store) {}

}  // namespace judge::web
