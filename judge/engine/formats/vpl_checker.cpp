// Compares as VPL does. An answer holds one or more outputs, with "output=" before each later one, and any of
// them passes. An output is:
//
//   "text"      exactly this; with * before the quote, what is printed may start with anything
//   /regex/im   a POSIX extended expression that is found in what is printed
//   1 2.5       all the numbers that are printed, or after * the last of them; reals to one part in 10,000
//   other       the last words that are printed, in any letter case and with any punctuation

#include <regex.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace {

constexpr const char* kSpaces = " \t\n\v\f\r";

bool ends_with(const std::string& text, const std::string& end) {
  return text.size() >= end.size() && text.compare(text.size() - end.size(), end.size(), end) == 0;
}

struct Number {
  bool is_whole;
  long double value;
};

std::optional<Number> number_in(const std::string& word) {
  if (word.empty() || word.find_first_not_of("0123456789+-.eE") != std::string::npos) return std::nullopt;
  char* end = nullptr;
  const long double value = std::strtold(word.c_str(), &end);
  if (*end != '\0') return std::nullopt;
  return Number{word.find_first_of(".eE") == std::string::npos, value};
}

std::vector<Number> numbers_in(const std::string& text) {
  std::vector<Number> numbers;
  for (std::size_t at = 0; (at = text.find_first_of("0123456789+-.", at)) != std::string::npos;) {
    const std::size_t end = std::min(text.find_first_not_of("0123456789+-.eE", at), text.size());
    if (const std::optional<Number> number = number_in(text.substr(at, end - at))) numbers.push_back(*number);
    at = end;
  }
  return numbers;
}

bool is_numbers(std::string wanted) {
  std::replace(wanted.begin(), wanted.end(), '*', ' ');
  std::istringstream words(wanted);
  for (std::string word; words >> word;) {
    if (!number_in(word)) return false;
  }
  return true;
}

bool is_close(const Number& wanted, const Number& got) {
  if (wanted.is_whole) return got.is_whole && got.value == wanted.value;
  return std::abs(wanted.value - got.value) < 1e-4 * (wanted.value == 0 ? 1 : std::abs(wanted.value));
}

std::vector<std::string> words_in(std::string text) {
  for (char& byte : text)
    byte = std::isalnum(byte & 0xff) != 0 || (byte & 0x80) != 0 ? static_cast<char>(std::tolower(byte & 0xff))
                                                                : ' ';
  std::istringstream stream(text);
  std::vector<std::string> words;
  for (std::string word; stream >> word;) words.push_back(word);
  return words;
}

bool matches_expression(const std::string& wanted, const std::string& output) {
  const std::size_t end = wanted.rfind('/');
  const auto flag = [&](char letter, int bit) {
    return wanted.find(letter, end) == std::string::npos ? 0 : bit;
  };
  regex_t expression;
  if (regcomp(&expression, wanted.substr(1, end - 1).c_str(),
              REG_EXTENDED | flag('i', REG_ICASE) | flag('m', REG_NEWLINE)) != 0) {
    std::cerr << "the answer is not a valid regular expression\n";
    std::exit(3);
  }
  const bool is_found = regexec(&expression, output.c_str(), 0, nullptr, 0) == 0;
  regfree(&expression);
  return is_found;
}

bool matches(std::string wanted, const std::string& output) {
  wanted.erase(wanted.find_last_not_of(kSpaces) + 1);
  wanted.erase(0, wanted.find_first_not_of(kSpaces));
  const bool has_star = wanted.rfind('*', 0) == 0;
  const std::string rest = wanted.substr(has_star ? 1 : 0);
  if (rest.size() > 1 && rest.front() == '"' && rest.back() == '"') {
    const std::string text = rest.substr(1, rest.size() - 2);
    const auto fits = [&](const std::string& each) {
      return has_star ? ends_with(output, each) : output == each;
    };
    return fits(text) || (!text.empty() && text.back() != '\n' && fits(text + "\n"));
  }
  if (wanted.size() > 2 && wanted.front() == '/' && wanted.rfind('/') > 0)
    return matches_expression(wanted, output);
  if (is_numbers(wanted)) {
    const std::vector<Number> right = numbers_in(wanted);
    const std::vector<Number> got = numbers_in(output);
    return (has_star ? got.size() >= right.size() : got.size() == right.size()) &&
           std::equal(right.rbegin(), right.rend(), got.rbegin(), is_close);
  }
  const std::vector<std::string> right = words_in(wanted);
  const std::vector<std::string> got = words_in(output);
  return got.size() >= right.size() && std::equal(right.rbegin(), right.rend(), got.rbegin());
}

std::string text_in(const char* file) {
  std::ostringstream text;
  text << std::ifstream(file, std::ios::binary).rdbuf();
  return text.str();
}

}  // namespace

int main(int count, char** arguments) {
  if (count < 4) return 3;
  std::string output = text_in(arguments[2]);
  output.erase(std::remove(output.begin(), output.end(), '\r'), output.end());
  const std::string between = "\noutput=";
  const std::string answer = text_in(arguments[3]) + between;
  for (std::size_t at = 0, end = 0; (end = answer.find(between, at)) != std::string::npos;
       at = end + between.size()) {
    if (matches(answer.substr(at, end - at), output)) return 0;
  }
  std::cerr << "the output is not the one that is expected\n";
  return 1;
}
