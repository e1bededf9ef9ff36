#pragma once

#include "base/yaml.hpp"

namespace judge::authoring {

/// The text of a YAML file, edited one top-level key at a time. yaml-cpp would drop the comments. Here all
/// other lines stay as they are, and so do the comments of the key that changes. Each edit is parsed again,
/// and throws InputError unless it changed that key alone. Keys are given in their canonical form.
class YamlText {
 public:
  /// `encoding` is that of bytes that are not Unicode, or empty to detect it. `file` is for errors.
  YamlText(std::string_view bytes, fs::path file, const std::string& encoding = "");
  /// For a file that may name its own encoding.
  static YamlText load_settings(const fs::path& file);

  const Yaml& root() const { return root_; }
  /// In UTF-8, with the file's own line ends.
  std::string text() const;

  /// `value` is YAML on one line. If it is empty, the key is taken out.
  void set(const std::string& key, const std::string& value);
  /// Writes an item on each line. One whose Yaml::one_line is among `items` keeps its layout.
  void set_list(const std::string& key, const Strings& items);

  /// Takes out each repeat of these keys, with the comments among its lines.
  void remove(const Strings& keys);

  /// The lines of these keys, as they are written.
  std::string source_of(const Strings& keys) const;
  /// Puts `source`, which may have no other keys, in the place of those lines.
  void put_source(const Strings& keys, const std::string& source);

 private:
  /// Positions among the lines.
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  /// Ends before the comments and empty lines that come ahead of line `next`.
  Span span_from(const Yaml& value, std::size_t next) const;
  /// An empty one at the end if the file lacks the key.
  Span span_of(const std::string& key) const;
  void rewrite(const std::string& key, const Strings& code);
  void adopt(Strings lines, const Strings& keys, const std::string& source);

  fs::path file_;
  bool has_returns_ = false;
  Strings lines_;
  Yaml root_ = Yaml::empty(file_);
};

/// A map on one line, with the entries of `map` and then `changes`, whose values are YAML. An empty value
/// takes its key out.
std::string changed_map(const Yaml& map, const std::vector<std::pair<std::string, std::string>>& changes);

/// A list on one line; empty if it has no items.
std::string list_text(const Strings& texts);

}  // namespace judge::authoring
