#pragma once

#include "grade/grader.hpp"
#include "repair/repair.hpp"
#include "repair/revision.hpp"

namespace judge::repair {

/// Nothing unless the revision, built as any submission is, is accepted and passes the `fresh` cases. Any of
/// its edits that it can do without is left out.
std::optional<Found> prove(grade::Grader& grader, Trials& trials, Revision revision,
                           const std::vector<Case>& fresh);

/// For a revision that is known to fail a fresh case, as one with a second fault would. It must be accepted,
/// and of the first fresh cases mend at least half of those that the student's source fails, and break none.
std::optional<Found> prove_partly(grade::Grader& grader, Trials& trials, const Revision& revision,
                                  const std::vector<Case>& fresh);

}  // namespace judge::repair
