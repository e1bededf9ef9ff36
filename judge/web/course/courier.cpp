#include "web/course/courier.hpp"

#include "tables/site_tables.hpp"

namespace judge::web {
namespace {

using tables::kSenderSetting;
using tables::OutgoingMark;

constexpr Duration kRoundPeriod = std::chrono::seconds(1);
/// Single students' deadlines pass with no change to any counter.
constexpr Duration kFullRoundPeriod = std::chrono::minutes(1);
constexpr Duration kSearchPeriod = std::chrono::minutes(30);
constexpr Duration kEagerSearchPeriod = std::chrono::seconds(15);
/// After this long, marks are worked out again before more are sent.
constexpr Duration kLongestDelivery = std::chrono::seconds(2);
constexpr Duration kLongestOutagePause = std::chrono::minutes(1);
constexpr Duration kLongestRefusalPause = std::chrono::minutes(15);
/// Moodle's answer to a second mark within one second.
constexpr int kTooSoon = 409;
constexpr int kColumnIsGone = 404;

/// One column's, by subject.
using Outbox = std::map<std::string, OutgoingMark>;

std::size_t count_ended(const Courier::Sight& sight, Moment now) {
  std::size_t count = 0;
  for (const course::Activity& activity : sight.course->activities) {
    const std::optional<marks::Deadline>& deadline = activity.scheme.deadline;
    for (const bool has_ended :
         {deadline && deadline->due.moment < now, activity.closes && activity.closes < now,
          activity.contest && sight.contests.at(activity.id).has_ended})
      count += has_ended ? 1 : 0;
  }
  return count;
}

/// Nothing if the platform is to keep what it has.
std::optional<lti::Score> final_mark(const course::Course& course, const lti::Column& column,
                                     const tables::ClassMember& member,
                                     const std::optional<course::FinalMarks>& marks) {
  // Whatever they were sent was that of the account from which they have been parted.
  static constexpr lti::Score kNoMark;
  if (member.username.empty() && !member.has_left) return kNoMark;
  const course::Activity* const activity = course.activity(column.activity);
  return marks && activity != nullptr && !activity->is_practice() ? marks->in(*activity) : std::nullopt;
}

/// Brings one person's entry up to date, and adds it to `changes` if it was not.
void revise(Outbox& outbox, const lti::Column& column, const tables::ClassMember& member,
            const std::optional<lti::Score>& mark, std::vector<OutgoingMark>& changes) {
  using enum OutgoingMark::State;
  const std::string& subject = member.person.subject;
  const auto stored = outbox.find(subject);
  if (stored == outbox.end()) {
    if (mark && mark->points) changes.push_back(outbox[subject] = {column.url, subject, *mark});
    return;
  }
  OutgoingMark& entry = stored->second;
  if (!mark && entry.state == waiting && entry.score.points)
    changes.push_back(entry = {column.url, subject, entry.score, held});
  if (mark && (entry.score != *mark || entry.state == held))
    changes.push_back(entry = {column.url, subject, *mark});
}

std::vector<OutgoingMark> waiting_in(const std::map<std::string, Outbox>& by_column,
                                     const std::vector<lti::Column>& columns) {
  std::vector<OutgoingMark> waiting;
  for (const lti::Column& column : columns) {
    for (const auto& [subject, mark] : by_column.at(column.url)) {
      if (mark.state == OutgoingMark::State::waiting) waiting.push_back(mark);
    }
  }
  return waiting;
}

}  // namespace

void Courier::Patience::lengthen(Duration most) {
  pause = std::clamp(pause * 2, kRoundPeriod, most);
  next_try = Clock::now() + pause;
}

Courier::Courier(Services& services, std::function<Sight()> look)
    : services_(services), look_(std::move(look)) {}

void Courier::start() {
  ask(Errand::look_for_columns);
  if (!thread_.joinable() && !tables::PlatformTables(services_.store).classes().empty())
    thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

void Courier::ask(Errand errand) {
  const std::lock_guard lock(mutex_);
  errand_ = std::max(errand_, errand);
  asked_.notify_one();
}

void Courier::expect_columns() {
  const std::lock_guard lock(mutex_);
  expects_columns_until_ = Clock::now() + kSearchPeriod;
}

Courier::Status Courier::status() const {
  const std::lock_guard lock(mutex_);
  return status_;
}

void Courier::run(const std::stop_token& stop) {
  std::optional<tables::Store> store;
  while (!stop.stop_requested()) {
    std::unique_lock lock(mutex_);
    asked_.wait_for(lock, stop, kRoundPeriod, [this] { return errand_ != Errand::none; });
    const Errand errand = std::exchange(errand_, Errand::none);
    lock.unlock();
    try {
      if (!store) store.emplace(services_.host.database);
      make_round(*store, errand);
    } catch (const std::exception& error) {
      if (services_.site.has_stopped) return;
      services_.host.warn(std::string("marks are not being sent to the platform: ") + error.what());
      std::this_thread::sleep_for(kRoundPeriod);
      ask(std::max(errand, Errand::work_out_marks));
    }
  }
}

void Courier::make_round(const tables::Store& store, Errand errand) {
  const std::string here = fs::weakly_canonical(services_.host.data / "");
  if (errand == Errand::send_everything) tables::PlatformTables(store).resend_all();
  if (errand == Errand::send_everything || store.setting(kSenderSetting).empty())
    store.put_setting(kSenderSetting, here);
  const bool is_paused = store.setting(kSenderSetting) != here;
  {
    const std::lock_guard lock(mutex_);
    status_.is_paused = is_paused;
  }
  if (is_paused) return;
  if (errand >= Errand::look_for_columns) read_classes(store);
  bool is_full = errand != Errand::none || Clock::now() >= next_full_round_;
  for (auto& [key, line] : lines_) is_full = look_for_columns(store, line) || is_full;
  Sight sight = services_.on_server_thread(look_);
  sight.ended = count_ended(sight, services_.now());
  is_full = is_full || sight.course != seen_.course || sight.of_course != seen_.of_course ||
            sight.ended != seen_.ended;
  if (is_full || sight.by_username != seen_.by_username) fill_outbox(store, sight, is_full);
  if (is_full) next_full_round_ = Clock::now() + kFullRoundPeriod;
  seen_ = std::move(sight);
  std::size_t refused = 0;
  for (auto& [key, line] : lines_) {
    deliver(store, line);
    refused += line.waiting.size() -
               static_cast<std::size_t>(std::ranges::count(line.waiting, "", &OutgoingMark::failure));
  }
  const std::lock_guard lock(mutex_);
  status_.refused = refused;
}

void Courier::read_classes(const tables::Store& store) {
  const std::vector<lti::Platform> platforms =
      tables::SiteTables(tables::Store(services_.site.host.database)).platforms();
  lines_.clear();
  refusals_.clear();
  {
    const std::lock_guard lock(mutex_);
    status_.troubles.clear();
  }
  for (const lti::Context& context : tables::PlatformTables(store).classes()) {
    Line& line = lines_.emplace(context.key(), Line{context}).first->second;
    const auto platform = std::ranges::find(platforms, context.platform, &lti::Platform::id);
    if (platform != platforms.end()) line.platform.emplace(*platform, services_.host.clock);
  }
}

void Courier::note_trouble(Line& line, const std::string& trouble) {
  const std::lock_guard lock(mutex_);
  if (trouble.empty()) {
    line.patience = {};
    status_.troubles.erase(line.context.key());
  } else {
    line.patience.lengthen(kLongestOutagePause);
    status_.troubles[line.context.key()] = printable(trouble, 400);
  }
}

bool Courier::look_for_columns(const tables::Store& store, Line& line) {
  const Clock::time_point now = Clock::now();
  if (!line.platform || line.context.columns_url.empty() || now < line.next_search) return false;
  {
    const std::lock_guard lock(mutex_);
    line.next_search = now + (now < expects_columns_until_ ? kEagerSearchPeriod : kSearchPeriod);
  }
  const tables::PlatformTables tables(store);
  const std::string key = line.context.key();
  // One that a launch adds meanwhile may be missing from the platform's answer.
  const std::vector<lti::Column> known = tables.columns(key);
  std::vector<lti::Column> found;
  try {
    found = line.platform->columns(line.context);
    line.search_patience = {};
  } catch (const Error&) {
    // Launches tell of columns too, so a platform need not allow this.
    line.search_patience.lengthen(kSearchPeriod);
    line.next_search = std::min(line.next_search, line.search_patience.next_try);
    return false;
  }
  bool has_changed = false;
  for (const lti::Column& column : found) {
    // Canvas goes on listing a column's first activity after its link is given another, which launches tell.
    std::string& before = listed_.try_emplace(column.url, column.activity).first->second;
    const bool is_news = std::exchange(before, column.activity) != column.activity ||
                         std::ranges::count(known, column.url, &lti::Column::url) == 0;
    if (is_news && !column.activity.empty() && tables.put(key, column)) has_changed = true;
  }
  for (const lti::Column& column : known) {
    if (std::ranges::count(found, column.url, &lti::Column::url) > 0) continue;
    tables.remove_column(column.url);
    has_changed = true;
  }
  return has_changed;
}

void Courier::fill_outbox(const tables::Store& store, const Sight& sight, bool for_everyone) {
  const course::Course& course = *sight.course;
  const tables::PlatformTables tables(store);
  std::map<std::string, std::vector<lti::Column>> columns;
  std::map<std::string, Outbox> outbox;
  std::vector<OutgoingMark> changes;
  {
    const sql::Transaction reading(store.database(), sql::Transaction::Kind::reading);
    for (const auto& [key, line] : lines_) {
      for (const lti::Column& column : columns[key] = tables.columns(key))
        outbox[column.url] = tables.outbox(column.url);
    }
    const Moment now = services_.now();
    const course::Marker teachers(course, sight.contests, store, now);
    const course::Marker students(course, sight.contests, store, now, contest::Viewpoint::everyone);
    const auto count_in = [](const Sight& each, const std::string& username) {
      return each.by_username.contains(username) ? each.by_username.at(username) : 0;
    };
    for (const tables::ClassMember& member : tables.members()) {
      if (!for_everyone && count_in(sight, member.username) == count_in(seen_, member.username)) continue;
      const people::Account* const account = member.gets_marks() ? course.account(member.username) : nullptr;
      std::optional<course::FinalMarks> marks;
      if (account != nullptr && account->is_student()) marks.emplace(teachers, students, *account);
      for (const lti::Column& column : columns[member.class_key])
        revise(outbox[column.url], column, member, final_mark(course, column, member, marks), changes);
    }
  }
  if (!changes.empty()) {
    sql::Transaction writing(store.database());
    for (const OutgoingMark& mark : changes) tables.put(mark);
    writing.commit();
  }
  for (const OutgoingMark& mark : changes) refusals_.erase({mark.column_url, mark.subject});
  for (auto& [key, line] : lines_) line.waiting = waiting_in(outbox, columns[key]);
}

void Courier::deliver(const tables::Store& store, Line& line) {
  const Clock::time_point start = Clock::now();
  if (line.waiting.empty()) note_trouble(line, "");
  if (line.waiting.empty() || start < line.patience.next_try) return;
  if (!line.platform) {
    note_trouble(line, "the platform is no longer registered");
    return;
  }
  for (OutgoingMark& mark : line.waiting) {
    if (Clock::now() > start + kLongestDelivery) break;
    Patience& patience = refusals_[{mark.column_url, mark.subject}];
    if (Clock::now() < patience.next_try) continue;
    try {
      line.platform->send(mark.column_url, mark.subject, mark.score);
      mark = {mark.column_url, mark.subject, mark.score, OutgoingMark::State::delivered};
      refusals_.erase({mark.column_url, mark.subject});
    } catch (const http::Unreachable& error) {
      note_trouble(line, error.what());
      break;
    } catch (const lti::Declined& refusal) {
      if (refusal.status() != kTooSoon || patience.pause > kRoundPeriod) mark.failure = refusal.what();
      if (refusal.status() == kColumnIsGone && patience.pause == Duration()) line.next_search = {};
      patience.lengthen(kLongestRefusalPause);
    }
    note_trouble(line, "");
    tables::PlatformTables(store).put(mark);
  }
  std::erase_if(line.waiting,
                [](const OutgoingMark& mark) { return mark.state != OutgoingMark::State::waiting; });
}

}  // namespace judge::web
