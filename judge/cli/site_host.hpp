#pragma once

#include "cli/server.hpp"

namespace judge::cli {

/// Serves the site whose file the options name, until the process ends. Throws Error.
[[noreturn]] void serve_several(const ServeOptions& options);

}  // namespace judge::cli
