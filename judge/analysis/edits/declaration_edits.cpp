// Edits of the types, sizes and first values of variables.

#include "edits/conversions.hpp"

namespace judge::edits {
namespace {

class DeclarationEditor {
 public:
  DeclarationEditor(EditList& edits, const std::vector<FormatCall>& calls, const Variable& variable)
      : edits_(edits),
        tree_(edits.tree()),
        calls_(calls),
        variable_(variable),
        statement_(tree_.statements[variable.statement]) {}

  void add_all() {
    if (const std::optional<Splice> zero = zeroing(edits_, variable_)) {
      add(variable_.type == "char" && variable_.depth == 1 ? Fault::terminator : Fault::unset, 1.3, {*zero});
      if (variable_.depth == 0 && variable_.is_numeric())
        add(Fault::unset, 2.6, {edits_.after(variable_.declarator, " = 1")});
    }
    if (variable_.declarator.first == variable_.type_span.end) change_type();
    enlarge();
    if (variable_.depth == 0 && variable_.is_numeric()) keep_first_value();
  }

 private:
  void add(Fault fault, double cost, std::vector<Splice> splices) {
    // One outside any function takes a compilation to itself.
    edits_.add(fault, cost + (statement_.parent == kNone ? 1 : 0), statement_, std::move(splices));
  }

  /// For every variable of the declaration, and in the formats that read and print them.
  void retype(Fault fault, double cost, const std::string& type, const std::string& read_as,
              const std::string& printed_as) {
    std::vector splices{edits_.replace(variable_.type_span, type)};
    for (const FormatCall& call : calls_) {
      for (std::size_t index = 0; index < call.conversions.size(); ++index) {
        const std::optional<ExpressionView> argument = call.argument(index);
        const Variable* const named = argument ? argument->variable() : nullptr;
        const std::string& wanted = call.reads ? read_as : printed_as;
        const Conversion& old = call.conversions[index];
        if (named != nullptr && named->statement == variable_.statement &&
            (call.reads || !old.text.ends_with('f') || !wanted.ends_with('f')))
          splices.push_back(within(tree_, call.format(), old.at, old.text.size(), wanted));
      }
    }
    add(fault, cost + 0.1, splices);
    if (splices.size() > 1) add(fault, cost, {splices.front()});
  }

  void change_type() {
    const std::string_view type = variable_.type;
    const std::string widest = tree_.grammar == Grammar::java ? "%d" : "%lld";
    if (is_one_of(type, "int short long"))
      retype(Fault::overflow, 2.2, widest_integer(tree_), widest, widest);
    if (is_one_of(type, "int float")) retype(Fault::type, 2.3, "double", "%lf", "%f");
    if (type == "int") retype(Fault::type, 2.6, "float", "%f", "%f");
    if (is_one_of(type, "char float double")) retype(Fault::type, 3, "int", "%d", "%d");
    if (statement_.kind != StatementNode::Kind::declaration || statement_.parent == kNone) return;
    if (type == "int") add(Fault::type, kRarest, {edits_.replace(variable_.type_span, "short")});
    if (tree_.grammar != Grammar::java && !has_text(type, "static") && !has_text(type, "const"))
      add(Fault::lost_value, kRarest, {edits_.before(statement_.span, "static ")});
  }

  void enlarge() {
    for (std::size_t at = variable_.declarator.first; at < variable_.declarator.end; ++at) {
      const std::optional<int> size = tree_.text(at) == "[" && tree_.text(at + 2) == "]"
                                          ? parse_number<int>(tree_.text(at + 1))
                                          : std::nullopt;
      if (!size) continue;
      add(Fault::array_size, 2.6, {edits_.replace(at + 1, std::to_string(*size + 1L))});
      add(Fault::array_size, 2.7, {edits_.replace(at + 1, std::to_string(*size * 10L))});
      add(Fault::array_size, 3.3, {edits_.replace(at + 1, std::to_string(*size * 1000L))});
    }
  }

