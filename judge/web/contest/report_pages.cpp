// Making the report of marks, and fetching its files.

#include "web/contest/report_pages.hpp"

#include "archive/writer.hpp"
#include "base/message.hpp"
#include "web/contest/marks_report.hpp"
#include "web/contest/views.hpp"

namespace judge::web {
namespace {

constexpr Bytes kLargestReportFile = mebibytes(256);
/// In the report's folder: the contest's marks_version, and then the date.
constexpr const char* kMade = ".judge/made";

Response write_report(ContestRequest& context) {
  ContestApp& app = context.app;
  return context.later(
      app.services.teacher_work,
      [&context, &app, state = context.contest(), chinese = context.chinese()]() -> RequestContext::Step {
        const fs::path folder = app.report_folder();
        write_marks_report(state, app.services.snapshots, app.connect(), folder, chinese);
        write_atomically(folder / kMade,
                         std::to_string(state.marks_version()) + "\n" + date_text(state, state.now()));
        return [&context] { return context.go_to("/teacher", tr("The report is ready.")); };
      });
}

Response report_file(ContestRequest& context) {
  const fs::path folder = context.app.report_folder();
  const fs::path name = join({context.path.begin() + 2, context.path.end()}, "/");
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

Response report_zip(ContestRequest& context) {
  const fs::path folder = context.app.report_folder();
  return context.later(context.app.services.teacher_work,
                       [folder, name = context.contest().rules().id + ".zip"]() -> RequestContext::Step {
                         FileSet files;
                         for (const fs::path& each : list_files(folder))
                           files[each] = read_file(folder / each, kLargestReportFile);
                         if (files.empty()) refuse_as_missing();
                         return [response = download(name, archive::zip(files), "application/zip")] {
                           return response;
                         };
                       });
}

}  // namespace

Json report_view(const ContestApp& app) {
  const fs::path folder = app.report_folder();
  if (!fs::exists(folder / "index.html")) return nullptr;
  Strings made = split(read_or_empty(folder / kMade), "\n");
  made.resize(2);
  return {{"made", made[1]}, {"outdated", made[0] != std::to_string(app.contest().marks_version())}};
}

ContestRoutes report_routes() {
  using enum Access;
  return {{"POST", "/teacher/report", teacher, write_report},
          {"GET", "/teacher/report.zip", teacher, report_zip},
          {"GET", "/teacher/report/**", teacher, report_file}};
}

}  // namespace judge::web
