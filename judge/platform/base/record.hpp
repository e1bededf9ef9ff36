#pragma once

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/message.hpp"
#include "base/text.hpp"

namespace judge {

/// Specialise this for a type that is stored by name. Any other enumeration is stored by position, so its new
/// values must go last.
template <class Enumeration>
struct StoredByName;

/// A third argument to `visit`, for a field that is left out while it is empty. Such a field can be added to
/// a record without changing the bytes, and so the digest, of those that do not use it.
struct UnlessEmpty {};

/// Stores values as JSON or CBOR. `Fields::fields(value, visit)` lists each type's fields once, for both
/// directions. A field that a record lacks keeps its default, so fields can be added without a new format.
template <class Fields>
class Record {
 public:
  using Json = nlohmann::json;
  using Relocate = std::function<fs::path(const fs::path&)>;

  /// `relocate` rewrites every path that is not empty.
  explicit Record(Relocate relocate = {}) : relocate_(std::move(relocate)) {}

  /// CBOR, unlike JSON's text, keeps bytes that are not UTF-8.
  template <class Value>
  std::string encode(Value value, int format) const {
    Json record = write(value);
    record["format"] = format;
    std::string bytes;
    Json::to_cbor(record, bytes);
    return bytes;
  }

  /// Throws if the bytes are damaged, or in a format after `newest`.
  template <class Value>
  Value decode(std::string_view bytes, int newest) const {
    const Json record = Json::from_cbor(bytes);
    if (record.at("format").get<int>() > newest) throw Error("this was stored by a newer judge");
    Value value;
    read(record, value);
    return value;
  }

  template <class Value>
  Json write(Value& value) const {
    if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
      return value;
    } else if constexpr (requires { StoredByName<Value>::name(value); }) {
      return StoredByName<Value>::name(value);
    } else if constexpr (std::is_enum_v<Value>) {
      return static_cast<int>(value);
    } else if constexpr (std::is_same_v<Value, fs::path>) {
      return relocated(value).native();
    } else if constexpr (requires { value.count(); }) {
      return value.count();
    } else if constexpr (requires { value.time_since_epoch(); }) {
      return value.time_since_epoch().count();
    } else {
      return write_compound(value);
    }
  }

  template <class Value>
  void read(const Json& json, Value& value) const {
    if constexpr (std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>) {
      json.get_to(value);
    } else if constexpr (requires { StoredByName<Value>::name(value); }) {
      value = StoredByName<Value>::named(json.get<std::string>());
    } else if constexpr (std::is_enum_v<Value>) {
      value = static_cast<Value>(json.get<int>());
    } else if constexpr (std::is_same_v<Value, fs::path>) {
      value = relocated(json.get<std::string>());
    } else if constexpr (requires { value.count(); }) {
      value = Value(json.get<std::int64_t>());
    } else if constexpr (requires { value.time_since_epoch(); }) {
      value = Value(typename Value::duration(json.get<std::int64_t>()));
    } else {
      read_compound(json, value);
    }
  }

 private:
  fs::path relocated(const fs::path& path) const {
    return relocate_ && !path.empty() ? relocate_(path) : path;
  }

  template <class Value, class Visit>
  static void fields(Value& value, Visit visit) {
    if constexpr (std::is_same_v<Value, Message>) {
      visit("en", value.en);
      visit("zh", value.zh);
    } else if constexpr (requires { value.second; }) {
      visit("first", value.first);
      visit("second", value.second);
    } else {
      Fields::fields(value, visit);
    }
  }

  template <class Value>
  static bool is_empty(const Value& value) {
    if constexpr (requires { value.has_value(); }) {
      return !value;
    } else if constexpr (std::is_scalar_v<Value>) {
      return value == Value();
    } else {
      return value.empty();
    }
  }

  template <class Value>
  Json write_compound(Value& value) const {
    Json json = Json::array();
    if constexpr (requires { value.has_value(); }) {
      json = value ? write(*value) : Json();
    } else if constexpr (requires { typename Value::mapped_type; }) {
      for (auto& [stored, item] : value) {
        typename Value::key_type key = stored;
        json.push_back(Json::array({write(key), write(item)}));
      }
    } else if constexpr (requires { value.begin(); }) {
      for (auto& item : value) json.push_back(write(item));
    } else {
      json = Json::object();
      fields(value, [&](const char* name, auto& field, [[maybe_unused]] auto... unless_empty) {
        if constexpr (sizeof...(unless_empty) > 0) {
          if (is_empty(field)) return;
        }
        json[name] = this->write(field);
      });
    }
    return json;
  }

  template <class Value>
  void read_compound(const Json& json, Value& value) const {
    if constexpr (requires { value.has_value(); }) {
      value.reset();
      if (!json.is_null()) read(json, value.emplace(typename Value::value_type{}));
    } else if constexpr (requires { typename Value::mapped_type; }) {
      value.clear();
      for (const Json& item : json) {
        typename Value::key_type key{};
        read(item.at(0), key);
        read(item.at(1), value[key]);
      }
    } else if constexpr (requires { value.begin(); }) {
      value.clear();
      for (const Json& item : json) read(item, value.emplace_back());
    } else {
      fields(value, [&](const char* name, auto& field, auto...) {
        if (const auto found = json.find(name); found != json.end()) this->read(*found, field);
      });
    }
  }

  Relocate relocate_;
};

}  // namespace judge
