#pragma once

#include <list>
#include <mutex>

#include "cache/cache.hpp"
#include "toolchain/compiler.hpp"

namespace judge::toolchain {

/// Keeps javac running between compilations, since starting it is nine tenths of its time. Each is in a box
/// of its own, runs no code of a submission's, and sees one submission at a time. Any number of threads may
/// share this.
class WarmCompilers {
 public:
  WarmCompilers(const sandbox::Host& host, const Cache& cache);
  WarmCompilers(const WarmCompilers&) = delete;
  WarmCompilers& operator=(const WarmCompilers&) = delete;
  ~WarmCompilers();

  /// As `compile` of the toolchain's language would. Nothing if it has no warm compiler, or that breaks down.
  std::optional<Compiled> compile(const Toolchain& toolchain, const Sources& sources);

 private:
  class Server;

  std::unique_ptr<Server> take(const Toolchain& toolchain);
  /// Empty if they cannot be made.
  FileSet classes_of_server(const Toolchain& toolchain);

  const sandbox::Host& host_;
  const Cache& cache_;
  std::mutex mutex_;
  std::list<std::unique_ptr<Server>> idle_;
  /// By the toolchain's identity.
  std::map<std::string, FileSet> classes_;
};

}  // namespace judge::toolchain
