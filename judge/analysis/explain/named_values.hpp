#pragma once

// Findings in the words of one program: its names, and the values that they had in its trace.

#include "grade/result.hpp"
#include "syntax/tokens.hpp"

namespace judge::explain {

/// Rewords a finding of a bad index, divisor or pointer, if the trace shows which it was. `file` is the
/// finding's, as the trace names it.
void name_values(grade::Finding& finding, const std::string& file, const grade::Trace& trace,
                 syntax::Grammar grammar);

/// Such as "`i` is 3 and `n` is 3", for up to three plain variables on a step's line; empty if it has none.
Message values_on_line(const grade::Trace& trace, std::size_t step, syntax::Grammar grammar);

}  // namespace judge::explain
