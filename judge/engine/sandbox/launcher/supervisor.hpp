#pragma once

#include "sandbox/channel.hpp"
#include "sandbox/launcher/spawn.hpp"

namespace judge::sandbox {

/// Carries out one request: starts the run, holds it to its limits, and reaps every process of it.
/// Or it starts a fork server. The run is stopped early if the judge asks for that on `channel`, or goes
/// away.
Reply supervise(BoxState& box, const Channel& channel, const LauncherRequest& request, std::vector<Fd> files);

}  // namespace judge::sandbox
