#include "search/numbers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "edits/pieces.hpp"

namespace judge::search {
namespace {

Wide power_modulo(Wide base, std::int64_t exponent, std::int64_t modulus) {
  Wide power = 1;
  for (; exponent > 0; exponent /= 2, base = base * base % modulus) {
    if (exponent % 2 == 1) power = power * base % modulus;
  }
  return power;
}

}  // namespace

std::int64_t saturated(Wide number) {
  return static_cast<std::int64_t>(std::clamp<Wide>(number, -INT64_MAX, INT64_MAX));
}

/// Miller and Rabin's test, which is exact with these bases.
bool is_prime(std::int64_t number) {
  constexpr std::array kBases{2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
  if (number < 2) return false;
  for (const int base : kBases) {
    if (number % base == 0) return number == base;
  }
  const int twos = std::countr_zero(static_cast<std::uint64_t>(number - 1));
  return std::ranges::all_of(kBases, [&](int base) {
    Wide power = power_modulo(base, (number - 1) >> twos, number);
    if (power == 1) return true;
    for (int step = 1; step < twos && power != number - 1; ++step) power = power * power % number;
    return power == number - 1;
  });
}

std::int64_t prime_below(std::int64_t number) {
  while (number > 2 && !is_prime(number)) --number;
  return std::max<std::int64_t>(number, 2);
}

std::int64_t square_root(std::int64_t number) {
  if (number <= 0) return 0;
  const auto root = static_cast<std::int64_t>(std::sqrt(static_cast<long double>(number)));
  return Wide{root} * root > number ? root - 1 : root;
}

std::vector<double> numbers_in(std::string_view text) {
  std::vector<double> numbers;
  for (const std::string_view piece : edits::pieces_of(text, 40)) {
    if (edits::is_number_piece(piece)) numbers.push_back(parse_number<double>(piece).value_or(0));
  }
  return numbers;
}

}  // namespace judge::search
