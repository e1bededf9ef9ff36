#include "report/view.hpp"

#include "markup/html.hpp"

namespace judge::report {

Json view_of(const Message& message) {
  return message.en.empty() ? Json() : Json{{"en", message.en}, {"zh", message.in_chinese()}};
}

Json view_of(Verdict verdict) {
  Json view = view_of(judge::describe(verdict));
  view["code"] = to_string(verdict);
  return view;
}

Json views_of(const std::vector<Message>& messages) {
  Json list = Json::array();
  for (const Message& message : messages) list.push_back(view_of(message));
  return list;
}

std::string link_to(std::string_view path) {
  return replace_all(percent_encoded(path), "%2F", "/");
}

std::string with_code_marked(std::string_view text) {
  std::string html;
  for (std::size_t open = text.find('`'); open != std::string_view::npos; open = text.find('`')) {
    const std::size_t close = text.find('`', open + 1);
    if (close == std::string_view::npos) break;
    html += fmt::format("{}<code>{}</code>", markup::escape(text.substr(0, open)),
                        markup::escape(text.substr(open + 1, close - open - 1)));
    text.remove_prefix(close + 1);
  }
  return html + markup::escape(text);
}

}  // namespace judge::report
