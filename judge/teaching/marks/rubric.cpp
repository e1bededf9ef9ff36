#include "marks/rubric.hpp"

#include <utility>

#include "grade/scoring.hpp"

namespace judge::marks {
namespace {

/// The rubric as it is filled in for one program.
struct FilledRubric {
  std::vector<Adjustment> standing{};
  double points = 0;
  /// Says why the first criterion that nobody has marked is missing.
  Message unmarked{};
  /// Says why points that were given cannot be used.
  Message fault{};

  bool is_complete() const { return unmarked.en.empty() && fault.en.empty(); }
};

FilledRubric filled_for(const Mark& mark, const Contenders& contenders, const Rubric& rubric,
                        const std::vector<const Adjustment*>& given) {
  FilledRubric filled;
  // Other dates may leave no program that counts, and then there is nothing to wait for.
  const bool can_be_marked_again = mark.attempt || rubric.edition == Edition::first;
  for (const Criterion& criterion : rubric.criteria) {
    const auto latest = std::find_if(given.rbegin(), given.rend(), [&](const Adjustment* each) {
      return each->criterion == criterion.name && contenders.was_marked(mark, *each);
    });
    if (latest != given.rend()) {
      const double points = filled.standing.emplace_back(rescaled(**latest, criterion)).points;
      filled.points += points;
      if (points > criterion.points)
        filled.fault = tr("the mark for {} is above its maximum", criterion.name);
    } else if (can_be_marked_again && std::ranges::count(given, criterion.name, &Adjustment::criterion) > 0) {
      filled.fault = tr("{} was marked for another program, and must be marked again", criterion.name);
    } else if (filled.unmarked.en.empty()) {
      filled.unmarked = tr("{} has yet to be marked by hand", criterion.name);
    }
  }
  return filled;
}

double with_points(const Mark& mark, double points) {
  return grade::rounded(mark.score + points * (1 - mark.lateness.penalty.value_or(0)));
}

/// Makes `other` the attempt that counts, and keeps any reason for which the mark is pending.
void count_instead(Mark& mark, const Mark& other) {
  std::tie(mark.attempt, mark.earned, mark.score, mark.lateness) =
      std::tie(other.attempt, other.earned, other.score, other.lateness);
}

/// The first edition gave the leader's points to whichever contender they helped most.
void share_points(Mark& mark, const Contenders& contenders, double points) {
  for (const Contender& each : contenders.all()) {
    if (!each.mark.is_pending() && with_points(each.mark, points) > with_points(mark, points))
      count_instead(mark, each.mark);
  }
}

void prefer_better_marked(Mark& mark, FilledRubric& filled, const Contenders& contenders,
                          const Rubric& rubric, const std::vector<const Adjustment*>& given) {
  for (const Contender& each : contenders.all()) {
    if (each.mark.is_pending() || given.empty()) continue;
    FilledRubric other = filled_for(each.mark, contenders, rubric, given);
    if (!other.is_complete() ||
        with_points(each.mark, other.points) <=
            with_points(mark, filled.is_complete() ? filled.points : points_of(rubric.criteria)))
      continue;
    count_instead(mark, each.mark);
    std::tie(mark.first_copy, mark.program) = std::tie(each.mark.first_copy, each.mark.program);
    filled = std::move(other);
  }
}

/// A rubric that is filled in stands; one that is not could still be given in full.
double ceiling_of(const Contenders& contenders, const Rubric& rubric,
                  const std::vector<const Adjustment*>& given) {
  double ceiling = 0;
  for (const Contender& each : contenders.all()) {
    const FilledRubric filled = filled_for(each.mark, contenders, rubric, given);
    if (!filled.is_complete() && &each != &contenders.hoped_leader()) continue;
    const double points = filled.is_complete() ? filled.points : points_of(rubric.criteria);
    ceiling = std::max(ceiling, each.best_case + with_points({.lateness = each.mark.lateness}, points));
  }
  return grade::rounded(ceiling);
}

}  // namespace

std::vector<Adjustment> add_rubric(Mark& mark, const Contenders& contenders, const Rubric& rubric,
                                   const std::vector<const Adjustment*>& given) {
  FilledRubric filled = filled_for(mark, contenders, rubric, given);
  if (rubric.edition == Edition::first) {
    share_points(mark, contenders, filled.points);
  } else {
    prefer_better_marked(mark, filled, contenders, rubric, given);
  }
  mark.score = with_points(mark, filled.points);
  if (!filled.fault.en.empty()) {
    mark.pending = filled.fault;
  } else if (mark.attempt && !mark.is_pending()) {
    mark.pending = filled.unmarked;
    mark.lacks_rubric = mark.is_pending();
  }
  if (!mark.lateness.penalty && filled.points > 0 && !mark.is_pending())
    mark.pending = why_unknown(mark.lateness);
  if (mark.is_pending()) mark.ceiling = ceiling_of(contenders, rubric, given);
  return std::move(filled.standing);
}

Adjustment rescaled(Adjustment given, const Criterion& criterion) {
  const double out_of = std::exchange(given.out_of, criterion.points).value_or(criterion.points);
  if (out_of > 0 && out_of != criterion.points)
    given.points = grade::rounded(given.points / out_of * criterion.points);
  return given;
}

}  // namespace judge::marks
