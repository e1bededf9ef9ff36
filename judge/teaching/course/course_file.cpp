#include "course/course_file.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/hash.hpp"
#include "base/names.hpp"
#include "base/refusal.hpp"
#include "contest/contest_file.hpp"
#include "course/set_problems.hpp"
#include "course/teams.hpp"
#include "http/network.hpp"
#include "intake/class_grader.hpp"
#include "sheet/sheet.hpp"

namespace judge::course {
namespace {

constexpr std::size_t kMostActivities = 200;

std::string identifier_in(const Yaml& map) {
  const Yaml id = map.at("id");
  if (!people::is_identifier(id.text())) id.fail(people::kIdentifierRule);
  return id.text();
}

SourceFile source_file(const fs::path& path) {
  return {path, sha256(read_or_empty(path))};
}

std::optional<Exam> read_exam(const Yaml& value) {
  if (!value.is_map()) return value.boolean() ? std::optional(Exam()) : std::nullopt;
  value.allow_keys({"networks"});
  const Yaml networks = value.at("networks");
  if (networks.items().empty()) networks.fail("list at least one, or write exam: true to allow any");
  for (const Yaml& network : networks.items()) network.parsed(http::Network::parse);
  return Exam{networks.texts()};
}

/// The keys for an exam, and for a sitting that only some students have.
void read_sitting(const Yaml& item, const Course& course, Activity& activity) {
  if (const auto exam = item.filled("exam")) activity.exam = read_exam(*exam);
  if (activity.exam && !activity.contest && !(activity.opens && activity.closes))
    item.at("exam").fail("an exam needs the times at which it opens and closes");
  if (const auto students = item.filled("students")) {
    activity.students = students->texts();
    if (activity.students.empty()) students->fail("list at least one username");
    if (!activity.sections.empty()) students->fail("give either students or sections");
  }
  const std::optional<Yaml> replaces = item.filled("replaces");
  if (!replaces) return;
  const Activity* const replaced = course.activity(activity.replaces = replaces->text());
  if (replaced == nullptr) replaces->fail("no earlier activity has this id");
  if (activity.students.empty()) replaces->fail("say for which students");
  if (!item.filled("weight")) activity.weight = replaced->weight;
}

Activity read_activity(const Yaml& item, const Course& course, const fs::path& new_file) {
  item.allow_keys({"id", "assignment", "contest", "opens", "closes", "sections", "weight", "exam", "students",
                   "replaces", "groups", "deadlines"});
  Activity activity{identifier_in(item)};
  const std::optional<Yaml> assignment = item.filled("assignment");
  if (assignment.has_value() == item.filled("contest").has_value())
    item.fail("give either assignment or contest");
  const Yaml file = assignment ? *assignment : item.at("contest");
  activity.file = source_file(course.file.path.parent_path() / file.text());
  std::error_code unreachable;
  if (!fs::is_regular_file(activity.file.path, unreachable) && activity.file.path != new_file)
    file.fail("there is no file " + activity.file.path.string());
  if (!assignment) activity.contest.emplace();
  const auto time = [&](const Yaml& value, bool inclusive) {
    return value.parsed(
        [&](const std::string& text) { return parse_moment(text, course.zone, inclusive).moment; });
  };
  if (const auto opens = item.filled("opens")) activity.opens = time(*opens, false);
  if (const auto closes = item.filled("closes")) {
    if (!assignment) closes->fail("a contest ends after its duration");
    activity.closes = time(*closes, true);
    if (activity.closes < activity.opens) closes->fail("this is before it opens");
  }
  if (const auto sections = item.filled("sections")) activity.sections = sections->texts();
  if (const auto weight = item.filled("weight")) activity.weight = weight->real(0, 1000);
  read_sitting(item, course, activity);
  if (const auto groups = item.filled("groups")) activity.is_for_teams = groups->boolean();
  if (activity.is_for_teams && (activity.contest || activity.exam))
    item.at("groups").fail("each student takes an exam or a contest alone");
  for (const Yaml& entry : item.entries_at("deadlines")) {
    if (activity.contest || activity.exam)
      entry.fail("an exam or a contest has one time; list an activity for each section's sitting");
    const Moment due = activity.section_deadlines[entry.key()] = time(entry, true);
    if (due < activity.opens) entry.fail("this is before it opens");
  }
  return activity;
}

class CourseReader {
 public:
  CourseReader(const Course& present, const Materials& materials, const tables::Store& store)
      : present_(present), materials_(materials), store_(store) {
    materials_.read_problems = [this, &materials](const std::string& typed) {
      const fs::path path = fs::exists(typed) ? typed : typed.substr(0, typed.rfind('#'));
      if (fs::exists(path)) reading_.named_paths.insert(fs::absolute(path));
      return materials.read_problems(typed);
    };
  }

