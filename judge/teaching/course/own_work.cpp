#include "course/own_work.hpp"

#include "base/hash.hpp"
#include "course/judging.hpp"

namespace judge::course {
namespace {

/// Whoever hands in at the last minute still needs time for the questions.
constexpr auto kTimeAfterHomework = std::chrono::days(1);
constexpr auto kTimeNeededInExam = std::chrono::minutes(5);

bool can_run(Verdict verdict) {
  return verdict != Verdict::CE && verdict != Verdict::JE;
}

OwnWork programs_asked_about(const Activity& activity, const TermMarks& term, const std::string& student) {
  OwnWork work;
  std::map<std::pair<bool, std::string>, const tables::JudgedHandIn*> in_order;
  for (const ActivityMarks& marked : term.activities) {
    for (std::size_t at = 0; at < marked.problems.size() && activity.asks_about(*marked.activity); ++at) {
      const ActivityProblem& problem = *marked.problems[at];
      const std::optional<marks::AttemptId>& counted = marked.marks.marks[at].attempt;
      if (!counted || problem.version.takes_answers) continue;
      const tables::JudgedHandIn* const hand_in = term.record.hand_in(*counted);
      const tables::JudgementRow* const judgement = hand_in->judgement(problem.revision);
      if (judgement == nullptr) work.is_ready = false;
      if (judgement != nullptr && can_run(judgement->verdict))
        in_order[{judgement->verdict != Verdict::AC, sha256(student + "/" + problem.id)}] = hand_in;
    }
  }
  for (const auto& [order, hand_in] : in_order) work.programs.push_back(hand_in);
  return work;
}

/// Takes one from each in turn. Those about one program stay together.
std::vector<Question> dealt_from(std::vector<std::vector<Question>> made, std::size_t count) {
  std::vector<std::vector<Question>> taken(made.size());
  for (std::size_t turn = 0; turn < count * made.size(); ++turn) {
    std::vector<Question>& left = made[turn % made.size()];
    std::size_t total = 0;
    for (const std::vector<Question>& each : taken) total += each.size();
    if (left.empty() || total == count) continue;
    taken[turn % made.size()].push_back(std::move(left.front()));
    left.erase(left.begin());
  }
  std::vector<Question> questions;
  for (const std::vector<Question>& each : taken) append(questions, each);
  for (std::size_t number = 0; Question & question : questions) {
    question.id = std::to_string(++number);
    question.points = 100.0 / static_cast<double>(questions.size());
  }
  return questions;
}

std::optional<Moment> latest_of(const std::vector<const tables::JudgedHandIn*>& programs) {
  std::optional<Moment> latest;
  for (const tables::JudgedHandIn* program : programs)
    latest = std::max(latest, std::optional(program->arrived));
  return latest;
}

bool has_program_from_before(Moment end, const Activity& asker, const TermMarks& term) {
  return std::ranges::any_of(term.record.hand_ins, [&](const tables::JudgedHandIn& each) {
    return each.activity == asker.understanding.value().about && each.language != toolchain::kAnswersId &&
           each.arrived <= end;
  });
}

/// Whether unanswered questions may be so because the student had no time for them.
bool came_too_late(const OwnWork& work, const ActivityMarks& found, const TermMarks& term,
                   const AnswerGate& gate, Moment now) {
  const Activity& activity = *found.activity;
  const std::optional<Moment> handed_in = latest_of(work.programs);
  if (!handed_in) return false;
  if (activity.asks_about(activity) && !activity.exam)
    return found.answering == Answering::shown && gate.released_at(activity) &&
           gate.released_at(activity) < *handed_in + kTimeAfterHomework;
  const std::optional<Moment> end = found.dates.end_of_answers();
  // A download's times do not say when it reached the site.
  const bool may_be_newer =
      std::ranges::count(work.programs, tables::HandIn::Admission::brought_in, &tables::HandIn::admission) >
          0 &&
      std::ranges::count(term.record.hand_ins, activity.id, &tables::HandIn::activity) > 0;
  return end && *end < now && (may_be_newer || *handed_in > *end - kTimeNeededInExam);
}

}  // namespace

OwnWork own_work_of(const tables::Store& store, const Activity& activity, const TermMarks& term,
                    const std::string& student) {
  OwnWork work = programs_asked_about(activity, term, student);
  const int count = activity.understanding.value().questions;
  std::vector<std::vector<Question>> made;
  for (const tables::JudgedHandIn* program : work.programs) {
    if (std::ssize(made) == count) break;
    const std::optional<std::string> record =
        store.result(to_string(jobs::AskingJob{student, program->id, count}));
    if (!record) work.is_ready = false;
    if (record && !record->empty()) made.push_back(jobs::decode_questions(*record));
  }
  if (work.is_ready) work.questions = dealt_from(std::move(made), static_cast<std::size_t>(count));
  return work;
}

void queue_own_questions(const tables::Store& store, const Course& course,
                         const tables::JudgedHandIn& program, const std::string& student, Urgency urgency) {
  const Activity& subject = *course.activity(program.activity);
  const ActivityProblem& problem = *subject.problem(program.problem);
  const tables::JudgementRow* const judgement = program.judgement(problem.revision);
  if (problem.version.takes_answers || judgement == nullptr || !can_run(judgement->verdict)) return;
  for (const Activity& asker : course.activities) {
    if (!asker.asks_about(subject)) continue;
    const jobs::AskingJob job{student, program.id, asker.understanding.value().questions};
    if (urgency == Urgency::awaited) store.queue().withdraw(to_string(job), tables::Priority::search);
    // In the other order, a job that ended meanwhile would be done again.
    if (store.queue().has(to_string(job)) || store.result(to_string(job))) continue;
    jobs::JobRequest request = request_for(subject, problem, program.language, source_of(store, program.id));
    request.kind = jobs::JobRequest::Kind::ask;
    request.result = store.result(to_string(grading_job(subject, program))).value_or("");
    store.queue().add(job_for(
        job, student, urgency == Urgency::awaited ? tables::Priority::explanation : tables::Priority::search,
        request));
  }
}

void queue_own_questions(const tables::Store& store, const Course& course, const TermMarks& term,
                         const std::string& student) {
  for (const Activity& activity : course.activities) {
    for (const tables::JudgedHandIn* program : programs_asked_about(activity, term, student).programs)
      queue_own_questions(store, course, *program, student, Urgency::in_advance);
  }
}

void settle_own_work(const tables::Store& store, const TermMarks& term, const std::string& student,
                     const AnswerGate& gate, Moment now, ActivityMarks& found) {
  const Activity& activity = *found.activity;
  marks::Mark& mark = found.marks.marks.back();
  const std::optional<Moment> end = found.dates.end_of_answers();
  const bool is_over = end && *end < now;
  const bool asks_about_itself = activity.asks_about(activity);
  const std::optional<Moment> handed_in = latest_of(programs_asked_about(activity, term, student).programs);
  if (asks_about_itself && is_over && handed_in && now <= *handed_in + kTimeAfterHomework && !activity.exam &&
      found.answering != Answering::immediate && !gate.released_at(activity) &&
      !contains(found.told, found.problems.back()->id))
    found.own_questions_until = *handed_in + kTimeAfterHomework;
  if (mark.attempt || mark.is_set_by_hand) return;
  const bool had_no_program = !asks_about_itself && is_over && !has_program_from_before(*end, activity, term);
  const OwnWork work = had_no_program ? OwnWork() : own_work_of(store, activity, term, student);
  if (!work.is_ready) {
    mark.pending = tr("the questions about the student's own program are being made");
  } else if (work.questions.empty() && (!asks_about_itself || !work.programs.empty() || is_over)) {
    found.excuses_own_work = true;
    found.max_score -= activity.scheme.problems.back().points;
  } else if (came_too_late(work, found, term, gate, now)) {
    mark.pending = tr("the program came too late for the questions about it");
  }
}

}  // namespace judge::course
