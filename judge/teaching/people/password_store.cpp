#include "people/password_store.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <mutex>

#include "base/parallel.hpp"
#include "base/secrets.hpp"
#include "sheet/csv.hpp"
#include "sheet/sheet.hpp"
#include "tables/site_tables.hpp"

namespace judge::people {
namespace {

/// Each hash takes 19 MiB.
constexpr std::size_t kMostThreads = 4;

/// The courses of a site share a sheet.
std::mutex& sheet_mutex() {
  static std::mutex mutex;
  return mutex;
}

/// The accounts in a database. Each keeps the letter case that it first had.
class KnownAccounts {
 public:
  explicit KnownAccounts(const tables::Store& store) {
    for (auto& [username, credentials] : store.credentials())
      accounts_[lowercase(username)] = {username, std::move(credentials)};
  }

  /// Null if there is none.
  const tables::Credentials* find(const std::string& username) const {
    const auto found = accounts_.find(lowercase(username));
    return found == accounts_.end() ? nullptr : &found->second.second;
  }
  /// One that a platform made may have none.
  bool has_password(const std::string& username) const {
    return find(username) != nullptr && !find(username)->hash.empty();
  }
  /// Whether it has a password, and the class list had this one, or none, when that was set.
  bool was_listed_with(const std::string& username, const std::string& password) const {
    if (!has_password(username)) return false;
    return password.empty() ? listed_hash(username).empty() : is_password_of(listed_hash(username), password);
  }
  std::string spelling(const std::string& username) const {
    return find(username) == nullptr ? username : accounts_.at(lowercase(username)).first;
  }
  std::string listed_hash(const std::string& username) const {
    return find(username) == nullptr ? "" : find(username)->listed_hash;
  }

