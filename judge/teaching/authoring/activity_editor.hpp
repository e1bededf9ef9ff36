#pragma once

#include "authoring/form.hpp"
#include "authoring/saving.hpp"
#include "course/course_file.hpp"

namespace judge::authoring {

/// An activity as a form, and the form back into the course file and the assignment file. Whatever the form
/// has no field for stays as it is, as does all of a contest's own file. Methods throw InputError.
///
/// The fields are id, opens, closes, weight, exam, networks and the list sections. An assignment also has
/// title_en, title_zh, description_en, description_zh, deadline, late_penalty, attempt, max_attempts, hints
/// and show_tests, the list languages, and the lists problems and rubric, whose rows have `name` and
/// `points`. The rows of the list draws have count, tags, level and points, and own_questions, own_points and
/// own_about are for `understanding`. Times are as a browser's datetime-local has them.
class ActivityEditor {
 public:
  /// The files as a form would make them, checked but not yet saved.
  struct Draft {
    YamlText course_file;
    course::Course outline;
    std::string id;
    /// Nothing for a contest.
    std::optional<YamlText> assignment_file{};
    intake::AssignmentFile assignment{};

    const course::Activity& activity() const { return *outline.activity(id); }
  };

  /// With an empty `id`, it is a new assignment. Only files beneath `root` are changed.
  ActivityEditor(const fs::path& course_file, fs::path root, const std::string& id);

  const Form& form() const { return form_; }
  /// Covers the activity's own entry and file, so that a change to another is no obstacle.
  const std::string& version() const { return version_; }
  bool is_homework() const { return assignment_file_.has_value(); }
  /// The ids of the other activities that have the same file.
  Strings sharers() const;

  Draft draft(const Form& typed, const course::Materials& materials) const;
  /// `version` is that of the form that was filled in.
  SavedFiles save(const Draft& draft, const std::string& version) const;
  /// Takes the activity out of the course file. Its own file stays.
  SavedFiles remove(const std::string& version) const;

 private:
  void read_entry(const Yaml& entry);
  void read_assignment();
  /// The activity's entry with the form's changes.
  std::string entry_for(const Form& typed, const fs::path& new_file) const;
  YamlText assignment_for(const Form& typed) const;
  /// With `entry` in the place of the activity's, or with neither if it is empty.
  YamlText course_with(const std::string& entry) const;
  std::string time_field(const std::optional<Moment>& time) const;

  fs::path root_;
  std::vector<Message> notices_;
  course::Course outline_;
  YamlText course_file_;
  std::string id_;
  Yaml entry_ = Yaml::empty(outline_.file.path);
  std::optional<YamlText> assignment_file_;
  /// That of the assignment's deadline, in which its other times are given too.
  TimeZone deadline_zone_ = outline_.zone;
  std::string version_;
  Form form_;
};

}  // namespace judge::authoring
