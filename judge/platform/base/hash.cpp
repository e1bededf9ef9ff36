#include "base/hash.hpp"

#include <sodium.h>

#include <array>

#include "base/error.hpp"

namespace judge {
namespace {

using Digest = std::array<unsigned char, crypto_hash_sha256_BYTES>;

const unsigned char* raw(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

std::string to_hex(const Digest& digest) {
  std::array<char, 2 * sizeof(Digest) + 1> hex{};
  return sodium_bin2hex(hex.data(), hex.size(), digest.data(), digest.size());
}

std::string finish(crypto_hash_sha256_state state) {
  Digest digest{};
  crypto_hash_sha256_final(&state, digest.data());
  return to_hex(digest);
}

}  // namespace

std::string sha256(std::string_view bytes) {
  Digest digest{};
  crypto_hash_sha256(digest.data(), raw(bytes), bytes.size());
  return to_hex(digest);
}

std::string sha256(const Fd& file) {
  crypto_hash_sha256_state state{};
  crypto_hash_sha256_init(&state);
  std::array<char, 65536> buffer;
  for (std::int64_t offset = 0;; offset += std::ssize(buffer)) {
    const std::string_view piece = file.read_at(buffer, offset);
    crypto_hash_sha256_update(&state, raw(piece), piece.size());
    if (piece.size() < buffer.size()) return finish(state);
  }
}

std::string checksum(std::string_view bytes) {
  if (sodium_init() < 0) throw Error("cannot start libsodium");
  Digest digest{};
  crypto_generichash(digest.data(), digest.size(), raw(bytes), bytes.size(), nullptr, 0);
  return to_hex(digest);
}

std::string to_base64(std::string_view bytes) {
  std::string text(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL), '\0');
  sodium_bin2base64(text.data(), text.size(), raw(bytes), bytes.size(), sodium_base64_VARIANT_ORIGINAL);
  text.pop_back();
  return text;
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size(), '\0');
  std::size_t size = 0;
  if (sodium_base642bin(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size(), text.data(),
                        text.size(), "= \t\r\n", &size, nullptr,
                        sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0)
    return std::nullopt;
  bytes.resize(size);
  return bytes;
}

Fingerprint::Fingerprint() : state_(std::make_unique<crypto_hash_sha256_state>()) {
  crypto_hash_sha256_init(state_.get());
}

Fingerprint::~Fingerprint() = default;

Fingerprint& Fingerprint::add(std::string_view field) {
  const std::string length = std::to_string(field.size()) + ":";
  crypto_hash_sha256_update(state_.get(), raw(length), length.size());
  crypto_hash_sha256_update(state_.get(), raw(field), field.size());
  return *this;
}

std::string Fingerprint::hex() const {
  return finish(*state_);
}

std::uint64_t first_bits_of(const std::string& digest) {
  return std::stoull(digest.substr(0, 16), nullptr, 16);
}

}  // namespace judge
