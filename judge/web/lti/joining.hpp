#pragma once

// Which account someone from a platform has.
//
// A platform lets people type their own name and ID number, so neither proves anything. Someone is joined to
// an account that exists only by giving its password, or by their teacher's word, which holds for that course
// alone. Someone who could be nobody here gets a new account.

#include "web/lti/launchpad.hpp"

namespace judge::web {

struct Identity {
  enum class Kind : std::uint8_t {
    settled,
    /// The account is to be made for them.
    new_account,
    /// They may be someone who has an account.
    unsure,
  };

  Kind kind = Kind::settled;
  /// If it is unsure, the one that they go by, or empty.
  std::string username{};
};

/// For a learner. For the server's thread.
Identity identify(ServedCourse& course, const lti::Launch& launch);
/// Empty unless they have given an account's present password.
std::string proved_username(const SiteServices& site, const lti::Launch& launch);

/// Notes what a launch tells of the class, its column and the person, whose `username` may be empty.
void record_launch(ServedCourse& course, const lti::Launch& launch, const std::string& username);

/// For someone who has just given this account's password. Throws Refusal if someone else in their class has
/// the account. `course` may be null.
void record_proof(SiteServices& site, ServedCourse* course, const lti::Launch& launch,
                  const std::string& username);

}  // namespace judge::web
