#include "explain/slips.hpp"

namespace judge::explain {
namespace {

using grade::Finding;
using syntax::ExpressionNode;
using syntax::FunctionNode;
using syntax::is_one_of;
using syntax::kNone;
using syntax::SyntaxTree;
using syntax::TokenRange;

/// The first of these words, at any depth; kNone if there is none.
std::size_t first_of(const SyntaxTree& tree, TokenRange span, std::string_view wanted) {
  for (std::size_t at = span.first; at < span.end; ++at) {
    if (is_one_of(tree.text(at), wanted)) return at;
  }
  return kNone;
}

std::optional<Finding> stream_as_format(const SyntaxTree& tree) {
  for (const ExpressionNode& call : tree.expressions) {
    const std::string name(tree.callee(call));
    if (!is_one_of(name, "printf scanf") || call.parts.size() < 3) continue;
    const syntax::Variable* const first = tree.variable_at(call.sign + 1);
    if (first != nullptr && first->type == "FILE")
      return Finding{grade::kWrongStream, tree.line(call.sign),
                     tr("{} takes no file; to use `{}`, call f{}", name, first->name, name)};
  }
  return std::nullopt;
}

std::optional<Finding> file_left_unused(const SyntaxTree& tree, const Problem& problem) {
  const TokenRange all{0, tree.tokens.size()};
  for (const ExpressionNode& call : tree.expressions) {
    if (tree.callee(call) != "fopen" || call.parts.size() != 3 || first_of(tree, all, "freopen") != kNone)
      continue;
    const bool reads = has_text(tree.text(tree.expressions[call.parts[2]].span), "r");
    const bool is_wanted =
        problem.goes_beyond_streams() || !(reads ? problem.input_file : problem.output_file).empty();
    const std::size_t plain = first_of(tree, {call.span.end, all.end}, reads ? "scanf" : "printf");
    if (!is_wanted || plain == kNone ||
        first_of(tree, all,
                 reads ? "fscanf fgets fgetc getc fread getline" : "fprintf fputs fputc putc fwrite") !=
            kNone)
      continue;
    return Finding{
        grade::kWrongStream, tree.line(plain),
        reads ? tr("scanf reads the keyboard, and not the file that line {} opens; that needs fscanf",
                   tree.line(call.sign))
              : tr("printf writes to the screen, and not to the file that line {} opens; that needs fprintf",
                   tree.line(call.sign))};
  }
  return std::nullopt;
}

bool returns_value(const SyntaxTree& tree, const FunctionNode& function) {
  return std::ranges::any_of(tree.statements, [&](const syntax::StatementNode& each) {
    const std::size_t first = each.span.first;
    return tree.span_of(function).holds(each.span) && is_one_of(tree.text(first), "return yield") &&
           each.span.size() > (tree.is_python() ? 1U : 2U) && tree.text(first + 1) != "print";
  });
}

/// Whether the value is kept, worked with, tested or printed.
bool is_used(const SyntaxTree& tree, const ExpressionNode& call) {
  if (call.parent == kNone)
    return call.role == syntax::Clause::Role::condition ||
           tree.statements[call.statement].kind == syntax::StatementNode::Kind::declaration;
  const ExpressionNode& outer = tree.expressions[call.parent];
  return outer.kind == ExpressionNode::Kind::assignment || outer.kind == ExpressionNode::Kind::binary ||
         is_one_of(tree.callee(outer), "print printf println");
}

bool is_result_wanted(const SyntaxTree& tree, const SyntaxTree& model, const FunctionNode& function) {
  const std::string_view name = tree.text(function.name);
  const bool has_no_type =
      !tree.is_python() && (function.name == function.heading.first ||
                            is_one_of(tree.text(function.name - 1), "void public private protected ::"));
  const auto uses_it = [&](const ExpressionNode& each) {
    return !has_no_type && tree.callee(each) == name && is_used(tree, each);
  };
  const auto gives_it = [&](const FunctionNode& each) {
    return model.text(each.name) == name && returns_value(model, each);
  };
  return name != "main" &&
         (std::ranges::any_of(tree.expressions, uses_it) || std::ranges::any_of(model.functions, gives_it));
}

std::optional<Finding> print_for_return(const SyntaxTree& tree, const SyntaxTree& model,
                                        const Problem& problem) {
  const SyntaxTree nothing("", tree.grammar);
  // In a whole program, the reference's functions are no business of the student's.
  const bool is_called = problem.has_calls() || problem.has_unit_tests() || !problem.grader_files.empty() ||
                         !problem.wrappings.empty();
  for (const FunctionNode& function : tree.functions) {
    const std::string name(tree.text(function.name));
    const std::size_t print = first_of(tree, tree.span_of(function), "print println printf puts cout");
    if (print == kNone || returns_value(tree, function) ||
        !is_result_wanted(tree, is_called ? model : nothing, function))
      continue;
    return Finding{
        .kind = grade::kPrintForReturn,
        .line = tree.line(print),
        .message = tr("`{}` prints here and returns nothing, but its caller needs the result", name),
        .gist = tr("this prints the result, but the caller needs the function to return it")};
  }
  return std::nullopt;
}

/// Whether the name at this token gives the size of an array, a vector or a block of memory.
bool gives_a_size(const SyntaxTree& tree, std::size_t at) {
  const bool is_in_declarator = std::ranges::any_of(tree.variables, [&](const syntax::Variable& each) {
    return (each.declarator.holds(TokenRange::of(at)) && each.name != tree.text(at)) ||
           (has_text(each.type, "vector") && each.declarator.first + 2 == at && tree.text(at - 1) == "(");
  });
  return is_in_declarator || (tree.text(at - 1) == "[" && tree.text(at - 3) == "new") ||
         std::ranges::any_of(tree.expressions, [&](const ExpressionNode& call) {
           return is_one_of(tree.callee(call), "malloc calloc") && call.span.holds(TokenRange::of(at));
         });
}

/// Where a variable is first read in or assigned, after a use; kNone if it never is, or might have been
/// before.
std::size_t later_setting(const SyntaxTree& tree, const syntax::Variable& variable, std::size_t use) {
  const auto around = std::ranges::find_if(tree.functions, [&](const FunctionNode& each) {
    return tree.span_of(each).holds(TokenRange::of(use));
  });
  std::size_t setting = kNone;
  for (std::size_t at = variable.scope.end; at-- > use + 1;) {
    if (tree.text(at) != variable.name || (!is_one_of(tree.text(at - 1), "& >>") && tree.text(at + 1) != "="))
      continue;
    // A function that comes later in the source may run first.
    if (around != tree.functions.end() && at >= tree.span_of(*around).end) return kNone;
    setting = at;
  }
  return setting;
}

std::optional<Finding> early_size(const SyntaxTree& tree) {
  // Then the first size may be meant to be replaced.
  if (first_of(tree, {0, tree.tokens.size()}, "resize assign push_back emplace_back realloc") != kNone)
    return std::nullopt;
  for (const syntax::Variable& length : tree.variables) {
    const std::size_t end = length.declarator.end;
    const bool is_unknown = is_one_of(tree.text(end), ", ;") ||
                            (tree.text(end + 1) == "0" && is_one_of(tree.text(end + 2), ", ;"));
    if (length.statement == kNone || length.depth > 0 || !is_unknown) continue;
    const std::size_t use = first_of(tree, {end, length.scope.end}, length.name);
    if (use == kNone || tree.variable_at(use) != &length || tree.text(use - 1) == "sizeof" ||
        tree.text(use - 2) == "sizeof" || !gives_a_size(tree, use))
      continue;
    const std::size_t setting = later_setting(tree, length, use);
    if (setting == kNone) continue;
    return Finding{
        .kind = grade::kEarlySize,
        .line = tree.line(use),
        .message = tr("the size is taken from `{}` here, but that gets its value only later, on line {}",
                      length.name, tree.line(setting)),
        .gist = tr("an array gets its size before its length has been read")};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Finding> structure_slips(const SyntaxTree& tree, const SyntaxTree& model,
                                     const Problem& problem) {
  std::optional<Finding> stream = stream_as_format(tree);
  if (!stream) stream = file_left_unused(tree, problem);
  std::vector<Finding> findings;
  for (const std::optional<Finding>& each :
       {stream, print_for_return(tree, model, problem), tree.is_python() ? std::nullopt : early_size(tree)}) {
    if (each) findings.push_back(*each);
  }
  return findings;
}

}  // namespace judge::explain
