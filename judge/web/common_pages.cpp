// The scoreboard, live updates and static files.

#include "base/message.hpp"
#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

using contest::Sight;

/// How old the clock in a shared page may be.
constexpr Duration kClockSlack = std::chrono::milliseconds(200);

Response asset(Visit& visit) {
  const auto found = visit.app.assets.find(join({visit.path.begin() + 1, visit.path.end()}, "/"));
  if (found == visit.app.assets.end()) refuse_as_missing();
  return found->second.for_request(visit.request);
}

/// The projector shows what everyone may see, even when the teacher has opened it.
Sight sight_of_board(const Visit& visit) {
  return visit.path[0] == "projector" ? Sight::everyone : visit.sight();
}

Response make_board_page(Visit& visit) {
  const http::Prepared& table = visit.app.boards.table(sight_of_board(visit), visit.is_teacher());
  const contest::Contest& contest = visit.contest();
  Response response =
      visit.page(visit.path[0] + ".html", tr("Scoreboard"),
                 {{"board_stamp", table.digest()},
                  {"can_reveal", visit.is_teacher() && contest.is_frozen() && contest.timeline().ended()}},
                 "scoreboard");
  // The table is too large to be copied about by a template.
  response.body = http::body_of(replace_all(*response.body, "<!--board-->", table.bytes()));
  return response;
}

Response board_page(Visit& visit) {
  if (visit.member != nullptr || visit.request.target != "/" + visit.path[0]) return make_board_page(visit);
  App::SharedPage& shared = visit.app.public_boards[{visit.request.target, visit.chinese()}];
  const std::uint64_t version = visit.contest().version();
  if (shared.version != version || Clock::now() >= shared.good_until)
    shared = {make_board_page(visit), version, Clock::now() + kClockSlack};
  return shared.response;
}

Response board_table(Visit& visit) {
  return visit.app.boards.table(sight_of_board(visit), visit.is_teacher()).for_request(visit.request);
}

Response live(Visit& visit) {
  App& app = visit.app;
  const std::shared_ptr<void> place = app.live.admit(visit.member);
  if (!place) return visit.failure(429, tr("Too many pages are open."));
  const bool has_board = !visit.field("board").empty();
  const Sight sight = visit.field("board") == "projector" ? Sight::everyone : visit.sight();
  auto next = [&app, place, has_board, sight, member = visit.member, session = visit.session,
               clock_owner = visit.clock_owner(), closings = app.gate.closings(),
               sent = std::map<std::string, std::string>()]() mutable -> std::optional<std::string> {
    std::map<std::string, std::string> stamps = app.live.stamps(app.contest(), member);
    if (has_board) stamps["board"] = app.boards.table(sight).digest();
    if (std::exchange(closings, app.gate.closings()) == app.gate.closings() && stamps == sent) return "";
    const bool is_signed_out = member != nullptr && (!member->listed || app.gate.owner_of(session).empty());
    if (is_signed_out || (sight == Sight::teacher && !member->is_admin)) return std::nullopt;
    if (std::exchange(sent, stamps) == stamps) return "";
    return "retry: 2000\ndata: " + api::to_text(state_of(app.contest(), stamps, member, clock_owner)) +
           "\n\n";
  };
  return {.type = "text/event-stream", .stream = http::Stream{std::move(next), ":\n\n"}};
}

}  // namespace

Routes common_routes() {
  using enum Access;
  return {{"GET", "/scoreboard/table", viewer, board_table},
          {"GET", "/scoreboard", viewer, board_page},
          {"GET", "/projector/table", viewer, board_table},
          {"GET", "/projector", viewer, board_page},
          {"GET", "/live", viewer, live},
          {"GET", "/static/**", anyone, asset}};
}

}  // namespace judge::web
