#pragma once

#include "base/files.hpp"
#include "problem/problem.hpp"

namespace judge::testgen {

/// The files of a problem's unit tests, with the body of each test that is no sample left empty. No line
/// moves.
FileSet without_hidden_bodies(FileSet tests, const Problem& problem);

}  // namespace judge::testgen
