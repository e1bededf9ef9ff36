#pragma once

// The kinds of number on which a first course's programs turn.

#include <cstdint>
#include <string_view>
#include <vector>

namespace judge::search {

/// Wide enough for the sum or the product of any two draws.
using Wide = __int128;

std::int64_t saturated(Wide number);
bool is_prime(std::int64_t number);
/// The greatest that is at most `number`, or 2.
std::int64_t prime_below(std::int64_t number);
/// Rounded down; 0 for a negative number.
std::int64_t square_root(std::int64_t number);

/// The first few.
std::vector<double> numbers_in(std::string_view text);

}  // namespace judge::search
