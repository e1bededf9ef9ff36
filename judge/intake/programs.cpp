#include "intake/programs.hpp"

#include <set>

#include "toolchain/tokens.hpp"

namespace judge::intake {
namespace {

using toolchain::Token;
using Tokens = std::vector<Token>;

/// Something that one file provides and another needs.
struct Symbol {
  enum class Kind : std::uint8_t {
    /// A file that is #included.
    include,

    /// A C or C++ function.
    function,
    /// A Java class, or a module in any other language.
    module,
    /// The source that has the same stem as a header.
    implementation,
  };

  Kind kind;
  std::string name;

  bool operator==(const Symbol&) const = default;
  bool operator<(const Symbol& other) const {
    return std::tie(kind, name) < std::tie(other.kind, other.name);
  }
};

/// Windows finds an included file whatever its letter case, so includes are matched in lower case.
Symbol include_key(const fs::path& file) {
  return {Symbol::Kind::include, lowercase(file.filename().native())};
}

struct Links {
  std::set<Symbol> offers;
  std::set<Symbol> wants;
  bool can_start = true;
};

void link_c(const Tokens& tokens, const SourceFile& source, Links& links) {
  std::set<Symbol> defined;
  Symbol last_call{Symbol::Kind::function, ""};
  int depth = 0;
  int brackets = 0;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    const std::string_view text = tokens[at].text;
    if (text == "(" && tokens[at - 1].kind == Token::Kind::word &&
        !toolchain::is_keyword(tokens[at - 1].text)) {
      const Symbol call{Symbol::Kind::function, std::string(tokens[at - 1].text)};
      links.wants.insert(call);
      if (brackets == 0) last_call = call;
    }
    brackets += (text == "(" ? 1 : 0) - (text == ")" ? 1 : 0);
    if (text == "{" && depth == 0 && tokens[at - 1].text == ")") defined.insert(last_call);
    depth += (text == "{" ? 1 : 0) - (text == "}" ? 1 : 0);
  }
  links.can_start = links.wants.contains({Symbol::Kind::function, "main"});
  for (const Symbol& name : defined) links.wants.erase(name);
  for (const std::string& name : toolchain::quoted_includes(tokens))
    links.wants.insert({Symbol::Kind::include, name});
  const Symbol implementation{Symbol::Kind::implementation, lowercase(source.path.stem().native())};
  if (source.language == nullptr) {
    links.wants.insert(implementation);
  } else if (!links.can_start) {
    links.offers = std::move(defined);
    links.offers.insert(implementation);
  }
  links.offers.insert(include_key(source.path));
}

void link_java(const Tokens& tokens, Links& links) {
  links.can_start = false;
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at].kind != Token::Kind::word) continue;
    const std::string_view before = tokens[at - 1].text;
    const bool declares =
        before == "class" || before == "interface" || before == "enum" || before == "record";
    (declares ? links.offers : links.wants).insert({Symbol::Kind::module, std::string(tokens[at].text)});
    if (before == "void" && tokens[at].text == "main") links.can_start = true;
  }
  for (const Symbol& name : links.offers) links.wants.erase(name);
}

/// A unit test, a package's __init__.py, or the script that PyCharm starts a project with.
bool is_scaffolding(const SourceFile& source, const Tokens& tokens) {
  const auto uses = [&](std::string_view word) { return std::ranges::count(tokens, word, &Token::text) > 0; };
  const bool is_test =
      has_text(lowercase(source.path.stem().native()), "test") &&
      (uses("unittest") || uses("pytest") || uses("assert") || uses("junit") || uses("gtest"));
  return is_test || source.path.filename() == "__init__.py" || (uses("print_hi") && tokens.size() < 30);
}

Links links_of(const SourceFile& source) {
  const Tokens tokens =
      toolchain::tokenise(source.text, source.language != nullptr && source.language->owns("a.py"));
  Links links;
  if (source.language == nullptr || source.language->owns("a.c") || source.language->owns("a.cpp")) {
    link_c(tokens, source, links);
  } else if (source.language->entry_is_java_class) {
    link_java(tokens, links);
  } else {
    links.offers.insert({Symbol::Kind::module, source.path.stem()});
    int importing = 0;
    for (const Token& token : tokens) {
      if (token.line == importing) links.wants.insert({Symbol::Kind::module, std::string(token.text)});
      if (token.text == "import" || token.text == "from" || token.text == "mod" || token.text == "uses")
        importing = token.line;
    }
  }
  if (tokens.empty() || is_scaffolding(source, tokens)) links.can_start = false;
  return links;
}

