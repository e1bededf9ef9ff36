#pragma once

#include "authoring/form.hpp"
#include "authoring/saving.hpp"
#include "problem/problem.hpp"

namespace judge::authoring {

/// A set of questions as a form, and the form back into its files. A question that is not changed keeps its
/// lines. Methods throw InputError.
///
/// The fields are the title's and the labels', and the list questions. Its rows have id, kind (empty for one
/// choice, or several, typed or prints), text_en, text_zh, right and wrong (a choice or an answer on each
/// line), points, program, extension, input and draw. A row with no text and no program is removed.
class QuestionEditor {
 public:
  /// `folder` need not exist.
  QuestionEditor(fs::path folder, Strings source_extensions);

  const Form& form() const { return form_; }
  /// Empty for a new problem.
  const std::string& version() const { return version_; }

  /// The files that the form changes.
  FolderChanges changes_for(const Form& typed) const;
  /// `version` is that of the form that was filled in.
  void save(const Form& typed, const std::string& version) const;

 private:
  struct Stored {
    Question question;
    Yaml item;
    /// Its lines, with the comments before it.
    std::string source;
    std::string row;
  };

  void show(const Stored& stored);
  std::string item_for(const Form& typed, const std::string& row, const std::string& id, const Stored* stored,
                       FolderChanges& changes) const;

  fs::path folder_;
  Strings extensions_;
  std::string version_;
  YamlText settings_;
  std::vector<Stored> stored_;
  Form form_;
};

}  // namespace judge::authoring
