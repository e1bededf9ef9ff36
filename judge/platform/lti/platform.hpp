#pragma once

#include <cstdint>
#include <string>

#include "base/moment.hpp"

namespace judge::lti {

/// A learning platform, such as a Moodle, with which this tool is registered.
struct Platform {
  /// Many schools may share an issuer, so it takes both of these to tell a platform.
  std::string issuer{};
  std::string client_id{};
  std::string name{};
  std::string login_url{};
  std::string token_url{};
  std::string keys_url{};
  /// The `aud` that it wants in a request for an access token; empty for `token_url`.
  std::string token_audience{};
  /// The tool's own, in PEM form.
  std::string private_key{};

  std::string id() const;
};

/// Someone in one of a platform's courses, as the platform tells of them.
struct Person {
  /// Stored by position.
  enum class Role : std::uint8_t { learner, staff, other };

  /// The platform's own id for them, which they cannot change.
  std::string subject{};
  /// They may be able to change these three. Each may be empty.
  std::string name{};
  std::string id_number{};
  std::string username{};
  Role role = Role::other;

  bool operator==(const Person&) const = default;
};

/// One of a platform's courses.
struct Context {
  /// Of the Platform.
  std::string platform{};
  std::string deployment{};
  std::string id{};
  std::string title{};
  /// Each is empty if the platform does not offer that service.
  std::string members_url{};
  std::string columns_url{};

  std::string key() const;
  bool operator==(const Context&) const = default;
};

/// A line item.
struct Column {
  std::string url{};
  /// As in the Link for which it was made; empty if it was made for none.
  std::string activity{};

  bool operator==(const Column&) const = default;
};

struct Score {
  /// Nothing takes away the mark that is there.
  std::optional<double> points{};
  double out_of = 0;
  /// When the work was handed in. Without it, Canvas takes the mark's own time, and may call the work late.
  std::optional<Moment> submitted{};

  bool operator==(const Score&) const = default;
};

}  // namespace judge::lti
