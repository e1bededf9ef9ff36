#include "people/enrolment.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <set>

#include "sheet/sheet.hpp"

namespace judge::people {

Enrolment read_enrolment(const fs::path& file, const std::string& encoding, const PasswordStore& passwords) {
  const fs::path path = sheet_file(file);
  const std::string stamp = fs::is_regular_file(path) ? Fd::open(path, O_RDONLY).stamp() : "";
  Enrolment enrolment;
  const std::vector<ListedAccount> listed = read_accounts(file, encoding, &enrolment.notices);
  enrolment.file = read_or_empty(path);
  // Another sheet or encoding makes other accounts of the same file.
  enrolment.passwords = passwords.plan(listed, stamp + file.filename().string() + encoding);
  if (const Strings& known = enrolment.passwords.known_elsewhere; !known.empty())
    enrolment.notices.push_back(
        tr("These people have an account on this site already, and keep its password: {}",
           printable(join(known, ", "), 300)));
  for (const ListedAccount& each : listed) enrolment.accounts.push_back(each.account);
  return enrolment;
}

AccountChanges changes_to(const std::vector<Account>& present, const Enrolment& enrolment) {
  AccountChanges changes;
  std::map<std::string, const Account*> leaving;
  for (const Account& account : present) leaving[lowercase(account.username)] = &account;
  std::set<std::string> added;
  for (const Account& account : enrolment.accounts) {
    const auto found = leaving.extract(lowercase(account.username));
    if (found.empty()) {
      changes.added.push_back(account);
      added.insert(account.username);
      continue;
    }
    const Account& before = *found.mapped();
    if (before.name != account.name) changes.renamed.push_back(account);
    if (before.role != account.role) changes.new_role.push_back(account);
    if (before.sections != account.sections) changes.new_section.push_back(account);
    if (before.team != account.team) changes.new_team.push_back(account);
    if (enrolment.passwords.credentials.contains(before.username)) changes.new_password.push_back(account);
  }
  for (const auto& [key, account] : leaving) {
    const std::string& username = account->username;
    changes.removed.push_back(*account);
    const std::string bare = username.substr(std::min(username.find_first_not_of('0'), username.size() - 1));
    if (!changes.lost_zeros && added.contains(bare)) changes.lost_zeros = {username, bare};
  }
  return changes;
}

Message lost_zeros_warning(const std::pair<std::string, std::string>& usernames) {
  return tr(
      "The accounts file has {} in place of {}. A spreadsheet has probably dropped the leading zeros: format "
      "the column as text, fill it in again, and save.",
      usernames.second, usernames.first);
}

}  // namespace judge::people
