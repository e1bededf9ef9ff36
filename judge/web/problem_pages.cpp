// The list of problems, and each one's statement, editor and trial runs.

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/message.hpp"
#include "check/convention.hpp"
#include "report/class_report.hpp"
#include "report/statement.hpp"
#include "web/views.hpp"
#include "web/visit.hpp"

namespace judge::web {
namespace {

using contest::Contest;
using contest::Task;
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

Json statement_view(contest::Shelved& shelved, const Task& task, bool chinese) {
  const Problem& problem = shelved.problem();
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
                               {"input", sample_view(shelved.input(test), link + ".in")},
                               {"answer", sample_view(shelved.answer(test), link + ".ans")}});
  }
  for (const auto& [name, file] : problem.attachments)
    view["attachments"].push_back(
        {{"name", name}, {"file", link_to(task) + "/files/" + percent_encoded(name)}});
  return view;
}

/// The reader's own standing on a problem, by the results that they may see.
Json progress_view(const Contest& contest, const Task& task, const contest::Member& reader) {
  std::vector<contest::Attempt> attempts;
  bool solved_in_practice = false;
  for (const std::int64_t number : reader.submissions) {
    const contest::Submission& submission = *contest.submission(number);
    if (submission.problem != task.id) continue;
    const contest::Outcome* const outcome =
        contest.shows_result_to(&reader, submission) ? contest.outcome(submission) : nullptr;
    if (submission.counts) attempts.push_back({0, 0, submission.time, outcome ? &outcome->mark : nullptr});
    if (!submission.counts && outcome != nullptr && outcome->mark.verdict == Verdict::AC)
      solved_in_practice = true;
  }
  if (attempts.empty() && !solved_in_practice) return nullptr;
  const contest::Cell cell =
      contest::standings(contest.rules(), std::array<std::size_t, 1>{0}, 1, attempts)[0].cells[0];
  return {{"solved", cell.solved || solved_in_practice},
          {"in_practice", !cell.solved && solved_in_practice},
          {"open", !cell.solved && !solved_in_practice && cell.pending > 0},
          {"tries", attempts.size()},
          {"score", classroom::points_text(cell.score)}};
}

Response home(Visit& visit) {
  const Contest& contest = visit.contest();
  Json tasks = tasks_view(contest, visit.member);
  for (std::size_t index = 0; index < tasks.size(); ++index) {
    const Task& task = contest.tasks()[index];
    const Limits& limits = visit.app.shelved(task).problem().limits;
    tasks[index].update({{"progress", progress_view(contest, task, *visit.member)},
                         {"limits", to_string(limits.time) + " · " + to_string(limits.memory)}});
  }
  const contest::Span length = contest.length_for(visit.member);
  const contest::Span frozen_for = length - contest.timeline().freeze_point().value_or(length);
  return visit.page("home.html", tr("Problems"),
                    {{"tasks", tasks},
                     {"length", clock_text(length)},
                     {"penalty", contest.rules().penalty.count()},
                     {"freeze", frozen_for > contest::Span()
                                    ? Json(std::chrono::ceil<std::chrono::minutes>(frozen_for).count())
                                    : Json()}},
                    "problems");
}

