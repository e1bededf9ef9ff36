#pragma once

// All the files of a hand-in, as a marker reads them.

#include "web/course/request.hpp"

namespace judge::web {

struct TreeFile {
  std::string path{};
  std::string bytes{};
  /// In UTF-8; nothing if it has none to show. That of a Word document has a line for each paragraph.
  std::optional<std::string> text{};
  /// Nothing unless it is code.
  std::optional<syntax::Grammar> grammar{};
  /// For a PDF or a picture, which a browser can show and which runs no script as this site's; else empty.
  std::string media_type{};
  /// A comment is stored under one number, which counts through all the files. This is that of its first
  /// line.
  std::int64_t first_line = 1;

  /// One that has no text has one, for comments on the whole of it.
  std::int64_t lines() const;
};

/// The program's files, and then the documents that came beside it.
std::vector<TreeFile> tree_of(const CourseRequest& context, const tables::Store& store,
                              const tables::HandIn& hand_in);

/// For course/tree.html. `beneath` is HTML to put under some lines, by their numbers through all the files.
Json tree_view(const std::vector<TreeFile>& tree, const tables::HandIn& hand_in,
               const std::map<std::int64_t, std::string>& beneath);

}  // namespace judge::web
