#pragma once

#include "web/contest/app.hpp"
#include "web/core/router.hpp"

namespace judge::web {

/// How often the clocks of contests move, and open pages are told of changes.
inline constexpr Duration kTick = std::chrono::milliseconds(200);

/// A contest's pages and its API, less those for signing in and for passwords.
Router contest_router();

/// Takes in the accounts file, unless its usernames have lost their leading zeros. Throws InputError.
void enrol_at_start(ContestApp& app);

/// Serves one contest alone, until the server is stopped.
void serve_contest(ContestApp& app);

}  // namespace judge::web
