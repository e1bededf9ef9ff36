#pragma once

#include "base/fd.hpp"
#include "check/values.hpp"
#include "check/verdict.hpp"
#include "problem/problem.hpp"

namespace judge {

/// AC, or WA or PE with the first difference. Except for values, both files are read as streams of bytes, in
/// constant memory.
///
///   tokens  the same words, whatever white space separates them
///   lines   the same lines, less white space at their ends and empty lines at the end
///   exact   the same bytes
///   reals   tokens, with numbers allowed an absolute or relative error
///   token_lines  the same words, on the same lines
///   exact_lines  the same lines, however they end
///   values  the output's last values are the answer's, and any before them are in prompts; `vocabulary` is
///           that of all the answers
Judgement compare(const Fd& answer, const Fd& output, const Comparison& comparison,
                  const Vocabulary& vocabulary = {});

/// Whether neither this output nor any that starts with it can be accepted. Not for values.
bool is_too_long_to_match(const Fd& answer, const Fd& output, const Comparison& comparison);

/// Whether compare would say AC, whatever the vocabulary.
bool matches(const Fd& answer, const Fd& output, const Comparison& comparison);

}  // namespace judge