  CourseFiles read(const fs::path& path, const people::PasswordStore& passwords) && {
    const bool is_lone_contest = present_.id.empty() ? is_contest_file(path) : present_.is_lone_contest;
    course_ = is_lone_contest ? read_contest_outline(path, materials_.engine.languages)
                              : read_outline(path, reading_.notices);
    if (materials_.is_bare_backup) use_copy_of_accounts();
    if (!present_.id.empty() && present_.id != course_.id)
      throw InputError(fmt::format(
          "the stored course is {}, not {}; for a new course, choose another --data or --database",
          present_.id, course_.id));
    course_.languages = present_.languages;
    course_.rejudges = present_.rejudges;
    course_.picks = present_.picks;
    read_people(passwords);
    for (Activity& activity : course_.activities) {
      const Activity* const before = present_.activity(activity.id);
      if (before != nullptr && before->contest.has_value() != activity.contest.has_value())
        throw InputError(activity.id +
                         " cannot change between an assignment and a contest; give it a new id");
      spell(activity.sections, activity.id);
      spell_deadlines(activity);
      if (activity.is_for_teams) require_distinct_teams(course_, activity);
      find_students(activity);
      activity.contest ? read_contest(activity) : read_homework(activity);
    }
    for (const Activity& activity : course_.activities) require_programs_to_ask_about(course_, activity);
    if (!is_lone_contest) read_practice();
    keep_sources();
    return std::move(reading_);
  }

 private:
  void use_copy_of_accounts() {
    fs::path& accounts = course_.accounts_file.path;
    const fs::path file = sheet_file(accounts);
    const std::string sheet = accounts.native().substr(file.native().size());
    accounts = course_.file.path.parent_path() / ("accounts" + file.extension().string() + sheet);
  }

  void keep_sources() {
    for (const SourceFile& file : source_files(course_)) {
      const std::string& bytes = reading_.sources[file.digest] = read_or_empty(file.path);
      refuse_unless(
          sha256(bytes) == file.digest, Refusal::Kind::conflict,
          tr("{} was edited while it was being read. Read the files again.", file.path.filename().string()));
    }
  }

  void read_people(const people::PasswordStore& passwords) {
    people::Enrolment& enrolment = reading_.enrolment;
    enrolment = people::read_enrolment(course_.accounts_file.path, course_.encoding, passwords);
    append(reading_.notices, enrolment.notices);
    course_.accounts_file.digest = sha256(enrolment.file);
    std::map<std::string, const Account*> known;
    for (const std::vector<Account>* list : {&present_.people, &present_.former}) {
      for (const Account& account : *list) known[lowercase(account.username)] = &account;
    }
    reading_.named_paths.insert(sheet_file(course_.accounts_file.path));
    add_those_from_platforms(enrolment.accounts);
    std::map<std::string, std::string> teams;
    for (Account& account : enrolment.accounts) {
      if (course_.is_lone_contest) make_contestant(account);
      // Hand-ins are stored under the letter case that a username first had.
      if (const auto before = known.extract(lowercase(account.username)))
        account.username = before.mapped()->username;
      if (account.is_student() && !account.sections.empty())
        account.sections = {sections_.emplace(key_of(account.section()), account.section()).first->second};
      if (!account.team.empty())
        account.team = teams.emplace(team_key(account.team), account.team).first->second;
    }
    for (Account& account : enrolment.accounts) {
      if (!account.is_student()) spell(account.sections, account.username);
    }
    course_.people = enrolment.accounts;
    for (const auto& [key, account] : known) course_.former.push_back(*account);
    course_.index_people();
  }

  /// The file has the last word on anyone whom it lists.
  void add_those_from_platforms(std::vector<Account>& listed) {
    std::set<std::string> usernames;
    for (const Account& account : listed) usernames.insert(lowercase(account.username));
    for (const Account& account : present_.from_platforms) {
      if (!usernames.contains(lowercase(account.username))) course_.from_platforms.push_back(account);
    }
    append(listed, course_.from_platforms);
  }

