#include "toolchain/sources.hpp"

#include "toolchain/mentions.hpp"

namespace judge::toolchain {

std::string listing_of_withheld(const Launch& launch) {
  std::string listing;
  for (const auto& [name, text] : launch.withheld) (((listing += name) += '\0') += text) += '\0';
  return listing;
}

std::string Sources::own_main() const {
  if (contains(own, main) || own.empty()) return main;
  if (contains(own, own_start)) return own_start;
  return *std::ranges::min_element(own, {}, [](const std::string& name) { return is_header(name); });
}

std::string Sources::own_text(const std::string& name) const {
  std::string_view text = files.at(name);
  if (name != harness.wrapped_file) return std::string(text);
  for (int line = 0; line < harness.lines_before; ++line) take_line(text);
  std::string_view after = text;
  for (int line = 0; line < harness.own_lines; ++line) take_line(after);
  return std::string(text.substr(0, text.size() - after.size()));
}

std::optional<int> Sources::own_line(const std::string& name, int line) const {
  if (!contains(own, name)) return std::nullopt;
  if (name != harness.wrapped_file) return line;
  line -= harness.lines_before;
  return line >= 1 && line <= harness.own_lines ? std::optional(line) : std::nullopt;
}

std::vector<FileUse> Sources::uses_of(const Submission& submission) const {
  std::set<std::string> built;
  for (const std::string& source : compiled) {
    for (const auto& [name, text] : included_from(source, files)) {
      if (contains(own, name)) built.insert(origins.at(name));
    }
  }
  std::vector<FileUse> uses;
  for (const auto& [name, bytes] : submission.files) {
    const FileUse::Use unbuilt = contains(replaced, name) ? FileUse::Use::replaced : FileUse::Use::kept_aside;
    uses.push_back({name, built.contains(name) ? FileUse::Use::built : unbuilt});
  }
  return uses;
}

void Sources::add_own(const std::string& name, const std::string& origin, std::string text) {
  files[name] = std::move(text);
  origins[name] = origin;
  if (!contains(own, name)) own.push_back(name);
}

void Sources::remove_own(const std::string& name) {
  files.erase(name);
  origins.erase(name);
  std::erase(own, name);
  std::erase(compiled, name);
}

std::string forwarder(const fs::path& from, const fs::path& to) {
  return "#include \"" + to.lexically_relative(from.parent_path()).string() + "\"\n";
}

void add_teachers_file(Sources& sources, const std::string& name, std::string text,
                       const Language& language) {
  if (language.owns(name) && !language.products.empty() && seems_to_have_main(text, language.syntax))
    sources.harness.main_file = name;
  // Students are given the headers that they must include.
  if (!is_header(name)) sources.harness.add_lines(text);
  // In these languages, a copy in another folder would still clash with the teacher's.
  const bool ignores_folders = language.is_c_or_cpp() || language.entry_is_java_class;
  for (const std::string& own : Strings(sources.own)) {
    if (own != name && (!ignores_folders || fs::path(own).filename() != fs::path(name).filename())) continue;
    sources.replaced.push_back(sources.origins.at(own));
    const bool is_compiled = own == name && contains(sources.compiled, name);
    sources.remove_own(own);
    if (is_compiled) sources.compiled.push_back(name);
    if (is_header(own)) sources.files[own] = forwarder(own, name);
  }
  sources.files[name] = std::move(text);
}

}  // namespace judge::toolchain
