#include "web/contest/request.hpp"

#include "web/contest/views.hpp"

namespace judge::web {

const people::Account* ContestRequest::find_account(std::string_view username) const {
  const contest::Member* const found = contest().member(username);
  return found != nullptr && found->listed ? found : nullptr;
}

std::optional<Response> ContestRequest::detour() const {
  if (!path.empty() || !is_staff() || is_teacher() || base.empty()) return std::nullopt;
  return redirect("/activities/" + app.store.activity() + "/students");
}

const contest::Member* ContestRequest::member() const {
  const contest::Member* const found = account ? contest().member(account->username) : nullptr;
  return found != nullptr && found->listed ? found : nullptr;
}

const contest::ContestTask& ContestRequest::task(std::size_t piece) const {
  const contest::ContestTask* const found = contest().task(path.at(piece));
  if (found == nullptr || !contest().shows_problems_to(member())) refuse_as_missing();
  return *found;
}

const contest::Submission& ContestRequest::visible_submission(std::size_t piece) const {
  const contest::Submission* const found =
      contest().submission(parse_number<std::int64_t>(path.at(piece)).value_or(0));
  if (found == nullptr || (!is_teacher() && found->account != member()->username)) refuse_as_missing();
  return *found;
}

const contest::Member& ContestRequest::named_member(std::size_t piece) const {
  const contest::Member* const found = contest().member(path.at(piece));
  if (found == nullptr) refuse_as_missing();
  return *found;
}

const contest::Member* ContestRequest::clock_owner() const {
  return field("board") == "projector" || (!path.empty() && path.front() == "projector") ? nullptr : member();
}

Json ContestRequest::frame() const {
  Json view = frame_view(contest(), member(), clock_owner());
  const Json state = state_of(contest(), app.live.stamps(contest(), member()), member(), clock_owner());
  view["live"] = member() != nullptr || is_public() ? to_text(state) : "";
  return view;
}

}  // namespace judge::web
