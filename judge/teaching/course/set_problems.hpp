#pragma once

#include "course/course_file.hpp"

namespace judge::course {

/// Gives the activities of a course that is being read their problems, and stores a snapshot of each. The
/// arguments must outlive it. Methods throw InputError.
class ProblemSetter {
 public:
  /// `present` is the course that is in use.
  ProblemSetter(Course& course, const Course& present, const Materials& materials, const tables::Store& store)
      : course_(course), present_(present), materials_(materials), store_(store) {}

  ActivityProblem stored_for(const Activity& activity, const Problem& problem);
  /// With its draws and its questions about students' own programs. The course must have its people.
  void set_homework(Activity& activity, const intake::AssignmentFile& assignment);
  /// For an activity that has its problems: draws for the students who have no paper.
  void draw_for_newcomers(Activity& activity);
  /// A problem that cannot be used is left out. Returns a notice for each.
  std::vector<Message> set_practice(Activity& practice);

 private:
  struct SetProblem {
    ActivityProblem problem;
    marks::Scheme::Item item;
  };
  /// Which of the drawn problems are read from their folders.
  enum class Reading : std::uint8_t { everything, only_new };

  const std::vector<BankEntry>& bank();
  /// Gives the activity these problems, with those that it draws among them.
  void lay_out(Activity& activity, const std::vector<SetProblem>& fixed,
               const std::vector<marks::DrawRule>& rules, Reading reading);
  void add_drawn(Activity& activity, std::size_t draw, Reading reading);

  Course& course_;
  const Course& present_;
  const Materials& materials_;
  const tables::Store& store_;
  std::optional<std::vector<BankEntry>> bank_;
};

/// Throws Refusal if it asks about an activity that cannot have programs.
void require_programs_to_ask_about(const Course& course, const Activity& activity);

}  // namespace judge::course
