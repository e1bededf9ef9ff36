#pragma once

#include "cli/server.hpp"
#include "web/hosting/site.hpp"

namespace judge::cli {

/// A session with the workspace and the languages of the course that `options` name. If they have a mistake,
/// a course that is stored goes on with the languages that it had. Throws InputError.
std::shared_ptr<Session> session_for(ServeOptions options);

/// A course, or a contest as a course of one activity, with its workspace and its data.
class CourseHost final : public web::HostedCourse {
 public:
  /// `id` is empty unless it is in a site. `server` must outlive it. Throws InputError.
  CourseHost(ServerProcess& server, std::shared_ptr<Session> session, std::shared_ptr<HeldData> data,
             const fs::path& file, std::string id = "");

  const std::string& id() const override { return id_; }
  web::ServedCourse& served() override { return served_; }
  void open() override;
  const HeldData& data() const { return *data_; }

 private:
  course::Materials materials(bool is_bare_backup);
  web::CourseSource source_for(const fs::path& file);
  /// Has this machine judge these languages if it can, or if there are none, all that are installed.
  void judge_languages(const Strings& ids);
  /// The same, and returns them. InputError if no worker could judge one of them.
  std::vector<jobs::LanguageEntry> allow_languages(const Strings& ids);

  ServerProcess& server_;
  std::shared_ptr<Session> session_;
  std::shared_ptr<HeldData> data_;
  std::string id_;
  jobs::Worker::Compilers compilers_;
  bool is_open_ = false;
  jobs::SnapshotCache snapshots_;
  web::Services services_;
  web::ServedCourse served_;
};

}  // namespace judge::cli
