#include "web/hosting/site.hpp"

#include "authoring/yaml_text.hpp"
#include "jobs/worker.hpp"
#include "tables/site_tables.hpp"

namespace judge::web {
namespace {

/// A seat closes a student's other courses for no longer, so that no teacher can shut them out of those.
constexpr auto kLongestHold = std::chrono::hours(12);

/// Whether other courses, or the site's own pages, could go wrong while it is as it was stored.
bool cannot_wait(const CourseApp& app) {
  const course::SharedCourse stored = app.work.course();
  if (stored->id.empty()) return true;
  if (app.is_archived) return false;
  const auto has_seats = [&](const course::Activity& activity) {
    if (!activity.exam) return false;
    const std::vector<tables::ExamVisit> visits = tables::ExamTables(app.services.store).visits(activity.id);
    return !visits.empty() && app.services.now() < visits.back().made + kLongestHold;
  };
  return stored->file.path != fs::absolute(app.source.file) || !stored->changed_files().empty() ||
         std::ranges::any_of(stored->activities, has_seats);
}

}  // namespace

Site::Site(Services& lobby, SiteSource source) : lobby_(lobby), source_(std::move(source)) {
  const authoring::YamlText file = authoring::YamlText::load_settings(source_.file);
  settings_ = course::read_site_file(file.root());
  const bool is_new = lobby_.store.setting(jobs::kCoursesSetting).empty();
  const auto or_leave_out = [&](const std::string& listed, const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      if (is_new) throw;
      note_fault(listed, error.what());
      return false;
    }
  };
  for (const std::string& listed : settings_.courses)
    or_leave_out(listed, [&] { entries_.emplace_back(listed, load(listed)); });
  lobby_.site.neighbours = this;
  for (auto entry = entries_.begin(); entry != entries_.end();) {
    const bool stays = or_leave_out(entry->listed, [&] {
      entry->is_taken = cannot_wait(entry->course->served().app);
      if (!entry->is_taken) return;
      entry->course->open();
      begin(*entry);
    });
    const std::lock_guard lock(mutex_);
    entry = stays ? std::next(entry) : entries_.erase(entry);
  }
  give_admins_accounts();
  publish_ids();
  source_.keep(file.text());
}

std::shared_ptr<HostedCourse> Site::load(const std::string& listed) const {
  std::shared_ptr<HostedCourse> loaded =
      source_.load((source_.file.parent_path() / listed).lexically_normal());
  loaded->served().app.is_archived = contains(settings_.archived, loaded->id());
  return loaded;
}

void Site::note_fault(const std::string& listed, const std::string& what) {
  lobby_.host.warn(listed + " is left out of the site: " + what);
  const std::lock_guard lock(mutex_);
  faults_[listed] = what;
}

/// It comes after the courses, since a class list may give an admin's first password.
void Site::give_admins_accounts() const {
  lobby_.auth.reload();
  for (const std::string& username : settings_.admins) {
    if (lobby_.auth.hash_of(username).empty()) lobby_.passwords.reset(username);
  }
  lobby_.auth.reload();
}

void Site::publish_ids() const {
  Strings ids;
  for (const std::shared_ptr<HostedCourse>& each : courses()) ids.push_back(each->id());
  lobby_.store.put_setting(jobs::kCoursesSetting, join(ids, " "));
}

std::vector<std::shared_ptr<HostedCourse>> Site::courses() const {
  const std::lock_guard lock(mutex_);
  std::vector<std::shared_ptr<HostedCourse>> all;
  std::ranges::transform(entries_, std::back_inserter(all), &Entry::course);
  return all;
}

std::vector<ServedCourse*> Site::open_courses() const {
  std::vector<ServedCourse*> open;
  for (const Entry& entry : entries_) {
    if (entry.state == Entry::State::open) open.push_back(&entry.course->served());
  }
  return open;
}

std::map<std::string, course::SharedCourse> Site::all_courses() const {
  std::map<std::string, course::SharedCourse> all;
  for (const std::shared_ptr<HostedCourse>& each : courses())
    all[each->id()] = each->served().app.work.course();
  return all;
}

bool Site::is_admin(const std::string& username) const {
  return std::ranges::count(settings_.admins, lowercase(username), lowercase) > 0;
}

std::map<std::string, std::string> Site::faults() const {
  const std::lock_guard lock(mutex_);
  return faults_;
}

bool Site::sits_exam_elsewhere(const std::string& username, const std::string& subject,
                               const std::string& course) {
  const Moment now = lobby_.now();
  for (ServedCourse* served : open_courses()) {
    const course::SharedCourse other = served->app.work.course();
    const people::Account* const account = other->account(username);
    if (other->id == course || account == nullptr || served->app.is_archived) continue;
    for (const course::Sitting& sitting : served->app.exams_under_way(*other, *account, now)) {
      const course::ExamSeats::Visits& visits =
          served->app.seats.visits(sitting.activity->id, account->username);
      const auto first = std::ranges::find_if(visits, [&](const tables::ExamVisit& visit) {
        return visit.kind == tables::ExamVisit::Kind::seated && visit.made >= sitting.start &&
               (visit.author.empty() || visit.author == subject);
      });
      if (!sitting.is_excused && first != visits.end() && now < first->made + kLongestHold) return true;
    }
  }
  return false;
}

