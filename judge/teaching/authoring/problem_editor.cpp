#include "authoring/problem_editor.hpp"

#include "base/encoding.hpp"
#include "base/refusal.hpp"
#include "problem/native_format.hpp"
#include "problem/test_files.hpp"

namespace judge::authoring {
namespace {

constexpr Bytes kLargestText = mebibytes(1);
constexpr Bytes kLargestTestShown = kibibytes(8);
constexpr std::size_t kMostTestsShown = 100;
constexpr std::size_t kMostTestsTyped = 200;
constexpr std::array kScalarKeys{"time_limit", "memory_limit", "compare"};
constexpr std::array kListKeys{"languages", "forbid", "require"};

Strings description_keys() {
  return {"bounds", "input"};
}

/// Whether a text area would give the file back unharmed.
bool can_be_typed(const fs::path& file) {
  if (file.empty()) return true;
  if (fs::file_size(file) > kLargestTestShown.size()) return false;
  const std::string bytes = read_or_empty(file);
  return is_utf8(bytes) && !contains(bytes, '\0');
}

}  // namespace

std::string file_text(const Form& form, std::string_view field) {
  const auto found = form.find(field);
  if (found == form.end() || trim(found->second).empty()) return "";
  return with_last_newline(valid_utf8(with_unix_newlines(found->second)));
}

ProblemEditor::ProblemEditor(fs::path folder, Strings source_extensions)
    : folder_(std::move(folder)),
      extensions_(std::move(source_extensions)),
      version_(version_of(folder_)),
      settings_(version_.empty() ? "format: 1\n" : read_file(folder_ / kProblemFile, kLargestText),
                folder_.filename() / kProblemFile) {
  const Yaml& root = settings_.root();
  read_message(root, "title", form_);
  read_label_fields(root, form_);
  form_["blanks"] = root.filled("blanks") && root.at("blanks").boolean() ? "on" : "";
  for (const char* key : kScalarKeys) form_[key] = root.filled(key) ? root.at(key).text() : "";
  for (const char* key : kListKeys) form_[key] = root.filled(key) ? join(root.at(key).texts(), ", ") : "";
  form_["description"] = settings_.source_of(description_keys());
  if (version_.empty()) return;
  read_statements();
  if (const auto programs = find_programs(folder_, extensions_); programs.contains(Role::reference)) {
    show_file("reference", programs.at(Role::reference));
    form_["reference_extension"] = lowercase(programs.at(Role::reference).extension().native());
  }
  for (const char* list : {"samples", "cases"}) read_tests(list);
}

void ProblemEditor::show_file(const std::string& field, const fs::path& file) {
  files_[field] = file.lexically_relative(folder_);
  form_[field] = valid_utf8(with_unix_newlines(to_utf8(read_file(file, kLargestText))));
}

void ProblemEditor::read_statements() {
  for (const Statement& statement : find_statements(folder_)) {
    if (statement.form != Statement::Form::markdown || fs::file_size(statement.file) > kLargestText.size())
      continue;
    const std::string field =
        "statement_" + (statement.language.empty() ? "en" : statement.language.substr(0, 2));
    if ((field == "statement_en" || field == "statement_zh") && !files_.contains(field))
      show_file(field, statement.file);
  }
}

void ProblemEditor::read_tests(const std::string& list) {
  std::size_t count = 0;
  for (const TestSource& test : find_test_files(folder_ / list)) {
    // Such a test is only arguments or files.
    if (test.input.empty()) continue;
    if (count == kMostTestsShown || !can_be_typed(test.input) || !can_be_typed(test.answer)) continue;
    const std::string row = fmt::format("{}.{}", list, count++);
    show_file(row + ".in", test.input);
    if (!test.answer.empty()) show_file(row + ".ans", test.answer);
  }
}

Strings ProblemEditor::other_files() const {
  std::set<fs::path> shown{kProblemFile};
  for (const auto& [field, file] : files_) shown.insert(file);
  Strings names;
  for (const fs::path& name : list_files(folder_)) {
    if (!shown.contains(name)) names.push_back(printable(name.native()));
  }
  return names;
}

std::string ProblemEditor::fault() const {
  try {
    if (!version_.empty()) read_native_problem(folder_, extensions_);
    return "";
  } catch (const InputError& error) {
    return replace_all(error.what(), (folder_.parent_path() / "").native(), "");
  }
}

void ProblemEditor::save(const Form& typed, const std::string& version, bool is_in_use) const {
  require_version(version_, version, folder_.filename());
  Form whole = typed;
  // A box that is not ticked sends nothing.
  if (typed.contains("tags")) whole.insert({{"practice", ""}, {"blanks", ""}});
  whole.insert(form_.begin(), form_.end());
  FolderChanges changes;
  write_settings(whole, changes);
  for (const std::string language : {"en", "zh"})
    write_file("statement_" + language, "statement." + language + ".md", whole, changes);
  write_reference(whole, changes);
  for (const char* list : {"samples", "cases"}) write_tests(list, whole, changes);
  if (changes.empty()) return;
  change_folder(folder_, version, changes, [&](const fs::path& copy) {
    if (is_in_use) read_native_problem(copy, extensions_);
  });
}

void ProblemEditor::write_settings(const Form& typed, FolderChanges& changes) const {
  require_readable(typed, "time_limit", parse_time_limit,
                   tr("Write the time limit with its unit, as 1s or 500ms, and at most 10 minutes."));
  require_readable(typed, "memory_limit", parse_memory_limit,
                   tr("Write the memory limit with its unit, as 256MiB."));
  YamlText file = settings_;
  write_message(form_, typed, "title", file);
  write_label_fields(form_, typed, file);
  write_flag(form_, typed, "blanks", file);
  for (const char* key : kScalarKeys) write_scalar(form_, typed, key, file);
  for (const char* key : kListKeys) {
    if (field_of(typed, key) != field_of(form_, key))
      file.set(key, list_text(typed_items(field_of(typed, key))));
  }
  if (const std::string description = file_text(typed, "description");
      description != form_.at("description")) {
    Yaml::from_text(description, "the description").allow_keys(description_keys());
    file.put_source(description_keys(), description);
  }
  if (version_.empty() || file.text() != settings_.text()) changes[kProblemFile] = file.text();
}

void ProblemEditor::write_file(const std::string& field, const fs::path& usual, const Form& typed,
                               FolderChanges& changes) const {
  const std::string text = file_text(typed, field);
  if (text == file_text(form_, field)) return;
  refuse_unless(text.size() <= kLargestText.size(), Refusal::Kind::too_large,
                tr("A field holds more than {}.", to_string(kLargestText)));
  refuse_unless(files_.contains(field) || !fs::exists(folder_ / usual), Refusal::Kind::conflict,
                tr("This page cannot show {}, and so does not replace it.", usual.string()));
  changes[files_.contains(field) ? files_.at(field) : usual] =
      text.empty() ? std::nullopt : std::optional(text);
}

void ProblemEditor::write_reference(const Form& typed, FolderChanges& changes) const {
  const std::string extension = field_of(typed, "reference_extension");
  const std::string source = file_text(typed, "reference");
  refuse_unless(source.empty() || contains(extensions_, extension), Refusal::Kind::invalid,
                tr("Choose the language of the reference solution."));
  refuse_unless(source.empty() || files_.contains("reference") || !fs::is_directory(folder_ / "reference"),
                Refusal::Kind::conflict,
                tr("This page cannot show {}, and so does not replace it.", "reference/"));
  if (!source.empty() && files_.contains("reference") && extension != form_.at("reference_extension")) {
    changes[files_.at("reference")] = std::nullopt;
    changes["reference" + extension] = source;
  } else {
    write_file("reference", "reference" + extension, typed, changes);
  }
}

void ProblemEditor::write_tests(const std::string& list, const Form& typed, FolderChanges& changes) const {
  const Strings rows = rows_of(typed, list);
  refuse_unless(rows.size() <= kMostTestsTyped, Refusal::Kind::too_large,
                tr("Type at most {} tests of each kind.", kMostTestsTyped));
  std::set<std::string> taken;
  for (const fs::path& name : list_files(folder_ / list)) taken.insert(name.begin()->stem());

  for (const std::string& row : rows) {
    const std::string in = row + ".in";
    const std::string ans = row + ".ans";
    const bool is_empty = file_text(typed, in).empty() && file_text(typed, ans).empty();
    if (file_text(typed, in) == file_text(form_, in) && file_text(typed, ans) == file_text(form_, ans))
      continue;
    fs::path input = files_.contains(in) ? files_.at(in) : fs::path();
    for (int number = 1; input.empty(); ++number) {
      const bool is_free = taken.insert(std::to_string(number)).second;
      if (is_free) input = fs::path(list) / (std::to_string(number) + ".in");
    }
    write_file(in, input, typed, changes);
    write_file(ans, fs::path(input).replace_extension(".ans"), typed, changes);
    // A program that reads nothing still needs a file of input.
    if (file_text(typed, in).empty())
      changes[input] = is_empty ? std::nullopt : std::optional<std::string>("");
  }
}

}  // namespace judge::authoring
