// A workbook is a zip of XML parts (ECMA-376, part 1, section 18). xl/workbook.xml lists the sheets, a cell
// holds a number or the position of a shared string, and its style's number format says how it is shown.

#include <fmt/format.h>

#include <cmath>
#include <pugixml.hpp>

#include "archive/reader.hpp"
#include "base/files.hpp"
#include "sheet/xlsx.hpp"

namespace judge {
namespace {

constexpr archive::Limits kLimits{5'000, mebibytes(64)};

/// Some programs give every name a prefix, as in <x:row>.
std::string_view local_name(std::string_view name) {
  return name.substr(name.find(':') + 1);
}

std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node node : parent) {
    if (local_name(node.name()) == name) found.push_back(node);
  }
  return found;
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
  return parent.find_child([&](pugi::xml_node node) { return local_name(node.name()) == name; });
}

/// A string may be in runs of different fonts. Its phonetic hints are left out.
std::string text_in(pugi::xml_node string) {
  std::string text = child(string, "t").child_value();
  for (const pugi::xml_node run : children(string, "r")) text += child(run, "t").child_value();
  return replace_all(std::move(text), "_x000D_", "");
}

struct NumberFormat {
  bool is_date = false;
  /// The number of digits that a format such as 00000000 pads to.
  std::size_t digits = 0;
};

NumberFormat number_format(int id, std::string_view code) {
  // Formats from 27 on are the dates of East Asian versions.
  if (code.empty()) return {(id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58)};
  if (code.find_first_not_of('0') == std::string_view::npos) return {false, code.size()};
  const std::string lower = lowercase(code);
  return {has_text(lower, "yy") || has_text(lower, "h:mm") || has_text(lower, "m/d")};
}

/// 2 for "C7".
std::size_t column_of(std::string_view reference) {
  std::size_t column = 0;
  for (const char letter : reference.substr(0, 4)) {
    if (letter >= 'A' && letter <= 'Z') column = column * 26 + static_cast<std::size_t>(letter - 'A') + 1;
  }
  return column - 1;
}

class WorkbookReader {
 public:
  explicit WorkbookReader(std::string_view bytes) {
    const Fd file = Fd::in_memory(bytes);
    archive::Reader reader(file, "the workbook", kLimits);
    while (const std::optional<archive::Entry> entry = reader.next()) {
      if (!entry->name.ends_with(".xml") && !entry->name.ends_with(".rels")) continue;
      std::string& part = parts_[lowercase(entry->name)];
      reader.read([&](std::string_view piece) { part += piece; });
    }
    if (!parts_.contains("xl/workbook.xml"))
      throw InputError("it is not an .xlsx workbook; in the spreadsheet, save it as one, or as CSV");
    read_strings();
    read_formats();
  }

  std::vector<Worksheet> read() {
    pugi::xml_document relations;
    std::map<std::string, std::string> targets;
    for (const pugi::xml_node relation : open("xl/_rels/workbook.xml.rels", relations))
      targets[relation.attribute("Id").value()] = relation.attribute("Target").value();
    pugi::xml_document document;
    const pugi::xml_node book = open("xl/workbook.xml", document);
    counts_from_1904_ = child(book, "workbookPr").attribute("date1904").as_bool();
    std::vector<Worksheet> sheets;
    for (const pugi::xml_node sheet : children(child(book, "sheets"), "sheet")) {
      if (has_text(lowercase(sheet.attribute("state").value()), "hidden")) continue;
      const std::string& target = targets[sheet
                                              .find_attribute([](pugi::xml_attribute attribute) {
                                                return local_name(attribute.name()) == "id";
                                              })
                                              .value()];
      sheets.push_back({sheet.attribute("name").value(),
                        read_sheet(target.starts_with('/') ? target.substr(1) : "xl/" + target)});
    }
    return sheets;
  }

 private:
  /// The root element, or an empty node if there is no such part. A part can be opened once.
  pugi::xml_node open(const std::string& name, pugi::xml_document& document) {
    const auto part = parts_.extract(lowercase(name));
    if (part && !document.load_buffer(part.mapped().data(), part.mapped().size(),
                                      pugi::parse_default | pugi::parse_ws_pcdata_single))
      throw InputError("its part " + in_quotes(name) + " is damaged");
    return document.document_element();
  }

  void read_strings() {
    pugi::xml_document document;
    for (const pugi::xml_node string : children(open("xl/sharedStrings.xml", document), "si"))
      strings_.push_back(text_in(string));
  }

  void read_formats() {
    pugi::xml_document document;
    const pugi::xml_node styles = open("xl/styles.xml", document);
    std::map<int, std::string> codes;
    for (const pugi::xml_node format : children(child(styles, "numFmts"), "numFmt"))
      codes[format.attribute("numFmtId").as_int()] = format.attribute("formatCode").value();
    for (const pugi::xml_node style : children(child(styles, "cellXfs"), "xf")) {
      const int id = style.attribute("numFmtId").as_int();
      formats_.push_back(number_format(id, codes[id].substr(0, 100)));
    }
  }

  std::string shown(double number, const NumberFormat& format) const {
    if (format.is_date && number >= 0 && number < 1e6) {
      const double days_before_1970 = counts_from_1904_ ? 24'107 : 25'569;
      const std::chrono::seconds time(std::llround((number - days_before_1970) * 86'400));
      return to_string(Moment(time), TimeZone::utc());
    }
    // A spreadsheet keeps 15 digits. A longer id has lost its last ones, and shows that by its exponent.
    const std::string text = fmt::format("{:.15g}", number);
    const bool is_padded = text.size() < format.digits && std::ranges::all_of(text, is_digit);
    return is_padded ? std::string(format.digits - text.size(), '0') + text : text;
  }

  std::string text_of(pugi::xml_node cell) const {
    const std::string_view type = cell.attribute("t").value();
    std::string value = child(cell, "v").child_value();
    if (type == "inlineStr") return text_in(child(cell, "is"));
    if (type == "s") {
      const std::size_t position = parse_number<std::size_t>(value).value_or(SIZE_MAX);
      if (position >= strings_.size()) throw InputError("a cell names a text that the workbook lacks");
      return strings_[position];
    }
    const std::optional<double> number = parse_number<double>(value);
    if (!number || (!type.empty() && type != "n")) return value;
    const std::size_t style = cell.attribute("s").as_uint();
    return shown(*number, style < formats_.size() ? formats_[style] : NumberFormat());
  }

  Table read_sheet(const std::string& part) {
    pugi::xml_document document;
    Table table;
    std::size_t number = 0;
    for (const pugi::xml_node row : children(child(open(part, document), "sheetData"), "row")) {
      number = std::max<std::size_t>(number + 1, row.attribute("r").as_uint());
      std::size_t column = 0;
      for (const pugi::xml_node cell : children(row, "c")) {
        if (const pugi::xml_attribute reference = cell.attribute("r")) column = column_of(reference.value());
        const std::string text = text_of(cell);
        // One shared string can fill any number of cells.
        size_ += Bytes(std::ssize(text));
        if (size_ > kLimits.size)
          throw InputError("it holds more than " + to_string(kLimits.size) + " of text");
        if (!text.empty()) table.put(number, column, valid_utf8(text));
        ++column;
      }
    }
    return table;
  }

  FileSet parts_;
  Strings strings_;
  std::vector<NumberFormat> formats_;
  bool counts_from_1904_ = false;
  Bytes size_;
};

}  // namespace

std::vector<Worksheet> read_xlsx(std::string_view bytes) {
  return WorkbookReader(bytes).read();
}

}  // namespace judge
