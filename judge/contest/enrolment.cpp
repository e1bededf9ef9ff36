#include "contest/enrolment.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include "sheet/sheet.hpp"

namespace judge::contest {

Enrolment read_enrolment(const ContestFile& file, const people::PasswordStore& passwords,
                         const store::Store& store) {
  const fs::path path = sheet_file(file.accounts);
  const std::string stamp = fs::is_regular_file(path) ? Fd::open(path, O_RDONLY).stamp() : "";
  Enrolment enrolment;
  const std::vector<people::ListedAccount> listed =
      people::read_accounts(file.accounts, file.rules.encoding, &enrolment.notices);
  enrolment.file = read_or_empty(path);
  // Another sheet or encoding makes other accounts of the same file.
  enrolment.passwords =
      passwords.plan(store, listed, stamp + file.accounts.filename().string() + file.rules.encoding);
  for (const people::ListedAccount& each : listed) enrolment.accounts.push_back(each.account);
  return enrolment;
}

AccountChanges changes_to(const Contest& contest, const Enrolment& enrolment) {
  AccountChanges changes;
  std::set<const Member*> staying;
  std::set<std::string> added;
  for (const Account& account : enrolment.accounts) {
    const Member* const member = contest.member(account.username);
    if (member == nullptr || !member->listed) {
      changes.added.push_back(account);
      added.insert(account.username);
      continue;
    }
    staying.insert(member);
    if (member->name != account.name) changes.renamed.push_back(account);
    if (member->is_admin != account.is_admin) changes.new_role.push_back(account);
    if (enrolment.passwords.credentials.contains(member->username)) changes.new_password.push_back(account);
  }
  for (const Member& member : contest.members()) {
    if (!member.listed || staying.contains(&member)) continue;
    const std::string& username = member.username;
    changes.removed.push_back({username, member.name, member.is_admin});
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

}  // namespace judge::contest
