// Maps a download in three steps. First each file gets its owner and its task, from its path and the
// teacher's rules. Then what one student sent at one time, in one place, is sorted into programs (batch.cpp).
// Last, of each student's programs for each task, those to be graded are chosen (attempts.cpp). A file that
// drops out at any step is listed with the reason.

#include "intake/mapping.hpp"

#include "intake/attempts.hpp"
#include "intake/batch.hpp"
#include "intake/class_root.hpp"
#include "intake/file_rules.hpp"

namespace judge::intake {
namespace {

/// What one student sent at one time, in one place.
struct Batch {
  std::size_t student = 0;
  std::optional<Moment> time{};
  std::string place{};

  auto operator<=>(const Batch&) const = default;
};

/// Canvas makes "main-1.cpp" of a second upload of "main.cpp".
fs::path without_upload_number(const fs::path& name) {
  const std::string stem = name.stem();
  const std::size_t dash = stem.find_last_not_of("0123456789");
  if (dash == std::string::npos || dash == 0 || dash + 1 == stem.size() || stem[dash] != '-') return name;
  return stem.substr(0, dash) + name.extension().string();
}

class Mapper {
 public:
  Mapper(const Download& download, const AssignmentFile& assignment, const toolchain::Languages& languages,
         std::optional<std::vector<Student>> roster, const Strings& other_problems)
      : download_(download),
        assignment_(assignment),
        languages_(languages),
        has_roster_(roster.has_value()),
        mapping_{std::move(roster).value_or(std::vector<Student>())},
        tasks_(assignment, other_problems),
        students_(assignment, languages, tasks_, mapping_.students, has_roster_),
        rules_(assignment.rules),
        root_(find_root(download, languages, tasks_, students_, has_roster_)) {}

  Mapping map() && {
    students_.survey(root_.programs, root_.folders.size());
    for (const File& file : download_.files) classify_file(file);
    for (const auto& [batch, files] : batches_) {
      const BatchContext context{download_, assignment_, languages_, batch.student, batch.place, has_roster_};
      for (PossibleAnswer& candidate : candidates_in(files, context, mapping_.unmatched))
        candidates_[{batch.student, candidate.hand_in.task}].push_back(std::move(candidate));
    }
    for (auto& [key, candidates] : candidates_)
      choose_attempts(std::move(candidates), assignment_, has_roster_, mapping_);
    drop_graded_from_lists();
    mapping_.extensions = by_student(assignment_.extensions);
    mapping_.handed_in = by_student(assignment_.handed_in);
    for (const TypedAdjustment& each : assignment_.adjustments)
      mapping_.adjustments.emplace_back(each.adjustment).student = id_of(each.student);
    mapping_.warnings = rules_.warnings(mapping_.unmatched);
    return std::move(mapping_);
  }

 private:
  std::string id_of(const Yaml& typed) { return mapping_.students[students_.named_by(typed)].id; }

  /// A student may be named twice, by their id and by their name. The two times must then agree.
  std::map<std::string, Moment> by_student(const std::vector<StudentTime>& listed) {
    std::map<std::string, Moment> times;
    for (const auto& [student, time] : listed) {
      if (times.emplace(id_of(student), time).first->second != time)
        student.fail(in_quotes(student.text()) + " has been given another time already");
    }
    return times;
  }

  void classify_file(const File& file) {
    const FileRule rule = rules_.on(file.path);
    const Strings parts = split(file.path, "/");
    if (rule.ignore) {
      mapping_.ignored.push_back({file.path, tr("the assignment file says to ignore it")});
    } else if (file.kind == File::Kind::junk) {
      mapping_.ignored.push_back({file.path, tr("an editor, a compiler or the system left it")});
    } else if (root_.is_lemon && !root_.holds(parts)) {
      mapping_.ignored.push_back({file.path, tr("it is part of the LemonLime contest")});
    } else {
      classify_by_name(file, parts, rule);
    }
  }

  /// Answers are never part of a program, nor a program of answers.
  bool is_of_the_wrong_kind(const OwnedFile& owned) const {
    return owned.task.task && owned.language != nullptr &&
           owned.language->is_answers() != assignment_.tasks[*owned.task.task].problem.questions.has_value();
  }

  /// The path is read in the same way with a rule or without, so that a rule changes only what it names.
  void classify_by_name(const File& file, const Strings& parts, const FileRule& rule) {
    const bool is_admitted = !rule.language.empty() && rule.path == file.path && !file.bytes.empty();
    bool is_source = file.kind == File::Kind::code || is_admitted;
    StudentFinder::Found found = students_.find(parts, root_.holds(parts) ? root_.folders.size() : 0,
                                                is_source || file.may_be_program());
    if (found.platform == PlatformName::Platform::blackboard && found.parts.back().empty()) {
      mapping_.ignored.push_back({file.path, tr("it is Blackboard's receipt")});
      return;
    }
    const bool names_owner = found.owners.certain() || found.newcomer;
    if (!rule.students.empty()) {
      found.owners = {};
      for (const Yaml& student : rule.students)
        found.owners.students.insert(students_.named_by(student, /*may_add=*/true));
      found.place.clear();
    } else if (root_.holds(parts)) {
      students_.enrol(found);
    }
    const TaskFinder::Found named = task_of(found);
    OwnedFile owned{
        .file = &file,
        .path = path_within(file, found),
        .task = rule.task ? TaskFinder::Found{rule.task, TaskFinder::Evidence::exact_name} : named,
        .timing = found.timing,
        .ruled = rule.task.has_value(),
        .chosen = rule.task && rule.task == named.task && names_owner};
    if (!owned.timing.time && assignment_.trusts_file_times) owned.timing.time = file.modified;
    const bool is_header = toolchain::is_header(owned.path);
    if (is_source && !is_header) owned.language = language_of(owned.path, rule);
    if (is_of_the_wrong_kind(owned)) {
      owned.language = nullptr;
      is_source = false;
    }

    owned.is_code = is_source && (owned.language != nullptr || is_header);
    if (!owned.is_code || !found.owners.certain())
      mapping_.unmatched.push_back(describe_ungraded(owned, found, is_source));
    if (!found.owners.certain()) return;
    for (const std::size_t student : found.owners.students)
      batches_[{student, found.timing.time, found.place}].push_back(owned);
  }

