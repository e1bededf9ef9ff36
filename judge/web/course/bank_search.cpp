#include "web/course/bank_search.hpp"

#include "base/unicode.hpp"
#include "web/course/editing.hpp"

namespace judge::web {
namespace {

constexpr std::size_t kProblemsOnAPage = 50;
constexpr std::size_t kLongestSearch = 200;

}  // namespace

BankSearch::BankSearch(const CourseRequest& context)
    : query_{{"q", printable(context.field("q"), kLongestSearch)},
             {"tag", printable(context.field("tag"), kLongestSearch)}},
      words_(words(folded(query_["q"]))),
      level_(std::clamp(parse_number<int>(context.field("level")).value_or(0), 0, kHighestLevel)),
      page_(std::max<std::uint16_t>(parse_number<std::uint16_t>(context.field("page")).value_or(1), 1)) {
  query_["level"] = level_ == 0 ? "" : std::to_string(level_);
}

bool BankSearch::lists(const BankEntry& entry, const std::function<std::string()>& more_text) {
  for (const std::string& tag : entry.labels.tags) tags_.emplace(folded(tag), tag);
  if ((level_ != 0 && entry.labels.level != level_) ||
      (!query_["tag"].empty() && !entry.labels.has_tag(query_["tag"])))
    return false;
  if (!words_.empty()) {
    std::string text =
        folded(join({entry.id, entry.title.en, entry.title.zh, join(entry.labels.tags, " ")}, " "));
    const auto has_all = [&] {
      return std::ranges::all_of(words_, [&](const std::string& word) { return has_text(text, word); });
    };
    if (!has_all() && more_text) text += " " + folded(more_text());
    if (!has_all()) return false;
  }
  return matches_++ / kProblemsOnAPage + 1 == page_;
}

Json BankSearch::view() const {
  std::vector<std::pair<std::string, Message>> tags{{"", tr("Any tag")}};
  for (const auto& [key, tag] : tags_) tags.emplace_back(tag, Message{tag});
  const auto link_to = [&](std::size_t page) {
    http::Fields query = query_;
    query["page"] = std::to_string(page);
    return "?" + http::encode_form(query);
  };
  return {{"sought", query_.at("q")},
          {"tag_choices", options_view(tags, query_.at("tag"))},
          {"level_choices", level_choices_view(query_)},
          {"matches", matches_},
          {"previous_page", page_ > 1 ? link_to(page_ - 1) : ""},
          {"next_page", page_ * kProblemsOnAPage < matches_ ? link_to(page_ + 1) : ""}};
}

Json BankSearch::labels_view(const BankLabels& labels) {
  Json tags = Json::array();
  for (const std::string& tag : labels.tags)
    tags.push_back({{"tag", tag}, {"tag_query", http::encode_form({{"tag", tag}})}});
  return {{"tags", tags}, {"level", labels.level == 0 ? Json() : Json(labels.level)}};
}

}  // namespace judge::web
