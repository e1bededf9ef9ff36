#include "variants/schema.hpp"

#include "base/files.hpp"
#include "variants/lenient_java.hpp"

namespace judge::variants {
namespace {

using syntax::Clause;
using syntax::TokenRange;

constexpr std::string_view kUnchanged = "unchanged";

/// A statement or a clause that can be chosen among several as the program runs.
struct Site {
  TokenRange span;
  /// Nothing for a statement.
  std::optional<Clause::Role> role{};
  /// In Java, that of a value.
  std::string_view type{};

  /// Each comes before those within it.
  bool operator<(const Site& other) const {
    return std::tuple(span.first, other.span.end, role) < std::tuple(other.span.first, span.end, other.role);
  }
};

bool is_in_function(const SyntaxTree& tree, const StatementNode& statement) {
  return statement.parent != kNone || tree.text(statement.span.first) == "{";
}

/// A jump could not reach the labels of a copy.
bool is_switch_body(const SyntaxTree& tree, const StatementNode& statement) {
  return statement.parent != kNone && tree.text(tree.statements[statement.parent].span.first) == "switch";
}

bool is_java(const SyntaxTree& tree) {
  return tree.grammar == syntax::Grammar::java;
}

std::string driver_name(const SyntaxTree& tree, std::string_view name) {
  return fmt::format("{}{}", is_java(tree) ? kJavaDriverPrefix : "judge_", name);
}

/// In Java, a call of another constructor must come first, and a label must be next to its loop.
bool must_stay_bare(const SyntaxTree& tree, const StatementNode& statement) {
  if (!is_java(tree)) return false;
  const std::size_t first = statement.span.first + (statement.kind == StatementNode::Kind::block ? 1 : 0);
  return (syntax::is_one_of(tree.text(first), "this super") && tree.text(first + 1) == "(") ||
         (statement.kind == StatementNode::Kind::loop && tree.text(first - 1) == ":" &&
          tree.is_name(first - 2));
}

/// Java has no comma operator, and would give two values of different types a third.
bool can_be_chosen_in_java(const SyntaxTree& tree, const StatementNode& statement, const Clause& clause) {
  if (clause.role == Clause::Role::condition) return !has_text(tree.text(clause.span), "instanceof");
  return statement.kind == StatementNode::Kind::declaration && clause.role == Clause::Role::value &&
         syntax::is_one_of(tree.text(statement.span.first), "int long double float char boolean") &&
         tree.find({statement.span.first, clause.span.first}, "[") == clause.span.first;
}

bool can_be_chosen(const SyntaxTree& tree, const StatementNode& statement, const Clause& clause) {
  if (is_java(tree)) return can_be_chosen_in_java(tree, statement, clause);
  if (statement.is_plain() || statement.kind == StatementNode::Kind::label ||
      clause.role == Clause::Role::size)
    return false;
  return clause.role != Clause::Role::value ||
         (!has_text("{\"", tree.text(clause.span.first).substr(0, 1)) &&
          !syntax::is_one_of(tree.text(statement.span.first), "static const constexpr"));
}

/// The smallest that holds the tokens.
std::optional<Site> site_around(const SyntaxTree& tree, TokenRange extent) {
  std::optional<Site> found;
  for (const StatementNode& statement : tree.statements) {
    if (extent.size() == 0 || !statement.span.holds(extent) || !is_in_function(tree, statement)) continue;
    if (statement.kind != StatementNode::Kind::declaration && statement.kind != StatementNode::Kind::label &&
        !is_switch_body(tree, statement) && !must_stay_bare(tree, statement))
      found = Site{statement.span};
    for (const Clause& clause : statement.clauses) {
      if (clause.span.holds(extent) && can_be_chosen(tree, statement, clause))
        found = Site{clause.span, clause.role, is_java(tree) ? tree.text(statement.span.first) : ""};
    }
  }
  return found;
}

/// A program may have defined int as a macro. The declarations follow its includes, which may be precompiled.
Splice declarations(const SyntaxTree& tree) {
  if (is_java(tree)) return {};
  return {tree.offset(0), tree.offset(0),
          R"(extern signed judge_variant; void judge_reach(signed) __asm__("judge_reach"); )"
          R"(void judge_leave(signed) __asm__("judge_leave"); )"};
}

class SchemaWriter {
 public:
  explicit SchemaWriter(const SyntaxTree& tree) : tree_(tree) {}

