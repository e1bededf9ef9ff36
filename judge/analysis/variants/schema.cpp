#include "variants/schema.hpp"

namespace judge::variants {
namespace {

using syntax::Clause;
using syntax::TokenRange;

/// A statement or a clause that can be chosen among several as the program runs.
struct Site {
  TokenRange span;
  /// Nothing for a statement.
  std::optional<Clause::Role> role{};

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

bool can_be_chosen(const SyntaxTree& tree, const StatementNode& statement, const Clause& clause) {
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
        !is_switch_body(tree, statement))
      found = Site{statement.span};
    for (const Clause& clause : statement.clauses) {
      if (clause.span.holds(extent) && can_be_chosen(tree, statement, clause))
        found = Site{clause.span, clause.role};
    }
  }
  return found;
}

/// A program may have defined int as a macro. The declarations follow its includes, which may be precompiled.
Splice declarations(const SyntaxTree& tree) {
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
          {tree_.offset(site.span.first), tree_.end_offset(site.span), text + "\n#line 1 \"unchanged\"\n"});
    }
    return splices;
  }

  std::string wrapped(const Site& site, const std::vector<Splice>& splices) const {
    const std::string code =
        edits::spliced(tree_.source, splices, tree_.offset(site.span.first), tree_.end_offset(site.span));
    if (!site.role) return "{" + code + "}";
    if (site.role == Clause::Role::value) return "(" + code + ")";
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
      return fmt::format("\n#line 1 \"{}{}\"\n{}", kVariantFile, first->first, wrapped(site, first->second));
    const auto middle = std::next(first, static_cast<std::ptrdiff_t>(count / 2));
    return either(site, fmt::format("judge_variant < {}", middle->first), chosen(site, first, count / 2),
                  chosen(site, middle, count - count / 2));
  }

  static std::string is_any_of(const Choices& choices) {
    Strings runs;
    for (auto each = choices.begin(); each != choices.end();) {
      const std::size_t first = each->first;
      std::size_t length = 0;
      for (; each != choices.end() && each->first == first + length; ++each) ++length;
      runs.push_back(fmt::format("judge_variant - {}u < {}", first, length));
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
  const bool is_wrapped = !is_bare && !is_switch_body(tree, statement);
  const StatementNode* const parent =
      statement.parent == kNone ? nullptr : &tree.statements[statement.parent];
  // Each pass through a loop counts as a run of its header.
  const int counted = parent != nullptr && parent->kind == Kind::loop ? tree.line(parent->span.first) : line;
  if (is_wrapped) splices.push_back({begin, begin, fmt::format("{{judge_reach({});", counted)});
  if (is_wrapped && counted != line) splices.push_back({begin, begin, fmt::format("judge_reach({});", line)});
  for (const std::size_t child : statement.children) add_probes(tree, tree.statements[child], splices);
  if (is_wrapped)
    splices.push_back(
        {end, end, statement.kind == Kind::simple ? fmt::format("judge_leave({});}}", line) : "}"});
  if (statement.kind == Kind::declaration && tree.sibling(statement, 0) != nullptr)
    splices.push_back({begin, begin, fmt::format("judge_reach({});", line)});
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
  return writer.text();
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
