#include "toolchain/forked_compiler.hpp"

#include <fmt/format.h>

#include "sandbox/box.hpp"

namespace judge::toolchain {
namespace {

constexpr const char* kOpeningFile = ".opening";

std::string in_box(const std::string& name) {
  return std::string(sandbox::kProgramFolder) + name;
}

}  // namespace

bool ForkedCompiler::suits(const Strings& command, const Sources& sources) {
  const std::string& name = sources.compiled.front();
  const auto is_in_source = [&](std::string_view word) { return has_text(sources.files.at(name), word); };
  // Some warnings are given only in the main file. Debugging information would be printed before the fork.
  const auto tells_files_apart = [](const std::string& flag) {
    return (flag.starts_with("-W") && !flag.starts_with("-Wno-")) || flag.starts_with("-pedantic") ||
           flag.starts_with("-g");
  };
  return name.find_first_of("/\"\\\n") == std::string::npos && contains(command, in_box(name)) &&
         contains(command, "-o") && std::ranges::none_of(command, tells_files_apart) &&
         std::ranges::none_of(Strings{"__BASE_FILE__", "__INCLUDE_LEVEL__", "include_next", "system_header",
                                      "pragma once", "GCC diagnostic"},
                              is_in_source);
}

ForkedCompiler::ForkedCompiler(const Language& language, const Sources& sources, const Strings& headers)
    : language_(language), source_(sources.compiled.front()) {
  std::string& text = opening_[kOpeningFile];
  const std::string_view source = sources.files.at(source_);
  for (const std::string& header : headers) {
    text += "#include <" + header + ">\n";
    lines_of_headers_.push_back(1 +
                                std::ranges::count(source.substr(0, source.find("<" + header + ">")), '\n'));
  }
  text += "#include \"" + source_ + "\"\n";
}

void ForkedCompiler::adapt(std::vector<Strings>& steps) const {
  Strings& compile = steps.at(0);
  std::ranges::replace(compile, in_box(source_), in_box(kOpeningFile));
  // It is given for anything but the main file.
  if (compile.front().ends_with("cc1plus")) compile.emplace_back("-Wno-subobject-linkage");
  std::erase(steps.at(1), std::exchange(*std::next(std::ranges::find(compile, "-o")), "-"));
}

sandbox::SharedStart ForkedCompiler::shared_start() const {
  sandbox::SharedStart start{in_box(source_), opening_};
  start.files[source_] = "";
  for (const auto& [name, text] : language_.support) start.files[".support/" + name] = text;
  return start;
}

std::string ForkedCompiler::as_if_plain(std::string messages) const {
  const auto place = [](const std::string& file, auto line) {
    return fmt::format("from {}:{}", in_box(file), line);
  };
  const std::string last = place(kOpeningFile, lines_of_headers_.size() + 1);
  messages = replace_all(replace_all(messages, "In file included " + last + ":\n", ""),
                         ",\n                 " + last, "");
  for (std::size_t line = 0; const std::ptrdiff_t own_line : lines_of_headers_)
    messages = replace_all(messages, place(kOpeningFile, ++line) + ":", place(source_, own_line) + ":");
  return messages;
}

}  // namespace judge::toolchain
