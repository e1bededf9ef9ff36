#pragma once

// All that a generator needs:
//
//   int main() {
//     return judge::generate([](judge::Generator& gen) {
//       const int n = gen.integer("n");
//       gen.line(n);
//       gen.line(judge::random_array(gen, n, 1, 1000));
//     });
//   }

#include <cstdio>
#include <string>
#include <string_view>

#include "bounds.hpp"
#include "files.hpp"
#include "graphs.hpp"
#include "grids.hpp"
#include "sequences.hpp"

namespace judge {

/// The random source for one test, with the test's bounds, and the input that is being written.
class Generator : public Random {
 public:
  Generator(std::uint64_t seed, bool favour_edges, std::string shape)
      : Random(seed, favour_edges), shape_(std::move(shape)) {}

  /// A number within the bound of this name. Use integer<long long> past the range of int.
  template <class Number = int>
  Number integer(const std::string& name) {
    const Interval<Number> range = bound<Number>(name);
    return between(range.low, range.high);
  }

  /// The shape that the test asks for, or any of `shapes` if it names none. List the simplest first.
  std::string shape(const std::vector<std::string>& shapes) {
    if (shapes.empty()) throw std::invalid_argument("there is no shape to choose from");
    const std::size_t drawn = plain_index(shapes.size());
    const auto asked =
        static_cast<std::size_t>(std::find(shapes.begin(), shapes.end(), shape_) - shapes.begin());
    shape_was_used_ = shape_was_used_ || asked < shapes.size();
    return shapes[editable<std::size_t>(asked < shapes.size() ? asked : drawn, 0, shapes.size() - 1)];
  }

  /// Writes one line with a space between values: numbers, text, pairs, or collections of those.
  template <class... Values>
  void line(const Values&... values) {
    line_is_empty_ = true;
    (write(values), ...);
    text_ += '\n';
  }

  /// Writes a line for each item.
  template <class Items>
  void lines(const Items& items) {
    for (const auto& item : items) line(item);
  }
  void lines(const Grid& grid) { lines(grid.lines()); }

  /// The whole input. Throws if the test asked for a shape that the generator does not have.
  const std::string& finish() const {
    if (!shape_.empty() && !shape_was_used_)
      throw std::invalid_argument("the generator has no shape named \"" + shape_ + "\"");
    return text_;
  }

 private:
  template <class First, class Second>
  void write(const std::pair<First, Second>& pair) {
    write(pair.first);
    write(pair.second);
  }

  template <class Value>
  void write(const Value& value) {
    static_assert(!std::is_floating_point_v<Value>, "write a real as judge::fixed(value, decimals)");
    if constexpr (std::is_same_v<Value, char>) {
      write(std::string_view(&value, 1));
    } else if constexpr (std::is_integral_v<Value>) {
      write(std::to_string(value));
    } else if constexpr (std::is_convertible_v<Value, std::string_view>) {
      if (!std::exchange(line_is_empty_, false)) text_ += ' ';
      text_ += value;
    } else {
      for (const auto& item : value) write(item);
    }
  }

  std::string shape_;
  bool shape_was_used_ = false;
  std::string text_;
  bool line_is_empty_ = true;
};

/// A real number as text, with this many decimals.
inline std::string fixed(double value, int decimals) {
  std::string text(static_cast<std::size_t>(std::snprintf(nullptr, 0, "%.*f", decimals, value)), ' ');
  std::snprintf(text.data(), text.size() + 1, "%.*f", decimals, value);
  return text;
}

/// Runs `body` for the test that the judge describes, prints the input, and returns main's exit status.
template <class Body>
int generate(Body body) {
  try {
    Generator generator(std::strtoull(setting("JUDGE_SEED").c_str(), nullptr, 10),
                        setting("JUDGE_EDGES") == "1", setting("JUDGE_SHAPE"));
    const std::string replay = setting("JUDGE_REPLAY");
    const std::string record = setting("JUDGE_RECORD");
    if (!replay.empty()) generator.replay(Record::parse(read_all(std::fopen(replay.c_str(), "rb"))));
    if (!record.empty()) generator.start_recording();
    body(generator);
    if (!record.empty()) write_file(record, generator.record().text());
    const std::string& text = generator.finish();
    return std::fwrite(text.data(), 1, text.size(), stdout) == text.size() && std::fflush(stdout) == 0 ? 0
                                                                                                       : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}

}  // namespace judge
