#include "toolchain/program.hpp"

#include <fmt/format.h>

#include <csignal>
#include <cstring>

namespace judge::toolchain {
namespace {

using sandbox::Breach;

Message describe_signal(int signal) {
  const char* const abbreviation = sigabbrev_np(signal);
  const std::string name =
      abbreviation ? fmt::format("SIG{}", abbreviation) : fmt::format("signal {}", signal);
  const std::map<int, Message> meanings{
      {SIGSEGV, {"invalid memory access", "非法内存访问"}},
      {SIGBUS, {"invalid memory access", "非法内存访问"}},
      {SIGFPE, {"integer division by zero, or its overflow", "整数除以零，或除法溢出"}},
      {SIGABRT, {"a failed assertion, an uncaught exception or abort", "断言失败、未捕获的异常或 abort"}},
      {SIGILL, {"illegal instruction; a missing return can cause it", "非法指令，可能是函数缺少 return"}}};
  const auto meaning = meanings.find(signal);
  if (meaning == meanings.end()) return {"killed by " + name, "被 " + name + " 终止"};
  return {fmt::format("killed by {} ({})", name, meaning->second.en),
          fmt::format("被 {} 终止（{}）", name, meaning->second.zh)};
}

Message with_amount(std::string_view en, std::string_view zh, const std::string& amount) {
  return {fmt::format(fmt::runtime(en), amount), fmt::format(fmt::runtime(zh), amount)};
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
      values_(toolchain_->placeholders()),
      box_(host, {.readable = language().has_runtime() ? toolchain_->readable : Strings(), .audit = audit}) {
  values_["{main}"] = {program.main};
  box_.install(program.files);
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
  // A runtime reserves address space that is not the program's doing.
  if (allowance > Bytes()) run.limits.count_address_space = false;
  const Strings arguments = std::exchange(run.command, expand(language().run, values_));
  append(run.command, arguments);
  append(run.environment, environment_for(*toolchain_, box_, values_));
  box_.start(run);
}

sandbox::Report Runner::finish() {
  sandbox::Report report = box_.finish();
  if (!report.errors.empty()) report.errors = harness_.for_author(without_box_paths(report.errors, box_));
  if (const auto& sign = language().out_of_memory; sign && report.breach == Breach::none && !report.stopped) {
    const bool ended_so = sign->exit_code ? report.exit_code == *sign->exit_code : report.signal != 0;
    if (ended_so && has_text(report.errors, sign->text)) report.breach = Breach::memory;
  }
  return report;
}

Message describe_failure(const sandbox::Report& report, const sandbox::Limits& limits) {
  switch (report.breach) {
    case Breach::memory:
      if (report.refused > Bytes()) {
        return with_amount("asked for {} of memory at once", "一次申请了 {} 内存", to_string(report.refused));
      }
      return with_amount("needed more than {} of memory", "所需内存超过 {}", to_string(limits.memory));
    case Breach::cpu:
      return with_amount("used more than {} of CPU time", "CPU 时间超过 {}", to_string(limits.cpu));
    case Breach::wall:
      return with_amount("was still waiting or asleep after {}", "{} 后仍在等待或休眠",
                         to_string(limits.wall));
    case Breach::output:
      return with_amount("printed more than {}", "输出超过 {}", to_string(limits.output));
    case Breach::errors:
      return with_amount("printed more than {} of messages", "输出的信息超过 {}", to_string(limits.errors));
    case Breach::scratch:
      return with_amount("wrote too many files, or more than {} in them", "写入的文件过多，或总大小超过 {}",
                         to_string(limits.scratch));
    case Breach::none:
      break;
  }
  if (report.signal != 0) return describe_signal(report.signal);
  return with_amount("exited with status {}", "退出码为 {}", std::to_string(report.exit_code));
}

}  // namespace judge::toolchain
