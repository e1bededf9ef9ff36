// The list of problems, and each one's statement, editor and trial runs.

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/message.hpp"
#include "check/convention.hpp"
#include "marks/mark_sheet.hpp"
#include "report/statement.hpp"
#include "report/view.hpp"
#include "web/contest/request.hpp"
#include "web/contest/views.hpp"

namespace judge::web {
namespace {

using contest::Contest;
using contest::ContestTask;
using report::view_of;

constexpr Bytes kSampleShown = kibibytes(8);
constexpr Bytes kLargestDownload = mebibytes(64);
constexpr std::size_t kRecentShown = 5;
constexpr std::size_t kLongestTag = 32;
constexpr std::int64_t kDraftsAMinute = 120;

/// An interactive problem's input is what its interactor keeps from the program.
std::vector<std::size_t> samples_of(const Problem& problem) {
  std::vector<std::size_t> tests;
  for (std::size_t test = 0; test < problem.tests.size(); ++test) {
    if (problem.is_sample(test) && !problem.has(Role::interactor)) tests.push_back(test);
  }
  return tests;
}

Json sample_view(const Fd& file, const std::string& link) {
  return {{"text", valid_utf8(file.head(kSampleShown))}, {"cut", file.size() > kSampleShown}, {"file", link}};
}

Json statement_view(jobs::LoadedProblem& loaded, const ContestTask& task, bool chinese) {
  const Problem& problem = loaded.problem();
  Json view{{"time_limit", to_string(problem.limits.time)},
            {"memory_limit", to_string(problem.limits.memory)},
            {"input_file", problem.input_file},
            {"output_file", problem.output_file},
            {"interactive", problem.has(Role::interactor)},
            {"samples", Json::array()},
            {"attachments", Json::array()}};
  if (const Statement* const statement = report::statement_for(problem, chinese ? "zh" : "en")) {
    Strings missing;
    view["html"] = report::without_title(
        report::statement_html(problem, *statement, missing, link_to(task) + "/files/"), problem);
    if (statement->form == Statement::Form::pdf) view["pdf"] = link_to(task) + "/statement.pdf";
  }
  for (const std::size_t test : samples_of(problem)) {
    const std::size_t number = view["samples"].size() + 1;
    const std::string link = fmt::format("{}/samples/{}", link_to(task), number);
    view["samples"].push_back({{"sample", number},
                               {"input", sample_view(loaded.input(test), link + ".in")},
                               {"answer", sample_view(loaded.answer(test), link + ".ans")}});
  }
  for (const auto& [name, file] : problem.attachments)
    view["attachments"].push_back(
        {{"name", name}, {"file", link_to(task) + "/files/" + percent_encoded(name)}});
  return view;
}

/// The reader's own standing on a problem, by the results that they may see.
Json progress_view(const Contest& contest, const ContestTask& task, const contest::Member& reader) {
  const std::vector<contest::RankedAttempt> attempts =
      contest.own_attempts(reader, contest::Viewpoint::everyone).attempts;
  const auto tries = std::ranges::count(attempts, task.index, &contest::RankedAttempt::problem);
  const bool solved_in_practice = std::ranges::any_of(reader.submissions, [&](std::int64_t number) {
    const contest::Submission& made = *contest.submission(number);
    return !made.counts && made.problem == task.id && contest.shows_result_to(&reader, made) &&
           contest.judgement(made) != nullptr && contest.judgement(made)->result.verdict == Verdict::AC;
  });
  if (tries == 0 && !solved_in_practice) return nullptr;
  const contest::ScoreboardCell cell = contest.row_alone(reader, attempts).cells[task.index];
  return {{"solved", cell.solved || solved_in_practice},
          {"in_practice", !cell.solved && solved_in_practice},
          {"open", !cell.solved && !solved_in_practice && cell.pending > 0},
          {"tries", tries},
          {"score", marks::points_text(cell.score)}};
}

Response home(ContestRequest& context) {
  const Contest& contest = context.contest();
  Json tasks = tasks_view(contest, context.member());
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    const ContestTask& task = contest.tasks()[index];
    const Limits& limits = context.app.loaded(task).problem().limits;
    tasks[index].update({{"progress", progress_view(contest, task, *context.member())},
                         {"limits", to_string(limits.time) + " · " + to_string(limits.memory)}});
  }
  const contest::Span length = contest.length_for(context.member());
  const contest::Span frozen_for = length - contest.timeline().freeze_point().value_or(length);
  return context.page("home.html", tr("Problems"),
                      {{"tasks", tasks},
                       {"length", clock_text(length)},
                       {"penalty", contest.rules().penalty.count()},
                       {"freeze", frozen_for > contest::Span()
                                      ? Json(std::chrono::ceil<std::chrono::minutes>(frozen_for).count())
                                      : Json()}},
                      "problems");
}

Json trial_view(const ContestRequest& context, const ContestTask& task) {
  if (context.app.judging.is_trying(*context.member())) return {{"busy", true}};
  const std::optional<jobs::Trial> trial = context.app.judging.last_trial(*context.member());
  if (!trial || (trial->problem != task.id && trial->verdict != Verdict::JE)) return nullptr;
  const Problem& problem = context.app.loaded(task).problem();
  Json runs = Json::array();
  for (const jobs::Trial::Case& run : trial->runs) {
    const Judgement& judgement = run.result.judgement;
    const Message message =
        context.is_teacher() ? judgement.message : message_for_student(judgement, problem);
    const bool is_own = trial->own_input;
    runs.push_back(
        {{"sample", is_own ? Json() : Json(runs.size() + 1)},
         {"verdict", is_own && judgement.verdict == Verdict::AC ? Json() : view_of(judgement.verdict)},
         {"expanded", is_own || judgement.verdict != Verdict::AC},
         {"message", judgement.verdict == Verdict::AC ? Json() : view_of(message)},
         {"cost", to_string(run.result.cpu) + " · " + to_string(run.result.memory)},
         {"input", run.input},
         {"answer", run.answer.value_or("")},
         {"output", run.output},
         {"stderr", run.result.errors}});
  }
  return {{"broke", trial->verdict == Verdict::JE},
          {"tag", trial->tag},
          {"compile_log", trial->compile_log},
          {"uncompiled", trial->verdict == Verdict::CE},
          {"runs", runs}};
}

/// Those that the problem takes. It opens on the draft's language, or else on the one last submitted.
Json languages_view(const ContestRequest& context, const ContestTask& task, std::string usual) {
  const std::vector<std::int64_t>& own = context.member()->submissions;
  if (usual.empty()) usual = own.empty() ? "cpp" : context.contest().submission(own.back())->language;
  const testgen::ProblemPrograms& programs = context.app.loaded(task).programs();
  Json list = Json::array();
  for (const contest::LanguageEntry& language : context.contest().languages()) {
    if (!programs.takes(programs.engine().languages.named(language.id))) continue;
    list.push_back({{"id", language.id},
                    {"name", language.name},
                    {"extensions", join(language.extensions, " ")},
                    {"usual", language.id == usual}});
  }
  return list;
}

Response problem_page(ContestRequest& context) {
  const Contest& contest = context.contest();
  const ContestTask& task = context.task(1);
  Json& statement = context.app.statements[{task.current.version.snapshot, context.chinese()}];
  if (statement.is_null()) statement = statement_view(context.app.loaded(task), task, context.chinese());
  Json recent = Json::array();
  for (auto number = context.member()->submissions.rbegin();
       number != context.member()->submissions.rend() && recent.size() < kRecentShown; ++number) {
    if (contest.submission(*number)->problem == task.id)
      recent.push_back(submission_view(contest, *contest.submission(*number), *context.member()));
  }
  Json tasks = tasks_view(contest, context.member());
  tasks[task.index]["current"] = true;
  const std::optional<Message> objection = contest.objection_to(*context.member());
  const store::Draft draft =
      context.app.store.draft(context.member()->username, task.id).value_or(store::Draft());
  const Message& title = task.current.version.title;
  return context.page("problem.html",
                      {task.label() + ". " + title.en, task.label() + ". " + title.in_chinese()},
                      {{"task", task_view(task)},
                       {"tasks", tasks},
                       {"statement", statement},
                       {"languages", languages_view(context, task, draft.language)},
                       {"draft", draft.source},
                       {"objection", objection ? view_of(*objection) : Json()},
                       {"nonce", random_token()},
                       {"trial", trial_view(context, task)},
                       {"has_recent", !recent.empty()},
                       {"recent", recent}},
                      "problems");
}

Response statement_pdf(ContestRequest& context) {
  const Statement* const statement =
      report::statement_for(context.app.loaded(context.task(1)).problem(), context.chinese() ? "zh" : "en");
  if (statement == nullptr || statement->form != Statement::Form::pdf) refuse_as_missing();
  // The usual policy would stop the browser's own viewer.
  return {200,
          "application/pdf",
          http::body_of(read_file(statement->file, kLargestDownload)),
          {{"Content-Security-Policy", "frame-ancestors 'none'"}}};
}

Response sample(ContestRequest& context) {
  jobs::LoadedProblem& loaded = context.app.loaded(context.task(1));
  const std::vector<std::size_t> tests = samples_of(loaded.problem());
  const fs::path name = context.path[3];
  const std::size_t number = parse_number<std::size_t>(name.stem().native()).value_or(0);
  if (number == 0 || number > tests.size()) refuse_as_missing();
  return download(name.filename(), (name.extension() == ".in" ? loaded.input(tests[number - 1])
                                                              : loaded.answer(tests[number - 1]))
                                       .contents());
}

Response attachment(ContestRequest& context) {
  const std::map<std::string, fs::path>& attachments =
      context.app.loaded(context.task(1)).problem().attachments;
  const auto found = attachments.find(context.path[3]);
  if (found == attachments.end()) refuse_as_missing();
  return download(fs::path(found->first).filename(), read_file(found->second, kLargestDownload));
}

/// An uploaded file comes in Base64, so that its bytes arrive as they were saved.
contest::Upload upload_of(const ContestRequest& context, const ContestTask& task) {
  contest::Upload upload{task.id, context.field("language")};
  const contest::LanguageEntry* const language = context.contest().language(upload.language);
  const std::string source = context.field("upload").empty()
                                 ? context.field("source")
                                 : from_base64(context.field("upload")).value_or("");
  upload.files["solution" + (language ? language->extensions.front() : "")] =
      trim(source).empty() ? "" : source;
  // The same page may go on to send another program.
  if (!context.field("nonce").empty())
    upload.nonce = sha256(context.field("nonce") + upload.language + source).substr(0, 16);
  return upload;
}

Response submit(ContestRequest& context) {
  const ContestTask& task = context.task(1);
  context.throttle("submit", context.contest().rules().submissions_per_minute);
  const std::int64_t number = context.app.judging.submit(*context.member(), upload_of(context, task)).number;
  return context.go_to(fmt::format("/submissions/{}", number));
}

Response try_out(ContestRequest& context) {
  const ContestTask& task = context.task(1);
  context.throttle("try", context.contest().rules().submissions_per_minute);
  context.app.judging.try_out(
      *context.member(), upload_of(context, task),
      context.field("on") == "input" ? std::optional(context.field("input")) : std::nullopt,
      printable(context.field("tag"), kLongestTag));
  return context.go_to(link_to(task));
}

Response save_draft(ContestRequest& context) {
  const ContestTask& task = context.task(1);
  context.throttle("draft", kDraftsAMinute);
  const store::Draft draft{
      context.contest().language(context.field("language")) ? context.field("language") : "",
      valid_utf8(context.field("source"))};
  if (draft.source.size() > contest::kLargestSubmission.size())
    throw Refusal(Refusal::Kind::too_large, tr("The draft is too large to keep."));
  return context.later(context.app.draft_work,
                       [&context, draft, username = context.member()->username, id = task.id,
                        link = link_to(task)]() -> RequestContext::Step {
                         context.app.draft_store.put_draft(username, id, draft);
                         return [&context, link] { return context.go_to(link); };
                       });
}

}  // namespace

ContestRoutes problem_routes() {
  using enum Access;
  return {{"GET", "/", member, home},
          {"GET", "/problems/*", member, problem_page},
          {"GET", "/problems/*/statement.pdf", member, statement_pdf},
          {"GET", "/problems/*/samples/*", member, sample},
          {"GET", "/problems/*/files/*", member, attachment},
          {"POST", "/problems/*/submit", member, submit},
          {"POST", "/problems/*/try", member, try_out},
          {"POST", "/problems/*/draft", member, save_draft}};
}

}  // namespace judge::web
