#include "explain/diagnostics.hpp"

#include <array>

#include "base/files.hpp"
#include "base/message.hpp"

namespace judge::explain {
namespace {

constexpr std::size_t kLongestDetail = 200;
constexpr const char* kUnterminated = "buffer-overflow in reading a string";

struct LoggedLine {
  std::string file;
  int line = 0;
};

/// The place that a line of text names as FILE<separator>NUMBER, if the file is the student's.
std::optional<LoggedLine> place_in(std::string_view text, const Strings& files, std::string_view separator) {
  for (const std::string& file : files) {
    const std::string name = fs::path(file).filename().string() + std::string(separator);
    const std::size_t at = text.find(name);
    if (at == std::string_view::npos || (at > 0 && !has_text(" (/\"", text.substr(at - 1, 1)))) continue;
    const auto line = static_cast<int>(keyed_number(text.substr(at), name));
    if (line > 0) return LoggedLine{file, line};
  }
  return std::nullopt;
}

std::optional<LoggedLine> first_place(const Strings& lines, const Strings& files,
                                      std::string_view separator = ":") {
  for (const std::string& line : lines) {
    if (auto place = place_in(line, files, separator)) return place;
  }
  return std::nullopt;
}

/// The rest of the first line that has `mark`.
std::optional<std::string> text_after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  if (at == std::string_view::npos) return std::nullopt;
  return printable(trim(first_line(text.substr(at + mark.size()))), kLongestDetail);
}

struct PlainWording {
  std::string_view sign;
  std::string_view meaning;
  std::string_view lesson{};
};

/// A beginner's words for what a tool says. The first sign that is found wins.
constexpr auto kPlainWordings = std::to_array<PlainWording>({
    {kUnterminated, translatable("this string has no terminating zero character, so it is read past its end"),
     "string-end"},
    {"represented in type 'int'",
     translatable("a result is too large for int; long long holds much larger ones"), "overflow"},
    {"out of bounds", translatable("an index is outside its array"), "array-bounds"},
    {"buffer-overflow", translatable("this reads or writes past the end of an array"), "array-bounds"},
    {"buffer-underflow", translatable("this reads or writes before the start of an array"), "array-bounds"},
    {"insufficient space", translatable("this reads or writes past the end of an array"), "array-bounds"},
    {"integer overflow", translatable("a result is too large for its type"), "overflow"},
    {"negation of", translatable("a result is too large for its type"), "overflow"},
    {"by zero", translatable("a division by zero"), "division-by-zero"},
    {"shift", translatable("a shift goes too far for its type")},
    {"null pointer", translatable("a null pointer is used"), "null-pointer"},
    {"without returning a value", translatable("this function can end without returning a value"),
     "missing-return"},
    {"variable length array", translatable("an array's size is not positive"), "array-size"},
    {"use-after", translatable("memory is used after it was given up"), "freed-memory"},
    {"stack-overflow",
     translatable("the stack ran out: recursion is too deep or endless, or a local array is too large"),
     "endless-recursion"},
    {"SEGV", translatable("this uses an address that is not the program's"), "null-pointer"},
    {"empty()", translatable("the container is empty")},
    {"size()", translatable("an index is outside its container"), "array-bounds"},
});

/// The same for Python's and Java's exceptions, whose messages may quote any name of the author's.
constexpr auto kExceptionWordings = std::to_array<PlainWording>({
    {" by zero", translatable("a division by zero"), "division-by-zero"},
    {"'NoneType' object", translatable("this uses None as if it were a value"), "no-object"},
    {"NullPointerException", translatable("this uses null as if it were an object"), "no-object"},
    {"IndexError", translatable("an index is outside its list"), "array-bounds"},
    {"OutOfBounds", translatable("an index is out of range"), "array-bounds"},
    {"EOFError", translatable("this reads after the input has ended"), "end-of-input"},
    {"NoSuchElementException", translatable("this reads or takes something that is not there"),
     "end-of-input"},
    {"InputMismatch", translatable("the input is not of the type that is read here"), "input-layout"},
    {"invalid literal for int", translatable("this text is not one whole number"), "input-layout"},
    {"RecursionError", translatable("recursion is too deep or endless"), "endless-recursion"},
    {"StackOverflowError", translatable("recursion is too deep or endless"), "endless-recursion"},
});

grade::Finding finding(grade::FindingKind kind, const std::optional<LoggedLine>& place,
                       const std::string& detail, const Strings& files,
                       std::span<const PlainWording> wordings = kPlainWordings) {
  const auto wording =
      std::ranges::find_if(wordings, [&](const PlainWording& each) { return has_text(detail, each.sign); });
  Message message{detail, tr("the program goes wrong here: {}", detail).zh};
  Message gist = tr("the program goes wrong here");
  if (wording != wordings.end()) {
    gist = tr(wording->meaning);
    message = tr("{} ({})", gist, detail);
  }
  return {kind,    place ? place->line : 0,
          message, place && files.size() > 1 ? place->file : "",
          "",      gist,
          "",      std::string(wording == wordings.end() ? "" : wording->lesson)};
}

/// The lines from the one that has `mark` to the end of that stack trace.
Strings trace_from(const std::string& errors, std::string_view mark) {
  const std::size_t at = errors.find(mark);
  const std::size_t start = errors.rfind('\n', at) + 1;
  return split(errors.substr(start, errors.find("\n\n", at) - start), "\n");
}

std::optional<grade::Finding> read_sanitizer(const std::string& errors, const Strings& files) {
  constexpr std::string_view kUbsan = ": runtime error: ";
  constexpr std::string_view kAsan = "ERROR: AddressSanitizer: ";
  if (const auto detail = text_after(errors, kUbsan))
    return finding(grade::kUndefinedBehaviour, first_place(trace_from(errors, kUbsan), files), *detail,
                   files);
  const std::optional<std::string> report = text_after(errors, kAsan);
  if (!report) return std::nullopt;
  const std::string kind = report->substr(0, report->find(' '));
  const std::optional<LoggedLine> place = first_place(trace_from(errors, kAsan), files);
  const std::string trace = join(trace_from(errors, kAsan), "\n");
  const bool reads_a_string =
      has_text(trace, "READ of size") &&
      std::ranges::any_of(words("printf_common strlen puts"),
                          [&](const std::string& reader) { return has_text(trace, reader); });
  if (kind.ends_with("buffer-overflow") && reads_a_string)
    return finding(grade::kUndefinedBehaviour, place, kUnterminated, files);
  if (kind != "ABRT")
    return finding(kind == "stack-overflow" ? grade::kCrash : grade::kUndefinedBehaviour, place, kind, files);
  // libstdc++ quotes its own assertions with ', and the C library quotes the program's with `.
  if (const auto check = text_after(errors, "Assertion '"))
    return finding(grade::kUndefinedBehaviour, place, "the library's check '" + *check, files);
  if (const auto check = text_after(errors, "Assertion `"))
    return grade::Finding{.kind = grade::kCrash,
                          .line = place ? place->line : 0,
                          .message = tr("the assertion `{}", *check),
                          .gist = tr("an assertion fails")};
  const std::optional<std::string> thrown = text_after(errors, "after throwing an instance of ");
  return finding(
      grade::kCrash, place,
      thrown ? "uncaught " + *thrown + " " + text_after(errors, "what():").value_or("") : "abort is called",
      files);
}

}  // namespace

