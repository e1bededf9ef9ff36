#pragma once

// From a student's files to the program that is judged, in the same way for a download and on the server.

#include "base/message.hpp"
#include "intake/download.hpp"
#include "intake/programs.hpp"
#include "toolchain/sources.hpp"

namespace judge::intake {

struct GatheredProgram {
  toolchain::Submission submission{};
  /// Why a failure could be judge's misreading of its text; empty if it could not.
  Message doubt{};
};

/// `files` are the download's, in the order of the sources from which `program` was assembled.
GatheredProgram gather_program(const Download& download, const ProgramFiles& program,
                               const toolchain::Language& language, const std::vector<const File*>& files);

/// Writes a file that was sent under its own name, and returns its path. Throws Refusal if the name could
/// lead elsewhere.
fs::path save_upload(const TemporaryFolder& folder, const std::string& name, std::string_view bytes);

/// Finds the one program among the files that a student sent, which may be archives. It is in the first of
/// `allowed` in which any of them is written. Throws Refusal if there is no program, or if there are several.
GatheredProgram read_upload(const FileSet& sent, const std::vector<const toolchain::Language*>& allowed,
                            const toolchain::Languages& languages, const std::string& encoding);

}  // namespace judge::intake
