// Works on the tokens of each clause, from the loosest operator to the tightest: it cuts them into
// expressions, those into the operands of && and ||, and those at their comparison. Each value of interest is
// passed through a function that returns it as it is:
//
//     if (y % 4 == 0 && a < b)
//     if (branch(0, branch(1, value(10, y % 4) == 0) && branch(3, value(16, a) < value(17, b))))
//
// The first argument of value() is four times the probe's number, plus 0 for the left, 1 for the right, or 2
// for a value that is compared with zero. A literal zero is left alone, since it may stand for a pointer.

#include "variants/probes.hpp"

#include "variants/lenient_java.hpp"

namespace judge::variants {
namespace {

using syntax::Grammar;
using syntax::is_one_of;
using syntax::StatementNode;
using syntax::SyntaxTree;
using syntax::TokenRange;

constexpr std::size_t kMostProbes = 2000;
/// A condition with one of these tests whether the input could be read.
constexpr std::string_view kReading =
    "scanf scanf_s fscanf cin getline fgets gets EOF NULL nullptr null hasNext "
    "hasNextInt hasNextLine __name__";

/// A real's slot has its bits inverted. A program may have defined int as a macro. A compiler's note about
/// these lines must not be taken for one of its own.
constexpr std::string_view kCalls = R"(
#line 1000000
void judge_note_value(signed, long double) __asm__("judge_note_value");
signed judge_note_branch(signed, signed) __asm__("judge_note_branch");
#define judge_branch(probe, ...) (judge_note_branch(probe, !!(__VA_ARGS__)) != 0)
#ifdef __cplusplus
template <class T> auto judge_note(signed slot, const T& v, signed) -> decltype(judge_note_value(slot, v)) {
  judge_note_value(slot, v);
}
template <class T> void judge_note(signed, const T&, long) {}
inline void judge_note(signed slot, double v, signed) { judge_note_value(~slot, v); }
inline void judge_note(signed slot, float v, signed) { judge_note_value(~slot, v); }
template <class T> T&& judge_value(signed slot, T&& v) { judge_note(slot, v, 0); return static_cast<T&&>(v); }
#else
#define judge_value(slot, ...) ({ __auto_type judge_v = (__VA_ARGS__) + 0; \
  judge_note_value(__builtin_classify_type(judge_v) == 8 ? ~slot : slot, \
                   __builtin_choose_expr(__builtin_classify_type(judge_v) == 5, 0, judge_v)); judge_v; })
#endif
)";

class ProbeWriter {
 public:
  ProbeWriter(const SyntaxTree& tree, const std::set<int>& spared) : tree_(tree), spared_(spared) {}

  ProbedSource write() && {
    if (tree_.grammar == Grammar::c || tree_.grammar == Grammar::cpp)
      insert(tree_.offset(0), fmt::format("{}#line {}\n", kCalls, tree_.line(0)));
    for (const StatementNode& statement : tree_.statements) visit(statement);
    std::ranges::stable_sort(splices_, {}, &edits::Splice::begin);
    return {edits::spliced(tree_.source, splices_), std::move(probes_)};
  }

 private:
  using Kind = Probe::Kind;
  using Guarded = std::array<int, 2>;

  std::string_view text(std::size_t token) const { return tree_.text(token); }
  void insert(std::size_t offset, std::string code) { splices_.push_back({offset, offset, std::move(code)}); }

  std::optional<std::size_t> add(Kind kind, TokenRange span, Guarded guarded = {}) {
    const auto spared = spared_.lower_bound(tree_.line(span.first));
    if (probes_.size() == kMostProbes || (spared != spared_.end() && *spared <= tree_.line(span.end - 1)))
      return std::nullopt;
    probes_.push_back({kind, tree_.line(span.first), guarded});
    return probes_.size() - 1;
  }

  std::string call(std::string_view function, std::size_t number) const {
    return fmt::format(" {}{}({}, ", tree_.grammar == Grammar::java ? kJavaDriverPrefix : "judge_", function,
                       number);
  }

  /// `inside` probes what lies within the span.
  void wrap(std::string_view function, std::optional<std::size_t> number, TokenRange span,
            const auto& inside) {
    if (number) insert(tree_.offset(span.first), call(function, *number) + "(");
    inside();
    if (number) insert(tree_.end_offset(span), "))");
  }

