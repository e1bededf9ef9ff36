#include "contest/contest_file.hpp"

#include "base/encoding.hpp"
#include "base/moment.hpp"
#include "base/yaml.hpp"
#include "http/network.hpp"
#include "intake/assignment_file.hpp"

namespace judge::contest {
namespace {

constexpr std::size_t kMostProblems = 200;

ContestRules read_rules(const Yaml& root, ContestRules rules) {
  if (rules.id.empty() || root.filled("id")) rules.id = root.at("id").text();
  rules.duration = root.at("duration").parsed(parse_span);
  if (!people::is_identifier(rules.id)) root.at("id").fail(people::kIdentifierRule);
  if (rules.duration < std::chrono::seconds(1)) root.at("duration").fail("a contest lasts at least a second");
  const std::optional<Yaml> name = root.filled("name");
  rules.name = name ? name->message() : Message{rules.id};
  if (const auto start = root.filled("start")) {
    if (!has_text(start->text(), ":") && !has_text(start->text(), "："))
      start->fail("give the time of day too, as in 2027-03-01 14:00");
    rules.start =
        start->parsed([&](const std::string& text) { return parse_moment(text, rules.zone).moment; });
  }
  if (const auto freeze = root.filled("freeze")) {
    rules.freeze = freeze->parsed(parse_span);
    if (rules.freeze > rules.duration) freeze->fail("it is longer than the contest");
  }
  if (const auto scoring = root.filled("scoring"))
    rules.scoring = static_cast<Scoring>(scoring->choice({"icpc", "ioi", "oi"}));
  if (const auto penalty = root.filled("penalty")) {
    const Span span = parse_number<int>(penalty->text()) ? std::chrono::minutes(penalty->integer(0, 1440))
                                                         : penalty->parsed(parse_span);
    rules.penalty = std::chrono::floor<std::chrono::minutes>(span);
    if (rules.penalty != span) penalty->fail("give whole minutes");
  }
  if (const auto rate = root.filled("submissions_per_minute"))
    rules.submissions_per_minute = rate->integer(1, 100'000);
  if (const auto practice = root.filled("practice")) rules.practice = practice->boolean();
  if (const auto open = root.filled("public_scoreboard")) rules.public_scoreboard = open->boolean();
  if (const auto encoding = root.filled("encoding")) rules.encoding = encoding->parsed(parse_encoding);
  return rules;
}

}  // namespace

ContestFile read_contest_file(const fs::path& path, const toolchain::Languages& languages,
                              const std::optional<ContestRules>& of_course) {
  std::vector<Message> notices;
  const Yaml root = Yaml::load_settings(path, notices);
  root.require_format(1);
  root.allow_keys({"format", "id", "name", "start", "duration", "freeze", "scoring", "penalty", "problems",
                   "accounts", "encoding", "languages", "locale", "practice", "public_scoreboard", "rubric",
                   "submissions_per_minute", "trusted_proxies"});
  const fs::path folder = fs::absolute(path).parent_path();
  ContestFile file{.rules = read_rules(root, of_course.value_or(ContestRules())),
                   .accounts = of_course ? fs::path() : folder / root.at("accounts").text(),
                   .notices = notices};
  for (const Yaml& item : root.at("problems").items()) {
    if (item.is_map() && item.find("draw"))
      item.fail("a contest has one scoreboard, and so one paper; draw in an assignment");
    const std::string typed = item.text();
    std::error_code unreachable;
    // A bare name is first of all an id in the workspace.
    const bool is_path = !people::is_identifier(typed) || has_text(typed, ".");
    const bool lies_beside = fs::exists(folder / typed.substr(0, typed.rfind('#')), unreachable);
    file.problems.push_back(is_path && lies_beside ? (folder / typed).string() : typed);
  }
  if (file.problems.empty() || file.problems.size() > kMostProblems)
    root.at("problems").fail("list from 1 to " + std::to_string(kMostProblems));
  if (const auto proxies = root.filled("trusted_proxies")) {
    for (const Yaml& proxy : proxies->items()) proxy.parsed(http::Network::parse);
    file.trusted_proxies = proxies->texts();
  }
  if (const auto rubric = root.filled("rubric")) file.rubric = intake::read_rubric(*rubric);
  if (const auto allowed = root.filled("languages")) {
    for (const Yaml& item : allowed->items()) {
      const std::string id = item.parsed([&](const std::string& typed) { return languages.named(typed).id; });
      if (!contains(file.languages, id)) file.languages.push_back(id);
    }
  }
  if (const auto locale = root.filled("locale")) file.chinese = locale->choice({"en", "zh"}) == 1;
  return file;
}

}  // namespace judge::contest
