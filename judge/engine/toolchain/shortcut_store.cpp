#include "toolchain/shortcut_store.hpp"

#include "toolchain/driver.hpp"
#include "toolchain/forked_compiler.hpp"
#include "toolchain/includes.hpp"

namespace judge::toolchain {
namespace {

/// Precompiling costs about what three uses save.
constexpr int kCommonSightings = 3;
/// Each takes up to 100 MB of the cache.
constexpr std::size_t kMostPrecompiled = 16;
constexpr std::size_t kMostCounted = 10'000;

fs::path path_of_linker(const std::string& linker) {
  return "/usr/bin/ld." + linker;
}

Sources one_file(const std::string& name, const std::string& text) {
  return {{{name, text}}, {name}, name};
}

Sources including(const Strings& headers) {
  std::string text;
  for (const std::string& header : headers) text += "#include <" + header + ">\n";
  return one_file("header.hpp", text);
}

/// A file of the author's with the name of a standard header would change what the header means.
bool may_shadow_headers(const Language& language, const Sources& sources) {
  return std::ranges::any_of(sources.files, [&](const auto& file) {
    return !language.owns(file.first) && !file.first.starts_with("judge/");
  });
}

Strings headers_to_precompile(const Language& language, const Sources& sources) {
  if (language.precompiled_headers.empty()) return {};
  if (!sources.prelude.empty()) return {sources.prelude};
  if (sources.compiled.size() != 1 || may_shadow_headers(language, sources)) return {};
  return leading_includes(sources.files.at(sources.main));
}

const Language::Runtime* runtime_wanted_by(const Language& language, const Sources& sources) {
  const auto is_mentioned = [&](const std::string& word) {
    return std::ranges::any_of(sources.files, [&](const auto& file) {
      return !file.first.starts_with("judge/") && has_text(file.second, word);
    });
  };
  const auto found = std::ranges::find_if(language.runtimes, [&](const Language::Runtime& runtime) {
    return std::ranges::any_of(runtime.mentions, is_mentioned);
  });
  return found == language.runtimes.end() ? nullptr : &*found;
}

}  // namespace

std::string installed_linker(const Language& language) {
  const auto found = std::ranges::find_if(
      language.linkers, [](const std::string& linker) { return fs::exists(path_of_linker(linker)); });
  return found == language.linkers.end() ? "" : *found;
}

Shortcuts ShortcutStore::for_sources(const Toolchain& toolchain, const Strings& pattern,
                                     const Sources& sources) {
  const Language& language = toolchain.language;
  Shortcuts shortcuts{.warm_cache = warm_cache(toolchain)};
  if (!contains(pattern, "{shortcuts}")) return shortcuts;
  shortcuts.linker = installed_linker(language);
  if (contains(pattern, "-static")) shortcuts.runtime = runtime(toolchain, sources);
  const Strings headers = headers_to_precompile(language, sources);
  if (!headers.empty()) {
    shortcuts.header = headers.front();
    add_precompiled(toolchain, headers, !sources.prelude.empty(), shortcuts);
  }
  if (!shortcuts.linker.empty() && sources.compiled.size() == 1 && contains(pattern, "-static"))
    shortcuts.steps = steps(toolchain, pattern, sources, shortcuts);
  if (!shortcuts.steps.empty() && sources.prelude.empty() && !may_shadow_headers(language, sources) &&
      ForkedCompiler::suits(shortcuts.steps.front(), sources))
    shortcuts.headers_read = leading_includes(sources.files.at(sources.compiled.front()));
  return shortcuts;
}

std::vector<Strings> ShortcutStore::steps(const Toolchain& toolchain, Strings pattern, const Sources& sources,
                                          const Shortcuts& shortcuts) {
  std::erase(pattern, "-pipe");
  pattern.emplace_back("-###");
  const Strings command = compile_command(toolchain, pattern, sources, shortcuts);
  const std::lock_guard lock(asking_);
  if (const auto known = steps_.find(command); known != steps_.end()) return known->second;
  if (steps_.size() == kMostCounted) steps_.clear();
  // A script in the compiler's place may do more than pass its arguments on.
  if (read_start(toolchain.tool, Bytes(2)) == "#!") return steps_[command];
  const Compilation asked(host_, toolchain, pattern, sources, shortcuts);
  if (!asked.report().succeeded()) return steps_[command];
  const std::string listing =
      replace_all(asked.report().errors, asked.box().work_folder().native() + "/", "");
  return steps_[command] =
             steps_of_driver(listing, toolchain.tool.parent_path(), path_of_linker(shortcuts.linker));
}

std::shared_ptr<const Fd> ShortcutStore::runtime(const Toolchain& toolchain, const Sources& sources) {
  const Language& language = toolchain.language;
  const Language::Runtime* const wanted = runtime_wanted_by(language, sources);
  if (wanted == nullptr || language.prelink.empty()) return nullptr;
  Sources own = one_file("runtime" + language.extensions.front(), wanted->source);
  own.linked = sources.linked;
  const std::string key = cache_key(toolchain, language.prelink, own);
  const std::lock_guard lock(prelinking_);
  if (const auto known = runtimes_.find(key); known != runtimes_.end()) return known->second;
  const FileSet made = cached_products(host_, cache_, toolchain, language.prelink, own, "main");
  return runtimes_[key] = made.contains("main") ? std::make_shared<Fd>(Fd::sealed(made.at("main"))) : nullptr;
}

void ShortcutStore::add_precompiled(const Toolchain& toolchain, Strings headers, bool is_prelude,
                                    Shortcuts& shortcuts) {
  const Language& language = toolchain.language;
  for (; !headers.empty(); headers.pop_back()) {
    const Sources sources = including(headers);
    const std::string key = cache_key(toolchain, language.precompile, sources);
    Fd file = cache_.open(key);
    const bool is_listed =
        is_prelude || (headers.size() == 1 && contains(language.precompiled_headers, headers[0]));
    // Meanwhile, other threads do without.
    if (!file && has_become_common(key, is_listed))
      file = make(toolchain, language.precompile, sources, {}, "main");
    if (!file) continue;
    shortcuts.precompiled = std::move(file);
    shortcuts.precompiled_key = key;
    return;
  }
}

bool ShortcutStore::has_become_common(const std::string& key, bool is_listed) {
  const std::lock_guard lock(counting_);
  if (sightings_.size() == kMostCounted) sightings_.clear();
  const bool is_common = ++sightings_[key] >= kCommonSightings && precompiled_.size() < kMostPrecompiled;
  return (is_listed || is_common) && precompiled_.insert(key).second;
}

Fd ShortcutStore::warm_cache(const Toolchain& toolchain) {
  const Language& language = toolchain.language;
  if (language.warm_up.empty()) return {};
  const Sources sources = one_file("warm-up" + language.extensions.front(), language.warm_up);
  const std::string key = cache_key(toolchain, language.compile, sources);
  const std::lock_guard lock(warming_);
  if (Fd file = cache_.open(key)) return file;
  if (!warmed_.insert(key).second) return {};
  return make(toolchain, language.compile, sources, {.saves_cache = true}, Shortcuts::kCacheFile);
}

std::shared_ptr<const FileSet> ShortcutStore::archive(const Toolchain& toolchain) {
  const Language& language = toolchain.language;
  if (!language.archive) return nullptr;
  const Sources sources = one_file("Typical" + language.extensions.front(), language.archive->source);
  const std::string key = cache_key(toolchain, language.archive->command, sources);
  const std::lock_guard lock(archiving_);
  if (const auto known = archives_.find(key); known != archives_.end()) return known->second;
  FileSet made = cached_products(host_, cache_, toolchain, language.archive->command, sources, "archive");
  if (!made.contains("archive")) return archives_[key];
  FileSet files;
  files[".archive"] = std::move(made.at("archive"));
  return archives_[key] = std::make_shared<FileSet>(std::move(files));
}

Fd ShortcutStore::make(const Toolchain& toolchain, const Strings& pattern, const Sources& sources,
                       const Shortcuts& shortcuts, const std::string& product) const {
  // Making one costs several plain compilations, which is wasted if the cache cannot keep it.
  if (pattern.empty() || !cache_.has_room_for(mebibytes(256))) return {};
  const std::string key = cache_key(toolchain, pattern, sources);
  const Compilation compilation(host_, toolchain, pattern, sources, shortcuts);
  if (compilation.report().succeeded()) cache_.store(key, compilation.box().open_result(product));
  return cache_.open(key);
}

}  // namespace judge::toolchain
