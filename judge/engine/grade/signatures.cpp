#include "grade/signatures.hpp"

#include <set>

#include "base/encoding.hpp"
#include "grade/rule_check.hpp"
#include "syntax/tree.hpp"

namespace judge::grade {
namespace {

struct Prototype {
  std::string name;
  /// The tokens before its name, and those of each parameter. Python has none of the first.
  Strings result{};
  std::vector<Strings> parameters{};
  /// As it is written, up to its body, on one line.
  std::string signature{};
  int line = 0;
  bool is_defined = false;
};

Prototype prototype_of(const syntax::SyntaxTree& tree, const syntax::FunctionNode& function) {
  const auto texts_of = [&](syntax::TokenRange span) {
    Strings texts;
    for (const syntax::Token& token : tree.view(span)) texts.emplace_back(token.text);
    return texts;
  };
  Prototype prototype{.name = std::string(tree.text(function.name)),
                      .signature = join(words(tree.text(function.heading)), " "),
                      .line = tree.line(function.name),
                      .is_defined = tree.is_python() || function.body != syntax::kNone};
  if (tree.text(function.heading.end) == "const") prototype.signature += " const";
  if (!tree.is_python()) prototype.result = texts_of({function.heading.first, function.name});
  for (const auto& parameter : function.parameters) prototype.parameters.push_back(texts_of(parameter.span));
  return prototype;
}

/// The words of a type that is built in, without its name; nothing if it has a word that could be an alias.
std::optional<Strings> plain_type(const Strings& tokens, bool has_name) {
  const auto types = syntax::word_set("void bool boolean char short int long float double unsigned signed");
  const auto ignored =
      syntax::word_set("const static inline extern constexpr public final register ] signed");
  Strings type;
  for (const std::string& token : tokens) {
    if (token == "=") break;
    if (ignored.contains(token) || token.empty() || is_digit(token.front())) continue;
    if (token == "*" || token == "[" || token == "&" || types.contains(token)) {
      type.push_back(token == "[" ? "*" : token);
    } else if (type.empty() || !std::exchange(has_name, false)) {
      return std::nullopt;
    }
  }
  if (type.size() > 1 && (contains(type, "long") || contains(type, "short") || contains(type, "unsigned")))
    std::erase(type, "int");
  return type.empty() ? std::nullopt : std::optional(type);
}

bool surely_differ(const Strings& wanted, const Strings& given, bool have_names) {
  const std::optional<Strings> first = plain_type(wanted, have_names);
  const std::optional<Strings> second = plain_type(given, have_names);
  return first && second && first != second;
}

bool surely_differ(const Prototype& wanted, const Prototype& given, bool in_python) {
  const auto is_optional = [](const Strings& parameter) {
    return contains(parameter, "=") || contains(parameter, ".") || contains(parameter, "...");
  };
  if (in_python && has_text(given.signature, "*")) return false;
  if (wanted.parameters.size() != given.parameters.size())
    return std::ranges::none_of(given.parameters, is_optional);
  for (std::size_t index = 0; !in_python && index < wanted.parameters.size(); ++index) {
    if (surely_differ(wanted.parameters[index], given.parameters[index], true)) return true;
  }
  return surely_differ(wanted.result, given.result, false);
}

class SignatureCheck {
 public:
  SignatureCheck(const toolchain::Language& language, const toolchain::Sources& sources)
      : sources_(sources), language_(language) {
    for (const auto& [file, text] : sources.files) {
      if (!file.starts_with("judge_unit")) read(file, text);
    }
    for (const auto& [file, text] : sources.launch.withheld) read(file, text);
  }

  /// For code of the teacher's that is not among the sources.
  void add_calls(const Strings& calls) {
    for (const std::string& call : calls) read("", call);
  }

  /// Takes from a model answer the signatures that the teacher's own code does not give.
  void learn_from(const std::string& text) {
    const syntax::SyntaxTree tree(text, language_.syntax);
    for (const syntax::FunctionNode& function : tree.functions)
      wanted_.emplace(tree.text(function.name), prototype_of(tree, function));
  }

