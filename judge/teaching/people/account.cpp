#include "people/account.hpp"

#include <algorithm>
#include <cctype>

#include "base/names.hpp"

namespace judge::people {

std::optional<Role> parse_role(std::string_view text) {
  const std::string role = lowercase(text);
  if (contains(words("admin teacher 管理员 教师 老师"), role)) return Role::teacher;
  if (contains(words("assistant ta 助教"), role)) return Role::assistant;
  if (role.empty() || contains(words("team student 学生 选手 队伍"), role)) return Role::student;
  return std::nullopt;
}

bool Account::may_see(const Account& other) const {
  if (is_admin() || username == other.username) return true;
  if (is_student() || !other.is_student()) return false;
  return sections.empty() ? other.sections.empty() : contains(sections, other.section());
}

bool is_same_name(const std::string& one, const std::string& other) {
  const auto is_reversed = [](const std::string& name, const std::string& whole) {
    Strings parts = words(name);
    std::ranges::reverse(parts);
    return key_of(join(parts, " ")) == key_of(whole);
  };
  return !key_of(one).empty() &&
         (key_of(one) == key_of(other) || is_reversed(one, other) || is_reversed(other, one));
}

bool are_named_apart(const Account& one, const Account& other) {
  return one.name != one.username && other.name != other.username && !is_same_name(one.name, other.name);
}

bool is_identifier(std::string_view text) {
  const auto is_allowed = [](char byte) {
    return std::isalnum(byte & 0xff) != 0 || byte == '_' || byte == '-' || byte == '.';
  };
  return !text.empty() && text.size() <= 36 && std::ranges::all_of(text, is_allowed) && text.front() != '-' &&
         text.front() != '.' && text.back() != '.';
}

}  // namespace judge::people
