#include "intake/assignment_file.hpp"

#include <fmt/format.h>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/names.hpp"
#include "intake/platform.hpp"
#include "problem/native_format.hpp"

namespace judge::intake {
namespace {

constexpr int kFormat = 1;
constexpr std::size_t kMostTasks = 200;
constexpr std::size_t kMostCriteria = 50;
constexpr int kMostOwnQuestions = 10;
constexpr int kMostAttempts = 100'000;
constexpr double kMostPoints = 1e6;
constexpr Bytes kLongestDescription = kibibytes(64);

class AssignmentReader {
 public:
  AssignmentReader(const Yaml& root, const fs::path& file, const ProblemReader& read_problem,
                   const toolchain::Languages& languages, const TimeZone& zone)
      : folder_(file.parent_path()),
        root_(with_repeats_joined(root)),
        read_problem_(read_problem),
        languages_(languages) {
    root_.require_format(kFormat);
    root_.allow_keys({"format",    "title",      "locale",      "problems",      "languages",
                      "flags",     "attempt",    "deadline",    "late_penalty",  "extensions",
                      "handed_in", "file_times", "adjustments", "show_tests",    "pattern",
                      "files",     "encoding",   "hints",       "max_attempts",  "rubric",
                      "untimed",   "max_size",   "feedback",    "understanding", "description"});
    assignment_.zone = zone;
    const std::optional<Yaml> title = root_.find("title");
    assignment_.title = title ? title->message() : Message{printable(file.stem().native())};
  }

  AssignmentFile read() && {
    read_understanding();
    read_problems();
    read_languages();
    read_deadline();
    if (const auto description = root_.filled("description")) {
      assignment_.description = description->message();
      if (assignment_.description.en.size() + assignment_.description.zh.size() > kLongestDescription.size())
        description->fail("this is longer than " + to_string(kLongestDescription));
    }
    if (const auto locale = root_.find("locale")) assignment_.chinese = locale->choice({"en", "zh"}) == 1;
    if (const auto encoding = root_.filled("encoding"))
      assignment_.encoding = encoding->parsed(parse_encoding);
    if (const auto attempt = root_.find("attempt"))
      assignment_.scoring =
          std::array{marks::Scoring::last, marks::Scoring::best}.at(attempt->choice({"last", "best"}));
    if (const auto shown = root_.find("show_tests"))
      assignment_.disclosure =
          static_cast<marks::Disclosure>(shown->choice({"groups", "verdicts", "first-failure", "all"}));
    assignment_.chooses_disclosure = root_.find("show_tests").has_value();
    if (const auto hints = root_.filled("hints"))
      assignment_.hints = static_cast<marks::Hints>(hints->choice({"none", "input", "line", "edit"}));
    if (const auto most = root_.filled("max_attempts"))
      assignment_.max_attempts = most->integer(1, kMostAttempts);
    if (const auto size = root_.filled("max_size")) {
      assignment_.max_size = size->parsed(parse_size);
      if (assignment_.max_size > marks::kLargestHandInSize || assignment_.max_size < kibibytes(1))
        size->fail("give a size from 1 KiB to " + to_string(marks::kLargestHandInSize));
    }
    if (const auto rubric = root_.filled("rubric")) assignment_.rubric = read_rubric(*rubric);
    if (const auto feedback = root_.filled("feedback"))
      assignment_.feedback = static_cast<marks::Feedback>(feedback->choice({"after-close", "immediate"}));
    for (Task& task : assignment_.tasks) {
      // The assignment's rubric is for programs.
      if (task.problem.questions && !task.rubric && !assignment_.rubric.empty()) task.rubric.emplace();
    }
    if (const auto pattern = root_.find("pattern")) {
      if (pattern->is_map()) pattern->fail("put the pattern in quotes");
      pattern->parsed([](const std::string& text) { return Pattern(text); });
      assignment_.pattern = pattern->text();
    }
    for (const Yaml& item : root_.items_at("adjustments")) read_adjustment(item);
    for (const Yaml& entry : root_.entries_at("files")) read_rule(entry);
    return std::move(assignment_);
  }

