#include "tables/course_tables.hpp"

#include <fmt/format.h>

#include <unordered_map>

#include "tables/packed.hpp"
#include "tables/people_tables.hpp"

namespace judge::tables {
namespace {

/// A condition on hand_ins.
std::string is_listed() {
  return fmt::format("admission <> {}", static_cast<int>(HandIn::Admission::superseded));
}

/// Fractions are stored as text, which reads back exactly from either database.
double as_real(const std::string& cell) {
  return sql::number_in<double>(cell);
}

HandIn hand_in_from(Strings& row) {
  const std::int64_t entry = sql::as_integer(row[10]);
  return {.id = sql::as_integer(row[0]),
          .activity = std::move(row[1]),
          .student = std::move(row[2]),
          .problem = std::move(row[3]),
          .language = std::move(row[4]),
          .arrived = as_moment(row[5]),
          .timing = static_cast<HandIn::Timing>(sql::as_integer(row[6])),
          .digest = std::move(row[7]),
          .is_misread = row[8] == "1",
          .admission = static_cast<HandIn::Admission>(sql::as_integer(row[9])),
          .entry = entry == 0 ? std::nullopt : std::optional(entry),
          .owner = sql::as_integer(row[11])};
}

JudgementRow judgement_from(const Strings& row) {
  const std::optional<Verdict> verdict = parse_verdict(row[2]);
  if (!verdict)
    throw Error("the database is damaged: it has " + in_quotes(row[2]) + " in place of a verdict");
  JudgementRow judgement{sql::as_integer(row[1]), *verdict, as_real(row[3]), row[4] == "1"};
  for (const std::string& part : words(row[5])) judgement.parts.push_back(as_real(part));
  return judgement;
}

std::string table_for(CourseTables::Files files) {
  return files == CourseTables::Files::program ? "programs" : "uploads";
}

std::optional<std::int64_t> first_integer(const sql::Rows& rows) {
  return rows.empty() ? std::nullopt : std::optional(sql::as_integer(rows[0][0]));
}

}  // namespace

const JudgementRow* JudgedHandIn::judgement(std::int64_t revision) const {
  const auto found = std::ranges::find(judgements, revision, &JudgementRow::revision);
  return found == judgements.end() ? nullptr : &*found;
}

std::optional<std::string> CourseTables::definition() const {
  sql::Rows rows = database_.run("SELECT definition FROM course");
  return rows.empty() ? std::nullopt : std::optional(std::move(rows[0][0]));
}

void CourseTables::put_definition(const std::string& id, std::string_view definition) const {
  database_.run(
      "INSERT INTO course VALUES ($1, $2) ON CONFLICT (id) DO UPDATE SET definition = excluded.definition",
      {id, sql::Blob{definition}});
}

std::int64_t CourseTables::add(const HandIn& hand_in, const std::string& nonce) const {
  const std::int64_t owner = hand_in.owner ? *hand_in.owner : PeopleTables(store_).id_of(hand_in.student);
  const sql::Rows added = database_.run(
      R"(INSERT INTO hand_ins
           (id, activity, student, problem, language, arrived, timing, digest, is_misread, nonce, admission,
            entry, owner)
         VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM hand_ins), $1, $2, $3, $4, $5, $6, $7, $8, $9, $10,
                 $11, $12)
         RETURNING id)",
      {hand_in.activity, hand_in.student, hand_in.problem, hand_in.language, seconds_of(hand_in.arrived),
       static_cast<std::int64_t>(hand_in.timing), hand_in.digest, hand_in.is_misread ? 1 : 0, nonce,
       static_cast<std::int64_t>(hand_in.admission), hand_in.entry.value_or(0), owner});
  return sql::as_integer(added.at(0).at(0));
}

std::optional<std::int64_t> CourseTables::latest(const HandIn& like, const std::string& nonce) const {
  // "problem || ''" keeps the database from going through the whole class's hand-ins for the problem.
  return first_integer(database_.run(
      fmt::format(R"(SELECT id FROM hand_ins WHERE owner IN {} AND activity = $2 AND problem || '' = $3
                       AND $4 IN ('', nonce) ORDER BY entry DESC, arrived DESC, id DESC LIMIT 1)",
                  kOwnersWithPerson),
      {like.student, like.activity, like.problem, nonce}));
}

std::optional<std::int64_t> CourseTables::id_of_entry(const std::string& contest, std::int64_t entry) const {
  return first_integer(database_.run(
      "SELECT id FROM hand_ins WHERE activity = $1 AND entry = $2 AND entry > 0", {contest, entry}));
}

