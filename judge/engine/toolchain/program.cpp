#include "toolchain/program.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

#include "base/hash.hpp"
#include "sandbox/launcher/fork_protocol.hpp"

namespace judge::toolchain {
namespace {

using sandbox::Breach;

Message describe_signal(int signal) {
  const char* const abbreviation = sigabbrev_np(signal);
  const std::string name =
      abbreviation ? fmt::format("SIG{}", abbreviation) : fmt::format("signal {}", signal);
  const std::map<int, Message> meanings{{SIGSEGV, tr("invalid memory access")},
                                        {SIGBUS, tr("invalid memory access")},
                                        {SIGFPE, tr("integer division by zero, or its overflow")},
                                        {SIGABRT, tr("a failed assertion, an uncaught exception or abort")},
                                        {SIGILL, tr("illegal instruction; a missing return can cause it")}};
  const auto meaning = meanings.find(signal);
  if (meaning == meanings.end()) return tr("killed by {}", name);
  return tr("killed by {} ({})", name, meaning->second);
}

}  // namespace

Strings environment_for(const Toolchain& toolchain, const sandbox::Box& box, const Placeholders& values) {
  const std::string work = box.work_folder();
  Strings environment = expand(toolchain.language.environment, values);
  append(environment, {"PATH=" + toolchain.tool.parent_path().string() + ":/usr/bin:/bin", "HOME=" + work,
                       "TMPDIR=" + work, "LANG=C.UTF-8"});
  return environment;
}

std::string without_box_paths(const std::string& text, const sandbox::Box& box) {
  const std::string relative(sandbox::kProgramFolder);
  const fs::path absolute = box.work_folder() / relative;
  return replace_all(replace_all(replace_all(text, absolute.native(), ""), relative, ""),
                     absolute.lexically_normal().native(), "");
}

Runner::Runner(const sandbox::Host& host, const Program& program, bool audit)
    : toolchain_(program.toolchain),
      harness_(program.harness),
      main_(program.main),
      allowance_(program.launch.allowance),
      name_(program.launch.name),
      withheld_(listing_of_withheld(program.launch)),
      values_(toolchain_->placeholders()),
      box_(host, {.readable = language().has_runtime() ? toolchain_->readable : Strings(), .audit = audit}) {
  values_["{main}"] = {program.main};
  if (const Strings& class_path = program.launch.class_path; !class_path.empty())
    values_["{folder}"] = {join(class_path, ":") + ":" + std::string(sandbox::kProgramFolder)};
  if (language().forks_at_main && main_.starts_with(sandbox::kProgramFolder)) {
    const std::string name = main_.substr(sandbox::kProgramFolder.size());
    shared_start_ = {"/" + name, {{name, ""}}};
    if (!withheld_.empty())
      shared_start_ = {sandbox::kChosenHalt, {{name, program.files.at(name)}}, {}, checksum(withheld_)};
  }
  box_->install(program.files);
  if (!program.archive) return;
  // Each box has a copy that cannot be written, since even a sealed file's times and mode could be changed.
  box_->install(*program.archive);
  values_["{archive}"] = {std::string(sandbox::kProgramFolder) + program.archive->begin()->first};
  archive_flags_ = expand(language().archive->flags, values_);
}

sandbox::Report Runner::run(sandbox::Run run) {
  start(std::move(run));
  return finish();
}

void Runner::start(sandbox::Run run) {
  // Half of the allowance goes to the heap, which a collector never fills to the brim.
  const Bytes allowance = language().memory_allowance;
  const Bytes stack = std::min(run.limits.memory, mebibytes(1024));
  values_["{heap_mib}"] = {std::to_string((run.limits.memory + allowance / 2).mib())};
  values_["{stack_mib}"] = {std::to_string(stack.mib())};
  values_["{stack_kib}"] = {std::to_string(stack.kib())};
  run.limits.memory += allowance;
  run.name = name_;
  // A runtime reserves address space that is not the program's doing.
  if (allowance > Bytes()) run.limits.count_address_space = false;
  const Strings arguments = std::exchange(run.command, expand(language().run, values_));
  append(run.command, arguments);
  if (!archive_flags_.empty())
    run.command.insert(run.command.begin() + 1, archive_flags_.begin(), archive_flags_.end());
  // A server is for one command, so it would not pay where the arguments vary.
  if (arguments.empty() && run.environment.empty()) run.shared_start = shared_start_;
  // A server and its fork each read it from the start.
  const std::array<Fd, 2> withheld{withheld_.empty() ? Fd() : Fd::sealed(withheld_),
                                   withheld_.empty() ? Fd() : Fd::sealed(withheld_)};
  if (!withheld_.empty()) {
    run.attachments.insert(run.attachments.begin(), {".withheld", &withheld.front()});
    if (run.shared_start) run.shared_start->attachments = {{".withheld", &withheld.back()}};
  }
  append(run.environment, environment_for(*toolchain_, *box_, values_));
  box_->start(run);
}

std::string Runner::for_author(const std::string& messages) const {
  return harness_.for_author(without_box_paths(messages, *box_));
}

sandbox::Report Runner::finish() {
  sandbox::Report report = box_->finish();
  if (!report.errors.empty()) report.errors = for_author(report.errors);
  if (const auto& sign = language().out_of_memory; sign && report.breach == Breach::none && !report.stopped) {
    const bool ended_so = sign->exit_code ? report.exit_code == *sign->exit_code : report.signal != 0;
    if (ended_so && has_text(report.errors, sign->text)) report.breach = Breach::memory;
  }
  return report;
}

Message describe_failure(const sandbox::Report& report, const sandbox::RunLimits& limits) {
  switch (report.breach) {
    case Breach::memory:
      if (report.refused > Bytes()) {
        return tr("asked for {} of memory at once", to_string(report.refused));
      }
      return tr("needed more than {} of memory", to_string(limits.memory));
    case Breach::cpu:
      if (report.is_endless)
        return tr("is stuck in an endless loop, and would use more than {} of CPU time",
                  to_string(limits.cpu));
      return tr("used more than {} of CPU time", to_string(limits.cpu));
    case Breach::wall:
      return tr("was still waiting or asleep after {}", to_string(limits.wall));
    case Breach::output:
      return tr("printed more than {}", to_string(limits.output));
    case Breach::errors:
      return tr("printed more than {} of messages", to_string(limits.errors));
    case Breach::scratch:
      return tr("wrote too many files, or more than {} in them", to_string(limits.scratch));
    case Breach::none:
      break;
  }
  if (report.signal != 0) return describe_signal(report.signal);
  return tr("exited with status {}", std::to_string(report.exit_code));
}

}  // namespace judge::toolchain
