#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>

#include "base/files.hpp"

namespace judge::markup {

/// The Mustache templates in some folders. Each file there is also a partial, by its name.
///
/// [[English|中文]] in a template becomes two elements, of which the style sheet shows one. Values are
/// escaped unless they are in triple braces. Empty strings and lists, and null, count as false.
class Templates {
 public:
  explicit Templates(std::initializer_list<fs::path> folders);

  /// From any thread.
  std::string render(const std::string& name, const nlohmann::ordered_json& values) const;

 private:
  struct Parsed;
  std::map<std::string, std::shared_ptr<Parsed>> pages_;
};

}  // namespace judge::markup
