#include "classroom/programs.hpp"

#include <set>

#include "toolchain/tokens.hpp"

namespace judge::classroom {
namespace {

using toolchain::Token;
using Tokens = std::vector<Token>;

/// What a piece offers to others and wants from them. The first letter of a name tells what it is: an
/// #included file, the @implementation of a header, a (function, or a :module or class.
struct Links {
  std::set<std::string> offers;
  std::set<std::string> wants;
  bool can_start = true;
};

void link_c(const Tokens& tokens, const Piece& piece, Links& links) {
  std::set<std::string> defined;
  std::string last_call;
  int depth = 0;
  int brackets = 0;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    if (text == "(" && tokens[at - 1].kind == Token::Kind::word &&
        !toolchain::is_keyword(tokens[at - 1].text)) {
      const std::string call = "(" + std::string(tokens[at - 1].text);
      links.wants.insert(call);
      if (brackets == 0) last_call = call;
    }
    brackets += (text == "(" ? 1 : 0) - (text == ")" ? 1 : 0);
    if (text == "{" && depth == 0 && tokens[at - 1].text == ")") defined.insert(last_call);
    depth += (text == "{" ? 1 : 0) - (text == "}" ? 1 : 0);
  }
  links.can_start = links.wants.contains("(main");
  for (const std::string& name : defined) links.wants.erase(name);
  for (const std::string& name : toolchain::quoted_includes(tokens)) links.wants.insert("#" + name);
  const std::string implementation = "@" + lowercase(piece.path.stem().native());
  if (piece.language == nullptr) {
    links.wants.insert(implementation);
  } else if (!links.can_start) {
    links.offers = std::move(defined);
    links.offers.insert(implementation);
  }
  links.offers.insert("#" + lowercase(piece.path.filename().native()));
}

void link_java(const Tokens& tokens, Links& links) {
  links.can_start = false;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at].kind != Token::Kind::word) continue;
    const std::string_view before = tokens[at - 1].text;
    const bool declares =
        before == "class" || before == "interface" || before == "enum" || before == "record";
    (declares ? links.offers : links.wants).insert(":" + std::string(tokens[at].text));
    if (before == "void" && tokens[at].text == "main") links.can_start = true;
  }
  for (const std::string& name : links.offers) links.wants.erase(name);
}

/// A unit test, a package's __init__.py, or the script that PyCharm starts a project with.
bool is_scaffolding(const Piece& piece, const Tokens& tokens) {
  const auto uses = [&](std::string_view word) { return std::ranges::count(tokens, word, &Token::text) > 0; };
  const bool is_test =
      has_text(lowercase(piece.path.stem().native()), "test") &&
      (uses("unittest") || uses("pytest") || uses("assert") || uses("junit") || uses("gtest"));
  return is_test || piece.path.filename() == "__init__.py" || (uses("print_hi") && tokens.size() < 30);
}

Links links_of(const Piece& piece) {
  const Tokens tokens =
      toolchain::tokenise(piece.text, piece.language != nullptr && piece.language->owns("a.py"));
  Links links;
  if (piece.language == nullptr || piece.language->owns("a.c") || piece.language->owns("a.cpp")) {
    link_c(tokens, piece, links);
  } else if (piece.language->entry_is_java_class) {
    link_java(tokens, links);
  } else {
    links.offers = {":" + piece.path.stem().string()};
    int importing = 0;
    for (const Token& token : tokens) {
      if (token.line == importing) links.wants.insert(":" + std::string(token.text));
      if (token.text == "import" || token.text == "from" || token.text == "mod" || token.text == "uses")
        importing = token.line;
    }
  }
  if (tokens.empty() || is_scaffolding(piece, tokens)) links.can_start = false;
  return links;
}

class Assembler {
 public:
  explicit Assembler(const std::vector<Piece>& pieces) : pieces_(pieces) {
    for (const Piece& piece : pieces) {
      links_.push_back(links_of(piece));
      for (const std::string& name : links_.back().offers) providers_[name].push_back(links_.size() - 1);
    }
  }

