#pragma once

#include "web/core/router.hpp"

namespace judge::web {

/// Whose passwords a teacher may see and replace. On a site, that is only of people whose every course they
/// teach, since a password opens them all. The site's admins may do so for anyone. For any thread.
class PasswordPowers {
 public:
  /// `context` must outlive it.
  explicit PasswordPowers(const RequestContext& context);

  bool covers(const std::string& username) const;
  /// Whether the person's first password is the one in this course's class list.
  bool was_first_listed_here(const std::string& username) const;

 private:
  const RequestContext& context_;
  std::map<std::string, Strings> listings_;
  std::map<std::string, course::SharedCourse> others_;
};

/// A teacher's: sign-in slips, and new passwords.
std::vector<Route<RequestContext>> slip_routes();
/// Changing one's own.
std::vector<Route<RequestContext>> password_routes();

}  // namespace judge::web
