#include "cli/serve_text.hpp"

#include <fmt/format.h>

#include "base/moment.hpp"
#include "report/result_json.hpp"

namespace judge::cli {
namespace {

/// Enough for a teacher to notice the wrong folder, accounts or date.
std::string summary_of(const contest::Contest& contest) {
  const contest::Timeline& timeline = contest.timeline();
  const auto date = [](contest::Time time) {
    return to_string(std::chrono::floor<std::chrono::seconds>(time));
  };
  const auto left =
      std::chrono::ceil<std::chrono::minutes>(timeline.longest() - timeline.elapsed(contest.now()));
  std::string clock = "It starts when the teacher presses Start.";
  if (timeline.planned_start()) clock = fmt::format("It starts at {}.", date(*timeline.planned_start()));
  if (timeline.started())
    clock =
        fmt::format("It is {}, with {} min left.", timeline.is_paused() ? "paused" : "running", left.count());
  if (timeline.ended()) clock = fmt::format("It ended at {}.", date(*timeline.ended()));
  if (timeline.ended() && !contest.is_released())
    clock += " The server was off then, so extend it or confirm its end on the teacher's page.";
  const auto students = std::ranges::count_if(
      contest.members(), [](const contest::Member& each) { return each.listed && !each.is_admin; });
  const auto removed = std::ranges::count(contest.members(), false, &contest::Member::listed);
  return fmt::format("{} Students: {}{}. Submissions: {}.", clock, students,
                     removed > 0 ? fmt::format(", and {} no longer in the accounts file", removed) : "",
                     contest.submissions().size());
}

}  // namespace

std::string announcement_text(const contest::Contest& contest, const Announcement& announcement,
                              const Terminal& terminal) {
  Strings teachers;
  for (const contest::Member& member : contest.members()) {
    if (member.is_admin && member.listed) teachers.push_back(member.username);
  }
  std::string text = fmt::format("{}: {}.\n{}\n\n", announcement.is_new ? "A new contest" : "Carrying on",
                                 printable(contest.rules().name.en), summary_of(contest));
  for (const std::string& url : http::urls_of(announcement.address))
    text += fmt::format("  Address    {}\n", terminal.paint(Colour::bold, url));
  text += fmt::format("  Teacher    {}\n", join(teachers, ", "));
  if (!announcement.passwords.empty())
    text += fmt::format("  Passwords  {}\n", printable(announcement.passwords.native()));
  if (!announcement.workers.empty()) text += fmt::format("  Workers    {}\n", announcement.workers);
  const std::string advice =
      http::advice_on_reaching(announcement.address, read_or_empty("/proc/sys/kernel/osrelease"));
  if (!advice.empty()) text += "\n" + advice;
  return text + "\nCtrl-C stops it, and the same command carries on.\n";
}

std::string announcement_json(const contest::Contest& contest, const Announcement& announcement) {
  return report::serialise({{"format", report::kJsonFormat},
                            {"contest", contest.rules().id},
                            {"urls", http::urls_of(announcement.address)},
                            {"port", announcement.address.port}});
}

}  // namespace judge::cli
