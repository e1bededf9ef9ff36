#include "web/core/auth.hpp"

#include "base/hash.hpp"

namespace judge::web {

void Auth::reload() {
  store_.remove_sessions_before(clock_.now() - kSessionLife);
  std::map<std::string, tables::Credentials> stored = store_.credentials();
  credentials_.clear();
  for (auto& [username, credentials] : stored) credentials_[lowercase(username)] = std::move(credentials);
  sessions_ = store_.sessions();
  ++closings_;
}

void Auth::forget_expired() {
  std::erase_if(sessions_, [oldest = clock_.now() - kSessionLife](const auto& each) {
    return each.second.started < oldest;
  });
}

std::string Auth::hash_of(const std::string& username) const {
  const auto found = credentials_.find(lowercase(username));
  return found == credentials_.end() ? "" : found->second.hash;
}

std::string Auth::digest_of(const std::string& username, const std::string& password) const {
  return checksum(salt_ + hash_of(username) + password);
}

bool Auth::remembers(const std::string& username, const std::string& password) const {
  const auto found = remembered_.find(username);
  return found != remembered_.end() && same_secret(found->second, digest_of(username, password));
}

void Auth::remember(const std::string& username, const std::string& password) {
  remembered_[username] = digest_of(username, password);
}

std::string Auth::open_session(tables::SignIn session) {
  std::string cookie = random_token();
  session.started = clock_.now();
  store_.put_session(sha256(cookie), session);
  sessions_[sha256(cookie)] = session;
  return cookie;
}

const tables::SignIn* Auth::session_of(const std::string& cookie) const {
  const auto found = cookie.empty() ? sessions_.end() : sessions_.find(sha256(cookie));
  return found == sessions_.end() || found->second.started + kSessionLife < clock_.now() ? nullptr
                                                                                         : &found->second;
}

std::string Auth::owner_of(const std::string& cookie) const {
  const tables::SignIn* const session = session_of(cookie);
  return session == nullptr ? "" : session->username;
}

void Auth::close_session(const std::string& cookie) {
  close_by_digest(sha256(cookie));
}

void Auth::close_by_digest(const std::string& digest) {
  store_.remove_session(digest);
  sessions_.erase(digest);
  ++closings_;
}

void Auth::close_launched_sessions(const std::string& username, const std::string& course) {
  for (const auto& [digest, session] : std::map(sessions_)) {
    if (session.course == course && lowercase(session.username) == lowercase(username))
      close_by_digest(digest);
  }
}

std::string Auth::form_token(const std::string& cookie) {
  return sha256("form " + cookie).substr(0, 32);
}

}  // namespace judge::web
