#include "web/contest/feed.hpp"

#include <fmt/format.h>

namespace judge::web {
namespace {

using contest::Contest;
using contest::Viewpoint;

constexpr Bytes kPieceSize = kibibytes(64);

/// `body` is null when the clock passes a milestone.
bool changes_results(const contest::EventBody* body) {
  return body != nullptr && (std::holds_alternative<contest::Configured>(*body) ||
                             std::holds_alternative<contest::Retried>(*body) ||
                             std::holds_alternative<contest::RejudgeSettled>(*body));
}

std::string event_line(const std::string& type, const std::string& id, std::string_view data,
                       const std::string& token) {
  return fmt::format(R"({{"type":"{}","id":{},"data":{},"token":"{}"}})"
                     "\n",
                     type, id.empty() ? "null" : to_text(id), data, token);
}

}  // namespace

Feed::Audience Feed::Object::audience_of(const contest::Member* reader) const {
  if (reader == nullptr) return kOthers;
  if (reader->is_admin()) return kTeacher;
  return reader->username == owner ? kOwner : kOthers;
}

Feed::Object& Feed::object(const std::string& type, const std::string& id, const std::string& owner) {
  Object*& found = by_id_[{type, id}];
  if (found == nullptr) found = &collections_[type].emplace_back(Object{type, id, owner});
  return *found;
}

void Feed::publish(const std::string& type, const std::string& id, const Views& views,
                   const std::string& owner) {
  Object& known = object(type, id, owner);
  std::array<bool, 3> changed{};
  for (std::size_t audience = 0; audience < views.size(); ++audience) {
    http::Body text;
    if (audience > 0 && views[audience] == views[audience - 1]) {
      text = known.texts[audience - 1];
    } else if (!views[audience].is_null()) {
      text = http::body_of(to_text(views[audience]));
    }
    http::Body& before = known.texts[audience];
    changed[audience] = text && before ? *text != *before : text != before;
    if (changed[audience]) before = text;
  }
  if (contains(changed, true)) log_.push_back({&known, known.texts, changed});
}

void Feed::publish_to_all(const std::string& type, const Json& object) {
  publish(type, type == "contest" || type == "state" ? "" : object.at("id").get<std::string>(),
          {object, object, object});
}

void Feed::observe(const Contest& contest, const contest::EventBody* body) {
  if (std::get_if<contest::Posted>(body)) {
    publish_post(contest, contest.posts().back());
    return;
  }
  if (std::get_if<contest::RejudgeProposed>(body) || std::get_if<contest::Paused>(body) ||
      std::get_if<contest::Interrupted>(body))
    return;
  std::vector<std::int64_t> affected;
  if (std::get_if<contest::Submitted>(body)) affected = {contest.submissions().back().number};
  if (const auto* const judged = std::get_if<contest::Judged>(body)) affected = {judged->submission};
  if (const auto* const revealed = std::get_if<contest::Revealed>(body))
    affected = contest.member(revealed->team)->submissions;
  if (affected.empty()) {
    publish_everything(contest, body);
    return;
  }
  for (const std::int64_t number : affected) {
    const contest::ContestSubmission& submission = *contest.submission(number);
    if (!submission.counts) continue;
    publish_submission(contest, submission);
    if (contest.judgement(submission) && solved_.contains(submission.problem))
      publish_award(contest, *contest.task(submission.problem));
  }
  if (contest.submission(affected.front())->counts && !std::get_if<contest::Revealed>(body))
    publish_ending(contest);
}

void Feed::publish_everything(const Contest& contest, const contest::EventBody* body) {
  publish_to_all("contest", api::contest_object(contest));
  for (const Json& type : api::judgement_types()) publish_to_all("judgement-types", type);
  for (const contest::LanguageEntry& language : contest.languages())
    publish_to_all("languages", api::language_object(language));
  publish_members(contest, body);
  if (!contest.timeline().ended()) finalized_.reset();
  publish_to_all("state", api::state_object(contest, finalized_));
  publish_problems(contest);
  const Visibility visibility{contest.hides_results(), contest.thawed().has_value(), teachers_,
                              contest.is_released()};
  if (std::exchange(visibility_, visibility) != visibility || changes_results(body)) {
    for (const contest::ContestSubmission& submission : contest.submissions()) {
      if (submission.counts) publish_submission(contest, submission);
    }
  }
  const bool has_started = contest.timeline().started().has_value();
  if (std::exchange(posts_are_open_, has_started) != has_started || std::get_if<contest::Configured>(body)) {
    for (const contest::Post& post : contest.posts()) publish_post(contest, post);
  }
  for (const contest::ContestTask& task : contest.tasks()) publish_award(contest, task);
  publish_ending(contest);
}

void Feed::publish_members(const Contest& contest, const contest::EventBody* body) {
  if (const auto* const disqualified = std::get_if<contest::Disqualified>(body))
    publish_member(*contest.member(disqualified->team));
  if (!std::get_if<contest::Enrolled>(body)) return;
  teachers_.clear();
  for (const contest::Member& member : contest.members()) {
    publish_member(member);
    if (member.is_admin()) teachers_.push_back(member.username);
  }
}

void Feed::publish_member(const contest::Member& member) {
  if (!member.is_admin() || by_id_.contains({"teams", member.username}))
    publish_to_all("teams", api::team_object(member));
  const Json account = member.listed ? api::account_object(member) : Json();
  publish("accounts", member.username, {account, account, Json()}, member.username);
}

void Feed::publish_problems(const Contest& contest) {
  for (const contest::ContestTask& task : contest.tasks()) {
    const Json problem = api::problem_object(contest, task);
    const Json shown = contest.shows_problems_to(nullptr) ? problem : Json();
    publish("problems", task.id, {problem, shown, shown});
  }
  for (const Object& problem : collections_["problems"]) {
    if (contest.task(problem.id)) continue;
    publish("awards", api::first_to_solve_id(problem.id), {});
    publish("problems", problem.id, {});
  }
}

void Feed::publish_submission(const Contest& contest, const contest::ContestSubmission& submission) {
  const std::string& owner = submission.account;
  const Json whole = api::submission_object(contest, submission, true);
  publish("submissions", std::to_string(submission.number),
          {whole, whole, api::submission_object(contest, submission, false)}, owner);

  const contest::ContestJudgement* const judgement = contest.judgement(submission);
  const std::string id = judgement ? api::judgement_id(*judgement) : "";
  const std::string before = std::exchange(judgements_[submission.number], id);
  if (before != id && !before.empty()) publish("judgements", before, {}, owner);
  if (judgement == nullptr) return;
  if (judgement->result.verdict == Verdict::AC) solved_.insert(submission.problem);
  if (before != id)
    object("judgements", id, owner).runs =
        std::make_shared<api::Runs>(api::Runs{id, judgement->at, judgement->time, judgement->runs});
  const Json shown = api::judgement_object(contest, submission, *judgement);
  const auto view_for = [&](const contest::Member* reader) {
    return contest.shows_result_to(reader, submission) ? shown : Json();
  };
  publish("judgements", id, {shown, view_for(contest.member(owner)), view_for(nullptr)}, owner);
}

void Feed::publish_post(const Contest& contest, const contest::Post& post) {
  const Json whole = api::clarification_object(post);
  Json shown = whole;
  if (!contest.shows_problems_to(nullptr) || !contest.task(post.problem)) shown["problem_id"] = nullptr;
  // An answer to all does not point to a question that only one can read.
  if (post.is_for(nullptr)) shown["reply_to_id"] = nullptr;
  publish("clarifications", std::to_string(post.number),
          {whole, shown, post.is_for(nullptr) && contest.timeline().started() ? shown : Json()},
          post.from + post.to);
}

void Feed::publish_award(const Contest& contest, const contest::ContestTask& task) {
  const Json shown = contest.shows_problems_to(nullptr)
                         ? api::first_to_solve_award(contest, task, Viewpoint::everyone)
                         : Json();
  publish("awards", api::first_to_solve_id(task.id),
          {api::first_to_solve_award(contest, task, Viewpoint::teacher), shown, shown});
}

void Feed::publish_ending(const Contest& contest) {
  const auto is_settled = [&](const contest::ContestSubmission& each) {
    return !each.counts ||
           (contest.judgement(each) != nullptr && contest.judgement(each)->result.verdict != Verdict::JE);
  };
  const bool is_final = contest.timeline().ended() &&
                        std::all_of(contest.submissions().rbegin(), contest.submissions().rend(), is_settled);
  if (!is_final) {
    publish("awards", "winner", {});
    return;
  }
  const Json shown = contest.is_frozen() || contest.hides_results()
                         ? Json()
                         : api::winner_award(contest, Viewpoint::everyone);
  publish("awards", "winner", {api::winner_award(contest, Viewpoint::teacher), shown, shown});
  if (!finalized_) finalized_ = contest.now();
  publish_to_all("state", api::state_object(contest, finalized_));
}

Strings Feed::list(const std::string& type, const contest::Member* reader) const {
  Strings texts;
  const auto collection = collections_.find(type == "runs" ? "judgements" : type);
  if (collection == collections_.end()) return texts;
  for (const Object& each : collection->second) {
    const Audience audience = each.audience_of(reader);
    if (!each.texts[audience]) continue;
    if (type != "runs") texts.push_back(*each.texts[audience]);
    if (type != "runs" || audience != kTeacher) continue;
    for (const Json& run : each.runs->objects()) texts.push_back(to_text(run));
  }
  return texts;
}

std::optional<std::string> Feed::find(const std::string& type, const std::string& id,
                                      const contest::Member* reader) const {
  const bool is_run = type == "runs";
  const auto found = by_id_.find(is_run ? std::pair("judgements", id.substr(0, id.rfind('-')))
                                        : std::pair(type.c_str(), id));
  if (found == by_id_.end()) return std::nullopt;
  const Audience audience = found->second->audience_of(reader);
  const http::Body& text = found->second->texts[audience];
  if (!text || (is_run && audience != kTeacher)) return std::nullopt;
  if (!is_run) return *text;
  for (const Json& run : found->second->runs->objects()) {
    if (run.at("id") == id) return to_text(run);
  }
  return std::nullopt;
}

Strings Feed::lines_of(const Entry& entry, Audience audience, std::size_t number) {
  const Object& object = *entry.object;
  const http::Body& text = entry.texts[audience];
  Strings lines;
  const auto add = [&](const std::string& type, const std::string& id, std::string_view data) {
    lines.push_back(event_line(
        type, id, data, lines.empty() ? std::to_string(number) : fmt::format("{}.{}", number, lines.size())));
  };
  // Runs are added after their judgement, and deleted before it.
  if (text) add(object.type, object.id, *text);
  for (const Json& run : object.runs&& audience == kTeacher ? object.runs->objects() : std::vector<Json>())
    add("runs", run.at("id"), text ? to_text(run) : "null");
  if (!text) add(object.type, object.id, "null");
  return lines;
}

std::optional<Feed::Cursor> Feed::after(const std::string& token, const contest::Member* reader) const {
  const std::size_t point = std::min(token.find('.'), token.size());
  const auto number = parse_number<std::size_t>(token.substr(0, point));
  const auto line = point == token.size() ? 0 : parse_number<std::size_t>(token.substr(point + 1));
  if (!number || !line) return std::nullopt;
  std::size_t seen = 0;
  for (std::size_t index = 0; index < log_.size(); ++index) {
    const Audience audience = log_[index].object->audience_of(reader);
    if (!log_[index].concerns[audience]) continue;
    if (seen + 1 == *number && *line < lines_of(log_[index], audience, *number).size())
      return Cursor{index, *line + 1, seen};
    ++seen;
  }
  return std::nullopt;
}

std::string Feed::read(Cursor& cursor, const contest::Member* reader) const {
  std::string piece;
  for (; cursor.entry < log_.size() && piece.size() < kPieceSize.size(); ++cursor.entry) {
    const Entry& entry = log_[cursor.entry];
    const Audience audience = entry.object->audience_of(reader);
    if (!entry.concerns[audience]) continue;
    const Strings lines = lines_of(entry, audience, ++cursor.seen);
    for (std::size_t line = std::exchange(cursor.line, 0); line < lines.size(); ++line) piece += lines[line];
  }
  return piece;
}

}  // namespace judge::web
