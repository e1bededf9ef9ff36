#pragma once

#include "jobs/entries.hpp"
#include "web/core/router.hpp"

namespace judge::web {

/// For disk.html: the disk's use, and the backups.
Json disk_view(const RequestContext& context);
/// For a backup at once. A course that is in a site leaves that to the site's admins.
std::vector<Route<RequestContext>> backup_routes();

/// The workers, the queue and the disk, with what the teacher should be warned of.
Json workers_view(const RequestContext& context, const tables::Store& store,
                  const std::vector<jobs::LanguageEntry>& languages_needed);

}  // namespace judge::web
