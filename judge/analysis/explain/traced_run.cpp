#include "explain/traced_run.hpp"

#include "trace/wrong_step.hpp"

namespace judge::explain {
namespace {

using syntax::StatementNode;
using variants::Checks;
using variants::Outcome;
using variants::Variants;

constexpr Duration kTracingTime = std::chrono::milliseconds(100);
/// Fewer passes than this do not show that something is endless.
constexpr std::int64_t kManyRuns = 500;

bool behave_alike(const Outcome& one, const Outcome& other) {
  return one.end == other.end && (one.end != Outcome::End::ended || one.output == other.output);
}

}  // namespace

TracedRun::TracedRun(const variants::EditableSubmission& editable, repair::Case failure)
    : editable_(editable),
      tree_(editable.source(), editable.language().syntax),
      failure_(std::move(failure)) {
  if (variants::can_be_varied(tree_))
    outcome_ = Variants::traced(editable_, tree_, Checks::lenient, budget_)
                   .run_unchanged(failure_.input, failure_.allowing(kTracingTime));
}

grade::Finding TracedRun::finding(grade::FindingKind kind, int line, Message message) const {
  return {kind, line, std::move(message), editable_.file()};
}

bool TracedRun::may_have_run(const grade::Finding& finding) const {
  if (outcome_.trace.lines.empty() || finding.file != editable_.file()) return true;
  const auto innermost =
      std::find_if(tree_.statements.rbegin(), tree_.statements.rend(), [&](const StatementNode& each) {
        return each.parent != syntax::kNone && tree_.line(each.span.first) <= finding.line &&
               finding.line <= tree_.line(each.span.end - 1);
      });
  return innermost == tree_.statements.rend() ||
         outcome_.trace.lines.contains(tree_.line(innermost->span.first));
}

std::optional<grade::Finding> TracedRun::unset_variable() {
  if (!editable_.language().is_c_or_cpp() || outcome_.trace.lines.empty()) return std::nullopt;
  // The search for a repair starts from this build, so asking it first costs nothing.
  if (behave_alike(Variants::traced(editable_, tree_, Checks::strict, budget_)
                       .run_unchanged(failure_.input, failure_.allowing(kTracingTime)),
                   outcome_))
    return std::nullopt;
  std::vector<edits::Edit> edits;
  std::vector<const syntax::Variable*> variables{nullptr};
  for (const syntax::Variable& variable : tree_.variables) {
    const std::optional<edits::Splice> zero = zeroing(edits::EditList(tree_), variable);
    if (!zero || !outcome_.trace.lines.contains(tree_.line(variable.type_span.first))) continue;
    edits.push_back({.splices = {*zero}});
    variables.push_back(&variable);
  }
  Variants zeroings(editable_, tree_, edits, Checks::strict, budget_);
  if (zeroings.numbers().empty()) return std::nullopt;
  const Outcome filled = zeroings.run_unchanged(failure_.input, failure_.allowing(kTracingTime));
  // A program that uses the clock or chance would differ from itself too.
  if (behave_alike(filled, outcome_) ||
      !behave_alike(filled, zeroings.run_unchanged(failure_.input, failure_.allowing(kTracingTime))))
    return std::nullopt;
  const Message gist = tr("the result depends on a variable that was never given a value");
  const std::vector<Outcome> zeroed =
      zeroings.run(failure_.input, zeroings.numbers(), failure_.allowing(kTracingTime));
  for (std::size_t at = 1; at < zeroed.size(); ++at) {
    if (behave_alike(zeroed[at], filled)) continue;
    const syntax::Variable& variable = *variables[zeroings.numbers()[at]];
    grade::Finding named = finding(
        grade::kUndefinedBehaviour, tree_.line(variable.declarator.first),
        tr("{} is declared here, and is read before it is given a value", printable(variable.name, 40)));
    named.gist = gist;
    named.own_lesson = "unset-variable";
    return named;
  }
  // A run that is stopped or ends in a trap may differ for other reasons.
  if (filled.end != Outcome::End::ended || outcome_.end != Outcome::End::ended) return std::nullopt;
  grade::Finding unnamed = finding(grade::kUndefinedBehaviour, 0, gist);
  unnamed.own_lesson = "unset-variable";
  return unnamed;
}

std::int64_t TracedRun::late_runs(int line) const {
  const auto found = outcome_.trace.lines.find(line);
  return found != outcome_.trace.lines.end() && found->second.is_late ? found->second.runs : 0;
}

std::optional<grade::Finding> TracedRun::endless_recursion() const {
  for (const syntax::FunctionNode& function : tree_.functions) {
    for (const syntax::ExpressionNode& call : tree_.expressions) {
      const int line = tree_.line(tree_.statements[call.statement].span.first);
      if (tree_.span_of(function).holds(call.span) && tree_.callee(call) == tree_.text(function.name) &&
          late_runs(line) > kManyRuns) {
        grade::Finding found =
            finding(grade::kEndless, line,
                    tr("this function was still calling itself when the program was stopped; check that "
                       "every call comes nearer to a case that ends it"));
        found.own_lesson = "endless-recursion";
        return found;
      }
    }
  }
  return std::nullopt;
}

std::optional<grade::Finding> TracedRun::endless_part() const {
  if (outcome_.end != Outcome::End::stopped) return std::nullopt;
  // The loops within the endless one run late too, but more often.
  std::map<std::int64_t, int> loops;
  for (const StatementNode& statement : tree_.statements) {
    const int line = tree_.line(statement.span.first);
    if (statement.kind == StatementNode::Kind::loop && late_runs(line) > 2)
      loops.emplace(late_runs(line), line);
  }
  if (loops.empty()) return endless_recursion();
  if (loops.rbegin()->first < kManyRuns) return std::nullopt;
  return finding(
      grade::kEndless, loops.begin()->second,
      tr("this loop was still running when the program was stopped; check that it can end, and soon enough"));
}

std::optional<grade::Finding> TracedRun::first_wrong_output() const {
  if (outcome_.end != Outcome::End::ended) return std::nullopt;
  const std::optional<std::size_t> place =
      trace::first_wrong_word(editable_.programs().problem(), failure_.answer, outcome_.output);
  for (const variants::Trace::Write& write : outcome_.trace.writes) {
    if (!place || write.end <= *place) continue;
    if (write.line == 0) break;
    return finding(grade::kWrongOutput, write.line,
                   tr("the output first goes wrong in what this line prints; the cause may be earlier, so "
                      "follow its values back"));
  }
  return std::nullopt;
}

}  // namespace judge::explain
