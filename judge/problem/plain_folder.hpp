#pragma once

#include "problem/problem.hpp"

namespace judge {

/// Reads a folder of NAME.in with NAME.ans or NAME.out: 100 points split evenly, and default limits.
/// Throws InputError.
Problem read_plain_folder(const fs::path& folder);

}  // namespace judge
