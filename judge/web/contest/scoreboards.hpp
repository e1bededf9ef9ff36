#pragma once

#include "markup/templates.hpp"
#include "web/contest/feed.hpp"

namespace judge::web {

/// The scoreboard in each of its forms, made once for all who ask.
class Scoreboards {
 public:
  Scoreboards(const contest::Contest& contest, const Feed& feed, const markup::Templates& templates)
      : contest_(contest), feed_(feed), templates_(templates) {}

  /// Unless `exact`, a large table may be a little out of date, so that making tables takes at most a
  /// twentieth of the server's time.
  const http::Prepared& table(contest::Viewpoint viewpoint, bool exact = false);
  const http::Prepared& json(contest::Viewpoint viewpoint);

 private:
  struct Made {
    std::optional<http::Prepared> body;
    std::uint64_t version = 0;
    Clock::time_point good_until;
  };

  const contest::Contest& contest_;
  const Feed& feed_;
  const markup::Templates& templates_;
  std::map<contest::Viewpoint, Made> tables_;
  std::map<contest::Viewpoint, Made> documents_;
};

}  // namespace judge::web
