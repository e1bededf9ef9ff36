#include <fmt/core.h>

#include "archive/reader.hpp"
#include "classroom/identify.hpp"

namespace judge::classroom {
namespace {

/// Shorter numbers are as likely to count exercises or versions as students.
constexpr std::size_t kLongNumber = 4;

constexpr std::string_view kFillers =
    "hw homework assignment lab exercise ex problem task week q p t v final new old copy fixed late main "
    "solution "
    "submission code src c cpp py python java 作业 实验 练习 题 第 次 周 班 组 级 副本 同学 代码 最终 版 新 "
    "修改 "
    "补交 "
    "的 一 二 三 四 五 六 七 八 九 十";

bool has_long_number(const Words& words, std::size_t digits) {
  return std::ranges::any_of(
      words, [&](const Word& word) { return word.is_number() && word.text.size() >= digits; });
}

std::string without(std::string name, const Words& words, const std::vector<Mention>& mentions) {
  for (const Mention& mention : mentions) {
    const std::size_t size = words[mention.end - 1].end - words[mention.begin].begin;
    name.replace(words[mention.begin].begin, size, size, ' ');
  }
  const Words left = words_in(name);
  if (left.empty()) return "";
  return name.substr(left.front().begin, name.find_last_not_of(" -_+") + 1 - left.front().begin);
}

Message naming_several(const std::string& students) {
  return {"its name points to more than one student: " + students, "名字对应不止一名学生：" + students};
}

/// "20260102-李四" and "李四_20260102" are one student.
std::string identity_of(const std::string& id) {
  const Words words = words_in(id);
  if (!has_long_number(words, 6)) return id;
  Strings parts;
  for (const Word& word : words) parts.push_back(word.text);
  std::ranges::stable_partition(parts, [](const std::string& part) { return is_digit(part.front()); });
  return join(parts, " ");
}

std::string_view common_start(std::string_view left, std::string_view right) {
  return {left.begin(), std::ranges::mismatch(left, right).in1};
}

}  // namespace

StudentFinder::StudentFinder(const Assignment& assignment, const toolchain::Languages& languages,
                             const TaskFinder& tasks, std::vector<Student>& students, bool has_roster)
    : assignment_(assignment),
      languages_(languages),
      tasks_(tasks),
      students_(students),
      has_roster_(has_roster) {
  if (!assignment.pattern.empty()) pattern_.emplace(assignment.pattern);
  for (std::size_t index = 0; index < students.size(); ++index) {
    const Student& student = students[index];
    by_id_[student.id] = index;
    if (student.id != student.name) ids_.add(student.id, index);
    for (const std::string& id : student.other_ids) {
      ids_.add(id, index);
      ids_.add(id.substr(0, id.find('@')), index);
    }
    platform_ids_.add(student.platform_id, index);
    names_.add(student.name, index);
  }
  const NameIndex as_listed = names_;
  for (std::size_t index = 0; index < students.size(); ++index) {
    for (const std::string& name : name_orders(students[index].name)) {
      if (as_listed.called(name).empty()) names_.add(name, index);
    }
  }
  for (const std::string& word : words(kFillers)) fillers_.add(word, 0);
  fillers_.add(assignment.title.en, 0);
  fillers_.add(assignment.title.zh, 0);
}

void StudentFinder::survey(const std::vector<Strings>& paths, std::size_t wrappers) {
  std::set<std::string> names;
  for (const Strings& parts : paths) {
    if (parts.size() > wrappers) names.insert(parts[wrappers]);
  }
  std::map<std::string, std::size_t> counts;
  std::set<std::string> blackboard;
  for (const std::string& name : names) {
    std::set<std::string> distinct;
    for (const Word& word : words_in(name)) distinct.insert(word.text);
    for (const std::string& word : distinct) ++counts[word];
    const std::optional<Origin> origin = read_platform_name(name, {});
    if (origin && !origin->title_and_login.empty()) blackboard.insert(origin->title_and_login);
  }
  for (const auto& [word, count] : counts) {
    if (count >= 2 && count * 2 > names.size()) fillers_.add(word, 0);
  }
  if (blackboard.empty()) return;
  const std::string_view shared = common_start(*blackboard.begin(), *blackboard.rbegin());
  blackboard_title_ = shared.substr(0, shared.rfind('_') + 1);
}

std::vector<Mention> StudentFinder::mentions_in(const Words& words, const std::vector<Mention>& tasks,
                                                bool& by_number) const {
  std::vector<Mention> all = ids_.mentions(words);
  std::erase_if(all, [&](const Mention& mention) {
    const Word& word = words[mention.begin];
    const bool counts_something =
        mention.end < words.size() && has_text("班组周次题级年期章", words[mention.end].text);
    return (mention.begin > 0 || counts_something) && mention.end - mention.begin == 1 && word.is_number() &&
           word.text.size() < kLongNumber;
  });
  by_number = std::ranges::any_of(all, [&](const Mention& mention) {
    return has_long_number({&words[mention.begin], words.data() + mention.end}, kLongNumber);
  });
  append(all, names_.mentions(words));
  std::vector<Mention> kept;
  std::ranges::copy_if(all, std::back_inserter(kept), [&](const Mention& mention) {
    const auto covers = [&](const Mention& other) { return mention.lies_inside(other); };
    return std::ranges::none_of(all, covers) && std::ranges::none_of(tasks, covers);
  });
  return kept;
}

/// The first word that could be part of another person's name or number.
std::string StudentFinder::unexplained(const Words& words, std::vector<Mention> explained) const {
  Words loose = words;
  for (Word& word : loose) word.joined = false;
  append(explained, fillers_.mentions(loose));
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (words[at].is_number() && words[at].text.size() <= kLongNumber) continue;
    if (std::ranges::none_of(explained,
                             [&](const Mention& each) { return each.begin <= at && at < each.end; }))
      return words[at].text;
  }
  return "";
}

