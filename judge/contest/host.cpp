#include "contest/host.hpp"

#include <fmt/format.h>

#include <cmath>

#include "base/encoding.hpp"
#include "grade/record.hpp"

namespace judge::contest {
namespace {

using Kind = Refusal::Kind;

enum Priority : std::uint8_t { kLive, kRejudge, kExplanation };

constexpr std::size_t kMostPostsByATeam = 200;
constexpr const char* kAwaitsEndSetting = "awaits_end";

void require(bool condition, Kind kind, Message otherwise) {
  if (!condition) throw Refusal(kind, std::move(otherwise));
}

[[noreturn]] void refuse_change(const std::string& what) {
  throw InputError(what + "; for a new contest, choose another --data or --database");
}

// A job's id is a letter for its kind, then what it is about, with colons between.
std::string grading_job(const Submission& submission, std::int64_t revision) {
  return fmt::format("g:{}:{}:{}", submission.number, revision, submission.retries);
}

std::string trial_job(const Member& member) {
  return "t:" + member.username;
}

std::string explaining_job(const Submission& submission, const Outcome& outcome) {
  return fmt::format("e:{}:{}", submission.account, outcome.job);
}

Mark mark_of(const grade::Result& result) {
  Mark mark{result.verdict, result.score};
  double missing = result.score;
  double missing_from_full = result.max_score;
  for (const grade::GroupResult& group : result.groups) {
    mark.parts.push_back(group.score);
    missing -= group.score;
    missing_from_full -= group.max_score;
  }
  if (std::abs(missing) + std::abs(missing_from_full) > 1e-3) mark.parts.clear();
  return mark;
}

std::string fingerprint_of(const Configured& configured) {
  return to_text({{}, configured});
}

}  // namespace

Host::Host(const store::Store& store, Shelf& shelf, Contest::Observer observer)
    : store_(store), shelf_(shelf) {
  contest_.observe(std::move(observer));
  catch_up();
  clock_ = WallClock(contest_.now());
  awaits_end_ = !store_.setting(kAwaitsEndSetting).empty();
  if (awaits_end_ && contest_.is_under_way() && contest_.timeline().ends_by(clock_.now()))
    commit({Withheld{}});
  keep_up();
}

void Host::keep_up() {
  if (in_doubt_) catch_up();
  tick();
  if (const std::optional<Span> step = clock_.step()) commit({ClockSet{*step}});
  if (const bool awaits_end = !contest_.timeline().ended(); awaits_end != awaits_end_) {
    store_.put_setting(kAwaitsEndSetting, awaits_end ? "yes" : "");
    awaits_end_ = awaits_end;
  }
}

void Host::tick() {
  // An event that we have yet to read may come before the next mark.
  if (!in_doubt_) contest_.advance(clock_.now());
}

void Host::catch_up() {
  for (Strings events = store_.events_after(position_); !events.empty();
       events = store_.events_after(position_)) {
    for (const std::string& text : events) {
      apply(parse_event(text));
      ++position_;
    }
  }
  in_doubt_ = false;
}

void Host::apply(const Event& event) {
  contest_.apply(event);
  if (const auto* const set = std::get_if<ClockSet>(&event.deed)) clock_.follow(set->by);
}

void Host::commit(const std::vector<Deed>& deeds, const std::function<void()>& also) {
  const Time at = contest_.now();
  store::Transaction transaction(store_.database());
  in_doubt_ = true;
  std::int64_t position = position_;
  for (const Deed& deed : deeds) store_.append_event(++position, to_text({at, deed}));
  if (also) also();
  transaction.commit();
  in_doubt_ = false;
  position_ = position;
  for (const Deed& deed : deeds) apply({at, deed});
}

void Host::require_same_contest(const std::string& id) const {
  const std::string& stored = contest_.rules().id;
  if (!stored.empty() && stored != id) refuse_change("the stored contest is " + stored + ", not " + id);
}

void Host::require_compatible(const Configured& wanted) const {
  require_same_contest(wanted.rules.id);
  for (const Task& task : contest_.tasks()) {
    if (!task.submissions.empty() && std::ranges::count(wanted.problems, task.id, &ProblemEntry::id) == 0)
      refuse_change(task.id + " has submissions, so it cannot be taken out of the contest");
  }
  if (contest_.is_under_way() && contest_.rules().scoring != wanted.rules.scoring)
    refuse_change("students have submitted, so the scoring cannot change");
}

Strings Host::configure(Configured wanted) {
  require_compatible(wanted);
  Strings notes;
  const bool under_way = contest_.is_under_way();
  if (under_way && std::exchange(wanted.rules.start, contest_.rules().start) != contest_.rules().start)
    notes.emplace_back("students have submitted, so the start stays as it was");
  if (under_way && contest_.timeline().ended() &&
      std::exchange(wanted.rules.duration, contest_.rules().duration) != contest_.rules().duration)
    notes.emplace_back(
        "the contest is over, so its duration stays as it was; the teacher's page can add time");
  Configured present{contest_.rules(), {}, contest_.languages()};
  for (const Task& task : contest_.tasks()) {
    present.problems.push_back({task.id, task.current.edition});
    const auto next = std::ranges::find(wanted.problems, task.id, &ProblemEntry::id);
    if (task.submissions.empty() || next->edition.judging == task.current.edition.judging) continue;
    next->edition = task.current.edition;
    notes.push_back(
        task.id +
        " has changed on disk; the stored one stays in use until you rejudge it from the teacher's page");
  }
  if (fingerprint_of(wanted) != fingerprint_of(present)) commit({wanted});
  return notes;
}

void Host::enrol(const std::vector<Account>& accounts) {
  const auto is_known = [&](const Account& account) {
    const Member* const member = contest_.member(account.username);
    return member != nullptr && member->listed && member->name == account.name &&
           member->is_admin == account.is_admin;
  };
  if (std::ranges::count_if(contest_.members(), &Member::listed) != std::ssize(accounts) ||
      !std::ranges::all_of(accounts, is_known))
    commit({Enrolled{accounts}});
}

std::optional<Message> Host::objection_to(const Member& member) const {
  if (member.is_admin) return std::nullopt;
  if (member.disqualified) return tr("You have been disqualified.");
  const Phase phase = contest_.phase_for(&member);
  if (phase == Phase::waiting) return tr("The contest has not started.");
  if (phase == Phase::paused) return tr("The contest is paused.");
  if (phase == Phase::finished) return tr("Your time is up.");
  if (phase == Phase::over && !contest_.rules().practice) return tr("The contest is over.");
  return std::nullopt;
}

const Task& Host::check(const Member& author, const Entry& entry) const {
  if (const std::optional<Message> objection = objection_to(author))
    throw Refusal(Kind::forbidden, *objection);
  const Task* const task = contest_.task(entry.problem);
  require(task != nullptr, Kind::invalid, tr("There is no problem {}.", in_quotes(entry.problem)));
  require(contest_.language(entry.language) != nullptr, Kind::invalid,
          tr("The contest has no language {}.", in_quotes(entry.language)));
  Bytes size;
  for (const auto& [name, bytes] : entry.files) size += Bytes(std::ssize(bytes));
  require(size > Bytes(), Kind::invalid, tr("The program is empty."));
  const std::string largest = to_string(kLargestSubmission);
  require(size <= kLargestSubmission, Kind::too_large, tr("The program is larger than {}.", largest));
  Shelved& shelved = shelf_.get(task->current.edition.snapshot, store_);
  try {
    shelved.programs().arrange(
        program_of(shelf_.engine().languages.named(entry.language), entry.files, contest_.rules().encoding));
  } catch (const InputError& error) {
    throw Refusal(Kind::invalid, {error.what()});
  }
  return *task;
}

void Host::queue(const Submission& submission, const Revision& revision, const FileSet& files,
                 std::int64_t priority) const {
  const bool is_icpc = contest_.rules().scoring == Scoring::icpc;
  const JobRequest request{.snapshot = revision.edition.snapshot,
                           .language = submission.language,
                           .files = files,
                           .extent = is_icpc ? grade::Extent::while_it_matters : grade::Extent::unless_slow,
                           .encoding = contest_.rules().encoding};
  store_.queue().add({grading_job(submission, revision.number), submission.account, priority,
                      submission.language, encode(request)});
}

const Submission& Host::submit(const Member& author, const Entry& entry) {
  for (const std::int64_t number : entry.nonce.empty() ? std::vector<std::int64_t>() : author.submissions) {
    if (contest_.submission(number)->nonce == entry.nonce) return *contest_.submission(number);
  }
  const Task& task = check(author, entry);
  const Submitted deed{author.username, entry.problem, entry.language, entry.nonce};
  const Submission next{deed, std::ssize(contest_.submissions()) + 1, {}};
  commit({deed}, [&] {
    store_.put_source(next.number, encode(entry.files));
    queue(next, task.current, entry.files, kLive);
    if (task.proposed) queue(next, *task.proposed, entry.files, kLive);
  });
  return contest_.submissions().back();
}

void Host::try_out(const Member& author, const Entry& entry, const std::optional<std::string>& input,
                   const std::string& tag) {
  const std::string& snapshot = check(author, entry).current.edition.snapshot;
  require(!is_trying(author), Kind::conflict, tr("Your last run has not finished."));
  JobRequest request{.kind = JobRequest::Kind::trial,
                     .snapshot = snapshot,
                     .language = entry.language,
                     .files = entry.files,
                     .encoding = contest_.rules().encoding,
                     .tag = tag};
  if (input) {
    require(!shelf_.get(snapshot, store_).problem().has(Role::interactor), Kind::invalid,
            tr("An interactive problem runs only on its samples."));
    const std::string largest = to_string(kLargestOwnInput);
    require(input->size() <= kLargestOwnInput.size(), Kind::too_large,
            tr("The input is larger than {}.", largest));
    request.input = with_unix_newlines(*input);
    if (!request.input->empty() && !request.input->ends_with('\n')) *request.input += '\n';
  }
  store_.queue().add({trial_job(author), author.username, kLive, entry.language, encode(request)});
}

bool Host::explains_to(const Member& reader, const Submission& submission) const {
  const Outcome* const outcome = contest_.outcome(submission);
  if (outcome == nullptr ||
      contains(std::array{Verdict::AC, Verdict::CE, Verdict::JE}, outcome->mark.verdict))
    return false;
  return reader.is_admin ||
         (reader.username == submission.account && contest_.is_released() && contest_.rules().practice);
}

void Host::ask_explanation(const Member& reader, const Submission& submission) {
  require(explains_to(reader, submission), Kind::forbidden,
          tr("Explanations are for programs that ran and failed, once the contest is over."));
  if (explanation(submission) != Errand::not_asked) return;
  const Outcome& outcome = *contest_.outcome(submission);
  const JobRequest request{.kind = JobRequest::Kind::explain,
                           .snapshot = contest_.task(submission.problem)->current.edition.snapshot,
                           .language = submission.language,
                           .files = source(submission),
                           .result = store_.result(outcome.job).value(),
                           .encoding = contest_.rules().encoding};
  store_.queue().add({explaining_job(submission, outcome), reader.username, kExplanation, submission.language,
                      encode(request)});
}

const Post& Host::post(Posted post) {
  post.text = printable(trim(with_unix_newlines(post.text)));
  require(!post.text.empty(), Kind::invalid, tr("The message is empty."));
  require(post.text.size() <= kLongestPost.size(), Kind::too_large,
          tr("The message is longer than {}.", to_string(kLongestPost)));
  const Member* const author = contest_.member(post.from);
  require(post.problem.empty() || (contest_.task(post.problem) != nullptr &&
                                   (author == nullptr || contest_.shows_problems_to(author))),
          Kind::invalid, tr("There is no such problem."));
  const std::vector<Post>& posts = contest_.posts();
  require(post.reply_to == 0 ||
              (post.reply_to > 0 && post.reply_to <= std::ssize(posts) &&
               (author == nullptr || posts[static_cast<std::size_t>(post.reply_to - 1)].is_for(author))),
          Kind::invalid, tr("There is no such question."));
  require(author == nullptr ||
              std::cmp_less(std::ranges::count(posts, post.from, &Post::from), kMostPostsByATeam),
          Kind::too_often, tr("You have asked too many questions."));
  commit({post});
  return posts.back();
}

void Host::require_waiting() const {
  require(!contest_.timeline().started(), Kind::conflict, tr("The contest has started already."));
}

void Host::schedule(std::optional<Time> start) {
  require_waiting();
  commit({Scheduled{start}});
}

void Host::start() {
  require_waiting();
  commit({Started{}});
}

void Host::require_under_way() const {
  require(contest_.timeline().started() && !contest_.timeline().ended(), Kind::conflict,
          tr("The contest is not under way."));
}

void Host::pause(bool paused) {
  require_under_way();
  if (contest_.timeline().is_paused() != paused) commit({Paused{paused}});
}

void Host::extend(Span by, const Member* team) {
  const Timeline& timeline = contest_.timeline();
  const std::string username = team ? team->username : "";
  require(!timeline.ended() || (!contest_.thawed() && contest_.reveals().empty()), Kind::conflict,
          tr("The frozen results have been shown, so the contest cannot go on."));
  const Span elapsed = std::max(timeline.elapsed(contest_.now()), Span());
  require(by > Span() || (timeline.length_for(username) + by > elapsed &&
                          (team == nullptr || timeline.extra_for(username) + by >= Span())),
          Kind::invalid, tr("There is not that much time to take away."));
  commit({Extended{by, username}});
}

void Host::end() {
  require_under_way();
  commit({Ended{}});
}

void Host::release() {
  if (contest_.timeline().ended() && !contest_.is_released()) commit({Withheld{false}});
}

void Host::disqualify(const Member& team, bool disqualified) {
  require(!team.is_admin, Kind::invalid, tr("A teacher is not in the contest."));
  commit({Disqualified{team.username, disqualified, /*forfeits_time=*/disqualified}});
}

void Host::retry(const Submission& submission) {
  const Task& task = *contest_.task(submission.problem);
  const auto has_failed = [&](const Revision& revision) {
    return submission.outcomes.contains(revision.number) &&
           submission.outcomes.at(revision.number).mark.verdict == Verdict::JE;
  };
  require(has_failed(task.current), Kind::conflict, tr("Only a judging error can be tried again by itself."));
  Submission next = submission;
  ++next.retries;
  commit({Retried{submission.number}}, [&] {
    queue(next, task.current, source(submission), kLive);
    if (task.proposed && has_failed(*task.proposed)) queue(next, *task.proposed, source(submission), kLive);
  });
}

void Host::revise(const ProblemEntry& problem) {
  const Task& task = *contest_.task(problem.id);
  if (task.proposed) settle(task, task.proposed->number, false);
  const Edition& current = task.current.edition;
  if (task.submissions.empty() ||
      (problem.edition.judging == current.judging && problem.edition.snapshot != current.snapshot)) {
    commit({Restated{problem}});
    return;
  }
  commit({RejudgeProposed{problem}}, [&] {
    for (const std::int64_t number : task.submissions)
      queue(*contest_.submission(number), {contest_.next_revision(), problem.edition},
            source(*contest_.submission(number)), kRejudge);
  });
}

void Host::settle(const Task& task, std::int64_t revision, bool apply) {
  require(task.proposed && task.proposed->number == revision, Kind::conflict,
          tr("That rejudge is no longer open."));
  const auto is_ready = [&](std::int64_t number) {
    const Submission& submission = *contest_.submission(number);
    return submission.outcomes.empty() || submission.outcomes.contains(revision);
  };
  require(!apply || std::ranges::all_of(task.submissions, is_ready), Kind::conflict,
          tr("Some submissions are still being rejudged."));
  commit({RejudgeSettled{task.id, apply}}, [&] {
    for (const std::int64_t number : task.submissions)
      store_.queue().remove(
          grading_job(*contest_.submission(number), apply ? task.current.number : revision));
  });
}

void Host::require_revealable() const {
  require(contest_.timeline().ended() && contest_.is_frozen(), Kind::conflict,
          tr("Only a frozen scoreboard can be revealed, once the contest is over."));
}

void Host::reveal() {
  require_revealable();
  const auto is_judged = [&](const Submission& each) {
    return !each.counts || contest_.outcome(each) != nullptr;
  };
  require(std::ranges::all_of(contest_.submissions(), is_judged), Kind::conflict,
          tr("Some submissions are still being judged."));
  release();
  const std::optional<Revealed> next = contest_.next_to_reveal();
  commit({next ? Deed(*next) : Deed(Thawed{})});
}

void Host::thaw() {
  require_revealable();
  release();
  commit({Thawed{}});
}

std::optional<Judged> Host::judged(const std::string& job, const std::string& record) const {
  const Strings parts = split(job, ":");
  const Submission* const found = contest_.submission(store::as_integer(parts.at(1)));
  if (found == nullptr) return std::nullopt;
  const Submission& submission = *found;
  const std::int64_t revision = store::as_integer(parts.at(2));
  const Task& task = *contest_.task(submission.problem);
  const bool is_wanted =
      revision == task.current.number || (task.proposed && revision == task.proposed->number);
  if (!is_wanted || submission.outcomes.contains(revision)) return std::nullopt;
  const grade::Result result = grade::decode(record).value_or(grade::Result());
  Judged deed{submission.number, revision, job, mark_of(result)};
  for (const grade::TestResult& test : result.tests) deed.runs.push_back({test.judgement.verdict, test.cpu});
  return deed;
}

Strings Host::collect() {
  // Another server may have held the contest while our connection was lost.
  catch_up();
  Strings served;
  for (auto jobs = store_.queue().finished(); !jobs.empty(); jobs = store_.queue().finished()) {
    std::vector<Deed> deeds;
    for (const auto& [job, record] : jobs) {
      if (kind_of_job(job) != JobRequest::Kind::grade) {
        served.push_back(split(job, ":").at(1));
      } else if (std::optional<Judged> deed = judged(job, record)) {
        deeds.emplace_back(std::move(*deed));
      }
    }
    commit(deeds, [&] {
      for (const auto& [job, record] : jobs) {
        store_.put_result(job, record);
        store_.queue().remove(job);
      }
    });
  }
  return served;
}

toolchain::Submission Host::program(const Submission& submission) const {
  return program_of(shelf_.engine().languages.named(submission.language), source(submission),
                    contest_.rules().encoding);
}

grade::Result Host::result(const Outcome& outcome, bool explained) const {
  std::optional<std::string> record;
  if (explained) record = store_.result(explaining_job(*contest_.submission(outcome.submission), outcome));
  if (!record || record->empty()) record = store_.result(outcome.job);
  return grade::decode(record.value_or(""))
      .value_or(grade::Result{.error = "the stored result cannot be read"});
}

Host::Errand Host::explanation(const Submission& submission) const {
  const std::string job = explaining_job(submission, *contest_.outcome(submission));
  if (store_.queue().has(job)) return Errand::waiting;
  return store_.result(job) ? Errand::done : Errand::not_asked;
}

bool Host::is_trying(const Member& member) const {
  return store_.queue().has(trial_job(member));
}

std::optional<Trial> Host::last_trial(const Member& member) const {
  const std::optional<std::string> record = store_.result(trial_job(member));
  return record ? std::optional(decode_trial(*record)) : std::nullopt;
}

}  // namespace judge::contest
