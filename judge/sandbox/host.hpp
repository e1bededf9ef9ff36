#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "sandbox/cgroup_parent.hpp"
#include "sandbox/protocol.hpp"

namespace judge::sandbox {

/// What this machine offers for confining runs, found by trying it. It must outlive its boxes, which
/// any number of threads may create.
class Host {
 public:
  struct Refusal {
    Isolation isolation;
    std::string reason;
  };

  /// Takes `wanted`, or else the strongest isolation that works. It never settles for none unasked:
  /// it throws Error with the reasons and the remedies.
  explicit Host(fs::path launcher, std::optional<Isolation> wanted = std::nullopt);

  Isolation isolation() const { return setup_.isolation; }
  /// The stronger kinds that were tried first.
  const std::vector<Refusal>& refusals() const { return refusals_; }
  /// Such as "namespaces and seccomp, limits by cgroup v2".
  std::string mechanism() const;

  const fs::path& launcher() const { return launcher_; }
  const Setup& setup() const { return setup_; }

 private:
  void adopt(Isolation isolation);

  fs::path launcher_;
  std::unique_ptr<CgroupParent> cgroup_;
  Setup setup_;
  std::vector<Refusal> refusals_;
};

}  // namespace judge::sandbox