StudentFinder::Match StudentFinder::match(const std::string& name) const {
  const Words words = words_in(name);
  std::vector<Mention> tasks = tasks_.index().mentions(words);
  bool by_number = false;
  const std::vector<Mention> mentions = mentions_in(words, tasks, by_number);
  Match found{.rest = without(name, words, mentions), .by_long_number = by_number};
  found.by_short_number = !by_number && std::ranges::all_of(mentions, [&](const Mention& each) {
    return words[each.begin].is_number();
  });
  for (const Mention& mention : mentions)
    found.students.insert(mention.targets.begin(), mention.targets.end());
  std::set<std::size_t> agreed = found.students;
  for (const Mention& mention : mentions)
    std::erase_if(agreed, [&](std::size_t student) { return !mention.targets.contains(student); });
  if (!agreed.empty()) found.students = agreed;
  append(tasks, mentions);
  const std::string odd = by_number ? "" : unexplained(words, tasks);
  if (found.students.size() > 1) {
    found.doubt = naming_several(list(found.students));
  } else if (!found.students.empty() && !odd.empty()) {
    found.doubt = {
        fmt::format("it may be from {}, but its name also has {}", list(found.students), in_quotes(odd)),
        fmt::format("可能是 {} 的，但名字里还有“{}”", list(found.students), odd)};
  }
  return found;
}

