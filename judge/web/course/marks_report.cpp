#include "web/course/marks_report.hpp"

#include "course/judging.hpp"
#include "report/class_copies.hpp"
#include "web/course/answer_work.hpp"

namespace judge::web {
namespace {

struct ReportedClass {
  std::vector<people::Student> students{};
  std::vector<marks::StudentMarks> rows{};
  /// Each one's attempts, less practice.
  std::vector<std::vector<tables::JudgedHandIn>> attempts{};
};

/// The students for whom it is set, and any former student who took part.
ReportedClass class_of(const CourseRequest& context, const tables::Store& store,
                       const course::Activity& activity) {
  const course::Course& course = context.course();
  ReportedClass found;
  for (const std::vector<people::Account>* list : {&course.people, &course.former}) {
    for (const people::Account& student : *list) {
      if (!student.is_student()) continue;
      course::TermMarks term = context.marker(store).term_of(student);
      course::ActivityMarks marked = term.of(activity);
      if (!marked.dates.is_set_for_them || (list == &course.former && !marked.marks.has_attempt())) continue;
      if (marked.dates.is_excused())
        marked.marks.adjustments = {
            {.student = student.username, .note = "Excused on the site", .excuses = true}};
      std::erase_if(term.record.hand_ins, [&](const tables::HandIn& each) {
        return each.activity != activity.id || !marked.dates.counts(each);
      });
      found.students.push_back({student.username, student.name});
      found.rows.push_back(std::move(marked.marks));
      found.attempts.push_back(std::move(term.record.hand_ins));
    }
  }
  return found;
}

}  // namespace

void write_marks_report(const CourseRequest& context, const tables::Store& store,
                        const course::Activity& activity, const std::vector<Message>& warnings,
                        const fs::path& folder) {
  const ReportedClass reported = class_of(context, store, activity);
  marks::Assignment assignment{
      .title = activity.title, .rubric = activity.scheme.rubric, .zone = activity.zone};
  report::ClassReport report{.assignment = assignment,
                             .students = reported.students,
                             .rows = reported.rows,
                             .chinese = context.chinese(),
                             .warnings = warnings};
  std::vector<std::shared_ptr<jobs::LoadedProblem>> loaded;
  for (const course::ActivityProblem& problem : activity.problems) {
    jobs::LoadedProblem& each =
        *loaded.emplace_back(context.services.snapshots.get(problem.version.snapshot, store));
    const marks::Scheme::Item& item = activity.scheme.problems[activity.position_of(problem)];
    assignment.tasks.push_back({.problem = each.problem(), .points = item.points, .rubric = item.rubric});
    report.tests.push_back(&each.grader().data());
  }
  std::deque<toolchain::Submission> programs;
  for (std::size_t student = 0; student < reported.students.size(); ++student) {
    for (const tables::JudgedHandIn& hand_in : reported.attempts[student]) {
      const std::size_t task = activity.position_of(*activity.problem(hand_in.problem));
      const toolchain::Submission* const program =
          &programs.emplace_back(hand_in.language == toolchain::kAnswersId
                                     ? stored_answers(store, activity, hand_in)
                                     : stored_program(store, activity, hand_in, context.languages()));
      const std::string origin = fmt::format("#{}", hand_in.number());
      const auto id = static_cast<marks::AttemptId>(hand_in.id);
      const auto result = [&] { return result_of(store, activity, hand_in).value_or(grade::Result()); };
      if (reported.rows[student].marks[task].attempt == id) {
        report.programs[id] = {program, {origin}, marks::summarise(result()), result, hand_in.arrived};
      } else {
        report.other_attempts.push_back({student, task, program, origin, hand_in.arrived});
      }
    }
  }
  find_similar_groups(report, context.languages());
  report.caption = tr("The contest as it stood at {}.", to_string(context.arrived, activity.zone));

  const report::ResultsFolder results(folder);
  stage_files(report, results, 1);  // One thread, since there is one connection to the database.
  results.commit();
}

}  // namespace judge::web
