#pragma once

// Whose a file is, and which problem it is for, from its path. Where that is not certain they say why.

#include "classroom/assignment.hpp"
#include "classroom/names.hpp"
#include "classroom/platform.hpp"
#include "classroom/roster.hpp"

namespace judge::classroom {

/// A part of a path, less the ending of an archive or a file.
std::string bare_name(const std::string& part, const toolchain::Languages& languages);

class TaskFinder {
 public:
  enum class Evidence : std::uint8_t { only_task, mention, exact_name };

  struct Found {
    std::optional<std::size_t> task{};
    Evidence evidence = Evidence::only_task;
    Message doubt{};
  };

  /// A file that is named for one of `other_problems` is for no task.
  TaskFinder(const Assignment& assignment, const Strings& other_problems);

  /// `names` are bare, from the outermost folder to the file. Those before `own` are not the student's doing.
  Found find(Strings names, std::size_t own) const;

  const NameIndex& index() const { return index_; }

 private:
  std::set<std::size_t> mentioned_in(const std::string& name) const;

  std::size_t task_count_;
  Strings ids_;
  NameIndex index_;
};

class StudentFinder {
 public:
  struct Found {
    std::optional<std::size_t> student{};
    /// Those whose it might be, if that is in doubt.
    std::set<std::size_t> candidates{};
    Message doubt{};
    /// The path's parts, less what named the student; the part at `own` did.
    Strings parts{};
    std::size_t own = 0;
    /// What the teacher's pattern took for the problem; may be empty.
    std::string problem{};
    Timing timing{};
    std::optional<Origin::Platform> platform{};
    bool by_short_number = false;
  };

  /// With a roster, `students` are all there are. Without one, they are added as they are found.
  StudentFinder(const Assignment& assignment, const toolchain::Languages& languages, const TaskFinder& tasks,
                std::vector<Student>& students, bool has_roster);

  /// Learns what most names in the download share, which therefore says nothing of any one student.
  void survey(const std::vector<Strings>& paths, std::size_t wrappers);

  /// The first `wrappers` parts name nobody. Unless it `holds_work`, a loose file makes no new student.
  Found find(const Strings& parts, std::size_t wrappers, bool holds_work);

  /// Whether this part of a path names a student for certain.
  bool names_student(const std::string& part) const;

  /// The student whom the teacher means. With `may_add` and no roster, an unknown id is a new student.
  /// Throws InputError.
  std::size_t named_by(const Yaml& typed, bool may_add = false);

 private:
  struct Match {
    std::set<std::size_t> students{};
    Message doubt{};
    /// The name less the mentions of them.
    std::string rest{};
    bool by_long_number = false;
    bool by_short_number = false;

    bool certain() const { return students.size() == 1 && doubt.en.empty(); }
  };

  Match match(const std::string& name) const;
  std::vector<Mention> mentions_in(const Words& words, const std::vector<Mention>& tasks,
                                   bool& by_number) const;
  std::string unexplained(const Words& words, std::vector<Mention> explained) const;
  Match match(const Origin& origin) const;
  void settle(Found& found, const Origin& origin);
  static void settle(Found& found, const Match& match);
  void search_roster(Found& found, std::size_t wrappers) const;
  void check_inner_names(Found& found) const;
  void take_from_name(Found& found, std::size_t wrappers, bool holds_work);
  std::size_t add(const std::string& id, const std::string& name);
  std::string list(const std::set<std::size_t>& students) const;

  const Assignment& assignment_;
  const toolchain::Languages& languages_;
  const TaskFinder& tasks_;
  std::vector<Student>& students_;
  bool has_roster_;
  std::optional<Pattern> pattern_;
  std::map<std::string, std::size_t> by_id_;
  std::map<std::string, std::size_t> by_identity_;
  NameIndex ids_;
  NameIndex platform_ids_;
  NameIndex names_;
  NameIndex fillers_;
  /// What all of Blackboard's names start with.
  std::string blackboard_title_;
};

}  // namespace judge::classroom