  void make_contestant(Account& account) const {
    if (account.role == people::Role::assistant)
      throw InputError(course_.accounts_file.path.string() + ": " + account.username +
                       " is an assistant, and only a course has those; the role here is team or admin");
    account.sections.clear();
    account.team.clear();
  }

  /// Writes each section as the first of its students has it.
  void spell(Strings& sections, const std::string& owner) {
    for (std::string& section : sections) {
      const auto known = sections_.find(key_of(section));
      if (known == sections_.end()) {
        reading_.notices.push_back(tr("{}: no student is in the section {}", owner, quotation(section)));
      } else {
        section = known->second;
      }
    }
  }

  /// A misspelt section would leave its students with the wrong deadline, so it is refused, once the class
  /// list has students.
  void spell_deadlines(Activity& activity) const {
    if (std::ranges::count_if(course_.people, &Account::is_student) == std::ssize(course_.from_platforms))
      return;
    std::map<std::string, Moment> spelt;
    for (const auto& [section, due] : activity.section_deadlines) {
      const auto known = sections_.find(key_of(section));
      refuse_unless(known != sections_.end(), Refusal::Kind::invalid,
                    tr("{}: no student is in the section {}", activity.id, quotation(section)));
      if (!spelt.emplace(known->second, due).second)
        throw InputError(
            fmt::format("{}: the section {} has two deadlines", activity.id, in_quotes(section)));
    }
    activity.section_deadlines = std::move(spelt);
  }

  /// The sections become those of the students, so that their assistants see the activity.
  void find_students(Activity& activity) {
    for (std::string& username : activity.students) {
      const Account* const student = course_.account(username);
      if (student == nullptr) {
        reading_.notices.push_back(
            tr("{}: no student has the username {}", activity.id, quotation(username)));
        continue;
      }
      username = student->username;
      if (!student->sections.empty() && !contains(activity.sections, student->section()))
        activity.sections.push_back(student->section());
    }
    if (!activity.replaces.empty())
      append(std::ranges::find(course_.activities, activity.replaces, &Activity::id)->replaced_for,
             activity.students);
  }

  void read_practice() {
    Activity& practice = course_.practice;
    append(reading_.notices, setter_.set_practice(practice));
    if (!practice.problems.empty()) practice.languages = allow({});
    allow_answers(practice);
  }

  static void allow_answers(Activity& activity) {
    const toolchain::Language& answers = toolchain::answers_language();
    if (std::ranges::any_of(activity.problems,
                            [](const ActivityProblem& each) { return each.version.takes_answers; }))
      activity.languages.push_back({answers.id, answers.name, answers.extensions});
  }

  void read_homework(Activity& activity) {
    const intake::AssignmentFile assignment = read_assignment_of(course_, activity, materials_);
    append(reading_.notices, assignment.notices);
    require_fitting_deadline(activity, assignment);
    const intake::Mapping named =
        intake::map_download({}, assignment, materials_.engine.languages, roster_of(course_));
    activity.scheme = assignment.scheme();
    activity.encoding = assignment.encoding.empty() ? course_.encoding : assignment.encoding;
    activity.disclosure = assignment.disclosure;
    activity.hints = assignment.hints.value_or(marks::Hints::line);
    activity.zone = assignment.zone;
    activity.max_size = assignment.max_size;
    activity.extensions = named.extensions;
    activity.handed_in = named.handed_in;
    activity.adjustments = named.adjustments;
    // A hint does part of the student's work, and a test's time and memory let a program spell out its input.
    if (activity.exam && !assignment.hints) activity.hints = marks::Hints::none;
    if (activity.exam && !assignment.chooses_disclosure) activity.disclosure = marks::Disclosure::groups;
    read_languages(activity, assignment);
    for (const marks::Task& task : assignment.tasks)
      reading_.named_paths.insert(task.starters.begin(), task.starters.end());
    setter_.set_homework(activity, assignment);
    allow_answers(activity);
    activity.title = assignment.title;
    activity.description = assignment.description;
    const std::string bytes = read_or_empty(activity.file.path);
    activity.text = to_utf8(bytes, encoding_if_needed(bytes, assignment.encoding));
  }

  void read_languages(Activity& activity, const intake::AssignmentFile& assignment) {
    Strings ids;
    for (toolchain::Language language : assignment.languages) {
      if (assignment.restricts_languages) ids.push_back(language.id);
      const Strings& usual = materials_.engine.languages.named(language.id).flags;
      if (language.flags == usual) continue;
      activity.flags[language.id].assign(language.flags.begin() + std::ssize(usual), language.flags.end());
      if (const auto failure = intake::failure_of_flags(materials_.engine, std::move(language)))
        throw InputError(activity.file.path.string() + ": " + *failure);
    }
    activity.languages = allow(ids);
  }

