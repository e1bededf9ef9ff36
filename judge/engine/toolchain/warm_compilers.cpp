#include "toolchain/warm_compilers.hpp"

#include <poll.h>
#include <sys/resource.h>

#include <array>

namespace judge::toolchain {
namespace {

constexpr std::string_view kCompilerServer =
#include "CompilerServer.java.inc"
    ;
/// After this the sandbox ends it, which gives its memory back once a class has gone home.
constexpr Duration kServersLife = std::chrono::minutes(15);
/// More than this would not fit in a pipe.
constexpr std::size_t kLongestRequest = 60'000;

/// Flags that are for the compiler's own machine, or that could make it run other code or keep something.
bool needs_own_process(const std::string& flag) {
  return std::ranges::any_of(std::array{"-J", "-proc", "--proc", "-Xplugin", "-Xstdout", "-Xprint", "@"},
                             [&](const char* start) { return flag.starts_with(start); });
}

Strings command_of_server(const Toolchain& toolchain) {
  return expand(toolchain.language.compile_warm, toolchain.placeholders());
}

/// A run inherits the niceness of the thread that made its box.
std::string kind_of_server(const Toolchain& toolchain) {
  return join(command_of_server(toolchain), " ") + toolchain.identity +
         std::to_string(getpriority(PRIO_PROCESS, 0));
}

}  // namespace

class WarmCompilers::Server {
 public:
  Server(const sandbox::Host& host, const Toolchain& toolchain, const FileSet& classes)
      : kind_(kind_of_server(toolchain)), box_(host, compilers_view(toolchain)) {
    // It has loaded its one class by the time that this is removed.
    box_.install(classes);
    sandbox::Run run{.command = command_of_server(toolchain),
                     .environment = environment_for(toolchain, box_, toolchain.placeholders()),
                     .limits = kCompilingLimits,
                     .input = &requests_.reader,
                     .output = &replies_.writer};
    run.limits.cpu = run.limits.wall = kServersLife;
    run.limits.look_interval = std::chrono::milliseconds(500);
    box_.start(run);
    replies_.writer.close();
  }

  const std::string& kind() const { return kind_; }
  bool has_ended() const { return is_readable(box_.completion(), Duration()); }

  std::optional<Compiled> compile(const std::string& request, const Sources& sources,
                                  const Strings& products) {
    box_.install(sources.files);
    // We hold the pipe's other end too, so this cannot raise SIGPIPE.
    requests_.writer.write(request);
    const Clock::time_point deadline = Clock::now() + kCompilingLimits.wall;
    std::string reply;
    while (!has_text(reply, "\n")) {
      if (!read_more(reply, deadline)) return std::nullopt;
    }
    const Strings heading = words(first_line(reply));
    reply.erase(0, reply.find('\n') + 1);
    const auto length = heading.size() == 3 ? parse_number<std::size_t>(heading[2]) : std::nullopt;
    // Statuses above 1 are the compiler's own failures.
    if (!length || (heading[0] != "0" && heading[0] != "1")) return std::nullopt;
    while (reply.size() < *length) {
      if (!read_more(reply, deadline)) return std::nullopt;
    }
    Compiled compiled{std::nullopt, log_from(reply, box_),
                      Duration(parse_number<std::int64_t>(heading[1]).value_or(0))};
    if (heading[0] == "0") compiled.products = box_.collect(products);
    box_.uninstall();
    return compiled;
  }

 private:
  static bool is_readable(const Fd& file, Duration patience) {
    pollfd event{file.get(), POLLIN, 0};
    return TEMP_FAILURE_RETRY(poll(&event, 1, static_cast<int>(whole_milliseconds(patience)))) > 0;
  }

  bool read_more(std::string& reply, Clock::time_point deadline) const {
    const auto left = std::chrono::duration_cast<Duration>(deadline - Clock::now());
    if (left <= Duration() || reply.size() > kCompilingLimits.errors.size() ||
        !is_readable(replies_.reader, left))
      return false;
    std::array<char, 16384> buffer;
    const std::string_view piece = replies_.reader.read_some(buffer);
    reply += piece;
    return !piece.empty();
  }

  std::string kind_;
  Pipe requests_ = Pipe::create();
  Pipe replies_ = Pipe::create();
  sandbox::Box box_;
};

WarmCompilers::WarmCompilers(const sandbox::Host& host, const Cache& cache) : host_(host), cache_(cache) {}

WarmCompilers::~WarmCompilers() = default;

FileSet WarmCompilers::classes_of_server(const Toolchain& toolchain) {
  if (const auto known = classes_.find(toolchain.identity); known != classes_.end()) return known->second;
  Toolchain plain = toolchain;
  plain.language.flags.clear();
  const std::string name = "CompilerServer.java";
  const Sources sources{{{name, std::string(kCompilerServer)}}, {name}, name};
  return classes_[toolchain.identity] =
             cached_products(host_, cache_, plain, plain.language.compile, sources, ".class");
}

std::unique_ptr<WarmCompilers::Server> WarmCompilers::take(const Toolchain& toolchain) {
  std::unique_lock lock(mutex_);
  idle_.remove_if([](const std::unique_ptr<Server>& each) { return each->has_ended(); });
  if (const auto found = std::ranges::find(idle_, kind_of_server(toolchain), &Server::kind);
      found != idle_.end()) {
    std::unique_ptr<Server> server = std::move(*found);
    idle_.erase(found);
    return server;
  }
  const FileSet classes = classes_of_server(toolchain);
  lock.unlock();
  return classes.empty() ? nullptr : std::make_unique<Server>(host_, toolchain, classes);
}

std::optional<Compiled> WarmCompilers::compile(const Toolchain& toolchain, const Sources& sources) {
  const Language& language = toolchain.language;
  if (language.compile_warm.empty() || std::ranges::any_of(language.flags, needs_own_process))
    return std::nullopt;
  Strings arguments = compile_command(toolchain, language.compile, sources);
  arguments.erase(arguments.begin());
  std::erase_if(arguments, [](const std::string& each) { return each.starts_with("-J"); });
  const std::string request = join(arguments, {"\0", 1}) + "\n";
  const auto could_be_loaded = [](const auto& file) { return file.first.ends_with(".class"); };
  if (request.find_first_of("\r\n") + 1 < request.size() || request.size() > kLongestRequest ||
      std::ranges::any_of(sources.files, could_be_loaded))
    return std::nullopt;
  std::unique_ptr<Server> server = take(toolchain);
  std::optional<Compiled> compiled =
      server ? server->compile(request, sources, language.products) : std::nullopt;
  if (compiled) {
    const std::lock_guard lock(mutex_);
    idle_.push_front(std::move(server));
  }
  return compiled;
}

}  // namespace judge::toolchain
