#include "trace/traced_program.hpp"

#include <fmt/format.h>

#include "base/installation.hpp"

namespace judge::trace {
namespace {

using toolchain::Language;
using toolchain::Program;
using toolchain::Sources;

constexpr std::string_view kRuntime =
#include "trace_runtime.c.inc"
    ;
constexpr std::string_view kPythonTracer =
#include "trace_main.py.inc"
    ;
constexpr std::string_view kJavaLoader =
#include "judge_tracer/Loader.java.inc"
    ;
constexpr std::string_view kJavaTracer =
#include "judge_tracer/Tracer.java.inc"
    ;
constexpr std::string_view kJavaValues =
#include "judge_tracer/Values.java.inc"
    ;

/// Puts a tracer in the place of the program's main, and tells it what to start and which lines to follow.
Program started_by(Program program, const std::string& tracer, const Sources& sources,
                   const std::function<void(Language&)>& change) {
  std::string listing = replace_all(program.main, std::string(sandbox::kProgramFolder), "") + "\n";
  for (const std::string& name : sources.own) {
    const toolchain::Harness& harness = sources.harness;
    const bool is_wrapped = name == harness.wrapped_file;
    listing += fmt::format("{} {} {}\n", is_wrapped ? harness.lines_before + 1 : 1,
                           is_wrapped ? harness.lines_before + harness.own_lines : 1'000'000, name);
  }
  program.files[".own"] = std::move(listing);
  program.main = tracer;
  const auto own = std::make_shared<toolchain::Toolchain>(*program.toolchain);
  own->language.forks_at_main = false;
  change(own->language);
  program.toolchain = own;
  return program;
}

std::optional<Program> traced_natively(Engine& engine, Language language, const Sources& sources) {
  const fs::path tracer = Installation::of_this_program().tracer();
  if (!fs::exists(tracer)) return std::nullopt;
  std::erase(language.compile, "-s");
  Sources traced = sources;
  // Each variable keeps a place of its own, which holds a known pattern until it is set.
  append(
      traced.flags,
      words("-O0 -g -w -fno-lto -fno-omit-frame-pointer -fstack-reuse=none -ftrivial-auto-var-init=pattern"));
  for (const std::string& name :
       words(language.syntax == syntax::Grammar::c ? "malloc calloc realloc free"
                                                   : "malloc calloc realloc free _Znwm _Znam"))
    traced.linked.push_back("-Wl,--wrap=" + name);
  traced.files[traced.compiled.emplace_back("judge_trace_runtime" + language.extensions.front())] = kRuntime;
  std::optional<Program> program =
      engine.builder.build_quickly(language, traced, toolchain::Reuse::likely).program;
  if (!program) return std::nullopt;
  program->main = "main";
  program->files["judge-tracer"] = read_file(tracer, mebibytes(64));
  return started_by(std::move(*program), std::string(sandbox::kProgramFolder) + "judge-tracer", sources,
                    [](Language& own) { own.run = {"{main}"}; });
}

std::optional<Program> traced_in_python(Engine& engine, const Language& language, const Sources& sources) {
  std::optional<Program> program = engine.builder.build(language, sources).program;
  if (!program) return std::nullopt;
  program->files["judge_tracer.py"] = kPythonTracer;
  return started_by(std::move(*program), std::string(sandbox::kProgramFolder) + "judge_tracer.py", sources,
                    [](Language&) {});
}

std::optional<Program> traced_in_java(Engine& engine, const Language& language, const Sources& sources) {
  const Strings exports{"--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED",
                        "--add-exports=java.base/jdk.internal.org.objectweb.asm.tree=ALL-UNNAMED"};
  Sources tool{.files = {{"judge_tracer/Loader.java", std::string(kJavaLoader)},
                         {"judge_tracer/Tracer.java", std::string(kJavaTracer)},
                         {"judge_tracer/Values.java", std::string(kJavaValues)}},
               .main = "judge_tracer/Tracer.java",
               .flags = exports,
               .start_class = "judge_tracer.Tracer"};
  for (const auto& [name, text] : tool.files) tool.compiled.push_back(name);
  // Joining strings in the usual way is slow the first time, which here is every time.
  tool.flags.emplace_back("-XDstringConcat=inline");
  Sources traced = sources;
  traced.flags.emplace_back("-g");
  std::optional<Program> tracer = engine.builder.build(engine.languages.named(language.id), tool).program;
  std::optional<Program> program = engine.builder.build(language, traced).program;
  if (!tracer || !program) return std::nullopt;
  for (auto& [name, bytes] : tracer->files) program->files[name] = std::move(bytes);
  return started_by(std::move(*program), tool.start_class, sources, [&](Language& own) {
    own.run.insert(own.run.begin() + 1, exports.begin(), exports.end());
  });
}

}  // namespace

std::optional<Program> traced_program(Engine& engine, const Language& language, const Sources& sources) {
  if (language.is_c_or_cpp()) return traced_natively(engine, language, sources);
  if (language.is_python()) return traced_in_python(engine, language, sources);
  return language.syntax == syntax::Grammar::java ? traced_in_java(engine, language, sources) : std::nullopt;
}

}  // namespace judge::trace