StudentFinder::Match StudentFinder::match(const Origin& origin) const {
  using Platform = Origin::Platform;
  if (origin.platform == Platform::pattern) return match(origin.id + " " + origin.name);
  if (origin.platform == Platform::blackboard) {
    const std::string& text = origin.title_and_login;
    for (std::size_t at = text.find('_'); at != std::string::npos; at = text.find('_', at + 1)) {
      const std::set<std::size_t> found = ids_.called(text.substr(at + 1));
      if (found.size() == 1) return {found};
      if (at + 1 >= blackboard_title_.size()) break;
    }
    return {};
  }
  if (const std::set<std::size_t> found = platform_ids_.called(origin.id); found.size() == 1) return {found};
  Match by_name = match(origin.name);
  if (by_name.certain()) return by_name;
  // A student who shares a name, or has it in another script here, may have put their number on the file.
  const Match by_file = match(bare_name(origin.rest, languages_));
  if (by_file.certain() && by_name.students.contains(*by_file.students.begin())) return {by_file.students};
  // The platform's number is no student number, unless the teacher has made the roster with it.
  const std::set<std::size_t> numbered = ids_.called(origin.id);
  if (numbered.size() == 1 &&
      (by_name.students.contains(*numbered.begin()) || students_[*numbered.begin()].name.empty()))
    return {numbered};
  if (by_name.students.empty() && by_file.certain()) {
    by_name = {by_file.students,
               {fmt::format("its file is named for {}, but the roster has nobody called {}",
                            list(by_file.students), in_quotes(origin.name)),
                fmt::format("文件名是 {} 的，但名单上没有“{}”", list(by_file.students), origin.name)}};
  }
  return by_name;
}

void StudentFinder::settle(Found& found, const Match& match) {
  found.candidates = match.students;
  found.doubt = match.doubt;
  if (match.certain()) found.student = *match.students.begin();
  found.by_short_number = match.by_short_number;
}

void StudentFinder::settle(Found& found, const Origin& origin) {
  found.timing = origin.timing;
  found.platform = origin.platform;
  if (has_roster_) {
    settle(found, match(origin));
  } else if (origin.platform == Origin::Platform::blackboard &&
             origin.title_and_login.starts_with(blackboard_title_) && !blackboard_title_.empty()) {
    found.student = add(origin.title_and_login.substr(blackboard_title_.size()), "");
  } else {
    found.student = add(origin.id.empty() ? origin.name : origin.id, origin.name);
  }
}

void StudentFinder::search_roster(Found& found, std::size_t wrappers) const {
  for (std::size_t at = wrappers; at < found.parts.size(); ++at) {
    const std::string name = bare_name(found.parts[at], languages_);
    const Match here = match(name);
    if (here.certain() || found.candidates.empty()) settle(found, here);
    if (found.student) {
      found.own = at;
      found.parts[at] = here.rest + found.parts[at].substr(std::min(name.size(), found.parts[at].size()));
      return;
    }
    // This is some other student's folder, whoever its files are named for.
    if (has_long_number(words_in(name), 6)) return;
  }
}

/// A file that bears another student's number may be theirs, or a copy. A folder's small number may be no id.
void StudentFinder::check_inner_names(Found& found) const {
  for (std::size_t at = found.own; found.student && at < found.parts.size(); ++at) {
    const Match inner = match(bare_name(found.parts[at], languages_));
    const bool weighs = inner.by_long_number || (found.by_short_number && !inner.by_short_number);
    if (!inner.certain() || !weighs || inner.students.contains(*found.student)) continue;
    found.candidates = {*std::exchange(found.student, std::nullopt), *inner.students.begin()};
    found.doubt = naming_several(list(found.candidates));
  }
}