  void add(std::size_t number, const Edit& edit) {
    std::set<Site> sites;
    for (const Splice& splice : edit.splices) sites.insert(site_around(tree_, splice.extent).value());
    for (const Splice& splice : edit.splices) {
      const auto outermost =
          std::ranges::find_if(sites, [&](const Site& site) { return site.span.holds(splice.extent); });
      choices_[*outermost][number].push_back(splice);
    }
  }

  std::string text() const {
    std::vector splices{declarations(tree_)};
    auto next = choices_.begin();
    append(splices, within({0, tree_.tokens.size()}, next));
    return edits::spliced(tree_.source, splices);
  }

 private:
  using Choices = std::map<std::size_t, std::vector<Splice>>;
  using Sites = std::map<Site, Choices>;

  /// Replaces each site from `next` on that lies in the span.
  std::vector<Splice> within(TokenRange span, Sites::const_iterator& next) const {
    std::vector<Splice> splices;
    while (next != choices_.end() && span.holds(next->first.span)) {
      const auto& [site, choices] = *next++;
      const std::string unchanged = wrapped(site, within(site.span, next));
      const std::string text = either(site, "!(" + is_any_of(choices) + ")", unchanged,
                                      chosen(site, choices.begin(), choices.size()));
      splices.push_back(
          {tree_.offset(site.span.first), tree_.end_offset(site.span), text + mark(kUnchanged)});
    }
    return splices;
  }

  /// What follows it is known to the compiler's messages by this name.
  std::string mark(std::string_view name) const {
    return is_java(tree_) ? fmt::format("\n//{}\n", name) : fmt::format("\n#line 1 \"{}\"\n", name);
  }
  std::string chooser() const { return driver_name(tree_, "variant"); }

  std::string wrapped(const Site& site, const std::vector<Splice>& splices) const {
    const std::string code =
        edits::spliced(tree_.source, splices, tree_.offset(site.span.first), tree_.end_offset(site.span));
    // Java refuses whatever follows a statement that cannot end, as a changed one may not.
    if (!site.role)
      return fmt::format("{{{}{}}}", is_java(tree_) ? "if (true) " : "",
                         is_java(tree_) ? "{" + code + "}" : code);
    if (site.role == Clause::Role::value)
      return site.type.empty() ? "(" + code + ")" : fmt::format("({})({})", site.type, code);
    return (site.role == Clause::Role::condition ? "!!(" : "(void)(") + code + ")";
  }

  static std::string either(const Site& site, const std::string& test, const std::string& yes,
                            const std::string& no) {
    return site.role ? fmt::format("({} ? {} : {})", test, yes, no)
                     : fmt::format("{{if ({}) {} else {}}}", test, yes, no);
  }

  /// By halving, since a site in a loop is passed very often.
  std::string chosen(const Site& site, Choices::const_iterator first, std::size_t count) const {
    if (count == 1)
      return mark(fmt::format("{}{}", kVariantFile, first->first)) + wrapped(site, first->second);
    const auto middle = std::next(first, static_cast<std::ptrdiff_t>(count / 2));
    return either(site, fmt::format("{} < {}", chooser(), middle->first), chosen(site, first, count / 2),
                  chosen(site, middle, count - count / 2));
  }

  std::string is_any_of(const Choices& choices) const {
    Strings runs;
    for (auto each = choices.begin(); each != choices.end();) {
      const std::size_t first = each->first;
      std::size_t length = 0;
      for (; each != choices.end() && each->first == first + length; ++each) ++length;
      runs.push_back(is_java(tree_) ? fmt::format("{}({}, {})", driver_name(tree_, "among"), first, length)
                                    : fmt::format("judge_variant - {}u < {}", first, length));
    }
    return join(runs, " || ");
  }

