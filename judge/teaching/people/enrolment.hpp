#pragma once

#include "base/message.hpp"
#include "people/password_store.hpp"

namespace judge::people {

/// The accounts file as it was at one moment, read but not yet taken in.
struct Enrolment {
  std::vector<Account> accounts{};
  PasswordStore::Update passwords{};
  /// The file's bytes.
  std::string file{};
  /// For the teacher: what was guessed in reading it.
  std::vector<Message> notices{};
};

/// Slow, since it hashes passwords. Throws Error.
Enrolment read_enrolment(const fs::path& file, const std::string& encoding, const PasswordStore& passwords);

/// What an enrolment would do to those who can sign in now.
struct AccountChanges {
  std::vector<Account> added{};
  std::vector<Account> removed{};
  /// These five have the accounts as they would be.
  std::vector<Account> renamed{};
  std::vector<Account> new_role{};
  std::vector<Account> new_section{};
  std::vector<Account> new_team{};
  std::vector<Account> new_password{};
  /// A removed username and an added one that differ only in leading zeros, which spreadsheets drop.
  std::optional<std::pair<std::string, std::string>> lost_zeros{};

  /// Whether it could lock people out. A single new password needs no confirming, since that is the usual
  /// reason to reload the file.
  bool needs_confirming() const { return !removed.empty() || !new_role.empty() || new_password.size() > 1; }
};

AccountChanges changes_to(const std::vector<Account>& present, const Enrolment& enrolment);

/// What `lost_zeros` means, and what to do about it.
Message lost_zeros_warning(const std::pair<std::string, std::string>& usernames);

}  // namespace judge::people
