#include "archive/reader.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/format.h>

#include <array>

#include "base/text.hpp"

namespace judge::archive {
namespace {

constexpr std::size_t kLongestName = 1024;
constexpr std::size_t kMostLevels = 32;

bool leads_outside(std::string_view name) {
  const bool has_drive = name.size() > 2 && name[1] == ':' && (name[2] == '/' || name[2] == '\\');
  return name.starts_with('/') || name.starts_with('\\') || has_drive || contains(split(name, "/\\"), "..");
}

std::string text_of(const char* text) {
  return text ? text : "";
}

ArchivedFile::Kind kind_of(archive_entry* header) {
  if (archive_entry_hardlink(header)) return ArchivedFile::Kind::hard_link;
  if (archive_entry_filetype(header) == AE_IFLNK) return ArchivedFile::Kind::symbolic_link;
  return archive_entry_filetype(header) == AE_IFREG ? ArchivedFile::Kind::file : ArchivedFile::Kind::special;
}

}  // namespace

std::string_view without_archive_ending(std::string_view name) {
  const std::string lower = lowercase(name);
  for (const std::string_view ending :
       {".zip", ".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar.zst", ".tar", ".7z", ".rar"}) {
    if (lower.ends_with(ending)) return name.substr(0, name.size() - ending.size());
  }
  return name;
}

bool has_archive_name(std::string_view name) {
  return without_archive_ending(name) != name;
}

Reader::Reader(const Fd& file, std::string label, const UnpackLimits& limits)
    : archive_(archive_read_new(), archive_read_free), label_(std::move(label)), limits_(limits) {
  // Read as a stream, a zip that was cut short between two entries would pass for whole.
  for (const auto support :
       {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
        archive_read_support_format_7zip, archive_read_support_format_rar, archive_read_support_format_rar5,
        archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
        archive_read_support_filter_zstd}) {
    support(archive_.get());
  }
  file.rewind();
  if (archive_read_open_fd(archive_.get(), file.get(), kibibytes(64).size()) != ARCHIVE_OK)
    refuse(file.head(Bytes(4)) == "PK\5\6" ? "it is empty"
                                           : "it is cut short, damaged, or not a zip, tar, 7z or rar file");
}

std::optional<ArchivedFile> Reader::next() {
  while (true) {
    archive_entry* header = nullptr;
    const int status = archive_read_next_header(archive_.get(), &header);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN) {
      refuse(fmt::format("it is cut short or damaged{} ({})", name_.empty() ? "" : " after " + name_,
                         last_error()));
    }
    const std::string stored = text_of(archive_entry_pathname(header));
    name_ = '"' + printable(stored, 200) + '"';
    ++entries_;
    if (entries_ > limits_.entries)
      refuse(fmt::format("{} is past the limit of {} entries", name_, limits_.entries));
    if (leads_outside(stored)) refuse(name_ + " leads outside the archive's folder");
    Strings parts = split(stored, "/");
    std::erase(parts, ".");
    const bool is_folder = archive_entry_filetype(header) == AE_IFDIR;
    if (stored.size() > kLongestName || parts.size() > kMostLevels + (is_folder ? 0 : 1))
      refuse(fmt::format("{} is past the limit of {} bytes or {} levels", name_, kLongestName, kMostLevels));
    declared_ = Bytes(std::max<std::int64_t>(archive_entry_size(header), 0));
    count(declared_);
    encrypted_ = archive_entry_is_encrypted(header) != 0;
    if (is_folder) continue;
    if (parts.empty()) refuse("an entry has no name that can be read");
    return ArchivedFile{join(parts, "/"),
                        kind_of(header),
                        declared_,
                        Moment(std::chrono::seconds(archive_entry_mtime(header))),
                        (archive_entry_perm(header) & S_IXUSR) != 0,
                        text_of(archive_entry_hardlink(header)) + text_of(archive_entry_symlink(header))};
  }
}

void Reader::read(const std::function<void(std::string_view)>& receive) {
  if (encrypted_) throw InputError("it is protected by a password");
  std::array<char, 65536> buffer;
  for (Bytes done;;) {
    const la_ssize_t size = archive_read_data(archive_.get(), buffer.data(), buffer.size());
    if (size == 0) return;
    if (size < 0) throw InputError("it is damaged (" + last_error() + ")");
    done += Bytes(size);
    if (done > declared_) refuse(name_ + " is larger than it claims to be");
    receive({buffer.data(), static_cast<std::size_t>(size)});
  }
}

void Reader::refuse(std::string_view why) const {
  throw BadArchive(fmt::format("{} is refused: {}", label_, why));
}

void Reader::count(Bytes size) {
  if (size > limits_.size - size_)
    refuse(fmt::format("{} takes it past the limit of {} unpacked", name_, to_string(limits_.size)));
  size_ += size;
}

std::string Reader::last_error() const {
  return printable(trim(text_of(archive_error_string(archive_.get()))), 100);
}

}  // namespace judge::archive
