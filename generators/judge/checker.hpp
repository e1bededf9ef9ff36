#pragma once

// All that a checker or an interactor needs. They follow testlib's convention, so other judges can call them.
//
//   int main(int argc, char** argv) {
//     return judge::check(argc, argv, [](judge::Checker& checker) {
//       const long long expected = checker.answer.integer("the sum");
//       const long long got = checker.output.integer("the sum");
//       if (got != expected) judge::reject(judge::say("the sum is {}, not {}", "和应为 {}，而不是 {}",
//       expected, got));
//     });
//   }

#include <algorithm>
#include <climits>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>

#include "grid.hpp"
#include "numbers.hpp"

namespace judge {

/// Words for a student, in English and, if given, Chinese.
struct Text {
  Text(const char* english) : en(english) {}
  Text(std::string english, std::string chinese = "") : en(std::move(english)), zh(std::move(chinese)) {}

  std::string en;
  std::string zh;
};

/// Both languages of one message. Each "{}" takes the next value: a number, a string or another Text.
template <class... Values>
Text say(std::string english, std::string chinese, const Values&... values) {
  std::size_t english_at = 0;
  std::size_t chinese_at = 0;
  const auto put = [](std::string& pattern, std::size_t& at, const std::string& value) {
    at = pattern.find("{}", at);
    if (at == std::string::npos) return;
    pattern.replace(at, 2, value);
    at += value.size();
  };
  [[maybe_unused]] const auto fill = [&](const auto& value) {
    using Value = std::decay_t<decltype(value)>;
    Text text = "";
    if constexpr (std::is_same_v<Value, char>) {
      text.en = value;
    } else if constexpr (std::is_arithmetic_v<Value>) {
      text.en = std::to_string(value);
    } else {
      text = Text(value);
    }
    put(english, english_at, text.en);
    put(chinese, chinese_at, text.zh.empty() ? text.en : text.zh);
  };
  (fill(values), ...);
  return {english, chinese};
}

/// Thrown to end a check. It is not a std::exception, so that a checker's own handlers let it pass.
struct Ruling {
  /// From 0 to 1.
  double credit;
  Text message;
};

[[noreturn]] inline void reject(Text message) {
  throw Ruling{0, std::move(message)};
}

[[noreturn]] inline void give_credit(double fraction, Text message) {
  throw Ruling{fraction, std::move(message)};
}

/// The problem is at fault, as when an output beats the answer. The verdict is JE.
[[noreturn]] inline void blame_problem(const std::string& message) {
  throw std::runtime_error(message);
}

/// Whether `got` is within an absolute or relative `tolerance` of `expected`.
inline bool is_close(double expected, double got, double tolerance) {
  return std::abs(expected - got) <= (tolerance + 1e-15) * std::max(1.0, std::abs(expected));
}

/// Reads words between white space. If one is missing or malformed, the contestant's output is rejected;
/// in the input or the answer, that is the problem's fault. `what` names the thing for the message.
class Tokens {
 public:
  /// `source` names one of the problem's own files; it is empty for the contestant's output.
  Tokens(std::FILE* file, std::string source)
      : file_(file, [](std::FILE* open) { std::fclose(open); }), source_(std::move(source)) {
    if (!file) blame_problem("cannot open the " + (source_.empty() ? "output" : source_));
  }

  bool at_end() {
    int byte = ' ';
    while (is_space(byte)) byte = get();
    return byte == EOF || std::ungetc(byte, file_.get()) == EOF;
  }

  std::string word(const Text& what) {
    if (at_end()) complain(say("the output ends before {}", "输出提前结束，缺少{}", what));
    std::string letters;
    for (int byte = get(); byte != EOF && !is_space(byte); byte = get()) letters += static_cast<char>(byte);
    return letters;
  }

