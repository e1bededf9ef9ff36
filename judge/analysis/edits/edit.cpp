#include "edits/edit.hpp"

#include <map>

namespace judge::edits {
namespace {

constexpr double kDearestRepeated = 2.6;
constexpr double kDearestEvident = 0.8;

std::string identity_of(const Edit& edit) {
  std::string identity;
  for (const Splice& splice : edit.splices)
    identity += fmt::format("{} {} {}\n", splice.begin, splice.end, splice.text);
  return identity;
}

bool overlap(const std::vector<Splice>& splices) {
  return std::ranges::adjacent_find(splices, [](const Splice& left, const Splice& right) {
           return left.end > right.begin;
         }) != splices.end();
}

Edit together(const std::vector<Edit>& all, const std::vector<std::size_t>& members) {
  Edit whole = all[members.front()];
  for (const std::size_t member : std::span(members).subspan(1)) append(whole.splices, all[member].splices);
  std::ranges::stable_sort(whole.splices, {}, &Splice::begin);
  whole.count = members.size();
  whole.cost += 0.7 * static_cast<double>(members.size() - 1);
  return whole;
}

EditList slips_in(const SyntaxTree& tree, const TextEvidence& evidence) {
  EditList edits(tree);
  add_text_edits(edits, evidence);
  add_format_edits(edits, evidence);
  add_expression_edits(edits);
  add_operand_edits(edits);
  add_embedded_edits(edits);
  add_statement_edits(edits);
  add_block_edits(edits);
  add_declaration_edits(edits);
  return edits;
}

/// The innermost statement that holds the tokens.
const StatementNode* statement_around(const SyntaxTree& tree, TokenRange span) {
  const auto found = std::find_if(tree.statements.rbegin(), tree.statements.rend(),
                                  [&](const StatementNode& each) { return each.span.holds(span); });
  return found == tree.statements.rend() ? nullptr : &*found;
}

}  // namespace

std::string spliced(std::string_view source, std::span<const Splice> splices, std::size_t begin,
                    std::size_t end) {
  std::string text;
  for (const Splice& splice : splices) {
    text.append(source.substr(begin, splice.begin - begin)) += splice.text;
    begin = splice.end;
  }
  return text.append(source.substr(begin, end - begin));
}

Splice EditList::replace(TokenRange span, std::string text) const {
  return {tree_.offset(span.first), tree_.end_offset(span), std::move(text), span};
}

Splice EditList::before(TokenRange span, std::string text) const {
  return {tree_.offset(span.first), tree_.offset(span.first), std::move(text), span};
}

Splice EditList::after(TokenRange span, std::string text) const {
  return {tree_.end_offset(span), tree_.end_offset(span), std::move(text), span};
}

void EditList::add(Fault fault, double cost, const StatementNode& place, std::vector<Splice> splices) {
  std::erase_if(splices,
                [&](const Splice& splice) { return splice.removed_from(tree_.source) == splice.text; });
  std::ranges::stable_sort(splices, {}, &Splice::begin);
  const bool moves_lines = std::ranges::any_of(splices, [&](const Splice& splice) {
    return has_text(splice.removed_from(tree_.source), "\n") || has_text(splice.text, "\n");
  });
  // A wrong label keeps its own line from running.
  const int line = place.kind == StatementNode::Kind::label ? 0 : tree_.line(place.span.first);
  if (!splices.empty() && !moves_lines && !overlap(splices))
    edits_.push_back({fault, cost, line, std::move(splices)});
}

void EditList::add_repetitions() {
  // Line 0 gathers the whole source.
  std::map<std::tuple<int, Fault, std::string_view, std::string>, std::vector<std::size_t>> alike;
  for (std::size_t index = 0; index < edits_.size(); ++index) {
    const Edit& edit = edits_[index];
    if (edit.splices.size() != 1 || edit.cost > kDearestRepeated) continue;
    const Splice& splice = edit.splices.front();
    for (const int line : std::set{0, edit.line})
      alike[{line, edit.fault, splice.removed_from(tree_.source), splice.text}].push_back(index);
  }
  for (const auto& [change, members] : alike) {
    if (members.size() == 3) edits_.push_back(together(edits_, members));
    for (std::size_t at = 1; at < members.size() && members.size() <= 6; ++at)
      edits_.push_back(together(edits_, {members[at - 1], members[at]}));
  }
}

void EditList::add_habits() {
  constexpr std::size_t kMostPlaces = 24;
  using Habit = std::tuple<int, Fault, std::string, std::optional<StatementNode::Kind>>;
  std::map<Habit, std::map<std::size_t, std::size_t>> habits;
  for (std::size_t index = 0; index < edits_.size(); ++index) {
    const Edit& edit = edits_[index];
    if (edit.splices.size() != 1 || edit.cost > kDearestRepeated) continue;
    const Splice& splice = edit.splices.front();
    const StatementNode* const place = statement_around(tree_, splice.extent);
    if (place == nullptr) continue;
    Strings changes{fmt::format("{}\n{}", splice.removed_from(tree_.source), splice.text)};
    // Whoever forgets the equal case in < forgets it in > too.
    if (edit.fault == Fault::boundary) changes.push_back(std::to_string(splice.text.size()));
    for (const std::string& change : changes) {
      habits[{0, edit.fault, change, std::nullopt}].emplace(splice.begin, index);
      for (const int line : {0, edit.line})
        habits[{line, edit.fault, change, place->kind}].emplace(splice.begin, index);
    }
  }
  for (const auto& [habit, places] : habits) {
    if (places.size() < 2 || places.size() > kMostPlaces) continue;
    std::vector<std::size_t> members;
    members.reserve(places.size());
    for (const auto& [offset, index] : places) members.push_back(index);
    Edit whole = together(edits_, members);
    whole.cost = edits_[members.front()].cost + 0.8;
    whole.count = 1;
    whole.line = std::get<int>(habit);
    edits_.push_back(std::move(whole));
  }
}

std::vector<Edit> EditList::finish() && {
  add_repetitions();
  std::ranges::stable_sort(edits_, {}, &Edit::cost);
  std::set<std::string> seen;
  std::erase_if(edits_, [&](const Edit& edit) {
    return overlap(edit.splices) || !seen.insert(identity_of(edit)).second;
  });
  return std::move(edits_);
}

std::vector<Edit> edits_of(const SyntaxTree& tree, const TextEvidence& evidence) {
  return slips_in(tree, evidence).finish();
}

std::vector<Edit> repairs_of(const SyntaxTree& tree, const TextEvidence& evidence) {
  EditList edits = slips_in(tree, evidence);
  add_term_edits(edits);
  if (tree.is_python()) {
    add_collection_edits(edits);
    add_return_edits(edits);
  }
  edits.add_habits();
  std::vector<Edit> all = std::move(edits).finish();
  for (Edit& edit : all) edit.is_evident = edit.cost <= kDearestEvident;
  return all;
}

std::string subject_of(const SyntaxTree& tree, const Edit& edit) {
  constexpr std::size_t kLongest = 40;
  const Splice& splice = edit.splices.front();
  if (edit.fault == Fault::missing_reset) {
    const Strings parts = split(splice.text, " {};");
    return parts.empty() ? "" : parts.front();
  }
  for (const Variable& variable : tree.variables) {
    if (!tree.is_python() && variable.declarator.holds(splice.extent) && splice.extent.size() > 0)
      return variable.name;
  }
  // Each expression comes after its parts.
  const auto found = std::ranges::find_if(tree.expressions, [&](const ExpressionNode& each) {
    return splice.extent.size() > 0 && each.span.holds(splice.extent) && each.span.size() > 1;
  });
  if (found == tree.expressions.end() && edit.fault == Fault::constant && splice.extent.size() == 1)
    return tree.text(splice.extent);
  if (found == tree.expressions.end() || edit.splices.size() > 2) return "";
  const std::string text = tree.text(found->span);
  const bool fills_line =
      text.size() + 8 > trim(line_at(tree.source, tree.line(found->span.first) - 1)).size();
  return text.size() > kLongest || has_text(text, "\n") || (fills_line && found->role == Clause::Role::action)
             ? ""
             : text;
}

}  // namespace judge::edits
