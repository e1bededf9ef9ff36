#pragma once

// Makes one submission of a student's files, in the same way at every door. It keeps every source and header:
// which of them are built is settled later, by grade/readings.hpp.

#include <set>

#include "base/message.hpp"
#include "intake/download.hpp"
#include "problem/problem.hpp"
#include "toolchain/submission.hpp"

namespace judge::intake {

/// Files of a download, by the paths that their student gave them.
using OwnFiles = std::map<fs::path, const File*>;

struct GatheredProgram {
  toolchain::Submission submission{};
  /// Why a failure could be judge's misreading of its text; empty if it could not.
  Message doubt{};
  /// Everything that was handed in, as it came. Empty if that is no more than the submission's files.
  FileSet sent{};
  /// The names of what was handed in beside the submission's files.
  Strings others{};
  /// For answers: grade::asked_text.
  std::string asked{};
};

/// Whether there is more to a source than white space and comments.
bool has_code(const File& file, const toolchain::Language& language);

/// `languages` has the language of each source that has code. If only one language has a source that is named
/// main, solution or for the problem, the others' are taken for tools or leftovers. Returns those that
/// remain.
std::set<const toolchain::Language*> answer_languages(
    const std::map<fs::path, const toolchain::Language*>& languages, const Problem& problem);

/// `code` has the sources in `language`, and any headers. Folders around them all are left out of their
/// names. `start`, if it is not empty, is the one in which the teacher has said that the program starts.
GatheredProgram gather_program(const Download& download, const OwnFiles& code,
                               const toolchain::Language& language, const fs::path& start = {});

/// The same for a project, of which every file is kept but what an earlier build has left. Its top folder is
/// the one that the build belongs in, and of the files outside it only documents are kept.
GatheredProgram gather_project(const Download& download, const OwnFiles& files,
                               const toolchain::Language& language, const Project& project);

}  // namespace judge::intake
