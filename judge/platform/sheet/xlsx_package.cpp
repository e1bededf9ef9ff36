#include "sheet/xlsx_package.hpp"

#include <set>
#include <sstream>

#include "archive/reader.hpp"
#include "archive/writer.hpp"

namespace judge::xlsx {
namespace {

constexpr std::size_t kMostParts = 5'000;
/// A cell with a value has about six nodes, and the parser takes up to 64 bytes for each.
constexpr std::size_t kMostNodes = 6'000'000;

/// At least the number of its elements, attributes and texts.
std::size_t nodes_in(std::string_view xml) {
  std::size_t nodes = 0;
  char before = 0;
  for (const char byte : xml) {
    if (byte == '=' || (before == '<' && byte != '/') || (before == '>' && byte != '<')) ++nodes;
    before = byte;
  }
  return nodes;
}

}  // namespace

Parts::Parts(std::string_view bytes, const char* main) {
  const Fd file = Fd::in_memory(bytes);
  archive::Reader reader(file, "the workbook", {kMostParts, kLargestUnpacked});
  while (const std::optional<archive::ArchivedFile> entry = reader.next()) {
    names_[lowercase(entry->name)] = entry->name;
    std::string& part = parts_[entry->name];
    reader.read([&](std::string_view piece) { part += piece; });
  }
  if (!names_.contains(main))
    throw InputError("it is not an .xlsx workbook; in the spreadsheet, save it as one, or as CSV");
}

std::vector<Parts::ListedSheet> Parts::sheets() const {
  pugi::xml_document document;
  std::map<std::string, std::string> targets;
  for (const pugi::xml_node relation : open("xl/_rels/workbook.xml.rels", document))
    targets[relation.attribute("Id").value()] = relation.attribute("Target").value();
  const auto is_id = [](pugi::xml_attribute attribute) { return local_name(attribute.name()) == "id"; };
  std::vector<ListedSheet> found;
  std::set<std::string> taken;
  for (const pugi::xml_node sheet : children(child(open(kWorkbookPart, document), "sheets"), "sheet")) {
    const std::string& target = targets[sheet.find_attribute(is_id).value()];
    const std::string part = lowercase(target.starts_with('/') ? target.substr(1) : "xl/" + target);
    // A part belongs to one sheet, so that a small file cannot have it read over and over.
    if (!taken.insert(part).second) continue;
    found.push_back({sheet.attribute("name").value(), part,
                     has_text(lowercase(sheet.attribute("state").value()), "hidden")});
  }
  return found;
}

pugi::xml_node Parts::open(const std::string& part, pugi::xml_document& document) const {
  const auto name = names_.find(lowercase(part));
  if (name == names_.end()) return {};
  const std::string& xml = parts_.at(name->second);
  if (nodes_in(xml) > kMostNodes)
    throw InputError(
        "a sheet has more than about a million cells, counting empty ones that have a format; copy the rows "
        "that matter to a new workbook");
  if (!document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_ws_pcdata_single))
    throw InputError("its part " + in_quotes(part) + " is damaged");
  return document.document_element();
}

void Parts::replace(const std::string& part, const pugi::xml_document& document) {
  std::ostringstream xml;
  xml << R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)" << '\n';
  document.save(xml, "", pugi::format_raw | pugi::format_no_declaration, pugi::encoding_utf8);
  parts_.at(names_.at(lowercase(part))) = std::move(xml).str();
}

std::string Parts::zipped() const {
  return archive::zip(parts_);
}

std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node node : parent) {
    if (local_name(node.name()) == name) found.push_back(node);
  }
  return found;
}

CellPlace place_of(std::string_view reference) {
  const std::string_view letters = reference.substr(0, reference.find_first_of("0123456789"));
  std::size_t column = 0;
  for (const char letter : letters.substr(0, 4)) {
    if (letter >= 'A' && letter <= 'Z') column = column * 26 + static_cast<std::size_t>(letter - 'A') + 1;
  }
  return {parse_number<std::size_t>(reference.substr(letters.size())).value_or(0), column - 1};
}

std::vector<MergedRange> merged_ranges(pugi::xml_node sheet) {
  std::vector<MergedRange> ranges;
  for (const pugi::xml_node node : children(child(sheet, "mergeCells"), "mergeCell")) {
    const Strings corners = split(node.attribute("ref").value(), ":");
    if (corners.size() == 2) ranges.push_back({place_of(corners[0]), place_of(corners[1]), node});
  }
  return ranges;
}

void for_each_cell(pugi::xml_node sheet, const std::function<void(CellPlace, pugi::xml_node)>& visit) {
  CellPlace place;
  for (const pugi::xml_node row : children(child(sheet, "sheetData"), "row")) {
    place = {std::max<std::size_t>(place.row + 1, row.attribute("r").as_uint()), 0};
    for (const pugi::xml_node cell : children(row, "c")) {
      if (const pugi::xml_attribute given = cell.attribute("r"))
        place.column = place_of(given.value()).column;
      visit(place, cell);
      ++place.column;
    }
  }
}

}  // namespace judge::xlsx
