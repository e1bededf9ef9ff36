#include "web/gradebook.hpp"

#include "base/message.hpp"
#include "contest/jobs.hpp"
#include "grade/record.hpp"
#include "report/class_report.hpp"
#include "web/views.hpp"

namespace judge::web {
namespace {

using contest::Contest;

/// A contest in the terms of a class and its assignment.
class ContestAsClass : public classroom::Results {
 public:
  ContestAsClass(const Contest& contest, contest::Shelf& shelf, const store::Store& store, bool chinese)
      : contest_(contest), languages_(shelf.engine().languages), store_(store), chinese_(chinese) {
    assignment_.title = contest.rules().name;
    for (const contest::Task& task : contest.tasks()) {
      shelved_.push_back(&shelf.get(task.current.edition.snapshot, store));
      assignment_.tasks.push_back({shelved_.back()->problem(), task.current.edition.max_score});
    }
    // The programs of those who are disqualified may be the evidence of copying.
    Contest whole = contest;
    whole.observe({});
    for (const contest::Member& member : contest.members()) {
      if (member.disqualified) whole.apply({whole.now(), contest::Disqualified{member.username, false}});
    }
    const Contest::Attempts made = whole.attempts(contest::Sight::teacher);
    std::map<std::size_t, contest::Row> rows;
    for (contest::Row& row : whole.standings(made.attempts)) rows[row.team] = std::move(row);
    for (const contest::Member& member : contest.members()) {
      if (member.is_admin || (!member.listed && member.submissions.empty())) continue;
      mapping_.students.push_back({member.username, member.name});
      for (const contest::Cell& cell : rows[member.index].cells) {
        if (cell.attempt) add(*contest.submission(made.numbers[*cell.attempt]), cell);
      }
    }
  }

  const classroom::Outcome& outcome(std::size_t hand_in) const override { return outcomes_[hand_in]; }
  grade::Result result(std::size_t hand_in) const override { return stored(jobs_[hand_in]); }
  const testgen::TestData& data(std::size_t task) const override { return shelved_[task]->grader().data(); }

  void write(const fs::path& folder) const {
    const classroom::OutcomeOf outcomes = [this](std::size_t hand_in) -> const classroom::Outcome& {
      return outcome(hand_in);
    };
    std::vector<classroom::Row> rows = work_out_marks(assignment_, mapping_, outcomes);
    for (const auto& [student, task] : pending_)
      rows[student].marks[task].pending = tr("a submission has yet to be judged");
    report::ClassReport report{assignment_, mapping_, *this,
                               rows,        chinese_, find_likenesses(assignment_, mapping_, rows)};
    const std::string date = date_text(contest_.now());
    report.caption = tr("The contest as it stood at {}.", date);
    if (!contest_.timeline().ended())
      report.warnings.push_back(tr("The contest was not over, so these marks are not final."));
    const report::ResultsFolder results(folder);
    stage_files(report, results, 1);  // There is one connection.
    results.commit();
  }

 private:
  grade::Result stored(const std::string& job) const {
    return grade::decode(store_.result(job).value_or("")).value_or(grade::Result());
  }

  void add(const contest::Submission& submission, const contest::Cell& cell) {
    const contest::Task& task = *contest_.task(submission.problem);
    const std::size_t student = mapping_.students.size() - 1;
    const contest::Outcome* const judged = contest_.outcome(submission);
    mapping_.hand_ins.push_back({student,
                                 task.index,
                                 contest::program_of(languages_.named(submission.language),
                                                     contest::decode_files(store_.source(submission.number)),
                                                     contest_.rules().encoding),
                                 {"#" + std::to_string(submission.number)}});
    jobs_.push_back(judged ? judged->job : "");
    outcomes_.push_back(classroom::outcome_of(stored(jobs_.back())));
    if (contest_.member(submission.account)->disqualified) {
      adjust(task.index, 0, tr("disqualified"));
      return;
    }
    const bool is_icpc = contest_.rules().scoring == contest::Scoring::icpc;
    if (cell.pending > 0 && !cell.solved && contest_.rules().scoring != contest::Scoring::oi)
      pending_.emplace_back(student, task.index);
    if (judged == nullptr || judged->mark.verdict == Verdict::JE) return;
    if (is_icpc && !cell.solved && judged->mark.score > 0)
      adjust(task.index, 0, tr("ICPC rules give no partial credit"));
    if (!is_icpc && cell.score != judged->mark.score)
      adjust(task.index, cell.score, tr("the best score for each subtask counts"));
  }

  void adjust(std::size_t task, double points, const Message& note) {
    assignment_.adjustments.push_back({Yaml::empty(""), task, points, true, note.in(chinese_)});
    mapping_.adjusted.push_back(mapping_.students.size() - 1);
  }

  const Contest& contest_;
  const toolchain::Languages& languages_;
  const store::Store& store_;
  bool chinese_;
  std::vector<contest::Shelved*> shelved_;
  classroom::Assignment assignment_;
  classroom::Mapping mapping_;
  Strings jobs_;
  std::vector<classroom::Outcome> outcomes_;
  std::vector<std::pair<std::size_t, std::size_t>> pending_;
};

}  // namespace

void write_gradebook(const Contest& contest, contest::Shelf& shelf, const store::Store& store,
                     const fs::path& folder, bool chinese) {
  ContestAsClass(contest, shelf, store, chinese).write(folder);
}

}  // namespace judge::web
