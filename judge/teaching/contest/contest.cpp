#include "contest/contest.hpp"

#include <ranges>

#include "toolchain/language.hpp"

namespace judge::contest {

std::string letters_for(std::size_t index) {
  std::string letters;
  for (std::size_t rest = index + 1; rest > 0; rest = (rest - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + (rest - 1) % 26));
  return letters;
}

bool Post::is_for(const Member* reader) const {
  if (from.empty() && to.empty()) return true;
  return reader != nullptr && (reader->is_admin() || reader->username == from || reader->username == to);
}

void Contest::apply(const Event& event) {
  advance(event.at);
  std::visit([this](const auto& body) { take(body); }, event.body);
  announce(&event.body);
  advance(now_);
}

void Contest::advance(Time to) {
  for (auto milestone = timeline_.next_milestone(); milestone && *milestone <= std::max(to, now_);
       milestone = timeline_.next_milestone()) {
    // The contest file may have moved a milestone into the past. It then takes effect just after the last
    // submission, so that submissions which have been accepted stay as they are.
    milestone = std::max(*milestone, last_submitted_);
    now_ = std::max(now_, *milestone);
    timeline_.pass_milestone(*milestone);
    announce(nullptr);
  }
  now_ = std::max(now_, to);
}

void Contest::announce(const EventBody* body) {
  ++version_;
  if (observer_) observer_(*this, body);
}

void Contest::take(const Configured& body) {
  const bool begins_afresh =
      body.rules.start != rules_.start && timeline_.started() && !has_counted_submission();
  if (begins_afresh) {
    timeline_ = {};
    thawed_.reset();
  }
  rules_ = body.rules;
  timeline_.configure(rules_);
  languages_ = body.languages;
  std::vector<ContestTask> tasks;
  for (const ProblemEntry& entry : body.problems) {
    const ContestTask* const known = task(entry.id);
    ContestTask& next =
        tasks.emplace_back(known ? *known : ContestTask{.id = entry.id, .current = {++revisions_}});
    next.index = tasks.size() - 1;
    next.current.version = entry.version;
  }
  tasks_ = std::move(tasks);
  ++marks_version_;
}

void Contest::take(const Enrolled& body) {
  for (Member& member : members_) member.listed = false;
  for (const Account& account : body.accounts) {
    if (by_username_.emplace(lowercase(account.username), members_.size()).second)
      members_.push_back({account, members_.size()});
    Member& member = member_named(account.username);
    member.name = account.name;
    member.role = account.role;
    member.listed = true;
  }
  std::map<std::string, int> name_counts;
  for (const Member& member : members_)
    name_counts[member.name] += member.listed || !member.submissions.empty() ? 1 : 0;
  for (Member& member : members_) member.has_namesake = name_counts[member.name] > 1;
  ++marks_version_;
}

void Contest::take(const Scheduled& body) {
  timeline_.plan_start(body.start);
}

void Contest::take(const Started& /*body*/) {
  timeline_.plan_start(now_);
}

void Contest::take(const Paused& body) {
  body.paused ? timeline_.pause(now_) : timeline_.resume(now_);
}

void Contest::take(const Extended& body) {
  timeline_.extend(now_, body.by, body.team);
  withheld_ = false;
}

void Contest::take(const Disqualified& body) {
  member_named(body.team).disqualified = body.disqualified;
  if (body.disqualified) {
    disqualified_.insert(body.team);
  } else {
    disqualified_.erase(body.team);
  }
  timeline_.wait_for(body.team, !body.forfeits_time);
  ++marks_version_;
}

void Contest::take(const Submitted& body) {
  Member& author = member_named(body.account);
  const std::int64_t number = std::ssize(submissions_) + 1;
  Arrival arrival = body.arrival.value_or(arrival_for(author));
  arrival.frozen = arrival.frozen && is_frozen();
  submissions_.push_back({body, arrival, number});
  last_submitted_ = now_;
  if (arrival.counts) ++marks_version_;
  author.submissions.push_back(number);
  task_named(body.problem).submissions.push_back(number);
}

void Contest::take(const Judged& body) {
  ContestSubmission& submission = numbered(body.submission);
  submission.judgements[body.revision] = {body, now_, timeline_.elapsed(now_)};
  if (submission.counts && body.revision == task(submission.problem)->current.number) ++marks_version_;
}

void Contest::take(const Retried& body) {
  ContestSubmission& submission = numbered(body.submission);
  std::erase_if(submission.judgements,
                [](const auto& each) { return each.second.result.verdict == Verdict::JE; });
  ++submission.retries;
}

void Contest::take(const Restated& body) {
  task_named(body.problem.id).current.version = body.problem.version;
}

void Contest::take(const RejudgeProposed& body) {
  task_named(body.problem.id).proposed = {++revisions_, body.problem.version};
}

void Contest::take(const RejudgeSettled& body) {
  ContestTask& task = task_named(body.problem);
  if (body.applied) {
    std::swap(task.current, task.proposed.value());
    ++marks_version_;
  }
  for (const std::int64_t number : task.submissions)
    numbered(number).judgements.erase(task.proposed.value().number);
  task.proposed.reset();
}

void Contest::take(const Posted& body) {
  if (body.reply_to != 0 && body.from.empty())
    posts_.at(static_cast<std::size_t>(body.reply_to - 1)).answered = true;
  posts_.push_back({body, std::ssize(posts_) + 1, now_, timeline_.elapsed(now_)});
}

void Contest::take(const Revealed& body) {
  reveals_.push_back(body);
  for (const std::int64_t number : member_named(body.team).submissions) {
    if (numbered(number).problem == body.problem) numbered(number).frozen = false;
  }
}

void Contest::take(const Thawed& /*body*/) {
  thawed_ = now_;
  for (ContestSubmission& submission : submissions_) submission.frozen = false;
}

void Contest::take(const Ended& /*body*/) {
  timeline_.end(now_);
}

void Contest::take(const ClockSet& body) {
  now_ += body.by;
  if (!submissions_.empty()) last_submitted_ += body.by;
  timeline_.follow_clock(body.by);
  if (timeline_.started() && !timeline_.ended()) clock_step_ = body.by;
}

void Contest::take(const Withheld& body) {
  withheld_ = body.withheld;
}

void Contest::take(const Interrupted& /*body*/) {
  timeline_.interrupt(now_);
}

const ContestTask* Contest::task(std::string_view id) const {
  const auto found = std::ranges::find(tasks_, id, &ContestTask::id);
  return found == tasks_.end() ? nullptr : &*found;
}

Arrival Contest::arrival_for(const Member& member) const {
  const bool counts = !member.is_admin() && phase_for(&member) == Phase::running;
  return {now_, timeline_.elapsed(now_), counts, counts && is_frozen()};
}

Status Contest::status() const {
  const std::optional<Time> start = timeline_.started() ? timeline_.started() : timeline_.planned_start();
  return {start ? std::optional(std::chrono::floor<std::chrono::seconds>(*start)) : std::nullopt,
          timeline_.started().has_value(),
          timeline_.ended().has_value(),
          is_released(),
          hides_results(),
          disqualified_};
}

const Member* Contest::member(std::string_view username) const {
  const auto found = by_username_.find(lowercase(username));
  return found == by_username_.end() ? nullptr : &members_[found->second];
}

const ContestSubmission* Contest::submission(std::int64_t number) const {
  return number < 1 || number > std::ssize(submissions_)
             ? nullptr
             : &submissions_[static_cast<std::size_t>(number - 1)];
}

const LanguageEntry* Contest::language(std::string_view id) const {
  const auto found = std::ranges::find(languages_, id, &LanguageEntry::id);
  return found == languages_.end() ? nullptr : &*found;
}

const ContestJudgement* Contest::judgement(const ContestSubmission& submission) const {
  const auto found = submission.judgements.find(task(submission.problem)->current.number);
  return found == submission.judgements.end() ? nullptr : &found->second;
}

Span Contest::length_for(const Member* member) const {
  if (member == nullptr) return timeline_.length_for("");
  return member->is_admin() ? timeline_.longest() : timeline_.length_for(member->username);
}

Phase Contest::phase_for(const Member* member) const {
  if (!timeline_.started()) return Phase::waiting;
  if (timeline_.ended()) return Phase::over;
  if (timeline_.elapsed(now_) >= length_for(member)) return Phase::finished;
  return timeline_.is_paused() ? Phase::paused : Phase::running;
}

bool Contest::waits_only_for_disqualified() const {
  return phase_for(nullptr) == Phase::finished && std::ranges::all_of(members_, [&](const Member& member) {
           return member.is_admin() || member.disqualified || phase_for(&member) == Phase::finished;
         });
}

bool Contest::shows_result_to(const Member* reader, const ContestSubmission& submission) const {
  if (reader != nullptr && reader->is_admin()) return true;
  // A verdict on answers would let them be found by trying.
  if (hides_results() || (submission.language == toolchain::kAnswersId && !is_released())) return false;
  if (reader != nullptr && reader->username == submission.account) return true;
  return submission.counts && !submission.frozen;
}

bool Contest::is_replaced(const ContestSubmission& made) const {
  if (made.language != toolchain::kAnswersId || !made.counts) return false;
  for (const std::int64_t number : std::views::reverse(member(made.account)->submissions)) {
    if (submission(number)->counts && submission(number)->problem == made.problem)
      return number != made.number;
  }
  return false;
}

std::optional<Message> Contest::objection_to(const Member& member) const {
  if (member.is_admin()) return std::nullopt;
  if (member.disqualified) return tr("You have been disqualified.");
  const Phase phase = phase_for(&member);
  if (phase == Phase::waiting) return tr("The contest has not started.");
  if (phase == Phase::paused) return tr("The contest is paused.");
  if (phase == Phase::finished) return tr("Your time is up.");
  if (phase == Phase::over && !rules().practice) return tr("The contest is over.");
  return std::nullopt;
}

std::optional<RankedAttempt> Contest::attempt(Viewpoint viewpoint, const ContestTask& task,
                                              std::int64_t number) const {
  const ContestSubmission& made = *submission(number);
  const Member& author = *member(made.account);
  if (!made.counts || !author.is_ranked() || is_replaced(made)) return std::nullopt;
  const ContestJudgement* const result =
      viewpoint == Viewpoint::teacher || shows_result_to(nullptr, made) ? judgement(made) : nullptr;
  return RankedAttempt{author.index, task.index, made.time, result ? &result->result : nullptr};
}

std::vector<std::size_t> Contest::first_to_solve(Viewpoint viewpoint, const ContestTask& task) const {
  std::vector<RankedAttempt> earliest;
  for (const std::int64_t number : task.submissions) {
    const std::optional<RankedAttempt> made = attempt(viewpoint, task, number);
    if (!made || made->is_rejected()) continue;
    if (!earliest.empty() && made->time > earliest.front().time) break;
    earliest.push_back(*made);
  }
  return contest::first_to_solve(task.index, earliest);
}

std::vector<ScoreboardRow> Contest::standings(Viewpoint viewpoint) const {
  std::vector<RankedAttempt> attempts;
  for (const ContestTask& task : tasks_) {
    for (const std::int64_t number : task.submissions) {
      if (const std::optional<RankedAttempt> made = attempt(viewpoint, task, number))
        attempts.push_back(*made);
    }
  }
  std::vector<std::size_t> teams;
  for (const Member& member : members_) {
    if (member.is_ranked()) teams.push_back(member.index);
  }
  std::ranges::stable_sort(teams, {},
                           [&](std::size_t team) -> const std::string& { return members_[team].name; });
  return contest::standings(rules_, teams, tasks_.size(), attempts);
}

std::optional<Revealed> Contest::next_to_reveal() const {
  const std::vector<ScoreboardRow> rows = standings(Viewpoint::everyone);
  for (std::size_t place = rows.size(); place > 0; --place) {
    const ScoreboardRow& row = rows[place - 1];
    const Member& team = members_[row.team];
    for (const ContestTask& task : tasks_) {
      const auto is_hidden = [&](std::int64_t number) {
        return submission(number)->frozen && submission(number)->problem == task.id;
      };
      if (row.cells[task.index].pending > 0 && std::ranges::any_of(team.submissions, is_hidden))
        return Revealed{team.username, task.id};
    }
  }
  return std::nullopt;
}

}  // namespace judge::contest
