#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>

#include "base/units.hpp"
#include "check/verdict.hpp"

namespace judge::cli {

enum class Colour : std::uint8_t { bold = 1, dim = 2, red = 31, green = 32, yellow = 33, magenta = 35 };

/// Standard output, with colour on a terminal, and a line of progress on standard error if that is one.
class Terminal {
 public:
  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  std::string paint(Colour colour, std::string_view text) const;
  /// `text` in the verdict's colour.
  std::string paint(Verdict verdict, std::string_view text) const;

  void print(std::string_view text);
  void warn(std::string_view text);
  /// From any thread. The same warning is not given twice in a minute.
  void warn_once_in_a_while(const std::string& text);
  /// From any thread. A `total` of 0 means that it is not known.
  void progress(std::string_view activity, std::size_t done, std::size_t total);
  /// Where standard error is no terminal, shows progress there all the same, as a line every ten seconds.
  void log_progress() { logs_progress_ = !shows_progress_; }

 private:
  void clear_progress();

  bool colours_;
  bool shows_progress_;
  bool logs_progress_ = false;
  std::mutex mutex_;
  std::string activity_;
  Clock::time_point started_;
  Clock::time_point drawn_;
  std::map<std::string, Clock::time_point> warned_;
};

/// Ends the program with success, without waiting for threads whose programs may run for minutes yet.
[[noreturn]] void leave_at_once();

/// How many columns UTF-8 text takes; a Chinese character takes two.
std::size_t display_width(std::string_view text);
std::string padded(std::string_view text, std::size_t width);
/// Each line of `text` after `margin`, ending in a newline.
std::string indented(std::string_view text, std::string_view margin);

}  // namespace judge::cli
