#include "tables/marking_tables.hpp"

#include <fmt/format.h>

#include "tables/people_tables.hpp"

namespace judge::tables {
namespace {

constexpr const char* kStandingOfKind =
    "kind = $1 AND NOT EXISTS (SELECT 1 FROM remarks AS later WHERE later.subject = remarks.id)";

}  // namespace

void MarkingTables::add(const Remark& remark) const {
  const Signature& signature = remark.signature;
  database_.run(R"(INSERT INTO remarks VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM remarks),
                                               $1, $2, $3, $4, $5, $6, $7, $8, $9, $10))",
                {remark.activity, remark.student, remark.problem, static_cast<std::int64_t>(remark.kind),
                 remark.hand_in, remark.line, remark.subject, signature.note, signature.author,
                 seconds_of(signature.made)});
}

std::vector<Remark> MarkingTables::select(const std::string& rest, const sql::Parameter& value) const {
  std::vector<Remark> found;
  for (const Strings& row : database_.run("SELECT id, activity, student, problem, kind, hand_in, line, "
                                          "subject, note, author, made FROM remarks WHERE " +
                                              rest,
                                          {value}))
    found.push_back({sql::as_integer(row[0]),
                     row[1],
                     row[2],
                     row[3],
                     static_cast<Remark::Kind>(sql::as_integer(row[4])),
                     sql::as_integer(row[5]),
                     sql::as_integer(row[6]),
                     sql::as_integer(row[7]),
                     {row[8], row[9], as_moment(row[10])}});
  return found;
}

std::vector<Remark> MarkingTables::remarks_on(const std::string& student) const {
  return select(fmt::format(R"(id IN (SELECT id FROM remarks WHERE student = $1 UNION SELECT id FROM remarks
                                WHERE hand_in IN (SELECT id FROM hand_ins WHERE owner IN {})) ORDER BY id)",
                            kOwnersWithPerson),
                student);
}

std::vector<Remark> MarkingTables::unanswered(Remark::Kind kind) const {
  return select(std::string(kStandingOfKind) + " ORDER BY id", static_cast<std::int64_t>(kind));
}

std::vector<Remark> MarkingTables::latest_comments() const {
  return select(std::string(kStandingOfKind) + " ORDER BY id DESC LIMIT 2000",
                static_cast<std::int64_t>(Remark::Kind::comment));
}

void MarkingTables::add(const Release& release) const {
  database_.run(
      "INSERT INTO releases VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM releases), $1, $2, $3, $4)",
      {release.activity, release.is_released ? 1 : 0, release.author, seconds_of(release.made)});
}

std::map<std::string, Release> MarkingTables::releases() const {
  std::map<std::string, Release> latest;
  for (const Strings& row :
       database_.run("SELECT activity, is_released, author, made FROM releases ORDER BY id"))
    latest[row[0]] = {row[0], row[1] == "1", row[2], as_moment(row[3])};
  return latest;
}

std::set<std::string> MarkingTables::released() const {
  std::set<std::string> ids;
  for (const auto& [activity, release] : releases()) {
    if (release.is_released) ids.insert(activity);
  }
  return ids;
}

}  // namespace judge::tables
