#include "tables/platform_tables.hpp"

#include <fmt/format.h>

namespace judge::tables {

std::vector<lti::Context> PlatformTables::classes() const {
  std::vector<lti::Context> all;
  for (const Strings& row : database_.run("SELECT * FROM platform_classes ORDER BY title, id"))
    all.push_back({row[1], row[2], row[3], row[4], row[5], row[6]});
  return all;
}

void PlatformTables::put(const lti::Context& context) const {
  database_.run(R"(INSERT INTO platform_classes VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (id) DO UPDATE
                   SET title = excluded.title, members_url = excluded.members_url, columns_url = excluded.columns_url)",
                {context.key(), context.platform, context.deployment, context.id, context.title,
                 context.members_url, context.columns_url});
}

void PlatformTables::remove_class(const std::string& key) const {
  sql::Transaction transaction(database_);
  for (const lti::Column& column : columns(key)) remove_column(column.url);
  database_.run("DELETE FROM platform_members WHERE class = $1", {key});
  database_.run("DELETE FROM platform_classes WHERE id = $1", {key});
  transaction.commit();
}

std::vector<ClassMember> PlatformTables::members(const std::string& condition,
                                                 const std::vector<sql::Parameter>& values) const {
  std::vector<ClassMember> found;
  for (const Strings& row : database_.run("SELECT * FROM platform_members " + condition, values))
    found.push_back(
        {row[0],
         {row[1], row[2], row[3], row[4], static_cast<lti::Person::Role>(sql::as_integer(row[5]))},
         row[6],
         row[7] == "1",
         row[8] == "1"});
  return found;
}

std::vector<ClassMember> PlatformTables::members() const {
  return members("ORDER BY id_number, name, class, subject", {});
}

std::optional<ClassMember> PlatformTables::member(const std::string& class_key,
                                                  const std::string& subject) const {
  const std::vector<ClassMember> found = members("WHERE class = $1 AND subject = $2", {class_key, subject});
  return found.empty() ? std::nullopt : std::optional(found.front());
}

void PlatformTables::put(const ClassMember& member) const {
  const lti::Person& person = member.person;
  database_.run(R"(INSERT INTO platform_members VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
                   ON CONFLICT (class, subject) DO UPDATE SET name = excluded.name, id_number = excluded.id_number,
                     login = excluded.login, role = excluded.role, username = excluded.username,
                     has_left = excluded.has_left, was_parted = excluded.was_parted)",
                {member.class_key, person.subject, person.name, person.id_number, person.username,
                 static_cast<std::int64_t>(person.role), member.username, member.has_left ? 1 : 0,
                 member.was_parted ? 1 : 0});
}

std::vector<lti::Column> PlatformTables::columns(const std::string& class_key) const {
  std::vector<lti::Column> found;
  for (const Strings& row :
       database_.run("SELECT url, activity FROM platform_columns WHERE class = $1 ORDER BY url", {class_key}))
    found.push_back({row[0], row[1]});
  return found;
}

bool PlatformTables::put(const std::string& class_key, const lti::Column& column) const {
  return !database_
              .run(R"(INSERT INTO platform_columns VALUES ($1, $2, $3) ON CONFLICT (url) DO UPDATE
                      SET activity = excluded.activity WHERE platform_columns.activity <> excluded.activity
                      RETURNING url)",
                   {column.url, class_key, column.activity})
              .empty();
}

void PlatformTables::remove_column(const std::string& url) const {
  database_.run("DELETE FROM outbox WHERE column_url = $1", {url});
  database_.run("DELETE FROM platform_columns WHERE url = $1", {url});
}

std::map<std::string, OutgoingMark> PlatformTables::outbox(const std::string& column_url) const {
  std::map<std::string, OutgoingMark> marks;
  for (const Strings& row : database_.run("SELECT * FROM outbox WHERE column_url = $1", {column_url}))
    marks[row[1]] = {row[0],
                     row[1],
                     {parse_number<double>(row[2]), sql::number_in<double>(row[3]),
                      row[4] == "0" ? std::nullopt : std::optional(as_moment(row[4]))},
                     static_cast<OutgoingMark::State>(sql::as_integer(row[5])),
                     row[6]};
  return marks;
}

void PlatformTables::put(const OutgoingMark& mark) const {
  const lti::Score& score = mark.score;
  database_.run(R"(INSERT INTO outbox VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT (column_url, subject)
                   DO UPDATE SET points = excluded.points, out_of = excluded.out_of, submitted = excluded.submitted,
                     state = excluded.state, failure = excluded.failure)",
                {mark.column_url, mark.subject, score.points ? fmt::to_string(*score.points) : "",
                 fmt::to_string(score.out_of), seconds_of(score.submitted.value_or(Moment())),
                 static_cast<std::int64_t>(mark.state), mark.failure});
}

void PlatformTables::resend_all() const {
  database_.run("UPDATE outbox SET state = $1 WHERE state = $2",
                {static_cast<std::int64_t>(OutgoingMark::State::waiting),
                 static_cast<std::int64_t>(OutgoingMark::State::delivered)});
}

}  // namespace judge::tables
