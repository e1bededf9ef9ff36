#pragma once

#include "base/secrets.hpp"
#include "contest/contest.hpp"
#include "report/result_json.hpp"

namespace judge::web {

using report::Json;

/// Keeps a stamp for each part of a page. An open page is sent the stamps, and fetches a part again when its
/// stamp changes. A stamp changes only if its reader could see the difference, because even the time at which
/// a hidden result arrives says something about it.
class LiveUpdates {
 public:
  void observe(const contest::Contest& contest, const contest::EventBody* body);
  /// For what is not in the journal: a trial or an explanation.
  void touch(const std::string& username);

  /// Under the names that a page's data-live attributes use, less the scoreboard's.
  std::map<std::string, std::string> stamps(const contest::Contest& contest,
                                            const contest::Member* reader) const;

  /// Reserves one of the reader's streams until the result is destroyed. Null if they have too many open.
  /// Everyone who is not signed in counts as one reader.
  std::shared_ptr<void> admit(const contest::Member* reader);

 private:
  /// A random prefix, so that stamps from before a restart never match.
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
