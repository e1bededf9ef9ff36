#pragma once

// What `judge verify --json` and `judge strengthen --json` found, in plain words.

#include "base/message.hpp"
#include "base/process.hpp"

namespace judge::authoring {

struct CheckFinding {
  enum class Tone : std::uint8_t { good, doubtful, bad, note };

  Tone tone = Tone::good;
  Message text{};
  /// A program's own words, a change or an input, to show as it is; may be empty.
  std::string detail{};
};

struct CheckOutcome {
  std::vector<CheckFinding> findings{};
  /// Whether `judge strengthen --write` has something to add.
  bool can_add_tests = false;

  bool has(CheckFinding::Tone tone) const {
    return std::ranges::count(findings, tone, &CheckFinding::tone) > 0;
  }
};

void add_verification(const Captured& run, CheckOutcome& outcome);
void add_strength(const Captured& run, CheckOutcome& outcome);

}  // namespace judge::authoring
