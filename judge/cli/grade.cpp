#include <fmt/core.h>

#include "base/encoding.hpp"
#include "classroom/gradebook.hpp"
#include "cli/assignment_options.hpp"
#include "cli/class_text.hpp"
#include "report/results_folder.hpp"

namespace judge::cli {
namespace {

class Grade : public Command {
 public:
  Grade() : Command("grade", "Grade a class's download, and write a gradebook and feedback") {}

  void declare(Arguments& arguments) override {
    options_.declare(arguments, "Where to write the results; a later run there redoes only what changed");
    arguments.required("SUBMISSIONS", submissions_, "A folder or an archive");
    arguments.option("--roster", "FILE", "The class list, as CSV",
                     [this](const std::string& text) { roster_file_ = text; });
    arguments.option("--gradebook", "FILE",
                     "A CSV from Canvas, Moodle or Blackboard, to fill in as upload.csv",
                     [this](const std::string& text) { gradebook_file_ = text; });
    arguments.option("--column", "HEADING", "The gradebook's column for these marks",
                     [this](const std::string& text) { column_ = text; });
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
    Session session(options_.for_session(), options_.problems());
    const classroom::Assignment assignment = options_.read_assignment(session, !dry_run_);
    const classroom::Mapping mapping = map_files(session, assignment);
    if (!dry_run_) return grade(session, assignment, mapping);
    session.terminal().print(options_.json ? report::serialise(report::to_json(assignment, mapping))
                                           : mapping_text(assignment, mapping, session.terminal(),
                                                          options_.is_chinese(assignment)));
    return ExitStatus::done;
  }

 private:
  std::optional<std::vector<classroom::Student>> read_students(const classroom::Assignment& assignment) {
    if (!roster_file_ && !gradebook_file_) {
      if (!column_.empty()) throw InputError("--column needs --gradebook");
      return std::nullopt;
    }
    const classroom::Roster roster =
        classroom::read_roster(roster_file_.value_or(gradebook_file_.value_or("")), encoding_);
    std::vector<classroom::Student> students = roster.students;
    if (gradebook_file_ || !column_.empty()) {
      gradebook_.emplace(classroom::read_roster(gradebook_file_.value_or(roster.file), encoding_), column_,
                         assignment.title);
    } else if (classroom::Gradebook::is_export(roster)) {
      try {
        gradebook_.emplace(roster, "", assignment.title);
      } catch (const InputError& error) {
        warnings_.push_back({std::string("there is no upload.csv: ") + error.what()});
      }
    }
    const std::string missing = gradebook_ ? printable(join(gradebook_->link(students), ", "), 300) : "";
    if (!missing.empty())
      warnings_.push_back({"these students were not found in the gradebook: " + missing,
                           "平台的成绩表中找不到这些学生：" + missing});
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
    append(mapping.warnings, warnings_);
    if (std::ranges::any_of(download.files,
                            [](const classroom::File& file) { return has_text(file.path, "\\x"); })) {
      mapping.warnings.push_back({"the encoding of some file names could not be told; try --encoding gbk",
                                  "无法识别部分文件名的编码；请试试 --encoding gbk"});
    }
    return mapping;
  }

  ExitStatus grade(Session& session, const classroom::Assignment& assignment,
                   const classroom::Mapping& mapping) const {
    std::error_code absent;
    if (fs::equivalent(*options_.out, submissions_, absent))
      throw InputError("--out must not be the folder of submissions");
    Engine& engine = session.engine();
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
    report.changes = changes_since(read_or_empty(*options_.out / "results.json"), report);
    session.terminal().progress("writing pages", 0, 0);
    stage_files(report, folder, engine.jobs);
    stage_upload(report, folder);
    for (const std::string& name : folder.commit())
      session.terminal().warn(
          fmt::format("a sheet had been edited, and is kept as {}; put changes of marks under adjustments: "
                      "in the assignment file",
                      name));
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
    write_atomically(folder.staged("upload.csv"), gradebook_->filled(shares, full_marks));
  }

  AssignmentOptions options_;
  std::string submissions_;
  std::optional<fs::path> roster_file_;
  std::optional<fs::path> gradebook_file_;
  std::string column_;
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
