#include "sheet/docx.hpp"

#include "sheet/xlsx_package.hpp"

namespace judge {
namespace {

constexpr const char* kDocumentPart = "word/document.xml";

class Paragraphs : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& node) override {
    const std::string_view name = xlsx::local_name(node.name());
    if (name == "t") text += node.text().get();
    if (name == "tab" && xlsx::local_name(node.parent().name()) == "r") text += '\t';
    if ((name == "p" || name == "br") && !text.empty()) text += '\n';
    return true;
  }

  std::string text;
};

}  // namespace

std::optional<std::string> docx_text(std::string_view bytes) {
  try {
    pugi::xml_document document;
    pugi::xml_node root = xlsx::Parts(bytes, kDocumentPart).open(kDocumentPart, document);
    if (root.empty()) return std::nullopt;
    Paragraphs paragraphs;
    root.traverse(paragraphs);
    return valid_utf8(paragraphs.text);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace judge