  std::vector<jobs::LanguageEntry> allow(const Strings& ids) {
    std::vector<jobs::LanguageEntry> entries = materials_.languages(ids);
    for (const jobs::LanguageEntry& entry : entries) {
      if (!contains(course_.languages, entry.id)) course_.languages.push_back(entry.id);
    }
    return entries;
  }

  void read_contest(Activity& activity) {
    const contest::ContestFile file = contest::read_contest_file(
        activity.file.path, materials_.engine.languages,
        contest::ContestRules{.id = activity.id, .encoding = course_.encoding, .zone = course_.zone});
    append(reading_.notices, file.notices);
    const std::string& id = file.rules.id;
    const auto has_its_id = [&](const Activity& other) {
      return &other != &activity && (other.id == id || (other.contest && other.contest->id == id));
    };
    if (std::ranges::any_of(course_.activities, has_its_id))
      throw InputError(fmt::format("{}: another activity has the id {}; leave the id out of this file",
                                   activity.file.path.string(), id));
    activity.languages = allow(file.languages);
    const Activity* const stored = present_.activity(activity.id);
    activity.set_contest(file.rules,
                         (materials_.is_bare_backup || materials_.keeps_contest_problems) && stored != nullptr
                             ? stored->problems
                             : contest_problems(activity, file));
    activity.scheme.rubric = file.rubric;
    for (const ActivityProblem& each : activity.problems) {
      if (each.version.takes_answers && !file.rubric.empty())
        activity.scheme.problems[activity.position_of(each)].rubric.emplace();
    }
    allow_answers(activity);
  }

  std::vector<ActivityProblem> contest_problems(const Activity& activity, const contest::ContestFile& file) {
    std::vector<ActivityProblem> problems;
    for (const std::string& typed : file.problems) {
      for (const Problem& problem : materials_.read_problems(typed)) {
        if (std::ranges::count(problems, problem.id, &ActivityProblem::id) > 0)
          throw InputError(activity.file.path.string() + " lists " + problem.id + " twice");
        problems.push_back(setter_.stored_for(activity, problem));
      }
    }
    return problems;
  }

