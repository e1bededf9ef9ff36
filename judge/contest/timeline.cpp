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
  // Time that others have had since counts for nothing.
  const Span gone = by > Span() ? std::max(elapsed(at) - length_for(team), Span()) : Span();
  (team.empty() ? extension_ : extra_[team]) += by + gone;
  if (!team.empty()) return;
  for (auto& [other, extra] : extra_) extra -= std::min(extra, gone);
}

std::optional<Time> Timeline::next_mark() const {
  if (!started_) return planned_;
  if (paused_at_ || ended_) return std::nullopt;
  return *started_ + paused_for_ + (frozen_ ? longest() : freeze_point().value_or(longest()));
}

void Timeline::pass_mark(Time at) {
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
  for (const auto& [team, extra] : extra_) most = std::max(most, extra);
  return length_for("") + most;
}

std::optional<Span> Timeline::freeze_point() const {
  if (frozen_point_ || freeze_ == Span()) return frozen_point_;
  return std::max(length_for("") - freeze_, Span());
}

}  // namespace judge::contest
