#pragma once

#include "authoring/form.hpp"
#include "authoring/saving.hpp"
#include "problem/problem.hpp"

namespace judge::authoring {

/// A problem in our own format as a form, and the form back into its files. Whatever the form has no field
/// for stays as it is. Methods throw InputError.
///
/// The fields are title_en, title_zh, statement_en, statement_zh, time_limit, memory_limit, compare,
/// the labels', blanks, languages, forbid, require, description, reference and reference_extension, and the
/// lists samples and cases, whose rows have `in` and `ans`. A test whose two fields are emptied is removed.
class ProblemEditor {
 public:
  /// `folder` need not exist.
  ProblemEditor(fs::path folder, Strings source_extensions);

  const Form& form() const { return form_; }
  /// Empty for a new problem.
  const std::string& version() const { return version_; }
  /// The names of the files for which the form has no field.
  Strings other_files() const;
  /// Why the problem cannot be judged as it is saved; empty if it can be read.
  std::string fault() const;

  /// `version` is that of the form that was filled in. A problem that students have must stay readable.
  void save(const Form& typed, const std::string& version, bool is_in_use) const;

 private:
  void show_file(const std::string& field, const fs::path& file);
  void read_statements();
  void read_tests(const std::string& list);
  void write_settings(const Form& typed, FolderChanges& changes) const;
  void write_reference(const Form& typed, FolderChanges& changes) const;
  void write_tests(const std::string& list, const Form& typed, FolderChanges& changes) const;
  /// Notes the change if the field differs from what was shown.
  void write_file(const std::string& field, const fs::path& usual, const Form& typed,
                  FolderChanges& changes) const;

  fs::path folder_;
  Strings extensions_;
  std::string version_;
  YamlText settings_;
  Form form_;
  /// By the fields that show them, as paths within the folder.
  std::map<std::string, fs::path> files_;
};

/// A field as the text of a file: with plain line ends and a last one, or empty if it holds only space.
std::string file_text(const Form& form, std::string_view field);

}  // namespace judge::authoring
