#include "formats/native_draft.hpp"

#include <fmt/format.h>

#include <numeric>

#include "base/hash.hpp"
#include "problem/native_format.hpp"

namespace judge::formats {

Strings NativeDraft::add_groups(const std::vector<double>& weights) {
  const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
  const bool has_needed = contains(weights, 0);
  yaml += "groups:\n";
  if (has_needed) yaml += fmt::format("  - {{name: all, points: {}}}\n", total == 0 ? 100 : 0);
  Strings groups(weights.size(), "all");
  int count = 0;
  for (std::size_t first = 0, end = 0; first < weights.size(); first = end) {
    while (end < weights.size() && weights[end] == weights[first]) ++end;
    if (weights[first] == 0) continue;
    const std::string name = fmt::format("part{}", ++count);
    for (std::size_t test = first; test < end; ++test) groups[test] = name;
    yaml += fmt::format("  - {{name: {}, points: {}, scoring: sum{}}}\n", name,
                        100 * weights[first] * static_cast<double>(end - first) / total,
                        has_needed ? ", depends_on: all" : "");
  }
  return groups;
}

Problem read_draft(NativeDraft draft, const std::string& id, const fs::path& scratch,
                   const Extensions& extensions) {
  draft.files[std::string(kProblemFile)] = std::move(draft.yaml);
  const fs::path folder = scratch / Fingerprint().add_all(draft.files).hex().substr(0, 24) / id;
  if (!fs::exists(folder)) {
    fs::create_directories(folder.parent_path());
    create_folder(folder, [&](const fs::path& staging) { create_files(staging, draft.files); });
  }
  return read_native_problem(folder, extensions);
}

void decline(const std::string& name, const std::string& reason) {
  throw InputError(fmt::format("{} is declined, since {}", in_quotes(name), printable(reason)));
}

}  // namespace judge::formats
