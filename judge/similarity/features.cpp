#include "similarity/features.hpp"

#include <array>
#include <map>
#include <span>

#include "base/text.hpp"
#include "toolchain/tokens.hpp"

namespace judge::similarity {
namespace {

using toolchain::Token;

/// Short runs survive edits. Long ones are rare even where all their parts are common.
constexpr std::array<std::size_t, 3> kRunLengths{8, 24, 64};

/// A copier cannot rename these, and which of them one uses is part of one's style.
bool is_library_name(std::string_view word) {
  static const auto names = toolchain::word_set(
      "Scanner abs append back begin dict empty end enumerate erase fgets find front getchar getline gets "
      "input "
      "insert join length lower_bound malloc memcpy memset nextInt pop pop_back pow print printf println "
      "push "
      "push_back putchar puts range readline scanf size sort sorted split sqrt strcmp strcpy strip strlen "
      "swap top zip");
  return names.contains(word);
}

/// The tokens of each function or other top-level part, less those that say nothing of the author.
class Splitter {
 public:
  explicit Splitter(const Source& source) : source_(source) {
    const std::vector<Token> tokens = toolchain::tokenise(source.text, source.is_python);
    for (const Token& token : tokens) ++uses_[token.text];
    for (std::size_t at = 0; at < tokens.size();) at += take(std::span(tokens).subspan(at));
  }

  const std::vector<std::vector<Token>>& parts() const { return parts_; }

 private:
  /// Returns how many tokens it used.
  std::size_t take(std::span<const Token> rest) {
    if (const std::size_t length = boilerplate_length(rest)) return length;
    const Token& token = rest.front();
    if (source_.is_python) {
      take_python(token);
    } else if (token.text == "{") {
      if (in_function_ > 0 || previous_ == ")") ++in_function_;
    } else if (token.text == "}") {
      if (in_function_ == 1) parts_.emplace_back();
      if (in_function_ > 0) --in_function_;
    } else {
      parts_.back().push_back(token);
    }
    previous_ = token.text;
    return 1;
  }

  void take_python(const Token& token) {
    const bool unindented = token.text.data() == source_.text.data() || *(token.text.data() - 1) == '\n';
    if (token.text == "def" || (unindented && in_function_ > 0)) {
      parts_.emplace_back();
      in_function_ = token.text == "def" ? 1 : 0;
    }
    // A docstring is a comment.
    if (!token.text.starts_with(R"(""")")) parts_.back().push_back(token);
  }

  std::size_t boilerplate_length(std::span<const Token> rest) const {
    const std::string_view first = rest[0].text;
    const std::string_view second = rest.size() > 1 ? rest[1].text : "";
    if (first == "std" && second == "::") return 2;
    if (first == "using" && second == "namespace") return std::min<std::size_t>(4, rest.size());
    if (is_unused_declaration(rest)) return rest[2].text == ";" ? 3 : 5;
    const bool whole_line = (first == "#" && second == "include") || first == "import" ||
                            first == "package" || (source_.is_python && first == "from");
    if (!whole_line) return 0;
    const auto next =
        std::ranges::find_if(rest, [&](const Token& each) { return each.line != rest[0].line; });
    return static_cast<std::size_t>(next - rest.begin());
  }

  /// "int x;" or "int x = 0;" with no other x, which costs a copier nothing to add.
  bool is_unused_declaration(std::span<const Token> rest) const {
    return rest.size() >= 5 && has_text(";{}", previous_) && rest[0].kind == Token::Kind::word &&
           rest[0].text != "return" && rest[1].kind == Token::Kind::word && uses_.at(rest[1].text) == 1 &&
           (rest[2].text == ";" || (rest[2].text == "=" && rest[4].text == ";"));
  }

  const Source& source_;
  std::map<std::string_view, int> uses_;
  std::vector<std::vector<Token>> parts_{1};
  int in_function_ = 0;
  std::string_view previous_;
};

/// A token as it is compared.
struct Symbol {
  /// A name that a copier could change, or else a stand-in for the token.
  std::string_view text;
  bool renamable = false;
  std::string_view place;
};

Symbol symbol_at(const std::vector<Token>& part, std::size_t at, bool is_python) {
  const Token& token = part[at];
  if (token.kind == Token::Kind::literal && token.text.size() > 4) return {"\"", false, token.text};
  if (token.kind != Token::Kind::word || toolchain::is_keyword(token.text, is_python))
    return {token.text, false, token.text};
  const bool is_called = at + 1 < part.size() && part[at + 1].text == "(";
  return {token.text, !is_called || !is_library_name(token.text), token.text};
}

/// Also undoes the commonest edits that change no meaning: "a > b" reads "b < a", and "+= 1" reads "++".
std::vector<Symbol> symbols_of(const std::vector<Token>& part, bool is_python) {
  std::vector<Symbol> symbols;
  const auto is_operand = [&](std::size_t at) {
    return at < part.size() && part[at].kind != Token::Kind::symbol;
  };
  for (std::size_t at = 0; at < part.size(); ++at) {
    const std::string_view text = part[at].text;
    symbols.push_back(symbol_at(part, at, is_python));
    if ((text == "+=" || text == "-=") && is_operand(at + 1) && part[at + 1].text == "1") {
      symbols.back().text = text == "+=" ? "++" : "--";
      ++at;
    }
    if (at < 2 || symbols.size() < 3 || !is_operand(at) || !is_operand(at - 2)) continue;
    Symbol& left = symbols[symbols.size() - 3];
    std::string_view& sign = symbols[symbols.size() - 2].text;
    Symbol& right = symbols.back();
    if (sign == ">" || sign == ">=" ||
        ((sign == "==" || sign == "!=") && right.renamable && !left.renamable)) {
      std::swap(left.text, right.text);
      std::swap(left.renamable, right.renamable);
      if (sign.front() == '>') sign = sign == ">" ? "<" : "<=";
    }
  }
  return symbols;
}

/// FNV-1a. A name counts as the place in the run where it first appears, so that renaming changes nothing
/// while "a = a + b" still differs from "a = b + c".
std::uint64_t hash_of(std::span<const Symbol> run) {
  std::uint64_t hash = 0xcbf29ce484222325;
  const auto add = [&](std::uint64_t value) { hash = (hash ^ value) * 0x100000001b3; };
  for (const Symbol& symbol : run) {
    if (symbol.renamable) {
      add(256 + static_cast<std::uint64_t>(std::ranges::find(run, symbol.text, &Symbol::text) - run.begin()));
    } else {
      for (const char byte : symbol.text) add(static_cast<unsigned char>(byte == '\'' ? '"' : byte));
    }
    add(0);
  }
  return hash;
}

}  // namespace

std::vector<Feature> features_of(const Source& source) {
  const auto offset = [&](const char* place) {
    return static_cast<std::uint32_t>(place - source.text.data());
  };
  std::vector<Feature> features;
  const Splitter splitter(source);
  for (const std::vector<Token>& part : splitter.parts()) {
    const std::vector<Symbol> symbols = symbols_of(part, source.is_python);
    for (std::size_t at = 0; at < symbols.size(); ++at) {
      for (const std::size_t length : kRunLengths) {
        if (at + length > symbols.size()) break;
        const auto run = std::span(symbols).subspan(at, length);
        features.push_back({hash_of(run), offset(run.front().place.begin()), offset(run.back().place.end())});
      }
    }
  }
  return features;
}

}  // namespace judge::similarity
