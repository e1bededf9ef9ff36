#pragma once

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/process.hpp"

namespace judge {

/// A headless Chromium with one tab, driven over its DevTools pipe. It says yes to every dialog. Methods
/// throw Error.
class Browser {
 public:
  Browser();
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// Returns once the page has loaded.
  void open(const std::string& url);
  /// The value of a JavaScript expression.
  nlohmann::json evaluate(const std::string& expression);
  /// What a reader sees in each element that matches.
  Strings texts(const std::string& selector);
  /// With the mouse, on the first visible element that matches.
  void click(const std::string& selector);
  /// The same, for one that leads to another page.
  void follow(const std::string& selector);
  /// Clicks on it first.
  void type(const std::string& selector, std::string_view text);
  void choose_file(const std::string& selector, const fs::path& file);
  void resize(int width, int height);
  void prefer_dark(bool dark);
  /// A PNG of the whole page.
  std::string screenshot();

  /// Requests that start so are no cause for complaint.
  void allow_requests_to(std::string site) { allowed_ = std::move(site); }
  /// Script errors, whatever the page's policy blocked, and every request for more than the page itself.
  const Strings& complaints() const { return complaints_; }

 private:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
  void send(const std::string& method, const nlohmann::json& parameters);
  nlohmann::json receive();
  void await_load();

  TemporaryFolder profile_;
  Pipe commands_ = Pipe::create();
  Pipe replies_ = Pipe::create();
  Fd log_ = Fd::in_memory();
  std::optional<Process> process_;
  std::string unread_;
  std::string session_;
  std::string allowed_ = "data:";
  int calls_ = 0;
  bool loaded_ = false;
  Strings complaints_;
};

}  // namespace judge
