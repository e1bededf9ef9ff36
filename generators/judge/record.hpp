#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace judge {

/// The draws that a generator made, each as its distance from the low end of its range. They are nested
/// as the generator's parts were (a board, a row of it), so that editing one part disturbs no other.
struct Record {
  std::vector<std::uint64_t> draws;
  std::vector<Record> parts;

  /// Such as "3 ( 0 1 ) ( 2 )".
  std::string text() const {
    std::string result;
    for (const std::uint64_t draw : draws) result += std::to_string(draw) + ' ';
    for (const Record& part : parts) result += "( " + part.text() + ") ";
    return result;
  }

  static Record parse(const std::string& text) {
    Record whole;
    std::vector<Record*> open{&whole};
    bool in_number = false;
    for (const char letter : text) {
      const bool digit = letter >= '0' && letter <= '9';
      if (digit && !in_number) open.back()->draws.push_back(0);
      if (digit)
        open.back()->draws.back() = open.back()->draws.back() * 10 + static_cast<unsigned>(letter - '0');
      if (letter == '(') open.push_back(&open.back()->parts.emplace_back());
      if (letter == ')' && open.size() > 1) open.pop_back();
      in_number = digit;
    }
    return whole;
  }
};

}  // namespace judge