Json trial_view(const Visit& visit, const Task& task) {
  if (visit.app.host.is_trying(*visit.member)) return {{"busy", true}};
  const std::optional<contest::Trial> trial = visit.app.host.last_trial(*visit.member);
  if (!trial || (trial->problem != task.id && trial->verdict != Verdict::JE)) return nullptr;
  const Problem& problem = visit.app.shelved(task).problem();
  Json runs = Json::array();
  for (const contest::Trial::Run& run : trial->runs) {
    const Judgement& judgement = run.result.judgement;
    const Message message = visit.is_teacher() ? judgement.message : message_for_student(judgement, problem);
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
Json languages_view(const Visit& visit, const Task& task, std::string usual) {
  const std::vector<std::int64_t>& own = visit.member->submissions;
  if (usual.empty()) usual = own.empty() ? "cpp" : visit.contest().submission(own.back())->language;
  const testgen::ProblemPrograms& programs = visit.app.shelved(task).programs();
  Json list = Json::array();
  for (const contest::LanguageEntry& language : visit.contest().languages()) {
    if (!programs.takes(programs.engine().languages.named(language.id))) continue;
    list.push_back({{"id", language.id},
                    {"name", language.name},
                    {"extensions", join(language.extensions, " ")},
                    {"usual", language.id == usual}});
  }
  return list;
}

Response problem_page(Visit& visit) {
  const Contest& contest = visit.contest();
  const Task& task = visit.task(1);
  Json& statement = visit.app.statements[{task.current.edition.snapshot, visit.chinese()}];
  if (statement.is_null()) statement = statement_view(visit.app.shelved(task), task, visit.chinese());
  Json recent = Json::array();
  for (auto number = visit.member->submissions.rbegin();
       number != visit.member->submissions.rend() && recent.size() < kRecentShown; ++number) {
    if (contest.submission(*number)->problem == task.id)
      recent.push_back(submission_view(contest, *contest.submission(*number), *visit.member));
  }
  Json tasks = tasks_view(contest, visit.member);
  tasks[task.index]["current"] = true;
  const std::optional<Message> objection = visit.app.host.objection_to(*visit.member);
  const store::Draft draft = visit.app.store.draft(visit.member->username, task.id).value_or(store::Draft());
  const Message& title = task.current.edition.title;
  return visit.page("problem.html",
                    {task.label() + ". " + title.en, task.label() + ". " + title.in_chinese()},
                    {{"task", task_view(task)},
                     {"tasks", tasks},
                     {"statement", statement},
                     {"languages", languages_view(visit, task, draft.language)},
                     {"draft", draft.source},
                     {"objection", objection ? view_of(*objection) : Json()},
                     {"nonce", random_token()},
                     {"trial", trial_view(visit, task)},
                     {"has_recent", !recent.empty()},
                     {"recent", recent}},
                    "problems");
}

Response statement_pdf(Visit& visit) {
  const Statement* const statement =
      report::statement_for(visit.app.shelved(visit.task(1)).problem(), visit.chinese() ? "zh" : "en");
  if (statement == nullptr || statement->form != Statement::Form::pdf) refuse_as_missing();
  // The usual policy would stop the browser's own viewer.
  return {200,
          "application/pdf",
          http::body_of(read_file(statement->file, kLargestDownload)),
          {{"Content-Security-Policy", "frame-ancestors 'none'"}}};
}

Response sample(Visit& visit) {
  contest::Shelved& shelved = visit.app.shelved(visit.task(1));
  const std::vector<std::size_t> tests = samples_of(shelved.problem());
  const fs::path name = visit.path[3];
  const std::size_t number = parse_number<std::size_t>(name.stem().native()).value_or(0);
  if (number == 0 || number > tests.size()) refuse_as_missing();
  return download(name.filename(), (name.extension() == ".in" ? shelved.input(tests[number - 1])
                                                              : shelved.answer(tests[number - 1]))
                                       .contents());
}

Response attachment(Visit& visit) {
  const std::map<std::string, fs::path>& attachments = visit.app.shelved(visit.task(1)).problem().attachments;
  const auto found = attachments.find(visit.path[3]);
  if (found == attachments.end()) refuse_as_missing();
  return download(fs::path(found->first).filename(), read_file(found->second, kLargestDownload));
}

/// An uploaded file comes in Base64, so that its bytes arrive as they were saved.
contest::Entry entry_of(const Visit& visit, const Task& task) {
  contest::Entry entry{task.id, visit.field("language")};
  const contest::LanguageEntry* const language = visit.contest().language(entry.language);
  const std::string source =
      visit.field("upload").empty() ? visit.field("source") : from_base64(visit.field("upload")).value_or("");
  entry.files["solution" + (language ? language->extensions.front() : "")] =
      trim(source).empty() ? "" : source;
  // The same page may go on to send another program.
  if (!visit.field("nonce").empty())
    entry.nonce = sha256(visit.field("nonce") + entry.language + source).substr(0, 16);
  return entry;
}

Response submit(Visit& visit) {
  const Task& task = visit.task(1);
  visit.throttle("submit", visit.contest().rules().submissions_per_minute);
  const std::int64_t number = visit.app.host.submit(*visit.member, entry_of(visit, task)).number;
  return visit.go_to(fmt::format("/submissions/{}", number));
}

Response try_out(Visit& visit) {
  const Task& task = visit.task(1);
  visit.throttle("try", visit.contest().rules().submissions_per_minute);
  visit.app.host.try_out(*visit.member, entry_of(visit, task),
                         visit.field("on") == "input" ? std::optional(visit.field("input")) : std::nullopt,
                         printable(visit.field("tag"), kLongestTag));
  return visit.go_to(link_to(task));
}

Response save_draft(Visit& visit) {
  const Task& task = visit.task(1);
  visit.throttle("draft", kDraftsAMinute);
  const store::Draft draft{visit.contest().language(visit.field("language")) ? visit.field("language") : "",
                           valid_utf8(visit.field("source"))};
  if (draft.source.size() > contest::kLargestSubmission.size())
    throw Refusal(Refusal::Kind::too_large, tr("The draft is too large to keep."));
  return visit.later(visit.app.drafting,
                     [&visit, draft, username = visit.member->username, id = task.id,
                      link = link_to(task)]() -> Visit::Step {
                       visit.app.draft_store.put_draft(username, id, draft);
                       return [&visit, link] { return visit.go_to(link); };
                     });
}

}  // namespace

Routes problem_routes() {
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
