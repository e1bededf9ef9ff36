#pragma once

#include <functional>

#include "base/fd.hpp"
#include "sheet/table.hpp"

namespace judge {

struct Worksheet {
  std::string name;
  Table table;
};

/// The visible sheets of an .xlsx workbook, with each cell as text. A number keeps the leading zeros that its
/// format shows, a date becomes "2027-03-01 09:00:00", and a formula gives its last result. Throws
/// InputError, as it does past 64 MiB unpacked.
std::vector<Worksheet> read_xlsx(std::string_view bytes);

/// Cells are text, except numbers in the columns for which `holds_numbers`. The first row is bold. Throws
/// Error.
void write_xlsx(const fs::path& file, const std::vector<Strings>& rows,
                const std::function<bool(std::size_t column)>& holds_numbers);

}  // namespace judge
