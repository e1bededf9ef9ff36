#pragma once

#include "base/files.hpp"
#include "problem/problem.hpp"

namespace judge::testgen {

/// The files of a problem's unit tests, less the body and the parameters of each test that is no sample. No
/// line moves.
FileSet without_hidden_bodies(FileSet tests, const Problem& problem);

}  // namespace judge::testgen
