// The schema of each release, as the steps that lead to it from that of the release before.

#include "tables/schema.hpp"

namespace judge::tables {
namespace {

Strings to_schema_1() {
  return {
      R"(CREATE TABLE journal (position BIGINT PRIMARY KEY, event TEXT NOT NULL))",
      R"(CREATE TABLE accounts (username TEXT PRIMARY KEY, hash TEXT NOT NULL, listed_hash TEXT NOT NULL))",
      R"(CREATE TABLE sessions (digest TEXT PRIMARY KEY, username TEXT NOT NULL, started BIGINT NOT NULL))",
      R"(CREATE TABLE sources (submission BIGINT PRIMARY KEY, files {blob} NOT NULL))",
      R"(CREATE TABLE results (job TEXT PRIMARY KEY, record {blob} NOT NULL))",
      R"(CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL))",
      R"(CREATE TABLE files (sha256 TEXT, part BIGINT, bytes {blob} NOT NULL, PRIMARY KEY (sha256, part)))",
      R"(CREATE TABLE workers (id TEXT PRIMARY KEY, seen BIGINT NOT NULL, description {blob} NOT NULL))",
      R"(CREATE TABLE jobs (id TEXT PRIMARY KEY, owner TEXT NOT NULL, priority BIGINT NOT NULL,
                turn BIGINT NOT NULL, queued BIGINT NOT NULL, language TEXT NOT NULL,
                worker TEXT NOT NULL DEFAULT '', lease TEXT NOT NULL DEFAULT '',
                leased_until BIGINT NOT NULL DEFAULT 0, finished BIGINT NOT NULL DEFAULT 0,
                request {blob} NOT NULL, result {blob}))",
      R"(CREATE INDEX jobs_in_order ON jobs (finished, priority, turn, queued))",
      R"(CREATE INDEX jobs_by_owner ON jobs (owner, finished, priority, turn))"};
}

Strings to_schema_3() {
  return {
      R"(CREATE TABLE activity_journal (activity TEXT, position BIGINT, event TEXT NOT NULL,
                PRIMARY KEY (activity, position)))",
      R"(INSERT INTO activity_journal SELECT '', position, event FROM journal)",
      R"(DROP TABLE journal)",
      R"(ALTER TABLE activity_journal RENAME TO journal)",
      R"(CREATE TABLE activity_sources (activity TEXT, submission BIGINT, files {blob} NOT NULL,
                PRIMARY KEY (activity, submission)))",
      R"(INSERT INTO activity_sources SELECT '', submission, files FROM sources)",
      R"(DROP TABLE sources)",
      R"(ALTER TABLE activity_sources RENAME TO sources)",
      R"(CREATE TABLE drafts (activity TEXT, username TEXT, problem TEXT, language TEXT NOT NULL,
                source {blob} NOT NULL, PRIMARY KEY (activity, username, problem)))",
      R"(ALTER TABLE jobs ADD COLUMN attempts BIGINT NOT NULL DEFAULT 0)",
      R"(ALTER TABLE jobs ADD COLUMN activity TEXT NOT NULL DEFAULT '')",
      R"(ALTER TABLE jobs ADD COLUMN snapshot TEXT NOT NULL DEFAULT '')",
      R"(CREATE TABLE idle_workers (channel TEXT PRIMARY KEY, worker TEXT NOT NULL, lane TEXT NOT NULL,
                languages TEXT NOT NULL, since BIGINT NOT NULL))",
      R"(CREATE TABLE course (id TEXT PRIMARY KEY, definition {blob} NOT NULL))",
      R"(CREATE TABLE hand_ins (id BIGINT PRIMARY KEY, activity TEXT NOT NULL, student TEXT NOT NULL,
                problem TEXT NOT NULL, language TEXT NOT NULL, arrived BIGINT NOT NULL, timing BIGINT NOT NULL,
                digest TEXT NOT NULL, is_misread BIGINT NOT NULL, nonce TEXT NOT NULL))",
      R"(CREATE INDEX hand_ins_by_student ON hand_ins
                (student, activity, arrived, id, problem, language, timing, digest, is_misread))",
      R"(CREATE INDEX hand_ins_by_problem ON hand_ins (activity, problem, id))",
      R"(CREATE TABLE judgements (hand_in BIGINT, revision BIGINT, verdict TEXT NOT NULL, share TEXT NOT NULL,
                is_doubtful BIGINT NOT NULL, author TEXT NOT NULL, PRIMARY KEY (hand_in, revision)))",
      R"(CREATE INDEX judgements_by_author ON judgements (author, hand_in, revision, verdict, share, is_doubtful))",
      R"(CREATE TABLE exceptions (id BIGINT PRIMARY KEY, activity TEXT NOT NULL, student TEXT NOT NULL,
                kind BIGINT NOT NULL, opens BIGINT NOT NULL, due BIGINT NOT NULL, note TEXT NOT NULL,
                author TEXT NOT NULL, made BIGINT NOT NULL))",
      R"(CREATE INDEX exceptions_by_student ON exceptions (student, id))",
      R"(CREATE TABLE hand_marks (id BIGINT PRIMARY KEY, activity TEXT NOT NULL, student TEXT NOT NULL,
                problem TEXT NOT NULL, kind BIGINT NOT NULL, criterion TEXT NOT NULL, points TEXT NOT NULL,
                note TEXT NOT NULL, author TEXT NOT NULL, made BIGINT NOT NULL, last_hand_in BIGINT NOT NULL,
                program TEXT NOT NULL DEFAULT ''))",
      R"(CREATE INDEX hand_marks_by_student ON hand_marks (student, id))",
      R"(CREATE TABLE remarks (id BIGINT PRIMARY KEY, activity TEXT NOT NULL, student TEXT NOT NULL,
                problem TEXT NOT NULL, kind BIGINT NOT NULL, hand_in BIGINT NOT NULL, line BIGINT NOT NULL,
                subject BIGINT NOT NULL, note TEXT NOT NULL, author TEXT NOT NULL, made BIGINT NOT NULL))",
      R"(CREATE INDEX remarks_by_student ON remarks (student, id))",
      R"(CREATE INDEX remarks_by_kind ON remarks (kind, id))",
      R"(CREATE INDEX remarks_by_subject ON remarks (subject))",
      R"(CREATE TABLE releases (id BIGINT PRIMARY KEY, activity TEXT NOT NULL, is_released BIGINT NOT NULL,
                author TEXT NOT NULL, made BIGINT NOT NULL))",
      R"(CREATE TABLE exam_visits (id BIGINT PRIMARY KEY, activity TEXT NOT NULL, student TEXT NOT NULL,
                kind BIGINT NOT NULL, address TEXT NOT NULL, session TEXT NOT NULL, author TEXT NOT NULL,
                made BIGINT NOT NULL))",
      R"(CREATE INDEX exam_visits_by_activity ON exam_visits (activity, id))"};
}

