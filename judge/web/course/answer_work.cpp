#include "web/course/answer_work.hpp"

#include "base/hash.hpp"
#include "course/judging.hpp"
#include "grade/sound_program.hpp"
#include "tables/drafts.hpp"
#include "web/course/hand_in.hpp"

namespace judge::web {
namespace {

using course::Answering;

constexpr std::size_t kMostTicks = 50;

Strings texts_in(const RequestBody& value, const Question& question) {
  Strings texts;
  refuse_unless(
      !value.is_array() || (question.has_choices() && value.size() <= kMostTicks) || value.size() < 2,
      Refusal::Kind::invalid, tr("The answer to {} must be one text.", question.id));
  for (const RequestBody& item : value.is_array() ? value : RequestBody::array({value})) {
    refuse_unless(!item.is_structured(), Refusal::Kind::invalid,
                  tr("The answer to {} must be one text.", question.id));
    if (item.is_null()) continue;
    const std::string text = item.is_string() ? item.get<std::string>() : item.dump();
    refuse_unless(text.size() <= grade::kLongestAnswer.size(), Refusal::Kind::too_large,
                  tr("An answer can have at most {}.", to_string(grade::kLongestAnswer)));
    if (!trim(text).empty()) texts.push_back(text);
  }
  return texts;
}

}  // namespace

toolchain::Submission stored_answers(const tables::Store& store, const course::Activity& activity,
                                     const tables::HandIn& hand_in) {
  const jobs::JobRequest request = request_for(activity, *activity.problem(hand_in.problem), hand_in.language,
                                               course::source_of(store, hand_in.id));
  return jobs::program_of(toolchain::answers_language(), request.files, request.encoding);
}

AnswerWork::AnswerWork(const CourseRequest& context, const tables::Store& store,
                       const course::Activity& its_activity, const course::ActivityProblem& its_problem,
                       const people::Account& its_owner, const tables::JudgedHandIn* chosen)
    : activity(its_activity),
      problem(its_problem),
      owner(its_owner),
      loaded(context.services.snapshots.get(problem.version.snapshot, store)),
      term(context.marker(store).term_of(owner)),
      stored(chosen),
      context_(context),
      store_(store),
      reader_(activity.is_for_teams && !owner.team.empty() ? owner.team : owner.username) {
  for (const tables::JudgedHandIn& each : term.record.hand_ins) {
    if (chosen == nullptr && each.activity == activity.id && each.problem == problem.id &&
        each.language == toolchain::kAnswersId && marked.dates.counts(each))
      stored = &each;
  }
  const std::optional<marks::AttemptId>& counted = marked.mark_of(problem).attempt;
  if (chosen == nullptr && stored != nullptr && phase == Answering::immediate && counted)
    stored = term.record.hand_in(*counted);
  if (stored != nullptr) {
    start_from(*stored);
  } else if (problem.is_own_work()) {
    ask_about_own_work();
  } else {
    questions = as_asked_of(set().questions, reader_);
  }
}

bool AnswerWork::is_open_elsewhere() const {
  return !problem.is_own_work() && !course::is_sealed(marked.answering_of(problem)) &&
         std::ranges::any_of(term.activities, [&](const course::ActivityMarks& other) {
           const course::ActivityProblem* const same = other.activity->problem(problem.id);
           return other.counts() && contains(other.problems, same) &&
                  other.answering_of(*same) == Answering::open;
         });
}

void AnswerWork::start_from(const tables::JudgedHandIn& hand_in) {
  const toolchain::Submission submission = stored_answers(store_, activity, hand_in);
  const auto asked = submission.files.find(grade::kAskedFile);
  // What came in a download was answered from the handout.
  const bool is_from_site = asked != submission.files.end();
  questions = grade::questions_for(set(), is_from_site ? asked->second : "", is_from_site ? reader_ : "");
  try {
    answers = stored_answers_ = grade::read_sheet_of(submission, set()).answers;
  } catch (const InputError&) {
    answers.clear();  // Its result says why.
  }
  version = hand_in.id;
  if (context_.is_staff() || (!course::is_sealed(phase) && context_.shown_in(activity).result))
    result = result_of(store_, activity, hand_in);
}

void AnswerWork::ask_about_own_work() {
  const course::OwnWork work = own_work_of(store_, activity, term, owner.username);
  is_awaited = !work.is_ready;
  for (const tables::JudgedHandIn* program :
       is_awaited ? work.programs : std::vector<const tables::JudgedHandIn*>())
    queue_own_questions(store_, context_.course(), *program, owner.username, course::Urgency::awaited);
  if (work.questions.empty() ||
      grade::asked_text(set(), work.questions) == grade::asked_text(set(), questions))
    return;
  is_asked_anew = stored != nullptr;
  questions = work.questions;
  answers.clear();
}

void AnswerWork::resume() {
  if (problem.is_own_work() && stored != nullptr && phase != Answering::shown) ask_about_own_work();
  if (course::is_sealed(phase)) return;
  const tables::Draft draft = tables::Drafts(store_, activity.id, owner.username, problem.id).current();
  version = draft.version;
  if (draft.text.language != toolchain::kAnswersId || first_line(draft.text.source) != "# " + basis()) return;
  try {
    answers = grade::parse_answers(draft.text.source, grade::kAnswersFile);
  } catch (const InputError&) {
    return;  // A script has stored something else there.
  }
  std::erase_if(answers, [&](const auto& each) {
    return std::ranges::count(questions, each.first, &Question::id) == 0;
  });
}

void AnswerWork::change(const RequestBody& given) {
  refuse_unless(given.is_object(), Refusal::Kind::invalid,
                {"answers must map the ids of questions to answers."});
  refuse_unless(!questions.empty() && !is_awaited, Refusal::Kind::conflict,
                tr("There are no questions to answer yet."));
  for (const auto& [id, value] : given.items()) {
    const auto question = std::ranges::find(questions, id, &Question::id);
    refuse_unless(question != questions.end(), Refusal::Kind::invalid,
                  tr("There is no question {}. Reload the page.", quotation(id)));
    answers[id] = texts_in(value, *question);
    if (answers[id].empty()) answers.erase(id);
  }
}

std::string AnswerWork::basis() const {
  Fingerprint digest;
  if (problem.is_own_work()) {
    for (const Question& question : questions)
      digest.add(question.text.en).add(question.code).add(question.input);
  }
  for (const Question& question : questions) {
    for (const auto& [name, value] : question.values)
      digest.add(question.id).add(name).add(std::to_string(value));
  }
  return digest.hex().substr(0, 16);
}

std::int64_t AnswerWork::save(CourseRequest& context) const {
  if (course::is_sealed(phase)) return hand_in(context, "").id;
  const tables::Drafts drafts(store_, activity.id, owner.username, problem.id);
  const tables::DraftText text{std::string(toolchain::kAnswersId),
                               fmt::format("# {}\n{}", basis(), grade::answers_text(answers))};
  return drafts.save({text, version}, context.arrived).value_or(version);
}

tables::HandIn AnswerWork::hand_in(CourseRequest& context, const std::string& nonce) const {
  using Admission = tables::HandIn::Admission;
  refuse_unless(!is_withheld, Refusal::Kind::conflict,
                tr("This problem is closed here while you can answer it in another activity."));
  // A page sends a change again if it has had no answer.
  if (phase == Answering::open && stored != nullptr && !is_asked_anew && answers == stored_answers_)
    return *stored;
  intake::GatheredProgram sheet{
      .submission = {&toolchain::answers_language(), {{grade::kAnswersFile, grade::answers_text(answers)}}},
      .asked = grade::asked_text(set(), questions)};
  const std::map<Answering, Admission> admissions{{Answering::immediate, Admission::unrecorded},
                                                  {Answering::open, Admission::answered},
                                                  {Answering::closed, Admission::late},
                                                  {Answering::shown, Admission::practice}};
  return web::hand_in(context, store_, owner, activity, problem, std::move(sheet), nonce,
                      admissions.at(phase));
}

bool AnswerWork::shows_keys() const {
  if (context_.is_staff()) return true;
  // Someone with no answers may yet be given time for them.
  if (stored == nullptr || course::is_sealed(phase) || !context_.shown_in(activity).result) return false;
  // A late program would bring some of the same questions again.
  if (problem.is_own_work() && phase == Answering::shown)
    return !activity.asks_about(activity) || !marked.dates.counts(context_.arrived);
  return activity.disclosure != marks::Disclosure::groups &&
         context_.marker(store_).gate().has_closed_for_all(activity);
}

report::AnswerForm AnswerWork::marked_form() const {
  report::AnswerForm form{
      .questions = questions, .answers = answers, .result = result ? &*result : nullptr, .points = points()};
  for (const Question& question : shows_keys() ? questions : std::vector<Question>()) {
    try {
      form.keys[question.id] = question.kind == Question::Kind::prints
                                   ? Strings{grade::printed_by(loaded->programs(), question)}
                                   : question.key;
    } catch (const Error&) {
      continue;  // The result is a JE, which tells the teacher why.
    }
  }
  return form;
}

}  // namespace judge::web
