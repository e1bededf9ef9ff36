#pragma once

// What the pages that change the teacher's files have in common. Each function throws Refusal.

#include "authoring/form.hpp"
#include "authoring/saving.hpp"
#include "web/course/request.hpp"

namespace judge::web {

/// The folder beneath which the course's own files may be changed.
fs::path editable_folder(const CourseRequest& context);
const Workspace& editable_workspace(const CourseRequest& context);
/// The folder of the problem that /teacher/problems/ID names.
fs::path problem_folder(const CourseRequest& context);
/// Whether it is in our own format, which is the only one that can be edited.
bool is_native_problem(const CourseRequest& context, const fs::path& folder);
std::string editor_page(const std::string& problem);

/// The activities that have each problem, by its id. One that is open for practice has an entry too.
std::map<std::string, Strings> uses_of_problems(const CourseRequest& context);

/// A problem's title as its problem.yaml has it, or else its id. It reads nothing else, and never throws.
Message listed_title(const fs::path& folder);

/// A form's single fields, by their names.
Json fields_view(const authoring::Form& form);
/// The prefixes of a list's rows, and then that of one more for the teacher to fill in.
Strings rows_and_a_blank(const authoring::Form& form, const std::string& list);
/// For course/options.html. Each choice is a value and its label. A `chosen` value that is not among them is
/// added.
Json options_view(std::vector<std::pair<std::string, Message>> choices, const std::string& chosen);

/// The usual language for each extension, as choices.
std::vector<std::pair<std::string, Message>> extension_choices(const CourseRequest& context);
/// For the field `level`, or another that holds one.
Json level_choices_view(const authoring::Form& form, const std::string& field = "level");

/// The answer to a page's request for a preview.
Response preview_response(const std::string& html);

/// Has a problem checked, and leads to the page that shows what is found.
Response start_check(const CourseRequest& context, const fs::path& folder, bool adds_tests);

/// For course/waiting_changes.html: what the teacher has yet to publish or apply, or has just applied.
Json waiting_changes_view(const CourseRequest& context, const tables::Store& store);
/// The same without looking for edited files.
Json proposal_view(const CourseRequest& context);

/// An error in YAML that was written from a form. It names the form's field, and not a line of a file that
/// the teacher has never seen.
Message form_error(const std::string& error);
/// Does `work`, and refuses with the form_error of any InputError.
template <class Work>
auto in_form_terms(const Work& work) {
  try {
    return work();
  } catch (const Refusal&) {
    throw;
  } catch (const InputError& error) {
    throw Refusal(Refusal::Kind::invalid, form_error(error.what()));
  }
}

/// Does `change` on the teacher's thread, reads the course's files, and leads to what they would change. If
/// that is refused or discarded, what `change` saved is taken back.
Response change_and_propose(CourseRequest& context, const std::function<authoring::SavedFiles()>& change);
/// For a contest that is served alone. A problem that is being edited stays as it was.
Response read_accounts_again(CourseRequest& context);

}  // namespace judge::web
