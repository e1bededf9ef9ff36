#include "web/course/hand_in.hpp"

#include "base/hash.hpp"
#include "web/course/answer_work.hpp"

namespace judge::web {

FileSet uploaded_files(const RequestContext& context) {
  constexpr std::size_t kMostUploads = 100;
  FileSet files;
  for (std::string suffix; context.fields.contains("upload" + suffix);
       suffix = std::to_string(files.size())) {
    const std::optional<std::string> bytes = from_base64(context.field("upload" + suffix));
    refuse_unless(bytes && files.size() < kMostUploads &&
                      files.emplace(valid_utf8(context.field("name" + suffix)), *bytes).second,
                  Refusal::Kind::invalid,
                  tr("Send at most {} files, each with a name of its own.", kMostUploads));
  }
  return files;
}

void with_sole_upload(const RequestContext& context, const std::function<void(const fs::path&)>& use) {
  const FileSet sent = uploaded_files(context);
  refuse_unless(sent.size() == 1, Refusal::Kind::invalid, tr("Choose a file."));
  const TemporaryFolder folder;
  try {
    use(intake::save_upload(folder, sent.begin()->first, sent.begin()->second));
  } catch (const Refusal&) {
    throw;
  } catch (const InputError& error) {
    throw InputError(replace_all(error.what(), (folder.path() / "").native(), ""));
  }
}

intake::GatheredProgram program_in(const CourseRequest& context, const tables::Store& store,
                                   const course::Activity& activity, const course::ActivityProblem& problem,
                                   FileSet sent, const std::string& language, Sending sending) {
  refuse_unless(!problem.version.takes_answers, Refusal::Kind::invalid,
                tr("This problem takes answers, and not a program."));
  refuse_unless(activity.language(language) != nullptr && language != toolchain::kAnswersId,
                Refusal::Kind::invalid, tr("The language {} is not allowed here.", quotation(language)));
  const toolchain::Languages& languages = context.languages();
  const std::shared_ptr<jobs::LoadedProblem> loaded =
      context.services.snapshots.get(problem.version.snapshot, store);
  intake::Door door{languages, loaded->problem(), {&languages.named(language)}, &languages.named(language)};
  for (const jobs::LanguageEntry& other : activity.languages) {
    if (sending != Sending::by_script && other.id != language && other.id != toolchain::kAnswersId)
      door.allowed.push_back(&languages.named(other.id));
  }
  door.largest = activity.max_size;
  door.wants_all_files = sending != Sending::for_trial;
  intake::GatheredProgram program = intake::read_upload(std::move(sent), door, activity.encoding);
  jobs::require_acceptable(*loaded, program.submission);
  return program;
}

void receive_program(CourseRequest& context, const std::string& purpose, const course::Activity* activity,
                     const people::Account& author) {
  const bool is_contest = activity != nullptr && activity->contest;
  context.throttle(purpose, is_contest ? activity->contest->submissions_per_minute
                                       : context.course().submissions_per_minute);
  if (is_contest) context.entry = course::entry_for(context.app.contest_of(*activity), author.username);
}

tables::HandIn hand_in(CourseRequest& context, const tables::Store& store, const people::Account& author,
                       const course::Activity& activity, const course::ActivityProblem& problem,
                       intake::GatheredProgram program, const std::string& nonce,
                       tables::HandIn::Admission admission) {
  // The same page may go on to send another program.
  Fingerprint sent;
  sent.add(nonce).add(program.submission.language->id).add(program.submission.sha256()).add_all(program.sent);
  const std::string unique = nonce.empty() ? "" : sent.hex().substr(0, 16);
  context.touched = author.username;
  const std::int64_t id = context.app.work.hand_in(store, author,
                                                   {{.activity = activity.id,
                                                     .student = author.username,
                                                     .problem = problem.id,
                                                     .arrived = context.arrived,
                                                     .admission = admission},
                                                    std::move(program),
                                                    unique,
                                                    context.entry});
  return tables::CourseTables(store).hand_in(id).value();
}

tables::HandIn hand_in_by_script(CourseRequest& context, const tables::Store& store,
                                 const people::Account& author, const course::Activity& activity,
                                 const RequestBody& body) {
  const course::ActivityProblem* const problem = activity.problem(text_in(body, "problem_id"));
  if (problem == nullptr || (author.is_student() && !activity.is_on_paper_of(author.username, *problem)))
    refuse("problem_id must name one of this activity's problems.");
  if (problem->version.takes_answers) {
    AnswerWork work(context, store, activity, *problem, author);
    work.resume();
    work.answers.clear();
    if (!body.contains("answers")) refuse("This problem takes answers: a map from the ids of its questions.");
    work.change(body.at("answers"));
    return work.hand_in(context, "");
  }
  return hand_in(context, store, author, activity, *problem,
                 program_in(context, store, activity, *problem, {{"files.zip", archive_in(body)}},
                            text_in(body, "language_id"), Sending::by_script),
                 "");
}

}  // namespace judge::web
