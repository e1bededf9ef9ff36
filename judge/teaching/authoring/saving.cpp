// A folder is changed in a copy beside it, which is made of hard links. Once the copy has been checked, and
// the folder is still as the page showed it, one rename swaps the two. Single files are replaced by a rename
// too, and their old bytes are kept so that a series of saves can be taken back.

#include "authoring/saving.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/hash.hpp"
#include "base/refusal.hpp"

namespace judge::authoring {
namespace {

/// A larger file is known by its size and time alone.
constexpr Bytes kLargestDigested = kibibytes(256);

void require_no_link(const fs::path& root, const fs::path& file) {
  refuse_unless(is_within(fs::weakly_canonical(file), fs::canonical(root)) && !fs::is_symlink(file),
                Refusal::Kind::forbidden,
                tr("{} is a link, or lies outside the course's folder, so this page does not change it.",
                   file.filename().string()));
}

void flush_folder(const fs::path& folder) {
  checked(fsync(Fd::open(folder, O_RDONLY).get()), "save " + folder.string());
}

/// Hard links make this quick however large the tests are.
void link_contents(const fs::path& from, const fs::path& to) {
  for (const fs::directory_entry& entry : fs::directory_iterator(from)) {
    const fs::path copy = to / entry.path().filename();
    if (entry.is_symlink()) {
      fs::copy_symlink(entry, copy);
    } else if (entry.is_directory()) {
      fs::create_directory(copy, entry);
      link_contents(entry, copy);
    } else if (link(entry.path().c_str(), copy.c_str()) != 0) {
      fs::copy_file(entry, copy);
    }
  }
  flush_folder(to);
}

void remove_unfinished(const fs::path& parent) {
  for (const fs::path& entry : fs::directory_iterator(parent)) {
    if (entry.filename().native().starts_with(kPartialPrefix)) fs::remove_all(entry);
  }
}

}  // namespace

std::string version_of(const fs::path& folder, const std::function<bool(const fs::path&)>& leaves_out) {
  if (!fs::exists(folder)) return "";
  Fingerprint digest;
  for (const fs::path& name : list_files(folder)) {
    if (leaves_out && leaves_out(name)) continue;
    const Fd file = Fd::open(folder / name, O_RDONLY);
    digest.add(name.native())
        .add(file.size() <= kLargestDigested
                 ? file.contents()
                 : fmt::format("{} {}", file.size().size(),
                               fs::last_write_time(folder / name).time_since_epoch().count()));
  }
  return digest.hex();
}

std::string stamp_of(const fs::path& folder) {
  Fingerprint digest;
  for (const fs::path& name : list_files(folder)) {
    std::error_code gone;
    digest.add(fmt::format("{} {} {}", name.native(), fs::file_size(folder / name, gone),
                           fs::last_write_time(folder / name, gone).time_since_epoch().count()));
  }
  return digest.hex();
}

void require_version(const std::string& present, const std::string& shown, const std::string& subject) {
  refuse_unless(present == shown, Refusal::Kind::conflict,
                shown.empty() ? tr("{} exists already. Choose another id.", subject)
                              : tr("{} has been changed since you opened this page, so nothing was saved. "
                                   "Open it in another tab, and make your changes there.",
                                   subject));
}

void change_folder(const fs::path& folder, const std::string& version, const FolderChanges& changes,
                   const std::function<void(const fs::path&)>& check) {
  const fs::path parent = folder.parent_path();
  require_no_link(parent, folder);
  const Fd lock = lock_exclusively(parent);
  remove_unfinished(parent);
  const TemporaryFolder staging(parent);
  const fs::path& copy = staging.path();
  fs::permissions(copy, fs::status(version.empty() ? parent : folder).permissions());
  if (!version.empty()) link_contents(folder, copy);
  for (const auto& [name, bytes] : changes) {
    require_no_link(copy, copy / name);
    if (bytes) {
      save_file(copy, copy / name, *bytes);
    } else {
      fs::remove(copy / name);
    }
  }
  try {
    check(copy);
  } catch (const InputError& error) {
    throw InputError(replace_all(error.what(), copy.native(), folder.filename().native()));
  }
  require_version(version_of(folder), version, folder.filename());
  // A shell or an editor that has the folder open keeps it, if one file is all that changes.
  const fs::path lone = changes.size() == 1 && changes.begin()->second ? changes.begin()->first : fs::path();
  if (!lone.empty() && fs::is_directory((folder / lone).parent_path())) {
    fs::rename(copy / lone, folder / lone);
    flush_folder((folder / lone).parent_path());
    return;
  }
  flush_folder(copy);
  swap_into_place(copy, folder);
  flush_folder(parent);
}

SavedFile save_file(const fs::path& root, const fs::path& file, std::string_view bytes) {
  require_no_link(root, file);
  SavedFile saved{file, fs::exists(file) ? std::optional(read_or_empty(file)) : std::nullopt,
                  std::string(bytes)};
  write_atomically(file, [&](const Fd& made) {
    if (fs::exists(file))
      checked(fchmod(made.get(), static_cast<mode_t>(fs::status(file).permissions())),
              "keep its permissions");
    made.write(bytes);
    checked(fsync(made.get()), "save it");
  });
  flush_folder(file.parent_path());
  return saved;
}

SavedFiles save_files(const fs::path& root, const std::vector<std::pair<fs::path, std::string>>& files) {
  SavedFiles saved;
  or_undo(saved, [&] {
    for (const auto& [path, bytes] : files) saved.push_back(save_file(root, path, bytes));
  });
  return saved;
}

void or_undo(const SavedFiles& saved, const std::function<void()>& work) {
  try {
    work();
  } catch (const std::exception&) {
    undo(saved);
    throw;
  }
}

void undo(const SavedFiles& saved) {
  for (auto each = saved.rbegin(); each != saved.rend() && read_or_empty(each->path) == each->after; ++each) {
    if (each->before)
      save_file(each->path.parent_path(), each->path, *each->before);
    else
      fs::remove(each->path);
  }
}

}  // namespace judge::authoring
