#include "contest/timeline.hpp"

namespace judge::contest {

void Timeline::configure(const Rules& rules) {
  freeze_ = rules.freeze;
  if (!ended_) duration_ = rules.duration;
  if (!started_) planned_ = rules.start;
}

void Timeline::resume(Time at) {
  paused_for_ += at - paused_at_.value_or(at);
  paused_at_.reset();
}

void Timeline::extend(Time at, Span by, const std::string& team) {
  if (ended_) paused_for_ += elapsed(at) - longest();
  ended_.reset();
  // If this team's time ran out a while ago, the extension starts now, so add the time that has passed since.
  const Span gone = by > Span() ? std::max(elapsed(at) - length_for(team), Span()) : Span();
  (team.empty() ? extension_ : extra_[team]) += by + gone;
  if (!team.empty()) return;
  for (auto& [other, extra] : extra_) extra -= std::min(extra, gone);
}

void Timeline::end(Time at) {
  resume(at);
  extension_ = std::min(extension_, elapsed(at) - duration_);
  for (auto& [team, extra] : extra_) extra = std::min(extra, elapsed(at) - length_for(""));
  ended_ = at;
}

void Timeline::wait_for(const std::string& team, bool waits) {
  // Once the contest is over, its length stays as it is.
  if (ended_ && extra_.contains(team)) extra_[team] = std::min(extra_[team], longest() - length_for(""));
  if (waits) not_waited_for_.erase(team);
  if (!waits && !ended_) not_waited_for_.insert(team);
}

void Timeline::follow_clock(Span by) {
  // A start that is still to come is a time of day.
  if (!started_) return;
  paused_for_ += by;
  if (paused_at_) *paused_at_ += by;
}

bool Timeline::ends_by(Time at) const {
  Timeline ahead = *this;
  for (auto milestone = next_milestone(); milestone && *milestone <= at; milestone = ahead.next_milestone())
    ahead.pass_milestone(*milestone);
  return !ended_ && ahead.ended_;
}

std::optional<Time> Timeline::next_milestone() const {
  if (!started_) return planned_;
  if (paused_at_ || ended_) return std::nullopt;
  return *started_ + paused_for_ + (frozen_ ? longest() : freeze_point().value_or(longest()));
}

void Timeline::pass_milestone(Time at) {
  if (!started_) {
    started_ = planned_;
  } else if (!frozen_ && freeze_point()) {
    frozen_point_ = elapsed(at);
    frozen_ = at;
  } else {
    ended_ = at;
  }
}

Span Timeline::elapsed(Time at) const {
  return planned_ ? paused_at_.value_or(at) - *planned_ - paused_for_ : Span();
}

Span Timeline::longest() const {
  Span most{};
  for (const auto& [team, extra] : extra_) {
    if (!not_waited_for_.contains(team)) most = std::max(most, extra);
  }
  return length_for("") + most;
}

std::optional<Span> Timeline::freeze_point() const {
  if (frozen_point_ || freeze_ == Span()) return frozen_point_;
  return std::max(length_for("") - freeze_, Span());
}

}  // namespace judge::contest
