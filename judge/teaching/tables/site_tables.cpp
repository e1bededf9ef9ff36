#include "tables/site_tables.hpp"

namespace judge::tables {

void SiteTables::add_listing(const std::string& username, const std::string& course, bool is_first) const {
  database_.run("INSERT INTO listings VALUES ($1, $2, $3) ON CONFLICT DO NOTHING",
                {lowercase(username), course, is_first ? 1 : 0});
}

std::map<std::string, Strings> SiteTables::listings() const {
  std::map<std::string, Strings> courses;
  for (const Strings& row : database_.run("SELECT username, course FROM listings ORDER BY is_first DESC"))
    courses[row[0]].push_back(row[1]);
  return courses;
}

bool SiteTables::has_account(const std::string& username) const {
  return !database_
              .run(R"(SELECT 1 FROM accounts WHERE lower(username) = $1
                      UNION SELECT 1 FROM platform_accounts WHERE lower(username) = $1)",
                   {lowercase(username)})
              .empty();
}

void SiteTables::clear_accounts() const {
  sql::Transaction transaction(database_);
  for (const std::string& table : words("accounts sessions tool_key platforms platform_accounts"))
    database_.run("DELETE FROM " + table);
  database_.run("DELETE FROM settings WHERE name = 'accounts_stamp'");
  transaction.commit();
}

std::string SiteTables::tool_key() const {
  const sql::Rows rows = database_.run("SELECT private_key FROM tool_key");
  return rows.empty() ? "" : rows[0][0];
}

void SiteTables::add_tool_key(const std::string& private_key) const {
  database_.run("INSERT INTO tool_key VALUES (1, $1) ON CONFLICT DO NOTHING", {private_key});
}

std::vector<lti::Platform> SiteTables::platforms() const {
  std::vector<lti::Platform> all;
  for (const Strings& row : database_.run("SELECT * FROM platforms ORDER BY name, id"))
    all.push_back({row[1], row[2], row[3], row[4], row[5], row[6], row[7], row[8]});
  return all;
}

void SiteTables::put(const lti::Platform& platform) const {
  sql::Transaction transaction(database_);
  remove_platform(platform.id());
  database_.run("INSERT INTO platforms VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
                {platform.id(), platform.issuer, platform.client_id, platform.name, platform.login_url,
                 platform.token_url, platform.keys_url, platform.token_audience, platform.private_key});
  transaction.commit();
}

void SiteTables::remove_platform(const std::string& id) const {
  database_.run("DELETE FROM platforms WHERE id = $1", {id});
}

std::optional<PlatformAccount> SiteTables::account_of(const std::string& platform,
                                                      const std::string& subject) const {
  const sql::Rows rows =
      database_.run("SELECT username, is_proved FROM platform_accounts WHERE platform = $1 AND subject = $2",
                    {platform, subject});
  return rows.empty() ? std::nullopt : std::optional(PlatformAccount{rows[0][0], rows[0][1] == "1"});
}

void SiteTables::put(const std::string& platform, const std::string& subject,
                     const PlatformAccount& account) const {
  database_.run(R"(INSERT INTO platform_accounts VALUES ($1, $2, $3, $4) ON CONFLICT (platform, subject)
                   DO UPDATE SET username = excluded.username, is_proved = excluded.is_proved)",
                {platform, subject, account.username, account.is_proved ? 1 : 0});
}

void SiteTables::forget_proofs_of(const std::string& username) const {
  database_.run("DELETE FROM platform_accounts WHERE lower(username) = $1 AND is_proved = 1",
                {lowercase(username)});
}

}  // namespace judge::tables
