#include "authoring/form.hpp"

#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "problem/bank.hpp"

namespace judge::authoring {

std::string field_of(const Form& form, std::string_view name) {
  const auto found = form.find(name);
  return found == form.end() ? "" : valid_utf8(trim(found->second));
}

Strings rows_of(const Form& form, const std::string& list) {
  const std::string start = list + ".";
  Strings rows;
  for (auto each = form.lower_bound(start); each != form.end() && each->first.starts_with(start); ++each)
    rows.push_back(each->first.substr(0, each->first.find('.', start.size())));
  std::ranges::sort(rows, natural_less);
  rows.erase(std::ranges::unique(rows).begin(), rows.end());
  return rows;
}

void require_readable(const Form& typed, std::string_view field,
                      const std::function<void(const std::string&)>& parse, const Message& advice) {
  try {
    if (!field_of(typed, field).empty()) parse(field_of(typed, field));
  } catch (const InputError&) {
    throw Refusal(Refusal::Kind::invalid, advice);
  }
}

std::string scalar_or_nothing(const std::string& text) {
  return text.empty() ? "" : yaml_scalar(text);
}

void read_message(const Yaml& root, const std::string& key, Form& form) {
  const std::optional<Yaml> value = root.filled(key);
  const Message text = value ? value->message() : Message();
  const bool is_only_chinese = text.zh.empty() && !is_ascii_text(text.en);
  form[key + "_en"] = is_only_chinese ? "" : text.en;
  form[key + "_zh"] = is_only_chinese ? text.en : text.zh;
}

void write_message(const Form& shown, const Form& typed, const std::string& key, YamlText& file) {
  const auto text_in = [&](const Form& form) {
    return std::pair(with_unix_newlines(field_of(form, key + "_en")),
                     with_unix_newlines(field_of(form, key + "_zh")));
  };
  if (text_in(typed) == text_in(shown)) return;
  const auto [english, chinese] = text_in(typed);
  if (english.empty() || chinese.empty()) {
    file.set(key, scalar_or_nothing(english + chinese));
  } else {
    file.set(key, fmt::format("{{en: {}, zh: {}}}", yaml_scalar(english), yaml_scalar(chinese)));
  }
}

std::string tags_text(const std::string& typed) {
  return list_text(read_tags(Yaml::from_text(yaml_string(typed), "the form")));
}

void read_label_fields(const Yaml& root, Form& form) {
  const BankLabels labels = read_labels(root);
  form["tags"] = join(labels.tags, ", ");
  form["level"] = labels.level == 0 ? "" : std::to_string(labels.level);
  form["practice"] = labels.is_for_practice ? "on" : "";
}

void write_label_fields(const Form& shown, const Form& typed, YamlText& file) {
  if (field_of(typed, "tags") != field_of(shown, "tags"))
    file.set("tags", tags_text(field_of(typed, "tags")));
  write_scalar(shown, typed, "level", file);
  write_flag(shown, typed, "practice", file);
}

void write_flag(const Form& shown, const Form& typed, const std::string& key, YamlText& file) {
  if (field_of(typed, key).empty() != field_of(shown, key).empty())
    file.set(key, field_of(typed, key).empty() ? "" : "true");
}

void write_scalar(const Form& shown, const Form& typed, const std::string& key, YamlText& file) {
  const std::string value = field_of(typed, key);
  if (value != field_of(shown, key)) file.set(key, scalar_or_nothing(value));
}

}  // namespace judge::authoring
