#include "tables/notice_tables.hpp"

namespace judge::tables {

std::vector<Announcement> NoticeTables::announcements() const {
  std::vector<Announcement> all;
  for (const Strings& row : database_.run("SELECT id, section, note, author, made FROM announcements WHERE "
                                          "is_withdrawn = 0 ORDER BY id DESC"))
    all.push_back({sql::as_integer(row[0]), row[1], {row[2], row[3], as_moment(row[4])}});
  return all;
}

void NoticeTables::add(const Announcement& announcement) const {
  const Signature& signature = announcement.signature;
  database_.run(
      "INSERT INTO announcements VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM announcements), $1, $2, $3, "
      "$4, 0)",
      {announcement.section, signature.note, signature.author, seconds_of(signature.made)});
}

void NoticeTables::withdraw(std::int64_t id) const {
  database_.run("UPDATE announcements SET is_withdrawn = 1 WHERE id = $1", {id});
}

std::map<std::string, Moment> NoticeTables::last_seen() const {
  std::map<std::string, Moment> times;
  for (const Strings& row : database_.run("SELECT username, seen FROM last_seen"))
    times[row[0]] = as_moment(row[1]);
  return times;
}

void NoticeTables::put_last_seen(const std::string& username, Moment time) const {
  database_.run(
      "INSERT INTO last_seen VALUES ($1, $2) ON CONFLICT (username) DO UPDATE SET seen = excluded.seen",
      {username, seconds_of(time)});
}

}  // namespace judge::tables
