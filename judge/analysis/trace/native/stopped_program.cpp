#include "stopped_program.hpp"

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <system_error>

namespace judge::tracer {

StoppedProgram::StoppedProgram(char** command, const std::vector<Word>& points) {
  std::array<int, 2> down{};
  std::array<int, 2> up{};
  if (pipe2(down.data(), O_CLOEXEC) != 0 || pipe2(up.data(), O_CLOEXEC) != 0)
    throw std::system_error(errno, std::generic_category());
  child_ = fork();
  if (child_ < 0) throw std::system_error(errno, std::generic_category());
  if (child_ == 0) {
    dup2(down[0], kRequestPipe);
    dup2(up[1], kReplyPipe);
    execv(command[0], command);
    _exit(127);
  }
  std::signal(SIGPIPE, SIG_IGN);
  close(down[0]);
  close(up[1]);
  requests_ = down[1];
  replies_ = up[0];
  const Word count = points.size();
  send(&count, sizeof count);
  send(points.data(), count * sizeof(Word));
}

bool StoppedProgram::receive(void* into, std::size_t size) const {
  for (std::size_t done = 0; done < size;) {
    const ssize_t got = read(replies_, static_cast<char*>(into) + done, size - done);
    if (got <= 0) return false;
    done += static_cast<std::size_t>(got);
  }
  return true;
}

void StoppedProgram::send(const void* from, std::size_t size) const {
  // If the program has died, the next read says so.
  [[maybe_unused]] const ssize_t sent = write(requests_, from, size);
}

std::optional<Event> StoppedProgram::next() {
  if (event_) send(&kGoOn, sizeof kGoOn);
  pages_.clear();
  if (!receive(&event_.emplace(), sizeof(Event))) event_.reset();
  return event_;
}

int StoppedProgram::finish() {
  send(&kLeave, sizeof kLeave);
  close(requests_);
  int status = 0;
  waitpid(child_, &status, 0);
  return status;
}

std::optional<std::string> StoppedProgram::bytes(Word address, std::size_t size) {
  std::string found;
  while (found.size() < size) {
    const Word start = (address + found.size()) / kPage * kPage;
    if (start == 0 || !event_) return std::nullopt;
    const auto [page, is_new] = pages_.try_emplace(start);
    if (is_new) {
      send(&start, sizeof start);
      page->second.resize(kPage);
      Word is_readable = 0;
      if (!receive(page->second.data(), kPage) || !receive(&is_readable, sizeof is_readable) ||
          is_readable == 0)
        page->second.clear();
    }
    if (page->second.empty()) return std::nullopt;
    found.append(page->second, address + found.size() - start, size - found.size());
  }
  return found;
}

Word StoppedProgram::word(Word address) {
  Word value = 0;
  if (const std::optional<std::string> found = bytes(address, sizeof value))
    std::memcpy(&value, found->data(), sizeof value);
  return value;
}

std::vector<Block> StoppedProgram::heap() {
  std::vector<Block> blocks(Block::kMostNoted);
  if (const std::optional<std::string> found =
          bytes(event_.value_or(Event()).blocks, blocks.size() * sizeof(Block)))
    std::memcpy(static_cast<void*>(blocks.data()), found->data(), found->size());
  return blocks;
}

}  // namespace judge::tracer
