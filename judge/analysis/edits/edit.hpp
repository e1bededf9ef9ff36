#pragma once

// The small changes that beginners' mistakes call for. Made to a wrong program, one may be its repair. Made
// to a right one, it is a mutant.

#include <functional>

#include "edits/fault.hpp"
#include "syntax/tree.hpp"

namespace judge::edits {

using syntax::Clause;
using syntax::ExpressionNode;
using syntax::Grammar;
using syntax::is_one_of;
using syntax::kNone;
using syntax::StatementNode;
using syntax::SyntaxTree;
using syntax::TokenRange;
using syntax::Variable;

/// The cost of an edit that is more often a mistake than a repair.
inline constexpr double kRarest = 6;

/// Replaces some bytes of a source. It removes no newline, and adds one only in Python.
struct Splice {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::string text{};
  /// The tokens whose meaning it changes. Empty for a directive.
  TokenRange extent{};

  std::string_view removed_from(std::string_view source) const { return source.substr(begin, end - begin); }
};

/// A small change that might mend a program.
struct Edit {
  Fault fault = Fault::formula;
  /// From about 1 for the commonest slips to kRarest. The cheapest are tried first.
  double cost = 0;
  /// It can matter only on an input that runs this line; 0 if that is not known.
  int line = 0;
  /// In order, and none overlaps another.
  std::vector<Splice> splices{};
  /// How many mistakes it mends: more than one if it makes the same change in several places.
  std::size_t count = 1;
  /// Whether what it changes is a mistake in nearly any program.
  bool is_evident = false;
};

/// The expression or the variable that an edit is about, as the source has it; empty if that says nothing.
std::string subject_of(const SyntaxTree& tree, const Edit& edit);

/// The part of `source` from `begin` to `end`, with the splices made. They must lie within it.
std::string spliced(std::string_view source, std::span<const Splice> splices, std::size_t begin = 0,
                    std::size_t end = std::string_view::npos);

/// Collects the edits of one source.
class EditList {
 public:
  explicit EditList(const SyntaxTree& tree) : tree_(tree) {}

  const SyntaxTree& tree() const { return tree_; }

  Splice replace(TokenRange span, std::string text) const;
  Splice replace(std::size_t token, std::string text) const {
    return replace(TokenRange::of(token), std::move(text));
  }
  Splice before(TokenRange span, std::string text) const;
  Splice after(TokenRange span, std::string text) const;

  /// `place` is the statement that must run for it to matter. An edit is left out if it changes nothing, or
  /// would move lines.
  void add(Fault fault, double cost, const StatementNode& place, std::vector<Splice> splices);

  void add(Edit edit) { edits_.push_back(std::move(edit)); }

  /// Makes each cheap change everywhere at once, since its author may hold one wrong idea throughout.
  void add_habits();

  /// Each edit once, with those that repeat a cheap change in two or three places.
  std::vector<Edit> finish() &&;

 private:
  void add_repetitions();

  const SyntaxTree& tree_;
  std::vector<Edit> edits_;
};

/// What a program should print and what it prints, on an input that it fails.
struct WrongOutput {
  std::string expected;
  std::string actual;
};

/// What the text that a program prints may be changed to.
struct TextEvidence {
  std::vector<WrongOutput> outputs{};
  /// Whether a word belongs to the problem, and not to one test's answer.
  std::function<bool(std::string_view)> is_general{};
};

inline std::string widest_integer(const SyntaxTree& tree) {
  return tree.grammar == Grammar::java ? "long" : "long long";
}

/// Gives a local variable of C or C++ the first value zero; nothing if it has one, or cannot be given one.
std::optional<Splice> zeroing(const EditList& edits, const Variable& variable);

void add_expression_edits(EditList& edits);
void add_operand_edits(EditList& edits);
void add_embedded_edits(EditList& edits);
void add_statement_edits(EditList& edits);
void add_block_edits(EditList& edits);
void add_declaration_edits(EditList& edits);
void add_format_edits(EditList& edits, const TextEvidence& evidence);
void add_text_edits(EditList& edits, const TextEvidence& evidence);

/// All of those.
std::vector<Edit> edits_of(const SyntaxTree& tree, const TextEvidence& evidence);

void add_term_edits(EditList& edits);
void add_collection_edits(EditList& edits);
void add_return_edits(EditList& edits);

/// With those too, which undo mistakes but would make no likely mutant.
std::vector<Edit> repairs_of(const SyntaxTree& tree, const TextEvidence& evidence);

}  // namespace judge::edits
