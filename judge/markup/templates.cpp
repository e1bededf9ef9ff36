#include "markup/templates.hpp"

#include <fmt/core.h>

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge::markup {
namespace {

namespace mustache = kainjow::mustache;

std::string in_both_languages(std::string_view text) {
  std::string html;
  for (std::size_t open = text.find("[["); open != std::string_view::npos; open = text.find("[[")) {
    const std::size_t bar = text.find('|', open);
    const std::size_t close = text.find("]]", bar);
    if (close == std::string_view::npos) throw Error("a template has [[ with no | and ]]");
    html += fmt::format(R"({}<span lang="en">{}</span><span lang="zh">{}</span>)", text.substr(0, open),
                        text.substr(open + 2, bar - open - 2), text.substr(bar + 1, close - bar - 1));
    text.remove_prefix(close + 2);
  }
  return html.append(text);
}

mustache::data to_data(const nlohmann::ordered_json& value) {
  if (value.is_object()) {
    mustache::data object;
    for (const auto& [key, item] : value.items()) object.set(key, to_data(item));
    return object;
  }
  if (value.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const auto& item : value) list.push_back(to_data(item));
    return list;
  }
  if (value.is_number()) return {value.dump()};
  if (!value.is_string()) return {value == true};
  const auto& text = value.get_ref<const std::string&>();
  if (text.empty()) return {false};
  return {is_utf8(text) ? text : valid_utf8(text)};
}

}  // namespace

Templates::Templates(std::initializer_list<fs::path> folders) {
  for (const fs::path& folder : folders) {
    for (const fs::path& name : list_files(folder)) {
      const std::string text = read_file(folder / name, mebibytes(1));
      files_[name] = name.extension() == ".html" ? in_both_languages(text) : text;
    }
  }
}

std::string Templates::render(const std::string& name, const nlohmann::ordered_json& values) const {
  const auto file = files_.find(name);
  if (file == files_.end()) throw Error("the template " + name + " is missing from this installation");
  mustache::data data = to_data(values);
  for (const auto& partial : files_)
    data.set(partial.first, mustache::partial([&] { return partial.second; }));
  mustache::mustache page(file->second);
  std::string html = page.render(data);
  if (!page.is_valid()) throw Error("the template " + name + " is faulty: " + page.error_message());
  return html;
}

}  // namespace judge::markup
