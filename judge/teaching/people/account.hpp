#pragma once

#include <cstdint>

#include "base/text.hpp"

namespace judge::people {

enum class Role : std::uint8_t { student, assistant, teacher };

/// The role that a cell of a sheet names; nothing if it names none. An empty one is a student's.
std::optional<Role> parse_role(std::string_view text);

struct Account {
  /// It is also the student's id, and the team's id in the Contest API.
  std::string username;
  std::string name{};
  Role role = Role::student;
  /// In a course: a student's one section, or those of an assistant. Empty for someone who is in none.
  Strings sections{};
  /// In a course: the name of a student's team; may be empty.
  std::string team{};

  bool is_admin() const { return role == Role::teacher; }
  bool is_student() const { return role == Role::student; }
  std::string section() const { return join(sections, ", "); }
  /// Whether this account may see the work and the marks of `other`.
  bool may_see(const Account& other) const;
  bool operator==(const Account&) const = default;
};

/// Whatever the order of the family name and the given name.
bool is_same_name(const std::string& one, const std::string& other);
/// Whether both have a name, and those differ.
bool are_named_apart(const Account& one, const Account& other);

/// Whether the Contest API allows it as the id of a contest or a team.
bool is_identifier(std::string_view text);
inline constexpr std::string_view kIdentifierRule =
    "use up to 36 English letters, digits, _, - and ., with no - or . first and no . last";

}  // namespace judge::people
