#pragma once

#include <functional>

#include "sandbox/protocol.hpp"

namespace judge::sandbox {

/// Runs `serve` in a child process, which is process 1 of new namespaces if `isolation` has them, and
/// returns when it and all of its descendants are gone. The caller stays outside, where it can still
/// remove cgroups and folders however the child or the judge ended.
void keep(Isolation isolation, const std::function<void()>& serve);

}  // namespace judge::sandbox