  const SyntaxTree& tree_;
  Sites choices_;
};

void add_probes(const SyntaxTree& tree, const StatementNode& statement, std::vector<Splice>& splices) {
  using Kind = StatementNode::Kind;
  const int line = tree.line(statement.span.first);
  const std::size_t begin = tree.offset(statement.span.first);
  const std::size_t end = tree.end_offset(statement.span);
  const bool is_bare = statement.kind == Kind::declaration || statement.kind == Kind::label;
  const bool is_wrapped = !is_bare && !is_switch_body(tree, statement) && !must_stay_bare(tree, statement);
  const std::string reach = driver_name(tree, "reach");
  const bool may_print = statement.kind == Kind::simple && tree.text(statement.span.first) != "throw";
  const StatementNode* const parent =
      statement.parent == kNone ? nullptr : &tree.statements[statement.parent];
  // Each pass through a loop counts as a run of its header.
  const int counted = parent != nullptr && parent->kind == Kind::loop ? tree.line(parent->span.first) : line;
  // What lies within another statement on the same line is no further run of that line.
  const bool is_counted =
      parent == nullptr || parent->kind == Kind::loop || tree.line(parent->span.first) != line;
  if (is_wrapped)
    splices.push_back({begin, begin, is_counted ? fmt::format("{{{}({});", reach, counted) : "{"});
  if (is_wrapped && counted != line) splices.push_back({begin, begin, fmt::format("{}({});", reach, line)});
  for (const std::size_t child : statement.children) add_probes(tree, tree.statements[child], splices);
  if (is_wrapped)
    splices.push_back(
        {end, end, may_print ? fmt::format("{}({});}}", driver_name(tree, "leave"), line) : "}"});
  if (statement.kind == Kind::declaration && tree.sibling(statement, 0) != nullptr)
    splices.push_back({begin, begin, fmt::format("{}({});", reach, line)});
}

}  // namespace

bool can_be_varied(const SyntaxTree& tree) {
  constexpr std::size_t kMostTokens = 4000;
  return tree.is_whole && !tree.statements.empty() && tree.tokens.size() <= kMostTokens;
}

bool fits_schema(const SyntaxTree& tree, const Edit& edit) {
  return std::ranges::all_of(
      edit.splices, [&](const Splice& splice) { return site_around(tree, splice.extent).has_value(); });
}

std::string schema_of(const SyntaxTree& tree, const std::map<std::size_t, const Edit*>& edits) {
  SchemaWriter writer(tree);
  for (const auto& [number, edit] : edits) writer.add(number, *edit);
  return is_java(tree) ? made_lenient(writer.text()) : writer.text();
}

std::set<std::size_t> rejected_in_java(const std::string& log, const std::string& file,
                                       std::string_view schema) {
  std::vector<std::size_t> variant_on{0};
  const std::string mark = fmt::format("//{}", kVariantFile);
  while (!schema.empty()) {
    const std::string_view line = take_line(schema);
    variant_on.push_back(line == fmt::format("//{}", kUnchanged) ? 0 : variant_on.back());
    if (line.starts_with(mark))
      variant_on.back() = parse_number<std::size_t>(line.substr(mark.size())).value_or(0);
  }
  std::set<std::size_t> numbers;
  for (const std::string& message : split(log, "\n")) {
    const Strings fields = split(message, ":");
    if (fields.size() < 3 || fs::path(fields[0]).filename() != fs::path(file).filename()) continue;
    const std::size_t line = parse_number<std::size_t>(fields[1]).value_or(0);
    if (line < variant_on.size() && variant_on[line] > 0) numbers.insert(variant_on[line]);
  }
  return numbers;
}

std::set<std::size_t> rejected_in(const std::string& log) {
  std::set<std::size_t> numbers;
  for (const std::string& line : split(log, "\n")) {
    if (!line.starts_with(kVariantFile) || has_text(line, ": In ")) continue;
    const std::string_view rest = std::string_view(line).substr(kVariantFile.size());
    if (const auto number = parse_number<std::size_t>(rest.substr(0, rest.find_first_of(":/"))))
      numbers.insert(*number);
  }
  return numbers;
}

std::string traced_source(const SyntaxTree& tree) {
  std::vector splices{declarations(tree)};
  for (const StatementNode& statement : tree.statements) {
    if (statement.parent == kNone && is_in_function(tree, statement)) add_probes(tree, statement, splices);
  }
  return edits::spliced(tree.source, splices);
}

}  // namespace judge::variants
