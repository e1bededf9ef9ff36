#include <fmt/format.h>
#include <sys/prctl.h>

#include <csignal>

#include "cli/course_host.hpp"
#include "cli/site_host.hpp"
#include "contest/contest_file.hpp"
#include "web/hosting/serving.hpp"

namespace judge::cli {
namespace {

/// So that a failed start leaves no folder behind.
void look_for_mistakes(const fs::path& file, Session& session) {
  std::vector<Message> notices;
  const course::Course outline = course::is_contest_file(file)
                                     ? course::read_contest_outline(file, session.languages())
                                     : course::read_outline(file, notices);
  people::read_accounts(outline.accounts_file.path, outline.encoding);
  if (outline.is_lone_contest)
    session.list_problems(contest::read_contest_file(file, session.languages()).problems);
}

[[noreturn]] void serve_course(const ServeOptions& options) {
  const std::shared_ptr<Session> session = session_for(options);
  if (!DataFolder::backup_around(options.file) && !fs::exists(options.data))
    look_for_mistakes(options.file, *session);
  ServerProcess server(options, *session, ServerProcess::Kind::one_course);
  session->terminal().log_progress();
  CourseHost host(server, session, server.data, options.file);
  web::CourseApp& app = host.served().app;
  const bool is_new = app.work.course()->id.empty();
  host.open();
  host.served().begin();
  const course::SharedCourse course = app.work.course();
  server.run(course->is_lone_contest ? announcement_of(app.contest_of(course->activities.front()), is_new)
                                     : announcement_of(*course, is_new),
             [&] { web::serve_alone(host.served()); });
}

}  // namespace

ExitStatus serve_command(Arguments& arguments) {
  ServeOptions options;
  options.take(arguments);
  std::signal(SIGPIPE, SIG_IGN);  // A terminal or a pipe that has gone must not end the server.
  // A service may have been allowed to listen on port 443, which no program that it runs must inherit.
  prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_CLEAR_ALL, 0, 0, 0);
  if (course::is_site_file(options.file, DataFolder(options.data).holds_site())) serve_several(options);
  serve_course(options);
}

}  // namespace judge::cli
