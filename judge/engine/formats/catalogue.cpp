// Searches from the outside in. A folder whose files mark it as one format's is one problem. Any other folder
// is searched for folders, archives and FPS files that are problems, up to three folders and two archives
// deep. An archive is unpacked once, under its digest. Tests that no format claims are a plain folder. A
// fault in one part is kept for when that problem is read, so that the rest of a bank can be used.

#include "formats/catalogue.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <set>

#include "archive/unpack.hpp"
#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "formats/format_table.hpp"
#include "formats/question_drafts.hpp"
#include "problem/native_format.hpp"

namespace judge::formats {
namespace {

constexpr archive::UnpackLimits kLimits{200'000, mebibytes(8192)};
constexpr int kMostFolders = 3;
constexpr int kMostArchives = 2;
constexpr auto kKeptFor = std::chrono::hours(7 * 24);

bool has_inputs(const Strings& names) {
  return std::ranges::any_of(names, [](const std::string& name) { return lowercase(name).ends_with(".in"); });
}

bool has_inputs_beneath(const fs::path& folder) {
  const std::vector<fs::path> files = list_files(folder);
  return has_inputs({files.begin(), files.end()});
}

std::string start_of(const fs::path& file) {
  const std::string bytes = read_start(file, kibibytes(16));
  return has_byte_order_mark(bytes) ? to_utf8(bytes) : bytes;
}

bool is_fps(const std::string& start) {
  return trim(start).starts_with('<') && (has_text(start, "<fps") || has_text(start, "DOCTYPE fps"));
}

bool is_moodle(const std::string& start) {
  return trim(start).starts_with('<') && has_text(start, "<quiz");
}

bool holds_any(const fs::path& folder, std::string_view names) {
  return std::ranges::any_of(words(names),
                             [&](const std::string& name) { return fs::exists(folder / name); });
}

bool sets_any(const Yaml& map, std::string_view keys) {
  return std::ranges::any_of(words(keys), [&](const std::string& key) { return map.find(key).has_value(); });
}

/// Three formats have a file of this name.
ProblemFormat format_by_problem_yaml(const fs::path& folder) {
  const Yaml root = Yaml::load(folder / kProblemFile);
  if (holds_any(folder, "cases samples") || sets_any(root, "time_limit tests groups calls build"))
    return ProblemFormat::native;
  if (holds_any(folder, "data/secret data/sample") ||
      sets_any(root, "problem_format_version validation uuid limits"))
    return ProblemFormat::kattis;
  return holds_any(folder, "testdata") || sets_any(root, "pid owner") ? ProblemFormat::hydro
                                                                      : ProblemFormat::native;
}

/// Luogu takes only a flat zip in which each name has one number.
bool has_luogu_names(const fs::path& folder) {
  const auto has_one_number = [](std::string name) {
    std::ranges::replace_if(name, [](char byte) { return !is_digit(byte); }, ' ');
    return words(name).size() == 1;
  };
  return list_folders(folder).empty() && std::ranges::all_of(files_in(folder), has_one_number);
}

void forget_old_packages(const fs::path& scratch) {
  std::error_code in_use;
  for (const fs::directory_entry& entry : fs::directory_iterator(scratch, in_use)) {
    const fs::file_time_type used = entry.last_write_time(in_use);
    if (!in_use && used < fs::file_time_type::clock::now() - kKeptFor) fs::remove_all(entry.path(), in_use);
  }
}

/// Wraps a reader so that check_package runs on what it reads.
Listed checked(Listed listed) {
  listed.read = [id = listed.id, read = std::move(listed.read)] {
    try {
      Problem problem = read();
      if (problem.package) check_package(problem);
      problem.id = id;
      return problem;
    } catch (const fs::filesystem_error& error) {
      cannot_read(error.path1().empty() ? fs::path(id) : error.path1(), error.code());
    }
  };
  return listed;
}

}  // namespace

Catalogue::Catalogue(Extensions extensions, std::function<fs::path()> scratch,
                     std::optional<ProblemFormat> flat_format)
    : extensions_(std::move(extensions)), scratch_(std::move(scratch)), flat_format_(flat_format) {}

std::vector<Listed> Catalogue::list(const fs::path& path, TestFolders test_folders) const {
  std::vector<Listed> found;
  try {
    found = fs::is_directory(path) ? in_folder(path, {test_folders}) : in_file(path, {test_folders});
    if (found.empty() && fs::is_directory(path)) found = {entry(path, ProblemFormat::plain)};
  } catch (const fs::filesystem_error& error) {
    cannot_read(error.path1().empty() ? path : error.path1(), error.code());
  }
  if (found.empty())
    throw InputError(printable(path.native()) + " holds no problem in a format that judge knows");
  std::set<std::string> ids;
  for (Listed& listed : found) {
    const std::string id = listed.id;
    for (int number = 2; !ids.insert(lowercase(listed.id)).second; ++number)
      listed.id = fmt::format("{}-{}", id, number);
    listed = checked(std::move(listed));
  }
  return found;
}

fs::path Catalogue::place_for(const fs::path& file) const {
  const fs::path scratch = scratch_();
  const Fd opened = Fd::try_open(file, O_RDONLY);
  if (!opened) cannot_read(file);
  fs::path place = scratch / sha256(opened).substr(0, 24);
  if (fs::create_directories(place)) forget_old_packages(scratch);
  fs::last_write_time(place, fs::file_time_type::clock::now());
  return place;
}

std::vector<Listed> Catalogue::in_file(const fs::path& file, Search search) const {
  const std::string start = start_of(file);
  if (is_fps(start)) return list_fps(file, place_for(file), extensions_);
  if (is_moodle(start)) return list_moodle(file, place_for(file), extensions_);
  if (has_sheet_name(file)) return list_question_sheet(file, place_for(file), extensions_);
  if (has_vpl_name(file)) return {list_vpl(file, place_for(file), extensions_)};
  if (file.filename() == "problem.xml") return {entry(file.parent_path(), ProblemFormat::polygon)};
  if (file.extension() == ".cdf" || has_text(start, "\"contestTitle\"")) return list_lemon(file, extensions_);
  if (is_utf8(start) && !has_text(start, {"\0", 1}) && !archive::has_archive_name(file.native())) return {};
  if (search.archives == kMostArchives)
    throw InputError(fmt::format("{} is refused: archives are nested more than {} deep",
                                 file.filename().string(), kMostArchives));
  const std::string name = archive::has_archive_name(file.native())
                               ? std::string(archive::without_archive_ending(file.filename().native()))
                               : file.stem().string();
  fs::path folder = place_for(file) / plain_id(name, "problem");
  if (!fs::exists(folder))
    create_folder(folder, [&](const fs::path& staging) {
      archive::unpack(Fd::open(file, O_RDONLY), file, staging, kLimits);
    });
  std::vector<Listed> found = in_folder(folder, {search.test_folders, 0, search.archives + 1});
  if (!found.empty() || !has_inputs_beneath(folder)) return found;
  if (has_luogu_names(folder)) return {entry(folder, ProblemFormat::luogu)};
  while (files_in(folder).empty() && list_folders(folder).size() == 1) folder /= list_folders(folder).front();
  return {entry(folder, ProblemFormat::plain)};
}

std::vector<Listed> Catalogue::in_folder(const fs::path& folder, Search search) const {
  if (const std::optional<ProblemFormat> format = format_of(folder)) return {entry(folder, *format)};
  const Strings names = files_in(folder);
  if (has_inputs(names)) return {};
  std::vector<Listed> of_vpl;
  for (const fs::path& file : vpl_files_in(folder))
    of_vpl.push_back(list_vpl(file, place_for(file), extensions_));
  if (!of_vpl.empty()) return of_vpl;
  const auto contest =
      std::ranges::find_if(names, [](const std::string& name) { return name.ends_with(".cdf"); });
  if (contest != names.end()) return list_lemon(folder / *contest, extensions_);
  return search.folders < kMostFolders ? in_parts(folder, search) : std::vector<Listed>();
}

std::vector<Listed> Catalogue::in_parts(const fs::path& folder, Search search) const {
  const bool is_bank = search.test_folders == TestFolders::bank;
  std::vector<Listed> found;
  const auto add = [&](const std::string& name, const std::function<std::vector<Listed>()>& look) {
    try {
      append(found, look());
    } catch (const InputError& error) {
      found.push_back({plain_id(name, "problem"), [error]() -> Problem { throw error; }});
    }
  };
  for (const std::string& name : list_folders(folder)) {
    add(name, [&] {
      std::vector<Listed> inside =
          in_folder(folder / name, {search.test_folders, search.folders + 1, search.archives});
      const bool is_a_problem =
          is_bank && has_inputs(files_in(folder / name)) && !contains(words("sample samples secret"), name);
      if (inside.empty() && is_a_problem) inside = {entry(folder / name, ProblemFormat::plain)};
      return inside;
    });
  }
  // An archive that lies beside a plain problem's folders of tests is not what the user means.
  if (!is_bank && found.empty() && has_inputs_beneath(folder)) return found;
  for (const std::string& name : files_in(folder)) {
    if (archive::has_archive_name(name) || name.ends_with(".kpp") ||
        (name.ends_with(".xml") && (is_fps(start_of(folder / name)) || is_moodle(start_of(folder / name)))))
      add(name, [&] { return in_file(folder / name, search); });
  }
  return found;
}

std::optional<ProblemFormat> Catalogue::format_of(const fs::path& folder) const {
  if (holds_any(folder, "problem.xml") && has_text(start_of(folder / "problem.xml"), "<problem"))
    return ProblemFormat::polygon;
  if (holds_any(folder, kQuestionsFile)) return ProblemFormat::native;
  if (holds_any(folder, "problem.yaml")) return format_by_problem_yaml(folder);
  if (holds_any(folder, "domjudge-problem.ini") ||
      (holds_any(folder, "data/secret") && holds_any(folder, "submissions .timelimit")))
    return ProblemFormat::kattis;
  if (holds_any(folder, "testdata/config.yaml")) return ProblemFormat::hydro;
  const Strings names = files_in(folder);
  if (flat_format_ && has_inputs(names)) return flat_format_;
  for (const char* config : {"config.yaml", "config.yml"}) {
    if (!holds_any(folder, config) || names.size() <= 2) continue;
    const Yaml settings = Yaml::load(folder / config, mebibytes(16));
    if (settings.is_map() && sets_any(settings, "type time memory subtasks cases checker_type filename"))
      return ProblemFormat::hydro;
  }
  if (!has_inputs(names)) return std::nullopt;
  if (holds_any(folder, "config.yml checker.cpp")) return ProblemFormat::luogu;
  if (has_hustoj_marks(names)) return ProblemFormat::hustoj;
  return std::nullopt;
}

Listed Catalogue::entry(const fs::path& folder, ProblemFormat format) const {
  const FormatRow& row = row_of(format);
  Listed listed{printable(folder.filename().native()), std::bind_front(row.read, folder, extensions_),
                format == ProblemFormat::native};
  // In a workspace, a problem goes by its folder's name whatever it calls itself.
  const bool is_in_workspace = folder.parent_path().filename() == "problems" &&
                               !fs::exists(folder.parent_path().parent_path() / "contest.xml");
  if (row.own_id != nullptr && !is_in_workspace) listed.id = plain_id(row.own_id(folder), listed.id);
  return listed;
}

}  // namespace judge::formats
