#pragma once

// One student's files for one problem, as `judge run`, the site and the API get them.

#include "intake/programs.hpp"
#include "marks/assignment.hpp"

namespace judge::intake {

/// Where files are handed in.
struct Door {
  const toolchain::Languages& languages;
  const Problem& problem;
  /// Not empty. Of several that share an extension, the first is used.
  std::vector<const toolchain::Language*> allowed;
  /// The one that the student picked, which is used if any source is in it; may be null.
  const toolchain::Language* chosen = nullptr;
  /// For all the files together, as they are sent.
  Bytes largest = marks::kUsualHandInSize;
  /// A trial run can do without a report.
  bool wants_all_files = true;
};

/// Writes a file that was sent under its own name, and returns its path. Throws Refusal if the name could
/// lead elsewhere.
fs::path save_upload(const TemporaryFolder& folder, const std::string& name, std::string_view bytes);

/// Takes all of a download for one student's. Throws Refusal if it has no program, or if the language cannot
/// be told.
GatheredProgram program_in(const Download& download, const Door& door);

/// The same for files that were sent, which may be archives. It also refuses what is past the limits, and a
/// project that lacks a required file.
GatheredProgram read_upload(FileSet sent, const Door& door, const std::string& encoding);

/// Those of the files that read_upload took which are neither code nor an editor's leftovers, unpacked.
FileSet documents_in(const FileSet& sent, const toolchain::Languages& languages, const std::string& encoding);

}  // namespace judge::intake