 private:
  /// A path is meant from the assignment's own folder.
  std::vector<Problem> problems_named(const Yaml& name) const {
    return name.parsed([&](const std::string& typed) {
      try {
        return read_problem_(typed);
      } catch (const InputError&) {
        std::error_code unreachable;
        if (!fs::exists(folder_ / typed, unreachable)) throw;
        return read_problem_(folder_ / typed);
      }
    });
  }

  void read_understanding() {
    const std::optional<Yaml> map = root_.filled("understanding");
    if (!map || (!map->is_map() && !map->boolean())) return;
    marks::Understanding& asked = assignment_.understanding.emplace();
    if (!map->is_map()) return;
    map->allow_keys({"questions", "points", "about"});
    if (const auto count = map->filled("questions"))
      asked.questions = static_cast<int>(count->integer(1, kMostOwnQuestions));
    if (const auto points = map->filled("points")) asked.points = points->real(0, kMostPoints);
    if (const auto about = map->filled("about")) asked.about = about->text();
  }

  void read_problems() {
    if (assignment_.understanding && !assignment_.understanding->about.empty() &&
        root_.items_at("problems").empty())
      return;
    const Yaml problems = root_.at("problems");
    if (problems.items().empty() || problems.items().size() > kMostTasks)
      problems.fail(fmt::format("list from 1 to {} problems", kMostTasks));
    for (const Yaml& item : problems.items())
      item.is_map() && item.find("draw") ? read_draw(item) : read_task(item);
  }

  void read_draw(const Yaml& item) {
    item.allow_keys({"draw", "tags", "level", "points", "rubric", "max_attempts"});
    marks::DrawRule& rule = assignment_.draws.emplace_back();
    rule.place = assignment_.tasks.size();
    rule.count = static_cast<int>(item.at("draw").integer(1, kMostTasks));
    if (const auto tags = item.filled("tags")) rule.tags = read_tags(*tags);
    if (const auto level = item.filled("level"))
      rule.level = static_cast<int>(level->integer(1, kHighestLevel));
    if (const auto points = item.filled("points")) rule.item.points = points->real(0, kMostPoints);
    if (const auto most = item.filled("max_attempts"))
      rule.item.max_attempts = most->integer(1, kMostAttempts);
    if (const auto rubric = item.filled("rubric")) rule.item.rubric = read_rubric(*rubric);
  }

  void read_task(const Yaml& item) {
    if (item.is_map())
      item.allow_keys({"problem", "id", "points", "weight", "aliases", "starter", "rubric", "max_attempts"});
    const Yaml name = item.is_map() ? item.find("id").value_or(item) : item;
    std::vector<Problem> problems = problems_named(name.is_map() ? item.at("problem") : name);
    for (Problem& problem : problems) add_task({std::move(problem)}, item);
  }

  void add_task(Task task, const Yaml& item) {
    task.points = task.problem.max_score();
    if (item.is_map()) read_settings(item, task);
    Strings names = task.aliases;
    names.push_back(task.problem.id);
    for (const std::string& each : names) {
      const std::set<std::size_t> others = task_names_.called(each);
      if (!others.empty())
        item.fail(in_quotes(each) + " names " + assignment_.tasks[*others.begin()].problem.id + " already");
    }
    for (const std::string& each : names) task_names_.add(each, assignment_.tasks.size());
    assignment_.tasks.push_back(std::move(task));
  }

  void read_settings(const Yaml& item, Task& task) const {
    if (const auto points = item.find("points")) task.points = points->real(0, kMostPoints);
    if (const auto weight = item.find("weight")) {
      if (item.find("points")) weight->fail("give either points or weight");
      task.points *= weight->real(0, 1000);
    }
    if (const auto most = item.filled("max_attempts")) task.max_attempts = most->integer(1, kMostAttempts);
    if (const auto rubric = item.filled("rubric")) task.rubric = read_rubric(*rubric);
    if (const auto aliases = item.find("aliases")) {
      for (const std::string& alias : aliases->texts())
        task.aliases.push_back(languages_.of_file(alias) ? fs::path(alias).stem().string() : alias);
    }
    for (const Yaml& starter : item.items_at("starter")) {
      task.starters.push_back(folder_ / starter.text());
      if (!fs::is_regular_file(task.starters.back()))
        starter.fail("there is no file " + task.starters.back().string());
    }
  }

