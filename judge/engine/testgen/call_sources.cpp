#include "testgen/call_sources.hpp"

#include <fmt/format.h>

#include <array>

#include "syntax/tree.hpp"
#include "toolchain/java.hpp"

namespace judge::testgen {
namespace {

using syntax::Grammar;

constexpr std::string_view kValuesInC =
#include "call_values.c.inc"
    ;
constexpr std::string_view kValuesInJava =
#include "JudgeValues.java.inc"
    ;
constexpr std::string_view kUsualInC =
    "#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n#include <ctype.h>\n#include <limits.h>\n"
    "#include <math.h>\n#include <stdbool.h>\n";
constexpr std::string_view kUsualInCpp = "#include <bits/stdc++.h>\nusing namespace std;\n";
/// A variable such as `sum` that the author left lying about must not hide the function from a call.
constexpr std::string_view kCallInPython =
    R"((lambda code, b, own: ([own.pop(name) for name in code.co_names if b.callable(b.getattr(b, name, 0)))"
    R"( and not b.callable(own.get(name, b.int))], exec(code, own))))"
    R"((compile(__import__("io").open(".call", "rb").read(), "the call", "exec"), __import__("builtins"), globals()))";

std::string type_in_c(LiteralKind kind, Grammar grammar) {
  const std::array<const char*, 6> types{"int", "long long", "double", "char*", "char", "bool"};
  return kind == LiteralKind::truth && grammar == Grammar::c ? "int"
                                                             : types.at(static_cast<std::size_t>(kind));
}

std::string hole_in_c(const Hole& hole, std::size_t position, Grammar grammar) {
  const LiteralKind kind = hole.kinds.front();
  std::string value =
      kind == LiteralKind::text ? "judge_text()" : fmt::format("({})judge_next()", type_in_c(kind, grammar));
  if (hole.form != Hole::Form::scalar && !hole.array.empty()) {
    value = fmt::format("JUDGE_ARRAY({}, {})", hole.array, value);
  } else if (hole.form != Hole::Form::scalar) {
    const std::string type = kind == LiteralKind::text ? "std::string" : type_in_c(kind, grammar);
    value = fmt::format("JUDGE_VECTOR({}, {})", type, value);
    if (hole.form == Hole::Form::rows) value = fmt::format("JUDGE_VECTOR(std::vector<{}>, {})", type, value);
  }
  // Arguments are evaluated in any order, but a statement expression is not interleaved with another.
  return fmt::format("{}__extension__({{ judge_seek({}); {}; }})",
                     hole.array.empty() ? "" : "*" + hole.array + " = ", position, value);
}

std::string hole_in_java(const Hole& hole, std::size_t position, Grammar /*unused*/) {
  const std::array<const char*, 6> types{"int", "long", "double", "String", "char", "boolean"};
  const std::array<const char*, 6> readers{"(int) JudgeValues.whole()",  "JudgeValues.whole()",
                                           "JudgeValues.real()",         "JudgeValues.text()",
                                           "(char) JudgeValues.whole()", "JudgeValues.whole() != 0"};
  const auto kind = static_cast<std::size_t>(hole.kinds.front());
  std::string type = types.at(kind);
  std::string value = readers.at(kind);
  if (hole.form != Hole::Form::scalar) {
    type = hole.creation.empty() ? type + (hole.form == Hole::Form::rows ? "[][]" : "[]")
                                 : hole.creation.substr(3);
    value = fmt::format("JudgeValues.array({}.class)", type);
  }
  return fmt::format("(({}) JudgeValues.from(JudgeValues.seek({}), {}))", type, position, value);
}

/// Each is a function of its own, so that neither a `return` nor a large array in one affects another.
struct CallCode {
  std::string listed{};
  std::string shaped{};
  std::string listed_cases{};
  std::string shaped_cases{};
};

CallCode code_of_calls(const Calls& calls, HeldTests held, std::string_view modifier = "") {
  const bool is_java = calls.grammar() == Grammar::java;
  const auto is_held = [&](const std::string& call) {
    return held == HeldTests::all || calls.is_sample(call);
  };
  CallCode code;
  std::size_t number = 0;
  const auto add = [&](const std::string& body, std::size_t position, std::string& functions,
                       std::string& cases) {
    // The last statement needs no semicolon, but Java refuses an empty one after a jump.
    const syntax::Tokens tokens = tokenise(body, calls.grammar());
    const char* const end = !tokens.empty() && tokens.back().text == ";" ? "" : ";";
    functions += is_java ? fmt::format("{}void judgeCall{}() throws Throwable {{\n{}\n{}}}\n", modifier,
                                       number, body, end)
                         : fmt::format("static void judge_call_{}(void) {{\n{}\n{}}}\n", number, body, end);
    cases += fmt::format(
        fmt::runtime(is_java ? "case {}: judgeCall{}(); return; " : "case {}: judge_call_{}(); return 0; "),
        position, number);
  };
  for (const std::string& call : calls.listed()) {
    if (is_held(call)) add(call, number, code.listed, code.listed_cases);
    ++number;
  }
  for (const CallShape& shape : calls.shapes()) {
    std::string body = shape.pieces.front();
    for (std::size_t at = 0; at < shape.holes.size(); ++at)
      body += (is_java ? hole_in_java : hole_in_c)(shape.holes[at], at, shape.grammar) + shape.pieces[at + 1];
    if (held == HeldTests::shapes || std::ranges::any_of(shape.examples, is_held))
      add(body, number - calls.listed().size(), code.shaped, code.shaped_cases);
    ++number;
  }
  return code;
}

void add_calls_in_c(CallingSource& source, const Calls& calls, const CallCode& code) {
  const bool is_cpp = calls.grammar() == Grammar::cpp;
  const std::string usual(is_cpp ? kUsualInCpp : kUsualInC);
  source.before.insert(0, usual);
  const std::string shaped = fmt::format(
      "{}{}static int judge_shaped_call(void) {{ judge_read_call(); switch ((long)judge_numbers[1]) {{ {}}} "
      "return 1; }}\n",
      kValuesInC, code.shaped, code.shaped_cases);
  const std::string unshaped = "static int judge_shaped_call(void) { return 1; }\n";
  source.after += fmt::format(
      "#include <stdio.h>\n{}{}"
      "int main(void) {{ int judge_call = -1; FILE* const judge_file = fopen(\"{}\", \"r\");\n"
      "if (judge_file && fscanf(judge_file, \"%d\", &judge_call)) fclose(judge_file);\n"
      "switch (judge_call) {{ {}}} return judge_shaped_call() && fputs(\"{}\", stderr) != EOF; }}\n",
      code.listed, code.shaped.empty() ? unshaped : shaped, kCallFile, code.listed_cases, kUnknownCall);
  if (!code.shaped.empty()) source.fallbacks.emplace_back(shaped, unshaped);
  // One of the author's own names may clash with a header that they never asked for.
  source.fallbacks.emplace_back(usual,
                                std::string(static_cast<std::size_t>(std::ranges::count(usual, '\n')), '\n'));
  source.fallbacks.emplace_back(
      "#include <stdio.h>\n" + code.listed,
      (is_cpp ? "#include <iostream>\n#include <iomanip>\n#include <vector>\n"
                "using std::cout; using std::endl; using std::string; using std::vector;\n"
                "#include <stdio.h>\n"
              : "#include <stdio.h>\n") +
          code.listed);
}

/// The positions after a Java source's package and after its imports.
std::pair<std::size_t, std::size_t> ends_of_preamble(const syntax::SyntaxTree& tree) {
  std::pair<std::size_t, std::size_t> ends;
  for (std::size_t at = 0; syntax::is_one_of(tree.text(at), "package import");) {
    const std::size_t last = tree.find({at, tree.tokens.size()}, ";");
    if (last == tree.tokens.size()) break;
    ends.second = tree.offset(last) + 1;
    if (tree.text(at) == "package") ends.first = ends.second;
    at = last + 1;
  }
  return ends;
}

struct JavaHost {
  /// Empty if the calls need no class of the author's around them.
  std::string name{};
  /// From its keyword to its closing brace.
  syntax::TokenRange span{};
  /// Whether each method that the calls name is static, so that they need no instance.
  bool is_static = false;
};

/// The top-level class with a method that the calls name alone, as in `square(3)`.
JavaHost host_in(const syntax::SyntaxTree& tree, const Calls& calls) {
  std::set<std::string_view> called;
  for (const std::string& call : calls.listed()) {
    const syntax::Tokens tokens = tokenise(call, Grammar::java);
    for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
      if (tokens[at + 1].text == "(" && (at == 0 || !syntax::is_one_of(tokens[at - 1].text, ". new")))
        called.insert(tokens[at].text);
    }
  }
  std::size_t keyword = syntax::kNone;
  for (std::size_t at = 0; at < tree.tokens.size(); at = tree.skip(at)) {
    if (tree.text(at) == "class") keyword = at;
    if (tree.text(at) != "{" || keyword == syntax::kNone) continue;
    JavaHost host{"", {keyword, tree.skip(at)}, true};
    for (const syntax::FunctionNode& each : tree.functions) {
      if (!tree.inside(at).holds(each.heading) || !called.contains(tree.text(each.name))) continue;
      host.name = tree.text(keyword + 1);
      host.is_static = host.is_static && tree.find(each.heading, "static") != each.heading.end;
    }
    if (!host.name.empty()) return host;
  }
  return {};
}

/// Lets a subclass make the calls, and returns its opening. No line of the source moves.
std::string open_subclass(std::string& source, const syntax::SyntaxTree& tree, const JavaHost& host) {
  const auto blank_out = [&](std::size_t at) {
    source.replace(tree.offset(at), tree.text(at).size(), tree.text(at).size(), ' ');
  };
  for (std::size_t at = host.span.first; at < host.span.end; ++at) {
    if (tree.text(at) == "private") blank_out(at);
  }
  if (tree.text(host.span.first - 1) == "final") blank_out(host.span.first - 1);
  std::string opening = "class JudgeHost extends " + host.name + " {\n";
  const auto constructs = [&](const syntax::FunctionNode& each) { return tree.text(each.name) == host.name; };
  if (!host.is_static || std::ranges::none_of(tree.functions, constructs)) return opening;
  source.insert(tree.offset(host.span.end - 1),
                host.name + "(JudgeHost a, JudgeHost b, JudgeHost c) { throw null; } ");
  return opening + "JudgeHost() { super((JudgeHost) null, (JudgeHost) null, (JudgeHost) null); }\n";
}

/// Whether the source is only members, which may have classes among them.
bool has_bare_methods(const syntax::SyntaxTree& tree) {
  bool is_type = false;
  for (std::size_t at = 0; at < tree.tokens.size(); at = tree.skip(at)) {
    is_type = is_type || syntax::is_one_of(tree.text(at), "class interface enum record");
    if (tree.text(at) == "{" && !std::exchange(is_type, false)) return true;
  }
  return false;
}

void add_calls_in_java(CallingSource& source, const Calls& calls, HeldTests held) {
  const std::string text = source.own;
  const syntax::SyntaxTree tree(text, Grammar::java);
  const auto [after_package, after_imports] = ends_of_preamble(tree);
  JavaHost host = host_in(tree, calls);
  std::string opening;
  if (has_bare_methods(tree)) {
    host = {"Solution"};
    source.own.insert(after_imports, " class Solution { ");
  } else if (host.span.end == tree.tokens.size() && tree.is_whole && !host.name.empty()) {
    source.own[tree.offset(tree.tokens.size() - 1)] = ' ';
  } else {
    opening = host.name.empty() ? "class JudgeHost {\n" : open_subclass(source.own, tree, host);
    host.name = "JudgeHost";
  }
  const std::string modifier = host.is_static ? "static " : "";
  const CallCode code = code_of_calls(calls, held, modifier);
  (source.before.empty() ? source.own : source.before)
      .insert(source.before.empty() ? after_package : 0, "import java.util.*; import java.io.*; ");
  const std::string package = toolchain::java_package(text);
  source.start_class = (package.empty() ? "" : package + ".") + "JudgeCalls";
  const std::string shaped = code.shaped + modifier +
                             "void judgeShapedCall(int judgeCall) throws Throwable { switch (judgeCall) { " +
                             code.shaped_cases + "} ";
  const std::string unshaped = modifier + "void judgeShapedCall(int judgeCall) { ";
  source.after += fmt::format(
      "{0}{1}{2}throw new java.lang.Error(\"{3}\"); }}\n"
      "{7}void judgeCall(int judgeCall) throws Throwable {{ switch (judgeCall) {{ {4}}} "
      "judgeShapedCall(JudgeValues.shape()); }}\n"
      "static void judgeStart() throws Throwable {{ {8}.judgeCall(JudgeValues.readCall()); }} }}\n"
      "class JudgeCalls {{ public static void main(java.lang.String[] unused) throws Throwable {{ "
      "{5}.judgeStart(); }} }}\n{6}",
      opening, code.listed, shaped, kUnknownCall, code.listed_cases, host.name, kValuesInJava, modifier,
      host.is_static ? host.name : "new " + host.name + "()");
  if (!code.shaped.empty()) source.fallbacks.emplace_back(shaped, unshaped);
}

}  // namespace

CallingSource with_calls(CallingSource source, const Calls& calls, HeldTests held) {
  if (calls.grammar() == Grammar::python) {
    (source.after += kCallInPython) += '\n';
  } else if (calls.grammar() == Grammar::java) {
    add_calls_in_java(source, calls, held);
  } else {
    add_calls_in_c(source, calls, code_of_calls(calls, held));
  }
  return source;
}

}  // namespace judge::testgen
