#include "web/course/problem_copies.hpp"

#include "authoring/saving.hpp"
#include "base/record.hpp"
#include "course/judging.hpp"
#include "people/roster.hpp"
#include "web/course/build_stamp.hpp"

namespace judge::web {
namespace {

constexpr int kCopiesFormat = 1;

struct CopyFields {
  static void fields(FoundCopies& value, auto visit) {
    visit("groups", value.groups);
    visit("warning", value.warning);
  }
  static void fields(report::SimilarGroup& value, auto visit) {
    visit("problem", value.problem);
    visit("title", value.title);
    visit("members", value.members);
    visit("pairs", value.pairs);
  }
  static void fields(report::SimilarPair& value, auto visit) {
    visit("score", value.score);
    visit("sides", value.sides);
    visit("evidence", value.evidence);
  }
  static void fields(report::SimilarPair::Side& value, auto visit) {
    visit("author", value.author);
    visit("origin", value.origin);
    visit("listing", value.listing);
  }
  static void fields(report::Author& value, auto visit) {
    visit("id", value.id);
    visit("label", value.label);
    visit("is_of_earlier_year", value.is_of_earlier_year);
  }
};

}  // namespace

ProblemCopies::ProblemCopies(Services& services, const course::Course& course,
                             const course::Activity& activity, const course::ActivityProblem& problem,
                             const fs::path& earlier_years)
    : services_(services),
      course_(course),
      activity_(activity),
      problem_(problem),
      earlier_years_(earlier_years) {}

void ProblemCopies::add(const people::Account& student, const course::ActivityMarks& marked,
                        const tables::JudgedHandIn& hand_in) {
  // Practice after a contest may well follow a solution that the teacher has shown.
  if (activity_.contest && !marked.dates.counts(hand_in)) return;
  // A team's hand-in is its sender's, while they are in the course.
  if (hand_in.student != student.username && course_.account(hand_in.student) != nullptr) return;
  partners_[student.username] = marked.partners;
  const tables::JudgementRow* const judgement = hand_in.judgement(problem_.revision);
  const bool is_timed = hand_in.timing == tables::HandIn::Timing::exact;
  const bool counts = hand_in.digest == marked.mark_of(problem_).program;
  const bool is_wrong = judgement != nullptr && judgement->verdict == Verdict::WA;
  listed_.push_back({&student,
                     hand_in.id,
                     {fmt::format("#{}", hand_in.number()),
                      is_timed ? std::optional(hand_in.arrived) : std::nullopt, counts},
                     is_wrong});
  listed_digest_.add(student.username)
      .add_all(marked.partners)
      .add(student.name)
      .add(to_string(hand_in.arrived, course_.zone));
  listed_digest_.add(fmt::format("{} {} {} {} {:d}{:d}{:d}", hand_in.number(), hand_in.digest,
                                 hand_in.language, hand_in.arrived.time_since_epoch().count(), is_timed,
                                 counts, is_wrong));
  latest_id_ = std::max(latest_id_, hand_in.id);
}

FoundCopies ProblemCopies::find(const tables::Store& store, const Cache& cache,
                                report::ReadPrograms& known) const {
  const std::string key = cache_key();
  if (const std::optional<FileSet> kept = cache.load(key))
    return Record<CopyFields>().decode<FoundCopies>(kept->at("copies"), kCopiesFormat);
  FoundCopies found = search(store, known);
  cache.store(key, FileSet{{"copies", Record<CopyFields>().encode(found, kCopiesFormat)}});
  return found;
}

std::string ProblemCopies::cache_key() const {
  Fingerprint key;
  key.add(build_stamp()).add(listed_digest_.hex()).add(problem_.version.snapshot);
  key.add(std::to_string(problem_.revision)).add(activity_.encoding);
  key.add(earlier_years_.empty() ? "" : authoring::version_of(earlier_years_ / problem_.id));
  for (const toolchain::Language& language : services_.snapshots.engine().languages.all())
    key.add(language.id).add_all(language.extensions).add(std::to_string(static_cast<int>(language.syntax)));
  return key.hex();
}

FoundCopies ProblemCopies::search(const tables::Store& store, report::ReadPrograms& known) const {
  const toolchain::Languages& languages = services_.snapshots.engine().languages;
  report::CopySearch search(services_.snapshots.get(problem_.version.snapshot, store)->problem(), {},
                            course_.zone);
  for (const ListedAttempt& each : listed_) {
    const auto read = [&] {
      const tables::JudgedHandIn hand_in = tables::CourseTables(store).hand_in(each.id).value();
      return report::ReadProgram(
          stored_program(store, activity_, hand_in, languages),
          each.is_wrong ? result_of(store, activity_, hand_in).value() : grade::Result());
    };
    const std::string name =
        fmt::format("{} {} {}", each.id, each.is_wrong ? problem_.revision : 0, activity_.encoding);
    search.add({each.student->username, people::Student{each.student->username, each.student->name}.label(),
                false, partners_.at(each.student->username)},
               known.get(name, read), each.provenance);
  }
  std::optional<Message> warning =
      earlier_years_.empty() ? std::nullopt : search.add_earlier_years(earlier_years_, languages, known);
  return {search.groups(), std::move(warning)};
}

}  // namespace judge::web
