#include "cli/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "base/process.hpp"

namespace judge::cli {
namespace {

constexpr auto kRedrawInterval = std::chrono::milliseconds(50);
constexpr auto kLogInterval = std::chrono::seconds(10);
constexpr std::size_t kBarWidth = 20;

bool is_terminal(int descriptor) {
  return isatty(descriptor) == 1 && environment_variable("TERM") != "dumb";
}

/// It never fails, since a log on a full disk must not stop the work that it is about.
void write_to_log(const std::string& text) {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

/// Nothing until there is enough to go by.
std::string time_left(Clock::duration spent, std::size_t done, std::size_t total) {
  if (done == 0 || done >= total || spent < std::chrono::seconds(2)) return "";
  const auto left = std::chrono::ceil<std::chrono::seconds>(spent / done * (total - done)).count();
  return fmt::format(", about {}:{:02} left", left / 60, left % 60);
}

}  // namespace

Terminal::Terminal()
    : colours_(is_terminal(STDOUT_FILENO) && environment_variable("NO_COLOR").empty()),
      shows_progress_(is_terminal(STDERR_FILENO)) {}

Terminal::~Terminal() {
  clear_progress();
}

std::string Terminal::paint(Colour colour, std::string_view text) const {
  return colours_ ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(colour), text) : std::string(text);
}

std::string Terminal::paint(Verdict verdict, std::string_view text) const {
  switch (verdict) {
    case Verdict::AC:
      return paint(Colour::green, text);
    case Verdict::PC:
      return paint(Colour::yellow, text);
    case Verdict::JE:
      return paint(Colour::magenta, text);
    case Verdict::SKIP:
      return paint(Colour::dim, text);
    default:
      return paint(Colour::red, text);
  }
}

void Terminal::print(std::string_view text) {
  clear_progress();
  std::fwrite(text.data(), 1, text.size(), stdout);
  std::fflush(stdout);
}

void Terminal::warn(std::string_view text) {
  clear_progress();
  write_to_log(fmt::format("judge: {}\n", printable(text)));
}

void Terminal::warn_once_in_a_while(const std::string& text) {
  std::unique_lock lock(mutex_);
  const Clock::time_point now = Clock::now();
  std::erase_if(warned_, [&](const auto& each) { return now - each.second > std::chrono::minutes(1); });
  const bool is_new = warned_.emplace(text, now).second;
  lock.unlock();
  if (is_new) warn(text);
}

void Terminal::progress(std::string_view activity, std::size_t done, std::size_t total) {
  if (!shows_progress_ && !logs_progress_) return;
  const std::lock_guard lock(mutex_);
  const Clock::time_point now = Clock::now();
  const bool is_new = activity != activity_ || done == 0;
  if (is_new) started_ = drawn_ = now;
  activity_ = activity;
  if (logs_progress_ ? now - drawn_ < kLogInterval : !is_new && now - drawn_ < kRedrawInterval) return;
  drawn_ = now;
  std::string bar = done == 0 ? "..." : fmt::format(": {}", done);
  if (total > 0)
    bar = fmt::format(" [{:<{}}] {}/{}", std::string(kBarWidth * done / total, '#'), kBarWidth, done, total);
  bar += time_left(now - started_, done, total);
  write_to_log(fmt::format(fmt::runtime(logs_progress_ ? "{}{}\n" : "\r{}{}\x1b[K"), activity, bar));
}

void Terminal::clear_progress() {
  const std::lock_guard lock(mutex_);
  if (shows_progress_ && !activity_.empty()) std::fputs("\r\x1b[K", stderr);
  activity_.clear();
}

void leave_at_once() {
  std::fflush(stdout);
  std::_Exit(0);
}

std::size_t display_width(std::string_view text) {
  // fmt knows the widths, and shows them by how much it pads.
  const std::size_t room = text.size();
  return room - (fmt::formatted_size("{:<{}}", text, room) - text.size());
}

std::string padded(std::string_view text, std::size_t width) {
  return fmt::format("{:<{}}", text, width);
}

std::string indented(std::string_view text, std::string_view margin) {
  while (text.ends_with('\n')) text.remove_suffix(1);
  return fmt::format("{}{}\n", margin, replace_all(std::string(text), "\n", fmt::format("\n{}", margin)));
}

}  // namespace judge::cli
