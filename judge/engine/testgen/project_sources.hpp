#pragma once

#include "problem/project.hpp"
#include "toolchain/sources.hpp"

namespace judge::testgen {

/// Lays a project out for its build, with the `provided` files over it. Text becomes UTF-8 with LF, unless
/// `raw`. A file that the build names in another letter case gets that name, as it has on Windows.
toolchain::Sources lay_out_project(const toolchain::Submission& submission, const Project& project,
                                   const FileSet& provided, bool raw);

/// All the files of one of the teacher's own projects, or a lone source.
FileSet read_project_files(const fs::path& path);

}  // namespace judge::testgen
