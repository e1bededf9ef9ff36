#include "contest/accounts_file.hpp"

#include <fmt/format.h>

#include <array>

#include "base/error.hpp"
#include "base/unicode.hpp"
#include "sheet/sheet.hpp"

namespace judge::contest {
namespace {

constexpr std::size_t kMostAccounts = 20'000;
constexpr std::size_t kLongestText = 200;

enum Column : std::uint8_t { kUsername, kName, kRole, kPassword };

/// For each column, with the preferred first.
constexpr std::array<std::string_view, 4> kHeadings{
    "username user login account 用户名 账号 帐号 studentid 学号 考号 id",
    "name fullname teamname 姓名 名字 队名", "role type 角色 身份", "password 密码 口令"};

std::string heading_key(std::string_view cell) {
  return join(split(lowercase(cell.substr(0, std::min(cell.find('('), cell.find("（")))), " \t_-*"), "");
}

bool is_heading(std::string_view cell) {
  return std::ranges::any_of(kHeadings,
                             [&](std::string_view keys) { return contains(words(keys), heading_key(cell)); });
}

class AccountsReader {
 public:
  AccountsReader(const fs::path& file, const std::string& encoding)
      : file_(file), sheet_(read_sheet(file, is_heading, {encoding, "the contest file's key encoding"})) {
    for (std::size_t column = 0; sheet_.has_header && column < kHeadings.size(); ++column)
      columns_[column] = find_column(kHeadings[column]);
    if (!columns_[kUsername])
      throw InputError(file.string() +
                       " has no column headed username or 学号, which is the only one that it needs");
  }

  const std::optional<Message>& notice() const { return sheet_.notice; }

  std::vector<ListedAccount> read() {
    std::vector<ListedAccount> accounts;
    for (row_ = sheet_.header + 1; row_ < sheet_.rows.size(); ++row_) {
      const Strings& cells = sheet_.rows[row_].cells;
      if (plain_cell(join(cells, "")).empty() || cells.front().starts_with('#') || cells == sheet_.headings())
        continue;
      accounts.push_back(account());
      const auto [known, is_new] = rows_.emplace(lowercase(accounts.back().account.username), row_);
      if (!is_new)
        fail(fmt::format("{} is in row {} too", in_quotes(accounts.back().account.username),
                         sheet_.rows[known->second].number));
      if (accounts.size() > kMostAccounts)
        fail(fmt::format("there are more than {} accounts", kMostAccounts));
    }
    if (std::ranges::any_of(accounts, [](const ListedAccount& each) { return each.account.is_admin; }))
      return accounts;
    if (rows_.contains("teacher"))
      throw InputError(file_.string() + " lists no admin; give someone the role admin");
    accounts.push_back({{"teacher", "teacher", true}});
    return accounts;
  }

 private:
  std::optional<std::size_t> find_column(std::string_view keys) {
    row_ = sheet_.header;
    const Strings& header = sheet_.headings();
    for (const std::string& key : words(keys)) {
      const auto found = std::ranges::find(header, key, heading_key);
      if (found == header.end()) continue;
      if (std::ranges::count(header, key, heading_key) > 1)
        fail("two columns are headed " + in_quotes(*found));
      return found - header.begin();
    }
    return std::nullopt;
  }

  std::string cell(Column column) const {
    const Strings& cells = sheet_.rows[row_].cells;
    if (!columns_[column] || *columns_[column] >= cells.size()) return "";
    const std::string& text = cells[*columns_[column]];
    if (text.size() > kLongestText)
      fail(fmt::format("{} is longer than {} bytes", in_quotes(text), kLongestText));
    return column == kPassword ? std::string(trim(text)) : plain_cell(text);
  }

  ListedAccount account() const {
    const std::string username = plain_width(cell(kUsername));
    if (username.empty()) fail(in_quotes(cell(kName)) + " has no username");
    if (has_text(lowercase(username), "e+") && is_digit(username.front()))
      fail("the spreadsheet has rounded the username to " + username +
           "; format the column as text, fill it in again, and save");
    if (!is_identifier(username))
      fail(fmt::format("{} cannot be a username; {}", in_quotes(username), kIdentifierRule));
    const std::string role = lowercase(cell(kRole));
    const bool is_admin = contains(words("admin teacher 管理员 教师 老师"), role);
    if (!is_admin && !role.empty() && !contains(words("team student 学生 选手 队伍"), role))
      fail("the role is team or admin, not " + in_quotes(role));
    return {{username, cell(kName).empty() ? username : printable(cell(kName)), is_admin}, cell(kPassword)};
  }

  [[noreturn]] void fail(std::string_view what) const {
    throw InputError(fmt::format("{}:{}: {}", file_.string(), sheet_.rows[row_].number, what));
  }

  fs::path file_;
  Sheet sheet_;
  std::array<std::optional<std::size_t>, kHeadings.size()> columns_{};
  std::size_t row_ = 0;
  std::map<std::string, std::size_t> rows_;
};

}  // namespace

std::vector<ListedAccount> read_accounts(const fs::path& file, const std::string& encoding,
                                         std::vector<Message>* notices) {
  AccountsReader reader(file, encoding);
  if (notices != nullptr && reader.notice()) notices->push_back(*reader.notice());
  return reader.read();
}

}  // namespace judge::contest
