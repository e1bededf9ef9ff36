#include "contest/events.hpp"

#include "grade/result_fields.hpp"

namespace judge::contest {
namespace {

/// In the order of Deed.
constexpr std::array<std::string_view, std::variant_size_v<Deed>> kTypes{
    "configured", "enrolled", "scheduled", "started",   "paused",           "extended",        "disqualified",
    "submitted",  "judged",   "retried",   "restated",  "rejudge-proposed", "rejudge-settled", "posted",
    "revealed",   "thawed",   "ended",     "clock-set", "withheld"};

struct EventFields {
  static void fields(Rules& rules, auto visit) {
    visit("id", rules.id);
    visit("name", rules.name);
    visit("start_ms", rules.start);
    visit("duration_ms", rules.duration);
    visit("freeze_ms", rules.freeze);
    visit("scoring", rules.scoring);
    visit("penalty_minutes", rules.penalty);
    visit("submissions_per_minute", rules.submissions_per_minute);
    visit("practice", rules.practice);
    visit("public_scoreboard", rules.public_scoreboard);
    visit("encoding", rules.encoding);
  }
  static void fields(Account& account, auto visit) {
    visit("username", account.username);
    visit("name", account.name);
    visit("admin", account.is_admin);
  }
  static void fields(ProblemEntry& problem, auto visit) {
    visit("id", problem.id);
    visit("snapshot", problem.edition.snapshot);
    visit("judging", problem.edition.judging);
    visit("title", problem.edition.title);
    visit("max_score", problem.edition.max_score);
    visit("time_limit_us", problem.edition.time_limit);
    visit("tests", problem.edition.tests);
  }
  static void fields(LanguageEntry& language, auto visit) {
    visit("id", language.id);
    visit("name", language.name);
    visit("extensions", language.extensions);
  }
  static void fields(Run& run, auto visit) {
    visit("verdict", run.verdict);
    visit("cpu_us", run.cpu);
  }
  static void fields(Configured& deed, auto visit) {
    visit("rules", deed.rules);
    visit("problems", deed.problems);
    visit("languages", deed.languages);
  }
  static void fields(Enrolled& deed, auto visit) { visit("accounts", deed.accounts); }
  static void fields(Scheduled& deed, auto visit) { visit("start_ms", deed.start); }
  static void fields(Started& /*deed*/, auto /*visit*/) {}
  static void fields(Paused& deed, auto visit) { visit("paused", deed.paused); }
  static void fields(Extended& deed, auto visit) {
    visit("by_ms", deed.by);
    visit("team", deed.team);
  }
  static void fields(Disqualified& deed, auto visit) {
    visit("team", deed.team);
    visit("disqualified", deed.disqualified);
    visit("forfeits_time", deed.forfeits_time);
  }
  static void fields(Submitted& deed, auto visit) {
    visit("account", deed.account);
    visit("problem", deed.problem);
    visit("language", deed.language);
    visit("nonce", deed.nonce);
  }
  static void fields(Judged& deed, auto visit) {
    visit("submission", deed.submission);
    visit("revision", deed.revision);
    visit("job", deed.job);
    visit("verdict", deed.mark.verdict);
    visit("score", deed.mark.score);
    visit("parts", deed.mark.parts);
    visit("runs", deed.runs);
  }
  static void fields(Retried& deed, auto visit) { visit("submission", deed.submission); }
  static void fields(Restated& deed, auto visit) { visit("problem", deed.problem); }
  static void fields(RejudgeProposed& deed, auto visit) { visit("problem", deed.problem); }
  static void fields(RejudgeSettled& deed, auto visit) {
    visit("problem", deed.problem);
    visit("applied", deed.applied);
  }
  static void fields(Posted& deed, auto visit) {
    visit("from", deed.from);
    visit("to", deed.to);
    visit("reply_to", deed.reply_to);
    visit("problem", deed.problem);
    visit("text", deed.text);
  }
  static void fields(Revealed& deed, auto visit) {
    visit("team", deed.team);
    visit("problem", deed.problem);
  }
  static void fields(Thawed& /*deed*/, auto /*visit*/) {}
  static void fields(Ended& /*deed*/, auto /*visit*/) {}
  static void fields(ClockSet& deed, auto visit) { visit("by_ms", deed.by); }
  static void fields(Withheld& deed, auto visit) { visit("withheld", deed.withheld); }
};

template <std::size_t Index = 0>
Deed blank_deed(std::string_view type) {
  if constexpr (Index == kTypes.size()) {
    throw Error("a newer judge wrote this contest; upgrade judge");
  } else {
    return type == kTypes[Index] ? Deed(std::in_place_index<Index>) : blank_deed<Index + 1>(type);
  }
}

}  // namespace

std::string to_text(Event event) {
  nlohmann::json json = std::visit([](auto& deed) { return Record<EventFields>().write(deed); }, event.deed);
  json["type"] = kTypes[event.deed.index()];
  json["at_ms"] = event.at.time_since_epoch().count();
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

Event parse_event(std::string_view text) {
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    Event event{Time(Span(json.at("at_ms").get<std::int64_t>())),
                blank_deed(json.at("type").get<std::string>())};
    std::visit([&](auto& deed) { Record<EventFields>().read(json, deed); }, event.deed);
    return event;
  } catch (const nlohmann::json::exception& error) {
    throw Error(std::string("the contest's journal is damaged: ") + error.what());
  }
}

}  // namespace judge::contest
