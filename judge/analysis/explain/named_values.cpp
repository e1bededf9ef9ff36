#include "explain/named_values.hpp"

#include "edits/expression_view.hpp"
#include "trace/wrong_step.hpp"

namespace judge::explain {
namespace {

using edits::ExpressionView;
using Step = grade::Trace::Step;

/// Of a list as a trace writes it. Nothing if it is no list, or is not shown whole.
std::optional<Strings> items_in(std::string_view value, std::string_view openings = "[(") {
  if (value.starts_with("→ ")) value.remove_prefix(std::string_view("→ ").size());
  if (value.empty() || !has_text(openings, value.substr(0, 1))) return std::nullopt;
  const syntax::SyntaxTree tree(value, syntax::Grammar::python);
  Strings items;
  for (const syntax::TokenRange item : tree.items(tree.inside(0))) {
    if (item.size() > 0) items.push_back(tree.text(item));
  }
  if (contains(items, "…")) return std::nullopt;
  return items;
}

/// Of a structure or an object, such as Point{x: 1, y: 2}; empty if it shows no such field.
std::string field_in(std::string_view value, const std::string& name) {
  for (const std::string& item :
       items_in(value.substr(std::min(value.find('{'), value.size())), "{").value_or(Strings())) {
    if (item.starts_with(name + ": ")) return item.substr(name.size() + 2);
  }
  return "";
}

std::optional<long long> combined(std::string_view sign, long long left, long long right) {
  long long result = 0;
  bool is_lost = true;
  if (sign == "+") is_lost = __builtin_add_overflow(left, right, &result);
  if (sign == "-") is_lost = __builtin_sub_overflow(left, right, &result);
  if (sign == "*") is_lost = __builtin_mul_overflow(left, right, &result);
  return is_lost ? std::nullopt : std::optional(result);
}

/// The variables at one moment. It works out only what is sure to be the same in every language.
class State {
 public:
  State(const Step& step, bool counts_from_end) : step_(step), counts_from_end_(counts_from_end) {}

  /// Empty if it cannot be told.
  std::string value_of(const ExpressionView& whole) const {
    const ExpressionView view = whole.unbracketed();
    if (view->kind == ExpressionView::Kind::number) return view.text();
    if (view->kind == ExpressionView::Kind::name) {
      const std::string* const value = trace::value_in(step_, view.text());
      return value == nullptr ? "" : *value;
    }
    if (view->kind == ExpressionView::Kind::index && view->parts.size() == 2) {
      const Strings items = items_in(value_of(view.part(0))).value_or(Strings());
      const long long index = number_of(view.part(1)).value_or(-1);
      return index >= 0 && index < std::ssize(items) ? items[static_cast<std::size_t>(index)] : "";
    }
    if (view->kind == ExpressionView::Kind::member)
      return field_in(value_of(view.part(0)), split(view.text(), ".> ").back());
    const std::optional<long long> number = calculated(view);
    return number ? std::to_string(*number) : "";
  }

  Message bad_index(const ExpressionView& view) const {
    if (view->kind != ExpressionView::Kind::index || view->parts.size() != 2 || has_text(view.text(), ":"))
      return {};
    const std::optional<Strings> items = items_in(value_of(view.part(0)));
    const std::optional<long long> index = number_of(view.part(1));
    if (!items || !index) return {};
    const long long size = std::ssize(*items);
    if (*index < size && *index >= (counts_from_end_ ? -size : 0)) return {};
    const std::string list = view.part(0).text();
    Message has = tr("`{}` is empty", list);
    if (size == 1) has = tr("`{0}` has only `{0}[0]`", list);
    if (size == 2) has = tr("`{0}` has only `{0}[0]` and `{0}[1]`", list);
    if (size > 2) has = tr("`{0}` has only `{0}[0]` to `{0}[{1}]`", list, size - 1);
    if (view.part(1).text() == std::to_string(*index))
      return tr("there is no `{}`, since {}", view.text(), has);
    return tr("`{}` reaches {}, but {}", view.part(1).text(), *index, has);
  }

  Message bad_divisor(const ExpressionView& view) const {
    if (!syntax::is_one_of(view.sign(), "/ // % /= //= %=") || view->parts.size() != 2 ||
        parse_number<double>(value_of(view.part(1))) != 0.0)
      return {};
    return tr("this divides by `{}`, which is 0", view.part(1).text());
  }

  Message bad_pointer(const ExpressionView& view) const {
    if (!syntax::is_one_of(view.sign(), "-> . [ *") || view->kind == ExpressionView::Kind::binary ||
        view->parts.empty() || view->kind == ExpressionView::Kind::group)
      return {};
    const std::string value = value_of(view.part(0));
    if (value == "?")
      return tr("`{}` is followed here, but was never given anything to point to", view.part(0).text());
    if (!syntax::is_one_of(value, "NULL nullptr null None")) return {};
    return tr("`{}` is {} here, so there is no `{}`", view.part(0).text(), value, view.text());
  }

