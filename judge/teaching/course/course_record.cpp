// The stored form of a course. Enumerations are stored by position.

#include "course/course_record.hpp"

#include "base/record.hpp"
#include "jobs/entry_fields.hpp"
#include "tables/course_tables.hpp"
#include "tables/people_tables.hpp"

namespace judge::course {
namespace {

constexpr int kRecordFormat = 1;

/// The part of an activity that is stored under the key "homework".
struct SetWork {
  Activity& activity;
};

struct CourseFields : jobs::EntryFields, contest::RuleFields {
  using contest::RuleFields::fields;
  using jobs::EntryFields::fields;

  static void fields(Account& account, auto visit) {
    visit("username", account.username);
    visit("name", account.name);
    visit("role", account.role);
    visit("sections", account.sections);
    visit("team", account.team);
  }
  static void fields(marks::Deadline& deadline, auto visit) {
    visit("due", deadline.due.moment);
    visit("zone", deadline.due.zone.name);
    visit("share", deadline.penalty.share);
    visit("unit", deadline.penalty.unit);
    visit("count", deadline.penalty.count);
    visit("untimed_on_time", deadline.is_untimed_on_time);
  }
  static void fields(marks::Criterion& criterion, auto visit) {
    visit("name", criterion.name);
    visit("points", criterion.points);
  }
  static void fields(marks::Scheme::Item& item, auto visit) {
    visit("problem", item.problem);
    visit("points", item.points);
    visit("max_attempts", item.max_attempts);
    visit("rubric", item.rubric);
  }
  static void fields(marks::Scheme& scheme, auto visit) {
    visit("problems", scheme.problems);
    // Release 1.1.0 stored only this.
    bool is_best = scheme.scoring == marks::Scoring::best;
    visit("best_attempt", is_best);
    if (is_best) scheme.scoring = marks::Scoring::best;
    visit("scoring", scheme.scoring);
    visit("deadline", scheme.deadline);
    visit("max_attempts", scheme.max_attempts);
    visit("rubric", scheme.rubric);
    visit("edition", scheme.edition);
  }
  static void fields(marks::Adjustment& adjustment, auto visit) {
    visit("student", adjustment.student);
    visit("problem", adjustment.problem);
    visit("points", adjustment.points);
    visit("replaces", adjustment.replaces);
    visit("note", adjustment.note);
    visit("criterion", adjustment.criterion);
    visit("excuses", adjustment.excuses);
  }
  static void fields(BankLabels& labels, auto visit) {
    visit("tags", labels.tags);
    visit("level", labels.level);
    visit("practice", labels.is_for_practice);
  }
  static void fields(Draw& draw, auto visit) {
    visit("count", draw.rule.count);
    visit("tags", draw.rule.tags);
    visit("level", draw.rule.level);
    visit("item", draw.rule.item);
    visit("place", draw.rule.place);
    visit("picks", draw.picks);
  }
  static void fields(marks::Understanding& asked, auto visit) {
    visit("questions", asked.questions);
    visit("points", asked.points);
    visit("about", asked.about);
  }
  static void fields(ActivityProblem& problem, auto visit) {
    visit("id", problem.id);
    visit("version", problem.version);
    visit("rejudges", problem.rejudges);
    visit("revision", problem.revision);
    visit("draw", problem.draw, UnlessEmpty());
    visit("labels", problem.labels, UnlessEmpty());
    visit("stamp", problem.stamp, UnlessEmpty());
  }
  static void fields(SetWork& work, auto visit) {
    Activity& activity = work.activity;
    visit("problems", activity.problems);
    visit("scheme", activity.scheme);
    visit("languages", activity.languages);
    visit("flags", activity.flags);
    visit("encoding", activity.encoding);
    visit("show_tests", activity.disclosure);
    visit("hints", activity.hints);
    visit("zone", activity.zone.name);
    visit("extensions", activity.extensions);
    visit("handed_in", activity.handed_in);
    visit("adjustments", activity.adjustments);
  }
  static void fields(SourceFile& file, auto visit) {
    visit("path", file.path);
    visit("sha256", file.digest);
  }
  static void fields(Exam& exam, auto visit) { visit("networks", exam.networks); }
  static void fields(Activity& activity, auto visit) {
    visit("id", activity.id);
    visit("title", activity.title);
    visit("opens", activity.opens);
    visit("closes", activity.closes);
    visit("sections", activity.sections);
    visit("weight", activity.weight);
    visit("file", activity.file);
    SetWork work{activity};
    visit("homework", work);
    visit("contest", activity.contest);
    visit("text", activity.text);
    visit("exam", activity.exam);
    visit("students", activity.students);
    visit("replaces", activity.replaces);
    visit("replaced_for", activity.replaced_for);
    visit("groups", activity.is_for_teams);
    visit("deadlines", activity.section_deadlines);
    visit("max_size", activity.max_size);
    visit("draws", activity.draws);
    visit("understanding", activity.understanding);
    visit("feedback", activity.feedback);
    visit("description", activity.description);
  }
  static void fields(Course& course, auto visit) {
    visit("id", course.id);
    visit("name", course.name);
    visit("lone_contest", course.is_lone_contest);
    visit("zone", course.zone.name);
    visit("encoding", course.encoding);
    visit("late_days", course.late_days);
    visit("submissions_per_minute", course.submissions_per_minute);
    visit("chinese", course.chinese);
    visit("trusted_proxies", course.trusted_proxies);
    visit("file", course.file);
    visit("accounts_file", course.accounts_file);
    visit("people", course.people);
    visit("former", course.former);
    visit("from_platforms", course.from_platforms);
    visit("activities", course.activities);
    visit("languages", course.languages);
    visit("rejudges", course.rejudges);
    visit("practice", course.practice);
    visit("picks", course.picks);
  }
};

}  // namespace

std::string encode(const Course& course) {
  return Record<CourseFields>().encode(course, kRecordFormat);
}

std::optional<Course> load_course(const tables::Store& store) {
  const std::optional<std::string> definition = tables::CourseTables(store).definition();
  if (!definition) return std::nullopt;
  auto course = Record<CourseFields>().decode<Course>(*definition, kRecordFormat);
  for (const tables::EnrolledPerson& each : tables::PeopleTables(store).enrolled())
    (each.is_listed ? course.people : course.former)
        .push_back(
            {each.username, each.name, static_cast<people::Role>(each.role), each.sections, each.team});
  course.index_people();
  return course;
}

void save_course(const tables::Store& store, Course course) {
  std::vector<tables::EnrolledPerson> enrolled;
  for (std::vector<Account>* list : {&course.people, &course.former}) {
    for (const Account& each : *list)
      enrolled.push_back({each.username, each.name, static_cast<std::int64_t>(each.role), each.sections,
                          list == &course.people, each.team});
    list->clear();
  }
  tables::PeopleTables(store).enrol(enrolled);
  tables::CourseTables(store).put_definition(course.id, encode(course));
}

}  // namespace judge::course
