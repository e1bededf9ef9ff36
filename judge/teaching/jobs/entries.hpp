#pragma once

// What a server records about the problems and languages that its jobs refer to.

#include "base/message.hpp"
#include "base/units.hpp"

namespace judge::jobs {

/// One state of a problem's files.
struct ProblemVersion {
  /// The id of its snapshot.
  std::string snapshot{};
  /// A digest of all that judging depends on. Editing the statement does not change it.
  std::string judging{};
  Message title{};
  double max_score = 0;
  Duration time_limit{};
  std::int64_t tests = 0;
  /// Whether it is questions or blanks.
  bool takes_answers = false;
};

/// See snapshot_for_own_work.
inline constexpr const char* kOwnWorkId = "understanding";

struct ProblemEntry {
  std::string id;
  ProblemVersion version{};
};

struct LanguageEntry {
  std::string id;
  std::string name{};
  Strings extensions{};
};

}  // namespace judge::jobs
