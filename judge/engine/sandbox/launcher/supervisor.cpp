#include "sandbox/launcher/supervisor.hpp"

#include <linux/seccomp.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

#include "sandbox/launcher/endless_loop.hpp"
#include "sandbox/launcher/executable.hpp"
#include "sandbox/launcher/temporary_files.hpp"
#include "sandbox/launcher/usage.hpp"

namespace judge::sandbox {
namespace {

/// A program counts as idle once it has been found asleep in this many samples in a row.
constexpr int kIdleLooks = 3;
constexpr std::size_t kMostServers = 12;
constexpr Bytes kMostInServers = mebibytes(640);

/// The start and the end of a stream: compilers put what matters first, and tracebacks last.
class ErrorLog {
 public:
  void add(std::string_view bytes) {
    const std::size_t room = kHalf - head_.size();
    head_ += bytes.substr(0, room);
    if (bytes.size() > room) tail_ += bytes.substr(room);
    if (tail_.size() > 2 * kHalf) cut();
  }

  std::string text() {
    if (tail_.size() > kHalf) cut();
    return head_ + (was_cut_ ? "\n[...]\n" : "") + tail_;
  }

 private:
  static constexpr std::size_t kHalf = 32000;

  void cut() {
    tail_.erase(0, tail_.size() - kHalf);
    was_cut_ = true;
  }

  std::string head_;
  std::string tail_;
  bool was_cut_ = false;
};

int unread_in(const Fd& pipe) {
  int unread = 0;
  ioctl(pipe.get(), FIONREAD, &unread);
  return unread;
}

/// As process 1 we reach our whole namespace and nothing else.
bool kill_namespace(const BoxState& box) {
  return has_namespaces(box.setup.isolation) && getpid() == 1 && kill(-1, SIGKILL) == 0;
}

void end_servers(BoxState& box) {
  for (const pid_t id : ids_of(box.servers)) {
    kill(id, SIGKILL);
    waitpid(id, nullptr, __WALL);
  }
  box.servers.clear();
}

class Supervisor {
 public:
  Supervisor(BoxState& box, const Channel& channel, const LauncherRequest& request, std::vector<Fd> files)
      : box_(box),
        channel_(channel),
        request_(request),
        files_(std::move(files)),
        usage_(box, request.limits, request.merge_output || files_.at(1).is_pipe() ? box.null : files_[1]) {}

  Reply run() {
    start();
    watch();
    const int status = end_every_process();
    while (errors_) read_errors();
    const std::string program = request_.command.empty() ? "" : request_.command.front();
    return {.measured = usage_.conclude(status, stopped_, program),
            .errors = log_.text(),
            .denied_calls = denied_calls_};
  }

  /// Keeps the program as a fork server if it halts having done nothing that its runs would miss.
  void start_server() {
    auto [trigger, servers_trigger] = Channel::create_pair();
    auto [orders, servers_orders] = Channel::create_pair();
    start({box_.hook.get(), servers_trigger.socket().get(), servers_orders.socket().get()});
    servers_orders.close();
    halt_socket_ = orders.socket().get();
    watch();
    std::vector<Fd> none;
    const std::optional<Halt> halt = stopped_ ? std::nullopt : orders.receive<Halt>(none);
    const auto has_printed = [&] {
      return !log_.text().empty() || unread_in(errors_) > 0 ||
             (!request_.merge_output && files_[1] && files_[1].size() > Bytes());
    };
    if (!halt || has_printed() || count_tasks(sample()) != 1) {
      end_every_process();
      return;
    }
    ForkServer server{child_.id, std::move(trigger), std::move(orders), std::move(child_.listener), {}};
    server.start_up.add(halt->used);
    box_.servers.emplace(request_.server, std::move(server));
  }

 private:
  std::vector<ProcessSample> sample() const { return sample_descendants(ids_of(box_.servers)); }

  void watch() {
    try {
      while (!stopped_ && !wait_for_event()) {
      }
    } catch (...) {
      end_every_process();
      throw;
    }
  }

  Child spawn_or_fork(const std::vector<int>& numbers) {
    if (const auto server = box_.servers.find(request_.server); server != box_.servers.end()) {
      if (std::optional<Child> forked = spawn_from(server->second, box_, request_, numbers)) {
        usage_.note_start_up(server->second.start_up);
        return std::move(*forked);
      }
      end_servers(box_);
    }
    return spawn(box_, request_, numbers);
  }

