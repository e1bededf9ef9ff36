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

  /// What it takes to follow the accounts file.
  struct Update {
    std::string stamp;
    /// By username, for new accounts and for those whose listed password has changed.
    std::map<std::string, store::Credentials> credentials{};
    /// The passwords of those among them that have none listed.
    std::map<std::string, std::string> generated{};
  };
  /// Changes nothing. Takes 30 ms for each account that is new or has a listed password, unless `stamp`,
  /// which stands for the file, is that of the last update.
  Update plan(const store::Store& store, std::vector<ListedAccount> listed, const std::string& stamp) const;
  void apply(const store::Store& store, const Update& update) const;
  /// Gives the account a new generated password.
  void reset(const store::Store& store, const std::string& username) const;

  /// By username.
  std::map<std::string, std::string> generated() const;

 private:
  void write(const std::map<std::string, std::string>& passwords) const;

  fs::path sheet_;
};

}  // namespace judge::contest
