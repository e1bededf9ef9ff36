#pragma once

// Taking in a program, from a page or from a script. Each function throws Refusal.

#include "web/core/api_body.hpp"
#include "web/course/request.hpp"

namespace judge::web {

/// The files that our script has put in a form, by their names.
FileSet uploaded_files(const RequestContext& context);

/// Lends `use` the form's one file, saved under its own name. Any InputError is passed on without the
/// temporary folder's name.
void with_sole_upload(const RequestContext& context, const std::function<void(const fs::path&)>& use);

enum class Sending : std::uint8_t { by_form, by_script, for_trial };

/// Finds the program among files that were sent for a problem. It is in `language` if any of them is. If none
/// is, and no script has named the language, it is in whichever other the activity allows.
intake::GatheredProgram program_in(const CourseRequest& context, const tables::Store& store,
                                   const course::Activity& activity, const course::ActivityProblem& problem,
                                   FileSet sent, const std::string& language, Sending sending);

/// For the server's thread, as a program arrives that `author` sends to "submit" or to "try". It notes their
/// entry if the activity is a contest, and refuses if the reader has sent too many. `activity` may be null.
void receive_program(CourseRequest& context, const std::string& purpose, const course::Activity* activity,
                     const people::Account& author);

/// Only answers come with an `admission`.
tables::HandIn hand_in(CourseRequest& context, const tables::Store& store, const people::Account& author,
                       const course::Activity& activity, const course::ActivityProblem& problem,
                       intake::GatheredProgram program, const std::string& nonce,
                       tables::HandIn::Admission admission = tables::HandIn::Admission::unrecorded);
/// The same for the JSON that a script sends, with "problem_id", and "language_id" and "files" or else
/// "answers".
tables::HandIn hand_in_by_script(CourseRequest& context, const tables::Store& store,
                                 const people::Account& author, const course::Activity& activity,
                                 const RequestBody& body);

}  // namespace judge::web
