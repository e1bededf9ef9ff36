#include "course/set_problems.hpp"

#include "base/refusal.hpp"
#include "course/papers.hpp"
#include "jobs/snapshot.hpp"

namespace judge::course {
namespace {

void add_problem(Activity& activity, ActivityProblem problem, marks::Scheme::Item item) {
  item.problem = problem.id;
  // The assignment's rubric is for programs.
  if (problem.version.takes_answers && !item.rubric && !activity.scheme.rubric.empty()) item.rubric.emplace();
  activity.scheme.problems.push_back(std::move(item));
  activity.problems.push_back(std::move(problem));
}

}  // namespace

const std::vector<BankEntry>& ProblemSetter::bank() {
  if (!bank_) bank_ = materials_.bank();
  return *bank_;
}

ActivityProblem ProblemSetter::stored_for(const Activity& activity, const Problem& problem) {
  const auto rejudges = course_.rejudges.find(activity.id + "/" + problem.id);
  return {.id = problem.id,
          .version = materials_.snapshot(problem, store_).version,
          .rejudges = rejudges == course_.rejudges.end() ? 0 : rejudges->second,
          .labels = problem.labels};
}

void ProblemSetter::add_drawn(Activity& activity, std::size_t draw) {
  std::set<std::string> ids;
  for (const auto& [username, picks] : activity.draws[draw].picks) ids.insert(picks.begin(), picks.end());
  std::set<std::string_view> in_bank;
  for (const BankEntry& entry : bank()) in_bank.insert(entry.id);
  for (const std::string& id : ids) {
    // A paper keeps what has since left the bank.
    add_problem(activity,
                in_bank.contains(id) ? stored_for(activity, materials_.read_problems(id).front())
                                     : *present_.problem(activity.id, id),
                activity.draws[draw].rule.item);
    activity.problems.back().draw = draw;
  }
}

void ProblemSetter::set_homework(Activity& activity, const intake::AssignmentFile& assignment) {
  const std::vector<marks::Scheme::Item> items = std::exchange(activity.scheme.problems, {});
  std::set<std::string> fixed;
  for (const marks::Scheme::Item& item : items) fixed.insert(item.problem);
  refuse_unless(!assignment.understanding || fixed.insert(jobs::kOwnWorkId).second, Refusal::Kind::invalid,
                tr("{} asks about students' own programs, so none of its problems can have the id {}.",
                   activity.id, jobs::kOwnWorkId));
  if (!assignment.draws.empty()) {
    refuse_unless(!activity.is_for_teams, Refusal::Kind::invalid,
                  tr("{} is for teams, and so cannot draw problems for each student.", activity.id));
    std::set<std::string> stored;
    if (const Activity* const before = present_.activity(activity.id))
      std::ranges::transform(before->problems, std::inserter(stored, stored.end()), &ActivityProblem::id);
    activity.draws = draw_papers(course_, activity, assignment.draws, bank(), fixed, stored);
  }
  for (std::size_t place = 0; place <= items.size(); ++place) {
    for (std::size_t draw = 0; draw < activity.draws.size(); ++draw) {
      if (activity.draws[draw].rule.place == place) add_drawn(activity, draw);
    }
    if (place == items.size()) break;
    Problem problem = assignment.tasks[place].problem;
    for (const fs::path& starter : assignment.tasks[place].starters)
      problem.attachments[starter.filename()] = starter;
    add_problem(activity, stored_for(activity, problem), items[place]);
  }
  activity.feedback = assignment.feedback;
  activity.understanding = assignment.understanding;
  if (activity.understanding) {
    if (activity.understanding->about.empty()) activity.understanding->about = activity.id;
    add_problem(activity, {jobs::kOwnWorkId, jobs::snapshot_for_own_work(store_).version},
                {"", activity.understanding->points});
  }
  activity.number_revisions();
}

std::vector<Message> ProblemSetter::set_practice(Activity& practice) {
  practice = {.id = kPracticeId,
              .title = tr("Practice"),
              .encoding = course_.encoding,
              .scheme = {},
              .closes = Moment(),
              .zone = course_.zone,
              .feedback = marks::Feedback::immediate};
  std::map<std::string, const ActivityProblem*> stored;
  for (const ActivityProblem& each : present_.practice.problems) stored[each.id] = &each;
  std::vector<Message> notices;
  for (const BankEntry& entry : bank()) {
    if (!entry.labels.is_for_practice) continue;
    const std::string stamp = materials_.stamp(entry.id);
    try {
      const bool is_unchanged =
          !stamp.empty() && stored.contains(entry.id) && stored.at(entry.id)->stamp == stamp;
      ActivityProblem problem = is_unchanged
                                    ? *stored.at(entry.id)
                                    : stored_for(practice, materials_.read_problems(entry.id).front());
      problem.stamp = stamp;
      const double points = problem.version.max_score;
      add_problem(practice, std::move(problem), {"", points});
    } catch (const InputError& error) {
      notices.push_back(tr("{} is not open for practice: {}", entry.id, printable(error.what(), 300)));
    }
  }
  practice.number_revisions();
  return notices;
}

void require_programs_to_ask_about(const Course& course, const Activity& activity) {
  if (!activity.understanding) return;
  const Activity* const subject = course.activity(activity.understanding->about);
  refuse_unless(
      subject != nullptr && !subject->contest && !subject->is_practice() &&
          !std::ranges::all_of(subject->problems,
                               [](const ActivityProblem& each) { return each.version.takes_answers; }),
      Refusal::Kind::invalid,
      tr("{} asks about the programs of {}, but no assignment with programs has that id.", activity.id,
         quotation(activity.understanding->about)));
}

}  // namespace judge::course
