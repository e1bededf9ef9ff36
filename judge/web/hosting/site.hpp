#pragma once

#include <list>

#include "course/site_file.hpp"
#include "web/contest/site.hpp"

namespace judge::web {

/// A course of a site, with all that it needs of the machine.
class HostedCourse {
 public:
  HostedCourse() = default;
  HostedCourse(const HostedCourse&) = delete;
  HostedCourse& operator=(const HostedCourse&) = delete;
  virtual ~HostedCourse() = default;

  /// Known before it is open.
  virtual const std::string& id() const = 0;
  virtual ServedCourse& served() = 0;
  /// As ServedCourse::open, and then it is judged for.
  virtual void open() = 0;
};

/// Where a site's files are, and how they become courses. The functions throw Error.
struct SiteSource {
  fs::path file;
  /// Reads what is stored of the course that has this file, which is quick.
  std::function<std::shared_ptr<HostedCourse>(const fs::path& course_file)> load;
  /// As `judge copy-course`. Returns the new course file.
  std::function<fs::path(const CourseApp& from, const fs::path& out, const std::string& id,
                         std::chrono::days shift)>
      copy;
  /// Is given the text of the site's file whenever that is put in use.
  std::function<void(const std::string&)> keep;
};

/// Several courses under one sign-in. Unless a method says otherwise, it is for the server's thread.
class Site final : public Neighbours {
 public:
  /// Loads each course. Only those are opened now that cannot wait, and the rest once it is served, or asked
  /// for. One that is faulty is left out with a warning, unless nothing has been stored yet: then this throws
  /// InputError. `lobby` is for the site's own pages, and must outlive it.
  Site(Services& lobby, SiteSource source);

  /// These three are for any thread.
  std::map<std::string, course::SharedCourse> all_courses() const override;
  bool is_admin(const std::string& username) const override;
  std::vector<std::shared_ptr<HostedCourse>> courses() const;

  bool sits_exam_elsewhere(const std::string& username, const std::string& subject,
                           const std::string& course) override;
  std::vector<ServedCourse*> open_courses() const;
  /// Everyone on the site, as a course with no activities. Its teachers are the admins, and a person's
  /// sections are the ids of their courses.
  course::SharedCourse everyone();
  /// Why each course that is left out is, by its entry in the site's file.
  std::map<std::string, std::string> faults() const;
  Services& lobby() const { return lobby_; }
  const SiteSource& source() const { return source_; }

  /// Starts to open the courses that are not open.
  void open_the_rest();
  /// Calls `then` once the course is open, or with null if there is none, or it cannot be opened.
  void when_open(const std::string& id, std::function<void(ServedCourse*)> then);
  void when_all_open(const std::function<void()>& then);

  /// These two are for the lobby's thread for the teacher. They change the site's file, and throw InputError.
  /// `file` is from the folder of that.
  void add_course(const fs::path& file);
  void set_archived(const std::string& id, bool is_archived);

 private:
  struct Entry {
    enum class State : std::uint8_t { stored, open, failed };

    std::string listed;
    std::shared_ptr<HostedCourse> course;
    State state = State::stored;
    std::atomic<bool> is_taken = false;
    std::vector<std::function<void(ServedCourse*)>> waiting{};
  };

  std::shared_ptr<HostedCourse> load(const std::string& listed) const;
  void note_fault(const std::string& listed, const std::string& what);
  /// For another thread.
  void open_aside(Entry& entry);
  static void begin(Entry& entry);
  void give_admins_accounts() const;
  void publish_ids() const;
  void edit_list(const std::string& key, const std::function<void(Strings&)>& change) const;

  Services& lobby_;
  SiteSource source_;
  /// Only its name, admins and settings are kept up.
  course::SiteFile settings_;
  /// Guards the list and the faults. Only the server's thread changes the list.
  mutable std::mutex mutex_;
  std::list<Entry> entries_;
  std::map<std::string, std::string> faults_;
  course::SharedCourse everyone_;
  /// Those of which `everyone_` was made.
  std::vector<course::SharedCourse> counted_;
  TaskPool opening_in_turn_{1};
  TaskPool opening_on_demand_{2};
};

}  // namespace judge::web
