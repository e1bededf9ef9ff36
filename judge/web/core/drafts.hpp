#pragma once

// What the editor sends besides a program.

#include "web/core/request_context.hpp"

namespace judge::web {

/// Keeps the form's "source" and "language" as the account's draft for a problem, and leads back to `page`.
Response save_draft(RequestContext& context, const std::string& activity, const std::string& problem,
                    const std::vector<jobs::LanguageEntry>& languages, const std::string& page);

/// See jobs::Trial::tag.
std::string trial_tag(const RequestContext& context);

}  // namespace judge::web
