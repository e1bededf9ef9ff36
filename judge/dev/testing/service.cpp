#include "testing/service.hpp"

#include <fmt/format.h>

#include <array>
#include <csignal>

#include "archive/writer.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "testing/eventually.hpp"
#include "testing/fake_clock.hpp"

namespace judge {
namespace {

using nlohmann::json;

constexpr const char* kContest = "/api/contests/quiz";

std::string between(const std::string& text, std::string_view before, char after) {
  const std::size_t start = text.find(before) + before.size();
  return text.substr(start, text.find(after, start) - start);
}

http::Answer require_success(http::Answer answer, const std::string& target) {
  if (answer.status >= 300) throw Error(fmt::format("{} gave {}: {}", target, answer.status, answer.body));
  return answer;
}

}  // namespace

Service::Service(Command command) {
  command.arguments.emplace_back("--json");
  command.ends_with_parent = true;
  Pipe output = Pipe::create();
  process_.emplace(command, Fd::in_memory(), output.writer, errors_);
  output.writer.close();
  std::string text;
  while (!json::accept(text)) {
    std::array<char, 4096> buffer;
    const std::string_view piece = output.reader.read_some(buffer);
    if (piece.empty()) throw Error(fmt::format("exit status {}: {}", stop(0), errors()));
    text += piece;
  }
  announcement_ = json::parse(text);
}

Service::~Service() {
  if (!process_) return;
  // A test would otherwise show only that a server which had died did not answer.
  const int status = stop(SIGTERM);
  if (status != 0 && status != 128 + SIGTERM && status != 128 + SIGKILL)
    fmt::print(stderr, "A server ended with status {}, and said:\n{}\n", status, errors());
}

int Service::stop(int signal) {
  kill(id(), signal);
  const int status = process_->wait(std::chrono::minutes(1));
  remove_fake_clock_files(id());
  process_.reset();
  return status;
}

Visitor::Visitor(std::uint16_t port, std::string username) : port_(port), username_(std::move(username)) {
  if (username_.empty()) return;
  const http::Answer answer =
      require_success(post("/login", {{"username", username_}, {"password", "pw-" + username_}}), "/login");
  cookie_ = split(answer.headers.at("set-cookie"), ";").front();
  token_ = between(get("/questions").body, R"(name="token" value=")", '"');
}

http::Request Visitor::request(const std::string& method, const std::string& target,
                               http::Fields fields) const {
  constexpr std::string_view kCourseApi = "/api/course/";
  http::Request request{method, target};
  if (!course_.empty())
    request.target = target.starts_with(kCourseApi)
                         ? "/api/courses/" + course_ + target.substr(kCourseApi.size() - 1)
                         : "/courses/" + course_ + target;
  if (target.starts_with("/api")) {
    if (!username_.empty())
      request.headers["authorization"] = "Basic " + to_base64(username_ + ":pw-" + username_);
    return request;
  }
  request.headers["cookie"] = cookie_;
  if (method == "GET") return request;
  request.headers["x-requested-with"] = "test";
  fields.emplace("token", token_);
  request.body = http::encode_form(fields);
  return request;
}

std::string Visitor::act(const std::string& target, const http::Fields& fields) const {
  return json::parse(require_success(post(target, fields), target).body).at("location");
}

json Visitor::api(const std::string& path) const {
  return json::parse(require_success(get(kContest + path), path).body);
}

http::Answer Visitor::api(const std::string& method, const std::string& path, const json& body) const {
  http::Request asked = request(method, kContest + path);
  asked.body = body.dump();
  return send(asked);
}

std::vector<json> Visitor::feed(const std::string& query) const {
  http::Client client(port_);
  require_success(client.send(request("GET", fmt::format("{}/event-feed?stream=false&{}", kContest, query))),
                  "the feed");
  std::vector<json> lines;
  while (const std::optional<std::string> line = client.next_line()) lines.push_back(json::parse(*line));
  return lines;
}

http::Answer Visitor::hand_in(const std::string& activity, const std::string& problem, const FileSet& files,
                              const std::string& language) const {
  http::Request asked = request("POST", "/api/course/activities/" + activity + "/submissions");
  asked.body = json{{"problem_id", problem},
                    {"language_id", language},
                    {"files", {{{"data", to_base64(archive::zip(files))}}}}}
                   .dump();
  return send(asked);
}

json Visitor::result_of(const std::string& hand_in, bool explained) const {
  const std::string target = "/api/course/submissions/" + hand_in + (explained ? "?explain=1" : "");
  json result;
  const auto is_ready = [&] {
    result = json::parse(require_success(get(target), target).body);
    return explained ? result["explained"] == true : !result["verdict"].is_null();
  };
  if (!eventually(is_ready, explained ? kWaitForExplanation : kUsualWait))
    throw Error("hand-in " + hand_in + " is not judged");
  return result;
}

std::string Visitor::submit(const std::string& problem, std::string_view source,
                            const std::string& language) const {
  return split(act("/problems/" + problem + "/submit",
                   {{"language", language}, {"source", std::string(source)}}),
               "/")
      .back();
}

std::string Visitor::verdict(const std::string& submission) const {
  json judgements;
  const auto is_judged = [&] {
    judgements = api("/judgements?submission_id=" + submission);
    return !judgements.empty();
  };
  if (!eventually(is_judged)) throw Error("submission " + submission + " is not judged");
  return judgements[0].at("judgement_type_id");
}

bool is_turned_away(const http::Answer& answer) {
  return answer.status == 401 || answer.status == 403 || answer.status == 404 ||
         http::value_of(answer.headers, "location") == "/login";
}

std::string accounts_of(const Strings& teams) {
  std::string text = "username,name,role,password\nteacher,Teacher,admin,pw-teacher\n";
  for (const std::string& team : teams) text += fmt::format("{0},Team {0},team,pw-{0}\n", team);
  return text;
}

}  // namespace judge