  const Course& present_;
  Materials materials_;
  const tables::Store& store_;
  CourseFiles reading_;
  Course& course_ = reading_.course;
  ProblemSetter setter_{course_, present_, materials_, store_};
  /// By key_of their names.
  std::map<std::string, std::string> sections_;
};

}  // namespace

void require_fitting_deadline(const Activity& activity, const marks::Assignment& assignment) {
  refuse_unless(
      assignment.deadline || activity.section_deadlines.empty(), Refusal::Kind::invalid,
      tr("{} has deadlines for sections, so its assignment needs a deadline for everyone else", activity.id));
  if (assignment.deadline && activity.closes && activity.closes < assignment.deadline->due.moment)
    throw Refusal(Refusal::Kind::invalid,
                  tr("{} closes before its deadline; change one of the two", activity.id));
}

std::string with_offset(Moment time, const TimeZone& zone) {
  return to_string(time, zone) + replace_all(zone_name(time, zone), "UTC", "");
}

bool is_contest_file(const fs::path& path) {
  std::vector<Message> notices;
  return !Yaml::load_settings(path, notices).find("activities");
}

Course read_contest_outline(const fs::path& path, const toolchain::Languages& languages) {
  const contest::ContestFile file = contest::read_contest_file(path, languages);
  Course course{.id = file.rules.id,
                .name = file.rules.name,
                .is_lone_contest = true,
                .encoding = file.rules.encoding,
                .chinese = file.chinese,
                .trusted_proxies = file.trusted_proxies,
                .file = source_file(fs::absolute(path)),
                .accounts_file = {file.accounts}};
  course.activities.push_back({.id = course.id, .file = course.file, .contest = file.rules});
  return course;
}

Course read_outline(const fs::path& path, std::vector<Message>& notices) {
  return read_outline(Yaml::load_settings(path, notices), path, {});
}

Course read_outline(const Yaml& root, const fs::path& path, const fs::path& new_file) {
  root.require_format(1);
  root.allow_keys({"format", "id", "name", "accounts", "timezone", "encoding", "late_days", "activities",
                   "locale", "submissions_per_minute", "trusted_proxies"});
  Course course{.id = identifier_in(root), .file = source_file(fs::absolute(path))};
  const std::optional<Yaml> name = root.filled("name");
  course.name = name ? name->message() : Message{course.id};
  course.accounts_file.path = course.file.path.parent_path() / root.at("accounts").text();
  if (const auto zone = root.filled("timezone")) course.zone = zone->parsed(parse_time_zone);
  if (const auto encoding = root.filled("encoding")) course.encoding = encoding->parsed(parse_encoding);
  if (const auto days = root.filled("late_days")) course.late_days = static_cast<int>(days->integer(0, 365));
  if (const auto locale = root.filled("locale")) course.chinese = locale->choice({"en", "zh"}) == 1;
  if (const auto rate = root.filled("submissions_per_minute"))
    course.submissions_per_minute = rate->integer(1, 100'000);
  if (const auto proxies = root.filled("trusted_proxies")) {
    for (const Yaml& proxy : proxies->items()) proxy.parsed(http::Network::parse);
    course.trusted_proxies = proxies->texts();
  }
  const Yaml list = root.at("activities");
  const std::vector<Yaml> items = list.is_null() ? std::vector<Yaml>() : list.items();
  if (items.size() > kMostActivities) list.fail(fmt::format("list at most {}", kMostActivities));
  for (const Yaml& item : items) {
    Activity activity = read_activity(item, course, new_file);
    if (course.activity(activity.id) != nullptr) item.at("id").fail("an earlier activity has this id");
    course.activities.push_back(std::move(activity));
  }
  return course;
}

std::vector<SourceFile> source_files(const Course& course) {
  std::vector<SourceFile> files{course.file,
                                {sheet_file(course.accounts_file.path), course.accounts_file.digest}};
  for (const Activity& activity : course.activities) files.push_back(activity.file);
  // A contest that 1.1.0 served alone names no files until they have been read again.
  std::erase_if(files, [](const SourceFile& each) { return each.digest.empty(); });
  return files;
}

Course moved_to(Course course, const fs::path& path) {
  const std::string old_folder = course.file.path.parent_path() / "";
  course.file.path = fs::absolute(path);
  const auto move = [&](SourceFile& file) {
    if (!file.path.empty() && file.path.native().starts_with(old_folder))
      file.path = course.file.path.parent_path() / file.path.native().substr(old_folder.size());
  };
  move(course.accounts_file);
  for (Activity& activity : course.activities) move(activity.file);
  return course;
}

CourseFiles read_course(const fs::path& path, const Course& present, const Materials& materials,
                        const people::PasswordStore& passwords, const tables::Store& store) {
  return CourseReader(present, materials, store).read(path, passwords);
}

Course with_platforms_students(const Course& present, const std::vector<Account>& students,
                               const Materials& materials, const tables::Store& store) {
  Course next = present;
  std::set<std::string> earlier;
  for (const Account& account : std::exchange(next.from_platforms, {})) earlier.insert(account.username);
  std::map<std::string, Account> outside;
  for (const Account& account : present.former) outside[lowercase(account.username)] = account;
  std::erase_if(next.people, [&](const Account& account) {
    return earlier.contains(account.username) && outside.emplace(lowercase(account.username), account).second;
  });
  next.index_people();
  for (Account account : students) {
    if (!next.positions.emplace(lowercase(account.username), next.people.size()).second) continue;
    if (const auto before = outside.extract(lowercase(account.username)))
      account.username = before.mapped().username;
    next.people.push_back(next.from_platforms.emplace_back(std::move(account)));
  }
  next.former.clear();
  for (const auto& [key, account] : outside) next.former.push_back(account);
  next.index_people();
  ProblemSetter setter(next, present, materials, store);
  for (Activity& activity : next.activities) setter.draw_for_newcomers(activity);
  return next;
}

std::vector<people::Student> roster_of(const Course& course) {
  std::vector<people::Student> students;
  for (const std::vector<Account>* list : {&course.people, &course.former}) {
    for (const Account& account : *list) {
      if (account.is_student()) students.push_back({account.username, account.name});
    }
  }
  return students;
}

intake::AssignmentFile read_assignment_of(const Course& course, const Activity& activity,
                                          const Materials& materials) {
  return intake::read_assignment(activity.file.path, materials.read_problems, materials.engine.languages,
                                 course.zone);
}

}  // namespace judge::course
