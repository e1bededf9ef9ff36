#include "cli/serve_text.hpp"

#include <fmt/format.h>

#include "base/moment.hpp"
#include "report/result_json.hpp"

namespace judge::cli {
namespace {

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
      contest.members(), [](const contest::Member& each) { return each.listed && !each.is_admin(); });
  const auto removed = std::ranges::count(contest.members(), false, &contest::Member::listed);
  return fmt::format("{} Students: {}{}. Submissions: {}.", clock, students,
                     removed > 0 ? fmt::format(", and {} no longer in the accounts file", removed) : "",
                     contest.submissions().size());
}

Strings teachers_among(const std::vector<people::Account>& accounts) {
  Strings teachers;
  for (const people::Account& account : accounts) {
    if (account.is_admin()) teachers.push_back(account.username);
  }
  return teachers;
}

Strings addresses_in(const Announcement& announcement) {
  return announcement.url.empty() ? http::urls_of(announcement.address) : Strings{announcement.url + "/"};
}

}  // namespace

Announcement announcement_of(const contest::Contest& contest, bool is_new) {
  Announcement announcement{"contest", contest.rules().id, contest.rules().name.en, is_new,
                            summary_of(contest)};
  for (const contest::Member& member : contest.members()) {
    if (member.listed && member.is_admin()) announcement.teachers.push_back(member.username);
  }
  return announcement;
}

Announcement announcement_of(const course::Course& course, bool is_new) {
  const Moment now = present_moment();
  const std::string summary =
      fmt::format("Students: {}. Activities: {}. By the course's clocks it is {} ({}).",
                  std::ranges::count_if(course.people, &people::Account::is_student),
                  course.activities.size(), to_string(now, course.zone), zone_name(now, course.zone));
  return {"course", course.id, course.name.en, is_new, summary, teachers_among(course.people)};
}

std::string announcement_text(const Announcement& announcement, const Terminal& terminal) {
  std::string text =
      fmt::format("{}: {}.\n{}\n\n", announcement.is_new ? "A new " + announcement.kind : "Carrying on",
                  printable(announcement.name), announcement.summary);
  for (const std::string& url : addresses_in(announcement))
    text += fmt::format("  Address    {}\n", terminal.paint(Colour::bold, url));
  text += fmt::format("  {:11}{}\n", announcement.kind == "site" ? "Admin" : "Teacher",
                      join(announcement.teachers, ", "));
  if (!announcement.passwords.empty())
    text += fmt::format("  Passwords  {}\n", printable(announcement.passwords.native()));
  if (!announcement.workers.empty()) text += fmt::format("  Workers    {}\n", announcement.workers);
  const std::string advice =
      http::advice_on_reaching(announcement.address, read_or_empty("/proc/sys/kernel/osrelease"));
  if (!advice.empty() && announcement.url.empty()) text += "\n" + advice;
  if (advice.empty() && addresses_in(announcement).front().starts_with("http:"))
    text += "\nOthers on the network can read plain HTTP. For HTTPS, add --tls-cert and --tls-key.";
  return text + "\nCtrl-C stops it, and the same command carries on.\n";
}

std::string announcement_json(const Announcement& announcement) {
  return report::serialise({{"format", report::kJsonFormat},
                            {announcement.kind, announcement.id},
                            {"urls", addresses_in(announcement)},
                            {"port", announcement.address.port}});
}

}  // namespace judge::cli
