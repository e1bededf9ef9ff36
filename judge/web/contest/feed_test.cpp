#include "web/contest/feed.hpp"

#include "testing/testing.hpp"

namespace judge::web {
namespace {

// A restart replays every action, so it would cost students × actions if each rendered everyone again. We
// change every name and post behind the feed's back, to see which of them it looks at.
TEST(Feed, AnActionRendersNoStudentOrPostThatItCannotChange) {
  Feed feed;
  const auto contest_with = [](const std::string& text, contest::Contest::Observer observer) {
    contest::Contest made;
    made.observe(std::move(observer));
    made.apply({{}, contest::Configured{{.id = "quiz", .duration = 60min}, {}, {}}});
    made.apply({{}, contest::Enrolled{{{"ann", text}, {"bob", text}}}});
    made.apply({{}, contest::Started{}});
    made.apply({{}, contest::Posted{.text = text}});
    return made;
  };
  const auto observer = std::bind_front(&Feed::observe, &feed);
  const contest::Contest seen = contest_with("before", observer);
  contest::Contest unseen = contest_with("after", {});
  unseen.observe(observer);
  unseen.apply({{}, contest::Extended{5min, "ann"}});
  unseen.apply({{}, contest::Disqualified{"ann"}});
  EXPECT_THAT(feed.list("teams", nullptr), ElementsAre(HasSubstr("after"), HasSubstr("before")));
  EXPECT_THAT(feed.list("clarifications", seen.member("bob")), ElementsAre(HasSubstr("before")));
}

}  // namespace
}  // namespace judge::web
