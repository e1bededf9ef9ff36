#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/fd.hpp"

struct crypto_hash_sha256_state;

namespace judge {

/// SHA-256 in lower-case hexadecimal, as sha256sum prints it.
std::string sha256(std::string_view bytes);
std::string sha256(const Fd& file);

/// A fast digest (BLAKE2b) for noticing damage. It appears in nothing that users keep.
std::string checksum(std::string_view bytes);

std::string to_base64(std::string_view bytes);
/// White space is passed over. Nothing if the text is not Base64.
std::optional<std::string> from_base64(std::string_view text);

/// The SHA-256 of a sequence of fields. Different sequences never feed it the same bytes.
class Fingerprint {
 public:
  Fingerprint();
  Fingerprint(const Fingerprint&) = delete;
  Fingerprint& operator=(const Fingerprint&) = delete;
  ~Fingerprint();

  Fingerprint& add(std::string_view field);

  /// Adds a list of strings, or a map from strings to strings.
  template <class Range>
  Fingerprint& add_all(const Range& range) {
    add(std::to_string(range.size()));
    for (const auto& item : range) {
      if constexpr (requires { item.second; }) {
        add(item.first).add(item.second);
      } else {
        add(item);
      }
    }
    return *this;
  }

  std::string hex() const;

 private:
  std::unique_ptr<crypto_hash_sha256_state> state_;
};

/// The first 64 bits of a digest that is in hexadecimal, for a choice that must be the same everywhere.
std::uint64_t first_bits_of(const std::string& digest);

}  // namespace judge
