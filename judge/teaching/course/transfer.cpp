#include "course/transfer.hpp"

#include <fmt/format.h>

#include "course/course_file.hpp"
#include "course/judging.hpp"
#include "grade/answer_sheet.hpp"
#include "intake/marking.hpp"

namespace judge::course {
namespace {

/// The time at which this program first came, as a part of a name.
std::string time_in_name(const tables::HandIn& counted, const StudentRecord& record,
                         const ActivityMarks& marked) {
  const tables::HandIn& first = *std::ranges::find_if(record.hand_ins, [&](const tables::HandIn& each) {
    return std::tie(each.activity, each.problem, each.digest) ==
               std::tie(counted.activity, counted.problem, counted.digest) &&
           marked.dates.counts(each);
  });
  Moment time = first.arrived;
  if (first.timing == tables::HandIn::Timing::on_time) time = std::min(time, marked.deadline.value_or(time));
  // `judge grade` leaves a mark pending if it needs a time that cannot be read.
  if (first.timing > tables::HandIn::Timing::on_time) return "0000-00-00-00-00-00";
  return replace_all(replace_all(to_string(time, marked.activity->zone), " ", "-"), ":", "-");
}

/// Whether `judge grade` would take this file to be in the language in which it was handed in.
bool is_usual_language(const Activity& activity, const std::string& language) {
  const jobs::LanguageEntry* const own = activity.language(language);
  return own != nullptr &&
         own == &*std::ranges::find_if(activity.languages, [&](const jobs::LanguageEntry& each) {
           return contains(each.extensions, own->extensions.front());
         });
}

std::string adjustment_line(const marks::Adjustment& adjustment) {
  Strings keys{"student: " + yaml_string(adjustment.student)};
  if (!adjustment.problem.empty()) keys.push_back("problem: " + yaml_string(adjustment.problem));
  if (!adjustment.criterion.empty()) keys.push_back("criterion: " + yaml_string(adjustment.criterion));
  keys.push_back(adjustment.excuses
                     ? "excused: yes"
                     : fmt::format("{}: {}", adjustment.replaces ? "score" : "add", adjustment.points));
  return fmt::format("  - {{{}, note: {}}}\n", join(keys, ", "), yaml_string(adjustment.note));
}

/// Those that stand. A rubric's mark for another program is left out, so the mark is pending offline too.
std::string adjustment_lines(const ActivityMarks& marked, const std::string& student) {
  if (!marked.counts()) {
    const char* const otherwise = marked.dates.is_set_for_them ? "Not open yet" : "Not set for this student";
    const char* const reason = marked.is_excused() ? "Excused on the site" : otherwise;
    return adjustment_line({.student = student, .note = reason, .excuses = true});
  }
  std::string lines;
  const bool asks = marked.activity->understanding.has_value();
  for (const marks::Adjustment& each : marked.marks.adjustments) {
    if (!asks || each.problem != jobs::kOwnWorkId) lines += adjustment_line(each);
  }
  return lines;
}

/// An assignment file can only give a student more time, so it gets the earliest of the sections' deadlines.
Moment earliest_deadline(const Activity& activity) {
  Moment earliest = activity.scheme.deadline.value().due.moment;
  for (const auto& [section, due] : activity.section_deadlines) earliest = std::min(earliest, due);
  return earliest;
}

/// The assignment file, less what it says of single students' deadlines and marks.
std::string common_settings(const Activity& activity) {
  const Yaml root = intake::with_repeats_joined(Yaml::from_text(activity.text, activity.file.path));
  const auto is = [&](const Yaml& entry, const char* key) {
    const std::optional<Yaml> found = root.find(key);
    return found && found->key() == entry.key();
  };
  std::string text;
  for (const Yaml& entry : root.entries()) {
    if (is(entry, "extensions") || is(entry, "adjustments") || is(entry, "encoding")) continue;
    const bool is_moved = is(entry, "deadline") && !activity.section_deadlines.empty();
    text +=
        fmt::format("{}: {}\n", entry.key(),
                    is_moved ? with_offset(earliest_deadline(activity), activity.zone) : entry.one_line());
  }
  const std::string& encoding = activity.encoding;
  return encoding.empty() ? text : text + "encoding: " + yaml_string(encoding) + "\n";
}

tables::HandIn::Timing timing_of(const marks::HandInTime& when) {
  using enum tables::HandIn::Timing;
  if (when.time) return exact;
  if (when.is_flagged_late) return flagged_late;
  return when.is_unknown ? lost : on_time;
}

intake::GatheredProgram whole_of(const intake::DownloadedHandIn& hand_in) {
  intake::GatheredProgram program{hand_in.submission, hand_in.doubt};
  if (auto asked = program.submission.files.extract(grade::kAskedFile))
    program.asked = std::move(asked.mapped());
  if (!hand_in.others.empty()) program.sent = hand_in.submission.files;
  for (const auto& [path, file] : hand_in.others) {
    if (file->kind == intake::File::Kind::broken) continue;
    const std::string name = program.sent.contains(path.filename()) ? file->path : path.filename().string();
    program.sent[name] = file->bytes;
    program.others.push_back(name);
  }
  return program;
}

struct ExportedHandIn {
  std::string folder{};
  /// As YAML.
  Strings students{};
  /// Empty if the names of its files tell.
  std::string language{};

