#pragma once

#include <functional>
#include <map>

#include "authoring/yaml_text.hpp"

namespace judge::authoring {

/// The fields of a page, by their names. Those of a list are named as in "samples.0.in".
using Form = std::map<std::string, std::string, std::less<>>;

/// Without space around it; empty if there is no such field.
std::string field_of(const Form& form, std::string_view name);

/// The prefixes of a list's rows, such as "samples.0", in order.
Strings rows_of(const Form& form, const std::string& list);

/// Throws Refusal with `advice` if the field is filled, and `parse` throws InputError on it.
void require_readable(const Form& typed, std::string_view field,
                      const std::function<void(const std::string&)>& parse, const Message& advice);

/// A field as a value for YamlText::set, which takes the key out if the field is empty.
std::string scalar_or_nothing(const std::string& text);

/// Tags that were typed with commas between them, as a list on one line; empty if there are none.
std::string tags_text(const std::string& typed);

/// Fills in KEY_en and KEY_zh.
void read_message(const Yaml& root, const std::string& key, Form& form);
/// Fills in tags, level and practice.
void read_label_fields(const Yaml& root, Form& form);
/// These write a key only if `typed` differs from `shown`. An empty field takes its key out.
void write_message(const Form& shown, const Form& typed, const std::string& key, YamlText& file);
void write_label_fields(const Form& shown, const Form& typed, YamlText& file);
void write_flag(const Form& shown, const Form& typed, const std::string& key, YamlText& file);
void write_scalar(const Form& shown, const Form& typed, const std::string& key, YamlText& file);

}  // namespace judge::authoring
