#pragma once

#include "base/secrets.hpp"
#include "contest/contest.hpp"
#include "report/result_json.hpp"

namespace judge::web {

using report::Json;

/// What an open page is told, so that it fetches a part of itself again when that has changed. A stamp
/// changes only when its reader could see the difference, since the mere time of a hidden result says
/// something of it.
class Live {
 public:
  void observe(const contest::Contest& contest, const contest::Deed* deed);
  /// For what is not in the journal: a trial or an explanation.
  void touch(const std::string& username);

  /// Under the names that a page's data-live attributes use, less the scoreboard's.
  std::map<std::string, std::string> stamps(const contest::Contest& contest,
                                            const contest::Member* reader) const;

  /// Null if the reader, or everyone who is not signed in, has too many streams open. The place is free again
  /// once the result is gone.
  std::shared_ptr<void> admit(const contest::Member* reader);

 private:
  /// So that no stamp from before a restart is met again.
  std::string run_ = random_token().substr(0, 6);
  std::uint64_t epoch_ = 0;
  std::uint64_t touches_ = 0;
  std::uint64_t announcements_ = 0;
  std::map<std::string, std::uint64_t> own_changes_;
  std::map<std::string, std::uint64_t> own_posts_;
  std::map<std::string, std::shared_ptr<void>> places_;
};

/// The reader's phase, and the milliseconds until it ends if that is known.
Json clock_of(const contest::Contest& contest, const contest::Member* reader);

/// What a page's script is sent. It names the reader, so that a page can tell when another has signed in.
Json state_of(const contest::Contest& contest, const std::map<std::string, std::string>& stamps,
              const contest::Member* reader, const contest::Member* clock_owner);

}  // namespace judge::web