  std::vector<Finding> findings(const std::string& complaint) const {
    std::vector<Finding> found;
    for (const auto& [name, wanted] : wanted_) {
      if (name == "main" || !called_.contains(name) || supplied_.contains(name)) continue;
      const auto [first, end] = given_.equal_range(name);
      const bool is_blamed = is_named_in(complaint, name);
      if (first == end && is_blamed)
        found.push_back(
            {kSignature, 0, tr("the function {} is missing; it should be: {}", name, wanted.signature)});
      const bool none_fits = std::all_of(first, end, [&](const auto& each) {
        const Prototype& given = each.second.first;
        return surely_differ(wanted, given, language_.is_python()) ||
               (is_undefined_in(complaint, name) && !language_.is_python());
      });
      if (first != end && none_fits) {
        found.push_back(
            finding_at(sources_, kSignature, first->second.second,
                       tr("the signature of {} is not the one that is wanted: {}", name, wanted.signature)));
      }
    }
    return found;
  }

 private:
  static bool is_named_in(const std::string& complaint, const std::string& name) {
    const std::string text = replace_all(replace_all(complaint, "\u2018", " "), "\u2019", " ");
    return contains(split(text, " \t\n`'\"():.,;"), name);
  }

  static bool is_undefined_in(const std::string& complaint, const std::string& name) {
    return std::ranges::any_of(split(complaint, "\n"), [&](const std::string& line) {
      const std::size_t at = std::min(line.find("undefined reference"), line.find("no matching function"));
      return at != std::string::npos && is_named_in(line.substr(at), name);
    });
  }

  void read(const std::string& file, const std::string& text) {
    const syntax::SyntaxTree tree(text, language_.syntax);
    for (const syntax::FunctionNode& node : tree.functions) {
      Prototype function = prototype_of(tree, node);
      if (const std::optional<int> line = sources_.own_line(file, function.line)) {
        if (function.is_defined)
          given_.emplace(function.name, std::pair(function, rules::SourceLine{file, *line}));
      } else if (function.is_defined) {
        supplied_.insert(function.name);
      } else {
        wanted_.emplace(function.name, std::move(function));
      }
    }
    const syntax::Tokens tokens = syntax::tokenise(text, language_.syntax);
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      if (tokens[at + 1].text == "(" && !sources_.own_line(file, tokens[at].line))
        called_.emplace(tokens[at].text);
    }
  }

  const toolchain::Sources& sources_;
  const toolchain::Language& language_;
  /// What the teacher's code calls, and what it defines itself.
  std::set<std::string> called_;
  std::set<std::string> supplied_;
  std::map<std::string, Prototype> wanted_;
  std::multimap<std::string, std::pair<Prototype, rules::SourceLine>> given_;
};

}  // namespace

std::vector<Finding> function_findings(testgen::ProblemPrograms& programs,
                                       const toolchain::Language& language, const toolchain::Sources& sources,
                                       bool has_failed, const std::string& complaint) {
  std::vector<Finding> findings;
  findings.reserve(sources.miscased.size());
  for (const auto& [own, wanted] : sources.miscased) {
    findings.push_back({kFileName, 0,
                        tr("the build asks for {}, but your file is named {}. It was used all the same; "
                           "rename it, since letter case matters on Linux",
                           printable(wanted), printable(own))});
  }
  if (has_failed && sources.has_teachers_code() && !sources.project &&
      language.syntax != syntax::Grammar::other) {
    const Problem& problem = programs.problem();
    SignatureCheck check(language, sources);
    if (programs.calls() != nullptr && language.is_python()) check.add_calls(programs.calls()->listed());
    const fs::path reference = problem.has(Role::reference) ? problem.programs.at(Role::reference) : "";
    for (const fs::path& model : {problem.starter(language.extensions), reference}) {
      if (language.owns(model)) check.learn_from(to_utf8(read_or_empty(model)));
    }
    findings = check.findings(complaint);
  }
  if (sources.line_of_own_main > 0) {
    findings.push_back({kOwnMain, sources.own.size() == 1 ? sources.line_of_own_main : 0,
                        tr("your main was left out, since this problem calls your code from its own")});
  }
  return findings;
}

}  // namespace judge::grade