  /// A fork server gets the files `for_hook` too.
  void start(const std::vector<int>& for_hook = {}) {
    Pipe errors = Pipe::create();
    std::vector<int> numbers;
    numbers.reserve(kReservedDescriptors);
    for (const Fd& file : files_) numbers.push_back(file.get());
    if (request_.merge_output) numbers.insert(numbers.begin() + 1, errors.writer.get());
    numbers.insert(numbers.begin() + 2, errors.writer.get());
    if (!for_hook.empty()) numbers.resize(kHookFile, -1);
    append(numbers, for_hook);
    // A run of another user reopens its pipes when it opens /dev/stdin or /dev/stderr.
    fchmod(errors.writer.get(), 0666);
    for (const Fd& file : files_) {
      if (file.is_pipe()) fchmod(file.get(), 0666);
    }
    child_ = spawn_or_fork(numbers);
    errors_ = std::move(errors.reader);
    // The reader at the other end must see the end of the stream when the run closes it.
    if (!request_.merge_output && files_[1].is_pipe()) files_[1].close();
    next_look_ = Clock::now() + request_.limits.look_interval;
  }

  /// Handles whatever happens next, and returns whether the first process has ended or halted.
  bool wait_for_event() {
    std::array<pollfd, 5> events{{{child_.handle.get(), POLLIN, 0},
                                  {errors_.get(), POLLIN, 0},
                                  {child_.listener.get(), POLLIN, 0},
                                  {channel_.socket().get(), POLLIN, 0},
                                  {halt_socket_, POLLIN, 0}}};
    const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(next_look_ - Clock::now()).count();
    poll(events.data(), events.size(), static_cast<int>(std::max<std::int64_t>(timeout, 0)));
    if (events[0].revents != 0 || events[4].revents != 0) return true;
    // Pausing after a short read lets small writes pile up, which spares the run a wake-up for each.
    if (events[1].revents != 0 && read_errors() < kibibytes(4) && errors_) usleep(200);
    if ((events[2].revents & POLLIN) != 0) {
      answer_system_call();
    } else if (events[2].revents != 0) {
      child_.listener.close();
    }
    if (events[3].revents != 0) obey_judge();
    if (Clock::now() >= next_look_) look();
    return false;
  }

  Bytes read_errors() {
    std::array<char, 16384> buffer;
    const std::string_view piece = errors_.read_some(buffer);
    if (piece.empty()) errors_.close();
    log_.add(piece);
    usage_.note_errors(Bytes(std::ssize(piece)));
    return Bytes(std::ssize(piece));
  }

  void obey_judge() {
    std::vector<Fd> none;
    const std::optional<LauncherRequest> request = channel_.receive<LauncherRequest>(none);
    stop_when_idle_ = request && request->kind == LauncherRequest::Kind::stop_when_idle;
    stopped_ = !stop_when_idle_;
  }

  void look() {
    const std::vector<ProcessSample> processes = sample();
    usage_.observe(processes);
    for (const ProcessSample& process : processes) {
      // Orphans that have ended would go on counting against the limit on tasks.
      rusage used{};
      if (process.zombie && process.parent == getpid() && process.id != child_.id &&
          wait4(process.id, nullptr, WNOHANG | __WALL, &used) > 0) {
        Totals totals;
        totals.add(used);
        usage_.note_reaped(totals);
      }
    }
    prover_.release();
    if (request_.limits.stops_if_endless && count_tasks(processes) == 1 && processes[0].id == child_.id) {
      if (prover_.proves(processes[0], [&] { return count_tasks(sample()) == 1; })) usage_.note_endless();
      usage_.refund(prover_.cost());
    }
    idle_looks_ = stop_when_idle_ && is_idle(processes) ? idle_looks_ + 1 : 0;
    if (usage_.breach() != Breach::none || idle_looks_ >= kIdleLooks || has_run_away(processes))
      stopped_ = true;
    next_look_ = Clock::now() + request_.limits.look_interval;
  }

  bool is_idle(const std::vector<ProcessSample>& processes) const {
    return unread_in(files_[0]) == 0 && std::ranges::all_of(processes, &ProcessSample::asleep) &&
           std::ranges::none_of(processes, waits_for_nothing);
  }

