#include "report/class_copies.hpp"

namespace judge::report {
namespace {

void add_attempts(const ClassReport& report, std::size_t task, CopySearch& search) {
  // Those who worked as a group share one file.
  std::map<std::string, std::size_t> owners;
  const auto add = [&](std::size_t student, const toolchain::Submission& submission,
                       const CopySearch::Provenance& attempt, const grade::Result& result) {
    const people::Student& owner = report.students[owners.try_emplace(attempt.origin, student).first->second];
    search.add({owner.id, owner.label()}, {submission, result}, attempt);
  };
  for (std::size_t student = 0; student < report.rows.size(); ++student) {
    if (const GradedProgram* const program = report.program_of(report.rows[student].marks[task]))
      add(student, *program->submission, {program->files.front(), program->time},
          program->summary.failed.empty() ? grade::Result() : program->load_result());
  }
  for (const OtherAttempt& other : report.other_attempts) {
    if (other.task == task) add(other.student, *other.submission, {other.origin, other.time, false}, {});
  }
}

}  // namespace

void find_similar_groups(ClassReport& report, const toolchain::Languages& languages,
                         const fs::path& earlier_years) {
  std::vector<SimilarGroup>& found = report.similar_groups;
  for (std::size_t task = 0; task < report.assignment.tasks.size(); ++task) {
    if (report.assignment.tasks[task].problem.questions) continue;
    CopySearch search(report.assignment.tasks[task].problem, report.assignment.tasks[task].starters,
                      report.assignment.zone);
    add_attempts(report, task, search);
    if (!earlier_years.empty()) {
      ReadPrograms none;
      if (auto warning = search.add_earlier_years(earlier_years, languages, none))
        report.warnings.push_back(*warning);
    }
    std::ranges::move(search.groups(), std::back_inserter(found));
  }
  std::ranges::stable_sort(found, std::greater(),
                           [](const SimilarGroup& group) { return group.pairs.front().score; });
}

std::string copies_page(const ClassReport& report, const markup::Templates& templates) {
  return templates.render(
      "copies.html",
      {{"chinese", report.chinese},
       {"page_title", tr("Similar code").in(report.chinese)},
       {"title", view_of(report.assignment.title)},
       {"groups", groups_view(GroupList(report.similar_groups.begin(), report.similar_groups.end()))}});
}

}  // namespace judge::report
