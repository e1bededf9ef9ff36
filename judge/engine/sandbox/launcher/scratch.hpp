#pragma once

#include "sandbox/protocol.hpp"

namespace judge::sandbox {

/// The working folder of a box's runs: a size-capped tmpfs, or without namespaces a folder on disk.
class Scratch {
 public:
  Scratch(fs::path folder, bool mounted) : folder_(std::move(folder)), mounted_(mounted) {}

  const fs::path& path() const { return folder_; }

  /// Removes every trace of the last run unless it `keeps` them, links the attachments, and makes this the
  /// current folder.
  void reset(Bytes limit, const Strings& attachments, bool keeps);

  /// Removes every trace of the last run now, which frees its memory.
  void clear();

  /// Whether the files in it break the limit on their size or number.
  bool is_overfull() const;

 private:
  void mount_afresh() const;
  void require_disk_space() const;

  fs::path folder_;
  bool mounted_;
  Bytes limit_;
  Strings attachments_;
};

}  // namespace judge::sandbox