 private:
  std::map<std::string, std::pair<std::string, tables::Credentials>> accounts_;
};

template <class Value>
std::map<std::string, Value> by_lower_case(const std::map<std::string, Value>& by_username) {
  std::map<std::string, Value> lowered;
  for (const auto& [username, value] : by_username) lowered[lowercase(username)] = value;
  return lowered;
}

}  // namespace

std::map<std::string, std::string> PasswordStore::generated() const {
  return by_lower_case(read());
}

std::map<std::string, tables::Credentials> PasswordStore::credentials() const {
  return by_lower_case(tables::Store(database_).credentials());
}

std::map<std::string, std::string> PasswordStore::read() const {
  std::map<std::string, std::string> passwords;
  if (!fs::exists(sheet_)) return passwords;
  const Sheet sheet = read_sheet(sheet_, [](std::string_view cell) { return cell == "username"; });
  for (std::size_t row = 1; row < sheet.rows.size(); ++row) {
    if (sheet.rows[row].cells.size() >= 2) passwords[sheet.rows[row].at(0)] = sheet.rows[row].at(1);
  }
  return passwords;
}

void PasswordStore::write(const std::map<std::string, std::string>& passwords) const {
  std::string text = csv_line({"username", "password"});
  for (const auto& [username, password] : passwords) text += csv_line({username, password});
  write_atomically(sheet_, [&](const Fd& file) {
    checked(fchmod(file.get(), 0600), "keep the passwords private");
    file.write(text);
    checked(fsync(file.get()), "save the passwords");
  });
}

std::string PasswordStore::stamp_setting() const {
  return course_.empty() ? "accounts_stamp" : "accounts_stamp " + course_;
}

PasswordStore::Update PasswordStore::plan(std::vector<ListedAccount> listed, const std::string& stamp) const {
  const tables::Store store(database_);
  Update update{stamp};
  if (store.setting(stamp_setting()) == stamp) return update;
  const KnownAccounts known(store);
  if (!course_.empty()) {
    std::map<std::string, Strings> listings = tables::SiteTables(store).listings();
    std::erase_if(listed, [&](const ListedAccount& each) {
      const std::string& username = each.account.username;
      if (known.find(username) != nullptr && !contains(listings[lowercase(username)], course_))
        update.known_elsewhere.push_back(username);
      return known.has_password(username);
    });
  }
  std::map<std::string, std::string> passwords = read();
  for (ListedAccount& each : listed) {
    std::string& username = each.account.username = known.spelling(each.account.username);
    // This teacher's password must not open work in another course.
    if (!course_.empty() && known.find(username) != nullptr) each.password.clear();
    // A password that was listed and is now blank is replaced by a generated one.
    if (each.password.empty() && (!known.has_password(username) || !known.listed_hash(username).empty()))
      passwords.emplace(username, random_password());
  }

  std::vector<std::optional<tables::Credentials>> changed(listed.size());
  parallel_for(
      std::min(physical_cores().size(), kMostThreads), listed.size(), [&](std::size_t, std::size_t index) {
        const auto& [account, password] = listed[index];
        if (known.was_listed_with(account.username, password)) return;
        const std::string hash = hash_password(password.empty() ? passwords.at(account.username) : password);
        changed[index] = {hash, password.empty() ? "" : hash};
      });
  for (std::size_t index = 0; index < listed.size(); ++index) {
    const std::string& username = listed[index].account.username;
    if (!changed[index]) continue;
    update.credentials[username] = *changed[index];
    if (listed[index].password.empty()) update.generated[username] = passwords.at(username);
  }
  return update;
}

void PasswordStore::apply(Update update) const {
  const std::lock_guard lock(sheet_mutex());
  const tables::Store store(database_);
  if (!course_.empty() && !update.credentials.empty()) {
    // Another course may have made the account since the plan.
    const KnownAccounts known(store);
    std::erase_if(update.credentials, [&](const auto& each) {
      // Only a generated one may be the first of an account that a platform made.
      const bool is_generated = each.second.listed_hash.empty() && update.generated.contains(each.first);
      if (known.find(each.first) == nullptr ||
          (is_generated && !known.has_password(each.first) && known.spelling(each.first) == each.first))
        return false;
      update.generated.erase(each.first);
      update.known_elsewhere.push_back(each.first);
      return true;
    });
  }
  if (!update.credentials.empty()) {
    std::map<std::string, std::string> passwords = read();
    for (const auto& [username, credentials] : update.credentials) passwords.erase(username);
    passwords.merge(update.generated);
    if (passwords != read()) write(passwords);
  }

  sql::Transaction transaction(store.database());
  const tables::SiteTables site(store);
  for (const auto& [username, credentials] : update.credentials) {
    store.put_credentials(username, credentials);
    if (!course_.empty()) site.add_listing(username, course_, true);
  }
  for (const std::string& username : update.known_elsewhere) site.add_listing(username, course_, false);
  store.put_setting(stamp_setting(), update.stamp);
  transaction.commit();
}

void PasswordStore::reset(const std::string& username) const {
  const std::lock_guard lock(sheet_mutex());
  const tables::Store store(database_);
  const KnownAccounts known(store);
  std::map<std::string, std::string> passwords = read();
  const std::string& password = passwords[known.spelling(username)] = random_password();
  const tables::Credentials credentials{hash_password(password), known.listed_hash(username)};
  write(passwords);
  sql::Transaction transaction(store.database());
  store.put_credentials(known.spelling(username), credentials);
  tables::SiteTables(store).forget_proofs_of(username);
  transaction.commit();
}

void PasswordStore::change(const std::string& username, const std::string& password) const {
  const std::string hash = hash_password(password);
  const std::lock_guard lock(sheet_mutex());
  const tables::Store store(database_);
  const KnownAccounts known(store);
  sql::Transaction transaction(store.database());
  store.put_credentials(known.spelling(username), {hash, known.listed_hash(username)});
  tables::SiteTables(store).forget_proofs_of(username);
  transaction.commit();
  std::map<std::string, std::string> passwords = read();
  if (passwords.erase(known.spelling(username)) > 0) write(passwords);
}

void PasswordStore::admit(const Strings& usernames) const {
  const std::lock_guard lock(sheet_mutex());
  const tables::Store store(database_);
  const KnownAccounts known(store);
  sql::Transaction transaction(store.database());
  for (const std::string& username : usernames) {
    const bool is_new = known.find(username) == nullptr;
    if (is_new) store.put_credentials(username, {});
    if (!course_.empty()) tables::SiteTables(store).add_listing(username, course_, is_new);
  }
  transaction.commit();
}

Strings PasswordStore::adopt(const PasswordStore& own) const {
  const KnownAccounts known{tables::Store(database_)};
  Strings kept;
  const Update update{"", tables::Store(own.database_).credentials(), own.read()};
  for (const auto& [username, credentials] : update.credentials) {
    if (known.find(username) != nullptr) kept.push_back(username);
  }
  apply(update);
  return kept;
}

}  // namespace judge::people
