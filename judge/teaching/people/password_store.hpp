#pragma once

#include "people/accounts_file.hpp"
#include "tables/store.hpp"

namespace judge::people {

/// Keeps the password hashes in step with one accounts file. It also writes the passwords that it generates
/// to a private sheet, so that the teacher can print sign-in slips later. A username matches in any letter
/// case. Threads may share one. Methods throw Error.
class PasswordStore {
 public:
  /// `course` is the id of the course whose file it is, if the database is that of a site with others. That
  /// file then gives only the first passwords of people who are new to the site.
  PasswordStore(fs::path sheet, sql::Location database, std::string course = "")
      : sheet_(std::move(sheet)), database_(std::move(database)), course_(std::move(course)) {}

  const fs::path& sheet() const { return sheet_; }
  const sql::Location& database() const { return database_; }

  /// The changes that would bring the database in step with the accounts file.
  struct Update {
    std::string stamp;
    /// By username, for new accounts and for those whose listed password has changed.
    std::map<std::string, tables::Credentials> credentials{};
    /// The passwords of those among them that have none listed.
    std::map<std::string, std::string> generated{};
    /// On a site: those who are new to the course, and have an account already.
    Strings known_elsewhere{};
  };
  /// Works out the update, and changes nothing. That takes 30 ms for each account that is new or has a listed
  /// password. `stamp` identifies the state of the file: if it is that of the last update, there is nothing
  /// to do.
  Update plan(std::vector<ListedAccount> listed, const std::string& stamp) const;
  void apply(Update update) const;
  /// Gives the account a new generated password.
  void reset(const std::string& username) const;
  /// Sets a password that the account's owner chose, and takes any generated one off the sheet.
  void change(const std::string& username, const std::string& password) const;
  /// For someone whom a platform enrols: makes an account with no password, unless there is one.
  void admit(const Strings& usernames) const;
  /// Takes over the accounts that the course had while it was served alone. Returns the usernames of those
  /// who have an account on the site already, and keep its password.
  Strings adopt(const PasswordStore& own) const;

  /// These two are by username in lower case.
  std::map<std::string, std::string> generated() const;
  std::map<std::string, tables::Credentials> credentials() const;

 private:
  std::map<std::string, std::string> read() const;
  void write(const std::map<std::string, std::string>& passwords) const;
  std::string stamp_setting() const;

  fs::path sheet_;
  sql::Location database_;
  std::string course_;
};

}  // namespace judge::people
