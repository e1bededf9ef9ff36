// Making the report of marks, and fetching its files.

#include "web/report_pages.hpp"

#include "archive/writer.hpp"
#include "base/message.hpp"
#include "web/gradebook.hpp"
#include "web/views.hpp"

namespace judge::web {
namespace {

constexpr Bytes kLargestReportFile = mebibytes(256);
/// In the report's folder: the contest's marks_version, and then the date.
constexpr const char* kMade = ".judge/made";

Response write_report(Visit& visit) {
  App& app = visit.app;
  return visit.later(
      app.chores, [&visit, &app, state = visit.contest(), chinese = visit.chinese()]() -> Visit::Step {
        const fs::path folder = app.setup.data / "report";
        write_gradebook(state, app.shelf, store::Store(app.setup.database), folder, chinese);
        write_atomically(folder / kMade,
                         std::to_string(state.marks_version()) + "\n" + date_text(state.now()));
        return [&visit] { return visit.go_to("/teacher", tr("The report is ready.")); };
      });
}

Response report_file(Visit& visit) {
  const fs::path folder = visit.app.setup.data / "report";
  const fs::path name = join({visit.path.begin() + 2, visit.path.end()}, "/");
  if (!contains(list_files(folder), name)) refuse_as_missing();
  std::string bytes = read_file(folder / name, kLargestReportFile);
  if (name.extension() != ".html") return download(name.filename(), std::move(bytes));
  // These pages stand alone, and bring a policy of their own that lets them load nothing.
  return {200,
          "text/html; charset=utf-8",
          http::body_of(std::move(bytes)),
          {{"Content-Security-Policy",
            "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:; "
            "frame-ancestors 'none'"}}};
}

Response report_zip(Visit& visit) {
  const fs::path folder = visit.app.setup.data / "report";
  return visit.later(visit.app.chores, [folder, name = visit.contest().rules().id + ".zip"]() -> Visit::Step {
    FileSet files;
    for (const fs::path& each : list_files(folder))
      files[each] = read_file(folder / each, kLargestReportFile);
    if (files.empty()) refuse_as_missing();
    return [response = download(name, archive::zip(files), "application/zip")] { return response; };
  });
}

}  // namespace

Json report_view(const App& app) {
  const fs::path folder = app.setup.data / "report";
  if (!fs::exists(folder / "index.html")) return nullptr;
  Strings made = split(read_or_empty(folder / kMade), "\n");
  made.resize(2);
  return {{"made", made[1]}, {"outdated", made[0] != std::to_string(app.contest().marks_version())}};
}

Routes report_routes() {
  using enum Access;
  return {{"POST", "/teacher/report", teacher, write_report},
          {"GET", "/teacher/report.zip", teacher, report_zip},
          {"GET", "/teacher/report/**", teacher, report_file}};
}

}  // namespace judge::web
