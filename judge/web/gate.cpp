#include "web/gate.hpp"

#include "base/hash.hpp"

namespace judge::web {
namespace {

constexpr auto kWindow = std::chrono::minutes(1);

Moment present_moment() {
  return std::chrono::floor<std::chrono::seconds>(std::chrono::system_clock::now());
}

}  // namespace

std::int64_t Throttle::count(const std::string& key) {
  const auto found = times_.find(key);
  if (found == times_.end()) return 0;
  std::deque<Clock::time_point>& times = found->second;
  while (!times.empty() && times.front() < Clock::now() - kWindow) times.pop_front();
  return std::ssize(times);
}

void Throttle::tidy() {
  std::erase_if(times_, [](const auto& each) {
    return each.second.empty() || each.second.back() < Clock::now() - kWindow;
  });
}

void Gate::reload() {
  credentials_ = store_.credentials();
  sessions_ = store_.sessions();
  ++closings_;
}

std::string Gate::hash_of(const std::string& username) const {
  const auto found = credentials_.find(username);
  return found == credentials_.end() ? "" : found->second.hash;
}

std::string Gate::digest_of(const std::string& username, const std::string& password) const {
  return checksum(salt_ + hash_of(username) + password);
}

bool Gate::remembers(const std::string& username, const std::string& password) const {
  const auto found = remembered_.find(username);
  return found != remembered_.end() && same_secret(found->second, digest_of(username, password));
}

void Gate::remember(const std::string& username, const std::string& password) {
  remembered_[username] = digest_of(username, password);
}

std::string Gate::open_session(const std::string& username) {
  std::string cookie = random_token();
  const store::Session session{username, present_moment()};
  store_.put_session(sha256(cookie), session);
  sessions_[sha256(cookie)] = session;
  return cookie;
}

std::string Gate::owner_of(const std::string& cookie) const {
  const auto found = cookie.empty() ? sessions_.end() : sessions_.find(sha256(cookie));
  return found == sessions_.end() || found->second.started + kSessionLife < present_moment()
             ? ""
             : found->second.username;
}

void Gate::close_session(const std::string& cookie) {
  store_.remove_session(sha256(cookie));
  sessions_.erase(sha256(cookie));
  ++closings_;
}

std::string Gate::form_token(const std::string& cookie) {
  return sha256("form " + cookie).substr(0, 32);
}

}  // namespace judge::web
