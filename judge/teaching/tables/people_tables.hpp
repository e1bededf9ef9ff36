#pragma once

// A person has an id that never changes. Work belongs to an owner, which is one or more people. Each person
// is also an owner by themselves, under the same id.

#include "tables/store.hpp"

namespace judge::tables {

/// A person, and their place in the course.
struct EnrolledPerson {
  std::string username{};
  std::string name{};
  /// The position of a people::Role.
  std::int64_t role = 0;
  Strings sections{};
  /// False once the class list no longer has them.
  bool is_listed = true;
  std::string team{};

  bool operator==(const EnrolledPerson&) const = default;
};

/// A subquery for the owners of which the person with the username $1 is a part.
inline constexpr std::string_view kOwnersWithPerson =
    "(SELECT owners.id FROM owners JOIN people ON people.id = person WHERE username = $1)";

/// No person or owner is ever removed. Only one thread at a time may add rows.
class PeopleTables {
 public:
  explicit PeopleTables(const Store& store) : database_(store.database()) {}

  /// The person is added if they are new.
  std::int64_t id_of(const std::string& username) const;
  /// The id of the owner that is just these people, which is added if it is new. `usernames` is not empty.
  std::int64_t owner_of(const Strings& usernames) const;
  /// In alphabetical order.
  Strings usernames_of(std::int64_t owner) const;

  /// In the order in which they were given to enrol().
  std::vector<EnrolledPerson> enrolled() const;
  /// Replaces all enrolments.
  void enrol(const std::vector<EnrolledPerson>& people) const;

 private:
  std::int64_t next_id() const;

  sql::Database& database_;
};

}  // namespace judge::tables
