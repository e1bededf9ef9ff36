#include "problem/test_text.hpp"

#include <cctype>

#include "base/error.hpp"

namespace judge {
namespace {

constexpr std::string_view kHeading = "=== ";
constexpr std::string_view kNoNewline = "=== \\";
constexpr const char* kInputPart = "(input)";

/// How many "=" a line starts with, if a space follows them.
std::size_t rule_length(std::string_view line) {
  const std::size_t end = line.find_first_not_of('=');
  return end != std::string_view::npos && line[end] == ' ' ? end : 0;
}

/// With its newline, if it has one.
std::string_view take_whole_line(std::string_view& text) {
  const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
  text.remove_prefix(line.size());
  return line;
}

void add_content(std::string& text, std::string_view content) {
  while (!content.empty()) {
    const std::string_view line = take_whole_line(content);
    if (rule_length(line) >= 3) text += '=';
    text += line;
  }
}

bool stays_in_folder(const std::string& name) {
  const Strings steps = split(name, "/");
  return !steps.empty() && !name.starts_with('/') && !name.ends_with('/') && !contains(steps, "..") &&
         !contains(steps, ".") && !has_text(name, {"\0", 1});
}

struct ArgumentLine {
  Strings arguments{};
  std::string objection{};
};

ArgumentLine read_arguments(std::string_view line) {
  ArgumentLine read;
  char quote = 0;
  bool is_in_word = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char byte = line[at];
    if (quote == 0 && is_space(byte)) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) read.arguments.emplace_back();
    const bool escapes = byte == '\\' && at + 1 < line.size() &&
                         (quote == 0 || (quote == '"' && has_text("\"\\$`", line.substr(at + 1, 1))));
    if (quote == 0 && has_text("<>|", {&byte, 1}))
      read.objection = std::string("no shell runs, so ") + byte + " must be in quotes";
    if (escapes) {
      read.arguments.back() += line[++at];
    } else if (byte == quote || (quote == 0 && (byte == '"' || byte == '\''))) {
      quote = quote == 0 ? byte : '\0';
    } else {
      read.arguments.back() += byte;
    }
  }
  if (quote != 0) read.objection = "a quote is not closed";
  return read;
}

}  // namespace

std::string to_text(const TextParts& parts) {
  std::string text;
  add_content(text, parts.lead);
  for (const auto& [name, content] : parts.named) {
    if (!text.empty() && !text.ends_with('\n')) ((text += '\n') += kNoNewline) += '\n';
    ((text += kHeading) += name) += '\n';
    add_content(text, content);
  }
  return text;
}

TextParts parts_of(std::string_view text) {
  TextParts parts;
  std::string* content = &parts.lead;
  while (!text.empty()) {
    const std::string_view line = take_whole_line(text);
    const std::size_t rule = rule_length(line);
    if (first_line(line) == kNoNewline) {
      if (content->ends_with('\n')) content->pop_back();
    } else if (rule == 3) {
      content = &parts.named[std::string(first_line(line.substr(kHeading.size())))];
    } else {
      *content += line.substr(rule > 3 ? 1 : 0);
    }
  }
  return parts;
}

std::string to_text(const Problem& problem, const Invocation& invocation) {
  if (!problem.packs_inputs()) return invocation.input;
  TextParts parts{invocation.input, invocation.files};
  if (problem.has_calls()) {
    parts.lead = invocation.call + "\n";
    if (!invocation.input.empty()) parts.named[kInputPart] = invocation.input;
    return to_text(parts);
  }
  return (invocation.arguments.empty() ? "$" : "$ ") + quoted_arguments(invocation.arguments) + "\n" +
         to_text(parts);
}

Invocation invocation_of(const Problem& problem, std::string_view text) {
  Invocation invocation;
  if (!problem.has_calls()) {
    if (!problem.takes_arguments || !(text.starts_with("$ ") || first_line(text) == "$"))
      return {.input = std::string(text)};
    invocation.arguments = read_arguments(take_line(text).substr(1)).arguments;
  }
  TextParts parts = parts_of(text);
  if (problem.has_calls()) {
    invocation.call = trim(parts.lead);
    parts.lead = std::move(parts.named[kInputPart]);
    parts.named.erase(kInputPart);
  }
  invocation.input = std::move(parts.lead);
  invocation.files = std::move(parts.named);
  std::erase_if(invocation.files, [](const auto& file) { return !stays_in_folder(file.first); });
  return invocation;
}

FileSet files_of_test(const Problem& problem, const std::string& name, std::string_view text) {
  if (problem.has_calls()) return {{name + ".in", std::string(text)}};
  Invocation invocation = invocation_of(problem, text);
  FileSet files{{name + ".in", std::move(invocation.input)}};
  if (!invocation.arguments.empty()) files[name + ".args"] = quoted_arguments(invocation.arguments) + "\n";
  for (auto& [file, bytes] : invocation.files) files[fs::path(name + ".files") / file] = std::move(bytes);
  return files;
}

Strings parse_arguments(std::string_view line) {
  constexpr std::size_t kLongestLine = 16'000;
  line = trim(line);
  if (has_text(line, "\n")) throw InputError("the arguments must be on one line");
  if (line.size() > kLongestLine || has_text(line, {"\0", 1}))
    throw InputError("the arguments must be text of at most 16,000 bytes");
  ArgumentLine read = read_arguments(line);
  if (!read.objection.empty()) throw InputError(read.objection);
  return std::move(read.arguments);
}

std::string quoted_arguments(const Strings& arguments) {
  const auto is_plain = [](char byte) {
    return (byte & 0x80) != 0 || std::isalnum(byte) != 0 || has_text("-_./=+,:@%", {&byte, 1});
  };
  Strings quoted;
  for (const std::string& each : arguments) {
    const bool needs_quotes = each.empty() || !std::ranges::all_of(each, is_plain);
    quoted.push_back(needs_quotes ? "'" + replace_all(each, "'", R"('\'')") + "'" : each);
  }
  return join(quoted, " ");
}

}  // namespace judge
