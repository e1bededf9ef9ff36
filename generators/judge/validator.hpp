#pragma once

// All that a validator needs. It spells out every byte of the input:
//
//   int main() {
//     return judge::validate([](judge::Reader& in) {
//       const int n = in.integer("n");
//       in.newline();
//       in.integers(n, "a");
//       in.newline();
//     });
//   }

#include <cstdio>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include "bounds.hpp"
#include "files.hpp"
#include "grid.hpp"
#include "numbers.hpp"

namespace judge {

class InvalidInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Reads an input strictly. Each method throws InvalidInput, with the line and column, at any departure.
class Reader {
 public:
  explicit Reader(std::string text) : text_(std::move(text)) {}

  /// A number within the bound of this name. Use integer<long long> past the range of int.
  template <class Number = int>
  Number integer(const std::string& name) {
    const Interval<Number> range = bound<Number>(name);
    const Number value = integer(name, range.low, range.high);
    note(name, value);
    return value;
  }

  /// For a range that depends on the input itself; `name` is for messages.
  template <class Low, class High>
  std::common_type_t<Low, High> integer(const std::string& name, Low low, High high) {
    const std::string word = token(name);
    const std::optional<long long> value = plain_integer(word);
    if (!value) fail(name + " should be a plain whole number, not " + quote(word));
    require_between(name, *value, static_cast<long long>(low), static_cast<long long>(high));
    return static_cast<std::common_type_t<Low, High>>(*value);
  }

  /// `count` numbers with one space between them.
  template <class Number = int>
  std::vector<Number> integers(int count, const std::string& name) {
    const Interval<Number> range = bound<Number>(name);
    std::vector<Number> values = integers(count, name, range.low, range.high);
    for (const Number value : values) note(name, value);
    return values;
  }

  template <class Low, class High>
  std::vector<std::common_type_t<Low, High>> integers(int count, const std::string& name, Low low,
                                                      High high) {
    std::vector<std::common_type_t<Low, High>> numbers;
    for (int index = 0; index < count; ++index) {
      if (index > 0) space();
      numbers.push_back(integer(name, low, high));
    }
    return numbers;
  }

  /// A number with no exponent and at most `decimals` digits after the point.
  double real(const std::string& name, double low, double high, int decimals) {
    const std::string word = token(name);
    const std::size_t point = std::min(word.find('.'), word.size());
    const std::optional<double> value = finite_real(word);
    const std::string whole = word.substr(0, point);
    if (!value || (!plain_integer(whole) && whole != "-0") || word.back() == '.' ||
        word.find_first_of("eE") != std::string::npos ||
        word.size() - point > static_cast<std::size_t>(decimals) + 1) {
      fail(name + " should be a plain number with at most " + std::to_string(decimals) + " decimals, not " +
           quote(word));
    }
    if (*value < low || *value > high)
      fail(name + " is " + word + ", outside " + std::to_string(low) + ".." + std::to_string(high));
    return *value;
  }

  /// From `shortest` to `longest` letters of `alphabet`.
  std::string word(const std::string& name, const std::string& alphabet, int shortest, int longest) {
    std::string letters = token(name);
    const std::size_t stray = letters.find_first_not_of(alphabet);
    if (stray != std::string::npos) {
      mark_ += stray;
      fail(name + " may hold only " + quote(alphabet) + ", not " + quote(letters.substr(stray, 1)));
    }
    require_between("the length of " + name, static_cast<long long>(letters.size()), shortest, longest);
    return letters;
  }

  /// `rows` whole lines of `columns` letters each.
  Grid grid(int rows, int columns, const std::string& alphabet) {
    std::vector<std::string> lines;
    for (int row = 0; row < rows; ++row) {
      lines.push_back(word("a row", alphabet, columns, columns));
      newline();
    }
    return Grid(lines);
  }

  /// What is left of the line, without its newline.
  std::string rest_of_line() { return take_until("\n"); }

  void space() { expect(' ', "a space"); }
  void newline() { expect('\n', "the end of the line"); }
  bool at_end() const { return position_ == text_.size(); }
  void end() {
    mark_ = position_;
    if (!at_end()) fail("expected the end of the input, found " + upcoming());
  }

  /// Holds a quantity that is worked out, such as a count or a sum, to the bound of this name.
  void require_bound(const std::string& name, long long value) {
    note(name, value);
    const Interval<long long> range = bound<long long>(name);
    require_between(name, value, range.low, range.high);
  }

  /// Fails at the place of the last thing read.
  void require(bool condition, const std::string& complaint) const {
    if (!condition) fail(complaint);
  }

  [[noreturn]] void fail(const std::string& complaint) const {
    const std::string before = text_.substr(0, mark_);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    const std::size_t column = before.size() - (before.rfind('\n') + 1) + 1;
    throw InvalidInput("line " + std::to_string(line) + ", column " + std::to_string(column) + ": " +
                       complaint);
  }

  /// A line "NAME LEAST GREATEST" for each bound of problem.yaml that has been used.
  std::string reached() const {
    std::string lines;
    for (const auto& [name, range] : reached_)
      lines += name + ' ' + std::to_string(range.low) + ' ' + std::to_string(range.high) + '\n';
    return lines;
  }

 private:
  void note(const std::string& name, long long value) {
    Interval<long long>& range = reached_.try_emplace(name, Interval<long long>{value, value}).first->second;
    range = {std::min(range.low, value), std::max(range.high, value)};
  }

  std::string take_until(const char* stops) {
    mark_ = position_;
    position_ = std::min(text_.find_first_of(stops, position_), text_.size());
    return text_.substr(mark_, position_ - mark_);
  }

  std::string token(const std::string& name) {
    std::string word = take_until(" \t\r\n");
    if (word.empty()) fail("expected " + name + ", found " + upcoming());
    return word;
  }

  std::string upcoming() const {
    if (at_end()) return "the end of the input";
    if (text_[position_] == '\n') return "the end of the line";
    if (text_[position_] == ' ') return "a space";
    return quote(text_.substr(position_, text_.find('\n', position_) - position_));
  }

  void expect(char wanted, const char* description) {
    if (at_end() || text_[position_] != wanted) {
      mark_ = position_;
      fail(std::string("expected ") + description + ", found " + upcoming());
    }
    ++position_;
  }

  void require_between(const std::string& name, long long value, long long low, long long high) const {
    if (value >= low && value <= high) return;
    fail(name + " is " + std::to_string(value) +
         (low == high ? ", not " : ", outside " + std::to_string(low) + "..") + std::to_string(high));
  }

  std::map<std::string, Interval<long long>> reached_;
  std::string text_;
  std::size_t position_ = 0;
  std::size_t mark_ = 0;
};

/// Runs `body` on standard input, which it must read to the end, and returns main's exit status.
/// A mistake in the validator itself, such as an unknown bound, ends it as a crash and not as a rejection.
template <class Body>
int validate(Body body) {
  try {
    Reader reader(read_all(stdin));
    body(reader);
    reader.end();
    if (const std::string file = setting("JUDGE_REACHED"); !file.empty()) write_file(file, reader.reached());
    return 0;
  } catch (const InvalidInput& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

}  // namespace judge
