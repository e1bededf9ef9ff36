#include "authoring/next_year.hpp"

#include <regex>

#include "authoring/saving.hpp"
#include "authoring/yaml_text.hpp"
#include "base/unicode.hpp"
#include "course/course_file.hpp"
#include "course/judging.hpp"
#include "sheet/csv.hpp"
#include "sheet/sheet.hpp"

namespace judge::authoring {
namespace {

using std::chrono::days;

/// As YAML. Only its date changes, so one that has no time of day still means a whole day.
std::string shifted_time(const Yaml& value, days shift) {
  static const std::regex date(R"(^\s*(\d{4})\D+(\d{1,2})\D+(\d{1,2})(日)?)");
  value.parsed([](const std::string& text) { return parse_moment(text); });
  const std::string text = plain_width(value.text());
  std::smatch found;
  if (!std::regex_search(text, found, date)) value.fail("write this date as 2027-03-01");
  const TimeZone utc = TimeZone::utc();
  const Moment day = parse_moment(join({found[1], found[2], found[3]}, "-"), utc).moment + shift;
  const std::string rest = found.suffix();
  return yaml_scalar(words(to_string(day, utc)).front() + (!rest.empty() && is_digit(rest[0]) ? " " : "") +
                     rest);
}

std::string shifted_entry(const Yaml& entry, days shift) {
  std::vector<std::pair<std::string, std::string>> changes;
  for (const char* key : {"opens", "closes"}) {
    if (const auto time = entry.filled(key)) changes.emplace_back(key, shifted_time(*time, shift));
  }
  Strings deadlines;
  for (const Yaml& each : entry.entries_at("deadlines"))
    deadlines.push_back(yaml_scalar(each.key()) + ": " + shifted_time(each, shift));
  if (!deadlines.empty()) changes.emplace_back("deadlines", "{" + join(deadlines, ", ") + "}");
  return changes.empty() ? entry.one_line() : changed_map(entry, changes);
}

std::string shifted_activity_file(const course::Activity& activity, days shift,
                                  std::vector<Message>& notices) {
  YamlText file = YamlText::load_settings(activity.file.path);
  file.remove({"extensions", "handed_in", "adjustments", "files"});
  const std::string key = activity.contest ? "start" : "deadline";
  if (const auto time = file.root().filled(key)) file.set(key, shifted_time(*time, shift));
  if (file.root().filled("description"))
    notices.push_back(tr("The description of {} is as it was. See whether it names a date.", activity.id));
  return file.text();
}

std::string staff_list(const course::Course& original) {
  std::string text =
      std::string(kByteOrderMark) + csv_line({"username", "name", "role", "section", "password"});
  for (const auto& [account, password] :
       people::read_accounts(original.accounts_file.path, original.encoding)) {
    if (!account.is_student())
      text += csv_line({account.username, account.name, account.is_admin() ? "teacher" : "assistant",
                        account.section(), password});
  }
  return text;
}

/// As in "2026" and "2026-27". A shift of under half a year moves none.
std::string with_years_moved(const std::string& text, days shift) {
  static const std::regex year(R"((\d*)(20\d\d)(?:([-/])(\d\d))?(?!\d))");
  constexpr double kDaysOfAYear = 365.25;
  const long years = std::lround(static_cast<double>(shift.count()) / kDaysOfAYear);
  std::string moved;
  std::string rest = text;
  for (std::smatch found; std::regex_search(rest, found, year); rest = found.suffix()) {
    const long first = std::stol(found[2]);
    const bool spans = found[4].matched && std::stol(found[4]) == (first + 1) % 100;
    moved += found.prefix();
    moved += found[1].length() > 0
                 ? found.str()
                 : fmt::format("{}{}{}", first + years, found.str(3),
                               spans ? fmt::format("{:02}", (first + years + 1) % 100) : found.str(4));
  }
  return moved + rest;
}

void add_paths_in(const Yaml& item, const fs::path& folder, std::set<fs::path>& paths) {
  Strings names;
  if (!item.is_map()) names.push_back(item.text());
  for (const char* key : {"problem", "id", "starter"}) {
    for (const Yaml& name : item.is_map() ? item.items_at(key) : std::vector<Yaml>())
      names.push_back(name.text());
  }
  for (const std::string& name : names) {
    std::error_code unreachable;
    if (const fs::path path = folder / name.substr(0, name.rfind('#')); fs::exists(path, unreachable))
      paths.insert(path);
  }
}

}  // namespace

days parse_shift(const std::string& text) {
  static const std::regex form(R"(\s*([-+]?\d{1,4})\s*(?:(w|weeks?|周)|d|days?|天)\s*)", std::regex::icase);
  const std::string plain = plain_width(text.substr(0, 100));
  std::smatch found;
  if (!std::regex_match(plain, found, form))
    throw InputError("expected weeks or days, such as 52w or 182d, not " + in_quotes(text));
  return days(std::stoi(found[1]) * (found[2].matched ? 7 : 1));
}

std::string next_id(const course::Course& outline, days shift, Moment now) {
  const std::string& id = outline.id;
  if (std::string moved = with_years_moved(id, shift); moved != id) return moved;
  std::optional<Moment> start;
  for (const course::Activity& activity : outline.activities) {
    if (activity.opens && (!start || activity.opens < start)) start = activity.opens;
  }
  return id.substr(0, 31) + "-" + to_string(start.value_or(now) + shift, outline.zone).substr(0, 4);
}

std::set<fs::path> paths_named_by(const course::Course& outline) {
  std::set<fs::path> paths;
  for (const course::Activity& activity : outline.activities) {
    if (!activity.students.empty()) continue;
    paths.insert(activity.file.path);
    for (const Yaml& item :
         intake::with_repeats_joined(YamlText::load_settings(activity.file.path).root()).items_at("problems"))
      add_paths_in(item, activity.file.path.parent_path(), paths);
  }
  return paths;
}

std::vector<Message> carry_over(const course::Course& original, const fs::path& copied, const fs::path& root,
                                const std::string& id, days shift) {
  std::vector<Message> notices;
  YamlText file = YamlText::load_settings(copied);
  Strings entries;
  std::map<fs::path, std::string> texts;
  for (const Yaml& entry : file.root().items_at("activities")) {
    const course::Activity& activity = *original.activity(entry.at("id").text());
    if (!activity.students.empty()) {
      notices.push_back(tr("{} is left out, since it is set for named students.", activity.id));
      continue;
    }
    entries.push_back(shifted_entry(entry, shift));
    const fs::path name = entry.at(activity.contest ? "contest" : "assignment").text();
    const fs::path own = (copied.parent_path() / name).lexically_normal();
    if (!is_within(own, root))
      throw InputError(activity.file.path.string() +
                       " lies outside the course's folder; move it there first");
    texts[own] = shifted_activity_file(activity, shift, notices);
  }
  file.set_list("activities", entries);
  file.set("id", yaml_scalar(id));
  const Message name{with_years_moved(original.name.en, shift), with_years_moved(original.name.zh, shift)};
  if (file.root().filled("name") && (name.en != original.name.en || name.zh != original.name.zh))
    file.set("name", yaml_message(name));
  file.set("accounts", "accounts.csv");
  texts[copied] = file.text();
  const fs::path accounts = copied.parent_path() / "accounts.csv";
  texts[accounts] = staff_list(original);
  for (const auto& [path, text] : texts) save_file(root, path, text);
  fs::permissions(accounts, fs::perms::owner_read | fs::perms::owner_write);
  return notices;
}

FileSet programs_of(const course::Course& stored, const tables::Store& store) {
  FileSet programs;
  for (const std::vector<people::Account>* list : {&stored.people, &stored.former}) {
    for (const people::Account& student : *list) {
      // By problem: whether it is right, and its number.
      std::map<std::string, std::pair<bool, std::int64_t>> chosen;
      for (const tables::JudgedHandIn& each : tables::CourseTables(store).hand_ins_of(student.username)) {
        const course::ActivityProblem* const problem = stored.problem(each.activity, each.problem);
        if (!student.is_student() || problem == nullptr || problem->version.takes_answers) continue;
        const tables::JudgementRow* const judgement = each.judgement(problem->revision);
        chosen[each.problem] = std::max(chosen[each.problem],
                                        {judgement != nullptr && judgement->verdict == Verdict::AC, each.id});
      }
      for (const auto& [problem, best] : chosen) {
        for (const auto& [name, bytes] : course::source_of(store, best.second).files)
          programs[fs::path(problem) / stored.id / std::to_string(best.second) / name] = bytes;
      }
    }
  }
  return programs;
}

}  // namespace judge::authoring
