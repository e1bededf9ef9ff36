#pragma once

#include "contest/accounts_file.hpp"
#include "store/store.hpp"

namespace judge::contest {

/// Keeps the database's password hashes in step with the accounts file. The passwords that it generates are
/// in a sheet that only its owner can read, since slips must be printable later. For one thread at a time;
/// methods throw Error.
class PasswordBook {
 public:
  explicit PasswordBook(fs::path sheet) : sheet_(std::move(sheet)) {}

  const fs::path& sheet() const { return sheet_; }

  /// Sets the passwords of new accounts, and of those whose listed password has changed. Takes 30 ms for each
  /// that is new or listed, unless `stamp`, which stands for the file, is as it was last time.
  void bring_up_to_date(const store::Store& store, std::vector<ListedAccount> listed,
                        const std::string& stamp) const;
  /// Gives the account a new generated password.
  void reset(const store::Store& store, const std::string& username) const;

  /// By username.
  std::map<std::string, std::string> generated() const;

 private:
  void write(const std::map<std::string, std::string>& passwords) const;

  fs::path sheet_;
};

}  // namespace judge::contest