  bool can_start(std::size_t piece) const { return links_[piece].can_start; }

  Assembly from(std::size_t root) const {
    const bool looks_upward = std::ranges::any_of(
        links_[root].wants, [](const std::string& name) { return name.starts_with("#../"); });
    const fs::path folder = looks_upward ? "src" : "";
    Assembly assembly{root, {{folder / pieces_[root].path.filename(), root}}, can_start(root)};
    std::set<std::size_t> compiled{root};
    std::vector<std::pair<fs::path, std::size_t>> pending(assembly.members.begin(), assembly.members.end());
    while (!pending.empty() && assembly.members.size() < kMostMembers) {
      const auto [name, piece] = pending.back();
      pending.pop_back();
      for (const std::string& wanted : links_[piece].wants) {
        const std::optional<std::size_t> found = provider(wanted, piece, root);
        if (!found || (pieces_[*found].language != nullptr && !compiled.insert(*found).second)) continue;
        const fs::path place = wanted.starts_with('#')
                                   ? (name.parent_path() / wanted.substr(1)).lexically_normal()
                                   : folder / beside(root, *found);
        if (place.is_relative() && *place.begin() != ".." && assembly.members.emplace(place, *found).second)
          pending.emplace_back(place, *found);
      }
    }
    return assembly;
  }

 private:
  static constexpr std::size_t kMostMembers = 200;

  /// The nearest piece that offers this, and is not another task's.
  std::optional<std::size_t> provider(const std::string& wanted, std::size_t asker, std::size_t root) const {
    // Windows finds an included file whatever its letter case.
    const auto offered = providers_.find(
        wanted.starts_with('#') ? "#" + lowercase(fs::path(wanted.substr(1)).filename().native()) : wanted);
    if (offered == providers_.end()) return std::nullopt;
    std::optional<std::size_t> nearest;
    for (const std::size_t index : offered->second) {
      const Piece& piece = pieces_[index];
      const bool is_foreign = piece.language != nullptr && (piece.language != pieces_[root].language ||
                                                            (piece.task && piece.task != pieces_[root].task));
      if (index != asker && !is_foreign && (!nearest || distance(asker, index) < distance(asker, *nearest)))
        nearest = index;
    }
    return nearest;
  }

  std::pair<std::ptrdiff_t, std::int64_t> distance(std::size_t from, std::size_t to) const {
    const fs::path way = pieces_[to].path.lexically_relative(pieces_[from].path.parent_path());
    return {std::distance(way.begin(), way.end()), std::abs(pieces_[to].upload - pieces_[from].upload)};
  }

  fs::path beside(std::size_t root, std::size_t piece) const {
    const fs::path way = pieces_[piece].path.lexically_relative(pieces_[root].path.parent_path());
    return way.empty() || *way.begin() == ".." ? pieces_[piece].path.filename() : way;
  }

  const std::vector<Piece>& pieces_;
  std::vector<Links> links_;
  std::map<std::string, std::vector<std::size_t>> providers_;
};

}  // namespace

std::vector<Assembly> assemble_programs(const std::vector<Piece>& pieces) {
  const Assembler assembler(pieces);
  std::vector<Assembly> programs;
  std::set<std::size_t> used;
  for (const bool starters : {true, false}) {
    std::vector<Assembly> found;
    for (std::size_t index = 0; index < pieces.size(); ++index) {
      if (pieces[index].language != nullptr && assembler.can_start(index) == starters &&
          !used.contains(index))
        found.push_back(assembler.from(index));
    }
    // A library that could also run by itself belongs to the program that uses it.
    std::ranges::stable_sort(found, std::greater(), [](const Assembly& each) { return each.members.size(); });
    for (Assembly& assembly : found) {
      if (used.contains(assembly.root)) continue;
      for (const auto& [name, piece] : assembly.members) used.insert(piece);
      programs.push_back(std::move(assembly));
    }
  }
  std::ranges::sort(programs, {}, &Assembly::root);
  return programs;
}

}  // namespace judge::classroom
