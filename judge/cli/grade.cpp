#include "base/encoding.hpp"
#include "base/message.hpp"
#include "cli/assignment_options.hpp"
#include "cli/class_text.hpp"
#include "intake/gradebook.hpp"
#include "intake/marking.hpp"
#include "intake/rubric_sheet.hpp"
#include "intake/worksheet_deadlines.hpp"
#include "report/class_copies.hpp"
#include "report/results_folder.hpp"

namespace judge::cli {
namespace {

constexpr const char* kEncodingPlace = "--encoding";

double parse_points(const std::string& text) {
  const double points = parse_number<double>(text).value_or(0);
  if (points > 0 && points <= 1e6) return points;
  throw InputError("expected a number such as 100 or 12.5, not " + in_quotes(text));
}

/// If the assignment's flags stop everything from compiling, tell the teacher once, instead of giving every
/// student JE.
void require_working_flags(Engine& engine, const intake::AssignmentFile& assignment,
                           const intake::Mapping& mapping) {
  for (const toolchain::Language& language : assignment.languages) {
    const auto uses = [&](const intake::DownloadedHandIn& hand_in) {
      return hand_in.submission.language == &language;
    };
    if (std::ranges::none_of(mapping.hand_ins, uses)) continue;
    if (const auto failure = intake::failure_of_flags(engine, language)) throw InputError(*failure);
  }
}

/// The files of a hand-in that holds several programs, for the teacher to choose between; none for any other.
std::vector<intake::UngradedFile> rivals_in(const intake::DownloadedHandIn& hand_in,
                                            const marks::ResultSummary& result) {
  const auto several = std::ranges::find(result.findings, grade::kSeveralPrograms, &grade::Finding::kind);
  std::vector<intake::UngradedFile> rivals;
  for (const std::string& file : several == result.findings.end() ? Strings() : hand_in.files) {
    if (toolchain::is_header(file)) continue;
    rivals.push_back(
        {file, several->message, {hand_in.student}, intake::UngradedFile::Relevance::program, hand_in.task});
  }
  return rivals;
}

report::ClassReport report_of(const intake::AssignmentFile& assignment, const intake::Mapping& mapping,
                              std::span<const intake::UngradedFile> unmatched, const marks::MarkSheet& sheet,
                              const intake::ClassGrader& grader) {
  report::ClassReport report{.assignment = assignment,
                             .students = mapping.students,
                             .rows = sheet.rows(),
                             .unmatched = unmatched,
                             .ignored = mapping.ignored,
                             .warnings = mapping.warnings};
  for (const marks::AttemptId id : sheet.counted_attempts()) {
    const intake::DownloadedHandIn& hand_in = mapping.hand_ins[id];
    report.programs[id] = {&hand_in.submission, hand_in.files, grader.summary(id),
                           [&grader, id] { return grader.result(id); }, hand_in.timing.time};
  }
  for (std::size_t task = 0; task < assignment.tasks.size(); ++task)
    report.tests.push_back(&grader.data(task));
  for (std::size_t id = 0; id < mapping.hand_ins.size(); ++id) {
    const intake::DownloadedHandIn& each = mapping.hand_ins[id];
    if (!report.programs.contains(id))
      report.other_attempts.push_back(
          {each.student, each.task, &each.submission, each.files.front(), each.timing.time});
  }
  return report;
}

class GradeCommand {
 public:
  explicit GradeCommand(Arguments& arguments) {
    options_.declare(arguments, "Where to write the results; a later run there redoes only what changed");
    arguments.required("SUBMISSIONS", submissions_, "A folder or an archive");
    arguments.text("--roster", "FILE", "The class list, as .xlsx or CSV", roster_file_);
    arguments.text("--gradebook", "FILE",
                   "An export from Canvas, Moodle or Blackboard, to fill in as upload.csv", gradebook_file_);
    arguments.text("--column", "HEADING", "The gradebook's column for these marks", choice_.column);
    arguments.option("--out-of", "POINTS", "That column's full marks, where the gradebook does not say",
                     [this](const std::string& text) { choice_.out_of = parse_points(text); });
    arguments.flag("--explain", explain_, "Show each student a small failing input and the faulty line");
    arguments.flag("--dry-run", dry_run_, "Only show which file goes to which student and problem");
    arguments.flag("--fresh", fresh_, "Judge everything again");
    arguments.option("--encoding", "NAME",
                     "That of names, sources and sheets that are not UTF-8; by default, detected",
                     [this](const std::string& text) { encoding_ = parse_encoding(text); });
    options_.declare_language(arguments, "The language for the files that have its extension, such as cpp20");
    options_.declare_seed(arguments, "Which inputs --explain generates; 0 by default");
    arguments.parse();
  }

