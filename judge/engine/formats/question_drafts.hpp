#pragma once

// Questions from Moodle's XML and from sheets are read by writing them out as a questions.yaml.

#include "formats/native_draft.hpp"
#include "formats/xml.hpp"

namespace judge::formats {

/// An item of questions.yaml. With no choices, `key` has the accepted answers.
std::string question_item(const Question& question);
/// A problem.yaml.
std::string settings_with(const std::string& title, const BankLabels& labels);

/// A field of one of Moodle's questions, with Unix newlines.
std::string moodle_field(pugi::xml_node owner, const char* name);
/// A question's text. Its pictures are added to `files`.
std::string moodle_text(pugi::xml_node question, FileSet& files);

/// Whether it is a choice, a true-or-false, a short answer or a number.
bool is_plain_question(pugi::xml_node question);
/// `category` is Moodle's path, and may be empty. Throws InputError.
NativeDraft draft_of_plain_question(pugi::xml_node node, const std::string& category);

bool has_sheet_name(const fs::path& file);
/// One problem, or one for each name in the sheet's column "problem". Throws InputError.
std::vector<Listed> list_question_sheet(const fs::path& file, const fs::path& scratch,
                                        const Extensions& extensions);

}  // namespace judge::formats
