#pragma once

// A contest seen from outside, for tests and benchmarks. Methods throw Error.

#include <nlohmann/json.hpp>

#include "base/files.hpp"
#include "base/process.hpp"
#include "testing/client.hpp"

namespace judge {

/// A running `judge serve` or `judge worker`. Destruction stops it, as does the end of the thread that made
/// it.
class Service {
 public:
  /// Adds --json, and returns once the program has announced itself.
  explicit Service(Command command);
  Service(const Service&) = delete;
  Service& operator=(const Service&) = delete;
  ~Service();

  pid_t id() const { return process_->id(); }
  const nlohmann::json& announcement() const { return announcement_; }
  std::uint16_t port() const { return announcement_.at("port"); }
  std::string errors() const { return errors_.contents(); }
  /// Returns its exit status.
  int stop(int signal);

 private:
  Fd errors_ = Fd::in_memory();
  std::optional<Process> process_;
  nlohmann::json announcement_;
};

/// One person in a course, or at a contest whose id is "quiz". Their password is "pw-" and their username.
class Visitor {
 public:
  /// Signs in, unless `username` is empty.
  explicit Visitor(std::uint16_t port, std::string username = "");
  /// One who uses only the API, and so does not sign in.
  static Visitor script(std::uint16_t port, std::string username) {
    Visitor visitor(port);
    visitor.username_ = std::move(username);
    return visitor;
  }

  /// The same person in one course of a site. Their targets are as if it were served alone.
  Visitor in(std::string course) const {
    Visitor visitor = *this;
    visitor.course_ = std::move(course);
    return visitor;
  }

  /// With the cookie and the form token, or beneath /api with the password.
  http::Request request(const std::string& method, const std::string& target, http::Fields fields = {}) const;
  http::Answer send(const http::Request& request) const { return http::Client(port_).send(request); }
  http::Answer get(const std::string& target) const { return send(request("GET", target)); }
  http::Answer post(const std::string& target, const http::Fields& fields = {}) const {
    return send(request("POST", target, fields));
  }
  /// The same, and it must succeed. Returns where it leads.
  std::string act(const std::string& target, const http::Fields& fields = {}) const;

  /// `path` is beneath the contest's own in the API.
  nlohmann::json api(const std::string& path) const;
  http::Answer api(const std::string& method, const std::string& path, const nlohmann::json& body) const;
  /// The lines of the event feed so far.
  std::vector<nlohmann::json> feed(const std::string& query = "") const;

  /// For a course's homework, through the API. `files` are sent as a zip.
  http::Answer hand_in(const std::string& activity, const std::string& problem, const FileSet& files,
                       const std::string& language = "python3") const;
  /// Waits until a hand-in has been judged, and if so asked explained.
  nlohmann::json result_of(const std::string& hand_in, bool explained = false) const;

  /// Returns the submission's number.
  std::string submit(const std::string& problem, std::string_view source,
                     const std::string& language = "python3") const;
  /// Waits for it.
  std::string verdict(const std::string& submission) const;

 private:
  std::uint16_t port_;
  std::string username_;
  std::string cookie_;
  std::string token_;
  std::string course_;
};

/// Whether it is a refusal for who asked, or leads to signing in.
bool is_turned_away(const http::Answer& answer);

/// An accounts file with the admin "teacher" and these teams.
std::string accounts_of(const Strings& teams);

}  // namespace judge
