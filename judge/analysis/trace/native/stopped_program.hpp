#pragma once

#include <sys/types.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "protocol.hpp"

namespace judge::tracer {

/// The child that is traced, and its memory while it is stopped.
class StoppedProgram {
 public:
  /// `points` are in order. Throws std::system_error.
  StoppedProgram(char** command, const std::vector<Word>& points);

  /// Lets it run to its next event; nothing once it has ended.
  std::optional<Event> next();
  /// Lets it run to its end, and returns its status as waitpid gives it.
  int finish();

  /// Nothing if any of them is not the program's.
  std::optional<std::string> bytes(Word address, std::size_t size);
  /// Zero if it cannot be read.
  Word word(Word address);
  std::vector<Block> heap();

 private:
  bool receive(void* into, std::size_t size) const;
  void send(const void* from, std::size_t size) const;

  pid_t child_ = 0;
  int requests_ = -1;
  int replies_ = -1;
  std::optional<Event> event_;
  /// By address; empty for one that cannot be read.
  std::map<Word, std::string> pages_;
};

}  // namespace judge::tracer
