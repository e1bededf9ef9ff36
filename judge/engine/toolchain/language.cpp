#include "toolchain/language.hpp"

#include <functional>
#include <map>
#include <regex>

#include "base/process.hpp"
#include "base/yaml.hpp"

namespace judge::toolchain {
namespace {

constexpr int kFormat = 1;
constexpr int kLongestChain = 16;

using Layers = std::map<std::string, std::vector<Yaml>>;
using Setter = std::function<void(Language&, const Yaml&)>;

Setter text(std::string Language::* member) {
  return [member](Language& row, const Yaml& value) { row.*member = value.text(); };
}

/// A list, or one string that is split at white space. No shell is involved.
Setter list(Strings Language::* member) {
  return [member](Language& row, const Yaml& value) { row.*member = value.arguments(); };
}

void set_out_of_memory(Language& row, const Yaml& value) {
  value.allow_keys({"text", "exit_code"});
  row.out_of_memory = {value.at("text").text(), std::nullopt};
  if (const auto code = value.find("exit_code"))
    row.out_of_memory->exit_code = static_cast<int>(code->integer(1, 255));
}

void set_encoding_declaration(Language& row, const Yaml& value) {
  row.encoding_declaration = value.text();
  try {
    std::regex().assign(row.encoding_declaration);
  } catch (const std::regex_error&) {
    value.fail("this is not a regular expression");
  }
}

void set_support(Language& row, const Yaml& value) {
  row.support.clear();
  for (const Yaml& file : value.entries()) {
    if (has_text(file.key(), "..")) file.fail("a file name may not hold \"..\"");
    row.support[file.key()] = file.text();
  }
}

void set_compile(Language& row, const Yaml& value) {
  list (&Language::compile)(row, value);
  // These stand for the command that they came with. Keys are set in alphabetical order, so any that come
  // with this command are kept.
  row.screen.clear();
  row.compile_warm.clear();
}

void set_run(Language& row, const Yaml& value) {
  list (&Language::run)(row, value);
  // These too stand for the command that they came with.
  row.forks_at_main = false;
  row.archive.reset();
}

void set_archive(Language& row, const Yaml& value) {
  value.allow_keys({"source", "command", "flags"});
  row.archive = {value.at("source").text(), value.at("command").arguments(), value.at("flags").arguments()};
}

void set_virtual_environment(Language& row, const Yaml& value) {
  const std::string typed = value.text();
  const fs::path folder = typed.starts_with("~/") ? fs::path(environment_variable("HOME")) / typed.substr(2)
                                                  : fs::absolute(value.file().parent_path() / typed);
  row.tools = {(folder / "bin/python3").lexically_normal()};
  row.install = "python3 -m venv " + folder.lexically_normal().string();
}

void set_runtimes(Language& row, const Yaml& value) {
  row.runtimes.clear();
  for (const Yaml& runtime : value.items()) {
    runtime.allow_keys({"mentions", "source"});
    row.runtimes.push_back({runtime.at("mentions").texts(), runtime.at("source").text()});
  }
}

std::map<std::string, Setter> setters() {
  return {
      {"name", text(&Language::name)},
      {"extensions", list(&Language::extensions)},
      {"tools", list(&Language::tools)},
      {"venv", set_virtual_environment},
      {"install", text(&Language::install)},
      {"locate", list(&Language::locate)},
      {"version", list(&Language::version)},
      {"reads", list(&Language::reads)},
      {"standard", text(&Language::standard)},
      {"flags", list(&Language::flags)},
      {"optional_flags", list(&Language::optional_flags)},
      {"probe", list(&Language::probe)},
      {"libraries", list(&Language::libraries)},
      {"object_flags", list(&Language::object_flags)},
      {"compile_bytecode", list(&Language::compile_bytecode)},
      {"warm_up", text(&Language::warm_up)},
      {"compile", set_compile},
      {"screen", list(&Language::screen)},
      {"products", list(&Language::products)},
      {"support", set_support},
      {"compile_checked", list(&Language::compile_checked)},
      {"precompile", list(&Language::precompile)},
      {"precompile_checked", list(&Language::precompile_checked)},
      {"precompiled_headers", list(&Language::precompiled_headers)},
      {"linker", list(&Language::linkers)},
      {"prelink", list(&Language::prelink)},
      {"runtimes", set_runtimes},
      {"entry",
       [](Language& row, const Yaml& value) {
         row.entry_is_java_class = value.choice({"file", "java-class"}) == 1;
       }},
      {"encoding_declaration", set_encoding_declaration},
      {"needs_utf8", [](Language& row, const Yaml& value) { row.needs_utf8 = value.boolean(); }},
      {"large_data_flags", list(&Language::large_data_flags)},
      {"syntax",
       [](Language& row, const Yaml& value) {
         row.syntax = static_cast<syntax::Grammar>(value.choice({"other", "c", "cpp", "python", "java"}));
       }},
      {"outline", list(&Language::outline)},
      {"leak_flags", list(&Language::leak_flags)},
      {"collects_garbage", [](Language& row, const Yaml& value) { row.collects_garbage = value.boolean(); }},
      {"run", set_run},
      {"run_archive", set_archive},
      {"compile_warm", list(&Language::compile_warm)},
      {"run_forked", [](Language& row, const Yaml& value) { row.forks_at_main = value.boolean(); }},
      {"environment", list(&Language::environment)},
      {"out_of_memory", set_out_of_memory},
      {"uncaught_error", text(&Language::uncaught_error)},
      {"missing_library", text(&Language::missing_library)},
      {"time_factor", [](Language& row, const Yaml& value) { row.time_factor = value.real(0.1, 100); }},
      {"memory_allowance",
       [](Language& row, const Yaml& value) {
         row.memory_allowance = value.text() == "0" ? Bytes() : value.parsed(parse_size);
       }},
      {"self_test", text(&Language::self_test)}};
}

Language resolve(const std::string& id, const Layers& layers, const Strings& ids, int depth) {
  std::optional<Yaml> like;
  for (const Yaml& layer : layers.at(id)) {
    if (const auto parent = layer.find("like")) like = parent;
  }
  Language row;
  if (like) {
    if (!layers.contains(like->text()))
      like->fail("there is no such language" + suggestion(like->text(), ids));
    if (depth == kLongestChain) like->fail("these languages are like each other in a circle");
    row = resolve(like->text(), layers, ids, depth + 1);
  }
  row.id = row.name = id;
  const std::map<std::string, Setter> known = setters();
  Strings keys{"like"};
  for (const auto& [key, set] : known) keys.push_back(key);
  for (const Yaml& layer : layers.at(id)) {
    layer.allow_keys(keys);
    for (const auto& [key, set] : known) {
      if (const auto value = layer.find(key)) set(row, *value);
    }
  }
  if (row.extensions.empty() || row.tools.empty() || row.run.empty() || row.self_test.empty()) {
    layers.at(id).back().fail("a language needs extensions, tools, run and self_test, or else like");
  }
  for (std::string& extension : row.extensions)
    extension = (extension.starts_with('.') ? "" : ".") + lowercase(extension);
  if (row.compile.empty()) row.products.clear();
  return row;
}

}  // namespace

bool Language::owns(const fs::path& file) const {
  return contains(extensions, lowercase(file.extension().native()));
}

bool Language::has_runtime() const {
  return checked || run != Language().run;
}

Language Language::with_checks() const {
  Language variant = *this;
  variant.id += "+checks";
  variant.checked = true;
  variant.compile = compile_checked;
  variant.precompile = precompile_checked;
  variant.runtimes.clear();
  variant.time_factor *= 10;
  variant.memory_allowance += mebibytes(1024);
  append(variant.environment,
         {"ASAN_OPTIONS=detect_leaks=0:handle_abort=1:handle_sigill=1:print_legend=0:quarantine_size_mb=32",
          "UBSAN_OPTIONS=print_stacktrace=1"});
  return variant;
}

void Language::fill_unset_variables(Filling filling) {
  optional_flags.emplace_back(filling == Filling::zeros ? "-ftrivial-auto-var-init=zero"
                                                        : "-ftrivial-auto-var-init=pattern");
  probe = words("-x c -E /dev/null");
}

Language Language::with_leak_tracking() const {
  Language variant = *this;
  variant.id += "+leaks";
  std::erase(variant.compile, "-s");
  variant.precompiled_headers.clear();
  // Calls within a prelinked runtime can no longer be wrapped.
  variant.runtimes.clear();
  variant.time_factor *= 10;
  variant.memory_allowance += mebibytes(1024);
  return variant;
}

Languages::Languages(const std::vector<fs::path>& files) {
  Strings ids;
  Layers layers;
  for (const fs::path& file : files) {
    const Yaml root = Yaml::load(file);
    root.require_format(kFormat);
    root.allow_keys({"format", "languages"});
    for (const Yaml& row : root.at("languages").entries()) {
      const std::string id = lowercase(row.key());
      if (!layers.contains(id)) ids.push_back(id);
      layers[id].push_back(row);
    }
  }
  for (const std::string& id : ids) rows_.push_back(resolve(id, layers, ids, 0));
}

const Language& answers_language() {
  static const Language answers = [] {
    Language row;
    row.id = kAnswersId;
    row.name = "Answers";
    row.extensions = {".yaml", ".yml"};
    return row;
  }();
  return answers;
}

bool Language::is_answers() const {
  return id == kAnswersId;
}

Languages Languages::with_answers() const {
  Languages more = *this;
  more.rows_.push_back(answers_language());
  return more;
}

const Language& Languages::named(const std::string& id) const {
  if (id == kAnswersId) return answers_language();
  Strings ids;
  for (const Language& row : rows_) {
    if (row.id == lowercase(id) || lowercase(row.name) == lowercase(id)) return row;
    ids.push_back(row.id);
  }
  throw InputError("there is no language " + in_quotes(id) + suggestion(id, ids));
}

const Language* Languages::of_file(const fs::path& file) const {
  const auto row = std::ranges::find_if(rows_, [&](const Language& language) { return language.owns(file); });
  return row == rows_.end() ? nullptr : &*row;
}

Strings Languages::extensions() const {
  Strings all;
  for (const Language& row : rows_) {
    for (const std::string& extension : row.extensions) {
      if (!contains(all, extension)) all.push_back(extension);
    }
  }
  return all;
}

}  // namespace judge::toolchain
