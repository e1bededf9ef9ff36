#include "web/course/announcements.hpp"

#include "markup/html.hpp"
#include "report/statement.hpp"
#include "web/course/views.hpp"

namespace judge::web {
namespace {

constexpr auto kBannerLife = std::chrono::days(7);
constexpr std::size_t kMostBanners = 3;
constexpr std::size_t kMostAnnouncements = 500;
constexpr std::size_t kLongestBanner = 120;

bool is_addressed_to(const tables::Announcement& announcement, const people::Account& reader) {
  return announcement.section.empty() || reader.is_admin() || contains(reader.sections, announcement.section);
}

/// Its first line, without the marks of Markdown.
std::string gist_of(const tables::Announcement& announcement) {
  std::string text;
  for (const std::string& piece :
       split(report::note_html(std::string(first_line(announcement.signature.note))), "<"))
    text += piece.substr(piece.find('>') + 1);
  return std::string(trim(markup::unescape(text)));
}

Response announcements_page(CourseRequest& context) {
  return context.off_thread(context.app.page_work.threads(), [&context, all = context.app.announcements] {
    Json rows = Json::array();
    for (const tables::Announcement& each : *all) {
      if (is_addressed_to(each, *context.account))
        rows.push_back({{"id", each.id},
                        {"html", report::note_html(each.signature.note)},
                        {"for_section", each.section},
                        {"author", context.name_of(each.signature.author)},
                        {"when", minute_text(context.course(), each.signature.made)}});
    }
    return context.page("course/announcements.html", tr("Announcements"),
                        {{"rows", rows}, {"statement", true}, {"sections", sections_view(context)}},
                        "announcements");
  });
}

Response after_announcing(CourseRequest& context, const Message& notice) {
  context.app.announcements = std::make_shared<const std::vector<tables::Announcement>>(
      tables::NoticeTables(context.services.store).announcements());
  ++context.app.changes.courses;
  return context.go_to("/announcements", notice);
}

Response announce(CourseRequest& context) {
  const tables::Announcement made{0, context.field("section"), context.signature(context.field("text"))};
  const std::vector<tables::Announcement>& earlier = *context.app.announcements;
  refuse_unless(!made.signature.note.empty(), Refusal::Kind::invalid, tr("Write the announcement first."));
  refuse_unless(made.section.empty() ||
                    std::ranges::count(context.course().people, made.section, &people::Account::section) > 0,
                Refusal::Kind::invalid, tr("No student is in that section."));
  refuse_unless(earlier.size() < kMostAnnouncements, Refusal::Kind::conflict,
                tr("A course can have {} announcements. Withdraw an old one first.", kMostAnnouncements));
  const bool is_repeat = !earlier.empty() && earlier.front().section == made.section &&
                         earlier.front().signature.note == made.signature.note &&
                         context.arrived - earlier.front().signature.made < std::chrono::minutes(10);
  if (is_repeat) return context.go_to("/announcements", tr("That had been sent already."));
  tables::NoticeTables(context.services.store).add(made);
  return after_announcing(context, tr("Sent."));
}

Response withdraw_announcement(CourseRequest& context) {
  tables::NoticeTables(context.services.store)
      .withdraw(parse_number<std::int64_t>(context.path[1]).value_or(0));
  return after_announcing(context, tr("Saved."));
}

}  // namespace

Json banners_view(const CourseRequest& context) {
  // The page of announcements is closed during an exam, so those that are made then are shown whole.
  const bool is_in_exam = !context.sittings.empty();
  const Moment since = is_in_exam ? context.sittings.front().start : context.arrived - kBannerLife;
  Json banners = Json::array();
  for (const tables::Announcement& each : *context.app.announcements) {
    if (each.signature.made < since || (banners.size() == kMostBanners && !is_in_exam)) break;
    if (!is_addressed_to(each, *context.account) || each.signature.author == context.account->username)
      continue;
    const std::string text = is_in_exam ? each.signature.note : gist_of(each);
    banners.push_back({{"key", fmt::format("{}-{}", context.course().id, each.id)},
                       {"text", printable(text, is_in_exam ? std::string_view::npos : kLongestBanner)},
                       {"is_whole", is_in_exam}});
  }
  return banners;
}

CourseRoutes announcement_routes() {
  using enum Access;
  return {{"GET", "/announcements", member, announcements_page},
          {"POST", "/announcements", teacher, announce},
          {"POST", "/announcements/*/withdraw", teacher, withdraw_announcement}};
}

}  // namespace judge::web
