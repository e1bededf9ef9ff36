#pragma once

#include "classroom/identify.hpp"
#include "classroom/mapping.hpp"

namespace judge::classroom {

/// A program that could be a student's answer to a task.
struct Candidate {
  HandIn hand_in;
  /// That of its main file, less any number that a platform added to tell it from an earlier upload.
  std::string name;
  TaskFinder::Evidence evidence = TaskFinder::Evidence::only_task;
  bool can_start = true;
  /// The assignment file says that this file is for this task. If its name says so too, that is a choice.
  bool ruled = false;
  bool chosen = false;
  /// As in StudentFinder::Found.
  std::string place{};
};

/// Of one student's programs for one task, adds to `mapping` those to be graded, and accounts for the rest.
void choose_attempts(std::vector<Candidate> candidates, bool best_counts, bool has_roster, Mapping& mapping);

}  // namespace judge::classroom
