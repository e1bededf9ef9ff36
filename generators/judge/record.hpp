#pragma once

#include <cstdlib>
#include <string>
#include <vector>

namespace judge {

/// The values that a generator drew. They are nested as the generator's parts were (a board, a row of it),
/// so that editing one part disturbs no other.
struct Record {
  std::vector<long long> draws;
  std::vector<Record> parts;

  /// Such as "3 ( 0 -1 ) ( 2 )".
  std::string text() const {
    std::string result;
    for (const long long draw : draws) result += std::to_string(draw) + ' ';
    for (const Record& part : parts) result += "( " + part.text() + ") ";
    return result;
  }

  static Record parse(const std::string& text) {
    Record whole;
    std::vector<Record*> open{&whole};
    for (const char* at = text.c_str(); *at != '\0';) {
      char* after_number = nullptr;
      const long long draw = std::strtoll(at, &after_number, 10);
      if (after_number != at) {
        open.back()->draws.push_back(draw);
        at = after_number;
        continue;
      }
      if (*at == '(') open.push_back(&open.back()->parts.emplace_back());
      if (*at == ')' && open.size() > 1) open.pop_back();
      ++at;
    }
    return whole;
  }
};

}  // namespace judge
