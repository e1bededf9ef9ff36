// A repair tries thousands of edits, for a fork each. A mutant that survives is shown to the teacher,
// so only those edits are chosen that people make by mistake.

#include "edits/mutants.hpp"

#include <array>

namespace judge::edits {
namespace {

struct Mutation {
  Fault fault;
  /// Any of these words, by any of those.
  std::string_view from;
  std::string_view to;
  std::string_view kind;
};

constexpr auto kMutations = std::to_array<Mutation>({
    {Fault::boundary, "< <= > >=", "< <= > >=", "comparison"},
    {Fault::comparison, "==", "!=", "comparison"},
    {Fault::comparison, "!= <= >=", "==", "comparison"},
    {Fault::operation, "min max", "min max", "comparison"},
    {Fault::logic, "&& || and or", "&& || and or", "logic"},
    {Fault::operation, "break continue", "break continue", "logic"},
    {Fault::operation, "+ -", "+ -", "arithmetic"},
    {Fault::operation, "+=", "=", "arithmetic"},
    {Fault::operation, "-=", "+=", "arithmetic"},
    {Fault::constant, "true false True False", "true false True False", "constant"},
});

std::optional<long long> value_of(std::string_view number) {
  return parse_number<long long>(number.substr(0, number.find_first_of("uUlL")));
}

bool is_in_branch(const SyntaxTree& tree, TokenRange span) {
  return std::ranges::any_of(tree.statements, [&](const StatementNode& each) {
    return each.kind == StatementNode::Kind::branch && each.span.holds(span);
  });
}

std::optional<std::string_view> kind_of_removal(const SyntaxTree& tree, TokenRange statement) {
  const std::size_t first = statement.first;
  // A function may end well without its last return, and a string that stands alone is a comment.
  const bool is_guarded = tree.is_python() ? tree.text(first - 1) == ":"
                                           : tree.text(first - 1) == ")" || (tree.text(first - 1) == "{" &&
                                                                             is_in_branch(tree, statement));
  if ((tree.text(first) == "return" && !is_guarded) ||
      tree.tokens[first].kind == syntax::Token::Kind::literal)
    return std::nullopt;
  const bool resets = is_one_of(tree.text(first), "memset fill") || tree.text(first + 2) == "clear";
  return resets ? "dropped reset" : "dropped statement";
}

/// Whether the tokens are in a statement of main's own, and not within a loop or a branch there.
bool runs_once(const SyntaxTree& tree, TokenRange extent) {
  return std::ranges::any_of(tree.functions, [&](const syntax::FunctionNode& function) {
    if (tree.text(function.name) != "main" || function.body == kNone) return false;
    return std::ranges::any_of(tree.statements[function.body].children, [&](std::size_t child) {
      return tree.statements[child].children.empty() && tree.statements[child].span.holds(extent);
    });
  });
}

/// Nothing unless the edit makes a mutant.
std::optional<std::string_view> kind_of(const SyntaxTree& tree, const Edit& edit) {
  if (edit.splices.size() > 1) return std::nullopt;
  const Splice& splice = edit.splices.front();
  const std::string_view from = splice.removed_from(tree.source);
  for (const Mutation& each : kMutations) {
    if (edit.fault == each.fault && is_one_of(from, each.from) && is_one_of(splice.text, each.to))
      return each.kind;
  }
  if (edit.fault == Fault::needless_statement) return kind_of_removal(tree, splice.extent);
  // A variable that is set up only once keeps what the last case left in it.
  if (edit.fault == Fault::lost_value)
    return runs_once(tree, splice.extent) ? std::nullopt : std::optional("dropped reset");
  if (edit.fault == Fault::type && edit.cost >= kRarest)
    return splice.text == "float" ? "narrower real" : "narrower integer";
  const std::optional<long long> before = value_of(from);
  const std::optional<long long> after = value_of(splice.text);
  if (edit.fault != Fault::constant || !before || !after || *after < 0) return std::nullopt;
  if (std::abs(*after - *before) == 1) return "off by one";
  if (*before < 10 || *after != *before / 2) return std::nullopt;
  return tree.text(splice.extent.first - 1) == "[" ? "smaller array" : "constant";
}

Mutant mutant_of(std::string_view source, const Edit& edit, std::string_view kind) {
  const Splice& splice = edit.splices.front();
  const std::string_view before = source.substr(0, splice.begin);
  const std::size_t start = before.rfind('\n') + 1;
  const auto line_in = [&](std::string_view text) {
    return printable(join(words(first_line(text.substr(start))), " "), 160);
  };
  const std::string changed = spliced(source, {&splice, 1});
  return {std::string(kind), 1 + static_cast<int>(std::ranges::count(before, '\n')), changed,
          "- " + line_in(source) + "\n+ " + line_in(changed), edit};
}

}  // namespace

std::vector<Mutant> mutants_of(std::string_view source, Grammar grammar) {
  const SyntaxTree tree(source, grammar);
  std::vector<Edit> edits = edits_of(tree, {});
  std::ranges::stable_sort(edits, {}, [](const Edit& edit) { return edit.splices.front().begin; });
  std::vector<Mutant> mutants;
  for (const Edit& edit : edits) {
    if (const auto kind = kind_of(tree, edit)) mutants.push_back(mutant_of(source, edit, *kind));
  }
  return mutants;
}

}  // namespace judge::edits
