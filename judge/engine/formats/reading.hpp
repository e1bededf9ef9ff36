#pragma once

// What the readers of other judges' formats share. They all throw InputError, and write nothing in a package.

#include <functional>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/yaml.hpp"
#include "problem/problem.hpp"

namespace judge::formats {

/// One problem of a package, not yet read, so that a fault in it does not keep the others from use.
struct Listed {
  std::string id;
  std::function<Problem()> read;
  /// Whether it is a folder with our own problem.yaml.
  bool is_native = false;
  /// The format from which it is written out in ours to be read; may be empty.
  std::string drafted_from{};
};

/// The extensions of the languages that judge knows, in lower case.
using Extensions = Strings;

Problem read_kattis(const fs::path& folder, const Extensions& extensions);
Problem read_polygon(const fs::path& folder, const Extensions& extensions);
/// `folder` has problem.yaml and testdata/, or is such a testdata/.
Problem read_hydro(const fs::path& folder, const Extensions& extensions);
Problem read_luogu(const fs::path& folder, const Extensions& extensions);
Problem read_hustoj(const fs::path& folder, const Extensions& extensions);
/// Each item becomes a HUSTOJ data folder beneath `scratch` when it is read.
std::vector<Listed> list_fps(const fs::path& file, const fs::path& scratch, const Extensions& extensions);
/// These two write each problem beneath `scratch`, in our own format, when it is read.
std::vector<Listed> list_moodle(const fs::path& file, const fs::path& scratch, const Extensions& extensions);
Listed list_vpl(const fs::path& typed, const fs::path& scratch, const Extensions& extensions);
bool has_vpl_name(const fs::path& file);
std::vector<fs::path> vpl_files_in(const fs::path& folder);
std::vector<Listed> list_lemon(const fs::path& file, const Extensions& extensions);

/// The ids that these give themselves; empty if they give none.
std::string polygon_id(const fs::path& folder);
std::string hydro_id(const fs::path& folder);

bool has_hustoj_marks(const Strings& file_names);

/// A ready-made problem with no tests yet, named for its folder.
Problem start_problem(const fs::path& folder, ProblemFormat format);

/// Throws InputError for a feature that judge lacks and that would change a verdict.
[[noreturn]] void refuse(const Problem& problem, std::string_view feature);

/// Checks that its files exist and lie inside the package, and that it is within judge's limits.
void check_package(Problem& problem);

/// Adds a group and its tests. Its points are the most that the tests, which have theirs, can earn.
void add_group(Problem& problem, Group group, std::vector<TestSource> tests);

/// Makes the commonest limits of the tests the problem's own.
void gather_limits(Problem& problem);

/// Adds each source in a folder, which need not exist, as an accepted solution.
void add_accepted_solutions(Problem& problem, const fs::path& folder, const Extensions& extensions);

/// The visible files directly in a folder, in natural order.
Strings files_in(const fs::path& folder);

/// The file of this name, or else the one that differs only in letter case, as it would be on Windows.
fs::path find_file(const fs::path& folder, const std::string& name);

/// Made from any title; `spare` if nothing of it can be used.
std::string plain_id(std::string_view title, const std::string& spare);

Duration from_seconds(double seconds);

}  // namespace judge::formats
