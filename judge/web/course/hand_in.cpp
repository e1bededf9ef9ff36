#include "web/course/hand_in.hpp"

#include "archive/reader.hpp"
#include "base/hash.hpp"
#include "course/judging.hpp"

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

intake::GatheredProgram program_in(const CourseRequest& context, const store::Store& store,
                                   const course::Homework& homework, const course::HomeworkProblem& problem,
                                   FileSet sent, const std::string& language, bool strict) {
  refuse_unless(homework.language(language) != nullptr, Refusal::Kind::invalid,
                tr("The assignment does not allow the language {}.", quotation(language)));
  const toolchain::Languages& languages = context.languages();
  std::vector<const toolchain::Language*> allowed{&languages.named(language)};
  for (const jobs::LanguageEntry& other : homework.languages) {
    if (!strict && other.id != language) allowed.push_back(&languages.named(other.id));
  }
  if (sent.size() == 1) {
    // The name of a lone file of text matters only if it names a language.
    const auto [name, bytes] = *sent.begin();
    const bool names_language = languages.of_file(intake::source_name(name, languages)) != nullptr;
    refuse_unless(!trim(bytes).empty(), Refusal::Kind::invalid, tr("The program is empty."));
    if (!names_language && !archive::has_archive_name(name) && !has_text(bytes, {"\0", 1}))
      sent = {{"solution" + allowed.front()->extensions.front(), bytes}};
  }
  intake::GatheredProgram program = intake::read_upload(sent, allowed, languages, homework.encoding);
  jobs::require_acceptable(*context.services.snapshots.get(problem.version.snapshot, store),
                           program.submission);
  return program;
}

std::int64_t hand_in(CourseRequest& context, const store::Store& store, const course::Activity& activity,
                     const course::HomeworkProblem& problem, intake::GatheredProgram program,
                     const std::string& nonce) {
  // The same page may go on to send another program.
  const std::string unique =
      nonce.empty()
          ? ""
          : sha256(nonce + program.submission.language->id + program.submission.sha256()).substr(0, 16);
  const std::string& username = context.account->username;
  context.touched = username;
  return context.app.work.hand_in(
      store, *context.account,
      {{.activity = activity.id, .student = username, .problem = problem.id, .arrived = context.arrived},
       std::move(program),
       unique});
}

}  // namespace judge::web
