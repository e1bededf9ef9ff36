#include "markup/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <fmt/core.h>

#include <cctype>
#include <memory>
#include <mutex>

#include "base/text.hpp"
#include "markup/maths.hpp"

namespace judge::markup {
namespace {

class Document {
 public:
  explicit Document(std::string_view markdown) {
    static std::once_flag registered;
    std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
    for (const char* name : {"table", "strikethrough"})
      cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension(name));
    cmark_parser_feed(parser_.get(), markdown.data(), markdown.size());
    root_.reset(cmark_parser_finish(parser_.get()));
  }

  std::string html() const {
    const std::unique_ptr<char, decltype(&std::free)> text(
        cmark_render_html(root_.get(), CMARK_OPT_UNSAFE, cmark_parser_get_syntax_extensions(parser_.get())),
        std::free);
    return text.get();
  }

  /// The first and last line of each block of code, counted from 1.
  std::vector<std::pair<int, int>> code_blocks() const {
    std::vector<std::pair<int, int>> blocks;
    const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(root_.get()),
                                                                       cmark_iter_free);
    while (cmark_iter_next(walk.get()) != CMARK_EVENT_DONE) {
      cmark_node* const node = cmark_iter_get_node(walk.get());
      if (cmark_node_get_type(node) == CMARK_NODE_CODE_BLOCK)
        blocks.emplace_back(cmark_node_get_start_line(node), cmark_node_get_end_line(node));
    }
    return blocks;
  }

 private:
  std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser_{cmark_parser_new(CMARK_OPT_UNSAFE),
                                                                      cmark_parser_free};
  std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root_{nullptr, cmark_node_free};
};

/// Writes each formula as an element, with entities for all that Markdown could take for its own marks.
std::string shield_formulas(std::string_view prose) {
  std::string text;
  std::size_t done = 0;
  for (const Formula& formula : find_formulas(prose)) {
    text += fmt::format(R"({}<span class="{}">)", prose.substr(done, formula.offset - done),
                        formula.display ? kDisplayMaths : kInlineMaths);
    for (const char byte : formula.tex)
      text +=
          (byte & 0x80) != 0 || std::isalnum(byte) != 0 ? std::string(1, byte) : fmt::format("&#{};", +byte);
    text += "</span>";
    done = formula.offset + formula.size;
  }
  return text.append(prose.substr(done));
}

}  // namespace

std::string markdown_to_html(std::string_view markdown, const Pictures& pictures) {
  int line = 1;
  std::string_view rest = markdown;
  const auto take_until = [&](int end_line) {
    std::size_t size = 0;
    for (; line < end_line && size < rest.size(); ++line) size += first_line(rest.substr(size)).size() + 1;
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(taken.size());
    return taken;
  };
  std::string shielded;
  for (const auto& [first, last] : Document(markdown).code_blocks()) {
    shielded += shield_formulas(take_until(first));
    shielded += take_until(last + 1);
  }
  shielded += shield_formulas(rest);
  return clean_html(Document(shielded).html(), pictures, /*find_maths=*/false);
}

}  // namespace judge::markup