  ExitStatus run() {
    if (!options_.out && !dry_run_) throw InputError("--out is required; see `judge grade --help`");
    if (options_.out) report::ResultsFolder::require_apart(*options_.out, submissions_);
    Session session(options_.for_session(), options_.problems());
    const intake::AssignmentFile assignment = options_.read_assignment(session, !dry_run_);
    if (encoding_.empty()) encoding_ = assignment.encoding;
    const intake::Mapping mapping = map_files(session, assignment);
    if (!dry_run_) return grade(session, assignment, mapping);
    session.terminal().print(options_.json ? report::serialise(report::to_json(assignment, mapping))
                                           : mapping_text(assignment, mapping, session.terminal(),
                                                          options_.is_chinese(assignment)));
    return ExitStatus::done;
  }

 private:
  people::Roster read_list(const fs::path& file) {
    people::Roster roster = people::read_roster(file, {encoding_, kEncodingPlace});
    if (roster.sheet.notice) warnings_.push_back(*roster.sheet.notice);
    return roster;
  }

  std::optional<std::vector<people::Student>> read_students(const intake::AssignmentFile& assignment) {
    const bool wants_upload = gradebook_file_ || !choice_.column.empty() || choice_.out_of;
    if (!roster_file_ && !gradebook_file_) {
      if (wants_upload) throw InputError("--column and --out-of need --gradebook");
      return std::nullopt;
    }
    const people::Roster roster = read_list(roster_file_.value_or(gradebook_file_.value_or("")));
    std::vector<people::Student> students = roster.students;
    if (wants_upload) {
      const bool is_roster = gradebook_file_.value_or(roster.file) == roster.file;
      gradebook_.emplace(is_roster ? roster : read_list(*gradebook_file_), choice_, assignment.title);
    } else if (intake::Gradebook::is_export(roster)) {
      try {
        gradebook_.emplace(roster, choice_, assignment.title);
      } catch (const InputError& error) {
        warnings_.push_back({std::string("there is no upload.csv: ") + error.what()});
      }
    }
    const std::string missing = gradebook_ ? printable(join(gradebook_->link(students), ", "), 300) : "";
    if (!missing.empty())
      warnings_.push_back(tr("these students were not found in the gradebook: {}", missing));
    return students;
  }

  intake::Mapping map_files(Session& session, const intake::AssignmentFile& assignment) {
    std::optional<std::vector<people::Student>> students = read_students(assignment);
    session.terminal().progress("reading the download", 0, 0);
    const toolchain::Languages& kinds = file_kinds_.emplace(assignment.file_kinds(session.languages()));
    const intake::Download download =
        intake::read_download(submissions_, kinds, encoding_, options_.out.value_or(""),
                              intake::DownloadLimits().for_projects(assignment.has_projects()));
    if (download.files.empty()) throw InputError(submissions_ + " holds no file");
    intake::Mapping mapping =
        map_download(download, assignment, kinds, std::move(students), session.problem_ids());
    add_worksheet_deadlines(assignment, mapping);
    append(mapping.warnings, assignment.notices);
    append(mapping.warnings, warnings_);
    if (!download.names_encoding && !download.encoding.empty())
      mapping.warnings.push_back(
          guess_notice(printable(submissions_), download.sample, download.encoding, kEncodingPlace));
    if (std::ranges::any_of(download.files,
                            [](const intake::File& file) { return has_text(file.path, "\\x"); })) {
      const Message advice = encoding_advice({kEncodingPlace});
      mapping.warnings.push_back(tr("a file's name is in an encoding that cannot be told; {}", advice));
    }
    return mapping;
  }

