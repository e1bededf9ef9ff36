#include "toolchain/locate.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <glob.h>
#include <unistd.h>

#include <memory>
#include <utility>

#include "base/hash.hpp"
#include "base/parallel.hpp"
#include "base/process.hpp"
#include "sandbox/box.hpp"

namespace judge::toolchain {
namespace {

// Not the whole of /usr: a workspace or the example solutions may be in /usr/src or /usr/share.
constexpr std::string_view kSystemPaths =
    "/usr/bin /usr/lib /usr/lib64 /usr/libexec /usr/include /usr/local/include /bin /lib /lib64 "
    "/etc/ld.so.cache "
    "/etc/alternatives {home}/bin {home}/lib {home}/lib64 {home}/libexec {home}/include";

Strings matching_paths(const std::string& pattern) {
  if (!has_text(pattern, "*")) return {pattern};
  glob_t found{};
  const std::unique_ptr<glob_t, decltype(&globfree)> release(&found, globfree);
  if (glob(pattern.c_str(), 0, nullptr, &found) != 0) return {};
  return {found.gl_pathv, found.gl_pathv + found.gl_pathc};
}

/// Follows links until it reaches the tool's real folder, and keeps the name there. clang++ is a link to
/// clang, and behaves differently only by its name.
fs::path follow_links(fs::path path) {
  const fs::path real_folder = fs::canonical(path).parent_path();
  while (fs::canonical(path.parent_path()) != real_folder) path = path.parent_path() / fs::read_symlink(path);
  return real_folder / path.filename();
}

std::string ask(const fs::path& tool, const Strings& arguments) {
  const Captured answer = capture({tool, arguments});
  if (answer.status != 0) {
    throw Error(fmt::format("{} fails: {}", tool.string(), printable(first_line(answer.errors), 200)));
  }
  return std::string(trim(first_line(answer.output.empty() ? answer.errors : answer.output)));
}

/// Without namespaces nothing can be mounted, so root's runs reach a tool only by its real path.
void require_reachable(const fs::path& tool, const sandbox::Host& host) {
  if (geteuid() != 0 || has_namespaces(host.isolation())) return;
  for (fs::path folder = tool.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    if ((fs::status(folder).permissions() & fs::perms::others_exec) == fs::perms::none) {
      throw Error(fmt::format("runs are unprivileged and cannot enter {}; start judge as an ordinary user",
                              folder.string()));
    }
  }
}

void settle_optional_flags(Toolchain& toolchain) {
  Language& language = toolchain.language;
  const Strings flags = std::exchange(language.optional_flags, {});
  // Every start waits for these, so they run side by side.
  std::vector<int> statuses(flags.size());
  parallel_for(flags.size(), flags.size(), [&](std::size_t, std::size_t index) {
    Strings arguments{flags[index]};
    append(arguments, language.probe);
    statuses[index] = capture({toolchain.tool, arguments}).status;
  });
  for (std::size_t index = 0; index < flags.size(); ++index) {
    if (statuses[index] == 0) language.flags.push_back(flags[index]);
  }
}

/// It asks the `candidate` and not the real tool, since a virtual environment is known by the path of its
/// shim.
Strings libraries_of(const Language& language, const fs::path& candidate) {
  if (language.libraries.empty()) return {};
  return split(first_line(capture({candidate, language.libraries}).output), ":");
}

Toolchain examine(const Language& language, const fs::path& candidate, const sandbox::Host& host) {
  fs::path tool = language.locate.empty() ? candidate : fs::path(ask(candidate, language.locate));
  if (fs::is_directory(tool)) tool /= "bin" / candidate.filename();
  Toolchain toolchain;
  toolchain.language = language;
  toolchain.tool = follow_links(tool);
  if (fs::canonical(tool).filename() == "ccache") throw Error(candidate.string() + " is only ccache");
  require_reachable(toolchain.tool, host);
  toolchain.version = ask(toolchain.tool, language.version);
  settle_optional_flags(toolchain);
  toolchain.libraries = libraries_of(language, candidate);
  toolchain.readable = toolchain.libraries;

  Strings patterns = words(kSystemPaths);
  append(patterns, language.reads);
  for (const std::string& pattern : expand(patterns, toolchain.placeholders())) {
    append(toolchain.readable, matching_paths(pattern));
  }
  toolchain.readable.push_back(toolchain.tool);
  // A package upgrade replaces files by renaming, which touches the folders that hold them.
  Fingerprint identity;
  identity.add(toolchain.version);
  for (const std::string& path : toolchain.readable) {
    if (const Fd place = Fd::try_open(path, O_PATH)) {
      identity.add(path).add(place.stamp());
      toolchain.real_paths.emplace(fs::canonical(path), path);
    }
  }
  toolchain.identity = identity.hex();
  return toolchain;
}

}  // namespace

Strings expand(const Strings& pattern, const Placeholders& values) {
  Strings result;
  for (const std::string& word : pattern) {
    if (const auto whole = values.find(word); whole != values.end()) {
      append(result, whole->second);
      continue;
    }
    // One pass, so that braces in a value, such as a student's file name, stay as they are.
    std::string& text = result.emplace_back();
    for (std::size_t at = 0; at < word.size();) {
      const auto value =
          word[at] == '{' ? values.find(word.substr(at, word.find('}', at) - at + 1)) : values.end();
      text += value == values.end() ? std::string(1, word[at]) : join(value->second, " ");
      at += value == values.end() ? 1 : value->first.size();
    }
  }
  return result;
}

Placeholders Toolchain::placeholders() const {
  return {{"{tool}", {tool}},
          {"{home}", {tool.parent_path().parent_path()}},
          {"{standard}", {language.standard}},
          {"{flags}", language.flags},
          {"{libraries}", {join(libraries, ":")}},
          {"{folder}", {std::string(sandbox::kProgramFolder)}}};
}

Toolchain locate(const Language& language, const sandbox::Host& host) {
  std::string reason;
  for (const std::string& name : language.tools) {
    for (const fs::path& candidate : find_programs(name)) {
      try {
        return examine(language, candidate, host);
      } catch (const std::runtime_error& error) {
        if (reason.empty()) reason = error.what();
      }
    }
  }
  throw MissingToolchain(fmt::format("{} cannot be judged here: {}{}", language.name,
                                     reason.empty() ? language.tools.front() + " is not installed" : reason,
                                     language.install.empty() ? "" : ". To get it: " + language.install));
}

void require_hidden(const fs::path& folder, const Toolchain& toolchain) {
  std::error_code unreachable;
  const fs::path real = fs::weakly_canonical(folder, unreachable);
  for (const auto& [real_shown, shown] : toolchain.real_paths) {
    if (!real.empty() && is_within(real, real_shown)) {
      throw Error(fmt::format("submissions could read {}, because {} needs {}; move it elsewhere",
                              folder.string(), toolchain.language.name, shown));
    }
  }
}

}  // namespace judge::toolchain
