#include "explain/one_cause.hpp"

#include <ranges>

namespace judge::explain {
namespace {

using grade::Finding;

/// Whether the fault that `cause` teaches about also shows as that of `effect`.
bool brings_about(const Finding& cause, const Finding& effect) {
  const bool is_together = cause.file == effect.file && (cause.line == effect.line || effect.line == 0);
  const std::string_view lesson = effect.lesson();
  if (cause.kind == grade::kEarlySize)
    return effect.kind != cause.kind && effect.kind != grade::kRepair &&
           contains(words("unset-variable array-size"), lesson);
  if (cause.kind == grade::kWrongStream)
    return is_together && effect.kind != grade::kRepair && effect.kind != cause.kind;
  if (cause.lesson() == "address")
    return contains(words("unset-variable null-pointer format"), lesson) && effect.kind != grade::kRepair;
  return cause.lesson() == "format" && is_together && lesson == "unset-variable" &&
         effect.kind == grade::kSuspiciousCode;
}

/// A repair is proved, and a run shows more than a compiler suspects.
int weight_of(const Finding& finding) {
  if (finding.kind == grade::kRepair) return 2;
  return finding.kind == grade::kSuspiciousCode ? 0 : 1;
}

bool tells_better(const Finding& one, const Finding& other) {
  const bool is_together = one.file == other.file && (one.line == other.line || other.line == 0);
  if (other.kind == grade::kSuspectLine) return is_together && one.kind != other.kind;
  if (one.lesson().empty() || one.lesson() != other.lesson() || weight_of(one) <= weight_of(other))
    return false;
  return one.lesson() == "unset-variable" ? is_together || other.kind == grade::kSuspiciousCode
                                          : is_together && other.kind == grade::kSuspiciousCode;
}

}  // namespace

void join_findings(std::vector<Finding>& findings) {
  // A slip that is named from the source alone gives its words to a repair of its line, and any other repair
  // shows that it did no harm.
  const bool is_repaired = contains(findings | std::views::transform(&Finding::kind), grade::kRepair);
  const auto is_named_slip = [](const Finding& each) {
    return each.kind == grade::kPrintForReturn || each.kind == grade::kEarlySize ||
           each.kind == grade::kWrongStream;
  };
  for (Finding& repair : findings) {
    for (const Finding& slip : findings) {
      if (repair.kind != grade::kRepair || !is_named_slip(slip) || slip.line != repair.line ||
          slip.file != repair.file)
        continue;
      std::tie(repair.message, repair.gist, repair.own_lesson) =
          std::tuple(slip.message, slip.gist, slip.lesson());
    }
  }
  const std::vector<Finding> all = findings;
  if (is_repaired) std::erase_if(findings, is_named_slip);
  std::erase_if(findings, [&](const Finding& each) {
    return each.kind.audience == grade::Audience::author_as_hint &&
           std::ranges::any_of(all, [&](const Finding& rival) {
             return brings_about(rival, each) || tells_better(rival, each);
           });
  });
}

}  // namespace judge::explain
