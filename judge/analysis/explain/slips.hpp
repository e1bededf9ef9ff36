#pragma once

// Beginners' usual slips. Each is named only when the source and the result both bear it out.

#include <functional>

#include "grade/result.hpp"
#include "syntax/tree.hpp"

namespace judge::explain {

using syntax::Tokens;

/// Full-width punctuation, Windows-only headers, void main, %I64d, system("pause"), and freopen.
/// `is_compiled_in` says whether a text survives preprocessing.
std::vector<grade::Finding> source_slips(const Tokens& source, const Problem& problem,
                                         const grade::Result& result,
                                         const std::function<bool(std::string_view)>& is_compiled_in);

/// For a program that fails: printf where a file is meant, print where the caller wants a result, and an
/// array that is sized by a variable before that is read. `model` is the reference, if that is in the same
/// language.
std::vector<grade::Finding> structure_slips(const syntax::SyntaxTree& tree, const syntax::SyntaxTree& model,
                                            const Problem& problem);

/// The line of a loop that would not notice the end of the input; 0 if there is none.
int loop_blind_to_end_of_input(const Tokens& source);

/// Prompts, debugging text, spaces, letter case, full-width punctuation or rounding, if that is all that
/// keeps the output from being right. `accepts` judges an output.
std::optional<grade::Finding> output_slip(const Tokens& source, const std::string& expected,
                                          const std::string& actual,
                                          const std::function<bool(const std::string&)>& accepts);

/// Each full-width mark, with the ASCII one that was meant.
const std::vector<std::pair<std::string_view, std::string_view>>& full_width_marks();

}  // namespace judge::explain