std::optional<grade::Finding> read_crash(const std::string& errors, const Strings& files) {
  if (auto found = read_sanitizer(errors, files)) return found;
  if (has_text(errors, "Traceback (most recent call last):")) {
    Strings lines = split(errors, "\n");
    std::ranges::reverse(lines);
    return finding(grade::kCrash, first_place(lines, files, "\", line "),
                   printable(lines.front(), kLongestDetail), files, kExceptionWordings);
  }
  constexpr std::string_view kJava = "Exception in thread ";
  if (const auto heading = text_after(errors, kJava)) {
    return finding(grade::kCrash, first_place(trace_from(errors, kJava), files),
                   heading->substr(heading->find("\" ") + 2), files, kExceptionWordings);
  }
  return std::nullopt;
}

std::vector<grade::Finding> read_warnings(const std::string& log, const Strings& files) {
  constexpr auto kMistakes = std::to_array<PlainWording>({
      {"is used uninitialized", translatable("a variable is read before it is given a value"),
       "unset-variable"},
      {"expects argument of type", translatable("a format does not match its argument"), "format"},
      {"expects a matching", translatable("a format has no argument to go with it"), "format"},
      {"assignment used as truth value", translatable("this condition assigns with =; a comparison is =="),
       "assignment-in-condition"},
      {"do not have their mathematical meaning",
       translatable("a < b < c compares 0 or 1 with c; write a < b && b < c"), "and-or"},
      {"empty body in an", translatable("the semicolon after this condition ends the statement"),
       "stray-semicolon"},
  });
  std::vector<grade::Finding> findings;
  for (const PlainWording& mistake : kMistakes) {
    for (const std::string& line : split(log, "\n")) {
      const std::optional<std::string> warning = text_after(line, ": warning: ");
      const std::optional<LoggedLine> place = place_in(line, files, ":");
      if (!warning || !place || !has_text(*warning, mistake.sign)) continue;
      const std::string detail = warning->substr(0, warning->rfind(" [-W"));
      // scanf("%s", &text) does no harm.
      if (has_text(detail, "char (*)[")) continue;
      const bool lacks_address = has_text(detail, " *’, but") && !has_text(detail, "%s") &&
                                 !has_text(detail.substr(detail.find(", but")), "*");
      const Message meaning =
          lacks_address ? tr("scanf needs & before the variable that it reads into") : tr(mistake.meaning);
      findings.push_back({grade::kSuspiciousCode, place->line, tr("{} ({})", meaning, detail),
                          files.size() > 1 ? place->file : ""});
      findings.back().own_lesson = lacks_address ? "address" : mistake.lesson;
      break;
    }
  }
  return findings;
}

}  // namespace judge::explain
