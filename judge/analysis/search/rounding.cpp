#include "search/rounding.hpp"

#include <cmath>

#include "edits/pieces.hpp"
#include "inputs/definition.hpp"

namespace judge::search {
namespace {

constexpr std::string_view kMoreDecimals = "12";
constexpr Bytes kLargestRounded = mebibytes(8);

/// As in "%.2f", "{x:.3f}" and setprecision(2). A format that gives no decimals is left alone.
std::vector<edits::Splice> more_decimals(const syntax::SyntaxTree& tree) {
  std::vector<edits::Splice> splices;
  const auto replace_digit = [&](std::size_t offset) {
    splices.push_back({offset, offset + 1, std::string(kMoreDecimals)});
  };
  for (std::size_t token = 0; token < tree.tokens.size(); ++token) {
    const std::string_view text = tree.text(token);
    if (text == "setprecision" && tree.text(token + 2).size() == 1 && tree.text(token + 3) == ")")
      replace_digit(tree.offset(token + 2));
    for (std::size_t at = 1; tree.tokens[token].kind == syntax::Token::Kind::literal && at + 2 < text.size();
         ++at) {
      const bool is_real = text[at + 1] == 'f' || text.substr(at + 1, 2) == "lf";
      if (text[at - 1] == '.' && is_digit(text[at]) && text[at] != '0' && is_real)
        replace_digit(tree.offset(token) + at);
    }
  }
  return splices;
}

bool is_real_piece(std::string_view piece) {
  return edits::is_number_piece(piece) && has_text(piece, ".");
}

}  // namespace

void RoundingCheck::build() {
  is_built_ = true;
  const syntax::SyntaxTree tree(editable_->source(), editable_->language().syntax);
  const std::vector<edits::Splice> splices = more_decimals(tree);
  if (splices.empty()) return;
  if (!editable_->is_python() && syntax::find_sequence(tree.tokens, {"float"})) relative_error_ = 5e-7;
  precise_.emplace(variants::Variants::alone(*editable_, edits::spliced(tree.source, splices),
                                             variants::Checks::lenient, backstop_));
}

std::optional<std::string> RoundingCheck::other_answer(std::string_view input, std::string_view answer) {
  if (!has_text(answer, ".")) return std::nullopt;
  const std::vector<std::string_view> pieces = edits::pieces_of(answer);
  if (std::ranges::none_of(pieces, is_real_piece)) return std::nullopt;
  if (!is_built_ && editable_) build();
  const std::string printed =
      precise_ && input.size() <= kLargestRounded.size()
          ? precise_->run_unchanged(input, {std::chrono::seconds(2), 8 * answer.size() + 64, INT64_MAX, true})
                .output
          : "";
  std::vector<std::string_view> exact = edits::pieces_of(printed);
  std::erase_if(exact, std::not_fn(is_real_piece));
  std::string other;
  for (auto next = exact.begin(); const std::string_view piece : pieces) {
    if (!is_real_piece(piece)) {
      other += piece;
      continue;
    }
    const double shown = parse_number<double>(piece).value_or(0);
    const double value = next == exact.end() ? shown : parse_number<double>(*next++).value_or(shown);
    const int decimals = inputs::decimals_in(piece);
    const double unit = std::pow(10.0, -decimals);
    const bool is_close =
        precise_ && unit / 2 - std::abs(value - shown) <= std::max(relative_error_ * std::abs(value), 2e-12);
    other += is_close ? fmt::format("{:.{}f}", shown + (value < shown ? -unit : unit), decimals)
                      : std::string(piece.substr(shown == 0 && piece.starts_with('-') ? 1 : 0));
  }
  return other == answer ? std::nullopt : std::optional(other);
}

}  // namespace judge::search
