#include "authoring/activity_editor.hpp"

#include "base/hash.hpp"
#include "base/refusal.hpp"

namespace judge::authoring {
namespace {

constexpr std::array kAssignmentScalars{"late_penalty", "attempt",  "max_attempts", "hints",
                                        "show_tests",   "max_size", "feedback"};

std::string text_under(const Yaml& map, std::string_view key) {
  const std::optional<Yaml> value = map.is_map() ? map.filled(key) : std::nullopt;
  return value ? value->text() : "";
}

/// Of an item under `problems` or `rubric`.
std::string name_of(const Yaml& item) {
  return item.is_map() ? text_under(item, "name") + text_under(item, "id") + text_under(item, "problem")
                       : item.text();
}

/// The values of a list of check boxes.
Strings ticked(const Form& form, const std::string& list) {
  Strings values;
  for (const std::string& row : rows_of(form, list)) values.push_back(field_of(form, row));
  return values;
}

bool has_other_ticks(const Form& shown, const Form& typed, const std::string& list) {
  return !std::ranges::is_permutation(ticked(shown, list), ticked(typed, list));
}

/// The criteria of one problem's own rubric, or if `problem` is empty of the assignment's.
Strings criteria_in(const Form& form, const std::string& problem) {
  Strings items;
  for (const std::string& row : rows_of(form, "rubric")) {
    const std::string name = field_of(form, row + ".name");
    if (!name.empty() && field_of(form, row + ".problem") == problem)
      items.push_back(fmt::format("{{name: {}, points: {}}}", yaml_scalar(name),
                                  yaml_scalar(field_of(form, row + ".points"))));
  }
  return items;
}

/// The items under `problems`. One that the file has keeps its other keys.
Strings problems_in(const Form& typed, const Form& shown, const std::vector<Yaml>& old) {
  Strings items;
  for (const std::string& row : rows_of(typed, "problems")) {
    const std::string name = field_of(typed, row + ".name");
    if (name.empty()) continue;
    const auto found = std::ranges::find(old, name, name_of);
    const Yaml before = found != old.end() && found->is_map()
                            ? *found
                            : Yaml::from_text("{problem: " + yaml_string(name) + "}", "the form");
    std::vector<std::pair<std::string, std::string>> changes;
    if (const std::string points = field_of(typed, row + ".points"); points != text_under(before, "points"))
      changes = {{"points", scalar_or_nothing(points)}, {"weight", ""}};
    if (const std::string most = field_of(typed, row + ".max_attempts");
        most != text_under(before, "max_attempts"))
      changes.emplace_back("max_attempts", scalar_or_nothing(most));
    if (const Strings criteria = criteria_in(typed, name); criteria != criteria_in(shown, name))
      changes.emplace_back("rubric", criteria.empty() ? "" : "[" + join(criteria, ", ") + "]");
    if (!changes.empty() && (found == old.end() || !found->is_map()))
      changes.emplace(changes.begin(), "problem", yaml_scalar(name));
    if (!changes.empty()) {
      items.push_back(changed_map(before, changes));
    } else {
      items.push_back(found == old.end() ? yaml_scalar(name) : found->one_line());
    }
  }
  return items;
}

bool is_draw(const Yaml& item) {
  return item.is_map() && item.find("draw");
}

/// Puts the form's draws among the other items. One that the file has keeps its place and its other keys.
Strings with_draws(Strings items, const Form& typed, const std::vector<Yaml>& old) {
  auto before = old.begin();
  for (const std::string& row : rows_of(typed, "draws")) {
    before = std::find_if(before, old.end(), is_draw);
    const auto place = static_cast<std::size_t>(before - old.begin());
    const Yaml map = before == old.end() ? Yaml::empty("the form") : *before++;
    if (field_of(typed, row + ".count").empty()) continue;
    items.insert(map.is_null() ? items.end()
                               : items.begin() + static_cast<std::ptrdiff_t>(std::min(place, items.size())),
                 changed_map(map, {{"draw", scalar_or_nothing(field_of(typed, row + ".count"))},
                                   {"tags", tags_text(field_of(typed, row + ".tags"))},
                                   {"level", scalar_or_nothing(field_of(typed, row + ".level"))},
                                   {"points", scalar_or_nothing(field_of(typed, row + ".points"))}}));
  }
  return items;
}

/// The value of `understanding`; empty if nothing is asked.
std::string understanding_in(const Form& form) {
  if (field_of(form, "own_questions").empty()) return "";
  return changed_map(Yaml::empty("the form"),
                     {{"questions", scalar_or_nothing(field_of(form, "own_questions"))},
                      {"points", scalar_or_nothing(field_of(form, "own_points"))},
                      {"about", scalar_or_nothing(field_of(form, "own_about"))}});
}

/// The value of `deadlines`; empty if no section has its own.
std::string deadlines_in(const Form& form) {
  std::set<std::string> entries;
  for (const std::string& row : rows_of(form, "deadlines")) {
    const std::string due = replace_all(field_of(form, row + ".due"), "T", " ");
    if (!due.empty()) entries.insert(yaml_scalar(field_of(form, row + ".section")) + ": " + yaml_scalar(due));
  }
  return entries.empty() ? "" : "{" + join(Strings(entries.begin(), entries.end()), ", ") + "}";
}

fs::path unused_file(const fs::path& folder, const std::string& id) {
  fs::path file = folder / (id + ".yaml");
  for (int number = 2; fs::exists(fs::symlink_status(file)); ++number)
    file = folder / fmt::format("{}-{}.yaml", id, number);
  return file;
}

/// The mistakes that are easy to make on the page, in the teacher's language.
void require_complete(const Form& typed) {
  const auto has = [&](const std::string& field) { return !field_of(typed, field).empty(); };
  const auto require = [](bool holds, const Message& what) {
    refuse_unless(holds, Refusal::Kind::invalid, what);
  };
  bool has_problems = has("own_questions") && has("own_about");
  for (const std::string& row : rows_of(typed, "problems")) has_problems = has_problems || has(row + ".name");
  for (const std::string& row : rows_of(typed, "draws")) {
    require(has(row + ".count") || !has(row + ".tags"), tr("Say how many problems to draw."));
    has_problems = has_problems || has(row + ".count");
  }
  require(has_problems, tr("Choose a problem."));
  require(has("own_questions") || !(has("own_about") || has("own_points")),
          tr("Say how many questions to ask about each student's program."));
  require(has("deadline") || !has("late_penalty"), tr("A late penalty needs a deadline."));
  require_readable(typed, "late_penalty", marks::parse_penalty,
                   tr("Write what late work loses as 20%, or as 10% per day."));
  require(!has("exam") || (has("opens") && has("closes")),
          tr("An exam needs the times at which it opens and closes."));
  Strings problems{""};
  for (const std::string& row : rows_of(typed, "problems"))
    problems.push_back(field_of(typed, row + ".name"));
  for (const std::string& row : rows_of(typed, "rubric")) {
    require(has(row + ".name") == has(row + ".points"), tr("Give each criterion a name and its points."));
    const std::string problem = field_of(typed, row + ".problem");
    require(!has(row + ".name") || contains(problems, problem),
            tr("A criterion is for {}, which is not among the problems.", problem));
  }
}

}  // namespace

ActivityEditor::ActivityEditor(const fs::path& course_file, fs::path root, const std::string& id)
    : root_(std::move(root)),
      outline_(course::read_outline(course_file, notices_)),
      course_file_(YamlText::load_settings(outline_.file.path)),
      id_(id) {
  if (id.empty()) {
    assignment_file_.emplace("format: 1\n", "the assignment");
    return;
  }
  const std::vector<Yaml> entries = course_file_.root().items_at("activities");
  const auto entry = std::ranges::find(entries, id, [](const Yaml& each) { return text_under(each, "id"); });
  refuse_unless(entry != entries.end() && outline_.activity(id) != nullptr, Refusal::Kind::missing,
                tr("The course file no longer lists {}.", quotation(id)));
  read_entry(*entry);
  if (!outline_.activity(id)->contest) read_assignment();
  version_ = sha256(entry_.one_line() + (assignment_file_ ? assignment_file_->text() : ""));
}

std::string ActivityEditor::time_field(const std::optional<Moment>& time) const {
  return time ? replace_all(to_minute_string(*time, outline_.zone), " ", "T") : "";
}

void ActivityEditor::read_entry(const Yaml& entry) {
  entry_ = entry;
  const course::Activity& activity = *outline_.activity(id_);
  form_ = {{"id", id_},
           {"opens", time_field(activity.opens)},
           {"closes", time_field(activity.closes)},
           {"weight", text_under(entry, "weight")},
           {"exam", activity.exam ? "on" : ""},
           {"groups", activity.is_for_teams ? "on" : ""},
           {"networks", activity.exam ? join(activity.exam->networks, ", ") : ""}};
  for (const std::string& section : activity.sections)
    form_[fmt::format("sections.{}", form_.size())] = section;
  for (const auto& [section, due] : activity.section_deadlines) {
    const std::string row = fmt::format("deadlines.{}", form_.size());
    form_.insert({{row + ".section", section}, {row + ".due", time_field(due)}});
  }
}

void ActivityEditor::read_assignment() {
  const Yaml root = intake::with_repeats_joined(
      assignment_file_.emplace(YamlText::load_settings(outline_.activity(id_)->file.path)).root());
  for (const char* key : {"title", "description"}) read_message(root, key, form_);
  for (const char* key : kAssignmentScalars) form_[key] = text_under(root, key);
  if (const auto deadline = root.filled("deadline")) {
    const ZonedMoment due =
        deadline->parsed([&](const std::string& text) { return parse_moment(text, outline_.zone, true); });
    form_["deadline"] = time_field(due.moment);
    deadline_zone_ = due.zone;
  }
  for (const Yaml& language : root.items_at("languages"))
    form_[fmt::format("languages.{}", form_.size())] = language.text();
  int criteria = 0;
  const auto read_rubric = [&](const Yaml& owner, const std::string& problem) {
    for (const Yaml& item : owner.items_at("rubric")) {
      const std::string row = fmt::format("rubric.{}", criteria++);
      form_.insert({{row + ".name", name_of(item)},
                    {row + ".points", text_under(item, "points")},
                    {row + ".problem", problem}});
    }
  };
  read_rubric(root, "");
  if (const auto asked = root.filled("understanding"); asked && (asked->is_map() || asked->boolean())) {
    const std::string count = text_under(*asked, "questions");
    form_.insert({{"own_questions", count.empty() ? std::to_string(marks::Understanding().questions) : count},
                  {"own_points", text_under(*asked, "points")},
                  {"own_about", text_under(*asked, "about")}});
  }
  int problems = 0;
  int draws = 0;
  for (const Yaml& item : root.items_at("problems")) {
    if (is_draw(item)) {
      const std::string row = fmt::format("draws.{}", draws++);
      form_.insert({{row + ".count", text_under(item, "draw")},
                    {row + ".tags", item.filled("tags") ? join(read_tags(item.at("tags")), ", ") : ""},
                    {row + ".level", text_under(item, "level")},
                    {row + ".points", text_under(item, "points")}});
      continue;
    }
    const std::string row = fmt::format("problems.{}", problems++);
    form_.insert({{row + ".name", name_of(item)},
                  {row + ".points", text_under(item, "points")},
                  {row + ".max_attempts", text_under(item, "max_attempts")}});
    if (item.is_map()) read_rubric(item, name_of(item));
  }
}

Strings ActivityEditor::sharers() const {
  Strings ids;
  for (const course::Activity& other : outline_.activities) {
    if (!id_.empty() && other.id != id_ && other.file.path == outline_.activity(id_)->file.path)
      ids.push_back(other.id);
  }
  return ids;
}

std::string ActivityEditor::entry_for(const Form& typed, const fs::path& new_file) const {
  std::vector<std::pair<std::string, std::string>> changes;
  if (id_.empty())
    changes = {{"id", yaml_scalar(field_of(typed, "id"))}, {"assignment", yaml_scalar(new_file.filename())}};
  const auto differs = [&](const char* field) { return field_of(typed, field) != field_of(form_, field); };
  for (const char* key : {"opens", "closes", "weight"}) {
    if (differs(key))
      changes.emplace_back(key, scalar_or_nothing(replace_all(field_of(typed, key), "T", " ")));
  }
  if (has_other_ticks(form_, typed, "sections"))
    changes.emplace_back("sections", list_text(ticked(typed, "sections")));
  if (differs("groups")) changes.emplace_back("groups", field_of(typed, "groups").empty() ? "" : "true");
  if (deadlines_in(typed) != deadlines_in(form_)) changes.emplace_back("deadlines", deadlines_in(typed));
  if (differs("exam") || differs("networks")) {
    const std::string networks = list_text(typed_items(field_of(typed, "networks")));
    const std::string exam = networks.empty() ? "true" : "{networks: " + networks + "}";
    changes.emplace_back("exam", field_of(typed, "exam").empty() ? "" : exam);
  }
  return changes.empty() ? entry_.one_line() : changed_map(entry_, changes);
}

YamlText ActivityEditor::assignment_for(const Form& typed) const {
  YamlText file = *assignment_file_;
  for (const char* key : {"title", "description"}) write_message(form_, typed, key, file);
  const std::vector<Yaml> old = intake::with_repeats_joined(file.root()).items_at("problems");
  const auto items_in = [&](const Form& form) {
    return with_draws(problems_in(form, form_, old), form, old);
  };
  if (const Strings items = items_in(typed); items != items_in(form_)) file.set_list("problems", items);
  if (understanding_in(typed) != understanding_in(form_)) file.set("understanding", understanding_in(typed));
  if (const Strings items = criteria_in(typed, ""); items != criteria_in(form_, ""))
    items.empty() ? file.set("rubric", "") : file.set_list("rubric", items);
  if (has_other_ticks(form_, typed, "languages"))
    file.set("languages", list_text(ticked(typed, "languages")));
  if (std::string deadline = field_of(typed, "deadline"); deadline != field_of(form_, "deadline")) {
    deadline = replace_all(deadline, "T", " ");
    if (!deadline.empty() && deadline_zone_ != outline_.zone) {
      deadline = course::with_offset(parse_moment(deadline, outline_.zone, true).moment, deadline_zone_);
    }
    file.set("deadline", scalar_or_nothing(deadline));
  }
  for (const char* key : kAssignmentScalars) write_scalar(form_, typed, key, file);
  return file;
}

YamlText ActivityEditor::course_with(const std::string& entry) const {
  Strings before;
  Strings entries;
  for (const Yaml& each : course_file_.root().items_at("activities")) {
    before.push_back(each.one_line());
    entries.push_back(text_under(each, "id") == id_ ? entry : before.back());
  }
  if (id_.empty()) entries.push_back(entry);
  std::erase(entries, "");
  YamlText file = course_file_;
  if (entries != before) file.set_list("activities", entries);
  return file;
}

ActivityEditor::Draft ActivityEditor::draft(const Form& typed, const course::Materials& materials) const {
  const std::string id = id_.empty() ? field_of(typed, "id") : id_;
  refuse_unless(people::is_identifier(id), Refusal::Kind::invalid,
                tr("For the id, use up to 36 English letters, digits, - and _."));
  refuse_unless(!id_.empty() || outline_.activity(id) == nullptr, Refusal::Kind::conflict,
                tr("{} exists already. Choose another id.", id));
  if (is_homework()) require_complete(typed);
  const fs::path new_file = id_.empty() ? unused_file(outline_.file.path.parent_path(), id) : fs::path();
  const YamlText course_file = course_with(entry_for(typed, new_file));
  Draft made{course_file, course::read_outline(course_file.root(), outline_.file.path, new_file), id};
  if (!is_homework()) return made;
  made.assignment = intake::read_assignment(made.assignment_file.emplace(assignment_for(typed)).root(),
                                            made.activity().file.path, materials.read_problems,
                                            materials.engine.languages, outline_.zone);
  require_fitting_deadline(made.activity(), made.assignment);
  return made;
}

SavedFiles ActivityEditor::save(const Draft& draft, const std::string& version) const {
  // Checking a draft can take long enough for someone to edit a file.
  const ActivityEditor present(outline_.file.path, root_, id_);
  require_version(present.version_, version, draft.id);
  require_version(present.course_file_.text(), course_file_.text(), outline_.file.path.filename());
  std::vector<std::pair<fs::path, std::string>> files;
  // A new assignment's file comes first, so that the course never names one that is missing.
  if (draft.assignment_file && draft.assignment_file->text() != assignment_file_->text())
    files.emplace_back(draft.activity().file.path, draft.assignment_file->text());
  if (draft.course_file.text() != course_file_.text())
    files.emplace_back(outline_.file.path, draft.course_file.text());
  return save_files(root_, files);
}

SavedFiles ActivityEditor::remove(const std::string& version) const {
  require_version(version_, version, id_);
  const YamlText file = course_with("");
  course::read_outline(file.root(), outline_.file.path, {});
  return {save_file(root_, outline_.file.path, file.text())};
}

}  // namespace judge::authoring
