#include <fmt/format.h>

#include <csignal>
#include <latch>
#include <thread>

#include "base/error.hpp"
#include "base/parallel.hpp"
#include "bench/live_contest.hpp"
#include "http/server.hpp"

namespace judge::bench {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t kTeams = 500;

/// Does what an open scoreboard's script does, until it is stopped and has caught up. Returns its last
/// table's tag.
std::string watch(const std::stop_token& stop, const LiveContest& live, const Visitor& team,
                  std::latch& open) {
  http::Client stream(live.server.port());
  const int status = stream.send(team.request("GET", "/live?board=scoreboard")).status;
  open.count_down();
  if (status != 200) throw Error("a stream was refused");
  http::Request fetch = team.request("GET", "/scoreboard/table");
  fetch.headers["accept-encoding"] = "gzip, deflate";
  for (bool changed = false;;) {
    const bool is_last = stop.stop_requested();
    while (const auto line = stream.next_line(0s)) changed = changed || line->starts_with("data:");
    if (std::exchange(changed, false)) {
      const http::Answer answer = team.send(fetch);
      if (answer.status != 200 && answer.status != 304) throw Error("a table was refused");
      fetch.headers["if-none-match"] = answer.headers.at("etag");
    }
    if (is_last) return fetch.headers["if-none-match"];
    std::this_thread::sleep_for(700ms);
  }
}

void burst(Bench& bench, const LiveContest& live) {
  std::vector<std::pair<KnownProgram, std::string>> programs;
  for (const char* solution :
       {"stone-lines/accepted/brute_force.cpp", "stone-lines/wrong_answer/rows_wrap.cpp",
        "safe-king/accepted/brute_force.cpp", "safe-king/wrong_answer/six_steps.cpp",
        "rook-watch/accepted/sorting.cpp", "rook-watch/time_limit_exceeded/brute_force.cpp"}) {
    const KnownProgram known_program = live.known_program(solution);
    const Captured run = capture({bench.program(),
                                  {"run", live.course / "problems" / known_program.problem,
                                   live.course / "reference" / solution, "--json"}},
                                 10min);
    programs.emplace_back(known_program, nlohmann::json::parse(run.output)["verdict"]);
  }
  const auto program_of = [&](std::size_t team) {
    return programs[team % 25 < 2 ? 4 + team % 25 : team % 4];
  };

  std::latch open(kTeams);
  Strings tags(kTeams);
  std::vector<std::jthread> boards;
  while (boards.size() < kTeams) {
    boards.emplace_back([&, team = boards.size()](const std::stop_token& stop) {
      try {
        tags[team] = watch(stop, live, live.teams[team], open);
      } catch (const Error& error) {
        tags[team] = error.what();
      }
    });
  }
  open.wait();
  const auto feed = live.open_feed();
  std::latch ready(kTeams);
  Strings numbers(kTeams);
  const Clock::time_point start = Clock::now();
  parallel_for(kTeams, kTeams, [&](std::size_t, std::size_t team) {
    const KnownProgram known_program = program_of(team).first;
    ready.arrive_and_wait();
    numbers[team] = live.teams[team].submit(known_program.problem, known_program.fresh(), "cpp");
  });
  const Seconds acknowledged = Clock::now() - start;
  const auto verdicts = LiveContest::await_verdicts(*feed, kTeams);
  const Seconds judged = Clock::now() - start;
  std::this_thread::sleep_for(3s);
  for (std::jthread& board : boards) board.request_stop();
  boards.clear();

  double changed = 0;
  for (std::size_t team = 0; team < kTeams; ++team)
    changed += verdicts.at(numbers[team]) == program_of(team).second ? 0 : 1;
  const auto current = std::ranges::count(tags, live.teams[0].get("/scoreboard/table").headers.at("etag"));
  bench.require_at_most(0, "Changed verdicts, in a burst of 500 submissions", changed,
                        fmt::format("all acknowledged in {:.2f} s and judged in {:.0f} s",
                                    acknowledged.count(), judged.count()));
  bench.require_at_least(kTeams, "Live scoreboards that kept up, with no error", static_cast<double>(current),
                         "of 500");
  bench.require_at_most(256, "The server's peak MiB", peak_mebibytes_of(live.server.id()), "resident");
}

double requests_a_second(std::uint16_t port, const std::string& path) {
  const std::string report =
      capture({"/usr/bin/wrk", {"-t1", "-c32", "-d3s", fmt::format("http://127.0.0.1:{}{}", port, path)}})
          .output;
  const std::int64_t rate = keyed_number(report, "Requests/sec:");
  if (rate == 0 || has_text(report, "Non-2xx") || has_text(report, "Socket errors"))
    throw Error("wrk: " + report);
  return static_cast<double>(rate);
}

void against_nginx(Bench& bench, const LiveContest& live) {
  const TemporaryFolder root;
  fs::permissions(root.path(), fs::perms::others_exec, fs::perm_options::add);
  const std::uint16_t port = http::Server({}).address().port;
  write_atomically(
      root.path() / "nginx.conf",
      fmt::format(
          "daemon off; worker_processes auto; pid pid; error_log stderr; events {{}}\n"
          "http {{ sendfile on; tcp_nopush on; access_log off; client_body_temp_path t; proxy_temp_path t;\n"
          "fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;\n"
          "server {{ listen 127.0.0.1:{}; root .; }} }}\n",
          port));
  const Fd log = Fd::in_memory();
  const Process nginx({"/usr/bin/timeout", {"300", "/usr/sbin/nginx", "-p", root.path(), "-c", "nginx.conf"}},
                      log, log, log);
  const std::shared_ptr<void> stopper(nullptr, [&](void*) { kill(nginx.id(), SIGTERM); });
  std::this_thread::sleep_for(1s);
  for (const std::string path : {"/scoreboard", "/scoreboard/table", "/api/contests/quiz/scoreboard"}) {
    const std::string bytes = Visitor(live.server.port()).get(path).body;
    write_atomically(root.path() / "board", bytes);
    std::vector<std::pair<double, double>> rates(3);
    for (auto& pair : rates)
      pair = {requests_a_second(live.server.port(), path), requests_a_second(port, "/board")};
    std::ranges::sort(rates, {}, [](const auto& pair) { return pair.first / pair.second; });
    const auto [ours, theirs] = rates[1];
    bench.require_at_least(
        0.334, path + ", over nginx", ours / theirs,
        fmt::format("{} against {} a second, of {} KiB", ours, theirs, bytes.size() / 1024));
  }
}

void submit_to_verdict(Bench& bench, const LiveContest& live) {
  const KnownProgram known_program = live.known_program("stone-lines/accepted/brute_force.cpp");
  const auto feed = live.open_feed();
  const std::vector<Seconds> times = Bench::medians(
      15, {[&] {
             live.teams[0].submit(known_program.problem, known_program.fresh(), "cpp");
             LiveContest::await_verdicts(*feed, 1);
           },
           [&] {
             write_atomically(bench / "new.cpp", known_program.fresh());
             bench.judge({"run", live.course / "problems" / known_program.problem, bench / "new.cpp"});
           }});
  bench.require_at_most(1.2, "Submit to verdict, over `judge run`", times[0] / times[1],
                        fmt::format("{:.3g} s against {:.3g} s", times[0].count(), times[1].count()));
}

}  // namespace

void hosting(Bench& bench) {
  const LiveContest live(bench, "hall", kTeams);
  burst(bench, live);
  submit_to_verdict(bench, live);
}

void serving_the_scoreboard(Bench& bench) {
  against_nginx(bench, LiveContest(bench, "gallery", kTeams));
}

}  // namespace judge::bench
