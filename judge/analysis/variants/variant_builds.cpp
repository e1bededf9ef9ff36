// C, C++ and Java hold their variants in one source, and choose among them as they run. Python's are a list
// of sources.

#include "variants/variant_builds.hpp"

#include "variants/lenient_java.hpp"

namespace judge::variants {
namespace {

constexpr std::string_view kCDriver =
#include "rewinding.c.inc"
#include "variant_driver.c.inc"
    ;
constexpr std::string_view kPythonDriver =
#include "variant_driver.py.inc"
    ;
constexpr std::string_view kJavaDriver =
#include "VariantDriver.java.inc"
    ;
constexpr const char* kDriverObject = "judge/variant_driver.o";
/// Each try shows the errors that fit in a compiler's log.
constexpr int kMostCompilations = 4;

using toolchain::Reuse;
using Edits = std::map<std::size_t, const Edit*>;

std::string driver_object(toolchain::Builder& builder, toolchain::Language language) {
  std::erase(language.compile, "{shortcuts}");
  append(language.compile, language.object_flags);
  language.compile.emplace_back("-w");
  language.id += "+object";
  const std::string name = "variant_driver" + language.extensions.front();
  toolchain::Build build = builder.build(language, {{{name, std::string(kCDriver)}}, {name}, name});
  if (!build.program) throw Error("the driver of variants does not compile:\n" + build.log);
  return std::move(build.program->files.at("main"));
}

toolchain::Language language_for(toolchain::Builder& builder, const toolchain::Language& plain,
                                 Checks checks) {
  const std::shared_ptr<const toolchain::Toolchain> toolchain = builder.toolchain(plain);
  toolchain::Language language = toolchain->language;
  language.id += std::array{"+strict", "+lenient", "+thorough"}.at(static_cast<std::size_t>(checks));
  append(language.flags, {"-O0", "-w"});
  // One precompiled header serves every kind of checks.
  if (const auto flags = std::ranges::find(language.precompile, "{flags}");
      flags != language.precompile.end())
    language.precompile.insert(language.precompile.erase(flags), language.flags.begin(),
                               language.flags.end());
  if (checks != Checks::lenient)
    append(language.flags, {"-fsanitize=bounds", "-fsanitize-undefined-trap-on-error"});
  if (checks == Checks::thorough) language.flags.emplace_back("-fsanitize=signed-integer-overflow");
  using Filling = toolchain::Language::Filling;
  language.fill_unset_variables(checks == Checks::lenient ? Filling::zeros : Filling::pattern);
  std::erase_if(language.compile, [](const std::string& word) { return word.starts_with("-fmax-errors"); });
  // Notes and quoted lines would crowd errors out of the log, and each error that is missed costs a
  // compilation.
  if (!has_text(toolchain->version, "clang"))
    append(language.flags, {"-fcompare-debug-second", "-fno-diagnostics-show-caret"});
  return language;
}

VariantBuild compile(Engine& engine, const toolchain::Language& language, const toolchain::Sources& sources,
                     CpuBudget& budget, Reuse reuse = Reuse::never) {
  engine.give_way();
  toolchain::Build build = engine.builder.build_quickly(language, sources, reuse);
  budget.charge(build.cpu);
  return {std::move(build.program), std::move(build.log)};
}

VariantBuild build_c(const EditableSubmission& editable, const std::string& source, Checks checks,
                     CpuBudget& budget, Reuse reuse = Reuse::never) {
  Engine& engine = editable.programs().engine();
  toolchain::Sources sources = editable.sources_with(source);
  sources.files[kDriverObject] = driver_object(engine.builder, editable.language());
  sources.objects = {kDriverObject};
  VariantBuild build =
      compile(engine, language_for(engine.builder, editable.language(), checks), sources, budget, reuse);
  build.rejected = rejected_in(build.log);
  return build;
}

VariantBuild build_python(const EditableSubmission& editable, std::string_view source, const Edits& edits) {
  const toolchain::Sources original = editable.sources_with(editable.source());
  VariantBuild build{editable.programs().engine().builder.build(editable.language(), original).program};
  if (!build.program) return build;
  const std::string varied = editable.name_in(original);
  if (varied == original.harness.wrapped_file) build.lines_before = original.harness.lines_before;
  std::string all = editable.sources_with(std::string(source)).files.at(varied);
  for (const auto& [number, edit] : edits)
    (all += '\0') += editable.sources_with(spliced(source, edit->splices)).files.at(varied);
  build.program->files[".withheld"] = listing_of_withheld(std::exchange(build.program->launch, {}));
  build.program->files[".variants"] = std::move(all);
  build.program->files[".variant_driver.py"] = kPythonDriver;
  build.arguments = {varied, std::exchange(build.program->main,
                                           std::string(sandbox::kProgramFolder) + ".variant_driver.py")};
  return build;
}

VariantBuild build_java(const EditableSubmission& editable, const std::string& source, CpuBudget& budget) {
  Engine& engine = editable.programs().engine();
  const toolchain::Build original =
      engine.builder.build(editable.language(), editable.sources_with(editable.source()));
  if (!original.program) return {.log = original.log};
  toolchain::Sources sources = editable.sources_with(source);
  for (const std::string& own : sources.own)
    sources.files[own] =
        replace_all(sources.files[own], "System.exit", kJavaDriverPrefix + std::string("exit"));
  sources.files["VariantDriver.java"] = kJavaDriver;
  sources.compiled.emplace_back("VariantDriver.java");
  sources.start_class = "judge_driver.VariantDriver";
  toolchain::Language language = editable.language();
  language.id += "+variants";
  // Each run loads its classes anew. So the usual way of joining strings, which is slow the first time, would
  // not pay, nor would the optimising compiler.
  append(language.flags, {"-XDstringConcat=inline", "-nowarn", "-Xmaxerrs", "1000", "-XDrawDiagnostics",
                          "-XDshould-stop.ifError=FLOW"});
  language.run.insert(language.run.begin() + 1, "-XX:TieredStopAtLevel=1");
  VariantBuild build = compile(engine, language, sources, budget);
  build.arguments = {original.program->main};
  build.rejected = rejected_in_java(build.log, editable.name_in(sources), source);
  return build;
}

/// `build` is tried without the edits that the compiler has rejected so far.
VariantBuild with_those_that_compile(Edits edits, CpuBudget& budget, const auto& build) {
  VariantBuild built;
  for (int attempt = 0; attempt < kMostCompilations && !budget.is_spent(); ++attempt) {
    built = build(edits);
    if (built.program) break;
    // A method of Java has room for 64 KiB.
    if (built.rejected.empty() && has_text(built.log, "limit.code")) {
      edits.erase(std::next(edits.begin(), std::ssize(edits) / 2), edits.end());
    } else if (std::erase_if(edits, [&](const auto& each) { return built.rejected.contains(each.first); }) ==
               0) {
      break;
    }
  }
  if (!built.program) return built;
  built.numbers = {0};
  for (const auto& [number, edit] : edits) built.numbers.push_back(number);
  return built;
}

}  // namespace

VariantBuild build_variants(const EditableSubmission& editable, const SyntaxTree& tree,
                            std::span<const Edit> edits, Checks checks, CpuBudget& budget) {
  Edits numbered;
  for (const Edit& edit : edits) numbered.emplace(numbered.size() + 1, &edit);
  return with_those_that_compile(std::move(numbered), budget, [&](const Edits& kept) {
    if (editable.is_python()) return build_python(editable, tree.source, kept);
    if (editable.is_java()) return build_java(editable, schema_of(tree, kept), budget);
    return build_c(editable, schema_of(tree, kept), checks, budget);
  });
}

VariantBuild build_alone(const EditableSubmission& editable, const std::string& source, Checks checks,
                         CpuBudget& budget) {
  return with_those_that_compile({}, budget, [&](const Edits& none) {
    if (editable.is_python()) return build_python(editable, source, none);
    if (editable.is_java()) return build_java(editable, made_lenient(source), budget);
    // The findings and the repair each trace the same source.
    return build_c(editable, source, checks, budget, Reuse::likely);
  });
}

}  // namespace judge::variants