  const toolchain::Language& language_named(const Yaml& place, const std::string& typed) const {
    for (const toolchain::Language& language : languages_.all()) {
      if (lowercase(language.name) == lowercase(typed)) return language;
    }
    try {
      return languages_.named(lowercase(typed) == "python" ? "python3" : lowercase(typed));
    } catch (const InputError& error) {
      place.fail(error.what());
    }
  }

  toolchain::Language& allowed_language(const Yaml& place, const std::string& typed) {
    const auto found =
        std::ranges::find(assignment_.languages, language_named(place, typed).id, &toolchain::Language::id);
    if (found == assignment_.languages.end())
      place.fail(in_quotes(typed) + " is not among this assignment's languages");
    return *found;
  }

  void read_languages() {
    const std::optional<Yaml> allowed = root_.find("languages");
    assignment_.restricts_languages = allowed.has_value();
    if (allowed) {
      for (const Yaml& item : allowed->items())
        assignment_.languages.push_back(language_named(item, item.text()));
      if (assignment_.languages.empty()) allowed->fail("list at least one");
    } else {
      assignment_.languages = languages_.all();
    }
    for (const Yaml& entry : root_.entries_at("flags"))
      append(allowed_language(entry, entry.key()).flags, entry.arguments());
  }

  void read_deadline() {
    const auto times = [&](const char* key, bool inclusive) {
      std::vector<StudentTime> found;
      for (const Yaml& entry : root_.entries_at(key)) {
        const auto parse = [&](const std::string& text) {
          return parse_moment(text, assignment_.zone, inclusive).moment;
        };
        found.push_back({entry.key_as_value(), entry.parsed(parse)});
      }
      return found;
    };
    if (const auto due = root_.find("deadline")) {
      marks::Deadline deadline{
          due->parsed([&](const std::string& text) { return parse_moment(text, assignment_.zone, true); })};
      assignment_.zone = deadline.due.zone;
      if (const auto penalty = root_.find("late_penalty"))
        deadline.penalty = penalty->parsed(marks::parse_penalty);
      if (const auto untimed = root_.filled("untimed"))
        deadline.is_untimed_on_time = untimed->choice({"pending", "on-time"}) == 1;
      assignment_.deadline = deadline;
    }
    for (const char* key : {"late_penalty", "extensions", "handed_in"}) {
      if (!assignment_.deadline && root_.find(key)) root_.at(key).fail("this needs a deadline");
    }
    assignment_.extensions = times("extensions", true);
    assignment_.handed_in = times("handed_in", false);
    if (const auto trusted = root_.find("file_times")) assignment_.trusts_file_times = trusted->boolean();
  }

  const marks::Criterion& criterion_named(const Yaml& name, const Task& task) const {
    const std::vector<marks::Criterion>& rubric = assignment_.rubric_of(task);
    Strings names;
    for (const marks::Criterion& criterion : rubric) names.push_back(criterion.name);
    if (names.empty()) name.fail("this needs a rubric");
    return rubric[name.choice(names)];
  }

  std::optional<std::size_t> task_in(const Yaml& item) const {
    const std::optional<Yaml> name = item.find("problem");
    if (!name) return std::nullopt;
    const std::set<std::size_t> tasks = task_names_.called(name->text());
    if (!tasks.empty()) return *tasks.begin();
    Strings ids;
    for (const Task& task : assignment_.tasks) ids.push_back(task.problem.id);
    name->fail(in_quotes(name->text()) + " is not in this assignment" + suggestion(name->text(), ids));
  }

