#include "cli/copy_course.hpp"

#include <fmt/format.h>

#include "authoring/next_year.hpp"
#include "cli/course_mirror.hpp"
#include "cli/session.hpp"
#include "course/course_file.hpp"
#include "course/course_record.hpp"
#include "tables/schema.hpp"

namespace judge::cli {
namespace {

FileSet this_years_programs(const sql::Location& database, const std::string& id) {
  const tables::Store store(database);
  if (tables::course_id_in(store.database()) != id) throw InputError("--data does not hold the course " + id);
  if (tables::version_of(store.database()) != tables::migrations().back().version)
    throw InputError("another version of judge stored this course; serve it once with this one");
  return authoring::programs_of(course::load_course(store).value(), store);
}

sql::Location database_of_course(const DataFolder& folder, const std::optional<sql::Location>& postgres,
                                 const fs::path& course_file) {
  std::vector<Message> notices;
  const std::string id = course::read_outline(course_file, notices).id;
  if (!(folder.holds_site() ? folder.course(id).holds_database() : folder.holds_database()))
    throw InputError("--data does not hold the course " + id);
  const sql::Location own = folder.database(postgres);
  return folder.holds_site() ? folder.database_of(id, own) : own;
}

}  // namespace

CourseCopy copy_course(const CopyOrder& order) {
  std::vector<Message> notices;
  const course::Course outline =
      course::read_outline(fs::absolute(order.course_file).lexically_normal(), notices);
  if (fs::exists(order.out) && !(fs::is_directory(order.out) && fs::is_empty(order.out)))
    throw InputError(order.out.string() + " exists; name a new folder");
  CourseCopy made{.id = order.id.empty() ? authoring::next_id(outline, order.shift, present_moment())
                                         : order.id};
  if (!people::is_identifier(made.id))
    throw InputError(fmt::format("{} cannot be an id; {}", in_quotes(made.id), people::kIdentifierRule));
  const FileSet programs = order.database ? this_years_programs(*order.database, outline.id) : FileSet();
  const fs::path workspace = order.workspace ? order.workspace->root() : fs::path();
  const CourseMirror mirror({outline.file.path, workspace, authoring::paths_named_by(outline)});
  fs::create_directories(order.out.parent_path());
  fs::remove(order.out);
  create_folder(order.out, [&](const fs::path& root) {
    made.warnings = mirror.copy_to(root);
    for (const Message& notice :
         authoring::carry_over(outline, root / mirror.name_of(outline.file.path), root, made.id, order.shift))
      made.warnings.push_back(notice.en);
    const fs::path top = root / (workspace.empty() ? fs::path() : mirror.name_of(workspace));
    fs::create_directories(top / "problems");
    const fs::path earlier = Workspace::open(top).earlier_years();
    for (const auto& [name, bytes] : programs) {
      if (is_within((earlier / name).lexically_normal(), earlier)) write_atomically(earlier / name, bytes);
    }
  });
  made.course_file = order.out / mirror.name_of(outline.file.path);
  made.earlier_files = programs.size();
  return made;
}

ExitStatus copy_course_command(Arguments& arguments) {
  Options options;
  std::string file;
  CopyOrder order{{}, {}, {}, {}, std::chrono::weeks(52), {}};
  fs::path data;
  std::optional<sql::Location> postgres;
  arguments.required("COURSE", file, "This year's course file");
  arguments.text("--out", "DIR", "A new folder", order.out);
  arguments.option("--shift", "TIME", "How far its dates move; 52w by default, which keeps their weekdays",
                   [&](const std::string& text) { order.shift = authoring::parse_shift(text); });
  arguments.text("--id", "ID", "The new course's; by default, the old one with the new year", order.id);
  arguments.text("--data", "DIR", "This year's data, whose programs become the new course's earlier ones",
                 data);
  arguments.option("--database", "URL", "For data that is in PostgreSQL",
                   [&](const std::string& text) { postgres = sql::Location::postgres(text); });
  options.declare_basics(arguments);
  arguments.parse();

  if (order.out.empty()) throw InputError("--out is required; see `judge copy-course --help`");
  options.look_for_workspace_around(file);
  Session session(options, {});
  order.course_file = file;
  if (options.workspace) order.workspace = session.found_workspace();
  order.out = (fs::absolute(order.out) / "").lexically_normal().parent_path();
  if (!data.empty() || postgres) order.database = database_of_course(DataFolder(data), postgres, file);
  const CourseCopy made = copy_course(order);
  for (const std::string& warning : made.warnings) session.terminal().warn(warning);
  session.say(
      fmt::format("Made the course {}, in {}. Its dates have moved by {} days, and its class list has "
                  "only the staff.\n",
                  made.id, printable(made.course_file.native()), order.shift.count()));
  if (order.database) session.say(fmt::format("Files of this year's programs: {}.\n", made.earlier_files));
  session.answer({{"course", made.id}, {"file", made.course_file.string()}});
  return ExitStatus::done;
}

}  // namespace judge::cli
