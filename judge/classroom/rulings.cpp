#include "classroom/rulings.hpp"

#include <fmt/format.h>

#include "base/unicode.hpp"

namespace judge::classroom {

Rulings::Rulings(const std::vector<Ruling>& rulings) {
  for (const Ruling& ruling : rulings) by_path_[composed(ruling.path)] = &ruling;
}

Ruling Rulings::on(const std::string& file) {
  Ruling merged;
  const fs::path whole = composed(file);
  bool is_nearest = true;
  for (fs::path path = whole; !path.empty(); path = path.parent_path()) {
    const auto found = by_path_.find(path);
    if (found == by_path_.end()) continue;
    used_.insert(found->first);
    const Ruling& ruling = *found->second;
    if (path == whole) merged.path = file;
    if (std::exchange(is_nearest, false)) merged.ignore = ruling.ignore;
    if (merged.students.empty()) merged.students = ruling.students;
    if (!merged.task) merged.task = ruling.task;
    if (merged.language.empty()) merged.language = ruling.language;
  }
  return merged;
}

std::vector<Message> Rulings::warnings(const std::vector<Loose>& unmatched) const {
  std::vector<Message> list;
  for (const auto& [path, ruling] : by_path_) {
    if (used_.contains(path)) continue;
    list.push_back(tr("the assignment file rules on {}, which is not in the download", printable(path)));
  }
  for (const Loose& loose : unmatched) {
    if (!by_path_.contains(composed(loose.file))) continue;
    list.push_back(
        tr("the assignment file rules on {}, but it is still not graded: {}", loose.file, loose.reason));
  }
  return list;
}

}  // namespace judge::classroom
