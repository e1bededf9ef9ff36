#include "tables/people_tables.hpp"

namespace judge::tables {

std::int64_t PeopleTables::next_id() const {
  return sql::as_integer(database_.run("SELECT COALESCE(MAX(id), 0) + 1 FROM owners").at(0).at(0));
}

std::int64_t PeopleTables::id_of(const std::string& username) const {
  const sql::Rows known = database_.run("SELECT id FROM people WHERE username = $1", {username});
  if (!known.empty()) return sql::as_integer(known[0][0]);
  const std::int64_t id = next_id();
  database_.run("INSERT INTO people VALUES ($1, $2, '')", {id, username});
  database_.run("INSERT INTO owners VALUES ($1, $1)", {id});
  return id;
}

std::int64_t PeopleTables::owner_of(const Strings& usernames) const {
  for (const Strings& row :
       database_.run("SELECT id FROM owners WHERE person = $1", {id_of(usernames.at(0))})) {
    const std::int64_t known = sql::as_integer(row[0]);
    if (std::ranges::is_permutation(usernames_of(known), usernames)) return known;
  }
  std::set<std::int64_t> members;
  for (const std::string& username : usernames) members.insert(id_of(username));
  const std::int64_t id = next_id();
  for (const std::int64_t member : members) database_.run("INSERT INTO owners VALUES ($1, $2)", {id, member});
  return id;
}

Strings PeopleTables::usernames_of(std::int64_t owner) const {
  Strings usernames;
  for (Strings& row : database_.run(
           "SELECT username FROM owners JOIN people ON people.id = person WHERE owners.id = $1", {owner}))
    usernames.push_back(std::move(row[0]));
  std::ranges::sort(usernames);
  return usernames;
}

std::vector<EnrolledPerson> PeopleTables::enrolled() const {
  std::vector<EnrolledPerson> found;
  for (const Strings& row : database_.run(R"(SELECT username, name, role, sections, is_listed, team
                                             FROM enrolments JOIN people ON id = person ORDER BY position)"))
    found.push_back({row[0], row[1], sql::as_integer(row[2]), split(row[3], "\x1f"), row[4] == "1", row[5]});
  return found;
}

void PeopleTables::enrol(const std::vector<EnrolledPerson>& people) const {
  if (people == enrolled()) return;
  database_.run("DELETE FROM enrolments");
  std::int64_t position = 0;
  for (const EnrolledPerson& each : people) {
    const std::int64_t id = id_of(each.username);
    database_.run("UPDATE people SET name = $2 WHERE id = $1", {id, each.name});
    // A section's name may have a comma, a space or a line break.
    database_.run(
        "INSERT INTO enrolments VALUES ($1, $2, $3, $4, $5, $6)",
        {id, ++position, each.role, join(each.sections, "\x1f"), each.is_listed ? 1 : 0, each.team});
  }
}

}  // namespace judge::tables
