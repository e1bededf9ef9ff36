#pragma once

#include <optional>

#include "base/message.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace judge::contest {

using Span = std::chrono::milliseconds;
using Time = std::chrono::sys_time<Span>;

enum class Scoring : std::uint8_t { icpc, ioi, oi };
/// As the contest file has them, in that order.
inline constexpr std::string_view kScoringNames = "icpc ioi oi";

struct Rules {
  std::string id{};
  Message name{};
  /// Nothing if the teacher starts it with a button.
  std::optional<Time> start{};
  Span duration{};
  /// The scoreboard leaves out results from this long before the end.
  Span freeze{};
  Scoring scoring = Scoring::icpc;
  std::chrono::minutes penalty{20};
  /// For each account; runs on samples count separately.
  std::int64_t submissions_per_minute = 60;
  bool practice = true;
  /// Whether the scoreboard can be seen without signing in.
  bool public_scoreboard = true;
  /// That of the files which the class brings and which are not Unicode; empty to detect it.
  std::string encoding{};
};

struct Account {
  /// A team's id too.
  std::string username;
  std::string name{};
  bool is_admin = false;

  bool operator==(const Account&) const = default;
};

/// Whether the Contest API allows it as the id of a contest or a team.
bool is_identifier(std::string_view text);
inline constexpr std::string_view kIdentifierRule =
    "use up to 36 English letters, digits, _, - and ., with no - or . first and no . last";

}  // namespace judge::contest
