#include "testgen/call_shapes.hpp"

#include <fmt/format.h>

#include <map>

#include "testgen/call_literals.hpp"

namespace judge::testgen {
namespace {

/// Calls with the same key may share a shape.
std::string key_of_call(const CutCall& call, syntax::Grammar grammar) {
  std::string key;
  for (const std::string& piece : call.pieces) {
    for (const syntax::Token& token : tokenise(piece, grammar)) (key += token.text) += ' ';
    key += '\n';
  }
  for (const Hole& hole : call.holes)
    key += fmt::format("{} {} {}\n", static_cast<int>(hole.bracket), hole.array, hole.creation);
  return key;
}

/// Makes `hole` fit both. Returns false if nothing does.
bool widen(Hole& hole, const Hole& other) {
  // An empty list has no kind, and an empty row neither.
  if (other.kinds.empty() && (other.form == Hole::Form::list || other.form == hole.form)) return true;
  if (hole.kinds.empty() && (hole.form == Hole::Form::list || hole.form == other.form)) {
    hole = other;
    return true;
  }
  if (hole.form == other.form && hole.kinds == other.kinds) return hole.row_bracket == other.row_bracket;
  return false;
}

bool has_kind(const std::string& value, LiteralKind kind) {
  switch (kind) {
    case LiteralKind::integer:
      return parse_number<std::int32_t>(value).has_value();
    case LiteralKind::wide:
      return parse_number<std::int64_t>(value).has_value();
    case LiteralKind::real:
      return value.find_first_not_of("-.0123456789") == std::string::npos && parse_number<double>(value);
    case LiteralKind::character:
      return value.size() == 1;
    case LiteralKind::truth:
      return lowercase(value) == "true" || lowercase(value) == "false";
    case LiteralKind::text:
      break;
  }
  return true;
}

LiteralKind kind_at(const Hole& hole, std::size_t field) {
  return hole.kinds[field % hole.kinds.size()];
}

std::string literal_of(const std::string& value, LiteralKind kind, syntax::Grammar grammar) {
  if (kind == LiteralKind::real && !has_text(value, ".")) return value + ".0";
  if (kind == LiteralKind::wide && grammar != syntax::Grammar::python)
    return value + (grammar == syntax::Grammar::java ? "L" : "LL");
  if (kind != LiteralKind::text && kind != LiteralKind::character) return value;
  const std::string quote = kind == LiteralKind::text ? "\"" : "'";
  return quote + replace_all(replace_all(value, "\\", "\\\\"), quote, "\\" + quote) + quote;
}

std::string in_brackets(const Strings& items, char bracket) {
  if (bracket == '(') return "(" + join(items, ", ") + (items.size() == 1 ? ",)" : ")");
  return bracket + join(items, ", ") + (bracket == '[' ? "]" : "}");
}

std::string code_of(const Filling& filling, const Hole& hole, syntax::Grammar grammar) {
  Strings rows;
  for (Strings row : filling) {
    for (std::size_t field = 0; field < row.size(); ++field)
      row[field] = literal_of(row[field], kind_at(hole, field), grammar);
    if (hole.form == Hole::Form::scalar) return row.front();
    rows.push_back(in_brackets(row, hole.form == Hole::Form::list ? hole.bracket : hole.row_bracket));
  }
  return hole.form == Hole::Form::list ? rows.front() : in_brackets(rows, hole.bracket);
}

/// Reads what CallShape::as_input writes. Empty lines count for nothing, as in any input.
class FillingReader {
 public:
  explicit FillingReader(std::string_view input) : lines_(split(input, "\n")) {}

  bool has_read_all() const { return is_sound_ && next_ == lines_.size(); }

  Filling read(const Hole& hole) {
    Filling filling;
    if (hole.form == Hole::Form::scalar) filling = {{line()}};
    if (hole.form == Hole::Form::list) filling = {row(count())};
    if (hole.form == Hole::Form::rows || hole.form == Hole::Form::records) filling.resize(count());
    for (Strings& each : filling) {
      if (hole.form == Hole::Form::records) each = row(hole.kinds.size());
      if (hole.form == Hole::Form::rows) each = row(count());
      for (std::size_t field = 0; field < each.size(); ++field)
        is_sound_ = is_sound_ && has_kind(each[field], kind_at(hole, field));
    }
    return filling;
  }

 private:
  static constexpr std::size_t kLongestList = 100'000;

