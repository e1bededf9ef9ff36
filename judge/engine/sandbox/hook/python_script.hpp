#pragma once

// CPython spends longer on shutting down than a small script does on running, since it writes to every page
// that it shares with its server. So the hook runs the script, by the call that the interpreter was about to
// make, and skips the shutdown where that would have no effect.

#include <cstdio>

namespace judge::sandbox {

/// Call it in the server. Returns false if the program is not CPython.
bool prepare_for_python();

/// Call it in a fork.
[[noreturn]] void run_python(FILE* script, const char* path);

}  // namespace judge::sandbox
