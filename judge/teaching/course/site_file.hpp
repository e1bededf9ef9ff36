#pragma once

// The file that lists a site's courses. docs/sites.md describes it.

#include "base/yaml.hpp"

namespace judge::course {

struct SiteFile {
  Message name{};
  /// As the file has them: from its own folder, unless they are absolute.
  Strings courses{};
  /// The ids of courses.
  Strings archived{};
  Strings admins{};
  /// These two are as in a course file, and are for the site's own pages.
  std::optional<bool> chinese{};
  Strings trusted_proxies{};
};

/// `otherwise` is the answer if it cannot be read.
bool is_site_file(const fs::path& path, bool otherwise = false);
/// Throws InputError.
SiteFile read_site_file(const Yaml& root);

}  // namespace judge::course
