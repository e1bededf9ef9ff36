#include "base/encoding.hpp"
#include "base/message.hpp"
#include "classroom/gradebook.hpp"
#include "cli/assignment_options.hpp"
#include "cli/class_text.hpp"
#include "report/results_folder.hpp"
#include "sheet/xlsx.hpp"

namespace judge::cli {
namespace {

constexpr const char* kEncodingPlace = "--encoding";

double parse_points(const std::string& text) {
  const double points = parse_number<double>(text).value_or(0);
  if (points > 0 && points <= 1e6) return points;
  throw InputError("expected a number such as 100 or 12.5, not " + in_quotes(text));
}

/// Flags with which nothing can be built are the teacher's to mend, and not a JE for every student.
void require_working_flags(Engine& engine, const classroom::Assignment& assignment,
                           const classroom::Mapping& mapping) {
  const auto failure_of = [&](toolchain::Language language) -> std::string {
    language.install.clear();
    try {
      engine.builder.require_working(language);
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  };
  for (const toolchain::Language& language : assignment.languages) {
    const toolchain::Language& usual = engine.languages.named(language.id);
    const auto uses = [&](const classroom::HandIn& hand_in) {
      return hand_in.submission.language == &language;
    };
    if (language.flags == usual.flags || std::ranges::none_of(mapping.hand_ins, uses)) continue;
    const std::string failure = failure_of(language);
    if (!failure.empty() && failure_of(usual).empty())
      throw InputError("change the assignment's flags for " + language.id + ". With them, " + failure);
  }
}

class Grade : public Command {
 public:
  Grade() : Command("grade", "Grade a class's download, and write a gradebook and feedback") {}

  void declare(Arguments& arguments) override {
    options_.declare(arguments, "Where to write the results; a later run there redoes only what changed");
    arguments.required("SUBMISSIONS", submissions_, "A folder or an archive");
    arguments.option("--roster", "FILE", "The class list, as .xlsx or CSV",
                     [this](const std::string& text) { roster_file_ = text; });
    arguments.option("--gradebook", "FILE",
                     "An export from Canvas, Moodle or Blackboard, to fill in as upload.csv",
                     [this](const std::string& text) { gradebook_file_ = text; });
    arguments.option("--column", "HEADING", "The gradebook's column for these marks",
                     [this](const std::string& text) { choice_.column = text; });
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
  }

  ExitStatus run() override {
    if (!options_.out && !dry_run_) throw InputError("--out is required; see `judge grade --help`");
    if (options_.out) report::ResultsFolder::require_apart(*options_.out, submissions_);
    Session session(options_.for_session(), options_.problems());
    const classroom::Assignment assignment = options_.read_assignment(session, !dry_run_);
    if (encoding_.empty()) encoding_ = assignment.encoding;
    const classroom::Mapping mapping = map_files(session, assignment);
    if (!dry_run_) return grade(session, assignment, mapping);
    session.terminal().print(options_.json ? report::serialise(report::to_json(assignment, mapping))
                                           : mapping_text(assignment, mapping, session.terminal(),
                                                          options_.is_chinese(assignment)));
    return ExitStatus::done;
  }

 private:
  classroom::Roster read_list(const fs::path& file) {
    classroom::Roster roster = classroom::read_roster(file, {encoding_, kEncodingPlace});
    if (roster.sheet.notice) warnings_.push_back(*roster.sheet.notice);
    return roster;
  }

  std::optional<std::vector<classroom::Student>> read_students(const classroom::Assignment& assignment) {
    const bool wants_upload = gradebook_file_ || !choice_.column.empty() || choice_.out_of;
    if (!roster_file_ && !gradebook_file_) {
      if (wants_upload) throw InputError("--column and --out-of need --gradebook");
      return std::nullopt;
    }
    const classroom::Roster roster = read_list(roster_file_.value_or(gradebook_file_.value_or("")));
    std::vector<classroom::Student> students = roster.students;
    if (wants_upload) {
      const bool is_roster = gradebook_file_.value_or(roster.file) == roster.file;
      gradebook_.emplace(is_roster ? roster : read_list(*gradebook_file_), choice_, assignment.title);
    } else if (classroom::Gradebook::is_export(roster)) {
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

  classroom::Mapping map_files(Session& session, const classroom::Assignment& assignment) {
    std::optional<std::vector<classroom::Student>> students = read_students(assignment);
    session.terminal().progress("reading the download", 0, 0);
    const classroom::Download download =
        classroom::read_download(submissions_, session.languages(), encoding_, options_.out.value_or(""));
    if (download.files.empty()) throw InputError(submissions_ + " holds no file");
    classroom::Mapping mapping =
        map_download(download, assignment, session.languages(), std::move(students), session.problem_ids());
    append(mapping.warnings, assignment.notices);
    append(mapping.warnings, warnings_);
    if (!download.names_encoding && !download.encoding.empty())
      mapping.warnings.push_back(
          guess_notice(printable(submissions_), download.sample, download.encoding, kEncodingPlace));
    if (std::ranges::any_of(download.files,
                            [](const classroom::File& file) { return has_text(file.path, "\\x"); })) {
      const Message advice = encoding_advice({kEncodingPlace});
      mapping.warnings.push_back(tr("a file's name is in an encoding that cannot be told; {}", advice));
    }
    return mapping;
  }

  ExitStatus grade(Session& session, const classroom::Assignment& assignment,
                   const classroom::Mapping& mapping) const {
    Engine& engine = session.engine();
    require_working_flags(engine, assignment, mapping);
    const report::ResultsFolder folder(*options_.out);
    session.terminal().log_progress();
    std::vector<fs::path> data_folders;
    data_folders.reserve(assignment.tasks.size());
    for (const classroom::Task& task : assignment.tasks)
      data_folders.push_back(session.data_folder(task.problem));
    classroom::Judging judging(engine, assignment, data_folders, mapping.hand_ins, folder.store());
    judging.grade(fresh_);

    const classroom::OutcomeOf outcomes = [&](std::size_t hand_in) -> const classroom::Outcome& {
      return judging.outcome(hand_in);
    };
    const std::vector<classroom::Row> rows = work_out_marks(assignment, mapping, outcomes);
    const std::vector<std::size_t> counted = counted_hand_ins(rows);
    if (explain_) judging.explain(counted, options_.search_seed());

    report::ClassReport report{assignment,
                               mapping,
                               judging,
                               rows,
                               options_.is_chinese(assignment),
                               find_likenesses(assignment, mapping, rows),
                               mapping.warnings};
    append(report.warnings, doubts_about(assignment, mapping, outcomes));
    if (gradebook_) report.upload = {gradebook_->heading(), gradebook_->out_of()};
    report.changes = changes_since(read_or_empty(*options_.out / "results.json"), report);
    session.terminal().progress("writing pages", 0, 0);
    stage_files(report, folder, engine.jobs);
    stage_upload(report, folder);
    for (const std::string& note : folder.commit()) {
      session.terminal().warn(note + (note.starts_with("grades.")
                                          ? "; put changes of marks under adjustments: in the assignment file"
                                          : ""));
    }
    judging.forget_the_rest();

    session.terminal().print(options_.json ? read_or_empty(*options_.out / "results.json")
                                           : class_text(report, judging, *options_.out, session.terminal()));
    const auto failed = std::ranges::find(
        counted, Verdict::JE, [&](std::size_t hand_in) { return judging.outcome(hand_in).verdict; });
    if (failed == counted.end()) return ExitStatus::done;
    session.terminal().warn(mapping.hand_ins[*failed].files.front() +
                            " could not be judged: " + judging.outcome(*failed).complaint.en);
    return ExitStatus::judge_failed;
  }

  void stage_upload(const report::ClassReport& report, const report::ResultsFolder& folder) const {
    if (!gradebook_) return;
    const double full_marks = report.assignment.full_marks();
    std::vector<std::optional<double>> shares;
    shares.reserve(report.rows.size());
    for (const classroom::Row& row : report.rows)
      shares.push_back(row.is_pending() || row.is_absent() || full_marks == 0
                           ? std::nullopt
                           : std::optional(row.total / full_marks));
    write_atomically(folder.staged("upload.csv"), gradebook_->filled(shares));
    if (!gradebook_->sheet().is_workbook) return;
    write_xlsx(folder.staged("upload.xlsx"), gradebook_->filled_rows(shares),
               [&](std::size_t column) { return column == gradebook_->column(); });
  }

  AssignmentOptions options_;
  std::string submissions_;
  std::optional<fs::path> roster_file_;
  std::optional<fs::path> gradebook_file_;
  classroom::Gradebook::Choice choice_;
  std::string encoding_;
  bool explain_ = false;
  bool dry_run_ = false;
  bool fresh_ = false;
  std::optional<classroom::Gradebook> gradebook_;
  std::vector<Message> warnings_;
};

}  // namespace

std::unique_ptr<Command> grade_command() {
  return std::make_unique<Grade>();
}

}  // namespace judge::cli
