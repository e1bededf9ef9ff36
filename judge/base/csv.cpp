#include "base/csv.hpp"

#include <csv.h>

#include <memory>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/files.hpp"

namespace judge {
namespace {

constexpr std::size_t kRowsBeforeHeader = 20;

std::vector<Strings> parse(std::string_view text, char separator, const fs::path& file) {
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_space_func(&parser, [](unsigned char byte) { return byte == ' ' ? 1 : 0; });
  std::vector<Strings> rows(1);
  const auto cell = [](void* bytes, std::size_t size, void* table) {
    static_cast<std::vector<Strings>*>(table)->back().emplace_back(
        size == 0 ? std::string_view() : std::string_view(static_cast<const char*>(bytes), size));
  };
  const auto row = [](int, void* table) { static_cast<std::vector<Strings>*>(table)->emplace_back(); };
  if (csv_parse(&parser, text.data(), text.size(), cell, row, &rows) != text.size())
    throw InputError("cannot read " + file.string() + ": " + csv_strerror(csv_error(&parser)));
  csv_fini(&parser, cell, row, &rows);
  rows.pop_back();
  return rows;
}

bool looks_like_formula(std::string_view cell) {
  const std::string_view start = trim(cell);
  if (start.size() < 2 || parse_number<double>(replace_all(std::string(start), ",", "."))) return false;
  return has_text("=+-@", start.substr(0, 1)) ||
         contains(Strings{"＝", "＋", "－", "＠"}, start.substr(0, 3));
}

}  // namespace

Sheet read_sheet(const fs::path& file, const std::function<bool(std::string_view)>& is_heading,
                 const std::string& encoding) {
  const std::string bytes = read_file(file, mebibytes(16));
  if (bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0"))
    throw InputError(file.string() + " is a workbook; in the spreadsheet, choose Save As, then CSV");
  const std::string text =
      with_unix_newlines(to_utf8(bytes, is_utf8(bytes) || has_byte_order_mark(bytes) ? "" : encoding));
  if (!is_utf8(text) || has_text(text, std::string_view("\0", 1))) {
    throw InputError("cannot tell the encoding of " + file.string() +
                     "; save it as \"CSV UTF-8\", or add --encoding gbk");
  }
  Sheet best;
  std::pair<std::ptrdiff_t, std::size_t> best_fit{-1, 0};
  for (const char separator : {',', ';', '\t'}) {
    Sheet sheet{parse(text, separator, file), separator};
    std::pair<std::ptrdiff_t, std::size_t> fit{0, 0};
    for (std::size_t index = 0; index < std::min(sheet.rows.size(), kRowsBeforeHeader); ++index) {
      const std::ptrdiff_t headings = std::ranges::count_if(sheet.rows[index], is_heading);
      if (headings > fit.first) sheet.header = index;
      fit = {std::max(fit.first, headings), fit.second + sheet.rows[index].size()};
    }
    if (fit <= best_fit) continue;
    best = std::move(sheet);
    best_fit = fit;
  }
  best.has_header = best_fit.first > 0;
  best.plain = is_utf8(bytes) && !has_byte_order_mark(bytes);
  return best;
}

std::string plain_cell(const std::string& cell) {
  std::string text(trim(replace_all(replace_all(cell, "\u00a0", " "), "\u3000", " ")));
  if (text.starts_with("=\"") && text.ends_with('"') && text.size() > 2)
    return text.substr(2, text.size() - 3);
  if (text.ends_with(".0") && parse_number<std::uint64_t>(text.substr(0, text.size() - 2)))
    return text.substr(0, text.size() - 2);
  return text.size() > 1 && text.front() == '\'' && is_digit(text[1]) ? text.substr(1) : text;
}

std::string csv_line(const Strings& cells, char separator) {
  Strings written;
  for (const std::string& cell : cells) {
    const std::string text = looks_like_formula(cell) ? "'" + cell : cell;
    // Every separator is quoted, since the reader's locale may choose another than ours.
    const bool needs_quotes = text.find_first_of(",;\t\"\r\n") != std::string::npos || trim(text) != text;
    written.push_back(needs_quotes ? '"' + replace_all(text, "\"", "\"\"") + '"' : text);
  }
  return join(written, {&separator, 1}) + "\r\n";
}

}  // namespace judge
