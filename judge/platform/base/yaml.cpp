#include "base/yaml.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <map>
#include <set>

#include "base/encoding.hpp"
#include "base/files.hpp"

namespace judge {
namespace {

/// Names the slip behind a syntax error, when the line shows one of the usual ones.
std::string_view typing_hint(std::string_view line) {
  if (has_text(line, "：")) return " (use \": \" in place of the full-width colon)";
  if (has_text(line, "\u00a0") || has_text(line, "\u3000"))
    return " (it has a non-breaking or full-width space; type an ordinary one)";
  if (line.starts_with("```")) return " (remove the Markdown fence)";
  if (std::ranges::any_of(Strings{"[%", ", %", ": %", ": `", "[`", ", `", ": @"},
                          [&](const std::string& each) { return has_text(line, each); }))
    return " (put a text that starts with %, ` or @ in quotes)";
  if (line.starts_with('\t')) return " (indent with spaces, not tabs)";
  if (has_text(line, ":") && !has_text(line, ": ") && !trim(line).ends_with(':')) {
    return " (put a space after the colon)";
  }
  return "";
}

/// Counts values with aliases expanded. Nested aliases let a small file stand for billions of values.
void count_values(const YAML::Node& node, int depth, std::int64_t& left, const fs::path& file) {
  --left;
  if (left < 0 || depth > 64)
    throw InputError(file.string() + ": its aliases expand to more than 500,000 values or 64 levels");
  for (const auto& child : node) {
    if (node.IsMap()) count_values(child.first, depth + 1, left, file);
    count_values(node.IsMap() ? child.second : static_cast<const YAML::Node&>(child), depth + 1, left, file);
  }
}

/// No UTF-8 has this byte.
constexpr char kHiddenQuestionMark = '\xff';

/// yaml-cpp ends a plain text within brackets at a question mark, as in {text: Why?}. YAML gives the mark a
/// meaning only where it stands alone before a key.
std::string hiding_question_marks(std::string text) {
  for (std::size_t at = text.find('?', 1); at < text.size(); at = text.find('?', at + 1)) {
    const std::size_t before = text.find_last_not_of(' ', at - 1);
    const bool stands_alone = (before == std::string::npos || has_text("\n-{[,", text.substr(before, 1))) &&
                              has_text(" \n", text.substr(at + 1, 1));
    if (!stands_alone) text[at] = kHiddenQuestionMark;
  }
  return text;
}

void show_question_marks(YAML::Node node) {
  if (node.IsScalar() && contains(node.Scalar(), kHiddenQuestionMark))
    node = replace_all(node.Scalar(), {&kHiddenQuestionMark, 1}, "?");
  for (const auto& child : node) {
    if (node.IsMap()) show_question_marks(child.first);
    show_question_marks(node.IsMap() ? child.second : static_cast<const YAML::Node&>(child));
  }
}

}  // namespace

std::string canonical_key(std::string_view key) {
  return replace_all(replace_all(lowercase(key), "-", "_"), " ", "_");
}

Yaml::Yaml(const YAML::Node& node, std::string file, int line, std::string key, Source source)
    : node_(std::make_shared<YAML::Node>(node)),
      file_(std::move(file)),
      line_(line),
      key_(std::move(key)),
      source_(std::move(source)) {}

Yaml Yaml::load(const fs::path& file, Bytes most) {
  return from_text(with_unix_newlines(to_utf8(read_file(file, most))), file);
}

std::string Yaml::named_encoding(const std::string& bytes, const fs::path& file) {
  // Whatever the encoding is, the line that names it is ASCII.
  Strings lines = !is_ascii_text(bytes) && !has_byte_order_mark(bytes) ? split(bytes, "\r\n") : Strings();
  std::erase_if(lines, [](const std::string& line) { return !lowercase(line).starts_with("encoding:"); });
  if (lines.empty()) return "";
  return encoding_if_needed(bytes, from_text(lines.front(), file).at("encoding").parsed(parse_encoding));
}

Yaml Yaml::load_settings(const fs::path& file, std::vector<Message>& notices) {
  const std::string bytes = read_file(file, mebibytes(1));
  const std::string encoding = named_encoding(bytes, file);
  if (encoding.empty()) {
    if (auto notice = guess_notice(file.string(), bytes, "its key encoding")) notices.push_back(*notice);
  }
  return from_text(with_unix_newlines(to_utf8(bytes, encoding)), file);
}

Yaml Yaml::from_text(const std::string& text, const fs::path& file) {
  try {
    const YAML::Node root = YAML::Load(hiding_question_marks(text));
    std::int64_t left = 500'000;
    if (has_text(text, "&")) count_values(root, 0, left, file);
    if (has_text(text, "?")) show_question_marks(root);
    return {root, file, 1, "", std::make_shared<const std::string>(text)};
  } catch (const YAML::Exception& error) {
    std::string_view hint = typing_hint(line_at(text, error.mark.line));
    if (hint.empty()) hint = typing_hint(line_at(text, error.mark.line - 1));
    throw InputError(
        fmt::format("{}:{}: not valid YAML: {}{}", file.string(), error.mark.line + 1, error.msg, hint));
  }
}

Yaml Yaml::empty(const fs::path& file) {
  return {YAML::Node(), file, 1, ""};
}

Yaml Yaml::key_as_value() const {
  return {YAML::Node(key_), file_, line_, ""};
}

bool Yaml::is_null() const {
  return node_->IsNull();
}

bool Yaml::is_map() const {
  return node_->IsMap();
}

bool Yaml::is_list() const {
  return node_->IsSequence();
}

Yaml Yaml::joining(const Strings& keys) const {
  if (!is_map()) return *this;
  YAML::Node map(YAML::NodeType::Map);
  std::map<std::string, YAML::Node> joined;
  for (const auto& entry : *node_) {
    const std::string key = canonical_key(entry.first.Scalar());
    const YAML::Node& value = entry.second;
    if (!contains(keys, key) || !(value.IsMap() || value.IsSequence())) {
      map.force_insert(entry.first, value);
      continue;
    }
    // A new node gathers the items, since the old ones are shared with every copy of this value.
    const auto [whole, is_first] = joined.try_emplace(key, value.Type());
    const bool is_alike = whole->second.Type() == value.Type();
    if (is_first || !is_alike) map.force_insert(entry.first, is_alike ? whole->second : value);
    if (!is_alike) continue;
    for (const auto& item : value) {
      if (value.IsMap()) whole->second.force_insert(item.first, item.second);
      if (value.IsSequence()) whole->second.push_back(static_cast<const YAML::Node&>(item));
    }
  }
  return {map, file_, line_, key_};
}

std::string Yaml::one_line() const {
  if (is_null()) return literal().empty() ? "null" : literal();
  if (node_->IsScalar()) return yaml_scalar(text());
  Strings parts;
  for (const Yaml& each : is_map() ? entries_as_written() : items())
    parts.push_back((is_map() ? yaml_scalar(each.key_) + ": " : "") + each.one_line());
  return is_map() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

std::vector<Yaml> Yaml::entries_as_written() const {
  if (node_->IsNull()) return {};
  if (!is_map()) fail(fmt::format("expected \"key: value\" pairs{}", typing_hint(node_->Scalar())));
  std::vector<Yaml> values;
  for (const auto& entry : *node_)
    values.push_back(Yaml(entry.second, file_, entry.first.Mark().line + 1, entry.first.Scalar(), source_));
  return values;
}

std::vector<Yaml> Yaml::entries() const {
  std::vector<Yaml> values = entries_as_written();
  std::set<std::string> seen;
  for (const Yaml& value : values) {
    if (!seen.insert(value.key_).second) value.fail("this key appears twice");
  }
  return values;
}

std::vector<Yaml> Yaml::items() const {
  if (node_->IsNull()) return {};
  if (!is_list()) return {*this};
  std::vector<Yaml> values;
  for (const auto& item : *node_) values.push_back(Yaml(item, file_, item.Mark().line + 1, key_, source_));
  return values;
}

std::optional<Yaml> Yaml::find(std::string_view name) const {
  std::optional<Yaml> found;
  for (const Yaml& entry : entries()) {
    if (canonical_key(entry.key_) != name) continue;
    if (found) entry.fail("this key appears twice");
    found = entry;
  }
  return found;
}

std::optional<Yaml> Yaml::filled(std::string_view name) const {
  std::optional<Yaml> value = find(name);
  return value && (value->is_null() || (value->node_->IsScalar() && value->text().empty())) ? std::nullopt
                                                                                            : value;
}

Yaml Yaml::at(std::string_view name) const {
  const std::optional<Yaml> value = find(name);
  if (!value) fail(fmt::format("\"{}\" is missing", name));
  return *value;
}

std::vector<Yaml> Yaml::items_at(std::string_view name) const {
  return filled(name).value_or(empty(file_)).items();
}

std::vector<Yaml> Yaml::entries_at(std::string_view name) const {
  return filled(name).value_or(empty(file_)).entries();
}

void Yaml::allow_keys(const Strings& known) const {
  for (const Yaml& entry : entries()) {
    if (contains(known, entry.key_) || contains(known, canonical_key(entry.key_))) continue;
    const std::string_view hint = typing_hint(entry.key_);
    entry.fail("unknown key" + (hint.empty() ? suggestion(entry.key_, known) : std::string(hint)));
  }
}

void Yaml::require_format(int newest) const {
  const std::optional<Yaml> format = find("format");
  if (format && format->integer(1, 1'000'000) > newest) {
    format->fail(fmt::format("this judge reads formats up to {}; the file needs a newer judge", newest));
  }
}

std::string Yaml::text() const {
  if (node_->IsNull()) fail("a value is missing");
  if (!node_->IsScalar()) fail("expected a single value");
  return node_->Scalar();
}

std::string Yaml::literal() const {
  if (!is_null()) return text();
  // yaml-cpp keeps only the place of a null. That of an empty value is the next thing's.
  const YAML::Mark place = node_->Mark();
  if (!source_ || place.pos < 0 || place.pos >= std::ssize(*source_) || place.line + 1 != line_) return "";
  const std::string_view rest = std::string_view(*source_).substr(static_cast<std::size_t>(place.pos));
  const std::string word(rest.substr(0, rest.find_first_of(" \t\r\n,]}")));
  return contains(Strings{"NULL", "Null", "null", "~"}, word) ? word : "";
}

Strings Yaml::texts() const {
  Strings values;
  for (const Yaml& item : items()) values.push_back(item.text());
  return values;
}

Message Yaml::message() const {
  if (!is_map()) return {text()};
  allow_keys({"en", "zh"});
  const std::optional<Yaml> chinese = find("zh");
  if (!chinese) return {at("en").text()};
  return {find("en").value_or(*chinese).text(), chinese->text()};
}

bool Yaml::boolean() const {
  return choice({"false", "true", "no", "yes"}) % 2 == 1;
}

std::int64_t Yaml::integer(std::int64_t low, std::int64_t high) const {
  const auto value = parse_number<std::int64_t>(text());
  if (!value || *value < low || *value > high) {
    fail(fmt::format("expected a whole number from {} to {}, not {}", low, high, in_quotes(text())));
  }
  return *value;
}

double Yaml::real(double low, double high) const {
  const auto value = parse_number<double>(text().substr(text().starts_with('+') ? 1 : 0));
  if (value && *value >= low && *value <= high) return *value;
  fail(fmt::format("expected a number from {} to {}, not {}", low, high, in_quotes(text())));
}

std::size_t Yaml::choice(const Strings& names) const {
  const std::string typed = canonical_key(text());
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (canonical_key(names[index]) == typed) return index;
  }
  fail("unknown value " + in_quotes(text()) + suggestion(typed, names));
}

void Yaml::fail(std::string_view what) const {
  throw InputError(
      fmt::format("{}:{}: {}{}{}", file_, line_, printable(key_, 60), key_.empty() ? "" : ": ", what));
}

std::string yaml_scalar(const std::string& text) {
  // Within a list, commas and brackets need quotes too.
  YAML::Emitter emitter;
  emitter << YAML::Flow << YAML::BeginSeq << text << YAML::EndSeq;
  const std::string list = emitter.c_str();
  // Other programs that use yaml-cpp may read it.
  return has_text(text, "?") ? yaml_string(text) : list.substr(1, list.size() - 2);
}

std::string yaml_string(const std::string& text) {
  YAML::Emitter emitter;
  emitter << YAML::DoubleQuoted << text;
  return emitter.c_str();
}

std::string yaml_strings(const Strings& texts) {
  Strings items(texts.size());
  std::ranges::transform(texts, items.begin(), yaml_string);
  return "[" + join(items, ", ") + "]";
}

std::string yaml_message(const Message& text) {
  if (text.en.empty() || text.zh.empty() || text.en == text.zh)
    return yaml_string(text.en.empty() ? text.zh : text.en);
  return fmt::format("{{en: {}, zh: {}}}", yaml_string(text.en), yaml_string(text.zh));
}

}  // namespace judge