course::SharedCourse Site::everyone() {
  std::vector<course::SharedCourse> present;
  for (const Entry& entry : entries_) present.push_back(entry.course->served().app.work.course());
  if (everyone_ && present == counted_) return everyone_;
  course::Course all{
      .name = settings_.name, .chinese = settings_.chinese, .trusted_proxies = settings_.trusted_proxies};
  const auto add = [&](const std::string& username) -> people::Account& {
    const auto [place, is_new] = all.positions.emplace(lowercase(username), all.people.size());
    if (is_new) all.people.push_back({username, username});
    return all.people[place->second];
  };
  // A later class list must not rename anyone here.
  std::map<std::string, Strings> listings = tables::SiteTables(lobby_.store).listings();
  for (const course::SharedCourse& each : present) {
    for (const people::Account& account : each->people) {
      people::Account& person = add(account.username);
      person.sections.push_back(each->id);
      const Strings& ids = listings[lowercase(account.username)];
      if (!ids.empty() && ids.front() == each->id && (account.is_admin() || !is_admin(account.username)))
        person.name = account.name;
    }
  }
  for (const std::string& username : settings_.admins) add(username).role = people::Role::teacher;
  counted_ = std::move(present);
  return everyone_ = std::make_shared<const course::Course>(std::move(all));
}

void Site::begin(Entry& entry) {
  entry.course->served().begin();
  entry.state = Entry::State::open;
}

void Site::open_aside(Entry& entry) {
  if (entry.is_taken.exchange(true)) return;
  const auto attempt = [this, &entry](const std::function<void()>& work) {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      note_fault(entry.listed, error.what());
      return false;
    }
  };
  const bool has_opened = attempt([&] { entry.course->open(); });
  lobby_.server.post([this, &entry, has_opened, attempt] {
    if (!has_opened || !attempt([&] { begin(entry); })) entry.state = Entry::State::failed;
    for (const auto& then : std::exchange(entry.waiting, {})) when_open(entry.course->id(), then);
  });
}

void Site::open_the_rest() {
  for (Entry& entry : entries_) opening_in_turn_.run([this, &entry] { open_aside(entry); });
}

void Site::when_open(const std::string& id, std::function<void(ServedCourse*)> then) {
  const auto entry = std::ranges::find(entries_, id, [](const Entry& each) { return each.course->id(); });
  if (entry == entries_.end() || entry->state != Entry::State::stored) {
    then(entry != entries_.end() && entry->state == Entry::State::open ? &entry->course->served() : nullptr);
    return;
  }
  if (entry->waiting.empty()) opening_on_demand_.run([this, entry] { open_aside(*entry); });
  entry->waiting.push_back(std::move(then));
}

void Site::when_all_open(const std::function<void()>& then) {
  const auto entry = std::ranges::find(entries_, Entry::State::stored, &Entry::state);
  entry == entries_.end()
      ? then()
      : when_open(entry->course->id(), [this, then](ServedCourse*) { when_all_open(then); });
}

void Site::edit_list(const std::string& key, const std::function<void(Strings&)>& change) const {
  authoring::YamlText file = authoring::YamlText::load_settings(source_.file);
  Strings items;
  for (const Yaml& item : file.root().items_at(key)) items.push_back(item.text());
  change(items);
  for (std::string& item : items) item = yaml_scalar(item);
  file.set_list(key, items);
  course::read_site_file(file.root());
  authoring::save_file(source_.file.parent_path(), source_.file, file.text());
  source_.keep(file.text());
}

void Site::add_course(const fs::path& file) {
  const std::string listed = file;
  const std::shared_ptr<HostedCourse> added = load(listed);
  // A course that is being judged for cannot be dropped, so all else that may fail comes first.
  bool was_listed = false;
  edit_list("courses", [&](Strings& items) {
    was_listed = contains(items, listed);
    if (!was_listed) items.push_back(listed);
  });
  try {
    added->open();
  } catch (const std::exception&) {
    if (!was_listed) edit_list("courses", [&](Strings& items) { std::erase(items, listed); });
    throw;
  }
  lobby_.on_server_thread([&] {
    std::unique_lock lock(mutex_);
    Entry& entry = entries_.emplace_back(listed, added);
    faults_.erase(listed);
    lock.unlock();
    entry.is_taken = true;
    begin(entry);
    publish_ids();
  });
}

void Site::set_archived(const std::string& id, bool is_archived) {
  for (const std::shared_ptr<HostedCourse>& each : courses()) {
    if (each->id() != id) continue;
    edit_list("archived", [&](Strings& ids) {
      std::erase(ids, id);
      if (is_archived) ids.push_back(id);
    });
    each->served().app.is_archived = is_archived;
    return;
  }
  refuse_as_missing();
}

}  // namespace judge::web
