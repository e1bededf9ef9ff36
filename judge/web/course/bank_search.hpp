#pragma once

#include "web/course/request.hpp"

namespace judge::web {

/// What the query of a list of problems asks for: the words "q", a "tag", a "level" and a "page".
class BankSearch {
 public:
  explicit BankSearch(const CourseRequest& context);

  /// Is given each problem in turn. Returns whether it matches and is on the page. `more_text` gives whatever
  /// else may be searched, and is called only if the title, the id and the tags do not suffice.
  bool lists(const BankEntry& entry, const std::function<std::string()>& more_text = {});
  /// For course/bank_search.html and course/bank_pages.html, once every problem has been given.
  Json view() const;

  static Json labels_view(const BankLabels& labels);

 private:
  http::Fields query_;
  Strings words_;
  int level_;
  std::size_t page_;
  std::size_t matches_ = 0;
  /// As each was first written, by its folded form.
  std::map<std::string, std::string> tags_;
};

}  // namespace judge::web
