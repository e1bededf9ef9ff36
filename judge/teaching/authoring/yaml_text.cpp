// The parser gives the line at which each top-level key starts, and so the span of lines that it owns. An
// edit replaces one span, and moves the old lines' comments to the new lines that repeat or replace them.
// Spans can be wrong, as with anchors or a map on one line, so the result is parsed and its meaning compared
// with what was intended.

#include "authoring/yaml_text.hpp"

#include <ranges>

#include "base/encoding.hpp"
#include "base/files.hpp"
#include "base/refusal.hpp"

namespace judge::authoring {
namespace {

Strings lines_in(std::string_view text) {
  Strings lines;
  while (!text.empty()) lines.emplace_back(take_line(text));
  return lines;
}

std::string text_from(const Strings& lines, std::string_view end = "\n") {
  return lines.empty() ? "" : join(lines, end).append(end);
}

/// A line without its comment and the space before that.
std::string code_of(const std::string& line) {
  char quote = 0;
  std::size_t end = 0;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char before = at == 0 ? ' ' : line[at - 1];
    if (quote == 0 && line[at] == '#' && is_space(before)) break;
    if (quote == '"' && line[at] == '\\') {
      ++at;
    } else if (line[at] == quote) {
      quote = 0;
    } else if (quote == 0 && (line[at] == '"' || line[at] == '\'') && has_text(" [{,'", {&before, 1})) {
      quote = line[at];
    }
    if (at < line.size() && !is_space(line[at])) end = at + 1;
  }
  return line.substr(0, end);
}

/// Gives each line of `code` the comment of the old line that it repeats or replaces. Other comments stand
/// alone.
Strings with_comments(const Strings& code, const Strings& old) {
  std::set<std::string> old_code;
  for (const std::string& line : old) old_code.insert(code_of(line));
  Strings lines;
  auto next = code.begin();
  for (const std::string& line : old) {
    const std::string own = code_of(line);
    auto heir = own.empty() ? code.end() : std::find(next, code.end(), own);
    if (!own.empty() && heir == code.end() && next != code.end() && !old_code.contains(*next)) heir = next;
    if (heir != code.end()) {
      lines.insert(lines.end(), next, heir);
      lines.push_back(*heir + line.substr(own.size()));
      next = heir + 1;
    } else if (own.empty()) {
      lines.push_back(line);
    } else if (const std::string_view comment = trim(std::string_view(line).substr(own.size()));
               !comment.empty()) {
      lines.push_back(line.substr(0, line.find_first_not_of(' ')).append(comment));
    }
  }
  lines.insert(lines.end(), next, code.end());
  return lines;
}

/// The entries that have one of these keys, or those that have none of them.
Strings meaning_of(const Yaml& root, const Strings& keys, bool among) {
  Strings entries;
  for (const Yaml& entry : root.entries_as_written()) {
    if (contains(keys, canonical_key(entry.key())) == among)
      entries.push_back(canonical_key(entry.key()) + ": " + entry.one_line());
  }
  return entries;
}

}  // namespace

YamlText::YamlText(std::string_view bytes, fs::path file, const std::string& encoding)
    : file_(std::move(file)) {
  const std::string text = to_utf8(bytes, encoding_if_needed(bytes, encoding));
  refuse_unless(is_utf8(text), Refusal::Kind::invalid,
                tr("The encoding of {} cannot be told. Save it as UTF-8.", file_.string()));
  has_returns_ = has_text(text, "\r\n");
  lines_ = lines_in(with_unix_newlines(text));
  root_ = Yaml::from_text(text_from(lines_), file_);
}

YamlText YamlText::load_settings(const fs::path& file) {
  const std::string bytes = read_file(file, mebibytes(1));
  return {bytes, file, Yaml::named_encoding(bytes, file)};
}

std::string YamlText::text() const {
  return text_from(lines_, has_returns_ ? "\r\n" : "\n");
}

YamlText::Span YamlText::span_from(const Yaml& value, std::size_t next) const {
  // yaml-cpp places an empty last value past the end.
  const std::size_t begin = std::min(static_cast<std::size_t>(value.line() - 1), lines_.size());
  Span span{begin, std::min(std::max(next, begin + 1), lines_.size())};
  while (span.end > begin + 1 && code_of(lines_[span.end - 1]).empty()) --span.end;
  return span;
}

YamlText::Span YamlText::span_of(const std::string& key) const {
  const std::vector<Yaml> entries = root_.entries_as_written();
  for (auto entry = entries.begin(); entry != entries.end(); ++entry) {
    if (canonical_key(entry->key()) == key)
      return span_from(
          *entry, entry + 1 == entries.end() ? lines_.size() : static_cast<std::size_t>(entry[1].line() - 1));
  }
  return {lines_.size(), lines_.size()};
}

void YamlText::set(const std::string& key, const std::string& value) {
  rewrite(key, value.empty() ? Strings() : Strings{key + ": " + value});
}