  /// As when a number is printed after a loop has taken its digits away.
  void keep_first_value() {
    const StatementNode* read = nullptr;
    const std::string copy = "first_" + variable_.name;
    for (const FormatCall& call : calls_) {
      for (std::size_t index = 0; index < call.conversions.size(); ++index) {
        const std::optional<ExpressionView> argument = call.argument(index);
        if (!argument || argument->variable() != &variable_) continue;
        if (call.reads && call.call.statement().parent == statement_.parent) read = &call.call.statement();
        if (call.reads || read == nullptr) continue;
        Splice saving =
            edits_.after(read->span, fmt::format(" {} {} = {};", variable_.type, copy, variable_.name));
        saving.extent = tree_.statements[read->parent].span;
        add(Fault::lost_value, 2.8, {saving, edits_.replace((*argument)->span, copy)});
      }
    }
  }

  EditList& edits_;
  const SyntaxTree& tree_;
  const std::vector<FormatCall>& calls_;
  const Variable& variable_;
  const StatementNode& statement_;
};

/// A size that has been given a name.
void resize_defined(EditList& edits, std::string_view body) {
  const std::optional<int> number = parse_number<int>(body);
  const auto begin = static_cast<std::size_t>(body.data() - edits.tree().source.data());
  if (!number) return;
  edits.add({Fault::constant, 3.6, 0, {{begin, begin + body.size(), std::to_string(*number * 10L)}}});
  if (*number >= 10)
    edits.add({Fault::constant, kRarest, 0, {{begin, begin + body.size(), std::to_string(*number / 2)}}});
}

/// Wherever the type stands: in a declaration, a cast or a template's arguments.
void narrow_type(EditList& edits, std::size_t at) {
  const SyntaxTree& tree = edits.tree();
  if (!is_one_of(tree.text(at), "long int64_t double") || tree.text(at - 1) == "long" || tree.is_python())
    return;
  TokenRange type = TokenRange::of(at);
  while (is_one_of(tree.text(type.end), "long int double") && tree.line(type.end) == tree.line(at))
    ++type.end;
  const char* const narrower = tree.text(type.end - 1) == "double" ? "float" : "int";
  edits.add({Fault::type, kRarest, 0, {edits.replace(type, narrower)}});
}

/// A parameter, in a source that looks like C++.
void pass_by_reference(EditList& edits, const Variable& variable) {
  const SyntaxTree& tree = edits.tree();
  const bool is_cpp = has_text(tree.source, "std::") || has_text(tree.source, "namespace std");
  if (is_cpp && !tree.is_python() && tree.text(variable.scope.first) == "{" &&
      variable.declarator.size() == 1)
    edits.add({Fault::copy, variable.is_numeric() ? 2.8 : 2, 0, {edits.after(variable.type_span, "&")}});
}

}  // namespace

std::optional<Splice> zeroing(const EditList& edits, const Variable& variable) {
  const SyntaxTree& tree = edits.tree();
  if (variable.has_value || has_text(variable.type, "static") || tree.grammar == Grammar::java)
    return std::nullopt;
  const TokenRange declarator = variable.declarator;
  if (tree.text(declarator.end - 1) != "]" && (variable.is_numeric() || variable.depth > 0))
    return edits.after(declarator, " = 0");
  // An array whose size is a variable cannot be given values.
  for (std::size_t at = tree.find(declarator, "["); at < declarator.end; ++at) {
    if (tree.variable_at(at) != nullptr) return std::nullopt;
  }
  return edits.after(declarator, variable.is_numeric() ? " = {0}" : " = {}");
}

void add_declaration_edits(EditList& edits) {
  const SyntaxTree& tree = edits.tree();
  const std::vector<FormatCall> calls = format_calls(tree);
  for (const Variable& variable : tree.variables) {
    if (variable.statement != kNone) DeclarationEditor(edits, calls, variable).add_all();
    if (variable.statement == kNone) pass_by_reference(edits, variable);
  }
  for (const std::string_view body : tree.macro_bodies) resize_defined(edits, body);
  for (std::size_t at = 0; at < tree.tokens.size(); ++at) narrow_type(edits, at);
}

}  // namespace judge::edits