  ExitStatus grade(Session& session, const intake::AssignmentFile& assignment,
                   const intake::Mapping& mapping) const {
    Engine& engine = session.engine();
    require_working_flags(engine, assignment, mapping);
    const report::ResultsFolder folder(*options_.out);
    const report::Lessons lessons(session.found_workspace());
    const intake::RubricSheet rubric(*options_.out, assignment, mapping, encoding_);
    session.terminal().log_progress();
    std::vector<fs::path> data_folders;
    data_folders.reserve(assignment.tasks.size());
    for (const marks::Task& task : assignment.tasks)
      data_folders.push_back(session.data_folder(task.problem));
    intake::ClassGrader grader(engine, assignment, data_folders, mapping.hand_ins, folder.store());
    grader.grade(fresh_);

    const intake::SummaryOf summaries = [&](std::size_t hand_in) -> const marks::ResultSummary& {
      return grader.summary(hand_in);
    };
    const marks::MarkSheet sheet = mark_download(assignment, mapping, summaries, rubric.marks());
    const std::vector<marks::AttemptId> counted = sheet.counted_attempts();
    if (explain_) grader.explain(counted, options_.search_seed());

    std::vector<std::size_t> failed;
    std::vector<intake::UngradedFile> unmatched = mapping.unmatched;
    for (const std::size_t id : counted) {
      const std::vector<intake::UngradedFile> rivals = rivals_in(mapping.hand_ins[id], grader.summary(id));
      append(unmatched, rivals);
      if (rivals.empty() && grader.summary(id).verdict == Verdict::JE) failed.push_back(id);
    }
    report::ClassReport report = report_of(assignment, mapping, unmatched, sheet, grader);
    const std::optional<Workspace>& workspace = session.found_workspace();
    find_similar_groups(report, session.languages(), workspace ? workspace->earlier_years() : fs::path());
    report.lessons = lessons;
    report.chinese = options_.is_chinese(assignment);
    append(report.warnings, doubts_about(assignment, mapping, summaries));
    if (const auto advice = rubric.update(sheet, report.chinese)) report.warnings.push_back(*advice);
    report.changes = changes_since(read_or_empty(*options_.out / "results.json"), report);
    session.terminal().progress("writing pages", 0, 0);
    stage_upload(report, folder);
    stage_files(report, folder, engine.parallelism.jobs);
    for (const std::string& note : folder.commit()) {
      session.terminal().warn(note + (note.starts_with("grades.")
                                          ? "; put changes of marks under adjustments: in the assignment file"
                                          : ""));
    }
    grader.remove_unused_results();

    session.terminal().print(options_.json ? read_or_empty(*options_.out / "results.json")
                                           : class_text(report, grader, *options_.out, session.terminal()));
    if (failed.empty()) return ExitStatus::done;
    session.terminal().warn(mapping.hand_ins[failed.front()].files.front() +
                            " could not be judged: " + grader.summary(failed.front()).complaint.en);
    return ExitStatus::judge_failed;
  }

  void stage_upload(report::ClassReport& report, const report::ResultsFolder& folder) const {
    if (!gradebook_) return;
    intake::Gradebook::Totals totals;
    totals.reserve(report.rows.size());
    for (const marks::StudentMarks& row : report.rows)
      totals.push_back(!row.total_cell().score ? std::nullopt
                                               : intake::total_of(row, report.assignment.full_marks()));
    report.upload = {gradebook_->heading(), gradebook_->out_of()};
    append(report.warnings, gradebook_->warnings(totals));
    write_atomically(folder.staged("upload.csv"), gradebook_->filled(totals));
    if (gradebook_->sheet().workbook)
      write_atomically(folder.staged("upload.xlsx"), gradebook_->filled_workbook(totals));
  }

  AssignmentOptions options_;
  std::string submissions_;
  std::optional<fs::path> roster_file_;
  std::optional<fs::path> gradebook_file_;
  intake::Gradebook::Choice choice_;
  std::string encoding_;
  bool explain_ = false;
  bool dry_run_ = false;
  bool fresh_ = false;
  std::optional<intake::Gradebook> gradebook_;
  /// The mapping points into it.
  std::optional<toolchain::Languages> file_kinds_;
  std::vector<Message> warnings_;
};

}  // namespace

ExitStatus grade_command(Arguments& arguments) {
  return GradeCommand(arguments).run();
}

}  // namespace judge::cli
