#include "asking/statement_lines.hpp"

#include <ranges>

#include "grade/test_runner.hpp"

namespace judge::asking {
namespace {

using syntax::StatementNode;

/// Each statement first prints its line between two of these.
constexpr std::string_view kCounterMark = "\1";

std::string with_counters(const syntax::SyntaxTree& tree, const LoneStatements& lone) {
  std::string source(tree.source);
  for (const auto& [line, statement] : std::views::reverse(lone)) {
    const bool needs_braces = statement->is_plain();
    if (needs_braces) source.insert(tree.end_offset(statement->span), "}");
    source.insert(
        tree.offset(statement->span.first),
        fmt::format(R"({}{}("\001#{}\001");)", needs_braces ? "{" : "",
                    tree.grammar == syntax::Grammar::java ? "System.out.print" : "__builtin_printf", line));
  }
  return source;
}

}  // namespace

std::string with_statements_apart(const std::string& source, syntax::Grammar grammar) {
  const syntax::SyntaxTree tree(source, grammar);
  std::map<std::size_t, std::string> margins;
  for (const StatementNode& statement : tree.is_whole ? tree.statements : std::vector<StatementNode>()) {
    const auto [first, end] = statement.span;
    if (!statement.is_plain() || statement.parent == syntax::kNone || first == 0) continue;
    const std::string_view line = line_at(source, tree.line(first) - 1);
    const std::string margin(line.substr(0, line.find_first_not_of(" \t")));
    const bool starts_line = tree.line(first - 1) < tree.line(first) ||
                             (tree.text(first - 1) == "{" && tree.column(first - 1) == margin.size());
    if (tree.is_python() && (tree.text(first - 1) != ":" || has_text(line, ";"))) continue;
    const bool is_body = tree.text(first - 1) != ";" ||
                         margins.upper_bound(tree.offset(first) - tree.column(first)) != margins.end();
    if (!starts_line) margins[tree.offset(first)] = is_body ? margin + "    " : margin;
    if (!tree.is_python() && tree.text(end) == "else" && tree.line(end) == tree.line(end - 1))
      margins[tree.offset(end)] = margin;
  }
  std::string apart = source;
  for (const auto& [offset, margin] : std::views::reverse(margins)) apart.insert(offset, "\n" + margin);
  return apart;
}

LoneStatements lone_statements(const syntax::SyntaxTree& tree) {
  LoneStatements found;
  for (const syntax::StatementNode& statement : tree.statements) {
    const auto [first, end] = statement.span;
    const bool is_simple = statement.is_plain() || statement.kind == syntax::StatementNode::Kind::declaration;
    if (!is_simple || end <= first || (statement.parent == syntax::kNone && !tree.is_python())) continue;
    const int line = tree.line(first);
    std::size_t before = first;
    std::size_t after = end;
    while (before > 0 && tree.line(before - 1) == line && tree.text(before - 1) == "{") --before;
    while (after < tree.tokens.size() && tree.line(after) == line && tree.text(after) == "}") ++after;
    const bool is_alone = tree.line(end - 1) == line && (before == 0 || tree.line(before - 1) < line) &&
                          (after == tree.tokens.size() || tree.line(after) > line);
    // These run the line again for each item.
    const bool repeats = std::ranges::any_of(tree.view(statement.span), [&](const syntax::Token& token) {
      return syntax::is_one_of(token.text,
                               tree.grammar == syntax::Grammar::java ? "-> ::" : "for lambda yield");
    });
    if (is_alone && !repeats) found[line] = &statement;
  }
  return found;
}

bool is_within(const syntax::SyntaxTree& tree, const StatementNode& statement, StatementNode::Kind kind) {
  for (std::size_t at = statement.parent; at != syntax::kNone; at = tree.statements[at].parent) {
    if (tree.statements[at].kind == kind) return true;
  }
  return false;
}

std::map<int, int> runs_of_lines(const grade::Trace& trace) {
  std::map<int, int> counts;
  for (const grade::Trace::Step& step : trace.steps) ++counts[step.line];
  return counts;
}

LoneStatements truly_traced(testgen::ProblemPrograms& programs, const toolchain::Submission& program,
                            const syntax::SyntaxTree& tree, const std::vector<SmallRun>& runs) {
  LoneStatements lone = lone_statements(tree);
  if (tree.is_python()) return lone;
  // Nothing may come before one constructor's call of another.
  std::erase_if(lone, [&](const auto& each) {
    return tree.text(each.second->span.first + 1) == "(" &&
           syntax::is_one_of(tree.text(each.second->span.first), "this super");
  });
  const auto editable = variants::EditableSubmission::of(programs, program);
  if (!editable || editable->source() != tree.source) return {};
  const toolchain::Build build = programs.engine().builder.build_quickly(
      *program.language, editable->sources_with(with_counters(tree, lone)), toolchain::Reuse::never);
  if (!build.program) return {};
  grade::TestRunner runner(programs, *build.program, programs.problem().limits);
  for (const SmallRun& run : runs) {
    const grade::TestRunner::Execution done = runner.run_unchecked(Fd::sealed(run.input));
    const Strings pieces = split(done.output ? done.output.contents() : "", kCounterMark);
    std::map<int, int> traced = runs_of_lines(run.trace);
    std::erase_if(lone, [&](const auto& each) {
      return std::ranges::count(pieces, fmt::format("#{}", each.first)) != traced[each.first];
    });
  }
  return lone;
}

}  // namespace judge::asking
