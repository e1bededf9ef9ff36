#include "base/fd.hpp"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"

namespace judge {

Fd Fd::try_open(const fs::path& path, int flags, mode_t mode) {
  return Fd(::open(path.c_str(), flags | O_CLOEXEC, mode));
}

Fd Fd::open(const fs::path& path, int flags, mode_t mode) {
  Fd file = try_open(path, flags, mode);
  if (!file) throw_errno("open " + path.string());
  return file;
}

Fd Fd::in_memory(std::string_view contents) {
  Fd file(checked(memfd_create("data", MFD_CLOEXEC | MFD_ALLOW_SEALING), "create a file in memory"));
  if (!contents.empty()) {
    file.write(contents);
    file.rewind();
  }
  return file;
}

Fd Fd::sealed(std::string_view contents) {
  Fd file = in_memory(contents);
  file.seal();
  return file;
}

void Fd::close() noexcept {
  if (number_ >= 0) ::close(std::exchange(number_, -1));
}

bool Fd::is_pipe() const {
  struct stat status{};
  return fstat(number_, &status) == 0 && S_ISFIFO(status.st_mode);
}

Bytes Fd::size() const {
  struct stat status{};
  checked(fstat(number_, &status), "measure a file");
  return Bytes(status.st_size);
}

std::string Fd::stamp() const {
  struct stat status{};
  checked(fstat(number_, &status), "examine a file");
  return std::to_string(status.st_dev) + " " + std::to_string(status.st_ino) + " " +
         std::to_string(status.st_size) + " " + std::to_string(status.st_ctim.tv_sec) + "." +
         std::to_string(status.st_ctim.tv_nsec);
}

fs::path Fd::path() const {
  return "/proc/self/fd/" + std::to_string(number_);
}

std::string_view Fd::read_some(std::span<char> buffer) const {
  const ssize_t count = checked(TEMP_FAILURE_RETRY(::read(number_, buffer.data(), buffer.size())), "read");
  return {buffer.data(), static_cast<std::size_t>(count)};
}

std::string_view Fd::read_at(std::span<char> buffer, std::int64_t offset) const {
  std::size_t filled = 0;
  while (filled < buffer.size()) {
    const std::span<char> rest = buffer.subspan(filled);
    const ssize_t count = checked(pread(number_, rest.data(), rest.size(), offset), "read");
    if (count == 0) break;
    filled += static_cast<std::size_t>(count);
    offset += count;
  }
  return {buffer.data(), filled};
}

std::string Fd::head(Bytes most) const {
  // Files in /proc and /sys claim a size that is not theirs, so read until the end.
  constexpr std::size_t kLeastPiece = 4096;
  std::string bytes;
  for (std::size_t piece = std::max(size().size() + 1, kLeastPiece); bytes.size() < most.size();
       piece = kLeastPiece) {
    const std::size_t filled = bytes.size();
    const std::size_t wanted = std::min(piece, most.size() - filled);
    bytes.resize(filled + wanted);
    bytes.resize(filled +
                 read_at(std::span(bytes).subspan(filled), static_cast<std::int64_t>(filled)).size());
    if (bytes.size() < filled + wanted) break;
  }
  return bytes;
}

void Fd::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t count = checked(TEMP_FAILURE_RETRY(::write(number_, bytes.data(), bytes.size())), "write");
    bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void Fd::copy_from(const Fd& source) const {
  off_t offset = 0;
  while (checked(sendfile(number_, source.get(), &offset, mebibytes(1024).size()), "copy a file") > 0) {
  }
}

void Fd::rewind() const {
  checked(lseek(number_, 0, SEEK_SET), "rewind a file");
}

void Fd::seal() const {
  checked(fcntl(number_, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_WRITE), "seal a file");
  rewind();
}

Pipe Pipe::create() {
  std::array<int, 2> ends{};
  checked(pipe2(ends.data(), O_CLOEXEC), "create a pipe");
  return {Fd(ends[0]), Fd(ends[1])};
}

}  // namespace judge