std::vector<JudgedHandIn> CourseTables::select_hand_ins(const std::string& of_hand_ins,
                                                        const std::string& of_judgements,
                                                        const sql::Parameter& value) const {
  sql::Rows rows = database_.run(
      fmt::format(R"(SELECT id, activity, student, problem, language, arrived, timing, digest, is_misread,
                            admission, entry, owner
                     FROM hand_ins WHERE {})",
                  of_hand_ins),
      {value});
  std::vector<JudgedHandIn> found;
  found.reserve(rows.size());
  for (Strings& row : rows) found.push_back({hand_in_from(row)});
  // The index nearly always gives this order. The database cannot know that, and would sort every time.
  const auto order = [](const HandIn& each) {
    return std::tie(each.activity, each.entry, each.arrived, each.id);
  };
  if (!std::ranges::is_sorted(found, {}, order)) std::ranges::sort(found, {}, order);
  std::unordered_map<std::int64_t, JudgedHandIn*> by_id(rows.size());
  for (JudgedHandIn& each : found) by_id[each.id] = &each;
  for (const Strings& row :
       database_.run("SELECT hand_in, revision, verdict, share, is_doubtful, parts FROM judgements WHERE " +
                         of_judgements,
                     {value})) {
    // A hand-in may have been added and judged since the first query.
    if (const auto judged = by_id.find(sql::as_integer(row[0])); judged != by_id.end())
      judged->second->judgements.push_back(judgement_from(row));
  }
  return found;
}

std::vector<JudgedHandIn> CourseTables::hand_ins_with_verdict(Verdict verdict) const {
  std::vector<JudgedHandIn> found;
  for (const Strings& row :
       database_.run("SELECT DISTINCT hand_in FROM judgements WHERE verdict = $1 ORDER BY hand_in",
                     {to_string(verdict)}))
    found.push_back(hand_in(sql::as_integer(row[0])).value());
  return found;
}

std::optional<JudgedHandIn> CourseTables::hand_in(std::int64_t id) const {
  std::vector<JudgedHandIn> found = select_hand_ins("id = $1", "hand_in = $1", id);
  return found.empty() ? std::nullopt : std::optional(std::move(found.front()));
}

std::vector<JudgedHandIn> CourseTables::hand_ins_of(const std::string& student) const {
  const std::string is_theirs = fmt::format("owner IN {}", kOwnersWithPerson);
  return select_hand_ins(is_theirs + " AND " + is_listed(), is_theirs, student);
}

void CourseTables::put_files(std::int64_t hand_in, Files which, std::string_view bytes) const {
  const Packed packed = pack(bytes);
  database_.run("INSERT INTO " + table_for(which) + " VALUES ($1, $2, $3)",
                {hand_in, sql::Blob{packed.bytes}, packed.full_size});
}

std::string CourseTables::files(std::int64_t hand_in, Files which) const {
  sql::Rows rows =
      database_.run("SELECT files, full_size FROM " + table_for(which) + " WHERE hand_in = $1", {hand_in});
  if (rows.empty()) throw Error("the database lacks the files of hand-in " + std::to_string(hand_in));
  std::optional<std::string> bytes = unpack({std::move(rows[0][0]), sql::as_integer(rows[0][1])});
  if (!bytes)
    throw Error("the database is damaged: it cannot give the files of hand-in " + std::to_string(hand_in));
  return std::move(*bytes);
}

void CourseTables::waive(std::int64_t hand_in) const {
  database_.run("UPDATE hand_ins SET admission = $1 WHERE id = $2 AND admission = $3",
                {static_cast<std::int64_t>(HandIn::Admission::waived), hand_in,
                 static_cast<std::int64_t>(HandIn::Admission::attempt)});
}

void CourseTables::set_admission(std::int64_t hand_in, HandIn::Admission admission) const {
  database_.run("UPDATE hand_ins SET admission = $1 WHERE id = $2",
                {static_cast<std::int64_t>(admission), hand_in});
}

std::map<std::string, double> CourseTables::best_shares(const std::string& activity,
                                                        const std::string& problem, std::int64_t revision,
                                                        bool with_practice) const {
  std::map<std::string, double> best;
  for (const Strings& row : database_.run(
           R"(SELECT student, share, admission FROM hand_ins JOIN judgements ON hand_in = id AND revision = $3
              WHERE activity = $1 AND problem = $2 AND )" +
               is_listed(),
           {activity, problem, revision})) {
    const auto admission = static_cast<HandIn::Admission>(sql::as_integer(row[2]));
    if (with_practice || (admission != HandIn::Admission::practice && admission != HandIn::Admission::late))
      best[row[0]] = std::max(best[row[0]], as_real(row[1]));
  }
  return best;
}

std::vector<std::int64_t> CourseTables::unjudged(const std::string& activity, const std::string& problem,
                                                 std::int64_t revision, std::int64_t after) const {
  std::vector<std::int64_t> ids;
  for (const Strings& row : database_.run(
           R"(SELECT id FROM hand_ins WHERE activity = $1 AND problem = $2 AND id > $4
                AND NOT EXISTS (SELECT 1 FROM judgements WHERE hand_in = id AND revision = $3) AND )" +
               is_listed() + " ORDER BY id LIMIT 200",
           {activity, problem, revision, after}))
    ids.push_back(sql::as_integer(row[0]));
  return ids;
}

CourseTables::Progress CourseTables::progress(const std::string& activity, const std::string& problem,
                                              std::int64_t revision) const {
  const sql::Rows counts = database_.run(
      R"(SELECT COUNT(revision), COUNT(*) FROM hand_ins LEFT JOIN judgements ON hand_in = id AND revision = $3
         WHERE activity = $1 AND problem = $2 AND )" +
          is_listed(),
      {activity, problem, revision});
  return {sql::as_integer(counts.at(0).at(0)), sql::as_integer(counts.at(0).at(1))};
}

