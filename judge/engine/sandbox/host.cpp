#include "sandbox/host.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "sandbox/box_pool.hpp"
#include "sandbox/syscall_filter.hpp"

namespace judge::sandbox {

Host::Host(fs::path launcher, std::optional<Isolation> wanted, bool takes_shortcuts)
    : launcher_(std::move(launcher)), takes_shortcuts_(takes_shortcuts) {
  std::vector candidates(kConfiningIsolations.begin(), kConfiningIsolations.end());
  if (wanted) candidates = {*wanted};
  std::string explanation;
  for (const Isolation isolation : candidates) {
    try {
      adopt(isolation);
      // Without namespaces a box is cheap, and a run could change the modes of its folders.
      if (takes_shortcuts && has_namespaces(isolation)) {
        pool_ = std::make_unique<BoxPool>();
        setup_.fork_hook = launcher_.parent_path() / "judge-fork-hook.so";
      }
      return;
    } catch (const Error& error) {
      cgroup_.reset();
      failed_isolations_.push_back({isolation, error.what()});
      explanation += fmt::format("\n  {}: {}\n    fix: {}", facts(isolation).name, error.what(),
                                 facts(isolation).remedy);
    }
  }
  throw Error(fmt::format("{}:{}\nFor programs that you trust, --no-sandbox runs them unconfined.",
                          wanted ? "that sandbox is not available" : "this machine offers no sandbox",
                          explanation));
}

Host::~Host() = default;

void Host::adopt(Isolation isolation) {
  setup_ = Setup();
  setup_.isolation = isolation;
  if (isolation == Isolation::cgroup) {
    cgroup_ = std::make_unique<CgroupParent>();
    setup_.cgroups = cgroup_->folders();
  }
  if (!has_namespaces(isolation)) setup_.temporary_folder = fs::absolute(fs::temp_directory_path());
  const auto rehearse = [&](bool notifies) {
    setup_.filters = compile_filters(isolation, notifies);
    if (!Box(*this, {}).run({}).succeeded()) throw Error("a trial run failed");
  };
  try {
    rehearse(true);
  } catch (const Error&) {
    // A process can have one seccomp listener, and WSL and LXD may hold it. Only Landlock depends on it.
    if (isolation == Isolation::landlock) throw;
    rehearse(false);
  }
}

std::string Host::mechanism() const {
  std::string text(facts(isolation()).mechanism);
  if (!cgroup_) return text;
  return text + (setup_.cgroups.unified ? " v2" : " v1");
}

}  // namespace judge::sandbox
