// The errors that beginners meet most, from what GCC, the linker and Python say.

#include <array>

#include "explain/diagnostics.hpp"
#include "explain/slips.hpp"

namespace judge::explain {
namespace {

/// The text between the quotes that follow `mark`; empty if there is none.
std::string name_after(std::string_view text, std::string_view mark) {
  const std::size_t at = text.find(mark);
  const std::size_t open = at == std::string_view::npos ? at : text.find_first_of("'`", at + mark.size());
  if (open == std::string_view::npos) return "";
  return printable(text.substr(open + 1, text.find('\'', open + 1) - open - 1), 60);
}

bool has_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return has_text(text, part); });
}

/// Where the compiler does not say it itself.
std::string header_of(const std::string& name, bool in_cpp) {
  constexpr std::array kHeaders{"<iostream> cin cout endl",
                                "<algorithm> sort reverse max_element min_element unique lower_bound",
                                "<iomanip> setprecision setw setfill",
                                "<cmath> sqrt pow fabs floor ceil round",
                                "<cstring> strlen strcmp strcpy strcat memset",
                                "<cstdio> printf scanf puts getchar putchar",
                                "<vector> vector",
                                "<string> string"};
  for (const char* const row : kHeaders) {
    if (const Strings names = words(row); in_cpp && contains(names, name)) return names.front();
  }
  return "";
}

class ErrorReader {
 public:
  ErrorReader(const std::string& log, const toolchain::Sources& sources, syntax::Grammar grammar)
      : log_(replace_all(replace_all(log, "‘", "'"), "’", "'")),
        file_(sources.own_main()),
        source_(sources.own_text(file_)),
        tokens_(tokenise(source_, grammar)),
        grammar_(grammar),
        names_file_(sources.own.size() > 1) {}

  std::optional<grade::Finding> read() {
    if (grammar_ == syntax::Grammar::python) return read_python();
    const std::size_t at = log_.find("error: ");
    const std::string name = name_after(log_.substr(0, at), "undefined reference to");
    if (!name.empty()) return read_undefined(name);
    if (at == std::string::npos) return std::nullopt;
    const std::size_t start = log_.rfind('\n', at) + 1;
    const Strings place = split(log_.substr(start, at - start), ":");
    const bool is_own = place.size() >= 3 && fs::path(place[0]).filename() == fs::path(file_).filename();
    // The teacher's code that follows an open block is where the compiler notices.
    if (count_of("{") > count_of("}") &&
        (!is_own || has_any(first_line(log_.substr(at)),
                            {"at end of input", "function-definition is not allowed", "end of file"})))
      return finding(grade::kMissingBrace, line_of_unclosed_brace(),
                     tr("a closing brace is missing, for this block or one within it"));
    if (!is_own) return std::nullopt;
    line_ = parse_number<int>(place[1]).value_or(0);
    const std::string error = log_.substr(at, log_.find("error: ", at + 1) - at);
    if (has_any(first_line(error), {" undeclared", "was not declared", "does not name a type",
                                    "unknown type name", "is not a member of 'std'"}))
      return read_undeclared(error);
    return read_punctuation(first_line(error));
  }

 private:
  grade::Finding finding(grade::FindingKind kind, int line, Message message) const {
    return {kind, line, std::move(message), names_file_ ? file_ : ""};
  }

  std::ptrdiff_t count_of(std::string_view text) const {
    return std::ranges::count(tokens_, text, &syntax::Token::text);
  }

  int line_of(std::string_view word) const {
    const auto found = std::ranges::find(tokens_, word, &syntax::Token::text);
    return found == tokens_.end() ? 0 : found->line;
  }

  std::optional<grade::Finding> read_python() const {
    const std::size_t place = log_.find(fs::path(file_).filename().string() + "\", line ");
    if (place == std::string::npos) return std::nullopt;
    const auto line = static_cast<int>(keyed_number(log_.substr(log_.find(", line ", place)), ", line "));
    if (has_text(log_, "TabError"))
      return finding(
          grade::kIndentation, line,
          tr("this line is indented with tabs where others have spaces, or the reverse; use only spaces"));
    if (has_text(log_, "expected an indented block"))
      return finding(grade::kIndentation, line,
                     tr("the lines after a colon must be indented further than the line with the colon"));
    if (has_text(log_, "IndentationError"))
      return finding(grade::kIndentation, line,
                     tr("this line must start in the same column as the other lines of its block"));
    if (has_text(log_, "expected ':'"))
      return finding(grade::kSyntax, line, tr("a colon is missing at the end of this line"));
    if (has_text(log_, "was never closed"))
      return finding(grade::kSyntax, line, tr("a bracket that opens here is never closed"));
    return std::nullopt;
  }