 private:
  std::optional<long long> number_of(const ExpressionView& view) const {
    return parse_number<long long>(value_of(view));
  }

  std::optional<long long> calculated(const ExpressionView& view) const {
    if (view.callee() == "len" && view->parts.size() == 2) {
      const std::optional<Strings> items = items_in(value_of(view.part(1)));
      return items ? std::optional<long long>(std::ssize(*items)) : std::nullopt;
    }
    if (view->kind == ExpressionView::Kind::postfix) return number_of(view.part(0));
    if (view->kind != ExpressionView::Kind::binary && view->kind != ExpressionView::Kind::prefix)
      return std::nullopt;
    const std::optional<long long> left =
        view->kind == ExpressionView::Kind::binary ? number_of(view.part(0)) : 0;
    const std::optional<long long> right = number_of(view.part(view->parts.size() - 1));
    if (!left || !right || (view->kind == ExpressionView::Kind::prefix && view.sign() != "-"))
      return std::nullopt;
    return combined(view.sign(), *left, *right);
  }

  const Step& step_;
  bool counts_from_end_;
};

/// Whether a condition earlier in its statement may keep it from being worked out.
bool is_guarded(const ExpressionView& view) {
  for (ExpressionView inner = view; inner.parent(); inner = *inner.parent()) {
    if (inner.parent()->is_logical() && inner.parent()->part(1)->span.holds(view->span)) return true;
  }
  return false;
}

/// Some tools say which index it was. Otherwise the expression must be sure to have been reached.
bool is_what_the_tool_saw(const std::string& report, const ExpressionView& view, const State& state) {
  if (has_text(report, "(index ") || has_text(report, ": Index "))
    return view->kind == ExpressionView::Kind::index &&
           has_text(report, "ndex " + state.value_of(view.part(1)) + " out of");
  return !is_guarded(view);
}

}  // namespace

void name_values(grade::Finding& finding, const std::string& file, const grade::Trace& trace,
                 syntax::Grammar grammar) {
  using Check = Message (State::*)(const ExpressionView&) const;
  static const std::map<std::string_view, Check> checks{{"array-bounds", &State::bad_index},
                                                        {"division-by-zero", &State::bad_divisor},
                                                        {"null-pointer", &State::bad_pointer},
                                                        {"no-object", &State::bad_pointer}};
  if (!checks.contains(finding.lesson()) || !trace.sources.contains(file) ||
      !finding.message.en.starts_with(finding.gist.en))
    return;
  const syntax::SyntaxTree tree(trace.sources.at(file), grammar);
  std::vector<ExpressionView> expressions = edits::expressions_of(tree);
  const std::string_view line = line_at(tree.source, finding.line - 1);
  // Of a choice within one expression, a trace does not show which side ran.
  if (has_text(line, "?") || (tree.is_python() && has_text(trim(line), " if "))) return;
  std::erase_if(expressions,
                [&](const ExpressionView& each) { return tree.line(each->span.first) != finding.line; });
  std::vector<std::size_t> runs;
  for (std::size_t index = 0; index < trace.steps.size(); ++index) {
    if (trace.steps[index].line == finding.line && trace.steps[index].file == file) runs.push_back(index);
  }
  // An exception ends a run, but a traced C program goes on after what a sanitizer stops at.
  if (finding.kind == grade::kCrash && !runs.empty()) runs = {runs.back()};
  for (const std::size_t index : runs) {
    const State state(trace.steps[trace::previous_in_call(trace.steps, index).value_or(index)],
                      tree.is_python());
    for (const ExpressionView& each : expressions) {
      const Message named = (state.*checks.at(finding.lesson()))(each);
      if (named.en.empty() || !is_what_the_tool_saw(finding.message.en, each, state)) continue;
      finding.message = {
          named.en + finding.message.en.substr(finding.gist.en.size()),
          named.in_chinese() + finding.message.in_chinese().substr(finding.gist.in_chinese().size())};
      return;
    }
  }
}

Message values_on_line(const grade::Trace& trace, std::size_t step, syntax::Grammar grammar) {
  constexpr std::size_t kMostNamed = 3;
  constexpr std::size_t kLongestValue = 24;
  const Step& at = trace.steps[step];
  const syntax::SyntaxTree tree(trace.sources.at(at.file), grammar);
  const State state(at, tree.is_python());
  Strings names;
  Message all;
  for (const ExpressionView& each : edits::expressions_of(tree)) {
    if (tree.line(each->span.first) != at.line || each.variable() == nullptr || has_text(each.text(), "++") ||
        has_text(each.text(), "--") || contains(names, each.text()))
      continue;
    const std::string value = state.value_of(each);
    if (value.empty() || value.size() > kLongestValue || value.find_first_of("?{") != std::string::npos)
      continue;
    const Message one = tr("`{}` is {}", each.text(), value);
    all = names.empty() ? one : tr("{} and {}", all, one);
    names.push_back(each.text());
    if (names.size() == kMostNamed) break;
  }
  return all;
}

}  // namespace judge::explain
