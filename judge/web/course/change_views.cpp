#include "web/course/change_views.hpp"

#include "report/class_report.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

constexpr std::size_t kMostChangesListed = 1000;

}  // namespace

Json account_changes_view(const people::AccountChanges& changes, std::vector<Message> notices) {
  Json lists = Json::array();
  const auto list = [&](const Message& heading, const std::vector<people::Account>& accounts) {
    Json rows = Json::array();
    for (const people::Account& account : accounts) rows.push_back(student_view(account));
    if (!rows.empty())
      lists.push_back({{"heading", report::view_of(heading)}, {"count", rows.size()}, {"rows", rows}});
  };
  list(tr("Could no longer sign in"), changes.removed);
  list(tr("Would be signed out, with a new password"), changes.new_password);
  list(tr("Would have another role"), changes.new_role);
  list(tr("Would be in another section"), changes.new_section);
  list(tr("Would be in another team"), changes.new_team);
  list(tr("Would be added"), changes.added);
  list(tr("Would have another name"), changes.renamed);
  if (changes.lost_zeros) notices.insert(notices.begin(), people::lost_zeros_warning(*changes.lost_zeros));
  return {{"lists", lists}, {"warnings", report::views_of(notices)}};
}

Json mark_changes_view(const std::vector<course::MarkChange>& changes) {
  const auto side_view = [](const course::MarkChange::Side& side) {
    const Message text = side.so_far > 0 ? tr("pending, with {} so far", marks::points_text(side.so_far))
                                         : report::describe(side.cell);
    return report::view_of(side.cell.score ? Message{text.en + " / " + marks::points_text(side.max_score)}
                                           : text);
  };
  Json list = Json::array();
  // A new activity moves every total, and must not push the marks off the list.
  for (const bool of_totals : {false, true}) {
    for (const course::MarkChange& change : changes) {
      if (change.activity.empty() != of_totals || list.size() == kMostChangesListed) continue;
      list.emplace_back(student_view(*change.student))
          .update({{"activity", change.activity},
                   {"before", side_view(change.before)},
                   {"after", side_view(change.after)}});
    }
  }
  const auto totals = std::ranges::count(changes, "", &course::MarkChange::activity);
  return {{"moves", list},
          {"is_cut", list.size() < changes.size()},
          {"marks_moved", std::ssize(changes) - totals},
          {"totals_moved", totals}};
}

Json result_changes_view(const course::Course& next, const course::ContestPlans& plans) {
  Json rows = Json::array();
  for (const auto& [id, plan] : plans) {
    const marks::Scoring scoring = plan.after.rules().scoring;
    for (const contest::ContestSubmission& submission : plan.before.submissions()) {
      const contest::ContestJudgement* const before = plan.before.judgement(submission);
      const contest::ContestJudgement* const after =
          plan.after.judgement(*plan.after.submission(submission.number));
      if (before == nullptr || after == nullptr || before->result == after->result) continue;
      const Json was = outcome_view(scoring, before->result.verdict, before->result.score);
      const Json becomes = outcome_view(scoring, after->result.verdict, after->result.score);
      // Under ICPC rules, a change of score alone does not matter.
      if (scoring == marks::Scoring::icpc && was == becomes) continue;
      rows.push_back(
          {{"activity", id},
           {"number", submission.number},
           {"page", fmt::format("{}/submissions/{}", mount_of(next, *next.activity(id)), submission.number)},
           {"author", plan.before.member(submission.account)->label()},
           {"was", was},
           {"becomes", becomes}});
    }
  }
  return rows;
}

Json rank_changes_view(const course::ContestPlans& plans) {
  Json rows = Json::array();
  for (const auto& [id, plan] : plans) {
    if (!plan.before.has_counted_submission()) continue;
    std::map<std::size_t, int> before;
    for (const contest::ScoreboardRow& row : plan.before.standings(contest::Viewpoint::teacher))
      before[row.team] = row.rank;
    for (const contest::ScoreboardRow& row : plan.after.standings(contest::Viewpoint::teacher)) {
      if (before.contains(row.team) && before[row.team] != row.rank)
        rows.push_back({{"activity", id},
                        {"name", plan.after.members()[row.team].label()},
                        {"was", before[row.team]},
                        {"becomes", row.rank}});
    }
  }
  return rows;
}

}  // namespace judge::web
