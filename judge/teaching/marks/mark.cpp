#include "marks/mark.hpp"

#include <fmt/format.h>

#include <cmath>

#include "grade/scoring.hpp"

namespace judge::marks {

bool Scheme::is_extended_by(Moment own) const {
  return !deadline || own > deadline->due.moment || edition == Edition::first;
}

double points_of(const std::vector<Criterion>& rubric) {
  double sum = 0;
  for (const Criterion& criterion : rubric) sum += criterion.points;
  return sum;
}

std::optional<int> Scheme::max_attempts_of(std::size_t problem) const {
  return problems[problem].max_attempts ? problems[problem].max_attempts : max_attempts;
}

const std::vector<Criterion>& Scheme::rubric_of(std::size_t problem) const {
  return problems[problem].rubric ? *problems[problem].rubric : rubric;
}

bool Scheme::has_rubric() const {
  return std::ranges::any_of(
      problems, [&](const Item& item) { return !(item.rubric ? *item.rubric : rubric).empty(); });
}

double Scheme::full_marks() const {
  double sum = 0;
  for (std::size_t problem = 0; problem < problems.size(); ++problem) sum += max_score(problem);
  return sum;
}

std::string Cell::text() const {
  return score ? points_text(*score) : "";
}

Cell Mark::cell() const {
  if (is_pending() || (!attempt && !is_set_by_hand && score == 0)) return {std::nullopt, is_pending()};
  return {to_two_decimals(score)};
}

double StudentMarks::total() const {
  double sum = 0;
  for (const Adjustment& adjustment : adjustments) sum += adjustment.problem.empty() ? adjustment.points : 0;
  for (const Mark& mark : marks) sum += mark.score;
  return std::max(0.0, grade::rounded(sum));
}

Cell StudentMarks::total_cell() const {
  if (is_excused()) return {};
  return is_pending() ? Cell{std::nullopt, true} : Cell{to_two_decimals(total())};
}

const Adjustment* StudentMarks::given_for(const std::string& problem, const std::string& criterion) const {
  const auto found = std::ranges::find_if(adjustments, [&](const Adjustment& each) {
    return each.problem == problem && each.criterion == criterion;
  });
  return found == adjustments.end() ? nullptr : &*found;
}

bool StudentMarks::has_attempt() const {
  return std::ranges::any_of(marks, [](const Mark& mark) { return mark.attempt.has_value(); });
}

double to_two_decimals(double points) {
  return std::round(points * 100) / 100;
}

std::string points_text(double points) {
  return fmt::format("{}", to_two_decimals(points));
}

}  // namespace judge::marks
