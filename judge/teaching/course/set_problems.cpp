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

void ProblemSetter::add_drawn(Activity& activity, std::size_t draw, Reading reading) {
  std::set<std::string> ids;
  for (const auto& [username, picks] : activity.draws[draw].picks) ids.insert(picks.begin(), picks.end());
  std::set<std::string_view> in_bank;
  for (const BankEntry& entry : bank()) in_bank.insert(entry.id);
  for (const std::string& id : ids) {
    const ActivityProblem* const stored = present_.problem(activity.id, id);
    // A paper keeps what has since left the bank.
    const bool stays = stored != nullptr && (reading == Reading::only_new || !in_bank.contains(id));
    add_problem(activity, stays ? *stored : stored_for(activity, materials_.read_problems(id).front()),
                activity.draws[draw].rule.item);
    activity.problems.back().draw = draw;
  }
}

void ProblemSetter::lay_out(Activity& activity, const std::vector<SetProblem>& fixed,
                            const std::vector<marks::DrawRule>& rules, Reading reading) {
  if (!rules.empty()) {
    std::set<std::string> fixed_ids;
    for (const SetProblem& each : fixed) fixed_ids.insert(each.problem.id);
    std::set<std::string> stored;
    if (const Activity* const before = present_.activity(activity.id))
      std::ranges::transform(before->problems, std::inserter(stored, stored.end()), &ActivityProblem::id);
    activity.draws = draw_papers(course_, activity, rules, bank(), fixed_ids, stored);
  }
  activity.problems.clear();
  activity.scheme.problems.clear();
  for (std::size_t place = 0; place <= fixed.size(); ++place) {
    for (std::size_t draw = 0; draw < activity.draws.size(); ++draw) {
      if (activity.draws[draw].rule.place == place) add_drawn(activity, draw, reading);
    }
    if (place < fixed.size()) add_problem(activity, fixed[place].problem, fixed[place].item);
  }
  activity.number_revisions();
}

void ProblemSetter::draw_for_newcomers(Activity& activity) {
  if (activity.draws.empty()) return;
  std::vector<SetProblem> fixed;
  for (const ActivityProblem& each : activity.problems) {
    if (!each.draw) fixed.push_back({each, activity.scheme.problems[activity.position_of(each)]});
  }
  std::vector<marks::DrawRule> rules;
  std::ranges::transform(activity.draws, std::back_inserter(rules), &Draw::rule);
  lay_out(activity, fixed, rules, Reading::only_new);
}

void ProblemSetter::set_homework(Activity& activity, const intake::AssignmentFile& assignment) {
  const std::vector<marks::Scheme::Item>& items = activity.scheme.problems;
  refuse_unless(!assignment.understanding ||
                    std::ranges::count(items, jobs::kOwnWorkId, &marks::Scheme::Item::problem) == 0,
                Refusal::Kind::invalid,
                tr("{} asks about students' own programs, so none of its problems can have the id {}.",
                   activity.id, jobs::kOwnWorkId));
  refuse_unless(assignment.draws.empty() || !activity.is_for_teams, Refusal::Kind::invalid,
                tr("{} is for teams, and so cannot draw problems for each student.", activity.id));
  std::vector<SetProblem> fixed;
  for (const marks::Task& task : assignment.tasks) {
    Problem problem = task.problem;
    for (const fs::path& starter : task.starters) problem.attachments[starter.filename()] = starter;
    fixed.push_back({stored_for(activity, problem), items[fixed.size()]});
  }
  activity.feedback = assignment.feedback;
  activity.understanding = assignment.understanding;
  if (activity.understanding) {
    if (activity.understanding->about.empty()) activity.understanding->about = activity.id;
    fixed.push_back({{jobs::kOwnWorkId, jobs::snapshot_for_own_work(store_).version},
                     {"", activity.understanding->points}});
  }
  lay_out(activity, fixed, assignment.draws, Reading::everything);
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
