#pragma once

#include "base/installation.hpp"
#include "http/network.hpp"
#include "http/server.hpp"
#include "markup/templates.hpp"
#include "web/core/auth.hpp"
#include "web/core/task_pool.hpp"

namespace judge::web {

/// What the requests of any site share. Only the server's thread uses it.
struct Services {
  struct Settings {
    /// Whether pages open in Chinese. If it is not set, the browser decides.
    std::optional<bool> chinese{};
    std::vector<http::Network> trusted_proxies{};
    /// Tells the teacher's terminal. From any thread.
    std::function<void(const std::string&)> warn{};
  };

  Services(Settings given, const store::Store& store, http::Server& listener);

  Settings settings;
  http::Server& server;
  Installation installation = Installation::of_this_program();
  markup::Templates templates{installation.templates(), installation.site() / "templates"};
  /// By their paths beneath /static/.
  std::map<std::string, http::Prepared> assets;
  Auth auth;
  TaskPool hashing{2};
};

}  // namespace judge::web
