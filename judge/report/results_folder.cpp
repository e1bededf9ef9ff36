#include "report/results_folder.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace judge::report {
namespace {

constexpr std::array kSheets{"grades.csv", "grades.xlsx", "upload.csv"};
/// In the order in which they are replaced. A script that sees the new results.json finds the rest new too.
constexpr std::array kFiles{"students",    "copies.html", "index.html",  "grades.csv",
                            "grades.xlsx", "upload.csv",  "results.json"};

}  // namespace

ResultsFolder::ResultsFolder(const fs::path& folder) : folder_(folder), private_(folder / ".judge") {
  if (folder.empty()) throw InputError("--out is empty; name a folder");
  try {
    for (const char* name : kFiles) {
      if (fs::exists(private_) || !fs::exists(folder / name)) continue;
      throw InputError(
          fmt::format("{} is not from an earlier grading, and would be replaced; choose another --out",
                      (folder / name).string()));
    }
    fs::create_directories(store());
    lock_ = Fd::open(private_, O_RDONLY);
    if (flock(lock_.get(), LOCK_EX | LOCK_NB) != 0)
      throw InputError("another judge is writing " + folder.string());
    fs::remove_all(private_ / "new");
    fs::create_directories(staged("students"));
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("cannot write {}: {}", folder.string(), error.code().message()));
  }
}

ResultsFolder::~ResultsFolder() {
  std::error_code absent;
  fs::remove_all(private_ / "new", absent);
}

std::string ResultsFolder::set_aside_if_edited(const std::string& name) const {
  if (!fs::exists(folder_ / name) ||
      has_text(read_or_empty(private_ / "written"), sha256(read_or_empty(folder_ / name))))
    return "";
  const fs::path path = name;
  for (int number = 1;; ++number) {
    const std::string spare =
        fmt::format("{}.edited-{}{}", path.stem().string(), number, path.extension().string());
    if (fs::exists(folder_ / spare)) continue;
    fs::rename(folder_ / name, folder_ / spare);
    return spare;
  }
}

Strings ResultsFolder::commit() const {
  Strings kept;
  std::string digests;
  for (const char* name : kSheets) {
    if (std::string spare = set_aside_if_edited(name); !spare.empty()) kept.push_back(std::move(spare));
    // The old digests stay too, in case this is interrupted.
    digests += sha256(read_or_empty(folder_ / name)) + "\n" + sha256(read_or_empty(staged(name))) + "\n";
  }
  write_atomically(private_ / "written", digests);
  for (const char* name : kFiles) {
    const fs::path target = folder_ / name;
    if (!fs::exists(staged(name))) {
      fs::remove(target);
    } else if (renameat2(AT_FDCWD, staged(name).c_str(), AT_FDCWD, target.c_str(), RENAME_EXCHANGE) != 0) {
      // There is nothing to exchange with, or the file system cannot, as on a memory stick.
      if (fs::is_directory(target)) fs::rename(target, staged("old"));
      fs::rename(staged(name), target);
    }
  }
  return kept;
}

}  // namespace judge::report
