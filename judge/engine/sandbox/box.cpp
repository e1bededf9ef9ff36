#include "sandbox/box.hpp"

#include <fcntl.h>
#include <fmt/ranges.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "base/secrets.hpp"
#include "sandbox/launcher/fork_protocol.hpp"
#include "sandbox/syscall_filter.hpp"

namespace judge::sandbox {
namespace {

constexpr Duration kLongestStartUp = std::chrono::seconds(10);

Duration& threads_cost_of_runs() {
  thread_local Duration cost{};
  return cost;
}

/// The paths that exist, less those that another one contains.
Strings outermost(Strings paths) {
  for (std::string& path : paths) path = fs::path(path).lexically_normal();
  std::ranges::sort(paths);
  Strings kept;
  for (const std::string& path : paths) {
    std::error_code unreachable;
    const bool covered =
        std::ranges::any_of(kept, [&](const std::string& outer) { return is_within(path, outer); });
    if (!covered && fs::exists(path, unreachable)) kept.push_back(path);
  }
  return kept;
}

/// They get the owner of `folder`.
void write_files(const fs::path& folder, const FileSet& files) {
  struct stat status{};
  checked(stat(folder.c_str(), &status), "examine a box's folder");
  // Modes are set outright, because the run may be another user and the umask may be strict.
  const auto hand_over = [&](const fs::path& path) {
    checked(chmod(path.c_str(), 0755), "prepare " + path.filename().string());
    if (status.st_uid != geteuid())
      checked(chown(path.c_str(), status.st_uid, status.st_gid), "prepare " + path.filename().string());
  };
  for (const auto& [name, bytes] : files) {
    if (name.starts_with('/') || contains(split(name, "/"), ".."))
      throw Error("a program cannot have a file named " + in_quotes(name));
    fs::path path = folder;
    for (const fs::path& inner : fs::path(name).parent_path()) {
      path /= inner;
      if (fs::create_directory(path)) hand_over(path);
    }
    Fd::open(folder / name, O_WRONLY | O_CREAT | O_TRUNC).write(bytes);
    hand_over(folder / name);
  }
}

}  // namespace

Duration cost_of_runs() {
  return threads_cost_of_runs();
}

Box::Box(const Host& host, const View& view) : Box(host, view, Channel::create_pair()) {}

Box::Box(const Host& host, const View& view, std::pair<Channel, Channel> ends)
    : null_(Fd::open("/dev/null", O_RDWR)),
      launcher_({.program = host.launcher(), .inherit_environment = false}, ends.second.socket(), null_,
                null_),
      channel_(std::move(ends.first)),
      can_fork_(!host.setup().fork_hook.empty() && !view.audit) {
  ends.second.close();
  Setup setup = host.setup();
  setup.readable = outermost(view.readable);
  setup.endless_devices = view.endless_devices;
  setup.huge_pages = view.huge_pages;
  if (view.audit && setup.filters.notifies && setup.isolation != Isolation::none)
    setup.filters = compile_auditing_filters();
  channel_.send(setup);
  std::vector<Fd> folders;
  work_folder_ = receive(folders).work_folder;
  program_folder_ = std::move(folders.at(0));
  box_folder_ = std::move(folders.at(1));
}

void Box::install(const FileSet& files) {
  write_files(program_folder_.path(), files);
}

void Box::uninstall() {
  for (const fs::path& entry : fs::directory_iterator(program_folder_.path())) fs::remove_all(entry);
}

Report Box::run(const Run& run) {
  start(run);
  return finish();
}

void Box::start(const Run& run) {
  send(LauncherRequest::Kind::run, run, can_fork_ && run.shared_start ? server_for(run) : "");
}

std::string Box::server_for(const Run& run) {
  const SharedStart& shared = *run.shared_start;
  const RunLimits& limits = run.limits;
  // A program looks at what kind of files it has as it starts, and its stack is laid out by the limit.
  std::string name =
      checksum(fmt::format("{} {} {} {} {} {} {} {} {} {} {}", run.command, run.environment, shared.halts_at,
                           shared.files, shared.version, limits.memory.count(), limits.stack.count(),
                           limits.count_address_space, run.input == nullptr || run.input->is_pipe(),
                           run.output == nullptr, run.output != nullptr && run.output->is_pipe()));
  if (!contains(servers_, name) && !failed_servers_.contains(name)) start_server(run, name);
  if (!contains(servers_, name)) failed_servers_.insert(name);
  return name;
}

void Box::start_server(const Run& run, const std::string& name) {
  const SharedStart& shared = *run.shared_start;
  const fs::path folder = program_folder_.path();
  const auto entries = [](const fs::path& of) {
    return std::vector<fs::path>(fs::directory_iterator(of), fs::directory_iterator());
  };
  const std::vector<fs::path> own = entries(folder);
  const fs::path aside = folder / random_token();
  fs::create_directory(aside);
  for (const fs::path& entry : own) fs::rename(entry, aside / entry.filename());
  install(shared.files);

  const Pipe printed = Pipe::create();
  const Fd input = Fd::sealed("");
  const Fd output = Fd::in_memory();
  Run start{.command = run.command, .environment = run.environment, .limits = run.limits};
  start.limits.cpu = start.limits.wall = kLongestStartUp;
  append(start.environment, {fmt::format("LD_PRELOAD=/proc/self/fd/{}", kHookFile),
                             fmt::format("{}={}", kHaltVariable, shared.halts_at)});
  if (run.input != nullptr && !run.input->is_pipe()) start.input = &input;
  if (run.output != nullptr) start.output = run.output->is_pipe() ? &printed.writer : &output;
  start.attachments = shared.attachments;
  send(LauncherRequest::Kind::start_server, start, name);
  finish();

  for (const fs::path& entry : entries(folder)) {
    if (entry != aside) fs::remove_all(entry);
  }
  for (const fs::path& entry : own) fs::rename(aside / entry.filename(), entry);
  fs::remove(aside);
}

void Box::send(LauncherRequest::Kind kind, const Run& run, const std::string& server) {
  LauncherRequest request{.kind = kind,
                          .command = run.command,
                          .environment = run.environment,
                          .limits = run.limits,
                          .merge_output = run.output == nullptr,
                          .cpu = run.cpu,
                          .keeps_folder = run.keeps_folder,
                          .server = server,
                          .name = run.name};
  if (!run.files.empty()) {
    for (const auto& [name, bytes] : run.files)
      request.limits.scratch += Bytes(std::ssize(bytes)) + kibibytes(4);
    channel_.send(LauncherRequest{.kind = LauncherRequest::Kind::empty_folder, .limits = request.limits});
    std::vector<Fd> none;
    receive(none);
    write_files(box_folder_.path() / "work", run.files);
    request.keeps_folder = true;
  }
  const Fd empty = run.input ? Fd() : Pipe::create().reader;
  std::vector<int> descriptors{(run.input ? *run.input : empty).get()};
  if (run.output) descriptors.push_back(run.output->get());
  for (const Attachment& attachment : run.attachments) {
    request.attachments.push_back(attachment.name);
    descriptors.push_back(attachment.file->get());
  }
  running_ = true;
  channel_.send(std::move(request), descriptors);
}

void Box::stop() {
  channel_.send(LauncherRequest{.kind = LauncherRequest::Kind::stop});
}

void Box::stop_when_idle() {
  channel_.send(LauncherRequest{.kind = LauncherRequest::Kind::stop_when_idle});
}

Report Box::finish() {
  std::vector<Fd> none;
  Reply reply = receive(none);
  running_ = false;
  servers_ = std::move(reply.servers);
  Report report{reply.measured, std::move(reply.errors)};
  threads_cost_of_runs() += report.breach == Breach::wall ? report.wall : report.cpu - report.saved_cpu;
  for (const int call : reply.denied_calls) report.denied_calls.push_back(system_call_name(call));
  return report;
}

bool Box::clear() noexcept {
  try {
    if (!is_waiting()) return false;
    uninstall();
    channel_.send(LauncherRequest{.kind = LauncherRequest::Kind::reset});
    std::vector<Fd> none;
    return receive(none).is_as_new;
  } catch (const std::exception&) {
    return false;
  }
}

bool Box::is_waiting() const {
  // An idle launcher sends nothing, so any event means that it has ended.
  pollfd event{channel_.socket().get(), POLLIN, 0};
  return !running_ && poll(&event, 1, 0) == 0;
}

Reply Box::receive(std::vector<Fd>& descriptors) {
  std::optional<Reply> reply = channel_.receive<Reply>(descriptors);
  if (!reply) throw Error("the sandbox's launcher ended unexpectedly");
  if (!reply->failure.empty()) throw Error(reply->failure);
  return std::move(*reply);
}

// No process of the run is left, so nothing can change between a look at a file and its opening.

Fd Box::open_result(const std::string& name) const {
  const fs::path path = box_folder_.path() / "work" / name;
  std::error_code missing;
  if (!fs::is_regular_file(fs::symlink_status(path, missing))) return {};
  Fd file = Fd::try_open(path, O_RDONLY | O_NOFOLLOW);
  if (!file && errno != EACCES) throw_errno("open " + name);
  return file;
}

void Box::remove_result(const std::string& name) const {
  fs::remove(box_folder_.path() / "work" / name);
}

FileSet Box::collect(const Strings& endings) const {
  const fs::path root = box_folder_.path() / "work";
  FileSet files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(root)) {
    const auto ends_with = [&](const std::string& ending) { return entry.path().native().ends_with(ending); };
    if (fs::is_regular_file(entry.symlink_status()) && std::ranges::any_of(endings, ends_with)) {
      files[entry.path().lexically_relative(root)] = read_file(entry.path(), mebibytes(512));
    }
  }
  return files;
}

}  // namespace judge::sandbox
