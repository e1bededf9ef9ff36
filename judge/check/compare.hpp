#pragma once

#include "base/fd.hpp"
#include "check/verdict.hpp"
#include "problem/problem.hpp"

namespace judge {

/// AC, or WA or PE with the first difference. Both files are read as streams of bytes, in constant memory.
///
///   tokens  the same words, whatever white space separates them
///   lines   the same lines, less white space at their ends and empty lines at the end
///   exact   the same bytes
///   reals   tokens, with numbers allowed an absolute or relative error
///   token_lines  the same words, on the same lines
///   exact_lines  the same lines, however they end
Judgement compare(const Fd& answer, const Fd& output, const Comparison& comparison);

/// Whether compare would say AC.
bool matches(const Fd& answer, const Fd& output, const Comparison& comparison);

}  // namespace judge
