#include "web/course/hand_in_tree.hpp"

#include "base/encoding.hpp"
#include "course/judging.hpp"
#include "report/listing.hpp"
#include "sheet/docx.hpp"

namespace judge::web {
namespace {

/// Past this much in all, a file that has no comment is only a link.
constexpr std::size_t kMostTextShown = std::size_t{2} << 20;

std::string media_type_of(std::string_view bytes) {
  if (bytes.starts_with("%PDF-")) return "application/pdf";
  if (bytes.starts_with("\x89PNG")) return "image/png";
  if (bytes.starts_with("GIF8") && is_binary(bytes)) return "image/gif";
  return bytes.starts_with("\xFF\xD8\xFF") ? "image/jpeg" : "";
}

TreeFile document_file(const std::string& path, std::string bytes, const std::string& encoding) {
  TreeFile file{.path = path, .media_type = media_type_of(bytes)};
  if (lowercase(path).ends_with(".docx")) {
    file.text = docx_text(bytes);
  } else if (file.media_type.empty() && !is_binary(bytes)) {
    file.text = valid_utf8(with_unix_newlines(to_utf8(bytes, encoding_if_needed(bytes, encoding))));
  }
  file.bytes = std::move(bytes);
  return file;
}

}  // namespace

std::int64_t TreeFile::lines() const {
  return text ? std::ranges::count(text->substr(0, text->find_last_not_of('\n') + 1), '\n') + 1 : 1;
}

std::vector<TreeFile> tree_of(const CourseRequest& context, const tables::Store& store,
                              const tables::HandIn& hand_in) {
  const course::Activity& activity = *context.course().activity(hand_in.activity);
  const toolchain::Submission program = stored_program(store, activity, hand_in, context.languages());
  std::vector<TreeFile> tree;
  for (const auto& [path, bytes] : program.files) {
    // A project's program holds only the checksums of its documents.
    if (is_document(path)) continue;
    tree.push_back(report::is_listed(program, path)
                       ? TreeFile{path, bytes, valid_utf8(with_unix_newlines(text_of(program, path))),
                                  program.language->syntax}
                       : document_file(path, bytes, program.encoding));
  }
  if (!course::source_of(store, hand_in.id).others.empty()) {
    for (auto& [path, bytes] : intake::documents_in(course::files_sent(store, hand_in.id),
                                                    context.languages(), activity.encoding)) {
      const auto is_same = [&](const TreeFile& each) { return each.bytes == bytes; };
      if (std::ranges::none_of(tree, is_same))
        tree.push_back(document_file(path, std::move(bytes), activity.encoding));
    }
  }
  std::int64_t next = 1;
  for (TreeFile& file : tree)
    file.first_line = std::exchange(next, next + (file.text ? std::ranges::count(*file.text, '\n') : 0) + 1);
  return tree;
}

Json tree_view(const std::vector<TreeFile>& tree, const tables::HandIn& hand_in,
               const std::map<std::int64_t, std::string>& beneath) {
  Json files = Json::array();
  std::size_t shown = 0;
  for (const TreeFile& file : tree) {
    std::map<int, std::string> own;
    const std::int64_t end = &file == &tree.back() ? INT64_MAX : std::next(&file)->first_line;
    for (auto each = beneath.lower_bound(file.first_line); each != beneath.lower_bound(end); ++each)
      own[static_cast<int>(std::min(each->first - file.first_line + 1, file.lines()))] += each->second;
    Json view{{"position", files.size()},
              {"path", printable(file.path)},
              {"link", fmt::format("/submissions/{}/files/{}", hand_in.id, files.size())},
              {"is_pdf", file.media_type == "application/pdf"},
              {"is_picture", file.media_type.starts_with("image/")},
              {"is_prose", !file.grammar},
              {"has_comments", !own.empty()}};
    if (file.text && (shown < kMostTextShown || !own.empty())) {
      const std::string listing = file.grammar ? report::listing_html(*file.text, *file.grammar, {}, {}, own)
                                               : report::text_listing_html(*file.text, own);
      shown += listing.size();
      view["listing"] = listing;
    } else {
      view["comments"] = own[1];
    }
    files.push_back(std::move(view));
  }
  return {{"files", files}, {"is_several", tree.size() > 1}};
}

}  // namespace judge::web
