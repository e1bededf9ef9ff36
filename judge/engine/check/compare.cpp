// Both files are read as streams. Right output is mostly the answer byte for byte, so a comparison first
// skips what the two have in common. Only at a difference does its kind matter: tokens go back to the start
// of the token, and lines forgive the space at a line's end. `values` is the exception. It reads both whole,
// and matches the answer's values against the last ones that were printed.

#include "check/compare.hpp"

#include <cctype>
#include <cfloat>
#include <cmath>
#include <cstring>

#include "base/message.hpp"
#include "check/cursor.hpp"
#include "check/excerpt.hpp"
#include "check/prompts.hpp"

namespace judge {
namespace {

/// A longer token is compared as text, even if it is made of digits.
constexpr std::size_t kLongestNumber = 1000;

struct Mismatch {
  std::int64_t in_answer = 0;
  std::int64_t in_output = 0;
};

constexpr bool is_blank(int byte) {
  return byte != '\n' && is_space(byte);
}
constexpr bool ends_token(int byte) {
  return byte == Cursor::kEnd || is_space(byte);
}

/// Moves both past the bytes that they have in common. Right output is mostly identical to the answer,
/// so nearly all of every comparison is spent here.
void skip_common(Cursor& answer, Cursor& output) {
  while (true) {
    const std::string_view left = answer.chunk();
    const std::string_view right = output.chunk();
    const std::size_t most = std::min(left.size(), right.size());
    constexpr std::size_t kStride = 256;
    std::size_t same = 0;
    while (same + kStride <= most && std::memcmp(&left[same], &right[same], kStride) == 0) same += kStride;
    while (same < most && left[same] == right[same]) ++same;
    answer.advance(same);
    output.advance(same);
    if (same < most || most == 0) return;
  }
}

/// The offset of the start of the token that `offset` is in or just after.
std::int64_t token_start(const Fd& file, std::int64_t offset) {
  std::array<char, 4096> buffer;
  while (offset > 0) {
    const std::int64_t from = std::max<std::int64_t>(0, offset - std::ssize(buffer));
    std::string_view bytes =
        file.read_at(std::span(buffer).first(static_cast<std::size_t>(offset - from)), from);
    while (!bytes.empty() && !is_space(bytes.back())) bytes.remove_suffix(1);
    if (!bytes.empty()) return from + std::ssize(bytes);
    offset = from;
  }
  return 0;
}

void read_token(Cursor& cursor, std::string& token) {
  token.clear();
  for (int byte = cursor.peek(); !ends_token(byte) && token.size() <= kLongestNumber; byte = cursor.peek()) {
    token += static_cast<char>(byte);
    cursor.advance();
  }
}

/// Consumes the rest of a token from each, as far as they agree.
bool same_token(Cursor& answer, Cursor& output, bool ignores_case) {
  const auto agree = [&](int left, int right) {
    return left == right || (ignores_case && std::tolower(left) == std::tolower(right));
  };
  while (!ends_token(answer.peek()) && agree(answer.peek(), output.peek())) {
    answer.advance();
    output.advance();
  }
  return ends_token(answer.peek()) && ends_token(output.peek());
}

std::optional<double> finite_number(std::string_view token) {
  if (token.starts_with('+') && !token.starts_with("+-")) token.remove_prefix(1);
  const std::optional<double> number = parse_number<double>(token);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

/// "-12" for "-12" or "-12.00"; nothing for other text. No rounding is involved, whatever the length.
std::optional<std::string_view> as_integer(std::string_view token) {
  const std::size_t point = token.find('.');
  if (point != std::string_view::npos && token.find_first_not_of('0', point + 1) != std::string_view::npos) {
    return std::nullopt;
  }
  token = token.substr(0, point);
  const std::string_view digits = token.substr(token.starts_with('-') ? 1 : 0);
  if (digits.empty() || !std::ranges::all_of(digits, is_digit)) return std::nullopt;
  return digits == "0" ? digits : token;
}

bool close_enough(const std::string& expected, const std::string& actual, const Comparison& comparison) {
  if (comparison.exact_integers && !has_text(expected, ".") && as_integer(expected)) {
    return as_integer(expected) == as_integer(actual);
  }
  const std::optional<double> wanted = finite_number(expected);
  const std::optional<double> got = finite_number(actual);
  if (!wanted || !got) return false;
  if (comparison.relative_tolerance)
    return std::abs(*wanted - *got) <=
               std::max(comparison.tolerance, *comparison.relative_tolerance * std::abs(*wanted)) ||
           *wanted == *got;
  // Allow a little slack, so that an error of exactly the tolerance passes however the numbers round to
  // binary.
  const double scale = std::max(1.0, std::abs(*wanted));
  return std::abs(*wanted - *got) <= (comparison.tolerance + 4 * DBL_EPSILON) * scale;
}

bool same_value(const std::string& expected, const std::string& actual, const Comparison& comparison) {
  if (expected == actual || (comparison.ignores_case && lowercase(expected) == lowercase(actual)))
    return true;
  return std::max(expected.size(), actual.size()) <= kLongestNumber &&
         close_enough(expected, actual, comparison);
}

/// Moves both past white space, and returns whether it was alike enough.
bool skip_spaces(Cursor& answer, Cursor& output, const Comparison& comparison) {
  if (comparison.counts_spaces) {
    for (; is_space(answer.peek()) && answer.peek() == output.peek(); output.advance()) answer.advance();
    return !is_space(answer.peek()) && !is_space(output.peek());
  }
  const auto lines_skipped = [](Cursor& cursor) {
    std::int64_t lines = 0;
    for (int byte = cursor.peek(); is_space(byte); byte = cursor.peek()) {
      lines += byte == '\n' ? 1 : 0;
      cursor.advance();
    }
    return lines;
  };
  const bool same_lines = lines_skipped(answer) == lines_skipped(output);
  return same_lines || comparison.kind != Comparison::Kind::token_lines || answer.peek() == Cursor::kEnd ||
         output.peek() == Cursor::kEnd;
}

std::optional<Mismatch> compare_tokens(Cursor& answer, Cursor& output, const Comparison& comparison) {
  std::string expected;
  std::string actual;
  while (true) {
    const Mismatch after_last{answer.offset(), output.offset()};
    if (!skip_spaces(answer, output, comparison)) return after_last;
    const bool answer_ended = answer.peek() == Cursor::kEnd;
    const bool output_ended = output.peek() == Cursor::kEnd;
    if (answer_ended && output_ended) return std::nullopt;
    const Mismatch here{answer_ended ? after_last.in_answer : answer.offset(),
                        output_ended ? after_last.in_output : output.offset()};
    if (comparison.kind == Comparison::Kind::reals) {
      read_token(answer, expected);
      read_token(output, actual);
      if (!same_value(expected, actual, comparison)) return here;
    }
    if (!same_token(answer, output, comparison.ignores_case)) return here;
  }
}

std::optional<Mismatch> compare_lines(Cursor& answer, Cursor& output) {
  while (true) {
    skip_common(answer, output);
    const Mismatch here{answer.offset(), output.offset()};
    answer.skip_while(is_blank);
    output.skip_while(is_blank);
    if (answer.peek() == '\n' && output.peek() == '\n') continue;
    answer.skip_while(is_space);
    output.skip_while(is_space);
    if (answer.peek() == Cursor::kEnd && output.peek() == Cursor::kEnd) return std::nullopt;
    return here;
  }
}

std::optional<Mismatch> compare_exact_lines(const Fd& answer_file, const Fd& output_file) {
  Cursor answer(answer_file);
  Cursor output(output_file);
  const auto is_return = [](int byte) { return byte == '\r'; };
  const auto ends_line = [](const int byte) { return byte == '\n' || byte == Cursor::kEnd; };
  while (true) {
    skip_common(answer, output);
    const Mismatch here{answer.offset(), output.offset()};
    answer.skip_while(is_return);
    output.skip_while(is_return);
    if (!ends_line(answer.peek()) || !ends_line(output.peek())) return here;
    if (answer.peek() == '\n' && output.peek() == '\n') continue;
    // Either may lack the last newline.
    Cursor& longer = answer.peek() == '\n' ? answer : output;
    const Fd& shorter = answer.peek() == '\n' ? output_file : answer_file;
    const bool lacks_it =
        shorter.size() > Bytes() && Cursor(shorter, shorter.size().count() - 1).peek() != '\n';
    if (lacks_it && longer.peek() == '\n') longer.advance();
    return longer.peek() == Cursor::kEnd ? std::nullopt : std::optional(here);
  }
}

std::optional<Mismatch> find_mismatch(const Fd& answer_file, const Fd& output_file,
                                      const Comparison& comparison) {
  if (comparison.kind == Comparison::Kind::exact_lines) return compare_exact_lines(answer_file, output_file);
  std::int64_t start = 0;
  {
    Cursor answer(answer_file);
    Cursor output(output_file);
    if (comparison.kind == Comparison::Kind::lines) return compare_lines(answer, output);

    skip_common(answer, output);
    if (answer.peek() == output.peek()) return std::nullopt;
    if (comparison.kind == Comparison::Kind::exact) return Mismatch{answer.offset(), output.offset()};
    start = token_start(answer_file, answer.offset());
  }
  Cursor answer(answer_file, start);
  Cursor output(output_file, start);
  return compare_tokens(answer, output, comparison);
}

/// Moves a place in the middle of a UTF-8 character back to its first byte.
std::int64_t character_start(const Fd& file, std::int64_t offset) {
  for (int step = 0; step < 3 && offset > 0 && (Cursor(file, offset).peek() & 0xc0) == 0x80; ++step) --offset;
  return offset;
}

/// What a file has at a place: a token, or the rest of the line.
Message found_at(const Fd& file, std::int64_t offset, bool by_token) {
  Cursor cursor(file, offset);
  if (by_token) cursor.skip_while(is_space);
  if (cursor.peek() == Cursor::kEnd) return tr("the end of the output");
  if (cursor.peek() == '\n') return tr("the end of the line");
  const std::string_view rest = cursor.chunk();
  return {in_quotes(rest.substr(0, rest.find_first_of(by_token ? " \t\n\v\f\r" : "\n")))};
}

/// The line of the output in which it lies.
std::int64_t line_of(const Difference& difference) {
  return difference.actual.first_line + std::ssize(difference.actual.lines) - 1;
}

Judgement compare_values(const Fd& answer_file, const Fd& output_file, const Comparison& comparison,
                         const Vocabulary& vocabulary) {
  const std::string answer = answer_file.contents();
  const std::string output = output_file.contents();
  Vocabulary own;
  own.add(answer);
  const auto is_known = [&](std::string_view word) {
    return own.words.contains(word) || vocabulary.words.contains(word);
  };
  std::vector<std::string_view> wanted;
  for_each_value(answer, is_known, [&](std::string_view value) { wanted.push_back(value); });
  // Any output at all would end with the values of an answer that has none, such as a row of stars.
  if (wanted.empty() && !trim(answer).empty()) return compare(answer_file, output_file, {});
  const std::vector<Printed> printed = last_values(output, wanted.size() + 1, is_known);
  const auto difference_at = [&](std::size_t index, std::string_view got) {
    return Difference{excerpt_at(answer_file, wanted.empty() ? 0 : wanted[index].data() - answer.data()),
                      excerpt_at(output_file, got.data() - output.data())};
  };

  if (printed.size() < wanted.size()) {
    return {
        Verdict::WA, 0, tr("values expected: {}; found: {}", wanted.size(), printed.size()),
        difference_at(wanted.size() - 1, printed.empty() ? std::string_view(output) : printed.back().value)};
  }
  const std::span last = std::span(printed).last(wanted.size());
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    const std::string_view got = last[index].value;
    if (same_value(std::string(wanted[index]), std::string(got), comparison)) continue;
    const Difference difference = difference_at(index, got);
    return {Verdict::WA, 0,
            tr("line {}: expected {}, got {}", line_of(difference), in_quotes(wanted[index]), in_quotes(got)),
            difference};
  }
  std::string_view extra = !last.empty() && is_word(last[0].value) ? denial_of(output, last[0].value) : "";
  if (printed.size() > last.size() && is_part_of_answer(output, printed.front(), last, vocabulary))
    extra = printed.front().value;
  if (extra.empty()) return {};
  const Difference difference = difference_at(0, extra);
  return {Verdict::WA, 0, tr("line {}: {} is not part of the answer", line_of(difference), in_quotes(extra)),
          difference};
}

}  // namespace

bool is_too_long_to_match(const Fd& answer, const Fd& output, const Comparison& comparison) {
  // White space may be forgiven, and so may the length of a number. The answer may yet grow as it is decoded.
  const std::int64_t most = 2 * answer.size().count() + 4096;
  std::int64_t count = 0;
  bool is_in_word = false;
  std::array<char, 16384> buffer{};
  for (std::int64_t at = 0; count <= most; at += std::ssize(buffer)) {
    const std::string_view piece = output.read_at(buffer, at);
    if (piece.empty()) return false;
    for (const char byte : piece) {
      const bool was_in_word = std::exchange(is_in_word, static_cast<unsigned char>(byte) > ' ');
      if (is_in_word && (!was_in_word || comparison.kind != Comparison::Kind::reals)) ++count;
    }
  }
  return true;
}

bool matches(const Fd& answer, const Fd& output, const Comparison& comparison) {
  return !find_mismatch(answer, output, comparison);
}

Judgement compare(const Fd& answer, const Fd& output, const Comparison& comparison,
                  const Vocabulary& vocabulary) {
  if (comparison.kind == Comparison::Kind::values)
    return compare_values(answer, output, comparison, vocabulary);
  const std::optional<Mismatch> mismatch = find_mismatch(answer, output, comparison);
  if (!mismatch) return {};
  const bool by_token =
      (comparison.kind == Comparison::Kind::tokens || comparison.kind == Comparison::Kind::reals) &&
      !comparison.counts_spaces;
  const std::int64_t in_answer =
      by_token ? mismatch->in_answer : character_start(answer, mismatch->in_answer);
  const std::int64_t in_output =
      by_token ? mismatch->in_output : character_start(output, mismatch->in_output);
  const Difference difference{excerpt_at(answer, in_answer), excerpt_at(output, in_output)};

  const Message expected = found_at(answer, in_answer, by_token);
  const Message actual = found_at(output, in_output, by_token);
  return {comparison.tells_layout && matches(answer, output, {}) ? Verdict::PE : Verdict::WA, 0,
          tr("line {}: expected {}, got {}", line_of(difference), expected, actual), difference};
}

}  // namespace judge
