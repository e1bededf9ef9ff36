#pragma once

// What ties one course to its classes on the school's platform. A class is an lti::Context, and goes by its
// key.

#include "lti/platform.hpp"
#include "tables/store.hpp"

namespace judge::tables {

/// The setting that names the data folder of the one server that sends the course's marks.
inline constexpr const char* kSenderSetting = "sends_marks_from";

struct ClassMember {
  std::string class_key{};
  lti::Person person{};
  /// Of their account in the course; empty until that is settled.
  std::string username{};
  /// Whether the platform's last list lacked them.
  bool has_left = false;
  /// Whether the teacher has parted them from an account, so that nothing that they did before joins them.
  bool was_parted = false;

  bool operator==(const ClassMember&) const = default;
  bool gets_marks() const {
    return person.role == lti::Person::Role::learner && !username.empty() && !has_left;
  }
};

/// The latest mark for one person in one column.
struct OutgoingMark {
  /// Stored by position. One that is `held` was not delivered, and is no longer final.
  enum class State : std::uint8_t { waiting, delivered, held };

  std::string column_url{};
  std::string subject{};
  lti::Score score{};
  State state = State::waiting;
  /// Why the platform did not take it; may be empty.
  std::string failure{};
};

class PlatformTables {
 public:
  explicit PlatformTables(const Store& store) : database_(store.database()) {}

  std::vector<lti::Context> classes() const;
  void put(const lti::Context& context) const;
  /// With its members, columns and marks.
  void remove_class(const std::string& key) const;

  std::vector<ClassMember> members() const;
  std::optional<ClassMember> member(const std::string& class_key, const std::string& subject) const;
  void put(const ClassMember& member) const;

  std::vector<lti::Column> columns(const std::string& class_key) const;
  /// Returns whether that changed anything.
  bool put(const std::string& class_key, const lti::Column& column) const;
  /// With its marks.
  void remove_column(const std::string& url) const;

  /// By subject.
  std::map<std::string, OutgoingMark> outbox(const std::string& column_url) const;
  void put(const OutgoingMark& mark) const;
  /// Has each mark that was delivered wait again.
  void resend_all() const;

 private:
  std::vector<ClassMember> members(const std::string& condition,
                                   const std::vector<sql::Parameter>& values) const;

  sql::Database& database_;
};

}  // namespace judge::tables