  /// The token after the arguments of a template or a generic type that start at `open`; kNone if none do.
  std::size_t after_type_arguments(std::size_t open) const {
    if (text(open) != "<" || tree_.is_python() || tree_.grammar == Grammar::c ||
        tree_.variable_at(open - 1) != nullptr)
      return syntax::kNone;
    std::ptrdiff_t depth = 0;
    for (std::size_t at = open; at < tree_.tokens.size(); ++at) {
      if (is_one_of(text(at), "< > >> >>>")) {
        depth += text(at) == "<" ? 1 : -std::ssize(text(at));
        if (depth <= 0) return depth == 0 ? at + 1 : syntax::kNone;
      } else if (is_one_of(text(at), "and or") || (tree_.tokens[at].kind == syntax::Token::Kind::symbol &&
                                                   !is_one_of(text(at), ":: , * . [ ]"))) {
        break;
      }
    }
    return syntax::kNone;
  }

  /// Those of the signs that are in no brackets.
  std::vector<std::size_t> find_all(TokenRange span, std::string_view signs) const {
    std::vector<std::size_t> found;
    for (std::size_t at = span.first; at < span.end;) {
      const std::size_t after = after_type_arguments(at);
      if (after == syntax::kNone && is_one_of(text(at), signs)) found.push_back(at);
      at = after == syntax::kNone ? tree_.skip(at) : after;
    }
    return found;
  }

  static std::vector<TokenRange> cut(TokenRange span, const std::vector<std::size_t>& signs) {
    std::vector<TokenRange> pieces;
    pieces.reserve(signs.size() + 1);
    for (const std::size_t sign : signs) pieces.push_back({std::exchange(span.first, sign + 1), sign});
    pieces.push_back(span);
    return pieces;
  }

  bool is_group(TokenRange span) const {
    return text(span.first) == "(" && tree_.skip(span.first) == span.end;
  }
  bool is_constant(TokenRange span) const {
    return span.size() == 1 && is_one_of(text(span.first), "0 1 true false True False");
  }
  bool mentions(TokenRange span, std::string_view names) const {
    return std::ranges::any_of(tree_.view(span),
                               [&](const syntax::Token& token) { return is_one_of(token.text, names); });
  }

  int first_line_in(std::size_t statement) const {
    const StatementNode& node = tree_.statements[statement];
    if (node.kind != StatementNode::Kind::block)
      return node.kind == StatementNode::Kind::empty ? 0 : tree_.line(node.span.first);
    return node.children.empty() ? 0 : first_line_in(node.children.front());
  }

  Guarded guarded_by(const StatementNode& statement) const {
    if (statement.children.empty() || text(statement.span.first) == "do" ||
        mentions(statement.header, kReading))
      return {};
    const StatementNode* const next = tree_.is_python() ? tree_.sibling(statement, 1) : nullptr;
    int otherwise = statement.children.size() > 1 ? first_line_in(statement.children[1]) : 0;
    if (next != nullptr && is_one_of(text(next->span.first), "elif else"))
      otherwise = tree_.line(next->span.first);
    return {otherwise, first_line_in(statement.children.front())};
  }

  void visit(const StatementNode& statement) {
    const std::string_view word = text(statement.span.first);
    const bool is_outside_code = statement.parent == syntax::kNone;
    if (is_outside_code || is_one_of(word, "static constexpr static_assert")) return;
    if (statement.kind == StatementNode::Kind::label) {
      if (word != "case" || text(statement.span.end - 1) != ":") return;
      if (const auto number = add(Kind::passage, statement.span, {0, tree_.line(statement.span.first)}))
        insert(tree_.end_offset(statement.span), call("branch", *number) + "1 == 1);");
      return;
    }
    for (const syntax::Clause& clause : statement.clauses) {
      const TokenRange span = clause.span;
      if (clause.role == syntax::Clause::Role::size || span.first >= span.end) continue;
      if (tree_.is_python() && text(span.first) == "in") {
        visit_iterable({span.first + 1, span.end});
      } else if (clause.role == syntax::Clause::Role::condition && find_all(span, "= ; ,").empty()) {
        visit_condition(span, guarded_by(statement));
      } else {
        visit_list(span);
      }
    }
  }

  void visit_iterable(TokenRange span) {
    if (span.first < span.end) wrap("each", add(Kind::passage, span), span, [&] { visit_list(span); });
  }

  /// Tokens that may hold several expressions, or a part of a statement.
  void visit_list(TokenRange span) {
    std::vector<std::size_t> signs = find_all(
        span,
        tree_.is_python()
            ? ", : = := += -= *= /= //= %= **= |= &= ^= <<= >>= if else for in lambda assert yield raise del"
            : ", ? : ; = += -= *= /= %= |= &= ^= <<= >>= >>>= -> return else do case throw assert");
    std::string_view earlier;
    std::erase_if(signs, [&](std::size_t sign) {
      const bool is_operator =
          (text(sign) == "in" && earlier != "for") || (text(sign) == "->" && tree_.grammar != Grammar::java);
      if (!is_operator && text(sign) != ",") earlier = text(sign);
      return is_operator;
    });
    for (const TokenRange piece : cut(span, signs)) {
      if (piece.size() == 0) continue;
      const std::string_view before = piece.first > span.first ? text(piece.first - 1) : "";
      const std::string_view after = piece.end < span.end ? text(piece.end) : "";
      const int line = tree_.line(piece.first);
      if (after == "in") continue;
      if (before == "in") {
        visit_iterable(piece);
      } else if (after == "?" || before == "if") {
        visit_condition(piece, after == "?" || after == "else" ? Guarded{line, line} : Guarded{});
      } else {
        visit_expression(piece, /*is_probed=*/false);
      }
    }
  }

