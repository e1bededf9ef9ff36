#include "contest/contest.hpp"

namespace judge::contest {

std::string Task::label() const {
  std::string letters;
  for (std::size_t rest = index + 1; rest > 0; rest = (rest - 1) / 26)
    letters.insert(0, 1, static_cast<char>('A' + (rest - 1) % 26));
  return letters;
}

bool Post::is_for(const Member* reader) const {
  if (from.empty() && to.empty()) return true;
  return reader != nullptr && (reader->is_admin || reader->username == from || reader->username == to);
}

void Contest::apply(const Event& event) {
  advance(event.at);
  std::visit([this](const auto& deed) { take(deed); }, event.deed);
  announce(&event.deed);
  advance(now_);
}

void Contest::advance(Time to) {
  for (auto mark = timeline_.next_mark(); mark && *mark <= std::max(to, now_); mark = timeline_.next_mark()) {
    // A mark that the contest file has moved into the past cannot undo what has happened since.
    mark = std::max(*mark, last_submitted_);
    now_ = std::max(now_, *mark);
    timeline_.pass_mark(*mark);
    announce(nullptr);
  }
  now_ = std::max(now_, to);
}

void Contest::announce(const Deed* deed) {
  ++version_;
  if (observer_) observer_(*this, deed);
}

void Contest::take(const Configured& deed) {
  const bool begins_afresh = deed.rules.start != rules_.start && timeline_.started() && !is_under_way();
  if (begins_afresh) {
    timeline_ = {};
    thawed_.reset();
  }
  rules_ = deed.rules;
  timeline_.configure(rules_);
  languages_ = deed.languages;
  std::vector<Task> tasks;
  for (const ProblemEntry& entry : deed.problems) {
    const Task* const known = task(entry.id);
    Task& next = tasks.emplace_back(known ? *known : Task{.id = entry.id, .current = {++revisions_}});
    next.index = tasks.size() - 1;
    next.current.edition = entry.edition;
  }
  tasks_ = std::move(tasks);
  ++marks_version_;
}

void Contest::take(const Enrolled& deed) {
  for (Member& member : members_) member.listed = false;
  for (const Account& account : deed.accounts) {
    if (by_username_.emplace(lowercase(account.username), members_.size()).second)
      members_.push_back({account, members_.size()});
    Member& member = member_named(account.username);
    member.name = account.name;
    member.is_admin = account.is_admin;
    member.listed = true;
  }
  std::map<std::string, int> bearers;
  for (const Member& member : members_) bearers[member.name] += member.listed || !member.submissions.empty();
  for (Member& member : members_) member.has_namesake = bearers[member.name] > 1;
  ++marks_version_;
}

void Contest::take(const Scheduled& deed) {
  timeline_.plan_start(deed.start);
}

void Contest::take(const Started& /*deed*/) {
  timeline_.plan_start(now_);
}

void Contest::take(const Paused& deed) {
  deed.paused ? timeline_.pause(now_) : timeline_.resume(now_);
}

void Contest::take(const Extended& deed) {
  timeline_.extend(now_, deed.by, deed.team);
  withheld_ = false;
}

void Contest::take(const Disqualified& deed) {
  member_named(deed.team).disqualified = deed.disqualified;
  timeline_.wait_for(deed.team, !deed.forfeits_time);
  ++marks_version_;
}

void Contest::take(const Submitted& deed) {
  Member& author = member_named(deed.account);
  const std::int64_t number = std::ssize(submissions_) + 1;
  const bool counts = !author.is_admin && phase_for(&author) == Phase::running;
  submissions_.push_back({deed, number, now_, timeline_.elapsed(now_), counts, counts && is_frozen()});
  last_submitted_ = now_;
  if (counts) ++marks_version_;
  author.submissions.push_back(number);
  task_named(deed.problem).submissions.push_back(number);
}

void Contest::take(const Judged& deed) {
  Submission& submission = numbered(deed.submission);
  submission.outcomes[deed.revision] = {deed, now_, timeline_.elapsed(now_)};
  if (submission.counts && deed.revision == task(submission.problem)->current.number) ++marks_version_;
}

void Contest::take(const Retried& deed) {
  Submission& submission = numbered(deed.submission);
  std::erase_if(submission.outcomes,
                [](const auto& each) { return each.second.mark.verdict == Verdict::JE; });
  ++submission.retries;
}

void Contest::take(const Restated& deed) {
  task_named(deed.problem.id).current.edition = deed.problem.edition;
}

void Contest::take(const RejudgeProposed& deed) {
  task_named(deed.problem.id).proposed = {++revisions_, deed.problem.edition};
}

void Contest::take(const RejudgeSettled& deed) {
  Task& task = task_named(deed.problem);
  if (deed.applied) {
    std::swap(task.current, task.proposed.value());
    ++marks_version_;
  }
  for (const std::int64_t number : task.submissions)
    numbered(number).outcomes.erase(task.proposed.value().number);
  task.proposed.reset();
}

void Contest::take(const Posted& deed) {
  if (deed.reply_to != 0 && deed.from.empty())
    posts_.at(static_cast<std::size_t>(deed.reply_to - 1)).answered = true;
  posts_.push_back({deed, std::ssize(posts_) + 1, now_, timeline_.elapsed(now_)});
}

void Contest::take(const Revealed& deed) {
  reveals_.push_back(deed);
  for (const std::int64_t number : member_named(deed.team).submissions) {
    if (numbered(number).problem == deed.problem) numbered(number).frozen = false;
  }
}

void Contest::take(const Thawed& /*deed*/) {
  thawed_ = now_;
  for (Submission& submission : submissions_) submission.frozen = false;
}

void Contest::take(const Ended& /*deed*/) {
  timeline_.end(now_);
}

void Contest::take(const ClockSet& deed) {
  now_ += deed.by;
  if (!submissions_.empty()) last_submitted_ += deed.by;
  timeline_.follow_clock(deed.by);
  if (timeline_.started() && !timeline_.ended()) clock_step_ = deed.by;
}

void Contest::take(const Withheld& deed) {
  withheld_ = deed.withheld;
}

const Task* Contest::task(std::string_view id) const {
  const auto found = std::ranges::find(tasks_, id, &Task::id);
  return found == tasks_.end() ? nullptr : &*found;
}

const Member* Contest::member(std::string_view username) const {
  const auto found = by_username_.find(lowercase(username));
  return found == by_username_.end() ? nullptr : &members_[found->second];
}

const Submission* Contest::submission(std::int64_t number) const {
  return number < 1 || number > std::ssize(submissions_)
             ? nullptr
             : &submissions_[static_cast<std::size_t>(number - 1)];
}

const LanguageEntry* Contest::language(std::string_view id) const {
  const auto found = std::ranges::find(languages_, id, &LanguageEntry::id);
  return found == languages_.end() ? nullptr : &*found;
}

const Outcome* Contest::outcome(const Submission& submission) const {
  const auto found = submission.outcomes.find(task(submission.problem)->current.number);
  return found == submission.outcomes.end() ? nullptr : &found->second;
}

Span Contest::length_for(const Member* member) const {
  if (member == nullptr) return timeline_.length_for("");
  return member->is_admin ? timeline_.longest() : timeline_.length_for(member->username);
}

Phase Contest::phase_for(const Member* member) const {
  if (!timeline_.started()) return Phase::waiting;
  if (timeline_.ended()) return Phase::over;
  if (timeline_.elapsed(now_) >= length_for(member)) return Phase::finished;
  return timeline_.is_paused() ? Phase::paused : Phase::running;
}

bool Contest::shows_result_to(const Member* reader, const Submission& submission) const {
  if (reader != nullptr && reader->is_admin) return true;
  if (hides_results()) return false;
  if (reader != nullptr && reader->username == submission.account) return true;
  return submission.counts && !submission.frozen;
}

std::optional<Attempt> Contest::attempt(Sight sight, const Task& task, std::int64_t number) const {
  const Submission& made = *submission(number);
  const Member& author = *member(made.account);
  if (!made.counts || !author.is_ranked()) return std::nullopt;
  const Outcome* const result =
      sight == Sight::teacher || shows_result_to(nullptr, made) ? outcome(made) : nullptr;
  return Attempt{author.index, task.index, made.time, result ? &result->mark : nullptr};
}

Contest::Attempts Contest::attempts(Sight sight) const {
  Attempts found;
  for (const Task& task : tasks_) {
    for (const std::int64_t number : task.submissions) {
      const std::optional<Attempt> made = attempt(sight, task, number);
      if (!made) continue;
      found.attempts.push_back(*made);
      found.numbers.push_back(number);
    }
  }
  return found;
}

std::vector<std::size_t> Contest::first_to_solve(Sight sight, const Task& task) const {
  std::vector<Attempt> earliest;
  for (const std::int64_t number : task.submissions) {
    const std::optional<Attempt> made = attempt(sight, task, number);
    if (!made || made->is_rejected()) continue;
    if (!earliest.empty() && made->time > earliest.front().time) break;
    earliest.push_back(*made);
  }
  return contest::first_to_solve(task.index, earliest);
}

std::vector<Row> Contest::standings(std::span<const Attempt> attempts) const {
  std::vector<std::size_t> teams;
  for (const Member& member : members_) {
    if (member.is_ranked()) teams.push_back(member.index);
  }
  std::ranges::stable_sort(teams, {},
                           [&](std::size_t team) -> const std::string& { return members_[team].name; });
  return contest::standings(rules_, teams, tasks_.size(), attempts);
}

std::vector<Row> Contest::standings_after_rejudge(const Task& task) const {
  Attempts all = attempts(Sight::teacher);
  for (std::size_t index = 0; index < all.numbers.size(); ++index) {
    const auto& outcomes = submission(all.numbers[index])->outcomes;
    if (const auto next = outcomes.find(task.proposed.value().number); next != outcomes.end())
      all.attempts[index].mark = &next->second.mark;
  }
  return standings(all.attempts);
}

std::optional<Revealed> Contest::next_to_reveal() const {
  const std::vector<Row> rows = standings(Sight::everyone);
  for (std::size_t place = rows.size(); place > 0; --place) {
    const Row& row = rows[place - 1];
    const Member& team = members_[row.team];
    for (const Task& task : tasks_) {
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