void YamlText::set_list(const std::string& key, const Strings& items) {
  const Span whole = span_of(key);
  std::vector<Yaml> old;
  if (whole.end > whole.begin && code_of(lines_[whole.begin]).ends_with(':')) {
    for (const Yaml& entry : root_.entries_as_written()) {
      if (canonical_key(entry.key()) == key && entry.is_list()) old = entry.items();
    }
  }
  std::string dash = "  - ";
  std::map<std::string, Strings> layouts;
  for (auto item = old.begin(); item != old.end(); ++item) {
    const Span span =
        span_from(*item, item + 1 == old.end() ? whole.end : static_cast<std::size_t>(item[1].line() - 1));
    if (span.begin == span.end || !trim(lines_[span.begin]).starts_with("- ")) continue;
    dash = lines_[span.begin].substr(0, lines_[span.begin].find('-') + 2);
    Strings& layout = layouts[item->one_line()] = {};
    for (std::size_t line = span.begin; line < span.end; ++line) layout.push_back(code_of(lines_[line]));
    std::erase(layout, "");
  }
  Strings code{key + (items.empty() ? ": []" : ":")};
  for (const std::string& item : items)
    append(code, layouts.contains(item) ? layouts.at(item) : Strings{dash + item});
  rewrite(key, code);
}

void YamlText::rewrite(const std::string& key, const Strings& code) {
  const Span span = span_of(key);
  const auto begin = lines_.begin() + static_cast<std::ptrdiff_t>(span.begin);
  const auto end = lines_.begin() + static_cast<std::ptrdiff_t>(span.end);
  Strings lines(lines_.begin(), begin);
  append(lines, with_comments(code, {begin, end}));
  lines.insert(lines.end(), end, lines_.end());
  adopt(std::move(lines), {key}, text_from(code));
}

void YamlText::remove(const Strings& keys) {
  Strings lines = lines_;
  std::size_t next = lines.size();
  const std::vector<Yaml> entries = root_.entries_as_written();
  for (const Yaml& entry : std::views::reverse(entries)) {
    const Span span = span_from(entry, next);
    next = span.begin;
    if (contains(keys, canonical_key(entry.key())))
      lines.erase(lines.begin() + static_cast<std::ptrdiff_t>(span.begin),
                  lines.begin() + static_cast<std::ptrdiff_t>(span.end));
  }
  adopt(std::move(lines), keys, "");
}

std::string YamlText::source_of(const Strings& keys) const {
  std::string source;
  for (const std::string& key : keys) {
    const Span span = span_of(key);
    for (std::size_t line = span.begin; line < span.end; ++line) source += lines_[line] + "\n";
  }
  return source;
}

void YamlText::put_source(const Strings& keys, const std::string& source) {
  std::set<std::size_t> replaced;
  for (const std::string& key : keys) {
    const Span span = span_of(key);
    for (std::size_t line = span.begin; line < span.end; ++line) replaced.insert(line);
  }
  const std::size_t place = replaced.empty() ? lines_.size() : *replaced.begin();
  Strings lines;
  for (std::size_t line = 0; line <= lines_.size(); ++line) {
    if (line == place) append(lines, lines_in(source));
    if (line < lines_.size() && !replaced.contains(line)) lines.push_back(lines_[line]);
  }
  adopt(std::move(lines), keys, source);
}

void YamlText::adopt(Strings lines, const Strings& keys, const std::string& source) {
  const auto unsafe = [&] {
    return Refusal(Refusal::Kind::invalid,
                   tr("This page cannot change {} in {} without harm to the rest. Edit that file by hand.",
                      keys.front(), file_.string()));
  };
  const Yaml root = [&] {
    try {
      return Yaml::from_text(text_from(lines), file_);
    } catch (const InputError&) {
      throw unsafe();
    }
  }();
  if (meaning_of(root, keys, false) != meaning_of(root_, keys, false) ||
      meaning_of(root, keys, true) != meaning_of(Yaml::from_text(source, file_), keys, true))
    throw unsafe();
  lines_ = std::move(lines);
  root_ = root;
}

std::string changed_map(const Yaml& map, const std::vector<std::pair<std::string, std::string>>& changes) {
  std::vector<std::pair<std::string, std::string>> entries;
  for (const Yaml& entry : map.entries()) entries.emplace_back(entry.key(), entry.one_line());
  for (const auto& change : changes) {
    const auto found = std::ranges::find(entries, change.first,
                                         [](const auto& entry) { return canonical_key(entry.first); });
    (found == entries.end() ? entries.emplace_back() : *found) = change;
  }
  Strings parts;
  for (const auto& [key, value] : entries) {
    if (!value.empty()) parts.push_back(yaml_scalar(key) + ": " + value);
  }
  return "{" + join(parts, ", ") + "}";
}

std::string list_text(const Strings& texts) {
  Strings items;
  for (const std::string& text : texts) items.push_back(yaml_scalar(text));
  return items.empty() ? "" : "[" + join(items, ", ") + "]";
}

}  // namespace judge::authoring
