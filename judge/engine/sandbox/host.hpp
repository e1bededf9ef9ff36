#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sandbox/cgroup_parent.hpp"
#include "sandbox/protocol.hpp"

namespace judge::sandbox {

class BoxPool;

/// What this machine offers for confining runs, found by trying it. It must outlive its boxes, which
/// any number of threads may create.
class Host {
 public:
  struct FailedIsolation {
    Isolation isolation;
    std::string reason;
  };

  /// Uses the isolation that is `wanted`, or else the strongest that works. If none works, it throws Error
  /// with the reasons and the remedies. It runs programs unconfined only when asked to. Without shortcuts,
  /// each box and each process is made afresh, and no run is stopped before it breaks a limit.
  explicit Host(fs::path launcher, std::optional<Isolation> wanted = std::nullopt,
                bool takes_shortcuts = true);
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  Isolation isolation() const { return setup_.isolation; }
  /// The stronger kinds that were tried first.
  const std::vector<FailedIsolation>& failed_isolations() const { return failed_isolations_; }
  /// Such as "namespaces and seccomp, limits by cgroup v2".
  std::string mechanism() const;

  const fs::path& launcher() const { return launcher_; }
  bool takes_shortcuts() const { return takes_shortcuts_; }
  const Setup& setup() const { return setup_; }
  /// Null if each box is to be made afresh.
  BoxPool* pool() const { return pool_.get(); }

 private:
  void adopt(Isolation isolation);

  fs::path launcher_;
  bool takes_shortcuts_;
  std::unique_ptr<CgroupParent> cgroup_;
  Setup setup_;
  std::vector<FailedIsolation> failed_isolations_;
  std::unique_ptr<BoxPool> pool_;  // After cgroup_, in which its boxes are.
};

}  // namespace judge::sandbox
