#include "marks/assignment.hpp"

namespace judge::marks {

double Assignment::full_marks() const {
  double points = 0;
  for (const Task& task : tasks) points += task.points;
  return points;
}

Scheme Assignment::scheme() const {
  Scheme scheme{.best_attempt = best_attempt, .deadline = deadline};
  for (const Task& task : tasks) scheme.problems.push_back({task.problem.id, task.points});
  return scheme;
}

}  // namespace judge::marks
