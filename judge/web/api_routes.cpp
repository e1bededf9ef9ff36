// The ICPC Contest API, version 2023-06.

#include <fmt/format.h>

#include "archive/reader.hpp"
#include "archive/writer.hpp"
#include "base/hash.hpp"
#include "base/moment.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

using Kind = Refusal::Kind;

constexpr std::string_view kCollections =
    "judgement-types languages problems groups organizations teams persons accounts submissions judgements "
    "runs clarifications awards commentary";
constexpr std::size_t kMostFiles = 100;
constexpr int kDeepestJson = 8;

[[noreturn]] void refuse(const std::string& why, Kind kind = Kind::invalid) {
  throw Refusal(kind, {why});
}

/// Every route beneath a contest comes through here first.
template <Response (*Handle)(Visit&)>
Response in_contest(Visit& visit) {
  if (visit.path[2] != visit.contest().rules().id) refuse("There is no such contest.", Kind::missing);
  return Handle(visit);
}

/// Unlike an ordered one, this kind of object is quick to fill with many keys.
using Document = nlohmann::json;

Document body_of(const Visit& visit) {
  const auto limit_depth = [](int depth, Document::parse_event_t, const Document&) {
    if (depth > kDeepestJson) refuse("The body is nested too deeply.");
    return true;
  };
  Document body = Document::parse(visit.request.body, limit_depth, /*allow_exceptions=*/false);
  if (!body.is_object()) refuse("The body must be a JSON object.");
  return body;
}

/// Empty if it is null or absent.
std::string text_in(const Document& object, const char* name) {
  const auto found = object.find(name);
  if (found == object.end() || found->is_null()) return "";
  if (!found->is_string()) refuse(fmt::format("{} must be a string.", name));
  return *found;
}

void require_absent(const Document& object, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (!text_in(object, name).empty()) refuse(fmt::format("{} is for the server to set.", name));
  }
}

Response object_response(const Visit& visit, const std::string& type, const std::string& id) {
  std::optional<std::string> text = visit.app.feed.find(type, id, visit.member);
  if (!text) refuse_as_missing();
  return json_response(std::move(*text));
}

Response created(const Visit& visit, const std::string& type, std::int64_t number) {
  Response response = object_response(visit, type, std::to_string(number));
  response.status = 201;
  response.headers.emplace_back("Location",
                                fmt::format("/api/contests/{}/{}/{}", visit.path[2], type, number));
  return response;
}

Response information(Visit& /*visit*/) {
  return json_response(api::to_text({{"version", "2023-06"},
                                     {"version_url", "https://ccs-specs.icpc.io/2023-06/contest_api"},
                                     {"provider", {{"name", "judge"}, {"version", version()}}}}));
}

Response preflight(Visit& /*visit*/) {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Headers", "Authorization, Content-Type"},
                      {"Access-Control-Allow-Methods", "GET, POST, PATCH"}}};
}

Response contests(Visit& visit) {
  return json_response("[" + visit.app.feed.find("contest", "", visit.member).value() + "]");
}

Response one_contest(Visit& visit) {
  return object_response(visit, "contest", "");
}
Response state(Visit& visit) {
  return object_response(visit, "state", "");
}
Response account(Visit& visit) {
  return object_response(visit, "accounts", visit.member->username);
}
Response access(Visit& visit) {
  return json_response(api::to_text(api::access_object(visit.member)));
}
Response element(Visit& visit) {
  return object_response(visit, visit.path[3], visit.path[4]);
}

Response scoreboard(Visit& visit) {
  return visit.app.boards.json(visit.field("public") == "true" ? contest::Sight::everyone : visit.sight())
      .for_request(visit.request);
}

Response collection(Visit& visit) {
  if (!contains(words(kCollections), visit.path[3])) refuse_as_missing();
  Strings texts = visit.app.feed.list(visit.path[3], visit.member);
  for (const auto& filter : visit.fields) {
    if (!filter.first.ends_with("_id")) continue;
    std::erase_if(texts, [&](const std::string& text) {
      return text_in(Document::parse(text), filter.first.c_str()) != filter.second;
    });
  }
  return json_response("[" + join(texts, ",") + "]");
}

Response event_feed(Visit& visit) {
  App& app = visit.app;
  const contest::Member* const reader = visit.member;
  const std::optional<Feed::Cursor> start = visit.fields.contains("since_token")
                                                ? app.feed.after(visit.field("since_token"), reader)
                                                : Feed::Cursor();
  if (!start) refuse("The token is not one of this feed's.");
  const std::shared_ptr<void> place = app.live.admit(reader);
  if (!place) refuse("Too many feeds are open.", Kind::too_often);
  const auto standing = [&app, reader] {
    return reader ? std::tuple(reader->listed, reader->is_admin, app.gate.hash_of(reader->username))
                  : std::tuple(false, false, std::string());
  };
  // stream=false, which DOMjudge has too, ends the response at the present.
  auto next = [&app, place, reader, standing, admitted = standing(), cursor = *start,
               follows = visit.field("stream") != "false"]() mutable {
    std::string piece = app.feed.read(cursor, reader);
    const bool ends = piece.empty() ? !follows : standing() != admitted;
    return ends ? std::nullopt : std::optional(std::move(piece));
  };
  return {.type = "application/x-ndjson", .stream = http::Stream{std::move(next), "\n"}};
}

