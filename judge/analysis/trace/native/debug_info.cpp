#include "debug_info.hpp"

#include <dwarf.h>
#include <fcntl.h>
#include <gelf.h>

#include <algorithm>
#include <span>
#include <stdexcept>

namespace judge::tracer {
namespace {

/// The return address and the saved frame pointer.
constexpr Word kCallSize = 16;

int line_of(const Entry& entry) {
  return static_cast<int>(entry.number(DW_AT_decl_line).value_or(0));
}

/// Whether the code that ends here ends as a function does: with `leave` or `pop %rbp`, and then `ret`.
bool ends_in_return(Elf* elf, Word end) {
  std::size_t size = 0;
  const char* const file = elf_rawfile(elf, &size);
  GElf_Phdr segment;
  for (int index = 0; gelf_getphdr(elf, index, &segment) != nullptr; ++index) {
    const Word offset = end - 2 - segment.p_vaddr;
    if (segment.p_type != PT_LOAD || offset >= segment.p_filesz || segment.p_offset + offset + 2 > size)
      continue;
    const std::string_view code(file + segment.p_offset + offset, 2);
    return code == "\xC9\xC3" || code == "\x5D\xC3";
  }
  return false;
}

void add_variables(const Entry& scope, Word place, const Point& point, std::vector<Entry>& found) {
  for (const Entry& each : scope.children()) {
    if (each.tag() == DW_TAG_lexical_block && each.holds(place)) add_variables(each, place, point, found);
    const bool is_declared =
        each.tag() == DW_TAG_formal_parameter ||
        (each.tag() == DW_TAG_variable && point.kind != Point::Kind::entry && line_of(each) <= point.line);
    const std::string name = each.name();
    if (!is_declared || !each.has(DW_AT_location) || name.empty() || name.starts_with("__")) continue;
    std::erase_if(found, [&](const Entry& outer) { return outer.name() == name; });
    found.push_back(each);
  }
}

}  // namespace

int Entry::tag() const {
  return die_.addr == nullptr ? 0 : dwarf_tag(&die_);
}

std::string Entry::name() const {
  const char* const name = tag() == 0 ? nullptr : dwarf_diename(&die_);
  return name == nullptr ? "" : name;
}

Entry Entry::type() const {
  Dwarf_Attribute attribute;
  Dwarf_Die type;
  const bool is_found =
      tag() != 0 &&
      dwarf_formref_die(dwarf_attr_integrate(&die_, DW_AT_type, &attribute), &type) != nullptr &&
      dwarf_peel_type(&type, &type) == 0;
  return is_found ? Entry(type) : Entry();
}

std::optional<Word> Entry::number(unsigned attribute) const {
  Dwarf_Attribute found;
  Dwarf_Word value = 0;
  if (tag() == 0 || dwarf_formudata(dwarf_attr_integrate(&die_, attribute, &found), &value) != 0)
    return std::nullopt;
  return value;
}

bool Entry::has(unsigned attribute) const {
  return tag() != 0 && dwarf_hasattr_integrate(&die_, attribute) != 0;
}

std::vector<Entry> Entry::children() const {
  std::vector<Entry> found;
  Dwarf_Die child;
  for (int status = tag() == 0 ? 1 : dwarf_child(&die_, &child); status == 0;
       status = dwarf_siblingof(&child, &child))
    found.emplace_back(child);
  return found;
}

Word Entry::size() const {
  Dwarf_Word size = 0;
  return tag() != 0 && dwarf_aggregate_size(&die_, &size) == 0 ? size : 0;
}

bool Entry::holds(Word place) const {
  return dwarf_haspc(&die_, place) > 0;
}

std::optional<Word> Entry::evaluate(unsigned attribute, Word frame, StoppedProgram& program) const {
  Dwarf_Attribute found;
  Dwarf_Op* operations = nullptr;
  std::size_t count = 0;
  if (dwarf_attr_integrate(&die_, attribute, &found) == nullptr) return std::nullopt;
  if (dwarf_whatform(&found) != DW_FORM_exprloc) return number(attribute);
  if (dwarf_getlocation(&found, &operations, &count) != 0) return std::nullopt;
  Word value = 0;
  for (const Dwarf_Op& operation : std::span(operations, count)) {
    switch (operation.atom) {
      case DW_OP_addr:
        value = operation.number;
        break;
      case DW_OP_fbreg:
        value = frame + kCallSize + operation.number;
        break;
      case DW_OP_breg6:
        value = frame + operation.number;
        break;
      case DW_OP_deref:
        value = program.word(value);
        break;
      case DW_OP_plus_uconst:
        value += operation.number;
        break;
      default:
        return std::nullopt;
    }
  }
  return value;
}

DebugInfo::DebugInfo(const char* program, const std::vector<OwnFile>& own) : own_(own) {
  // It lasts as long as the process does.
  Dwarf* const dwarf = dwarf_begin(open(program, O_RDONLY | O_CLOEXEC), DWARF_C_READ);
  if (dwarf == nullptr) throw std::runtime_error(dwarf_errmsg(-1));
  Dwarf_CU* unit = nullptr;
  Dwarf_Die die;
  while (dwarf_get_units(dwarf, unit, &unit, nullptr, nullptr, &die, nullptr) == 0) {
    std::map<Word, Point> rows;
    add_lines(Entry(die), rows);
    add_all_in(Entry(die), true, rows);
  }
  if (points_.size() > kMostPoints) throw std::runtime_error("the program is too long");
}

const OwnFile* DebugInfo::owner_of(const char* path, int line) const {
  const auto found = std::ranges::find_if(own_, [&](const OwnFile& file) {
    return path != nullptr && line >= file.first && line <= file.last &&
           std::string_view(path).ends_with("program/" + file.name);
  });
  return found == own_.end() ? nullptr : &*found;
}

void DebugInfo::add_lines(const Entry& unit, std::map<Word, Point>& rows) const {
  Dwarf_Lines* lines = nullptr;
  std::size_t count = 0;
  if (dwarf_getsrclines(unit.die(), &lines, &count) != 0) return;
  for (std::size_t index = 0; index < count; ++index) {
    Dwarf_Line* const row = dwarf_onesrcline(lines, index);
    Dwarf_Addr address = 0;
    int line = 0;
    bool is_end = false;
    dwarf_lineaddr(row, &address);
    dwarf_lineno(row, &line);
    dwarf_lineendsequence(row, &is_end);
    const OwnFile* const file = is_end ? nullptr : owner_of(dwarf_linesrc(row, nullptr, nullptr), line);
    int column = 0;
    dwarf_linecol(row, &column);
    if (file != nullptr) rows[address] = {Point::Kind::line, file, line, column};
  }
}

void DebugInfo::add_all_in(const Entry& scope, bool is_global, const std::map<Word, Point>& rows) {
  for (const Entry& each : scope.children()) {
    const int tag = each.tag();
    if (tag == DW_TAG_namespace && (each.name() == "std" || each.name().starts_with("__"))) continue;
    if (tag == DW_TAG_subprogram) add_function(each, rows);
    if (tag == DW_TAG_variable && is_global && each.has(DW_AT_location) &&
        owner_of(dwarf_decl_file(each.die()), line_of(each)) != nullptr)
      globals_.push_back(each);
    add_all_in(each, is_global && tag == DW_TAG_namespace, rows);
  }
}

void DebugInfo::add_function(const Entry& function, const std::map<Word, Point>& rows) {
  Dwarf_Addr low = 0;
  Dwarf_Addr high = 0;
  // The linker leaves the address 0 to a function that it drops.
  if (dwarf_lowpc(function.die(), &low) != 0 || dwarf_highpc(function.die(), &high) != 0 || low == 0 ||
      !rows.contains(low) || (function.has(DW_AT_artificial) && !function.name().starts_with("operator()")))
    return;
  const bool returns = ends_in_return(dwarf_getelf(dwarf_cu_getdwarf(function.die()->cu)), high);
  const auto end = rows.lower_bound(high);
  const Point& brace = std::prev(end)->second;
  for (auto row = rows.find(low); row != end; ++row) {
    Point& point = points_[row->first] = row->second;
    point.function = function;
    if (returns && point.line == brace.line && point.column == brace.column)
      point.kind = Point::Kind::closing;
  }
  Point& entry = points_[low];
  entry.kind = Point::Kind::entry;
  // Its brace may be on the line after its name.
  if (entry.line == line_of(function) + 1) --entry.line;
  if (returns) points_.try_emplace(high - 1, Point{Point::Kind::exit, entry.file, entry.line, 0, function});
}

const std::vector<Entry>& DebugInfo::variables_at(Word place) {
  const auto [found, is_new] = variables_.try_emplace(place);
  std::vector<Entry>& variables = found->second;
  if (!is_new) return variables;
  add_variables(points_.at(place).function, place, points_.at(place), variables);
  for (const Entry& global : globals_) {
    if (std::ranges::count(variables, global.name(), &Entry::name) == 0) variables.push_back(global);
  }
  return variables;
}

}  // namespace judge::tracer
