#pragma once

// A workbook is a zip of XML parts (ECMA-376, part 1, section 18). xl/workbook.xml lists the sheets, a cell
// holds a number or the position of a shared string, and its style's number format says how it is shown.

#include <functional>
#include <pugixml.hpp>

#include "base/files.hpp"
#include "sheet/table.hpp"

namespace judge::xlsx {

inline constexpr Bytes kLargestUnpacked = mebibytes(64);
inline constexpr const char* kWorkbookPart = "xl/workbook.xml";

/// The parts of a workbook, whose names may be given in any letter case. Methods throw InputError.
class Parts {
 public:
  struct ListedSheet {
    std::string name;
    std::string part;
    bool is_hidden = false;
  };

  /// A Word document is such a package too, with another `main` part.
  explicit Parts(std::string_view bytes, const char* main = kWorkbookPart);

  std::vector<ListedSheet> sheets() const;
  /// The root element, or an empty node if there is no such part.
  pugi::xml_node open(const std::string& part, pugi::xml_document& document) const;
  void replace(const std::string& part, const pugi::xml_document& document);
  std::string zipped() const;

 private:
  FileSet parts_;
  /// The parts' own names, by their lower case.
  std::map<std::string, std::string> names_;
};

/// These three pass over the prefix that some programs give every name, as in <x:row>.
std::string_view local_name(std::string_view name);
pugi::xml_node child(pugi::xml_node parent, std::string_view name);
std::vector<pugi::xml_node> children(pugi::xml_node parent, std::string_view name);

/// Row 7 and column 2 for "C7".
CellPlace place_of(std::string_view reference);

/// A range of cells that is shown as one. Only its first cell has a value.
struct MergedRange {
  CellPlace first;
  CellPlace last;
  pugi::xml_node node;
};

std::vector<MergedRange> merged_ranges(pugi::xml_node sheet);

/// Visits a sheet's cells in order. A file may leave out the place of one that follows another.
void for_each_cell(pugi::xml_node sheet, const std::function<void(CellPlace, pugi::xml_node)>& visit);

}  // namespace judge::xlsx
