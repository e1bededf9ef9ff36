#include "search/diagnostics.hpp"

#include <fmt/format.h>

#include <array>

#include "base/files.hpp"

namespace judge::search {
namespace {

constexpr std::size_t kLongestDetail = 200;
constexpr const char* kUndefined = "undefined-behaviour";
constexpr const char* kCrash = "crash";

struct Place {
  std::string file;
  int line = 0;
};

/// The place that a line of text names as FILE<separator>NUMBER, if the file is the student's.
std::optional<Place> place_in(std::string_view text, const Strings& files, std::string_view separator) {
  for (const std::string& file : files) {
    const std::string name = fs::path(file).filename().string() + std::string(separator);
    const std::size_t at = text.find(name);
    if (at == std::string_view::npos || (at > 0 && !has_text(" (/\"", text.substr(at - 1, 1)))) continue;
    const auto line = static_cast<int>(keyed_number(text.substr(at), name));
    if (line > 0) return Place{file, line};
  }
  return std::nullopt;
}

std::optional<Place> first_place(const Strings& lines, const Strings& files,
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

struct Gloss {
  std::string_view sign;
  const char* en;
  const char* zh;
};

/// A beginner's words for what a tool says. The first sign that is found wins.
constexpr std::array kGlosses{
    Gloss{"out of bounds", "an index is outside its array", "数组下标越界"},
    Gloss{"buffer-overflow", "this reads or writes past the end of an array", "这里的读写超出了数组的范围"},
    Gloss{"buffer-underflow", "this reads or writes before the start of an array",
          "这里的读写越过了数组的开头"},
    Gloss{"insufficient space", "this reads or writes past the end of an array",
          "这里的读写超出了数组的范围"},
    Gloss{"integer overflow", "a result is too large for its type", "计算结果超出了类型的范围"},
    Gloss{"negation of", "a result is too large for its type", "计算结果超出了类型的范围"},
    Gloss{"by zero", "a division by zero", "除以零"},
    Gloss{"shift", "a shift goes too far for its type", "移位超出了类型的范围"},
    Gloss{"null pointer", "a null pointer is used", "使用了空指针"},
    Gloss{"without returning a value", "this function can end without returning a value",
          "这个函数结束时没有返回值"},
    Gloss{"variable length array", "an array's size is not positive", "数组的长度不是正数"},
    Gloss{"use-after", "memory is used after it was given up", "使用了已经释放的内存"},
    Gloss{"stack-overflow",
          "the stack ran out: recursion is too deep or endless, or a local array is too large",
          "栈空间耗尽：递归过深或没有终止，或者局部数组过大"},
    Gloss{"SEGV", "this uses an address that is not the program's", "这里访问了非法的内存地址"},
    Gloss{"empty()", "the container is empty", "容器是空的"},
    Gloss{"size()", "an index is outside its container", "下标超出了容器的范围"},
    Gloss{"IndexError", "an index is outside its list", "下标越界"},
    Gloss{"OutOfBounds", "an index is out of range", "下标越界"},
    Gloss{"EOFError", "this reads after the input has ended", "输入已经结束，程序仍在读入"},
    Gloss{"NoSuchElementException", "this reads or takes something that is not there",
          "这里要读入或取出的内容并不存在"},
    Gloss{"InputMismatch", "the input is not of the type that is read here",
          "输入的内容与这里读入的类型不符"},
    Gloss{"invalid literal for int", "this text is not one whole number", "这段文本不是一个整数"},
    Gloss{"RecursionError", "recursion is too deep or endless", "递归过深或没有终止"},
    Gloss{"StackOverflowError", "recursion is too deep or endless", "递归过深或没有终止"}};

grade::Finding finding(const char* kind, const std::optional<Place>& place, const std::string& detail,
                       const Strings& files) {
  const auto* const gloss =
      std::ranges::find_if(kGlosses, [&](const Gloss& each) { return has_text(detail, each.sign); });
  Message message{detail, "程序在这里出错：" + detail};
  Message gist{"the program goes wrong here", "程序在这里出错"};
  if (gloss != kGlosses.end()) {
    gist = {std::string(gloss->en), std::string(gloss->zh)};
    message = {fmt::format("{} ({})", gloss->en, detail), fmt::format("{}（{}）", gloss->zh, detail)};
  }
  return {kind, place ? place->line : 0, message, place && files.size() > 1 ? place->file : "", "", gist};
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
    return finding(kUndefined, first_place(trace_from(errors, kUbsan), files), *detail, files);
  const std::optional<std::string> report = text_after(errors, kAsan);
  if (!report) return std::nullopt;
  const std::string kind = report->substr(0, report->find(' '));
  const std::optional<Place> place = first_place(trace_from(errors, kAsan), files);
  if (kind != "ABRT") return finding(kind == "stack-overflow" ? kCrash : kUndefined, place, kind, files);
  // libstdc++ quotes its own assertions with ', and the C library quotes the program's with `.
  if (const auto check = text_after(errors, "Assertion '"))
    return finding(kUndefined, place, "the library's check '" + *check, files);
  if (const auto check = text_after(errors, "Assertion `"))
    return grade::Finding{.kind = kCrash,
                          .line = place ? place->line : 0,
                          .message = {"the assertion `" + *check, "断言失败：`" + *check},
                          .gist = {"an assertion fails", "断言失败"}};
  const std::optional<std::string> thrown = text_after(errors, "after throwing an instance of ");
  return finding(
      kCrash, place,
      thrown ? "uncaught " + *thrown + " " + text_after(errors, "what():").value_or("") : "abort is called",
      files);
}

}  // namespace

std::optional<grade::Finding> read_crash(const std::string& errors, const Strings& files) {
  if (auto found = read_sanitizer(errors, files)) return found;
  if (has_text(errors, "Traceback (most recent call last):")) {
    Strings lines = split(errors, "\n");
    std::ranges::reverse(lines);
    return finding(kCrash, first_place(lines, files, "\", line "), printable(lines.front(), kLongestDetail),
                   files);
  }
  constexpr std::string_view kJava = "Exception in thread ";
  if (const auto heading = text_after(errors, kJava)) {
    return finding(kCrash, first_place(trace_from(errors, kJava), files),
                   heading->substr(heading->find("\" ") + 2), files);
  }
  return std::nullopt;
}

std::vector<grade::Finding> read_warnings(const std::string& log, const Strings& files) {
  constexpr std::array kMistakes{
      Gloss{"is used uninitialized", "a variable is read before it is given a value",
            "变量还没有赋值就被使用"},
      Gloss{"expects argument of type", "a format does not match its argument", "格式说明符与参数的类型不符"},
      Gloss{"expects a matching", "a format has no argument to go with it", "格式说明符缺少对应的参数"},
      Gloss{"assignment used as truth value",
            "this condition assigns with =; a comparison is ==", "这个条件里的 = 是赋值，比较应当用 =="},
      Gloss{"do not have their mathematical meaning",
            "a < b < c compares 0 or 1 with c; write a < b && b < c",
            "a < b < c 是拿 0 或 1 与 c 比较，应写成 a < b && b < c"},
      Gloss{"empty body in an", "the semicolon after this condition ends the statement",
            "条件后面的分号使这条语句提前结束了"}};
  std::vector<grade::Finding> findings;
  for (const Gloss& mistake : kMistakes) {
    for (const std::string& line : split(log, "\n")) {
      const std::optional<std::string> warning = text_after(line, ": warning: ");
      const std::optional<Place> place = place_in(line, files, ":");
      if (!warning || !place || !has_text(*warning, mistake.sign)) continue;
      const std::string detail = warning->substr(0, warning->rfind(" [-W"));
      findings.push_back(
          {"suspicious-code",
           place->line,
           {fmt::format("{} ({})", mistake.en, detail), fmt::format("{}（{}）", mistake.zh, detail)},
           files.size() > 1 ? place->file : ""});
      break;
    }
  }
  return findings;
}

grade::Finding unset_variable(const std::string& log, const Strings& files) {
  Strings suspicions = split(log, "\n");
  std::erase_if(suspicions, [&](const std::string& line) {
    return !has_text(line, "used uninitialized") || !place_in(line, files, ":");
  });
  const std::optional<Place> place = first_place(suspicions, files);
  const std::string warning = place ? text_after(suspicions.front(), ": warning: ").value_or("") : "";
  const std::string detail = place ? " (" + warning.substr(0, warning.rfind(" [-W")) + ")" : "";
  return {kUndefined,
          place ? place->line : 0,
          {"on this input, the result depends on a variable that was never given a value" + detail,
           "在这个输入上，结果取决于一个从未赋值的变量" + detail},
          place && files.size() > 1 ? place->file : ""};
}

}  // namespace judge::search