void StudentFinder::take_from_name(Found& found, std::size_t wrappers, bool holds_work) {
  const bool has_choice = assignment_.tasks.size() > 1;
  std::size_t at = wrappers;
  while (has_choice && at + 1 < found.parts.size() && !tasks_.index().called(found.parts[at]).empty()) ++at;
  const std::string& part = found.parts[at];
  const bool is_archive = archive::has_archive_name(part);
  const bool is_file = at + 1 == found.parts.size() && !is_archive;
  if (is_file && !holds_work) return;
  const std::string bare = is_file || is_archive ? bare_name(part, languages_) : part;
  const Words words = words_in(bare);
  std::vector<Mention> tasks =
      is_file && has_choice ? tasks_.index().mentions(words) : std::vector<Mention>();
  if (tasks.size() > 1) tasks.erase(tasks.begin(), tasks.end() - 1);
  const std::string id = tasks.empty() ? bare : without(bare, words, tasks);
  if (id.empty()) return;
  const std::optional<Origin> origin = read_number_and_name(id);
  const bool has_three_parts = is_file && origin && (!tasks.empty() || !origin->rest.empty());
  found.student = origin && (is_archive || has_three_parts) ? add(origin->id, origin->name)
                                                            : add(id, origin ? origin->name : "");
  found.own = at;
  if (!tasks.empty()) {
    const std::size_t begin = words[tasks[0].begin].begin;
    found.parts[at] = bare.substr(begin, words[tasks[0].end - 1].end - begin) + part.substr(bare.size());
  } else if (origin) {
    found.parts[at] = origin->rest + part.substr(bare.size());
  } else if (!has_choice) {
    found.parts[at] = part.substr(bare.size());
  }
}

StudentFinder::Found StudentFinder::find(const Strings& parts, std::size_t wrappers, bool holds_work) {
  Found found{.parts = parts, .own = wrappers};
  for (std::size_t skipped = wrappers + 1; pattern_ && !found.platform && skipped-- > 0;) {
    const Strings inside(parts.begin() + static_cast<std::ptrdiff_t>(skipped), parts.end());
    const std::optional<Origin> origin = pattern_->read(join(inside, "/"), assignment_.zone());
    if (!origin || (!holds_work && !has_roster_)) continue;
    settle(found, *origin);
    found.problem = origin->rest;
  }
  for (std::size_t at = wrappers; !found.platform && at < std::min(parts.size(), wrappers + 2); ++at) {
    const std::optional<Origin> origin = read_platform_name(parts[at], assignment_.zone());
    if (!origin) continue;
    settle(found, *origin);
    found.parts[at] = origin->rest;
    found.own = at;
  }
  if (!found.platform && has_roster_) search_roster(found, wrappers);
  if (!found.platform && !has_roster_) take_from_name(found, wrappers, holds_work);
  if (has_roster_ && found.platform != Origin::Platform::pattern) check_inner_names(found);
  if (!found.student && found.doubt.en.empty()) {
    found.doubt = has_roster_ ? Message{"its name matches nobody on the roster", "名字与名单上的学生都对不上"}
                              : Message{"its name does not say whose it is", "从名字看不出它是谁的"};
  }
  return found;
}

bool StudentFinder::names_student(const std::string& part) const {
  return read_platform_name(part, {}) || (has_roster_ && match(bare_name(part, languages_)).certain());
}

std::size_t StudentFinder::named_by(const Yaml& typed, bool may_add) {
  const std::string text = typed.text();
  if (const auto exact = by_id_.find(text); exact != by_id_.end()) return exact->second;
  std::set<std::size_t> found = ids_.called(text);
  if (found.empty()) found = names_.called(text);
  if (found.size() == 1) return *found.begin();
  if (found.size() > 1) typed.fail(in_quotes(text) + " could be any of " + list(found) + "; give the id");
  if (may_add && !has_roster_) return add(printable(text), "");
  Strings ids;
  for (const Student& student : students_) ids.push_back(student.id);
  typed.fail("there is no student " + in_quotes(text) + suggestion(text, ids));
}

std::size_t StudentFinder::add(const std::string& id, const std::string& name) {
  const auto [known, is_new] = by_identity_.emplace(identity_of(id), students_.size());
  by_id_.emplace(id, known->second);
  if (is_new) students_.push_back({id});
  if (students_[known->second].name.empty()) students_[known->second].name = name;
  names_.add(name, known->second);
  return known->second;
}

std::string StudentFinder::list(const std::set<std::size_t>& students) const {
  Strings names;
  for (const std::size_t index : students) names.push_back(students_[index].label());
  return printable(join(names, ", "), 200);
}

}  // namespace judge::classroom