  static int count_tasks(const std::vector<ProcessSample>& processes) {
    std::size_t tasks = 0;
    for (const ProcessSample& process : processes) tasks += process.threads.size();
    return static_cast<int>(tasks);
  }

  /// Catches a fork bomb on kernels where no limit makes fork fail.
  bool has_run_away(const std::vector<ProcessSample>& processes) const {
    return count_tasks(processes) > 2 * request_.limits.tasks;
  }

  void answer_system_call() {
    seccomp_notif call{};
    if (ioctl(child_.listener.get(), SECCOMP_IOCTL_NOTIF_RECV, &call) < 0) return;  // The caller has died.
    seccomp_notif_resp answer{};
    answer.id = call.id;
    std::optional<int> result;
    if (is_file_call(call) && !box_.setup.filters.audits) {
      result = serve_temporary_file(child_.listener, call);
    } else if (const int error = rule_on(call); error != 0) {
      result = -error;
    }
    answer.val = std::max(result.value_or(0), 0);
    answer.error = std::min(result.value_or(0), 0);
    if (!result) answer.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
    ioctl(child_.listener.get(), SECCOMP_IOCTL_NOTIF_SEND, &answer);
  }

  /// Returns the error with which a call fails, or 0 to let it go ahead. Only registers are read, and
  /// the run cannot change those behind our back.
  int rule_on(const seccomp_notif& call) {
    if (box_.setup.filters.audits) {
      if (!contains(denied_calls_, call.data.nr)) denied_calls_.push_back(call.data.nr);
      return ENOSYS;
    }
    const auto& arguments = call.data.args;
    switch (call.data.nr) {
      case SYS_mmap:
        usage_.note_mapping(static_cast<pid_t>(call.pid), size_of_request(arguments[1]), arguments[2],
                            arguments[3]);
        return 0;
      case SYS_exit_group:
        usage_.observe(sample());
        return 0;
      case SYS_kill:
      case SYS_tkill:
      case SYS_tgkill: {
        const auto target = static_cast<pid_t>(arguments[0]);
        return target == 0 || target == -child_.id || (target > 0 && getpgid(target) == child_.id) ? 0
                                                                                                   : EPERM;
      }
      default:  // One of the calls that create a task.
        return count_tasks(sample()) < request_.limits.tasks ? 0 : EAGAIN;
    }
  }

  /// Returns the first process's wait status.
  int end_every_process() {
    // Without namespaces, the group is the run.
    if (!box_.servers.empty() || !kill_namespace(box_)) kill(-child_.id, SIGKILL);
    kill(child_.id, SIGKILL);
    int status = 0;
    rusage used{};
    do {
      checked(wait4(child_.id, &status, __WALL, &used), "wait for a run");
    } while (WIFSTOPPED(status));  // It may still be traced.
    // Whatever it has left is now our child, or beneath one. Only ending everything is sure to catch all
    // that.
    Totals totals;
    if (box_.servers.empty()) {
      totals = reap_descendants();
    } else if (!sample().empty()) {
      kill_namespace(box_);
      end_servers(box_);
      totals = reap_descendants();
    }
    totals.add(used);
    usage_.note_reaped(totals);
    return status;
  }

  BoxState& box_;
  const Channel& channel_;
  const LauncherRequest& request_;
  std::vector<Fd> files_;
  Usage usage_;
  Child child_;
  EndlessLoopProver prover_;
  Fd errors_;
  ErrorLog log_;
  std::vector<int> denied_calls_;
  Clock::time_point next_look_;
  int halt_socket_ = -1;
  int idle_looks_ = 0;
  bool stop_when_idle_ = false;
  bool stopped_ = false;
};

}  // namespace

Reply supervise(BoxState& box, const Channel& channel, const LauncherRequest& request,
                std::vector<Fd> files) {
  box.scratch.reset(request.limits.scratch, request.attachments, request.keeps_folder);
  Reply reply;
  if (request.kind == LauncherRequest::Kind::run) {
    reply = Supervisor(box, channel, request, std::move(files)).run();
  } else if (box.hook) {
    if (box.servers.size() == kMostServers || memory_of(box.servers) > kMostInServers) end_servers(box);
    Supervisor(box, channel, request, std::move(files)).start_server();
  }
  for (const auto& [name, server] : box.servers) reply.servers.push_back(name);
  return reply;
}

}  // namespace judge::sandbox
