#pragma once

#include <string>
#include <string_view>

namespace judge::people {

struct Account {
  /// It is also the student's id, and the team's id in the Contest API.
  std::string username;
  std::string name{};
  bool is_admin = false;

  bool operator==(const Account&) const = default;
};

/// Whether the Contest API allows it as the id of a contest or a team.
bool is_identifier(std::string_view text);
inline constexpr std::string_view kIdentifierRule =
    "use up to 36 English letters, digits, _, - and ., with no - or . first and no . last";

}  // namespace judge::people