bool CourseTables::is_behind(const std::string& activity, const std::string& problem, std::int64_t revision,
                             std::int64_t other) const {
  return !database_
              .run(R"(SELECT 1 FROM hand_ins WHERE activity = $1 AND problem = $2
                     AND EXISTS (SELECT 1 FROM judgements WHERE hand_in = id AND revision = $4)
                     AND NOT EXISTS (SELECT 1 FROM judgements WHERE hand_in = id AND revision = $3) AND )" +
                       is_listed() + " LIMIT 1",
                   {activity, problem, revision, other})
              .empty();
}

void CourseTables::put_judgement(std::int64_t hand_in, const JudgementRow& judgement) const {
  Strings parts;
  for (const double part : judgement.parts) parts.push_back(fmt::format("{}", part));
  database_.run(
      "INSERT INTO judgements VALUES ($1, $2, $3, $4, $5, $6, (SELECT owner FROM hand_ins WHERE id = $1))",
      {hand_in, judgement.revision, to_string(judgement.verdict), fmt::format("{}", judgement.share),
       judgement.is_doubtful ? 1 : 0, join(parts, " ")});
}

void CourseTables::remove_judgement(std::int64_t hand_in, std::int64_t revision) const {
  database_.run("DELETE FROM judgements WHERE hand_in = $1 AND revision = $2", {hand_in, revision});
}

void CourseTables::add(const Exception& exception) const {
  const Signature& signature = exception.signature;
  database_.run(R"(INSERT INTO exceptions VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM exceptions),
                                                  $1, $2, $3, $4, $5, $6, $7, $8))",
                {exception.activity, exception.student, static_cast<std::int64_t>(exception.kind),
                 seconds_of(exception.opens), seconds_of(exception.due), signature.note, signature.author,
                 seconds_of(signature.made)});
}

std::vector<Exception> CourseTables::select_exceptions(const std::string& condition,
                                                       const std::vector<sql::Parameter>& values) const {
  std::vector<Exception> found;
  for (const Strings& row :
       database_.run("SELECT activity, student, kind, opens, due, note, author, made FROM exceptions " +
                         condition + " ORDER BY id",
                     values))
    found.push_back({row[0],
                     row[1],
                     static_cast<Exception::Kind>(sql::as_integer(row[2])),
                     as_moment(row[3]),
                     as_moment(row[4]),
                     {row[5], row[6], as_moment(row[7])}});
  return found;
}

std::vector<Exception> CourseTables::exceptions_of(const std::string& student) const {
  return select_exceptions("WHERE student = $1", {student});
}

std::vector<Exception> CourseTables::all_exceptions() const {
  return select_exceptions("", {});
}

Strings CourseTables::given_time_past(const std::string& activity, Moment moment) const {
  Strings students;
  for (Strings& row :
       database_.run("SELECT DISTINCT student FROM exceptions WHERE activity = $1 AND due >= $2",
                     {activity, seconds_of(moment)}))
    students.push_back(std::move(row[0]));
  return students;
}

void CourseTables::add(const HandMark& mark) const {
  const Signature& signature = mark.signature;
  database_.run(
      R"(INSERT INTO hand_marks VALUES ((SELECT COALESCE(MAX(id), 0) + 1 FROM hand_marks),
                     $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11))",
      {mark.activity, mark.student, mark.problem, static_cast<std::int64_t>(mark.kind), mark.criterion,
       fmt::format("{}", mark.points), signature.note, signature.author, seconds_of(signature.made),
       mark.program, mark.out_of ? fmt::format("{}", *mark.out_of) : ""});
}

std::vector<HandMark> CourseTables::hand_marks_of(const std::string& student) const {
  std::vector<HandMark> found;
  for (const Strings& row :
       database_.run(R"(SELECT activity, problem, kind, criterion, points, note, author, made,
                                program, out_of FROM hand_marks WHERE student = $1 ORDER BY id)",
                     {student}))
    found.push_back({row[0],
                     student,
                     row[1],
                     static_cast<HandMark::Kind>(sql::as_integer(row[2])),
                     row[3],
                     as_real(row[4]),
                     {row[5], row[6], as_moment(row[7])},
                     row[8],
                     row[9].empty() ? std::nullopt : std::optional(as_real(row[9]))});
  return found;
}

std::int64_t CourseTables::count_changes_by_hand(const std::string& activity) const {
  return first_integer(database_.run(R"(SELECT (SELECT COUNT(*) FROM hand_marks WHERE activity = $1)
                                             + (SELECT COUNT(*) FROM exceptions WHERE activity = $1))",
                                     {activity}))
      .value();
}

void CourseTables::fill_in_maximum(const std::string& activity, const std::string& criterion,
                                   double out_of) const {
  database_.run("UPDATE hand_marks SET out_of = $1 WHERE activity = $2 AND criterion = $3 AND out_of = ''",
                {fmt::format("{}", out_of), activity, criterion});
}

}  // namespace judge::tables
