#include "web/core/worker_view.hpp"

#include <fmt/format.h>

#include "jobs/worker.hpp"
#include "report/view.hpp"

namespace judge::web {

Json disk_view(const RequestContext& context) {
  const Services& services = context.services;
  DailyBackups& backups = services.site.backups.value();
  const DailyBackups::Status status = backups.status();
  std::error_code unknown;
  const fs::space_info disk = fs::space(services.host.data, unknown);
  const auto size_text = [](std::uintmax_t bytes) {
    const double mebibytes = static_cast<double>(bytes) / (1 << 20);
    return mebibytes < 1000 ? fmt::format("{:.1f} MiB", mebibytes)
                            : fmt::format("{:.1f} GiB", mebibytes / 1024);
  };
  return {{"data_size", status.data_size ? size_text(status.data_size->size()) : ""},
          {"backups_size", size_text(status.backups_size.size())},
          {"disk_free", unknown ? "" : size_text(disk.available)},
          {"backups_are_off", status.is_off},
          {"is_backing_up", status.is_running},
          {"last_backup", status.last ? to_minute_string(*status.last, context.course().zone) : ""},
          {"backup_count", status.count},
          {"backups_folder", services.is_in_site() ? "" : printable(backups.folder().native())},
          {"backup_failure", report::view_of(services.site.host.for_pages(status.failure))}};
}

std::vector<Route<RequestContext>> backup_routes() {
  const auto back_up = [](RequestContext& context) {
    if (context.services.is_in_site()) refuse_as_missing();
    context.services.site.backups->make_one_now();
    return context.redirect("/teacher", tr("The backup has begun."));
  };
  return {{"POST", "/teacher/backup", Access::teacher, back_up}};
}

Json workers_view(const RequestContext& context, const tables::Store& store,
                  const std::vector<jobs::LanguageEntry>& languages_needed) {
  std::vector<jobs::WorkerInfo> workers_info;
  Json workers = Json::array();
  for (const tables::WorkerRow& row : store.queue().workers()) {
    const jobs::WorkerInfo info = jobs::decode_worker_info(row.description);
    const bool is_lost = row.silent_for > jobs::kLeaseTerm;
    if (!is_lost) workers_info.push_back(info);
    Strings languages;
    for (const auto& [id, compiler] : info.compilers) languages.push_back(id);
    workers.push_back(
        {{"name", info.name},
         {"jobs", info.jobs},
         {"sandbox", info.sandbox},
         {"languages", join(languages, ", ")},
         {"lost", is_lost},
         {"pace", fmt::format("{:.1f} ms", std::chrono::duration<double, std::milli>(info.pace).count())}});
  }
  tables::Backlog total;
  for (const tables::Backlog& line : store.queue().backlog())
    total = {"", total.waiting + line.waiting, total.running + line.running,
             std::max(total.longest_wait, line.longest_wait)};
  std::vector<Message> warnings = jobs::warnings_about(workers_info, languages_needed);
  constexpr Bytes kLowOnDisk = mebibytes(200);
  std::error_code unknown;
  if (const fs::space_info disk = fs::space(context.services.host.data, unknown);
      !unknown && disk.available < kLowOnDisk.size())
    warnings.push_back(tr("The server's disk is nearly full."));
  return {{"workers", workers},
          {"disk", disk_view(context)},
          {"warnings", report::views_of(warnings)},
          {"queued", total.waiting},
          {"in_hand", total.running},
          {"longest_wait", std::chrono::floor<std::chrono::seconds>(total.longest_wait).count()}};
}

}  // namespace judge::web
