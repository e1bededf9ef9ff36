#include "grade/known_solutions.hpp"

#include <fmt/core.h>

#include <array>

#include "base/error.hpp"
#include "base/files.hpp"

namespace judge::grade {
namespace {

struct Label {
  std::string_view name;
  Verdict verdict;
};

constexpr std::array kLabels{Label{"accepted", Verdict::AC},
                             Label{"partially_accepted", Verdict::PC},
                             Label{"wrong_answer", Verdict::WA},
                             Label{"time_limit_exceeded", Verdict::TLE},
                             Label{"memory_limit_exceeded", Verdict::MLE},
                             Label{"run_time_error", Verdict::RE},
                             Label{"compile_error", Verdict::CE}};

}  // namespace

bool KnownSolution::is_borne_out_by(const Result& result) const {
  const Verdict expected = std::ranges::find(kLabels, label, &Label::name)->verdict;
  if (expected == Verdict::PC) return result.score > 0 && result.score < result.max_score;
  return result.verdict == expected || (expected == Verdict::WA && result.verdict == Verdict::PE);
}

std::vector<KnownSolution> find_known_solutions(const Problem& problem, const fs::path& folder) {
  Strings labels;
  for (const Label& label : kLabels) labels.emplace_back(label.name);
  const Strings present = list_folders(folder);
  for (const std::string& name : present) {
    if (contains(labels, name)) continue;
    throw InputError(fmt::format("{} is not a label{}", (folder / name).string(), suggestion(name, labels)));
  }

  std::vector<KnownSolution> solutions;
  if (problem.has(Role::reference)) {
    const fs::path& reference = problem.programs.at(Role::reference);
    solutions.push_back({reference.filename(), labels.front(), reference});
  }
  for (const std::string& label : labels) {
    if (!contains(present, label)) continue;
    for (const fs::path& file : list_files(folder / label)) {
      const fs::path name = label / *file.begin();
      if (solutions.empty() || solutions.back().name != name)
        solutions.push_back({name, label, folder / name});
    }
  }
  return solutions;
}

}  // namespace judge::grade
