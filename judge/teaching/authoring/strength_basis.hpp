#pragma once

#include "base/files.hpp"

namespace judge::authoring {

/// A digest of all that `judge strengthen` takes from a problem and its workspace, which is neither its title
/// nor its statements. `verification` is what `judge verify --json` printed for it, and names the compilers.
std::string strength_basis(const fs::path& folder, const std::string& verification);

}  // namespace judge::authoring
