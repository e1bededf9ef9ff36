#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "problem/problem.hpp"

namespace judge::testgen {

inline constexpr const char* kManifestFile = "manifest.yaml";

struct Digests {
  std::string input;
  std::string answer;

  bool operator==(const Digests&) const = default;
};

/// testdata/ID/manifest.yaml, which is committed: the SHA-256 of each test's files, and how to make those
/// that were chosen. Nothing in it depends on the machine.
struct Manifest {
  std::int64_t seed = 0;
  std::map<std::string, Digests> tests{};
  Choice choice{};

  /// Nothing if there is no such file; InputError if it cannot be understood.
  static std::optional<Manifest> read(const fs::path& file);
  static Manifest parse(const std::string& text);
  std::string text() const;

  bool operator==(const Manifest&) const = default;
};

}  // namespace judge::testgen
