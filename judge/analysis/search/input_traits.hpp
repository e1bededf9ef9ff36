#pragma once

// What can be told from an input alone. Students' programs are not built like the reference, so its branches
// do not show where theirs go wrong. These are the forms of input that beginners most often forget.

#include "search/draws.hpp"
#include "search/trait.hpp"

namespace judge::search {

/// `unit` is the draw that stands for 1 in a real, and `constants` are the reference's.
void add_draw_traits(const DrawView& view, const DrawRoles& roles, std::int64_t unit,
                     const std::vector<double>& constants, Traits& traits);
/// Of an answer that repeats one of the single values, or lies next to it.
void add_repeated_traits(const DrawView& view, const std::vector<double>& printed, Traits& traits);
/// Of its letters and signs.
void add_text_traits(std::string_view input, Traits& traits);

}  // namespace judge::search