  /// A line under `files`, if it needs one.
  std::string rule() const {
    Strings keys;
    if (students.size() > 1) keys.push_back("student: [" + join(students, ", ") + "]");
    if (!language.empty()) keys.push_back("language: " + yaml_string(language));
    return keys.empty() ? "" : fmt::format("  {}: {{{}}}\n", yaml_string(folder), join(keys, ", "));
  }
};

/// Its sources, and any documents beside them.
FileSet files_to_export(const tables::Store& store, std::int64_t hand_in, const Activity& activity,
                        const toolchain::Languages& languages) {
  jobs::Source source = source_of(store, hand_in);
  if (!source.asked.empty()) source.files[grade::kAskedFile] = source.asked;
  if (!source.others.empty())
    source.files.merge(intake::documents_in(files_sent(store, hand_in), languages, activity.encoding));
  return std::move(source.files);
}

/// Whether the student has another program for the problem, which nothing puts before or after this one.
bool has_timed_rival(const tables::Store& store, const NewHandIn& made) {
  const std::string digest = made.program.submission.sha256();
  return std::ranges::any_of(
      tables::CourseTables(store).hand_ins_of(made.row.student), [&](const tables::HandIn& each) {
        return each.activity == made.row.activity && each.problem == made.row.problem &&
               each.timing == tables::HandIn::Timing::exact && !digest.starts_with(each.digest);
      });
}

}  // namespace

Export export_homework(const tables::Store& store, const Activity& activity,
                       const std::vector<const Account*>& students, const Marker& marker,
                       const toolchain::Languages& languages) {
  Export made{.assignment = common_settings(activity)};
  std::map<std::string, std::string> added;
  // By id and time, so that a team's is there once.
  std::map<std::pair<std::int64_t, std::string>, ExportedHandIn> exported;
  for (const Account* student : students) {
    const TermMarks term = marker.term_of(*student);
    const ActivityMarks& marked = term.of(activity);
    std::optional<Moment> due = activity.is_for_teams ? std::nullopt : marked.deadline;
    for (const marks::Mark& mark : marked.marks.marks) {
      if (!mark.attempt || activity.problem(term.record.hand_in(*mark.attempt)->problem)->is_own_work())
        continue;
      const tables::HandIn& hand_in = *term.record.hand_in(*mark.attempt);
      due = std::max(due, marked.dates.of(hand_in).due());
      const std::string time = time_in_name(hand_in, term.record, marked);
      ExportedHandIn& own = exported[{hand_in.id, time}];
      own.students.push_back(yaml_string(student->username));
      if (own.students.size() > 1) continue;
      own.folder = fmt::format("{}_{}_attempt_{}_{}", activity.id, student->username, time, hand_in.problem);
      FileSet files = files_to_export(store, hand_in.id, activity, languages);
      for (auto& [name, bytes] : files) made.sources[fs::path(own.folder) / name] = std::move(bytes);
      if (!is_usual_language(activity, hand_in.language)) own.language = hand_in.language;
    }
    if (due && due > earliest_deadline(activity))
      added["extensions"] +=
          fmt::format("  {}: {}\n", yaml_string(student->username), to_string(*due, activity.zone));
    added["adjustments"] += adjustment_lines(marked, student->username);
  }
  for (const auto& [key, each] : exported) added["files"] += each.rule();
  for (const auto& [key, lines] : added) {
    if (!lines.empty()) made.assignment += fmt::format("# From the course's site\n{}:\n{}", key, lines);
  }
  return made;
}

Import plan_import(const tables::Store& store, const Activity& activity,
                   const intake::AssignmentFile& assignment, const intake::Mapping& mapping, Moment now) {
  Import plan;
  std::set<std::size_t> with_programs;
  for (const intake::DownloadedHandIn& hand_in : mapping.hand_ins) {
    with_programs.insert(hand_in.student);
    const marks::HandInTime when = time_of(hand_in, assignment, mapping);
    const NewHandIn& made =
        plan.hand_ins.emplace_back(tables::HandIn{.activity = activity.id,
                                                  .student = mapping.students[hand_in.student].id,
                                                  .problem = assignment.tasks[hand_in.task].problem.id,
                                                  .arrived = when.time.value_or(now),
                                                  .timing = timing_of(when),
                                                  .admission = tables::HandIn::Admission::brought_in},
                                   whole_of(hand_in));
    const toolchain::Language& language = *hand_in.submission.language;
    const auto obstruct = [&](const Message& reason) {
      plan.obstacles.push_back({.file = hand_in.files.front(),
                                .reason = reason,
                                .students = {hand_in.student},
                                .task = hand_in.task,
                                .is_source = false});
    };
    if (activity.language(language.id) == nullptr) {
      obstruct(tr("this assignment does not allow {}", language.name));
    } else if (!when.time && assignment.scoring == marks::Scoring::last && has_timed_rival(store, made)) {
      obstruct(
          tr("it has no time, and its author has handed in another program here; ignore it, and adjust the "
             "mark if it should count"));
    }
  }
  for (const intake::UngradedFile& file : mapping.unmatched) {
    const bool may_be_only_answer = std::ranges::any_of(
        file.students, [&](std::size_t student) { return !with_programs.contains(student); });
    if (file.relevance != intake::UngradedFile::Relevance::unlikely || may_be_only_answer)
      plan.obstacles.push_back(file);
  }
  // The site judges only the assignment's languages, so these can be settled only by ignoring them.
  for (intake::UngradedFile& file : plan.obstacles)
    file.is_source = file.is_source && file.refused_language == nullptr;
  return plan;
}

}  // namespace judge::course
