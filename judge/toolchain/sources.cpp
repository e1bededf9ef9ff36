#include "toolchain/sources.hpp"

#include <fmt/format.h>

#include <regex>

#include "base/encoding.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "toolchain/java.hpp"
#include "toolchain/tokens.hpp"

namespace judge::toolchain {
namespace {

constexpr std::size_t kMostFiles = 200;

Submission read_folder(const fs::path& folder, const Languages& languages, const Language* wanted) {
  const std::vector<fs::path> files = list_files(folder);
  const Language* language = wanted;
  for (const fs::path& file : files) {
    const Language* const owner = languages.of_file(file);
    if (wanted || !owner) continue;
    if (language && language != owner) {
      throw InputError(fmt::format("{} holds both {} and {}; choose with --language", folder.string(),
                                   language->name, owner->name));
    }
    language = owner;
  }
  if (!language || std::ranges::none_of(files, [&](const fs::path& file) { return language->owns(file); })) {
    throw InputError(folder.string() + " holds no source file");
  }
  Submission submission{language, {}};
  for (const fs::path& file : files) {
    if (!language->owns(file) && !is_header(file)) continue;
    if (submission.files.size() == kMostFiles) {
      throw InputError(fmt::format("{} holds more than {} source files", folder.string(), kMostFiles));
    }
    submission.files[file] = read_file(folder / file, kLargestSource);
  }
  return submission;
}

/// Where Python looks for a comment that names the file's encoding.
std::string first_two_lines(const std::string& text) {
  constexpr std::size_t kLongest = 400;
  return text.substr(0, std::min(text.find('\n', first_line(text).size() + 1), kLongest));
}

bool has_declaration(const std::string& text, const Language& language) {
  return !language.encoding_declaration.empty() &&
         std::regex_search(first_two_lines(text), std::regex(language.encoding_declaration));
}

/// Of several files, some may be UTF-8 already.
std::string encoding_for(const std::string& bytes, const Submission& submission) {
  const bool evident = has_byte_order_mark(bytes) || (is_utf8(bytes) && !has_text(bytes, {"\0", 1}));
  return submission.files.size() > 1 && evident ? "" : submission.encoding;
}

std::string decode(const std::string& bytes, const Submission& submission) {
  std::string text = to_utf8(bytes, encoding_for(bytes, submission));
  if (!is_utf8(text) || !has_declaration(text, *submission.language)) return text;
  // The text has been converted to UTF-8, so any coding declaration in it is now wrong.
  const std::string head = first_two_lines(text);
  return std::regex_replace(head, std::regex(submission.language->encoding_declaration), "coding: utf-8") +
         text.substr(head.size());
}

std::string name_for(const std::string& name, const std::string& text, const Submission& submission) {
  const Language& language = *submission.language;
  const std::string& extension = language.extensions.front();
  if (language.entry_is_java_class) {
    if (const auto type = public_java_type(text)) return fs::path(name).replace_filename(*type + extension);
  }
  return submission.files.size() == 1 && !submission.keeps_name ? "solution" + extension : name;
}

std::string choose_main(const Strings& candidates, const Language& language) {
  if (candidates.size() == 1) return candidates.front();
  for (const char* stem : {"grader", "main", "__main__", "solution"}) {
    for (const std::string& name : candidates) {
      if (lowercase(fs::path(name).stem().native()) == stem) return name;
    }
  }
  // The choice of a main file matters only if the compile or run command names one.
  if (language.entry_is_java_class ||
      (!contains(language.compile, "{main}") && !contains(language.run, "{main}"))) {
    return candidates.front();
  }
  throw InputError(fmt::format("cannot tell which of {} starts the program; name it main{}",
                               printable(join(candidates, ", "), 200), language.extensions.front()));
}

/// Returns those of the grader's files that are sources in this language.
Strings add_grader(Sources& sources, const FileSet& grader, const Language& language,
                   const Languages& languages, bool raw) {
  Strings starters;
  bool has_other_graders = false;
  for (const auto& [name, bytes] : grader) {
    const bool foreign = !language.owns(name) && languages.of_file(name) != nullptr;
    has_other_graders = has_other_graders || foreign;
    if (!foreign) add_teachers_file(sources, name, raw ? bytes : decode(bytes, {&language, {}}), language);
    if (language.owns(name)) starters.push_back(name);
  }
  if (has_other_graders && starters.empty()) {
    throw Unsuitable(fmt::format("this problem has no grader for {}", language.name));
  }
  return starters;
}

/// A source that another file #includes must not also be compiled, or it would define everything twice. The
/// teacher's files are always compiled, so that a student cannot drop one with a dead #include.
void leave_out_included(Sources& sources, const FileSet& grader) {
  if (sources.compiled.size() < 2) return;
  Strings kept = sources.compiled;
  for (const auto& [name, text] : sources.files) {
    const std::vector<Token> tokens = tokenise(text);
    const bool is_conditional =
        std::ranges::adjacent_find(tokens, [](const Token& first, const Token& second) {
          return first.text == "#" && second.text.starts_with("if");
        }) != tokens.end();
    for (const std::string& included : quoted_includes(tokens)) {
      const std::string file = (fs::path(name).parent_path() / included).lexically_normal();
      const bool must_stay = !grader.contains(name) && grader.contains(file) &&
                             (is_conditional || file == sources.harness.main_file);
      if (kept.size() > 1 && !must_stay) std::erase(kept, file);
    }
  }
  sources.compiled = kept;
}

bool defines_main(const std::string& text) {
  const std::vector<Token> tokens = tokenise(text);
  return std::ranges::adjacent_find(tokens, [](const Token& first, const Token& second) {
           return first.text == "main" && second.text == "(";
         }) != tokens.end();
}

}  // namespace

std::string Sources::own_main() const {
  if (contains(own, main) || own.empty()) return main;
  return *std::ranges::min_element(own, {}, [](const std::string& name) { return is_header(name); });
}

std::string Sources::own_text(const std::string& name) const {
  std::string_view text = files.at(name);
  if (name != harness.wrapped_file) return std::string(text);
  const auto end_of_lines = [&](int count) {
    std::size_t end = 0;
    for (; count > 0 && end < text.size(); --count) end += first_line(text.substr(end)).size() + 1;
    return std::min(end, text.size());
  };
  text.remove_prefix(end_of_lines(harness.lines_before));
  return std::string(text.substr(0, end_of_lines(harness.own_lines)));
}

std::optional<int> Sources::own_line(const std::string& name, int line) const {
  if (!contains(own, name)) return std::nullopt;
  if (name != harness.wrapped_file) return line;
  line -= harness.lines_before;
  return line >= 1 && line <= harness.own_lines ? std::optional(line) : std::nullopt;
}

void add_teachers_file(Sources& sources, const std::string& name, std::string text,
                       const Language& language) {
  if (language.owns(name) && !language.products.empty() && defines_main(text))
    sources.harness.main_file = name;
  // Students are given the headers that they must include.
  if (!is_header(name)) sources.harness.add_lines(text);
  sources.files[name] = std::move(text);
  std::erase(sources.own, name);
}

std::string text_of(const Submission& submission, const std::string& file) {
  return to_utf8(submission.files.at(file), encoding_for(submission.files.at(file), submission));
}

bool is_header(const fs::path& file) {
  return contains(Strings{".h", ".hpp", ".hh", ".hxx", ".inc", ".tpp"}, lowercase(file.extension().native()));
}

std::string Submission::sha256() const {
  if (files.size() == 1) return judge::sha256(files.begin()->second);
  std::string listing;
  for (const auto& [name, bytes] : files) listing += judge::sha256(bytes) + "  " + name + "\n";
  return judge::sha256(listing);
}

Submission read_submission(const fs::path& path, const Languages& languages, const Language* language) {
  std::error_code unreachable;
  if (fs::is_directory(path, unreachable)) return read_folder(path, languages, language);
  std::string bytes = read_file(path, kLargestSource);
  if (!language) language = languages.of_file(path);
  // Notepad adds .txt to whatever it saves.
  if (language == nullptr && lowercase(path.extension().native()) == ".txt")
    language = languages.of_file(path.stem());
  if (!language) {
    throw InputError(fmt::format("cannot tell the language of {}; name it with --language, or use one of {}",
                                 path.string(), join(languages.extensions(), " ")));
  }
  return {language, {{path.filename(), std::move(bytes)}}};
}

Sources arrange(const Submission& submission, const Languages& languages, const FileSet& grader, bool raw) {
  const Language& language = *submission.language;
  Sources sources;
  for (const auto& [name, bytes] : submission.files) {
    std::string text = raw ? bytes : decode(bytes, submission);
    if (!raw && !is_utf8(text)) {
      sources.undecoded.push_back(name);
      // Replace undecodable bytes, which are usually in a comment, so that they do not cause a compile error.
      if (language.needs_utf8 && !has_declaration(text, language)) text = valid_utf8(text);
    }
    std::string new_name = name_for(name, text, submission);
    if (sources.files.contains(new_name)) new_name = name;  // The compiler will explain the clash.
    sources.files[new_name] = std::move(text);
    sources.own.push_back(new_name);
  }
  const Strings starters = add_grader(sources, grader, language, languages, raw);
  for (const auto& [name, text] : sources.files) {
    if (language.owns(name)) sources.compiled.push_back(name);
  }
  leave_out_included(sources, grader);
  sources.main = choose_main(starters.empty() ? sources.compiled : starters, language);
  if (!starters.empty() && language.products.empty()) sources.harness.main_file = sources.main;
  return sources;
}

}  // namespace judge::toolchain