  void read_adjustment(const Yaml& item) {
    item.allow_keys({"student", "problem", "add", "score", "note", "criterion", "excused"});
    const Yaml student = item.at("student");
    std::optional<std::size_t> task = task_in(item);
    marks::Adjustment adjustment{.note = printable(item.at("note").text())};
    if (const auto excused = item.find("excused"); excused && excused->boolean()) {
      if (task || item.find("add") || item.find("score") || item.find("criterion"))
        excused->fail("this is for the whole assignment, and takes only student and note");
      adjustment.excuses = true;
      assignment_.adjustments.push_back({student, std::move(adjustment)});
      return;
    }
    const std::optional<Yaml> score = item.find("score");
    if (score.has_value() == item.find("add").has_value()) item.fail("give either add or score");
    adjustment.replaces = score.has_value();
    if (score && !task && (assignment_.tasks.size() != 1 || !assignment_.draws.empty()))
      score->fail("say which problem this is the score of");
    if (score) task = task.value_or(0);
    if (task) adjustment.problem = assignment_.tasks[*task].problem.id;
    double most = task ? assignment_.max_score(assignment_.tasks[*task]) : 0;
    if (const auto name = item.find("criterion")) {
      if (!score) name->fail("give its score");
      const marks::Criterion& criterion = criterion_named(*name, assignment_.tasks[task.value()]);
      adjustment.criterion = criterion.name;
      most = criterion.points;
    }
    adjustment.points = score ? score->real(0, most) : item.at("add").real(-kMostPoints, kMostPoints);
    assignment_.adjustments.push_back({student, std::move(adjustment)});
  }

  void read_rule(const Yaml& entry) {
    FileRule rule{join(split(entry.key(), "/"), "/")};
    if (entry.is_map()) {
      entry.allow_keys({"student", "problem", "language"});
      if (const auto students = entry.find("student")) rule.students = students->items();
      rule.task = task_in(entry);
      if (const auto language = entry.find("language"))
        rule.language = language_named(*language, language->text()).id;
    } else {
      rule.ignore = entry.choice({"ignore"}) == 0;
    }
    assignment_.rules.push_back(std::move(rule));
  }

  AssignmentFile assignment_;
  fs::path folder_;
  Yaml root_;
  const ProblemReader& read_problem_;
  const toolchain::Languages& languages_;
  NameIndex task_names_;
};

}  // namespace

std::vector<marks::Criterion> read_rubric(const Yaml& list) {
  if (list.items().size() > kMostCriteria) list.fail(fmt::format("list at most {}", kMostCriteria));
  std::vector<marks::Criterion> rubric;
  for (const Yaml& item : list.items()) {
    item.allow_keys({"name", "points"});
    const std::string name = printable(trim(item.at("name").text()), 100);
    if (name.empty() || std::ranges::count(rubric, name, &marks::Criterion::name) > 0)
      item.fail("give each criterion a name of its own");
    rubric.push_back({name, item.at("points").real(0, kMostPoints)});
  }
  return rubric;
}

Yaml with_repeats_joined(const Yaml& root) {
  return root.joining({"files", "adjustments", "extensions", "handed_in"});
}

bool is_assignment_file(const fs::path& path) {
  const std::string name = lowercase(path.filename().native());
  std::error_code unreachable;
  return name != kProblemFile && !fs::is_directory(path, unreachable) &&
         (name.ends_with(".yaml") || name.ends_with(".yml") || name.ends_with(".yaml.txt"));
}

AssignmentFile read_assignment(const fs::path& file, const ProblemReader& read_problem,
                               const toolchain::Languages& languages, const TimeZone& zone) {
  std::vector<Message> notices;
  AssignmentFile assignment =
      read_assignment(Yaml::load_settings(file, notices), file, read_problem, languages, zone);
  assignment.notices = std::move(notices);
  return assignment;
}

AssignmentFile read_assignment(const Yaml& root, const fs::path& file, const ProblemReader& read_problem,
                               const toolchain::Languages& languages, const TimeZone& zone) {
  return AssignmentReader(root, file, read_problem, languages, zone).read();
}

AssignmentFile assignment_of(std::vector<Problem> problems, const toolchain::Languages& languages) {
  AssignmentFile assignment{{.title = problems.front().title, .languages = languages.all()}};
  for (Problem& problem : problems) {
    const double points = problem.max_score();
    assignment.tasks.push_back({std::move(problem), points});
  }
  return assignment;
}

}  // namespace judge::intake