  std::optional<grade::Finding> read_unavailable(const std::string& name, int line) const {
    if (name.ends_with("_s") && has_any(name, {"scanf", "printf", "gets", "str", "fopen"})) {
      return finding(grade::kUnavailableFunction, line,
                     tr("{} exists only in Visual Studio; use {}, without any size that it adds", name,
                        name.substr(0, name.size() - 2)));
    }
    if (name != "gets") return std::nullopt;
    return finding(grade::kUnavailableFunction, line, tr("C++ no longer has gets; use fgets or getline"));
  }

  std::optional<grade::Finding> read_undefined(const std::string& name) const {
    if (name != "main") {
      const int line = line_of(name.substr(0, name.find('(')));
      if (line == 0) return std::nullopt;
      return read_unavailable(name, line)
          .value_or(
              finding(grade::kUndeclared, line, tr("no function {} is defined; check its spelling", name)));
    }
    const auto near = std::ranges::find_if(tokens_, [](const syntax::Token& token) {
      return contains(words("main mian mina amin maim mai man mainn"), lowercase(token.text)) &&
             token.text != "main";
    });
    if (near == tokens_.end())
      return finding(grade::kNoMain, 0, tr("the program has no function named main"));
    return finding(grade::kNoMain, near->line,
                   tr("a program starts in main, but this is spelt {}", near->text));
  }

  grade::Finding read_undeclared(const std::string& error) const {
    const std::string name = name_after(error, "error:");
    if (const auto unavailable = read_unavailable(name, line_)) return *unavailable;
    const std::string meant = name_after(first_line(error), "did you mean");
    if (meant == "std::" + name)
      return finding(grade::kUndeclared, line_,
                     tr("write {}, or put using namespace std; after the includes", meant));
    std::string header = replace_all(name_after(error, "did you forget to"), "#include ", "");
    if (header.empty()) header = header_of(name, grammar_ == syntax::Grammar::cpp);
    if (!header.empty() && !has_text(source_, header))
      return finding(grade::kMissingHeader, line_,
                     tr("{} needs #include {} at the top of the file", name, header));
    if (!meant.empty())
      return finding(grade::kUndeclared, line_, tr("nothing is named {}; did you mean {}?", name, meant));
    return finding(grade::kUndeclared, line_,
                   tr("{} is not declared here; check its spelling, and declare it before it is used", name));
  }

  std::size_t margin_of(int line) const { return line_at(source_, line - 1).find_first_not_of(" \t"); }

  /// The first whose closing brace, by the indentation, belongs to an outer block; otherwise one that has
  /// none.
  int line_of_unclosed_brace() const {
    std::vector<int> open;
    for (const syntax::Token& token : tokens_) {
      if (token.text == "{") open.push_back(token.line);
      if (token.text != "}" || open.empty()) continue;
      if (margin_of(token.line) < margin_of(open.back())) break;
      open.pop_back();
    }
    return open.empty() ? line_ : open.back();
  }

  std::optional<grade::Finding> read_punctuation(std::string_view error) const {
    if (count_of("{") < count_of("}") &&
        has_any(error, {"expected identifier", "expected declaration", "expected unqualified-id"}))
      return finding(grade::kMissingBrace, line_, tr("there is one closing brace too many, here or above"));
    if (!has_any(error, {"expected ';'", "';' expected", "or ';' before", "',', ';', 'asm'",
                         "expected initializer before"}) ||
        has_any(error, {"before ')'", "before '{'"}))
      return std::nullopt;
    // The compiler may point at the line after, where it noticed.
    const auto first = std::ranges::find(tokens_, line_, &syntax::Token::line);
    const bool is_after = first != tokens_.begin() && first != tokens_.end() &&
                          first->text == name_after(error, "before") &&
                          !has_text(";{}", std::prev(first)->text) && !has_text(error, "expected ';' before");
    return finding(grade::kMissingSemicolon, is_after ? std::prev(first)->line : line_,
                   tr("a semicolon is missing at the end of a statement"));
  }

  std::string log_;
  std::string file_;
  std::string source_;
  Tokens tokens_;
  syntax::Grammar grammar_;
  bool names_file_;
  int line_ = 0;
};

}  // namespace

std::optional<grade::Finding> compile_error(const std::string& log, const toolchain::Sources& sources,
                                            syntax::Grammar grammar) {
  return ErrorReader(log, sources, grammar).read();
}

}  // namespace judge::explain
