#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "base/fd.hpp"
#include "base/message.hpp"
#include "base/text.hpp"

namespace YAML {
class Node;
}

namespace judge {

/// A value in a YAML file that a person wrote. Whatever is wrong with it is thrown as an InputError
/// of the form "FILE:LINE: KEY: what is wrong".
class Yaml {
 public:
  /// Reads a file in any encoding that to_utf8 knows.
  static Yaml load(const fs::path& file, Bytes most = mebibytes(1));

  /// Like load, for a file that may name its own legacy encoding under the key `encoding`. If the encoding
  /// has to be guessed, a notice of the guess is added to `notices`.
  static Yaml load_settings(const fs::path& file, std::vector<Message>& notices);

  /// The encoding that such a file names, if its bytes need one; otherwise empty. `file` is for errors.
  static std::string named_encoding(const std::string& bytes, const fs::path& file);

  /// `file` is for errors.
  static Yaml from_text(const std::string& text, const fs::path& file);

  /// An empty map, to use in place of a file that does not exist.
  static Yaml empty(const fs::path& file);

  fs::path file() const { return file_; }
  /// The key that holds this value.
  const std::string& key() const { return key_; }
  /// Where its key is, or if it is an item of a list where it starts. Lines count from 1.
  int line() const { return line_; }
  /// As YAML on one line. Values that mean the same give the same text.
  std::string one_line() const;
  /// The entries of a map, with any repeated keys.
  std::vector<Yaml> entries_as_written() const;
  /// The key as a value of its own, so that errors about it name this line.
  Yaml key_as_value() const;
  bool is_null() const;
  bool is_map() const;
  bool is_list() const;

  /// Returns this map with the repeats of each of `keys` merged into one list or map. Teachers add such
  /// sections by pasting them at the end of the file. Use the result in place of this.
  Yaml joining(const Strings& keys) const;

  /// The values of a map, in file order. Nothing at all counts as an empty map.
  std::vector<Yaml> entries() const;
  /// The items of a list. A single value counts as a list of one.
  std::vector<Yaml> items() const;
  /// Keys match whatever their letter case, and with "-" or a space for "_".
  std::optional<Yaml> find(std::string_view name) const;
  /// Like find, but a key with no value counts as absent.
  std::optional<Yaml> filled(std::string_view name) const;
  Yaml at(std::string_view name) const;

  /// The items or entries under a key; none unless it is filled.
  std::vector<Yaml> items_at(std::string_view name) const;
  std::vector<Yaml> entries_at(std::string_view name) const;
  /// Rejects any other key, suggesting what was meant.
  void allow_keys(const Strings& known) const;
  /// Rejects a `format` key above `newest`; a file without one has format 1.
  void require_format(int newest) const;

  std::string text() const;
  Strings texts() const;
  /// Like text, for what may be code: NULL, null and ~ are those words, and nothing at all is "".
  std::string literal() const;

  /// A command's arguments: a list, or words in one text.
  Strings arguments() const { return is_list() ? texts() : words(text()); }
  /// One text, or {en: ..., zh: ...}.
  Message message() const;
  bool boolean() const;
  std::int64_t integer(std::int64_t low, std::int64_t high) const;
  double real(double low, double high) const;
  /// The result of `parse(text())`, with this place added to any InputError.
  template <class Parse>
  auto parsed(Parse parse) const {
    const std::string typed = text();
    try {
      return parse(typed);
    } catch (const InputError& error) {
      fail(error.what());
    }
  }
  /// The position of this value among `names`.
  std::size_t choice(const Strings& names) const;

  [[noreturn]] void fail(std::string_view what) const;

 private:
  using Source = std::shared_ptr<const std::string>;

  Yaml(const YAML::Node& node, std::string file, int line, std::string key, Source source = {});

  std::shared_ptr<const YAML::Node> node_;
  std::string file_;
  int line_;
  std::string key_;
  /// The whole text; may be null.
  Source source_;
};

/// In quotes, so that YAML reads it as this text whatever it holds. Only a noncharacter becomes U+FFFD.
std::string yaml_string(const std::string& text);
/// The same, with quotes only if it needs them.
std::string yaml_scalar(const std::string& text);
/// A list of strings in quotes, in brackets.
std::string yaml_strings(const Strings& texts);
/// What Yaml::message reads: one string, or `{en, zh}` if the two differ.
std::string yaml_message(const Message& text);
/// A key in the form in which Yaml::find compares it.
std::string canonical_key(std::string_view key);

}  // namespace judge
