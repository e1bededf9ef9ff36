#pragma once

#include <sys/types.h>

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/units.hpp"

namespace judge {

namespace fs = std::filesystem;

/// An owned file descriptor. Every one that the judge opens is close-on-exec. Methods throw Error.
class Fd {
 public:
  Fd() = default;
  /// Takes ownership; a negative number gives an empty Fd.
  explicit Fd(int number) : number_(number) {}
  Fd(Fd&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Fd& operator=(Fd&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  Fd(const Fd&) = delete;
  Fd& operator=(const Fd&) = delete;
  ~Fd() { close(); }

  static Fd open(const fs::path& path, int flags, mode_t mode = 0644);
  /// Like open, but a failure gives an empty Fd and leaves the reason in errno.
  static Fd try_open(const fs::path& path, int flags, mode_t mode = 0644);
  /// A nameless file in memory, positioned at its start. A full disk cannot affect it.
  static Fd in_memory(std::string_view contents = {});

  /// Like in_memory, but the file is sealed, so that nobody can change it.
  static Fd sealed(std::string_view contents);

  int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }
  void close() noexcept;

  Bytes size() const;
  bool is_pipe() const;
  /// Text that changes whenever the file is written or replaced.
  std::string stamp() const;
  /// A path by which this process can reach the open file or folder.
  fs::path path() const;

  /// Reads what one read(2) gives; empty at the end.
  std::string_view read_some(std::span<char> buffer) const;
  /// Fills `buffer` from `offset`, or as much of it as the file holds. The position does not move.
  std::string_view read_at(std::span<char> buffer, std::int64_t offset) const;
  /// The first `most` bytes, or all if there are fewer. The position does not move.
  std::string head(Bytes most) const;
  std::string contents() const { return head(size()); }
  void write(std::string_view bytes) const;
  /// Appends the whole of `source`, whatever its position.
  void copy_from(const Fd& source) const;
  void rewind() const;
  /// Makes an in-memory file unchangeable, by anyone, and rewinds it.
  void seal() const;

 private:
  int number_ = -1;
};

struct Pipe {
  static Pipe create();
  Fd reader;
  Fd writer;
};

}  // namespace judge
