#pragma once

// Blanks in a reference: /*[*/ and /*]*/ around each, or in Python #[ and #] on lines of their own.

#include "problem/questions.hpp"

namespace judge {

/// `file` is the reference's name. Throws InputError.
QuestionSet blanks_in(std::string_view source, const fs::path& file);

/// What is typed for a blank, as code: with no full-width signs outside its strings, and no comment at its
/// ends. Nothing if it could change what is around the blank, as an open bracket, string or comment would.
std::optional<std::string> as_filling(const QuestionSet& blanks, std::size_t blank, std::string_view typed);

/// The program with these fillings, one for each blank.
std::string filled_in(const QuestionSet& blanks, const Strings& fillings);

/// The source with the marks of a blank around each of these places, which are in order. A place in Python
/// is whole lines.
std::string with_blanks(std::string source, const fs::path& file,
                        const std::vector<std::pair<std::size_t, std::size_t>>& places);

}  // namespace judge