  std::string line() {
    is_sound_ = is_sound_ && next_ < lines_.size();
    return is_sound_ ? join(words(lines_[next_++]), " ") : "";
  }
  std::size_t count() {
    const std::size_t number = parse_number<std::size_t>(line()).value_or(SIZE_MAX);
    is_sound_ = is_sound_ && number <= kLongestList;
    return is_sound_ ? number : 0;
  }
  Strings row(std::size_t length) {
    Strings values = length == 0 ? Strings() : words(line());
    is_sound_ = is_sound_ && values.size() == length;
    return values;
  }

  Strings lines_;
  std::size_t next_ = 0;
  bool is_sound_ = true;
};

}  // namespace

std::optional<std::vector<Filling>> CallShape::fillings_of(std::string_view call,
                                                           const std::set<std::string>& functions) const {
  CutCall cut = cut_at_literals(call, grammar, functions);
  if (key_of_call(cut, grammar) != key_of_call({pieces, holes}, grammar)) return std::nullopt;
  for (std::size_t at = 0; at < holes.size(); ++at) {
    Hole hole = holes[at];
    if (!widen(hole, cut.holes[at])) return std::nullopt;
    if (hole.form != cut.holes[at].form) cut.fillings[at].clear();
  }
  return std::move(cut.fillings);
}

std::string CallShape::call_with(const std::vector<Filling>& fillings) const {
  std::string call = pieces.front();
  for (std::size_t at = 0; at < holes.size(); ++at) {
    const Hole& hole = holes[at];
    call += hole.array.empty() ? hole.creation : hole.array + "[] = ";
    call += code_of(fillings[at], hole, grammar) + pieces[at + 1];
  }
  return call;
}

std::optional<std::string> CallShape::as_input(const std::vector<Filling>& fillings) const {
  std::string input;
  for (std::size_t at = 0; at < holes.size(); ++at) {
    const Hole::Form form = holes[at].form;
    if (form == Hole::Form::rows || form == Hole::Form::records)
      input += fmt::format("{}\n", fillings[at].size());
    for (const Strings& row : fillings[at]) {
      if (form == Hole::Form::list || form == Hole::Form::rows) input += fmt::format("{}\n", row.size());
      input += join(row, " ") + "\n";
    }
  }
  return from_input(input) == fillings ? std::optional(input) : std::nullopt;
}

std::optional<std::vector<Filling>> CallShape::from_input(std::string_view input) const {
  FillingReader reader(input);
  std::vector<Filling> fillings;
  fillings.reserve(holes.size());
  for (const Hole& hole : holes) fillings.push_back(reader.read(hole));
  return reader.has_read_all() ? std::optional(fillings) : std::nullopt;
}

std::set<std::string> names_defined_in(std::string_view source, syntax::Grammar grammar) {
  const syntax::SyntaxTree tree(source, grammar);
  std::set<std::string> names;
  for (const syntax::FunctionNode& function : tree.functions) names.emplace(tree.text(function.name));
  for (std::size_t at = 0; at < tree.tokens.size(); ++at) {
    if (syntax::is_one_of(tree.text(at), "class struct record")) names.emplace(tree.text(at + 1));
  }
  return names;
}

std::vector<CallShape> shapes_of(const Strings& calls, syntax::Grammar grammar,
                                 const std::set<std::string>& functions) {
  std::vector<CallShape> shapes;
  std::multimap<std::string, std::size_t> by_key;
  for (const std::string& call : calls) {
    const CutCall cut = cut_at_literals(call, grammar, functions);
    if (cut.holes.empty()) continue;
    const std::string key = key_of_call(cut, grammar);
    const auto [first, end] = by_key.equal_range(key);
    const bool has_joined = std::any_of(first, end, [&](const auto& each) {
      std::vector<Hole> holes = shapes[each.second].holes;
      for (std::size_t at = 0; at < holes.size(); ++at) {
        if (!widen(holes[at], cut.holes[at])) return false;
      }
      shapes[each.second].holes = std::move(holes);
      shapes[each.second].examples.push_back(call);
      return true;
    });
    if (has_joined) continue;
    by_key.emplace(key, shapes.size());
    shapes.push_back({grammar, cut.pieces, cut.holes, {call}});
  }
  std::erase_if(shapes, [](const CallShape& shape) {
    return std::ranges::any_of(shape.holes, [](const Hole& hole) { return hole.kinds.empty(); });
  });
  return shapes;
}

}  // namespace judge::testgen
