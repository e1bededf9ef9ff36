#include "web/hosting/serving.hpp"

#include "web/core/password_pages.hpp"
#include "web/core/worker_view.hpp"
#include "web/hosting/site_request.hpp"
#include "web/lti/launchpad.hpp"

namespace judge::web {
namespace {

void answer_platform(Launchpad& launchpad, Services& front, course::SharedCourse everyone,
                     http::Request request, http::Reply reply) {
  static const Router router = platform_router();
  const auto context = std::make_shared<PlatformRequest>(launchpad, front, std::move(everyone),
                                                         std::move(request), std::move(reply));
  context->answer([&] { return router.dispatch(*context); });
}

void answer_in_lobby(Site& site, http::Request request, http::Reply reply) {
  static const Router router = lobby_router();
  const auto context = std::make_shared<SiteRequest>(site, std::move(request), std::move(reply));
  context->answer([&] { return router.dispatch(*context); });
}

/// The target without the first `count` pieces of its path.
std::string beneath(const std::string& target, int count) {
  std::size_t end = 0;
  while (count-- > 0) end = target.find_first_of("/?", target.find_first_not_of('/', end));
  const std::string rest = target.substr(std::min(end, target.size()));
  return rest.starts_with('/') ? rest : "/" + rest;
}

bool is_beneath(const Strings& path, const Strings& top) {
  return path.size() > top.size() && std::equal(top.begin(), top.end(), path.begin());
}

}  // namespace

Router lobby_router() {
  Router router;
  for (const auto routes : {core_routes, password_routes, slip_routes, backup_routes}) router.add(routes());
  router.add(lobby_routes());
  router.add(admin_routes());
  return router;
}

Router platform_router() {
  Router router;
  router.add(launch_routes());
  router.add(registration_routes());
  return router;
}

void serve_alone(ServedCourse& course) {
  Services& services = course.app.services;
  const auto courses = [&course] { return std::vector{&course}; };
  keep_time(services.site, courses);
  Launchpad launchpad(services.site, courses);
  const bool takes_launches = !course.app.work.course()->is_lone_contest;
  services.site.run([&](http::Request request, http::Reply reply) {
    if (takes_launches && request.target.starts_with("/lti/")) {
      answer_platform(launchpad, services, course.app.work.course(), std::move(request), std::move(reply));
    } else {
      course.answer(std::move(request), std::move(reply));
    }
  });
}

void serve_site(Site& site) {
  Services& lobby = site.lobby();
  const auto courses = [&site] { return site.open_courses(); };
  keep_time(lobby.site, courses);
  Launchpad launchpad(lobby.site, courses);
  site.open_the_rest();
  lobby.site.run([&](http::Request asked, const http::Reply& reply) {
    const Strings path = asked.path();
    // A request that waits must not be copied, since its body may be large.
    const auto request = std::make_shared<http::Request>(std::move(asked));
    const bool is_api = is_beneath(path, {"api", "courses"});
    if (is_api || is_beneath(path, {"courses"})) {
      site.when_open(path[is_api ? 2 : 1], [&site, request, reply, is_api](ServedCourse* course) {
        if (course == nullptr) {
          answer_in_lobby(site, std::move(*request), reply);
          return;
        }
        request->target = is_api ? "/api/course" + beneath(request->target, 3) : beneath(request->target, 2);
        course->answer(std::move(*request), reply);
      });
    } else if (is_beneath(path, {"lti"})) {
      site.when_all_open([&, request, reply] {
        answer_platform(launchpad, lobby, site.everyone(), std::move(*request), reply);
      });
    } else {
      answer_in_lobby(site, std::move(*request), reply);
    }
  });
}

}  // namespace judge::web
