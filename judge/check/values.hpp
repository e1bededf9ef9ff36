#pragma once

// The numbers and words that matter in output that also prompts and labels.

#include <functional>
#include <set>
#include <string>

namespace judge {

/// The words that occur in a problem's answers.
using Vocabulary = std::set<std::string, std::less<>>;

/// A word is a run of ASCII letters, or of other characters that are not punctuation.
void add_words(Vocabulary& vocabulary, std::string_view answer);

/// Calls `receive` with each number, even one that touches other text, and each word that `is_known`. They
/// are views into `text`. Chinese has no spaces, so there it takes the longest known word at each place.
void for_each_value(std::string_view text, const std::function<bool(std::string_view)>& is_known,
                    const std::function<void(std::string_view)>& receive);

}  // namespace judge
