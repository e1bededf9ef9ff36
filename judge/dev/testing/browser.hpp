#pragma once

#include <functional>
#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/process.hpp"

namespace judge {

/// With `touch` the browser is a phone's.
enum class Pointer : std::uint8_t { mouse, touch };

/// A headless Chromium, driven over its DevTools pipe. It says yes to every dialog. Methods
/// throw Error. With JUDGE_BROWSER_PAUSE set to a duration, it waits that long before each use of the mouse
/// or the keyboard, as it would on a busy machine.
class Browser {
 public:
  /// For `in_platforms` it blocks third-party cookies, and takes any certificate.
  enum class Use : std::uint8_t { on_one_site, in_platforms };

  explicit Browser(Pointer kind = Pointer::mouse, Use use = Use::on_one_site);
  Browser(const Browser&) = delete;
  Browser& operator=(const Browser&) = delete;
  ~Browser();

  /// Tabs are numbered from 0. A new one comes to the front, and the other methods act on the one in front.
  void new_tab();
  void show_tab(std::size_t number);
  /// Its number is not used again.
  void close_tab();

  /// Returns once the page has loaded.
  void open(const std::string& url);
  void go_back();
  /// Until the next open(), scripts and selectors are for the page's frame, which must fill it.
  void look_into_frame() { is_in_frame_ = true; }
  /// The value of a JavaScript expression.
  nlohmann::json evaluate(const std::string& expression);
  /// What a reader sees in each element that matches.
  Strings texts(const std::string& selector);
  /// With the mouse or a finger, on the first visible element that matches. It waits for one that is neither
  /// covered nor busy.
  void click(const std::string& selector);
  /// The same, for one that leads to another page.
  void follow(const std::string& selector);
  /// The two halves of a click.
  void hold(const std::string& selector);
  void release();
  /// Clicks on it first.
  void type(const std::string& selector, std::string_view text);
  /// A character, or "Enter", wherever the focus is.
  void press(const std::string& key);
  void choose_files(const std::string& selector, const Strings& files);
  void choose_file(const std::string& selector, const fs::path& file) { choose_files(selector, {file}); }
  void resize(int width, int height);
  void prefer_dark(bool dark);
  /// This tab's requests to addresses that match fail, as if the network had. "*" is a wildcard.
  void block(const Strings& patterns);
  /// A PNG.
  std::string screenshot(bool whole_page = true);
  /// The page as a PDF, on A4 and without backgrounds, as browsers print by default.
  std::string print();

  /// Requests that start so are no cause for complaint.
  void allow_requests_to(std::string site) { allowed_ = std::move(site); }
  /// Script errors, whatever the page's policy blocked, and every request for more than the page itself.
  const Strings& complaints() const { return complaints_; }

 private:
  nlohmann::json call(const std::string& method, const nlohmann::json& parameters = nlohmann::json::object());
  /// A call that uses the mouse or the keyboard.
  void input(const std::string& method, const nlohmann::json& parameters);
  void send(const std::string& method, const nlohmann::json& parameters);
  nlohmann::json receive();
  /// It changes whenever the tab loads a page, even the same one again.
  std::string document_id();
  /// Does `action`, and returns once the page to which it leads has loaded.
  void leave_page(const std::function<void()>& action);
  /// At `pointer_`.
  void use_button(const std::string& event);

  Pointer kind_;
  bool is_in_frame_ = false;
  TemporaryFolder profile_;
  Pipe commands_ = Pipe::create();
  Pipe replies_ = Pipe::create();
  Fd log_ = Fd::in_memory();
  std::optional<Process> process_;
  std::string unread_;
  struct Tab {
    std::string target;
    std::string session;
  };
  std::vector<Tab> tabs_;
  Tab front_;
  std::string allowed_ = "data:";
  int calls_ = 0;
  nlohmann::json pointer_;
  std::string last_loaded_;
  Strings complaints_;
};

}  // namespace judge