Response submission_files(Visit& visit) {
  return download("files.zip", archive::zip(visit.app.host.source(visit.own_submission(4))),
                  "application/zip");
}

FileSet unzipped(const Document& body) {
  const auto files = body.find("files");
  if (files == body.end() || !files->is_array() || files->size() != 1 || !files->front().is_object())
    refuse("files must list one zip archive.");
  const std::optional<std::string> bytes = from_base64(text_in(files->front(), "data"));
  if (!bytes) refuse("The archive's data must be in Base64.");
  FileSet found;
  try {
    const Fd file = Fd::in_memory(*bytes);
    archive::Reader reader(file, "the archive", {kMostFiles, contest::kLargestSubmission});
    while (const std::optional<archive::Entry> entry = reader.next()) {
      if (entry->kind != archive::Entry::Kind::file) refuse(in_quotes(entry->name) + " is not a plain file.");
      const bool is_litter =
          entry->name.starts_with("__MACOSX/") || fs::path(entry->name).filename().native().starts_with('.');
      if (!is_litter) reader.read([&](std::string_view piece) { found[valid_utf8(entry->name)] += piece; });
    }
  } catch (const InputError& error) {
    refuse(error.what());
  }
  return found;
}

Response post_submission(Visit& visit) {
  const Document body = body_of(visit);
  require_absent(body, {"id", "time", "contest_time"});
  const std::string team_id = text_in(body, "team_id");
  const contest::Member* const team = team_id.empty() ? visit.member : visit.contest().member(team_id);
  if (!visit.is_teacher() && team != visit.member) refuse("A team submits only for itself.", Kind::forbidden);
  if (team == nullptr || team->is_admin) refuse("team_id must name a team.");
  if (visit.contest().phase_for(team) == contest::Phase::over)
    refuse("The contest is over.", Kind::forbidden);
  visit.throttle("submit", visit.contest().rules().submissions_per_minute);
  return created(
      visit, "submissions",
      visit.app.host
          .submit(*team, {text_in(body, "problem_id"), text_in(body, "language_id"), unzipped(body)})
          .number);
}

Response post_clarification(Visit& visit) {
  const Document body = body_of(visit);
  require_absent(body, {"id", "time", "contest_time"});
  contest::Posted post{.from = visit.is_teacher() ? "" : visit.member->username,
                       .problem = text_in(body, "problem_id"),
                       .text = text_in(body, "text")};
  const std::string from = text_in(body, "from_team_id");
  const std::string to = text_in(body, "to_team_id");
  if ((!from.empty() && from != post.from) || (!to.empty() && !visit.is_teacher()))
    refuse("A team writes only as itself, and only to the teacher.", Kind::forbidden);
  if (!to.empty() && visit.contest().member(to) == nullptr) refuse("to_team_id must name a team.");
  if (!to.empty()) post.to = visit.contest().member(to)->username;
  if (const std::string question = text_in(body, "reply_to_id"); !question.empty())
    post.reply_to = parse_number<std::int64_t>(question).value_or(-1);
  visit.throttle("ask", kQuestionsAMinute);
  return created(visit, "clarifications", visit.app.host.post(post).number);
}

Response change_contest(Visit& visit) {
  const Document body = body_of(visit);
  if (text_in(body, "id") != visit.path[2]) refuse("id must be the contest's.");
  const auto time_in = [&](const char* name) {
    return contest::Time(parse_moment(text_in(body, name)).moment);
  };
  const contest::Time now = visit.contest().now();
  if (body.contains("start_time")) {
    const std::optional<contest::Time> start =
        body["start_time"].is_null() ? std::nullopt : std::optional(time_in("start_time"));
    if (start && *start < now + std::chrono::seconds(30))
      refuse("The start must be at least 30 seconds away.", Kind::forbidden);
    visit.app.host.schedule(start);
  } else if (body.contains("scoreboard_thaw_time")) {
    if (time_in("scoreboard_thaw_time") > now) refuse("A thaw cannot be planned ahead.", Kind::forbidden);
    visit.app.host.thaw();
  } else {
    refuse("Only start_time and scoreboard_thaw_time can be changed.");
  }
  return one_contest(visit);
}

}  // namespace

Routes api_routes() {
  using enum Access;
  return {{"GET", "/api/contests/*/scoreboard", viewer, in_contest<scoreboard>},
          {"GET", "/api", anyone, information},
          {"GET", "/api/contests", viewer, contests},
          {"GET", "/api/contests/*", viewer, in_contest<one_contest>},
          {"PATCH", "/api/contests/*", teacher, in_contest<change_contest>},
          {"GET", "/api/contests/*/access", viewer, in_contest<access>},
          {"GET", "/api/contests/*/account", member, in_contest<account>},
          {"GET", "/api/contests/*/state", viewer, in_contest<state>},
          {"GET", "/api/contests/*/event-feed", viewer, in_contest<event_feed>},
          {"POST", "/api/contests/*/submissions", member, in_contest<post_submission>},
          {"GET", "/api/contests/*/submissions/*/files", member, in_contest<submission_files>},
          {"POST", "/api/contests/*/clarifications", member, in_contest<post_clarification>},
          {"GET", "/api/contests/*/*", viewer, in_contest<collection>},
          {"GET", "/api/contests/*/*/*", viewer, in_contest<element>},
          {"OPTIONS", "/api/**", anyone, preflight}};
}

}  // namespace judge::web
