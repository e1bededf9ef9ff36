#include "people/accounts_file.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/names.hpp"
#include "base/unicode.hpp"
#include "people/people_sheet.hpp"

namespace judge::people {
namespace {

constexpr std::size_t kLongestCell = 200;

constexpr std::array kAccountHeadings{
    Heading{Column::id, "username user login account 用户名 账号 帐号 studentid 学号 考号 id"},
    Heading{Column::name, "name fullname teamname 姓名 名字 队名"},
    Heading{Column::role, "role type 角色 身份"},
    Heading{Column::password, "password 密码 口令"},
    Heading{Column::section, "section sections class 班级 教学班 班"},
    Heading{Column::group, "group groupname team 组 小组 分组 组别 组号 组名 組 小組"}};

/// Only the preferred column of each kind counts, so that an empty username is not filled from another.
std::string account_cell(const PeopleSheet& list, std::size_t row, Column column) {
  if (!list.has(column)) return "";
  const std::string text = list.sheet().rows[row].at(list.positions(column).front());
  if (text.size() > kLongestCell)
    list.fail(row, fmt::format("{} is longer than {} bytes", in_quotes(text), kLongestCell));
  return column == Column::password ? std::string(trim(text)) : plain_cell(text);
}

Role role_in(const PeopleSheet& list, std::size_t row) {
  const std::string cell = account_cell(list, row, Column::role);
  const std::optional<Role> role = parse_role(cell);
  if (!role)
    list.fail(row, "the role is student, assistant or teacher (or team or admin), not " + in_quotes(cell));
  return *role;
}

Strings sections_in(const PeopleSheet& list, std::size_t row, Role role) {
  const std::string cell = printable(account_cell(list, row, Column::section));
  if (cell.empty() || role == Role::teacher) return {};
  if (role == Role::student) return {cell};
  Strings sections;
  for (const std::string& piece : split(replace_all(plain_width(cell), "、", ","), ",;")) {
    if (!trim(piece).empty()) sections.emplace_back(trim(piece));
  }
  return sections;
}

/// People mark an empty cell with a dash or a word, which must not make a team of all who have none.
std::string team_in(const PeopleSheet& list, std::size_t row) {
  const std::string cell = printable(account_cell(list, row, Column::group));
  const std::string key = key_of(cell);
  return key.empty() || contains(words("na none 无 無 未分组 暂无"), key) ? "" : cell;
}

ListedAccount account_in(const PeopleSheet& list, std::size_t row) {
  const std::string username = plain_width(account_cell(list, row, Column::id));
  const std::string name = account_cell(list, row, Column::name);
  if (username.empty()) list.fail(row, in_quotes(name) + " has no username");
  list.require_unrounded(row, username, "username");
  if (!is_identifier(username))
    list.fail(row, fmt::format("{} cannot be a username; {}", in_quotes(username), kIdentifierRule));
  const Role role = role_in(list, row);
  return {{username, name.empty() ? username : printable(name), role, sections_in(list, row, role),
           role == Role::student ? team_in(list, row) : ""},
          account_cell(list, row, Column::password)};
}

}  // namespace

std::vector<ListedAccount> read_accounts(const fs::path& file, const std::string& encoding,
                                         std::vector<Message>* notices) {
  PeopleSheet list(file, kAccountHeadings, {encoding, "the key encoding of the contest or course file"});
  if (!list.has(Column::id))
    throw InputError(file.string() +
                     " has no column headed username or 学号, which is the only one that it needs");
  for (const Heading& heading : kAccountHeadings) {
    if (list.has(heading.column) && heading.column != Column::section && heading.column != Column::group)
      list.require_one_column(list.positions(heading.column).front());
  }
  if (notices != nullptr && list.sheet().notice) notices->push_back(*list.sheet().notice);

  std::vector<ListedAccount> accounts;
  for (const std::size_t row : list.rows()) {
    const std::string& username = accounts.emplace_back(account_in(list, row)).account.username;
    if (const auto earlier = list.register_id(row, username))
      list.fail(row, fmt::format("{} is in row {} too", in_quotes(username), list.number_of(*earlier)));
  }
  if (std::ranges::any_of(accounts, [](const ListedAccount& each) { return each.account.is_admin(); }))
    return accounts;
  if (std::ranges::any_of(
          accounts, [](const ListedAccount& each) { return lowercase(each.account.username) == "teacher"; }))
    throw InputError(file.string() + " lists no admin; give someone the role admin");
  accounts.push_back({{"teacher", "teacher", Role::teacher}});
  return accounts;
}

}  // namespace judge::people
