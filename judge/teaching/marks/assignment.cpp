#include "marks/assignment.hpp"

namespace judge::marks {

Scheme Assignment::scheme() const {
  Scheme scheme{.scoring = scoring, .deadline = deadline, .max_attempts = max_attempts, .rubric = rubric};
  for (const Task& task : tasks)
    scheme.problems.push_back({task.problem.id, task.points, task.max_attempts, task.rubric});
  return scheme;
}

}  // namespace judge::marks