  TaskFinder::Found task_of(const StudentFinder::Found& found) const {
    if (!found.problem.empty()) return tasks_.find({found.problem}, 0);
    Strings names;
    for (const std::string& part : found.parts) names.push_back(bare_name(part, languages_));
    return tasks_.find(names, found.own);
  }

  /// Null if the assignment does not allow it.
  const toolchain::Language* language_of(const fs::path& name, const FileRule& rule) const {
    if (rule.language.empty() && toolchain::answers_language().owns(name))
      return &toolchain::answers_language();
    const auto allowed = std::ranges::find_if(assignment_.languages, [&](const toolchain::Language& each) {
      return rule.language.empty() ? each.owns(name) : each.id == rule.language;
    });
    if (allowed != assignment_.languages.end()) return &*allowed;
    return rule.language.empty() ? nullptr : &languages_.named(rule.language);
  }

  UngradedFile describe_ungraded(const OwnedFile& owned, const StudentFinder::Found& found,
                                 bool is_source) const {
    const File& file = *owned.file;
    const Match& owners = found.owners;
    UngradedFile ungraded{.file = file.path,
                          .reason = owners.doubt,
                          .students = {owners.students.begin(), owners.students.end()},
                          .relevance = UngradedFile::Relevance::program,
                          .task = owned.task.task,
                          .time = owned.timing.time,
                          .is_owner_in_doubt = !owners.certain(),
                          .may_be_anyones = owners.may_be_anyones,
                          .is_source = is_source};
    if (file.kind == File::Kind::broken) {
      ungraded.reason = tr("it cannot be read: {}", file.trouble);
    } else if (!is_source) {
      const bool takes_answers = owned.task.task && assignment_.tasks[*owned.task.task].problem.questions;
      ungraded.reason =
          takes_answers ? tr("it is not a YAML file of answers") : tr("it is not a source file");
      const TaskFinder::Found named = tasks_.find({bare_name(found.parts.back(), languages_)}, 0);
      const bool is_named = owned.ruled || named.evidence != TaskFinder::Evidence::only_task;
      ungraded.relevance = is_named ? UngradedFile::Relevance::ungradable : UngradedFile::Relevance::unlikely;
    } else if (toolchain::is_header(owned.path)) {
      ungraded.relevance = UngradedFile::Relevance::unlikely;
    } else if (owned.language == nullptr) {
      ungraded.refused_language = languages_.of_file(owned.path);
      const std::string& name = ungraded.refused_language->name;
      if (owners.certain()) {
        ungraded.reason = tr("this assignment does not allow {}", name);
        ungraded.relevance = UngradedFile::Relevance::ungradable;
      }
    }
    return ungraded;
  }

  fs::path path_within(const File& file, const StudentFinder::Found& found) const {
    fs::path path;
    for (std::size_t at = 0; at + 1 < found.parts.size(); ++at) path /= found.parts[at];
    const fs::path stored = source_name(fs::path(file.path).filename().native(), languages_);
    if (!found.is_renamed || found.parts.back().empty()) return path / stored;
    const fs::path own = source_name(found.parts.back(), languages_);
    // The stored name's extension made this file code. An own name such as ".py" has no extension.
    if (file.kind == File::Kind::code && own.extension() != stored.extension()) return path / stored;
    return path / (found.platform == PlatformName::Platform::canvas ? without_upload_number(own) : own);
  }

  /// A header may serve several programs, of which only some are graded.
  void drop_graded_from_lists() {
    std::set<std::string> listed;
    for (const DownloadedHandIn& hand_in : mapping_.hand_ins)
      listed.insert(hand_in.files.begin(), hand_in.files.end());
    for (std::vector<UngradedFile>* list : {&mapping_.unmatched, &mapping_.ignored}) {
      std::ranges::stable_sort(*list, natural_less, &UngradedFile::file);
      std::erase_if(*list, [&](const UngradedFile& ungraded) {
        const bool is_of_project =
            ungraded.task && assignment_.tasks[*ungraded.task].problem.project && !ungraded.is_owner_in_doubt;
        return !listed.insert(ungraded.file).second &&
               (ungraded.relevance == UngradedFile::Relevance::unlikely || is_of_project);
      });
    }
  }

  const Download& download_;
  const AssignmentFile& assignment_;
  const toolchain::Languages& languages_;
  bool has_roster_;
  Mapping mapping_;
  TaskFinder tasks_;
  StudentFinder students_;
  FileRules rules_;
  ClassRoot root_;
  std::map<Batch, std::vector<OwnedFile>> batches_;
  std::map<std::pair<std::size_t, std::size_t>, std::vector<PossibleAnswer>> candidates_;
};

}  // namespace

Mapping map_download(const Download& download, const AssignmentFile& assignment,
                     const toolchain::Languages& languages, std::optional<std::vector<Student>> roster,
                     const Strings& other_problems) {
  return Mapper(download, assignment, languages, std::move(roster), other_problems).map();
}

}  // namespace judge::intake
