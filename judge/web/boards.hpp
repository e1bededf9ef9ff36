#pragma once

#include "markup/templates.hpp"
#include "web/feed.hpp"

namespace judge::web {

/// The scoreboard in each of its forms, made once for all who ask.
class Boards {
 public:
  Boards(const contest::Contest& contest, const Feed& feed, const markup::Templates& templates)
      : contest_(contest), feed_(feed), templates_(templates) {}

  /// Unless `exact`, a table that is slow to make may lag, so that making it takes at most a twentieth of the
  /// time.
  const http::Prepared& table(contest::Sight sight, bool exact = false);
  const http::Prepared& json(contest::Sight sight);

 private:
  struct Made {
    std::optional<http::Prepared> body;
    std::uint64_t version = 0;
    Clock::time_point good_until;
  };

  const contest::Contest& contest_;
  const Feed& feed_;
  const markup::Templates& templates_;
  std::map<contest::Sight, Made> tables_;
  std::map<contest::Sight, Made> documents_;
};

}  // namespace judge::web
