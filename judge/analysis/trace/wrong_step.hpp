#pragma once

// Where a run goes wrong, and where the values there came from.

#include "grade/result.hpp"
#include "trace/recording.hpp"

namespace judge::trace {

/// Null if the step has no such variable.
const std::string* value_in(const grade::Trace::Step& step, const std::string& name);
/// The step before this one in the same call.
std::optional<std::size_t> previous_in_call(const std::vector<grade::Trace::Step>& steps, std::size_t index);

/// Where the first word of `actual` that is not the answer's begins. Nothing if there is none, or if the
/// problem may accept a word that differs.
std::optional<std::size_t> first_wrong_word(const Problem& problem, const std::string& answer,
                                            const std::string& actual);

/// The step that prints the first wrong word, or else crashes, or else ends the program too soon. `answer`
/// may be null.
std::optional<std::size_t> failing_step(const Recording& recording, const Problem& problem,
                                        const std::string* answer);

/// The first step of `own` that does something else than `mended`, whose lines have the same numbers, does.
std::optional<std::size_t> parting_step(const grade::Trace& own, const grade::Trace& mended);

/// Follows the values that the first wrong step uses back to up to three statements that made them.
std::vector<grade::Finding> origins_of_fault(const grade::Trace& trace, syntax::Grammar grammar);

}  // namespace judge::trace
