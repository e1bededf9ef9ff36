#include "sandbox/launcher/scratch.hpp"

#include <fcntl.h>
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "base/error.hpp"
#include "sandbox/launcher/owned_folder.hpp"

namespace judge::sandbox {
namespace {

constexpr std::uint64_t kMostFiles = 4096;
/// The limit on nesting for a folder on disk. Measuring a deeper tree would use too much of the launcher's
/// memory.
constexpr int kMostLevels = 32;

struct statvfs file_system(const fs::path& folder) {
  struct statvfs status{};
  checked(statvfs(folder.c_str(), &status), "measure the working folder");
  return status;
}

Bytes blocks(std::uint64_t count, std::uint64_t size) {
  return Bytes(static_cast<std::int64_t>(count * size));
}

std::uint64_t files_in(const struct statvfs& status) {
  return status.f_files - status.f_ffree - 1;
}

}  // namespace

void Scratch::reset(Bytes limit, const Strings& attachments, bool keeps) {
  for (const std::string& name : attachments_) {
    // The run may have replaced a folder in the name with a link, so only plain names are safe to unlink.
    if (!has_text(name, "/")) unlink((folder_ / name).c_str());
  }
  const bool resized = limit_ != limit;
  limit_ = limit;
  attachments_ = attachments;
  chmod(folder_.c_str(), 0755);  // This fails before the first mount, when there is nothing to undo.
  if (!mounted_) {
    if (!keeps) empty_folder(folder_);
    require_disk_space();
  } else if (resized || (!keeps && files_in(file_system(folder_)) > 0)) {
    mount_afresh();
  }
  checked(chdir(folder_.c_str()), "enter the working folder");
  checked(utimensat(AT_FDCWD, ".", nullptr, 0), "reset the working folder");
  int descriptor = kFirstAttachment;
  for (const fs::path name : attachments) {
    const std::string target = "/proc/self/fd/" + std::to_string(descriptor++);
    if (name.has_parent_path()) fs::create_directories(name.parent_path());
    fs::create_symlink(target, name);
  }
}

void Scratch::clear() {
  // Before the first run there is no limit, and nothing to remove.
  if (limit_ > Bytes()) reset(limit_, {}, false);
}

void Scratch::mount_afresh() const {
  umount2(folder_.c_str(), MNT_DETACH);  // There is nothing to unmount the first time.
  // The tmpfs is a little larger than the limit, so that we can see a run go over it.
  std::string options = "mode=755,size=" + std::to_string((limit_ + kibibytes(128)).count()) +
                        ",nr_inodes=" + std::to_string(kMostFiles + 2);
  if (geteuid() == 0)
    options += ",uid=" + std::to_string(kUnprivilegedId) + ",gid=" + std::to_string(kUnprivilegedId);
  checked(mount("work", folder_.c_str(), "tmpfs", MS_NOSUID | MS_NODEV, options.c_str()),
          "mount the working folder");
}

void Scratch::require_disk_space() const {
  // A write that fails for want of space would look like the program's own mistake.
  const struct statvfs status = file_system(folder_);
  if (blocks(status.f_bavail, status.f_frsize) < std::min(limit_, mebibytes(128))) {
    throw Error("the disk that holds " + folder_.string() + " is nearly full; free some space or set TMPDIR");
  }
}

bool Scratch::is_overfull() const {
  if (mounted_) {
    const struct statvfs status = file_system(folder_);
    return blocks(status.f_blocks - status.f_bfree, status.f_frsize) > limit_ ||
           files_in(status) > kMostFiles;
  }
  Bytes used;
  std::uint64_t files = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder_, error); entry != fs::recursive_directory_iterator();
       entry.increment(error)) {
    struct stat status{};
    if (lstat(entry->path().c_str(), &status) == 0 && S_ISREG(status.st_mode))
      used += Bytes(status.st_blocks * 512);
    ++files;
    if (files > kMostFiles || used > limit_ || entry.depth() > kMostLevels) return true;
  }
  // A folder that cannot be read could hide any amount, so it counts as over the limit.
  return error && error != std::errc::no_such_file_or_directory && error != std::errc::not_a_directory;
}

}  // namespace judge::sandbox