class Assembler {
 public:
  explicit Assembler(const std::vector<SourceFile>& sources) : sources_(sources) {
    for (const SourceFile& source : sources) {
      links_.push_back(links_of(source));
      for (const Symbol& name : links_.back().offers) providers_[name].push_back(links_.size() - 1);
    }
  }

  bool can_start(std::size_t source) const { return links_[source].can_start; }

  ProgramFiles from(std::size_t root) const {
    const bool looks_upward = std::ranges::any_of(links_[root].wants, [](const Symbol& wanted) {
      return wanted.kind == Symbol::Kind::include && wanted.name.starts_with("../");
    });
    const fs::path folder = looks_upward ? "src" : "";
    ProgramFiles program{root, {{folder / sources_[root].path.filename(), root}}, can_start(root)};
    std::set<std::size_t> compiled{root};
    std::vector<std::pair<fs::path, std::size_t>> pending(program.members.begin(), program.members.end());
    while (!pending.empty() && program.members.size() < kMostMembers) {
      const auto [name, source] = pending.back();
      pending.pop_back();
      for (const Symbol& wanted : links_[source].wants) {
        const std::optional<std::size_t> found = provider(wanted, source, root);
        if (!found || (sources_[*found].language != nullptr && !compiled.insert(*found).second)) continue;
        const fs::path place = wanted.kind == Symbol::Kind::include
                                   ? (name.parent_path() / wanted.name).lexically_normal()
                                   : folder / beside(root, *found);
        if (place.is_relative() && *place.begin() != ".." && program.members.emplace(place, *found).second)
          pending.emplace_back(place, *found);
      }
    }
    return program;
  }

 private:
  static constexpr std::size_t kMostMembers = 200;

  /// The nearest file that offers this, and is not another task's.
  std::optional<std::size_t> provider(const Symbol& wanted, std::size_t asker, std::size_t root) const {
    const auto offered =
        providers_.find(wanted.kind == Symbol::Kind::include ? include_key(wanted.name) : wanted);
    if (offered == providers_.end()) return std::nullopt;
    std::optional<std::size_t> nearest;
    for (const std::size_t index : offered->second) {
      const SourceFile& source = sources_[index];
      const bool is_foreign =
          source.language != nullptr &&
          (source.language != sources_[root].language || (source.task && source.task != sources_[root].task));
      if (index != asker && !is_foreign && (!nearest || distance(asker, index) < distance(asker, *nearest)))
        nearest = index;
    }
    return nearest;
  }

  std::pair<std::ptrdiff_t, std::int64_t> distance(std::size_t from, std::size_t to) const {
    const fs::path way = sources_[to].path.lexically_relative(sources_[from].path.parent_path());
    return {std::distance(way.begin(), way.end()), std::abs(sources_[to].upload - sources_[from].upload)};
  }

  fs::path beside(std::size_t root, std::size_t source) const {
    const fs::path way = sources_[source].path.lexically_relative(sources_[root].path.parent_path());
    return way.empty() || *way.begin() == ".." ? sources_[source].path.filename() : way;
  }

  const std::vector<SourceFile>& sources_;
  std::vector<Links> links_;
  std::map<Symbol, std::vector<std::size_t>> providers_;
};

}  // namespace

std::vector<ProgramFiles> assemble_programs(const std::vector<SourceFile>& sources) {
  const Assembler assembler(sources);
  std::vector<ProgramFiles> programs;
  std::set<std::size_t> used;
  for (const bool starters : {true, false}) {
    std::vector<ProgramFiles> found;
    for (std::size_t index = 0; index < sources.size(); ++index) {
      if (sources[index].language != nullptr && assembler.can_start(index) == starters &&
          !used.contains(index))
        found.push_back(assembler.from(index));
    }
    // A library that could also run by itself belongs to the program that uses it.
    std::ranges::stable_sort(found, std::greater(),
                             [](const ProgramFiles& each) { return each.members.size(); });
    for (ProgramFiles& program : found) {
      if (used.contains(program.root)) continue;
      for (const auto& [name, source] : program.members) used.insert(source);
      programs.push_back(std::move(program));
    }
  }
  std::ranges::sort(programs, {}, &ProgramFiles::root);
  return programs;
}

}  // namespace judge::intake