  long long integer(const Text& what, long long low = LLONG_MIN, long long high = LLONG_MAX) {
    const std::string token = word(what);
    const std::optional<long long> value = plain_integer(token);
    if (!value)
      complain(say("{} should be a whole number, not {}", "{}应为整数，实为 {}", what, quote(token)));
    if (*value < low || *value > high) {
      complain(say("{} is {}, outside {}..{}", "{}为 {}，超出范围 {}..{}", what, token, low, high));
    }
    return *value;
  }

  /// The same, as an int.
  int small_integer(const Text& what, int low = INT_MIN, int high = INT_MAX) {
    return static_cast<int>(integer(what, low, high));
  }

  double real(const Text& what) {
    const std::string token = word(what);
    const std::optional<double> value = finite_real(token);
    if (!value) complain(say("{} should be a number, not {}", "{}应为数字，实为 {}", what, quote(token)));
    return *value;
  }

  /// `rows` words of `columns` characters each.
  Grid grid(int rows, int columns) {
    std::vector<std::string> lines;
    for (int row = 1; row <= rows; ++row) {
      const Text name = say("row {}", "第 {} 行", row);
      lines.push_back(word(name));
      if (lines.back().size() != static_cast<std::size_t>(columns)) {
        complain(say("{} should be {} characters with no spaces, not {}", "{}应为连续的 {} 个字符，实为 {}",
                     name, columns, quote(lines.back())));
      }
    }
    return Grid(lines);
  }

  void end() {
    if (!at_end())
      complain(say("there is more output after the end: {}", "答案之后还有多余的输出：{}", quote(word(""))));
  }

  /// Lays a fault in what was read at the door of whoever wrote it.
  [[noreturn]] void complain(const Text& message) const {
    if (source_.empty()) reject(message);
    blame_problem("in the " + source_ + ": " + message.en);
  }

 private:
  static bool is_space(int byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }
  int get() { return std::feof(file_.get()) != 0 ? EOF : getc_unlocked(file_.get()); }

  std::unique_ptr<std::FILE, void (*)(std::FILE*)> file_;
  std::string source_;
};

struct Checker {
  Tokens input;
  Tokens output;
  Tokens answer;
};

struct Interactor {
  Tokens input;
  /// What the contestant's program says.
  Tokens output;

  /// Says one line to it, at once.
  static void send(const std::string& line) {
    std::printf("%s\n", line.c_str());
    std::fflush(stdout);
  }
};

/// Turns the way that `body` ends into testlib's closing words and exit status.
template <class Body>
int conclude(int argc, Body body) {
  try {
    if (argc < 4) blame_problem("expected the arguments INPUT OUTPUT ANSWER");
    body();
    std::fputs("ok \n", stderr);
    return 0;
  } catch (const Ruling& ruling) {
    if (ruling.credit == 0) {
      std::fputs("wrong answer ", stderr);
    } else {
      std::fprintf(stderr, "points %.9f ", ruling.credit);
    }
    const std::string words =
        ruling.message.en + (ruling.message.zh.empty() ? "" : "\n[zh] " + ruling.message.zh) + "\n";
    std::fwrite(words.data(), 1, words.size(), stderr);
    return ruling.credit == 0 ? 1 : 7;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "FAIL %s\n", error.what());
    return 3;
  }
}

/// Runs a checker and returns main's exit status. If `body` returns, the output is accepted, unless there
/// is more of it than was read.
template <class Body>
int check(int argc, char** argv, Body body) {
  return conclude(argc, [&] {
    Checker checker{{std::fopen(argv[1], "rb"), "input"},
                    {std::fopen(argv[2], "rb"), ""},
                    {std::fopen(argv[3], "rb"), "answer"}};
    body(checker);
    checker.output.end();
  });
}

/// The same for an interactor, which talks on its standard input and output.
template <class Body>
int interact(int argc, char** argv, Body body) {
  return conclude(argc, [&] {
    Interactor interactor{{std::fopen(argv[1], "rb"), "input"}, {stdin, ""}};
    body(interactor);
    std::fclose(stdout);  // A program that reads until the end of its input must get there.
    interactor.output.end();
  });
}

}  // namespace judge
