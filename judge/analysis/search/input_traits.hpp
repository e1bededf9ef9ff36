#pragma once

// What can be told from an input alone. Students' programs are not built like the reference, so its branches
// do not show where theirs go wrong. These are the forms of input that beginners most often forget.

#include "search/draws.hpp"
#include "search/trait.hpp"

namespace judge::search {

void add_draw_traits(const DrawView& view, const DrawRoles& roles, Traits& traits);
/// Of its letters and signs.
void add_text_traits(std::string_view input, Traits& traits);

}  // namespace judge::search
