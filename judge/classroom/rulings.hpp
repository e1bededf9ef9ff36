#pragma once

#include <set>

#include "base/message.hpp"
#include "classroom/mapping.hpp"

namespace judge::classroom {

/// What the assignment file says of the files in a download.
class Rulings {
 public:
  explicit Rulings(const std::vector<Ruling>& rulings);

  /// Those on the file and on its folders, as one in which the nearer prevails. Its `path` is that of the
  /// file only if a ruling names the file itself.
  Ruling on(const std::string& file);

  /// For each that had no effect: no file was asked about that it covers, or its file is still `unmatched`.
  std::vector<Message> warnings(const std::vector<Loose>& unmatched) const;

 private:
  std::map<std::string, const Ruling*> by_path_;
  std::set<std::string> used_;
};

}  // namespace judge::classroom
