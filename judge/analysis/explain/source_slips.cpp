
#include "base/files.hpp"
#include "base/message.hpp"
#include "explain/slips.hpp"

namespace judge::explain {
namespace {

using grade::Finding;
using syntax::unquoted;
using Kind = syntax::Token::Kind;

std::optional<Finding> full_width_punctuation(const Tokens& source) {
  for (const syntax::Token& token : source) {
    for (const auto& [wide, plain] : full_width_marks()) {
      if (token.kind != Kind::word || !has_text(token.text, wide)) continue;
      return Finding{grade::kFullWidthPunctuation, token.line,
                     tr("[{}] is a full-width character; switch the input method to English and type [{}]",
                        wide, plain)};
    }
  }
  return std::nullopt;
}

std::optional<Finding> windows_header(const Tokens& source, const std::string& log) {
  for (const std::string header : {"windows.h", "conio.h", "stdafx.h", "pch.h", "io.h", "direct.h", "tchar.h",
                                   "process.h", "graphics.h"}) {
    for (const std::string& line : split(lowercase(log), "\n")) {
      const bool missing = has_text(line, " " + header + ": no such file") ||
                           has_text(line, "'" + header + "' file not found");
      if (!missing || source.empty()) continue;
      return Finding{grade::kWindowsHeader, static_cast<int>(keyed_number(line.substr(line.find(':')), ":")),
                     tr("{} exists only on Windows; remove it, and whatever uses it", header)};
    }
  }
  return std::nullopt;
}

std::optional<Finding> void_main(const Tokens& source, const grade::Result& result) {
  const auto at = find_sequence(source, {"void", "main", "("});
  const grade::TestResult* const test = result.deciding_test();
  const bool refused = result.verdict == Verdict::CE && has_text(result.compile_log, "must return");
  const bool stray_status =
      result.verdict == Verdict::RE && test->judgement.message.en.starts_with("exited with status");
  if (!at || !(refused || (stray_status && result.language == "c"))) return std::nullopt;
  return Finding{grade::kVoidMain, source[*at].line, tr("main must be int main, and end with return 0")};
}

std::optional<Finding> system_pause(const Tokens& source) {
  for (std::size_t at = 0; at < source.size(); ++at) {
    if (matches_at(source, at, {"system", "(", ""}) &&
        lowercase(source[at + 2].text).starts_with("\"pause")) {
      return Finding{
          grade::kSystemPause, source[at].line,
          tr("system(\"pause\") works only on Windows, and nobody is there to press a key; remove it")};
    }
  }
  return std::nullopt;
}

std::optional<Finding> windows_format(const Tokens& source,
                                      const std::function<bool(std::string_view)>& is_compiled_in) {
  for (const syntax::Token& token : source) {
    if (token.kind == Kind::literal && has_text(token.text, "%I64") && is_compiled_in("%I64"))
      return Finding{grade::kWindowsFormat, token.line,
                     tr("%I64d works only on Windows; the format of a long long is %lld")};
  }
  return std::nullopt;
}

/// The file names that the source opens: the first argument of freopen, fopen, open or a file stream.
std::vector<syntax::Token> opened_files(const Tokens& source,
                                        const std::function<bool(std::string_view)>& is_compiled_in) {
  std::vector<syntax::Token> names;
  for (std::size_t at = 2; at < source.size(); ++at) {
    if (source[at].kind != Kind::literal || source[at - 1].text != "(") continue;
    const bool opens =
        source[at - 2].text.ends_with("open") || (at > 2 && source[at - 3].text.ends_with("fstream"));
    const std::string_view name = unquoted(source[at].text);
    if (opens && !name.starts_with("/dev/") && is_compiled_in(name.substr(name.rfind('\\') + 1)))
      names.push_back(source[at]);
  }
  return names;
}

std::optional<Finding> file_names(const Tokens& source, const Problem& problem,
                                  const std::function<bool(std::string_view)>& is_compiled_in) {
  if (problem.takes_arguments || !problem.data_files.empty() || !problem.compared_files.empty())
    return std::nullopt;
  const std::vector<syntax::Token> opened = opened_files(source, is_compiled_in);
  const auto stray = std::ranges::find_if(opened, [&](const syntax::Token& name) {
    const std::string file = replace_all(std::string(unquoted(name.text)), "./", "");
    return file != problem.input_file && file != problem.output_file;
  });
  if (problem.input_file.empty() && problem.output_file.empty()) {
    if (stray == opened.end()) return std::nullopt;
    const std::string name = printable(stray->text, 60);
    return Finding{grade::kFreopen, stray->line,
                   tr("this problem uses standard input and output, but the program opens {}", name)};
  }
  for (const std::string& wanted : {problem.input_file, problem.output_file}) {
    const auto is_wanted = [&](const syntax::Token& token) {
      return token.kind == Kind::literal && unquoted(token.text).ends_with(wanted) &&
             unquoted(token.text).size() <= wanted.size() + 2;
    };
    if (wanted.empty() || (std::ranges::any_of(source, is_wanted) && is_compiled_in(wanted))) continue;
    if (stray != opened.end()) {
      return Finding{
          grade::kFreopen, stray->line,
          tr("the program opens {}, but this problem's file is \"{}\"", printable(stray->text, 60), wanted)};
    }
    // A name that is put together from pieces cannot be seen here, so say nothing if anything else is opened.
    if (opened.empty() && is_compiled_in("open") &&
        std::ranges::any_of(source,
                            [](const syntax::Token& token) { return token.text.ends_with("open"); }) &&
        !std::ranges::any_of(source, is_wanted)) {
      return std::nullopt;
    }
    return Finding{grade::kFreopen, 0,
                   tr("the program never opens \"{}\"; a freopen may be missing or commented out", wanted)};
  }
  return std::nullopt;
}

}  // namespace

const std::vector<std::pair<std::string_view, std::string_view>>& full_width_marks() {
  static const std::vector<std::pair<std::string_view, std::string_view>> kMarks{
      {"；", ";"}, {"，", ","}, {"（", "("}, {"）", ")"}, {"“", "\""}, {"”", "\""},    {"‘", "'"},
      {"’", "'"},  {"：", ":"}, {"！", "!"}, {"？", "?"}, {"【", "["}, {"】", "]"},    {"｛", "{"},
      {"｝", "}"}, {"《", "<"}, {"》", ">"}, {"＝", "="}, {"。", "."}, {"\u3000", " "}};
  return kMarks;
}

std::vector<Finding> source_slips(const Tokens& source, const Problem& problem, const grade::Result& result,
                                  const std::function<bool(std::string_view)>& is_compiled_in) {
  const bool rejected = result.verdict == Verdict::CE;
  std::vector<Finding> findings;
  for (const std::optional<Finding>& finding :
       {rejected ? full_width_punctuation(source) : std::nullopt,
        rejected ? windows_header(source, result.compile_log) : std::nullopt, void_main(source, result),
        system_pause(source),
        !rejected && result.verdict != Verdict::AC ? windows_format(source, is_compiled_in) : std::nullopt,
        !rejected && result.verdict != Verdict::AC ? file_names(source, problem, is_compiled_in)
                                                   : std::nullopt}) {
    if (finding) findings.push_back(*finding);
  }
  return findings;
}

int loop_blind_to_end_of_input(const Tokens& source) {
  for (std::size_t at = 0; at < source.size(); ++at) {
    const bool is_for = matches_at(source, at, {"for", "(", ";", ";", ")"});
    if (!is_for && !matches_at(source, at, {"while", "("})) continue;
    const std::size_t body = after_brackets(source, at + 1);
    const auto mentions = [&](std::size_t end, std::initializer_list<std::string_view> words) {
      return std::any_of(source.begin() + static_cast<std::ptrdiff_t>(at),
                         source.begin() + static_cast<std::ptrdiff_t>(std::min(end, source.size())),
                         [&](const syntax::Token& token) { return contains(words, token.text); });
    };
    // At the end of the input scanf gives -1, which is true, and getchar gives neither a newline nor a zero.
    const std::size_t after_call = after_brackets(source, at + 3);
    const bool bare_scanf = matches_at(source, at + 2, {"scanf", "("}) &&
                            (after_call + 1 == body || matches_at(source, after_call, {"!=", "0"}) ||
                             matches_at(source, after_call, {"&&"}));
    if (bare_scanf || (mentions(body, {"getchar"}) && !mentions(body, {"EOF", "~"}))) return source[at].line;
    const bool endless =
        is_for || matches_at(source, at + 2, {"1", ")"}) || matches_at(source, at + 2, {"true", ")"});
    const std::size_t end =
        matches_at(source, body, {"{"})
            ? after_brackets(source, body)
            : body + split_at(syntax::TokenView(source).subspan(body), ";").front().size();
    const bool checks = mentions(end, {"EOF", "feof", "eof", "fail"}) ||
                        find_sequence(source, {"!", "(", "cin"}) ||
                        find_sequence(source, {"if", "(", "scanf"});
    if (endless && mentions(end, {"scanf", "cin", "getchar", "gets"}) && !checks) return source[at].line;
  }
  return 0;
}

}  // namespace judge::explain