Strings to_schema_4() {
  return {
      R"(CREATE TABLE people (id BIGINT PRIMARY KEY, username TEXT NOT NULL UNIQUE, name TEXT NOT NULL))",
      R"(INSERT INTO people SELECT ROW_NUMBER() OVER (ORDER BY student), student, ''
                FROM (SELECT DISTINCT student FROM hand_ins) AS students)",
      R"(CREATE TABLE enrolments (person BIGINT PRIMARY KEY, position BIGINT NOT NULL, role BIGINT NOT NULL,
                sections TEXT NOT NULL, is_listed BIGINT NOT NULL, team TEXT NOT NULL))",
      R"(CREATE INDEX remarks_by_hand_in ON remarks (hand_in))",
      R"(CREATE TABLE owners (id BIGINT, person BIGINT, PRIMARY KEY (id, person)))",
      R"(CREATE INDEX owners_by_person ON owners (person, id))",
      R"(INSERT INTO owners SELECT id, id FROM people)", R"(DROP INDEX hand_ins_by_student)",
      R"(ALTER TABLE hand_ins ADD COLUMN admission BIGINT NOT NULL DEFAULT 0)",
      R"(ALTER TABLE hand_ins ADD COLUMN owner BIGINT NOT NULL DEFAULT 0)",
      R"(ALTER TABLE hand_ins ADD COLUMN entry BIGINT NOT NULL DEFAULT 0)",
      R"(UPDATE hand_ins SET owner = (SELECT people.id FROM people WHERE username = student))",
      // This and judgements_by_owner hold every column, so that one student's term is read from a few pages.
      R"(CREATE INDEX hand_ins_by_owner ON hand_ins
                (owner, activity, arrived, id, student, problem, language, timing, digest, is_misread, admission, entry))",
      R"(CREATE UNIQUE INDEX hand_ins_by_entry ON hand_ins (activity, entry) WHERE entry > 0)",
      R"(DROP INDEX judgements_by_author)", R"(ALTER TABLE judgements DROP COLUMN author)",
      R"(ALTER TABLE judgements ADD COLUMN parts TEXT NOT NULL DEFAULT '')",
      R"(ALTER TABLE judgements ADD COLUMN owner BIGINT NOT NULL DEFAULT 0)",
      R"(UPDATE judgements SET owner = (SELECT hand_ins.owner FROM hand_ins WHERE id = hand_in))",
      R"(CREATE INDEX judgements_by_owner ON judgements (owner, hand_in, revision, verdict, share, is_doubtful, parts))",
      // For full_size, see Packed.
      R"(CREATE TABLE programs (hand_in BIGINT PRIMARY KEY, files {blob} NOT NULL, full_size BIGINT NOT NULL))",
      R"(CREATE TABLE uploads (hand_in BIGINT PRIMARY KEY, files {blob} NOT NULL, full_size BIGINT NOT NULL))",
      R"(ALTER TABLE results ADD COLUMN full_size BIGINT NOT NULL DEFAULT 0)",
      // course::upgrade moves the contests' sources, drops their table, and queues what has no result.
      R"(INSERT INTO programs SELECT submission, files, 0 FROM sources WHERE activity = '@homework')",
      R"(UPDATE results SET job = substr(job, 11) WHERE job LIKE '@homework/%')",
      R"(UPDATE jobs SET id = substr(id, 11) WHERE id LIKE '@homework/%')",
      R"(DELETE FROM jobs WHERE id NOT LIKE 't:%')", R"(ALTER TABLE jobs DROP COLUMN activity)",
      R"(ALTER TABLE jobs ADD COLUMN stage BIGINT NOT NULL DEFAULT 0)", R"(DROP INDEX jobs_in_order)",
      R"(CREATE INDEX jobs_in_order ON jobs (finished, priority, stage, turn, queued))",
      R"(DROP INDEX jobs_by_owner)",
      R"(CREATE INDEX jobs_by_owner ON jobs (owner, finished, priority, stage, turn))",
      R"(ALTER TABLE hand_marks DROP COLUMN last_hand_in)",
      R"(ALTER TABLE hand_marks ADD COLUMN out_of TEXT NOT NULL DEFAULT '')",
      R"(ALTER TABLE drafts ADD COLUMN version BIGINT NOT NULL DEFAULT 1)",
      R"(ALTER TABLE drafts ADD COLUMN writer TEXT NOT NULL DEFAULT '')",
      R"(ALTER TABLE drafts ADD COLUMN edit BIGINT NOT NULL DEFAULT 0)",
      R"(CREATE TABLE spare_drafts (activity TEXT, username TEXT, problem TEXT, id TEXT, position BIGINT NOT NULL,
                language TEXT NOT NULL, source {blob} NOT NULL, kept BIGINT NOT NULL,
                PRIMARY KEY (activity, username, problem, id)))",
      R"(CREATE TABLE last_trials (username TEXT PRIMARY KEY, activity TEXT NOT NULL, problem TEXT NOT NULL))",
      R"(ALTER TABLE sessions ADD COLUMN course TEXT NOT NULL DEFAULT '')",
      R"(ALTER TABLE sessions ADD COLUMN subject TEXT NOT NULL DEFAULT '')",
      R"(ALTER TABLE sessions ADD COLUMN is_own BIGINT NOT NULL DEFAULT 1)",
      R"(CREATE TABLE listings (username TEXT, course TEXT, is_first BIGINT NOT NULL, PRIMARY KEY (username, course)))",
      R"(CREATE TABLE announcements (id BIGINT PRIMARY KEY, section TEXT NOT NULL, note TEXT NOT NULL,
                author TEXT NOT NULL, made BIGINT NOT NULL, is_withdrawn BIGINT NOT NULL))",
      R"(CREATE TABLE last_seen (username TEXT PRIMARY KEY, seen BIGINT NOT NULL))",
      R"(CREATE TABLE tool_key (id BIGINT PRIMARY KEY, private_key TEXT NOT NULL))",
      R"(CREATE TABLE platforms (id TEXT PRIMARY KEY, issuer TEXT NOT NULL, client_id TEXT NOT NULL,
                name TEXT NOT NULL, login_url TEXT NOT NULL, token_url TEXT NOT NULL, keys_url TEXT NOT NULL,
                token_audience TEXT NOT NULL, private_key TEXT NOT NULL))",
      R"(CREATE TABLE platform_accounts (platform TEXT, subject TEXT, username TEXT NOT NULL,
                is_proved BIGINT NOT NULL, PRIMARY KEY (platform, subject)))",
      R"(CREATE TABLE platform_classes (id TEXT PRIMARY KEY, platform TEXT NOT NULL, deployment TEXT NOT NULL,
                context TEXT NOT NULL, title TEXT NOT NULL, members_url TEXT NOT NULL, columns_url TEXT NOT NULL))",
      R"(CREATE TABLE platform_members (class TEXT, subject TEXT, name TEXT NOT NULL, id_number TEXT NOT NULL,
                login TEXT NOT NULL, role BIGINT NOT NULL, username TEXT NOT NULL, has_left BIGINT NOT NULL,
                was_parted BIGINT NOT NULL, PRIMARY KEY (class, subject)))",
      R"(CREATE TABLE platform_columns (url TEXT PRIMARY KEY, class TEXT NOT NULL, activity TEXT NOT NULL))",
      R"(CREATE TABLE outbox (column_url TEXT, subject TEXT, points TEXT NOT NULL, out_of TEXT NOT NULL,
                submitted BIGINT NOT NULL, state BIGINT NOT NULL, failure TEXT NOT NULL,
                PRIMARY KEY (column_url, subject)))"};
}

}  // namespace

std::vector<Migration> migrations() {
  return {{1, to_schema_1()}, {3, to_schema_3()}, {4, to_schema_4()}};
}

}  // namespace judge::tables