  void visit_condition(TokenRange span, Guarded guarded) {
    // Java must see that such a loop never ends by itself.
    if (tree_.grammar == Grammar::java && is_constant(span)) return;
    const bool has_choice = !find_all(span, tree_.is_python() ? "if lambda :=" : "?").empty();
    wrap("branch", add(Kind::condition, span, is_constant(span) ? Guarded{} : guarded), span, [&] {
      if (has_choice) visit_list(span);
      if (!has_choice) visit_expression(span, /*is_probed=*/true);
    });
  }

  void visit_expression(TokenRange span, bool is_probed) {
    const std::vector<TokenRange> operands = cut(span, find_all(span, "&& || and or"));
    for (TokenRange operand : operands) {
      while (operand.size() > 1 && text(operand.first) == "not" && tree_.is_python()) ++operand.first;
      if (operand.size() == 0) continue;
      const bool is_condition = operands.size() > 1
                                    ? !is_group(operand) && !is_constant(operand)
                                    : !is_probed && !find_all(operand, "== != < <= > >=").empty();
      const std::optional<std::size_t> number = is_condition ? add(Kind::condition, operand) : std::nullopt;
      if (number) probes_.back().is_operand = operands.size() > 1 && !mentions(span, kReading);
      wrap("branch", number, operand, [&] { visit_comparison(operand); });
    }
  }

  void visit_comparison(TokenRange span) {
    const std::vector<std::size_t> signs = find_all(span, "== != < <= > >=");
    const bool is_plain = !signs.empty() && (signs.size() == 1 || tree_.is_python()) &&
                          find_all(span, tree_.is_python() ? "in is" : "& | ^ instanceof").empty();
    if (is_plain) visit_compared(cut(span, signs), span);
    if (!is_plain) visit_brackets(span);
  }

  /// In a chain, as in Python's `a < b < c`, each inner operand has two probes.
  void visit_compared(const std::vector<TokenRange>& operands, TokenRange whole) {
    const auto is = [&](std::size_t at, std::string_view word) {
      return operands[at].size() == 1 && is_one_of(text(operands[at].first), word);
    };
    std::vector<std::array<std::optional<std::size_t>, 2>> slots(operands.size());
    for (std::size_t at = 0; at + 1 < operands.size(); ++at) {
      if (operands[at].size() == 0 || operands[at + 1].size() == 0) return;
      constexpr std::string_view kNoNumbers = "NULL nullptr null None true false True False EOF";
      const auto number =
          is(at, kNoNumbers) || is(at + 1, kNoNumbers) ? std::nullopt : add(Kind::comparison, whole);
      if (!number) continue;
      if (!is(at, "0")) slots[at][0] = 4 * *number + (is(at + 1, "0") ? 2 : 0);
      if (!is(at + 1, "0")) slots[at + 1][1] = 4 * *number + (is(at, "0") ? 2 : 1);
    }
    for (std::size_t at = 0; at < operands.size(); ++at) {
      wrap("value", slots[at][0], operands[at],
           [&] { wrap("value", slots[at][1], operands[at], [&] { visit_brackets(operands[at]); }); });
    }
  }

  void visit_brackets(TokenRange span) {
    for (std::size_t at = span.first; at < span.end; at = tree_.skip(at)) {
      if (tree_.skip(at) == at + 1) continue;
      const TokenRange inside = tree_.inside(at);
      const std::vector<std::size_t> signs = find_all(inside, ", = for if ? && || and or < > ==");
      const bool picks_one = text(at) == "(" && is_one_of(text(at - 1), "min max fmin fmax") &&
                             signs.size() == 1 && text(signs.front()) == "," && text(inside.first) != "*" &&
                             text(signs.front() + 1) != "*";
      if (picks_one) visit_compared(cut(inside, signs), inside);
      if (!picks_one) visit_list(inside);
    }
  }

  const SyntaxTree& tree_;
  const std::set<int>& spared_;
  std::vector<edits::Splice> splices_;
  std::vector<Probe> probes_;
};

}  // namespace

ProbedSource with_probes(const SyntaxTree& tree, const std::set<int>& spared) {
  return ProbeWriter(tree, spared).write();
}

}  // namespace judge::variants
