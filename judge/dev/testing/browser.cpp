#include "testing/browser.hpp"

#include <poll.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "testing/testing.hpp"

namespace judge {

using nlohmann::json;

Browser::Browser(Pointer kind, Use use) : kind_(kind) {
  const std::vector<fs::path> found = find_programs("chromium");
  if (found.empty()) throw Error("there is no chromium on the PATH");
  // Chromium wants its pipes as descriptors 3 and 4.
  Strings arguments{"-c", R"(exec "$0" "$@" 3<&0 4>&1 </dev/null >&2)", found.front(),
                    "--user-data-dir=" + profile_.path().string()};
  append(
      arguments,
      words(
          "--headless --hide-scrollbars --remote-debugging-pipe --disable-gpu --disable-quic --no-first-run "
          "--disable-background-networking --disable-component-update --disable-sync"));
  if (use == Use::in_platforms) {
    write_atomically(profile_.path() / "Default/Preferences", R"({"profile": {"cookie_controls_mode": 1}})");
    // The second keeps another site's frame in the tab's own process, where one session reaches it.
    append(arguments, words("--ignore-certificate-errors --disable-site-isolation-trials"));
  }
  if (geteuid() == 0) arguments.emplace_back("--no-sandbox");
  process_.emplace(Command{"/bin/sh", arguments}, commands_.reader, replies_.writer, log_);
  replies_.writer.close();
  new_tab();
}

void Browser::new_tab() {
  front_ = {};
  const json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  const json session = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
  tabs_.push_back({target, session});
  show_tab(tabs_.size() - 1);
  for (const char* domain : {"Page", "Runtime", "Log", "Network"}) call(std::string(domain) + ".enable");
  call("Page.setLifecycleEventsEnabled", {{"enabled", true}});
  if (kind_ == Pointer::touch) call("Emulation.setTouchEmulationEnabled", {{"enabled", true}});
  resize(kind_ == Pointer::touch ? 375 : 1200, 900);
}

void Browser::show_tab(std::size_t number) {
  front_ = tabs_.at(number);
  call("Page.bringToFront");
}

void Browser::close_tab() {
  call("Target.closeTarget", {{"targetId", std::exchange(front_, {}).target}});
}

Browser::~Browser() {
  commands_.writer.close();
  process_->wait(std::chrono::seconds(10));
}

json Browser::receive() {
  while (!has_text(unread_, {"\0", 1})) {
    pollfd ready{replies_.reader.get(), POLLIN, 0};
    std::array<char, 65536> buffer;
    const std::string_view piece = poll(&ready, 1, 120'000) == 1 ? replies_.reader.read_some(buffer) : "";
    if (piece.empty()) throw Error("Chromium does not answer: " + log_.head(kibibytes(4)));
    unread_ += piece;
  }
  const std::size_t end = unread_.find('\0');
  json message = json::parse(unread_.substr(0, end));
  unread_.erase(0, end + 1);
  const std::string event = message.value("method", "");
  json& details = message["params"];
  if (event == "Page.lifecycleEvent" && details["name"] == "load" && details["frameId"] == front_.target)
    last_loaded_ = details["loaderId"];
  if (event == "Page.javascriptDialogOpening") {
    if (details["type"] != "confirm") complaints_.push_back(details.dump());
    send("Page.handleJavaScriptDialog", {{"accept", true}});
  }
  const std::string url = event == "Network.requestWillBeSent" ? details["request"]["url"] : "data:";
  const bool is_request =
      !url.starts_with("data:") && !url.starts_with(allowed_) && details["type"] != "Document";
  if (is_request || event == "Runtime.exceptionThrown" ||
      (event == "Log.entryAdded" && details["entry"]["level"] == "error"))
    complaints_.push_back(details.dump().substr(0, 500));
  return message;
}

void Browser::send(const std::string& method, const json& parameters) {
  json request{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!front_.session.empty()) request["sessionId"] = front_.session;
  commands_.writer.write(request.dump() + '\0');
}

json Browser::call(const std::string& method, const json& parameters) {
  send(method, parameters);
  const int id = calls_;
  json reply = receive();
  while (reply.value("id", 0) != id) reply = receive();
  if (reply.contains("error") || reply["result"].contains("exceptionDetails"))
    throw Error(method + " failed: " + reply.dump());
  return reply["result"];
}

void Browser::input(const std::string& method, const json& parameters) {
  const std::string pause = environment_variable("JUDGE_BROWSER_PAUSE");
  if (!pause.empty()) std::this_thread::sleep_for(parse_duration(pause));
  call("Input." + method, parameters);
}

std::string Browser::document_id() {
  return call("Page.getFrameTree")["frameTree"]["frame"]["loaderId"];
}

void Browser::leave_page(const std::function<void()>& action) {
  // A page that has reloaded itself leaves a load event behind, so the event must be the new page's own.
  const std::string left = document_id();
  action();
  const auto has_arrived = [&] {
    std::string shown = left;
    error_of([&] { shown = document_id(); });
    return shown != left && shown == last_loaded_;
  };
  if (!eventually(has_arrived)) throw Error("no new page has loaded");
}

void Browser::open(const std::string& url) {
  is_in_frame_ = false;
  leave_page([&] { call("Page.navigate", {{"url", url}}); });
}

void Browser::go_back() {
  const json history = call("Page.getNavigationHistory");
  const json& entry = history["entries"].at(history["currentIndex"].get<std::size_t>() - 1);
  leave_page([&] { call("Page.navigateToHistoryEntry", {{"entryId", entry["id"]}}); });
}

json Browser::evaluate(const std::string& expression) {
  json parameters{{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}};
  if (is_in_frame_) {
    const json frame = call("Page.getFrameTree")["frameTree"]["childFrames"][0]["frame"]["id"];
    parameters["contextId"] = call("Page.createIsolatedWorld", {{"frameId", frame}})["executionContextId"];
  }
  return call("Runtime.evaluate", parameters)["result"]["value"];
}

Strings Browser::texts(const std::string& selector) {
  return evaluate("[...document.querySelectorAll(" + json(selector).dump() +
                  ")].filter(e => e.checkVisibility()).map(e => e.innerText.trim())");
}

void Browser::use_button(const std::string& event) {
  if (kind_ == Pointer::touch) {
    // On a busy machine a finger that came down any sooner would make a long press.
    if (event != "mouseReleased") return;
    send("Input.dispatchTouchEvent", {{"type", "touchStart"}, {"touchPoints", json::array({pointer_})}});
    input("dispatchTouchEvent", {{"type", "touchEnd"}, {"touchPoints", json::array()}});
    return;
  }
  json parameters{{"type", event}, {"button", "left"}, {"clickCount", 1}};
  parameters.update(pointer_);
  input("dispatchMouseEvent", parameters);
}

void Browser::hold(const std::string& selector) {
  const std::string quoted = json(selector).dump();
  const std::string middle =
      "(() => { const e = [...document.querySelectorAll(" + quoted +
      ")].find(e => e.checkVisibility() && !e.ariaBusy); e.scrollIntoView({block: 'center'});"
      "const r = e.getClientRects()[0]; return {x: r.x + r.width / 2, y: r.y + r.height / 2}; })()";
  const std::string is_at = "(p => !!document.elementFromPoint(p.x, p.y)?.closest(" + quoted + "))";
  const auto holds_it = [&] {
    // On a busy machine the page, or a part that it fetches, may still be on its way.
    pointer_ = nullptr;
    error_of([&] { pointer_ = evaluate("document.readyState == 'complete' && " + middle); });
    if (!pointer_.is_object()) return false;
    use_button("mousePressed");
    bool is_held = false;
    error_of([&] { is_held = evaluate(is_at + "(" + pointer_.dump() + ")"); });
    if (is_held) return true;
    // A live page has moved it meanwhile. Letting go elsewhere clicks nothing.
    pointer_ = {{"x", 0}, {"y", 0}};
    release();
    return false;
  };
  if (!eventually(holds_it)) throw Error("there is no " + selector + " to click");
}

void Browser::release() {
  use_button("mouseReleased");
}

void Browser::click(const std::string& selector) {
  hold(selector);
  release();
}

void Browser::follow(const std::string& selector) {
  hold(selector);
  leave_page([&] { release(); });
}

void Browser::type(const std::string& selector, std::string_view text) {
  click(selector);
  input("insertText", {{"text", text}});
}

void Browser::press(const std::string& key) {
  const bool is_enter = key == "Enter";
  input("dispatchKeyEvent", {{"type", "keyDown"},
                             {"key", key},
                             {"text", is_enter ? "\r" : key},
                             {"windowsVirtualKeyCode", is_enter ? 13 : 0}});
  input("dispatchKeyEvent", {{"type", "keyUp"}, {"key", key}});
}

void Browser::choose_files(const std::string& selector, const Strings& files) {
  const json field =
      call("Runtime.evaluate", {{"expression", "document.querySelector(" + json(selector).dump() + ")"}});
  call("DOM.setFileInputFiles", {{"objectId", field["result"]["objectId"]}, {"files", files}});
}

void Browser::prefer_dark(bool dark) {
  call("Emulation.setEmulatedMedia",
       {{"features", {{{"name", "prefers-color-scheme"}, {"value", dark ? "dark" : "light"}}}}});
}

void Browser::block(const Strings& patterns) {
  call("Network.setBlockedURLs", {{"urls", patterns}});
}

std::string Browser::screenshot(bool whole_page) {
  return from_base64(call("Page.captureScreenshot", {{"captureBeyondViewport", whole_page}})["data"]
                         .get<std::string>())
      .value();
}

std::string Browser::print() {
  const json printed = call("Page.printToPDF", {{"paperWidth", 8.27}, {"paperHeight", 11.69}});
  return from_base64(printed["data"].get<std::string>()).value();
}

void Browser::resize(int width, int height) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", false}});
}

}  // namespace judge
