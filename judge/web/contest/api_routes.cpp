// The ICPC Contest API, version 2023-06.

#include <fmt/format.h>

#include "archive/writer.hpp"
#include "base/moment.hpp"
#include "contest/clarifications.hpp"
#include "course/judging.hpp"
#include "web/contest/request.hpp"
#include "web/course/hand_in.hpp"

namespace judge::web {
namespace {

constexpr std::string_view kCollections =
    "judgement-types languages problems groups organizations teams persons accounts submissions judgements "
    "runs clarifications awards commentary";

/// Every route beneath a contest comes through here first.
template <auto Handle>
Response in_contest(ContestRequest& context) {
  if (context.path[2] != context.contest().rules().id && context.path[2] != context.mounted->id)
    refuse("There is no such contest.", Refusal::Kind::missing);
  return Handle(context);
}

void require_absent(const RequestBody& object, std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (!text_in(object, name).empty()) refuse(fmt::format("{} is for the server to set.", name));
  }
}

Response object_response(const ContestRequest& context, const std::string& type, const std::string& id) {
  std::optional<std::string> text = context.contest_app.feed.find(type, id, context.member());
  if (!text) refuse_as_missing();
  return json_response(std::move(*text));
}

Response created(const ContestRequest& context, const std::string& type, std::int64_t number) {
  Response response = object_response(context, type, std::to_string(number));
  response.status = 201;
  response.headers.emplace_back("Location", fmt::format("{}/api/contests/{}/{}/{}", context.services.root,
                                                        context.path[2], type, number));
  return response;
}

Response get_contests(ContestRequest& context) {
  return json_response("[" + context.contest_app.feed.find("contest", "", context.member()).value() + "]");
}

Response one_contest(ContestRequest& context) {
  return object_response(context, "contest", "");
}
Response get_state(ContestRequest& context) {
  return object_response(context, "state", "");
}
Response get_account(ContestRequest& context) {
  return object_response(context, "accounts", context.member()->username);
}
Response get_access(ContestRequest& context) {
  return json_response(to_text(api::access_object(context.member())));
}
Response get_element(ContestRequest& context) {
  return object_response(context, context.path[3], context.path[4]);
}

Response get_scoreboard(ContestRequest& context) {
  return context.contest_app.scoreboards
      .json(context.field("public") == "true" ? contest::Viewpoint::everyone : context.board_viewpoint())
      .for_request(context.request);
}

Response get_collection(ContestRequest& context) {
  if (!contains(words(kCollections), context.path[3])) refuse_as_missing();
  Strings texts = context.contest_app.feed.list(context.path[3], context.member());
  for (const auto& filter : context.fields) {
    if (!filter.first.ends_with("_id")) continue;
    std::erase_if(texts, [&](const std::string& text) {
      return text_in(RequestBody::parse(text), filter.first.c_str()) != filter.second;
    });
  }
  return json_response("[" + join(texts, ",") + "]");
}

Response event_feed(ContestRequest& context) {
  ContestApp& app = context.contest_app;
  const contest::Member* const reader = context.member();
  const std::optional<Feed::Cursor> start = context.fields.contains("since_token")
                                                ? app.feed.after(context.field("since_token"), reader)
                                                : Feed::Cursor();
  if (!start) refuse("The token is not one of this feed's.");
  const std::shared_ptr<void> place = app.live.admit(reader);
  if (!place) refuse("Too many feeds are open.", Refusal::Kind::too_often);
  const auto standing = [&auth = context.services.auth, reader] {
    return reader ? std::tuple(reader->listed, reader->is_admin(), auth.hash_of(reader->username))
                  : std::tuple(false, false, std::string());
  };
  // stream=false, which DOMjudge has too, ends the response at the present.
  auto next = [&app, place, reader, standing, admitted = standing(), cursor = *start,
               follows = context.field("stream") != "false"]() mutable {
    std::string piece = app.feed.read(cursor, reader);
    const bool ends = piece.empty() ? !follows : standing() != admitted;
    return ends ? std::nullopt : std::optional(std::move(piece));
  };
  return {.type = "application/x-ndjson", .stream = http::Stream{std::move(next), "\n"}};
}

Response zipped_files(CourseRequest& context, const tables::Store& store) {
  return download("files.zip",
                  archive::zip(course::source_of(store, context.visible_hand_in(4, store).id).files),
                  "application/zip");
}

Response post_submission(ContestRequest& context) {
  RequestBody body = body_of(context);
  require_absent(body, {"id", "time", "contest_time"});
  const std::string team_id = text_in(body, "team_id");
  const contest::Member* const team = team_id.empty() ? context.member() : context.contest().member(team_id);
  if (!context.is_teacher() && team != context.member())
    refuse("A team submits only for itself.", Refusal::Kind::forbidden);
  if (team == nullptr || team->is_admin() || !team->listed) refuse("team_id must name a team.");
  if (context.contest().phase_for(team) == contest::Phase::over)
    refuse("The contest is over.", Refusal::Kind::forbidden);
  const people::Account& author = or_missing(context.course().account(team->username));
  receive_program(context, "submit", context.mounted, author);
  // Before the start, another refusal would tell which ids are those of problems.
  context.entry->require_admitted();
  return context.off_thread(context.app.write_work, [&context, &author, body = std::move(body)](
                                                        CourseRequest&, const tables::Store& store) {
    const tables::HandIn made = hand_in_by_script(context, store, author, *context.mounted, body);
    return context.services.on_server_thread([&] { return created(context, "submissions", made.number()); });
  });
}

Response post_clarification(ContestRequest& context) {
  const RequestBody body = body_of(context);
  require_absent(body, {"id", "time", "contest_time"});
  contest::Posted post{.from = context.is_teacher() ? "" : context.member()->username,
                       .problem = text_in(body, "problem_id"),
                       .text = text_in(body, "text")};
  const std::string from = text_in(body, "from_team_id");
  const std::string to = text_in(body, "to_team_id");
  if ((!from.empty() && from != post.from) || (!to.empty() && !context.is_teacher()))
    refuse("A team writes only as itself, and only to the teacher.", Refusal::Kind::forbidden);
  if (!to.empty() && context.contest().member(to) == nullptr) refuse("to_team_id must name a team.");
  if (!to.empty()) post.to = context.contest().member(to)->username;
  if (const std::string question = text_in(body, "reply_to_id"); !question.empty())
    post.reply_to = parse_number<std::int64_t>(question).value_or(-1);
  context.throttle("ask", kQuestionsAMinute);
  return created(context, "clarifications", add_post(context.contest_app.journal, post).number);
}

Response change_contest(ContestRequest& context) {
  const RequestBody body = body_of(context);
  if (text_in(body, "id") != context.path[2]) refuse("id must be the contest's.");
  const auto time_in = [&](const char* name) {
    return contest::Time(parse_moment(text_in(body, name)).moment);
  };
  const contest::Time now = context.contest().now();
  if (body.contains("start_time")) {
    const std::optional<contest::Time> start =
        body["start_time"].is_null() ? std::nullopt : std::optional(time_in("start_time"));
    if (start && *start < now + std::chrono::seconds(30))
      refuse("The start must be at least 30 seconds away.", Refusal::Kind::forbidden);
    context.contest_app.controls.schedule(start);
  } else if (body.contains("scoreboard_thaw_time")) {
    if (time_in("scoreboard_thaw_time") > now)
      refuse("A thaw cannot be planned ahead.", Refusal::Kind::forbidden);
    context.contest_app.controls.thaw();
  } else {
    refuse("Only start_time and scoreboard_thaw_time can be changed.");
  }
  return one_contest(context);
}

}  // namespace

ContestRoutes api_routes() {
  using enum Access;
  return {{"GET", "/api/contests/*/scoreboard", viewer, in_contest<get_scoreboard>},
          {"GET", "/api/contests", viewer, get_contests},
          {"GET", "/api/contests/*", viewer, in_contest<one_contest>},
          {"PATCH", "/api/contests/*", teacher, in_contest<change_contest>},
          {"GET", "/api/contests/*/access", viewer, in_contest<get_access>},
          {"GET", "/api/contests/*/account", member, in_contest<get_account>},
          {"GET", "/api/contests/*/state", viewer, in_contest<get_state>},
          {"GET", "/api/contests/*/event-feed", viewer, in_contest<event_feed>},
          {"POST", "/api/contests/*/submissions", member, in_contest<post_submission>},
          {"GET", "/api/contests/*/submissions/*/files", member, in_contest<&for_reader<zipped_files>>},
          {"POST", "/api/contests/*/clarifications", member, in_contest<post_clarification>},
          {"GET", "/api/contests/*/*", viewer, in_contest<get_collection>},
          {"GET", "/api/contests/*/*/*", viewer, in_contest<get_element>}};
}

}  // namespace judge::web
