// `judge service`, which takes the arguments of `judge serve`.

#include <fmt/format.h>
#include <pwd.h>
#include <unistd.h>

#include "base/process.hpp"
#include "cli/server.hpp"

namespace judge::cli {
namespace {

constexpr std::uint16_t kFirstOpenPort = 1024;
/// What decides which compilers, Python, time zone, certificates and cache the server gets.
constexpr const char* kKeptVariables =
    "PATH VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT PYENV_VERSION JAVA_HOME LANG TZ SSL_CERT_FILE XDG_CACHE_HOME "
    "https_proxy no_proxy";

std::string unit_text(const std::string& text) {
  if (printable(text) != text || has_text(text, "\n"))
    throw InputError(in_quotes(text) + " cannot be written in a service file");
  return replace_all(text, "%", "%%");
}

std::string unit_word(const std::string& text) {
  const std::string escaped = replace_all(replace_all(unit_text(text), "\\", "\\\\"), "\"", "\\\"");
  return text.empty() || text.find_first_of(" \t\"'\\;") != std::string::npos ? '"' + escaped + '"' : escaped;
}

std::string serve_line() {
  Strings typed = split(read_or_empty("/proc/self/cmdline"), {"\0", 1});
  *std::find(typed.begin() + 1, typed.end(), "service") = "serve";
  typed.front() = fs::read_symlink("/proc/self/exe");
  for (std::string& word : typed) word = replace_all(unit_word(word), "$", "$$");
  return join(typed, " ");
}

}  // namespace

ExitStatus service_command(Arguments& arguments) {
  ServeOptions options;
  options.take(arguments);
  if (!options.reset_password.empty())
    throw InputError("--reset-password is for one start, and not for a service");
  for (const fs::path& file : {fs::path(options.file), options.tls.certificate, options.tls.key}) {
    if (!file.empty() && access(file.c_str(), R_OK) != 0) cannot_read(file);
  }
  const passwd* const user = getpwuid(getuid());
  std::string settings;
  for (const std::string& name : words(kKeptVariables)) {
    if (const std::string value = environment_variable(name.c_str()); !value.empty())
      settings += fmt::format("Environment={}\n", unit_word(name + "=" += value));
  }
  if (options.address.port < kFirstOpenPort) settings += "AmbientCapabilities=CAP_NET_BIND_SERVICE\n";
  Terminal().print(fmt::format(
      R"(# Save this as /etc/systemd/system/judge.service, and run: systemctl enable --now judge

[Unit]
Description=judge: {}
Wants=network-online.target
After=network-online.target postgresql.service

[Service]
User={}
WorkingDirectory={}
ExecStart={}
{}# The sandbox makes its cgroups beneath the unit's own.
Delegate=yes
# A program that passes its memory limit is a verdict, and no reason to stop the unit.
OOMPolicy=continue
# Only judge is asked to stop, so that no signal reaches a program that it is judging.
KillMode=mixed
LimitNOFILE=16384
Restart=on-failure
RestartSec=2
RestartPreventExitStatus=2

[Install]
WantedBy=multi-user.target
)",
      unit_text(fs::path(options.file).filename()),
      user != nullptr ? user->pw_name : std::to_string(getuid()), unit_text(fs::current_path()), serve_line(),
      settings));
  return ExitStatus::done;
}

}  // namespace judge::cli
